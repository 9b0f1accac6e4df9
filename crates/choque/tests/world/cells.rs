//! The cells of tiles and masks: listing, painting, normals and grids.

use choque::{Body, Capsule, Circle, Filter, Kind, Mask, Rect, Shape, Solid, Tiles, World, overlaps};

use crate::scene::*;

/// A world of one random grid at (3, 2), with a cell's side and the number of columns and rows.
fn terrain(dice: &mut fastrand::Rng) -> (World, Body, f64, i32) {
    let (shape, side, count): (Shape, _, _) = if dice.bool() {
        let rows: Vec<Vec<u32>> = (0..12).map(|_| (0..12).map(|_| dice.u32(..3)).collect()).collect();
        (Tiles::new(&rows, (5.0, 5.0)).unwrap().shapes(2, [Shape::from(RAISED)]).unwrap().into(), 5.0, 12)
    } else {
        (Mask::from_fn(70, 70, |_, _| dice.bool()).unwrap().into(), 1.0, 70)
    };
    let mut world = World::new();
    let body = world.add_solid(Solid::new(shape).at((3.0, 2.0))).unwrap();
    (world, body, side, count)
}

/// The solid part of tile 2.
const RAISED: Rect = Rect { x: 1.0, y: 0.0, w: 3.0, h: 2.0 };

fn reading_order(count: i32) -> impl Iterator<Item = (i32, i32)> {
    (0..count).flat_map(move |row| (0..count).map(move |col| (col, row)))
}

#[test]
fn a_foot_on_two_tiles_is_told_of_both() {
    let mut world = World::new();
    let ground =
        world.add_solid(Solid::new(Tiles::new(&[[1, 2, 1]], (16.0, 16.0)).unwrap()).at((0.0, 16.0))).unwrap();
    assert_eq!(world.cells(ground, rect(8, 16, 12, 1)).unwrap(), [(0, 0, 1), (1, 0, 2)]);
    assert_eq!(world.cells(ground, rect(8, 15, 12, 1)).unwrap(), []);
}

#[test]
fn cells_are_those_that_overlap_one_by_one() {
    let (mut dice, mut listed) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..120 {
        let ((world, body, side, count), shape) = (terrain(&mut dice), any_shape(&mut dice));
        let expected = reading_order(count)
            .map(|(col, row)| (col, row, world.tile(body, col, row).unwrap()))
            .filter(|&(col, row, id)| {
                let corner = (3.0 + f64::from(col) * side, 2.0 + f64::from(row) * side);
                let tile = Shape::from(if id == 2 { RAISED } else { rect(0, 0, side, side) });
                id != 0 && overlaps(shape.clone(), tile.at(corner)).unwrap()
            });
        let found = world.cells(body, shape.clone()).unwrap();
        assert_eq!(found, expected.collect::<Vec<_>>(), "{shape:?}");
        listed += found.len();
    }
    assert!(listed > 2000);
}

#[test]
fn paint_sets_the_cells_whose_centres_are_in_the_shape() {
    let (mut dice, mut painted) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..120 {
        let ((mut world, body, side, count), id) = (terrain(&mut dice), dice.u32(..2));
        let (shape, mut twin, mut changed) = (any_shape(&mut dice), world.clone(), 0);
        let mut brush = World::new();
        brush.add_solid(shape.clone()).unwrap();
        let said = world.paint(body, shape.clone(), id).unwrap();
        for (col, row) in reading_order(count) {
            let (x, y) = (3.0 + (f64::from(col) + 0.5) * side, 2.0 + (f64::from(row) + 0.5) * side);
            // A centre on the outline may go either way, so each side of it is asked.
            let step = 1.0 / 256.0;
            let around = [(x, y), (x - step, y), (x, y - step), (x - step, y - step)];
            let inside = around.map(|point| !brush.query_point(point, Filter::new()).unwrap().is_empty());
            let (before, after) = (twin.tile(body, col, row).unwrap(), world.tile(body, col, row).unwrap());
            assert!(
                inside.iter().any(|&is_in| after == if is_in { id } else { before }),
                "{shape:?} at {col}, {row}"
            );
            changed += u64::from(before != after);
            twin.set_tile(body, col, row, after).unwrap();
        }
        assert_eq!((said, world.checksum(), world.to_bytes()), (changed, twin.checksum(), twin.to_bytes()));
        world.validate();
        painted += said;
    }
    assert!(painted > 2000);
}

#[test]
fn a_crater_at_the_edge_is_clipped_and_lets_an_actor_fall() {
    let (mut world, hero) = with([Mask::from_fn(20, 20, |_, _| true).unwrap()], [0, -1, 1, 1]);
    let ground = solid(&world, 0);
    assert_eq!(world.paint(ground, Circle::new(0.0, 0.0, 3.0).unwrap(), 0).unwrap(), 8);
    assert_eq!(world.paint(ground, Circle::new(0.0, 0.0, 3.0).unwrap(), 0).unwrap(), 0);
    assert_eq!(world.move_by(hero, (0.0, 9.0)).unwrap().rect().y, 2.0);
}

