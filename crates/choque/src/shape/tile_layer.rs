//! A body's tiles, ready to be searched.

use std::sync::{Arc, OnceLock};

use fearless_simd::prelude::*;
use rustc_hash::FxHashMap;

use super::bands::Bands;
use super::cells::SIDE;
use super::grid::Run;
use super::oversized::Oversized;
use super::tiles::Special;
use super::{Instance, ShapeKind, Tiles};
use crate::exact::{Bounds, Cell, CellFinder, Lattice, Point, Quad, Quads, Region, Units};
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
    /// The cells that are filled, and those that may be special. The first search makes them, unless the layer is huge.
    bands: OnceLock<Option<[Bands; 2]>>,
}

/// A filled cell where it lies in the world.
#[derive(Clone, Copy)]
pub(crate) struct Tile<'a> {
    pub(crate) edges: [i32; 4],
    pub(crate) cell: Cell,
    special: Option<&'a Special>,
}

/// The tiles of a window that are not plain blocks. Each set has a bit for a cell, and a byte for a row.
#[derive(Default)]
pub(crate) struct TileKinds {
    /// For each side of a mover, the one-way blocks that let it through there.
    pub(crate) open: [u32; 4],
    /// Those with a shape of their own, and of those the ones that are not all boxes.
    pub(crate) shaped: u32,
    pub(crate) uneven: u32,
    /// The ramps from corner to corner that are high on the left, and those that are high on the right.
    pub(crate) ramps: [u32; 2],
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
            bands: OnceLock::new(),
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
                if let Some(Some([filled, special])) = self.bands.get_mut() {
                    filled.set(cell, id != 0);
                    if self.special_ids != 0 {
                        special.set(cell, self.special_ids >> (id % 64) & 1 == 1);
                    }
                }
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
    fn bands(&self) -> Option<&[Bands; 2]> {
        self.bands.get_or_init(|| self.new_bands()).as_ref()
    }

    #[cold]
    fn new_bands(&self) -> Option<[Bands; 2]> {
        let (size, chunks) = (self.tiles.extent.size(), || self.tiles.cells.filled_chunks());
        let padded = size.map(|cells| cells + SIDE);
        if padded.x * padded.y > Bands::MAX_CELLS {
            return None;
        }
        let special_in = |ids: &[u32], row: usize| {
            let ids = ids[row * SIDE as usize..][..SIDE as usize].iter().enumerate();
            ids.fold(0, |bits, (col, id)| bits | ((self.special_ids >> (id % 64)) as u32 & 1) << col)
        };
        let specials = chunks().filter(|_| self.special_ids != 0);
        let mut specials = specials.map(|(at, _, ids)| (at, std::array::from_fn(|row| special_in(ids, row))));
        Some([
            Bands::new(size, &mut chunks().map(|(at, &filled, _)| (at, filled))),
            Bands::new(if self.special_ids == 0 { Point::ZERO } else { size }, &mut specials),
        ])
    }

    /// A bit for each filled cell of a window, with a byte for each row. `None` if it is more than 8 cells on a side.
    #[inline(always)]
    fn bits_in(&self, window: [i32; 4]) -> Option<u64> {
        if let Some([filled, _]) = self.bands()
            && let Some(bits) = filled.window(window)
        {
            return Some(bits.into());
        }
        self.tiles.cells.bits_in(window)
    }

    /// Those cells of a window that may be special, and perhaps some that are empty.
    #[inline(always)]
    fn specials_in(&self, window: [i32; 4]) -> u64 {
        match self.bands() {
            Some([_, special]) => special.window(window).map_or(u64::MAX, u64::from),
            None => u64::MAX,
        }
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
        let Some(mut bits) = self.bits_in(window) else { return false };
        if !self.is_clear_of_oversized([x, y], area.to_array()) {
            return false;
        }
        let specials = if self.special_ids == 0 { 0 } else { self.specials_in(window) };
        while bits != 0 {
            let is_plain = specials >> bits.trailing_zeros() & 1 == 0;
            let [col, row] = pop_cell(window, &mut bits);
            let edges =
                corner + Quad::load_array(simd, [col, row, col + 1, row + 1]) * Quad::load_array(simd, size);
            let at = Point::new(col.into(), row.into());
            let special = if is_plain { None } else { self.special(&self.tiles.cells.get(at)) };
            visit(Tile { edges: edges.to_array(), cell: self.tiles.cell(at), special });
        }
        true
    }

