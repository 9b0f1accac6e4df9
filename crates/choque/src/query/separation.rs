//! The small moves that spread a swarm out.

use crate::body::Body;
use crate::error::Result;
use crate::exact::{Axis, Bounds, Point};
use crate::pairs::PairFinder;
use crate::store::{Record, Store};

/// For each actor, the sum of the shortest moves out of the others that it overlaps. No actor may be listed twice.
pub(crate) fn ways_out(store: &Store, actors: &[Body]) -> Result<Vec<Point>> {
    let boxes: Vec<_> = actors.iter().map(|&actor| store[actor].bounds().to_units_rect()).collect();
    let mut sums = vec![Point::ZERO; actors.len()];
    PairFinder::new().parallel(false).for_each(&boxes, |i, j| {
        let [i, j] = [i as usize, j as usize];
        let [first, second] = if actors[i] < actors[j] { [i, j] } else { [j, i] };
        let [a, b] = [first, second].map(|at| store[actors[at]].bounds());
        // Actors in the very same place part on either axis, or a swarm would spread into a line.
        let tie = if a == b && (actors[i].slot() + actors[j].slot()) % 2 == 1 { Axis::X } else { Axis::Y };
        let (one, other) = (&store[actors[first]], &store[actors[second]]);
        let way = if one.is_circle || other.is_circle {
            round_way_out(one, other, tie)
        } else {
            way_out(a, b, tie)
        };
        (sums[first], sums[second]) = (sums[first] + way, sums[second] - way);
    })?;
    Ok(sums)
}

/// The shortest move that takes `a` out of `b`. A tie goes to the axis `tie`, and then up or left.
fn way_out(a: Bounds, b: Bounds, tie: Axis) -> Point {
    let ways = [tie, tie.other()]
        .into_iter()
        .flat_map(|axis| [b.min - a.max, b.max - a.min].map(|way| axis.by(way[axis])));
    ways.min_by_key(|way| way.x.abs() + way.y.abs()).unwrap_or_default()
}

/// As `way_out`, when either actor is a ball. It is zero if only their boxes overlap.
fn round_way_out(a: &Record, b: &Record, tie: Axis) -> Point {
    let radius = |record: &Record| if record.is_circle { record.bounds().size().x / 2 } else { 0 };
    let [one, other] = [a, b].map(|record| record.bounds().grown(-radius(record)));
    // The gap between the cores, where a ball's core is its centre and a box is its own.
    let apart = (one.min - other.max).map(|gap| gap.max(0)) + (one.max - other.min).map(|gap| gap.min(0));
    if apart == Point::ZERO {
        return way_out(a.bounds(), b.bounds(), tie);
    }
    let (radii, (x, y)) = (radius(a) + radius(b), apart.direction());
    let depth = (radii.pow(2) - apart.dot(apart)).max(0) as f64 / (radii as f64 + apart.length());
    // The move is rounded outward, or the last unit of an overlap would never be undone.
    let outward = |part: f64| (part * depth).abs().ceil().copysign(part) as i64;
    Point::new(outward(x), outward(y))
}
