//! A bit for each cell of a grid, laid out so that the few cells around a mover are one load.
//!
//! ```text
//!  columns  0 1 2 3 4 5 6 7 8 9 . .     A band is a byte for each row. Bands overlap by half, so any
//!  band 0   [-------------]             five columns lie within one.
//!  band 1           [-------------]
//! ```

use std::sync::Arc;

use super::cells::SIDE;
use crate::exact::Point;

/// A band starts at every so many columns.
const STEP: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bands {
    /// The length of a band, which has room for whole chunks and for a last load.
    stride: usize,
    bytes: Arc<[u8]>,
}

impl Bands {
    /// The most cells. Beyond that, the first edit of a world's copy would take too long to copy them.
    pub(super) const MAX_CELLS: i64 = 1 << 21;

    /// From the place of each chunk, and its rows of bits.
    pub(super) fn new(size: Point, chunks: &mut dyn Iterator<Item = (Point, [u32; SIDE as usize])>) -> Self {
        let [width, height] = [size.x, size.y].map(|cells| (cells as usize).next_multiple_of(SIDE as usize));
        let (stride, mut bytes) = (height + 8, vec![0; (width / STEP).max(1) * (height + 8)]);
        for (at, rows) in chunks {
            let (left, top) = ((at.x * SIDE) as usize, (at.y * SIDE) as usize);
            for first in (left.saturating_sub(STEP)..left + SIDE as usize).step_by(STEP) {
                for (byte, row) in bytes[first / STEP * stride + top..].iter_mut().zip(rows) {
                    *byte |= (u64::from(row) << STEP >> (first + STEP - left)) as u8;
                }
            }
        }
        Self { stride, bytes: bytes.into() }
    }

    pub(super) fn set(&mut self, cell: Point, is_set: bool) {
        let (col, row, bytes) = (cell.x as usize, cell.y as usize, Arc::make_mut(&mut self.bytes));
        for band in (col / STEP).saturating_sub(1)..=col / STEP {
            let (byte, bit) = (&mut bytes[band * self.stride + row], col - band * STEP);
            *byte = *byte & !(1 << bit) | u8::from(is_set) << bit;
        }
    }

    /// The bits of a window, with a byte for each row. It includes its last column and row. `None` if it is more than 4
    /// cells on a side.
    #[inline(always)]
    pub(super) fn window(&self, window: [i32; 4]) -> Option<u32> {
        let [left, top, right, bottom] = window.map(|at| at as u32 as usize);
        let (across, down, at) = (right - left, bottom - top, left / STEP * self.stride + top);
        let rows = u32::from_le_bytes(self.bytes.get(at..at + 4)?.try_into().ok()?);
        (across | down < 4).then(|| rows >> (left % STEP) & WANTED[down % 4][across % 4])
    }
}

/// The bits of a window of each height and width, less one.
const WANTED: [[u32; 4]; 4] = [
    [0x01, 0x03, 0x07, 0x0F],
    [0x0101, 0x0303, 0x0707, 0x0F0F],
    [0x01_0101, 0x03_0303, 0x07_0707, 0x0F_0F0F],
    [0x0101_0101, 0x0303_0303, 0x0707_0707, 0x0F0F_0F0F],
];
