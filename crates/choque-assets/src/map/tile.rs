//! From a tile id to the tile, and to where it is drawn.

use std::rc::Rc;

use choque::Rect;

use super::label::Label;
use super::pictures::{Cutout, Image, Pictures};
use super::tileset::{CollisionShape, Description, Tileset};
use crate::affine::{Affine, Point};
use crate::error::{Fault, Outcome, quoted, refuse};

pub(crate) const FLIP_X: u32 = 1 << 31;
pub(crate) const FLIP_Y: u32 = 1 << 30;
pub(crate) const SWAP_AXES: u32 = 1 << 29;
/// In a hexagonal map, the third and fourth flags are turns. Tiled may leave the fourth set in other maps.
const TURNS: [(u32, f64); 2] = [(SWAP_AXES, 60.0), (1 << 28, 120.0)];
pub(crate) const ID_BITS: u32 = (1 << 28) - 1;

/// An empty cell may still carry flips.
pub(crate) fn tidy_id(id: u32) -> u32 {
    if id & ID_BITS == 0 { 0 } else { id }
}

/// The tilesets of a map or a layer.
#[derive(Default)]
pub(crate) struct Catalogue {
    /// Each with its first global id, in that order.
    pub(crate) sets: Vec<(u32, Rc<Tileset>)>,
    pub(crate) is_hexagonal: bool,
}

impl Catalogue {
    pub(crate) fn new(sets: impl IntoIterator<Item = (u32, Tileset)>) -> Catalogue {
        Catalogue {
            sets: sets.into_iter().map(|(first, set)| (first, Rc::new(set))).collect(),
            is_hexagonal: false,
        }
    }

    /// The tile that an id stands for, which may not [exist](Tile::check).
    pub(crate) fn tile(&self, gid: u32) -> Outcome<Tile> {
        let bare = gid & ID_BITS;
        match self.sets[..self.sets.partition_point(|(first, _)| *first <= bare)].last() {
            Some((first, set)) => {
                Ok(Tile { set: set.clone(), index: bare - first, gid, is_hexagonal: self.is_hexagonal })
            }
            None => refuse!("unknown tile id {bare}: no tileset covers it"),
        }
    }

    /// Every tile that has a label, shapes or a picture of its own.
    pub(crate) fn described(&self) -> impl Iterator<Item = Tile> {
        let gids = self
            .sets
            .iter()
            .flat_map(|(first, set)| set.tiles.keys().filter_map(|id| first.checked_add(*id)));
        let tiles = gids.filter(|gid| (1..=ID_BITS).contains(gid)).filter_map(|gid| self.tile(gid).ok());
        tiles.filter(Tile::exists)
    }

    /// A tile of another catalogue, with the id that it has here: 0 if its tileset is not here.
    pub(crate) fn renumber(&self, tile: &Tile) -> Tile {
        let first = self.sets.iter().find(|(_, set)| Rc::ptr_eq(set, &tile.set)).map(|(first, _)| *first);
        let bare = first.and_then(|first| first.checked_add(tile.index)).filter(|&bare| bare <= ID_BITS);
        Tile { gid: tile.gid & !ID_BITS | bare.unwrap_or(0), is_hexagonal: self.is_hexagonal, ..tile.clone() }
    }
}

/// A tile in one of its eight flips.
#[derive(Clone)]
pub(crate) struct Tile {
    pub(crate) set: Rc<Tileset>,
    /// Its place in the tileset.
    pub(crate) index: u32,
    /// Its global id, with flip bits.
    pub(crate) gid: u32,
    is_hexagonal: bool,
}

impl Tile {
    pub(crate) fn description(&self) -> Option<&Description> {
        self.set.tiles.get(&self.index)
    }

    /// Its global id without flip bits.
    pub(crate) fn id(&self) -> u32 {
        self.gid & ID_BITS
    }

    pub(crate) fn exists(&self) -> bool {
        u64::from(self.index) < self.set.count() || self.description().is_some()
    }

    pub(crate) fn check(&self) -> Outcome<()> {
        match &self.set.missing {
            Some(fault) => Err(fault.clone()),
            None if self.exists() => Ok(()),
            None => {
                let name = quoted(&self.set.name);
                refuse!("unknown tile id {}: tileset {name} has no tile {}", self.id(), self.index)
            }
        }
    }

    pub(crate) fn place(&self) -> String {
        format!("tile {} of tileset {}", self.index, quoted(&self.set.name))
    }

    pub(crate) fn label(&self) -> Option<&Label> {
        self.description().map(|tile| &tile.label)
    }

    /// The label that a tile object inherits.
    pub(crate) fn own_label(&self) -> Option<&Label> {
        self.description().map(|tile| tile.own_label.as_ref().unwrap_or(&tile.label))
    }

    /// The same tile, with just these flip bits.
    pub(crate) fn flipped(&self, flips: u32) -> Tile {
        Tile { gid: self.id() | flips, ..self.clone() }
    }

    /// What was drawn on it in a collision editor.
    pub(crate) fn shapes(&self) -> &[CollisionShape] {
        self.description().map_or(&[], |tile| &tile.shapes)
    }

