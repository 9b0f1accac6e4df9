import copy
import pickle

import cv2
import numpy as np
import pygame
import pytest
from PIL import Image

import choque
from choque import Mask

STILLS = [
    "alpha.bmp",
    "colour-key.png",
    "grey-alpha.png",
    "grey.png",
    "grey16.png",
    "interlaced.png",
    "lossless.webp",
    "magenta.bmp",
    "one-bit.png",
    "opaque.gif",
    "palette.bmp",
    "palette.png",
    "rgba.png",
    "rgba16.png",
    "transparent.gif",
]
SOLID = np.zeros((20, 30), bool)
SOLID[3:15, 5:9] = SOLID[12:15, 5:22] = True


@pytest.fixture
def pictures(root):
    return root / "crates/choque-assets/tests/pictures"


@pytest.mark.parametrize("name", STILLS)
def test_a_file_gives_one_mask_however_it_is_read(pictures, name):
    path = pictures / name
    expected = Mask.from_image(path)
    assert 0 < expected.count() < 24 * 20
    with Image.open(path) as image:
        assert Mask.from_image(image) == expected
    assert Mask.from_image(pygame.image.load(path)) == expected
    assert Mask.from_image(cv2.imread(str(path), cv2.IMREAD_UNCHANGED)) == expected
    assert choque.hitbox(str(path)) == expected.bounds()


@pytest.mark.parametrize(
    ("dtype", "full"), [("u1", 255), ("u2", 65535), (">u2", 65535), ("i8", 255), ("?", 1)]
)
@pytest.mark.parametrize("channels", [None, 1, 2, 3, 4])
def test_arrays_of_every_depth_and_layout(dtype, full, channels):
    image = (SOLID * full if channels is None else np.dstack([SOLID * full] * channels)).astype(dtype)
    image.flags.writeable = False
    for view in [np.s_[:], np.s_[::-1, ::-1], np.s_[1:, 2:28:2]]:
        assert np.array_equal(Mask.from_image(image[view]), SOLID[view])
        assert choque.hitbox(image[view]) == cv2.boundingRect(SOLID[view].astype(np.uint8))


def test_true_is_solid_even_in_the_corners():
    assert np.array_equal(Mask.from_image(~SOLID), ~SOLID)
    assert np.array_equal(Mask.from_image(~SOLID, background=255), SOLID)


def test_options():
    ramp = np.zeros((1, 256, 4), np.uint8)
    ramp[0, :, 3] = range(256)
    assert choque.hitbox(ramp) == (128, 0, 128, 1) and choque.hitbox(ramp, threshold=200) == (200, 0, 56, 1)
    stripes = np.uint8([[[255, 0, 0], [250, 0, 0], [0, 0, 255]]])
    assert choque.hitbox(stripes, background=(255, 0, 0)) == (1, 0, 2, 1)
    assert choque.hitbox(stripes, background=pygame.Color("red"), tolerance=5) == (2, 0, 1, 1)
    assert choque.hitbox(stripes, background="none") == (0, 0, 3, 1)


def test_a_hitbox_covers_every_frame(pictures):
    assert choque.hitbox([SOLID, SOLID[::-1, ::-1]]) == (5, 3, 20, 14)
    assert choque.hitbox(np.stack([SOLID, SOLID[::-1, ::-1]])[..., None]) == (5, 3, 20, 14)
    assert choque.hitbox([]) is None and choque.hitbox(SOLID & False) is None
    assert choque.hitbox(pygame.Surface((0, 5))) is None
    assert choque.hitbox(pictures / "walk.gif") != Mask.from_image(pictures / "walk.gif").bounds()


@pytest.mark.parametrize("depth", [8, 16, 24, 32])
def test_a_surface_keeps_its_colour_key(depth):
    surface = pygame.Surface((30, 20), depth=depth)
    surface.fill("white")
    surface.fill("black", (4, 4, 10, 10))
    surface.set_colorkey("black")
    assert Mask.from_image(surface) == Mask(pygame.mask.from_surface(surface))
    assert Mask.from_image(surface.subsurface((2, 2, 6, 6))).count() == 20


