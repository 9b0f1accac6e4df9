//! Random tiles and masks, each made twice: for the library, and for the twin.

use choque::{Mask, Rect, Shape, Side, Tiles};

use crate::dice::{Dice, within_limits};
use crate::geometry::{Convex, PX, Xy, add, pixels, sub};
use crate::shapes::polygon;
use crate::twin::{Grid, Tileset, Twin};

/// The library keeps tiles in chunks of this many a side.
const CHUNK: i64 = 32;

impl Dice {
    pub(crate) fn small_grid(&mut self, corner: Xy) -> (Shape, Twin) {
        let tileset =
            self.one_of(&[Tileset::Mask, Tileset::Mask, Tileset::Blocks, Tileset::Shaped, Tileset::Shaped]);
        let count = [(); 2]
            .map(|()| if tileset == Tileset::Mask { 2 * self.rng.i64(1..5) } else { self.rng.i64(1..6) });
        let mut grid = self.empty_grid(tileset, count, 4 * PX);
        self.scatter(&mut grid, [0, 0], count);
        build(grid, corner)
    }

    /// A mask that is wider than one or two words, and taller than the 16 rows that are searched at once.
    pub(crate) fn large_mask(&mut self, place: Xy) -> (Shape, Twin) {
        let count = [2 * self.rng.i64(33..100), 2 * self.rng.i64(9..24)];
        let mut grid = self.empty_grid(Tileset::Mask, count, PX);
        for _ in 0..self.rng.u8(4..16) {
            let size = [self.one_of(&[3, 12, 150]), 6].map(|most| self.rng.i64(1..=most));
            let start = self.patch_start(count, size, [64, 16]);
            let is_noisy = size[0] < 20 && self.rng.bool();
            for cell in cells(&grid, start, size) {
                grid.set(cell, u32::from(!is_noisy || self.rng.bool()));
            }
        }
        let corner = self.corner_around(place, &grid);
        build(grid, corner)
    }

    /// Tiles over a few chunks, or over so many that the library lists only those in use.
    pub(crate) fn large_tiles(&mut self, place: Xy) -> (Shape, Twin) {
        let tileset = self.one_of(&[Tileset::Blocks, Tileset::Shaped]);
        let is_huge = self.one_in(3);
        let count =
            [(); 2].map(|()| if is_huge { self.rng.i64(4200..40_000) } else { self.rng.i64(33..100) });
        let mut grid = self.empty_grid(tileset, count, 8 * PX);
        if is_huge || self.rng.bool() {
            grid.first = count.map(|count| self.rng.i64(-count - 40..40));
        }
        let corner = self.corner_around(place, &grid);
        for patch in 0..self.rng.u8(4..14) {
            let size = [(); 2].map(|()| self.rng.i64(1..12));
            // Most of a huge grid is outside the arena, where only long rays and moves go.
            let start = if is_huge && patch > 1 {
                let near = sub(grid.cell_near(sub(self.place(), corner)), grid.first);
                add(near.map(|at| at / CHUNK * CHUNK), self.patch_start([CHUNK; 2], size, [CHUNK; 2]))
            } else {
                self.patch_start(count, size, [CHUNK; 2])
            };
            self.scatter(&mut grid, start, size);
        }
        build(grid, corner)
    }

    fn empty_grid(&mut self, tileset: Tileset, count: Xy, largest_cell: i64) -> Grid {
        let cell_size =
            [(); 2].map(|()| if tileset == Tileset::Mask { PX } else { self.length(PX, largest_cell) });
        Grid { tileset, first: [0, 0], count, cell_size, ids: Default::default() }
    }

    /// On each axis, half of all patches lie across a seam, or end or start at one.
    fn patch_start(&mut self, count: Xy, size: Xy, seams: Xy) -> Xy {
        [0, 1].map(|axis| match self.rng.i64(0..count[axis]) {
            at if self.rng.bool() => at,
            at => (at / seams[axis]).max(1) * seams[axis] - self.rng.i64(0..=size[axis]),
        })
    }

    fn scatter(&mut self, grid: &mut Grid, start: Xy, size: Xy) {
        for cell in cells(grid, start, size) {
            grid.set(cell, self.tile_id());
        }
    }

    /// A corner from which the grid covers a place, as far as the limits allow.
    fn corner_around(&mut self, place: Xy, grid: &Grid) -> Xy {
        within_limits(sub(place, grid.size().map(|size| self.length(0, size))), grid.size())
    }
}

/// The columns and rows of a patch, as far as it is in the grid. `start` counts from the grid's corner.
fn cells(grid: &Grid, start: Xy, size: Xy) -> impl Iterator<Item = Xy> + use<> {
    let [cols, rows] =
        [0, 1].map(|axis| start[axis].max(0)..(start[axis] + size[axis]).min(grid.count[axis]));
    let first = grid.first;
    rows.flat_map(move |row| cols.clone().map(move |col| add(first, [col, row])))
}

fn build(grid: Grid, corner: Xy) -> (Shape, Twin) {
    let [cols, rows] = grid.count.map(|count| count as u32);
    let shape: Shape = match grid.tileset {
        Tileset::Mask => {
            Mask::from_fn(cols, rows, |x, y| grid.get([x.into(), y.into()]) != 0).unwrap().into()
        }
        Tileset::Blocks => blocks(&grid).into(),
        Tileset::Shaped => {
            let [w, h] = grid.cell_size;
            let (slab, ramp) = (Convex::rect([-PX, 0], [w + 2 * PX, PX]), polygon(&[[0, h], [w, 0], [w, h]]));
            let tiles = blocks(&grid).one_way(2, Side::Top).shapes(3, [slab.pixels()]).unwrap();
            tiles.shapes(4, [ramp]).unwrap().into()
        }
    };
    let origin = [0, 1].map(|axis| corner[axis] - grid.first[axis] * grid.cell_size[axis]);
    (shape.at(pixels(origin)), Twin::of_grid(grid, corner))
}

/// From whole rows if the grid starts at (0, 0) and is not huge, and otherwise a cell at a time.
fn blocks(grid: &Grid) -> Tiles {
    let ([x, y], [cols, rows]) = (grid.first, grid.count);
    if grid.first == [0, 0] && cols < 1000 {
        let row = |row| (0..cols).map(|col| grid.get([col, row])).collect::<Vec<_>>();
        return Tiles::new(&(0..rows).map(row).collect::<Vec<_>>(), pixels(grid.cell_size)).unwrap();
    }
    let extent = Rect::from([x, y, cols, rows].map(|value| value as i32));
    let mut tiles = Tiles::empty(extent, pixels(grid.cell_size)).unwrap();
    for (&(row, col), &id) in &grid.ids {
        tiles.fill(col as i32, row as i32, 1, &[id]).unwrap();
    }
    tiles
}
