//! The float types that the search computes in, and a map from them to small whole numbers.

use std::ops::{Add, ControlFlow, Mul, Sub};

use super::bands::Bands;
use super::batch::Batch;
use super::columns::Sweep;
use super::kernel::Kernel;
use super::search::Worker;
use crate::Coord;
use crate::boxes::Number;

/// `f32` where that is exact for the input, otherwise `f64`.
pub(super) trait Lane:
    Coord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + From<f32> + 'static
{
    const LOWEST: Self;

    fn of(value: impl Coord) -> Self;
    /// A constant plus the nearest whole number to a value from 0 to [`Scale::MAX_STEPS`].
    fn whole(self) -> u32;
    fn buffers(all: &mut AllBuffers) -> &mut Buffers<Self>;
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

pub(super) type Buffers<L> = (Bands<L>, Worker<L>);

/// Buffers for either lane type.
#[derive(Default)]
pub(super) struct AllBuffers {
    single: Buffers<f32>,
    double: Buffers<f64>,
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
                (self + 1.0 / Self::EPSILON).to_bits() as u32
            }

            fn buffers(all: &mut AllBuffers) -> &mut Buffers<Self> {
                &mut all.$space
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
    first: L,
    last: L,
    /// What `Lane::whole` gives for `first`.
    base: u32,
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
        let first = L::default();
        Self { origin: L::of(low), steps_per_unit, first, last: L::of(last), base: first.whole(), steps }
    }

    /// At most `most` steps of a whole scale, numbered from 0 again.
    pub(super) fn part(self, start: usize, most: usize) -> Self {
        let steps = most.min(self.steps - start);
        let [first, last] = [start, start + steps - 1].map(|step| L::of(step as f64));
        Self { first, last, base: first.whole(), steps, ..self }
    }

    #[inline]
    pub(super) fn step(&self, value: L) -> usize {
        let step = ((value - self.origin) * self.steps_per_unit).lesser(self.last).greater(self.first);
        step.whole().wrapping_sub(self.base) as usize
    }
}
