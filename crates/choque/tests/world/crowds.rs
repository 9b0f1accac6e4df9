//! `move_actors` in a crush, where most moves take its quick path.

use choque::{Actor, Rect, Response, Side, Solid, Tiles, World};
use fastrand::Rng;

use crate::scene::{polygon, rect, with};

#[test]
fn a_bulk_move_equals_the_same_moves_one_by_one() {
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let grain = [1.0, 4.0, 0.001][seed as usize % 3];
        let grid: Vec<Vec<u32>> = (0..40)
            .map(|_| (0..40).map(|_| [0, 0, 0, 0, 0, 1, 1, rng.u32(..3)][rng.usize(..8)]).collect())
            .collect();
        let tiles = Tiles::new(&grid, (8.0, 8.0)).unwrap();
        let mut length = |low: f64, high: f64| ((low + rng.f64() * (high - low)) / grain).round() * grain;
        let mut random_box = |least: f64| {
            Rect::new(length(0.0, 300.0), length(0.0, 300.0), length(least, 14.0), length(least, 14.0))
        };
        let mut world = World::new();
        let mut actors: Vec<_> =
            (0..30).map(|_| world.add_actor(Actor::new(random_box(4.0)).blocks(true)).unwrap()).collect();
        world
            .add_solid(Solid::new(if seed % 2 == 0 { tiles.one_way(2, Side::Top) } else { tiles }).tag(9))
            .unwrap();
        (0..60).for_each(|tag| _ = world.add_solid(Solid::new(random_box(0.0)).tag(tag)).unwrap());
        actors.extend((0..60).map(|_| world.add_actor(Actor::new(random_box(4.0)).blocks(true)).unwrap()));
        let mut single = world.copy();
        for frame in 0..30 {
            let deltas: Vec<_> = actors.iter().map(|_| (length(-6.0, 8.0), length(-6.0, 8.0))).collect();
            let response = if frame % 10 == 9 { Response::Bounce } else { Response::Slide };
            let moves = world.move_actors(&actors, &deltas, response).unwrap();
            let mut hits = Vec::new();
            for (index, (&actor, &delta)) in (0..).zip(actors.iter().zip(&deltas)) {
                let moved = single.move_with(actor, delta, response).unwrap();
                assert_eq!(moves.rects()[index as usize], moved.rect(), "seed {seed}: {delta:?} {moved:?}");
                hits.extend(moved.hits().iter().map(|&hit| (index, hit)));
            }
            assert!(moves.hits() == hits && world.checksum() == single.checksum(), "seed {seed}");
        }
    }
}

#[test]
fn a_crowd_deflects_as_each_of_its_moves_does() {
    let slope = polygon(&[(0, 100), (100, 0), (100, 100)]);
    let (mut world, cornered) = with([rect(-9, 0, 9, 99), rect(0, -9, 99, 9)], [1, 1, 4, 4]);
    world.add_solid(slope).unwrap();
    let [sliding, buried] = [40, 80].map(|at| world.add_actor(rect(at, at, 4, 4)).unwrap());
    let (actors, velocities) = ([cornered, sliding, buried], [(-3.0, -3.0), (0.0, 20.0), (1.0, 1.0)]);
    for response in [Response::Slide, Response::Stop, Response::Bounce] {
        let mut alone = world.copy();
        let each =
            |(&actor, &velocity)| alone.move_with(actor, velocity, response).unwrap().deflect(velocity);
        let expected: Vec<_> = actors.iter().zip(&velocities).map(each).collect();
        let moves = world.copy().move_actors(&actors, &velocities, response).unwrap();
        assert_eq!(moves.deflect(&velocities).unwrap(), expected);
        assert_eq!(expected[0] == (3.0, 3.0), response == Response::Bounce);
        assert!(moves.deflect(&velocities[1..]).unwrap_err().to_string().contains("2 for 3 actors"));
    }
}
