//! Actors in gaps that are nearly too tight for the grid. Lengths are in 1/256 px, from the actor's top left corner.

use choque::{Actor, Body, Filter, Rect, Response, Walk, World};

use crate::scene::*;

type Outlines<'a> = &'a [&'a [(i32, i32)]];

fn wedged(size: (i32, i32), max_slope: f64, outlines: Outlines) -> (World, Body, Vec<Body>) {
    let mut world = World::new();
    let solids = outlines.iter().map(|points| world.add_solid(fine(points)).unwrap()).collect();
    let start = Rect::from([0, 0, size.0, size.1].map(|units| f64::from(units) / 256.0));
    let actor = world.add_actor(Actor::new(start).max_slope(max_slope)).unwrap();
    (world, actor, solids)
}

/// Under gravity the actor must stay where it is, on a floor and with no speed. It walks at `pace`, or else slides.
#[track_caller]
fn assert_rests(size: (i32, i32), max_slope: f64, pace: Option<f64>, outlines: Outlines) {
    let (mut world, actor, _) = wedged(size, max_slope, outlines);
    let mut velocity = (0.0, 0.0);
    for frame in 0..32 {
        velocity = (pace.unwrap_or(velocity.0), velocity.1 + 0.25);
        let moved = match pace {
            Some(_) => world.walk(actor, velocity, Walk::new().snap_down(4.0)).unwrap(),
            None => world.move_by(actor, velocity).unwrap(),
        };
        velocity = moved.deflect(velocity);
        let Rect { x, y, .. } = moved.rect();
        assert!(x.abs().max(y.abs()) <= 2.0 / 256.0, "{frame}: {moved:?}");
        assert!(
            frame < 2 || (moved.on_floor() && velocity.1.abs() < 0.01),
            "{frame}: {velocity:?} {moved:?}"
        );
    }
}

#[test]
fn a_speck_rests_between_a_wall_and_the_foot_of_a_floor() {
    let wall = [(-4095, -4092), (1, 4), (1, 4100)];
    assert_rests((1, 3), 0.5, Some(0.0), &[&wall, &[(1, 4), (4097, -1020), (4097, 4100), (1, 4100)]]);
}

#[test]
fn a_jump_ends_where_a_slope_and_an_overhang_leave_no_grid_point_above() {
    let slope = [(-1020, 4094), (1028, 3070), (1028, 9214)];
    let (mut world, actor, _) = wedged((1024, 3072), 0.0, &[&[(4, -2), (-6140, 2046)], &slope]);
    let moved = world.walk(actor, (0.0, -4.0), Walk::new()).unwrap();
    assert_eq!(
        (at(&world, actor), moved.on_ceiling(), moved.deflect((0.0, -4.0))),
        ((0.0, 0.0), true, (0.0, 0.0))
    );
}

#[test]
fn a_walker_gains_no_speed_in_a_wedge_of_three_walls() {
    let [left, right] =
        [[(-1408, -384), (640, 1664), (640, 5760)], [(4736, 1664), (640, 3712), (1664, -3456)]];
    assert_rests((1024, 1024), 0.0, Some(0.0), &[&left, &right, &[(640, -384), (3712, 2688)]]);
}

#[test]
fn a_slide_rests_where_a_wall_crosses_a_slanted_shaft_that_it_just_fits() {
    let (roof, wall) = ([(1216, -2432), (-832, 1664)], [(2240, 3712), (-2880, -2432)]);
    assert_rests((1024, 1024), 1.0, None, &[&roof, &wall, &[(192, 2688), (1216, 640), (1216, 9856)]]);
}

#[test]
fn a_walker_that_presses_on_falls_through_a_gap_that_it_just_fits() {
    let tall: Outlines = &[&[(-3072, -3839), (0, 1281)], &[(7168, -2559), (1024, 1281), (8704, -1791)]];
    let low: Outlines =
        &[&[(0, 1025), (-5120, 1025), (-6144, -4095)], &[(5120, 1), (5120, 5121), (1024, 1025)]];
    for (height, max_slope, outlines) in [(1280, 0.5, tall), (1024, 0.0, low)] {
        let (mut world, actor, _) = wedged((1024, height), max_slope, outlines);
        world.walk(actor, (-4.0, 1.0), Walk::new()).unwrap();
        assert_eq!(at(&world, actor), (0.0, 1.0), "{height}");
    }
}

#[test]
fn a_slide_along_a_slanted_gap_that_it_just_fits_reaches_the_wall_that_it_hits() {
    let [a, b, c, d] = [(921, 3379), (-2151, 2355), (-1127, -717), (1945, 307)];
    let (mut world, actor, _) = wedged((1024, 3072), 1.0, &[&[a, b], &[b, c], &[c, d]]);
    world.move_by(actor, (-4.0, -8.0)).unwrap();
    assert_eq!(at(&world, actor), (-1227.0 / 256.0, -409.0 / 256.0));
}

#[test]
fn a_box_in_a_nook_hits_the_face_that_it_runs_into() {
    let roof: &[_] = &[(-1024, 0), (1024, 0)];
    let (mut world, actor, _) =
        wedged((1024, 1024), 1.0, &[roof, &[(1024, 0), (2048, 1024)], &[(-2048, 0), (0, 1024)]]);
    let moved = world.move_with(actor, (0.0, -8.0), Response::Stop).unwrap();
    assert!(moved.hits().iter().any(|hit| hit.normal() == (0.0, 1.0)), "{moved:?}");
    assert_eq!(at(&world, actor), (0.0, 0.0));
}

/// The first solid makes the move, in pixels. The others are in the same call with no move.
#[track_caller]
fn assert_crushed_clear_of_the_rest(size: (i32, i32), max_slope: f64, delta: (f64, f64), outlines: Outlines) {
    let (mut world, actor, solids) = wedged(size, max_slope, outlines);
    let mut deltas = vec![(0.0, 0.0); solids.len()];
    deltas[0] = delta;
    assert_eq!(world.move_solids(&solids, &deltas).unwrap().crushed(), [actor]);
    world.remove(solids[0]).unwrap();
    let end = world.rect(actor).unwrap();
    assert_eq!(world.query(end, Filter::new()).unwrap(), [actor], "{end:?}");
}

#[test]
fn a_solid_that_is_given_no_move_never_passes_through_a_crushed_actor() {
    assert_crushed_clear_of_the_rest(
        (2048, 1024),
        f64::INFINITY,
        (4.0, -4.0),
        &[
            &[(-2048, 3072), (1024, -2048), (-8192, 3072)],
            &[(-1024, -4096), (0, -5120), (3072, 1024)],
            &[(2048, 3072), (-2048, -1024), (-6144, 1024)],
            &[(-5120, 1024), (3072, 1024), (3072, 4096), (-5120, 4096)],
        ],
    );
    assert_crushed_clear_of_the_rest(
        (1024, 1024),
        0.0,
        (0.0, 8.0),
        &[
            &[(4096, -3072), (3072, -1024), (0, -1024)],
            &[(2048, -2048), (1024, 4096)],
            &[(1024, 3072), (-1024, 0), (-5120, 5120)],
        ],
    );
    assert_crushed_clear_of_the_rest(
        (1024, 2816),
        f64::INFINITY,
        (-7.0, -13.0),
        &[
            &[(1024, 3840), (3328, 3840), (3328, 6144), (1024, 6144)],
            &[(256, -2816), (-2048, -1792), (-3840, 3584)],
            &[(2816, -768), (-3328, -7680), (7680, 6144)],
        ],
    );
}

#[test]
fn a_jump_that_meets_a_slanted_ceiling_at_a_seam_is_nudged_as_if_there_were_none() {
    let whole = vec![polygon(&[(8, 0), (16, 0), (16, 24), (8, 32)])];
    let cut = vec![
        polygon(&[(8, 0), (12, 0), (12, 28), (8, 32)]),
        polygon(&[(12, 0), (16, 0), (16, 24), (12, 28)]),
    ];
    for ceiling in [whole, cut] {
        let (mut world, hero) = with(ceiling, [14, 30, 4, 12]);
        let moved = world.walk(hero, (-8, -8), Walk::new().corner_nudge(4.0)).unwrap();
        assert_eq!(moved.rect(), rect(12, 28, 4, 12));
    }
}
