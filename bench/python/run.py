"""Times the installed `choque` beside its fastest Python peers, and prints a JSON line for each race."""

import argparse
import itertools
import json
import os
import statistics
import timeit
from collections.abc import Iterator
from typing import Any

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray

import choque
import choque.pygame
from cliffs import cliff_races
from moves import move_races
from races import PYGAME, SCENES, Race, check_equal, in_turn
from steering import steer_races

Array = NDArray[Any]
SHAPELY = f"shapely {shapely.__version__} STRtree"


def uniform(count: int, seed: int) -> Array:
    """Sides of 8 to 32 px, in a square of 800 px² a box."""
    random = np.random.default_rng(seed)
    return np.hstack([random.uniform(0, (800 * count) ** 0.5, (count, 2)), random.uniform(8, 32, (count, 2))])


def geometries(boxes: Array) -> Array:
    return np.asarray(shapely.box(*boxes[:, :2].T, *(boxes[:, :2] + boxes[:, 2:]).T))


def strtree(a: Array, b: Array | None = None) -> Array:
    """Pairs by extent alone, with the tree on the smaller set: shapely at its fastest."""
    found: Array = shapely.STRtree(a if b is None else b).query(a)
    return found


def pair_races() -> Iterator[Race]:
    for scene, first, second, target in [("10,000", 10_000, 0, 15), ("20,000 against 200", 20_000, 200, 5)]:
        whole = [uniform(first + second, seed) for seed in range(SCENES)]
        ours = [[boxes[:first], boxes[first:]] if second else [boxes] for boxes in whole]
        theirs = [[geometries(boxes) for boxes in sets] for sets in ours]
        for sets, shapes in zip(ours, theirs, strict=True):
            # Random floats never just touch, so only shapely's mirrored pairs need dropping.
            expected = [pair for pair in strtree(*shapes).T.tolist() if second or pair[0] < pair[1]]
            check_equal(sorted(choque.pairs(*sets).tolist()), sorted(expected))
        yield Race("py-pairs", scene, in_turn(choque.pairs, ours), in_turn(strtree, theirs), SHAPELY, target)


def group(boxes: Array) -> Any:
    sprites = [pygame.sprite.Sprite() for _ in boxes]
    for sprite, box in zip(sprites, boxes.tolist(), strict=True):
        sprite.rect = pygame.Rect(box)
    return pygame.sprite.Group(sprites)


def group_races() -> Iterator[Race]:
    scenes = [
        (group(boxes[200:]), group(boxes[:200]), False, False)
        for boxes in (uniform(20_200, 0), uniform(20_200, 1))
    ]
    ours, theirs = choque.pygame.groupcollide, pygame.sprite.groupcollide
    for scene in scenes:
        check_equal(list(ours(*scene).items()), list(theirs(*scene).items()))
    yield Race(
        "py-groupcollide", "20,000 against 200", in_turn(ours, scenes), in_turn(theirs, scenes), PYGAME, 100
    )


def pygame_mask(grid: Array) -> pygame.Mask:
    mask = pygame.Mask(grid.shape[::-1])
    for y, x in np.argwhere(grid).tolist():
        mask.set_at((x, y))
    return mask


def mask_races() -> Iterator[Race]:
    for side, target in [(32, 1), (256, 2)]:
        upper = np.add.outer(range(side), range(side)) < side
        grids = {"a": upper, "b": upper[::-1, ::-1]}
        ours = {name: choque.Mask(grid) for name, grid in grids.items()}
        theirs = {name: pygame_mask(grid) for name, grid in grids.items()}
        # The triangles share their long edge at an offset of (0, 0), and just miss at (1, 1).
        for offset, expected in [((0, 0), True), ((1, 1), False)]:
            check_equal(ours["a"].overlaps(ours["b"], offset), expected)
            check_equal(theirs["a"].overlap(theirs["b"], offset) is not None, expected)
        timers = (
            timeit.Timer("a.overlaps(b, (1, 1))", globals=ours),
            timeit.Timer("a.overlap(b, (1, 1))", globals=theirs),
        )
        yield Race("py-mask", f"{side} px", *timers, PYGAME, target)


def overlap_races() -> Iterator[Race]:
    rects = {"a": pygame.Rect(0, 0, 16, 16), "b": pygame.Rect(8, 8, 16, 16), "c": pygame.Rect(16, 0, 16, 16)}
    for other in (rects["b"], rects["c"]):
        check_equal(choque.overlaps(rects["a"], other), rects["a"].colliderect(other))
    # A call that turned the scenes would take longer than either side.
    timers = (
        timeit.Timer("overlaps(a, b); overlaps(a, c)", globals={"overlaps": choque.overlaps, **rects}),
        timeit.Timer("a.colliderect(b); a.colliderect(c)", globals=rects),
    )
    yield Race("py-overlaps", "two Rects, a hit and a miss", *timers, PYGAME, 0.5)

    crowds = [[pygame.Rect(box) for box in uniform(201, seed).tolist()] for seed in range(SCENES)]
    ours, theirs = [(crowd[:1], crowd[1:]) for crowd in crowds], [(crowd[0], crowd[1:]) for crowd in crowds]
    for one, others in theirs:
        check_equal(sorted(choque.pairs([one], others)[:, 1].tolist()), one.collidelistall(others))
    timers = in_turn(choque.pairs, ours), in_turn(pygame.Rect.collidelistall, theirs)
    yield Race("py-overlaps", "one against 200", *timers, PYGAME, 0.3)


