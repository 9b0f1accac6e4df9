//! A body's mask. An edit copies only the rows that it changes.

use std::array;
use std::ops::Range;
use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
// triomphe's `Arc` has no weak count, so one plain load tells that a block is not shared.
use triomphe::Arc;

use super::Run;
use crate::digest;
use crate::picture::{Mask, word_digest};

/// An edit copies a block of this many rows.
const ROWS: usize = 16;

/// A block's rows of one stripe of 64 columns.
type Words = [u64; ROWS];

/// The mask that the body was given, which others may share, and the edited blocks that replace its rows.
#[derive(Clone, Debug)]
pub(crate) struct Bitmap {
    original: Mask,
    /// The edited blocks, from the top; empty until the first edit. A block holds each stripe in turn.
    blocks: Vec<Option<Arc<[Words]>>>,
    /// What the edits have added to the original's digest. Hashing a word costs more than editing it, so
    /// edits keep this up to date only in a game that has asked for a checksum.
    digest_of_edits: OnceLock<u64>,
}

impl Bitmap {
    pub(super) fn new(original: Mask) -> Self {
        Self { original, blocks: Vec::new(), digest_of_edits: OnceLock::new() }
    }

    pub(super) fn size(&self) -> (u32, u32) {
        self.original.size()
    }

    /// One row of a stripe of 64 columns; 0 outside the mask.
    #[inline]
    pub(super) fn word(&self, stripe: i64, y: i64) -> u64 {
        match self.blocks.get(y as usize / ROWS) {
            Some(Some(block)) if stripe >= 0 => {
                block.get(stripe as usize).map_or(0, |words| words[y as usize % ROWS])
            }
            _ => self.original.word(stripe, y),
        }
    }

    /// The columns of a stripe that are solid in any of some rows. All must lie within the mask.
    #[inline]
    pub(super) fn columns(&self, stripe: i64, rows: Range<i64>) -> u64 {
        match self.unedited().and_then(|mask| mask.stripe(stripe)) {
            Some(words) => {
                words[rows.start as usize..rows.end as usize].iter().fold(0, |all, word| all | word)
            }
            None => rows.fold(0, |all, y| all | self.word(stripe, y)),
        }
    }

    pub(super) fn get(&self, x: i64, y: i64) -> bool {
        self.word(x >> 6, y) >> (x & 63) & 1 == 1
    }

    /// Sets runs of pixels, which lie within the mask, and says how many changed.
    pub(super) fn set(&mut self, runs: &[Run], solid: bool) -> u64 {
        let fill = if solid { u64::MAX } else { 0 };
        let follows = |a: &Run, b: &Run| b.0 == a.0 + 1 && !(b.0 as usize).is_multiple_of(ROWS);
        dispatch!(Level::new(), _ => {
            let mut changed = 0;
            for rows in runs.chunk_by(follows) {
                changed += self.set_rows(rows, fill);
            }
            changed
        })
    }

    /// Sets one run in each of some rows of a block. It works on all the rows at once, which the compiler vectorises.
    #[inline(always)]
    fn set_rows(&mut self, runs: &[Run], fill: u64) -> u64 {
        let (number, top) = (runs[0].0 as usize / ROWS, runs[0].0 as usize % ROWS);
        let (mut starts, mut ends, mut changed) = ([i64::MAX; ROWS], [0; ROWS], 0);
        for ((start, end), (_, cols)) in starts[top..].iter_mut().zip(&mut ends[top..]).zip(runs) {
            (*start, *end) = (cols.start, cols.end);
        }
        let (least, most) = (starts.into_iter().fold(i64::MAX, i64::min), ends.into_iter().fold(0, i64::max));
        for stripe in least as usize / 64..(most as usize).div_ceil(64) {
            let (old, left) = (self.words(number, stripe), 64 * stripe as i64);
            let (mut new, mut flipped) = (old, 0);
            for row in 0..ROWS {
                let flips =
                    (old[row] ^ fill) & lowest_bits(ends[row] - left) & !lowest_bits(starts[row] - left);
                new[row] ^= flips;
                flipped += u64::from(flips.count_ones());
            }
            if flipped > 0 {
                self.replace(number, stripe, &new);
            }
            changed += flipped;
        }
        changed
    }

    #[inline(always)]
    fn words(&self, number: usize, stripe: usize) -> Words {
        match self.blocks.get(number) {
            Some(Some(block)) => block[stripe],
            _ => self.original_words(number, stripe),
        }
    }

