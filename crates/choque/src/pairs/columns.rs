//! A strip's boxes, ordered by left edge, with one array for each coordinate.
//!
//! Each box is tested against a range of those that follow it. After the usual counting sort, that range ends
//! with the bucket of its right edge, so it may hold a few boxes that start beyond that edge:
//!
//! ```text
//! bucket   |   0   |   1   |   2   |   3   |
//!            A--------------A                  A is tested against B and C, but not D
//!                    B---B      C---C
//!                                     D---D
//! ```

use std::cmp::Ordering;
use std::ops::Range;

use super::bins::Bins;
use super::float::Float;
use super::input::{Edges, Input, Member};
use super::kernel::WIDTH;

/// How many boxes ahead the input is prefetched.
const LOOK_AHEAD: usize = 32;

/// One set's boxes in a strip.
///
/// A replica is marked by a top of minus infinity. Its real top is above every original's, so no result changes.
/// The arrays end in [`WIDTH`] boxes that hit nothing, so the kernel may read past the last one.
#[derive(Default)]
pub(super) struct Columns<F> {
    pub(super) len: usize,
    pub(super) left: Vec<F>,
    pub(super) top: Vec<F>,
    pub(super) right: Vec<F>,
    pub(super) bottom: Vec<F>,
    pub(super) id: Vec<u32>,
    /// The range of the other set that each box is tested against. Within one set `from` is unused.
    pub(super) from: Vec<u32>,
    pub(super) to: Vec<u32>,
}

impl<F: Float> Columns<F> {
    fn reset(&mut self, len: usize) {
        self.len = len;
        for column in [&mut self.left, &mut self.top, &mut self.right, &mut self.bottom] {
            grow(column, len + WIDTH);
        }
        for column in [&mut self.id, &mut self.from, &mut self.to] {
            grow(column, len + WIDTH);
        }
        self.left[len..len + WIDTH].fill(f32::INFINITY.into());
    }

    /// A function that stores a box and the end of its range at a position.
    #[inline]
    fn writer(&mut self) -> impl FnMut(usize, &StripBox<F>, u32) {
        let len = self.len;
        let [left, top, right, bottom] = [&mut self.left, &mut self.top, &mut self.right, &mut self.bottom]
            .map(|column| &mut column[..len]);
        let (id, to) = (&mut self.id[..len], &mut self.to[..len]);
        #[inline(always)]
        move |at, entry, end| {
            Edges { left: left[at], top: top[at], right: right[at], bottom: bottom[at] } = entry.edges;
            (id[at], to[at]) = (entry.id, end);
        }
    }

    #[inline]
    pub(super) fn edges(&self, at: usize) -> Edges<F> {
        Edges { left: self.left[at], top: self.top[at], right: self.right[at], bottom: self.bottom[at] }
    }
}

fn grow<T: Copy + Default>(column: &mut Vec<T>, len: usize) {
    if column.len() < len {
        column.reserve_exact(len + len / 8 - column.len());
        column.resize(column.capacity(), T::default());
    }
}

/// One pass of the kernel, which tests each of `boxes` against its range of `others`.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a, F> {
    pub(super) boxes: &'a Columns<F>,
    pub(super) others: &'a Columns<F>,
    /// Whether `boxes` and `others` are the same, so that a box's range starts right after it.
    pub(super) within: bool,
}

impl<F: Float> Sweep<'_, F> {
    #[inline]
    pub(super) fn range(&self, at: usize) -> Range<usize> {
        let from = if self.within { at + 1 } else { self.boxes.from[at] as usize };
        from..self.boxes.to[at] as usize
    }

    /// The least top that a box's partner may have, so that two replicas are never a pair.
    #[inline]
    pub(super) fn least_top_for(top: F) -> F {
        if top < F::LOWEST { F::LOWEST } else { f32::NEG_INFINITY.into() }
    }

    pub(super) fn is_pair(&self, at: usize, other: usize) -> bool {
        let (ours, theirs) = (self.boxes.edges(at), self.others.edges(other));
        ours.overlaps(theirs) && theirs.top >= Self::least_top_for(ours.top)
    }
}

