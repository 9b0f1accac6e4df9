"""Sheets, from files that these tests make. Pillow and NumPy say what each frame must be."""

import json
import pickle
import random
from pathlib import Path

import numpy as np
import pygame
import pytest
from PIL import Image

import aseprite as ase
import choque
from choque import load_sheet

ON, OFF = (9, 9, 9, 255), (0, 0, 0, 0)


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def noise(w, h, seed=0):
    return np.random.default_rng(seed).integers(0, 256, (h, w, 4), np.uint8)


def solid(pixels):
    return (np.asarray(pixels)[..., 3] >= 128).tolist()


def masks(sheet):
    return [np.asarray(frame.mask).tolist() for frame in sheet]


def written(name, data):
    with open(name, "wb") as file:
        file.write(data.encode() if isinstance(data, str) else data)
    return name


@pytest.mark.parametrize(("margin", "spacing", "after"), [(0, 0, 0), (1, 2, 1), (2, 1, 0), (0, 3, 3)])
def test_a_grid_is_cut_alike_from_a_file_and_from_memory(margin, spacing, after):
    pixels = noise(margin + 3 * 70 + 2 * spacing + after, margin + 2 * 9 + spacing + after)
    Image.fromarray(pixels).save("grid.png")
    corners = [
        (margin + col * (70 + spacing), margin + row * (9 + spacing)) for row in (0, 1) for col in (0, 1, 2)
    ]
    for source in "grid.png", pixels, Image.fromarray(pixels), pygame.image.load("grid.png"):
        sheet = load_sheet(source, (70, 9), margin, spacing)
        assert masks(sheet) == [solid(pixels[y : y + 9, x : x + 70]) for x, y in corners]
        assert (sheet["4"] is sheet[4], sheet[4].size, sheet[4].duration, sheet.animations) == (
            True,
            (70, 9),
            None,
            {},
        )


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp"])
def test_an_animated_picture_gives_each_frame_and_its_duration(name):
    frames = np.zeros((3, 20, 24, 4), np.uint8)
    frames[1, 8:12, 8:12], frames[2, 2:18, 4:20] = ON, ON
    first, *rest = map(Image.fromarray, frames)
    extra = {"disposal": 2} if name == "a.gif" else {"lossless": True}
    first.save(name, save_all=True, append_images=rest, duration=[50, 120, 30], **extra)
    with Image.open(name) as image:
        for sheet in load_sheet(name), load_sheet(image):
            assert [frame.hitbox for frame in sheet] == [None, (8, 8, 4, 4), (4, 2, 16, 16)]
            assert ([frame.duration for frame in sheet], sheet.hitbox()) == ([50, 120, 30], (4, 2, 16, 16))
        assert (image.tell(), choque.hitbox(image)) == (0, None)


AREA, SIZE = {"x": 1, "y": 2, "w": 5, "h": 3}, {"w": 9, "h": 8}
PACKED = {"frame": AREA, "rotated": True, "spriteSourceSize": AREA | {"x": 3, "y": 1}, "sourceSize": SIZE}
PLAIN = {"frame": {"x": 6, "y": 0, "w": 4, "h": 7}}
# Each has "run_1" trimmed and turned by so many quarters anticlockwise, and then "run_2" as it is.
ATLASES = {
    "hash.json": (-1, json.dumps({"frames": {"run_1": PACKED, "run_2": PLAIN}, "meta": {"image": "p.png"}})),
    "list.json": (
        -1,
        json.dumps(
            {
                "frames": [PACKED | {"filename": "run_1"}, PLAIN | {"filename": "run_2"}],
                "meta": {"image": "p.png"},
            }
        ),
    ),
    "phaser.json": (
        -1,
        json.dumps({"textures": [{"image": "p.png", "frames": {"run_1": PACKED, "run_2": PLAIN}}]}),
    ),
    "starling.xml": (
        -1,
        """<TextureAtlas imagePath="p.png">
        <SubTexture name="run_1" x="1" y="2" width="3" height="5" rotated="true"
            frameX="-3" frameY="-1" frameWidth="9" frameHeight="8"/>
        <SubTexture name="run_2" x="6" y="0" width="4.0" height="7"></SubTexture></TextureAtlas>""",
    ),
    "new.atlas": (
        1,
        "p.png\nsize:10,7\nrun_1\nbounds:1,2,5,3\noffsets:3,4,9,8\nrotate:90\nrun_2\nbounds:6,0,4,7",
    ),
    "old.atlas": (
        1,
        "\np.png\nformat: RGBA8888\nrun_1\n  rotate: true\n  xy: 1, 2\n  size: 5, 3\n"
        "  orig: 9, 8\n  offset: 3, 4\n\np.png\nrepeat: none\nrun_2\n  xy: 6, 0\n  size: 4, 7\n  index: -1\n",
    ),
}


