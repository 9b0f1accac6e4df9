//! What a file holds.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::animation::{Slice, Tag};

/// A parsed file. The pixels of its cels are unpacked only to be drawn.
pub(crate) struct Sprite<'a> {
    pub(crate) size: (u32, u32),
    /// The size of a cell of the editor's grid, or zeros.
    pub(crate) grid: (u32, u32),
    pub(crate) frames: Vec<Frame<'a>>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) slices: Vec<Slice>,
    /// Bytes in a pixel: 1 for an index, 2 for grey and alpha, or 4.
    pub(super) depth: usize,
    pub(super) flags: u32,
    pub(super) transparent_index: u8,
    pub(super) has_new_palette: bool,
    pub(super) layers: Vec<Layer>,
    /// The last layer, and the groups around it, from the outermost.
    pub(super) ancestors: Vec<usize>,
    pub(super) tilesets: BTreeMap<u32, Tileset>,
}

pub(crate) struct Frame<'a> {
    /// In milliseconds.
    pub(crate) duration: u16,
    pub(super) palette: Rc<[[u8; 4]; 256]>,
    /// By the index of their layer.
    pub(super) cels: BTreeMap<usize, Cel<'a>>,
}

pub(super) struct Cel<'a> {
    pub(super) corner: [i64; 2],
    pub(super) opacity: u8,
    pub(super) z_index: i16,
    pub(super) content: Content<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Content<'a> {
    /// In pixels, or in tiles.
    pub(super) size: [usize; 2],
    pub(super) data: &'a [u8],
    pub(super) is_compressed: bool,
    /// For a tilemap, the bits of a tile's id, and of its flips in x, in y and on the diagonal.
    pub(super) tile_bits: Option<[u32; 4]>,
}

pub(super) struct Tileset {
    pub(super) tile_size: [usize; 2],
    pub(super) count: usize,
    /// The tiles, one below another.
    pub(super) pixels: Vec<u8>,
}

const VISIBLE: u16 = 1;
pub(super) const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;

pub(super) struct Layer {
    pub(super) name: String,
    pub(super) tileset: Option<u32>,
    pub(super) flags: u16,
    pub(super) opacity: u8,
    pub(super) group: Option<usize>,
    /// The nearest group around it that is see-through, and so is drawn on a canvas of its own.
    pub(super) faded_group: Option<usize>,
}

impl Layer {
    pub(super) fn is_background(&self) -> bool {
        self.flags & BACKGROUND != 0
    }

    pub(super) fn is_visible(&self) -> bool {
        self.flags & (VISIBLE | REFERENCE) == VISIBLE
    }

    /// Such as "HURTBOX", "hit boxes" or "Hurt_Mask".
    pub(super) fn is_box(&self) -> bool {
        let letters = self.name.to_lowercase().replace([' ', '_', '-'], "");
        ["hitbox", "hurtbox", "pushbox", "hitmask", "hurtmask"].iter().any(|word| letters.contains(word))
    }
}
