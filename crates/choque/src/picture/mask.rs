//! A picture with one bit a pixel.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::angle::Angle;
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
        let words = self.words.iter().zip(0u32..).filter(|(word, _)| **word != 0);
        let boxes = words.map(|(word, index)| {
            let (left, y) = (index / self.height * 64, index % self.height);
            let (first, end) = (word.trailing_zeros(), 64 - word.leading_zeros());
            Rect::from([left + first, y, end - first, 1].map(|value| value as i32))
        });
        boxes.reduce(Rect::union)
    }

    /// The mask mirrored left to right if `x`, and top to bottom if `y`.
    #[must_use]
    pub fn flipped(&self, x: bool, y: bool) -> Self {
        let mirror = |flip: bool, at: u32, size: u32| if flip { size - 1 - at } else { at } as i32;
        Self::build(self.width, self.height, |col, row| {
            self.get(mirror(x, col, self.width), mirror(y, row, self.height))
        })
    }

    /// The mask stretched to a new size. Each new pixel takes the old one under its centre.
    pub fn scaled(&self, width: u32, height: u32) -> Result<Self> {
        let under = |at: u32, new: u32, old: u32| ((2 * at + 1) * old / (2 * new)) as i32;
        Self::from_fn(width, height, |x, y| {
            self.get(under(x, width, self.width), under(y, height, self.height))
        })
    }

    /// The mask turned clockwise on the screen about its centre, and made large enough to hold that. Each new
    /// pixel takes the old one under its centre, so quarter turns are exact.
    pub fn rotated(&self, degrees: f64) -> Result<Self> {
        let (angle, (w, h)) = (Angle::checked(degrees)?, (f64::from(self.width), f64::from(self.height)));
        let (across, down) = (angle.turn((w, 0.0)), angle.turn((0.0, h)));
        let [width, height] =
            [across.0.abs() + down.0.abs(), across.1.abs() + down.1.abs()].map(|size| (size - 1e-6).ceil());
        Self::from_fn(width as u32, height as u32, |x, y| {
            let (x, y) =
                angle.reversed().turn((f64::from(x) + 0.5 - width / 2.0, f64::from(y) + 0.5 - height / 2.0));
            self.get((x + w / 2.0).floor() as i32, (y + h / 2.0).floor() as i32)
        })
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
