"""Which of pygame's sprites lie near enough to each other that they may collide."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from . import _choque

Boxes = NDArray[np.float64]

# The original pygame has no FRect.
RECTS: tuple[Any, Any] = pygame.Rect, getattr(pygame, "FRect", pygame.Rect)
# Further out, pygame's own sums may overflow.
_FARTHEST = 2.0**29


def candidates(firsts: list[Any], seconds: list[Any], by_mask: bool) -> Iterator[tuple[int, Any]] | None:
    """The pairs that may collide, in order and by index into `firsts`. None if pygame must try them all."""
    if not is_worthwhile(len(firsts), len(seconds)):
        return None
    try:
        boxes = (_mask_boxes if by_mask else _rect_boxes)(firsts, seconds)
        if boxes is None:
            return None
        # In a heap where most pairs are near, pygame's plain loop is the quicker.
        limit = 4096 + len(firsts) * len(seconds) // 8
        pairs = _choque.pairs(boxes[: len(firsts)], boxes[len(firsts) :], limit=limit)
    except (AttributeError, TypeError, ValueError):
        return None  # that heap, or an odd sprite, which pygame may never reach or has its own error for
    return groupby(pairs[np.lexsort(pairs.T[::-1])].tolist(), itemgetter(0))


def is_worthwhile(firsts: int, seconds: int) -> bool:
    """Starting costs about 400 of pygame's tests, and reading a sprite about 2."""
    return firsts * seconds > 400 + 2 * (firsts + seconds)


def mask_box(sprite: Any) -> tuple[float, float, int, int]:
    """Where a sprite's mask lies, which need not be the size of its rect."""
    width, height = (sprite.mask if hasattr(sprite, "mask") else sprite.image).get_size()
    return sprite.rect[0], sprite.rect[1], width, height


def _mask_boxes(firsts: list[Any], seconds: list[Any]) -> Boxes | None:
    boxes = _choque._box_array([mask_box(sprite) for sprite in firsts + seconds], "masks")
    return _covering(boxes, margin=1, in_float32=False)  # the offset between two masks loses its fraction


def _rect_boxes(firsts: list[Any], seconds: list[Any]) -> Boxes | None:
    rects = [sprite.rect for sprite in firsts]
    rects += [sprite.rect for sprite in seconds]
    read = _choque._pygame_boxes(rects, *RECTS) if _KERNEL_WORKS else _read_plainly(rects)
    if read is None:
        return None
    boxes, fractional = read
    # A Rect drops the fractions of an FRect's corner and of its size.
    return _covering(boxes, margin=2 if 0 < fractional < len(rects) else 0, in_float32=fractional > 0)


def _read_plainly(rects: list[Any]) -> tuple[Boxes, int] | None:
    """As `_pygame_boxes`, knowing nothing of how a rect is stored."""
    classes = list(map(type, rects))
    if not set(classes) <= set(RECTS):
        return None
    return _choque._box_array(rects, "rects"), len(rects) - classes.count(pygame.Rect)


def _kernel_works() -> bool:
    samples = [make(1.5, -2, 300_000, 4.25) for make in RECTS]
    read = _choque._pygame_boxes(samples, *RECTS)
    return read is not None and read[0].tolist() == [list(sample) for sample in samples]


def _covering(boxes: Boxes, margin: float, in_float32: bool) -> Boxes | None:
    """Valid boxes that cover these, with a margin and room for rounding. None if they lie too far out."""
    lowest = boxes.min()
    farthest = np.maximum(boxes.max(), -lowest)
    if not farthest < _FARTHEST:
        return None
    margin += farthest * 2.0**-21 if in_float32 else 0
    if lowest < 0 or margin:
        for corner, size in ((boxes[:, 0], boxes[:, 2]), (boxes[:, 1], boxes[:, 3])):
            corner += np.minimum(size, 0) - margin
            size[:] = np.abs(size) + 2 * margin
    return boxes


_KERNEL_WORKS = _kernel_works()
