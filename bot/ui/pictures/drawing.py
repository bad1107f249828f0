"""Turns a scene into a PNG."""

from io import BytesIO
from typing import assert_never

from PIL import Image

from bot.engine.cards import DECK, Suit, of_suit, without
from bot.engine.deal import TARGETS, TRICKS, Trick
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
            for wash in palette.WASHES:
                deck.face(card, cut, wash)
    for suit in Suit:
        cards = of_suit(DECK, suit)
        for size in (16, 20):
            held = (*cards, *without(DECK, cards))[:size]
            draw(HandScene(held, suit, new=cards, playable=cards[:1]))
        draw(TrickScene(Trick(0, cards[:3], winner=0), suit, (9, 4, 3), TARGETS, to_act=0))
        draw(FaceUpScene((cards,) * 3, cards[:4], cards[:4], suit, played=cards[:1], winner=0))
    for tricks in range(TRICKS + 1):
        draw(TrickScene(Trick(0), None, (tricks,) * 3, TARGETS, to_act=0))
    for digit in range(10):
        draw(RatingScene((digit * 100, digit * 101)))
