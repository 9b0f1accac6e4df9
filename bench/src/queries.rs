//! Box queries and rays among many solids, beside parry's tree and a packed Hilbert tree.

use std::collections::HashMap;
use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use choque::{Body, Filter, Rect};
use fastrand::Rng;
use rapier2d::parry::bounding_volume::Aabb;
use rapier2d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier2d::parry::query::{Ray, RayCast};
use static_aabb2d_index::StaticAABB2DIndexBuilder;

use crate::Settings;
use crate::report::Measurement;
use crate::scenes::{self, Boxes, UNIFORM, on_grid};
use crate::timing::{race, timed};

const COUNT: usize = 100_000;

fn aabb([x, y, w, h]: [f32; 4]) -> Aabb {
    Aabb::new([x, y].into(), [x + w, y + h].into())
}

/// The better of parry's two ways to build is not the same for every question, so both are timed.
fn trees(boxes: &Boxes) -> (Vec<Aabb>, [Bvh; 2]) {
    let leaves: Vec<_> = boxes.iter().copied().map(aabb).collect();
    let trees = [BvhBuildStrategy::Binned, BvhBuildStrategy::Ploc]
        .map(|strategy| Bvh::from_leaves(strategy, &leaves));
    (leaves, trees)
}

fn places(side: f32) -> Vec<[f32; 2]> {
    let mut rng = Rng::with_seed(7);
    (0..COUNT).map(|_| [rng.f32(), rng.f32()].map(|at| on_grid(at * side))).collect()
}

pub fn boxes(settings: &Settings) -> Result<Vec<Measurement>> {
    let mut boxes = scenes::make(&UNIFORM, COUNT, 0);
    let (world, bodies) = scenes::solids(&mut boxes)?;
    let (leaves, trees) = trees(&boxes);
    let mut builder = StaticAABB2DIndexBuilder::new(COUNT);
    boxes.iter().for_each(|&[x, y, w, h]| _ = builder.add(x, y, x + w, y + h));
    let packed = builder.build()?;
    let queries: Boxes = places(scenes::side(COUNT)).iter().map(|&[x, y]| [x, y, 32.0, 32.0]).collect();

    let ours = |query: [f32; 4], found: &mut Vec<Body>| {
        world.query_into(Rect::from(query.map(f64::from)), Filter::new(), found).expect("a valid box");
    };
    let parry = |tree: &Bvh, query: [f32; 4], found: &mut Vec<u32>| {
        found.clear();
        found.extend(tree.intersect_aabb(&aabb(query)));
    };
    let hilbert = |[x, y, w, h]: [f32; 4], found: &mut Vec<u32>, stack: &mut Vec<usize>| {
        found.clear();
        packed.visit_query_with_stack(x, y, x + w, y + h, &mut |index| found.push(index as u32), stack);
    };

    let (mut found, mut indices, mut stack) = (Vec::new(), [Vec::new(), Vec::new(), Vec::new()], Vec::new());
    for &query in &queries {
        ours(query, &mut found);
        parry(&trees[0], query, &mut indices[0]);
        hilbert(query, &mut indices[1], &mut stack);
        for theirs in &mut indices[..2] {
            // The peers count touching as overlapping; sorting that out is not timed.
            theirs.retain(|&index| {
                leaves[index as usize].mins.cmplt(aabb(query).maxs).all()
                    && leaves[index as usize].maxs.cmpgt(aabb(query).mins).all()
            });
            theirs.sort_unstable();
            ensure!(
                theirs.iter().map(|&index| &bodies[index as usize]).eq(&found),
                "the peers disagree on {query:?}"
            );
        }
    }
    let each = |run: &mut dyn FnMut([f32; 4])| timed(|| queries.iter().for_each(|&query| run(query)));
    let [first, second, third] = &mut indices;
    let [our_time, binned, ploc, packed_time] = race(
        settings,
        [
            &mut || each(&mut |query| ours(query, &mut found)),
            &mut || each(&mut |query| parry(&trees[0], query, first)),
            &mut || each(&mut |query| parry(&trees[1], query, second)),
            &mut || each(&mut |query| hilbert(query, third, &mut stack)),
        ],
    );
    let peer = if packed_time < binned.min(ploc) { "static_aabb2d_index" } else { "parry2d" };
    Ok(vec![Measurement::new(
        "queries",
        "100k of 32 px",
        peer,
        [our_time, binned.min(ploc).min(packed_time)],
        3.0,
    )])
}

pub fn rays(settings: &Settings) -> Result<Vec<Measurement>> {
    [("dense", 1.0), ("a tenth as dense", 10f32.sqrt())]
        .into_iter()
        .map(|(name, spread)| ray_scene(settings, name, spread))
        .collect()
}

fn ray_scene(settings: &Settings, name: &str, spread: f32) -> Result<Measurement> {
    let mut boxes: Boxes =
        scenes::make(&UNIFORM, COUNT, 0).iter().map(|&[x, y, w, h]| [x * spread, y * spread, w, h]).collect();
    let (world, bodies) = scenes::solids(&mut boxes)?;
    let indices: HashMap<_, _> = bodies.into_iter().zip(0..).collect();
    let (leaves, trees) = trees(&boxes);
    let mut rng = Rng::with_seed(3);
    // An eighth of a pixel off the solids' grid, no ray starts on a surface, where parry's rule is another.
    let ray = |place: &[f32; 2]| {
        let (sin, cos) = (rng.f32() * TAU).sin_cos();
        Ray::new(place.map(|at| at + 0.125).into(), [cos, sin].map(|part| on_grid(200.0 * part)).into())
    };
    let rays: Vec<_> = places(scenes::side(COUNT) * spread).iter().map(ray).collect();

    let ours = |ray: &Ray| {
        world
            .raycast(ray.origin.to_array(), ray.point_at(1.0).to_array(), Filter::new())
            .expect("a valid ray")
    };
    let parry = |tree: &Bvh, ray: &Ray| {
        tree.cast_ray(ray, 1.0, |index, best| leaves[index as usize].cast_local_ray(ray, best, true))
    };
    for ray in &rays {
        let (hit, theirs) = (ours(ray), parry(&trees[0], ray).map_or(1.0, |(_, time)| time));
        // In `f32`, parry may miss a corner that the ray only touches.
        let grazes = hit
            .and_then(|hit| Some((hit.point(), leaves[*indices.get(&hit.body()?)?])))
            .is_some_and(|((x, y), leaf)| {
                [leaf.mins.x, leaf.maxs.x].contains(&(x as f32))
                    && [leaf.mins.y, leaf.maxs.y].contains(&(y as f32))
            });
        ensure!(
            grazes || (hit.map_or(1.0, |hit| hit.time()) - f64::from(theirs)).abs() < 1e-4,
            "parry disagrees on {ray:?}"
        );
    }
    let each = |run: &dyn Fn(&Ray) -> bool| timed(|| rays.iter().filter(|ray| run(ray)).count());
    let [our_time, binned, ploc] = race(
        settings,
        [
            &mut || each(&|ray| std::hint::black_box(ours(ray)).is_some()),
            &mut || each(&|ray| parry(&trees[0], ray).is_some()),
            &mut || each(&|ray| parry(&trees[1], ray).is_some()),
        ],
    );
    Ok(Measurement::new(
        "rays",
        format!("100k of 200 px, {name}"),
        "parry2d",
        [our_time, binned.min(ploc)],
        3.0,
    ))
}
