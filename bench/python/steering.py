"""A swarm's next moves toward a goal that is in a new tile each frame, beside a Dijkstra map from tcod."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import tcod  # type: ignore[import-not-found, unused-ignore]
from numpy.typing import NDArray

import choque
from races import Race, check_equal, in_turn

Array = NDArray[Any]
TILE, SIZE, SPEED, ACTORS = 16, 12, 1.5, 1000
STEPS = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])


def rooms(side: int, random: np.random.Generator) -> Array:
    """Rooms of 15 by 15 tiles, with a door two tiles wide in each inner wall."""
    walls = np.zeros((side + 1, side + 1), bool)
    walls[::16] = walls[:, ::16] = True
    for wall in range(16, side, 16):
        for room in range(0, side, 16):
            across, down = room + random.integers(1, 15, 2)
            walls[wall, across : across + 2] = walls[down : down + 2, wall] = False
    return walls


def their_distances(cost: Array, goal: Array) -> Array:
    distances: Array = tcod.path.maxarray(cost.shape, np.int32)
    distances[int(goal[1] // TILE), int(goal[0] // TILE)] = 0
    tcod.path.dijkstra2d(distances, cost, 5, 7, out=distances)
    return distances


def their_moves(cost: Array, centers: Array, goal: Array) -> Array:
    """Each heads for the middle of the best tile around its own."""
    near = (centers // TILE).astype(int)[:, None] + STEPS
    best = their_distances(cost, goal)[near[..., 1], near[..., 0]].argmin(axis=1)
    ways = (near[np.arange(len(near)), best] + 0.5) * TILE - centers
    moves: Array = ways * (SPEED / np.maximum(np.hypot(*ways.T), SPEED))[:, None]
    return moves


def check_same_ways(world: choque.World, actors: list[choque.Body], cost: Array, goal: Array) -> None:
    """Ours don't keep to the tiles' middles, and theirs cut corners, so the lengths are only alike."""
    tiles = (np.array([world.rect(actor).center for actor in actors]) // TILE).astype(int)
    theirs, ours = their_distances(cost, goal)[tiles[:, 1], tiles[:, 0]].sum() * TILE / 5, 0.0
    while (moves := world.steer(actors, goal, 8)).any():
        world.move_actors(actors, moves)
        ours += np.hypot(*moves.T).sum()
    check_equal({world.rect(actor).center for actor in actors}, {tuple(goal)})
    check_equal(0.9 < ours / theirs < 1.1, True)


def steer_races() -> Iterator[Race]:
    for side in (64, 128, 256, 512):
        random = np.random.default_rng(side)
        walls, world = rooms(side, random), choque.World()
        world.add_solid(choque.Tiles(walls, TILE), tag="walls")
        tiles = random.permutation(np.argwhere(~walls)[:, ::-1])[:ACTORS]
        centers = (tiles + 0.5) * TILE + random.uniform(-2, 2, (ACTORS, 2))
        actors = [world.add_actor((x, y, SIZE, SIZE), tag="slime") for x, y in centers - SIZE / 2]
        # The goal goes round the inside of a room in the middle.
        lap = np.repeat(STEPS[1:5], 10, axis=0).cumsum(axis=0)
        goals = [(goal,) for goal in (side // 2 + 3.3 + lap) * TILE]
        cost = (~walls).astype(np.int8)
        check_same_ways(world.copy(), actors[:100], cost, (side // 2 + np.array([3.5, 3.5])) * TILE)
        ours, theirs = partial(world.steer, actors, speed=SPEED), partial(their_moves, cost, centers)
        timers = in_turn(ours, goals), in_turn(theirs, goals)
        yield Race("py-steer", f"rooms, {side}²", *timers, f"tcod {tcod.__version__}", 2)
