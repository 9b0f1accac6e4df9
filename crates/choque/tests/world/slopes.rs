//! Valleys, roofs, seams and bounces among slanted edges.

use choque::{
    Actor, Anchor, Body, Circle, Filter, Mask, Move, MoveOptions, Response, Shape, Side, Solid, Tiles, Walk,
    World,
};

use crate::scene::*;

/// The manual's loop. Gives each frame's move, and the last speed.
fn fall(
    world: &mut World,
    actor: Body,
    frames: usize,
    (vx, mut vy): (f64, f64),
    options: Walk,
) -> (Vec<Move>, f64) {
    let frame = |_| {
        let moved = world.walk(actor, (vx, vy + 0.3), options).unwrap();
        vy = moved.deflect((vx, vy + 0.3)).1;
        moved
    };
    ((0..frames).map(frame).collect(), vy)
}

fn shapes<const N: usize>(outlines: [&[(i32, i32)]; N]) -> [Shape; N] {
    outlines.map(|points| polygon(points).into())
}

#[test]
fn a_steep_valley_is_a_floor() {
    let solids = [polygon(&[(-50, -100), (0, 0), (-50, 0)]).into(), Shape::from(rect(0, -100, 20, 100))];
    let (mut world, actor) = with(solids, [-13, -90, 12, 16]);
    let (moves, vy) = fall(&mut world, actor, 600, (0.0, 0.0), Walk::new());
    assert_eq!((moves[599].on_floor(), vy, moves[599].rect()), (true, 0.0, moves[100].rect()));
    assert_eq!(world.touching(actor, Side::Bottom).unwrap().len(), 2);
    assert_eq!(world.move_by(actor, (0.0, 5.0)).unwrap().deflect((0.0, 5.0)), (0.0, 0.0));
}

#[test]
fn a_funnel_into_a_shaft_is_no_floor() {
    let sides =
        shapes([&[(-20, -40), (0, 0), (0, 99), (-20, 99)], &[(32, -40), (12, 0), (12, 99), (32, 99)]]);
    let (world, actor) = with(sides, [0, -16, 12, 16]);
    assert!(!world.on_floor(actor).unwrap());
}

#[test]
fn a_pointed_roof_ends_a_jump() {
    let roof = shapes([&[(-50, 100), (0, 0), (-50, 0)], &[(50, 100), (0, 0), (50, 0)]]);
    let (mut world, actor) = with(roof, [-6, 16, 12, 16]);
    let (moves, _) = fall(&mut world, actor, 40, (0.0, -7.0), Walk::new());
    let at_peak: Vec<_> = moves.iter().filter(|moved| moved.rect().y == 12.0).collect();
    assert!(at_peak.len() == 1 && at_peak[0].on_ceiling());
}

#[test]
fn a_steep_slope_has_no_ledges() {
    let tiles = Tiles::new(&[[0, 2], [2, 1]], (16.0, 32.0))
        .unwrap()
        .shapes(2, [polygon(&[(0, 32), (16, 0), (16, 32)])]);
    for slope in [tiles.unwrap().into(), Shape::group(shapes([&[(0, 64), (16, 32)], &[(16, 32), (32, 0)]]))] {
        let (mut world, actor) = with([rect(-100, 64, 300, 8).into(), slope], [8, 0, 8, 16]);
        (0..60).for_each(|_| _ = world.walk(actor, (0.0, 4.0), Walk::new()).unwrap());
        assert_eq!(at(&world, actor).1, 48.0);
    }
}