    /// What one look at its marks and shapes is charged.
    pub(crate) fn cost(&self) -> usize {
        let shapes = self.shapes().iter().map(|shape| shape.label.cost());
        let labels = self.description().map_or(0, |tile| tile.label.cost() + tile.shapes_label.cost());
        128 + labels + shapes.sum::<usize>()
    }

    /// Once a picture of its own has been opened, that outranks the stated size.
    pub(crate) fn size(&self) -> Point {
        let own = self.description().and_then(|tile| {
            let part = tile.part.map(|part| [part.w as u32, part.h as u32]);
            part.or(tile.image.as_ref()?.size()).or(tile.stated_size)
        });
        own.unwrap_or(self.set.tile_size.map(|side| side.max(1))).map(f64::from)
    }

    /// What an editor shows for it: the first frame, if it is animated.
    #[cfg(feature = "draw")]
    pub(crate) fn still(&self) -> Tile {
        let index = self.description().and_then(|tile| tile.first_frame).unwrap_or(self.index);
        Tile { index, ..self.clone() }
    }

    fn own_image(&self) -> Option<&Rc<Image>> {
        self.description()?.image.as_ref()
    }

    pub(crate) fn image(&self) -> Outcome<&Rc<Image>> {
        let image = self.own_image().or(self.set.image.as_ref());
        image.ok_or_else(|| Fault::new(format!("tileset {} names no picture file", quoted(&self.set.name))))
    }

    /// Its pixels. Its picture must have been opened.
    pub(crate) fn cutout(&self, pictures: &Pictures<'_>) -> Outcome<Cutout> {
        let image = self.image()?;
        let whole = pictures.whole(image)?;
        Ok(Cutout { part: self.part(whole.bitmap.size).map_err(|fault| image.locate(fault))?, ..whole })
    }

    /// The tile's pixels within its picture, whose true size is given.
    fn part(&self, picture: [u32; 2]) -> Outcome<Rect<i32>> {
        let whole = Rect::new(0, 0, picture[0] as i32, picture[1] as i32);
        let part = match self.own_image() {
            Some(_) => Some(self.description().and_then(|tile| tile.part).unwrap_or(whole)),
            None => self.grid_part(picture),
        };
        let inside = part.filter(|&part| part.w > 0 && part.h > 0 && whole.intersection(part) == Some(part));
        inside.ok_or_else(|| Fault::new(format!("tiles lie outside its {} x {} px", whole.w, whole.h)))
    }

    fn grid_part(&self, picture: [u32; 2]) -> Option<Rect<i32>> {
        let Tileset { tile_size: [w, h], margin, spacing, .. } = *self.set;
        let (id, [columns, rows]) = (u64::from(self.index), self.set.grid(picture));
        let start =
            |index: u64, side: u32| u64::from(margin) + index * (u64::from(side) + u64::from(spacing));
        (id < columns * rows).then(|| {
            Rect::new(start(id % columns, w) as i32, start(id / columns, h) as i32, w as i32, h as i32)
        })
    }

    /// From the tile's pixels to those of a cell of this size. In Tiled, the two share their bottom left corner.
    pub(crate) fn in_cell(&self, cell: Point) -> Affine {
        if let Some(pivot) = self.set.pivot {
            return pivoted(self.size(), cell, pivot, self.gid);
        }
        let size = if self.set.fits_grid { cell } else { self.size() };
        self.fitted(size).then(Affine::shift([0.0, cell[1] - size[1]]))
    }

    /// From the tile's pixels to a box of this size at the origin, with the flips and the tileset's offset.
    pub(super) fn fitted(&self, size: Point) -> Affine {
        let own = self.size();
        let stretch = [size[0] / own[0], size[1] / own[1]];
        let scale = if self.set.keeps_aspect { [stretch[0].min(stretch[1]); 2] } else { stretch };
        let mut centre = [0, 1].map(|axis| size[axis] / 2.0 + self.set.offset[axis] * scale[axis]);
        let mut place = Affine::shift(own.map(|side| -side / 2.0)).then(Affine::scale(scale));
        if self.is_hexagonal {
            let degrees = TURNS.iter().filter(|(flag, _)| self.gid & flag != 0).map(|turn| turn.1).sum();
            return place.then(mirror(self.gid)).then(Affine::turn(degrees)).then(Affine::shift(centre));
        }
        if self.gid & SWAP_AXES != 0 {
            // An oblong tile lies on its side, and its bottom left corner stays.
            centre = centre.map(|at| at + (size[1] - size[0]) / 2.0);
            place = place.then(Affine::SWAP);
        }
        place.then(mirror(self.gid)).then(Affine::shift(centre))
    }
}

fn mirror(flips: u32) -> Affine {
    Affine::scale([FLIP_X, FLIP_Y].map(|flip| if flips & flip == 0 { 1.0 } else { -1.0 }))
}

/// From a tile's pixels to its cell's, in LDtk. The two share their pivot, and a flip mirrors the whole cell.
pub(crate) fn pivoted(size: Point, cell: Point, pivot: Point, flips: u32) -> Affine {
    let from_centre = [0, 1].map(|axis| pivot[axis] * (cell[axis] - size[axis]) - cell[axis] / 2.0);
    Affine::shift(from_centre).then(mirror(flips)).then(Affine::shift(cell.map(|side| side / 2.0)))
}
