//! Turned polygons and masks, and repaired outlines.

use choque::{Filter, Mask, Polygon, World};

use crate::scene::*;

fn holds(world: &World, x: f64, y: f64) -> bool {
    !world.query_point((x, y), Filter::new()).unwrap().is_empty()
}

#[test]
fn a_sword_swings_clockwise_about_its_hilt() {
    let mut world = World::new();
    let [below, beside] = [rect(-4, 20, 8, 8), rect(20, -4, 8, 8)].map(|rect| world.add_actor(rect).unwrap());
    let sword = Polygon::from_rect(rect(0, -1, 30, 2)).unwrap();
    for (degrees, hit) in [(0.0, vec![beside]), (90.0, vec![below]), (45.0, vec![]), (-270.0, vec![below])] {
        assert_eq!(
            world.query(sword.rotated(degrees, Some((0.0, 0.0))).unwrap(), Filter::new()).unwrap(),
            hit
        );
    }
    assert!(sword.rotated(f64::NAN, None).unwrap_err().to_string().contains("angle"));
}

#[test]
fn quarter_turns_are_exact_and_others_within_rounding() {
    let start = polygon(&[(0, 0), (1_000_000, 2), (6, 40)]);
    let points = |polygon: &Polygon| polygon.points().collect::<Vec<_>>();
    let round_trip = (0..4).fold(start.clone(), |polygon, _| polygon.rotated(90.0 + 360e6, None).unwrap());
    assert_eq!(points(&round_trip), points(&start));
    for degrees in (1..360).step_by(7).map(f64::from) {
        let (turned, (sin, cos)) =
            (points(&start.rotated(degrees, Some((0.0, 0.0))).unwrap()), degrees.to_radians().sin_cos());
        for (x, y) in start.points().map(|(x, y)| (x * cos - y * sin, x * sin + y * cos)) {
            assert!(
                turned.iter().any(|point| (point.0 - x).abs().max((point.1 - y).abs()) <= 0.002),
                "{degrees}"
            );
        }
    }
}

#[test]
fn a_mask_turns_clockwise_and_keeps_its_area() {
    let mut dice = fastrand::Rng::with_seed(7);
    let mask = Mask::from_fn(70, 9, |_, _| dice.bool()).unwrap();
    assert_eq!(
        mask.rotated(90.0).unwrap(),
        Mask::from_fn(9, 70, |x, y| mask.get(y as i32, 8 - x as i32)).unwrap()
    );
    assert_eq!(mask.rotated(-180.0).unwrap(), mask.flipped(true, true));
    let turned = Mask::from_fn(60, 20, |_, _| true).unwrap().rotated(30.0).unwrap();
    assert!(turned.size() == (62, 48) && turned.count().abs_diff(1200) < 12, "{turned:?}");
    assert!(turned.get(12, 6) && !turned.get(50, 6));
    assert!(mask.rotated(f64::INFINITY).is_err());
}

#[test]
fn a_bridge_of_no_width_is_dropped() {
    let contour = [
        (2, 5),
        (2, 14),
        (9, 14),
        (9, 9),
        (16, 9),
        (16, 14),
        (23, 14),
        (23, 5),
        (16, 5),
        (16, 9),
        (9, 9),
        (9, 5),
    ];
    let contour = contour.map(|(x, y)| (f64::from(x), f64::from(y)));
    assert!(Polygon::new(contour).is_err());
    let mut world = World::new();
    world.add_solid(Polygon::repaired(contour).unwrap()).unwrap();
    assert_eq!([5.0, 12.0, 20.0].map(|x| holds(&world, x, 7.0)), [true, false, true]);
}

#[test]
fn any_outline_is_filled_even_odd() {
    let (mut dice, mut inside) = (fastrand::Rng::with_seed(8), 0);
    for _ in 0..300 {
        let points: Vec<_> = (0..dice.usize(1..14))
            .map(|_| (f64::from(dice.u8(..7)) * 3.0, f64::from(dice.u8(..7)) * 3.0))
            .collect();
        let mut world = World::new();
        world.add_solid(Polygon::repaired(points.clone()).unwrap()).unwrap();
        let world = World::from_bytes(&world.to_bytes()).unwrap();
        let edges = || points.iter().zip(points.iter().cycle().skip(1));
        for (x, y) in (0..60).map(|_| (dice.f64() * 18.0, dice.f64() * 18.0)) {
            let side = |(a, b): (&(f64, f64), &(f64, f64))| (b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0);
            if edges().all(|edge| edge.0 == edge.1 || side(edge).abs() > 0.5) {
                let crossings =
                    edges().filter(|&(a, b)| (a.1 > y) != (b.1 > y) && (side((a, b)) > 0.0) == (b.1 > a.1));
                assert_eq!(holds(&world, x, y), crossings.count() % 2 == 1, "{points:?} at {x}, {y}");
                inside += usize::from(holds(&world, x, y));
            }
        }
    }
    assert!(inside > 1500);
}
