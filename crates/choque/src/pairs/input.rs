//! The caller's boxes, read in place.

use std::marker::PhantomData;
use std::ops::Range;

use super::float::Float;
use crate::boxes::AsRect;
use crate::prefetch::prefetch;

/// A box's index in its set, and whether it is a replica in the strip that lists it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Member(u32);

impl Member {
    const REPLICA: u32 = 1 << 31;

    #[inline]
    pub(super) fn original(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(super) fn as_replica(self) -> Self {
        Self(self.0 | Self::REPLICA)
    }

    #[inline]
    pub(super) fn with_index(self, index: usize) -> Self {
        Self(self.0 & Self::REPLICA | index as u32)
    }

    #[inline]
    pub(super) fn is_replica(self) -> bool {
        self.0 & Self::REPLICA != 0
    }

    #[inline]
    pub(super) fn index(self) -> u32 {
        self.0 & !Self::REPLICA
    }

    /// The member that `bin` must list for a box that spans the bins `first` to `last`, if any.
    #[cfg(test)]
    pub(super) fn in_bin(index: usize, [first, last]: [usize; 2], bin: usize) -> Option<Self> {
        let member = Self::original(index);
        (first..=last).contains(&bin).then_some(if bin == first { member } else { member.as_replica() })
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Edges<F> {
    pub(super) left: F,
    pub(super) top: F,
    pub(super) right: F,
    pub(super) bottom: F,
}

impl<F: Float> Edges<F> {
    #[inline(always)]
    fn of<const TRANSPOSED: bool>(rect: &impl AsRect) -> Self {
        let rect = rect.as_rect();
        let (x, y, w, h) = (F::of(rect.x), F::of(rect.y), F::of(rect.w), F::of(rect.h));
        let (x, y, w, h) = if TRANSPOSED { (y, x, h, w) } else { (x, y, w, h) };
        Self { left: x, top: y, right: x + w, bottom: y + h }
    }

    #[inline]
    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.left < other.right)
            & (other.left < self.right)
            & (self.top < other.bottom)
            & (other.top < self.bottom)
    }
}

/// One set of boxes, or two whose pairs have a box of each.
pub(super) trait Input: Sync {
    type Float: Float;

    fn has_two_sets(&self) -> bool;
    /// The size of the caller's set.
    fn len(&self, set: usize) -> usize;
    fn edges_in(&self, set: usize, range: Range<usize>) -> impl Iterator<Item = Edges<Self::Float>>;
    fn edges(&self, set: usize, member: Member) -> Edges<Self::Float>;

    /// Starts to load a member. An input that is in the cache anyway does nothing.
    #[inline]
    fn prefetch(&self, _set: usize, _member: Member) {}

    /// A member's index in the caller's set.
    #[inline]
    fn index(&self, _set: usize, member: Member) -> u32 {
        member.index()
    }
}

/// The caller's slices. `TRANSPOSED` swaps x and y, so that the strips always cut the scene's longer side.
pub(super) struct Boxes<'a, B, F, const TRANSPOSED: bool> {
    sets: [&'a [B]; 2],
    has_two_sets: bool,
    numbers: PhantomData<F>,
}

impl<'a, B, F, const TRANSPOSED: bool> Boxes<'a, B, F, TRANSPOSED> {
    pub(super) fn new(a: &'a [B], b: Option<&'a [B]>) -> Self {
        Self { sets: [a, b.unwrap_or_default()], has_two_sets: b.is_some(), numbers: PhantomData }
    }
}

impl<B: AsRect, F: Float, const TRANSPOSED: bool> Input for Boxes<'_, B, F, TRANSPOSED> {
    type Float = F;

    fn has_two_sets(&self) -> bool {
        self.has_two_sets
    }

    fn len(&self, set: usize) -> usize {
        self.sets[set].len()
    }

    #[inline]
    fn edges_in(&self, set: usize, range: Range<usize>) -> impl Iterator<Item = Edges<F>> {
        self.sets[set][range].iter().map(|rect| Edges::of::<TRANSPOSED>(rect))
    }

    #[inline(always)]
    fn edges(&self, set: usize, member: Member) -> Edges<F> {
        Edges::of::<TRANSPOSED>(&self.sets[set][member.index() as usize])
    }

    #[inline]
    fn prefetch(&self, set: usize, member: Member) {
        self.sets[set].get(member.index() as usize).inspect(|&rect| prefetch(rect));
    }
}
