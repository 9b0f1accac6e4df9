"""Files that are given as bytes or as open files, and not by a path."""

import errno
import io
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from ._types import Bytes

Reader = Callable[[str], Bytes]


class File(NamedTuple):
    """What errors call a file, and its contents."""

    name: str
    data: bytes


def in_memory(given: Any, name: str) -> File | None:
    """Bytes, or the rest of an open file. None for any other value."""
    if isinstance(given, Bytes):
        return File(f"<{name}>", bytes(given))
    if not callable(getattr(given, "read", None)):
        return None
    if isinstance(given, io.TextIOBase):
        raise TypeError(f'{name} is a file opened as text; open it with "rb"')
    data = given.read()
    if not isinstance(data, Bytes):
        raise TypeError(f"{name}.read() must give bytes, not {type(data).__name__}")
    if not data:
        raise ValueError(f"{name} has nothing left to read; if it was just read or written, call its seek(0)")
    path = getattr(given, "name", None)
    return File(path if isinstance(path, str) and path else f"<{name}>", bytes(data))


def reader_of(file: File, read: Reader | None) -> Reader:
    """Gives that file, and the others from `read`. Without one, a file with a name has them beside it."""

    def read_any(path: str) -> Bytes:
        if path == file.name:
            return file.data
        if read is not None:
            return read(path)
        if not Path(file.name).is_file():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        return Path(path).read_bytes()

    return read_any
