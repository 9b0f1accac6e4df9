import copy
import math

import numpy as np
import pytest

import choque
from choque import Mask, Polygon, Tiles, World


def crowd():
    world, random = World(bounds=(0, 0, 160, 160)), np.random.default_rng(0)
    world.add_solid(Tiles(random.random((10, 10)) < 0.2, 16), tag="rock")
    world.add_sensor((40, 40, 60, 60))
    actors = [world.add_actor((x, y, 5, 5), blocks=x > 80) for x, y in random.uniform(0, 150, (80, 2))]
    return world, actors, random.integers(-20, 20, (80, 2))


def test_a_move_reports_what_it_met():
    world = World(bounds=(0, 0, 320, 320))
    wall = world.add_solid(Tiles([[0, 0], [0, 7]], (32, 32)), at=(128, 64), tag="wall")
    coin, orc = world.add_sensor((200, 100, 8, 8)), world.add_actor((256, 96, 32, 32))
    move = world.move_by(orc, -128, 0)
    (hit,) = move.hits
    assert (hit.body, hit.tag, hit.point, hit.normal, hit.time, hit.cell) == (
        wall,
        "wall",
        (192, 112),
        (1, 0),
        0.5,
        (1, 1),
    )
    assert (move.rect, move.crossed, move.stuck) == ((192, 96, 32, 32), [coin], False)
    assert (move.on_floor, move.on_wall, move.on_ceiling, move.deflect((-3, 2))) == (
        False,
        True,
        False,
        (0, 2),
    )
    assert [hit.body for hit in world.touching(orc, "left")] == [wall]
    edge = world.move_by(orc, 0, 1000)
    assert (edge.hits[0].body, edge.hits[0].tag, edge.on_floor, world.on_floor(orc)) == (
        None,
        None,
        True,
        True,
    )
    assert "tag='wall'" in repr(move) and repr(world) == "World(solids: 1, actors: 1, sensors: 1)"


@pytest.mark.parametrize(
    ("response", "corner", "crossed"),
    [
        ("slide", (10, 20), 0),
        ("stop", (10, 10), 0),
        ("bounce", (0, 20), 0),
        ("cross", (20, 20), 1),
        ("ignore", (20, 20), 0),
    ],
)
def test_responses_by_name_and_by_function(response, corner, crossed):
    for given in (response, lambda other: response):
        world = World()
        world.add_solid((14, 0, 2, 100))
        move = world.move_by(world.add_actor((0, 0, 4, 4)), 20, 20, given)
        assert (move.rect[:2], len(move.crossed)) == (corner, crossed)


@pytest.mark.parametrize("response", ["bounce", lambda other: "stop" if other.tag else "cross"])
def test_move_actors_is_move_by_on_each(response):
    world, actors, deltas = crowd()
    twin = world.copy()
    singles = [twin.move_by(actor, *delta, response) for actor, delta in zip(actors, deltas, strict=True)]
    moves = world.move_actors(np.array(actors), deltas, response)
    assert world.checksum() == twin.checksum() and world.events() == twin.events()
    assert moves.rects.tolist() == [list(move.rect) for move in singles]
    assert moves.stuck.tolist() == [i for i, move in enumerate(singles) if move.stuck] != []
    crossed = [(i, body) for i, move in enumerate(singles) for body in move.crossed if body not in actors]
    assert moves.crossed.tolist() == crossed != []
    hits = [
        (i, h.body, h.point, h.normal, h.time, h.cell) for i, move in enumerate(singles) for h in move.hits
    ]
    assert (
        [(h.index, h.body, tuple(h.point), tuple(h.normal), h.time, h.cell) for h in moves.hits] == hits != []
    )


def test_a_response_function_is_asked_about_the_bounds():
    world, seen = World(bounds=(0, 0, 50, 50)), []
    move = world.move_by(world.add_actor((40, 20, 4, 4)), 10, 1, lambda other: seen.append(other) or "bounce")
    assert move.deflect((10, 1)) == (-10, 1)
    assert [(other.body, other.tag, other.layers) for other in seen] == [(None, None, 0)]


