//! Polygons, and shapes far larger than a move.

use choque::{Filter, Mask, Polygon, Rect, Solid, Tiles, Walk, World};
use fastrand::Rng;

use crate::scene::*;

fn refusal(points: &[(i32, i32)]) -> String {
    Polygon::new(points.iter().map(|&(x, y)| (f64::from(x), f64::from(y)))).unwrap_err().to_string()
}

#[test]
fn repeated_and_collinear_points_and_either_winding_make_one_polygon() {
    let outlines: [&[_]; 3] = [
        &[(0, 0), (8, 0), (8, 8)],
        &[(4, 4), (8, 8), (8, 8), (8, 3), (8, 0), (0, 0), (2, 2), (4, 4)],
        &[(8, 0), (12, 0), (8, 0), (8, 8), (0, 0)],
    ];
    let sums = outlines.map(|points| with([polygon(points)], [99, 0, 1, 1]).0.checksum());
    assert_eq!(sums, [sums[0]; 3]);
    let (world, _) = with([polygon(&[(0, 0), (9, 9), (3, 3)])], [99, 0, 1, 1]);
    assert_eq!(
        world.pieces(solid(&world, 0), rect(0, 0, 9, 9)).unwrap()[0].points(),
        [(0.0, 0.0), (9.0, 9.0)]
    );
}

#[test]
fn an_outline_may_touch_itself_but_not_cross_itself() {
    assert_eq!(
        refusal(&[(0, 0), (9, 3), (9, 0), (0, 6)]),
        "the polygon: its outline crosses itself at (6, 2)"
    );
    assert_eq!(
        refusal(&[(0, 0), (4, 4), (8, 7), (8, 0), (4, 4), (0, 9)]),
        "the polygon: its outline crosses itself at (4, 4)"
    );
    assert_eq!(refusal(&[(3, 3), (3, 3)]), "the polygon: it needs at least two different points");
    let (world, _) = with([polygon(&[(0, 0), (4, 8), (8, 0), (8, 8), (0, 8)])], [99, 0, 1, 1]);
    let is_inside = |x| !world.query_point((x, 4.0), Filter::new()).unwrap().is_empty();
    assert_eq!([1.0, 4.0, 7.0].map(is_inside), [true, false, true]);
}

#[test]
fn a_line_one_pixel_thick_stops_any_speed_until_it_is_dug_away() {
    let line = Mask::from_fn(3000, 3000, |x, y| x + y == 2999).unwrap();
    let (mut world, bullet) = with([line], [0, 0, 1, 1]);
    let moved = world.move_with(bullet, (0.0, 4e6), choque::Response::Stop).unwrap();
    assert_eq!((outcome(&moved).0, moved.hits()[0].cell()), ((0.0, 2997.0), Some((1, 2998))));
    world.set_tile(solid(&world, 0), 0, 2999, 0).unwrap();
    assert_eq!(outcome(&world.move_by(bullet, (0.0, 50.0)).unwrap()), ((0.0, 3047.0), vec![]));
}

/// Wider than a mask's words and a grid's chunks, with moves longer than both.
#[test]
fn boxes_tiles_sparse_tiles_and_a_mask_give_the_same_moves() {
    let mut rng = Rng::with_seed(1);
    // Blocks of 2 px, since a mask's steps of one pixel are slopes.
    let blocks: Vec<_> = (0..75 * 75).map(|_| u32::from(rng.u8(..) < 8)).collect();
    let grid: Vec<Vec<u32>> =
        (0..150).map(|y| (0..150).map(|x| blocks[y / 2 * 75 + x / 2]).collect()).collect();
    let cells =
        (0..150 * 150).map(|at| (at % 150, at / 150)).filter(|&(x, y)| grid[y as usize][x as usize] == 1);
    let mut sparse = Tiles::empty(Rect::new(-90_001, -70_003, 200_000, 200_000), (1.0, 1.0)).unwrap();
    sparse.fill(0, 0, 150, &grid.concat()).unwrap();
    let mask = Mask::from_fn(150, 150, |x, y| grid[y as usize][x as usize] == 1).unwrap();
    let boxes: Vec<Solid> = cells.map(|(x, y)| rect(x, y, 1, 1).into()).collect();
    let dense = Tiles::new(&grid, (1.0, 1.0)).unwrap();
    let mut worlds = [boxes, vec![dense.into()], vec![sparse.into()], vec![mask.into()]]
        .map(|solids| with(solids, [0, 0, 3, 2]));
    for _ in 0..1500 {
        let reach = [5, 150, 9000][rng.usize(..3)];
        let [x, y, dx, dy] =
            [-20..170, -20..170, -reach..reach, -reach..reach].map(|range| f64::from(rng.i32(range)));
        let (walks, options) = (rng.bool(), Walk::new().step_up(2.0).snap_down(3.0).corner_nudge(2.0));
        let results = worlds.each_mut().map(|(world, hero)| {
            let ray = world.raycast((x, y), (x + dx, y + dy), Filter::new().ignore(&[*hero])).unwrap();
            world.move_to(*hero, (x, y)).unwrap();
            let moved =
                if walks { world.walk(*hero, (dx, dy), options) } else { world.move_by(*hero, (dx, dy)) }
                    .unwrap();
            (moved.rect(), moved.on_floor(), ray.map(|hit| hit.time()))
        });
        assert_eq!(results, [results[0]; 4], "from {x}, {y} by {dx}, {dy}");
    }
}

#[test]
fn the_index_finds_bodies_of_any_size_anywhere() {
    let (mut rng, mut world, mut bodies) = (Rng::with_seed(2), World::new(), Vec::new());
    let random_box = |rng: &mut Rng| {
        let (spread, most) = ([8, 12, 16, 28][rng.usize(..4)], rng.u32(1..28));
        let mut units = |low: i32, high: i32| f64::from(rng.i32(low..high)) / 256.0;
        let [x, y] = [(); 2].map(|()| units(-1 << spread, 1 << spread));
        Rect::new(x, y, units(0, 1 << most), units(0, 1 << if x > 0.0 { most } else { 8 }))
    };
    for step in 0..14_000 {
        let rect = random_box(&mut rng);
        if step < 4_000 || rng.u8(..9) == 0 {
            bodies.push((world.add_solid(rect).unwrap(), rect));
        } else if rng.bool() && !bodies.is_empty() {
            world.remove(bodies.swap_remove(rng.usize(..bodies.len())).0).unwrap();
        } else if let Some((body, old)) = bodies.get_mut(rng.usize(..4_000)) {
            (old.x, old.y) = (rect.x, rect.y);
            world.move_to(*body, (rect.x, rect.y)).unwrap();
        }
        if step % 20 == 0 {
            let (area, delta) = (random_box(&mut rng), random_box(&mut rng));
            let among = |holds: &dyn Fn(Rect) -> bool| {
                let mut found: Vec<_> =
                    bodies.iter().filter(|body| holds(body.1)).map(|body| body.0).collect();
                found.sort_unstable();
                found
            };
            assert_eq!(world.query(area, Filter::new()).unwrap(), among(&|rect| rect.overlaps(area)));
            let (probe, delta) = (Rect { w: 1.0, h: 1.0, ..area }, (delta.x, delta.y));
            let mut hit: Vec<_> =
                world.cast(probe, delta, Filter::new()).unwrap().iter().flat_map(|hit| hit.body()).collect();
            hit.sort_unstable();
            assert_eq!(hit, among(&|rect| choque::sweep(probe, delta, rect).unwrap().is_some()));
        }
    }
}
