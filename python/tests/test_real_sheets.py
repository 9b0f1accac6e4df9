"""Other people's sheets, where ../shared/sheets exists, beside what Pillow gives for the same pixels."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from choque import Mask, load_sheet

SHEETS = Path(__file__).resolve().parents[3] / "shared/sheets"
__test__ = SHEETS.exists()


def opened(path):
    with Image.open(path) as image:
        return image.convert("RGBA")


def mask(image):
    return Mask(np.asarray(image)[..., 3] >= 128)


def masks(path, **options):
    return [(frame.name, frame.mask) for frame in load_sheet(path, **options)]


def unpacked(page, x, y, w, h, anticlockwise, offset, size):
    part = page.crop((x, y, x + h, y + w) if anticlockwise else (x, y, x + w, y + h))
    whole = Image.new("RGBA", size)
    whole.paste(part.rotate(anticlockwise, expand=True), offset)
    return mask(whole)


def test_json_atlases_and_the_aseprite_files_that_made_them():
    sources = 0
    for path in SHEETS.rglob("*.json"):
        stem = path.with_name(path.stem.removesuffix(".aseprite"))
        frames, page = json.loads(path.read_text())["frames"], opened(f"{stem}.png")
        expected = []
        for name, frame in (
            frames.items() if isinstance(frames, dict) else ((it["filename"], it) for it in frames)
        ):
            kept, size = frame["spriteSourceSize"], frame["sourceSize"]
            place = (
                *map(frame["frame"].get, "xywh"),
                90 * frame["rotated"],
                (kept["x"], kept["y"]),
                (size["w"], size["h"]),
            )
            expected.append((name, unpacked(page, *place)))
        assert masks(path) == expected, path
        for source in path.parent.glob(
            f"{stem.name}.ase*[!n]" if path.stem.endswith("ite") else f"{stem.name}.ase*"
        ):
            assert [it for _, it in masks(source)] == [it for _, it in expected], source
            sprite, export = load_sheet(source), load_sheet(path)
            assert [(it.duration, it.slices) for it in sprite] == [(it.duration, it.slices) for it in export]
            assert sprite.animations == export.animations or not sprite.animations
            sources += 1
    assert sources == 6


def test_every_aseprite_file_loads_and_equals_its_pictures():
    compared = 0
    for path in [*SHEETS.rglob("*.aseprite"), *SHEETS.rglob("*.ase")]:
        frames = [it for _, it in masks(path)]
        for export in SHEETS.glob(f"asefile/{path.stem}_0?.png"):
            assert frames[int(export.stem[-2:]) - 1] == mask(opened(export)), export
            compared += 1
        for export in SHEETS.glob(f"asefile/{path.stem}.png"):
            assert Mask(np.hstack(frames)) == mask(opened(export)), export
            compared += 1
    assert compared == 15


def test_xml_atlases():
    paths = list(SHEETS.rglob("*.xml"))
    for path in paths:
        picture, expected = next(path.parent.rglob(f"{path.stem}.png")), []
        for element in ElementTree.parse(path).getroot():
            x, y, w, h = (int(element.get(name)) for name in ("x", "y", "width", "height"))
            w, h, turn = (h, w, 90) if element.get("rotated") else (w, h, 0)
            offset = -int(element.get("frameX", 0)), -int(element.get("frameY", 0))
            size = int(element.get("frameWidth", w)), int(element.get("frameHeight", h))
            expected.append((element.get("name"), unpacked(opened(picture), x, y, w, h, turn, offset, size)))
        assert masks(path, picture=picture) == expected, path
    assert len(paths) == 3


def test_libgdx_atlases():
    paths = [*SHEETS.rglob("*.atlas"), *SHEETS.rglob("*.pack")]
    for path in paths:
        expected = {}
        for block in path.read_text().strip().split("\n\n"):
            items = []
            for line in block.splitlines():
                key, colon, value = line.strip().partition(":")
                items[-1][1].update({key: value.strip()}) if colon else items.append((key, {}))
            for name, fields in items[1:]:
                x, y, w, h = map(int, (fields.get("bounds") or f"{fields['xy']},{fields['size']}").split(","))
                old = f"{fields['offset']},{fields['orig']}" if "orig" in fields else f"0,0,{w},{h}"
                left, bottom, *size = map(int, fields.get("offsets", old).split(","))
                place = x, y, w, h, -90 * (fields.get("rotate") == "true"), (left, size[1] - bottom - h), size
                index = fields.get("index", "-1")
                expected[name if index == "-1" else f"{name}#{index}"] = unpacked(
                    opened(path.parent / items[0][0]), *place
                )
        assert dict(masks(path)) == expected, path
    assert len(paths) == 5


def test_the_same_frames_packed_in_other_ways_are_equal():
    plain, *packed = (
        dict(masks(next(SHEETS.rglob(f"{name}PageAtlasMap.atlas"))))
        for name in ("Single", "SingleTrimmed", "MultipleTrimmed")
    )
    assert packed == [plain, plain]
    assert masks(next(SHEETS.rglob("test-trim.json"))) == masks(next(SHEETS.rglob("test-trim-rotation.json")))
    emoji = next(SHEETS.rglob("emoji.json"))
    for name, frame in masks(emoji):
        assert frame == mask(opened(next(SHEETS.rglob(f"emoji/{name}.png"))))


def test_numbered_animations_play_in_order():
    played = 0
    for path in (it for it in SHEETS.rglob("*") if it.suffix in (".json", ".xml", ".atlas", ".pack")):
        picture = next(path.parent.rglob(f"{path.stem}.png")) if path.suffix == ".xml" else None
        sheet = load_sheet(path, picture=picture)
        for name, frames in (it for it in sheet.animations.items() if len(it[1]) > 1):
            numbers = [int(re.findall(r"\d+", sheet[index].name)[-1]) for index in frames]
            assert numbers == sorted(numbers), (path, name)
            played += 1
    assert played == 27


def test_a_grid_with_a_margin_and_spacing():
    path = next(SHEETS.rglob("0x72-*.png"))
    cells = [(1 + 34 * col, 1 + 34 * row) for row in range(4) for col in range(8)]
    expected = [mask(opened(path).crop((x, y, x + 32, y + 32))) for x, y in cells]
    assert [it for _, it in masks(path, frame=(32, 32), margin=1, spacing=2)] == expected