def test_a_swarm_crosses_only_those_outside_it():
    world = World()
    hero, *sparks = (world.add_actor((0, 0, 2, 2)) for _ in range(301))
    assert world.move_actors(sparks, [(1, 0)] * 300).crossed.tolist() == [(i, hero) for i in range(300)]


@pytest.mark.parametrize(("response", "after"), [("slide", [1, 1]), ("bounce", [1, 4])])
def test_a_hit_on_a_member_is_judged_by_both_velocities(response, after):
    world, velocities = World(), [(4, 0), (1, 0)]
    two = [world.add_actor((x, 0, 8, 8), blocks=True) for x in (0, 9)]
    assert world.move_actors(two, velocities, response).deflect(velocities)[:, 0].tolist() == after


def test_moving_nobody():
    moves = World().move_actors([], [])
    assert (moves.rects.shape, moves.hits.normal.shape, len(moves.crossed)) == ((0, 4), (0, 2), 0)


@pytest.mark.parametrize("count", [3, 500])
def test_a_response_function_reads_the_world_and_is_asked_once(count):
    world, seen = World(), []
    panes = [world.add_solid((x, 0, 1, 9), layers=4, tag=x) for x in range(10, 10 + count)]

    def respond(other):
        seen.append((other.body, other.tag, other.layers))
        return "stop" if world.rect(other.body).x == 9 + count else "cross"

    assert world.move_by(world.add_actor((0, 0, 2, 2)), 999, 0, respond).crossed == panes[:-1]
    assert sorted(seen) == [(pane, world.tag(pane), 4) for pane in panes]


@pytest.mark.parametrize(
    ("fail", "error", "words"),
    [
        (lambda world, other: 1 / 0, ZeroDivisionError, "division"),
        (
            lambda world, other: world.add_solid((0, 0, 1, 1)),
            RuntimeError,
            "read the world but not change it",
        ),
        (lambda world, other: None, TypeError, "response function's result must be one of 'slide'"),
    ],
)
def test_a_failing_response_function_leaves_the_world_unchanged(fail, error, words):
    world, actors, deltas = crowd()
    twin, turns = world.copy(), iter(range(30))
    with pytest.raises(error, match=words):
        world.move_actors(
            actors, deltas, lambda other: "slide" if next(turns, None) is not None else fail(world, other)
        )
    with pytest.raises(error, match=words):
        world.move_by(actors[0], 100, 100, lambda other: fail(world, other))
    assert world.checksum() == twin.checksum() and world.events() == twin.events()


def test_each_aid_of_walking():
    def walk(solid, dx, dy, one_way=None, floor=(0, 10, 12, 4), **aid):
        ends = []
        for given in ({}, aid):
            world = World()
            world.add_solid(floor, one_way=one_way)
            world.add_solid(solid)
            ends.append(world.walk(world.add_actor((0, 0, 10, 10)), dx, dy, **given).rect[:2])
        return ends

    assert walk((12, 8, 50, 9), 6, 0, step_up=2) == [(2, 0), (6, -2)]
    assert walk((12, 13, 50, 9), 14, 0, snap_down=3) == [(14, 0), (14, 3)]
    assert walk((8, -9, 50, 7), 0, -6, corner_nudge=2) == [(0, -2), (-2, -6)]
    assert walk((0, 90, 1, 1), 0, 5, "top", drop_through=True) == [(0, 0), (0, 5)]


def test_max_slope_decides_what_is_floor():
    world = World()
    world.add_solid(Polygon(np.int32([[[0, 100]], [[50, 0]], [[50, 100]]])))  # as cv2.findContours gives it
    climber, other = (world.add_actor((10, 0, 4, 4), max_slope=slope) for slope in (2, 1))
    assert world.walk(climber, 0, 80).on_floor and not world.walk(other, 0, 80).on_floor


