"""One lossless picture gives one mask, as a file, a Pillow image, an OpenCV array or a pygame.Surface."""

import struct
import zlib

import cv2
import numpy as np
import pygame
import pytest
from PIL import Image

from choque import Mask

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
KINDS = [
    *((GREY, bits, key) for bits in (1, 2, 4, 8, 16) for key in ("opaque", "key")),
    *((RGB, bits, key) for bits in (8, 16) for key in ("opaque", "key")),
    *((PALETTE, bits, key) for bits in (1, 2, 4, 8) for key in ("opaque", "key", "alpha")),
    *((colour, bits, "alpha") for colour in (GREY_ALPHA, RGBA) for bits in (8, 16)),
]


def png(colour, bits, transparency, interlaced, solid):
    top = 2**bits - 1
    back, fore = (1, 0) if colour == PALETTE else (max(top * 5 // 8, 1), 0)
    channels = [np.where(solid, fore, back)] * (3 if colour in (RGB, RGBA) else 1)
    samples = np.dstack(channels + [np.where(solid, top * 3 // 4, top // 4)] * (colour in (GREY_ALPHA, RGBA)))
    passes = [samples[y::down, x::across] for x, y, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])]
    rows = [np.packbits(row.reshape(-1, 1) >> np.arange(bits)[::-1] & 1) for part in passes for row in part]
    chunks = {b"IHDR": struct.pack(">2I5B", *solid.shape[::-1], bits, colour, 0, 0, interlaced)}
    if colour == PALETTE:
        chunks[b"PLTE"] = bytes([10, 20, 30, 200, 210, 220])
    if colour == PALETTE and transparency != "opaque":
        chunks[b"tRNS"] = bytes([255, 0] if transparency == "key" else [190, 60])
    elif transparency == "key":
        chunks[b"tRNS"] = struct.pack(">H", back) * len(channels)
    chunks |= {b"IDAT": zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)), b"IEND": b""}
    parts = (
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in chunks.items()
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(("colour", "bits", "transparency"), KINDS)
def test_every_kind_of_png(tmp_path, colour, bits, transparency, interlaced):
    solid, path = np.zeros((12, 19), bool), tmp_path / "a.png"
    solid[3:8, 5:14] = solid[9, 2] = True
    # With transparency a corner may be solid. OpenCV drops a grey picture's key, so there it can't.
    solid[0, 0] = transparency != "opaque" and colour != GREY
    path.write_bytes(png(colour, bits, transparency, interlaced, solid))
    with Image.open(path) as image:
        forms = {
            "file": path,
            "Pillow": image,
            "OpenCV": cv2.imread(str(path), cv2.IMREAD_UNCHANGED),
            "pygame": pygame.image.load(path),
        }
        if (colour, bits, transparency) == (RGB, 16, "key"):
            del forms["pygame"]  # It loads the wrong key, and draws the picture opaque too.
        for name, form in forms.items():
            assert Mask.from_image(form) == Mask(solid), name
