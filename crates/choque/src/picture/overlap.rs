//! The kernel that lays one mask over another. Its scalar twin is a loop over [`Mask::get`].

use std::ops::ControlFlow;

use fearless_simd::{Level, dispatch};

use super::mask::Mask;
use crate::vector::Vector;

/// A mask of at most this many words is tested in less time than it takes to choose wider vectors.
const FEW_WORDS: usize = 64;

impl Mask {
    /// Whether a pixel is solid in both masks. `offset` is the other's corner minus this one's.
    pub fn overlaps(&self, other: &Self, offset: impl Vector<i32>) -> bool {
        self.overlaps_at(other, offset.into().into())
    }

    fn overlaps_at(&self, other: &Self, offset: (i32, i32)) -> bool {
        if self.words().len() <= FEW_WORDS {
            return self.meets(other, offset);
        }
        dispatch!(Level::new(), _ => self.meets(other, offset))
    }

    #[inline(always)]
    fn meets(&self, other: &Self, offset: (i32, i32)) -> bool {
        let flow = self.each_stripe(
            other,
            offset,
            #[inline(always)]
            |stripe| {
                let shared = stripe.shared().fold(0, |any, word| any | word);
                if shared == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            },
        );
        flow.is_break()
    }

    /// The number of pixels that are solid in both masks. `offset` is the other's corner minus this one's.
    pub fn overlap_area(&self, other: &Self, offset: impl Vector<i32>) -> u64 {
        self.overlap_area_at(other, offset.into().into())
    }

    fn overlap_area_at(&self, other: &Self, offset: (i32, i32)) -> u64 {
        let mut area = 0;
        let _ = dispatch!(Level::new(), _ => self.each_stripe(other, offset, #[inline(always)] |stripe| {
            area += stripe.shared().map(|word| u64::from(word.count_ones())).sum::<u64>();
            ControlFlow::Continue(())
        }));
        area
    }

    /// Visits every pair of stripes, one of each mask, that lie over each other.
    #[inline(always)]
    fn each_stripe(
        &self,
        other: &Self,
        (dx, dy): (i32, i32),
        mut visit: impl FnMut(Overlay<'_>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (dx, dy) = (i64::from(dx), i64::from(dy));
        let shared = |ours: u32, theirs: u32, by: i64| by.max(0)..i64::from(ours).min(i64::from(theirs) + by);
        let columns = shared(self.size().0, other.size().0, dx);
        let rows = shared(self.size().1, other.size().1, dy);
        if columns.is_empty() || rows.is_empty() {
            return ControlFlow::Continue(());
        }
        let our_rows = rows.start as usize..rows.end as usize;
        let their_rows = (rows.start - dy) as usize..(rows.end - dy) as usize;
        let shift = (dx & 63) as u32;
        for index in columns.start / 64..(columns.end + 63) / 64 {
            let over = index - (dx >> 6);
            let (straddling, before) = (other.stripe(over), other.stripe(over - 1).filter(|_| shift > 0));
            let (Some(ours), Some(either)) = (self.stripe(index), straddling.or(before)) else { continue };
            visit(Overlay {
                ours: &ours[our_rows.clone()],
                theirs: [straddling, before].map(|stripe| &stripe.unwrap_or(either)[their_rows.clone()]),
                keep: [straddling, before].map(|stripe| if stripe.is_some() { u64::MAX } else { 0 }),
                shift,
            })?;
        }
        ControlFlow::Continue(())
    }
}

/// A stripe of one mask, and the two stripes of the other that reach into it. `keep` is 0 for a stripe that doesn't
/// exist.
struct Overlay<'a> {
    ours: &'a [u64],
    theirs: [&'a [u64]; 2],
    keep: [u64; 2],
    shift: u32,
}

impl Overlay<'_> {
    #[inline(always)]
    fn shared(&self) -> impl Iterator<Item = u64> {
        let (keep, left, right) = (self.keep, self.shift, (64 - self.shift) & 63);
        let theirs = self.theirs[0].iter().zip(self.theirs[1]);
        self.ours
            .iter()
            .zip(theirs)
            .map(move |(ours, (a, b))| ours & ((a & keep[0]) << left | (b & keep[1]) >> right))
    }
}
