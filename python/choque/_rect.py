"""The box that calls give back."""

from __future__ import annotations

from typing import NamedTuple

from . import _choque


class Rect(NamedTuple):
    """A box whose top-left corner is (x, y). It is a tuple, so it unpacks and compares as one."""

    x: float
    y: float
    w: float
    h: float

    def ints(self) -> tuple[int, int, int, int]:
        """The box in whole pixels, for drawing. Each number is rounded to the nearest, halves up."""
        return _choque._ints(self)


Rect.__module__ = "choque"
