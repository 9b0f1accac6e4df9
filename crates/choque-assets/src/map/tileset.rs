//! Tilesets: one picture cut into a grid, a picture for each tile, or values with no picture.

use std::collections::BTreeMap;
use std::rc::Rc;

use choque::Rect;

use super::label::Label;
use super::outline::Outline;
use super::pictures::Image;
use crate::affine::Point;
use crate::error::Fault;

/// A shape that was drawn on a tile, in the tile's pixels.
pub(crate) struct CollisionShape {
    pub(crate) label: Rc<Label>,
    pub(crate) outline: Outline,
}

/// What a tileset says about one of its tiles.
#[derive(Default)]
#[cfg_attr(not(feature = "draw"), expect(dead_code))]
pub(crate) struct Description {
    pub(crate) label: Label,
    /// `label` without the defaults of its class, if there are any. A tile object inherits only this.
    pub(crate) own_label: Option<Label>,
    pub(crate) shapes: Vec<CollisionShape>,
    /// What was written on its shapes as a whole.
    pub(crate) shapes_label: Label,
    pub(crate) image: Option<Rc<Image>>,
    /// The size of `image`, as the tileset remembers it.
    pub(crate) stated_size: Option<[u32; 2]>,
    /// The part of `image` that is the tile, if it is not the whole.
    pub(crate) part: Option<Rect<i32>>,
    pub(crate) first_frame: Option<u32>,
    /// What a value is drawn in.
    pub(crate) colour: Option<[u8; 4]>,
}

#[derive(Default)]
pub(crate) struct Tileset {
    pub(crate) name: String,
    /// Why it is lost. Nothing is then known of its tiles.
    pub(crate) missing: Option<Fault>,
    /// Whether its tiles are values, which always fill their cell.
    pub(crate) is_abstract: bool,
    pub(crate) tile_size: [u32; 2],
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    /// How many tiles `image` is said to have.
    pub(crate) stated_count: u64,
    pub(crate) image: Option<Rc<Image>>,
    pub(crate) tiles: BTreeMap<u32, Description>,
    pub(crate) offset: Point,
    /// The point of a tile object that its position gives, as a fraction of its size. The default is the map's.
    pub(crate) anchor: Option<Point>,
    /// In LDtk, the point that a tile shares with its cell, as a fraction of their sizes.
    pub(crate) pivot: Option<Point>,
    pub(crate) fits_grid: bool,
    pub(crate) keeps_aspect: bool,
}

impl Tileset {
    /// Any number of values that fill their cells.
    pub(crate) fn of_values(name: &str, cell: Point) -> Tileset {
        let (name, tile_size) = (name.to_owned(), cell.map(|side| side as u32));
        Tileset { name, tile_size, is_abstract: true, stated_count: u64::MAX, ..Tileset::default() }
    }

    pub(crate) fn lost(fault: Fault) -> Tileset {
        Tileset { missing: Some(fault), fits_grid: true, ..Tileset::of_values("", [1.0; 2]) }
    }

    /// A picture may have grown since its tileset was saved.
    pub(crate) fn count(&self) -> u64 {
        let measured = self.image.as_ref().and_then(|image| image.size());
        self.stated_count.max(measured.map_or(0, |size| self.grid(size).iter().product()))
    }

    /// The columns and rows in a picture of this size. As in Tiled, the far margin may be missing.
    pub(crate) fn grid(&self, picture: [u32; 2]) -> [u64; 2] {
        let (margin, spacing) = (u64::from(self.margin), u64::from(self.spacing));
        [0, 1].map(|axis| {
            let step = u64::from(self.tile_size[axis]) + spacing;
            (u64::from(picture[axis]) + spacing).saturating_sub(margin) / step.max(1)
        })
    }
}
