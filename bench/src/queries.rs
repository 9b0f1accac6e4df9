//! Box queries and rays among many solids, beside packed_spatial_index.

use std::f64::consts::TAU;
use std::hint::black_box;

use anyhow::{Result, ensure};
use choque::{Body, Filter, Hit, Rect, World};
use fastrand::Rng;
use packed_spatial_index::{Box2D, Index2DBuilder, NeighborWorkspace, Point2D, Ray2D};

use crate::Settings;
use crate::report::Measurement;
use crate::scenes::{self, Boxes, UNIFORM, on_grid};
use crate::timing::{race, timed};

const PEER: &str = "packed_spatial_index";
const CALLS: usize = 100_000;
/// The peer's best size of node is not the same for every question, so both are timed.
const NODE_SIZES: [usize; 2] = [8, 16];
/// A name, a number of solids, and how much further apart they are than in the scenes of `pairs`.
const SCENES: [(&str, usize, f32); 3] =
    [("2k", 2_000, 1.0), ("100k", 100_000, 1.0), ("100k, sparse", 100_000, 3.162)];

struct Scene {
    world: World,
    bodies: Vec<Body>,
    boxes: Boxes,
    places: Vec<[f64; 2]>,
}

impl Scene {
    fn new(count: usize, spread: f32) -> Result<Self> {
        let spread_out = |[x, y, w, h]: [f32; 4]| [x * spread, y * spread, w, h];
        let mut boxes: Boxes = scenes::make(&UNIFORM, count, 0).into_iter().map(spread_out).collect();
        let ((world, bodies), mut rng) = (scenes::solids(&mut boxes)?, Rng::with_seed(7));
        let place = |_| [rng.f32(), rng.f32()].map(|at| on_grid(at * scenes::side(count) * spread).into());
        Ok(Self { world, bodies, boxes, places: (0..CALLS).map(place).collect() })
    }

    fn builder(&self, node_size: usize) -> Index2DBuilder {
        let mut builder = Index2DBuilder::new(self.boxes.len()).node_size(node_size);
        self.boxes.iter().for_each(|rect| builder.add(corners(rect.map(f64::from).into())));
        builder
    }
}

fn corners(Rect { x, y, w, h }: Rect) -> Box2D {
    Box2D::new(x, y, x + w, y + h)
}

/// Gives the single calls' measurement and the bulk call's for each length and scene, in two rows.
fn rows(
    names: [&str; 2],
    targets: [f64; 2],
    lengths: &[f64],
    measure: impl Fn(&Scene, f64) -> Result<[f64; 3]>,
) -> Result<Vec<Measurement>> {
    let mut all = Vec::new();
    for (length, (name, count, spread)) in lengths.iter().flat_map(|&it| SCENES.map(|scene| (it, scene))) {
        let (times, name) = (measure(&Scene::new(count, spread)?, length)?, format!("{length} px, {name}"));
        all.extend(
            [0, 1].map(|at| Measurement::new(names[at], &name, PEER, [times[at], times[2]], targets[at])),
        );
    }
    all.sort_by_key(|each| each.row != names[0]);
    Ok(all)
}

pub fn boxes(settings: &Settings) -> Result<Vec<Measurement>> {
    rows(["queries", "queries-many"], [2.0, 4.0], &[8.0, 32.0, 128.0], |scene, side| {
        let queries: Vec<_> = scene.places.iter().map(|&[x, y]| Rect::new(x, y, side, side)).collect();
        let [a, b] = NODE_SIZES.map(|size| scene.builder(size).finish_simd());
        let [c, d] = NODE_SIZES.map(|size| scene.builder(size).finish_simd_f32());
        let (a, b, c, d) = (a?, b?, c?, d?);
        let ours = |query: Rect, found: &mut Vec<Body>| {
            scene.world.query_into(query, Filter::new(), found).expect("a valid box");
        };

        let (mut found, mut indices, mut all) = (Vec::new(), Vec::new(), Vec::new());
        for (at, &query) in (0..).zip(&queries) {
            ours(query, &mut found);
            c.search_into(corners(query), &mut indices);
            // The peer counts touching as overlapping; sorting that out is not timed.
            indices.retain(|&index| Rect::from(scene.boxes[index].map(f64::from)).overlaps(query));
            indices.sort_unstable();
            ensure!(
                indices.iter().map(|&index| &scene.bodies[index]).eq(&found),
                "the peer disagrees on {query}"
            );
            all.extend(found.iter().map(|&body| (at, body)));
        }
        ensure!(scene.world.query_many(&queries, Filter::new())? == all, "query_many disagrees");

        fn each<T>(queries: &[Rect], run: impl Fn(Rect, &mut Vec<T>)) -> std::time::Duration {
            let mut found = Vec::new();
            timed(|| queries.iter().for_each(|&query| run(query, black_box(&mut found))))
        }
        let [single, many, peers @ ..] = race(
            settings,
            [
                &mut || each(&queries, ours),
                &mut || timed(|| scene.world.query_many(&queries, Filter::new())),
                &mut || each(&queries, |query, found| a.search_into(corners(query), found)),
                &mut || each(&queries, |query, found| b.search_into(corners(query), found)),
                &mut || each(&queries, |query, found| c.search_into(corners(query), found)),
                &mut || each(&queries, |query, found| d.search_into(corners(query), found)),
            ],
        );
        Ok([single, many, peers.into_iter().fold(f64::INFINITY, f64::min)])
    })
}

