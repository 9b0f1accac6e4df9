"""choque.pygame.draw, judged by its pixels."""

import time

import numpy as np
import pygame
import pytest

from choque import Capsule, Circle, Mask, Polygon, Tiles, World
from choque.pygame import draw

RED, GREEN, BLUE, YELLOW = (255, 32, 64), (32, 255, 64), (0, 144, 255), (255, 224, 0)
SHAPES = [
    (3, 4, 20, 10),
    Circle(20, 20, 15),
    Capsule((8, 8), (30, 25), 6),
    Polygon([(2, 2), (38, 2), (38, 38), (20, 10), (2, 30)]),
    Mask(np.tri(30, 30, dtype=bool)),
    Tiles([[1, 0, 1], [2, 1, 0]], 12, shapes={2: [Polygon([(0, 12), (12, 0), (12, 12)])]}),
]


def picture(world, offset=(0, 0), size=(40, 40)):
    """Colors by [y, x], over black."""
    surface = pygame.Surface(size)
    draw(surface, world, offset)
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


def holding(shape, **options):
    world = World()
    world.add_solid(shape, **options)
    return world


@pytest.mark.parametrize("offset", [(0, 0), (13, 9), (-21, -30)])
@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: type(shape).__name__)
def test_it_paints_what_collides_to_within_a_pixel(shape, offset):
    world = holding(shape)
    painted = picture(world, offset).any(axis=2)
    assert painted.any()
    for (y, x), is_painted in np.ndenumerate(painted):
        center = (x + offset[0] + 0.5, y + offset[1] + 0.5)
        if is_painted:
            assert world.query(Circle(center, 1.5)), center
        else:
            assert not all(
                world.query_point(np.add(center, way)) for way in [(0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)]
            )


def test_boxes_and_masks_are_exact_to_the_pixel():
    bits = np.random.default_rng(1).random((40, 40)) < 0.5
    assert (picture(holding(Mask(bits))).any(axis=2) == bits).all()
    assert (picture(holding(Mask(bits)), (7, 9), (20, 20)).any(axis=2) == bits[9:29, 7:27]).all()
    rows, cols = picture(holding((3, 4, 20, 10))).any(axis=2).nonzero()
    assert (cols.min(), rows.min(), cols.max(), rows.max(), len(rows)) == (3, 4, 22, 13, 200)


def test_each_kind_has_its_color_and_lets_the_others_show():
    world = World(bounds=(1, 1, 38, 38))
    world.add_solid((4, 4, 8, 8))
    hero = world.add_actor(Circle(25, 25, 5))
    world.add_sensor((-6, 0, 4, 4), on=hero)
    found = picture(world)
    assert [tuple(found[y, x]) for x, y in [(4, 4), (20, 25), (14, 20)]] == [RED, GREEN, BLUE]
    assert found[1, 20].min() == found[38, 20].min() == 255 and not found[0].any()

    world.add_sensor((0, 0, 16, 16))
    assert picture(world)[4, 4, 0] > 150


@pytest.mark.parametrize(
    ("side", "face"),
    [
        ("top", np.s_[8, 8:16]),
        ("bottom", np.s_[15, 8:16]),
        ("left", np.s_[8:16, 8]),
        ("right", np.s_[8:16, 15]),
    ],
)
def test_a_one_way_piece_has_a_line_only_where_it_blocks(side, face):
    wanted = np.zeros((40, 40), bool)
    wanted[face] = True
    for world in holding((8, 8, 8, 8), one_way=side), holding(Tiles([[0, 0], [0, 1]], 8, one_way={1: side})):
        assert ((picture(world) == YELLOW).all(axis=2) == wanted).all()


def test_a_large_body_hides_no_small_one():
    world = World()
    for shape in (8, 8, 4, 4), Mask([[1, 1]]), (-5, -5, 99, 99):
        world.add_sensor(shape)
    found = picture(world)
    assert tuple(found[8, 8]) == BLUE and found[0, 0, 2] > found[30, 30, 2] > 0


def test_a_segment_and_a_speck_are_seen():
    assert (picture(holding(Polygon([(-500, 10), (500, 10)])))[10] == RED).all()
    assert (picture(holding(Polygon([(5, 10), (30, 10)]), one_way="top"))[10, 5:30] == YELLOW).all()
    assert tuple(picture(holding((5, 5, 0.25, 0.25)))[5, 5]) == RED


def test_the_edge_of_the_view_is_no_outline():
    found = picture(holding((-900, -900, 2000, 2000)))
    assert found.any() and (found == found[20, 20]).all()


def test_it_keeps_to_the_clip_and_takes_any_vector():
    world, surface = holding(SHAPES[3]), pygame.Surface((40, 40))
    surface.set_clip((10, 5, 20, 20))
    draw(surface, world, pygame.Vector2(1, 2))
    wanted = np.zeros((40, 40), bool)
    wanted[5:25, 10:30] = picture(world, np.array([11, 7]), (20, 20)).any(axis=2)
    assert (wanted == pygame.surfarray.array3d(surface).any(axis=2).T).all()
    draw(pygame.Surface((0, 0)), world)


def test_what_is_out_of_view_takes_no_time():
    def seconds(far):
        world = World(bounds=(-far, -far, 2 * far, 2 * far))
        world.add_solid(Tiles(np.ones((far // 500, far // 500), np.uint32), 16))
        world.add_sensor(Polygon([(0, -far), (far, far), (-far, far)]))
        for x in range(1000, far, 50):
            world.add_actor((x, 0, 8, 8))
        surface, times = pygame.Surface((64, 64)), []
        for _ in range(20):
            start = time.perf_counter()
            draw(surface, world)
            times.append(time.perf_counter() - start)
        return min(times)

    assert seconds(1_000_000) < 5 * seconds(2000)


def test_bad_arguments_are_named():
    surface, world = pygame.Surface((8, 8)), World()
    with pytest.raises(TypeError, match="not World and Surface"):
        draw(world, surface)
    with pytest.raises(ValueError, match=r"(?i)nan"):
        draw(surface, world, (float("nan"), 0))
    with pytest.raises(TypeError, match="offset"):
        draw(surface, world, 5)
