//! The float types that the search computes in.

use std::ops::{Add, ControlFlow, Mul, Sub};

use super::buffers::{AllBuffers, Buffers};
use super::columns::Sweep;
use super::kernel::Kernel;
use super::output::PairBuffer;
use crate::coord::Coord;
use crate::coord::sealed::Number;

/// `f32` where that is exact for the input, otherwise `f64`.
pub(super) trait Float:
    Coord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + From<f32> + 'static
{
    const LOWEST: Self;

    fn of(value: impl Coord) -> Self;
    /// The nearest whole number to a value from 0 to 2^23, plus a constant. It is quicker than a conversion.
    fn rounded_bits(self) -> u32;
    fn buffers(all: &mut AllBuffers) -> &mut Buffers<Self>;
    fn sweep(kernel: Kernel, sweep: Sweep<'_, Self>, found: &mut PairBuffer<'_>) -> ControlFlow<()>;

    // Unlike `f32::min` and `f32::max`, each of these is one instruction. NaN gives `other`.
    #[inline]
    fn lesser(self, other: Self) -> Self {
        if self < other { self } else { other }
    }

    #[inline]
    fn greater(self, other: Self) -> Self {
        if self > other { self } else { other }
    }
}

macro_rules! float {
    ($float:ty, $convert:expr, $buffers:ident, $sweep:ident) => {
        impl Float for $float {
            const LOWEST: Self = Self::MIN;

            #[inline]
            fn of(value: impl Coord) -> Self {
                $convert(value)
            }

            #[inline]
            fn rounded_bits(self) -> u32 {
                // The sum has no bits left for a fraction, so its low bits are the rounded value.
                (self + 1.0 / Self::EPSILON).to_bits() as u32
            }

            fn buffers(all: &mut AllBuffers) -> &mut Buffers<Self> {
                &mut all.$buffers
            }

            fn sweep(kernel: Kernel, sweep: Sweep<'_, Self>, found: &mut PairBuffer<'_>) -> ControlFlow<()> {
                kernel.$sweep(sweep, found)
            }
        }
    };
}

float!(f32, Number::to_f32, single, sweep_f32);
float!(f64, Into::into, double, sweep_f64);
