//! A box in one vector register, as its left, top, right and bottom, for the few paths that are hot enough.
//!
//! Each function is the twin of one in `units` or `Bounds`, and a test holds it equal.

use fearless_simd::prelude::*;
use fearless_simd::{f64x2, f64x4, i32x4, i32x8, mask32x4};

use super::units::{PIXEL, REACH, REMAINDER_BITS, Remainder};
use super::{Bounds, Point, Units};

pub(crate) type Quad<S> = i32x4<S>;

/// A whole number plus this has that number in the low half of its bits.
const SHIFT: f64 = (3u64 << 51) as f64;

/// Two points in units. `None` unless both are well within [`REACH`].
#[inline(always)]
pub(crate) fn from_pixels<S: Simd>(simd: S, pixels: [f64; 4]) -> Option<Quad<S>> {
    let doubled = f64x4::load_array(simd, pixels) * (2 * PIXEL) as f64;
    let bits: i32x8<S> = (doubled.floor() + SHIFT).bitcast();
    let (first, second) = bits.split();
    // `floor(v + 1/2)` is half of `floor(2v) + 1`, and that way no sum is rounded.
    doubled
        .abs()
        .simd_lt((2 * REACH.max.x - 2) as f64)
        .all_true()
        .then_some((first.unzip_low(second) + 1) >> 1)
}

/// As [`Remainder::advance`], with the move on both corners. `None` unless it is below `longest` on each axis.
#[inline(always)]
pub(crate) fn advance<S: Simd>(
    simd: S,
    remainder: Remainder,
    (dx, dy): (f64, f64),
    longest: Units,
) -> Option<(Quad<S>, Remainder)> {
    const FINE: f64 = (1 << REMAINDER_BITS) as f64;
    let doubled = f64x2::load_array(simd, [dx, dy]) * (2.0 * PIXEL as f64 * FINE);
    let fine = (doubled.floor() * 0.5 + 0.5).floor() + f64x2::load_array(simd, remainder.0.map(f64::from));
    let units = (fine * FINE.recip() + 0.5).floor();
    let (whole, left): (Quad<S>, Quad<S>) =
        ((units + SHIFT).bitcast(), (fine - units * FINE + SHIFT).bitcast());
    let [x, y, ..] = left.unzip_low(left).to_array();
    units.abs().simd_lt(longest as f64).all_true().then_some((whole.unzip_low(whole), Remainder([x, y])))
}

/// The first corner of one quad, and the second of another.
#[inline(always)]
pub(crate) fn corners_of<S: Simd>(simd: S, min: Quad<S>, max: Quad<S>) -> Quad<S> {
    mask32x4::from_bitmask(simd, 0b0011).select(min, max)
}

/// What to add to a box to get the box around its sweep from one offset to another, and a margin.
#[inline(always)]
pub(crate) fn sweep<S: Simd>(simd: S, [from, to]: [Quad<S>; 2], margin: i32) -> Quad<S> {
    corners_of(simd, from.min(to), from.max(to)) + Quad::load_array(simd, [-margin, -margin, margin, margin])
}

/// Whether a box is within another, and not on its top or left edge.
#[inline(always)]
pub(crate) fn is_within<S: Simd>(simd: S, inner: Quad<S>, outer: &[i32; 4]) -> bool {
    inner.simd_gt(Quad::load_array_ref(simd, outer)).to_bitmask() == 0b0011
}

/// A bit for each of eight boxes that overlaps an area. They are given as lefts, tops, rights and bottoms.
#[inline(always)]
pub(crate) fn overlapping(simd: impl Simd, area: [i32; 4], boxes: &[[i32; 8]; 4]) -> u32 {
    let ([left, top, right, bottom], [lefts, tops, rights, bottoms]) = (area, boxes);
    let hits = i32x8::load_array_ref(simd, lefts).simd_lt(right)
        & i32x8::load_array_ref(simd, tops).simd_lt(bottom)
        & i32x8::load_array_ref(simd, rights).simd_gt(left)
        & i32x8::load_array_ref(simd, bottoms).simd_gt(top);
    hits.to_bitmask() as u32
}

/// Finds the first and the last cell that an area needs, in a grid whose cells' sides are powers of two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CellFinder {
    bias: [i32; 4],
    bits: [i32; 4],
}

impl CellFinder {
    /// An area is first widened by `reach`, whose `min` is not positive. `origin` is the corner of cell (0, 0).
    pub(crate) fn new(origin: Point, bits: Point, reach: Bounds) -> Self {
        Self {
            bias: reach.shifted(-origin).packed(),
            bits: Bounds::at(bits.map(|bits| bits.min(31))).packed(),
        }
    }

    /// The widened area, from the origin.
    #[inline(always)]
    pub(crate) fn local<S: Simd>(&self, simd: S, area: Quad<S>) -> Quad<S> {
        area + Quad::load_array_ref(simd, &self.bias)
    }

    #[inline(always)]
    pub(crate) fn cells<S: Simd>(&self, simd: S, area: Quad<S>) -> Quad<S> {
        self.local(simd, area) >> Quad::load_array_ref(simd, &self.bits)
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::super::units;
    use super::*;

    #[test]
    fn rounding_is_that_of_units() {
        let mut rng = fastrand::Rng::with_seed(1);
        for round in 0..50_000 {
            // Halves of a unit and of a remainder's step, and the floats next to them.
            let mut pixels = || {
                let bits = rng.u32(..31);
                let tie = rng.i64(-1 << bits..1 << bits) as f64 / [512.0, 2f64.powi(33)][round % 2];
                [tie, tie.next_up(), tie.next_down(), tie * 1.1][rng.usize(..4)]
            };
            let (points, level) =
                ([(); 4].map(|()| pixels()), [Level::new(), Level::baseline()][round / 2 % 2]);
            let rounded = dispatch!(level, simd => from_pixels(simd, points).map(|it| it.to_array()));
            assert_eq!(rounded, Some(points.map(|at| units::from_pixels(at) as i32)), "{points:?}");

            let (mut remainder, delta) = (Remainder([0, rng.i32(-1 << 25..1 << 25)]), (points[0], points[1]));
            let ours = dispatch!(level, simd => advance(simd, remainder, delta, 1 << 14).map(|(by, left)| (by.to_array(), left)));
            let by = remainder.advance(delta);
            assert_eq!(
                ours,
                (by.x.abs().max(by.y.abs()) < 1 << 14).then_some((Bounds::at(by).packed(), remainder))
            );
        }
        for far in [f64::NAN, f64::INFINITY, -4_194_304.0] {
            assert!(dispatch!(Level::new(), simd => from_pixels(simd, [0.0, 0.0, far, 0.0]).is_none()));
        }
    }
}
