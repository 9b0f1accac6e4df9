"""Equal values compare equal, and results hash, copy and pickle."""

import copy
import pickle

import numpy as np
import pytest

import choque
from choque import Capsule, Circle, Mask, Polygon, Tiles, World

RAMP = [(0, 8), (8, 0), (8, 8)]


def level(n):
    """Its object is a group of shapes. Each of its parts depends on `n`."""
    text = f"""<map width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" tilewidth="8" tileheight="8" tilecount="2"><tile id="1" class="sign{n}">
        <objectgroup><object width="2" height="{n}"/><object x="4" width="2" height="2"/></objectgroup>
      </tile></tileset>
      <layer name="Walls" width="2" height="1"><data encoding="csv">1,{n - 1}</data></layer>
      <objectgroup name="Things"><object id="1" gid="2" x="{n}" y="40" width="8" height="8"/></objectgroup>
    </map>"""
    return choque.load_level("map.tmx", ["Walls", "Things"], read=lambda path: text.encode())


def values(n):
    """One of each class. Their tags are lists, which don't hash."""
    world, others = World(), []
    for _ in range(n):
        world.add_solid((-99, -99, 1, 1))
    wall, _ = world.add_solid((9 + n, 0, 4, 4), tag=[]), world.add_sensor((5, 0, 1, 1), tag=[])
    hero = world.add_actor((0, 0, 4, 4), tag=[])
    move = world.move_by(hero, 20, 0, lambda other: others.append(other) or "slide")
    loaded, sheet = level(n), choque.load_sheet([np.ones((1, n), bool)])
    found = [
        *(move, move.hits[0], move.rect, others[0], world.events()[0], world.nearest((0, 0), 99), hero),
        *(world.move_actors([hero], [(1, 1)]), world.move_solids([wall], [(-1, 0)])),
        *(world.pieces(wall, (0, 0, 99, 99))[0], choque.sweep((0, 0, 1, 1), 9, 0, (n + 1, 0, 1, 1))),
        *(choque.explain((0, 0, n, 1), (0, 0, 9, 9)), Circle(0, 0, n), Capsule((0, 0), (1, 1), n)),
        *(Polygon([(0, 0), (n, 0), (0, 1)]), Mask([[1] * n]), Tiles([[n]], 8), sheet, sheet[0]),
        *(loaded.world.shape(loaded.objects[0].body), loaded.objects[0], loaded.layers["Walls"]),
        *(loaded.tile(2), loaded.report, *(each for each in loaded.report.findings if each.layer == "Walls")),
    ]
    return {type(value).__name__: value for value in found}


CLASSES = [name for name in choque.__all__ if isinstance(getattr(choque, name), type)]


@pytest.mark.parametrize("name", [name for name in CLASSES if name not in ("World", "Level", "WorldMap")])
def test_a_value_equals_and_hashes_as_its_twin_and_its_copies(name):
    value, twin, other = (values(n)[name] for n in (1, 1, 2))
    for same in twin, copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value)):
        assert same == value and hash(same) == hash(value)
    assert value != other and value != "text"


def test_a_world_map_holds_a_world_so_only_a_shallow_copy_equals_it():
    files = {
        "all.world": b'{"maps": [{"fileName": "a.tmx", "x": 0, "y": 0}]}',
        "a.tmx": b'<map width="1" height="1" tilewidth="8" tileheight="8"/>',
    }
    loaded = choque.load_world("all.world", solid=False, read=lambda path: files[str(path)])
    assert copy.copy(loaded) == loaded and len({loaded, copy.copy(loaded), copy.deepcopy(loaded)}) == 2


def test_a_world_changes_so_it_and_its_level_equal_only_themselves():
    loaded = level(1)
    assert len({loaded, copy.copy(loaded), copy.deepcopy(loaded)}) == len({loaded.world, World()}) == 2


def test_shapes_are_equal_however_they_were_spelt():
    assert {Polygon(RAMP)} == {Polygon(RAMP[::-1]), Polygon([*RAMP, (4, 8)])}
    assert {Tiles([[1]], 8, {1: Polygon(RAMP)})} == {Tiles([[1.0]], (8, 8), {1: [Polygon(RAMP[::-1])]})}
    assert Tiles([[1]], 8) not in (Tiles([[1]], 4), Tiles([[1]], 8, one_way={1: "top"}), Tiles([[1, 0]], 8))


def test_hits_are_equal_whichever_call_gave_them():
    world = World()
    world.add_solid((9, 0, 4, 4))
    (cast,) = world.cast((0, 0, 4, 4), 10, 0)
    assert {cast} == {*world.move_by(world.add_actor((0, 0, 4, 4)), 10, 0, "stop").hits}


@pytest.mark.parametrize("shape", [Mask([[1, 0], [1, 1]]), Tiles([[1, 0], [1, 1]], 1)], ids=repr)
def test_the_shape_of_a_mask_or_tiles_keeps_its_place_unless_given_another(shape):
    world = World()
    body = world.add_solid(shape, at=(30.5, -7))
    read, before = world.shape(body), world.checksum()
    world.set_shape(body, read)
    assert read == shape and world.checksum() == before
    for same in read, pickle.loads(pickle.dumps(read)):
        assert world.rect(world.add_solid(same)) == (30.5, -7, 2, 2)
        assert world.rect(world.add_solid(same, at=(1, 2))) == (1, 2, 2, 2)
    assert world.rect(world.add_solid(shape)) == (0, 0, 2, 2)


def test_a_bodys_mask_is_asked_about_and_flipped_where_it_lies():
    world = World()
    body = world.add_solid(Mask([[1, 0]]), at=(30, 0))
    assert world.query(world.shape(body)) == [body] and choque.overlaps(world.shape(body), (30, 0, 1, 1))
    world.set_shape(body, world.shape(body).flipped(x=True))
    assert (world.query_point(30, 0), world.query_point(31, 0)) == ([], [body])


def test_a_moves_box_stays_as_it_is_for_as_long_as_it_is_kept():
    world = choque.World()
    small, large = world.add_actor((0, 0, 4, 4)), world.add_actor((0, 50, 8, 9))
    kept = []
    for step in range(1, 20):
        assert {(step, 50, 8, 9): True}[world.move_by(large, 1, 0).rect]
        assert world.move_by(small, 0, 0).rect == (step - 1, 0, 4, 4)
        kept.append(world.move_by(small, 1, 0).rect)
    assert kept == [(step, 0, 4, 4) for step in range(1, 20)]
