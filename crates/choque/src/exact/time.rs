//! Exact fractions of a move.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use super::{Point, Units, units};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Time {
    numerator: i64,
    /// Always positive.
    denominator: i64,
}

impl Time {
    pub(crate) const START: Self = Self::new(0, 1);
    /// The time of an impact of round shapes is floored to this many bits.
    pub(crate) const ROUND_BITS: u32 = 40;
    pub(crate) const END: Self = Self::new(1, 1);

    #[inline]
    pub(crate) const fn new(numerator: i64, denominator: i64) -> Self {
        Self { numerator, denominator }
    }

    /// This fraction of a length, truncated toward 0, and the sign of what that left out.
    #[inline]
    fn part_of(self, length: Units) -> (Units, Units) {
        let Self { numerator, denominator } = self;
        if let Some(product) = length.checked_mul(numerator) {
            // Without its sign it usually fits 32 bits, for which division takes a quicker branch.
            let (size, sign, denominator) = (product.unsigned_abs(), product.signum(), denominator as u64);
            return ((size / denominator) as i64 * sign, i64::from(size % denominator != 0) * sign);
        }
        let (product, denominator) = (i128::from(length) * i128::from(numerator), i128::from(denominator));
        ((product / denominator) as Units, (product % denominator).signum() as Units)
    }

    /// How far a move has come by this time, truncated toward its start.
    #[inline]
    pub(crate) fn of(self, delta: Point) -> Point {
        // Whatever rests on something meets it at the start, and is spared the divisions.
        if self.numerator == 0 { Point::ZERO } else { delta.map(|length| self.part_of(length).0) }
    }

    /// As [`of`](Self::of), but rounded away from the move's start.
    pub(crate) fn at_least_of(self, delta: Point) -> Point {
        delta.map(|length| {
            let (whole, rest) = self.part_of(length);
            whole + rest
        })
    }

    /// Where a point has come by this time, in pixels. A coordinate on the grid of units is exact.
    #[inline(always)]
    pub(crate) fn point_along(self, start: Point, delta: Point) -> (f64, f64) {
        (self.coordinate_along(start.x, delta.x), self.coordinate_along(start.y, delta.y))
    }

    /// As [`point_along`](Self::point_along), on one axis.
    #[inline(always)]
    pub(crate) fn coordinate_along(self, start: Units, length: Units) -> f64 {
        let (whole, rest) = self.part_of(length);
        let between = units::to_pixels(start) + units::to_pixels(length) * self.to_f64();
        f64::from_bits(select_unpredictable(
            rest == 0,
            units::to_pixels(start + whole).to_bits(),
            between.to_bits(),
        ))
    }

    /// The next step after a [`floored`](Self::floored) time. The true time lies between the two.
    pub(crate) fn ceiling(self) -> Self {
        Self::new(self.floored().numerator + 1, 1 << Self::ROUND_BITS)
    }

    /// This time, floored as that of a round impact is, so that the two can tie.
    pub(crate) fn floored(self) -> Self {
        if let Some(scaled) = self.numerator.checked_mul(1 << Self::ROUND_BITS) {
            return Self::new(scaled / self.denominator, 1 << Self::ROUND_BITS);
        }
        let steps = (i128::from(self.numerator) << Self::ROUND_BITS) / i128::from(self.denominator);
        Self::new(steps as i64, 1 << Self::ROUND_BITS)
    }

    /// The sign of `gap + rate * self`.
    #[inline]
    pub(crate) fn sign_of(self, gap: i64, rate: i64) -> Ordering {
        (i128::from(rate) * i128::from(self.numerator))
            .cmp(&(i128::from(-gap) * i128::from(self.denominator)))
    }

    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl Ord for Time {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        product(self.numerator, other.denominator).cmp(&product(other.numerator, self.denominator))
    }
}

impl PartialOrd for Time {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Time {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Time {}
