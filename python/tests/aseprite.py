"""Writes Aseprite files, for tests."""

import struct
import zlib

import numpy as np


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def chunk(kind, data):
    return struct.pack("<IH", len(data) + 6, kind) + data


def layer(name, flags=1, opacity=255, depth=0, kind=0):
    return chunk(
        0x2004,
        struct.pack("<6HB3x", flags, kind, depth, 0, 0, 0, opacity) + text(name) + b"\0" * 4 * (kind == 2),
    )


def _cel(layer, at, opacity, kind, data, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", layer, *at, opacity, kind, z) + data)


def cel(layer, pixels, at=(0, 0), opacity=255, packed=True, z=0):
    pixels = np.asarray(pixels, np.uint8)
    data = zlib.compress(pixels.tobytes()) if packed else pixels.tobytes()
    return _cel(layer, at, opacity, 2 * packed, struct.pack("<HH", *pixels.shape[1::-1]) + data, z)


def link(layer, frame, at=(0, 0)):
    return _cel(layer, at, 255, 1, struct.pack("<H", frame))


def tilemap(layer, tiles):
    """A tile's top three bits flip it in x, in y and on the diagonal."""
    tiles = np.asarray(tiles, "<u4")
    head = struct.pack("<3H4I10x", *tiles.shape[::-1], 32, 2**29 - 1, 2**31, 2**30, 2**29)
    return _cel(layer, (0, 0), 255, 3, head + zlib.compress(tiles.tobytes()))


def tileset(tiles):
    tiles = np.asarray(tiles, np.uint8)
    data = zlib.compress(tiles.tobytes())
    head = struct.pack("<3I2H16x", 0, 6, len(tiles), *tiles.shape[2:0:-1])
    return chunk(0x2023, head + text("") + struct.pack("<I", len(data)) + data)


def palette(*colours):
    entries = b"".join(struct.pack("<H4B", 0, *colour) for colour in colours)
    return chunk(0x2019, struct.pack("<3I8x", len(colours), 0, len(colours) - 1) + entries)


def tags(*spans):
    entries = b"".join(struct.pack("<HHB12x", first, last, 1) + text(name) for name, first, last in spans)
    return chunk(0x2018, struct.pack("<H8x", len(spans)) + entries)


def slice_(name, *keys):
    return chunk(
        0x2022,
        struct.pack("<II4x", len(keys), 0)
        + text(name)
        + b"".join(struct.pack("<IiiII", *key) for key in keys),
    )


def sprite(size, *frames, bits=32, transparent=0, duration=80, flags=1, grid=(16, 16)):
    body = b""
    for chunks in frames:
        data = b"".join(chunks)
        body += struct.pack("<I3H2xI", len(data) + 16, 0xF1FA, len(chunks), duration, len(chunks)) + data
    head = struct.pack("<I5HIH", len(body) + 128, 0xA5E0, len(frames), *size, bits, flags, 100)
    return (head + struct.pack("<8xB11x2H", transparent, *grid)).ljust(128, b"\0") + body
