//! A body's tiles, ready to be searched.

use std::sync::Arc;

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::grid::Run;
use super::oversized::Oversized;
use super::tiles::Special;
use super::{Instance, Tiles};
use crate::exact::{Bounds, Cell, CellFinder, Lattice, Point, Quad, Region, Units};
use crate::side::Side;

#[derive(Clone, Debug)]
pub(crate) struct TileLayer {
    pub(super) tiles: Tiles,
    /// How far the tiles that aren't oversized stick out of their cells.
    overhang: Units,
    /// The overhang of each id that is oversized.
    oversized_ids: Arc<FxHashMap<u32, Units>>,
    oversized: Oversized,
    /// A bit for each id, modulo 64, whose tile is not a plain block.
    special_ids: u64,
    /// Finds the cells near an area, from the extent's corner. Unless the tiles' sides are powers of two, it gives only
    /// offsets.
    finder: CellFinder,
    has_binary_sides: bool,
    /// The last column and row, as column, row, column, row.
    last: [i32; 4],
}

/// A filled cell where it lies in the world.
#[derive(Clone, Copy)]
pub(crate) struct Tile<'a> {
    pub(crate) edges: [i32; 4],
    pub(crate) cell: Cell,
    special: Option<&'a Special>,
}

impl Tile<'_> {
    /// Whether the tile is a block that fills its cell and is not one-way.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        self.special.is_none()
    }

    #[inline(always)]
    pub(crate) fn children(&self, mut visit: impl FnMut(Instance<'_>)) {
        let (bounds, one_way) =
            (Bounds::unpack(self.edges), self.special.and_then(|special| special.one_way));
        let mut offer = |instance: Instance<'_>| visit(Instance { cell: self.cell, one_way, ..instance });
        match self.special.and_then(|special| special.children.as_ref()) {
            Some(children) => children.iter().for_each(|child| offer(child.instance(bounds.min))),
            None => offer(Instance::plain(bounds)),
        }
    }
}

impl TileLayer {
    pub(super) fn new(tiles: Tiles) -> Self {
        let (specials, side) = (&tiles.tileset.special, tiles.tile_size.x.max(tiles.tile_size.y));
        let overhangs = specials.iter().map(|(&id, special)| (id, special.overhang(tiles.tile_size)));
        let overhang =
            overhangs.clone().map(|it| it.1).filter(|&overhang| overhang <= side).fold(0, Units::max);
        let (bits, reach) = (tiles.tile_size.map(|side| side.ilog2().into()), Point::splat(overhang));
        let mut layer = Self {
            overhang,
            finder: CellFinder::new(Point::ZERO, bits, Bounds::new(-reach, reach - Point::splat(1))),
            has_binary_sides: bits.map(|bits| 1 << bits) == tiles.tile_size,
            last: Bounds::at(tiles.extent.size().map(|count| (count - 1).max(0))).packed(),
            oversized_ids: Arc::new(overhangs.filter(|&(_, overhang)| overhang > side).collect()),
            oversized: Oversized::default(),
            special_ids: specials.keys().fold(0, |bits, id| bits | 1 << (id % 64)),
            tiles,
        };
        layer
            .oversized_cells()
            .into_iter()
            .for_each(|(cell, overhang)| layer.oversized.insert(cell, overhang));
        layer
    }

    fn oversized_cells(&self) -> Vec<(Point, Units)> {
        let mut cells = Vec::new();
        if !self.oversized_ids.is_empty() {
            self.tiles
                .cells
                .each(|cell, id| cells.extend(self.oversized_ids.get(id).map(|&overhang| (cell, overhang))));
        }
        cells
    }

    /// Sets a run of cells, and says how many changed.
    pub(super) fn set(&mut self, (row, cols): &Run, id: u32) -> u64 {
        let (mut changed, overhang) = (0, |id: u32| self.oversized_ids.get(&id).copied().into_iter());
        for cell in cols.clone().map(|col| Point::new(col, *row)) {
            let old = self.tiles.cells.get(cell);
            if old != id {
                overhang(old).for_each(|overhang| self.oversized.remove(cell, overhang));
                overhang(id).for_each(|overhang| self.oversized.insert(cell, overhang));
                changed += 1;
            }
        }
        if changed > 0 {
            let ids = smallvec::SmallVec::<[u32; 32]>::from_elem(id, (cols.end - cols.start) as usize);
            self.tiles.cells.set_row(Point::new(cols.start, *row), &ids);
        }
        changed
    }

    #[inline(always)]
    fn lattice(&self, corner: Point) -> Lattice {
        Lattice { overhang: self.overhang, ..self.tiles.lattice(corner) }
    }