/// A box that is yet to be sorted.
#[derive(Clone, Copy, Default)]
struct StripBox<F> {
    edges: Edges<F>,
    id: u32,
    /// The buckets of its left and right edge.
    buckets: [u32; 2],
    /// How many earlier boxes have their left edge in the same bucket.
    rank: u32,
}

impl<F: Float> StripBox<F> {
    /// Orders by left edge. Among equals, boxes without width come first, where nothing is tested against them in vain.
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        let (ours, theirs) = (self.edges, other.edges);
        if ours.left == theirs.left {
            return (ours.left < ours.right).cmp(&(theirs.left < theirs.right));
        }
        if ours.left < theirs.left { Ordering::Less } else { Ordering::Greater }
    }
}

/// One strip, loaded and then sorted. Its arrays have an entry for each *side*: each list that was loaded.
#[derive(Default)]
pub(super) struct SortedStrip<F> {
    entries: [Vec<StripBox<F>>; 2],
    bucket_starts: [Vec<u32>; 2],
    columns: [Columns<F>; 2],
    /// The least and greatest left edge of an original.
    lefts: (F, F),
    /// Whether there is one side, whose boxes are paired with each other.
    within: bool,
}

impl<F: Float> SortedStrip<F> {
    /// Reads the boxes of one list, or of two whose pairs have a box of each. Each list names its set.
    pub(super) fn load<I: Input<Float = F>>(&mut self, input: &I, lists: &[(usize, &[Member])]) {
        self.within = lists.len() == 1;
        let (mut low, mut high) = (F::from(f32::INFINITY), F::from(f32::NEG_INFINITY));
        // The offset is 0 for an original and infinity for a replica. Both are hidden from the compiler, which would
        // choose between them by a branch that is often mispredicted.
        let offsets = std::hint::black_box([0.0, f32::INFINITY].map(F::from));
        for (side, &(set, members)) in lists.iter().enumerate() {
            let first_id = if set == 0 { 0 } else { input.len(0) as u32 };
            grow(&mut self.entries[side], members.len());
            for (at, (entry, &member)) in self.entries[side].iter_mut().zip(members).enumerate() {
                members.get(at + LOOK_AHEAD).inspect(|&&later| input.prefetch(set, later));
                let edges = input.edges(set, member);
                let offset = offsets[usize::from(member.is_replica())];
                // The buckets span the originals alone, or one huge box would stretch them in every strip.
                (low, high) = (low.lesser(edges.left + offset), high.greater(edges.left - offset));
                entry.edges = Edges { top: edges.top - offset, ..edges };
                entry.id = input.index(set, member) + first_id;
            }
            self.columns[side].reset(members.len());
        }
        self.lefts = (low, high);
    }

    fn sides(&self) -> Range<usize> {
        0..if self.within { 1 } else { 2 }
    }

    pub(super) fn len(&self) -> usize {
        self.sides().map(|side| self.columns[side].len).sum()
    }

    /// Orders the boxes roughly, by a counting sort. That is quick, but coarse when the left edges cluster.
    pub(super) fn sort_into_buckets(&mut self) {
        let bins = Bins::<F>::new(self.lefts.0.into(), self.lefts.1.into(), self.len());
        for side in self.sides() {
            count_buckets(
                &mut self.entries[side][..self.columns[side].len],
                bins,
                &mut self.bucket_starts[side],
            );
        }
        for side in self.sides() {
            let ours = &self.bucket_starts[side][..];
            let theirs = &self.bucket_starts[if self.within { 0 } else { 1 - side }][..];
            let columns = &mut self.columns[side];
            let entries = &self.entries[side][..columns.len];
            let mut write = columns.writer();
            for entry in entries {
                let at = ours[entry.buckets[0] as usize] + entry.rank;
                write(at as usize, entry, theirs[entry.buckets[1] as usize + 1]);
            }
            drop(write);
            if !self.within {
                // Two boxes in one bucket are found from the first set's side.
                for (from, &left) in columns.from.iter_mut().zip(&columns.left[..columns.len]) {
                    *from = theirs[bins.of(left) + side];
                }
            }
        }
    }

