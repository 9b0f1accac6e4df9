//! Shapes in a saved world. The format is in docs/saving.md.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::bitmap::Bitmap;
use super::cells::{Cells, SIDE};
use super::child::{Child, ShapeKind};
use super::compound::{Compound, Layout};
use super::polygon::Polygon;
use super::tile_layer::TileLayer;
use super::tiles::{Special, Tiles};
use crate::boxes::Rect;
use crate::bytes::{Reader, Writer, ensure, impossible};
use crate::error::Result;
use crate::exact::units::{PIXEL, RANGE};
use crate::exact::{Bounds, Point};
use crate::picture::Mask;
use crate::side::Side;

// The kinds of entry in the two tables. A new kind takes the next number.
const BOX: u8 = 0;
const POLYGON: u8 = 1;
const MASK: u8 = 2;
const ROUND: u8 = 3;
const GROUP: u8 = 0;
const TILES: u8 = 1;

/// Entries in order of first use, with equal ones stored once.
#[derive(Default)]
struct Table {
    entries: Writer,
    by_content: std::collections::HashMap<Vec<u8>, u32>,
    /// Each entry's index by its shape's address, so that a shape which many bodies share is encoded once.
    by_address: FxHashMap<usize, u32>,
}

impl Table {
    fn known(&self, address: Option<usize>) -> Option<u32> {
        self.by_address.get(&address?).copied()
    }

    fn add(&mut self, address: Option<usize>, Writer(entry): Writer) -> u32 {
        let next = self.by_content.len() as u32;
        let index = *self.by_content.entry(entry).or_insert_with_key(|entry| {
            self.entries.bytes(entry);
            next
        });
        self.by_address.extend(address.map(|address| (address, index)));
        index
    }
}

/// Gathers the shapes of a world's bodies.
#[derive(Default)]
pub(crate) struct ShapeWriter {
    forms: Table,
    compounds: Table,
}

impl ShapeWriter {
    /// Adds a body's shape to the table if it is new, and gives its index.
    pub(crate) fn index_of(&mut self, compound: &Arc<Compound>) -> u32 {
        let address = Some(Arc::as_ptr(compound).addr());
        self.compounds.known(address).unwrap_or_else(|| {
            let mut out = Writer::default();
            match &compound.layout {
                Layout::Children(children) => {
                    out.number(GROUP);
                    self.children(children, &mut out);
                }
                Layout::Tiles(TileLayer { tiles, .. }) => {
                    out.number(TILES);
                    self.tiles(tiles, &mut out);
                }
            }
            self.compounds.add(address, out)
        })
    }

    pub(crate) fn finish(self, out: &mut Writer) {
        for table in [self.forms, self.compounds] {
            out.number(table.by_content.len());
            out.bytes(&table.entries.0);
        }
    }

    fn children(&mut self, children: &[Child], out: &mut Writer) {
        out.number(children.len());
        for child in children {
            out.number(self.form(child));
            out.point(child.bounds.min);
        }
    }

    /// Adds a child's form to the table if it is new, and gives its index. A *form* is a child without its position.
    fn form(&mut self, child: &Child) -> u32 {
        let address = match &child.kind {
            ShapeKind::Box | ShapeKind::Circle | ShapeKind::Capsule { .. } => None,
            ShapeKind::Polygon(polygon) => Some(polygon.vertices().as_ptr().addr()),
            ShapeKind::Mask(bitmap) => bitmap.unedited().map(Mask::address),
        };
        self.forms.known(address).unwrap_or_else(|| {
            let mut out = Writer::default();
            match &child.kind {
                ShapeKind::Box => {
                    out.number(BOX);
                    out.point(child.bounds.size());
                }
                ShapeKind::Circle | ShapeKind::Capsule { .. } => {
                    let ([a, b], radius) = child.kind.round_core(child.bounds).unwrap_or_default();
                    out.number(ROUND);
                    out.number(radius as u32);
                    out.point(a.max(b) - a.min(b));
                }
                ShapeKind::Polygon(polygon) => {
                    out.number(POLYGON);
                    out.number(polygon.vertices().len());
                    polygon.vertices().iter().for_each(|&point| out.point(point - polygon.bounds().min));
                }
                ShapeKind::Mask(bitmap) => {
                    out.number(MASK);
                    write_mask(bitmap, &mut out);
                }
            }
            self.forms.add(address, out)
        })
    }

