//! Copying a large input into groups of neighbouring strips, each of which fits the cache.
//!
//! A strip's boxes lie all over the input, and fetching them from there costs more than searching them.
//! A group keeps them in input order, so the pairs come as they would without it.
//!
//! The copy is a counting sort in which threads need no lock. Each range of the input makes a histogram of its
//! boxes by group, and is then given its own output slots in each group:
//!
//! ```text
//! |            group 0            |            group 1            |
//! |   first set   |  second set   |   first set   |  second set   |
//! | range | range | range | range | range | range | range | range |
//! |   0   |   1   |   2   |   3   |   0   |   1   |   2   |   3   |
//! ```

use std::mem::take;
use std::ops::{ControlFlow, Range};
use std::slice::IterMut;

use super::bins::Bins;
use super::dyn_input::DynInput;
use super::float::Float;
use super::input::{Edges, Input, Member};
use super::kernel::Kernel;
use super::output::Sink;
use super::search::Worker;
use crate::prefetch::prefetch;

/// An input with fewer boxes than this fits the cache, and is not copied.
pub(super) const MIN_BOXES: usize = 400_000;
const BOXES_PER_GROUP: usize = 8192;
/// The most groups to make. Writing to more places in turn would miss the cache again.
const MAX_GROUPS: usize = 64;
/// Boxes are assigned to groups this many at a time, in a loop of its own that the compiler can vectorize.
const BLOCK: usize = 256;
/// How many slots ahead a group is prefetched. There are too many groups for the CPU to do that by itself.
const LOOK_AHEAD: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct GroupedBox<F> {
    edges: Edges<F>,
    member: Member,
}

/// The division of strips into groups, each of `1 << strip_bits` neighbouring strips.
#[derive(Clone, Copy)]
pub(super) struct Grouping<F> {
    strips: Bins<F>,
    strip_bits: u32,
}

impl<F: Float> Grouping<F> {
    pub(super) fn new(strips: Bins<F>, boxes: usize, least_groups: usize) -> Self {
        let groups = (boxes / BOXES_PER_GROUP).min(MAX_GROUPS).max(least_groups);
        Self { strips, strip_bits: (strips.count / groups).max(1).ilog2() }
    }

    pub(super) fn len(&self) -> usize {
        self.strips.count.div_ceil(1 << self.strip_bits)
    }

    /// Visits each box with its index, and its first and last group.
    #[inline]
    fn each(
        self,
        input: &impl Input<Float = F>,
        range: InputRange,
        mut visit: impl FnMut(usize, Edges<F>, [usize; 2]),
    ) {
        let mut spans = [[0u32; 2]; BLOCK];
        for start in range.indices.clone().step_by(BLOCK) {
            let block = || input.edges_in(range.set, start..range.indices.end.min(start + BLOCK));
            for (span, edges) in spans.iter_mut().zip(block()) {
                *span = [edges.top, edges.bottom].map(|at| self.strips.of(at) as u32 >> self.strip_bits);
            }
            for (at, (edges, span)) in block().zip(&spans).enumerate() {
                visit(start + at, edges, span.map(|group| group as usize));
            }
        }
    }

    pub(super) fn histogram(self, input: &impl Input<Float = F>, range: InputRange) -> Histogram {
        let mut counts = vec![0; self.len()];
        let slots = &mut counts[..];
        self.each(input, range, |_, _, [first, last]| {
            slots[first] += 1;
            (first + 1..last + 1).for_each(|group| slots[group] += 1);
        });
        counts
    }

    pub(super) fn copy(
        self,
        input: &impl Input<Float = F>,
        range: InputRange,
        slots: &mut OutputSlots<'_, F>,
    ) {
        self.each(input, range, |index, edges, [first, last]| {
            let mut put = |group: usize, member| {
                slots[group].as_slice().get(LOOK_AHEAD).inspect(|&later| prefetch(later));
                if let Some(slot) = slots[group].next() {
                    *slot = GroupedBox { edges, member };
                }
            };
            put(first, Member::original(index));
            (first + 1..last + 1).for_each(|group| put(group, Member::original(index).as_replica()));
        });
    }
}

/// Some boxes of one set, which one thread counts and copies.
#[derive(Clone)]
pub(super) struct InputRange {
    set: usize,
    indices: Range<usize>,
}

impl InputRange {
    /// Splits each set into `count` ranges, in order, and leaves out the empty ones.
    pub(super) fn split(sizes: [usize; 2], count: usize) -> Vec<Self> {
        let of_set = |set: usize| {
            let start = move |part: usize| sizes[set].min(part * sizes[set].div_ceil(count));
            (0..count).map(move |part| Self { set, indices: start(part)..start(part + 1) })
        };
        (0..2).flat_map(of_set).filter(|range| !range.indices.is_empty()).collect()
    }
}

/// How many boxes of one input range each group gets.
pub(super) type Histogram = Vec<usize>;

/// The slots that one input range has yet to fill in each group.
pub(super) type OutputSlots<'a, F> = [IterMut<'a, GroupedBox<F>>];

