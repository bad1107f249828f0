"""Writes pixels as a PNG. Pillow's own compressor would take longer than all the rest of the drawing."""

import struct

import numpy as np
from isal import isal_zlib

from bot.pictures.palette import OPACITIES, RGB, Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH = 8
_PALETTED = 3  # PNG's colour type for an image with a palette


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", isal_zlib.crc32(kind + data))


def canvas(background: Pixels) -> Pixels:
    """Returns a copy of the background to paint on, and then to `encode`.

    A PNG has a zero before each row, for "not filtered". The canvas is laid out so, which saves copying it again.
    """
    height, width = background.shape
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0], rows[:, 1:] = 0, background
    return rows[:, 1:]


def encode(picture: Pixels) -> bytes:
    """Returns a `canvas` as a PNG."""
    height, width = picture.shape
    rows = picture.base
    assert rows is not None
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _PALETTED),
        b"PLTE": RGB,
        b"tRNS": OPACITIES,
        b"IDAT": isal_zlib.compress(rows.data.cast("B")),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks.items())