    fn tiles(&mut self, tiles: &Tiles, out: &mut Writer) {
        [tiles.extent.min, tiles.extent.size(), tiles.tile_size]
            .into_iter()
            .for_each(|point| out.point(point));
        out.number(tiles.tileset.special.len());
        for (&id, special) in &tiles.tileset.special {
            out.number(id);
            out.number(Side::code(special.one_way) | u8::from(special.children.is_some()) << 3);
            special.children.iter().for_each(|children| self.children(children, out));
        }
        write_cells(&tiles.cells, out);
    }
}

fn write_mask(bitmap: &Bitmap, out: &mut Writer) {
    let (width, height) = bitmap.size();
    out.number(width);
    out.number(height);
    for y in 0..height {
        let words = (0..width.div_ceil(64)).map(|stripe| bitmap.word(stripe.into(), y.into()));
        out.0.extend(words.flat_map(u64::to_le_bytes).take(width.div_ceil(8) as usize));
    }
}

fn write_cells(cells: &Cells, out: &mut Writer) {
    let chunks: Vec<_> = cells.filled_chunks().collect();
    out.number(chunks.len());
    let mut runs = Vec::new();
    for (at, filled, ids) in chunks {
        out.point(at);
        filled.iter().for_each(|row| out.bytes(&row.to_le_bytes()));
        runs.clear();
        for (&filled, ids) in filled.iter().zip(ids.chunks(SIDE as usize)) {
            runs.extend(columns(filled).map(|col| ids[col]));
        }
        for run in runs.chunk_by(u32::eq) {
            out.number(run.len());
            out.number(run[0]);
        }
    }
}

/// The columns that are filled in a row of a chunk.
fn columns(mut filled: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let col = (filled != 0).then(|| filled.trailing_zeros() as usize)?;
        filled &= filled - 1;
        Some(col)
    })
}

/// The shapes that [`ShapeWriter`] wrote, each with the size of its body's box.
pub(crate) fn read_shapes(input: &mut Reader<'_>) -> Result<Vec<(Point, Arc<Compound>)>> {
    let forms = input.list(read_form)?;
    input.list(|input| {
        let (bounds, layout) = match input.number()? {
            GROUP => {
                let children = read_children(input, &forms)?;
                let bounds = children.iter().map(|child| child.bounds).fold(Bounds::NOWHERE, Bounds::hull);
                let is_box = matches!(children[..], [Child { kind: ShapeKind::Box | ShapeKind::Circle, .. }]);
                ensure(
                    bounds.min == Point::ZERO && !is_box,
                    "a group is empty, one box or circle, or off its corner",
                )?;
                (bounds, Layout::Children(children))
            }
            TILES => read_tiles(input, &forms)
                .map(|tiles| (tiles.bounds(), Layout::Tiles(TileLayer::new(tiles))))?,
            kind => return Err(impossible(format_args!("there is no shape of kind {kind}"))),
        };
        Ok((bounds.size(), Arc::new(Compound::new(layout))))
    })
}

