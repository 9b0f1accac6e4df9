"""Rects and vectors, as a user of pygame expects them."""

import pickle

import numpy as np
import pygame
import pytest

import choque
from choque import Circle, Mask, Rect, Tiles, World

NAMES = [name for name in dir(pygame.FRect) if name[0] != "_" and not callable(getattr(pygame.FRect, name))]
BOX, WALL = (0, 0, 4, 4), (5, -9, 4, 40)


@pytest.mark.parametrize("name", NAMES)
def test_a_rect_has_each_of_pygames_names_to_read_only(name):
    for box in (1.5, -2.25, 3, 7), (-3, 4, 5, 9):
        assert getattr(Rect(*box), name) == getattr(pygame.FRect(box), name)
    with pytest.raises(AttributeError):
        setattr(Rect(*BOX), name, 0)


def test_a_rect_from_a_call_equals_one_from_the_constructor():
    world = World()
    made, plain = world.rect(world.add_solid((1.5, 2, 3, 4))), Rect(1.5, 2.0, 3.0, 4.0)
    assert (type(made), made, hash(made), repr(made)) == (Rect, plain, hash(plain), repr(plain))
    assert pickle.loads(pickle.dumps(made)) == made._replace(x=1.5) == world.rect(world.add_solid(made))


def test_a_hitbox_holds_ints():
    box = choque.hitbox(np.eye(3, dtype=bool))
    assert {type(number) for number in (*box, *box.bottomright, *box.size)} == {int}
    assert Rect[int](*box) == box


CALLS = {
    "move_by": lambda w, tiles, hero, *v: w.move_by(hero, *v),
    "move_by with a word": lambda w, tiles, hero, *v: w.move_by(hero, *v, "bounce"),
    "move_by with a function": lambda w, tiles, hero, *v: w.move_by(hero, *v, lambda other: "stop"),
    "move_by with keywords": lambda w, tiles, hero, *v: w.move_by(hero, *v, response="cross", push=1),
    "walk": lambda w, tiles, hero, *v: w.walk(hero, *v, step_up=2),
    "move_to": lambda w, tiles, hero, *v: w.move_to(hero, *v),
    "resize": lambda w, tiles, hero, *v: w.resize(hero, *v),
    "resize with an anchor": lambda w, tiles, hero, *v: w.resize(hero, *v, "top_left"),
    "cast": lambda w, tiles, hero, *v: w.cast(BOX, *v, ignore=hero),
    "query_point": lambda w, tiles, hero, *v: w.query_point(*v, kinds="sensor"),
    "tile": lambda w, tiles, hero, *v: w.tile(tiles, *v),
    "set_tile": lambda w, tiles, hero, *v: w.set_tile(tiles, *v, 77),
    "set_tile with a keyword": lambda w, tiles, hero, *v: w.set_tile(tiles, *v, id=77),
    "sweep": lambda w, tiles, hero, *v: choque.sweep(BOX, *v, WALL),
    "sweep with a keyword": lambda w, tiles, hero, *v: choque.sweep(BOX, *v, b=WALL),
    "Circle": lambda w, tiles, hero, *v: Circle(*v, 5),
    "get": lambda w, tiles, hero, *v: Mask(np.eye(5, k=1)).get(*v),
    "scaled": lambda w, tiles, hero, *v: Mask([[1, 0]]).scaled(*v),
}


def outcome(call, *numbers):
    world = World()
    world.add_solid(WALL)
    world.add_sensor((3, 2, 1, 1))
    tiles = world.add_solid(Tiles(np.arange(16).reshape(4, 4), 8), at=(0, 99))
    return call(world, tiles, world.add_actor(BOX), *numbers), world.checksum()


@pytest.mark.parametrize("name", CALLS)
def test_one_vector_stands_for_two_numbers(name):
    expected = outcome(CALLS[name], 3, 2)
    assert expected != outcome(CALLS[name], 1, 3)
    for form in (tuple, list, pygame.Vector2, np.array):
        assert outcome(CALLS[name], form((3, 2))) == expected


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda w, a: w.move_by(a, 1), TypeError, r"dy must be a number too; .* one vector \(dx, dy\)"),
        (lambda w, a: w.move_by(a, 1, "2"), TypeError, "dy must be a number"),
        (lambda w, a: w.move_by(a, pygame.Vector3()), ValueError, "dx must be a pair .* length is 3"),
        (lambda w, a: w.move_by(a, None), TypeError, "dx must be a pair"),
        (lambda w, a: w.walk(a, (1, 1), 4), TypeError, "after a vector, pass options by name"),
        (lambda w, a: w.move_to(a, (1, "2")), TypeError, r"x\[1\] must be a number"),
        (lambda w, a: w.set_tile(a, 1, 2), TypeError, "id is missing"),
        (lambda w, a: w.set_tile(a, (1, 2)), TypeError, "id is missing"),
        (lambda w, a: w.tile(a, (0.5, 0)), ValueError, r"col\[0\] must be a whole number"),
        (lambda w, a: choque.sweep(BOX, 1, 2), TypeError, "b is missing"),
        (lambda w, a: Circle(1, 2), TypeError, "r is missing"),
    ],
)
def test_a_bad_vector_is_named_and_changes_nothing(call, error, words):
    world = World()
    actor, before = world.add_actor(BOX), world.checksum()
    with pytest.raises(error, match=words):
        call(world, actor)
    assert world.checksum() == before


def test_a_masks_offset_loses_its_fraction_as_in_pygame():
    theirs = pygame.Mask((3, 3), fill=True)
    ours = Mask(theirs)
    for offset in np.random.default_rng(0).uniform(-4, 4, (200, 2)).tolist():
        area = theirs.overlap_area(theirs, offset)
        assert ours.overlap_area(ours, offset) == area
        assert ours.overlaps(ours, pygame.Vector2(offset)) == (area > 0)
    assert (ours.get(2.9, 0), ours.get(3.0, 0)) == (True, False)


@pytest.mark.parametrize("make", [pygame.Rect, pygame.FRect])
def test_pygames_rects_are_read_in_place_as_their_numbers_are(make):
    rects = [make(box) for box in np.random.default_rng(0).uniform((-40, -40, 0, 0), 40, (60, 4)).tolist()]
    boxes = [tuple(rect) for rect in rects]
    assert [choque.overlaps(rects[0], rect) for rect in rects] == [
        choque.overlaps(boxes[0], box) for box in boxes
    ]
    expected = choque.pairs(np.array(boxes[:1], float), np.array(boxes, float))
    assert len(expected) > 1 and np.array_equal(choque.pairs(rects[:1], rects), expected)
    assert np.array_equal(choque.pairs([*rects, boxes[0]]), choque.pairs(np.array([*boxes, boxes[0]], float)))
    with pytest.raises(ValueError, match="negative size"):
        choque.overlaps(rects[0], make(0, 0, -1, 1))


def test_a_subclass_of_pygames_rect_is_asked_for_its_numbers():
    class Far(pygame.Rect):
        def __getitem__(self, index):
            return (99, 99, 1, 1)[index]

    assert choque.overlaps(pygame.Rect(BOX), pygame.Rect(BOX))
    assert not choque.overlaps(pygame.Rect(BOX), Far(BOX))
