//! LDtk's slope values, which say nothing of the way that they rise. The solid cells beside them do.
//!
//! ```text
//!   . s s #      . _ / #
//!   # # # #      # # # #
//! ```

use choque::Rect;

use crate::affine::{Point, corners};
use crate::map::Grid;

/// Cells of one slope value that lie side by side.
pub(super) struct Run {
    pub(super) id: u32,
    pub(super) cells: Rect<i32>,
    /// In the layer's pixels. There is none unless just one of its ends is solid.
    pub(super) triangle: Option<Vec<Point>>,
}

pub(super) fn runs(
    grid: &Grid,
    is_slope: impl Fn(u32) -> bool,
    is_block: impl Fn(u32) -> bool,
) -> impl Iterator<Item = Run> {
    let firsts = grid.cells().filter(move |&([col, row], id)| is_slope(id) && grid.get([col - 1, row]) != id);
    firsts.map(move |([col, row], id)| {
        let length = (col..).take_while(|&col| grid.get([col, row]) == id).count() as i32;
        let has_block = |row: i32| (col..col + length).any(|col| is_block(grid.get([col, row])));
        let hangs = has_block(row - 1) && !has_block(row + 1);
        let cells = Rect::new(col, row, length, 1);
        // The corner that is cut off, clockwise from the top left.
        let cut = match [col - 1, col + length].map(|col| is_block(grid.get([col, row]))) {
            [false, true] => Some(if hangs { 3 } else { 0 }),
            [true, false] => Some(if hangs { 2 } else { 1 }),
            _ => None,
        };
        let triangle =
            |cut: usize| (1..4).map(|step| corners(grid.pixels(cells))[(cut + step) % 4]).collect();
        Run { id, cells, triangle: cut.map(triangle) }
    })
}
