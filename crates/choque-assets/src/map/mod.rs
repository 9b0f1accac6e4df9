//! What a level's files hold, whichever editor saved them. Nothing here knows a format, or what is solid.

mod grid;
mod histogram;
mod label;
mod layer;
mod object;
mod outline;
mod pictures;
mod tile;
mod tileset;

use choque::Rect;

pub(crate) use grid::{Grid, GridBuilder, check_cells};
pub(crate) use label::{Label, Owner};
pub(crate) use layer::{Layer, Stamp, Usage};
pub(crate) use object::{Object, ShapeKind};
pub(crate) use outline::{GRAIN, Outline, check_reach};
#[cfg(feature = "draw")]
pub(crate) use pictures::Bitmap;
pub(crate) use pictures::{Cutout, Image, Pictures};
pub(crate) use tile::{Catalogue, FLIP_X, FLIP_Y, ID_BITS, Tile};
pub(crate) use tileset::{Description, Tileset};

use crate::affine::{Affine, Point, around, corners};
use crate::error::Fault;

/// Whose users' habits tell what is solid.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Editor {
    #[default]
    Tiled,
    Ldtk,
}

#[derive(Default)]
#[cfg_attr(not(feature = "draw"), expect(dead_code))]
pub(crate) struct Map {
    pub(crate) editor: Editor,
    pub(crate) tile_size: Point,
    /// In pixels.
    pub(crate) stated_area: Rect,
    pub(crate) infinite: bool,
    /// In the file's order.
    pub(crate) layers: Vec<Layer>,
    /// What is not there, and no layer needs.
    pub(crate) missing: Vec<Fault>,
    /// The names of all the levels in its project.
    pub(crate) levels: Vec<String>,
    /// Its place among those levels, in pixels.
    pub(crate) position: Option<Point>,
    pub(crate) background: Option<[u8; 4]>,
    /// Whether the first layer is drawn last.
    pub(crate) top_first: bool,
    /// Whether tiles are drawn from the right, and whether from the bottom.
    pub(crate) backwards: [bool; 2],
}

impl Map {
    /// In pixels. An infinite map is as large as its chunks and objects.
    pub(crate) fn area(&self) -> Rect {
        self.infinite.then(|| self.occupied()).flatten().unwrap_or(self.stated_area)
    }

    /// The whole pixels that chunks and objects cover.
    fn occupied(&self) -> Option<Rect> {
        let boxes = self.layers.iter().flat_map(|layer| {
            let chunks =
                layer.grid.iter().flat_map(|grid| grid.blocks.iter().map(|&block| grid.pixels(block)));
            let objects = layer.objects.iter().map(|object| object.outline().bounds());
            chunks.chain(objects).map(|rect| Affine::shift(layer.offset).cover(rect))
        });
        around(boxes.flat_map(corners).flat_map(|corner| [corner.map(f64::floor), corner.map(f64::ceil)]))
    }
}
