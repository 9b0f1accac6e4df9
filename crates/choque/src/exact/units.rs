//! Checking the caller's pixels, and rounding them to units.

use std::fmt::Display;

use super::{Bounds, Point};
use crate::boxes::Rect;
use crate::error::{Error, Result};
use crate::vector::Vector;

/// A length in 1/256 px.
pub(crate) type Units = i64;

pub(crate) const PIXEL: Units = 256;
/// Where bodies may be: ±2^21 px.
pub(crate) const RANGE: Bounds = Bounds::new(Point::splat(-1 << 29), Point::splat(1 << 29));
/// Where rays and casts may be: ±2^22 px.
pub(crate) const REACH: Bounds = Bounds::new(Point::splat(-1 << 30), Point::splat(1 << 30));
pub(crate) const LONGEST_MOVE: f64 = (1 << 22) as f64;
/// A remainder counts 2^-32 px, which is this many bits below a unit.
pub(super) const REMAINDER_BITS: u32 = 24;

/// `floor(value + 1/2)`, without the rounding error of that sum. Far values are held at ±2^60, so that sums
/// of a few never overflow.
#[inline]
fn nearest(value: f64) -> i64 {
    /// A sum with this has no bits left for a fraction, which is quicker than a conversion.
    const SHIFT: f64 = (3u64 << 51) as f64;
    if value.abs() < SHIFT / 3.0 {
        let sum = value + SHIFT;
        let is_tie_rounded_down = value - (sum - SHIFT) == 0.5;
        return sum.to_bits() as i64 - SHIFT.to_bits() as i64 + i64::from(is_tie_rounded_down);
    }
    nearest_to_large(value)
}

#[cold]
fn nearest_to_large(value: f64) -> i64 {
    (value.floor() as i64).clamp(-1 << 60, 1 << 60) + i64::from(value - value.floor() == 0.5)
}

#[inline]
pub(crate) fn from_pixels(pixels: f64) -> Units {
    nearest(pixels * PIXEL as f64)
}

#[inline]
pub(crate) fn to_pixels(units: Units) -> f64 {
    units as f64 / PIXEL as f64
}

/// A box in pixels, from its left, top, right and bottom.
#[inline(always)]
pub(crate) fn rect_of([left, top, right, bottom]: [i32; 4]) -> Rect {
    [left, top, right - left, bottom - top].map(|length| f64::from(length) / PIXEL as f64).into()
}

#[inline]
pub(crate) fn finite<T>(what: impl Display, vector: impl Vector<T>) -> Result<(f64, f64)> {
    let (x, y) = vector.xy();
    if x.is_finite() && y.is_finite() {
        return Ok((x, y));
    }
    Err(Error::invalid(what, format_args!("({x:?}, {y:?}) holds NaN or infinity")))
}

#[inline]
pub(crate) fn point<T>(what: impl Display, vector: impl Vector<T>) -> Result<Point> {
    finite(what, vector).map(|(x, y)| Point::new(from_pixels(x), from_pixels(y)))
}

/// A box with each edge rounded, so that neighbours given in floats still meet.
#[inline(always)]
pub(crate) fn edges(what: impl Display, rect: Rect) -> Result<Bounds> {
    let Rect { x, y, w, h } = rect.checked(what)?;
    Ok(Bounds::new(
        Point::new(from_pixels(x), from_pixels(y)),
        Point::new(from_pixels(x + w), from_pixels(y + h)),
    ))
}

/// A mover's box. Its size is rounded down, and so is the same wherever it stands.
pub(crate) fn mover(what: impl Display + Copy, rect: Rect) -> Result<Bounds> {
    let Rect { x, y, w, h } = rect.checked(what)?;
    let [w, h] = [w, h].map(|size| (size.min(4.0 * LONGEST_MOVE) * PIXEL as f64) as Units);
    if w == 0 || h == 0 {
        return Err(Error::invalid(
            what,
            format_args!("{rect} has no area; each side must be at least 1/256 px"),
        ));
    }
    Ok(Bounds::sized(Point::new(from_pixels(x), from_pixels(y)), Point::new(w, h)))
}

#[inline]
pub(crate) fn within(what: impl Display, bounds: Bounds, limit: Bounds) -> Result<Bounds> {
    if limit.contains(bounds) { Ok(bounds) } else { Err(beyond(&what, bounds, limit)) }
}

