//! A file's header and frames.

use std::collections::BTreeMap;
use std::rc::Rc;

use choque::Mask;

use super::cursor::Cursor;
use super::sprite::{Frame, Sprite};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

const FILE_MAGIC: u16 = 0xa5e0;
const FRAME_MAGIC: u16 = 0xf1fa;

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
        let (transparent_index, [grid_w, grid_h]) = (header.skip(8)?.byte()?, header.skip(11)?.words()?);
        let mut sprite = Sprite {
            size: (w.into(), h.into()),
            grid: (grid_w.into(), grid_h.into()),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            depth: usize::from(bits / 8),
            flags,
            transparent_index,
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