    /// Visits each tile near a small area. Returns false, and visits none, if the area is large or near an oversized
    /// tile.
    #[inline(always)]
    pub(super) fn near_tiles<S: Simd>(
        &self,
        simd: S,
        [x, y]: [i32; 2],
        area: Quad<S>,
        mut visit: impl FnMut(Tile<'_>),
    ) -> bool {
        let (corner, size) =
            (Quad::load_array(simd, [x, y, x, y]), Bounds::at(self.tiles.tile_size).packed());
        let window = self.window(simd, [x, y], area).to_array();
        let Some(mut bits) = self.tiles.cells.bits_in(window) else { return false };
        if !self.is_clear_of_oversized([x, y], area.to_array()) {
            return false;
        }
        while bits != 0 {
            let [col, row] = pop_cell(window, &mut bits);
            let edges =
                corner + Quad::load_array(simd, [col, row, col + 1, row + 1]) * Quad::load_array(simd, size);
            let at = Point::new(col.into(), row.into());
            let special = if self.special_ids == 0 { None } else { self.special(&self.tiles.cells.get(at)) };
            visit(Tile { edges: edges.to_array(), cell: self.tiles.cell(at), special });
        }
        true
    }

    /// The first and the last cell that an area may need, when the extent's corner is at `[x, y]`.
    #[inline(always)]
    pub(crate) fn window<S: Simd>(&self, simd: S, [x, y]: [i32; 2], area: Quad<S>) -> Quad<S> {
        let (area, size) =
            (area - Quad::load_array(simd, [x, y, x, y]), Bounds::at(self.tiles.tile_size).packed());
        let cells = match self.has_binary_sides {
            true => self.finder.cells(simd, area),
            false => Quad::load_array(simd, divided(self.finder.local(simd, area).max(0).to_array(), size)),
        };
        cells.max(0).min(Quad::load_array_ref(simd, &self.last))
    }

    /// A bit for each filled cell of a window, with a byte for each row. `None` unless they lie within 4 by 4 cells.
    #[inline(always)]
    pub(crate) fn filled_in(&self, window: [i32; 4]) -> Option<u32> {
        self.tiles.cells.bits_in(window).filter(|bits| bits & !0x0F0F_0F0F == 0).map(|bits| bits as u32)
    }

    pub(crate) fn has_special_tiles(&self) -> bool {
        self.special_ids != 0
    }

    /// For each side of a mover, those of the filled cells that are one-way and let it through there. `None` if any has
    /// a shape of its own.
    #[inline(always)]
    pub(crate) fn open_in(&self, window: [i32; 4], filled: u32) -> Option<[u32; 4]> {
        let (mut open, mut rest) = ([0; 4], u64::from(filled));
        while rest != 0 {
            let (bit, [col, row]) = (1 << rest.trailing_zeros(), pop_cell(window, &mut rest));
            let Some(special) = self.special(&self.tiles.cells.get(Point::new(col.into(), row.into())))
            else {
                continue;
            };
            let face = special.one_way.filter(|_| special.children.is_none())?;
            Side::ALL
                .into_iter()
                .filter(|&side| side != face.opposite())
                .for_each(|side| open[side as usize] |= bit);
        }
        Some(open)
    }

    /// The size of a tile, and the column and row of the first.
    pub(crate) fn measures(&self) -> [Point; 2] {
        [self.tiles.tile_size, self.tiles.extent.min]
    }

    pub(super) fn has_oversized(&self) -> bool {
        !self.oversized.is_empty()
    }

    #[inline(always)]
    fn is_clear_of_oversized(&self, [x, y]: [i32; 2], area: [i32; 4]) -> bool {
        self.oversized.is_empty()
            || !self.oversized.are_near(self.lattice(Point::new(x.into(), y.into())), Bounds::unpack(area))
    }

    /// How a tile differs from a plain block, if it does. The id is borrowed, so that it isn't loaded if no tile is
    /// special.
    #[inline(always)]
    fn special(&self, id: &u32) -> Option<&Special> {
        if self.special_ids == 0 || self.special_ids >> (id % 64) & 1 == 0 {
            None
        } else {
            self.tiles.special(*id)
        }
    }

    /// Visits the children that the region reaches, when the extent's corner is at `corner`.
    #[inline]
    pub(super) fn children(
        &self,
        corner: Point,
        region: &mut Region,
        mut visit: impl FnMut(&mut Region, Instance<'_>),
    ) {
        let lattice = self.lattice(corner);
        self.tiles.cells.scan(lattice, region, |region, at, id| {
            if self.oversized_ids.is_empty() || !self.oversized_ids.contains_key(id) {
                self.children_of(lattice, at, id, region, &mut visit);
            }
        });
        if !self.oversized.is_empty() {
            self.oversized_children(lattice, region, &mut visit);
        }
    }

    #[cold]
    fn oversized_children(
        &self,
        lattice: Lattice,
        region: &mut Region,
        mut visit: &mut dyn FnMut(&mut Region, Instance<'_>),
    ) {
        self.oversized.scan(lattice, region, &mut |region, at| {
            self.children_of(lattice, at, &self.tiles.cells.get(at), region, &mut visit);
        });
    }

    #[inline]
    fn children_of(
        &self,
        lattice: Lattice,
        at: Point,
        id: &u32,
        region: &mut Region,
        visit: &mut impl FnMut(&mut Region, Instance<'_>),
    ) {
        let edges = lattice.bounds_of(Bounds::sized(at, Point::splat(1))).packed();
        Tile { edges, cell: self.tiles.cell(at), special: self.special(id) }.children(|instance| {
            if region.reaches(instance.bounds) {
                visit(region, instance);
            }
        });
    }

    #[cfg(feature = "validate")]
    pub(super) fn validate(&self) {
        self.tiles.validate();
        self.oversized.validate(&self.oversized_cells());
    }
}

#[inline(always)]
fn divided(lengths: [i32; 4], sides: [i32; 4]) -> [i32; 4] {
    std::array::from_fn(|at| (lengths[at] as u32 / sides[at] as u32) as i32)
}

/// Clears the lowest of a window's bits, and gives that cell's column and row.
#[inline(always)]
fn pop_cell([left, top, ..]: [i32; 4], bits: &mut u64) -> [i32; 2] {
    let bit = bits.trailing_zeros();
    *bits &= *bits - 1;
    [left + (bit % 8) as i32, top + (bit / 8) as i32]
}
