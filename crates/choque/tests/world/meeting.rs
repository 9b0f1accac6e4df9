//! Actors that are inside each other, and how many impacts a move may have.

use choque::{Actor, Body, Circle, MoveOptions, Polygon, Response, SolidsOptions, Walk, World};
use fastrand::Rng;

use crate::scene::*;

fn blocker(world: &mut World, shape: impl Into<Actor>) -> Body {
    world.add_actor(shape.into().blocks(true)).unwrap()
}

#[test]
fn blockers_that_overlap_can_part_but_go_no_deeper() {
    let shape = |x: f64, is_ball: bool| match is_ball {
        true => Actor::from(Circle::new(x + 6.0, 6.0, 6.0).unwrap()),
        false => rect(x, 0, 12, 12).into(),
    };
    for [left_is_ball, right_is_ball] in [[false; 2], [true; 2], [true, false], [false, true]] {
        let mut world = World::new();
        let left = blocker(&mut world, shape(0.0, left_is_ball));
        blocker(&mut world, shape(4.0, right_is_ball));
        let [deeper, away] = [1.0, -3.0].map(|dx| world.move_by(left, (dx, 0.0)).unwrap());
        assert_eq!([deeper, away].map(|it| (it.stuck(), it.rect().x)), [(false, 0.0), (false, -3.0)]);
    }
}

#[test]
fn separation_parts_blockers_that_overlap() {
    let mut world = World::new();
    let twins = [0, 4].map(|x| blocker(&mut world, rect(x, 0, 12, 12)));
    world.move_actors(&twins, &world.separation(&twins).unwrap(), Response::Slide).unwrap();
    assert!(world.pairs(!0, !0).unwrap().is_empty());
}

#[test]
fn a_guard_that_walks_into_a_hero_at_a_wall_does_not_freeze_him() {
    let (mut world, hero) = boxes(&[[52, -50, 10, 100]], [40, 0, 12, 12]);
    let guard = blocker(&mut world, rect(27, 0, 12, 12));
    world.move_by(guard, (1.5, 0.0)).unwrap();
    assert_eq!(outcome(&world.move_by(hero, (0.0, 2.0)).unwrap()), ((40.0, 2.0), vec![]));
}

#[test]
fn a_hero_walks_out_of_a_crate_that_fell_on_him() {
    let (mut world, hero) = boxes(&[[-100, 100, 300, 20]], [20, 84, 12, 16]);
    let barrel = blocker(&mut world, rect(18, 40, 16, 16));
    world.walk(barrel, (0.0, 100.0), Walk::new()).unwrap();
    assert!((0..20).all(|_| world.walk(hero, (2.0, 0.25), Walk::new()).unwrap().on_floor()));
    assert!(at(&world, hero).0 >= 60.0);
}

#[test]
fn a_hero_inside_a_crate_rides_the_lift_with_it() {
    let (mut world, hero) = boxes(&[[0, 16, 64, 8]], [2, 0, 12, 16]);
    let barrel = blocker(&mut world, rect(0, 0, 16, 16));
    let shoved = world.move_solids(&[solid(&world, 0)], &[(1.0, -2.0)]).unwrap();
    assert_eq!(
        (shoved.carried(), shoved.crushed(), at(&world, hero)),
        (&[hero, barrel][..], &[][..], (3.0, -2.0))
    );
}

#[test]
fn no_blocker_of_a_swarm_that_is_spawned_at_random_is_stuck() {
    let (mut rng, mut world) = (Rng::with_seed(1), World::new());
    let swarm: Vec<_> =
        (0..2000).map(|_| blocker(&mut world, rect(rng.i32(0..800), rng.i32(0..800), 12, 12))).collect();
    let deltas: Vec<_> = swarm.iter().map(|_| (rng.i32(-2..=2), rng.i32(-2..=2))).collect();
    let before = world.pairs(!0, !0).unwrap().len();
    assert!((0..10).all(|_| world.move_actors(&swarm, &deltas, Response::Slide).unwrap().stuck().is_empty()));
    assert!(world.pairs(!0, !0).unwrap().len() * 2 < before);
}

#[test]
fn a_lift_crushes_nobody_under_an_open_sky() {
    let (mut world, _) = boxes(&[[0, 100, 64, 8]], [99, 0, 1, 1]);
    let (barrel, hero) =
        (blocker(&mut world, rect(10, 84, 16, 16)), blocker(&mut world, rect(12, 67.5, 12, 16)));
    let (lift, mut firm) = ([solid(&world, 0)], world.copy());
    assert_eq!(
        (world.move_solids(&lift, &[(0, -1)]).unwrap().crushed(), at(&world, hero).1),
        (&[][..], 67.0)
    );
    assert_eq!(
        firm.move_solids_with(&lift, &[(0, -1)], SolidsOptions::new().push(0)).unwrap().crushed(),
        [barrel]
    );
}

#[test]
fn a_slide_round_a_fine_curve_is_not_cut_short() {
    let [coarse, fine] = [32, 256].map(|sides| {
        let angles = (0..=sides).map(|at| std::f64::consts::PI * f64::from(at) / f64::from(sides));
        let arc = angles.map(|angle| (100.0 * angle.cos(), 100.0 * angle.sin()));
        let bowl = Polygon::new(arc.chain([(-110.0, 0.0), (-110.0, 120.0), (110.0, 120.0), (110.0, 0.0)]));
        let (mut world, _) = with([bowl.unwrap()], [0, 0, 1, 1]);
        let ball = world.add_actor(Circle::new(0.0, 95.8, 4.0).unwrap()).unwrap();
        world.move_by(ball, (30.0, 0.0)).unwrap().rect().x
    });
    assert!((coarse - fine).abs() < 1.0, "{coarse} {fine}");
}

#[test]
fn a_bounce_down_a_corridor_goes_the_whole_way_or_ends_at_its_1024th_impact() {
    let (mut world, ball) = boxes(&[[-10, -10, 9000, 10], [-10, 6, 9000, 10]], [0, 1, 4, 4]);
    assert_eq!(world.move_with(ball, (100, 100), Response::Bounce).unwrap().rect().x, 100.0);
    assert_eq!(world.move_with(ball, (5000, 5000), Response::Bounce).unwrap().hits().len(), 1024);
}

#[test]
fn a_crate_that_is_sunk_in_a_wall_is_not_freed_into_its_pusher() {
    let mut world = World::new();
    world.add_solid(rect(14, -50, 20, 100)).unwrap();
    let [hero, sunk] =
        [0, 8].map(|x| world.add_actor(Actor::new(rect(x, 0, 8, 8)).blocks(true).layers(3)).unwrap());
    let moved = world.move_with(hero, (2, 0), MoveOptions::new().push(2)).unwrap();
    assert_eq!((moved.rect(), world.rect(sunk).unwrap()), (rect(0, 0, 8, 8), rect(8, 0, 8, 8)));
}