#[test]
fn a_tiled_slope_has_one_normal() {
    let tiles = Tiles::new(&[[0, 2], [2, 1]], (16.0, 16.0))
        .unwrap()
        .shapes(2, [polygon(&[(0, 16), (16, 0), (16, 16)])]);
    let (mut world, actor) = with([tiles.unwrap()], [8, -20, 8, 8]);
    let (filter, slope) =
        (choque::Filter::new().kinds(&[choque::Kind::Solid]), (-1.0 / 2f64.sqrt(), -1.0 / 2f64.sqrt()));
    for step in [(0.0, 1.0), (1.0, 0.0), (1.0, 1.0), (-1.0, 3.0), (3.0, -1.0)] {
        let (from, delta) = ((16.0 - 4.0 * step.0, 16.0 - 4.0 * step.1), (8.0 * step.0, 8.0 * step.1));
        let ray = world.raycast(from, (from.0 + delta.0, from.1 + delta.1), filter).unwrap().unwrap();
        let cast = world.cast(rect(from.0 - 8.0, from.1 - 8.0, 8, 8), delta, filter).unwrap();
        assert_eq!((ray.normal(), cast[0].normal()), (slope, slope), "{step:?}");
    }
    assert_eq!(world.walk(actor, (0.0, 60.0), Walk::new()).unwrap().hits()[0].normal(), slope);
}

#[test]
fn a_tile_wide_actor_crosses_a_tile_wide_notch() {
    let ramps = shapes([&[(0, 0), (16, 16), (0, 16)], &[(16, 0), (80, -64), (80, 0)]]);
    let floors = [rect(-50, 0, 50, 9), rect(16, 0, 64, 16)].map(Shape::from);
    let (mut world, actor) = with(ramps.into_iter().chain(floors), [-20, -16, 16, 16]);
    (0..20).for_each(|_| _ = world.walk(actor, (2.0, 0.3), Walk::new().step_up(4.0)).unwrap());
    assert_eq!(at(&world, actor).0, 20.0);
}

#[test]
fn a_nudge_is_at_most_its_value() {
    let (mut world, actor) = with((0..34).map(|y| rect(0, y, 100 - 3 * y, 1)), [10, 31, 12, 16]);
    assert_eq!(world.walk(actor, (0.0, -6.5), Walk::new().corner_nudge(3.0)).unwrap().rect().x, 13.0);
}

#[test]
fn a_one_way_mask_ramp_is_climbed_as_a_whole_or_in_tiles() {
    let ramp = |left: u32, width: u32| Mask::from_fn(width, 30, |x, y| 4 * y + x + left >= 100).unwrap();
    let tiles = (0..5).fold(Tiles::new(&[[1, 2, 3, 4, 5]], (20.0, 30.0)).unwrap(), |tiles, col| {
        tiles.shapes(col + 1, [ramp(20 * col, 20)]).unwrap().one_way(col + 1, Side::Top)
    });
    for solid in [Solid::new(ramp(0, 100)).one_way(Side::Top), tiles.into()] {
        for options in [Walk::new(), Walk::new().step_up(2.0).snap_down(2.0)] {
            let (mut world, actor) = with([solid.clone()], [2, -20, 12, 16]);
            world.walk(actor, (0.0, 60.0), Walk::new()).unwrap();
            let (moves, _) = fall(&mut world, actor, 60, (1.0, 0.0), options);
            assert!(moves.iter().all(Move::on_floor) && at(&world, actor) == (62.0, -9.5));
            world.move_to(actor, (30.0, 40.0)).unwrap();
            assert_eq!(world.walk(actor, (9.0, -60.0), options).unwrap().hits(), []);
        }
    }
}

#[test]
fn resize_keeps_an_actor_on_its_ledge() {
    let (mut world, actor) = with([ledge(rect(0, 16, 32, 4))], [8, 8, 8, 8]);
    assert_eq!(
        [Anchor::Center, Anchor::Bottom].map(|anchor| world.resize(actor, (8.0, 12.0), anchor)),
        [Ok(false), Ok(true)]
    );
    assert!(world.on_floor(actor).unwrap());
}

#[test]
fn a_bounce_ignores_the_order_of_adding() {
    let [a, b] = [[0, 1], [1, 0]].map(|order| {
        let edges = shapes([&[(0, 0), (20, -10)], &[(0, 0), (20, 30)]]);
        let (mut world, actor) = with(order.map(|index| edges[index].clone()), [19, -1, 4, 4]);
        let moved = world.move_with(actor, (-21.0, 0.0), Response::Bounce).unwrap();
        (moved.rect(), moved.deflect((-21.0, 0.0)))
    });
    assert_eq!(a, b);
}

