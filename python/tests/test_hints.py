"""A newcomer's mistakes get errors that point the way."""

import numpy as np
import pygame
import pytest

import choque
from choque import Mask, Tiles, World

SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]


class Player(pygame.sprite.Sprite):
    rect = pygame.Rect(0, 0, 4, 4)


TAKERS = {
    "add_solid": lambda shape: World().add_solid(shape),
    "query": lambda shape: World().query(shape),
    "overlaps": lambda shape: choque.overlaps((0, 0, 1, 1), shape),
    "overlaps with a mask": lambda shape: choque.overlaps(shape, Mask([[1]])),
    "Tiles": lambda shape: Tiles([[1]], 8, {1: shape}),
    "Tiles with a list": lambda shape: Tiles([[1]], 8, {1: [shape]}),
}


@pytest.mark.parametrize("taker", TAKERS)
@pytest.mark.parametrize(
    ("shape", "words"),
    [
        (pygame.Mask((2, 2)), r"not pygame\.Mask; convert it with choque\.Mask\(mask\)"),
        (pygame.Surface((2, 2)), r"not pygame\.Surface; use choque\.Mask\.from_image"),
        (Player(), r"not Player; give its \.rect"),
        *((points, r"use choque\.Polygon\(points\)") for points in (SQUARE, SQUARE[:3], SQUARE[:2])),
        (np.int32(SQUARE)[:, np.newaxis], r"use choque\.Polygon\(points\)"),
    ],
)
def test_what_is_no_shape_gets_a_hint(taker, shape, words):
    with pytest.raises((TypeError, ValueError), match=words):
        TAKERS[taker](shape)


@pytest.mark.parametrize("call", [choque.hitbox, lambda other: Mask([[1]]).overlaps(other, (0, 0))])
def test_pygames_mask_is_told_from_ours(call):
    with pytest.raises(TypeError, match=r"not pygame\.Mask; convert it"):
        call(pygame.Mask((2, 2)))


def test_a_surface_is_no_grid():
    with pytest.raises(TypeError, match=r"use Mask\.from_image"):
        Mask(pygame.Surface((2, 2)))


def test_the_minus_one_of_a_csv_export_gets_a_hint():
    with pytest.raises(ValueError, match=r"grid\[0\]\[1\] is -1; .* CSV export .* add 1 to the grid"):
        Tiles([[0, -1]], 8)
