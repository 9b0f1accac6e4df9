//! A grid of tiles as one shape.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Shape;
use super::cells::Cells;
use super::child::{Child, ShapeKind};
use crate::boxes::Rect;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::exact::units::{self, PIXEL, RANGE};
use crate::exact::{Bounds, Cell, Lattice, Point, Units};
use crate::side::Side;
use crate::vector::Vector;

/// Tiled keeps a tile's flips in these bits of its id.
const FLIP_BITS: u32 = 0xf << 28;

/// A grid of tile ids. Id 0 is empty; any other fills its cell unless it has [`shapes`](Self::shapes).
///
/// A flip, which is an id with any of its top four bits set, is not solid if its tile is not. It is one-way if its
/// tile is a one-way block. Shapes are never flipped, so give a flip its own.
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
    /// The grid's columns and rows, as the caller counts them. `cells` counts from this box's corner.
    pub(super) extent: Bounds,
    pub(super) tile_size: Point,
    pub(super) cells: Cells,
    pub(super) tileset: Arc<Tileset>,
    /// How far any tile's shape sticks out of its cell.
    overhang: Units,
}

#[derive(Clone, Default)]
pub(super) struct Tileset {
    pub(super) special: BTreeMap<u32, Special>,
    digest: OnceLock<u64>,
}

/// How a tile differs from a plain block.
#[derive(Clone, Default)]
pub(super) struct Special {
    pub(super) children: Option<Vec<Child>>,
    pub(super) one_way: Option<Side>,
}

impl Special {
    /// The normal of its slope, if it is a floor that fills half its cell, from corner to corner.
    #[inline]
    pub(super) fn ramp(&self, tile_size: Point) -> Option<Point> {
        let [Child { bounds, kind: ShapeKind::Polygon(polygon) }] = self.children.as_deref()? else {
            return None;
        };
        let is_whole = self.one_way.is_none() && *bounds == Bounds::sized(Point::ZERO, tile_size);
        polygon.hypotenuse().filter(|normal| is_whole && normal.y < 0)
    }

    pub(super) fn overhang(&self, tile_size: Point) -> Units {
        let beyond = |child: &Child| (-child.bounds.min).zip(child.bounds.max - tile_size, Units::max);
        self.children.iter().flatten().map(beyond).fold(0, |most, beyond| most.max(beyond.x).max(beyond.y))
    }
}

impl Tiles {
    /// Tiles from `rows[row][col]`. A tile's sides must be multiples of 1/256 px.
    pub fn new<T>(rows: &[impl AsRef<[u32]>], tile_size: impl Vector<T>) -> Result<Self> {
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
    /// the cells that get [filled](Self::fill).
    pub fn empty<T>(extent: Rect<i32>, tile_size: impl Vector<T>) -> Result<Self> {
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
            Self { extent, tile_size, cells: Cells::new(Point::ZERO), tileset: Arc::default(), overhang: 0 };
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
        let mut children = Vec::new();
        Child::flatten(Shape::group(shapes), &mut children)
            .map_err(|error| Error::invalid(format_args!("tile {id}"), error))?;
        let one_way = self.tileset.special.get(&id).and_then(|special| special.one_way);
        self.set_special(id, Special { children: Some(children), one_way });
        Ok(self)
    }

    /// Makes a tile block only what enters through one face.
    pub fn one_way(mut self, id: u32, face: Side) -> Self {
        let children = self.tileset.special.get(&id).and_then(|special| special.children.clone());
        self.set_special(id, Special { children, one_way: Some(face) });
        self
    }

    /// These cells, with the shapes and faces of `other`, which they share and don't copy.
    #[doc(hidden)]
    pub fn with_tiles_of(self, other: &Self) -> Result<Self> {
        if self.tile_size != other.tile_size {
            return Err(Error::invalid("the tile size", "grids that share their tiles must agree on it"));
        }
        Ok(Self { tileset: other.tileset.clone(), overhang: other.overhang, ..self })
    }

    pub(super) fn set_special(&mut self, id: u32, special: Special) {
        let (tileset, overhang) =
            (Arc::make_mut(&mut self.tileset), |tile: &Special| tile.overhang(self.tile_size));
        let new = overhang(&special);
        tileset.digest.take();
        self.overhang = match tileset.special.insert(id, special) {
            Some(old) if overhang(&old) > new => tileset.special.values().map(overhang).fold(0, Units::max),
            _ => self.overhang.max(new),
        };
    }

    /// The id in a cell. It is an error if the cell is outside the grid.
    pub fn get(&self, col: i32, row: i32) -> Result<u32> {
        self.locate(col.into(), row.into()).map(|cell| self.cells.get(cell))
    }

    fn locate(&self, col: i64, row: i64) -> Result<Point> {
        locate("cell", Point::new(col, row), self.extent)
    }

    /// The grid's box in units, measured from the corner of cell (0, 0).
    pub(super) fn bounds(&self) -> Bounds {
        self.lattice(Point::ZERO).bounds_of(self.extent)
    }

    pub(super) fn overhang(&self) -> Units {
        self.overhang
    }

    #[inline]
    pub(super) fn lattice(&self, origin: Point) -> Lattice {
        let cells = Bounds::new(Point::ZERO, self.extent.size());
        Lattice { origin, cell_size: self.tile_size, cells, overhang: self.overhang }
    }

    #[inline]
    pub(super) fn special(&self, id: u32) -> Option<&Special> {
        let special = &self.tileset.special;
        let is_same_when_flipped = |tile: &&Special| tile.children.as_ref().is_none_or(Vec::is_empty);
        match special.get(&id) {
            None if id & FLIP_BITS != 0 => special.get(&(id & !FLIP_BITS)).filter(is_same_when_flipped),
            found => found,
        }
    }

    #[inline]
    pub(super) fn cell(&self, at: Point) -> Cell {
        Cell::Tile((at.x + self.extent.min.x) as i32, (at.y + self.extent.min.y) as i32)
    }

    pub(super) fn digest(&self) -> u64 {
        let tileset = self.tileset.digest.get_or_init(|| {
            let add = |digest: Digest, (&id, special): (&u32, &Special)| {
                let children = special.children.as_deref().map_or(0, Child::digest_of_all);
                digest.words([id.into(), Side::code(special.one_way).into(), children])
            };
            self.tileset.special.iter().fold(Digest::default(), add).finish()
        });
        Digest::default()
            .bounds(self.extent)
            .point(self.tile_size)
            .words([*tileset, self.cells.digest()])
            .finish()
    }

    #[cfg(feature = "validate")]
    pub(super) fn validate(&self) {
        let overhangs = self.tileset.special.values().map(|special| special.overhang(self.tile_size));
        assert_eq!(self.overhang, overhangs.fold(0, Units::max));
        self.cells.validate(self.extent.size());
    }
}

/// A cell, counted from the corner of `extent`. A cell outside it is an error.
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
