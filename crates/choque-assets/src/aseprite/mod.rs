//! Aseprite's own files, as its `ase-file-specs.md` describes them.
//!
//! The crates for them panic on damaged files, take memory without a limit, or draw no tilemaps.

mod chunks;
mod cursor;
mod draw;
mod layers;

use std::collections::BTreeMap;
use std::rc::Rc;

use choque::Mask;

use self::cursor::Cursor;
use self::layers::Layer;
use crate::animation::{Slice, Tag};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;

/// A parsed file. The pixels of its cels are unpacked only to be drawn.
pub(crate) struct Sprite<'a> {
    pub(crate) size: (u32, u32),
    pub(crate) frames: Vec<Frame<'a>>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) slices: Vec<Slice>,
    /// Bytes in a pixel: 1 for an index, 2 for grey and alpha, or 4.
    depth: usize,
    flags: u32,
    transparent_index: u8,
    has_new_palette: bool,
    layers: Vec<Layer>,
    /// The last layer, and the groups around it, from the outermost.
    ancestors: Vec<usize>,
    tilesets: BTreeMap<u32, Tileset>,
}

pub(crate) struct Frame<'a> {
    /// In milliseconds.
    pub(crate) duration: u16,
    palette: Rc<[[u8; 4]; 256]>,
    /// By the index of their layer.
    cels: BTreeMap<usize, Cel<'a>>,
}

struct Cel<'a> {
    corner: [i64; 2],
    opacity: u8,
    z_index: i16,
    content: Content<'a>,
}

#[derive(Clone, Copy)]
struct Content<'a> {
    /// In pixels, or in tiles.
    size: [usize; 2],
    data: &'a [u8],
    is_compressed: bool,
    /// For a tilemap, the bits of a tile's id, and of its flips in x, in y and on the diagonal.
    tile_bits: Option<[u32; 4]>,
}

struct Tileset {
    tile_size: [usize; 2],
    count: usize,
    /// The tiles, one below another.
    pixels: Vec<u8>,
}

/// The size in the header, if these are the bytes of an Aseprite file.
pub(crate) fn stated_size(bytes: &[u8]) -> Option<(u32, u32)> {
    let [_, _, magic, _, w, h] = Cursor(bytes).words().ok()?;
    (magic == FILE_MAGIC).then_some((w.into(), h.into()))
}

impl<'a> Sprite<'a> {
    pub(crate) fn parse(bytes: &'a [u8], budget: &Budget) -> Outcome<Sprite<'a>> {
        let mut file = Cursor(bytes);
        let mut header = file.part(128)?;
        let [_, _, _, count, w, h, bits] = header.words()?;
        if !(1..=Mask::MAX_SIDE).contains(&w.max(h).into()) || w.min(h) == 0 {
            refuse!("the sprite is {w} x {h} px, and a side must be 1 to {}", Mask::MAX_SIDE);
        }
        if ![8, 16, 32].contains(&bits) || count == 0 {
            refuse!("the Aseprite file is damaged: it has {count} frames, and {bits} bits a pixel");
        }
        let (flags, speed) = (header.dword()?, header.word()?);
        let mut sprite = Sprite {
            size: (w.into(), h.into()),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            depth: usize::from(bits / 8),
            flags,
            transparent_index: header.skip(8)?.byte()?,
            has_new_palette: false,
            layers: Vec::new(),
            ancestors: Vec::new(),
            tilesets: BTreeMap::new(),
        };
        for index in 0..count {
            let frame = file.sized_part().and_then(|frame| sprite.read_frame(frame, speed, budget));
            sprite.frames.push(frame.map_err(|fault| fault.at(format_args!("frame {index}")))?);
        }
        Ok(sprite)
    }

    fn read_frame(&mut self, mut data: Cursor<'a>, speed: u16, budget: &Budget) -> Outcome<Frame<'a>> {
        let ([magic, old_count, duration, _], count) = (data.words()?, data.dword()?);
        if magic != FRAME_MAGIC {
            refuse!("the Aseprite file is damaged: no frame starts here");
        }
        let palette =
            self.frames.last().map_or_else(|| Rc::new([[0, 0, 0, 255]; 256]), |last| last.palette.clone());
        let mut frame =
            Frame { duration: if duration == 0 { speed } else { duration }, palette, cels: BTreeMap::new() };
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            budget.charge(256)?;
            self.read_chunk(data.sized_part()?, &mut frame, budget)?;
        }
        Ok(frame)
    }
}
