//! A group of many shapes is searched through an index, and tiles know their flips.

use std::time::Instant;

use choque::{Circle, Filter, Polygon, Rect, Shape, Side, Solid, Tiles, Walk, World};
use fastrand::Rng;

fn random_shape(rng: &mut Rng) -> Shape {
    let mut length = |most: i32| f64::from(rng.i32(1..most));
    let (x, y, w, h) = (length(400), length(400), length(30), length(30));
    match rng.u8(..4) {
        0 => Rect::new(x, y, w, h).into(),
        1 => Circle::new(x, y, w / 2.0).unwrap().into(),
        2 => Polygon::new([(x, y), (x + w, y + h - 15.0)]).unwrap().into(),
        _ => Polygon::new([(x, y), (x + w, y + h), (x, y + h)]).unwrap().into(),
    }
}

#[test]
fn a_group_blocks_as_a_tile_of_the_same_shapes_does() {
    let (mut rng, mut hits) = (Rng::with_seed(1), 0);
    for count in [17, 64, 65, 300] {
        let shapes = Vec::from_iter((0..count).map(|_| random_shape(&mut rng)));
        let [mut indexed, mut plain] = [World::new(), World::new()];
        indexed.add_solid(Solid::new(Shape::group(shapes.clone()))).unwrap();
        // A tile's shapes have no index.
        let tile = Tiles::new(&[[1]], (512, 512)).unwrap().shapes(1, shapes).unwrap();
        plain.add_solid(Solid::new(tile)).unwrap();
        indexed = World::from_bytes(&indexed.to_bytes()).unwrap();
        indexed.validate();
        for _ in 0..500 {
            let [from, to] = [(); 2].map(|()| (f64::from(rng.i32(0..430)), f64::from(rng.i32(0..430))));
            let area = Rect::new(from.0, from.1, 6.0, 6.0);
            let [ours, theirs] = [&mut indexed, &mut plain].map(|world| {
                let ray = world.raycast(from, to, Filter::new()).unwrap().map(|hit| hit.point());
                let is_inside = !world.query_point(from, Filter::new()).unwrap().is_empty();
                let end = world.query(area, Filter::new()).unwrap().is_empty().then(|| {
                    let actor = world.add_actor(area).unwrap();
                    let end = world.move_by(actor, (to.0 - from.0, to.1 - from.1)).unwrap().rect();
                    world.remove(actor).unwrap();
                    end
                });
                (ray, is_inside, end)
            });
            assert_eq!(ours, theirs, "{count} shapes, from {from:?} to {to:?}");
            hits += usize::from(ours.0.is_some());
        }
    }
    assert!(hits > 1000, "{hits}");
}

#[test]
fn a_walk_on_a_long_polyline_costs_little_more_than_on_a_short_one() {
    let seconds = |segments: i32| {
        let point = |at: i32| (8 * at, 100 + at % 2);
        let line = (0..segments).map(|at| Polygon::new([point(at), point(at + 1)]).unwrap());
        let mut world = World::new();
        world.add_solid(Solid::new(Shape::group(line))).unwrap();
        let hero = world.add_actor(Rect::new(40, 80, 10, 20)).unwrap();
        let lap = |_| {
            let start = Instant::now();
            for dx in [[2.0; 100], [-2.0; 100]].concat() {
                assert!(world.walk(hero, (dx, 1.0), Walk::new()).unwrap().on_floor());
            }
            start.elapsed().as_secs_f64()
        };
        (0..9).map(lap).fold(f64::INFINITY, f64::min)
    };
    let (short, long) = (seconds(100), seconds(50_000));
    assert!(long < 5.0 * short, "{long} s against {short} s");
}

#[test]
fn a_flip_is_empty_or_one_way_as_its_tile_is_but_takes_no_shapes() {
    let rows = [[1, 2, 3, 4].map(|id| id | 1 << 31)];
    let tiles = Tiles::new(&rows, (16, 16)).unwrap().one_way(2, Side::Top);
    let none: [Rect; 0] = [];
    let tiles = tiles.shapes(1, none).unwrap().shapes(3, [Rect::new(0, 0, 1, 1)]).unwrap();
    let mut world = World::new();
    let body = world.add_solid(Solid::new(tiles)).unwrap();
    let faces = [8, 24, 40, 56].map(|x| {
        Vec::from_iter(world.pieces(body, Rect::new(x, 8, 1, 1)).unwrap().iter().map(|piece| piece.one_way()))
    });
    assert_eq!(faces, [vec![], vec![Some(Side::Top)], vec![None], vec![None]]);
}
