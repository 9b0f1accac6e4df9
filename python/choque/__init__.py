"""Exact, fast 2D collision for sprite and tile games.

A box is (x, y, w, h), with y growing down. Touching is not colliding.

- Do two boxes collide? `overlaps`, `explain`, `sweep`, `hay_colision`.
- Which of all these boxes collide? `pairs`.
- Where does this box end up when it moves? `World`, `load_level`, `load_world`.
- What is this sprite's hitbox? `hitbox`, `Mask`, `load_sheet`.

`choque.pygame` has drop-ins for pygame's sprite collisions, and `python -m choque` shows what collides in a
map or a sprite.
"""

# The native module needs NumPy, and a missing one should be an ImportError here.
import numpy as _numpy  # noqa: F401

from ._choque import (
    Body,
    Capsule,
    Circle,
    Event,
    Explanation,
    Hit,
    Impact,
    Mask,
    Move,
    Moves,
    Nearest,
    Other,
    Piece,
    Polygon,
    Shape,
    Shoved,
    Tiles,
    World,
    explain,
    hay_colision,
    hitbox,
    overlaps,
    pairs,
    sweep,
)
from ._choque import __version__ as __version__
from ._level import Finding, Layer, Level, Object, Report, Tile, WorldMap, load_level, load_world
from ._rect import Rect
from ._sheet import Frame, Sheet, load_sheet
from ._types import Anchor, Kind, PictureLike, RectLike, Response, ShapeLike, Side, VectorLike

__all__ = [
    "Anchor",
    "Body",
    "Capsule",
    "Circle",
    "Event",
    "Explanation",
    "Finding",
    "Frame",
    "Hit",
    "Impact",
    "Kind",
    "Layer",
    "Level",
    "Mask",
    "Move",
    "Moves",
    "Nearest",
    "Object",
    "Other",
    "PictureLike",
    "Piece",
    "Polygon",
    "Rect",
    "RectLike",
    "Report",
    "Response",
    "Shape",
    "ShapeLike",
    "Sheet",
    "Shoved",
    "Side",
    "Tile",
    "Tiles",
    "VectorLike",
    "World",
    "WorldMap",
    "explain",
    "hay_colision",
    "hitbox",
    "load_level",
    "load_sheet",
    "load_world",
    "overlaps",
    "pairs",
    "sweep",
]
