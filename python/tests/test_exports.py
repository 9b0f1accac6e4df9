"""Aseprite's exports. It lists every tag and slice by the sprite's own frame numbers, whatever it exports."""

import itertools
import json
import random
from dataclasses import dataclass, field

import numpy as np
import pytest
from PIL import Image

import choque

ASEPRITE = "https://www.aseprite.org/"


def area(x, y, w, h):
    return {"x": x, "y": y, "w": w, "h": h}


def record(name, index, cell=0):
    place = {"frame": area(8 * index, 0, 8, 8), "spriteSourceSize": area(8 * cell, 0, 8, 8)}
    return {"filename": name, "sourceSize": {"w": 8, "h": 8}, **place}


def tag_list(spans):
    return [{"name": name, "from": a, "to": b, "direction": "forward"} for name, (a, b) in spans]


def load(records, widths, spans=(), app=ASEPRITE, **meta):
    """Each frame is solid in so many columns."""
    pixels = np.zeros((8, 8 * len(widths), 4), np.uint8)
    for index, width in enumerate(widths):
        pixels[:, 8 * index : 8 * index + width] = 255
    text = json.dumps({"frames": records, "meta": {"app": app, "frameTags": tag_list(spans), **meta}})
    return choque.load_sheet(text.encode(), picture=Image.fromarray(pixels))


def strip(widths, spans, **meta):
    records = [record(name, index) for index, name in enumerate(widths)]
    return load(records, list(widths.values()), spans.items(), **meta)


def test_one_tag():
    sheet = strip({"hero #walk 0.ase": 5, "hero #walk 1.ase": 6}, {"idle": (0, 1), "walk": (2, 3)})
    assert (sheet.hitbox("walk"), list(sheet.animations)) == ((0, 0, 6, 8), ["walk"])


def test_an_empty_frame_that_is_ignored():
    sheet = strip({"hero 0.ase": 8, "hero 2.ase": 5, "hero 3.ase": 6}, {"blink": (0, 1), "walk": (2, 3)})
    assert sheet.hitbox("walk") == (0, 0, 6, 8)


def test_two_files():
    widths = {"rat 0.ase": 2, "rat 1.ase": 2, "ogre 0.ase": 8, "ogre 1.ase": 8}
    assert strip(widths, {"run": (0, 1), "smash": (0, 1)}).hitbox("smash") == (0, 0, 8, 8)


def test_split_layers():
    keys = [{"frame": 0, "bounds": area(0, 0, 1, 1)}, {"frame": 1, "bounds": area(4, 4, 2, 2)}]
    widths = {
        "hero (body) 0.ase": 2,
        "hero (body) 1.ase": 2,
        "hero (sword) 0.ase": 8,
        "hero (sword) 1.ase": 8,
    }
    sheet = strip(widths, {"swing": (0, 1)}, slices=[{"name": "tip", "keys": keys}])
    assert (sheet.hitbox("swing"), sheet["hero (sword) 0.ase"].slices["tip"]) == ((0, 0, 8, 8), (0, 0, 1, 1))


def test_a_split_grid():
    sheet = load([record("tiles.ase", cell, cell) for cell in (0, 1)], [8, 8])
    assert [cell.hitbox for cell in sheet] == [(0, 0, 8, 8)] * 2


def test_a_script_may_have_sorted_the_names_and_made_floats_of_the_numbers():
    names = [f"hero {number}.ase" for number in range(12)]
    sheet = strip(dict.fromkeys(sorted(names), 1), {"walk": (1.0, 11.0)})
    assert [sheet[index].name for index in sheet.animations["walk"]] == names[1:]
    with pytest.raises(ValueError, match=r"1\.5 is no frame's number at line"):
        strip({"a": 1}, {"walk": (0, 1.5)})


IDLE_WALK = {"idle": (0, 1), "walk": (2, 3)}
AS_LISTED = {"idle": [0, 1], "walk": [2, 3]}


@pytest.mark.parametrize(
    "names",
    [
        "0,1,2,3",
        "idle:0,idle:1,walk:2,walk:3",
        "idle_1,idle_2,walk_1,walk_2",
        "idle 0.ase,idle 1.ase,walk 0.ase,walk 1.ase",
        "a #idle 0.ase,a #idle 1.ase,a #walk 2.ase,a #walk 3.ase",
        "a 001.ase,a 002.ase,a 003.ase,a 004.ase",
        "Sprite-0001 0.,Sprite-0001 1.,Sprite-0001 2.,Sprite-0001 3.",
        "a.ase,a.ase,a.ase,a.ase",
        "a2,a2,a2,a2",
    ],
)
def test_a_whole_sprite_may_have_any_names(names, caplog):
    records = [record(name, index) for index, name in enumerate(names.split(","))]
    assert (load(records, [1] * 4, IDLE_WALK.items()).animations, caplog.text) == (AS_LISTED, "")


def test_another_tool_s_tags_count_the_frames_as_listed(caplog):
    sheet = strip(dict.fromkeys(["a 0.png", "a 5.png", "b 0.png", "b 1.png"], 1), IDLE_WALK, app="a packer")
    assert (sheet.animations, caplog.text) == (AS_LISTED, "")