def page():
    pixels = noise(10, 7)
    Image.fromarray(pixels).save("p.png")
    return pixels


@pytest.mark.parametrize("name", ATLASES)
def test_an_atlas_gives_frames_upright_and_untrimmed(name):
    (turns, text), pixels, whole = ATLASES[name], page(), np.zeros((8, 9, 4))
    whole[1:4, 3:8] = np.rot90(pixels[2:7, 1:4], -turns)
    for data in text, text.replace("\n", "\r\n").encode("utf-8-sig"), text.encode("utf-16"):
        sheet = load_sheet(written(name, data))
        assert masks(sheet) == [solid(whole), solid(pixels[:, 6:])]
        assert (sheet["run_2"].size, sheet.animations) == ((4, 7), {"run": [0, 1]})


def test_libgdx_frames_are_named_and_played_by_their_index():
    page()
    regions = "".join(
        f"{name}\nbounds:0,0,1,1\nindex:{index}\n" for name, index in [("go", 10), ("sit", -1), ("go", 2)]
    )
    sheet = load_sheet(written("a.atlas", "p.png\n" + regions))
    assert ([frame.name for frame in sheet], sheet.animations) == (["go#2", "sit", "go#10"], {"go": [0, 2]})


def listing(form, names):
    """An atlas of these frames, in each format."""
    frames = {name: {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}} for name in names}
    rows = [frame | {"filename": name} for name, frame in frames.items()]
    elements = "".join(f'<SubTexture name="{name}" x="0" y="0" width="1" height="1"/>' for name in names)
    return {
        "hash.json": json.dumps({"frames": frames, "meta": {"image": "p.png"}}),
        "list.json": json.dumps({"frames": rows, "meta": {"image": "p.png"}}),
        "phaser.json": json.dumps({"textures": [{"image": "p.png", "frames": [row]} for row in rows]}),
        "starling.xml": f'<TextureAtlas imagePath="p.png">{elements}</TextureAtlas>',
        "new.atlas": "p.png\n" + "".join(f"{name}\nbounds:0,0,1,1\n" for name in names),
        "old.atlas": "".join(f"\np.png\n{name}\n  xy: 0, 0\n  size: 1, 1\n  index: -1\n" for name in names),
    }[form]


@pytest.mark.parametrize("form", ATLASES)
@pytest.mark.parametrize("pattern", ["hop_{}", "hop{:03}.png", "hop/{}.png", "hop ({}).png"])
def test_numbered_names_are_played_by_number_and_stay_in_the_file_s_order(form, pattern):
    page()
    names = [pattern.format(number) for number in (2, 10, 0, 1)]
    sheet = load_sheet(written(form, listing(form, names)))
    assert ([frame.name for frame in sheet], sheet.animations) == (names, {"hop": [2, 3, 0, 1]})


