"""Arrays of any dtype and stride, put into the few forms that the native module reads."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _choque, _pictures

Array = NDArray[Any]

_EXACT_INTEGERS = 2**52
_BODY_FIELDS = [("index", np.int64), ("body", object)]
_HIT_FIELDS = [*_BODY_FIELDS, ("point", float, 2), ("normal", float, 2), ("time", float), ("cell", object)]
# A record array would otherwise convert its dtype each time, which takes longer than a small call.
_CROSSING = np.dtype((np.record, _BODY_FIELDS))
_HIT = np.dtype((np.record, _HIT_FIELDS))


def box_sets(a: Array, b: Array | None) -> tuple[Array, Array | None]:
    """One or two sets of boxes, in one of the library's number types that holds them both."""
    a = _boxes(a, "a")
    if b is None:
        return a, None
    b = _boxes(b, "b")
    return (a, b) if a.dtype == b.dtype else (_plain(a, np.float64), _plain(b, np.float64))


def float_rows(array: Array, width: int, name: str) -> Array:
    """Rows of `width` numbers, as float64. OpenCV's contours have the shape (n, 1, 2)."""
    array = np.asarray(array)
    return _plain(_rows(array[:, 0] if array.shape[1:] == (1, width) else array, width, name), np.float64)


def solid_cells(grid: Any) -> Array:
    """Where a grid is nonzero."""
    _pictures.refuse_none(grid, "grid")
    cells = _grid(_pictures.unpack_pygame_mask(grid))
    _pictures.check_size(cells, "grid")
    return _plain(cells != 0, np.bool_)


def tile_ids(grid: Any) -> Array:
    """A grid of ids, as uint32."""
    ids = _grid(grid)
    with np.errstate(invalid="ignore"):
        narrow = _plain(ids, np.uint32)
    if (changed := narrow != ids).any():
        row, col = np.argwhere(changed)[0]
        problem = (
            f"grid[{row}][{col}] is {ids[row, col]}; an id is a whole number below 2**32, and 0 is empty"
        )
        if ids[row, col] == -1:
            problem += ". Tiled's CSV export has -1 for empty, so add 1 to the grid: numpy.array(grid) + 1"
        raise ValueError(problem)
    return narrow


def hit_records(*columns: Any) -> Array:
    """The record array for `Moves.hits` and `World.raycast_many`."""
    return _records(_HIT, columns)


def body_records(*columns: Any) -> Array:
    """The record array for `Moves.crossed` and `World.query_many`."""
    return _records(_CROSSING, columns)


def _records(dtype: np.dtype[Any], columns: tuple[Any, ...]) -> Array:
    records = np.zeros(len(columns[0]), dtype)
    for name, column in zip(dtype.names or (), columns, strict=True):
        records[name] = np.fromiter(column, object, len(column)) if isinstance(column, list) else column
    return records.view(np.recarray)


def _boxes(array: Array, name: str) -> Array:
    if array.dtype == object:
        return _choque._box_array(array, name)
    array = _rows(np.asarray(array), 4, name)
    if array.dtype.kind == "f":
        return _plain(array, np.float32 if array.itemsize <= 4 else np.float64)
    if np.can_cast(array.dtype, np.int32) or array.size == 0:
        return _plain(array, np.int32)
    size = max(-int(array.min()), int(array.max()))
    if size > _EXACT_INTEGERS:
        row = np.argwhere((array > _EXACT_INTEGERS) | (array.astype(float) < -_EXACT_INTEGERS))[0, 0]
        raise ValueError(f"{name}[{row}] holds an integer beyond the limit of 2**52")
    return _plain(array, np.int32 if size < 2**31 else np.float64)


def _rows(array: Array, width: int, name: str) -> Array:
    _check_numbers(array, name)
    if array.shape == (0,):
        return array.reshape(0, width)
    if array.shape[1:] != (width,):
        raise ValueError(f"{name} must have the shape (n, {width}), not {array.shape}")
    return array


def _grid(grid: Any) -> Array:
    if isinstance(grid, list | tuple):
        lengths = [len(row) for row in grid if hasattr(row, "__len__")]
        for row, length in enumerate(lengths):
            if length != lengths[0]:
                raise ValueError(f"grid[{row}] has {length} cells, but grid[0] has {lengths[0]}")
    array = np.asarray(grid)
    if array.ndim == 0:
        raise TypeError(f"grid must be rows of numbers, not {type(grid).__name__}")
    _check_numbers(array, "grid")
    if array.shape == (0,):
        return array.reshape(0, 0)
    if array.ndim != 2:
        raise ValueError(f"grid must have the shape (rows, columns), not {array.shape}")
    return array


def _check_numbers(array: Array, name: str) -> None:
    if array.dtype.kind not in "biuf":
        found = "text" if array.dtype.kind in "SU" else array.dtype
        raise TypeError(f"{name} must hold real numbers, not {found}")


def _plain(array: Array, dtype: DTypeLike) -> Array:
    array = np.asarray(array, dtype, order="C")
    return array if array.flags.aligned else array.copy()
