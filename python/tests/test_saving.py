import copy
import pickle
import threading
import zlib

import numpy as np
import pytest

import choque
from choque import Body, Mask, Polygon, Tiles, World

BOX = (0, 0, 4, 4)
RAMP = Polygon([(0, 16), (16, 0), (16, 16)])


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def test_a_world_is_the_same_bytes_in_every_language_and_plays_on_alike(root):
    world = World(bounds=(0, 0, 320, 320))
    world.add_solid(Tiles([[0, 0, 2], [1, 1, 1]], 16, {2: [RAMP]}), at=(0, 16), tag="ground")
    hill = world.add_solid(Mask([[1] * 70] * 3), at=(48, 16), tag=2**64 - 1)
    coin = world.add_sensor(BOX, tag={"worth": [1.5, True, None]})
    hero = world.add_actor((0, 0, 8, 8), tag=7)
    world.events()
    world.remove(coin)
    world.set_tile(hill, 66, 0, 0)
    world.move_by(hero, 0.003, 0)
    saved = (root / "crates/choque/tests/world/three-languages.choque").read_bytes()
    assert world.to_bytes() == saved

    first = (root / "crates/choque/tests/saved/v1-three-languages.choque").read_bytes()
    for data, walker in (saved, hero), (first, Body.from_int(4 << 32 | 1)):
        loaded = World.from_bytes(bytearray(data))
        assert [loaded.tag(body) for body in loaded.bodies()] == ["ground", 2**64 - 1, 7]
        assert [(e.kind, e.sensor_tag) for e in loaded.events()] == [("exit", {"worth": [1.5, True, None]})]
        assert [loaded.walk(walker, 0.7, 2) for _ in range(100)][-1].rect[:2] == (70.00390625, 8)
    assert World.from_bytes(saved).add_actor(BOX) == world.add_actor(BOX)


def saved_with(text):
    """A hero, and a world that was loaded with this text as his tag. Python would write it otherwise."""
    world, blank = World(), "?" * (len(text) - 2)
    hero = world.add_actor(BOX, tag=blank)
    data = world.to_bytes()[:-4].replace(f'"{blank}"'.encode(), text)
    return hero, World.from_bytes(data + zlib.crc32(data).to_bytes(4, "little"))


@pytest.mark.parametrize(
    "text", [b"null", b"1e18", b"[1e999]", '"ñ"'.encode(), b'{"a": 0.10000000000000000001}']
)
def test_a_loaded_tag_keeps_its_bytes_until_it_is_set(text):
    hero, world = saved_with(text)
    assert all(
        text in each.to_bytes() for each in (world, world.copy(), copy.deepcopy(world), pickled(world))
    )
    before = world.copy()
    world.set_tag(hero, 1e18)
    assert text not in world.to_bytes() and text in before.to_bytes()


@pytest.mark.parametrize(
    ("change", "text"),
    [
        (lambda tag: tag.update(hearts=2), b'{"hearts":2,"keys":1}'),
        (lambda tag: tag.update(keys=True), b'{"hearts":3,"keys":true}'),
        (lambda tag: tag.update(hearts=tag.pop("hearts")), b'{"keys":1,"hearts":3}'),
    ],
)
def test_a_loaded_tag_that_is_changed_in_place_is_saved(change, text):
    hero, world = saved_with(b'{"hearts": 3, "keys": 1}')
    change(world.tag(hero))
    assert text in world.to_bytes()


def test_a_saved_dict_keeps_its_order():
    world = World()
    hero = world.add_actor(BOX, tag={"sword": 1, "bow": 2})
    assert list(World.from_bytes(world.to_bytes()).tag(hero)) == ["sword", "bow"]


def test_an_id_from_another_world_is_refused():
    hero, world = World().add_actor((0, 0, 8, 8)), World()
    guard = world.add_actor((50, 50, 9, 9))
    with pytest.raises(ValueError, match="from another world"):
        world.move_by(hero, 1, 0)
    assert hero not in world and guard in world
    assert int(World().add_actor((0, 0, 8, 8))) == int(hero)


@pytest.mark.parametrize("tag", [object(), (1, 2), {1: 2}, float("nan"), [b"x"], {1, 2}])
def test_a_tag_that_json_would_change_names_its_body(tag):
    world = World()
    body = world.add_actor(BOX, tag=tag)
    with pytest.raises(TypeError, match=f"{body}.*tags=False"):
        world.to_bytes()
    assert World.from_bytes(world.to_bytes(tags=False)).tag(body) is None


@pytest.mark.parametrize("tag", [0, False, "", [], -3, 10**30, 5.0, "ñ\ud800"])
def test_a_json_tag_comes_back_as_it_was(tag):
    world = World()
    body = world.add_actor(BOX, tag="old")
    world.set_tag(body, tag)
    assert repr(World.from_bytes(world.to_bytes()).tag(body)) == repr(tag)
    world.set_tag(body, None)
    assert world.to_bytes() == world.to_bytes(tags=False)