def polygons(ramp, **more):
    """A ramp of 120 px, with a coin packed into its empty corner."""
    pixels = np.zeros((16, 20, 4), np.uint8)
    pixels[:, 4:][np.add.outer(range(16), range(16)) < 15] = pixels[12:, 16:] = 255
    Image.fromarray(pixels).save("a.png")
    frames = {
        "ramp": {"frame": {"x": 4, "y": 0, "w": 16, "h": 16}, "verticesUV": ramp, **more},
        "coin": {"frame": {"x": 16, "y": 12, "w": 4, "h": 4}},
    }
    return load_sheet(written("a.json", json.dumps({"frames": frames})))


@pytest.mark.parametrize("rotated", [False, True])
@pytest.mark.parametrize("triangles", [[[0, 1, 2]], [[2, 1, 0]], [[0, 1, 3], [0, 2, 3]]])
def test_a_frame_that_is_packed_as_a_polygon_leaves_out_its_neighbor(rotated, triangles, caplog):
    sheet = polygons([[4, 0], [20, 0], [4, 16], [12, 8]], triangles=triangles, rotated=rotated)
    ramp = np.rot90(np.add.outer(range(16), range(16)) < 15, rotated)
    assert (masks(sheet), sheet[0].mask.count(), caplog.text) == ([ramp.tolist(), [[True] * 4] * 4], 120, "")


@pytest.mark.parametrize(
    ("vertices", "triangles"),
    [
        ([4, 0, 20, 0, 4, 16], [0, 1, 2]),
        ([[0.2, 0], [1, 0], [0.2, 1]], [[0, 1, 2]]),
        ([[4, 0], [20, 0], [4, 16]], [[0, 1, 3]]),
    ],
)
def test_a_polygon_in_another_form_is_warned_of(vertices, triangles, caplog):
    assert polygons(vertices, triangles=triangles)["ramp"].mask.count() == 136
    assert 'the polygons of "ramp"' in caplog.text


def test_a_playdate_table_is_cut_by_the_size_in_its_name():
    for name, options, sizes in [
        ("moth-table-8-8.png", {}, [(8, 8)] * 2),
        ("moth-table-16-4.gif", {}, [(16, 4)] * 2),
        ("moth-table-8-8.png", {"frame": (4, 8)}, [(4, 8)] * 4),
        ("moth-table-8.png", {}, [(16, 8)]),
        ("moth-table-0-0.png", {}, [(16, 8)]),
        ("dinner-table-3-5.png", {}, [(16, 8)]),
    ]:
        Image.new("RGBA", (16, 8), "red").save(name)
        assert [frame.size for frame in load_sheet(name, **options)] == sizes, name


