"""Tiled and LDtk levels."""

import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _messages
from ._choque import (
    Body,
    Tiles,
    World,
    _cell_at,
    _cell_center,
    _layer_ids,
    _load_level,
    _load_world,
    _point,
    _start,
)
from ._files import Reader
from ._rect import Rect
from ._types import VectorLike

_ID_BITS = (1 << 28) - 1


@dataclass(frozen=True, kw_only=True)
class Object:
    """An object of a map, or an LDtk entity. `body` is None unless it is in the world.

    `properties` are Tiled's custom ones, or an entity's fields. `points` are the corners of a polygon or a
    path in the world, already turned by `rotation`. `tile` is a tile object's id, for `Level.tile`.
    """

    id: int
    name: str
    class_: str
    layer: str
    rect: Rect
    properties: dict[str, Any] = field(hash=False)
    body: Body | None
    points: list[tuple[float, float]] = field(default_factory=list, hash=False)
    rotation: float = 0.0
    tile: int | None = field(default_factory=lambda: None)
    iid: str | None = field(default_factory=lambda: None)


@dataclass(frozen=True, kw_only=True)
class Tile:
    """What a tileset says of a tile. An LDtk value's class is its name, and tags are true properties."""

    class_: str
    properties: dict[str, Any] = field(hash=False)


@dataclass(frozen=True, kw_only=True)
class Layer:
    """A layer of a map. `body` is its tiles' solid, and `sensors` are those of its tiles and objects."""

    class_: str
    properties: dict[str, Any] = field(hash=False)
    body: Body | None
    sensors: list[Body] = field(hash=False)
    _cells: tuple[Tiles, list[int]] | None = field(repr=False, hash=False)
    _tiles: dict[int, Tile] = field(repr=False, hash=False)

    # With `Any` for `None`, a type checker allows the test for None but doesn't demand it. The standard
    # library's stubs do the same for `Match.group`: the caller knows which case it is.
    @cached_property
    def ids(self) -> NDArray[np.uint32] | Any:
        """A tile layer's ids as they were loaded, as `ids[row, col]` from the level's origin.

        Any other layer has None.
        """
        return None if self._cells is None else _layer_ids(*self._cells)


@dataclass(frozen=True, kw_only=True)
class Finding:
    """How many tiles and objects of a layer one rule made solid, or with `sensor` made sensors."""

    layer: str
    rule: str
    one_way: bool
    tiles: int
    objects: int
    sensor: bool = False


