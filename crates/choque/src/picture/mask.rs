//! A picture with one bit a pixel.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::boxes::Rect;
use crate::digest::{self, Digest};
use crate::error::{Error, Result};

/// Which pixels of a picture are solid. Clones share their bits.
///
/// ```
/// use choque::Mask;
///
/// let ring = Mask::from_fn(8, 8, |x, y| x % 7 == 0 || y % 7 == 0)?;
/// let dot = Mask::from_fn(2, 2, |_, _| true)?;
/// assert!(!ring.overlaps(&dot, (3, 3))); // in the hole
/// assert_eq!(ring.overlap_area(&dot, (0, 3)), 2);
/// # Ok::<(), choque::Error>(())
/// ```
#[derive(Clone)]
pub struct Mask {
    width: u32,
    height: u32,
    /// Stripes 64 pixels wide, each from top to bottom, so that one shift serves a whole slice.
    /// The lowest bit is the leftmost pixel, and bits past the width are 0.
    words: Arc<[u64]>,
    /// The digest, shared by the clones, so that a mask is hashed once however many bodies have it.
    digest: Arc<OnceLock<u64>>,
}

impl Mask {
    /// The most pixels that a mask or picture may have on a side.
    pub const MAX_SIDE: u32 = 16_384;

    /// A mask that is solid where `solid(x, y)` is true.
    pub fn from_fn(width: u32, height: u32, solid: impl FnMut(u32, u32) -> bool) -> Result<Self> {
        check_size("the mask", width, height)?;
        Ok(Self::build(width, height, solid))
    }

    pub(super) fn build(width: u32, height: u32, mut solid: impl FnMut(u32, u32) -> bool) -> Self {
        Self::in_reading_order(width, height, |cols, y| {
            cols.zip(0..).fold(0, |word, (x, bit)| word | u64::from(solid(x, y)) << bit)
        })
    }

    /// A mask with `word(cols, y)` for each 64 pixels of a row, or fewer at its end.
    #[inline(always)]
    pub(super) fn in_reading_order(
        width: u32,
        height: u32,
        mut word: impl FnMut(Range<u32>, u32) -> u64,
    ) -> Self {
        let mut words = vec![0; (width.div_ceil(64) * height) as usize];
        for y in 0..height {
            for stripe in 0..width.div_ceil(64) {
                words[(stripe * height + y) as usize] = word(64 * stripe..width.min(64 * stripe + 64), y);
            }
        }
        Self { width, height, words: words.into(), digest: Arc::default() }
    }

    /// A mask with `word(stripe, y)` for each 64 pixels. The size must be within the limit.
    pub(crate) fn from_words(width: u32, height: u32, word: impl Fn(i64, i64) -> u64) -> Self {
        let words = (0..width.div_ceil(64) * height).map(|index| {
            let (stripe, y) = (index / height, index % height);
            word(stripe.into(), y.into()) & u64::MAX >> (64 * (stripe + 1)).saturating_sub(width)
        });
        Self { width, height, words: words.collect(), digest: Arc::default() }
    }

    /// The width and height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Whether a pixel is solid. Pixels outside the mask are not.
    pub fn get(&self, x: i32, y: i32) -> bool {
        self.word(i64::from(x >> 6), y.into()) >> (x & 63) & 1 == 1
    }

    /// The number of solid pixels.
    pub fn count(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The smallest box around the solid pixels, if there are any.
    pub fn bounds(&self) -> Option<Rect<i32>> {
        let boxes = self.words.chunks(self.height.max(1) as usize).zip(0..).filter_map(|(rows, stripe)| {
            let (top, bottom) =
                (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)?);
            let cols = rows[top..=bottom].iter().fold(0, |cols, row| cols | row);
            let (first, end) = (cols.trailing_zeros() as i32, 64 - cols.leading_zeros() as i32);
            Some(Rect::new(64 * stripe + first, top as i32, end - first, (bottom - top + 1) as i32))
        });
        boxes.reduce(Rect::union)
    }

