//! Quarter turns, which are exact. They let every rule of movement take down to be +y.

use super::units::Remainder;
use super::{Bounds, Collider, Point, Primitive, PrimitiveKind, Region};
use crate::side::Side;

/// The screen, turned so that the side of an actor that gravity pulls is its bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// How many quarter turns anticlockwise that takes.
    pub(crate) quarters: u8,
}

impl Frame {
    #[inline]
    pub(crate) fn new(down: Side) -> Self {
        Self { quarters: [2, 0, 1, 3][down as usize] }
    }

    #[inline(always)]
    pub(crate) fn is_upright(self) -> bool {
        self.quarters == 0
    }

    /// Something on the screen, as it is in this frame.
    #[inline(always)]
    pub(crate) fn local<T: QuarterTurn>(self, value: T) -> T {
        if self.is_upright() { value } else { turned_by(self.quarters, value) }
    }

    /// Something in this frame, as it is on the screen.
    #[inline(always)]
    pub(crate) fn screen<T: QuarterTurn>(self, value: T) -> T {
        if self.is_upright() { value } else { turned_by(4 - self.quarters, value) }
    }
}

#[cold]
#[inline(never)]
fn turned_by<T: QuarterTurn>(quarters: u8, value: T) -> T {
    (0..quarters).fold(value, |value, _| value.quarter_turned())
}

pub(crate) trait QuarterTurn {
    /// The same, a quarter turn anticlockwise about the origin.
    fn quarter_turned(self) -> Self;
}

impl QuarterTurn for Point {
    fn quarter_turned(self) -> Self {
        self.turned()
    }
}

impl QuarterTurn for (f64, f64) {
    fn quarter_turned(self) -> Self {
        (self.1, 0.0 - self.0)
    }
}

impl QuarterTurn for Remainder {
    fn quarter_turned(self) -> Self {
        Self([self.0[1], -self.0[0]])
    }
}

impl QuarterTurn for Side {
    fn quarter_turned(self) -> Self {
        [Self::Left, Self::Right, Self::Bottom, Self::Top][self as usize]
    }
}

impl QuarterTurn for Bounds {
    fn quarter_turned(self) -> Self {
        Self::new(Point::new(self.min.y, -self.max.x), Point::new(self.max.y, -self.min.x))
    }
}

impl QuarterTurn for Collider {
    fn quarter_turned(self) -> Self {
        Self { bounds: self.bounds.quarter_turned(), ..self }
    }
}

impl QuarterTurn for Region {
    fn quarter_turned(self) -> Self {
        let (start, area) = (self.start.quarter_turned(), self.area.quarter_turned());
        Self { start, area, delta: self.delta.turned(), is_sideways: !self.is_sideways, ..self }
    }
}

/// Its `cell` is left as it is, and has meaning only on the screen.
impl QuarterTurn for Primitive {
    fn quarter_turned(mut self) -> Self {
        if let PrimitiveKind::Edge { normal, .. } = &mut self.kind {
            *normal = normal.turned();
        }
        Self { bounds: self.bounds.quarter_turned(), one_way: self.one_way.map(Side::quarter_turned), ..self }
    }
}
