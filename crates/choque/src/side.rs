//! The four sides of a box.

/// A side of a box, or the face of a one-way solid that blocks. Y grows down, so `Top` has the least y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// The side with the least y.
    Top,
    /// The side with the greatest y.
    Bottom,
    /// The side with the least x.
    Left,
    /// The side with the greatest x.
    Right,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}
