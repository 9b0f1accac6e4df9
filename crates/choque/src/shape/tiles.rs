//! A grid of tiles as one shape.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::cells::Cells;
use super::part::Part;
use super::{Placed, Shape};
use crate::exact::units::{self, PIXEL, RANGE};
use crate::exact::{Beam, Bounds, Cell, Lattice, Point, Units};
use crate::world::Digest;
use crate::{Error, Rect, Result, Side, Vector};

/// A grid of tile ids. Id 0 is empty; any other fills its cell unless it has [`shapes`](Self::shapes).
///
/// ```
/// use choque::{Polygon, Side, Tiles};
///
/// let ramp = Polygon::new([(0.0, 16.0), (16.0, 0.0), (16.0, 16.0)])?;
/// let rows = [[0, 0, 3], [0, 2, 1], [1, 1, 1]];
/// let ground = Tiles::new(&rows, (16.0, 16.0))?.shapes(2, [ramp])?.one_way(3, Side::Top);
/// # Ok::<(), choque::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tiles {
    /// In columns and rows as the caller counts them. `cells` counts from its corner.
    extent: Bounds,
    tile_size: Point,
    cells: Cells,
    special: Arc<BTreeMap<u32, Special>>,
    /// How far any tile's shape sticks out of its cell.
    overhang: Units,
}

/// How a tile differs from a plain block.
#[derive(Clone, Default)]
struct Special {
    parts: Option<Vec<Part>>,
    one_way: Option<Side>,
}

