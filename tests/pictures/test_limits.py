"""Under misère, no picture draws a limit as it draws a target."""

from dataclasses import replace

import pytest

from bot.pictures import lettering, plates, progress, typeface
from bot.pictures.drawing import draw
from bot.pictures.scenes import SheetCell, SheetRow
from tests.pictures.examples import FACE_UP, MISERE, PLAY, RESULT, SHEET

WIDEST_CELLS = (SheetCell(16, 3, "−13", away=True), SheetCell(0, 5, "+5"), SheetCell(10, 8, "−2", away=True))
SCENES = [
    *(replace(scene, contract=MISERE) for scene in (PLAY, RESULT, FACE_UP)),
    replace(SHEET, rows=(SheetRow(1, MISERE, WIDEST_CELLS),)),
]


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: type(scene).__name__)
def test_a_limit_is_written_out_whole_with_no_slash_and_no_pips_to_fill(scene, monkeypatch):
    written, figures, words = [], lettering.figures, lettering.words

    def note_words(text, height, colour, background, room):
        written.append(typeface.shortened(text, height, room))
        return words(text, height, colour, background, room)

    monkeypatch.setattr(lettering, "words", note_words)
    monkeypatch.setattr(lettering, "figures", lambda text, *style: written.append(text) or figures(text, *style))
    monkeypatch.delattr(progress, "pips")
    plates._lower_line.cache_clear()  # so that it is written afresh
    draw(scene)
    assert {"max 3", "max 5", "max 8"} <= set(written)
    assert not any("/" in text for text in written)
