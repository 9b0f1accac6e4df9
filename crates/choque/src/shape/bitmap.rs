//! A body's mask, which can be dug at the cost of the rows that change.

use std::ops::Range;
use std::sync::Arc;

use crate::picture::{Mask, word_digest};

/// An edit copies a block of this many rows.
const ROWS: usize = 16;

/// The mask that the body was given, which others may share, and the edited blocks that replace its rows.
#[derive(Clone, Debug)]
pub(crate) struct Bitmap {
    original: Mask,
    /// Empty until the first edit. A block holds `ROWS` words of each stripe in turn.
    blocks: Vec<Option<Arc<[u64]>>>,
    /// What the edits have added to the original's digest.
    digest_of_edits: u64,
}

impl Bitmap {
    pub(super) fn new(original: Mask) -> Self {
        Self { original, blocks: Vec::new(), digest_of_edits: 0 }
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

    /// Sets some pixels of a row, which lie within the mask, and says how many changed.
    pub(super) fn set(&mut self, y: i64, cols: Range<i64>, solid: bool) -> u64 {
        let changed = (cols.start >> 6..=(cols.end - 1) >> 6).map(|stripe| {
            let (first, end) = ((cols.start - stripe * 64).max(0), (cols.end - stripe * 64).min(64));
            let (old, bits) = (self.word(stripe, y), u64::MAX >> (64 - (end - first)) << first);
            let new = if solid { old | bits } else { old & !bits };
            if new != old {
                self.set_word(stripe, y, new);
            }
            u64::from((old ^ new).count_ones())
        });
        changed.sum()
    }

    fn set_word(&mut self, stripe: i64, y: i64, word: u64) {
        let ((width, height), row) = (self.size(), y as usize % ROWS);
        self.blocks.resize((height as usize).div_ceil(ROWS), None);
        let block = self.blocks[y as usize / ROWS].get_or_insert_with(|| {
            let word =
                |at: usize| self.original.word((at / ROWS) as i64, y - row as i64 + (at % ROWS) as i64);
            (0..width.div_ceil(64) as usize * ROWS).map(word).collect()
        });
        let old = std::mem::replace(&mut Arc::make_mut(block)[stripe as usize * ROWS + row], word);
        let [old, new] =
            [old, word].map(|word| word_digest(stripe as u64 * u64::from(height) + y as u64, word));
        self.digest_of_edits = self.digest_of_edits.wrapping_sub(old).wrapping_add(new);
    }

    /// It depends only on which pixels are solid now.
    pub(super) fn digest(&self) -> u64 {
        self.original.digest().wrapping_add(self.digest_of_edits)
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
