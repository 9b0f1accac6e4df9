"""A surface of 32 bits is read from its buffer. In a list, it goes the way that every other one does."""

import numpy as np
import pygame
import pytest

import choque
from choque import Mask, _pictures

BGRA, RGBA, ARGB = (
    (0xFF0000, 0xFF00, 0xFF, 0xFF << 24),
    (0xFF, 0xFF00, 0xFF0000, 0xFF << 24),
    (0xFF00, 0xFF0000, 0xFF << 24, 0xFF),
)


def noise(size, masks, key=None):
    """Its pixels have few colours and any alpha."""
    surface, random = (
        pygame.Surface(size, pygame.SRCALPHA if masks[3] else 0, 32, masks),
        np.random.default_rng(0),
    )
    for x, y in np.ndindex(size):
        surface.set_at((x, y), (255 * random.integers(2), 0, 255, random.integers(256)))
    surface.set_colorkey(key)
    return surface


def without_blending(surface):
    surface.set_alpha(None)
    return surface


def encoded(surface):
    surface.set_colorkey(surface.get_colorkey(), pygame.RLEACCEL)
    pygame.Surface((1, 1), depth=32).blit(surface, (0, 0))
    return surface


QUICK = {
    "alpha": lambda: noise((75, 9), BGRA),
    "alpha, red first": lambda: noise((64, 9), RGBA),
    "blending off": lambda: without_blending(noise((9, 9), BGRA)),
    "key": lambda: noise((75, 9), (*BGRA[:3], 0), "magenta"),
    "key, run-length encoded": lambda: encoded(noise((75, 9), (*BGRA[:3], 0), "magenta")),
    "corner of a sheet": lambda: noise((75, 9), BGRA).subsurface((60, 4, 15, 5)),
    "corner without blending": lambda: without_blending(noise((75, 9), BGRA).subsurface((60, 4, 15, 5))),
    "corner with a key": lambda: noise((75, 9), (*RGBA[:3], 0), "blue").subsurface((60, 4, 15, 5)),
    "rows of a sheet": lambda: noise((75, 9), BGRA).subsurface((0, 4, 75, 5)),
    "large": lambda: pygame.transform.scale(noise((9, 9), BGRA), (300, 200)),
}


@pytest.mark.parametrize("threshold", [0, 1, 128, 255])
@pytest.mark.parametrize("kind", QUICK)
def test_the_buffer_gives_the_same_mask(monkeypatch, kind, threshold):
    surface = QUICK[kind]()
    expected = choque.load_sheet([surface], threshold=threshold)[0].mask
    assert threshold != 128 or 0 < expected.count() < np.prod(expected.size)
    monkeypatch.delattr(_pictures, "_from_surface")
    assert Mask.from_image(surface, threshold) == expected
    assert choque.hitbox(surface, threshold) == expected.bounds()
    assert not surface.get_locks()


@pytest.mark.parametrize(
    ("masks", "key", "background"), [(ARGB, None, None), (BGRA, "magenta", None), (BGRA, None, (0, 0, 255))]
)
def test_other_surfaces_of_32_bits_are_not_misread(masks, key, background):
    surface = noise((20, 9), masks, key)
    expected = choque.load_sheet([surface], background=background)[0].mask
    assert Mask.from_image(surface, background=background) == expected
