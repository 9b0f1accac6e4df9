//! `move_actors` in a crush, and the velocities after it.

use choque::{Actor, Body, Circle, Other, Rect, Response, Side, Solid, Tiles, Walk, World};
use fastrand::Rng;

use crate::scene::{polygon, rect, with};

#[test]
fn a_bulk_move_equals_the_same_moves_one_by_one() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let grain = [1.0, 4.0, 0.001][seed as usize % 3];
        let grid: Vec<Vec<u32>> = (0..40)
            .map(|_| (0..40).map(|_| [0, 0, 0, 0, 0, 1, 1, rng.u32(..3)][rng.usize(..8)]).collect())
            .collect();
        let tiles = Tiles::new(&grid, (8.0, 8.0)).unwrap();
        let mut length = |low: f64, high: f64| ((low + rng.f64() * (high - low)) / grain).round() * grain;
        let mut random_box = |least: f64| {
            Rect::new(length(0.0, 300.0), length(0.0, 300.0), length(least, 14.0), length(least, 14.0))
        };
        let mut world = World::new();
        let mut actors: Vec<_> =
            (0..30).map(|_| world.add_actor(Actor::new(random_box(4.0)).blocks(true)).unwrap()).collect();
        world
            .add_solid(Solid::new(if seed % 2 == 0 { tiles.one_way(2, Side::Top) } else { tiles }).tag(9))
            .unwrap();
        (0..60).for_each(|tag| _ = world.add_solid(Solid::new(random_box(0.0)).tag(tag)).unwrap());
        actors.extend((0..60).map(|_| world.add_actor(Actor::new(random_box(4.0)).blocks(true)).unwrap()));
        let mut single = world.copy();
        for frame in 0..30 {
            let deltas: Vec<_> = actors.iter().map(|_| (length(-6.0, 8.0), length(-6.0, 8.0))).collect();
            let response = if frame % 10 == 9 { Response::Bounce } else { Response::Slide };
            let moves = world.move_actors(&actors, &deltas, response).unwrap();
            let mut hits = Vec::new();
            for (index, (&actor, &delta)) in (0..).zip(actors.iter().zip(&deltas)) {
                let moved = single.move_with(actor, delta, response).unwrap();
                assert_eq!(moves.rects()[index as usize], moved.rect(), "seed {seed}: {delta:?} {moved:?}");
                hits.extend(moved.hits().iter().map(|&hit| (index, hit)));
            }
            assert!(moves.hits() == hits && world.checksum() == single.checksum(), "seed {seed}");
        }
    }
}

#[test]
fn a_crowd_deflects_as_each_of_its_moves_does() {
    let slope = polygon(&[(0, 100), (100, 0), (100, 100)]);
    let (mut world, cornered) = with([rect(-9, 0, 9, 99), rect(0, -9, 99, 9)], [1, 1, 4, 4]);
    world.add_solid(slope).unwrap();
    let [sliding, buried] = [40, 80].map(|at| world.add_actor(rect(at, at, 4, 4)).unwrap());
    let (actors, velocities) = ([cornered, sliding, buried], [(-3.0, -3.0), (0.0, 20.0), (1.0, 1.0)]);
    for response in [Response::Slide, Response::Stop, Response::Bounce] {
        let mut alone = world.copy();
        let each =
            |(&actor, &velocity)| alone.move_with(actor, velocity, response).unwrap().deflect(velocity);
        let expected: Vec<_> = actors.iter().zip(&velocities).map(each).collect();
        let moves = world.copy().move_actors(&actors, &velocities, response).unwrap();
        assert_eq!(moves.deflect(&velocities).unwrap(), expected);
        assert_eq!(expected[0] == (3.0, 3.0), response == Response::Bounce);
        assert!(moves.deflect(&velocities[1..]).unwrap_err().to_string().contains("2 for 3 actors"));
    }
}

/// Blocking boxes of 12 px at these places along x, and a wall at 100.
fn row(places: &[i32]) -> (World, Vec<Body>) {
    let mut world = World::new();
    world.add_solid(rect(100, -50, 9, 100)).unwrap();
    let add = |&x: &i32| world.add_actor(Actor::new(rect(x, 0, 12, 12)).blocks(true)).unwrap();
    let actors = places.iter().map(add).collect();
    (world, actors)
}

