//! `push` with balls, slopes and walls that lean.

use choque::{Actor, Body, Circle, Move, MoveOptions, Shape, Walk, World};

use crate::scene::*;

const CRATES: u32 = 2;

fn ball(x: impl Into<f64>, y: impl Into<f64>, r: impl Into<f64>) -> Circle {
    Circle::new(x.into(), y.into(), r.into()).unwrap()
}

fn among<const N: usize>(solids: [Shape; N]) -> World {
    let mut world = World::new();
    solids.into_iter().for_each(|solid| _ = world.add_solid(solid).unwrap());
    world
}

fn add_crate(world: &mut World, shape: impl Into<Actor>) -> Body {
    world.add_actor(shape.into().blocks(true).layers(CRATES)).unwrap()
}

fn push(world: &mut World, hero: Body, delta: (f64, f64), frames: usize) -> Move {
    (0..frames)
        .map(|_| world.move_with(hero, delta, MoveOptions::new().push(CRATES)).unwrap())
        .last()
        .unwrap()
}

fn walk(world: &mut World, hero: Body, delta: (f64, f64), frames: usize) -> Move {
    (0..frames).map(|_| world.walk(hero, delta, Walk::new().push(CRATES)).unwrap()).last().unwrap()
}

#[test]
fn a_ball_pushes_what_is_lower_than_its_centre_along_a_floor() {
    let things: [Actor; 4] = [
        rect(12, -7.9, 8, 7.9).into(),
        rect(12, -6, 8, 6).into(),
        ball(20, -7.9, 7.9).into(),
        ball(20, -6, 6).into(),
    ];
    for thing in things {
        let mut world = among([rect(-500, 0, 1000, 10).into()]);
        let (hero, other) = (world.add_actor(ball(0, -8, 8)).unwrap(), add_crate(&mut world, thing));
        let moved = push(&mut world, hero, (2.0, 0.0), 20);
        assert_eq!((at(&world, hero), moved.hits(), moved.pushed()), ((32.0, -16.0), &[][..], &[other][..]));
        assert!((47.5..48.1).contains(&at(&world, other).0), "{:?}", at(&world, other));
    }
}

#[test]
fn a_crate_pushes_a_ball_aside_by_its_corner() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let (barrel, stone) = (add_crate(&mut world, rect(8, 0, 8, 8)), add_crate(&mut world, ball(22, 14, 8)));
    push(&mut world, hero, (2.0, 0.0), 10);
    assert_eq!([hero, barrel].map(|body| at(&world, body)), [(20.0, 0.0), (28.0, 0.0)]);
    assert!(at(&world, stone).1 > 7.0);
}

#[test]
fn a_rider_stays_on_a_crate_that_is_pushed_through_a_ball() {
    let (mut world, hero) = boxes(&[[-500, 0, 1000, 10]], [0, -8, 8, 8]);
    add_crate(&mut world, ball(12, -4, 4));
    let (barrel, cat) =
        (add_crate(&mut world, rect(16, -8, 8, 8)), world.add_actor(rect(18, -12, 4, 4)).unwrap());
    walk(&mut world, hero, (3.0, 0.5), 5);
    assert_eq!([barrel, cat].map(|body| at(&world, body).0), [31.0, 33.0]);
}

#[test]
fn a_pushed_crate_slides_along_a_wall_that_leans() {
    let (mut world, hero) = with([polygon(&[(40, 18), (1040, -82), (1040, 18)])], [0, -20, 16, 36]);
    let barrel = add_crate(&mut world, rect(20, 0, 16, 16));
    push(&mut world, hero, (2.0, 0.0), 100);
    assert!(at(&world, barrel).0 > 210.0, "{:?}", at(&world, barrel));
}

#[test]
fn a_crate_slips_slowly_along_a_wall_that_is_nearly_square() {
    let (mut world, hero) = with([polygon(&[(0, 160), (32, -160), (99, 0)])], [-1, -20, 8, 48]);
    let barrel = add_crate(&mut world, rect(7, 0, 8, 8));
    push(&mut world, hero, (1.0, 0.0), 10);
    assert!((-5.0..-2.0).contains(&at(&world, barrel).1), "{:?}", at(&world, barrel));
}

