"""A small pygame game's hero among 50 walls, moved by choque and by the usual test on each axis."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from pygame import FRect

import choque
from races import PYGAME, SCENES, Race, check_equal, in_turn

FRAMES = 300
GRAVITY = 0.5
START = (400.0, 570.0)
# A frame's input: dx and dy, or dx and the speed of a jump, which is 0 for none.
Step = tuple[float, float]


class Room(NamedTuple):
    walls: list[FRect]
    world: choque.World
    hero: choque.Body
    rect: FRect


# Plays from the start, and leaves the hero's place in the room's `rect`.
Game = Callable[[Room, list[Step]], None]


def room(random: Random) -> Room:
    walls = [FRect(-32, 0, 32, 600), FRect(800, 0, 32, 600), FRect(0, -32, 800, 32), FRect(0, 600, 800, 32)]
    rect = FRect(START, (16, 24))
    while len(walls) < 50:
        wall = FRect(32 * random.randrange(24), 32 * random.randrange(19), 32 * random.randint(1, 3), 32)
        if wall.collidelist([rect, *walls]) < 0:
            walls.append(wall)
    world = choque.World()
    for wall in walls:
        world.add_solid(wall, tag="wall")
    return Room(walls, world, world.add_actor(rect, tag="hero"), rect)


def we_slide(room: Room, steps: list[Step]) -> None:
    _, world, hero, rect = room
    world.move_to(hero, START)
    for dx, dy in steps:
        rect.update(world.move_by(hero, dx, dy).rect)


def we_walk(room: Room, steps: list[Step]) -> None:
    _, world, hero, rect = room
    world.move_to(hero, START)
    vy = 0.0
    for vx, jump in steps:
        vy = jump or vy + GRAVITY
        move = world.walk(hero, vx, vy)
        vx, vy = move.deflect((vx, vy))
        rect.update(move.rect)


def they_slide(room: Room, steps: list[Step]) -> None:
    walls, _, _, rect = room
    rect.topleft = START
    for dx, dy in steps:
        rect.x += dx
        for index in rect.collidelistall(walls):
            if dx > 0:
                rect.right = walls[index].left
            else:
                rect.left = walls[index].right
        rect.y += dy
        for index in rect.collidelistall(walls):
            if dy > 0:
                rect.bottom = walls[index].top
            else:
                rect.top = walls[index].bottom


def they_walk(room: Room, steps: list[Step]) -> None:
    walls, _, _, rect = room
    rect.topleft = START
    vy = 0.0
    for vx, jump in steps:
        vy = jump or vy + GRAVITY
        rect.x += vx
        for index in rect.collidelistall(walls):
            if vx > 0:
                rect.right = walls[index].left
            else:
                rect.left = walls[index].right
        rect.y += vy
        for index in rect.collidelistall(walls):
            if vy > 0:
                rect.bottom = walls[index].top
            else:
                rect.top = walls[index].bottom
            vy = 0.0
            break


def stroll(random: Random, steps: list[Step]) -> Step:
    """One of eight directions, held for about 20 frames."""
    if steps and random.random() > 0.05:
        return steps[-1]
    return random.choice([(dx, dy) for dx in (-2.5, 0.0, 2.5) for dy in (-2.5, 0.0, 2.5) if dx or dy])


def run_and_jump(random: Random, steps: list[Step]) -> Step:
    """Left or right, with a jump about every 50 frames."""
    vx = steps[-1][0] if steps and random.random() > 0.05 else random.choice([-2.5, 2.5])
    return vx, -9.0 if random.random() < 0.02 else 0.0


def end(game: Game, room: Room, steps: list[Step]) -> tuple[float, float]:
    game(room, steps)
    return room.rect.topleft


def scene(
    seed: int, games: list[Game], choose: Callable[[Random, list[Step]], Step]
) -> tuple[Room, list[Step]]:
    """A test on each axis cuts some corners, so inputs on which the two games part are drawn again."""
    random = Random(seed)
    place, steps = room(random), list[Step]()
    while len(steps) < FRAMES:
        steps.append(choose(random, steps))
        if end(games[0], place, steps) != end(games[1], place, steps):
            del steps[-random.randint(1, 10) :]
    return place, steps


def move_races() -> Iterator[Race]:
    for name, ours, theirs, choose in [
        ("move_by", we_slide, they_slide, stroll),
        ("walk with deflect", we_walk, they_walk, run_and_jump),
    ]:
        scenes = [scene(seed, [ours, theirs], choose) for seed in range(SCENES)]
        for each in scenes:
            check_equal(end(ours, *each), end(theirs, *each))
        timers = in_turn(ours, scenes), in_turn(theirs, scenes)
        yield Race("py-move", f"{name}, {FRAMES} frames", *timers, PYGAME, 1.2)
