//! Two solids and a sensor that share a grid with every kind of tile, a one-way grid and an empty one.

use choque::EventKind::Enter;
use choque::{Kind, Side, World};

use crate::{blocking_faces, body, events, landing, open, picture, rect};

fn world() -> World {
    open(include_bytes!("v1-tiles.choque"))
}

/// The shared grid. Its cells lie in five chunks, with empty ones between.
fn id_at(col: i32, row: i32) -> u32 {
    match (col, row) {
        (0..15, 0) => col as u32 + 1,
        (15, 0) => u32::MAX,
        (30, 29) | (27, 30) => 300,
        (-3, -2) | (-3..29, 10..16) | (27..30, 29) | (29..31, 30) | (96, 37) => 1,
        _ => 0,
    }
}

#[test]
fn each_grid_has_its_place_and_its_ids() {
    let world = world();
    let read = |body| (world.kind(body).unwrap(), world.rect(body).unwrap(), world.one_way(body).unwrap());
    assert_eq!(
        Vec::from_iter(world.bodies().map(read)),
        [
            (Kind::Solid, rect(-48, -25, 1600, 500), None),
            (Kind::Solid, rect(-47.5, 975, 1600, 500), None),
            (Kind::Sensor, rect(-48, 1975, 1600, 500), None),
            (Kind::Solid, rect(0, 3000, 24, 8), Some(Side::Top)),
            (Kind::Solid, rect(0, 4000, 16, 8), None),
        ]
    );
    for (col, row) in (-3..97).flat_map(|col| (-2..38).map(move |row| (col, row))) {
        assert_eq!([1, 2, 3].map(|slot| world.tile(body(slot), col, row).unwrap()), [id_at(col, row); 3]);
    }
    assert_eq!([0, 1, 2].map(|col| world.tile(body(4), col, 0).unwrap()), [1, 0, 1]);
    assert_eq!([0, 1].map(|col| world.tile(body(5), col, 0).unwrap()), [0, 0]);
}

#[test]
fn each_tile_has_its_shape() {
    let world = world();
    let expected = [
        "########................................................#.................####..........",
        "########..........####...#..............................#.................####..........",
        "########.........######..######.........................#.................####..........",
        "########.........######..######....##...................#.................####..........",
        "################.######..######....##....#######........#.................####..........",
        "########################.................######.........#..##...................########",
    ];
    for (slot, corner) in [(1, (0.0, 0.0)), (2, (0.5, 1000.0)), (3, (0.0, 2000.0))] {
        assert_eq!(picture(&world, body(slot), corner, (88, 6), 2.0), expected);
    }
}

#[test]
fn a_box_lands_on_each_tile() {
    let mut world = world();
    let tops = [
        ("a block", Some(0.0)),
        ("a box", Some(8.0)),
        ("a polygon", Some(2.0)),
        ("a mask", Some(4.0)),
        ("a circle", Some(5.0)),
        ("a capsule", Some(7.0)),
        ("a segment", Some(3.0)),
        ("two shapes", Some(9.0)),
        ("no shape", None),
        ("a box that sticks out", Some(-20.0)),
        ("a one-way box", Some(10.0)),
    ];
    for (col, (tile, top)) in (0..).zip(tops) {
        let x = 16.0 * f64::from(col) + 7.0;
        assert_eq!(landing(&mut world, x, -30.0), top, "{tile}");
        assert_eq!(landing(&mut world, x + 0.5, 970.0), top.map(|top| top + 1000.0), "{tile}");
    }
}

#[test]
fn a_tile_that_is_set_later_has_its_shape_and_face_in_that_body_alone() {
    let mut world = world();
    let all = [Side::Top, Side::Bottom, Side::Left, Side::Right];
    for (id, faces) in
        [(12, &all[..1]), (13, &all[1..2]), (14, &all[2..3]), (15, &all[3..]), (u32::MAX, &all)]
    {
        world.set_tile(body(1), 50, 4, id).unwrap();
        assert_eq!(blocking_faces(&mut world, rect(800, 50, 16, 12.5)), faces);
    }
    world.set_tile(body(1), 50, 4, 11).unwrap();
    assert_eq!(blocking_faces(&mut world, rect(800, 60, 16, 2)), [Side::Top]);
    // No cell had this id when the world was saved.
    world.set_tile(body(1), 50, 4, 99).unwrap();
    assert_eq!([20.0, 1020.0].map(|y| landing(&mut world, 807.0, y)), [Some(61.0), None]);
}

#[test]
fn a_grid_is_one_way_or_a_sensor_as_a_whole() {
    let mut world = world();
    assert_eq!(blocking_faces(&mut world, rect(16, 3000, 8, 8)), [Side::Top]);
    let actor = world.add_actor(rect(23, 2002, 2, 2)).unwrap();
    assert_eq!(events(&mut world), []);
    world.move_by(actor, (0.0, 7.0)).unwrap();
    assert_eq!(events(&mut world), [(Enter, body(3), actor)]);
}