#[test]
fn a_hill_of_pixels_has_the_normal_of_its_slope() {
    for slope in [0.5, 0.0, -0.3, 1.0, -2.0f64] {
        let mut world = World::new();
        let is_solid = |x: u32, y: u32| f64::from(y) > 45.0 + (f64::from(x) - 50.0) * slope;
        let hill = world.add_solid(Mask::from_fn(100, 100, is_solid).unwrap()).unwrap();
        let ((x, y), length) = (world.surface_normal(hill, (50.0, 45.0), 8.0).unwrap(), slope.hypot(1.0));
        assert!((x - slope / length).abs() < 0.08 && (y + 1.0 / length).abs() < 0.08, "{slope}: {x}, {y}");
        for far in [(50.0, 2.0), (50.0, 90.0)] {
            assert_eq!(world.surface_normal(hill, far, 8.0).unwrap(), (0.0, 0.0));
        }
    }
}

#[test]
fn a_grid_is_a_query_of_each_cell() {
    let mut dice = fastrand::Rng::with_seed(3);
    for size in [None, Some((2.0, 9.0)), Some((0.5, 0.5))].into_iter().cycle().take(30) {
        let mut world = World::new();
        (0..4).for_each(|_| _ = world.add_solid(any_shape(&mut dice)).unwrap());
        world.add_sensor(rect(0, 0, 99, 99)).unwrap();
        let (rows, (w, h)) = (
            world.grid(rect(1, 2, 58, 40), (6.0, 4.0), size, Filter::new()).unwrap(),
            size.unwrap_or((6.0, 4.0)),
        );
        let is_solid = |col: i32, row: i32| {
            let area = rect(f64::from(4 + 6 * col) - w / 2.0, f64::from(4 + 4 * row) - h / 2.0, w, h);
            !world.query(area, Filter::new().kinds(&[Kind::Solid])).unwrap().is_empty()
        };
        let expected: Vec<Vec<_>> =
            (0..10).map(|row| (0..10).map(|col| is_solid(col, row)).collect()).collect();
        assert_eq!(rows, expected);
    }
}

#[test]
fn what_is_too_large_or_no_shape_is_refused_and_changes_nothing() {
    let mut world = World::new();
    let sky = world.add_solid(Tiles::empty(Rect::new(0, 0, 9000, 9000), (1.0, 1.0)).unwrap()).unwrap();
    let (wall, before) = (world.add_solid(rect(0, 0, 4, 4)).unwrap(), world.checksum());
    for (error, cause) in [
        (world.paint(sky, rect(0, 0, 9000, 9000), 1).unwrap_err(), "above the limit of 16777216"),
        (world.paint(wall, rect(0, 0, 1, 1), 1).unwrap_err(), "it has no cells"),
        (world.grid(rect(0, 0, 9000, 9000), (1.0, 1.0), None, Filter::new()).unwrap_err(), "above the limit"),
        (world.grid(rect(0, 0, 9, 9), (0.0, 1.0), None, Filter::new()).unwrap_err(), "the cell"),
        (world.surface_normal(sky, (0.0, 0.0), -1.0).unwrap_err(), "the radius"),
        (Circle::new(0.0, 0.0, -1.0).unwrap_err(), "radius"),
        (Circle::new(0.0, 0.0, f64::INFINITY).unwrap_err(), "radius"),
        (Capsule::new((0.0, 0.0), (1.0, 1.0), f64::NAN).unwrap_err(), "radius"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert_eq!(world.checksum(), before);
}

#[test]
fn oversized_tiles_act_as_the_same_boxes_do_through_edits_and_saving() {
    let mut rng = fastrand::Rng::with_seed(1);
    let shapes =
        [rect(0, 0, 0, 0), rect(0, 0, 2, 2), rect(-1, 0, 2, 2), rect(-9, -3, 11, 4), rect(1, 1, 70, 1)];
    let mut tiles = Tiles::empty(Rect::new(-40, -40, 80, 80), (2.0, 2.0)).unwrap();
    for id in 2..5 {
        tiles = tiles.shapes(id, [shapes[id as usize]]).unwrap();
    }
    let (mut world, mut ids) = (World::new(), std::collections::BTreeMap::new());
    let ground = world.add_solid(tiles).unwrap();
    for turn in 0..600 {
        let known = rng.choice(ids.keys().copied()).filter(|_| rng.bool());
        let ((col, row), id) = (known.unwrap_or((rng.i32(-40..40), rng.i32(-40..40))), rng.u32(..5));
        world.set_tile(ground, col, row, id).unwrap();
        ids.insert((col, row), id);
        if turn % 100 == 99 {
            world.validate();
            world = World::from_bytes(&world.to_bytes()).unwrap();
        }
        let area = rect(rng.i32(-90..90), rng.i32(-90..90), rng.i32(1..40), rng.i32(1..40));
        let is_met = |&(&(col, row), &id): &(&(i32, i32), &u32)| {
            let Rect { x, y, w, h } = shapes[id as usize];
            id != 0 && rect(x + f64::from(2 * col), y + f64::from(2 * row), w, h).overlaps(area)
        };
        let mut expected: Vec<_> =
            ids.iter().filter(is_met).map(|(&(col, row), &id)| (col, row, id)).collect();
        expected.sort_by_key(|&(col, row, _)| (row, col));
        assert_eq!(world.cells(ground, area).unwrap(), expected);
    }
}

#[test]
fn a_grid_blocks_what_the_bounds_shut_off() {
    let world = World::with_bounds(rect(0, 0, 32, 16)).unwrap();
    let grid = |size| world.grid(rect(0, 0, 48, 16), (16.0, 16.0), size, choque::Filter::new());
    assert_eq!(grid(None), Ok(vec![vec![false, false, true]]));
    assert_eq!(grid(Some((16.0, 17.0))), Ok(vec![vec![true; 3]]));
}
