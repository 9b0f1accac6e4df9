"""The types of arguments, for a game's own annotations."""

import os
from typing import Any, Literal, Protocol, SupportsFloat, TypeAlias

from numpy.typing import NDArray

from ._choque import Capsule, Circle, Mask, Polygon, Shape, Tiles


class Numbers(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> SupportsFloat: ...


class BinaryFile(Protocol):
    def read(self) -> bytes: ...


class PillowImage(Protocol):
    def getbands(self) -> tuple[str, ...]: ...


class PygameGrid(Protocol):
    def get_size(self) -> tuple[int, int]: ...


Bytes: TypeAlias = bytes | bytearray | memoryview
Background: TypeAlias = str | int | Numbers | NDArray[Any] | None

RectLike: TypeAlias = Numbers | NDArray[Any]
"""Any four numbers (x, y, w, h): a tuple, a list, a `pygame.Rect` or `FRect`, a NumPy row."""
VectorLike: TypeAlias = Numbers | NDArray[Any]
"""Any two numbers (x, y): a tuple, a list, a `pygame.Vector2`, a NumPy row."""
ShapeLike: TypeAlias = RectLike | Circle | Capsule | Polygon | Mask | Tiles | Shape
"""A box or any other shape."""
PictureLike: TypeAlias = str | os.PathLike[str] | Bytes | BinaryFile | NDArray[Any] | PillowImage | PygameGrid
"""A path, a file's bytes, an open file, an array, a Pillow image or a `pygame.Surface`."""

Side: TypeAlias = Literal["top", "bottom", "left", "right"]
Anchor: TypeAlias = Literal[Side, "down", "center", "top_left", "top_right", "bottom_left", "bottom_right"]
Kind: TypeAlias = Literal["solid", "actor", "sensor"]
Response: TypeAlias = Literal["slide", "stop", "bounce", "cross", "ignore"]

Side.__doc__ = "A side of an actor, or the face through which a one-way solid blocks."
Anchor.__doc__ = "The point of a box that stays where it is in `World.resize`."
Kind.__doc__ = "A kind of body."
Response.__doc__ = "What a move does at a body. A response function returns one too."