pub fn rays(settings: &Settings) -> Result<Vec<Measurement>> {
    rows(["rays", "rays-many"], [2.0, 3.0], &[200.0], |scene, length| {
        // An eighth of a pixel off the solids' grid, no ray starts on a surface, where the peer's rule is another.
        let (starts, mut rng) =
            (Vec::from_iter(scene.places.iter().map(|xy| xy.map(|at| at + 0.125))), Rng::with_seed(3));
        let end = |&[x, y]: &[f64; 2]| {
            let (sin, cos) = (rng.f64() * TAU).sin_cos();
            [x + (4.0 * length * cos).round() / 4.0, y + (4.0 * length * sin).round() / 4.0]
        };
        let ends: Vec<_> = starts.iter().map(end).collect();
        let rays = || starts.iter().zip(&ends);
        let [a, b] = NODE_SIZES.map(|size| scene.builder(size).finish_simd());
        let (a, b) = (a?, b?);
        let ours = |(&start, &end): (&[f64; 2], &[f64; 2])| {
            scene.world.raycast(start, end, Filter::new()).expect("a valid ray")
        };
        let theirs = |index: &packed_spatial_index::SimdIndex2D| {
            let (mut workspace, mut times) = (NeighborWorkspace::default(), 0.0);
            for (start, end) in rays() {
                times += index.raycast_closest_with(ray(start, end), &mut workspace).map_or(1.0, |hit| hit.1);
            }
            times
        };

        let (mut workspace, mut all) = (NeighborWorkspace::default(), Vec::new());
        for (at, (start, end)) in (0..).zip(rays()) {
            let hit: Option<Hit> = ours((start, end));
            let time = a.raycast_closest_with(ray(start, end), &mut workspace).map_or(1.0, |hit| hit.1);
            // In floats, the peer may miss a corner that the ray only touches.
            let grazes = hit.is_some_and(|hit| {
                let (rect, (x, y)) = (scene.boxes[hit.tag() as usize - 1].map(f64::from), hit.point());
                [rect[0], rect[0] + rect[2]].contains(&x) && [rect[1], rect[1] + rect[3]].contains(&y)
            });
            ensure!(
                grazes || (hit.map_or(1.0, |hit| hit.time()) - time).abs() < 1e-9,
                "the peer disagrees on ray {at}"
            );
            all.extend(hit.map(|hit| (at, hit)));
        }
        ensure!(scene.world.raycast_many(&starts, &ends, Filter::new())? == all, "raycast_many disagrees");

        let [single, many, a, b] = race(
            settings,
            [
                &mut || timed(|| rays().filter(|&ray| black_box(ours(ray)).is_some()).count()),
                &mut || timed(|| scene.world.raycast_many(&starts, &ends, Filter::new())),
                &mut || timed(|| theirs(&a)),
                &mut || timed(|| theirs(&b)),
            ],
        );
        Ok([single, many, a.min(b)])
    })
}

fn ray(&[x, y]: &[f64; 2], end: &[f64; 2]) -> Ray2D {
    Ray2D::new(Point2D::new(x, y), end[0] - x, end[1] - y, 1.0)
}
