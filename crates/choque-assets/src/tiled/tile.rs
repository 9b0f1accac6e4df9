//! From a global tile id to the tile, and to where Tiled draws it.

use std::rc::Rc;

use choque::Rect;

use super::tileset::{Description, Image, Tileset};
use super::{Label, MapObject};
use crate::affine::{Affine, Point};
use crate::error::{Fault, Outcome, quoted, refuse};

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const SWAP_AXES: u32 = 1 << 29;
/// The fourth flag is for hexagonal maps, and Tiled may leave it set in others.
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

/// The tilesets of a map or a template, each with its first global id, in that order.
#[derive(Default)]
pub(crate) struct Catalogue(pub(super) Vec<(u32, Rc<Tileset>)>);

impl Catalogue {
    pub(super) fn tile(&self, gid: u32) -> Outcome<Tile> {
        let bare = gid & ID_BITS;
        let Some((first, set)) = self.0[..self.0.partition_point(|(first, _)| *first <= bare)].last() else {
            refuse!("unknown tile id {bare}: no tileset covers it");
        };
        let id = bare - first;
        if u64::from(id) >= set.count && !set.tiles.contains_key(&id) {
            refuse!("unknown tile id {bare}: tileset {} has no tile {id}", quoted(&set.name));
        }
        Ok(Tile { set: set.clone(), id, flips: gid & !ID_BITS })
    }

    /// Every tile that has properties, shapes or a picture of its own, with its global id.
    pub(crate) fn described(&self) -> impl Iterator<Item = (u32, Tile)> {
        let gids =
            self.0.iter().flat_map(|(first, set)| set.tiles.keys().filter_map(|id| first.checked_add(*id)));
        gids.filter(|gid| (1..=ID_BITS).contains(gid)).filter_map(|gid| Some((gid, self.tile(gid).ok()?)))
    }
}

/// A tile in one of its eight flips.
#[derive(Clone)]
pub(crate) struct Tile {
    set: Rc<Tileset>,
    id: u32,
    flips: u32,
}

impl Tile {
    fn description(&self) -> Option<&Description> {
        self.set.tiles.get(&self.id)
    }

    pub(crate) fn place(&self) -> String {
        format!("tile {} of tileset {}", self.id, quoted(&self.set.name))
    }

    pub(crate) fn label(&self) -> Option<&Label> {
        self.description().map(|tile| &tile.label)
    }

    /// What was drawn on it in Tiled's collision editor.
    pub(crate) fn shapes(&self) -> &[MapObject] {
        self.description().map_or(&[], |tile| &tile.shapes)
    }

    pub(crate) fn size(&self) -> Point {
        let own = self.description().and_then(|tile| tile.size);
        own.unwrap_or(self.set.tile_size.map(|side| f64::from(side.max(1))))
    }

    /// What Tiled shows for it: the first frame, if it is animated.
    #[cfg(feature = "draw")]
    pub(crate) fn still(&self) -> Tile {
        Tile { id: self.description().and_then(|tile| tile.first_frame).unwrap_or(self.id), ..self.clone() }
    }

    fn own_image(&self) -> Option<&Image> {
        self.description()?.image.as_ref()
    }

    pub(crate) fn image(&self) -> Outcome<&Image> {
        let image = self.own_image().or(self.set.image.as_ref());
        image.ok_or_else(|| Fault::new(format!("tileset {} names no picture file", quoted(&self.set.name))))
    }

    /// The tile's pixels within its picture, whose true size is given.
    pub(crate) fn part(&self, picture: [u32; 2]) -> Outcome<Rect<i32>> {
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
        let (id, [columns, rows]) = (u64::from(self.id), self.set.grid(picture));
        let start =
            |index: u64, side: u32| u64::from(margin) + index * (u64::from(side) + u64::from(spacing));
        (id < columns * rows).then(|| {
            Rect::new(start(id % columns, w) as i32, start(id / columns, h) as i32, w as i32, h as i32)
        })
    }

    /// From the tile's pixels to those of a cell of this size. The two share their bottom left corner.
    pub(crate) fn in_cell(&self, cell: Point) -> Affine {
        let size = if self.set.fits_grid { cell } else { self.size() };
        self.fitted(size).then(Affine::shift([0.0, cell[1] - size[1]]))
    }

    /// Where the top left corner of a tile object of this size is, from its position.
    pub(super) fn corner(&self, size: Point) -> Point {
        [0, 1].map(|axis| -self.set.anchor[axis] * size[axis])
    }

    /// From the tile's pixels to a box of this size at the origin, with the flips and the tileset's offset.
    pub(super) fn fitted(&self, size: Point) -> Affine {
        let own = self.size();
        let stretch = [size[0] / own[0], size[1] / own[1]];
        let scale = if self.set.keeps_aspect { [stretch[0].min(stretch[1]); 2] } else { stretch };
        let mut centre = [0, 1].map(|axis| size[axis] / 2.0 + self.set.offset[axis] * scale[axis]);
        let mut place = Affine::shift(own.map(|side| -side / 2.0)).then(Affine::scale(scale));
        if self.flips & SWAP_AXES != 0 {
            // An oblong tile lies on its side, and its bottom left corner stays.
            centre = centre.map(|at| at + (size[1] - size[0]) / 2.0);
            place = place.then(Affine::SWAP);
        }
        let mirror = [FLIP_X, FLIP_Y].map(|flip| if self.flips & flip == 0 { 1.0 } else { -1.0 });
        place.then(Affine::scale(mirror)).then(Affine::shift(centre))
    }
}
