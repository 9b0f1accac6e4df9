//! `walk`, slopes and one-way solids.

use choque::{Mask, Side, Solid, Tiles, Walk};

use crate::scene::*;

#[test]
fn lands_on_a_one_way_ledge_drops_through_and_jumps_back() {
    let (mut world, hero) = with([ledge(rect(0, 32, 32, 8))], [8, 0, 16, 16]);
    assert!(world.move_by(hero, (0.0, 30.0)).unwrap().on_floor());
    assert_eq!(at(&world, hero), (8.0, 16.0));
    world.walk(hero, (0.0, 40.0), Walk::new().drop_through(true)).unwrap();
    assert_eq!(at(&world, hero), (8.0, 56.0));
    assert_eq!(outcome(&world.move_by(hero, (0.0, -50.0)).unwrap()), ((8.0, 6.0), vec![]));
}

#[test]
fn half_way_through_a_one_way_ledge_is_not_pushed_out() {
    let (mut world, hero) = with([ledge(rect(0, 32, 32, 8))], [8, 20, 16, 16]);
    assert!(!world.move_by(hero, (0.0, 1.0)).unwrap().on_floor());
    assert_eq!(at(&world, hero), (8.0, 21.0));
}

#[test]
fn each_one_way_face_blocks_one_direction() {
    let ways = [(Side::Top, (0, 1)), (Side::Bottom, (0, -1)), (Side::Left, (1, 0)), (Side::Right, (-1, 0))];
    for (face, blocked) in ways {
        let tiles = Tiles::new(&[[1]], (8.0, 8.0)).unwrap().one_way(1, face);
        let square = polygon(&[(0, 0), (8, 0), (8, 8), (0, 8)]);
        let shapes =
            [Solid::new(rect(0, 0, 8, 8)), square.into(), Mask::from_fn(8, 8, |_, _| true).unwrap().into()];
        for shape in shapes.map(|shape| shape.one_way(face)).into_iter().chain([tiles.into()]) {
            for (_, (dx, dy)) in ways {
                let (mut world, hero) = with([shape.clone()], [-20 * dx, -20 * dy, 8, 8]);
                let moved = world.move_by(hero, (f64::from(40 * dx), f64::from(40 * dy))).unwrap();
                assert_eq!(
                    moved.hits().len(),
                    usize::from((dx, dy) == blocked),
                    "{face:?} {shape:?} {dx} {dy}"
                );
            }
        }
    }
}

#[test]
fn a_slope_has_no_creep_and_no_launch() {
    // #@
    // ##.
    let (mut world, hero) = with([polygon(&[(0, 0), (32, 32), (0, 32)])], [8, 0, 8, 8]);
    let mut walk = |delta, options| {
        let moved = world.walk(hero, delta, options).unwrap();
        (outcome(&moved).0, moved.on_floor(), moved.deflect(delta))
    };
    (0..50).for_each(|_| assert_eq!(walk((0.0, 1.0), Walk::new()), ((8.0, 0.0), true, (0.0, 0.0))));
    assert_eq!(walk((4.0, 0.0), Walk::new().snap_down(5.0)), ((12.0, 4.0), true, (4.0, 0.0)));
    assert_eq!(walk((-6.0, 1.0), Walk::new()), ((6.0, -2.0), true, (-6.0, 0.0)));
    assert_eq!(walk((-9.0, 1.0), Walk::new()), ((-3.0, -8.0), true, (-9.0, 0.0)));
}

#[test]
fn a_steep_slope_cannot_be_climbed_and_is_slid_down() {
    let solids = || [Solid::new(rect(-99, 64, 200, 8)), polygon(&[(0, 64), (32, 0), (32, 64)]).into()];
    let (mut world, hero) = with(solids(), [-20, 56, 8, 8]);
    (0..20).for_each(|_| drop(world.walk(hero, (3.0, 1.0), Walk::new().step_up(4.0)).unwrap()));
    assert_eq!(at(&world, hero), (-8.0, 56.0));
    assert_eq!([Side::Bottom, Side::Right].map(|side| world.touching(hero, side).unwrap().len()), [1, 1]);

    let (mut world, hero) = with(solids(), [8, 24, 8, 8]);
    let moved = world.walk(hero, (1.0, 5.0), Walk::new()).unwrap();
    assert!(moved.on_wall() && !moved.on_floor() && moved.rect().y > 24.0);
    (0..20).for_each(|_| drop(world.walk(hero, (0.0, 5.0), Walk::new()).unwrap()));
    assert_eq!(at(&world, hero), (-8.0, 56.0));
}