#[test]
fn a_bounce_keeps_its_speed_under_a_slanted_roof() {
    let (mut world, actor) =
        with([rect(-100, 0, 300, 10).into(), Shape::from(polygon(&[(0, -30), (60, 0)]))], [10, -6, 4, 4]);
    let (vx, vy) = world.move_with(actor, (30.0, 30.0), Response::Bounce).unwrap().deflect((30.0, 30.0));
    assert!((vx.hypot(vy) - 30f64.hypot(30.0)).abs() < 1e-9);
}

#[test]
fn a_bevelled_door_pushes_aside_and_crushes_nobody() {
    let door = polygon(&[(0, -20), (30, -120), (0, -120)]).into();
    let (mut world, actor) = with([door, Shape::from(rect(-100, 0, 300, 8))], [1, -16, 12, 16]);
    assert!(
        (0..60).all(|_| world.move_solids(&[solid(&world, 0)], &[(0.0, 1.0)]).unwrap().crushed().is_empty())
    );
    assert_eq!(at(&world, actor), (16.80078125, -16.0));
}

#[test]
fn a_lone_triangle_crushes_nobody() {
    let (mut world, _) = with([polygon(&[(32, 11), (10, 23), (7, 22)])], [0, 13, 8, 8]);
    assert_eq!(world.move_solids(&[solid(&world, 0)], &[(2.0, -5.0)]).unwrap().crushed(), []);
}

#[test]
fn a_platform_in_two_parts_is_one_platform() {
    let parts = shapes([&[(-40, -80), (0, 0), (0, 9), (-40, 9)], &[(40, -80), (0, 0), (0, 9), (40, 9)]]);
    let (mut world, rider) = with(parts, [-6, -28, 12, 16]);
    let shoved = world.move_solids(&[solid(&world, 0), solid(&world, 1)], &[(0.0, -2.0); 2]).unwrap();
    assert_eq!((shoved.crushed(), at(&world, rider)), (&[][..], (-6.0, -30.0)));
}

#[test]
fn a_fast_cage_keeps_its_passenger() {
    let room = [(-50, -40), (50, -40), (50, 2), (0, 20), (-50, 2), (-50, -40)];
    let (mut world, actor) = with(room.windows(2).map(polygon), [0, 0, 12, 16]);
    world.move_to(actor, (-37.76953125, -10.59765625)).unwrap();
    let walls: Vec<_> = world.bodies().take(5).collect();
    assert_eq!(world.move_solids(&walls, &[(37.88671875, -22.1328125); 5]).unwrap().crushed(), []);
    assert!(at(&world, actor).0 >= 37.88671875 - 50.0);
}

#[test]
fn the_rows_of_a_mask_are_no_floors() {
    for shape in [rect(0, 0, 64, 64).into(), Shape::from(Mask::from_fn(64, 64, |_, _| true).unwrap())] {
        let (mut world, sunk) = with([shape], [24, -15, 8, 16]);
        assert!(!world.on_floor(sunk).unwrap());
        assert_eq!(world.move_solids(&[solid(&world, 0)], &[(5.0, 0.0)]).unwrap().carried(), []);
    }
}

#[test]
fn a_rider_shared_equally_goes_with_the_left_one() {
    for (lifts, deltas) in
        [([[0, 16, 16, 4], [16, 16, 16, 4]], [1.0, 3.0]), ([[16, 16, 16, 4], [0, 16, 16, 4]], [3.0, 1.0])]
    {
        let (mut world, rider) = boxes(&lifts, [8, 0, 16, 16]);
        world.move_solids(&[solid(&world, 0), solid(&world, 1)], &deltas.map(|dx| (dx, 0.0))).unwrap();
        assert_eq!(at(&world, rider), (9.0, 0.0));
    }
}

#[test]
fn a_slide_that_just_reaches_a_slope_keeps_its_speed_along_it() {
    // What is left after the impact is rounded to a unit, which may lead up the slope as the move led down.
    for (dx, dy) in (240..272).flat_map(|dx| (500..530).map(move |dy| (dx, dy))) {
        let (mut world, actor) = with([polygon(&[(-20, 11), (20, -9), (20, 11)])], [-5, -6, 4, 5]);
        let moved = world.move_by(actor, (f64::from(dx) / 256.0, f64::from(dy) / 256.0)).unwrap();
        assert_ne!(moved.deflect((2.0, 0.0)), (0.0, 0.0), "{moved:?}");
    }
}