def test_bad_bytes_are_refused():
    with pytest.raises(ValueError, match="cut short or damaged"):
        World.from_bytes(World().to_bytes()[:-1])
    with pytest.raises(ValueError, match="signature"):
        World.from_bytes(pickle.dumps(World()))
    with pytest.raises(TypeError, match="data must be bytes, not str"):
        World.from_bytes("save.bin")


class Orc:
    pass


def test_pickle_keeps_any_tag_even_one_that_leads_back_to_its_world():
    orc = Orc()
    orc.world = World()
    orc.body = orc.world.add_actor(BOX, tag=orc)
    world = pickled(orc.world)
    assert world.tag(orc.body).world is world and world.checksum() == orc.world.checksum()


def test_results_pickle():
    world, others = World(), []
    wall, _ = world.add_solid(RAMP, at=(9, -6), tag=("wall",)), world.add_sensor(BOX, tag="coin")
    actor = world.add_actor(BOX)
    move = world.move_by(actor, 20.1, 0, lambda other: others.append(other) or "bounce")
    results = [move, move.hits[0], world.events()[0], others[0], world.pieces(wall, (0, 0, 99, 99))[0]]
    results += [world.move_solids([wall], [(0, -30)]), choque.explain(BOX, BOX), world.rect(actor), actor]
    for result in [*results, choque.sweep(BOX, 9, 0, (7, 0, 1, 1))]:
        assert (type(pickled(result)), repr(pickled(result))) == (type(result), repr(result))
    assert pickled(move).deflect((3, 1)) == move.deflect((3, 1)) != (3, 1)
    moves = world.move_actors([actor], [(0, 99)])
    assert pickled(moves).rects.tolist() == moves.rects.tolist()


def test_a_level_and_each_of_its_shapes_pickle(root):
    level = choque.load_level(root / "crates/choque-assets/tests/maps/cave.tmx")
    twin, area = pickled(level), (-99, -99, 999, 999)
    assert (twin.objects, twin.report) == (level.objects, level.report)
    assert twin.world.raycast((72, 120), (72, 500)) == level.world.raycast((72, 120), (72, 500))
    for shape in [*map(level.world.shape, level.world.bodies()), RAMP, Mask([[1, 0]])]:
        world = World()
        a, b = world.add_solid(shape), world.add_solid(pickled(shape))
        assert type(pickled(shape)) is type(shape)
        assert repr(world.pieces(a, area)) == repr(world.pieces(b, area)) != "[]"


def test_what_was_given_is_read_back():
    world = World(bounds=(0, 0, 99, 99))
    ledge, hill = world.add_solid(RAMP, at=(5, 0), one_way="top"), world.add_solid(Mask([[1, 1]]), at=(3, 3))
    actor = world.add_actor(BOX, blocks=True, collides_with=6, max_slope=0.5)
    world.set_tile(hill, 0, 0, 0)
    assert (world.bounds, World().bounds) == ((0, 0, 99, 99), None)
    assert (world.one_way(ledge), world.one_way(actor)) == ("top", None)
    assert (world.blocks(actor), world.collides_with(actor), world.max_slope(actor)) == (True, 6, 0.5)
    assert world.shape(ledge).points == [(5, 16), (21, 0), (21, 16)]
    assert (world.shape(hill), world.shape(actor)) == (Mask([[0, 1]]), BOX)
    assert np.array_equal(world.rects([actor, hill]), [BOX, (3, 3, 2, 1)]) and world.rects([]).shape == (0, 4)
    assert Body.from_int(int(actor)) == actor and Body.from_int(2) not in world
    with pytest.raises(ValueError, match="needs kind actor"):
        world.blocks(ledge)


def test_another_thread_reads_the_world_while_a_response_function_waits_for_it():
    world, seen = World(), []
    actor, _ = world.add_actor(BOX), world.add_solid((9, 0, 4, 4))

    def respond(other):
        reader = threading.Thread(target=lambda: seen.append(World.from_bytes(world.to_bytes()).rect(actor)))
        reader.start()
        reader.join()
        return "stop"

    assert (world.move_by(actor, 20, 0, respond).rect.x, seen) == (5, [BOX])


def test_the_sensors_of_version_2_open_and_play_on(root):
    world = World.from_bytes((root / "crates/choque/tests/saved/v2-sensors.choque").read_bytes())
    hero, _foe, *sensors = world.bodies()
    assert [world.collides_with(sensor) for sensor in sensors] == [8, None, 2**32 - 1]
    unread = [(event.kind, event.actor_tag) for event in world.events()]
    assert unread == [("enter", 4), ("enter", 6), ("exit", 6), ("enter", 7), ("exit", 7)]
    world.move_by(hero, -24, 0)
    assert [(event.kind, event.sensor_tag, event.actor_tag) for event in world.events()] == [("exit", 3, 4)]