def test_solids_carry_push_and_crush():
    world = World(bounds=(0, 0, 40, 40))
    lift = world.add_solid((0, 20, 20, 10))
    rider, victim = world.add_actor((0, 16, 4, 4)), world.add_actor((30, 22, 8, 4))
    shoved = world.move_solids([lift], [(15, 0)])
    assert (shoved.carried, shoved.pushed, shoved.crushed) == ([rider], [victim], [victim])


def test_queries_and_their_filters():
    world = World()
    solid, actor = world.add_solid((10, 0, 5, 5), tag="near"), world.add_actor((12, 0, 5, 5), layers=2)
    sensor = world.add_sensor(Mask([[1] * 5] * 5), at=(13, 0), layers=4)
    area, ray = (0, 0, 50, 5), ((0, 2), (100, 2))
    assert world.query(area) == world.query_point(14, 1) == world.bodies() == sorted({sensor, actor, solid})
    assert world.query(area, layers=~2) == world.query(area, ignore=actor) == [solid, sensor]
    assert world.query_point(14, 1, kinds="actor") == world.query(area, ignore={solid, sensor}) == [actor]
    assert world.raycast(*ray).tag == "near" and world.raycast(*ray, layers=8) is None
    assert [hit.time for hit in world.raycast_all(*ray, kinds=["actor", "sensor"])] == [0.12, 0.13]
    assert [hit.body for hit in world.cast((0, 0, 2, 2), 50, 0)] == [solid, actor]
    assert len(world.pairs()) == 3 and world.pairs(layers_a=4, layers_b=1) == [(sensor, solid)]