#[test]
fn a_hit_on_a_wide_mask_is_in_the_middle_of_the_contact() {
    let (mut world, actor) = with([Mask::from_fn(200, 1, |_, _| true).unwrap()], [10, -1, 70, 1]);
    let hit = world.move_by(actor, (0.0, 1.0)).unwrap().hits()[0];
    assert_eq!((hit.point(), hit.cell()), ((45.0, 0.0), Some((45, 0))));
    world.remove(actor).unwrap();
    let hit = world.cast(rect(0, -2, 12, 1), (4.0, 2.0), Filter::new()).unwrap()[0];
    assert_eq!((hit.point(), hit.cell()), ((8.0, 0.0), Some((8, 0))));
}

#[test]
fn a_walker_steps_onto_a_ramp_that_starts_with_a_ledge() {
    let ramp = polygon(&[(0, 0), (0, -2), (40, -22), (40, 0)]);
    let (mut world, actor) = with([rect(-50, 0, 100, 8).into(), Shape::from(ramp)], [-8, -8, 8, 8]);
    world.walk(actor, (4.0, 0.5), Walk::new().step_up(3.0)).unwrap();
    assert_eq!(at(&world, actor), (-4.0, -12.0));
}

#[test]
fn a_speck_rests_in_a_valley_of_segments() {
    let (mut world, _) = with(shapes([&[(-4, -8), (0, 0)], &[(0, 0), (0, -8)]]), [50, 0, 1, 1]);
    let speck = world.add_actor(rect(-1, -7, 1.0 / 256.0, 1.0 / 256.0)).unwrap();
    assert!(world.walk(speck, (0.0, 20.0), Walk::new()).unwrap().on_floor());
}

#[test]
fn a_pushed_actor_follows_a_solid_round_its_corner() {
    let (mut world, _) = with([polygon(&[(-6, -5), (7, -27), (-24, 17)])], [50, 0, 1, 1]);
    let actor = world.add_actor(Actor::new(rect(0, 0, 9, 4)).max_slope(f64::INFINITY)).unwrap();
    world.move_solids(&[solid(&world, 0)], &[(11.0, 16.0)]).unwrap();
    assert_eq!(world.touching(actor, Side::Top).unwrap().len(), 1);
}

#[test]
fn a_crease_is_met_at_once_whether_or_not_a_seam_lies_there() {
    let whole = shapes([&[(-4, 0), (4, 8)], &[(4, 4), (20, 4)]]);
    let cut = shapes([&[(-4, 0), (0, 4)], &[(0, 4), (4, 8)], &[(4, 4), (20, 4)]]);
    for solids in [Shape::group(whole), Shape::group(cut)] {
        let (mut world, actor) = with([solids], [0, 0, 4, 4]);
        let moved = world.move_by(actor, (0.0, 8.0)).unwrap();
        assert_eq!((at(&world, actor), moved.deflect((0.0, 8.0))), ((0.0, 0.0), (0.0, 0.0)));
    }
}

#[test]
fn a_bend_in_a_moving_slope_is_no_wall() {
    let (mut world, _) = with([polygon(&[(-4, 4), (-16, -24), (4, 24)])], [50, 0, 1, 1]);
    let actor = world.add_actor(Actor::new(rect(0, 0, 4, 4)).max_slope(3.0)).unwrap();
    world.move_solids(&[solid(&world, 0)], &[(7.0, 0.0)]).unwrap();
    assert_eq!(at(&world, actor), (0.0, -7.0));
}

