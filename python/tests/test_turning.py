"""Gravity on any side, turns and lossy bounces reach the library with their arguments."""

import pickle

import pytest

from choque import Capsule, Circle, Mask, World


def test_down_floor_and_the_default_anchor():
    world = World()
    world.add_solid((0, 0, 40, 8), tag="roof")
    hero = world.add_actor((10, 30, 12, 16), down="top")
    assert world.floor(hero) is None and world.walk(hero, 0, -50).on_floor
    assert (world.floor(hero).tag, world.floor(hero).normal) == ("roof", (0, 1))
    assert world.resize(hero, 12, 8) and world.rect(hero) == (10, 8, 12, 8)
    world.set_down(hero, "left")
    assert pickle.loads(pickle.dumps(world)).down(hero) == "left"
    with pytest.raises(ValueError, match="side must be one of 'top'"):
        world.set_down(hero, "up")


def test_a_turn_takes_the_options_of_move_solids():
    world = World()
    seesaw, hero = world.add_solid((-100, 0, 200, 8)), world.add_actor((80, -12, 8, 12))
    assert world.copy().turn(seesaw, -6).carried == [hero]
    assert world.turn(seesaw, -6, about=(0, 0), carry=False).pushed == [hero]
    with pytest.raises(ValueError, match="tiles and masks can't turn"):
        world.turn(world.add_solid(Mask([[1]])), 1)
    assert Capsule((0, 0), (10, 0), 2).rotated(90, about=(0, 0)) == Capsule((0, 0), (0, 10), 2)


def test_each_deflect_takes_bounce_and_friction():
    world = World()
    floor, ball = world.add_solid((-50, 0, 100, 8)), world.add_actor(Circle(0, -6, 4))
    moves, move = world.copy().move_actors([ball], [(4, 10)]), world.move_by(ball, 4, 10)
    assert move.deflect((4, 10), bounce=0.5, friction=0.25) == (3, -5)
    assert moves.deflect([(4, 10)], bounce=0.5, friction=0.25).tolist() == [[3, -5]]
    shoved = pickle.loads(pickle.dumps(world.move_solids([floor], [(0, -1)])))
    assert shoved.deflect(ball, (4, 0)) == (4, -1)
    assert shoved.deflect(ball, (4, 0), bounce=1, friction=0.5, dt=0.5) == (3, -4)
    with pytest.raises(ValueError, match=r"friction: 2\.0 is not a number from 0 to 1"):
        move.deflect((0, 0), friction=2)
