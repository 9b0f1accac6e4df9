import copy
import gc
import weakref

import pytest

from choque import World

BOX = (0, 0, 4, 4)


class Thing:
    pass


def add_watched(add):
    tag = Thing()
    return add(BOX, tag=tag), weakref.ref(tag)


def test_copy_shares_tags_and_deepcopy_copies_them():
    world, tag = World(), Thing()
    tag.world, tag.body = world, world.add_actor(BOX, tag=tag)
    assert world.copy().tag(tag.body) is tag
    twin = copy.deepcopy(tag)
    assert twin.world is not world and twin.world.tag(tag.body) is twin


@pytest.mark.parametrize("keep", ["world", "move", "hit", "event", "other"])
def test_the_collector_frees_a_cycle_through_a_tag(keep):
    world, tag, others = World(), Thing(), []
    world.add_solid((9, 0, 4, 4), tag=tag)
    world.add_sensor(BOX)
    move = world.move_by(world.add_actor(BOX, tag=tag), 9, 0, lambda other: others.append(other) or "stop")
    other = next(other for other in others if other.tag)
    tag.kept = {
        "world": world,
        "move": move,
        "hit": move.hits[0],
        "event": world.events()[0],
        "other": other,
    }[keep]
    watched = weakref.ref(tag)
    others.clear()
    del world, tag, move, other
    gc.collect()
    assert watched() is None


def test_a_tag_goes_with_its_body_unless_an_exit_needs_it():
    world = World()
    world.add_actor(BOX)
    unreported, first = add_watched(world.add_sensor)
    world.remove(unreported)
    assert first() is None and world.events() == []

    reported, second = add_watched(world.add_sensor)
    assert [event.kind for event in world.events()] == ["enter"]
    world.remove(reported)
    saved = world.copy()
    for each in (world, saved):
        assert [(e.kind, e.sensor, type(e.sensor_tag)) for e in each.events()] == [("exit", reported, Thing)]
    assert second() is None


def test_a_tag_outlasts_all_of_its_exits():
    world = World()
    actor, watched = add_watched(world.add_actor)
    sensors = [world.add_sensor(BOX) for _ in range(3)]
    world.events()
    world.remove(sensors[0])
    world.events()
    world.remove(actor)
    assert [type(event.actor_tag) for event in world.events()] == [Thing, Thing]
    assert watched() is None


def test_a_dying_tag_may_use_the_world():
    class Mother:
        def __del__(self):
            world.add_actor(BOX, tag="child")

    world = World()
    world.remove(world.add_actor(BOX, tag=Mother()))
    assert [world.tag(body) for body in world.bodies()] == ["child"]
