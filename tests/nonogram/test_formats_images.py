"""`load` and `from_image` see the same pixels in a file."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from nonogram_fast import loads
from nonogram_fast._making.images import open_image
from tests.nonogram.samples import WIDE

IS_FILLED = WIDE.goal > 0


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def png_with_key(depth, key):
    """`WIDE` on a transparent color, with a level for each channel in `key`."""
    ink = 0 if any(key) else 1
    levels = np.where(IS_FILLED[..., None], ink, key)
    bits = levels[..., None] >> np.arange(depth)[::-1] & 1
    rows = np.packbits(bits.reshape(WIDE.height, -1), axis=1)
    kind = 0 if len(key) == 1 else 2
    chunks = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", WIDE.width, WIDE.height, depth, kind, 0, 0, 0)),
        chunk(b"tRNS", np.array(key, ">u2").tobytes()),
        chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows))),
        chunk(b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


@pytest.mark.parametrize(
    ("depth", "key"),
    [
        (1, [1]),
        (2, [0]),
        (2, [2]),
        (4, [5]),
        (8, [70]),
        (16, [0x4321]),
        (8, [10, 20, 30]),
        (16, [0x1234, 0x5678, 0x2345]),
    ],
)
def test_a_transparent_color_is_background_at_every_depth(depth, key):
    data = png_with_key(depth, key)
    assert loads(data) == WIDE
    for image in (data, Image.open(io.BytesIO(data))):
        assert np.array_equal(np.asarray(open_image(image))[..., 3] > 0, IS_FILLED)


def encoded(pixels, kind):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind)
    return file.getvalue()


def test_transparent_pixels_are_background():
    alpha = IS_FILLED.astype(np.uint8) * 255
    assert loads(encoded(np.dstack([0 * alpha] * 3 + [alpha]), "PNG")) == WIDE


def test_the_set_bits_of_an_xbm_are_black():
    data = encoded(IS_FILLED, "XBM")
    assert loads(data) == WIDE
    assert np.array_equal(np.asarray(open_image(data))[..., 0] == 0, IS_FILLED)


@pytest.mark.parametrize("header", ["P1 # a\n12 # b\n# c\n5 # d\n", "P1\r# a\r12\t5\r"])
def test_comments_may_stand_anywhere_in_the_header_of_a_pbm(header):
    cells = "".join(map(str, IS_FILLED.astype(int).flat))
    assert loads(header + cells) == WIDE
