//! What moves, and is tested against primitives.

use super::{Bounds, Point, Units};

/// A box with a radius: a plain box has none, and a ball is a point with one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Collider {
    /// The box around it, radius included.
    pub(crate) bounds: Bounds,
    pub(crate) radius: Units,
}

impl Collider {
    /// The ball within a square of an even side.
    #[inline]
    pub(crate) fn ball(square: Bounds) -> Self {
        Self { bounds: square, radius: square.size().x / 2 }
    }

    #[inline]
    pub(crate) fn is_round(self) -> bool {
        self.radius != 0
    }

    /// The top left corner of its box, which stands for its place.
    #[inline]
    pub(crate) fn corner(self) -> Point {
        self.bounds.min
    }

    #[inline]
    pub(crate) fn shifted(self, by: Point) -> Self {
        Self { bounds: self.bounds.shifted(by), ..self }
    }

    /// The same, wider all round.
    #[inline]
    pub(crate) fn grown(self, by: Units) -> Self {
        Self { bounds: self.bounds.grown(by), radius: self.radius + by * Units::from(self.is_round()) }
    }

    /// What is left of it without its radius.
    #[inline]
    pub(crate) fn core(self) -> Bounds {
        self.bounds.grown(-self.radius)
    }

    /// The point of its core that lies furthest in a direction.
    #[inline]
    pub(crate) fn support(self, toward: Point) -> Point {
        self.core().corner(toward)
    }
}

impl From<Bounds> for Collider {
    #[inline]
    fn from(bounds: Bounds) -> Self {
        Self { bounds, radius: 0 }
    }
}
