//! Rays and casts.

use choque::{Filter, Hit, Mask, Solid, Tiles, World};

use crate::scene::*;

type Pair = (f64, f64);

fn first(world: &World, start: Pair, end: Pair) -> Option<(Pair, Pair)> {
    world.raycast(start, end, Filter::new()).unwrap().map(|hit| (hit.point(), hit.normal()))
}

fn only(solids: impl IntoIterator<Item = impl Into<Solid>>) -> World {
    with(solids, [-900, -900, 1, 1]).0
}

#[test]
fn hits_a_corner_and_never_slips_between_diagonal_tiles() {
    for solids in [vec![rect(16, 16, 16, 16)], vec![rect(16, 0, 16, 16), rect(0, 16, 16, 16)]] {
        assert_eq!(first(&only(solids), (0.0, 0.0), (48.0, 48.0)).unwrap().0, (16.0, 16.0));
    }
}

#[test]
fn has_the_floor_s_normal_at_a_seam() {
    let tiles = Solid::new(Tiles::new(&[[0, 0], [1, 1]], (16.0, 16.0)).unwrap());
    for world in [only([tiles]), only([rect(16, 16, 16, 16), rect(0, 16, 16, 16)])] {
        assert_eq!(first(&world, (12.0, 0.0), (20.0, 32.0)), Some(((16.0, 16.0), UP)));
        assert_eq!(first(&world, (16.0, 0.0), (16.0, 32.0)), Some(((16.0, 16.0), UP)));
    }
}

#[test]
fn from_a_surface_hits_only_when_it_leads_inward() {
    let square = polygon(&[(0, 0), (16, 0), (16, 16), (0, 16)]);
    let mask = Mask::from_fn(16, 16, |_, _| true).unwrap();
    for shape in [Solid::new(rect(0, 0, 16, 16)), square.into(), mask.into()] {
        let world = only([shape]);
        assert_eq!(first(&world, (4.5, 0.0), (9.0, -5.0)), None);
        assert_eq!(first(&world, (0.0, 0.0), (9.0, -5.0)), None);
        assert_eq!(first(&world, (4.5, 0.0), (9.0, 5.0)), Some(((4.5, 0.0), UP)));
        assert_eq!(first(&world, (4.0, 4.0), (4.0, 50.0)), Some(((4.0, 4.0), (0.0, 0.0))));
    }
}

#[test]
fn a_one_way_solid_stops_only_what_comes_through_its_face() {
    let world = only([ledge(rect(0, 16, 32, 8))]);
    assert_eq!(first(&world, (8.0, 0.0), (8.0, 40.0)), Some(((8.0, 16.0), UP)));
    for start in [(8.0, 40.0), (8.0, 20.0), (-8.0, 20.0)] {
        assert_eq!(first(&world, start, (9.0, 18.0)), None);
    }
}

#[test]
fn names_the_tile_or_pixel() {
    let mut world = only([Solid::new(Mask::from_fn(200, 9, |_, y| y == 7).unwrap()).at((10.0, 0.0))]);
    let cell = |world: &World| {
        world.raycast((140.5, -9.0), (140.5, 99.0), Filter::new()).unwrap().map(|hit| hit.cell())
    };
    assert_eq!(cell(&world), Some(Some((130, 7))));
    world.set_tile(solid(&world, 0), 130, 7, 0).unwrap();
    assert_eq!(cell(&world), None);
}

#[test]
fn a_cast_lists_every_body_on_its_way_nearest_first() {
    let world = only([rect(40, 0, 8, 8), rect(20, 4, 8, 8), rect(30, 8, 8, 8), rect(2, 2, 1, 1)]);
    let hits = world.cast(rect(0, 0, 8, 8), (64.0, 0.0), Filter::new()).unwrap();
    let found: Vec<_> =
        hits.iter().map(|hit| (hit.body().unwrap(), hit.time() * 64.0, hit.normal())).collect();
    assert_eq!(
        found,
        [(solid(&world, 3), 0.0, (0.0, 0.0)), (solid(&world, 1), 12.0, LEFT), (solid(&world, 0), 32.0, LEFT)]
    );
}

/// `raycast` has a quick way of its own through a crowd. The model test holds `raycast_all` to brute force.
#[test]
fn in_a_crowd_the_first_hit_is_the_first_of_all() {
    let mut random = fastrand::Rng::with_seed(7);
    let mut hits = 0;
    for scene in 0..60 {
        let centre = [0.0, 0.0, 2_095_000.0, -2_095_000.0][scene % 4];
        // Coarse steps make ties, corners and rays along edges common.
        let step = [1.0 / 256.0, 1.0, 8.0][scene % 3];
        let (spread, side) = (random.f64() * 1500.0 + 60.0, [9.0, 40.0, 300.0][random.usize(..3)]);
        let mut upto = |most: f64| (random.f64() * most / step).floor() * step;
        let world = only((0..600).map(|_| {
            rect(centre + upto(spread), upto(spread) - centre, upto(side) + step, upto(side) + step)
        }));
        for ray in 0..400 {
            let start = (centre + upto(spread), upto(spread) - centre);
            let reach = [3.0, 60.0, 400.0, 1500.0][ray % 4];
            let (dx, dy) = (upto(2.0 * reach) - reach, upto(2.0 * reach) - reach);
            let (dx, dy) =
                [(dx, dy), (dx, dy), (dx, 0.0), (0.0, dy), (dx, dx), (dx, -dx), (dx, step)][ray % 7];
            let end = (start.0 + dx, start.1 + dy);
            let found = world.raycast(start, end, Filter::new()).unwrap();
            let all = world.raycast_all(start, end, Filter::new()).unwrap();
            let facts = |hit: &Hit| (hit.body(), hit.time(), hit.point(), hit.normal());
            assert_eq!(found.as_ref().map(facts), all.first().map(facts), "scene {scene}: {start:?} {end:?}");
            hits += usize::from(found.is_some_and(|hit| hit.time() > 0.0));
        }
    }
    assert!(hits > 2000, "only {hits} rays hit from outside");
}
