//! Dropping the boxes of a large set that are nowhere near a small one, so that they are never sorted.
//!
//! Each small box marks, in a coarse grid, the cells in which a box that overlaps it can have its top-left
//! corner. Those are its own cells, and the cells up to the size of the largest box above and left of it.
//!
//! ```text
//! . . . . . . .
//! . x x x x . .      S   the small box's cells
//! . x x S S . .      x   also marked
//! . x x S S . .      .   a box with its corner here is dropped
//! . . . . . . .
//! ```

use super::bins::Bins;
use super::float::Float;
use super::input::{Input, Member};
use super::stats::AxisStats;

/// A set is filtered only if it is at least this many times as large as the other.
const MIN_RATIO: usize = 16;

/// The boxes of the larger set that may overlap one of the smaller.
pub(super) struct Candidates {
    pub(super) set: usize,
    pub(super) members: Vec<Member>,
}

/// Filters the larger set. Returns `None` if too few boxes would be dropped to pay for the filter.
pub(super) fn candidates<I: Input>(input: &I, axes: [AxisStats; 2]) -> Option<Candidates> {
    let large = usize::from(input.len(1) > input.len(0));
    if !input.has_two_sets() || input.len(large) < MIN_RATIO * input.len(1 - large) {
        return None;
    }
    let side = (2 * input.len(large).isqrt()).min(1024);
    let [across, down] = axes.map(|axis| axis.bins::<I::Float>(side));
    let (mut near, mut marked) = (vec![false; side * side], 0);
    for index in 0..input.len(1 - large) {
        let edges = input.edges(1 - large, Member::original(index));
        let cols = first_bin_reaching(&across, edges.left, axes[0])..across.of(edges.right) + 1;
        let rows = first_bin_reaching(&down, edges.top, axes[1])..down.of(edges.bottom) + 1;
        marked += cols.len() * rows.len();
        if marked > near.len() / 2 {
            return None;
        }
        rows.for_each(|row| near[row * side..][cols.clone()].fill(true));
    }
    let (mut kept, mut len) = (vec![Member::default(); input.len(large)], 0);
    for member in (0..input.len(large)).map(Member::original) {
        let edges = input.edges(large, member);
        kept[len] = member;
        len += usize::from(near[down.of(edges.top) * side + across.of(edges.left)]);
    }
    kept.truncate(len);
    Some(Candidates { set: large, members: kept })
}

#[cfg(test)]
impl Candidates {
    /// Panics unless the members are in input order, and no box that is left out overlaps one of the other set.
    pub(super) fn validate(&self, input: &impl Input) {
        assert!(self.members.is_sorted_by(|a, b| a.index() < b.index()));
        let others: Vec<_> = input.edges_in(1 - self.set, 0..input.len(1 - self.set)).collect();
        for member in (0..input.len(self.set)).map(Member::original) {
            let edges = input.edges(self.set, member);
            assert!(self.members.contains(&member) || !others.iter().any(|other| other.overlaps(edges)));
        }
    }
}

/// The first bin in which a box that ends beyond `start` may begin, however its far edge is rounded.
fn first_bin_reaching<F: Float>(bins: &Bins<F>, start: F, axis: AxisStats) -> usize {
    let start: f64 = start.into();
    let earliest = start - axis.greatest_size - (start.abs() + axis.greatest_size) * 1e-6;
    if F::of(earliest) > F::of(axis.low) { bins.of(F::of(earliest)) } else { 0 }
}
