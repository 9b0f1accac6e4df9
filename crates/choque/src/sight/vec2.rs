//! Offsets and directions from the eye, in units that are not rounded.

use std::ops::{Add, Mul, Sub};

use crate::exact::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Vec2(pub(super) f64, pub(super) f64);

impl Vec2 {
    #[inline(always)]
    pub(super) fn of(point: Point) -> Self {
        Self(point.x as f64, point.y as f64)
    }

    #[inline(always)]
    pub(super) fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    /// Positive when `other` is clockwise from this on the screen.
    #[inline(always)]
    pub(super) fn cross(self, other: Self) -> f64 {
        self.0 * other.1 - self.1 * other.0
    }

    /// A quarter turn clockwise on the screen.
    #[inline(always)]
    pub(super) fn clockwise(self) -> Self {
        Self(-self.1, self.0)
    }

    #[inline(always)]
    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.dot(self).sqrt())
    }
}

impl Add for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}