#[test]
fn move_by_slides_along_a_slope_and_rests_in_a_valley() {
    let (mut world, ball) =
        with([polygon(&[(0, 0), (60, 30), (120, 0), (120, 40), (0, 40)])], [10, -20, 8, 8]);
    (0..200).for_each(|_| drop(world.move_by(ball, (0.0, 3.0)).unwrap()));
    let (x, y) = at(&world, ball);
    assert!((x - 56.0).abs() < 0.02 && (y - 20.0).abs() < 0.02, "{x}, {y}");
    world.move_by(ball, (0.0, 3.0)).unwrap();
    assert_eq!(at(&world, ball), (x, y));
}

#[test]
fn steps_up_a_low_ledge_with_room_above_it() {
    let ground = [[-16, 16, 64, 16], [8, 12, 32, 4]];
    for (roof, step_up, end) in
        [(-99, 3.0, (0.0, 8.0)), (-99, 4.0, (6.0, 4.0)), (0, 9.0, (6.0, 4.0)), (1, 9.0, (0.0, 8.0))]
    {
        let (mut world, hero) = boxes(&[ground[0], ground[1], [8, roof, 32, 4]], [0, 8, 8, 8]);
        let moved = world.walk(hero, (6.0, 1.0), Walk::new().step_up(step_up)).unwrap();
        assert_eq!((outcome(&moved).0, moved.deflect((6.0, 1.0))), (end, (end.0, 0.0)));
    }
}

#[test]
fn does_not_step_up_in_the_air() {
    let (mut world, hero) = boxes(&[[8, 6, 32, 32]], [0, 0, 8, 8]);
    assert_eq!(outcome(&world.walk(hero, (6.0, 1.0), Walk::new().step_up(4.0)).unwrap()).0, (0.0, 1.0));
}

#[test]
fn walks_over_the_pixels_of_a_hill() {
    let hill = Mask::from_fn(200, 60, |x, y| y >= 5 + x.abs_diff(100) / 2).unwrap();
    let (mut world, hero) = with([hill], [0, 0, 8, 8]);
    world.walk(hero, (0.0, 99.0), Walk::new()).unwrap();
    for frame in 1..=60 {
        let moved = world.walk(hero, (3.0, 1.0), Walk::new()).unwrap();
        assert!(moved.on_floor() && moved.rect().x == f64::from(3 * frame), "{moved:?}");
    }
}

#[test]
fn a_jump_is_nudged_past_a_ceiling_s_corner() {
    for (nudge, end) in [(3.0, (16.0, 10.0)), (1.0, (14.0, 16.0))] {
        let (mut world, hero) = boxes(&[[0, 0, 16, 16]], [14, 20, 8, 8]);
        let moved = world.walk(hero, (0.0, -10.0), Walk::new().corner_nudge(nudge)).unwrap();
        assert_eq!((outcome(&moved).0, moved.on_ceiling()), (end, nudge == 1.0));
    }
}

#[test]
fn a_jump_is_not_snapped_back_down() {
    let (mut world, hero) = boxes(&[[0, 8, 64, 8]], [0, 0, 8, 8]);
    assert_eq!(outcome(&world.walk(hero, (1.0, -1.0), Walk::new().snap_down(8.0)).unwrap()).0, (1.0, -1.0));
}

#[test]
fn a_ceiling_that_closes_in_acts_as_a_wall() {
    let (mut world, hero) =
        with([Solid::new(rect(-99, 8, 999, 8)), polygon(&[(0, -8), (64, 8), (64, -8)]).into()], [0, 0, 8, 8]);
    let moved = world.walk(hero, (40.0, 1.0), Walk::new()).unwrap();
    assert_eq!((outcome(&moved).0, moved.deflect((4.0, 1.0))), ((24.0, 0.0), (0.0, 0.0)));
}