def test_masks_agree_with_pygame():
    random = np.random.default_rng(0)
    for _ in range(40):
        theirs = [pygame.Mask(random.integers(1, 150, 2).tolist()) for _ in range(2)]
        for mask in theirs:
            for point in random.integers(0, mask.get_size(), (300, 2)).tolist():
                mask.set_at(point)
        a, b = map(Mask, theirs)
        assert (a.size, a.count()) == (theirs[0].get_size(), theirs[0].count())
        for offset in random.integers(-80, 80, (20, 2)):
            area = theirs[0].overlap_area(theirs[1], offset.tolist())
            assert (a.overlap_area(b, offset), a.overlaps(b, offset / 1)) == (area, area > 0)


def test_a_mask_is_a_value():
    mask = Mask(SOLID * 0.5)
    assert np.array_equal(mask.flipped(x=True), SOLID[:, ::-1]) and np.array_equal(
        mask.flipped(y=True), SOLID[::-1]
    )
    assert np.array_equal(mask.scaled(60, 20), SOLID.repeat(2, axis=1))
    assert {mask} == {pickle.loads(pickle.dumps(mask)), copy.deepcopy(mask), Mask(SOLID.tolist())}
    assert repr(mask) == "Mask(30 by 20, 87 solid)"


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: choque.hitbox(None), TypeError, "image is None, which cv2.imread returns .* missing"),
        (lambda: choque.hitbox([SOLID, None]), TypeError, r"image\[1\] is None"),
        (lambda: Mask.from_image(None), TypeError, "cv2.imread"),
        (lambda: Mask(None), TypeError, "cv2.imread"),
        (lambda: choque.hitbox("absent.png"), FileNotFoundError, "absent.png"),
        (lambda: choque.hitbox(__file__), ValueError, "test_pictures.py"),
        (lambda: choque.hitbox(5), TypeError, "image must be a path"),
        (lambda: choque.hitbox(np.zeros((4, 4))), TypeError, "float64"),
        (lambda: choque.hitbox(np.zeros((4, 4, 5), np.uint8)), ValueError, "shape"),
        (lambda: choque.hitbox(np.full((4, 4), 300)), ValueError, "outside 0 to 255"),
        (lambda: choque.hitbox(np.uint8([[1, 2], [3, 4]])), ValueError, "background=.*IMREAD_UNCHANGED"),
        (lambda: choque.hitbox(np.broadcast_to(np.uint8(0), (10**6, 10**6))), ValueError, "limit"),
        (lambda: Mask(np.broadcast_to(0, (10**6, 10**6))), ValueError, "limit"),
        (lambda: choque.hitbox(SOLID, threshold=256), ValueError, "threshold"),
        (lambda: choque.hitbox(SOLID, background="white"), ValueError, "background"),
        (lambda: Mask([[1, 0], [1]]), ValueError, r"grid\[1\] has 1 cells"),
        (lambda: Mask(["##", ".."]), TypeError, "grid must hold real numbers, not text"),
        (lambda: Mask(SOLID).overlaps(SOLID, (0, 0)), TypeError, "other"),
        (lambda: Mask(SOLID).overlaps(Mask(SOLID), (np.nan, 0)), ValueError, r"offset\[0\] must be from"),
        (lambda: Mask(SOLID).scaled(-1, 5), ValueError, "w must be"),
    ],
)
def test_errors_name_the_cause(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_file_without_a_background_is_named(pictures):
    with pytest.raises(ValueError, match=r"landscape\.png.*background="):
        choque.hitbox([pictures / "rgba.png", pictures / "landscape.png"])


def test_a_mask_gives_each_pixel():
    assert [choque.Mask([[0, 1]]).get(x, 0) for x in (-1, 0, 1, 2)] == [False, False, True, False]