#[test]
fn two_balls_go_down_a_corridor_though_they_are_out_of_line() {
    let (mut world, hero) = boxes(&[[-100, -20, 2000, 10], [-100, 10, 2000, 10]], [0, -8, 12, 16]);
    [ball(28, 0, 8), ball(45, 0.5, 8)].into_iter().for_each(|it| _ = add_crate(&mut world, it));
    assert_eq!(push(&mut world, hero, (1.5, 0.0), 200).rect().x, 300.0);
}

#[test]
fn two_balls_are_walked_up_a_slope_as_one_is() {
    let hill = polygon(&[(-200, 100), (100, 100), (1100, -400), (1100, 200), (-200, 200)]);
    let (mut world, hero) = with([hill], [0, 84, 12, 16]);
    [ball(28, 92, 8), ball(45, 92, 8)].into_iter().for_each(|it| _ = add_crate(&mut world, it));
    assert_eq!(walk(&mut world, hero, (1.5, 0.5), 200).rect().x, 300.0);
}

#[test]
fn two_crates_go_over_the_top_of_a_hill_of_45_degrees() {
    let hill = polygon(&[(-100, 100), (60, 100), (160, 0), (900, 0), (900, 200), (-100, 200)]);
    let (mut world, hero) = with([hill], [0, 84, 10, 16]);
    let crates = [10, 24].map(|x| add_crate(&mut world, rect(x, 86, 14, 14)));
    for _ in 0..220 {
        walk(&mut world, hero, (1.0, 1.0), 1);
        world.walk_actors(&crates, &[(0.0, 2.0); 2], Walk::new()).unwrap();
    }
    assert_eq!(at(&world, hero).0, 220.0);
}

#[test]
fn a_crate_against_a_square_wall_stops_its_pusher() {
    let (mut world, hero) = boxes(&[[40, -50, 10, 100]], [0, 0, 8, 8]);
    let barrel = add_crate(&mut world, rect(10, 2, 8, 8));
    push(&mut world, hero, (3.0, 0.0), 20);
    assert_eq!([hero, barrel].map(|body| at(&world, body)), [(24.0, 0.0), (32.0, 2.0)]);
}

#[test]
fn a_crate_is_left_where_its_pusher_slips_past_it() {
    let (mut world, hero) = boxes(&[], [0, 0, 8, 8]);
    let barrel = add_crate(&mut world, rect(8, -6, 8, 8));
    push(&mut world, hero, (20.0, 10.0), 1);
    assert_eq!([hero, barrel].map(|body| at(&world, body)), [(20.0, 10.0), (12.0, -6.0)]);
}

#[test]
fn a_rack_of_balls_gives_way_and_none_overlap() {
    let (mut world, plow) = boxes(&[], [-16, -40, 10, 80]);
    for (col, row) in (0..5).flat_map(|col| (0..=col).map(move |row| (col, row))) {
        add_crate(&mut world, ball(8.7 * f64::from(col), 10 * row - 5 * col, 4.99));
    }
    assert_eq!(push(&mut world, plow, (2.0, 0.0), 40).rect().x, 64.0);
    assert_eq!(world.pairs(!0, !0).unwrap(), Vec::<[Body; 2]>::new());
}

#[test]
fn a_piston_whose_face_leans_pushes_a_row_and_squeezes_no_crate_out() {
    let mut world = choque::World::new();
    let piston = world.add_solid(polygon(&[(-8, -8), (0, -8), (-1, 16), (-8, 16)])).unwrap();
    let row = [0, 8].map(|x| world.add_actor(choque::Actor::new(rect(x, -4, 8, 8)).blocks(true)).unwrap());
    assert_eq!(world.move_solids(&[piston], &[(4, 0)]).unwrap().pushed(), row);
    let [first, second] = row.map(|it| at(&world, it));
    assert!((3.8..4.0).contains(&first.0) && first.1 == -4.0 && second == (first.0 + 8.0, -4.0));
}