/// The copied boxes, by group and then by set.
#[derive(Default)]
pub(super) struct StripGroups<F> {
    copies: Vec<GroupedBox<F>>,
    /// Where each group's first set starts in `copies`, and then its second. A last entry holds the end.
    starts: Vec<usize>,
}

impl<F: Float> StripGroups<F> {
    /// Makes the output slots of each range. It gives `None` if one group would hold most of the boxes, as the
    /// copy would then gain nothing.
    pub(super) fn allocate(
        &mut self,
        ranges: &[InputRange],
        histograms: &[Histogram],
    ) -> Option<Vec<Vec<IterMut<'_, GroupedBox<F>>>>> {
        let sizes = (0..histograms.first()?.len())
            .map(|group| histograms.iter().map(move |counts| counts[group]).sum());
        let (total, largest): (usize, usize) = (sizes.clone().sum(), sizes.clone().max()?);
        if largest > total / 4 * 3 {
            return None;
        }
        self.copies.reserve_exact(total.saturating_sub(self.copies.len()));
        self.copies.resize(total, GroupedBox::default());
        self.starts = vec![0];
        let mut slots: Vec<_> = ranges.iter().map(|_| Vec::with_capacity(sizes.len())).collect();
        let mut rest = &mut self.copies[..];
        for (group, set) in (0..sizes.len()).flat_map(|group| [(group, 0), (group, 1)]) {
            for range in (0..ranges.len()).filter(|&range| ranges[range].set == set) {
                let own;
                (own, rest) = take(&mut rest).split_at_mut(histograms[range][group]);
                slots[range].push(own.iter_mut());
            }
            self.starts.push(total - rest.len());
        }
        Some(slots)
    }

    /// Copies the input on this thread. Returns false if the input doesn't divide into groups.
    pub(super) fn fill(&mut self, input: &dyn DynInput<F>, grouping: Grouping<F>) -> bool {
        let ranges = InputRange::split(input.sizes(), 1);
        let histograms: Vec<_> =
            ranges.iter().map(|range| input.histogram(grouping, range.clone())).collect();
        let Some(slots) = self.allocate(&ranges, &histograms) else { return false };
        for (range, mut slots) in ranges.into_iter().zip(slots) {
            input.copy_to_groups(grouping, range, &mut slots);
        }
        true
    }

    fn boxes(&self, group: usize, set: usize) -> &[GroupedBox<F>] {
        &self.copies[self.starts[2 * group + set]..self.starts[2 * group + set + 1]]
    }

    /// Finds the pairs of one group. `whole` is the input that was copied.
    pub(super) fn search(
        &self,
        (whole, grouping): (&dyn DynInput<F>, Grouping<F>),
        group: usize,
        worker: &mut Worker<F>,
        kernel: Kernel,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        let sets = [0, 1].map(|set| self.boxes(group, set));
        let input = StripGroup { sets, sizes: whole.sizes(), has_two_sets: whole.is_between_sets() };
        let bins = grouping.strips.slice(group << grouping.strip_bits, 1 << grouping.strip_bits);
        for (set, strips) in worker.strips.iter_mut().enumerate() {
            let members = sets[set].iter().enumerate().map(|(at, copy)| copy.member.with_index(at));
            strips.cut(members, input.edges_in(set, 0..sets[set].len()), bins);
        }
        worker.search(&input, bins.count, kernel, sink)
    }

    /// Panics unless each group holds just the boxes that touch its strips, in input order.
    #[cfg(test)]
    pub(super) fn validate(&self, input: &impl Input<Float = F>, grouping: Grouping<F>) {
        assert_eq!(self.starts.len(), 2 * grouping.len() + 1);
        assert_eq!((self.starts[0], self.starts.last()), (0, Some(&self.copies.len())));
        for (group, set) in (0..grouping.len()).flat_map(|group| [(group, 0), (group, 1)]) {
            let expected = input.edges_in(set, 0..input.len(set)).enumerate().filter_map(|(index, edges)| {
                let span = [edges.top, edges.bottom].map(|at| grouping.strips.of(at) >> grouping.strip_bits);
                Some((Member::in_bin(index, span, group)?, edges))
            });
            let held = self.boxes(group, set).iter().map(|copy| (copy.member, copy.edges));
            assert!(held.eq(expected), "set {set} of group {group}");
        }
    }
}

/// One group as an input. A member's index is its place in the group.
struct StripGroup<'a, F> {
    sets: [&'a [GroupedBox<F>]; 2],
    sizes: [usize; 2],
    has_two_sets: bool,
}

impl<F: Float> Input for StripGroup<'_, F> {
    type Float = F;

    fn has_two_sets(&self) -> bool {
        self.has_two_sets
    }

    fn len(&self, set: usize) -> usize {
        self.sizes[set]
    }

    #[inline]
    fn edges_in(&self, set: usize, range: Range<usize>) -> impl Iterator<Item = Edges<F>> {
        self.sets[set][range].iter().map(|copy| copy.edges)
    }

    #[inline]
    fn edges(&self, set: usize, member: Member) -> Edges<F> {
        self.sets[set][member.index() as usize].edges
    }

    #[inline]
    fn index(&self, set: usize, member: Member) -> u32 {
        self.sets[set][member.index() as usize].member.index()
    }
}
