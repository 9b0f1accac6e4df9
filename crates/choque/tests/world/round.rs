//! Circles and capsules.

use choque::{
    Actor, Body, Capsule, Circle, Filter, Response, Shape, Side, Solid, Tiles, Walk, World, overlaps,
};

use crate::scene::{LEFT, UP, at, ledge, outcome, polygon, rect, solid, with};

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
    for (dy, expected) in [(0.0, false), (-UNIT, true)] {
        assert_eq!(overlaps(ball, Shape::from(corner).at((0.0, dy))), Ok(expected));
        assert_eq!(overlaps(ball, Shape::from(bar).at((0.0, dy))), Ok(expected));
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

#[test]
fn a_radius_is_rounded_down_and_may_be_as_large_as_the_world() {
    let mut world = World::new();
    let ball = world.add_actor(circle(0, 0, 2.0 - UNIT / 4.0)).unwrap();
    assert_eq!(world.rect(ball), Ok(rect(UNIT - 2.0, UNIT - 2.0, 4.0 - 2.0 * UNIT, 4.0 - 2.0 * UNIT)));
    assert!(world.add_actor(circle(0, 0, UNIT * 0.9)).is_err());

    let limit = f64::from(1 << 21);
    assert!(world.add_solid(circle(0, 0, limit + UNIT)).is_err());
    let (mut world, ball) = with_ball([circle(0, 0, limit)], circle(1.0 - limit, 1.0 - limit, 1));
    let moved = world.move_with(ball, (2.0 * limit, 2.0 * limit), Response::Stop).unwrap();
    let contact = -(limit + 1.0) / 2f64.sqrt() - 1.0;
    assert_near(outcome(&moved).0, (contact, contact), 2.0 * UNIT);
}

#[test]
fn max_slope_tells_a_floor_from_a_wall() {
    for (max_slope, is_floor) in [(0.5, false), (1.0, true)] {
        let mut world = World::new();
        world.add_solid(circle(3, 4, 3)).unwrap();
        let ball = world.add_actor(Actor::circle(circle(0, -9, 2)).max_slope(max_slope)).unwrap();
        let moved = world.move_with(ball, (0.0, 20.0), Response::Stop).unwrap();
        assert_eq!((moved.on_floor(), moved.on_wall()), (is_floor, !is_floor));
    }
}

#[test]
fn a_hit_where_a_curve_meets_a_face_is_at_that_end_of_the_capsule() {
    let (bar, mut hits) = (Capsule::new((0.0, 0.0), (30.0, 10.0), 2.0 * UNIT).unwrap(), 0);
    for step in 0..400 {
        let (x, y) = (f64::from(step % 20 - 14) * UNIT, f64::from(step / 20 - 100) * UNIT);
        let (mut world, ball) = with_ball([bar], circle(x, y, 3.0 * UNIT));
        for hit in world.move_with(ball, (0.05, 0.6), Response::Stop).unwrap().hits() {
            assert_near(hit.point(), (0.0, 0.0), 0.1);
            hits += 1;
        }
    }
    assert!(hits > 100);
}

#[test]
fn a_ball_slower_than_the_grid_keeps_its_pace_uphill() {
    let (mut world, ball) = with_ball([polygon(&[(-293, -59), (293, 59), (-293, 59)])], circle(0, -20, 4));
    let start = outcome(&world.move_with(ball, (0.0, 30.0), Response::Stop).unwrap()).0;
    let (delta, slope) = ((-0.003145, 0.002707), 59.0 / 293.0);
    for _ in 0..2000 {
        world.move_by(ball, delta).unwrap();
    }
    let run = 2000.0 * (delta.0 + delta.1 * slope) / (1.0 + slope * slope);
    assert_near(at(&world, ball), (start.0 + run, start.1 + run * slope), 0.02);
}

#[test]
fn a_box_reaches_a_wall_inside_a_one_way_circle() {
    let cloud = Solid::new(circle(50, 0, 20)).one_way(Side::Top);
    let (mut world, hero) = with([cloud, Solid::new(rect(50, 0, 9, 30))], [0, 5, 8, 8]);
    assert_eq!(outcome(&world.move_by(hero, (60.0, 0.0)).unwrap()), ((42.0, 5.0), vec![LEFT]));
}

#[test]
fn a_seam_of_a_one_way_lift_passes_a_ball_that_is_halfway_through() {
    let (mut world, ball) = with_ball([0, 16].map(|x| ledge(rect(x, 0, 16, 4))), circle(8, -2, 4));
    let lift = [0, 1].map(|index| solid(&world, index));
    assert_eq!(world.move_solids(&lift, &[(-16.0, 0.0); 2]).unwrap().pushed(), []);
    assert_eq!(at(&world, ball), (4.0, -6.0));
}

#[test]
fn a_body_that_a_cast_ignores_continues_no_corner() {
    let (world, ball) = with_ball([0, 16].map(|x| ledge(rect(x, 0, 16, 4))), circle(8, -2, 4));
    let cast = |ignored: &[Body]| {
        world.cast(circle(8, -2, 4), (16.0, 0.0), Filter::new().ignore(ignored)).unwrap().len()
    };
    assert_eq!([cast(&[ball]), cast(&[ball, solid(&world, 0)])], [0, 1]);
}

#[test]
fn a_ball_rides_its_most_level_floor() {
    for (lift, is_carried) in [(0, true), (1, false)] {
        let (mut world, ball) = with_ball([rect(-20, 5, 40, 4), rect(3, 4, 9, 1)], circle(0, 0, 5));
        let shoved = world.move_solids(&[solid(&world, lift)], &[(0.0, 2.0)]).unwrap();
        assert_eq!(shoved.carried() == [ball], is_carried);
    }
}

#[test]
fn a_ball_is_freed_before_it_is_called_crushed() {
    for (edge, is_crushed) in [(-1, false), (-20, true)] {
        let (mut world, ball) = with_ball([rect(-40, 5, 80, 4), rect(edge, -15, 40, 10)], circle(0, 0, 5));
        let shoved = world.move_solids(&[solid(&world, 1)], &[(0.0, 1.0)]).unwrap();
        assert_eq!(shoved.crushed() == [ball], is_crushed);
        assert_eq!(at(&world, ball), (if is_crushed { -5.0 } else { -9.0 }, -5.0));
    }
}

#[test]
fn a_ball_at_the_centre_of_a_large_circle_is_pushed_out_upward() {
    let (mut world, ball) = with_ball([circle(0, 0, 500)], circle(0, 0, 5));
    assert_eq!(world.push_out(ball, 504.0), Ok(false));
    assert_eq!(world.push_out(ball, 505.0), Ok(true));
    assert_eq!(at(&world, ball), (-5.0, -510.0));
}

#[test]
fn separation_parts_the_last_of_an_overlap() {
    let mut world = World::new();
    let balls = [circle(0, 0, 5), circle(7.0 + 18.0 * UNIT, 7.0 + 18.0 * UNIT, 5)];
    let balls = balls.map(|ball| world.add_actor(ball).unwrap());
    assert_eq!(world.separation(&balls), Ok(vec![(-UNIT / 2.0, -UNIT / 2.0), (UNIT / 2.0, UNIT / 2.0)]));
}

#[test]
fn a_box_walks_far_up_a_gentle_capsule_in_one_move() {
    let (mut world, hero) = with([Capsule::new((0.0, 0.0), (1000.0, -250.0), 3.0).unwrap()], [10, -40, 8, 8]);
    let start = outcome(&world.walk(hero, (0.0, 60.0), Walk::new()).unwrap()).0;
    let moved = world.walk(hero, (800.0, 1.0), Walk::new()).unwrap();
    assert_near(outcome(&moved).0, (start.0 + 800.0, start.1 - 200.0), 2.0 * UNIT);
    assert!(moved.on_floor() && moved.hits().len() == 1, "{moved:?}");
}

#[test]
fn a_fast_corner_that_pins_a_ball_squarely_to_a_wall_crushes_it() {
    let mut world = World::with_bounds(rect(-32, -32, 64, 64)).unwrap();
    let (press, ball) =
        (world.add_solid(rect(14, 0, 4, 4)).unwrap(), world.add_actor(circle(26, -2, 6)).unwrap());
    let shoved = world.move_solids(&[press], &[(1_421_976.0, -1_421_976.0)]).unwrap();
    assert_eq!((shoved.crushed(), at(&world, ball)), (&[ball][..], (20.0, -8.0)));
}

/// Pixels from 1/256 px.
fn units(x: i32, y: i32) -> (f64, f64) {
    (f64::from(x) / 256.0, f64::from(y) / 256.0)
}

fn tiny_circle(x: i32, y: i32, r: i32) -> Circle {
    Circle::new(units(x, y).0, units(x, y).1, units(r, 0).0).unwrap()
}

#[test]
fn a_ball_that_only_grazes_the_end_of_a_long_capsule_is_not_hit() {
    let (mut world, [top, bottom]) = (World::new(), [-483_180_936, 503_387_237]);
    world.add_solid(Capsule::new(units(-6, top), units(-4, bottom), 2.0 / 256.0).unwrap()).unwrap();
    let ball = world.add_actor(tiny_circle(0, top, 2)).unwrap();
    assert_eq!(world.move_by(ball, units(0, bottom - top)).unwrap().hits(), []);
}

#[test]
fn a_ball_that_meets_a_corner_and_lands_by_a_face_hits_only_that() {
    let mut world = World::new();
    world.add_solid(choque::Polygon::new([units(30, -16), units(34, 2), units(21, -3)]).unwrap()).unwrap();
    let mut slopes = Vec::new();
    for (x, y) in (40..47).flat_map(|x| (-6..-1).map(move |y| (x, y))) {
        let ball = world.add_actor(tiny_circle(x, y, 3)).unwrap();
        let moved = world.move_with(ball, units(-30, 22), Response::Stop).unwrap();
        assert!(moved.hits().len() <= 1, "{moved:?}");
        slopes.extend(moved.hits().iter().map(|hit| (hit.normal().0 / hit.normal().1 * 2.0).round()));
    }
    assert!(slopes.contains(&-9.0) && slopes.iter().any(|&slope| slope != -9.0));
}

#[test]
fn a_ray_has_a_circle_s_own_normal_where_a_slope_crosses_it() {
    let mut world = World::new();
    world.add_solid(Circle::new(0.0, 2.0, 2.0).unwrap()).unwrap();
    world.add_solid(polygon(&[(-4, 1), (4, -1)])).unwrap();
    assert_eq!(
        world.raycast((6.0, -6.0), (-6.0, 6.0), Filter::new()).unwrap().unwrap().normal(),
        (0.0, -1.0)
    );
}

#[test]
fn a_ball_that_rides_into_a_wedge_with_no_free_place_is_not_left_in_a_solid() {
    let mut world = World::new();
    let fence = [units(-57, 52), units(-9, -6), units(16, 12)];
    fence
        .windows(2)
        .for_each(|ends| _ = world.add_solid(choque::Polygon::new(ends.to_vec()).unwrap()).unwrap());
    let ledge = choque::Polygon::new([units(-27, 8), units(-11, 1), units(-11, 20), units(-31, 25)]).unwrap();
    let ledge = world.add_solid(Solid::new(ledge).one_way(Side::Top)).unwrap();
    let peg = world.add_solid(tiny_circle(-8, -3, 3)).unwrap();
    let ball = world.add_actor(tiny_circle(-12, 0, 1)).unwrap();
    let shoved = world.move_solids(&[ledge, peg], &[units(101, 101), units(-3, 2)]).unwrap();
    assert_eq!((shoved.crushed(), world.overlapping(ball, Filter::new()).unwrap()), (&[][..], vec![]));
}

#[test]
fn a_segment_s_tip_does_not_pass_through_a_box_in_a_corner_of_the_bounds() {
    let mut world = World::with_bounds(rect(-0.25, -0.25, 0.5, 0.5)).unwrap();
    let segment =
        world.add_solid(choque::Polygon::new([units(-108, -80), units(-104, -76)]).unwrap()).unwrap();
    let actor = world.add_actor(rect(-0.25, -0.25, 1.0 / 32.0, 1.0 / 32.0)).unwrap();
    assert_eq!(world.move_solids(&[segment], &[units(104, 52)]).unwrap().pushed(), [actor]);
    assert_eq!(at(&world, actor), units(-60, -64));
}
