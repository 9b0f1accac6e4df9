//! The float types that the search computes in, and a map from them to small whole numbers.

use std::ops::{Add, ControlFlow, Mul, Sub};

use super::batch::Batch;
use super::columns::{Sweep, Workspace};
use super::kernel::Kernel;
use crate::Coord;
use crate::boxes::Number;

/// `f32` where that is exact for the input, otherwise `f64`.
pub(super) trait Lane:
    Coord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + From<f32> + 'static
{
    const LOWEST: Self;

    fn of(value: impl Coord) -> Self;
    /// The nearest whole number to a value from 0 to [`Scale::MAX_STEPS`].
    fn whole(self) -> u32;
    fn workspace(spaces: &mut Workspaces) -> &mut Workspace<Self>;
    fn sweep(kernel: Kernel, sweep: Sweep<'_, Self>, batch: &mut Batch<'_>) -> ControlFlow<()>;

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

/// Buffers for either lane type.
#[derive(Default)]
pub(super) struct Workspaces {
    single: Workspace<f32>,
    double: Workspace<f64>,
}

macro_rules! lane {
    ($float:ty, $convert:expr, $space:ident, $sweep:ident) => {
        impl Lane for $float {
            const LOWEST: Self = Self::MIN;

            #[inline]
            fn of(value: impl Coord) -> Self {
                $convert(value)
            }

            #[inline]
            fn whole(self) -> u32 {
                // The sum has no bits left for a fraction, so its low bits are the rounded value.
                (self + 1.0 / Self::EPSILON).to_bits() as u32 & (Scale::<Self>::MAX_STEPS as u32 - 1)
            }

            fn workspace(spaces: &mut Workspaces) -> &mut Workspace<Self> {
                &mut spaces.$space
            }

            fn sweep(kernel: Kernel, sweep: Sweep<'_, Self>, batch: &mut Batch<'_>) -> ControlFlow<()> {
                kernel.$sweep(sweep, batch)
            }
        }
    };
}

lane!(f32, Number::to_f32, single, sweep_f32);
lane!(f64, Into::into, double, sweep_f64);

/// Divides a range into numbered steps. Rounding may move a boundary, but a larger value never gets a
/// smaller step, and that is all that the search relies on.
#[derive(Clone, Copy)]
pub(super) struct Scale<L> {
    origin: L,
    steps_per_unit: L,
    last: L,
    pub(super) steps: usize,
}

impl<L: Lane> Scale<L> {
    const MAX_STEPS: usize = 1 << 23;

    pub(super) fn new(low: f64, high: f64, steps: usize) -> Self {
        let steps = steps.clamp(1, Self::MAX_STEPS);
        let last = (steps - 1) as f64;
        // Halves keep the widest ranges finite.
        let steps_per_unit = L::of(last * 0.5 / (high * 0.5 - low * 0.5)).lesser(L::default() - L::LOWEST);
        let (low, steps_per_unit) = if low <= high { (low, steps_per_unit) } else { (0.0, L::default()) };
        Self { origin: L::of(low), steps_per_unit, last: L::of(last), steps }
    }

    #[inline]
    pub(super) fn step(&self, value: L) -> usize {
        ((value - self.origin) * self.steps_per_unit).lesser(self.last).greater(L::default()).whole() as usize
    }
}
