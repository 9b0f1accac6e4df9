//! Points and displacements in units.

use std::ops::{Add, Index, IndexMut, Mul, Neg, Sub};

use super::units::{self, Units};
use crate::side::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    pub(crate) const BOTH: [Self; 2] = [Self::X, Self::Y];

    #[inline]
    pub(crate) fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    /// A displacement along this axis alone.
    #[inline]
    pub(crate) fn by(self, length: Units) -> Point {
        self.point(length, 0)
    }

    #[inline]
    pub(crate) fn point(self, along: Units, across: Units) -> Point {
        if self == Self::X { Point::new(along, across) } else { Point::new(across, along) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) x: Units,
    pub(crate) y: Units,
}

impl Point {
    pub(crate) const ZERO: Self = Self::splat(0);

    #[inline]
    pub(crate) const fn new(x: Units, y: Units) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) const fn splat(both: Units) -> Self {
        Self::new(both, both)
    }

    #[inline]
    pub(crate) fn map(self, f: impl Fn(Units) -> Units) -> Self {
        Self::new(f(self.x), f(self.y))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, f: impl Fn(Units, Units) -> Units) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y))
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` is clockwise from this on the screen.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> i64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn anticlockwise on the screen: the outward normal of a clockwise outline's edge.
    #[inline]
    pub(crate) fn turned(self) -> Self {
        Self::new(self.y, -self.x)
    }

    #[inline]
    pub(crate) fn is_slanted(self) -> bool {
        self.x != 0 && self.y != 0
    }

    #[inline]
    pub(crate) fn points_same_way(self, other: Self) -> bool {
        self.cross(other) == 0 && self.dot(other) > 0
    }

    /// The shortest point in the same direction, so that parallel edges have equal normals.
    pub(crate) fn reduced(self) -> Self {
        if !self.is_slanted() {
            return self.map(i64::signum);
        }
        // Stein's algorithm, which takes half the time of Euclid's divisions.
        let odd = |length: Units| length >> length.trailing_zeros();
        let (mut a, mut b) = (odd(self.x.abs()), odd(self.y.abs()));
        while a != b {
            (a, b) = (a.min(b), (a - b).abs() >> (a - b).trailing_zeros());
        }
        self.map(|length| (length >> (self.x | self.y).trailing_zeros()) / a)
    }

    #[inline]
    pub(crate) fn major_axis(self) -> Axis {
        if self.x.abs() >= self.y.abs() { Axis::X } else { Axis::Y }
    }

    /// The length of its longer part.
    #[inline]
    pub(crate) fn longest(self) -> Units {
        self.x.abs().max(self.y.abs())
    }

    pub(crate) fn length(self) -> f64 {
        let (x, y) = (self.x as f64, self.y as f64);
        // `hypot` is not the same on every platform; `sqrt` is.
        (x * x + y * y).sqrt()
    }

    /// The direction, with length 1; (0, 0) if there is none.
    #[inline]
    pub(crate) fn direction(self) -> (f64, f64) {
        if !self.is_slanted() {
            return (self.x.signum() as f64, self.y.signum() as f64);
        }
        (self.x as f64 / self.length(), self.y as f64 / self.length())
    }

    #[inline]
    pub(crate) fn to_pixels(self) -> (f64, f64) {
        (units::to_pixels(self.x), units::to_pixels(self.y))
    }
}

impl Side {
    #[inline]
    pub(crate) fn outward(self) -> Point {
        match self {
            Self::Top => Point::new(0, -1),
            Self::Bottom => Point::new(0, 1),
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
        }
    }
}

impl Index<Axis> for Point {
    type Output = Units;

    #[inline]
    fn index(&self, axis: Axis) -> &Units {
        if axis == Axis::X { &self.x } else { &self.y }
    }
}

impl IndexMut<Axis> for Point {
    #[inline]
    fn index_mut(&mut self, axis: Axis) -> &mut Units {
        if axis == Axis::X { &mut self.x } else { &mut self.y }
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: i64) -> Self {
        self.map(|value| value * factor)
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        self.map(Neg::neg)
    }
}
