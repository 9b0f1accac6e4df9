//! A walk stays on ground that falls away, and the stairs of a mask are slopes.

use choque::{Body, Circle, Filter, Mask, Move, Response, Shape, Side, Solid, Tiles, Walk, World};

use crate::scene::*;

/// The manual's loop, from a start on the ground.
fn run(world: &mut World, hero: Body, vx: f64, frames: usize, walk: Walk) -> Vec<Move> {
    world.walk(hero, (0, 500), walk).unwrap();
    let mut vy = 0.0;
    let mut frame = |_| {
        let moved = world.walk(hero, (vx, vy + 0.25), walk).unwrap();
        vy = moved.deflect((vx, vy + 0.25)).1;
        moved
    };
    (0..frames).map(&mut frame).collect()
}

/// Ground that rises to the right from (0, 150).
fn stairs(tread: u32) -> Mask {
    Mask::from_fn(600, 200, |x, y| y + x / tread >= 150).unwrap()
}

#[test]
fn a_walk_stays_on_a_downhill_polygon_unless_snap_down_is_0() {
    for (walk, stays) in [(Walk::new(), true), (Walk::new().snap_down(0.0), false)] {
        let (mut world, hero) = with([polygon(&[(0, 0), (40, 0), (440, 200), (0, 200)])], [20, -16, 12, 16]);
        assert_eq!(run(&mut world, hero, 2.0, 90, walk).iter().all(Move::on_floor), stays);
    }
}

#[test]
fn a_walk_stays_on_downhill_tiles_at_any_speed() {
    let row = |row: u32| Vec::from_iter((0..25).map(|col| if col == row { 2 } else { u32::from(col < row) }));
    let tiles = Tiles::new(&Vec::from_iter((0..25).map(row)), (16, 16)).unwrap();
    let tiles = tiles.shapes(2, [polygon(&[(0, 0), (16, 16), (0, 16)])]).unwrap();
    for (vx, frames) in [(2.0, 100), (70.0, 5)] {
        let (mut world, hero) = with([tiles.clone()], [10, -30, 12, 16]);
        assert!(run(&mut world, hero, vx, frames, Walk::new()).iter().all(Move::on_floor));
    }
}

#[test]
fn a_walk_stays_on_a_boulder_until_it_is_too_steep() {
    let (mut world, hero) = with([Circle::new(0.0, 100.0, 100.0).unwrap()], [-6, -16, 12, 16]);
    let moves = run(&mut world, hero, 2.0, 45, Walk::new());
    assert_eq!(moves.iter().position(|moved| !moved.on_floor()).map(|frame| frame / 2), Some(19));
}

#[test]
fn a_dash_leaves_a_ledge_and_is_not_pulled_down() {
    let below: [Shape; 2] = [rect(0, 30, 400, 20).into(), polygon(&[(40, 3), (400, 50), (40, 50)]).into()];
    for below in below {
        let (mut world, hero) = with([rect(0, 0, 40, 50).into(), below], [20, -16, 12, 16]);
        assert!(world.walk(hero, (60.0, 0.25), Walk::new()).unwrap().rect().y < -15.0);
    }
}

#[test]
fn a_walk_goes_up_and_down_a_mask() {
    for (tread, one_way) in [1, 4, 10, 32, 33, 45].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let solid = Solid::new(stairs(tread));
        let (mut world, hero) =
            with([if one_way { solid.one_way(Side::Top) } else { solid }], [0, 100, 12, 16]);
        let [up, down] = [2.0, -2.0].map(|vx| run(&mut world, hero, vx, 50, Walk::new()));
        assert_eq!([&up, &down].map(|moves| moves[49].rect().x), [100.0, 0.0], "{tread}");
        assert!(up.iter().chain(&down).all(Move::on_floor), "{tread} {one_way}");
    }
}

#[test]
fn a_walk_takes_the_small_steps_of_a_one_way_mask() {
    for (rise, vx) in (2..=4).flat_map(|rise| [0.25, 2.0, 7.0].map(|vx| (rise, vx))) {
        let mask = Mask::from_fn(600, 200, |x, y| y + x / 20 * rise >= 150).unwrap();
        let (mut world, hero) = with([Solid::new(mask).one_way(Side::Top)], [0, 100, 12, 16]);
        let moves = run(&mut world, hero, vx, (42.0 / vx) as usize, Walk::new());
        assert!(moves.iter().all(Move::on_floor), "{rise} {vx}");
        assert_eq!(moves.last().unwrap().rect(), rect(42, 134 - 2 * rise as i32, 12, 16));
    }
}

#[test]
fn a_walk_does_not_climb_a_mask_that_is_too_steep() {
    let cliff = Mask::from_fn(200, 200, |x, y| y >= 150 || y + 3 * x >= 300).unwrap();
    let (mut world, hero) = with([cliff], [0, 100, 12, 16]);
    assert!(run(&mut world, hero, 2.0, 100, Walk::new())[99].rect().y > 132.0);
}

#[test]
fn a_one_way_mask_ramp_on_another_body_s_floor_is_climbed() {
    let ramp = Solid::new(Mask::from_fn(64, 32, |x, y| y + x / 2 >= 31).unwrap()).one_way(Side::Top);
    let (mut world, hero) = with([rect(-50, 32, 200, 10).into(), ramp], [-12, 24, 8, 8]);
    assert!(run(&mut world, hero, 2.0, 30, Walk::new())[29].rect().y < 0.0);
}

