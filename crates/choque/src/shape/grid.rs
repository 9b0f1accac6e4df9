//! Tiles and masks as grids of cells, to read and to edit.

use std::ops::Range;

use super::child::{Child, ShapeKind};
use super::compound::{Compound, Layout};
use super::tile_layer::TileLayer;
use super::tiles::locate;
use crate::error::Result;
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Lattice, Point};

/// A row of a grid, and at least one of its columns.
pub(crate) type Run = (i64, Range<i64>);

/// Where a compound's cells lie. The lattice counts them from (0, 0), which the caller knows as the cell `first`.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub(crate) lattice: Lattice,
    pub(crate) first: Point,
    pub(crate) is_mask: bool,
}

impl Grid {
    /// Turns the caller's column and row into the lattice's. A cell outside the grid is an error.
    pub(crate) fn locate(&self, col: i32, row: i32) -> Result<Point> {
        let extent = self.lattice.cells.shifted(self.first);
        locate(if self.is_mask { "pixel" } else { "cell" }, Point::new(col.into(), row.into()), extent)
    }
}

impl Compound {
    /// The grid of tiles or of one mask, when the body's box starts at `corner`. Any other compound has none.
    pub(crate) fn grid(&self, corner: Point) -> Option<Grid> {
        match &self.layout {
            Layout::Tiles(TileLayer { tiles, .. }) => Some(Grid {
                lattice: Lattice { overhang: 0, ..tiles.lattice(corner) },
                first: tiles.extent.min,
                is_mask: false,
            }),
            Layout::Children(children) => {
                let [Child { kind: ShapeKind::Mask(_), bounds }] = children[..] else { return None };
                let cells = Bounds::new(Point::ZERO, bounds.size().map(|size| size / PIXEL));
                let lattice = Lattice { origin: corner, cell_size: Point::splat(PIXEL), cells, overhang: 0 };
                Some(Grid { lattice, first: Point::ZERO, is_mask: true })
            }
        }
    }

    /// A tile's id, or 1 or 0 for a mask's pixel. The cell must be in its [`grid`](Self::grid).
    pub(crate) fn cell(&self, cell: Point) -> u32 {
        match &self.layout {
            Layout::Tiles(TileLayer { tiles, .. }) => tiles.cells.get(cell),
            Layout::Children(children) => {
                matches!(&children[0].kind, ShapeKind::Mask(mask) if mask.get(cell.x, cell.y)).into()
            }
        }
    }

    /// Sets runs of its grid's cells, and says how many changed. Any id but 0 makes a pixel solid.
    pub(crate) fn set_cells(&mut self, runs: &[Run], id: u32) -> u64 {
        self.forget_digest();
        match &mut self.layout {
            Layout::Tiles(layer) => runs.iter().map(|run| layer.set(run, id)).sum(),
            Layout::Children(children) => match &mut children[0].kind {
                ShapeKind::Mask(mask) => mask.set(runs, id != 0),
                _ => 0,
            },
        }
    }
}