def test_edits():
    world = World()
    ground = world.add_solid(Tiles([[1, 2, 3]], 8, shapes={1: [(0, 4, 8, 4)], 3: []}, one_way={2: "bottom"}))
    assert [bool(world.raycast((x, -5), (x, 7))) for x in (4, 12, 20)] == [True, False, False]
    world.set_tile(ground, 20.0 // 8, 0, 9)
    assert world.tile(ground, 2, 0) == 9
    actor = world.add_actor((0, 0, 4, 4))
    world.move_to(actor, 18, -4)
    assert world.resize(actor, 2, 8) and world.rect(actor) == (19, -8, 2, 8)
    assert not world.resize(actor, 2, 9, anchor="top_left")
    world.set_layers(actor, collides_with=2)
    assert not world.on_floor(actor)
    world.set_layers(ground, layers=2)
    assert world.on_floor(actor)
    world.remove(actor)
    assert actor not in world and ground in world and "ground" not in world


def test_a_whole_game_can_be_deep_copied():
    world, actors, deltas = crowd()
    game = [
        actors,
        Polygon([(0, 0), (1, 1)]),
        Tiles([[1]], 8),
        world.move_by(actors[0], 0, 999),
        world.events(),
    ]
    twin, copied = copy.deepcopy((world, game))
    assert copied == game
    twin.move_actors(copied[0], deltas)
    assert twin.checksum() != world.checksum() == copy.copy(world).checksum()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda w, s, a: w.move_by(s, 1, 1), ValueError, "kind solid"),
        (lambda w, s, a: w.move_by("orc", 1, 1), TypeError, "actor must be a Body, not str"),
        (lambda w, s, a: w.move_by(a, (1, 1), 1), TypeError, "dx must be a number"),
        (lambda w, s, a: w.move_by(a, math.nan, 1), ValueError, "NaN"),
        (lambda w, s, a: w.move_by(a, 1, 1, "touch"), ValueError, "response must be one of .* not 'touch'"),
        (lambda w, s, a: w.move_actors([a, a], [(1, 1), (1e9, 0)]), ValueError, "move 1"),
        (lambda w, s, a: w.move_actors([a, a], [(1, 1)], lambda other: "stop"), ValueError, "1 for 2 actors"),
        (lambda w, s, a: w.move_actors([a, 3], np.ones((2, 2))), TypeError, r"actors\[1\]"),
        (lambda w, s, a: w.move_solids([s], np.ones((1, 3))), ValueError, "deltas must have the shape"),
        (lambda w, s, a: w.set_layers(s, 2, collides_with=2), ValueError, "kind solid"),
        (lambda w, s, a: w.set_layers(a, 2**32), ValueError, "layers"),
        (lambda w, s, a: w.set_tile(s, 0, 0, -1), ValueError, "id must be"),
        (lambda w, s, a: w.add_solid([(0, 0), (1, 1), (1, 0)]), ValueError, "shape must be .* a Polygon"),
        (lambda w, s, a: w.add_solid((0, 0, 1, 1), one_way=True), TypeError, "one_way"),
        (lambda w, s, a: w.add_actor((0, 0, 0, 1)), ValueError, "the actor"),
        (lambda w, s, a: w.query((0, 0, 1, 1), kinds=["wall"]), ValueError, r"kinds\[0\]"),
        (lambda w, s, a: World().rect(a), ValueError, "not in this world"),
        (lambda w, s, a: Tiles([[0, -1]], 8), ValueError, r"grid\[0\]\[1\] is -1"),
        (lambda w, s, a: Tiles([[0.5]], 8), ValueError, r"grid\[0\]\[0\]"),
        (lambda w, s, a: Tiles([[1]], 0.1), ValueError, "tile size"),
        (lambda w, s, a: Tiles([[1]], 8, shapes={1: [None]}), TypeError, r"shapes\[1\]\[0\]"),
        (lambda w, s, a: Polygon([(0, 0), (9, 9), (9, 0), (0, 9)]), ValueError, "polygon"),
        (lambda w, s, a: choque.Body(), TypeError, "Body"),
    ],
)
def test_an_error_names_its_cause_and_changes_nothing(call, error, words):
    world = World()
    solid, actor = world.add_solid((9, 9, 9, 9)), world.add_actor((0, 0, 4, 4))
    before = world.checksum()
    with pytest.raises(error, match=words):
        call(world, solid, actor)
    assert world.checksum() == before


@pytest.mark.parametrize("response", ["bounce", lambda other: "bounce"])
def test_a_crowd_is_deflected_by_all_of_each_actors_hits(response):
    world = choque.World()
    for shape in [(-9, 0, 9, 99), (0, -9, 99, 9), choque.Polygon([(0, 100), (100, 0), (100, 100)])]:
        world.add_solid(shape)
    actors = [world.add_actor((at, at, 4, 4)) for at in (1, 40)]
    velocities = np.array([[-3, -3], [0, 20]])
    moves = world.move_actors(actors, velocities, response)
    assert moves.deflect(velocities) == pytest.approx(np.array([[3, 3], [-20, 0]]))
    with pytest.raises(ValueError, match="1 for 2 actors"):
        moves.deflect([(1, 1)])


def test_a_body_gives_its_kind_layers_and_pieces():
    world = choque.World()
    ledge = world.add_solid((1, 2, 3, 4), one_way="top", layers=6)
    (piece,) = world.pieces(ledge, (0, 0, 9, 9))
    assert (world.kind(ledge), world.layers(ledge), piece.one_way) == ("solid", 6, "top")
    assert piece.points == [(1, 2), (4, 2), (4, 6), (1, 6)]


def test_a_move_shows_what_it_pushed_only_if_it_did():
    world = World()
    hero, barrel = world.add_actor((0, 0, 8, 8)), world.add_actor((8, 0, 8, 8), blocks=True, layers=2)
    assert f"crossed=[], pushed=[{barrel!r}], stuck=False" in repr(world.move_by(hero, 1, 0, push=2))
    assert "crossed=[], pushed=[], stuck=False" in repr(world.move_by(hero, -1, 0, push=2))


