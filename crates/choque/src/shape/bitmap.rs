//! A body's mask, which can be dug at the cost of the rows that change.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch};

use super::Run;
use crate::digest;
use crate::picture::{Mask, word_digest};

/// An edit copies a block of this many rows.
const ROWS: usize = 16;

/// The mask that the body was given, which others may share, and the edited blocks that replace its rows.
#[derive(Clone, Debug)]
pub(crate) struct Bitmap {
    original: Mask,
    /// Empty until the first edit. A block holds `ROWS` words of each stripe in turn.
    blocks: Vec<Option<Arc<[u64]>>>,
    /// What the edits have added to the original's digest. Summing a word costs more than editing it, so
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
                block.get(stripe as usize * ROWS + y as usize % ROWS).copied().unwrap_or(0)
            }
            _ => self.original.word(stripe, y),
        }
    }

    pub(super) fn get(&self, x: i64, y: i64) -> bool {
        self.word(x >> 6, y) >> (x & 63) & 1 == 1
    }

    /// Sets runs of pixels, which lie within the mask, and says how many changed.
    pub(super) fn set(&mut self, runs: &[Run], solid: bool) -> u64 {
        if self.original.has_digest() {
            self.digest();
        }
        let fill = if solid { u64::MAX } else { 0 };
        let by_block = runs.chunk_by(|a, b| a.0 as usize / ROWS == b.0 as usize / ROWS);
        // For the instruction that counts bits.
        by_block.map(|runs| dispatch!(Level::new(), _ => self.set_in_block(runs, fill))).sum()
    }

    #[inline(always)]
    fn set_in_block(&mut self, runs: &[Run], fill: u64) -> u64 {
        let changes =
            |(y, cols): &Run| words_of(cols).any(|(stripe, bits)| (self.word(stripe, *y) ^ fill) & bits != 0);
        let Some(first) = runs.iter().position(changes) else { return 0 };
        let (height, mut changed) = (self.size().1, 0);
        let block = block_to_edit(&mut self.blocks, &self.original, runs[0].0 as usize / ROWS);
        let mut digest = self.digest_of_edits.get_mut();
        for (y, cols) in &runs[first..] {
            for (stripe, bits) in words_of(cols) {
                let word = &mut block[stripe as usize * ROWS + *y as usize % ROWS];
                let flips = (*word ^ fill) & bits;
                if let Some(digest) = &mut digest {
                    **digest = digest.wrapping_add(digest_change(stripe, *y, height, *word, *word ^ flips));
                }
                *word ^= flips;
                changed += u64::from(flips.count_ones());
            }
        }
        changed
    }

    /// It depends only on which pixels are solid now.
    pub(super) fn digest(&self) -> u64 {
        self.original.digest().wrapping_add(*self.digest_of_edits.get_or_init(|| self.sum_edits()))
    }

    fn sum_edits(&self) -> u64 {
        let blocks =
            self.blocks.iter().enumerate().filter_map(|(number, block)| Some((number, block.as_ref()?)));
        digest::sum(blocks.flat_map(|(number, block)| {
            block.iter().enumerate().map(move |(at, &word)| {
                let (stripe, y) = place(number, at);
                digest_change(stripe, y, self.size().1, self.original.word(stripe, y), word)
            })
        }))
    }

    /// The mask that it was given, if there has been no edit.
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

/// Each stripe that some columns reach, with their bits in it.
#[inline(always)]
fn words_of(cols: &Range<i64>) -> impl Iterator<Item = (i64, u64)> + use<> {
    let (first, last) = (cols.start >> 6, (cols.end - 1) >> 6);
    let (left, right) = (u64::MAX << (cols.start & 63), u64::MAX >> (-cols.end & 63));
    (first..last + 1).map(move |stripe| {
        (
            stripe,
            if stripe == first { left } else { u64::MAX } & if stripe == last { right } else { u64::MAX },
        )
    })
}

/// The stripe and row of a block's word.
fn place(block: usize, at: usize) -> (i64, i64) {
    ((at / ROWS) as i64, (block * ROWS + at % ROWS) as i64)
}

fn block_to_edit<'a>(
    blocks: &'a mut Vec<Option<Arc<[u64]>>>,
    original: &Mask,
    number: usize,
) -> &'a mut [u64] {
    let (width, height) = original.size();
    blocks.resize((height as usize).div_ceil(ROWS), None);
    Arc::make_mut(blocks[number].get_or_insert_with(|| {
        let places = (0..width.div_ceil(64) as usize * ROWS).map(|at| place(number, at));
        places.map(|(stripe, y)| original.word(stripe, y)).collect()
    }))
}

/// What a word's edit adds to the digest.
#[inline]
fn digest_change(stripe: i64, y: i64, height: u32, old: u64, new: u64) -> u64 {
    let index = stripe as u64 * u64::from(height) + y as u64;
    word_digest(index, new).wrapping_sub(word_digest(index, old))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_set_their_pixels_and_the_digest_is_the_same_whenever_it_is_first_asked_for() {
        let mut dice = fastrand::Rng::with_seed(1);
        for first_asked in 0..20 {
            let mut pixels: Vec<Vec<_>> = (0..40).map(|_| (0..200).map(|_| dice.bool()).collect()).collect();
            let mask =
                |pixels: &[Vec<bool>]| Mask::from_fn(200, 40, |x, y| pixels[y as usize][x as usize]).unwrap();
            let mut bitmap = Bitmap::new(mask(&pixels));
            for edit in 0..20 {
                let run = |_| {
                    let start = dice.i64(0..200);
                    (dice.i64(0..40), start..dice.i64(start + 1..=200))
                };
                let (runs, solid, mut changed) = (Vec::from_iter((0..4).map(run)), edit % 2 == 0, 0);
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
