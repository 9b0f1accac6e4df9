//! Named sets of boxes.

use std::f32::consts::TAU;

use choque::{Body, Rect, Solid, World};
use fastrand::Rng;

pub type Boxes = Vec<[f32; 4]>;
/// A name, and a function of the random numbers, the box's index and the number of boxes.
pub type Scene = (&'static str, fn(&mut Rng, usize, usize) -> [f32; 4]);

const AREA_A_BOX: f32 = 800.0;

pub fn make(scene: &Scene, count: usize, seed: u64) -> Boxes {
    let mut rng = Rng::with_seed(seed);
    let mut boxes: Boxes = (0..count).map(|index| scene.1(&mut rng, index, count)).collect();
    if scene.0 == "sorted input" {
        boxes.sort_by(|a, b| a[0].total_cmp(&b[0]));
    }
    boxes
}

pub fn side(count: usize) -> f32 {
    (AREA_A_BOX * count as f32).sqrt()
}

fn at(rng: &mut Rng, x: f32, y: f32) -> [f32; 4] {
    [x, y, 8.0 + 24.0 * rng.f32(), 8.0 + 24.0 * rng.f32()]
}

fn within(rng: &mut Rng, width: f32, height: f32) -> [f32; 4] {
    let (x, y) = (rng.f32() * width, rng.f32() * height);
    at(rng, x, y)
}

fn uniform(rng: &mut Rng, _: usize, count: usize) -> [f32; 4] {
    within(rng, side(count), side(count))
}

fn clustered(rng: &mut Rng, _: usize, count: usize) -> [f32; 4] {
    let mut blob = Rng::with_seed(rng.u64(..16));
    let (radius, angle) = (side(count) / 32.0 * (-2.0 * (1.0 - rng.f32()).ln()).sqrt(), rng.f32() * TAU);
    at(rng, blob.f32() * side(count) + radius * angle.cos(), blob.f32() * side(count) + radius * angle.sin())
}

fn resized([x, y, ..]: [f32; 4], w: f32, h: f32) -> [f32; 4] {
    [x, y, w, h]
}

fn turned([x, y, w, h]: [f32; 4]) -> [f32; 4] {
    [y, x, h, w]
}

fn mixed(rng: &mut Rng, index: usize, count: usize) -> [f32; 4] {
    let rect = uniform(rng, index, count);
    if rng.u8(..100) == 0 { resized(rect, 8.0 + 992.0 * rng.f32(), 8.0 + 992.0 * rng.f32()) } else { rect }
}

fn corridor(rng: &mut Rng, _: usize, count: usize) -> [f32; 4] {
    within(rng, 256.0, AREA_A_BOX * count as f32 / 256.0)
}

fn column(rng: &mut Rng, _: usize, count: usize) -> [f32; 4] {
    within(rng, 0.0, 20.0 * count as f32)
}

fn lying(rng: &mut Rng, _: usize, count: usize) -> [f32; 4] {
    resized(within(rng, 4000.0, count as f32), 2000.0, 1.0)
}

fn shifted([x, y, w, h]: [f32; 4], dx: f32, dy: f32) -> [f32; 4] {
    [x + dx, y + dy, w, h]
}

pub const UNIFORM: Scene = ("uniform", uniform);

pub const USUAL: &[Scene] = &[
    UNIFORM,
    ("clustered", clustered),
    ("mixed", mixed),
    ("corridor", corridor),
    ("wide", |rng, index, count| turned(corridor(rng, index, count))),
];

pub const AWKWARD: &[Scene] = &[
    (
        "one box far away",
        |rng, index, count| if index == 0 { at(rng, 1e9, 1e9) } else { uniform(rng, index, count) },
    ),
    (
        "one box over all",
        |rng, index, count| if index == 0 { [-1e9, -1e9, 2e9, 2e9] } else { uniform(rng, index, count) },
    ),
    ("two far clusters", |rng, index, count| {
        let far = (index % 2) as f32 * 2e6;
        shifted(uniform(rng, index, count / 2), far, far)
    }),
    ("four far clusters", |rng, index, count| {
        shifted(uniform(rng, index, count / 4), (index % 2) as f32 * 2e6, (index / 2 % 2) as f32 * 2e6)
    }),
    ("equal left edges", column),
    ("equal tops", |rng, index, count| turned(column(rng, index, count))),
    ("touching tiles", |_, index, count| {
        [(index % count.isqrt()) as f32 * 16.0, (index / count.isqrt()) as f32 * 16.0, 16.0, 16.0]
    }),
    ("thin, lying", lying),
    ("thin, standing", |rng, index, count| turned(lying(rng, index, count))),
    ("thin, half each way", |rng, index, count| {
        let rect = shifted(lying(rng, index, count / 2), 0.0, 7000.0);
        if index % 2 == 0 { rect } else { turned(rect) }
    }),
    ("six orders of size", |rng, index, count| {
        let size = 1e-3 * 1e6f32.powf(rng.f32());
        resized(uniform(rng, index, count * 25), size, size)
    }),
    ("sorted input", uniform),
];

/// A world of solids, on a grid of quarter pixels so that peers in `f32` see the same boxes. Their tags count from 1.
pub fn solids(boxes: &mut Boxes) -> choque::Result<(World, Vec<Body>)> {
    let mut world = World::new();
    boxes.iter_mut().for_each(|rect| *rect = rect.map(on_grid));
    let bodies = boxes
        .iter()
        .zip(1..)
        .map(|(rect, tag)| world.add_solid(Solid::new(Rect::from(rect.map(f64::from))).tag(tag)))
        .collect::<Result<_, _>>()?;
    Ok((world, bodies))
}

pub fn on_grid(value: f32) -> f32 {
    (value * 4.0).round() / 4.0
}

pub fn count_name(count: usize) -> String {
    match count {
        1_000_000.. => format!("{}M", count / 1_000_000),
        1_000.. => format!("{}k", count / 1_000),
        _ => count.to_string(),
    }
}