    fn original_words(&self, number: usize, stripe: usize) -> Words {
        array::from_fn(|row| self.original.word(stripe as i64, (number * ROWS + row) as i64))
    }

    #[inline(always)]
    fn replace(&mut self, number: usize, stripe: usize, new: &Words) {
        if let Some(&digest) = self.digest_of_edits.get() {
            let change = self.digest_change(number, stripe, &self.words(number, stripe), new);
            self.digest_of_edits = digest.wrapping_add(change).into();
        }
        if !matches!(self.blocks.get(number), Some(Some(block)) if block.is_unique()) {
            self.copy_block(number);
        }
        self.blocks[number].as_mut().and_then(Arc::get_mut).expect("nothing else holds it")[stripe] = *new;
    }

    #[cold]
    fn copy_block(&mut self, number: usize) {
        let (width, height) = self.size();
        let block = (0..width.div_ceil(64) as usize).map(|stripe| self.words(number, stripe)).collect();
        self.blocks.resize((height as usize).div_ceil(ROWS), None);
        self.blocks[number] = Some(block);
    }

    /// The mask's digest. It depends only on which pixels are solid now, not on the edits that led there.
    pub(super) fn digest(&self) -> u64 {
        // A new body's id asks for the digest too, which must not make its edits keep that up.
        let edits =
            if self.blocks.is_empty() { 0 } else { *self.digest_of_edits.get_or_init(|| self.sum_edits()) };
        self.original.digest().wrapping_add(edits)
    }

    fn sum_edits(&self) -> u64 {
        let blocks =
            self.blocks.iter().enumerate().filter_map(|(number, block)| Some((number, block.as_ref()?)));
        digest::sum(blocks.flat_map(|(number, block)| {
            block.iter().enumerate().map(move |(stripe, words)| {
                self.digest_change(number, stripe, &self.original_words(number, stripe), words)
            })
        }))
    }

    /// How much the digest grows when the words `old` are replaced by `new`.
    fn digest_change(&self, number: usize, stripe: usize, old: &Words, new: &Words) -> u64 {
        let first = (stripe * self.size().1 as usize + number * ROWS) as u64;
        let changed = (first..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
        digest::sum(changed.map(|(at, (&old, &new))| word_digest(at, new).wrapping_sub(word_digest(at, old))))
    }

    /// The original mask, if there has been no edit.
    pub(super) fn unedited(&self) -> Option<&Mask> {
        self.blocks.is_empty().then_some(&self.original)
    }

    pub(super) fn to_mask(&self) -> Mask {
        let (width, height) = self.size();
        self.unedited()
            .cloned()
            .unwrap_or_else(|| Mask::from_words(width, height, |stripe, y| self.word(stripe, y)))
    }
}

/// A word with its lowest `count` bits set. `count` is clamped to 0..=64.
#[inline(always)]
fn lowest_bits(count: i64) -> u64 {
    if count >= 64 { u64::MAX } else { !(u64::MAX << count.max(0)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_set_their_pixels_and_the_digest_is_the_same_whenever_it_is_first_asked_for() {
        let mut rng = fastrand::Rng::with_seed(1);
        for first_asked in 0..20 {
            let mut pixels: Vec<Vec<_>> = (0..40).map(|_| (0..200).map(|_| rng.bool()).collect()).collect();
            let mask =
                |pixels: &[Vec<bool>]| Mask::from_fn(200, 40, |x, y| pixels[y as usize][x as usize]).unwrap();
            let mut bitmap = Bitmap::new(mask(&pixels));
            for edit in 0..20 {
                let top = rng.i64(0..20);
                let run = |row| {
                    let start = rng.i64(0..200);
                    (
                        if rng.u8(..4) == 0 { rng.i64(0..40) } else { top + row },
                        start..rng.i64(start + 1..=200),
                    )
                };
                let (runs, solid, mut changed) = (Vec::from_iter((0..20).map(run)), edit % 2 == 0, 0);
                for (x, y) in
                    runs.iter().flat_map(|(y, cols)| cols.clone().map(|x| (x as usize, *y as usize)))
                {
                    changed += u64::from(std::mem::replace(&mut pixels[y][x], solid) != solid);
                }
                assert_eq!((bitmap.set(&runs, solid), bitmap.to_mask()), (changed, mask(&pixels)));
                if edit >= first_asked {
                    assert_eq!(bitmap.digest(), mask(&pixels).digest());
                }
            }
        }
    }
}
