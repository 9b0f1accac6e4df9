"""Tiled maps."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from ._choque import Body, World, _load_level
from ._rect import Rect


@dataclass(frozen=True, kw_only=True)
class Object:
    """An object of a map. `body` is None unless it is in the world. `properties` are Tiled's custom ones."""

    id: int
    name: str
    class_: str
    layer: str
    rect: Rect
    properties: dict[str, Any]
    body: Body | None


@dataclass(frozen=True, kw_only=True)
class Finding:
    """How many tiles and objects of a layer one rule made solid."""

    layer: str
    rule: str
    one_way: bool
    tiles: int
    objects: int


@dataclass(frozen=True, kw_only=True)
class Report:
    """Which rule made what solid, and what was left out. It prints as a line for each."""

    findings: list[Finding]
    warnings: list[str]
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True, kw_only=True)
class Level:
    """A map as a world. Lengths are in pixels.

    `origin` is its top-left corner, which is (0, 0) unless the map is infinite. `spawn` is the box of its
    first object called player, spawn or start.
    """

    world: World
    objects: list[Object] = field(repr=False)
    size: tuple[float, float]
    origin: tuple[float, float]
    tile_size: tuple[float, float]
    spawn: Rect | None
    report: Report = field(repr=False)


def load_level(
    path: str | os.PathLike[str],
    solid: str | Iterable[str] | None = None,
    hitbox: Literal["tile", "tight", "pixel"] = "tile",
    bounds: bool = False,
) -> Level:
    """Reads an orthogonal Tiled map, in XML or JSON. Bodies are tagged with their layer's or object's name.

    `solid` names the layers that block, in place of the usual conventions. A tile without collision shapes
    of its own blocks with its cell ("tile"), the box around its opaque pixels ("tight") or those pixels
    ("pixel"). With `bounds`, actors can't leave the map.
    """
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"path must be a string or a Path, not {type(path).__name__}")
    parts = _load_level(os.fsdecode(path), solid, hitbox, bool(bounds))
    findings = [Finding(**finding) for finding in parts.pop("findings")]
    report = Report(findings=findings, warnings=parts.pop("warnings"), _text=parts.pop("text"))
    objects = [Object(**item) for item in parts.pop("objects")]
    return Level(objects=objects, report=report, **parts)