def test_one_picture_that_is_a_grid_of_frames_is_warned_of(caplog):
    pixels = np.zeros((24, 96, 4), np.uint8)
    for x in range(0, 96, 24):
        pixels[4:22, x + 4 : x + 20] = 255
    Image.fromarray(pixels).save("a.png")
    gapped = np.where(np.arange(96)[:, None] // 24 == 1, 0, pixels)
    chunks = [[ase.layer("a"), ase.cel(0, it)] for it in (pixels, gapped)]
    gridded = [ase.sprite((96, 24), it, grid=(24, 24)) for it in chunks]
    for source in "a.png", pixels, ase.sprite((96, 24), chunks[0]), *gridded:
        caplog.clear()
        assert len(load_sheet(source, frame=24)) == 4 and not caplog.text
        assert len(load_sheet(source)) == 1 and "frame=(24, 24)" in caplog.text
    caplog.clear()
    load_sheet(ase.sprite((24, 24), chunks[0], grid=(8, 8)))
    assert not caplog.text


def test_a_missing_picture_is_looked_for_under_the_atlas_s_own_name_or_given(caplog):
    expected = solid(page()[:, 6:])
    text = json.dumps({"frames": [PLAIN], "meta": {"image": "C:\\art\\old.png"}})
    assert masks(load_sheet(written("p.json", text))) == [expected]
    (record,) = caplog.records
    assert (record.name, record.levelname) == ("choque", "WARNING")
    assert 'old.png" is missing, so "p.png" was read' in record.message
    with pytest.raises(FileNotFoundError, match=r"old\.png: no such file. Name the right one"):
        load_sheet(written("q.json", text))
    assert masks(load_sheet("q.json", picture="p.png")) == [expected]


def knight():
    layers = [
        ase.layer("body"),
        ase.layer("Hurt box", opacity=60),
        ase.layer("gear", flags=0, kind=1),
        ase.layer("sword", depth=1),
        ase.layer("sketch", flags=65),
    ]
    cels = [
        ase.cel(0, [[ON, ON, ON]], (-1, 0)),
        *(ase.cel(at, [[ON]], (at, at), packed=False) for at in (1, 3, 4)),
    ]
    marks = [ase.tags(("idle", 0, 0), ("run", 1, 2)), ase.slice_("blade", (1, -2, 1, 3, 4), (2, 0, 0, 0, 0))]
    return ase.sprite((5, 5), layers + marks + cels, [ase.link(0, 0, (1, 2))], [])


def test_aseprite_s_layers_links_tags_and_slices():
    sheet = pickle.loads(pickle.dumps(load_sheet(written("k.ase", knight()))))
    assert [frame.hitbox for frame in sheet] == [(0, 0, 2, 1), (1, 2, 3, 1), None]
    assert [frame.slices for frame in sheet] == [{}, {"blade": (-2, 1, 3, 4)}, {}]
    assert (sheet.animations, sheet.hitbox("run"), sheet[0].duration) == (
        {"idle": [0], "run": [1, 2]},
        (1, 2, 3, 1),
        80,
    )
    assert choque.hitbox("k.ase") == sheet.hitbox() == (0, 0, 4, 3)
    for layers, box in [
        ("HURT BOX", (1, 1, 1, 1)),
        (["gear"], (3, 3, 1, 1)),
        (["gear/sword", "sketch"], (3, 3, 2, 2)),
    ]:
        assert load_sheet("k.ase", layers=layers).hitbox() == box


def test_aseprite_s_layers_add_up_as_pillow_s_do():
    under, over = noise(30, 30, 1), noise(30, 30, 2)
    written(
        "a.ase", ase.sprite((30, 30), [ase.layer("a"), ase.layer("b"), ase.cel(0, under), ase.cel(1, over)])
    )
    assert masks(load_sheet("a.ase")) == [
        solid(Image.alpha_composite(Image.fromarray(under), Image.fromarray(over)))
    ]


def test_a_group_is_blended_before_its_opacity():
    def dot(opacity, flags=3, **options):
        layers = [ase.layer("g", kind=1, opacity=opacity), ase.layer("a", depth=1), ase.layer("b", depth=1)]
        chunks = [*layers, ase.layer("hitbox", depth=1), *(ase.cel(at, [[ON]]) for at in (1, 2, 3))]
        return load_sheet(ase.sprite((1, 1), chunks, flags=flags), **options).hitbox() is not None

    assert [dot(100), dot(127), dot(128)] == [False, False, True]
    assert dot(100, flags=1) and dot(100, layers="hitbox")


def test_groups_within_groups_add_up_as_pillow_s_do():
    def faded(image, opacity):
        image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * opacity / 255)))
        return image

    pixels = [noise(30, 30, seed) for seed in range(4)]
    a, b, c, d = map(Image.fromarray, pixels)
    inner = faded(Image.alpha_composite(b, c), 150)
    expected = Image.alpha_composite(faded(Image.alpha_composite(a, inner), 120), d)
    tree = [(0, 1, 120), (1, 0, 255), (1, 1, 255), (2, 1, 150), (3, 0, 255), (3, 0, 255), (0, 0, 255)]
    layers = [ase.layer("a", depth=depth, kind=kind, opacity=opacity) for depth, kind, opacity in tree]
    cels = [ase.cel(layer, it) for layer, it in zip((1, 4, 5, 6), pixels, strict=True)]
    assert masks(load_sheet(ase.sprite((30, 30), layers + cels, flags=3))) == [solid(expected)]


