//! Copying a large input into *bands*, each a run of strips whose boxes fit the cache.
//!
//! A strip's boxes lie all over the input, and fetching them from there costs more than searching them.
//! A band keeps them in input order, so the pairs come as they would without it.

use std::mem::take;
use std::ops::{ControlFlow, Range};
use std::slice::IterMut;

use super::batch::Sink;
use super::input::{Edges, Input, Member};
use super::kernel::Kernel;
use super::lane::{Lane, Scale};
use super::passes::Passes;
use super::search::Worker;
use crate::prefetch::prefetch;

/// Fewer boxes than this are in the cache as they are.
pub(super) const LEAST_BOXES: usize = 400_000;
const BOXES_A_BAND: usize = 8192;
/// Writing to more places in turn than this misses the cache again.
const MOST_BANDS: usize = 64;
/// The bands of this many boxes are found in one loop, which the compiler makes of vector instructions.
const BLOCK: usize = 256;
/// The CPU follows too few streams to load each band's next slots by itself.
const LOOK_AHEAD: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Copied<L> {
    edges: Edges<L>,
    member: Member,
}

/// Which strips make a band.
#[derive(Clone, Copy)]
pub(super) struct Banding<L> {
    scale: Scale<L>,
    strip_bits: u32,
}

impl<L: Lane> Banding<L> {
    pub(super) fn new(scale: Scale<L>, boxes: usize, least_bands: usize) -> Self {
        let bands = (boxes / BOXES_A_BAND).min(MOST_BANDS).max(least_bands);
        Self { scale, strip_bits: (scale.steps / bands).max(1).ilog2() }
    }

    pub(super) fn len(&self) -> usize {
        self.scale.steps.div_ceil(1 << self.strip_bits)
    }

    /// Visits each box with its index, and its first and last band.
    #[inline]
    fn each(
        self,
        input: &impl Input<Lane = L>,
        share: Share,
        mut visit: impl FnMut(usize, Edges<L>, [usize; 2]),
    ) {
        let mut spans = [[0u32; 2]; BLOCK];
        for start in share.range.clone().step_by(BLOCK) {
            let block = || input.run(share.set, start..share.range.end.min(start + BLOCK));
            for (span, edges) in spans.iter_mut().zip(block()) {
                *span = [edges.top, edges.bottom].map(|at| self.scale.step(at) as u32 >> self.strip_bits);
            }
            for (at, (edges, span)) in block().zip(&spans).enumerate() {
                visit(start + at, edges, span.map(|band| band as usize));
            }
        }
    }

    /// How many of some boxes each band gets.
    pub(super) fn count(self, input: &impl Input<Lane = L>, share: Share) -> Vec<usize> {
        let mut counts = vec![0; self.len()];
        let slots = &mut counts[..];
        self.each(input, share, |_, _, [first, last]| {
            slots[first] += 1;
            (first + 1..last + 1).for_each(|band| slots[band] += 1);
        });
        counts
    }

    pub(super) fn copy(self, input: &impl Input<Lane = L>, share: Share, room: &mut Room<'_, L>) {
        self.each(input, share, |index, edges, [first, last]| {
            let mut put = |band: usize, member| {
                room[band].as_slice().get(LOOK_AHEAD).inspect(|&later| prefetch(later));
                if let Some(slot) = room[band].next() {
                    *slot = Copied { edges, member };
                }
            };
            put(first, Member::native(index));
            (first + 1..last + 1).for_each(|band| put(band, Member::native(index).as_guest()));
        });
    }
}

/// Some boxes of one set, which one thread counts and copies.
#[derive(Clone)]
pub(super) struct Share {
    set: usize,
    range: Range<usize>,
}

impl Share {
    /// Each set in `count` shares, in order.
    pub(super) fn all(sizes: [usize; 2], count: usize) -> Vec<Self> {
        let of_set = |set: usize| {
            let start = move |share: usize| sizes[set].min(share * sizes[set].div_ceil(count));
            (0..count).map(move |share| Self { set, range: start(share)..start(share + 1) })
        };
        (0..2).flat_map(of_set).filter(|share| !share.range.is_empty()).collect()
    }
}

/// The slots of one share in each band.
pub(super) type Room<'a, L> = [IterMut<'a, Copied<L>>];

#[derive(Default)]
pub(super) struct Bands<L> {
    copies: Vec<Copied<L>>,
    /// Where each band's first set starts, and then its second. One more ends the last.
    starts: Vec<usize>,
}

