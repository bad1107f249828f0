"""Turns a scene into a PNG."""

from typing import assert_never

from bot.engine.cards import DECK
from bot.pictures import (
    champion,
    deck,
    face_up,
    hand,
    home,
    leaderboard,
    luck,
    palette,
    png,
    podium,
    rating,
    result,
    samples,
    sheet,
    table,
    trick,
    typeface,
)
from bot.pictures.scenes import (
    ChampionScene,
    FaceUpScene,
    HomeScene,
    LeaderboardScene,
    LuckScene,
    PodiumScene,
    RatingScene,
    ResultScene,
    Scene,
    SheetScene,
    TableScene,
)


def _paint(scene: Scene) -> palette.Pixels:
    match scene:
        case TableScene():
            return table.paint(scene)
        case ResultScene():
            return result.paint(scene)
        case SheetScene():
            return sheet.paint(scene)
        case FaceUpScene():
            return face_up.paint(scene)
        case HomeScene():
            return home.paint()
        case RatingScene():
            return rating.paint(scene)
        case LuckScene():
            return luck.paint(scene)
        case PodiumScene():
            return podium.paint(scene)
        case ChampionScene():
            return champion.paint(scene)
        case LeaderboardScene():
            return leaderboard.paint(scene)
        case _:
            assert_never(scene)


def draw(scene: Scene) -> bytes:
    """Returns the scene as a PNG.

    It is safe to call from several threads at once. Sprites are built as they are first needed.
    """
    return png.encode(_paint(scene))


def warm_up() -> None:
    """Builds the sprites ahead of play, so that no move waits for them. Words are made when first shown."""
    sizes = list(trick.CARD_SIZES)
    for covered in (*hand.CARD_SIZES, deck.SMALL):
        sizes += [covered, covered.uncovered]
    for size in sizes:
        for card in DECK:
            deck.face(card, size)
    for scene in samples.scenes():
        _paint(scene)
    typeface.forget_glyphs()  # the large ones that those sprites were drawn with take megabytes