fn read_form(input: &mut Reader<'_>) -> Result<Child> {
    let (size, kind) = match input.number()? {
        BOX => (input.size()?, ShapeKind::Box),
        ROUND => {
            let (radius, length) = (input.number::<u32>()?.into(), input.point()?);
            let size = length.map(i64::abs) + Point::splat(2 * radius);
            ensure(
                radius > 0 && size.x.max(size.y) <= RANGE.size().x,
                "a round shape is empty or too large",
            )?;
            (size, Child::round([Point::ZERO, length], radius).kind)
        }
        POLYGON => {
            let points = input.list(Reader::size)?;
            ensure(points.len() <= Polygon::MAX_POINTS, "a polygon has too many points")?;
            let polygon = Polygon::through(&points).map_err(impossible)?;
            (polygon.bounds().size(), ShapeKind::Polygon(polygon))
        }
        MASK => {
            let (width, height): (u32, u32) = (input.number()?, input.number()?);
            ensure(width.max(height) <= Mask::MAX_SIDE, "a mask is too large")?;
            let stride = width.div_ceil(8) as usize;
            let bytes = input.bytes(stride * height as usize)?;
            let mask = Mask::from_words(width, height, |stripe, y| {
                let row = &bytes[y as usize * stride..][..stride][stripe as usize * 8..];
                row.iter().take(8).rfold(0, |word, &byte| word << 8 | u64::from(byte))
            });
            (Point::new(width.into(), height.into()) * PIXEL, ShapeKind::Mask(Bitmap::new(mask)))
        }
        kind => return Err(impossible(format_args!("there is no form of kind {kind}"))),
    };
    Ok(Child { bounds: Bounds::sized(Point::ZERO, size), kind })
}

fn read_children(input: &mut Reader<'_>, forms: &[Child]) -> Result<Vec<Child>> {
    input.list(|input| {
        let form = input.item_of(forms)?;
        Ok(Child { bounds: form.bounds.shifted(input.point()?), kind: form.kind.clone() })
    })
}

fn read_tiles(input: &mut Reader<'_>, forms: &[Child]) -> Result<Tiles> {
    let extent = Rect::new(input.number()?, input.number()?, input.number()?, input.number()?);
    let mut tiles = Tiles::empty(extent, input.size()?.to_pixels()).map_err(impossible)?;
    let mut last = None;
    for _ in 0..input.count()? {
        let (id, flags): (u32, u8) = (input.number()?, input.number()?);
        ensure(last.replace(id) < Some(id) && (1..16).contains(&flags), "a tile is out of order or unknown")?;
        let children = (flags & 8 != 0).then(|| read_children(input, forms)).transpose()?;
        let is_near = children.iter().flatten().all(|child| RANGE.contains(child.bounds));
        ensure(is_near, "a tile's shape is too far from its cell")?;
        tiles.set_special(id, Special { children, one_way: Side::from_code(flags & 7)? });
    }
    let mut last = None;
    for _ in 0..input.count()? {
        let at = input.size()?;
        ensure(last.replace((at.y, at.x)) < Some((at.y, at.x)), "the chunks of a grid are out of order")?;
        read_chunk(input, at, &mut tiles)?;
    }
    Ok(tiles)
}

fn read_chunk(input: &mut Reader<'_>, at: Point, tiles: &mut Tiles) -> Result<()> {
    let (mut run, mut id, room) = (0u32, 0u32, tiles.extent.size() - at * SIDE);
    let words = input.bytes((SIDE * SIDE / 8) as usize)?.as_chunks().0;
    let (filled, mut rows) = (std::array::from_fn(|row| u32::from_le_bytes(words[row])), [[0; _]; _]);
    for ((&filled, row), y) in filled.iter().zip(&mut rows).zip(0..) {
        let is_inside = |last: u32| i64::from(last) < room.x && y < room.y;
        ensure(u32::checked_ilog2(filled).is_none_or(is_inside), "a tile is outside its grid")?;
        for col in columns(filled) {
            if run == 0 {
                (run, id) = (input.number()?, input.number()?);
                ensure(run > 0 && id != 0, "a run of tiles is empty")?;
            }
            (row[col], run) = (id, run - 1);
        }
    }
    tiles.cells.add_filled_chunk(at, filled, &rows);
    ensure(run == 0, "a run of tiles is longer than its chunk")
}
