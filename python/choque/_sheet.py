"""Sprite sheets: grids, animated pictures, Aseprite files and atlases."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from . import _choque, _files, _messages, _pictures
from ._choque import Mask
from ._rect import Rect
from ._types import Background, PictureLike


class Frame:
    """One frame of a sheet, upright and untrimmed."""

    def __init__(self, frame: _choque._Frame) -> None:
        self._frame = frame

    @cached_property
    def name(self) -> str:
        """Its name in an atlas, or else its index in digits."""
        return self._frame.facts()[0]

    @cached_property
    def size(self) -> tuple[int, int]:
        """Its width and height."""
        return self._frame.facts()[1]

    @cached_property
    def duration(self) -> float | None:
        """In milliseconds, if the file says."""
        return self._frame.facts()[2]

    @cached_property
    def mask(self) -> Mask:
        """Its solid pixels."""
        return self._frame.mask()

    @cached_property
    def hitbox(self) -> Rect[int] | None:
        """The tight box around its solid pixels, or None if there are none."""
        return self._frame.hitbox()

    @cached_property
    def slices(self) -> dict[str, Rect[int]]:
        """The box of each of Aseprite's slices that it has, by name."""
        return dict(self._frame.slices())

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: getattr(self, name) for name in ("name", "size", "duration", "mask", "hitbox", "slices")
        }

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Frame):
            return NotImplemented
        return self.name == other.name and self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash((self.name, self.size))

    def __repr__(self) -> str:
        return f"Frame(name={self.name!r}, size={self.size}, duration={self.duration})"


class Sheet:
    """The result of `load_sheet`. `sheet[index]` and `sheet[name]` give a frame."""

    def __init__(self, frames: list[Frame], animations: dict[str, list[int]]) -> None:
        self._frames, self._animations = frames, animations
        self._named = {frame.name: frame for frame in reversed(frames)}

    @property
    def frames(self) -> list[Frame]:
        """Every frame, in the file's order. A grid's go row after row."""
        return self._frames

    @property
    def animations(self) -> dict[str, list[int]]:
        """The indices of each animation's frames: a tag's going forward, and others by their number."""
        return self._animations

    def hitbox(self, animation: str | None = None) -> Rect[int] | None:
        """The tight box around all frames, or those of one animation. None if nothing is solid."""
        if animation is not None and animation not in self.animations:
            raise _messages.unknown("the sheet has no animation", animation, self.animations)
        frames = self.frames if animation is None else [self[index] for index in self.animations[animation]]
        return _choque._union([frame.hitbox for frame in frames if frame.hitbox])

    def __getitem__(self, key: int | str) -> Frame:
        if not isinstance(key, str):
            return self.frames[key]
        if key not in self._named:
            raise _messages.unknown("the sheet has no frame", key, (frame.name for frame in self.frames))
        return self._named[key]

    def __contains__(self, key: object) -> bool:
        return key in (self._named if isinstance(key, str) else self.frames)

    def __iter__(self) -> Iterator[Frame]:
        return iter(self.frames)

    def __len__(self) -> int:
        return len(self.frames)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sheet):
            return NotImplemented
        return (self.frames, self.animations) == (other.frames, other.animations)

    def __hash__(self) -> int:
        return hash(tuple(self.frames))

    def __repr__(self) -> str:
        return f"Sheet({len(self)} frames, animations={list(self.animations)})"


def load_sheet(
    path: PictureLike | Iterable[PictureLike],
    frame: tuple[int, int] | int | None = None,
    margin: int = 0,
    spacing: int = 0,
    layers: Iterable[str] | None = None,
    picture: PictureLike | None = None,
    *,
    threshold: int = 128,
    background: Background = None,
    tolerance: int | None = None,
    read: _files.Reader | None = None,
) -> Sheet:
    """Reads the frames of a picture, an animated picture, an Aseprite file, or an atlas.

    `path` may also be any picture that `Mask.from_image` takes, with its options, or an iterable of frames.
    `frame`, `margin` and `spacing` cut a picture into a grid. `layers` names Aseprite's layers to use, hidden
    or not; the default is the visible ones, less those named as hit, hurt or push boxes.

    An atlas is Aseprite's or TexturePacker's JSON, Starling's or Kenney's XML, or libGDX's. `picture` is any
    picture, to replace the one that it names. `read` gives each file's bytes, as for `load_level`. Doubts
    are logged as warnings to the logger "choque".
    """
    source: str | list[_pictures.Source]
    durations: list[float | None] = []
    has_background = background is not None
    is_path = isinstance(picture, str | os.PathLike)
    if isinstance(path, str | os.PathLike):
        source = os.fsdecode(path)
    elif file := _files.in_memory(path, "path"):
        # Only the caller's own reader is asked for `picture`.
        source, is_path, read = file.name, is_path and read is not None, _files.reader_of(file, read)
    elif read is not None:
        raise ValueError("read gives the bytes of files, and these pixels are in memory")
    else:
        source, durations = _pictures.every_frame(path, has_background)
    page = picture if picture is None or is_path else (_pictures.source(picture, has_background, "picture"),)
    names = [layers] if isinstance(layers, str) else () if layers is None else layers
    parts, animations, doubts = _choque._load_sheet(
        source, read, frame, margin, spacing, names, page, threshold, background, tolerance
    )
    _messages.warn(source, doubts)
    frames = [Frame(part) for part in parts]
    for index, each in enumerate(frames if durations else ()):
        each.duration = durations[index * len(durations) // len(frames)]
    return Sheet(frames, dict(animations))
