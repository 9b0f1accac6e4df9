//! The four sides of a box.

/// A side of a box, or the face of a one-way solid that blocks. Y grows down, so `Top` has the least y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}
