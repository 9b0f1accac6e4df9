//! All pairs from scratch, beside broccoli and packed_spatial_index.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Result, ensure};
use broccoli::Tree;
use broccoli::aabb::pin::AabbPin;
use broccoli_rayon::prelude::*;
use choque::{AsRect, PairFinder, Rect};
use packed_spatial_index::{Box2D, Index2DBuilder};

use crate::Settings;
use crate::report::{Measurement, with_mean};
use crate::scenes::{self, AWKWARD, Boxes, Scene, UNIFORM, USUAL, count_name};
use crate::timing::{race, timed};

type Item = (broccoli::axgeom::Rect<f32>, u32);
type Pairs = Vec<[u32; 2]>;

pub fn one_thread(settings: &Settings) -> Result<Vec<Measurement>> {
    let counts: &[_] =
        if settings.quick { &[1_000, 10_000, 100_000] } else { &[1_000, 10_000, 100_000, 1_000_000] };
    Ok(with_mean(duels(settings, "pairs", USUAL, counts, 3.0)?, 6.5))
}

pub fn two_threads(settings: &Settings) -> Result<Vec<Measurement>> {
    let counts: &[_] = if settings.quick { &[100_000] } else { &[100_000, 1_000_000] };
    Ok(with_mean(duels(settings, "pairs-threads", USUAL, counts, 1.0)?, 7.0))
}

pub fn awkward(settings: &Settings) -> Result<Vec<Measurement>> {
    // broccoli is quadratic on some of these, so larger sets are left to the row `growth`.
    let mut all =
        duels(settings, "pairs-awkward", AWKWARD, &[if settings.quick { 5_000 } else { 20_000 }], 1.0)?;
    all.extend(duels(settings, "pairs-awkward", &[UNIFORM], &[10, 100], 1.0)?);
    Ok(all)
}

/// The same whole-numbered boxes in each type.
pub fn number_types(settings: &Settings) -> Result<Vec<Measurement>> {
    let mut all = Vec::new();
    for scene in &USUAL[..2] {
        let single: Boxes = scenes::make(scene, 100_000, 0).iter().map(|rect| rect.map(f32::round)).collect();
        let whole: Vec<_> = single.iter().map(|rect| rect.map(|value| value as i32)).collect();
        let double: Vec<_> = single.iter().map(|rect| rect.map(f64::from)).collect();
        let expected = sorted(choque::pairs(&single)?);
        ensure!(sorted(choque::pairs(&whole)?) == expected && sorted(choque::pairs(&double)?) == expected);
        let [single, whole, double] = race(
            settings,
            [&mut ours(&[single], false), &mut ours(&[whole], false), &mut ours(&[double], false)],
        );
        for (name, time) in [("i32", whole), ("f64", double)] {
            let scene = format!("{name}, {} 100k", scene.0);
            all.push(Measurement::new("pairs-types", scene, "our own f32", [time, single], 1.0 / 1.5));
        }
    }
    Ok(all)
}

fn duels(
    settings: &Settings,
    row: &str,
    scenes: &[Scene],
    counts: &[usize],
    target: f64,
) -> Result<Vec<Measurement>> {
    let threads = row == "pairs-threads";
    let mut all = Vec::new();
    for scene in scenes {
        for &count in counts {
            // Many small scenes in turn, or the branch predictor would learn the one.
            let sets: Vec<_> =
                (0..(20_000 / count).max(1)).map(|seed| scenes::make(scene, count, seed as u64)).collect();
            let name = format!("{} {}", scene.0, count_name(count));
            let mut found = Vec::new();
            with_broccoli(&mut items(&sets[0]), threads, &mut found);
            let agree =
                sorted(found) == sorted(PairFinder::new().parallel(threads).pairs(&sets[0])?.to_vec());
            ensure!(agree, "choque and broccoli disagree on {name}");
            let (peer, times) = if row == "pairs" {
                let mut found = Vec::new();
                with_packed(&sets[0], &mut found);
                ensure!(
                    sorted(found.clone()) == sorted(choque::pairs(&sets[0])?),
                    "packed_spatial_index disagrees on {name}"
                );
                let mut packed = || timed(|| sets.iter().for_each(|boxes| with_packed(boxes, &mut found)));
                let [ours, broccoli, packed] =
                    race(settings, [&mut ours(&sets, false), &mut theirs(&sets, false), &mut packed]);
                (
                    if packed < broccoli { "packed_spatial_index" } else { "broccoli" },
                    [ours, broccoli.min(packed)],
                )
            } else {
                let times = race(settings, [&mut ours(&sets, threads), &mut theirs(&sets, threads)]);
                (if threads { "broccoli-rayon" } else { "broccoli" }, times)
            };
            all.push(Measurement::new(row, name, peer, times.map(|time| time / sets.len() as f64), target));
        }
    }
    Ok(all)
}

pub fn ours<B: AsRect>(sets: &[Vec<B>], threads: bool) -> impl FnMut() -> Duration {
    let mut finder = PairFinder::new().parallel(threads);
    move || timed(|| sets.iter().map(|boxes| finder.pairs(boxes).expect("valid boxes").len()).sum::<usize>())
}

/// broccoli sorts its input in place. The fresh copy that it needs is not timed.
fn theirs(sets: &[Boxes], threads: bool) -> impl FnMut() -> Duration {
    let mut found = Vec::new();
    move || {
        let mut sets: Vec<_> = sets.iter().map(items).collect();
        timed(|| sets.iter_mut().for_each(|items| with_broccoli(items, threads, &mut found)))
    }
}

fn items(boxes: &Boxes) -> Vec<Item> {
    boxes.iter().zip(0..).map(|(&[x, y, w, h], index)| (broccoli::rect(x, x + w, y, y + h), index)).collect()
}

fn with_broccoli(items: &mut [Item], threads: bool, found: &mut Pairs) {
    // It counts touching as colliding.
    let keep = |found: &mut Pairs, a: AabbPin<&mut Item>, b: AabbPin<&mut Item>| {
        let (p, q) = (&a.0, &b.0);
        if p.x.start < q.x.end && q.x.start < p.x.end && p.y.start < q.y.end && q.y.start < p.y.end {
            found.push([a.1, b.1]);
        }
    };
    found.clear();
    if threads {
        let join = |all: &mut Pairs, mut more: Pairs| all.append(&mut more);
        *found = Tree::par_new(items).par_find_colliding_pairs_acc_closure(
            std::mem::take(found),
            |_| Vec::new(),
            join,
            keep,
        );
    } else {
        Tree::new(items).find_colliding_pairs(|a, b| keep(found, a, b));
    }
}

/// Its index in `f32` has no search for pairs.
fn with_packed(boxes: &Boxes, found: &mut Pairs) {
    let mut builder = Index2DBuilder::new(boxes.len()).node_size(8);
    boxes.iter().for_each(|&[x, y, w, h]| {
        builder.add(Box2D::new(x.into(), y.into(), (x + w).into(), (y + h).into()))
    });
    found.clear();
    _ = builder.finish_simd().expect("valid boxes").pairs_each(|i, j| {
        // It counts touching as colliding.
        if Rect::from(boxes[i]).overlaps(boxes[j].into()) {
            found.push([i as u32, j as u32]);
        }
        ControlFlow::<()>::Continue(())
    });
}

fn sorted(mut pairs: Pairs) -> Pairs {
    pairs.iter_mut().for_each(|pair| pair.sort_unstable());
    pairs.sort_unstable();
    pairs
}
