//! Circles and capsules.

use choque::{Body, Capsule, Circle, Response, Solid, Tiles, World, overlaps_shape};

use crate::scene::{UP, at, polygon, rect};

const UNIT: f64 = 1.0 / 256.0;

fn circle(x: impl Into<f64>, y: impl Into<f64>, r: impl Into<f64>) -> Circle {
    Circle::new(x.into(), y.into(), r.into()).unwrap()
}

/// A world of solids, and its one ball.
fn with_ball(solids: impl IntoIterator<Item = impl Into<Solid>>, ball: Circle) -> (World, Body) {
    let mut world = World::new();
    for solid in solids {
        world.add_solid(solid).unwrap();
    }
    let ball = world.add_actor(ball).unwrap();
    (world, ball)
}

#[track_caller]
fn assert_near(found: (f64, f64), wanted: (f64, f64), within: f64) {
    assert!((found.0 - wanted.0).hypot(found.1 - wanted.1) <= within, "{found:?} is not {wanted:?}");
}

#[test]
fn touching_is_not_colliding() {
    let (ball, corner) = (circle(0, 0, 5), rect(3, 4, 8, 8));
    let bar = Capsule::new((-9.0, 8.0), (9.0, 8.0), 3.0).unwrap();
    for (dy, overlaps) in [(0.0, false), (-UNIT, true)] {
        assert_eq!(overlaps_shape(ball, corner, (0.0, dy)), Ok(overlaps));
        assert_eq!(overlaps_shape(ball, bar, (0.0, dy)), Ok(overlaps));
    }
}

#[test]
fn a_ball_rolls_over_seams() {
    let floor = Solid::new(Tiles::new(&[[1; 20]], (16.0, 16.0)).unwrap()).at((0.0, 16.0));
    let (mut world, ball) = with_ball([floor], circle(8, 10, 6));
    for _ in 0..100 {
        let moved = world.move_by(ball, (2.5, 1.0)).unwrap();
        assert_eq!(moved.hits().iter().map(|hit| hit.normal()).collect::<Vec<_>>(), [UP]);
    }
    assert_eq!(world.rect(ball), Ok(rect(252, 4, 12, 12)));
}

#[test]
fn a_ball_bounces_off_a_corner_by_its_true_normal() {
    let (mut world, ball) = with_ball([rect(3, 0, 20, 20)], circle(0, -14, 5));
    let moved = world.move_with(ball, (0.0, 20.0), Response::Bounce).unwrap();
    assert_near(moved.hits()[0].normal(), (-0.6, -0.8), 2e-3);
    assert_near(moved.deflect((0.0, 10.0)), (-9.6, -2.8), 0.05);
}

#[test]
fn a_slow_ball_keeps_its_pace_on_a_gentle_slope() {
    let (mut world, ball) = with_ball([polygon(&[(-100, -10), (100, 10), (-100, 10)])], circle(0, -20, 4));
    let start = world.move_with(ball, (0.0, 30.0), Response::Stop).unwrap().rect().x;
    for _ in 0..2000 {
        world.move_by(ball, (0.0, 0.1)).unwrap();
    }
    let pace = (at(&world, ball).0 - start) / (2000.0 * 0.1 * 10.0 / 101.0);
    assert!((pace - 1.0).abs() < 0.02, "{pace}");
}

#[test]
fn a_ball_comes_to_rest_between_two_pegs() {
    let (mut world, ball) = with_ball([circle(-9, 0, 7), circle(10, 1, 8)], circle(3, -30, 5));
    let rects: Vec<_> = (0..200).map(|_| world.move_by(ball, (0.0, 1.3)).unwrap().rect()).collect();
    assert!(rects[100..].iter().all(|&rect| rect == rects[199]));
    assert_near(at(&world, ball), (-4.73, -12.62), 0.02);
}
