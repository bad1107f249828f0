"""Turns a scene into a PNG."""

from io import BytesIO
from typing import assert_never

from PIL import Image

from bot.engine.cards import DECK, Suit, of_suit
from bot.engine.deal import TARGETS, Trick
from bot.ui.pictures import deck, face_up, hand, palette, rating, trick
from bot.ui.pictures.scenes import FaceUpScene, HandScene, RatingScene, Scene, TrickScene


def _paint(scene: Scene) -> Image.Image:
    match scene:
        case HandScene():
            return hand.paint(scene)
        case TrickScene():
            return trick.paint(scene)
        case FaceUpScene():
            return face_up.paint(scene)
        case RatingScene():
            return rating.paint(scene)
        case _:
            assert_never(scene)


def draw(scene: Scene) -> bytes:
    """Safe to call from several threads at once. Sprites are built as they are first needed."""
    picture = _paint(scene)
    picture.putpalette(palette.RGB)
    png = BytesIO()
    picture.save(png, "PNG", compress_level=2, transparency=palette.OPACITIES)
    return png.getvalue()


def warm_up() -> None:
    """Builds the sprites ahead of play, so that no move waits for them."""
    for card in DECK:
        for cut in deck.CUTS:
            for wash in (None, palette.TRUMP_WASH, palette.DIM_WASH):
                deck.face(card, cut, wash)
    for suit in Suit:
        cards = of_suit(DECK, suit)
        draw(HandScene(cards, suit, new=cards, playable=cards[:1]))
        draw(TrickScene(Trick(0, cards[:3], winner=0), suit, (9, 4, 3), TARGETS, to_act=0))
        draw(FaceUpScene((cards,) * 3, cards[:4], cards[:4], suit, played=cards[:1], winner=0))
    draw(RatingScene((0, 1)))
