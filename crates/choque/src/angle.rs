//! Sines and cosines that are the same on every platform, which those of `std` are not.

use crate::error::{Error, Result};

/// A rotation, clockwise on the screen.
#[derive(Clone, Copy)]
pub(crate) struct Angle {
    sin: f64,
    cos: f64,
}

impl Angle {
    pub(crate) fn checked(degrees: f64) -> Result<Self> {
        if degrees.is_finite() {
            return Ok(Self::new(degrees));
        }
        Err(Error::invalid("the angle", format_args!("{degrees:?} is not a finite number of degrees")))
    }

    /// The rotation by a finite number of degrees. Quarter turns are exact.
    pub(crate) fn new(degrees: f64) -> Self {
        let degrees = degrees % 360.0;
        let quarters = (degrees / 90.0).round();
        let (sin, cos) = libm::sincos((degrees - quarters * 90.0).to_radians());
        (0..quarters as i32 & 3).fold(Self { sin, cos }, |Self { sin, cos }, _| Self { sin: cos, cos: -sin })
    }

    pub(crate) fn turn(self, (x, y): (f64, f64)) -> (f64, f64) {
        (x * self.cos - y * self.sin, x * self.sin + y * self.cos)
    }

    /// Where a point goes if it is turned about `from`, which is then put at `to`.
    pub(crate) fn carry(self, point: (f64, f64), from: (f64, f64), to: (f64, f64)) -> (f64, f64) {
        let (x, y) = self.turn((point.0 - from.0, point.1 - from.1));
        (to.0 + x, to.1 + y)
    }

    /// Whether it is a whole number of quarter turns.
    pub(crate) fn is_square(self) -> bool {
        self.sin == 0.0 || self.cos == 0.0
    }

    pub(crate) fn reversed(self) -> Self {
        Self { sin: -self.sin, ..self }
    }
}
