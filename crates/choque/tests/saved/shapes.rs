//! Every shape but tiles, in three rows: solids, one-way solids and sensors.

use choque::EventKind::{Enter, Exit};
use choque::{Capsule, Circle, Kind, Mask, Side, World};

use crate::{blocking_faces, body, events, landing, open, picture, rect};

const CUP: [(f64, f64); 8] =
    [(0.0, 0.0), (8.0, 0.0), (8.0, 12.0), (24.0, 12.0), (24.0, 0.0), (32.0, 0.0), (32.0, 16.0), (0.0, 16.0)];

fn world() -> World {
    open(include_bytes!("v1-shapes.choque"))
}

/// Its rows are longer than a word, and end within a byte.
fn comb(x: u32, y: u32) -> bool {
    y >= x % 7 + x / 10
}

#[test]
fn each_body_has_its_kind_place_and_face() {
    let solids = [
        rect(-40.5, 0.25, 32, 16.75),
        rect(100, 4, 20, 0),
        rect(2_097_144, -2_097_152, 8, 8),
        rect(200, 0, 32, 16),
        rect(300, 0.5, 32, 16),
        rect(400, 0, 32.5, 8),
        rect(500, 0, 32, 16),
        rect(600, 0, 70, 20),
        rect(700, 0.5, 70, 20),
        rect(800, 0, 70, 20),
        rect(900, 0, 8, 3),
        rect(999.5, -0.5, 21, 21),
        rect(1100, 0, 32, 8),
        rect(1200, 0, 8, 24),
        rect(1301.5, 1.5, 29, 21),
        rect(1401.5, 1.5, 29, 21),
        rect(1500, 0, 150, 25),
    ];
    let one_ways = [
        (rect(0, 100, 32, 16), Side::Top),
        (rect(100, 100, 32, 16), Side::Bottom),
        (rect(200, 100, 32, 16), Side::Left),
        (rect(300, 100, 16, 16), Side::Right),
    ];
    let sensors = [
        rect(0, 200, 32, 16),
        rect(100, 200, 20, 20),
        rect(200, 200, 32, 8),
        rect(300, 200, 32, 16),
        rect(400, 200, 70, 20),
        rect(500, 200, 150, 25),
    ];
    let expected = [
        &solids.map(|rect| (Kind::Solid, rect, None))[..],
        &one_ways.map(|(rect, face)| (Kind::Solid, rect, Some(face))),
        &sensors.map(|rect| (Kind::Sensor, rect, None)),
    ];
    let world = world();
    let read = |body| (world.kind(body).unwrap(), world.rect(body).unwrap(), world.one_way(body).unwrap());
    assert_eq!(Vec::from_iter(world.bodies().map(read)), expected.concat());
    assert!(world.bodies().eq((1..=27).map(body)) && world.bounds().is_none());
}

#[test]
fn boxes_and_polygons_have_their_corners() {
    let world = world();
    for slot in [1, 2, 3, 18, 22] {
        assert_eq!(world.shape(body(slot)).unwrap().to_rect(), world.rect(body(slot)).ok());
    }
    let cup_at = |x: f64, y: f64| CUP.map(|corner| (x + corner.0, y + corner.1));
    for (slot, corners) in [
        (4, &[(200.0, 16.0), (208.0, 0.0), (224.0, 0.0), (232.0, 16.0)][..]),
        (5, &cup_at(300.0, 0.5)),
        (6, &[(400.0, 8.0), (432.5, 0.0)]),
        (19, &[(100.0, 100.0), (132.0, 100.0), (132.0, 116.0), (100.0, 116.0)]),
        (25, &cup_at(300.0, 200.0)),
    ] {
        let polygon = world.shape(body(slot)).unwrap().to_polygon().unwrap();
        assert_eq!(Vec::from_iter(polygon.points()), corners);
    }
    let repaired = picture(&world, body(7), (500.0, 0.0), (8, 4), 4.0);
    assert_eq!(repaired, [".######.", "...##...", "...##...", ".######."]);
}

