//! Drawing a frame. Every blend mode gives the same alpha, so all are drawn as the normal one.

use std::borrow::Cow;

use super::cursor::{Cursor, inflate};
use super::layers::{Layer, Strength};
use super::{Cel, Content, Frame, Sprite};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};

impl Sprite<'_> {
    /// Rows of red, green, blue and straight alpha. `layers` is what [`select`](Self::select) gave.
    pub(crate) fn draw(
        &self,
        frame: &Frame<'_>,
        layers: &[Option<Strength>],
        budget: &Budget,
    ) -> Outcome<Vec<[u8; 4]>> {
        let area = (self.size.0 * self.size.1) as usize;
        budget.require(4 * area)?;
        budget.charge(area)?;
        let (mut canvas, mut cels) = (vec![[0; 4]; area], Vec::from_iter(&frame.cels));
        cels.sort_by_key(|&(&layer, cel)| (layer as i64 + i64::from(cel.z_index), cel.z_index));
        for (&index, cel) in cels {
            let opacity = match layers[index] {
                None => continue,
                Some(Strength::Full) => 255,
                Some(Strength::Opacity(opacity)) => scaled(opacity, cel.opacity),
            };
            let layer = &self.layers[index];
            let mut put = |at: usize, pixel: &[u8]| {
                let [r, g, b, alpha] = match *pixel {
                    [r, g, b, alpha] => [r, g, b, alpha],
                    [grey, alpha] => [grey, grey, grey, alpha],
                    [index] if index != self.transparent_index || layer.is_background() => {
                        frame.palette[usize::from(index)]
                    }
                    _ => [0; 4],
                };
                blend(&mut canvas[at], [r, g, b, scaled(alpha, opacity)]);
            };
            self.each_pixel(cel, layer, budget, &mut put)
                .map_err(|fault| fault.at(format_args!("layer {}", quoted(&layer.name))))?;
        }
        Ok(canvas)
    }

    /// Visits each of a cel's pixels that is on the canvas, with its index there.
    fn each_pixel(
        &self,
        cel: &Cel<'_>,
        layer: &Layer,
        budget: &Budget,
        visit: &mut impl FnMut(usize, &[u8]),
    ) -> Outcome<()> {
        let ([cols, rows], depth) = (cel.content.size, self.depth);
        let Some([id_bits, flips @ ..]) = cel.content.tile_bits else {
            let pixels = self.unpack(cel.content, depth, budget)?;
            self.covered(cel.corner, [cols, rows])
                .for_each(|(at, x, y)| visit(at, &pixels[(y * cols + x) * depth..][..depth]));
            return Ok(());
        };
        let Some(tileset) = layer.tileset.and_then(|id| self.tilesets.get(&id)) else {
            refuse!("its tileset is not in this file");
        };
        let (tiles, [w, h]) = (self.unpack(cel.content, 4, budget)?, tileset.tile_size);
        budget.charge((self.size.0 * self.size.1) as usize)?;
        for (at, x, y) in self.covered(cel.corner, [cols * w, rows * h]) {
            let tile = u32::from_le_bytes(tiles.as_chunks().0[y / h * cols + x / w]);
            let ([flips_x, flips_y, is_transposed], id) =
                (flips.map(|bit| tile & bit != 0), (tile & id_bits) as usize);
            let (u, v) =
                (if flips_x { w - 1 - x % w } else { x % w }, if flips_y { h - 1 - y % h } else { y % h });
            let (u, v) = if is_transposed { (v, u) } else { (u, v) };
            if id < tileset.count && u < w && v < h {
                visit(at, &tileset.pixels[((id * h + v) * w + u) * depth..][..depth]);
            }
        }
        Ok(())
    }

    fn unpack<'a>(&self, content: Content<'a>, depth: usize, budget: &Budget) -> Outcome<Cow<'a, [u8]>> {
        let (count, canvas) = (content.size[0] * content.size[1], 4 * (self.size.0 * self.size.1) as usize);
        budget.require(count.saturating_mul(depth).saturating_add(canvas))?;
        budget.charge(count + content.data.len())?;
        match content.is_compressed {
            true => inflate(content.data, count * depth).map(Cow::Owned),
            false => Ok(Cow::Borrowed(Cursor(content.data).part(count * depth)?.0)),
        }
    }

    /// For each pixel of the canvas within a box, its index and its place in that box.
    fn covered(
        &self,
        [left, top]: [i64; 2],
        [w, h]: [usize; 2],
    ) -> impl Iterator<Item = (usize, usize, usize)> {
        let (width, height) = (i64::from(self.size.0), i64::from(self.size.1));
        (top.max(0)..height.min(top + h as i64)).flat_map(move |y| {
            (left.max(0)..width.min(left + w as i64))
                .map(move |x| ((y * width + x) as usize, (x - left) as usize, (y - top) as usize))
        })
    }
}

/// The product of two shares of 255, rounded.
pub(super) fn scaled(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

/// In whole numbers, as Aseprite does it: one step of alpha can decide whether a pixel is solid.
fn blend(under: &mut [u8; 4], over: [u8; 4]) {
    if over[3] == 255 {
        *under = over;
    } else if over[3] > 0 {
        let alpha = over[3] + (under[3] - scaled(under[3], over[3]));
        let mixed = |channel: usize| {
            let (old, new) = (i32::from(under[channel]), i32::from(over[channel]));
            (old + (new - old) * i32::from(over[3]) / i32::from(alpha)) as u8
        };
        *under = [mixed(0), mixed(1), mixed(2), alpha];
    }
}
