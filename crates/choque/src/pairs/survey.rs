//! One pass over the input that checks it and measures it.

use std::array;

use super::lane::Lane;
use super::strips::Spread;
use crate::boxes::Number;
use crate::{AsRect, Result};

/// Sums are taken in the lane type over this many boxes, then added up as `f64`.
const BLOCK: usize = 1024;

/// The least, greatest and total of x, y, w and h.
#[derive(Clone, Copy)]
pub(super) struct Survey {
    least: [f64; 4],
    greatest: [f64; 4],
    total: [f64; 4],
    count: usize,
}

impl Survey {
    pub(super) const EMPTY: Self =
        Self { least: [f64::INFINITY; 4], greatest: [f64::NEG_INFINITY; 4], total: [0.0; 4], count: 0 };

    /// Takes in a set, whose boxes an error calls `box N` and then `suffix`.
    pub(super) fn with<B: AsRect>(mut self, boxes: &[B], suffix: &str) -> Result<Self> {
        for (number, boxes) in boxes.chunks(BLOCK).enumerate() {
            let block = if B::Coord::F32_EXACT_BELOW > 0.0 {
                Self::of::<f32, B>(boxes)
            } else {
                Self::of::<f64, B>(boxes)
            };
            if block.is_suspect() {
                check_each(boxes, number * BLOCK, suffix)?;
            }
            self = Self {
                least: array::from_fn(|k| self.least[k].lesser(block.least[k])),
                greatest: array::from_fn(|k| self.greatest[k].greater(block.greatest[k])),
                total: array::from_fn(|k| self.total[k] + block.total[k]),
                count: self.count + block.count,
            };
        }
        Ok(self)
    }

    fn of<L: Lane, B: AsRect>(boxes: &[B]) -> Self {
        let [mut least, mut greatest, mut total] =
            [f32::INFINITY, f32::NEG_INFINITY, 0.0].map(|v| [L::from(v); 4]);
        for rect in boxes {
            let rect = rect.as_rect();
            let values = [L::of(rect.x), L::of(rect.y), L::of(rect.w), L::of(rect.h)];
            for k in 0..4 {
                least[k] = least[k].lesser(values[k]);
                greatest[k] = greatest[k].greater(values[k]);
                total[k] = total[k] + values[k];
            }
        }
        let [least, greatest, total] = [least, greatest, total].map(|values| values.map(Into::into));
        Self { least, greatest, total, count: boxes.len() }
    }

    /// NaN and infinity both spoil a sum. So may very large numbers, which are fine.
    fn is_suspect(&self) -> bool {
        self.least[2] < 0.0 || self.least[3] < 0.0 || !self.total.iter().all(|total| total.is_finite())
    }

    pub(super) fn is_within(&self, limit: f64) -> bool {
        self.least.iter().chain(&self.greatest).all(|value| value.abs() < limit)
    }

    /// How the boxes lie along x (0) or y (1).
    pub(super) fn spread(&self, axis: usize) -> Spread {
        let mean_size = self.total[axis + 2] / self.count as f64;
        Spread {
            low: self.least[axis],
            high: self.greatest[axis],
            mean_size,
            greatest_size: self.greatest[axis + 2],
            count: self.count,
        }
    }
}

fn check_each<B: AsRect>(boxes: &[B], first: usize, suffix: &str) -> Result<()> {
    (first..)
        .zip(boxes)
        .try_for_each(|(index, rect)| rect.as_rect().checked(format_args!("box {index}{suffix}")).map(drop))
}
