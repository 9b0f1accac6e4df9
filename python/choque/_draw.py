"""A world's bodies, drawn on a pygame surface."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import pygame

from ._choque import Piece, World
from ._types import VectorLike

_Point = tuple[float, float]
_Color = tuple[int, int, int]

# The colors of `choque render`.
_COLORS = {"solid": (255, 32, 64), "actor": (32, 255, 64), "sensor": (0, 144, 255)}
_ONE_WAY, _BOUNDS = (255, 224, 0), (255, 255, 255)
# The opacity of a piece's inside, and of a row of a mask's pixels, which is too thin for an outline.
_FILL, _ROW = 72, 144
_OUTWARD = {"top": (0, -1), "bottom": (0, 1), "left": (-1, 0), "right": (1, 0)}


def draw(surface: pygame.Surface, world: World, offset: VectorLike = (0, 0)) -> None:
    """Draws what collides over a surface: solids in red, actors in green, sensors in blue and the bounds in
    white. What is one-way is yellow, with a line where it blocks.

    `offset` is the camera: the point of the world that lies at the surface's top left corner. Only the bodies
    and tiles in view take any time.
    """
    if not isinstance(surface, pygame.Surface) or not isinstance(world, World):
        given = f"{type(surface).__name__} and {type(world).__name__}"
        raise TypeError(f"draw takes a pygame.Surface and then a choque.World, not {given}")
    if np.shape(np.asarray(offset)) != (2,):
        raise TypeError(f"offset must be two numbers, not {offset!r}")
    clip = surface.get_clip()
    left, top = float(offset[0]) + clip.x, float(offset[1]) + clip.y
    view = (left, top, clip.w, clip.h)
    for kind in ("solid", "sensor", "actor"):
        # Each kind has a layer of its own, so that a solid shows through a sensor that covers it.
        if bodies := world.query(view, kinds=kind):
            pieces = [piece for body in bodies for piece in world.pieces(body, view)]
            layer = pygame.Surface(clip.size, pygame.SRCALPHA)
            area = _paint(layer, pieces, _COLORS[kind], (left, top))
            surface.blit(layer, area.move(clip.topleft), area)
    if world.bounds:
        x, y, w, h = world.bounds
        x, y = x - left + clip.x, y - top + clip.y
        for line in pairwise([(x, y), (x + w - 1, y), (x + w - 1, y + h - 1), (x, y + h - 1), (x, y)]):
            if shown := clip.clipline(*line):
                pygame.draw.line(surface, _BOUNDS, *shown)


def _paint(layer: pygame.Surface, pieces: list[Piece], plain: _Color, corner: _Point) -> pygame.Rect:
    """Gives the area that changed. All the fills go first, since each replaces what is under it."""
    size, areas, rows, outlines = layer.get_size(), [], [], []
    for piece in pieces:
        color = _ONE_WAY if piece.one_way else plain
        points = [(x - corner[0], y - corner[1]) for x, y in piece.points]
        xs, ys = zip(*points, strict=True)
        left, top, right, bottom = round(min(xs)), round(min(ys)), round(max(xs)), round(max(ys))
        if len(points) == 4 and bottom - top == 1 and len(set(xs)) == 2:
            rows.append((color, layer.get_rect().clip(left, top, max(1, right - left), 1)))
            continue
        if left < 0 or top < 0 or right > size[0] or bottom > size[1]:
            points = _clipped(points, size)
        # pygame also paints the pixels at the right and bottom edges, which the piece only touches.
        last_x, last_y = max(left, right - 1), max(top, bottom - 1)
        ring = [(min(round(x), last_x), min(round(y), last_y)) for x, y in points + points[:1]]
        if len(ring) > 2:
            areas.append(pygame.draw.polygon(layer, (*color, _FILL), ring))
            outlines += [(color, line) for line in _blocking(ring, piece.one_way)]
    areas += [layer.fill((*color, _ROW), row) for color, row in rows]
    areas += [pygame.draw.lines(layer, color, False, line) for color, line in outlines]
    return pygame.Rect().unionall(areas)


def _blocking(ring: Sequence[_Point], one_way: str | None) -> list[Sequence[_Point]]:
    """The parts of a clockwise outline that block."""
    if one_way is None:
        return [ring]
    dx, dy = _OUTWARD[one_way]
    return [(a, b) for a, b in pairwise(ring) if dx * (b[1] - a[1]) - dy * (b[0] - a[0]) > 0]


def _clipped(points: list[_Point], size: tuple[int, int]) -> list[_Point]:
    """Cuts a polygon off just out of sight, since pygame would fill each of its rows, seen or not."""
    for axis, sign, limit in (0, -1, 2), (1, -1, 2), (0, 1, size[0] + 2), (1, 1, size[1] + 2):
        kept = []
        for a, b in pairwise(points + points[:1]):
            over_a, over_b = sign * a[axis] - limit, sign * b[axis] - limit
            if over_a <= 0:
                kept.append(a)
            if (over_a <= 0) != (over_b <= 0):
                share = over_a / (over_a - over_b)
                kept.append((a[0] + share * (b[0] - a[0]), a[1] + share * (b[1] - a[1])))
        points = kept
    return points