#[test]
fn an_actor_leaves_a_face_as_soon_as_it_has_taken_its_speed() {
    let [speck, ramp, ground] =
        shapes([&[(-6, 5), (-3, 8)], &[(-15, -6), (-4, 12)], &[(11, 3), (-15, 23), (36, 32)]]);
    let (mut world, _) = with([speck, ramp, rect(11, 4, 21, 15).into(), ground], [90, 0, 1, 1]);
    let actor = world.add_actor(Actor::new(rect(0, 0, 5, 4)).max_slope(0.0)).unwrap();
    let solids = [0, 1, 2].map(|index| solid(&world, index));
    world.move_solids(&solids, &[(1.0, -1.0), (8.0, -8.0), (-10.0, -5.0)]).unwrap();
    // The ramp has lifted it off the box, whose top ends at -1.
    assert_eq!(at(&world, actor), (210.0 / 256.0, -1332.0 / 256.0));
}

#[test]
fn a_slide_along_a_roof_goes_on_up_a_shaft_that_it_just_fits() {
    let solids = [polygon(&[(0, 8), (4, 0)]), polygon(&[(0, 8), (0, 30)]), polygon(&[(12, -20), (12, 8)])];
    for start in 0..64 {
        let (mut world, hero) = with(solids.clone(), [4, 12, 8, 8]);
        world.move_by(hero, (0.0, -f64::from(start) / 256.0)).unwrap();
        let moved = world.move_by(hero, (-86.0, -56.0)).unwrap();
        assert!(moved.rect().x == 4.0 && moved.rect().y < -10.0, "{start}: {moved:?}");
    }
}

#[test]
fn a_jump_is_nudged_past_the_tip_of_a_slanted_ceiling_however_that_is_cut() {
    let whole = vec![polygon(&[(40, 30), (40, 42), (48, 30)])];
    let cut =
        vec![polygon(&[(40, 36), (40, 42), (44, 36)]), polygon(&[(40, 30), (40, 36), (44, 36), (48, 30)])];
    for solids in [whole, cut] {
        let (mut world, _) = with(solids, [0, 0, 1, 1]);
        let hero = world.add_actor(Actor::new(rect(40, 60, 3, 6)).max_slope(3.0)).unwrap();
        world.walk(hero, (0.0, -25.0), Walk::new().corner_nudge(3.0)).unwrap();
        assert_eq!(at(&world, hero), (37.0, 35.0));
    }
}

#[test]
fn an_actor_that_jams_a_unit_short_of_a_gap_that_it_just_fits_is_on_the_floor() {
    let (mut world, _) =
        with([polygon(&[(68, 130), (76, 136)]), polygon(&[(76, 124), (80, 132)])], [0, 0, 1, 1]);
    let start = choque::Rect::new(76.0 - 1.0 / 256.0, 132.0 - 1.0 / 256.0, 4.0, 4.0);
    let hero = world.add_actor(Actor::new(start).max_slope(0.5)).unwrap();
    let moved = world.move_by(hero, (0.0, 0.25)).unwrap();
    assert_eq!((moved.rect(), moved.on_floor()), (start, true));
}

#[test]
fn a_slope_too_level_to_slide_down_is_a_floor_at_any_max_slope() {
    let (mut world, _) = with([polygon(&[(-600, 0), (600, 1)])], [0, -90, 1, 1]);
    let hero = world.add_actor(Actor::new(rect(0, -9, 8, 8)).max_slope(0.0)).unwrap();
    let (moves, vy) = fall(&mut world, hero, 60, (0.0, 0.0), Walk::new());
    assert_eq!((moves[59].on_floor(), vy, moves[59].rect()), (true, 0.0, moves[30].rect()));
}

#[test]
fn a_slide_that_is_stopped_in_a_slanted_gap_that_it_just_fits_goes_most_of_the_way() {
    let solids =
        [polygon(&[(-30, -62), (30, 78)]), polygon(&[(-22, -70), (38, 70)]), polygon(&[(-99, 50), (99, 50)])];
    let (mut world, hero) = with(solids, [0, 0, 8, 8]);
    world.move_by(hero, (30.0, 70.0)).unwrap();
    assert_eq!(at(&world, hero), (18.0, 42.0));
}

