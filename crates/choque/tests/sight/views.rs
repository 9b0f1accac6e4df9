//! `visible` in particular scenes.

use choque::{Capsule, Circle, Filter, Kind, Mask, Polygon, Rect, Shape, SightOptions, World, overlaps};

use crate::rays::{is_reached, locate};
use crate::scenes::{Xy, distance, maze, tiles};

fn look(world: &World, eye: Xy, radius: f64) -> Option<Polygon> {
    world.visible(eye, radius, SightOptions::new()).unwrap()
}

fn world_of(shape: impl Into<Shape>) -> World {
    let mut world = World::new();
    world.add_solid(shape.into()).unwrap();
    world
}

#[test]
fn a_pillar_casts_a_shadow() {
    let seen = look(&world_of(Rect::new(40, -10, 20, 20)), (0.0, 0.0), 100.0).unwrap();
    let spots = [(30, 0), (80, 0), (80, 18), (80, 22), (-98, 0), (75, 75)];
    let lit = spots.map(|(x, y)| overlaps(seen.clone(), Rect::new(x, y, 1, 1)).unwrap());
    assert_eq!(lit, [true, false, false, true, true, false]);
}

#[test]
fn a_guard_sees_what_is_in_his_cone() {
    let mut world = World::new();
    let guard = world.add_actor(Rect::new(-4, -4, 8, 8)).unwrap();
    let [ahead, ..] =
        [(50, 10), (20, 40), (-30, 0)].map(|(x, y)| world.add_actor(Rect::new(x, y, 4, 4)).unwrap());
    let cone = world.visible((0, 0), 100.0, SightOptions::new().facing((1, 0)).angle(60.0)).unwrap().unwrap();
    assert_eq!(world.query(cone, Filter::new().ignore(&[guard])).unwrap(), [ahead]);
}

#[test]
fn no_light_leaks_through_a_seam_or_into_a_wall() {
    let corner = look(&world_of(tiles(".# #.")), (8.0, 8.0), 40.0).unwrap();
    assert!(!overlaps(corner, Rect::new(17, 17, 14, 14)).unwrap());
    let cell = world_of(tiles(".##. #..# #..# .##."));
    let diamond = [(0, -30), (31, 0), (0, 29), (-33, 0)];
    let fence =
        world_of(Shape::group((0..4).map(|at| Polygon::new([diamond[at], diamond[(at + 1) % 4]]).unwrap())));
    for (x, y) in (0..81).map(|at| (f64::from(at % 9), f64::from(at / 9))) {
        let seen = look(&cell, (16.0 + 4.0 * x, 16.0 + 4.0 * y), 500.0).unwrap();
        // From a corner of the cell, one also looks out between the two tiles that meet there.
        if x % 8.0 != 0.0 || y % 8.0 != 0.0 {
            assert_eq!(
                Vec::from_iter(seen.points()),
                [(16.0, 16.0), (48.0, 16.0), (48.0, 48.0), (16.0, 48.0)]
            );
        }
        let seen = look(&fence, (x * 1.37 - 5.0, y - 4.0), 500.0).unwrap();
        assert_eq!(fence.query(seen, Filter::new()).unwrap(), []);
    }
}

#[test]
fn nothing_is_seen_from_inside_a_solid_or_with_no_radius_or_angle() {
    assert!([(8.0, 8.0), (16.0, 8.0)].iter().all(|&eye| look(&maze().0, eye, 100.0).is_none()));
    let shapes: [Shape; 4] = [
        Circle::new(0.0, 0.0, 9.0).unwrap().into(),
        Capsule::new((-9, -9), (9, 9), 5.0).unwrap().into(),
        Polygon::new([(-9, -9), (20, 0), (0, 20)]).unwrap().into(),
        Mask::from_fn(8, 8, |_, _| true).unwrap().into(),
    ];
    assert!(shapes.into_iter().all(|shape| look(&world_of(shape), (2.0, 2.0), 100.0).is_none()));
    assert!(look(&World::new(), (0.0, 0.0), 0.0).is_none());
    assert!(
        World::new().visible((0, 0), 9.0, SightOptions::new().facing((1, 2)).angle(0.0)).unwrap().is_none()
    );
}

#[test]
fn only_solids_hide_unless_the_filter_says_otherwise() {
    let mut world = World::with_bounds(Rect::new(-20, -20, 40, 40)).unwrap();
    world.add_actor(Rect::new(10, -5, 5, 10)).unwrap();
    let sees_beyond = |filter| {
        let seen = world.visible((0, 0), 100.0, SightOptions::new().filter(filter)).unwrap().unwrap();
        overlaps(seen, Rect::new(50, 0, 1, 1)).unwrap()
    };
    assert_eq!([Filter::new(), Filter::new().kinds(&[Kind::Actor])].map(sees_beyond), [true, false]);
}

#[test]
fn the_rim_is_within_a_quarter_of_a_pixel_at_any_radius() {
    for radius in [0.3, 1.0, 7.0, 300.0, 1e4, 2e6] {
        let points = Vec::from_iter(look(&World::new(), (3.0, 4.0), radius).unwrap().points());
        assert!(points.iter().all(|&point| distance(point, (3.0, 4.0)) <= radius + 0.01));
        assert!(locate(&points, (3.0, 4.0)).1 >= radius - 0.25, "{radius}");
    }
    let limit = f64::from(1 << 21);
    let all = look(&World::new(), (limit - 9.0, 0.0), 2.0 * limit).unwrap();
    assert!(all.points().any(|corner| corner == (limit, limit)));
}

#[test]
fn an_outline_of_too_many_points_is_simplified() {
    let (mut world, radius) = (World::new(), 9000.0);
    for turn in (0..12_000).map(|at| f64::from(at) / 12_000.0 * std::f64::consts::TAU) {
        world.add_solid(Rect::new(8000.0 * turn.cos(), 8000.0 * turn.sin(), 1.0, 1.0)).unwrap();
    }
    world.add_solid(Rect::new(100, -50, 10, 100)).unwrap();
    let points = Vec::from_iter(look(&world, (0.0, 0.0), radius).unwrap().points());
    assert!((4000..=Polygon::MAX_POINTS).contains(&points.len()), "{}", points.len());
    let mut rng = fastrand::Rng::with_seed(1);
    for point in (0..500).map(|_| (f64::from(rng.i32(-6300..6300)), f64::from(rng.i32(-6300..6300)))) {
        let (inside, gap) = locate(&points, point);
        assert!(inside == is_reached(&world, (0.0, 0.0), point) || gap <= radius / 500.0, "{point:?}");
    }
}

#[test]
fn bad_arguments_are_named() {
    let error =
        |eye: Xy, radius, options| World::new().visible(eye, radius, options).unwrap_err().to_string();
    let (origin, ahead) = ((0.0, 0.0), SightOptions::new().facing((1, 0)));
    for bad in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(error(origin, bad, ahead).starts_with("the radius: "));
        assert!(error(origin, 9.0, ahead.angle(bad)).starts_with("the angle: "));
    }
    assert!(error((1e9, 0.0), 9.0, ahead).starts_with("the point: "));
    for options in [SightOptions::new(), ahead.facing((0, 0)), ahead.facing((f64::NAN, 1.0))] {
        assert!(error(origin, 9.0, options.angle(90.0)).starts_with("facing: "));
    }
}
