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


def encode(picture: Pixels) -> bytes:
    height, width = picture.shape
    lines = np.hstack([np.zeros((height, 1), np.uint8), picture])  # each starts with a zero, for "not filtered"
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BIT_DEPTH, _PALETTED),
        b"PLTE": RGB,
        b"tRNS": OPACITIES,
        b"IDAT": isal_zlib.compress(lines.data.cast("B")),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(_chunk(kind, data) for kind, data in chunks.items())
