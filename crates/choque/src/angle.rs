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

    pub(crate) fn reversed(self) -> Self {
        Self { sin: -self.sin, ..self }
    }
}
