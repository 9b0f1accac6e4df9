//! The loops that read the caller's boxes.
//!
//! Only these are compiled for each type of box, in the caller's crate. The rest of the search reaches them
//! through `dyn`, once per strip, and so is compiled once.

use super::bins::Bins;
use super::columns::SortedStrip;
use super::float::Float;
use super::groups::{Grouping, Histogram, InputRange, OutputSlots};
use super::input::{Input, Member};
use super::prefilter::{self, Candidates};
use super::stats::AxisStats;
use super::strips::Strips;

/// A strip's members from each set. The second list is empty when there is one set.
pub(super) type StripMembers<'a> = [&'a [Member]; 2];

/// An [`Input`] whose type of box is hidden.
pub(super) trait DynInput<F>: Sync {
    fn is_between_sets(&self) -> bool;
    fn sizes(&self) -> [usize; 2];
    fn histogram(&self, grouping: Grouping<F>, range: InputRange) -> Histogram;
    fn copy_to_groups(&self, grouping: Grouping<F>, range: InputRange, slots: &mut OutputSlots<'_, F>);
    fn prefilter(&self, axes: [AxisStats; 2]) -> Option<Candidates>;
    fn cut_all(&self, strips: &mut Strips, set: usize, bins: Bins<F>);
    fn cut_members(&self, strips: &mut Strips, set: usize, members: &[Member], bins: Bins<F>);
    fn load(&self, sorted: &mut SortedStrip<F>, lists: &[(usize, &[Member])]);
    /// How a strip's originals lie on y. A box's height counts only down to the lowest of their tops.
    fn vertical_stats(&self, lists: StripMembers<'_>) -> AxisStats;
    /// The members that `keep` accepts. `keep` is given whether a member is a replica, and its bottom edge.
    fn select(&self, set: usize, members: &[Member], keep: &dyn Fn(bool, f64) -> bool) -> Vec<Member>;
}

impl<F: Float, I: Input<Float = F>> DynInput<F> for I {
    fn is_between_sets(&self) -> bool {
        self.has_two_sets()
    }

    fn sizes(&self) -> [usize; 2] {
        [self.len(0), self.len(1)]
    }

    fn histogram(&self, grouping: Grouping<F>, range: InputRange) -> Histogram {
        grouping.histogram(self, range)
    }

    fn copy_to_groups(&self, grouping: Grouping<F>, range: InputRange, slots: &mut OutputSlots<'_, F>) {
        grouping.copy(self, range, slots);
    }

    fn prefilter(&self, axes: [AxisStats; 2]) -> Option<Candidates> {
        prefilter::candidates(self, axes)
    }

    fn cut_all(&self, strips: &mut Strips, set: usize, bins: Bins<F>) {
        strips.cut((0..).map(Member::original), self.edges_in(set, 0..self.len(set)), bins);
    }

    fn cut_members(&self, strips: &mut Strips, set: usize, members: &[Member], bins: Bins<F>) {
        strips.cut(members.iter().copied(), members.iter().map(|&member| self.edges(set, member)), bins);
    }

    fn load(&self, sorted: &mut SortedStrip<F>, lists: &[(usize, &[Member])]) {
        sorted.load(self, lists);
    }

    fn vertical_stats(&self, lists: StripMembers<'_>) -> AxisStats {
        let originals = (0..2).flat_map(|set| {
            let originals = lists[set].iter().filter(|member| !member.is_replica());
            originals.map(move |&member| self.edges(set, member))
        });
        let originals = originals.map(|edges| (edges.top.into(), edges.bottom.into()));
        let (low, high, count) =
            originals.clone().fold((f64::INFINITY, f64::NEG_INFINITY, 0), |all, (top, _)| {
                (all.0.lesser(top), all.1.greater(top), all.2 + 1)
            });
        let total: f64 = originals.map(|(top, bottom): (f64, f64)| bottom.lesser(high) - top).sum();
        AxisStats { low, high, mean_size: total / count as f64, greatest_size: high - low, count }
    }

    fn select(&self, set: usize, members: &[Member], keep: &dyn Fn(bool, f64) -> bool) -> Vec<Member> {
        let is_kept = |member: &Member| keep(member.is_replica(), self.edges(set, *member).bottom.into());
        let mut kept: Vec<_> = members.iter().copied().filter(is_kept).collect();
        kept.shrink_to_fit();
        kept
    }
}
