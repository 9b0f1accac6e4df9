/// One of the four arrow keys, and the way that the orc faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward smaller x.
    Left,
    /// Toward larger x.
    Right,
    /// Toward smaller y.
    Up,
    /// Toward larger y.
    Down,
}

impl Direction {
    /// `left`, `right`, `up` or `down`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Up => "up",
            Self::Down => "down",
        }
    }

    pub(crate) fn times(self, length: f64) -> (f64, f64) {
        match self {
            Self::Left => (-length, 0.0),
            Self::Right => (length, 0.0),
            Self::Up => (0.0, -length),
            Self::Down => (0.0, length),
        }
    }
}
