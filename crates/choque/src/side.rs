//! The four sides of a box.

use crate::exact::Point;

/// A side of a box, or the face of a one-way solid that blocks. Y grows down, so `Top` has the least y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Toward less y.
    Top,
    /// Toward more y.
    Bottom,
    /// Toward less x.
    Left,
    /// Toward more x.
    Right,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub(crate) fn outward(self) -> Point {
        match self {
            Self::Top => Point::new(0, -1),
            Self::Bottom => Point::new(0, 1),
            Self::Left => Point::new(-1, 0),
            Self::Right => Point::new(1, 0),
        }
    }
}
