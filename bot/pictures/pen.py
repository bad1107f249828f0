"""Draws shapes with smooth edges. This is too slow for a whole picture, so it only makes sprites, which are cached."""

from collections.abc import Iterable

from PIL import Image, ImageDraw

from bot.pictures import typeface
from bot.pictures.palette import Colour

Point = tuple[float, float]
Box = tuple[float, float, float, float]  # left, top, right, bottom

_OVERSAMPLE = 3  # Pillow's shapes have hard edges, so they are drawn large and shrunk


class Pen:
    """A transparent sheet to draw on. One unit of its coordinates is `zoom` pixels of the finished sprite."""

    def __init__(self, width: int, height: int, zoom: float = 1) -> None:
        self._unit = zoom * _OVERSAMPLE
        self._sheet = Image.new("RGBA", (round(width * zoom) * _OVERSAMPLE, round(height * zoom) * _OVERSAMPLE))
        self._draw = ImageDraw.Draw(self._sheet)

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        return [(x * self._unit, y * self._unit) for x, y in points]

    def shape(self, points: Iterable[Point], colour: Colour) -> None:
        self._draw.polygon(self._scaled(points), colour)

    def line(self, points: Iterable[Point], colour: Colour, width: float) -> None:
        self._draw.line(self._scaled(points), colour, round(width * self._unit), joint="curve")

    def box(self, box: Box, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 1) -> None:
        left, top, right, bottom = (round(side * self._unit) for side in box)
        corners = (left, top, right - 1, bottom - 1)
        self._draw.rounded_rectangle(corners, radius * self._unit, fill, edge, round(width * self._unit))

    def disc(self, centre: Point, radius: float, colour: Colour) -> None:
        x, y = centre
        self._draw.circle((x * self._unit - 0.5, y * self._unit - 0.5), radius * self._unit, colour)

    def text(self, text: str, centre: Point, height: float, colour: Colour, room: float) -> None:
        ink = Image.fromarray(typeface.ink(text, round(height * self._unit), round(room * self._unit)))
        x, y = self._scaled([centre])[0]
        self._sheet.paste(colour, (round(x - ink.width / 2), round(y - ink.height / 2)), ink)

    def stamp(self, other: "Pen", corner: Point = (0, 0), tilt: float = 0, pivot: Point = (0, 0)) -> None:
        """Pastes another sheet onto this one at `corner`, after turning it by `tilt` degrees about its `pivot`."""
        (x, y), centre = self._scaled([corner, pivot])
        turned = other._sheet.rotate(tilt, center=centre)
        self._sheet.paste(turned, (round(x), round(y)), turned)

    def finish(self, tilt: float = 0) -> Image.Image:
        """Returns the drawing at its final size, turned anticlockwise by `tilt` degrees."""
        return self._sheet.rotate(tilt, expand=True).reduce(_OVERSAMPLE)
