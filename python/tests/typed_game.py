"""For mypy, which `cargo xtask test python` runs on it. A line with an `ignore` must be refused."""

import io
import zipfile

import pygame
from typing_extensions import assert_type

import choque


def add_ledge(world: choque.World, box: choque.RectLike, face: choque.Side) -> choque.Body:
    return world.add_solid(box, one_way=face)


def respond(other: choque.Other) -> choque.Response:
    return "cross" if other.tag == "glass" else "slide"


def play(world: choque.World, hero: choque.Body, sprite: pygame.Surface, archive: zipfile.ZipFile) -> None:
    box = choque.hitbox(frame for frame in [sprite])
    assert box is not None
    assert_type(box.x, int)
    assert_type(box.bottomright, tuple[int, int])
    assert_type(box.center, tuple[float, float])
    assert_type(choque.Mask.from_image(io.BytesIO()).bounds(), choque.Rect[int] | None)
    assert_type(choque.load_sheet(b"", picture=sprite)[0].hitbox, choque.Rect[int] | None)
    sprite.subsurface(box)

    velocity = pygame.Vector2(1, 2)
    move = world.move_by(hero, velocity, respond)
    assert_type(move.rect.right, float)
    assert_type(world.walk(hero, velocity, step_up=2), choque.Move)
    pygame.FRect().update(move.rect)
    world.add_solid(choque.Circle(velocity, 3))
    ground = choque.load_level("maps/cave.tmx", read=archive.read).layers["Ground"]
    world.add_solid(choque.Tiles(ground.ids[1:, 1:], 16))
    ground.ids.absent()  # type: ignore[union-attr]

    add_ledge(world, pygame.Rect(), "top")
    add_ledge(world, box, "up")  # type: ignore[arg-type]
    world.move_by(hero, 1)  # type: ignore[call-overload]
    move.rect.right = 0  # type: ignore[misc]
