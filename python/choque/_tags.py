"""Tags as the JSON text that a saved world holds."""

import json
from typing import NoReturn


def to_json(body: object, tag: object, loaded_from: str | None) -> str:
    problem = None
    try:
        if type(tag) is int or (type(tag) is str and tag.isascii()):
            text = str(tag) if type(tag) is int else _encode(tag)
            if loaded_from in (None, text):
                return text
        if loaded_from is not None and _is_same(tag, json.loads(loaded_from)):
            return loaded_from
        text = _encode(tag)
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
        return _decode(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"the saved world: the tag of {body} can't be read as JSON") from error


def _is_same(a: object, b: object) -> bool:
    """`==` alone takes True for 1, and ignores a dict's order."""
    return json.dumps(a) == json.dumps(b) and a == b


def _refuse(word: str) -> NoReturn:
    raise ValueError(f"{word} is not JSON")


# With options, `json.dumps` and `json.loads` would make these anew for each tag.
_encode = json.JSONEncoder(allow_nan=False, separators=(",", ":")).encode
_decode = json.JSONDecoder(parse_constant=_refuse).decode
