//! A layer's cells. They are decoded once, into the form that the world shares.

use std::collections::{BTreeMap, BTreeSet};

use choque::{Rect, Tiles};

use super::histogram::Histogram;
use super::lattice::Lattice;
use super::outline::check_reach;
use crate::affine::{Affine, Point, around, corners};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

/// `Tiles` stores squares of this many cells a side, and only those that are not empty.
const SQUARE: i32 = 32;
const SQUARE_COST: usize = 4 * 32 * 32 + 256;
/// Its first page of squares.
const GRID_COST: usize = 10 << 10;
/// Its index has two bytes for each square, empty or not, up to this many.
const MAX_INDEXED_SQUARES: usize = 1 << 14;

#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) tiles: Tiles,
    pub(crate) lattice: Lattice,
    /// The columns and rows that the file has data for. None is empty.
    pub(crate) blocks: Vec<Rect<i32>>,
}

impl Grid {
    /// 0 outside the grid.
    pub(crate) fn get(&self, [col, row]: [i32; 2]) -> u32 {
        self.tiles.get(col, row).unwrap_or(0)
    }

    /// The column, row and id of each cell that is not empty, block by block.
    pub(crate) fn cells(&self) -> impl Iterator<Item = ([i32; 2], u32)> {
        let places = self.blocks.iter().flat_map(|&Rect { x, y, w, h }| {
            (y..y + h).flat_map(move |row| (x..x + w).map(move |col| [col, row]))
        });
        places.map(|at| (at, self.get(at))).filter(|&(_, id)| id != 0)
    }

    pub(crate) fn pixels(&self, cells: Rect<i32>) -> Rect {
        self.lattice.pixels(cells.into())
    }
}

/// The columns and rows that cover all the blocks.
pub(crate) fn extent(blocks: &[Rect<i32>]) -> Rect<i32> {
    around(blocks.iter().flat_map(|&block| corners(block.into()))).unwrap_or_default().ints()
}

/// Counts a block's cells against their limit, and checks the block's reach.
pub(crate) fn check_cells(
    block: Rect,
    lattice: Lattice,
    offset: Point,
    budget: &Budget,
) -> Outcome<Rect<i32>> {
    let Rect { x, y, w, h } = block;
    budget.count_cells(w, h)?;
    if x.fract() != 0.0 || y.fract() != 0.0 {
        refuse!("cells start at {x}, {y}, which are not whole numbers");
    }
    check_reach(Affine::scale(lattice.cell).cover(block))?;
    check_reach(Affine::shift(offset).cover(lattice.pixels(block)))?;
    Ok(Rect::new(x as i32, y as i32, w as i32, h as i32))
}

pub(crate) struct GridBuilder<'a> {
    grid: Grid,
    /// The first column and row, from which squares are counted.
    corner: [i32; 2],
    charged: BTreeSet<[i32; 2]>,
    histogram: Histogram<'a>,
    budget: &'a Budget,
}

impl<'a> GridBuilder<'a> {
    pub(crate) fn new(
        blocks: Vec<Rect<i32>>,
        lattice: Lattice,
        budget: &'a Budget,
    ) -> Outcome<GridBuilder<'a>> {
        let extent = extent(&blocks);
        let squares = [extent.w, extent.h].map(|cells| (cells / SQUARE) as usize + 1);
        budget.charge(GRID_COST + 2 * squares[0].saturating_mul(squares[1]).min(MAX_INDEXED_SQUARES))?;
        let histogram =
            Histogram::new(blocks.iter().map(|block| block.w as usize * block.h as usize).sum(), budget);
        let grid = Grid { tiles: Tiles::empty(extent, lattice.cell)?, lattice, blocks };
        let (corner, charged) = ([extent.x, extent.y], BTreeSet::new());
        Ok(GridBuilder { grid, corner, charged, histogram, budget })
    }

    /// Sets whole rows of `width` cells, from the column and row `at`.
    pub(crate) fn fill(&mut self, at: [i32; 2], width: usize, ids: &[u32]) -> Outcome<()> {
        self.charge_squares(at, width, ids)?;
        self.histogram.count(ids)?;
        Ok(self.grid.tiles.fill(at[0], at[1], width, ids)?)
    }

    fn charge_squares(&mut self, at: [i32; 2], width: usize, ids: &[u32]) -> Outcome<()> {
        // Each square along an axis, with the cells of `ids` that lie in it.
        let spans = |axis: usize, length: usize| {
            let (start, length) = (at[axis] - self.corner[axis], length as i32);
            let cell = move |square: i32| (square * SQUARE - start).clamp(0, length) as usize;
            (start / SQUARE..=(start + length - 1) / SQUARE).map(move |at| (at, cell(at)..cell(at + 1)))
        };
        let (across, down) = (spans(0, width), spans(1, ids.len() / width));
        for (y, rows) in down {
            for (x, cols) in across.clone() {
                let is_filled = |row: usize| ids[row * width..][cols.clone()].iter().any(|&id| id != 0);
                if rows.clone().any(is_filled) && self.charged.insert([x, y]) {
                    self.budget.charge(SQUARE_COST)?;
                }
            }
        }
        Ok(())
    }

    /// The grid, and how many cells hold each id.
    pub(crate) fn finish(self) -> Outcome<(Grid, BTreeMap<u32, u64>)> {
        Ok((self.grid, self.histogram.totals()?))
    }
}
