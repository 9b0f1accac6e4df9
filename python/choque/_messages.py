"""The warnings and errors that levels and sheets share."""

import logging
from collections.abc import Iterable

_log = logging.getLogger("choque")


def warn(file: object, doubts: Iterable[str]) -> None:
    for doubt in doubts:
        _log.warning("%r: %s", file, doubt)


def unknown(problem: str, name: str, names: Iterable[str]) -> KeyError:
    """The error for a name that is not among `names`, which it lists."""
    known = [repr(name) for name in names]
    listed = ", ".join(known[:20] + ["..."] * (len(known) > 20)) or "none"
    return KeyError(f"{problem} {name!r}; it has {listed}")