    /// Orders the boxes exactly, so that every box in a range overlaps that range's own box on x.
    pub(super) fn sort_exactly(&mut self) {
        let lens = [0, 1].map(|side| self.columns[side].len);
        for side in self.sides() {
            self.entries[side][..lens[side]]
                .sort_unstable_by(|a, b| a.order(b).then_with(|| a.id.cmp(&b.id)));
        }
        for side in self.sides() {
            let other = if self.within { 0 } else { 1 - side };
            let (ours, theirs) = (&self.entries[side][..lens[side]], &self.entries[other][..lens[other]]);

            let mut from = 0;
            for (at, entry) in ours.iter().enumerate() {
                // Two equal boxes are found from the first set's side.
                let is_before =
                    |next: &&StripBox<F>| next.order(entry) < [Ordering::Equal, Ordering::Greater][side];
                from =
                    if self.within { at } else { from + theirs[from..].iter().take_while(is_before).count() };
                let reached = gallop(&theirs[from..], |next| next.edges.left < entry.edges.right);
                self.columns[side].writer()(at, entry, (from + reached) as u32);
                self.columns[side].from[at] = from as u32;
            }
        }
    }

    pub(super) fn sweeps(&self) -> impl Iterator<Item = Sweep<'_, F>> + Clone {
        self.sides().map(|side| Sweep {
            boxes: &self.columns[side],
            others: &self.columns[if self.within { 0 } else { 1 - side }],
            within: self.within,
        })
    }
}

#[cfg(test)]
impl<F: Float> Columns<F> {
    /// Panics unless the kernel can read a whole step past the last box, and hit nothing there.
    fn validate(&self) {
        let padded = self.len + WIDTH;
        assert!(
            [&self.left, &self.top, &self.right, &self.bottom].iter().all(|column| column.len() >= padded)
        );
        assert!([&self.id, &self.from, &self.to].iter().all(|column| column.len() >= padded));
        assert!(self.left[self.len..padded].iter().all(|&left| left == f32::INFINITY.into()));
    }
}

#[cfg(test)]
impl<F: Float> SortedStrip<F> {
    /// Panics unless the columns hold the loaded boxes, and the ranges test each overlapping pair just once.
    pub(super) fn validate(&self) {
        use std::collections::BTreeSet;

        let (mut overlapping, mut tested) = (BTreeSet::new(), BTreeSet::new());
        for (sweep, loaded) in self.sweeps().zip(&self.entries) {
            let Sweep { boxes, others, .. } = sweep;
            boxes.validate();
            for entry in &loaded[..boxes.len] {
                assert!((0..boxes.len).any(|at| boxes.id[at] == entry.id && boxes.edges(at) == entry.edges));
            }
            for at in 0..boxes.len {
                let ids =
                    |other: usize| [boxes.id[at].min(others.id[other]), boxes.id[at].max(others.id[other])];
                assert!(sweep.range(at).end <= others.len);
                assert!(sweep.range(at).all(|other| tested.insert(ids(other))), "a pair is tested twice");
                let hits = (0..others.len).filter(|&other| boxes.edges(at).overlaps(others.edges(other)));
                overlapping.extend(hits.map(ids).filter(|[a, b]| a != b));
            }
        }
        assert!(overlapping.is_subset(&tested), "a pair is never tested");
    }
}

/// Ranks each entry in its bucket, and finds where each bucket starts.
fn count_buckets<F: Float>(entries: &mut [StripBox<F>], bins: Bins<F>, starts: &mut Vec<u32>) {
    starts.clear();
    starts.resize(bins.count + 1, 0);
    let starts = &mut starts[..];
    for entry in entries {
        entry.buckets = [entry.edges.left, entry.edges.right].map(|edge| bins.of(edge) as u32);
        let count = &mut starts[entry.buckets[0] as usize];
        entry.rank = *count;
        *count += 1;
    }
    let mut total = 0;
    for start in starts {
        total += std::mem::replace(start, total);
    }
}

/// `partition_point`, for an answer that is usually small.
fn gallop<T>(items: &[T], holds: impl Fn(&T) -> bool) -> usize {
    let mut bound = 8;
    while bound < items.len() && holds(&items[bound]) {
        bound *= 4;
    }
    items[..bound.min(items.len())].partition_point(holds)
}
