import pickle
import weakref
from pathlib import Path

import cv2
import numpy as np
import pytest

import choque
from choque import Capsule, Circle, Mask, Polygon, Tiles, World

ROOT = Path(__file__).resolve().parents[2]
SPRITES = [*sorted(ROOT.glob("crates/choque-orc/art/*.png")), *sorted(ROOT.glob("../shared/sheets/**/*.png"))]


def test_any_two_shapes_overlap_or_only_touch():
    ball = Circle(0, 0, 5)
    assert not choque.overlaps(ball, (3, 4, 8, 8))
    assert choque.overlaps(ball, (3, 4, 8, 8), offset=(0, -1 / 256))
    assert not choque.overlaps(ball, Capsule((-9, 8), (9, 8), 3))
    assert choque.overlaps((0, 0, 1, 1), (2, 0, 1, 1), offset=(-1.001, 0))
    with pytest.raises(ValueError, match="tiles"):
        choque.overlaps(ball, Tiles([[1]], 8))


def test_round_shapes_are_values_that_come_back_from_a_world():
    world = World()
    for shape in Circle(1.5, -0.0, 3), Capsule((0, 1), (8, 9), 2):
        for same in pickle.loads(pickle.dumps(shape)), world.shape(world.add_sensor(shape)):
            assert (same, hash(same)) == (shape, hash(shape))
    assert repr(world.shape(world.add_actor(Circle(1, 2, 3)))) == "Circle(x=1.0, y=2.0, r=3.0)"
    with pytest.raises(ValueError, match="radius"):
        Circle(0, 0, -1)


def test_a_ball_and_its_cast_meet_a_corner_alike():
    world = World()
    world.add_solid((3, 0, 20, 20))
    (hit,) = world.cast(Circle(0, -14, 5), 0, 20)
    move = world.move_by(world.add_actor(Circle(0, -14, 5)), 0, 20, "bounce")
    assert hit.normal == pytest.approx((-0.6, -0.8), abs=2e-3)
    assert move.deflect((0, 10)) == pytest.approx((-9.6, -2.8), abs=0.05)


def test_turned_shapes_are_questions():
    world = World()
    below = world.add_actor((96, 20, 8, 8))
    sword = Polygon.from_rect((0, -1, 30, 2))
    assert world.query(sword, at=(100, 0)) == []
    assert world.query(sword.rotated(90, about=(0, 0)), at=(100, 0)) == [below]
    assert np.array_equal(Mask([[1, 0, 0], [1, 1, 0]]).rotated(90), np.rot90([[1, 0, 0], [1, 1, 0]], -1))


def contours(cells):
    return cv2.findContours(cells.astype(np.uint8), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0][:30]


def test_the_contours_of_real_sprites_go_straight_in():
    dice, broken, tested = np.random.default_rng(1), 0, 0
    for path in SPRITES:
        picture = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
        if picture.shape[2:] != (4,):
            continue
        solid = picture[..., 3] >= 128
        dark = solid & (picture[..., 1] < 90)  # mostly lines, whose contours retrace themselves
        for contour in contours(solid) + contours(dark):
            try:
                Polygon(contour)
            except ValueError:
                broken += 1
            world = World()
            world.add_solid(pickle.loads(pickle.dumps(Polygon(contour, repair=True))))
            x, y, w, h = cv2.boundingRect(contour)
            for point in (dice.random((12, 2)) * (w, h) + (x, y)).tolist():
                depth = cv2.pointPolygonTest(contour, point, True)
                if abs(depth) > 0.01:
                    assert bool(world.query_point(*point)) == (depth > 0), (path.name, point)
                    tested += 1
    assert broken > 0
    assert tested > 100


def test_cells_craters_and_grids():
    world = World()
    ground = world.add_solid(Tiles([[1, 2, 1], [1, 1, 1]], 16), at=(0, 16))
    assert world.cells(ground, (8, 0, 12, 1), at=(0, 16)) == [(0, 0, 1), (1, 0, 2)]
    assert world.surface_normal(ground, (24, 16), 8) == (0, -1)
    assert world.paint(ground, Circle(0, 0, 9), 0, at=(24, 24)) == 1
    assert world.grid((0, 0, 48, 32), 16).tolist() == [[False] * 3, [True, False, True]]
    assert world.grid((0, 0, 48, 32), 16, size=(17, 2)).tolist() == [[False] * 3, [True] * 3]


def test_the_nearest_body_and_many_questions():
    world = World()
    wall, hero = world.add_solid((10, 0, 5, 9), tag="wall"), world.add_actor((8, 0, 4, 4))
    near = world.nearest((0, 6), 50, kinds="solid")
    assert (near.body, near.tag, near.point, near.distance) == (wall, "wall", (10, 6), 10)
    assert pickle.loads(pickle.dumps(near)) == near
    assert (world.nearest((0, 6), 3), world.overlapping(hero)) == (None, [wall])
    for form in list, np.array:
        found = world.query_many(form([(0, 0, 1, 1), (11, 0, 1, 1)]))
        assert found.tolist() == [(1, wall), (1, hero)]
        hits = world.raycast_many(form([(0, 20), (0, 6)]), form([(20, 20), (20, 6)]))
        assert (hits.index.tolist(), hits.body.tolist(), hits.time.tolist()) == ([1], [wall], [0.5])


def test_a_riding_sensor_and_its_tag_go_with_the_host():
    world, tag = World(), {"damage"}
    hero, slime = world.add_actor((0, 0, 16, 16)), world.add_actor((40, 0, 8, 8))
    blade = world.add_sensor((8, 0, 20, 4), on=hero, tag=tag)
    world.set_shape(blade, Mask([[1] * 9]), at=(35, 0))
    assert (world.on(blade), world.sensors_on(hero), world.overlapping(blade)) == (hero, [blade], [slime])
    tag = weakref.ref(tag)
    world.remove(hero)
    assert [event.sensor_tag for event in world.events()] == [{"damage"}] * 2
    assert (blade in world, tag()) == (False, None)
