import copy
import gc
import sys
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


def test_a_tag_goes_with_its_body_unless_an_event_needs_it():
    world = World()
    unmet, first = add_watched(world.add_sensor)
    world.remove(unmet)
    assert first() is None and world.events() == []

    world.add_actor(BOX)
    reported, second = add_watched(world.add_sensor)
    assert [event.kind for event in world.events()] == ["enter"]
    world.remove(reported)
    saved = world.copy()
    for each in (world, saved):
        assert [(e.kind, e.sensor, type(e.sensor_tag)) for e in each.events()] == [("exit", reported, Thing)]
    assert second() is None


def test_a_tag_goes_when_its_unread_events_are_dropped():
    world, tags = World(), []
    world.add_actor(BOX)
    for _ in range(2050):
        coin, tag = add_watched(world.add_sensor)
        world.remove(coin)
        tags.append(tag)
    assert [tag() is None for tag in tags] == [True] * 2 + [False] * 2048
    assert [type(event.sensor_tag) for event in world.events()] == [Thing] * 4096
    assert not any(tag() for tag in tags)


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


def test_a_copy_takes_no_reference_to_a_tag_and_an_edit_only_to_its_page():
    world, tag = World(), Thing()
    bodies = [world.add_solid((x, 0, 1, 1), tag=tag) for x in range(5000)]
    before = sys.getrefcount(tag)
    saved = world.copy()
    assert sys.getrefcount(tag) == before
    world.set_tag(bodies[700], "new")
    assert sys.getrefcount(tag) < before + 256 and saved.tag(bodies[700]) is tag


def test_a_world_and_its_copies_change_their_tags_apart():
    first = World()
    bodies = [first.add_solid((x, 0, 1, 1), tag=x) for x in range(700)]
    worlds = [(first, list(range(700)))]
    for step in range(300):
        world, tags = worlds[step * 7 % len(worlds)]
        if step % 30 == 0:
            worlds.append((world.copy(), list(tags)))
        at = step * 131 % 700
        tags[at] = f"step {step}" if step % 4 else None
        world.set_tag(bodies[at], tags[at])
    for world, tags in worlds:
        assert [world.tag(body) for body in bodies] == tags


def test_a_cycle_through_shared_tags_lasts_as_long_as_any_copy():
    world, tag = World(), Thing()
    body = world.add_actor(BOX, tag=tag)
    tag.history, last, watched = [world, world.copy()], world.copy(), weakref.ref(tag)
    del world, tag
    gc.collect()
    assert [each.tag(body) for each in last.tag(body).history] == [watched()] * 2
    del last
    gc.collect()
    assert watched() is None


def test_a_cycle_through_a_copy_is_freed_while_the_original_lives():
    template, tag = World(), Thing()
    wall = template.add_solid(BOX, tag="wall")
    tag.world, watched = template.copy(), weakref.ref(tag)
    tag.world.add_actor(BOX, tag=tag)
    del tag
    gc.collect()
    assert watched() is None and template.tag(wall) == "wall"


def test_a_dying_tag_may_use_the_world():
    class Mother:
        def __del__(self):
            world.add_actor(BOX, tag="child")

    world = World()
    world.remove(world.add_actor(BOX, tag=Mother()))
    assert [world.tag(body) for body in world.bodies()] == ["child"]
