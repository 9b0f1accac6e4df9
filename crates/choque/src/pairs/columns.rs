//! A strip's boxes, ordered by left edge, with one array for each coordinate.

use std::cmp::Ordering;
use std::ops::Range;

use super::input::{Edges, Input, Member};
use super::kernel::WIDTH;
use super::lane::{Lane, Scale};

/// How many boxes ahead the input is loaded.
const LOOK_AHEAD: usize = 32;

/// A guest's top is stored as minus infinity: it is above every native's, so no result changes.
/// The arrays end in [`WIDTH`] boxes that hit nothing, so the kernel may read past the last one.
#[derive(Default)]
pub(super) struct Columns<L> {
    pub(super) len: usize,
    pub(super) left: Vec<L>,
    pub(super) top: Vec<L>,
    pub(super) right: Vec<L>,
    pub(super) bottom: Vec<L>,
    pub(super) id: Vec<u32>,
    /// The range of the other set that each box is tested against. Within one set `from` is unused.
    pub(super) from: Vec<u32>,
    pub(super) to: Vec<u32>,
}

impl<L: Lane> Columns<L> {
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
    fn writer(&mut self) -> impl FnMut(usize, &Entry<L>, u32) {
        let len = self.len;
        let [left, top, right, bottom] = [&mut self.left, &mut self.top, &mut self.right, &mut self.bottom]
            .map(|column| &mut column[..len]);
        let (id, to) = (&mut self.id[..len], &mut self.to[..len]);
        move |at, entry, end| {
            Edges { left: left[at], top: top[at], right: right[at], bottom: bottom[at] } = entry.edges;
            (id[at], to[at]) = (entry.id, end);
        }
    }

    #[inline]
    pub(super) fn edges(&self, at: usize) -> Edges<L> {
        Edges { left: self.left[at], top: self.top[at], right: self.right[at], bottom: self.bottom[at] }
    }
}

fn grow<T: Copy + Default>(column: &mut Vec<T>, len: usize) {
    if column.len() < len {
        column.reserve_exact(len + len / 8 - column.len());
        column.resize(column.capacity(), T::default());
    }
}

/// Each of `boxes` is to be tested against its range of `others`.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a, L> {
    pub(super) boxes: &'a Columns<L>,
    pub(super) others: &'a Columns<L>,
    pub(super) within: bool,
}

impl<L: Lane> Sweep<'_, L> {
    #[inline]
    pub(super) fn range(&self, at: usize) -> Range<usize> {
        let from = if self.within { at + 1 } else { self.boxes.from[at] as usize };
        from..self.boxes.to[at] as usize
    }

    /// The least top that a box's partner may have, which rules out a guest for a guest.
    #[inline]
    pub(super) fn least_top_for(top: L) -> L {
        if top < L::LOWEST { L::LOWEST } else { f32::NEG_INFINITY.into() }
    }

    pub(super) fn is_pair(&self, at: usize, other: usize) -> bool {
        let (ours, theirs) = (self.boxes.edges(at), self.others.edges(other));
        ours.overlaps(theirs) && theirs.top >= Self::least_top_for(ours.top)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry<L> {
    edges: Edges<L>,
    id: u32,
    /// Those of its left and right edge.
    buckets: [u32; 2],
    /// How many earlier entries share the first.
    rank: u32,
}

impl<L: Lane> Entry<L> {
    /// Boxes without width come first among equals, where nothing is tested against them in vain.
    #[inline]
    fn order(&self, other: &Self) -> Ordering {
        let (ours, theirs) = (self.edges, other.edges);
        if ours.left == theirs.left {
            return (ours.left < ours.right).cmp(&(theirs.left < theirs.right));
        }
        if ours.left < theirs.left { Ordering::Less } else { Ordering::Greater }
    }
}

/// The buffers for one strip, for each of the two sets.
#[derive(Default)]
pub(super) struct Workspace<L> {
    entries: [Vec<Entry<L>>; 2],
    bucket_starts: [Vec<u32>; 2],
    columns: [Columns<L>; 2],
    lefts: (L, L),
    within: bool,
}

impl<L: Lane> Workspace<L> {
    /// Reads the boxes of one list, or of two whose pairs have a box of each. Each list names its set.
    pub(super) fn load<I: Input<Lane = L>>(&mut self, input: &I, lists: &[(usize, &[Member])]) {
        self.within = lists.len() == 1;
        let (mut low, mut high) = (L::from(f32::INFINITY), L::from(f32::NEG_INFINITY));
        // Hidden from the compiler, which would choose between them by a branch that is often mispredicted.
        let lifts = std::hint::black_box([0.0, f32::INFINITY].map(L::from));
        for (side, &(set, members)) in lists.iter().enumerate() {
            let first_id = if set == 0 { 0 } else { input.len(0) as u32 };
            grow(&mut self.entries[side], members.len());
            for (at, (entry, &member)) in self.entries[side].iter_mut().zip(members).enumerate() {
                members.get(at + LOOK_AHEAD).inspect(|&&later| input.expect(set, later));
                let edges = input.edges(set, member);
                let lift = lifts[usize::from(member.is_guest())];
                // The buckets span the natives alone, or one giant would spoil them in every strip.
                (low, high) = (low.lesser(edges.left + lift), high.greater(edges.left - lift));
                entry.edges = Edges { top: edges.top - lift, ..edges };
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

    /// Orders the boxes roughly, by a counting sort. It is quick, but coarse when the left edges cluster.
    pub(super) fn sort_into_buckets(&mut self) {
        let scale = Scale::<L>::new(self.lefts.0.into(), self.lefts.1.into(), self.len());
        for side in self.sides() {
            count_buckets(
                &mut self.entries[side][..self.columns[side].len],
                scale,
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
                    *from = theirs[scale.step(left) + side];
                }
            }
        }
    }

    /// Orders the boxes exactly, so that every box in a range overlaps its owner on x.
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
                    |next: &&Entry<L>| next.order(entry) < [Ordering::Equal, Ordering::Greater][side];
                from =
                    if self.within { at } else { from + theirs[from..].iter().take_while(is_before).count() };
                let reached = gallop(&theirs[from..], |next| next.edges.left < entry.edges.right);
                self.columns[side].writer()(at, entry, (from + reached) as u32);
                self.columns[side].from[at] = from as u32;
            }
        }
    }

    pub(super) fn sweeps(&self) -> impl Iterator<Item = Sweep<'_, L>> + Clone {
        self.sides().map(|side| Sweep {
            boxes: &self.columns[side],
            others: &self.columns[if self.within { 0 } else { 1 - side }],
            within: self.within,
        })
    }
}

/// Ranks each entry in its bucket, and finds where each bucket starts.
fn count_buckets<L: Lane>(entries: &mut [Entry<L>], scale: Scale<L>, starts: &mut Vec<u32>) {
    starts.clear();
    starts.resize(scale.steps + 1, 0);
    let starts = &mut starts[..];
    for entry in entries {
        entry.buckets = [entry.edges.left, entry.edges.right].map(|edge| scale.step(edge) as u32);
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
