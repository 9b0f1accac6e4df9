"""Tags as the JSON text that a saved world holds."""

import json
from typing import NoReturn


def to_json(body: object, tag: object, loaded_from: str | None) -> str:
    problem = None
    try:
        if loaded_from is not None and _is_same(tag, json.loads(loaded_from)):
            return loaded_from
        text = json.dumps(tag, allow_nan=False, separators=(",", ":"))
        # A tuple, or a key that is no string, would be written but come back as something else.
        if json.loads(text) == tag:
            return text
    except (TypeError, ValueError, RecursionError) as error:
        problem = error
    raise TypeError(
        f"the tag of {body}, a {type(tag).__name__}, is not a JSON value (None, bool, int, float, str, and "
        "lists or string-keyed dicts of those); use pickle, or leave the tags out with tags=False"
    ) from problem


def from_json(body: object, text: str) -> object:
    try:
        return json.loads(text, parse_constant=_refuse)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the saved world: the tag of {body} can't be read as JSON") from error


def _is_same(a: object, b: object) -> bool:
    """`==` alone takes True for 1, and ignores a dict's order."""
    return json.dumps(a) == json.dumps(b) and a == b


def _refuse(word: str) -> NoReturn:
    raise ValueError(f"{word} is not JSON")