/// The speeds along x after a frame.
fn speeds_after(places: &[i32], speeds: &[f64], response: Response) -> Vec<f64> {
    let ((mut world, actors), velocities) = (row(places), Vec::from_iter(speeds.iter().map(|&vx| (vx, 0.0))));
    let moves = world.move_actors(&actors, &velocities, response).unwrap();
    moves.deflect(&velocities).unwrap().iter().map(|velocity| velocity.0).collect()
}

#[test]
fn a_queue_keeps_its_speed_and_stops_at_a_wall_in_any_order() {
    let (mut places, mut rng) = ([0, 12, 24, 36, 48], Rng::with_seed(1));
    for _ in 0..50 {
        assert_eq!(speeds_after(&places, &[2.0; 5], Response::Slide), [2.0; 5], "{places:?}");
        assert_eq!(speeds_after(&places.map(|x| x + 40), &[2.0; 5], Response::Slide), [0.0; 5], "{places:?}");
        rng.shuffle(&mut places);
    }
}

#[test]
fn a_slide_into_a_member_only_takes_speed_away() {
    assert_eq!(speeds_after(&[0, 13], &[5.0, 0.3], Response::Slide), [0.3, 0.3]);
    assert_eq!(speeds_after(&[0, 13], &[2.0, 7.0], Response::Slide), [2.0, 7.0]);
    assert_eq!(speeds_after(&[0, 13], &[2.0, -2.0], Response::Slide), [0.0, 0.0]);
    assert_eq!(speeds_after(&[0, 13], &[2.0, 2.0], Response::Stop), [0.0, 2.0]);
}

#[test]
fn members_that_are_closing_trade_speed_once() {
    assert_eq!(speeds_after(&[0, 13], &[5.0, 0.0], Response::Bounce), [0.0, 5.0]);
    // Here each hits the other.
    assert_eq!(speeds_after(&[0, 13], &[2.0, -3.0], Response::Bounce), [-3.0, 2.0]);
}

#[test]
fn balls_at_one_velocity_keep_it() {
    let mut world = World::new();
    let ball = |x| Actor::from(Circle::new(x, 0.0, 6.0).unwrap()).blocks(true);
    let balls = [0.0, 14.0].map(|x| world.add_actor(ball(x)).unwrap());
    let moves = world.move_actors(&balls, &[(5, 0); 2], Response::Bounce).unwrap();
    assert_eq!((moves.hits().len(), moves.deflect(&[(5, 0); 2]).unwrap()), (1, vec![(5.0, 0.0); 2]));
}

#[test]
fn a_blocker_outside_the_call_is_a_wall() {
    let (mut world, actors) = row(&[0, 13]);
    let moves = world.move_actors(&actors[..1], &[(5, 1)], Response::Bounce).unwrap();
    assert_eq!(moves.deflect(&[(5, 1)]).unwrap(), [(-5.0, 1.0)]);
}

#[test]
fn a_stack_of_walkers_falls_together_and_rests_together() {
    for (floor, speed) in [(200, 3.0), (36, 0.0)] {
        let mut world = World::new();
        world.add_solid(rect(-50, floor, 100, 9)).unwrap();
        let stack =
            [0, 12, 24].map(|y| world.add_actor(Actor::new(rect(0, y, 12, 12)).blocks(true)).unwrap());
        let moves = world.walk_actors(&stack, &[(0, 3); 3], Walk::new()).unwrap();
        assert_eq!(moves.deflect(&[(0, 3); 3]).unwrap(), [(0.0, speed); 3]);
    }
}

#[test]
fn a_call_may_fail_before_the_turn_of_a_member_that_was_hit() {
    let (mut world, actors) = row(&[0, 12, 88]);
    let respond = |other: Other| {
        if actors.iter().any(|&it| other.body() == it) { Response::Slide } else { Response::Bounce }
    };
    let failed =
        world.walk_actors(&[actors[0], actors[2], actors[1]], &[(2, 0); 3], Walk::new().respond(respond));
    assert!(failed.unwrap_err().to_string().contains("a walk can't bounce"));
}
