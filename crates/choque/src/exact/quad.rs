//! A box in one vector register, as its left, top, right and bottom, for the few paths that are hot enough.
//!
//! Each function is the twin of one in `units` or `Bounds`, and a test holds it equal.

use fearless_simd::prelude::*;
use fearless_simd::{f64x2, f64x4, f64x8, i32x4, i32x8, i32x16};

use super::units::{PIXEL, REACH, REMAINDER_BITS, Remainder};
use super::{Bounds, Point, Units};

pub(crate) type Quad<S> = i32x4<S>;

/// One quad, or several side by side.
pub(crate) trait Quads<S: Simd>: SimdInt<S, Element = i32, Block = Quad<S>> {
    #[inline(always)]
    fn repeating(simd: S, quad: [i32; 4]) -> Self {
        Self::block_splat(Quad::load_array(simd, quad))
    }
}

impl<S: Simd, V: SimdInt<S, Element = i32, Block = Quad<S>>> Quads<S> for V {}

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
    let [units, left] =
        advanced(f64x2::load_array(simd, [dx, dy]), f64x2::load_array(simd, remainder.0.map(f64::from)));
    let (whole, left): (Quad<S>, Quad<S>) = ((units + SHIFT).bitcast(), (left + SHIFT).bitcast());
    let [x, y, ..] = left.unzip_low(left).to_array();
    units.abs().simd_lt(longest as f64).all_true().then_some((whole.unzip_low(whole), Remainder([x, y])))
}

/// As [`Remainder::advance`], for four moves. It is exact for those below 2^20 px.
#[inline(always)]
pub(crate) fn advance_four<S: Simd>(
    simd: S,
    remainders: &mut [Remainder; 4],
    moves: &[[f64; 2]; 4],
) -> i32x8<S> {
    let mut kept = [0.0; 8];
    for (at, kept) in kept.iter_mut().enumerate() {
        *kept = remainders[at / 2].0[at % 2].into();
    }
    let [units, left] =
        advanced(f64x8::from_slice(simd, moves.as_flattened()), f64x8::load_array(simd, kept));
    let (whole, left) =
        (units + SHIFT).bitcast::<i32x16<S>>().unzip_low((left + SHIFT).bitcast::<i32x16<S>>()).split();
    for (at, left) in left.to_array().into_iter().enumerate() {
        remainders[at / 2].0[at % 2] = left;
    }
    whole
}

/// The whole units of moves in pixels with their remainders, and the remainders that are left.
#[inline(always)]
fn advanced<S: Simd, V: SimdFloat<S, Element = f64>>(pixels: V, remainders: V) -> [V; 2] {
    const FINE: f64 = (1 << REMAINDER_BITS) as f64;
    let fine = ((pixels * (2.0 * PIXEL as f64 * FINE)).floor() * 0.5 + 0.5).floor() + remainders;
    let units = (fine * FINE.recip() + 0.5).floor();
    [units, fine - units * FINE]
}

/// What to add to a box to get the box around its sweep from one offset to another, and a margin.
#[inline(always)]
pub(crate) fn sweep<S: Simd, Q: Quads<S>>(simd: S, [from, to]: [Q; 2], margin: i32) -> Q {
    let is_min = Q::repeating(simd, [1, 1, 0, 0]).simd_gt(0);
    is_min.select(from.min(to), from.max(to)) + Q::repeating(simd, [-margin, -margin, margin, margin])
}

/// A bit for each edge of some boxes that is outside another box, or on its top or left edge.
#[inline(always)]
pub(crate) fn outside<S: Simd, Q: Quads<S>>(simd: S, inner: Q, outer: &[i32; 4]) -> u64 {
    inner.simd_gt(Q::repeating(simd, *outer)).to_bitmask() ^ (0x3333 & ((1 << Q::LEN) - 1))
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
    pub(crate) fn local<S: Simd, Q: Quads<S>>(&self, simd: S, area: Q) -> Q {
        area + Q::repeating(simd, self.bias)
    }

    #[inline(always)]
    pub(crate) fn cells<S: Simd, Q: Quads<S>>(&self, simd: S, area: Q) -> Q {
        self.local(simd, area) >> Q::repeating(simd, self.bits)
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
            let mut four = [remainder; 4];
            let moves =
                dispatch!(level, simd => advance_four(simd, &mut four, &[delta.into(); 4]).to_array());
            let by = remainder.advance(delta);
            assert!(
                by.longest() >= 1 << 28
                    || (&moves[..], four) == ([[by.x as i32, by.y as i32]; 4].as_flattened(), [remainder; 4])
            );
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
