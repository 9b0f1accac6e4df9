//! `path` and `steer` in particular scenes.

use choque::{
    Actor, Body, Capsule, Circle, Filter, Kind, PathOptions, Polygon, Rect, Response, Side, SightOptions,
    Solid, World,
};

use crate::scenes::{Xy, center, distance, follow, maze, put, tiles};

fn path(world: &World, actor: Body, goal: Xy) -> Option<Vec<Xy>> {
    world.path(actor, goal, PathOptions::new()).unwrap()
}

/// An actor of 8 px at the origin, among some boxes.
fn among(boxes: &[[i32; 4]]) -> (World, Body) {
    let mut world = World::new();
    boxes.iter().for_each(|&rect| _ = world.add_solid(Rect::from(rect)).unwrap());
    let actor = world.add_actor(Rect::new(-4, -4, 8, 8)).unwrap();
    (world, actor)
}

const PEN: [[i32; 4]; 4] = [[100, -20, 40, 4], [100, 16, 40, 4], [100, -20, 4, 40], [136, -20, 4, 40]];

#[test]
fn a_path_leads_through_corridors_that_just_fit() {
    let ball = Actor::circle(Circle::new(24.0, 88.0, 8.0).unwrap());
    for actor in [Actor::new(Rect::new(20, 84, 8, 8)), Actor::new(Rect::new(16, 80, 16, 16)), ball] {
        let (mut world, _) = maze();
        let actor = world.add_actor(actor).unwrap();
        let points = path(&world, actor, (152.0, 88.0)).unwrap();
        follow(&mut world, actor, &points);
        assert_eq!(center(&world, actor), (152.0, 88.0));
    }
}

#[test]
fn the_places_are_in_line_with_tiles_wherever_those_lie() {
    let mut world = World::new();
    world.add_solid(Solid::new(tiles("##### #..## ##..# #####")).at((3.25, -7.0))).unwrap();
    let actor = world.add_actor(Rect::new(19.25, 9.0, 16.0, 16.0)).unwrap();
    assert_eq!(path(&world, actor, (59.25, 33.0)).unwrap(), [(43.25, 17.0), (43.25, 33.0), (59.25, 33.0)]);
}

#[test]
fn a_path_is_straight_in_the_open_and_tight_round_a_wall() {
    let (mut world, actor) = among(&[]);
    world.add_solid(Polygon::new([(50, -40), (60, -40), (60, 400), (50, 400)]).unwrap()).unwrap();
    assert_eq!(path(&world, actor, (30.0, 77.0)), Some(vec![(30.0, 77.0)]));
    let points = path(&world, actor, (110.0, 0.0)).unwrap();
    assert!(follow(&mut world, actor, &points) < 1.05 * (2.0 * 46f64.hypot(44.0) + 18.0));
}

#[test]
fn a_shut_door_leaves_no_way_until_it_is_dug() {
    let (mut world, walls) = maze();
    let actor = world.add_actor(Rect::new(20, 84, 8, 8)).unwrap();
    assert!(path(&world, actor, (152.0, 88.0)).is_some());
    world.set_tile(walls, 5, 3, 1).unwrap();
    assert_eq!(path(&world, actor, (152.0, 88.0)), None);
    assert_eq!(world.steer(&[actor], (152, 88), 2.0, PathOptions::new()).unwrap(), [(0.0, 0.0)]);
    world.set_tile(walls, 5, 5, 0).unwrap();
    assert_eq!(path(&world, actor, (152.0, 88.0)), Some(vec![(152.0, 88.0)]));
}

#[test]
fn a_swarm_of_several_sizes_finds_the_hero() {
    let (mut world, _) = maze();
    let swarm = [(24, 88, 8), (72, 88, 16), (24, 24, 12)]
        .map(|(x, y, side)| world.add_actor(Rect::new(x - side / 2, y - side / 2, side, side)).unwrap());
    for _ in 0..500 {
        let moves = world.steer(&swarm, (152, 88), 1.5, PathOptions::new()).unwrap();
        world.move_actors(&swarm, &moves, Response::Slide).unwrap();
    }
    assert_eq!(swarm.map(|actor| center(&world, actor)), [(152.0, 88.0); 3]);
}