    /// The mask mirrored left to right if `x`, and top to bottom if `y`.
    #[must_use]
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        Self::from_words(self.width, self.height, |stripe, row| {
            let row = if y { i64::from(self.height) - 1 - row } else { row };
            if !x {
                return self.word(stripe, row);
            }
            let left = i64::from(self.width) - 64 * (stripe + 1);
            let both =
                u128::from(self.word((left >> 6) + 1, row)) << 64 | u128::from(self.word(left >> 6, row));
            ((both >> (left & 63)) as u64).reverse_bits()
        })
    }

    /// The mask stretched to a new size. Each new pixel takes the old one under its centre.
    pub fn scaled(&self, width: u32, height: u32) -> Result<Self> {
        check_size("the mask", width, height)?;
        let under = |at: u32, new: u32, old: u32| (2 * at + 1) * old / (2 * new);
        let old_cols: Vec<_> = (0..width).map(|x| under(x, width, self.width)).collect();
        // For each stripe, the last old row that it took, and what it made of that.
        let mut last = vec![(u32::MAX, 0); width.div_ceil(64) as usize];
        Ok(Self::in_reading_order(width, height, |cols, y| {
            let (row, last) = (under(y, height, self.height), &mut last[cols.start as usize / 64]);
            if last.0 != row {
                let word_of =
                    |col: u32| self.words.get((col / 64 * self.height + row) as usize).unwrap_or(&0);
                let cols = old_cols[cols.start as usize..cols.end as usize].iter();
                *last = (row, cols.rfold(0, |word, &col| word << 1 | word_of(col) >> (col % 64) & 1));
            }
            last.1
        }))
    }

    /// The rows of a stripe of 64 columns, if the mask has that stripe.
    #[inline]
    pub(crate) fn stripe(&self, stripe: i64) -> Option<&[u64]> {
        let start = usize::try_from(stripe).ok()?.checked_mul(self.height as usize)?;
        self.words.get(start..)?.get(..self.height as usize)
    }

    /// One row of a stripe; 0 outside the mask.
    #[inline]
    pub(crate) fn word(&self, stripe: i64, y: i64) -> u64 {
        let row = usize::try_from(y).ok().zip(self.stripe(stripe)).and_then(|(y, rows)| rows.get(y));
        row.copied().unwrap_or(0)
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The sum of [`word_digest`] over its words.
    pub(crate) fn digest(&self) -> u64 {
        *self
            .digest
            .get_or_init(|| digest::sum((0..).zip(&*self.words).map(|(at, &word)| word_digest(at, word))))
    }

    /// An identity that a mask shares with its clones, and with no other living mask.
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.digest).addr()
    }
}

pub(crate) fn word_digest(index: u64, word: u64) -> u64 {
    Digest::default().word(index).word(word).finish()
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        self.size() == other.size() && self.words == other.words
    }
}

impl Eq for Mask {}

impl Hash for Mask {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size(), &self.words).hash(state);
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({} by {}, {} solid)", self.width, self.height, self.count())
    }
}

pub(super) fn check_size(what: &str, width: u32, height: u32) -> Result<()> {
    if width.max(height) > Mask::MAX_SIDE {
        let limit = Mask::MAX_SIDE;
        return Err(Error::invalid(
            what,
            format_args!("{width} by {height} px is above the limit of {limit} a side"),
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_words_give_what_single_pixels_do() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let [w, h, new_w, new_h] = [200, 20, 200, 40].map(|end| random.u32(..end));
            let share = random.f32().powi(6);
            let mask = Mask::build(w, h, |_, _| random.f32() < share);
            let get = |x: u32, y: u32| mask.get(x as i32, y as i32);
            assert_eq!(mask.flipped(true, false), Mask::build(w, h, |x, y| get(w - 1 - x, y)));
            assert_eq!(mask.flipped(false, true), Mask::build(w, h, |x, y| get(x, h - 1 - y)));
            let under = |x, y| get((2 * x + 1) * w / (2 * new_w), (2 * y + 1) * h / (2 * new_h));
            assert_eq!(mask.scaled(new_w, new_h).unwrap(), Mask::build(new_w, new_h, under));
            let solid = (0..w * h).map(|at| (at % w, at / w)).filter(|&(x, y)| get(x, y));
            assert_eq!(
                mask.bounds(),
                solid.map(|(x, y)| Rect::new(x as i32, y as i32, 1, 1)).reduce(Rect::union)
            );
        }
    }
}