def test_a_hero_pushes_and_a_crowd_walks():
    world = World(bounds=(0, 0, 99, 32))
    hero, barrel = world.add_actor((0, 24, 8, 8)), world.add_actor((8, 24, 8, 8), blocks=True, layers=2)
    assert world.walk(hero, 3, 0.5, push=2).pushed == world.move_by(hero, 1, 0, push=2).pushed == [barrel]
    moves = world.walk_actors([hero, barrel], [(1, 1), (0, -99)], push=2, step_up=2)
    assert (moves.pushed.index.tolist(), moves.pushed.body.tolist()) == ([0], [barrel])
    assert (moves.on_floor.tolist(), moves.on_wall.tolist()) == ([True, False], [True, False])
    assert moves.on_ceiling.tolist() == [False, True]
    assert moves.deflect([(1, 1), (0, -99)]).tolist() == [[1, 0], [0, 0]]
    with pytest.raises(ValueError, match="can't bounce"):
        world.walk(hero, 1, 0, response="bounce")


def test_bullets_doors_and_swarms():
    world = World()
    shooter, enemy = (world.add_actor((x, 0, 16, 16), layers=2) for x in (0, 10))
    bullet = world.add_actor((0, 6, 4, 4), owner=shooter)
    assert (world.owner(bullet), world.move_by(bullet, 99, 0, stop_at=2).hits[0].body) == (shooter, enemy)
    assert world.separation([shooter, enemy]).tolist() == [[-3, 0], [3, 0]]
    door = world.add_solid((-60, 16, 60, 16))
    assert world.move_solids([door], [(2, 0)], carry=False).carried == []
    assert world.move_by(shooter, 0, 5, corner_nudge=4).rect[:2] == (2, 3)
    world.move_to(shooter, -30, 16)
    assert (world.push_out(shooter, 15), world.push_out(shooter, 16)) == (False, True)


def test_solids_and_their_moves_may_be_the_keys_and_values_of_a_dict():
    world = World()
    lifts = {world.add_solid((0, 0, 8, 8)): (1, 0)}
    world.move_solids(lifts, lifts.values())
    assert world.rects(lifts).tolist() == [[1, 0, 8, 8]]
    assert world.query((0, 0, 9, 9), ignore=lifts) == []


def test_a_blade_senses_only_a_hurtbox_which_is_removed_once():
    world = World()
    hero, foe = world.add_actor((0, 0, 8, 8)), world.add_actor((40, 0, 8, 8))
    blade = world.add_sensor((8, 0, 12, 8), on=hero, collides_with=8)
    hurtbox = world.add_sensor((0, -20, 8, 21), on=foe, layers=8)
    assert [world.collides_with(sensor) for sensor in (blade, hurtbox)] == [8, None]
    world.move_by(hero, 24, 0)
    assert [world.remove(body) for body in (foe, foe, hurtbox)] == [True, False, False]
    events = [(event.kind, event.sensor, event.actor) for event in world.events()]
    assert events == [("enter", blade, hurtbox), ("exit", blade, hurtbox)]
    world.set_layers(blade, collides_with=3)
    assert world.collides_with(blade) == 3


def test_grid_blocks_what_the_bounds_shut_off():
    assert World(bounds=(0, 0, 32, 16)).grid((0, 0, 48, 16), 16).tolist() == [[False, False, True]]


def test_a_riding_sensor_is_swept_by_relative_motion():
    world = World()
    hero, bat = world.add_actor((0, 0, 8, 8)), world.add_actor((30, -8, 4, 4))
    world.add_sensor((0, -10, 8, 10), on=hero)
    world.move_actors([hero, bat], [(60, 0), (60, 0)])
    assert world.events() == []
    world.move_by(hero, 60, 0)
    assert [event.kind for event in world.events()] == ["enter", "exit"]