#[test]
fn a_one_way_gate_is_passed_in_one_direction() {
    let (mut world, actor) = among(&PEN[..3]);
    world.add_solid(Solid::new(Rect::from(PEN[3])).one_way(Side::Left)).unwrap();
    let points = path(&world, actor, (120.0, 0.0)).unwrap();
    follow(&mut world, actor, &points);
    assert_eq!(path(&world, actor, (0.0, 0.0)), None);
}

#[test]
fn a_goal_that_does_not_fit_stands_for_the_nearest_place_within_the_actor_s_size() {
    let (mut world, actor) = among(&[[40, -50, 100, 100]]);
    let ends = [39.0, 44.0, 44.5].map(|x| path(&world, actor, (x, 7.0)));
    assert_eq!(ends, [Some(vec![(36.0, 7.0)]), Some(vec![(36.0, 7.0)]), None]);
    put(&mut world, actor, (41.0, 0.0));
    assert_eq!(path(&world, actor, (0.0, 0.0)), None);

    let mut world = World::with_bounds(Rect::new(-20, -20, 40, 40)).unwrap();
    let actor = world.add_actor(Rect::new(-4, -4, 8, 8)).unwrap();
    assert_eq!([20.0, 1e6].map(|x| path(&world, actor, (x, 0.0))), [Some(vec![(16.0, 0.0)]), None]);
}

#[test]
fn a_goal_in_a_curve_stands_for_a_place_close_beside_it() {
    let mut world = World::new();
    world.add_solid(Circle::new(100.0, 70.0, 30.0).unwrap()).unwrap();
    let ball = world.add_actor(Circle::new(0.0, 0.0, 8.0).unwrap()).unwrap();
    let end = path(&world, ball, (76.0, 52.0)).unwrap()[0];
    assert!(distance(end, (100.0, 70.0)) >= 38.0 && distance(end, (76.0, 52.0)) < 9.0, "{end:?}");
}

#[test]
fn only_what_the_actor_notices_and_the_filter_sees_is_in_the_way() {
    let (mut world, plain) = among(&[]);
    let wall = world.add_solid(Solid::new(Rect::new(40, -9, 8, 18)).layers(2)).unwrap();
    world.add_actor(Actor::new(Rect::new(-9, 40, 18, 8)).blocks(true)).unwrap();
    let spec = || Actor::new(Rect::new(-4, -4, 8, 8));
    let actors = [
        plain,
        world.add_actor(spec().collides_with(1)).unwrap(),
        world.add_actor(spec().owner(wall)).unwrap(),
    ];
    let are_straight = |goal: Xy, filter: Filter<'_>| {
        let moves = world.steer(&actors, goal, 1.0, PathOptions::new().filter(filter)).unwrap();
        Vec::from_iter(moves.iter().map(|&(x, y)| (x * 80.0, y * 80.0) == goal))
    };
    assert_eq!(are_straight((80.0, 0.0), Filter::new()), [false, true, true]);
    assert_eq!(are_straight((80.0, 0.0), Filter::new().ignore(&[wall])), [true; 3]);
    assert_eq!(are_straight((0.0, 80.0), Filter::new()), [true; 3]);
    assert_eq!(are_straight((0.0, 80.0), Filter::new().kinds(&[Kind::Actor])), [false; 3]);
}

#[test]
fn an_actor_steps_off_the_spikes_that_it_is_to_avoid() {
    let (mut world, actor) = among(&[]);
    world.add_sensor(Rect::new(2, -20, 20, 40)).unwrap();
    let options = PathOptions::new().filter(Filter::new().kinds(&[Kind::Solid, Kind::Sensor]));
    assert_eq!(world.path(actor, (-30, 0), options).unwrap().unwrap(), [(-2.0, 0.0), (-30.0, 0.0)]);
    assert_eq!(world.steer(&[actor], (60, 0), 1.0, options).unwrap(), [(-1.0, 0.0)]);
}

