"""pygame-ce is the oracle: each scene is built twice, and both sides must leave the same trace."""

import math
import random
import unittest

import numpy as np
import pygame
import pytest
from pygame.sprite import Group, LayeredUpdates, Sprite

import choque.pygame
from choque import _near


def whole(rng):
    return pygame.Rect(rng.randint(-40, 40), rng.randint(-40, 40), rng.randint(-9, 12), rng.randint(-9, 12))


def fractional(rng):
    return pygame.FRect([rng.randint(-90, 90) / 10 for _ in "xy"], [rng.randint(-20, 30) / 10 for _ in "wh"])


RECTS = {
    "whole": whole,
    "fractional": fractional,
    "mixed": lambda rng: rng.choice([pygame.Rect, pygame.FRect])(fractional(rng)),
    "rounded": lambda rng: rng.choice([pygame.Rect, pygame.FRect])(whole(rng).move(2**26, -(2**25))),
    "overflowing": lambda rng: whole(rng).move(2**31 - 42, 0),
    "not finite": lambda rng: pygame.FRect(rng.choice([math.nan, math.inf, 0, 1, 2]), *fractional(rng)[1:]),
}


class Asteroid(Sprite):
    """It leaves a piece behind when it dies, and shoves a neighbour."""

    def kill(self):
        for group in self.groups() if self.name.count("'") < 2 else []:
            piece = Asteroid()
            piece.name, piece.rect, piece.image = self.name + "'", self.rect.copy(), self.image
            group.add(piece)
            group.sprites()[0].rect.y += 3
        super().kill()


def scene(seed, rect):
    rng = random.Random(seed)
    sprites = [rng.choice([Sprite, Asteroid] if seed % 3 == 0 else [Sprite])() for _ in range(70)]
    for index, sprite in enumerate(sprites):
        sprite.name, sprite.rect, sprite._layer = str(index), rect(rng), rng.randrange(3)
        sprite.image = pygame.Surface((rng.randint(0, 9), rng.randint(1, 9)), pygame.SRCALPHA)
        pygame.draw.ellipse(sprite.image, "white", sprite.image.get_rect())
        if rng.random() < 0.5:
            sprite.mask = pygame.Mask((rng.randint(1, 14), 3), fill=True)
    kind = rng.choice([Group, Group, LayeredUpdates, list])
    a = kind(sprites[:40])
    return a, (a if rng.random() < 0.2 else kind(sprites[30:]))


def names(sprites):
    return [sprite.name for sprite in sprites]


def trace(module, seed, rect, collided):
    a, b = scene(seed, rect)
    collided = collided and getattr(module, collided, getattr(pygame.sprite, collided))
    found = module.groupcollide(a, b, seed & 1, seed & 2, collided)
    seen = [[(sprite.name, names(hits)) for sprite, hits in found.items()], names(a), names(b)]
    for sprite in list(a)[:8]:
        seen.append(getattr(module.spritecollideany(sprite, b, collided), "name", None))
        seen.append(names(module.spritecollide(sprite, b, seed & 4, collided)))
    return seen, names(b)


@pytest.mark.parametrize("rect", RECTS)
@pytest.mark.parametrize("collided", [None, "collide_rect", "collide_circle", "collide_mask"])
def test_random_scenes(rect, collided):
    for seed in range(48 if collided is None else 12):
        expected = trace(pygame.sprite, seed, RECTS[rect], collided)
        assert trace(choque.pygame, seed, RECTS[rect], collided) == expected, seed


@pytest.mark.parametrize("rect", [whole, fractional])
def test_collide_mask_gives_the_same_point(rect):
    a, b = scene(1, rect)
    points = [pygame.sprite.collide_mask(left, right) for left in a for right in b]
    assert any(points) and [choque.pygame.collide_mask(left, right) for left in a for right in b] == points


def test_a_heap_of_sprites():
    heap = Group([Sprite() for _ in range(100)])
    for sprite in heap:
        sprite.rect = pygame.Rect(0, 0, 5, 5)
    assert choque.pygame.groupcollide(heap, heap, False, False) == dict.fromkeys(heap, heap.sprites())


def test_odd_rects_are_left_to_pygame():
    class Wide(pygame.Rect):
        def colliderect(self, other):
            return True

    sprites = list(scene(1, whole)[0])
    a, b = sprites[:-1], sprites[1:]
    a[0].rect, b[-1].rect = Wide(900, 900, 1, 1), ((0, 0), (50, 50))
    assert choque.pygame.groupcollide(a, b, False, False) == pygame.sprite.groupcollide(a, b, False, False)
    b[-1].rect = None
    with pytest.raises(TypeError):
        choque.pygame.groupcollide(a, b, False, False)


def test_the_kernel_that_reads_rects_equals_its_twin():
    rng = random.Random(0)
    rects = [RECTS[kind](rng) for kind in RECTS for _ in range(50)]
    ours, twin = choque._choque._pygame_boxes(rects, *_near.RECTS), _near._read_plainly(rects)
    assert _near._KERNEL_WORKS and ours[1] == twin[1] and np.array_equal(ours[0], twin[0], equal_nan=True)


def test_the_sprite_tests_that_pygame_ships(monkeypatch):
    from pygame.tests import sprite_test

    for name in set(choque.pygame.__all__) - {"draw"}:
        monkeypatch.setattr(pygame.sprite, name, getattr(choque.pygame, name))
    # Its groups are too small to be searched otherwise.
    monkeypatch.setattr(_near, "is_worthwhile", lambda firsts, seconds: firsts * seconds > 0)
    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromModule(sprite_test).run(result)
    assert result.testsRun > 100 and result.failures == result.errors == []
