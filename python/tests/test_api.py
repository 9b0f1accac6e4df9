"""The public API is frozen. To record a deliberate addition in api.txt, run this file."""

import dataclasses
import inspect
import subprocess
import sys
from pathlib import Path

import choque
import choque.pygame

RECORD = Path(__file__).with_name("api.txt")
PROTOCOLS = ["__array__", "__bool__", "__contains__", "__copy__", "__deepcopy__"]


def public_items():
    for module in (choque, choque.pygame):
        for name in module.__all__:
            item, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path, item
            members = vars(item) if inspect.isclass(item) else []
            yield from ((f"{path}.{each}", getattr(item, each)) for each in sorted(members) if each[0] != "_")


def parameters(item):
    bare = [
        p.replace(annotation=p.empty) for p in inspect.signature(item).parameters.values() if p.name != "self"
    ]
    return str(inspect.Signature(bare))


def line(path, item):
    if dataclasses.is_dataclass(item):
        return f"{path}: {', '.join(f.name for f in dataclasses.fields(item) if f.name[0] != '_')}"
    if inspect.isclass(item):
        made = parameters(item) if "__new__" in vars(item) else ""
        return " ".join([f"class {path}{made}", *(name for name in PROTOCOLS if name in vars(item))])
    return path + (parameters(item) if callable(item) else "")


def listing():
    return [line(path, item) for path, item in public_items()]


def test_the_api_is_the_recorded_one():
    assert listing() == RECORD.read_text().splitlines()


def test_every_item_is_documented():
    assert [path for path, item in public_items() if not item.__doc__] == []


def test_nothing_is_public_by_accident():
    assert {name for name in vars(choque) if name[0] != "_"} == {*choque.__all__, "pygame"}


def test_numpy_is_the_only_dependency():
    script = "import sys, choque; choque.Mask([[1]]); assert not {'pygame', 'PIL', 'cv2'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


if __name__ == "__main__":
    RECORD.write_text("".join(f"{item}\n" for item in listing()), newline="\n")