#[test]
fn a_box_slides_from_level_ground_up_a_gentle_mask_in_one_piece_or_in_tiles() {
    let is_solid = |x: u32, y: u32| y + x.saturating_sub(50) / 10 >= 30;
    let tiles = (0..15).fold(Tiles::new(&[Vec::from_iter(1..16)], (16, 32)).unwrap(), |tiles, col| {
        tiles.shapes(col + 1, [Mask::from_fn(16, 32, |x, y| is_solid(x + 16 * col, y)).unwrap()]).unwrap()
    });
    for ground in [Shape::from(Mask::from_fn(240, 32, is_solid).unwrap()), tiles.into()] {
        let (mut world, hero) = with([ground], [0, 22, 8, 8]);
        (0..100).for_each(|_| _ = world.move_by(hero, (2, 0)).unwrap());
        assert!(at(&world, hero).0 > 197.0, "{:?}", at(&world, hero));
    }
}

#[test]
fn a_box_bounces_sideways_off_a_diagonal_mask() {
    let (mut world, hero) = with([stairs(1)], [60, 0, 4, 4]);
    assert!(world.move_with(hero, (0, 100), Response::Bounce).unwrap().deflect((0, 1)).0 < -0.999);
}

#[test]
fn a_ball_bounces_off_a_mask_as_off_its_slope() {
    for x in (200..208).map(|halves| f64::from(halves) / 2.0) {
        let (mut world, _) = with([stairs(4)], [0, 0, 1, 1]);
        let ball = world.add_actor(Circle::new(x, 80.0, 3.0).unwrap()).unwrap();
        let (vx, vy) = world.move_with(ball, (0, 60), Response::Bounce).unwrap().deflect((0, 1));
        assert_eq!(f64::atan2(-vx, -vy).to_degrees().round(), 28.0);
    }
}

#[test]
fn a_ball_rolls_down_a_mask_as_down_a_polygon() {
    let grounds: [Shape; 2] = [stairs(4).into(), polygon(&[(0, 150), (600, 0), (600, 200), (0, 200)]).into()];
    let [on_mask, on_polygon] = grounds.map(|ground| {
        let (mut world, _) = with([ground], [0, 0, 1, 1]);
        let (ball, mut velocity) =
            (world.add_actor(Circle::new(570.0, -5.0, 5.0).unwrap()).unwrap(), (0.0, 0.0));
        for _ in 0..120 {
            velocity.1 += 0.2;
            world.move_by(ball, velocity).unwrap().deflect_in_place(&mut velocity);
        }
        at(&world, ball).0
    });
    assert!((on_mask - on_polygon).abs() < 1.0, "{on_mask} {on_polygon}");
}

#[test]
fn a_rectangle_stays_square_though_it_has_a_bump_or_lacks_a_corner() {
    let masks: [fn(u32, u32) -> bool; 3] = [|_, y| y > 0, |x, y| y > 0 || x > 9, |x, y| y > 0 && x + y > 1];
    for (mask, y) in masks.into_iter().zip([-6, -6, -5]) {
        let (mut world, hero) = with([Mask::from_fn(20, 20, mask).unwrap()], [-10, y, 8, 8]);
        assert_eq!(outcome(&world.move_by(hero, (9, 0)).unwrap()), ((-8.0, y.into()), vec![LEFT]));
    }
}

#[test]
fn an_actor_under_the_line_is_lifted_onto_it_or_else_moves_among_the_pixels() {
    let (mut world, hero) = with([stairs(4)], [34, 131, 8, 9]);
    let moved = world.move_by(hero, (0, 0)).unwrap();
    assert!(moved.on_floor() && (130.4..130.6).contains(&moved.rect().y), "{moved:?}");

    let tunnel = Mask::from_fn(60, 40, |x, y| !(19..30).contains(&(y + x / 4))).unwrap();
    let (mut world, hero) = with([tunnel], [22, 14, 5, 10]);
    assert_eq!(outcome(&world.move_by(hero, (-1, 0)).unwrap()).0, (21.0, 14.0));
}

#[test]
fn rays_casts_and_overlaps_are_exact_to_the_pixel_with_the_slope_s_normal() {
    let (world, _) = with([stairs(4)], [0, 0, 1, 1]);
    let ray = world.raycast((43, 50), (43, 250), Filter::new()).unwrap().unwrap();
    let cast = world.cast(rect(35, 42, 8, 8), (0, 200), Filter::new()).unwrap()[0];
    for hit in [ray, cast] {
        assert_eq!((hit.time(), hit.normal().0 / hit.normal().1), (0.45, 0.25));
    }
    assert_eq!(world.query(rect(35, 132, 8, 8), Filter::new()).unwrap(), []);
}

#[test]
fn a_large_ball_that_is_sunk_in_a_slope_takes_the_shortest_way_out() {
    for (slope, depth) in [(0.2, 40.0), (0.2, 76.0), (1.0, 40.0), (2.5, 40.0), (2.5, 76.0)] {
        let (mut world, rise) = (World::new(), |x: f64| (x - 256.0) * slope);
        world
            .add_solid(Mask::from_fn(512, 512, |x, y| f64::from(y) - 256.0 > rise(x.into())).unwrap())
            .unwrap();
        let y = 256.0 - (80.0 - depth) * f64::hypot(1.0, slope);
        let ball = world.add_actor(Circle::new(256.0, y, 80.0).unwrap()).unwrap();
        let moved = world.move_by(ball, (0, 0)).unwrap();
        let (gone_x, gone_y) = (moved.rect().center().0 - 256.0, moved.rect().center().1 - y);
        assert!(
            !moved.stuck() && world.overlapping(ball, Filter::new()).unwrap().is_empty(),
            "{slope} {depth}"
        );
        // The pixels are within one and a half of the true line.
        assert!((gone_x.hypot(gone_y) - depth).abs() < 1.5, "{slope} {depth}: {gone_x} {gone_y}");
    }
}
