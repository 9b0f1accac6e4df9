//! Lossy bounces and friction.

use choque::{Actor, Circle, DeflectOptions, Filter, Rect, Response, Shape, Walk, World};

use crate::scene::*;

fn bounce(share: f64) -> DeflectOptions {
    DeflectOptions::new().bounce(share)
}

fn ball(x: f64, y: f64, radius: f64) -> Actor {
    Actor::circle(Circle::new(x, y, radius).unwrap()).blocks(true)
}

#[test]
fn a_bounce_is_the_same_whatever_the_response_was() {
    for response in [Some(Response::Slide), Some(Response::Stop), Some(Response::Bounce), None] {
        let mut world = World::new();
        world.add_solid(rect(-50, 0, 100, 8)).unwrap();
        let (ball, velocity) = (world.add_actor(ball(0.0, -6.0, 4.0)).unwrap(), (4.0, 10.0));
        let moved = match response {
            Some(response) => world.move_with(ball, velocity, response),
            None => world.walk(ball, velocity, Walk::new()),
        };
        let after = |options| moved.as_ref().unwrap().deflect_with(velocity, options).unwrap();
        assert_eq!([after(bounce(0.5).friction(0.25)), after(bounce(2.0))], [(3.0, -5.0), (4.0, -20.0)]);
    }
}

#[test]
fn friction_alone_leaves_the_response_its_effect_and_is_bounded_by_the_impact() {
    let (mut world, hero) = boxes(&[[-50, 0, 100, 8]], [0, -8, 8, 8]);
    let moved = world.walk(hero, (4.0, 0.5), Walk::new()).unwrap();
    assert_eq!(moved.deflect_with((4.0, 0.5), DeflectOptions::new().friction(0.5)), Ok((3.75, 0.0)));
}

#[test]
fn a_lossy_ball_comes_to_rest_and_rolls_down_a_ramp() {
    let last_places = |ground: Shape, share| {
        let mut world = World::new();
        world.add_solid(ground).unwrap();
        let (ball, mut velocity) = (world.add_actor(ball(20.0, -40.0, 4.0)).unwrap(), (0.0, 0.0));
        let places = (0..900).map(|_| {
            velocity.1 += 0.2;
            let moved = world.move_by(ball, velocity).unwrap();
            velocity = moved.deflect_with(velocity, bounce(share)).unwrap();
            moved.rect().center()
        });
        places.skip(850).collect::<Vec<_>>()
    };
    for share in [0.0, 0.6, 0.9] {
        assert_eq!(last_places(rect(0, 0, 100, 8).into(), share), [(20.0, -4.0); 50]);
        assert!(last_places(polygon(&[(0, 0), (80000, 20000), (0, 20000)]).into(), share)[49].0 > 13_500.0);
    }
}

#[test]
fn a_paddle_gives_its_speed_to_the_ball_and_to_the_one_behind() {
    let mut world = World::new();
    let paddle = world.add_solid(rect(0, 0, 8, 40)).unwrap();
    let [first, second, far] = [14.0, 22.0, 99.0].map(|x| world.add_actor(ball(x, 20.0, 4.0)).unwrap());
    let shoved = world.move_solids(&[paddle], &[(5, 0)]).unwrap();
    let after =
        [first, second, far].map(|it| shoved.deflect(it, (-1.0, 2.0), DeflectOptions::new()).unwrap());
    assert_eq!(after, [(5.0, 2.0), (5.0, 2.0), (-1.0, 2.0)]);
    assert_eq!(shoved.deflect(first, (-60.0, 120.0), bounce(1.0).dt(1.0 / 60.0)), Ok((660.0, 120.0)));
}

#[test]
fn a_cue_ball_hands_its_speed_on() {
    let mut world = World::new();
    let (balls, speeds) =
        ([0.0, 14.0].map(|x| world.add_actor(ball(x, 0.0, 6.0)).unwrap()), [(5.0, 0.0), (0.0, 0.0)]);
    let moves = world.move_actors(&balls, &speeds, Response::Slide).unwrap();
    assert_eq!(moves.deflect_with(&speeds, bounce(1.0)), Ok(vec![(0.0, 0.0), (5.0, 0.0)]));
    assert_eq!(moves.deflect_with(&speeds, bounce(0.0)), Ok(vec![(2.5, 0.0); 2]));
    let glancing = [(5.0, 2.0), (0.0, 0.0)];
    assert_eq!(moves.deflect_with(&glancing, bounce(1.0).friction(1.0)), Ok(vec![(0.0, 1.0), (5.0, 1.0)]));
}

#[test]
fn a_break_keeps_its_energy_and_momentum_until_a_cushion_is_met_and_no_balls_overlap() {
    let mut rng = fastrand::Rng::with_seed(1);
    for response in [Response::Slide, Response::Stop, Response::Bounce].repeat(8) {
        let mut world = World::with_bounds(Rect::new(-300, -200, 600, 400)).unwrap();
        let rack = (0..5)
            .flat_map(|row| (0..=row).map(move |at| (10.4 * f64::from(row), 6.0 * f64::from(2 * at - row))));
        let balls: Vec<_> = [(-100.0, 0.0)]
            .into_iter()
            .chain(rack)
            .map(|(x, y)| world.add_actor(ball(x, y, 6.0)).unwrap())
            .collect();
        let (mut speeds, mut has_met_cushion) = (vec![(0.0, 0.0); 16], false);
        speeds[0] = (3.0 + 20.0 * rng.f64(), rng.f64() * 0.4 - 0.2);
        let sums = |speeds: &[(f64, f64)]| {
            speeds.iter().fold([0.0; 3], |[energy, px, py], (x, y)| [energy + x * x + y * y, px + x, py + y])
        };
        let start = sums(&speeds);
        for _ in 0..300 {
            let moves = world.move_actors(&balls, &speeds, response).unwrap();
            speeds = moves.deflect_with(&speeds, bounce(1.0)).unwrap();
            has_met_cushion |= moves.hits().iter().any(|(_, hit)| hit.body().is_none());
            let kept = if has_met_cushion { 1 } else { 3 };
            assert!(
                (0..kept).all(|at| (sums(&speeds)[at] - start[at]).abs() < 1e-9),
                "{:?} {start:?}",
                sums(&speeds)
            );
            assert!(balls.iter().all(|&it| world.overlapping(it, Filter::new()).unwrap().is_empty()));
        }
        assert!(has_met_cushion && speeds.iter().filter(|&&it| it != (0.0, 0.0)).count() > 8);
    }
}

#[test]
fn values_out_of_range_are_refused() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let (moved, plain) = (world.move_by(hero, (1, 0)).unwrap(), DeflectOptions::new());
    let bounces = [-0.1, f64::NAN, f64::INFINITY].map(|it| (bounce(it), "bounce"));
    let frictions = [-0.1, 1.1, f64::NAN].map(|it| (plain.friction(it), "friction"));
    for (options, name) in bounces.into_iter().chain(frictions).chain([(plain.dt(0.0), "dt")]) {
        assert!(moved.deflect_with((1.0, 0.0), options).unwrap_err().to_string().starts_with(name));
    }
}
