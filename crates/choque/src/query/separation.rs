//! The small moves that spread a swarm out.

use rustc_hash::FxHashMap;

use crate::body::Body;
use crate::error::Result;
use crate::exact::units::REACH;
use crate::exact::{Axis, Bounds, Collider, Point};
use crate::pairs::PairFinder;
use crate::store::Store;

/// One round lets a swarm that presses inward collapse. Summing the ways out, in place of more rounds, makes it boil.
const ROUNDS: usize = 4;
/// The most actors of one size on one spot that heed each other.
const LARGEST_HEAP: usize = 32;

/// An actor, where the rounds so far have put it.
struct Member {
    id: Body,
    /// Its place in the caller's list.
    index: usize,
    bounds: Bounds,
    is_circle: bool,
    /// Twice its move so far, so that half of a way out is a whole number.
    doubled_move: Point,
}

/// Each actor's move away from the others that it overlaps, in pixels. No actor may be listed twice.
pub(crate) fn separation(store: &Store, actors: &[Body]) -> Result<Vec<(f64, f64)>> {
    let member = |(index, &id): (usize, &Body)| {
        let (bounds, is_circle) = (store[id].bounds(), store[id].is_circle);
        Member { id, index, bounds, is_circle, doubled_move: Point::ZERO }
    };
    let mut swarm: Vec<_> = actors.iter().enumerate().map(member).collect();
    swarm.sort_unstable_by_key(|member| member.id);
    let mut finder = PairFinder::new().parallel(false);
    for _ in 0..ROUNDS {
        let ways = ways_out(&swarm, &mut finder)?;
        if ways.iter().all(|&(sum, _)| sum == Point::ZERO) {
            break;
        }
        for (member, (sum, count)) in swarm.iter_mut().zip(ways) {
            // The mean is rounded outward, or the last unit of an overlap would never be undone.
            member.doubled_move = member.doubled_move
                + sum.map(|sum| sum.unsigned_abs().div_ceil(count.max(1)) as i64 * sum.signum());
            let corner = store[member.id].bounds().min + member.doubled_move.map(|length| length >> 1);
            member.bounds = Bounds::sized(REACH.nearest(corner), member.bounds.size());
        }
    }
    let mut moves = vec![(0.0, 0.0); swarm.len()];
    for member in swarm {
        let (x, y) = member.doubled_move.to_pixels();
        moves[member.index] = (x / 2.0, y / 2.0);
    }
    Ok(moves)
}

/// For each member, the sum and the number of its shortest moves out of the others.
fn ways_out(swarm: &[Member], finder: &mut PairFinder) -> Result<Vec<(Point, u64)>> {
    let mut ways = vec![(Point::ZERO, 0); swarm.len()];
    for tier in tiers(swarm) {
        let boxes: Vec<_> = tier.iter().map(|&at| swarm[at].bounds.to_units_rect()).collect();
        finder.for_each(&boxes, |i, j| {
            let [first, second] = [i.min(j), i.max(j)].map(|at| tier[at as usize]);
            let way = swarm[first].way_out_of(&swarm[second]);
            for (at, way) in [(first, way), (second, -way)] {
                ways[at] = (ways[at].0 + way, ways[at].1 + u64::from(way != Point::ZERO));
            }
        })?;
    }
    Ok(ways)
}

/// Deals the members into tiers that don't heed each other, so that a heap of n costs n pairs and not n². A swarm with
/// no heap is one tier.
fn tiers(swarm: &[Member]) -> Vec<Vec<usize>> {
    let (mut heaps, mut tiers) = (FxHashMap::<_, usize>::default(), Vec::<Vec<usize>>::new());
    heaps.reserve(swarm.len());
    for (at, Member { bounds, .. }) in swarm.iter().enumerate() {
        // A spot is no larger than the member, so all that share one overlap.
        let scale = bounds.size().map(|size| size.ilog2().into());
        let heap = heaps.entry((scale, bounds.min.zip(scale, |at, scale| at >> scale))).or_default();
        let tier = *heap / LARGEST_HEAP;
        *heap += 1;
        tiers.resize_with(tiers.len().max(tier + 1), Vec::new);
        tiers[tier].push(at);
    }
    tiers
}

impl Member {
    /// The shortest move out of one whose box it overlaps, and whose id is higher.
    fn way_out_of(&self, other: &Self) -> Point {
        // Actors in the very same place part on either axis, or a swarm would spread into a line.
        let is_across = self.bounds == other.bounds && (self.id.slot() + other.id.slot()) % 2 == 1;
        let tie = if is_across { Axis::X } else { Axis::Y };
        if self.is_circle || other.is_circle {
            round_way_out(self, other, tie)
        } else {
            way_out(self.bounds, other.bounds, tie)
        }
    }
}

/// The shortest move that takes `a` out of `b`. A tie goes to the axis `tie`, and then up or left.
fn way_out(a: Bounds, b: Bounds, tie: Axis) -> Point {
    let ways = [tie, tie.other()]
        .into_iter()
        .flat_map(|axis| [b.min - a.max, b.max - a.min].map(|way| axis.by(way[axis])));
    ways.min_by_key(|way| way.x.abs() + way.y.abs()).unwrap_or_default()
}

/// As `way_out`, when either actor is a ball. It is zero if only their boxes overlap.
fn round_way_out(a: &Member, b: &Member, tie: Axis) -> Point {
    let colliders = [a, b].map(|it| if it.is_circle { Collider::ball(it.bounds) } else { it.bounds.into() });
    let [one, other] = colliders.map(Collider::core);
    // The gap between the cores, where a ball's core is its centre and a box is its own.
    let apart = (one.min - other.max).map(|gap| gap.max(0)) + (one.max - other.min).map(|gap| gap.min(0));
    if apart == Point::ZERO {
        return way_out(a.bounds, b.bounds, tie);
    }
    let (radii, (x, y)) = (colliders[0].radius + colliders[1].radius, apart.direction());
    let depth = (radii.pow(2) - apart.dot(apart)).max(0) as f64 / (radii as f64 + apart.length());
    // The move is rounded outward, or the last unit of an overlap would never be undone.
    let outward = |part: f64| (part * depth).abs().ceil().copysign(part) as i64;
    Point::new(outward(x), outward(y))
}