    /// The first and the last cell that an area may need, when the extent's corner is at `[x, y]`.
    #[inline(always)]
    pub(crate) fn window<S: Simd, Q: Quads<S>>(&self, simd: S, [x, y]: [i32; 2], area: Q) -> Q {
        let area = area - Q::repeating(simd, [x, y, x, y]);
        let mut cells = self.finder.cells(simd, area);
        if !self.has_binary_sides {
            let sides = [self.tiles.tile_size.x as u32, self.tiles.tile_size.y as u32];
            cells = self.finder.local(simd, area).max(0);
            for (at, length) in cells.as_mut_slice().iter_mut().enumerate() {
                *length = (*length as u32 / sides[at % 2]) as i32;
            }
        }
        cells.max(0).min(Q::repeating(simd, self.last))
    }

    /// Finds a bit for each filled cell of each of up to 64 windows, with a byte for each row. Gives a bit for each window
    /// that has any, and for each whose cells don't lie within 4 by 4.
    #[inline(always)]
    pub(crate) fn filled_in(&self, windows: &[[i32; 4]], filled: &mut [u32]) -> [u64; 2] {
        let (bands, mut any, mut too_large) = (self.bands(), 0, 0);
        for (at, (&window, filled)) in windows.iter().zip(filled).enumerate().rev() {
            *filled = match bands.and_then(|[bands, _]| bands.window(window)) {
                Some(bits) => bits,
                None => {
                    let bits = self.tiles.cells.bits_in(window).unwrap_or(u64::MAX);
                    too_large |= u64::from(bits & !0x0F0F_0F0F != 0) << at;
                    bits as u32
                }
            };
            any = any << 1 | u64::from(*filled != 0);
        }
        [any, too_large]
    }

    /// Whether a small box overlaps a tile, if no tile's own shape has a say. The extent's corner is at `corner`.
    #[inline(always)]
    pub(crate) fn is_surely_overlapped(&self, corner: Point, rect: Bounds) -> Option<bool> {
        let cells = self.lattice(corner).cells_near(rect);
        let window =
            cells.has_area().then(|| Bounds::new(cells.min, cells.max - Point::splat(1)).packed())?;
        let filled = self.bands().filter(|_| !self.has_oversized())?[0].window(window)?;
        (self.special_ids == 0
            || filled == 0
            || (self.overhang == 0 && u64::from(filled) & !self.specials_in(window) != 0))
            .then_some(filled != 0)
    }

    pub(crate) fn has_special_tiles(&self) -> bool {
        self.special_ids != 0
    }

    /// How the filled cells of a window differ from plain blocks.
    #[inline(always)]
    pub(crate) fn kinds_in(&self, window: [i32; 4], filled: u32) -> TileKinds {
        let (mut kinds, mut rest) = (TileKinds::default(), u64::from(filled) & self.specials_in(window));
        while rest != 0 {
            let (bit, [col, row]) = (1 << rest.trailing_zeros(), pop_cell(window, &mut rest));
            match self.special(&self.tiles.cells.get(Point::new(col.into(), row.into()))) {
                None => {}
                Some(Special { children: None, one_way: Some(face) }) => {
                    let sides = Side::ALL.into_iter().filter(|&side| side != face.opposite());
                    sides.for_each(|side| kinds.open[side as usize] |= bit);
                }
                Some(special @ Special { children, .. }) => {
                    let are_boxes = children.iter().flatten().all(|it| matches!(it.kind, ShapeKind::Box));
                    kinds.shaped |= bit;
                    kinds.uneven |= if are_boxes { 0 } else { bit };
                    if let Some(normal) = special.ramp(self.tiles.tile_size) {
                        kinds.ramps[usize::from(normal.x < 0)] |= bit;
                    }
                }
            }
        }
        kinds
    }

    /// The size of a tile, and the column and row of the first.
    pub(crate) fn measures(&self) -> [Point; 2] {
        [self.tiles.tile_size, self.tiles.extent.min]
    }

    pub(crate) fn has_oversized(&self) -> bool {
        !self.oversized.is_empty()
    }

    #[inline(always)]
    pub(crate) fn is_clear_of_oversized(&self, [x, y]: [i32; 2], area: [i32; 4]) -> bool {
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
        if let (Some(Some([filled, special])), Some([fresh, _])) = (self.bands.get(), self.new_bands()) {
            assert_eq!(*filled, fresh);
            self.tiles.cells.each(|cell, id| {
                assert!(self.special(id).is_none() || special.window(Bounds::at(cell).packed()) == Some(1));
            });
        }
        self.oversized.validate(&self.oversized_cells());
    }
}

/// Clears the lowest of a window's bits, and gives that cell's column and row.
#[inline(always)]
fn pop_cell([left, top, ..]: [i32; 4], bits: &mut u64) -> [i32; 2] {
    let bit = bits.trailing_zeros();
    *bits &= *bits - 1;
    [left + (bit % 8) as i32, top + (bit / 8) as i32]
}
