//! The caller's boxes, read in place.

use std::marker::PhantomData;
use std::ops::Range;

use super::lane::Lane;
use crate::AsRect;
use crate::prefetch::prefetch;

/// A box's index in its set, and whether it is a guest in the strip at hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Member(u32);

impl Member {
    const GUEST: u32 = 1 << 31;

    #[inline]
    pub(super) fn native(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(super) fn as_guest(self) -> Self {
        Self(self.0 | Self::GUEST)
    }

    #[inline]
    pub(super) fn with_index(self, index: usize) -> Self {
        Self(self.0 & Self::GUEST | index as u32)
    }

    #[inline]
    pub(super) fn is_guest(self) -> bool {
        self.0 & Self::GUEST != 0
    }

    #[inline]
    pub(super) fn index(self) -> u32 {
        self.0 & !Self::GUEST
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Edges<L> {
    pub(super) left: L,
    pub(super) top: L,
    pub(super) right: L,
    pub(super) bottom: L,
}

impl<L: Lane> Edges<L> {
    #[inline]
    fn of<const TURNED: bool>(rect: &impl AsRect) -> Self {
        let rect = rect.as_rect();
        let (x, y, w, h) = (L::of(rect.x), L::of(rect.y), L::of(rect.w), L::of(rect.h));
        let (x, y, w, h) = if TURNED { (y, x, h, w) } else { (x, y, w, h) };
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
    type Lane: Lane;

    fn has_two_sets(&self) -> bool;
    /// The size of the caller's set.
    fn len(&self, set: usize) -> usize;
    fn run(&self, set: usize, range: Range<usize>) -> impl Iterator<Item = Edges<Self::Lane>>;
    fn edges(&self, set: usize, member: Member) -> Edges<Self::Lane>;

    /// Starts to load a member, unless it is in the cache anyway.
    #[inline]
    fn expect(&self, _set: usize, _member: Member) {}

    /// A member's index in the caller's set.
    #[inline]
    fn index(&self, _set: usize, member: Member) -> u32 {
        member.index()
    }
}

/// `TURNED` swaps x and y, so that the strips always cut the scene's longer side.
pub(super) struct Boxes<'a, B, L, const TURNED: bool> {
    sets: [&'a [B]; 2],
    two: bool,
    numbers: PhantomData<L>,
}

impl<'a, B, L, const TURNED: bool> Boxes<'a, B, L, TURNED> {
    pub(super) fn new(a: &'a [B], b: Option<&'a [B]>) -> Self {
        Self { sets: [a, b.unwrap_or_default()], two: b.is_some(), numbers: PhantomData }
    }
}

impl<B: AsRect, L: Lane, const TURNED: bool> Input for Boxes<'_, B, L, TURNED> {
    type Lane = L;

    fn has_two_sets(&self) -> bool {
        self.two
    }

    fn len(&self, set: usize) -> usize {
        self.sets[set].len()
    }

    #[inline]
    fn run(&self, set: usize, range: Range<usize>) -> impl Iterator<Item = Edges<L>> {
        self.sets[set][range].iter().map(|rect| Edges::of::<TURNED>(rect))
    }

    #[inline]
    fn edges(&self, set: usize, member: Member) -> Edges<L> {
        Edges::of::<TURNED>(&self.sets[set][member.index() as usize])
    }

    #[inline]
    fn expect(&self, set: usize, member: Member) {
        self.sets[set].get(member.index() as usize).inspect(|&rect| prefetch(rect));
    }
}