def sprite(seed: int, keyed: bool) -> pygame.Surface:
    """Three blobs, in the format that `convert_alpha` gives, or `convert` with a colour key."""
    surface = pygame.Surface((64, 64), 0 if keyed else pygame.SRCALPHA, 32)
    if keyed:
        surface.fill("magenta")
        surface.set_colorkey("magenta")
    for x, y, radius in np.random.default_rng(seed).integers((16, 16, 8), (48, 48, 20), (3, 3)).tolist():
        pygame.draw.circle(surface, "orange", (x, y), radius)
    return surface


def image_races() -> Iterator[Race]:
    for scene, keyed in [("64 px with alpha", False), ("64 px with a colour key", True)]:
        scenes = [(sprite(seed, keyed),) for seed in range(SCENES)]
        ours, theirs = choque.Mask.from_image, pygame.mask.from_surface
        for (surface,) in scenes:
            check_equal(ours(surface), choque.Mask(theirs(surface)))
        yield Race("py-from-image", scene, in_turn(ours, scenes), in_turn(theirs, scenes), PYGAME, 0.7)


def rotation_races() -> Iterator[Race]:
    def theirs(surface: pygame.Surface, degrees: float) -> pygame.Mask:
        return pygame.mask.from_surface(pygame.transform.rotate(surface, -degrees))

    for side in (32, 256):
        surfaces = [pygame.transform.scale(sprite(seed, False), (side, side)) for seed in range(SCENES)]
        pictures = [(surface, 10 + 43.0 * seed) for seed, surface in enumerate(surfaces)]
        masks = [(choque.Mask.from_image(surface), degrees) for surface, degrees in pictures]
        for mask, picture in zip(masks, pictures, strict=True):
            # The two round differently, so they can't agree exactly.
            check_equal(round(choque.Mask.rotated(*mask).count() / theirs(*picture).count(), 1), 1)
        timers = in_turn(choque.Mask.rotated, masks), in_turn(theirs, pictures)
        yield Race("py-mask-rotated", f"{side} px", *timers, PYGAME, 1.5)


def paint_races() -> Iterator[Race]:
    """Each crater is filled in again, so that every call changes every pixel of it."""
    ground, world = pygame.Mask((1024, 768), fill=True), choque.World()
    hill, crater = world.add_solid(choque.Mask(ground), tag="hill"), choque.Circle(50, 50, 50)
    squares = (np.arange(100) - 49.5) ** 2
    stamp = pygame_mask(np.add.outer(squares, squares) < 50**2)
    corners = [(x, y) for x, y in np.random.default_rng(0).integers(0, (924, 668), (32, 2)).tolist()]
    for corner in corners:
        world.paint(hill, crater, 0, at=corner)
        ground.erase(stamp, corner)
    check_equal(world.shape(hill), choque.Mask(ground))
    names = {
        "world": world,
        "hill": hill,
        "crater": crater,
        "ground": ground,
        "stamp": stamp,
        "corners": corners,
    }
    ours = "for at in corners: world.paint(hill, crater, 0, at=at); world.paint(hill, crater, 1, at=at)"
    theirs = "for at in corners: ground.erase(stamp, at); ground.draw(stamp, at)"
    timers = timeit.Timer(ours, globals=names), timeit.Timer(theirs, globals=names)
    yield Race("py-paint", "32 craters of radius 50, dug and filled", *timers, PYGAME, 0.2)


def medians(timers: list[timeit.Timer], rounds: int) -> list[float]:
    """Nanoseconds a call for each timer. They take turns of about 30 ms."""
    calls = [calls_in_a_turn(timer) for timer in timers]
    turns = [
        [timer.timeit(count) / count for timer, count in zip(timers, calls, strict=True)]
        for _ in range(rounds)
    ]
    return [round(statistics.median(times) * 1e9, 1) for times in zip(*turns, strict=True)]


def calls_in_a_turn(timer: timeit.Timer) -> int:
    count = 1
    while timer.timeit(count) < 0.02:
        count *= 2
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="take 3 turns each, not 15")
    rounds = 3 if parser.parse_args().quick else 15
    rows = [pair_races, group_races, mask_races, rotation_races, move_races, overlap_races]
    rows += [image_races, paint_races, steer_races, cliff_races]
    for race in itertools.chain.from_iterable(row() for row in rows):
        ours_ns, peer_ns = medians([race.ours, race.theirs], rounds)
        line = {"row": race.row, "scene": race.scene, "ours_ns": ours_ns, "peer_ns": peer_ns}
        print(json.dumps(line | {"peer": race.peer, "target": race.target}), flush=True)


if __name__ == "__main__":
    main()