#[test]
fn a_seam_in_the_wall_spoils_no_nudge_past_a_tip() {
    let [roof, floor] = shapes([&[(4, 28), (8, 32), (8, 28)], &[(4, 36), (8, 40), (4, 40)]]);
    for seam in [30, 32] {
        let wall = [rect(0, 28, 4, seam - 28), rect(0, seam, 4, 40 - seam)].map(Shape::from);
        let (mut world, hero) = with(wall.into_iter().chain([roof.clone(), floor.clone()]), [4, 32, 4, 4]);
        world.walk(hero, (-1.0, -1.0), Walk::new().corner_nudge(4.0)).unwrap();
        assert_eq!(at(&world, hero), (7.0, 32.0), "{seam}");
    }
}

#[test]
fn a_ball_further_up_makes_no_ceiling_of_an_overhang() {
    let ball = Circle::new(-46.0 / 256.0, -55.0 / 256.0, 30.0 / 256.0).unwrap();
    let solids =
        [fine(&[(-300, -400), (300, 400)]).into(), ball.into(), Shape::from(rect(-312.0 / 256.0, -9, 1, 18))];
    let (mut world, _) = with(solids, [50, 0, 1, 1]);
    let speck = world.add_actor(rect(-8.0 / 256.0, 0, 8.0 / 256.0, 0.25)).unwrap();
    let moved = world.walk(speck, (0.0, 0.0), Walk::new()).unwrap();
    assert_eq!((moved.on_wall(), moved.on_ceiling()), (true, false));
}

#[test]
fn a_target_further_down_makes_no_floor_of_a_wall() {
    let mut world = World::new();
    world.add_solid(fine(&[(1280, 4608), (2560, 4608), (3840, 3072), (3840, 6000)])).unwrap();
    world.add_sensor(choque::Sensor::new(fine(&[(0, 3072), (1792, 3318), (-512, 4862)])).layers(2)).unwrap();
    let start = choque::Rect::from([1814.0, 2904.0, 838.0, 1593.0].map(|units| units / 256.0));
    let hero = world.add_actor(Actor::new(start).max_slope(0.0)).unwrap();
    let moved = world.move_with(hero, (0.0, 0.0), MoveOptions::new().stop_at(2)).unwrap();
    assert_eq!((moved.on_wall(), moved.on_floor()), (true, false));
}

/// ```text
///  ##/\#|      The box touches the slant and the tip at once. A nudge past the tip leaves both.
///  #/  \|
///  /+---+---+
/// ```
#[test]
fn a_nudge_past_a_tip_is_the_same_wherever_a_slant_beside_it_is_cut() {
    for cuts in [&[(8, 28), (12, 20)][..], &[(8, 28), (10, 24), (12, 20)], &[(8, 28), (11, 22), (12, 20)]] {
        let corners: Vec<_> =
            cuts.iter().chain(&[(16, 24), (16, 12)]).map(|&(x, y)| (x * 256, y * 256)).collect();
        let (mut world, hero) =
            with(corners.windows(2).map(|ends| Shape::from(fine(ends))), [10, 24, 15, 10]);
        let moved = world.walk(hero, (1.0, -4.0), Walk::new().corner_nudge(6.0)).unwrap();
        assert_eq!((moved.rect(), moved.hits()), (rect(17, 20, 15, 10), &[][..]));
    }
}

#[test]
fn an_actor_that_is_squeezed_out_at_a_vast_speed_gets_past_the_tip() {
    let mut world = World::new();
    let solids = [
        fine(&[(720, -1532), (-2086, -1530), (-2125, -6335)]),
        fine(&[(3378, 2593), (8543, 4998), (2960, 6518)]),
        fine(&[(-3362, -757), (2071, 5717)]),
    ];
    let solids = solids.map(|it| world.add_solid(it).unwrap());
    let start = choque::Rect::from([0.0, 881.0, 1810.0, 2368.0].map(|units| units / 256.0));
    let hero = world.add_actor(Actor::new(start).max_slope(f64::INFINITY)).unwrap();
    let deltas =
        [(2579.0, 2579.0), (-1963.0, -1963.0), (2216.0, -634.0)].map(|(x, y)| (x / 256.0, y / 256.0));
    assert_eq!(world.move_solids(&solids, &deltas).unwrap().crushed(), []);
    assert_eq!(at(&world, hero), (3299.0 / 256.0, -1738.0 / 256.0));
}
