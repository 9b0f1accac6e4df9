//! What a level's files hold, whichever editor saved them. Nothing here knows a format, or what is solid.

mod grid;
mod histogram;
mod label;
mod lattice;
mod layer;
mod neighbors;
mod object;
mod outline;
mod pictures;
mod tile;
mod tileset;

use choque::Rect;

pub(crate) use grid::{Grid, GridBuilder, check_cells, extent};
pub(crate) use label::{Label, Owner};
pub(crate) use lattice::{Lattice, Orientation, Stagger};
pub(crate) use layer::{Layer, Stamp, Usage};
pub(crate) use neighbors::neighbors;
pub(crate) use object::{Object, ShapeKind};
pub(crate) use outline::{GRAIN, Outline, check_reach};
#[cfg(feature = "draw")]
pub(crate) use pictures::Bitmap;
pub(crate) use pictures::{Cutout, Image, Pictures};
pub(crate) use tile::{Catalogue, FLIP_X, FLIP_Y, ID_BITS, SWAP_AXES, Tile, pivoted, tidy_id};
pub(crate) use tileset::{CollisionShape, Description, Tileset};

use crate::affine::{Affine, Point, around, corners};
use crate::error::{Fault, quoted};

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
    pub(crate) name: String,
    pub(crate) tile_size: Point,
    pub(crate) lattice: Lattice,
    /// Where its own pixel (0, 0) is in the world that it is loaded into.
    pub(crate) shift: Point,
    /// In that world's pixels.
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
    pub(crate) depth: i32,
    /// The names of the levels that it borders on.
    pub(crate) neighbors: Vec<String>,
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

    /// Puts it in its place in a world of several maps.
    pub(crate) fn move_to(&mut self, position: Point) {
        let shift = Affine::shift(position);
        self.layers.iter_mut().for_each(|layer| layer.offset = shift.apply(layer.offset));
        (self.shift, self.position, self.stated_area) =
            (position, Some(position), shift.cover(self.stated_area));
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

/// Says in which map a fault is, if there are several.
pub(crate) fn in_level(fault: Fault, index: usize, maps: &[Map]) -> Fault {
    if maps.len() > 1 { fault.at(format_args!("level {}", quoted(&maps[index].name))) } else { fault }
}
