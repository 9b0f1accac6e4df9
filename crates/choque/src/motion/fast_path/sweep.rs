//! The twin of `Primitive::impact` for upright boxes, on eight pairs of a mover and a block at once.
//!
//! A single move fills the lanes with its blocks, and a crowd with its movers.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8};

use crate::exact::Units;
use crate::exact::units::PIXEL;

/// A move is shorter than this on each axis, so that the product of two such lengths fits `i32` several times.
pub(super) const LONGEST: Units = 64 * PIXEL;

/// The gap from each side of a mover to a block, in the order of `Side`. They overlap where all are negative.
pub(super) type Gaps<S> = [i32x8<S>; 4];

/// The gaps between two boxes, each given as left, top, right and bottom.
#[inline(always)]
pub(super) fn gaps<S: Simd>(mover: [i32x8<S>; 4], block: [i32x8<S>; 4]) -> Gaps<S> {
    [mover[1] - block[3], block[1] - mover[3], mover[0] - block[2], block[0] - mover[2]]
}

/// Whether a mover is flush with a face of a block, on each of its sides.
#[inline(always)]
pub(super) fn flush<S: Simd>([top, bottom, left, right]: Gaps<S>) -> [mask32x8<S>; 4] {
    let (is_beside, is_above) = ((top & bottom).simd_lt(0), (left & right).simd_lt(0));
    [
        top.simd_eq(0) & is_above,
        bottom.simd_eq(0) & is_above,
        left.simd_eq(0) & is_beside,
        right.simd_eq(0) & is_beside,
    ]
}

/// A straight leg. Its times have one denominator for both axes, and so compare as whole numbers.
pub(super) struct Sweep<S: Simd> {
    /// Its length on each axis, or 1 for none.
    pub(super) speed: [i32x8<S>; 2],
    /// The time of its end.
    pub(super) whole: i32x8<S>,
    pub(super) is_backward: [mask32x8<S>; 2],
    /// The time from which a block is out of reach on each axis.
    ends: [i32x8<S>; 2],
}

/// How a leg meets a block.
pub(super) struct Meeting<S: Simd> {
    pub(super) is_met: mask32x8<S>,
    /// It is negative for a start inside.
    pub(super) time: i32x8<S>,
    /// Whether it enters through a face on each axis. At a corner it does on neither.
    pub(super) is_through: [mask32x8<S>; 2],
}

impl<S: Simd> Sweep<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, [dx, dy]: [i32x8<S>; 2]) -> Self {
        let (speed, zero) = ([dx.max(-dx).max(1), dy.max(-dy).max(1)], i32x8::splat(simd, 0));
        let whole = speed[0] * speed[1];
        let ends = [dx.simd_eq(0).select(zero, whole), dy.simd_eq(0).select(zero, whole)];
        Self { speed, whole, is_backward: [dx.simd_lt(0), dy.simd_lt(0)], ends }
    }

    #[inline(always)]
    pub(super) fn meet(&self, [top, bottom, left, right]: Gaps<S>) -> Meeting<S> {
        let ([enter_x, exit_x], [enter_y, exit_y]) = (self.span(0, left, right), self.span(1, top, bottom));
        let time = enter_x.max(enter_y);
        Meeting {
            is_met: enter_x.simd_lt(self.ends[0])
                & enter_y.simd_lt(self.ends[1])
                & time.max(0).simd_lt(exit_x.min(exit_y)),
            time,
            is_through: [enter_x.simd_gt(enter_y), enter_y.simd_gt(enter_x)],
        }
    }

    /// When the mover comes between a block's faces on one axis, and when it leaves.
    #[inline(always)]
    fn span(&self, axis: usize, back: i32x8<S>, forth: i32x8<S>) -> [i32x8<S>; 2] {
        // A gap that is longer than any move may be cut to that.
        let [back, forth] =
            [back.max(-LONGEST as i32).min(LONGEST as i32), forth.max(-LONGEST as i32).min(LONGEST as i32)];
        let (is_backward, scale) = (self.is_backward[axis], self.speed[1 - axis]);
        [is_backward.select(back, forth) * scale, is_backward.select(forth, back) * -scale]
    }
}