impl Tiles {
    /// Tiles from `rows[row][col]`. A tile's sides must be multiples of 1/256 px.
    pub fn new(rows: &[impl AsRef<[u32]>], tile_size: impl Vector) -> Result<Self> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let [cols, count] = [width, rows.len()].map(|count| i32::try_from(count).unwrap_or(i32::MAX));
        let mut tiles = Self::empty(Rect::new(0, 0, cols, count), tile_size)?;
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != width {
                let problem = format!("it has {} cells, but row 0 has {width}", row.len());
                return Err(Error::invalid(format_args!("row {index} of the grid"), problem));
            }
            tiles.cells.set_row(Point::new(0, index as i64), row);
        }
        Ok(tiles)
    }

    /// Empty tiles over an `extent` of columns and rows, which may start below 0. Memory is taken only for
    /// the ground that gets [filled](Self::fill).
    pub fn empty(extent: Rect<i32>, tile_size: impl Vector) -> Result<Self> {
        let Rect { x, y, w, h } = extent.checked("the grid's extent")?;
        let extent = Bounds::sized(Point::new(x.into(), y.into()), Point::new(w.into(), h.into()));
        let (width, height) = tile_size.xy();
        let tile_size = units::point("the tile size", tile_size)?;
        if tile_size.to_pixels() != (width, height)
            || !Bounds::new(Point::splat(1), RANGE.max).contains(Bounds::at(tile_size))
        {
            let limit = RANGE.max.x / PIXEL;
            let problem =
                format!("{width:?} by {height:?} px; each side must be a multiple of 1/256, up to {limit}");
            return Err(Error::invalid("the tile size", problem));
        }
        let mut tiles =
            Self { extent, tile_size, cells: Cells::new(Point::ZERO), special: Arc::default(), overhang: 0 };
        units::within("the grid", Bounds::sized(RANGE.min, tiles.bounds().size()), RANGE).map_err(|_| {
            let problem = format!(
                "{w} by {h} tiles of {width} by {height} px are more than {} px across",
                RANGE.size().x / PIXEL
            );
            Error::invalid("the grid", problem)
        })?;
        tiles.cells = Cells::new(extent.size());
        Ok(tiles)
    }

    /// Sets a block of cells, `width` across, whose top-left one is at `col` and `row`.
    pub fn fill(&mut self, col: i32, row: i32, width: usize, ids: &[u32]) -> Result<()> {
        if ids.is_empty() {
            return Ok(());
        }
        if !ids.len().is_multiple_of(width) {
            return Err(Error::invalid(
                "the block",
                format_args!("{} ids don't make rows of {width}", ids.len()),
            ));
        }
        let start = self.locate(col.into(), row.into())?;
        self.locate(i64::from(col) + width as i64 - 1, i64::from(row) + (ids.len() / width) as i64 - 1)?;
        for (down, row) in (0..).zip(ids.chunks(width)) {
            self.cells.set_row(start + Point::new(0, down), row);
        }
        Ok(())
    }

    /// Gives a tile its own shapes, placed from its cell's corner. They may stick out of the cell.
    /// With none, the tile is not solid.
    pub fn shapes(mut self, id: u32, shapes: impl IntoIterator<Item = impl Into<Shape>>) -> Result<Self> {
        let mut parts = Vec::new();
        Part::unpack(Shape::group(shapes), &mut parts)
            .map_err(|error| Error::invalid(format_args!("tile {id}"), error))?;
        for part in &parts {
            let beyond = (-part.bounds.min).zip(part.bounds.max - self.tile_size, Units::max);
            self.overhang = self.overhang.max(beyond.x.max(beyond.y));
        }
        Arc::make_mut(&mut self.special).entry(id).or_default().parts = Some(parts);
        Ok(self)
    }

    /// Makes a tile block only what enters through one face.
    pub fn one_way(mut self, id: u32, face: Side) -> Self {
        Arc::make_mut(&mut self.special).entry(id).or_default().one_way = Some(face);
        self
    }

    pub(super) fn get(&self, col: i32, row: i32) -> Result<u32> {
        self.locate(col.into(), row.into()).map(|cell| self.cells.get(cell))
    }

    fn locate(&self, col: i64, row: i64) -> Result<Point> {
        locate("cell", Point::new(col, row), self.extent)
    }

    /// The extent, from the corner of cell (0, 0).
    pub(super) fn bounds(&self) -> Bounds {
        self.lattice(Point::ZERO).bounds_of(self.extent)
    }

    pub(super) fn overhang(&self) -> Units {
        self.overhang
    }

    #[inline]
    fn lattice(&self, origin: Point) -> Lattice {
        let cells = Bounds::new(Point::ZERO, self.extent.size());
        Lattice { origin, cell_size: self.tile_size, cells, overhang: self.overhang }
    }

    #[inline(always)]
    pub(super) fn plain_cells(
        &self,
        corner: Point,
        area: Bounds,
        mut visit: impl FnMut(Bounds, (i32, i32)),
    ) -> bool {
        let (lattice, mut all_plain) = (self.lattice(corner), true);
        let window = lattice.cells_near(area);
        if window.has_area() && !self.cells.is_surely_empty(window) {
            self.cells.each_in(window, |at, id| {
                all_plain &= self.special(id).is_none();
                visit(lattice.bounds_of(Bounds::sized(at, Point::splat(1))), self.col_and_row(at));
            });
        }
        all_plain
    }

    /// The id is not even read if no tile is special.
    #[inline]
    fn special(&self, id: &u32) -> Option<&Special> {
        if self.special.is_empty() { None } else { self.special.get(id) }
    }

    #[inline]
    fn col_and_row(&self, at: Point) -> (i32, i32) {
        ((at.x + self.extent.min.x) as i32, (at.y + self.extent.min.y) as i32)
    }

    /// Visits the parts that the beam reaches, when the extent's corner is at `corner`.
    #[inline]
    pub(super) fn parts(&self, corner: Point, beam: &mut Beam, mut visit: impl FnMut(&mut Beam, Placed<'_>)) {
        let lattice = self.lattice(corner);
        self.cells.scan(lattice, beam, |beam, at, id| {
            let bounds = lattice.bounds_of(Bounds::sized(at, Point::splat(1)));
            let (special, (col, row)) = (self.special(id), self.col_and_row(at));
            let cell = Cell::Tile(col, row);
            let mut offer = |placed: Placed<'_>| {
                if beam.reaches(placed.bounds) {
                    visit(
                        beam,
                        Placed { cell, one_way: special.and_then(|special| special.one_way), ..placed },
                    );
                }
            };
            match special.and_then(|special| special.parts.as_ref()) {
                Some(parts) => parts.iter().for_each(|part| offer(part.placed(bounds.min))),
                None => offer(Placed::plain(bounds)),
            }
        });
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.bounds(self.extent);
        digest.point(self.tile_size);
        for (&id, special) in self.special.iter() {
            digest.word(id.into());
            digest.side(special.one_way);
            digest.word(special.parts.as_ref().map_or(u64::MAX, |parts| parts.len() as u64));
            special.parts.iter().flatten().for_each(|part| part.digest(digest));
        }
        self.cells.digest(digest);
    }
}

/// A cell, counted from the corner of the extent that must hold it.
pub(super) fn locate(noun: &str, cell: Point, extent: Bounds) -> Result<Point> {
    if extent.contains(Bounds::sized(cell, Point::splat(1))) {
        return Ok(cell - extent.min);
    }
    let (first, size) = (extent.min, extent.size());
    let problem =
        format!("it is outside the grid, which is {} by {} from ({}, {})", size.x, size.y, first.x, first.y);
    Err(Error::invalid(format_args!("{noun} ({}, {})", cell.x, cell.y), problem))
}

impl fmt::Debug for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, (width, height)) = (self.extent.size(), self.tile_size.to_pixels());
        write!(f, "Tiles({} by {}, each {width} by {height} px)", count.x, count.y)
    }
}
