//! Checking the caller's pixels, and rounding them to units.

use std::fmt::Display;

use super::{Bounds, Point};
use crate::{Error, Rect, Result, Vector};

/// A length in 1/256 px.
pub(crate) type Units = i64;

pub(crate) const PIXEL: Units = 256;
/// Where bodies may be: ±2^21 px.
pub(crate) const RANGE: Bounds = Bounds::new(Point::splat(-1 << 29), Point::splat(1 << 29));
/// Where rays and casts may be: ±2^22 px.
pub(crate) const REACH: Bounds = Bounds::new(Point::splat(-1 << 30), Point::splat(1 << 30));
const LONGEST_MOVE: f64 = (1 << 22) as f64;
/// A carry counts 2^-32 px, which is this many bits below a unit.
const CARRY_BITS: u32 = 24;

/// `floor(value + 1/2)`, without the rounding error of that sum.
#[inline]
fn nearest(value: f64) -> i64 {
    let whole = value as i64;
    let fraction = value - whole as f64;
    whole + i64::from(fraction >= 0.5) - i64::from(fraction < -0.5)
}

/// Far values are held at ±2^60 units, so that sums of a few never overflow.
#[inline]
pub(crate) fn from_pixels(pixels: f64) -> Units {
    const FAR: f64 = (1u64 << 52) as f64;
    nearest(pixels.clamp(-FAR, FAR) * PIXEL as f64)
}

#[inline]
pub(crate) fn to_pixels(units: Units) -> f64 {
    units as f64 / PIXEL as f64
}

pub(crate) fn finite(what: impl Display, vector: impl Vector) -> Result<(f64, f64)> {
    let (x, y) = vector.xy();
    if x.is_finite() && y.is_finite() {
        return Ok((x, y));
    }
    Err(Error::invalid(what, format_args!("({x:?}, {y:?}) holds NaN or infinity")))
}

#[inline]
pub(crate) fn point(what: impl Display, vector: impl Vector) -> Result<Point> {
    finite(what, vector).map(|(x, y)| Point::new(from_pixels(x), from_pixels(y)))
}

/// A box with each edge rounded, so that neighbours given in floats still meet.
#[inline]
pub(crate) fn edges(what: impl Display, rect: Rect) -> Result<Bounds> {
    let Rect { x, y, w, h } = rect.checked(what)?;
    let [left, top, right, bottom] = [x, y, x + w, y + h].map(from_pixels);
    Ok(Bounds::new(Point::new(left, top), Point::new(right, bottom)))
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

pub(crate) fn within(what: impl Display, bounds: Bounds, limit: Bounds) -> Result<Bounds> {
    if limit.contains(bounds) {
        return Ok(bounds);
    }
    let (rect, limit) = (bounds.to_rect(), to_pixels(limit.max.x));
    Err(Error::invalid(what, format_args!("{rect} reaches beyond the limit of ±{limit} px")))
}

/// A distance that an option gives.
pub(crate) fn distance(what: &str, pixels: f64) -> Result<Units> {
    if (0.0..=LONGEST_MOVE).contains(&pixels) {
        return Ok(from_pixels(pixels));
    }
    Err(Error::invalid(what, format_args!("{pixels:?} is not a distance from 0 to {LONGEST_MOVE} px")))
}

#[inline]
pub(crate) fn checked_move(what: impl Display, delta: impl Vector) -> Result<(f64, f64)> {
    let (dx, dy) = delta.xy();
    if dx.abs() <= LONGEST_MOVE && dy.abs() <= LONGEST_MOVE {
        return Ok((dx, dy));
    }
    finite(&what, delta)?;
    Err(Error::invalid(
        what,
        format_args!("({dx:?}, {dy:?}) is above the limit of {LONGEST_MOVE} px on an axis"),
    ))
}

/// What rounding took from a body's last move, in 2^-32 px.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Carry(pub(crate) [i32; 2]);

impl Carry {
    /// Adds a checked move, and takes out the whole units.
    #[inline]
    pub(crate) fn advance(&mut self, (dx, dy): (f64, f64)) -> Point {
        let axis = |carry: &mut i32, pixels: f64| {
            let fine = nearest(pixels * (PIXEL << CARRY_BITS) as f64) + i64::from(*carry);
            let units = (fine + (1 << (CARRY_BITS - 1))) >> CARRY_BITS;
            *carry = (fine - (units << CARRY_BITS)) as i32;
            units
        };
        Point::new(axis(&mut self.0[0], dx), axis(&mut self.0[1], dy))
    }

    /// Forgets each axis on which `blocked` is not 0.
    pub(crate) fn drop_along(&mut self, blocked: Point) {
        self.0 = [(self.0[0], blocked.x), (self.0[1], blocked.y)]
            .map(|(carry, by)| if by == 0 { carry } else { 0 });
    }
}
