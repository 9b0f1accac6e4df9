//! The input's statistics, from one pass that also checks each box.

use super::bins::Bins;
use super::float::Float;
use crate::boxes::AsRect;
use crate::coord::sealed::Number;
use crate::error::Result;

/// Sums are taken in the float type over this many boxes, then added up as `f64`.
const BLOCK: usize = 1024;
/// A strip's height, in mean box heights. Taller strips copy fewer boxes, and shorter ones test fewer pairs.
const MEAN_HEIGHTS_PER_STRIP: f64 = 5.0;
/// With fewer boxes per strip than this, setting a strip up costs more than searching it.
const MIN_BOXES_PER_STRIP: usize = 48;

/// The least, greatest and total of x, y, w and h.
#[derive(Clone, Copy)]
pub(super) struct InputStats {
    least: [f64; 4],
    greatest: [f64; 4],
    total: [f64; 4],
    count: usize,
}

impl InputStats {
    pub(super) const EMPTY: Self =
        Self { least: [f64::INFINITY; 4], greatest: [f64::NEG_INFINITY; 4], total: [0.0; 4], count: 0 };

    /// Adds a set of boxes. An error names a bad one as `box N`, followed by `suffix`.
    pub(super) fn with<B: AsRect>(mut self, boxes: &[B], suffix: &str) -> Result<Self> {
        for (number, boxes) in boxes.chunks(BLOCK).enumerate() {
            let block = if B::Coord::F32_EXACT_BELOW > 0.0 {
                Self::of::<f32, B>(boxes)
            } else {
                Self::of::<f64, B>(boxes)
            };
            if block.may_have_bad_box() {
                check_each(boxes, number * BLOCK, suffix)?;
            }
            self = Self {
                least: zip(self.least, block.least, f64::lesser),
                greatest: zip(self.greatest, block.greatest, f64::greater),
                total: zip(self.total, block.total, |a, b| a + b),
                count: self.count + block.count,
            };
        }
        Ok(self)
    }

    /// Inlined, its sums may be spilled to the stack, which makes the loop several times as slow.
    #[inline(never)]
    fn of<F: Float, B: AsRect>(boxes: &[B]) -> Self {
        let [mut least, mut greatest, mut total] =
            [f32::INFINITY, f32::NEG_INFINITY, 0.0].map(|v| [F::from(v); 4]);
        for rect in boxes {
            let rect = rect.as_rect();
            let values = [F::of(rect.x), F::of(rect.y), F::of(rect.w), F::of(rect.h)];
            least = zip(least, values, F::lesser);
            greatest = zip(greatest, values, F::greater);
            total = zip(total, values, F::add);
        }
        let [least, greatest, total] = [least, greatest, total].map(|values| values.map(Into::into));
        Self { least, greatest, total, count: boxes.len() }
    }

    /// Whether a size is negative or a sum is not finite. NaN and infinity spoil a sum, but so may valid, very large
    /// numbers.
    fn may_have_bad_box(&self) -> bool {
        self.least[2] < 0.0 || self.least[3] < 0.0 || !self.total.iter().all(|total| total.is_finite())
    }

    /// Whether every number is nearer to 0 than `limit`.
    pub(super) fn is_within(&self, limit: f64) -> bool {
        self.least.iter().chain(&self.greatest).all(|value| value.abs() < limit)
    }

    /// How the boxes lie along x (0) or y (1).
    pub(super) fn axis(&self, axis: usize) -> AxisStats {
        let mean_size = self.total[axis + 2] / self.count as f64;
        AxisStats {
            low: self.least[axis],
            high: self.greatest[axis],
            mean_size,
            greatest_size: self.greatest[axis + 2],
            count: self.count,
        }
    }
}

/// How some boxes lie along one axis: the range of their starts, from `low` to `high`, and their sizes.
#[derive(Clone, Copy)]
pub(super) struct AxisStats {
    pub(super) low: f64,
    pub(super) high: f64,
    pub(super) mean_size: f64,
    pub(super) greatest_size: f64,
    pub(super) count: usize,
}

impl AxisStats {
    /// The length from `low` to `high`, in mean box sizes.
    pub(super) fn length(&self) -> f64 {
        if self.high > self.low { (self.high - self.low) / self.mean_size } else { 0.0 }
    }

    /// The number of strips that suits these boxes.
    pub(super) fn strips(&self) -> usize {
        ((self.length() / MEAN_HEIGHTS_PER_STRIP) as usize).min(self.count / MIN_BOXES_PER_STRIP) + 1
    }

    pub(super) fn bins<F: Float>(&self, count: usize) -> Bins<F> {
        Bins::new(self.low, self.high, count)
    }
}

fn check_each<B: AsRect>(boxes: &[B], first: usize, suffix: &str) -> Result<()> {
    (first..)
        .zip(boxes)
        .try_for_each(|(index, rect)| rect.as_rect().checked(format_args!("box {index}{suffix}")).map(drop))
}

/// Joins two arrays item by item. It is written out, so that it becomes one vector instruction even in a build for
/// size.
#[inline(always)]
fn zip<F: Copy>(a: [F; 4], b: [F; 4], join: impl Fn(F, F) -> F) -> [F; 4] {
    [join(a[0], b[0]), join(a[1], b[1]), join(a[2], b[2]), join(a[3], b[3])]
}