impl<L: Lane> Bands<L> {
    /// Each share's room, from its counts. There is none if one band would hold nearly all the boxes.
    pub(super) fn rooms(&mut self, shares: &[Share], counts: &[Vec<usize>]) -> Option<Vec<Box<Room<'_, L>>>> {
        let sizes =
            (0..counts.first()?.len()).map(|band| counts.iter().map(move |counts| counts[band]).sum());
        let (total, largest): (usize, usize) = (sizes.clone().sum(), sizes.clone().max()?);
        if largest > total / 4 * 3 {
            return None;
        }
        self.copies.reserve_exact(total.saturating_sub(self.copies.len()));
        self.copies.resize(total, Copied::default());
        self.starts = vec![0];
        let mut rooms: Vec<_> = shares.iter().map(|_| Vec::with_capacity(sizes.len())).collect();
        let mut rest = &mut self.copies[..];
        for (band, set) in (0..sizes.len()).flat_map(|band| [(band, 0), (band, 1)]) {
            for share in (0..shares.len()).filter(|&share| shares[share].set == set) {
                let slots;
                (slots, rest) = take(&mut rest).split_at_mut(counts[share][band]);
                rooms[share].push(slots.iter_mut());
            }
            self.starts.push(total - rest.len());
        }
        Some(rooms.into_iter().map(Vec::into_boxed_slice).collect())
    }

    /// Copies the input on this thread, and says whether that was worthwhile.
    pub(super) fn fill(&mut self, input: &dyn Passes<L>, banding: Banding<L>) -> bool {
        let shares = Share::all(input.sizes(), 1);
        let counts: Vec<_> = shares.iter().map(|share| input.count_bands(banding, share.clone())).collect();
        let Some(rooms) = self.rooms(&shares, &counts) else { return false };
        shares
            .into_iter()
            .zip(rooms)
            .for_each(|(share, mut room)| input.copy_bands(banding, share, &mut room));
        true
    }

    pub(super) fn search(
        &self,
        (whole, banding): (&dyn Passes<L>, Banding<L>),
        band: usize,
        worker: &mut Worker<L>,
        kernel: Kernel,
        sink: &mut Sink<'_>,
    ) -> ControlFlow<()> {
        let sets = [2 * band, 2 * band + 1].map(|at| &self.copies[self.starts[at]..self.starts[at + 1]]);
        let input = Band { sets, sizes: whole.sizes(), has_two_sets: whole.is_between_sets() };
        let scale = banding.scale.part(band << banding.strip_bits, 1 << banding.strip_bits);
        for (set, strips) in worker.strips.iter_mut().enumerate() {
            let members = sets[set].iter().enumerate().map(|(at, copy)| copy.member.with_index(at));
            strips.cut(members, input.run(set, 0..sets[set].len()), scale);
        }
        worker.search(&input, scale.steps, kernel, sink)
    }
}

/// One band as an input. Its members count from its own start.
struct Band<'a, L> {
    sets: [&'a [Copied<L>]; 2],
    sizes: [usize; 2],
    has_two_sets: bool,
}

impl<L: Lane> Input for Band<'_, L> {
    type Lane = L;

    fn has_two_sets(&self) -> bool {
        self.has_two_sets
    }

    fn len(&self, set: usize) -> usize {
        self.sizes[set]
    }

    #[inline]
    fn run(&self, set: usize, range: Range<usize>) -> impl Iterator<Item = Edges<L>> {
        self.sets[set][range].iter().map(|copy| copy.edges)
    }

    #[inline]
    fn edges(&self, set: usize, member: Member) -> Edges<L> {
        self.sets[set][member.index() as usize].edges
    }

    #[inline]
    fn index(&self, set: usize, member: Member) -> u32 {
        self.sets[set][member.index() as usize].member.index()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pairs::input::Boxes;
    use crate::pairs::survey::Survey;

    #[test]
    fn bands_give_the_pairs_of_the_whole_in_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut bands, mut worker) = Default::default();
        for round in 0..60 {
            let mut rect = |_| {
                let tallest = if rng.u8(..40) == 0 { 900 } else { 20 };
                [0..600, -999..2000, 0..30, 0..tallest].map(|range| f32::from(rng.i16(range)))
            };
            let boxes: Vec<_> = (0..300 + 40 * round).map(&mut rect).collect();
            let (a, b) = boxes.split_at(boxes.len() / (1 + round % 3));
            let b = Some(b).filter(|b| !b.is_empty());
            let spread = Survey::EMPTY.with(&boxes, "").unwrap().spread(1);
            let (input, mut found) = (Boxes::<_, f32, false>::new(a, b), Vec::new());
            let banding = Banding::new(spread.scale(spread.strips()), 0, 3 + round % 20);
            assert!(Bands::fill(&mut bands, &input, banding));
            for band in 0..banding.len() {
                let mut sink = |batch: &[[u32; 2]]| {
                    found.extend_from_slice(batch);
                    ControlFlow::Continue(())
                };
                assert!(
                    bands
                        .search((&input, banding), band, &mut worker, Kernel::best(), &mut sink)
                        .is_continue()
                );
            }
            assert_eq!(Ok(found), b.map_or_else(|| crate::pairs(a), |b| crate::pairs_between(a, b)));
        }
    }
}
