//! Rules that are written more than once, for speed or for another number type, give one answer.

use choque::{Filter, Other, Rect, Response, Side, Solid, Tiles, World, sweep};
use fastrand::Rng;

use crate::scene::rect;

fn random_box(rng: &mut Rng) -> Rect {
    rect(rng.i32(0..12), rng.i32(0..12), rng.i32(1..5), rng.i32(1..5))
}

#[test]
fn sweep_casts_and_both_paths_of_a_move_have_one_time_of_impact() {
    let (mut rng, mut impacts) = (Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let (mover, wall) = (random_box(&mut rng), random_box(&mut rng));
        let delta = (f64::from(rng.i32(-12..12)), f64::from(rng.i32(-12..12)));
        let mut world = World::new();
        world.add_solid(wall).unwrap();
        let swept = sweep(mover, delta, wall).unwrap().map(|impact| (impact.time(), impact.normal()));
        let first = |hit: Option<&choque::Hit>| hit.map(|hit| (hit.time(), hit.normal()));
        assert_eq!(first(world.cast(mover, delta, Filter::new()).unwrap().first()), swept);
        if !mover.overlaps(wall) {
            let actor = world.add_actor(mover).unwrap();
            let bulk = world.copy().move_actors(&[actor], &[delta], Response::Slide).unwrap();
            assert_eq!(first(bulk.hits().first().map(|hit| &hit.1)), swept);
            assert_eq!(
                first(world.move_with(actor, delta, |_: Other| Response::Stop).unwrap().hits().first()),
                swept
            );
            impacts += usize::from(swept.is_some());
        }
    }
    assert!(impacts > 1000, "{impacts}");
}

#[test]
fn a_cast_and_a_move_meet_seams_and_corners_alike() {
    let (mut rng, mut impacts) = (Rng::with_seed(2), 0);
    for _ in 0..20_000 {
        let grid: Vec<Vec<u32>> =
            (0..8).map(|_| (0..8).map(|_| rng.u32(..9).saturating_sub(6)).collect()).collect();
        let tiles = Tiles::new(&grid, (2.0, 2.0)).unwrap();
        let face = [Side::Top, Side::Bottom, Side::Left, Side::Right][rng.usize(..4)];
        let mut world = World::new();
        world.add_solid(Solid::new(if rng.bool() { tiles.one_way(2, face) } else { tiles })).unwrap();
        let (mover, delta) = (random_box(&mut rng), (f64::from(rng.i32(-4..5)), f64::from(rng.i32(-4..5))));
        let cast = world.cast(mover, delta, Filter::new()).unwrap();
        if cast.first().is_some_and(|hit| hit.normal() == (0.0, 0.0)) {
            continue;
        }
        let actor = world.add_actor(mover).unwrap();
        let moved = world.move_with(actor, delta, Response::Stop).unwrap();
        // In an inner corner the move lists both faces, and the cast one of them.
        let is_listed = |hit: &choque::Hit| {
            moved.hits().iter().any(|own| (own.time(), own.normal()) == (hit.time(), hit.normal()))
        };
        assert!(
            cast.is_empty() == moved.hits().is_empty() && cast.iter().all(is_listed),
            "{cast:?} {moved:?}"
        );
        impacts += cast.len();
    }
    assert!(impacts > 2000, "{impacts}");
}

#[test]
fn many_questions_among_solids_that_stay_put_have_the_answers_of_brute_force() {
    let (mut rng, mut hits) = (Rng::with_seed(3), 0);
    for round in 0..12 {
        // Whole pixels make ties. The spread sets the size of the cells into which the index packs them.
        let (side, most) = ([40, 150, 1500][round % 3], [2, 8][round % 2]);
        let place = |rng: &mut Rng, most: i32| {
            rect(
                rng.i32(-side..side),
                rng.i32(-side..side),
                rng.i32(most / 2..=most),
                rng.i32(most / 2..=most),
            )
        };
        let mut world = World::new();
        let mut solids: Vec<_> =
            (0..600).map(|_| place(&mut rng, most)).map(|it| (world.add_solid(it).unwrap(), it)).collect();
        for turn in 0..1500 {
            if turn == 1000 {
                solids[0].1.x += 1.0;
                world.move_to(solids[0].0, (solids[0].1.x, solids[0].1.y)).unwrap();
            }
            let area = place(&mut rng, [0, 8, 30, 2 * side][turn % 4]);
            let expected = Vec::from_iter(solids.iter().filter(|it| it.1.overlaps(area)).map(|it| it.0));
            assert_eq!(world.query(area, Filter::new()).unwrap(), expected, "{area}");
            let way = [(); 2].map(|()| f64::from(rng.i32(-side..side) / [1, 10, side][rng.usize(..3)]));
            let (start, end) = ((area.x, area.y), (area.x + way[0], area.y + way[1]));
            let hit = world.raycast(start, end, Filter::new()).unwrap();
            assert_eq!(
                hit.as_ref(),
                world.raycast_all(start, end, Filter::new()).unwrap().first(),
                "{start:?} to {end:?}"
            );
            hits += usize::from(hit.is_some());
        }
        world.validate();
    }
    assert!(hits > 3000, "{hits}");
}