@pytest.mark.parametrize(
    ("names", "animations", "doubt"),
    [
        ("a 0.ase,a 1.ase", {"a": [0, 1]}, 'the tags "idle" and "walk", so those are left out'),
        ("walk_0,walk_1", {"walk": [0, 1]}, "left out"),
        ("a (x) 0.ase,a (x) 1.ase,a (y) 0.ase,a (y) 1.ase", {"a (x)": [0, 1], "a (y)": [2, 3]}, "left out"),
        ("a 0.ase,a 1.ase,a 2.ase", {"idle": [0, 1], "walk": [2]}, "last frames are taken to be empty"),
        ("a 1.ase,a 2.ase,a 3.ase,a 4.ase", AS_LISTED, "taken to count from 1"),
        ("a_0,a_2,a_3,a_4", AS_LISTED, "skip or repeat"),
    ],
)
def test_where_the_names_can_t_tell_there_is_a_warning_and_the_frames_are_kept(
    names, animations, doubt, caplog
):
    sheet = strip(dict.fromkeys(names.split(","), 1), IDLE_WALK)
    assert ([frame.name for frame in sheet], sheet.animations) == (names.split(","), animations)
    assert doubt in caplog.text


@dataclass
class Sprite:
    title: str
    count: int
    tags: list[tuple[str, tuple[int, int]]]
    # By layer and frame.
    empty: set[tuple[str, int]] = field(default_factory=set)


LAYERS = "body", "arm (left)"
OPTIONS = "one_tag", "split_tags", "split_layers", "ignore_empty", "split_grid"


def export(sprites, options):
    """Does as Aseprite's exporter does. It gives each frame's name, sprite, tag, frame number and cell."""
    for sprite in sprites:
        tags = sprite.tags if "split_tags" in options else []
        tags = [it for it in sprite.tags if it[0] == "walk"] if "one_tag" in options else tags
        layers = LAYERS if "split_layers" in options else [None]
        for (tag, (first, last)), layer in itertools.product(tags or [(None, (0, sprite.count - 1))], layers):
            for frame in range(first, last + 1):
                is_empty = all((it, frame) in sprite.empty for it in ([layer] if layer else LAYERS))
                parts = [layer and f"({layer})", tag and f"#{tag}", last > first and str(frame - first)]
                name = " ".join([sprite.title, *filter(None, parts)]) + ".aseprite"
                if not (is_empty and "ignore_empty" in options):
                    yield from (
                        (name, sprite, tag, frame, cell) for cell in range(1 + ("split_grid" in options))
                    )


def check(sprites, options, caplog):
    """Whether the tags and a moving slice were read right, and whether there was a warning."""
    frames, spans = list(export(sprites, options)), [tag for sprite in sprites for tag in sprite.tags]
    has_slice = len(sprites) == 1 and "split_grid" not in options
    keys = [{"frame": frame, "bounds": area(frame, 0, 1, 1)} for frame in range(sprites[0].count)]
    records = [record(frame[0], index, frame[4]) for index, frame in enumerate(frames)]
    caplog.clear()
    sheet = load(records, [8] * len(frames), spans, slices=[{"name": "tip", "keys": keys}] * has_slice)
    assert [(it.name, it.hitbox) for it in sheet] == [(frame[0], (0, 0, 8, 8)) for frame in frames]
    found = {}
    for index, (_, sprite, tag, frame, _) in enumerate(frames):
        for name in [tag] if tag else [name for name, (a, b) in sprite.tags if a <= frame <= b]:
            found.setdefault((sprite.title, name), []).append(index)
    names = [name for _, name in found]
    expected = {
        f"{title}/{name}" if names.count(name) > 1 else name: it for (title, name), it in found.items()
    }
    slices = [{"tip": (frame[3], 0, 1, 1)} if has_slice else {} for frame in frames]
    is_right = expected.items() <= sheet.animations.items() and [it.slices for it in sheet] == slices
    return is_right and (sheet.animations.keys() <= set(names) | set(expected) or not expected), bool(
        caplog.text
    )


def mixes():
    return [mix for size in range(len(OPTIONS) + 1) for mix in itertools.combinations(OPTIONS, size)]


@pytest.mark.parametrize("options", mixes(), ids="+".join)
@pytest.mark.parametrize("files", [1, 2, 3])
def test_every_mix_of_options_is_read_right_with_no_warning(options, files, caplog):
    blink = {(layer, 1) for layer in LAYERS} | {(LAYERS[1], 3)}
    sprites = [
        Sprite("hero 2", 7, [("idle", (0, 2)), ("walk", (3, 5)), ("step", (4, 5)), ("hit 2", (6, 6))], blink),
        Sprite("ogre", 4, [("smash", (0, 1)), ("walk", (2, 3))]),
        Sprite("rat", 3, [("walk", (0, 2))], blink),
    ]
    assert check(sprites[:files], options, caplog) == (True, False)


def test_a_random_export_is_read_right_or_warned_of(caplog):
    dice, outcomes = random.Random(1), []
    for _ in range(1500):
        sprites = []
        for title in ["hero", "ogre", "rat"][: dice.choice([1, 1, 2, 3])]:
            count = dice.randint(2, 9)
            cuts = sorted({0, count, *(dice.randrange(count) for _ in range(dice.randrange(4)))})
            spans = [(a, b - 1) for a, b in itertools.pairwise(cuts) if dice.random() < 0.9]
            tags = list(zip(dice.sample(["idle", "walk", "hit", "die"], 4), spans, strict=False))
            empty = {it for it in itertools.product(LAYERS, range(count)) if dice.random() < 0.2}
            sprites.append(Sprite(title, count, tags, empty))
        options = [option for option in OPTIONS if dice.random() < 0.3]
        if any(export(sprites, options)):
            outcomes.append(check(sprites, options, caplog))
            assert any(outcomes[-1]), (sprites, options)
    assert outcomes.count((True, False)) > 0.8 * len(outcomes)