def test_aseprite_s_grey_and_indexed_colour():
    grey = ase.sprite(
        (3, 1), [ase.layer("a", opacity=200), ase.cel(0, [[(9, 255), (9, 170), (9, 150)]])], bits=16
    )
    assert masks(load_sheet(written("a.ase", grey))) == [[[True, True, False]]]
    for flags, expected in (1, [True, False, False]), (9, [True, True, False]):
        chunks = [ase.palette(ON, ON, (9, 9, 9, 50)), ase.layer("a", flags), ase.cel(0, [[0, 1, 2]])]
        assert masks(load_sheet(written("a.ase", ase.sprite((3, 1), chunks, bits=8, transparent=1)))) == [
            [expected]
        ]


def tiled():
    tile = noise(4, 4)
    chunks = [
        ase.tileset([tile * 0, tile]),
        ase.layer("a", kind=2),
        ase.tilemap(0, [[0, 1, 1 + 2**31, 1 + 2**30, 1 + 2**31 + 2**29]]),
    ]
    return ase.sprite((20, 4), chunks), np.hstack(
        [tile * 0, tile, tile[:, ::-1], tile[::-1], np.rot90(tile, -1)]
    )


def test_aseprite_s_tilemaps_flip_their_tiles():
    data, pixels = tiled()
    assert masks(load_sheet(written("a.ase", data))) == [solid(pixels)]


def test_an_aseprite_file_is_a_tileset():
    written("t.aseprite", ase.sprite((8, 4), [ase.layer("a"), ase.cel(0, [[ON, ON]], (5, 2))]))
    level = """<map width="1" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="t.aseprite"/></tileset>
        <layer name="walls" width="1" height="1"><data encoding="csv">2</data></layer></map>"""
    world = choque.load_level(written("m.tmx", level), solid="walls", hitbox="tight").world
    assert world.raycast((0, 2.5), (4, 2.5)).point == (1, 2.5)


def test_a_frame_s_mask_and_slices_are_shapes():
    frame, world = load_sheet(written("k.ase", knight()))[1], choque.World()
    box = world.add_sensor(frame.mask, on=world.add_actor((10, 10, 5, 5)))
    assert world.query((11, 12, 1, 1), kinds="sensor") == [box]
    world.set_shape(box, frame.slices["blade"])
    assert world.rect(box) == (8, 11, 3, 4)