#[test]
fn masks_have_their_pixels() {
    let world = world();
    let dug = |x, y| comb(x, y) && !((62..68).contains(&x) && y < 19);
    for (slots, mask) in [
        (&[8, 9, 26][..], Mask::from_fn(70, 20, comb)),
        (&[10], Mask::from_fn(70, 20, dug)),
        (&[11], Mask::from_fn(8, 3, |_, _| false)),
        (&[20], Mask::from_fn(32, 16, |_, _| true)),
    ] {
        for &slot in slots {
            assert_eq!(world.shape(body(slot)).unwrap().to_mask().as_ref(), mask.as_ref().ok());
        }
    }
}

#[test]
fn round_shapes_have_their_centres_and_radii() {
    let world = world();
    for (slot, x, y, r) in [(12, 1010.0, 10.0, 10.5), (21, 308.0, 108.0, 8.0), (23, 110.0, 210.0, 10.0)] {
        assert_eq!(world.shape(body(slot)).unwrap().to_circle(), Circle::new(x, y, r).ok());
    }
    for (slot, a, b, r) in [
        (13, (1104.0, 4.0), (1128.0, 4.0), 4.0),
        (14, (1204.0, 4.0), (1204.0, 20.0), 4.0),
        (15, (1304.0, 4.0), (1328.0, 20.0), 2.5),
        (16, (1404.0, 20.0), (1428.0, 4.0), 2.5),
        (24, (204.0, 204.0), (228.0, 204.0), 4.0),
    ] {
        assert_eq!(world.shape(body(slot)).unwrap().to_capsule(), Capsule::new(a, b, r).ok());
    }
}

#[test]
fn a_group_has_a_box_a_polygon_a_circle_a_capsule_and_a_mask() {
    let world = world();
    let expected = [
        ".....####........####......................................................",
        "####.####........####......................................................",
        "####.####........####..####...#######......................................",
        "####.####........####..####...#######...#...#..#...........................",
        "####.####........####..####.............##..#..##..#..#....................",
        ".....####........####...................###.##.###.##.##..#..#......#......",
        ".....################...................##########.######.##.##..#..##..#..",
        ".....################...................########################.##.##..##.",
        "........................................###############################.###",
        "........................................###################################",
    ];
    for (slot, corner) in [(17, (1500.0, 0.0)), (27, (500.0, 200.0))] {
        assert_eq!(picture(&world, body(slot), corner, (75, 10), 2.0), expected);
    }
}

#[test]
fn a_box_lands_on_each_solid() {
    let mut world = world();
    for (x, top) in [
        (-30.0, Some(0.25)),
        (110.0, Some(4.0)),
        (215.0, Some(0.0)),
        (315.0, Some(12.5)),
        (515.0, Some(0.0)),
        (664.0, Some(6.0)),
        (764.0, Some(6.5)),
        (864.0, Some(19.0)),
        (903.0, None),
        (1009.0, Some(-0.5)),
        (1115.0, Some(0.0)),
        (1203.0, Some(0.0)),
        (1303.0, Some(1.5)),
        (1427.0, Some(1.5)),
        (1503.0, Some(1.0)),
        (1525.0, Some(12.0)),
        (1549.0, Some(3.0)),
        (1566.0, Some(4.0)),
        (1644.0, Some(11.0)),
    ] {
        assert_eq!(landing(&mut world, x, -20.0), top, "at {x}");
    }
}

#[test]
fn a_one_way_solid_blocks_at_its_face_alone() {
    let mut world = world();
    for (slot, face) in [(18, Side::Top), (19, Side::Bottom), (20, Side::Left), (21, Side::Right)] {
        let area = world.rect(body(slot)).unwrap();
        assert_eq!(blocking_faces(&mut world, area), [face]);
    }
}

#[test]
fn each_sensor_notices_an_actor_that_passes() {
    let mut world = world();
    let actor = world.add_actor(rect(-10, 203, 2, 2)).unwrap();
    assert_eq!(world.move_by(actor, (700.0, 0.0)).unwrap().rect(), rect(690, 203, 2, 2));
    let passes = (22..=27).flat_map(|slot| [Enter, Exit].map(|kind| (kind, body(slot), actor)));
    assert_eq!(events(&mut world), Vec::from_iter(passes));
}

#[test]
fn digging_a_shared_mask_changes_one_body() {
    let mut world = world();
    assert_eq!(world.paint(body(8), rect(664, 0, 2, 10), 0), Ok(5));
    assert_eq!([664.0, 764.0].map(|x| landing(&mut world, x, -20.0)), [Some(10.0), Some(6.5)]);
}
