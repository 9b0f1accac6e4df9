//! The chunks of a frame. Those that say nothing of shapes are passed over.

use std::rc::Rc;

use choque::Rect;

use super::cursor::{Cursor, inflate};
use super::sprite::{Cel, Content, Frame, Sprite, Tileset};
use crate::animation::{Slice, Tag};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

impl<'a> Sprite<'a> {
    pub(super) fn read_chunk(
        &mut self,
        mut data: Cursor<'a>,
        frame: &mut Frame<'a>,
        budget: &Budget,
    ) -> Outcome<()> {
        match data.word()? {
            kind @ (0x0004 | 0x0011) if !self.has_new_palette => {
                read_old_palette(data, own_palette(frame, budget)?, if kind == 0x0004 { 255 } else { 63 })
            }
            0x2004 => self.read_layer(data),
            0x2005 => self.read_cel(data).map(|(layer, cel)| _ = frame.cels.insert(layer, cel)),
            0x2018 => self.read_tags(data, budget),
            0x2019 => {
                self.has_new_palette = true;
                read_palette(data, own_palette(frame, budget)?)
            }
            0x2022 => read_slice(data, budget).map(|slice| self.slices.push(slice)),
            0x2023 => self.read_tileset(data, budget),
            _ => Ok(()),
        }
    }

    fn read_cel(&self, mut data: Cursor<'a>) -> Outcome<(usize, Cel<'a>)> {
        let ([layer, x, y], opacity, [kind, z_index]) = (data.words()?, data.byte()?, data.words()?);
        let (layer, data) = (usize::from(layer), data.skip(5)?);
        if layer >= self.layers.len() || kind > 3 {
            refuse!("the Aseprite file is damaged or too new: it has a cel of kind {kind} in layer {layer}");
        }
        let content = if kind == 1 {
            let linked = self.frames.get(usize::from(data.word()?)).and_then(|frame| frame.cels.get(&layer));
            let Some(linked) = linked else {
                refuse!("the Aseprite file is damaged: a cel is linked to none")
            };
            linked.content
        } else {
            let size = data.words()?.map(usize::from);
            let tile_bits = (kind == 3).then(|| read_tile_bits(data)).transpose()?;
            Content { size, data: data.0, is_compressed: kind != 0, tile_bits }
        };
        let corner = [x, y].map(|at| at.cast_signed().into());
        Ok((layer, Cel { corner, opacity, z_index: z_index.cast_signed(), content }))
    }

    fn read_tags(&mut self, mut data: Cursor<'_>, budget: &Budget) -> Outcome<()> {
        let count = data.word()?;
        budget.charge_each(count.into(), 256)?;
        data.skip(8)?;
        for _ in 0..count {
            let [from, to] = data.words()?.map(usize::from);
            self.tags.push(Tag { name: data.skip(13)?.text()?, frames: from..=to });
        }
        Ok(())
    }

    fn read_tileset(&mut self, mut data: Cursor<'_>, budget: &Budget) -> Outcome<()> {
        const LINKS_TO_A_FILE: u32 = 1;
        const HOLDS_TILES: u32 = 2;
        let ([id, flags, count], [w, h]) = (data.dwords()?, data.words()?.map(usize::from));
        data.skip(16)?.text()?;
        if flags & HOLDS_TILES != 0 {
            let packed = data.skip(if flags & LINKS_TO_A_FILE == 0 { 0 } else { 8 })?.dword()?;
            let length = (w * h).saturating_mul(self.depth).saturating_mul(count as usize);
            budget.charge(length)?;
            let pixels = inflate(data.part(packed as usize)?.0, length)?;
            self.tilesets.insert(id, Tileset { tile_size: [w, h], count: count as usize, pixels });
        }
        Ok(())
    }
}

fn read_tile_bits(data: &mut Cursor<'_>) -> Outcome<[u32; 4]> {
    let (width, bits) = (data.word()?, data.dwords()?);
    if width != 32 {
        refuse!("the Aseprite file is damaged or too new: its tiles have {width} bits");
    }
    data.skip(10).map(|_| bits)
}

fn read_slice(mut data: Cursor<'_>, budget: &Budget) -> Outcome<Slice> {
    let ([count, flags, _], name) = (data.dwords()?, data.text()?);
    // A nine-patch's centre, and a pivot.
    let unused = if flags & 1 == 0 { 0 } else { 16 } + if flags & 2 == 0 { 0 } else { 8 };
    let keys = (0..count).map(|_| {
        let [frame, x, y, w, h] = data.dwords()?;
        budget.charge(128)?;
        data.skip(unused)?;
        Ok((frame as usize, Rect::new(x.cast_signed().into(), y.cast_signed().into(), w.into(), h.into())))
    });
    Ok(Slice::new(name, keys.collect::<Outcome<_>>()?))
}

fn own_palette<'f>(frame: &'f mut Frame<'_>, budget: &Budget) -> Outcome<&'f mut [[u8; 4]; 256]> {
    budget.charge(size_of_val(&*frame.palette)).map(|()| Rc::make_mut(&mut frame.palette))
}

/// No pixel can name a colour past the 256th.
fn read_palette(mut data: Cursor<'_>, palette: &mut [[u8; 4]; 256]) -> Outcome<()> {
    let [_, first, last, _, _] = data.dwords()?;
    for index in first..=last.min(255) {
        let has_name = data.word()? & 1 != 0;
        palette[index as usize] = data.bytes()?;
        if has_name {
            data.text()?;
        }
    }
    Ok(())
}

fn read_old_palette(mut data: Cursor<'_>, palette: &mut [[u8; 4]; 256], brightest: u32) -> Outcome<()> {
    let mut index = 0;
    for _ in 0..data.word()? {
        let [skipped, count] = data.bytes()?.map(usize::from);
        index += skipped;
        for _ in 0..if count == 0 { 256 } else { count } {
            let [r, g, b] = data.bytes()?.map(|level| (u32::from(level) * 255 / brightest) as u8);
            palette.get_mut(index).into_iter().for_each(|colour| *colour = [r, g, b, 255]);
            index += 1;
        }
    }
    Ok(())
}
