"""Pictures without transparency: the default tolerance, and those of one colour."""

import io

import cv2
import numpy as np
import pygame
import pytest
from PIL import Image, ImageFilter

import choque
from choque import Mask


def however_loaded(path, **options):
    """The hitboxes of a file, and of what each library makes of it."""
    with Image.open(path) as image:
        loaded = [path, image, np.asarray(image), cv2.imread(str(path)), pygame.image.load(path)]
        return {choque.hitbox(it, **options) for it in loaded}


def block(background="white"):
    picture = Image.new("RGB", (64, 64), background)
    picture.paste((200, 30, 30), (19, 21, 41, 45))
    return picture


def ghost():
    pixels = np.full((32, 32, 3), 255, np.uint8)
    pixels[4:28, 8:24], pixels[4:8, 8:24], pixels[10:12, 12:14] = (240, 240, 250), (228, 228, 245), (0, 0, 0)
    return pixels


def test_a_jpeg_has_one_hitbox_however_it_was_loaded(tmp_path):
    block().save(path := tmp_path / "a.jpg", quality=85)
    assert however_loaded(path) == however_loaded(path, background=255) == {(19, 21, 22, 24)}
    assert however_loaded(path, tolerance=0) != {(19, 21, 22, 24)}


@pytest.mark.parametrize("background", ["white", "black", "#6495ed"])
@pytest.mark.parametrize("quality", [30, 50, 75, 95, 100])
@pytest.mark.parametrize("name", ["a.jpg", "a.webp"])
def test_noise_is_background_at_any_quality(tmp_path, name, quality, background):
    block(background).save(path := tmp_path / name, quality=quality)
    with Image.open(path) as image:
        for source in path, np.asarray(image):
            assert Mask.from_image(source) == Mask.from_image(source, tolerance=40)


def test_noise_may_reach_a_corner(tmp_path):
    picture = Image.new("RGB", (64, 64), "white")
    picture.paste((30, 120, 50), (9, 8, 39, 18))
    for quality in 30, 60, 85:
        picture.save(path := tmp_path / "a.jpg", quality=quality)
        (box,) = however_loaded(path)
        assert np.abs(np.subtract(box, (9, 8, 30, 10))).max() <= 2


def test_a_named_background_may_have_come_out_a_level_off(tmp_path):
    picture = Image.new("RGB", (64, 64), "magenta")
    picture.paste("black", (16, 24, 40, 48))
    picture.save(path := tmp_path / "a.jpg", quality=90, subsampling=0)
    assert however_loaded(path, background="#ff00ff") == {(16, 24, 24, 24)}
    assert however_loaded(path, background="#ff00ff", tolerance=0) == {(0, 0, 64, 64)}


def test_a_jpeg_keeps_its_hitbox_under_an_alpha_that_is_unused(tmp_path):
    block().save(path := tmp_path / "a.jpg", quality=85)
    with Image.open(path) as image:
        pixels = np.array(image.convert("RGBA"))
    surface = pygame.image.frombytes(pixels.tobytes(), (64, 64), "RGBA")
    assert choque.hitbox(pixels) == choque.hitbox(surface) == (19, 21, 22, 24)
    assert choque.hitbox(pixels, background="none") == (0, 0, 64, 64)
    pixels[30, 30, 3] = 0
    assert Mask.from_image(pixels).count() == 64 * 64 - 1


def test_an_opaque_tile_with_alpha_is_all_solid():
    sand = np.random.default_rng(0).integers(200, 204, (64, 64, 3), np.uint8)
    for tile in block(), Image.fromarray(ghost()), Image.fromarray(sand):
        assert Mask.from_image(tile.convert("RGBA")).count() == tile.width * tile.height


def test_pale_pixel_art_on_white_is_not_taken_for_noise():
    assert choque.hitbox(ghost()) == (8, 4, 16, 24)
    snow = np.full((32, 32, 3), 255, np.uint8)
    for index, level in enumerate(range(252, 217, -4)):
        snow[2 + 3 * index, 2:30:2] = level
    assert Mask.from_image(snow).count() == 9 * 14


def test_an_outline_that_just_misses_the_colour_key_is_solid():
    pixels = np.zeros((32, 32, 3), np.uint8)
    pixels[8:24, 8:24], pixels[9:23, 9:23] = 1, 200
    assert choque.hitbox(pixels) == choque.hitbox(pixels, background=0) == (8, 8, 16, 16)


def test_a_soft_edge_is_not_taken_for_noise():
    soft = block().filter(ImageFilter.GaussianBlur(3))
    assert Mask.from_image(soft) == Mask.from_image(soft, tolerance=0) != Mask.from_image(soft, tolerance=40)


def test_a_flat_pale_colour_in_a_jpeg_is_solid(tmp_path):
    Image.fromarray(ghost()).resize((96, 96), Image.Resampling.NEAREST).save(
        path := tmp_path / "a.jpg", quality=90
    )
    assert however_loaded(path) == {(24, 12, 48, 72)}


def test_a_picture_of_one_colour_is_solid_unless_that_is_named():
    surface, file = pygame.Surface((32, 32)), io.BytesIO()
    surface.fill("red")
    Image.new("RGB", (32, 32), "red").save(file, "JPEG")
    for picture in surface, file.getvalue(), np.zeros((32, 32), np.uint16):
        assert choque.hitbox(picture) == choque.load_sheet(picture).hitbox() == (0, 0, 32, 32)
    assert choque.hitbox(surface, background="#ff0000") is None


def test_a_frame_of_nothing_but_the_others_background_is_blank(tmp_path):
    blank, box = Image.new("RGB", (64, 64), "white"), (19, 21, 22, 24)
    blank.save(path := tmp_path / "a.gif", save_all=True, append_images=[block()])
    for frames in path, [blank, block()]:
        assert (choque.hitbox(frames), [it.hitbox for it in choque.load_sheet(frames)]) == (box, [None, box])
    assert Mask.from_image(path).count() == 0
    assert choque.hitbox([Image.new("RGB", (64, 64), "red"), block()]) == (0, 0, 64, 64)
