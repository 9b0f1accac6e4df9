"""The box that calls give back."""

from __future__ import annotations

from typing import NamedTuple

from . import _choque


class Rect(NamedTuple):
    """A box whose top-left corner is (x, y). It is a tuple, so it unpacks and compares as one.

    It has the names of a `pygame.FRect`, to read only. A hitbox holds ints, and its type is `Rect[int]`.
    """

    x: float
    y: float
    w: float
    h: float

    def ints(self) -> tuple[int, int, int, int]:
        """The box in whole pixels, for drawing. Each number is rounded to the nearest, halves up."""
        return _choque._ints(self)

    @property
    def left(self) -> float:
        """The x of its left edge."""
        return self.x

    @property
    def top(self) -> float:
        """The y of its top edge."""
        return self.y

    @property
    def right(self) -> float:
        """The x of its right edge."""
        return self.x + self.w

    @property
    def bottom(self) -> float:
        """The y of its bottom edge."""
        return self.y + self.h

    @property
    def width(self) -> float:
        """Its `w`."""
        return self.w

    @property
    def height(self) -> float:
        """Its `h`."""
        return self.h

    @property
    def size(self) -> tuple[float, float]:
        """Its width and height."""
        return self.w, self.h

    @property
    def centerx(self) -> float:
        """The x of its centre. As in an `FRect`, it is not rounded."""
        return self.x + self.w / 2

    @property
    def centery(self) -> float:
        """The y of its centre. As in an `FRect`, it is not rounded."""
        return self.y + self.h / 2

    @property
    def center(self) -> tuple[float, float]:
        """Its centre."""
        return self.centerx, self.centery

    @property
    def relcenter(self) -> tuple[float, float]:
        """Its centre, from its top-left corner."""
        return self.w / 2, self.h / 2

    @property
    def topleft(self) -> tuple[float, float]:
        """Its top-left corner."""
        return self.x, self.y

    @property
    def topright(self) -> tuple[float, float]:
        """Its top-right corner."""
        return self.right, self.y

    @property
    def bottomleft(self) -> tuple[float, float]:
        """Its bottom-left corner."""
        return self.x, self.bottom

    @property
    def bottomright(self) -> tuple[float, float]:
        """Its bottom-right corner."""
        return self.right, self.bottom

    @property
    def midtop(self) -> tuple[float, float]:
        """The middle of its top edge."""
        return self.centerx, self.y

    @property
    def midbottom(self) -> tuple[float, float]:
        """The middle of its bottom edge."""
        return self.centerx, self.bottom

    @property
    def midleft(self) -> tuple[float, float]:
        """The middle of its left edge."""
        return self.x, self.centery

    @property
    def midright(self) -> tuple[float, float]:
        """The middle of its right edge."""
        return self.right, self.centery


Rect.__module__ = "choque"