@dataclass(frozen=True, kw_only=True)
class Report:
    """Which rule made what solid, and what is in doubt. It prints as a line for each.

    `left_out` names the values, tags and entities of an LDtk level that nothing marked.
    """

    findings: list[Finding] = field(hash=False)
    warnings: list[str] = field(hash=False)
    _text: str = field(repr=False)
    left_out: list[str] = field(default_factory=list, hash=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Level:
    """A map as a world. Lengths are in pixels.

    `origin` is its top-left corner, which is (0, 0) unless the map is infinite or is one of a `WorldMap`'s.
    `spawn` is the box of the object most plainly called player, hero, spawn or start. `layers` has the first
    layer of each name. `levels` names an LDtk project's levels, and `position` is this one's place in its
    world, if it has one. `neighbors` names the levels of its `depth` that share an edge with it.
    """

    world: World
    objects: list[Object] = field(repr=False, hash=False)
    size: tuple[float, float]
    origin: tuple[float, float]
    tile_size: tuple[float, float]
    spawn: Rect | None
    report: Report = field(repr=False)
    layers: dict[str, Layer] = field(default_factory=dict, repr=False, hash=False)
    levels: list[str] = field(default_factory=list, repr=False, hash=False)
    position: tuple[float, float] | None = field(default_factory=lambda: None, repr=False)
    name: str = ""
    depth: int = field(default=0, repr=False)
    neighbors: list[str] = field(default_factory=list, repr=False, hash=False)
    _tiles: dict[int, Tile] = field(default_factory=dict, repr=False, hash=False)
    _layout: list[float] = field(default_factory=list, repr=False, hash=False)

    @property
    def rect(self) -> Rect:
        """Its `origin` and `size` as a box."""
        return Rect(*self.origin, *self.size)

    def start(self, size: float | VectorLike) -> Rect | None:
        """A place in the level where a box of this size overlaps no solid, or None if it has no room.

        That is on the spawn, or without one on the level's centre, or else as near as can be found.
        """
        return _start(self._layout, self.spawn, size, lambda rect: self.world.query(rect, kinds="solid"))

    def cell_at(self, point: VectorLike) -> tuple[int, int]:
        """The column and row of the cell at a point, in any orientation. That may be outside the map."""
        return _cell_at(self._layout, point)

    def cell_center(self, col: SupportsIndex, row: SupportsIndex) -> tuple[float, float]:
        """The middle of a cell, in the world's pixels."""
        return _cell_center(self._layout, col, row)

    def tile(self, id: SupportsIndex, layer: str | None = None) -> Tile:
        """The class and properties of a tile id, whatever its flip bits. They are empty if it has none.

        LDtk numbers each layer apart, so name the `layer`. The default is the first solid one.
        """
        if layer is not None and layer not in self.layers:
            raise _messages.unknown("the level has no layer", layer, self.layers)
        tiles = self._tiles if layer is None else self.layers[layer]._tiles
        return tiles.get(operator.index(id) & _ID_BITS) or Tile(class_="", properties={})


@dataclass(frozen=True, kw_only=True)
class WorldMap:
    """The levels of an LDtk world or a Tiled .world, each in its place in one `world`.

    `levels` holds them by name, in the file's order, and `rect` is the box around them all. `spawn` is the
    best of their spawns. `report` adds up their findings, and has their warnings and the doubts of the whole.
    """

    world: World
    levels: dict[str, Level] = field(repr=False, hash=False)
    rect: Rect
    spawn: Rect | None
    report: Report = field(repr=False)
    _first: Level = field(repr=False, hash=False)

    def at(self, point: VectorLike) -> Level | None:
        """The first level whose box holds a point. A box holds its top and left edges."""
        x, y = _point(point)
        for level in self.levels.values():
            (left, top), (w, h) = level.origin, level.size
            if left <= x < left + w and top <= y < top + h:
                return level
        return None

    def start(self, size: float | VectorLike) -> Rect | None:
        """As `Level.start`, in the level that has the spawn, or else in the first."""
        return self._first.start(size)


def load_level(
    path: str | os.PathLike[str],
    solid: str | Iterable[str] | Literal[False] | None = None,
    hitbox: Literal["tile", "tight", "pixel"] = "tile",
    bounds: bool = False,
    *,
    one_way: str | Iterable[str] | None = None,
    sensors: str | Iterable[str] | Mapping[str, int] | None = None,
    exclude: str | Iterable[str] | None = None,
    project: str | os.PathLike[str] | None = None,
    level: str | None = None,
    read: Reader | None = None,
) -> Level:
    """Reads a Tiled map or an LDtk level. Bodies are tagged with their layer's or object's name.

    `solid` names what blocks, in place of the usual marks, or is False for nothing. `one_way` adds what
    blocks from the top, `sensors` what only notices (a dict gives layer bits), and `exclude` what gets no
    body. A name is a layer, object, class or true property, "Property=value" or "Layer=1..59"; with a final
    "?" it may match nothing. Doubts are logged as warnings to the logger "choque".

    A tile without collision shapes of its own blocks with its cell ("tile"), the box around its opaque pixels
    ("tight") or those pixels ("pixel"). With `bounds`, actors can't leave the map. `project` is the
    .tiled-project with the defaults of classes, and `level` picks one of an LDtk project's levels.

    `read` gives each file's bytes in place of the disk, as a `zipfile.ZipFile`'s `read` does. It is given
    `path`, then paths joined to that with "/". For a missing file it raises FileNotFoundError or KeyError.
    """
    file = _path(path, "path")
    if not isinstance(level, str | None):
        raise TypeError(f"level must be a level's name, not {type(level).__name__}")
    options = _options(solid, hitbox, bounds, one_way, sensors, exclude, project)
    parts = _load_level(file, {**options, "levels": level, "depth": None}, read)
    loaded = _level(parts["level"], parts["world"], [_table(rows) for rows in parts["tables"]])
    _messages.warn(file, loaded.report.warnings)
    return loaded


def load_world(
    path: str | os.PathLike[str],
    depth: SupportsIndex = 0,
    levels: str | Iterable[str] | None = None,
    *,
    solid: str | Iterable[str] | Literal[False] | None = None,
    hitbox: Literal["tile", "tight", "pixel"] = "tile",
    bounds: bool = False,
    one_way: str | Iterable[str] | None = None,
    sensors: str | Iterable[str] | Mapping[str, int] | None = None,
    exclude: str | Iterable[str] | None = None,
    project: str | os.PathLike[str] | None = None,
    read: Reader | None = None,
) -> WorldMap:
    """Reads an LDtk world's levels of one `depth`, or the maps of a Tiled .world, into one world.

    `levels` picks some by name, whatever their depth; the name of an LDtk world stands for its levels. The
    other options are `load_level`'s, and a name need match in only one level. `read` can't list a folder, so
    with it the patterns of a .world are matched against the file names in `levels`.
    """
    file = _path(path, "path")
    options = _options(solid, hitbox, bounds, one_way, sensors, exclude, project)
    parts = _load_world(file, {**options, "levels": levels, "depth": depth}, read)
    world, tables = parts["world"], [_table(rows) for rows in parts["tables"]]
    by_name = {level["name"]: _level(level, world, tables) for level in parts["levels"]}
    report = _report(parts["report"])
    _messages.warn(file, report.warnings)
    first = by_name[parts["first"]]
    return WorldMap(
        world=world, levels=by_name, rect=parts["rect"], spawn=parts["spawn"], report=report, _first=first
    )


def _options(
    solid: object,
    hitbox: str,
    bounds: bool,
    one_way: object,
    sensors: object,
    exclude: object,
    project: object,
) -> dict[str, Any]:
    names = {"solid": solid, "one_way": one_way, "sensors": sensors, "exclude": exclude}
    project = None if project is None else _path(project, "project")
    return {**names, "hitbox": hitbox, "bounds": bool(bounds), "project": project}


def _path(path: object, name: str) -> str:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a string or a Path, not {type(path).__name__}")
    return os.fsdecode(path)


def _table(rows: dict[int, tuple[str, dict[str, Any]]]) -> dict[int, Tile]:
    return {id: Tile(class_=class_, properties=properties) for id, (class_, properties) in rows.items()}


def _report(parts: dict[str, Any]) -> Report:
    findings = [Finding(**finding) for finding in parts.pop("findings")]
    return Report(findings=findings, **parts)


def _level(parts: dict[str, Any], world: World, tables: list[dict[int, Tile]]) -> Level:
    layers = {
        name: Layer(_tiles=tables[layer.pop("tiles")], **layer) for name, layer in parts.pop("layers").items()
    }
    objects = [Object(**item) for item in parts.pop("objects")]
    report, tiles = _report(parts.pop("report")), tables[parts.pop("tiles")]
    return Level(world=world, objects=objects, report=report, layers=layers, _tiles=tiles, **parts)
