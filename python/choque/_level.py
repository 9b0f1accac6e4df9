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
from ._choque import Body, Tiles, World, _layer_ids, _load_level
from ._files import Reader
from ._rect import Rect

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

    `origin` is its top-left corner, which is (0, 0) unless the map is infinite. `spawn` is the box of the
    object most plainly called player, hero, spawn or start. `layers` has the first layer of each name.
    `levels` names an LDtk project's levels, and `position` is this one's place in its world, if it has one.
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
    _tiles: dict[int, Tile] = field(default_factory=dict, repr=False, hash=False)

    def tile(self, id: SupportsIndex, layer: str | None = None) -> Tile:
        """The class and properties of a tile id, whatever its flip bits. They are empty if it has none.

        LDtk numbers each layer apart, so name the `layer`. The default is the first solid one.
        """
        if layer is not None and layer not in self.layers:
            raise _messages.unknown("the level has no layer", layer, self.layers)
        tiles = self._tiles if layer is None else self.layers[layer]._tiles
        return tiles.get(operator.index(id) & _ID_BITS) or Tile(class_="", properties={})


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
    """Reads an orthogonal Tiled map or an LDtk level. Bodies are tagged with their layer's or object's name.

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
    options = {"solid": solid, "one_way": one_way, "sensors": sensors, "exclude": exclude, "level": level}
    project = None if project is None else _path(project, "project")
    loaded = _level(
        _load_level(file, {**options, "hitbox": hitbox, "bounds": bool(bounds), "project": project}, read)
    )
    _messages.warn(file, loaded.report.warnings)
    return loaded


def _path(path: object, name: str) -> str:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"{name} must be a string or a Path, not {type(path).__name__}")
    return os.fsdecode(path)


def _table(rows: dict[int, tuple[str, dict[str, Any]]]) -> dict[int, Tile]:
    return {id: Tile(class_=class_, properties=properties) for id, (class_, properties) in rows.items()}


def _level(parts: dict[str, Any]) -> Level:
    report = Report(
        findings=[Finding(**finding) for finding in parts.pop("findings")],
        warnings=parts.pop("warnings"),
        left_out=parts.pop("left_out"),
        _text=parts.pop("text"),
    )
    tiles, layers = _table(parts.pop("tiles")), {}
    for name, layer in parts.pop("layers").items():
        own = layer.pop("tiles")
        layers[name] = Layer(_tiles=tiles if own is None else _table(own), **layer)
    objects = [Object(**item) for item in parts.pop("objects")]
    return Level(objects=objects, report=report, layers=layers, _tiles=tiles, **parts)