@pytest.mark.parametrize(
    ("name", "data", "options", "cause"),
    [
        ("p.png", None, {"frame": (4, 7)}, "frames of 4 x 7 px don't fit the picture's 10 x 7"),
        ("p.png", None, {"frame": 0}, "frames of 0 x 0 px"),
        ("p.png", None, {"margin": 1}, "needs the size of a frame"),
        ("p.png", None, {"layers": ["a"]}, "only an Aseprite file has layers"),
        ("k.ase", knight(), {"layers": ["cape"]}, 'no layer "cape"; its layers are "body", "Hurt box"'),
        ("k.ase", knight()[:-1], {}, "frame 2: the Aseprite file is damaged or cut short"),
        (
            "k.ase",
            ase.sprite((1, 1), [ase.tags(("a", 0, 1))]),
            {},
            'tag "a" has frames 0 to 1, but there are 1',
        ),
        ("k.ase", ase.sprite((16384, 16384), *[[]] * 9), {}, "budget"),
        ("k.ase", ase.sprite((1, 1), [ase.tags(*[("a", 0, 29999)] * 30000)], *[[]] * 29999), {}, "budget"),
        ("a.json", ATLASES["hash.json"][1], {"frame": 5}, "takes no frame size"),
        (
            "a.json",
            ATLASES["hash.json"][1].replace('"x": 6', '"x": 7'),
            {},
            '"run_2": its 4 x 7 px at .7, 0. are not',
        ),
        ("a.json", ATLASES["hash.json"][1].replace('"x": 6', '"x": 0.5'), {}, "0.5 is not a whole number"),
        ("a.json", '{"layers": []}', {}, 'no "frames"'),
        ("a.xml", ATLASES["starling.xml"][1][:-15], {}, "cut short"),
        ("a.xml", "<map/>", {}, 'is a "map"'),
        ("a.atlas", "p.png\n" + "a\nbounds:0,0,1,1\noffsets:0,0,16384,16384\n" * 9, {}, "budget"),
        ("a.atlas", "p.png\na\nxy: 1, 2", {}, "only one of xy and size"),
        ("a.md", "# Notes", {}, "this is no picture, Aseprite file or atlas"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_an_error_names_the_file_and_the_cause(name, data, options, cause):
    page()
    with pytest.raises(ValueError, match=f"^{name}: .*{cause}"):
        load_sheet(name if data is None else written(name, data), **options)


TILES = '<tileset tilewidth="4" tileheight="4"><image source="p.png"/></tileset>'
ROOM = """<map width="1" height="1" tilewidth="4" tileheight="4"><tileset firstgid="1" source="t.tsx"/>
    <layer name="solid" width="1" height="1"><data encoding="csv">1</data></layer></map>"""


@pytest.mark.parametrize(
    ("name", "load"),
    [
        *((name, load_sheet) for name in ("a.aseprite", "a.png", "a.json", "a.xml", "a.atlas")),
        *(("a.png", load) for load in (choque.hitbox, choque.Mask.from_image)),
        ("a.png", lambda name: choque.hitbox(Path(name).read_bytes())),
        ("p.png", lambda _: load_sheet(written("a.json", ATLASES["hash.json"][1]))),
        *((name, choque.load_level) for name in ("m.tmx", "m.tmj", "m.ldtk")),
        *((name, lambda _: choque.load_level("m.tmx", hitbox="tight")) for name in ("t.tsx", "p.png")),
        ("m.tmx", lambda name: choque.load_level(name, read=lambda path: Path(path).read_bytes())),
    ],
)
def test_a_git_lfs_pointer_is_named_as_one(name, load):
    written("m.tmx", ROOM)
    written("t.tsx", TILES)
    written(name, f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 99\n")
    with pytest.raises(ValueError, match="this is a Git LFS pointer"):
        load(name)


def test_an_unknown_name_lists_those_that_there_are():
    sheet = load_sheet(written("k.ase", knight()))
    with pytest.raises(KeyError, match="no animation 'fly'; it has 'idle', 'run'"):
        sheet.hitbox("fly")
    with pytest.raises(KeyError, match="no frame 'x'"):
        sheet["x"]


def test_a_damaged_file_loads_or_is_refused():
    dice, refused = random.Random(1), 0
    page()
    files = {"k.ase": knight(), "t.ase": tiled()[0]} | {
        name: text.encode() for name, (_, text) in ATLASES.items()
    }
    for name, data in [*files.items()] * 150:
        damaged = bytearray(data)
        damaged[dice.randrange(14, len(data))] = dice.choice([0, 1, 57, 255, dice.randrange(256)])
        try:
            masks(load_sheet(written(name, damaged)))
        except (ValueError, OSError):
            refused += 1
    assert 300 < refused < 1100


def test_a_surface_whose_blending_is_off_keeps_its_alpha():
    surface = pygame.Surface((48, 32), pygame.SRCALPHA)
    surface.fill("red", (8, 4, 16, 16))
    surface.set_alpha(None)
    assert (choque.hitbox(surface), surface.get_alpha()) == ((8, 4, 16, 16), None)