#[test]
fn a_pen_in_an_unbounded_world_has_no_way_in_or_out_however_far_the_rest_is() {
    for far in [200, 2_000_000] {
        let (mut world, actor) = among(&[&PEN[..], &[[far, far, 9, 9], [-far, -far, 9, 9]]].concat());
        assert_eq!(path(&world, actor, (120.0, 0.0)), None);
        let round = path(&world, actor, (200.0, 0.0)).unwrap();
        assert!(follow(&mut world, actor, &round) < 210.0);
        put(&mut world, actor, (120.0, 0.0));
        assert_eq!(path(&world, actor, (0.0, 0.0)), None);
        assert_eq!(world.steer(&[actor], (0, 0), 2.0, PathOptions::new()).unwrap(), [(0.0, 0.0)]);
    }
}

#[test]
fn a_search_of_too_many_places_is_refused() {
    let (world, actor) = among(&[[40, -100_000, 8, 200_000], [-90_000, 0, 8, 8]]);
    for goal in [(80, 0), (1_000_000, 1_000_000)] {
        let error = world.path(actor, goal, PathOptions::new()).unwrap_err().to_string();
        assert!(error.contains("more than 16777216 places that are 4.0 px apart"), "{error}");
        assert!(world.steer(&[actor], goal, 1.0, PathOptions::new()).is_err());
    }
    assert!(world.path(actor, (80, 0), PathOptions::new().cell(256.0)).unwrap().is_some());
    assert!(distance(path(&world, actor, (-1e6, 1e6)).unwrap()[0], (-1e6, 1e6)) == 0.0);
}

#[test]
fn bad_arguments_are_named() {
    let (mut world, actor) = among(&[]);
    let wall = world.add_solid(Rect::new(9, 9, 9, 9)).unwrap();
    let error = |actor, goal: Xy, speed, cell| {
        world.steer(&[actor], goal, speed, PathOptions::new().cell(cell)).unwrap_err().to_string()
    };
    for bad in [-1e9, f64::NAN, f64::INFINITY] {
        assert!(error(actor, (bad, 0.0), 1.0, 1.0).starts_with("the goal: "));
        assert!(error(actor, (0.0, 0.0), bad, 1.0).starts_with("the speed: "));
        assert!(error(actor, (0.0, 0.0), 1.0, bad).starts_with("the cell: "));
    }
    assert!(error(actor, (0.0, 0.0), 1.0, 0.0).contains("at least 1/256"));
    assert!(error(wall, (0.0, 0.0), 1.0, 1.0).contains("needs kind actor"));
    assert!(world.path(wall, (0, 0), PathOptions::new()).is_err());
}

/// The JavaScript package has the same test.
#[test]
fn every_platform_gives_the_same_bits() {
    let mut world = World::new();
    world.add_solid(Circle::new(40.0, 3.0, 11.0).unwrap()).unwrap();
    world.add_solid(Capsule::new((70, -30), (85, 20), 4.0).unwrap()).unwrap();
    world
        .add_solid(Polygon::from_rect(Rect::new(20, 25, 30, 9)).unwrap().rotated(25.0, None).unwrap())
        .unwrap();
    let (ball, mut hash) = (world.add_actor(Circle::new(0.0, 0.0, 5.0).unwrap()).unwrap(), 0i32);
    for _ in 0..60 {
        let Rect { x, y, .. } = world.rect(ball).unwrap();
        let seen =
            world.visible((x, y), 120.0, SightOptions::new().facing((3, 1)).angle(200.0)).unwrap().unwrap();
        for value in seen.points().chain(path(&world, ball, (110.0, 7.0)).unwrap()).flat_map(<[f64; 2]>::from)
        {
            hash = hash.wrapping_mul(31).wrapping_add((value * 256.0) as i32);
        }
        let moves = world.steer(&[ball], (110, 7), 1.7, PathOptions::new()).unwrap();
        world.move_actors(&[ball], &moves, Response::Slide).unwrap();
    }
    assert_eq!(hash, -1_827_941_359);
}