#[cold]
fn beyond(what: &dyn Display, bounds: Bounds, limit: Bounds) -> Error {
    let (rect, limit) = (bounds.to_rect(), to_pixels(limit.max.x));
    let place = if bounds.min == bounds.max {
        format!("{:?} is", (rect.x, rect.y))
    } else {
        format!("{rect} reaches")
    };
    Error::invalid(what, format_args!("{place} beyond the limit of ±{limit} px"))
}

/// A distance that an option gives.
#[inline]
pub(crate) fn distance(what: &str, pixels: f64) -> Result<Units> {
    // Most options are left at 0.
    if pixels == 0.0 { Ok(0) } else { checked_distance(what, pixels) }
}

fn checked_distance(what: &str, pixels: f64) -> Result<Units> {
    if (0.0..=LONGEST_MOVE).contains(&pixels) {
        return Ok(from_pixels(pixels));
    }
    Err(Error::invalid(what, format_args!("{pixels:?} is not a distance from 0 to {LONGEST_MOVE} px")))
}

#[inline]
pub(crate) fn checked_move<T>(what: impl Display, delta: impl Vector<T>) -> Result<(f64, f64)> {
    let (dx, dy) = delta.xy();
    if dx.abs() <= LONGEST_MOVE && dy.abs() <= LONGEST_MOVE {
        return Ok((dx, dy));
    }
    Err(refused_move(what, (dx, dy)))
}

#[cold]
fn refused_move(what: impl Display, (dx, dy): (f64, f64)) -> Error {
    finite(&what, (dx, dy)).err().unwrap_or_else(|| {
        Error::invalid(
            what,
            format_args!("({dx:?}, {dy:?}) is above the limit of {LONGEST_MOVE} px on an axis"),
        )
    })
}

/// What rounding took from a body's last move, in 2^-32 px.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Remainder(pub(crate) [i32; 2]);

impl Remainder {
    /// The largest remainder, in units. A slide by a round shape can leave more than the half that rounding does.
    const MOST: f64 = 2.0;

    pub(crate) fn is_valid(self) -> bool {
        self.to_units().iter().all(|remainder| remainder.abs() <= Self::MOST)
    }

    pub(crate) fn to_units(self) -> [f64; 2] {
        self.0.map(|remainder| f64::from(remainder) / f64::from(1 << REMAINDER_BITS))
    }

    pub(crate) fn from_units(units: [f64; 2]) -> Self {
        Self(units.map(|remainder| {
            (remainder.clamp(-Self::MOST, Self::MOST) * f64::from(1 << REMAINDER_BITS)) as i32
        }))
    }

    /// Adds a checked move, and takes out the whole units.
    #[inline]
    pub(crate) fn advance(&mut self, (dx, dy): (f64, f64)) -> Point {
        let axis = |remainder: &mut i32, pixels: f64| {
            let fine = nearest(pixels * (PIXEL << REMAINDER_BITS) as f64) + i64::from(*remainder);
            let units = (fine + (1 << (REMAINDER_BITS - 1))) >> REMAINDER_BITS;
            *remainder = (fine - (units << REMAINDER_BITS)) as i32;
            units
        };
        Point::new(axis(&mut self.0[0], dx), axis(&mut self.0[1], dy))
    }

    /// Forgets each axis on which `blocked` is not 0.
    pub(crate) fn drop_along(&mut self, blocked: Point) {
        self.0 = [(self.0[0], blocked.x), (self.0[1], blocked.y)]
            .map(|(remainder, by)| if by == 0 { remainder } else { 0 });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nearest_is_the_floor_of_the_exact_sum() {
        const FINE: i128 = 1 << 60;
        let wholes = (0..60).flat_map(|bits| [-1, 0, 1, 2].map(|step| ((1i64 << bits) + step) as f64));
        for value in
            wholes.flat_map(|whole| [whole, -whole, whole + 0.5, -whole - 0.5]).filter(|&value| value != 0.0)
        {
            for value in [value.next_down(), value, value.next_up()] {
                let exact = ((value * FINE as f64) as i128 + FINE / 2).div_euclid(FINE);
                assert_eq!(i128::from(nearest(value)), exact, "{value:?}");
            }
        }
        assert_eq!([0.0, -1e-300, f64::INFINITY, -1e300].map(nearest), [0, 0, 1 << 60, -1 << 60]);
    }
}
