"""Files as bytes, as open files and through a reader, and the errors of those that can't be read."""

import errno
import io
import json
import pickle
import zipfile

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

import choque
from choque import Mask, load_level, load_sheet

ATLAS = {"frames": {"dot": {"frame": {"x": 4, "y": 2, "w": 16, "h": 16}}}, "meta": {"image": "page.png"}}


@pytest.fixture
def pictures(root):
    return root / "crates/choque-assets/tests/pictures"


@pytest.fixture
def maps(root):
    """The test maps by their paths in an archive."""
    folder = root / "crates/choque-assets/tests/maps"
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return {f"maps/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


@pytest.mark.parametrize("name", ["rgba.png", "white.jpg", "lossy.webp", "walk.gif"])
@pytest.mark.parametrize("call", [choque.hitbox, Mask.from_image, load_sheet])
def test_bytes_and_open_files_are_read_as_their_path_is(pictures, name, call):
    path = pictures / name
    data, expected = path.read_bytes(), call(path)
    with path.open("rb") as file:
        for given in data, bytearray(data), memoryview(data), io.BytesIO(data), file:
            assert call(given) == expected


def test_frames_are_any_iterable(pictures):
    def redrawn(frames):
        canvas = np.zeros_like(frames[0])
        for frame in frames:
            canvas[:] = frame
            yield canvas

    with Image.open(pictures / "walk.gif") as image:
        expected = choque.hitbox(pictures / "walk.gif")
        assert choque.hitbox(ImageSequence.Iterator(image)) == expected
        frames = [np.asarray(frame.convert("RGBA")) for frame in ImageSequence.Iterator(image)]
    assert choque.hitbox(dict(enumerate(frames)).values()) == choque.hitbox(redrawn(frames)) == expected
    assert load_sheet(redrawn(frames)) == load_sheet(frames)
    assert choque.hitbox(map(pictures.joinpath, ["walk.gif"])) == expected


def test_a_background_in_hex():
    stripes = np.uint8([[[255, 0, 254], [1, 2, 3], [255, 0, 255]]])
    assert choque.hitbox(stripes, background="#ff00ff") == (0, 0, 2, 1)
    assert choque.hitbox(stripes, background="#FF00FE") == (1, 0, 2, 1)
    for text in "#f0f", "ff00ff", "#+f00ff", "#ff00fg":
        with pytest.raises(ValueError, match="background must be 'none', '#rrggbb'"):
            choque.hitbox(stripes, background=text)


def test_an_atlas_takes_any_picture_in_place_of_its_own(pictures, tmp_path):
    atlas, page = tmp_path / "atlas.json", pictures / "rgba.png"
    atlas.write_text(json.dumps(ATLAS))
    expected = load_sheet(atlas, picture=page)
    assert expected[0].mask.count() > 0
    with Image.open(page) as image:
        for given in page.read_bytes(), image, np.asarray(image), pygame.image.load(page):
            assert load_sheet(atlas, picture=given) == expected
    assert load_sheet(atlas.read_bytes(), picture=page) == expected
    files = {"art/atlas.json": atlas.read_bytes(), "art/page.png": page.read_bytes()}
    assert load_sheet("art/atlas.json", read=files.__getitem__) == expected
    (tmp_path / "page.png").write_bytes(page.read_bytes())
    with atlas.open("rb") as file:
        assert load_sheet(file) == expected
    with pytest.raises(FileNotFoundError, match="option picture"):
        load_sheet(atlas.read_bytes())
    with pytest.raises(ValueError, match="only an atlas"):
        load_sheet(page, picture=page.read_bytes())


@pytest.mark.parametrize("name", ["cave.tmx", "keep.ldtk"])
def test_a_level_is_read_from_a_zip_file_as_from_the_disk(root, maps, name):
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        for path, data in maps.items():
            archive.writestr(path, data)
        level = load_level(f"maps/{name}", hitbox="pixel", read=archive.read)
    expected = load_level(root / "crates/choque-assets/tests/maps" / name, hitbox="pixel")
    assert (level.world.to_bytes(), level.objects) == (expected.world.to_bytes(), expected.objects)


def test_a_file_that_a_reader_lacks_is_named_with_the_readers_error_as_its_cause(maps):
    del maps["maps/keep/Cellar.ldtkl"]
    with pytest.raises(FileNotFoundError, match=r"keep\.ldtk") as caught:
        load_level("maps/keep.ldtk", level="Cellar", read=maps.__getitem__)
    assert (caught.value.filename, type(caught.value.__cause__)) == ("maps/keep/Cellar.ldtkl", KeyError)


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_any_other_error_of_a_reader_ends_the_load(maps, error):
    asked = []

    def read(path):
        asked.append(path)
        if len(asked) > 1:
            raise error
        return maps[path]

    with pytest.raises(error):
        load_level("maps/cave.tmx", read=read)
    assert len(asked) == 2


@pytest.mark.parametrize("call", [load_level, load_sheet, choque.hitbox, Mask.from_image])
def test_an_os_error_has_its_errno_and_filename(tmp_path, call):
    cases = [
        (tmp_path / "absent", FileNotFoundError, errno.ENOENT),
        (tmp_path, IsADirectoryError, errno.EISDIR),
    ]
    for path, error, code in cases:
        with pytest.raises(error) as caught:
            call(path)
        for same in caught.value, pickle.loads(pickle.dumps(caught.value)):
            assert (same.errno, same.filename) == (code, str(path))


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: choque.hitbox(b"GIF89a"), ValueError, "<image>: the picture is"),
        (lambda: choque.hitbox([b"words"]), ValueError, r"<image\[0\]>: this is not a PNG"),
        (lambda: choque.hitbox(io.StringIO("text")), TypeError, 'open it with "rb"'),
        (lambda: choque.hitbox(io.BytesIO()), ValueError, r"nothing left to read; .* seek\(0\)"),
        (lambda: choque.hitbox({"idle": b""}), TypeError, r"not dict; .* values\(\)"),
        (lambda: load_level("map.tmx", read={}), TypeError, "read must be a function"),
        (lambda: load_level("map.tmx", read=str), TypeError, "result of read must be bytes, not str"),
        (lambda: load_sheet(np.eye(2, dtype=bool), read=bytes), ValueError, "pixels are in memory"),
    ],
)
def test_errors_name_the_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()
