//! The arithmetic of round pairs.
//!
//! Over the whole range of a world, overlap takes 123 bits and a sweep 125. The time of an impact has a square
//! root in it, so it is floored to 2^-40, exactly: a float only makes the first guess.

use super::{Point, Time, Units};

pub(super) const BITS: u32 = Time::ROUND_BITS;

#[inline]
pub(super) fn dot(a: Point, b: Point) -> i128 {
    i128::from(a.x) * i128::from(b.x) + i128::from(a.y) * i128::from(b.y)
}

/// `value as f64`, but without that slow library call where the value fits 64 bits.
#[inline]
pub(super) fn float(value: i128) -> f64 {
    #[cold]
    #[inline(never)]
    fn of_large(value: i128) -> f64 {
        value as f64
    }

    i64::try_from(value).map_or_else(|_| of_large(value), |small| small as f64)
}

#[inline]
pub(super) fn square(length: Units) -> i128 {
    i128::from(length).pow(2)
}

/// The floor of `(whole - √square) / divisor` in steps of 2^-40, which is from 0 up, unless it is above 1. `guess` is
/// that quotient, to a few roundings.
#[inline]
pub(super) fn floored(whole: i128, square: i128, divisor: i128, guess: f64) -> Option<i64> {
    let is_reached = |time: i64| {
        // Whether `(left / 2^40)^2 >= square`, with the product of 206 bits taken in parts.
        let left = (whole << BITS) - i128::from(time) * divisor;
        let (high, low) = (left >> BITS, left & ((1 << BITS) - 1));
        left >= 0
            && (high >= 1 << 63 || high.pow(2) + ((2 * high * low + (low.pow(2) >> BITS)) >> BITS) >= square)
    };
    let steps = (guess < 1.001).then_some(guess * (1u64 << BITS) as f64)?;
    // A rounding is at most 2^-13 of a step, so only a guess that is close to a whole step needs the exact test.
    let [earliest, latest] = [steps - 1.0 / 128.0, steps + 1.0 / 128.0].map(|steps| steps as i64);
    Some(if earliest == latest || is_reached(latest) { latest } else { earliest })
        .filter(|&time| time <= 1 << BITS)
}

pub(super) fn root_rounded_up(square: i128) -> i128 {
    // One step of Newton's makes the float's guess good to a few units.
    let guess = float(square).sqrt() as i64;
    let error = float(square - i128::from(guess).pow(2)) / (2.0 * guess.max(1) as f64);
    let mut roots = i128::from((guess + error as i64 - 2).max(0))..;
    roots.find(|root| root.pow(2) >= square).unwrap_or_default()
}

/// A normal in nearly this direction that is no longer than an edge's can be. It is exact if it fits.
pub(super) fn shortened(x: i128, y: i128) -> Point {
    let excess = (128 - (x.abs() | y.abs()).leading_zeros()).saturating_sub(30);
    let cut = |part: i128| ((part.abs() >> excess) * part.signum()) as Units;
    Point::new(cut(x), cut(y)).reduced()
}

#[test]
fn a_root_is_rounded_up() {
    let roots =
        (0..62).flat_map(|bits| [(1i128 << bits) - 1, 1 << bits, 3 << bits >> 1]).filter(|&root| root > 1);
    for root in roots {
        assert_eq!([-1, 0, 1].map(|more| root_rounded_up(root * root + more)), [root, root, root + 1]);
    }
    assert_eq!([0, 1, 2].map(root_rounded_up), [0, 1, 2]);
}

#[test]
fn a_floored_time_is_the_last_that_is_reached() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100_000 {
        // With a whole root the quotient is a fraction, and with a power of two as its divisor it is a whole step.
        let (root, divisor) =
            (rng.i64(0..1 << 30), [rng.i64(1..1 << 30), 1 << rng.u32(..30)][rng.usize(..2)]);
        let length = rng.i64(0..=divisor);
        let (whole, exact) = (i128::from(root + length), (i128::from(length) << BITS) / i128::from(divisor));
        let guess = length as f64 / divisor as f64 * (1.0 + f64::from(rng.i8(-4..=4)) * f64::EPSILON);
        assert_eq!(floored(whole, square(root), divisor.into(), guess), Some(exact as i64));
    }
}
