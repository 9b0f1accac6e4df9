"""What every row is made of."""

import itertools
import timeit
from collections.abc import Callable
from typing import Any, NamedTuple

import pygame

# Scenes are taken in turn, so that the branch predictor can't learn one.
SCENES = 8
PYGAME = f"pygame-ce {pygame.version.ver}"


class Race(NamedTuple):
    """Two timers for the same work, whose results have been found equal."""

    row: str
    scene: str
    ours: timeit.Timer
    theirs: timeit.Timer
    peer: str
    target: float


def in_turn(call: Callable[..., object], scenes: list[Any]) -> timeit.Timer:
    turns = itertools.cycle(scenes)
    return timeit.Timer(lambda: call(*next(turns)))


def check_equal(ours: object, theirs: object) -> None:
    if ours != theirs:
        raise SystemExit("the results differ from the peer's")
