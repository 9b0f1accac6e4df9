//! Drawing a frame.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::blend::{blend, scaled};
use super::cursor::{Cursor, inflate};
use super::layers::Strength;
use super::sprite::{Cel, Content, Frame, Layer, Sprite};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};

type Canvas = Vec<[u8; 4]>;

/// What one layer adds to a canvas.
struct Part<'a> {
    layer: usize,
    z_index: i16,
    opacity: u8,
    paint: Paint<'a>,
}

enum Paint<'a> {
    Cel(&'a Cel<'a>),
    /// A see-through group, whose layers are blended before its opacity counts.
    Group(Canvas),
}

impl Sprite<'_> {
    /// Rows of red, green, blue and straight alpha. `layers` is what [`select`](Self::select) gave.
    pub(crate) fn draw(
        &self,
        frame: &Frame<'_>,
        layers: &[Option<Strength>],
        budget: &Budget,
    ) -> Outcome<Canvas> {
        let mut groups = BTreeMap::<Option<usize>, Vec<Part<'_>>>::new();
        for (&layer, cel) in &frame.cels {
            let (group, opacity) = match layers[layer] {
                None => continue,
                Some(Strength::Full) => (None, 255),
                Some(Strength::Faded) => {
                    (self.layers[layer].faded_group, scaled(self.layers[layer].opacity, cel.opacity))
                }
            };
            groups.entry(group).or_default().push(Part {
                layer,
                z_index: cel.z_index,
                opacity,
                paint: Paint::Cel(cel),
            });
        }
        // A group comes after those that hold it, so the last one has all its parts.
        loop {
            let (group, parts) = groups.pop_last().unwrap_or_default();
            let canvas = self.compose(parts, frame, budget)?;
            let Some(layer) = group else { return Ok(canvas) };
            budget.charge(size_of_val(&*canvas) + 256)?;
            let Layer { opacity, faded_group, .. } = self.layers[layer];
            groups.entry(faded_group).or_default().push(Part {
                layer,
                z_index: 0,
                opacity,
                paint: Paint::Group(canvas),
            });
        }
    }

    fn compose(&self, mut parts: Vec<Part<'_>>, frame: &Frame<'_>, budget: &Budget) -> Outcome<Canvas> {
        let area = (self.size.0 * self.size.1) as usize;
        budget.require(4 * area)?;
        budget.charge(area)?;
        let mut canvas = vec![[0; 4]; area];
        parts.sort_by_key(|part| (part.layer as i64 + i64::from(part.z_index), part.z_index));
        for Part { layer, opacity, paint, .. } in parts {
            let layer = &self.layers[layer];
            match paint {
                Paint::Group(group) => {
                    canvas.iter_mut().zip(group).for_each(|(under, over)| blend(under, over, opacity))
                }
                Paint::Cel(cel) => {
                    let mut put = |at: usize, pixel: &[u8]| {
                        blend(&mut canvas[at], self.colour(pixel, layer, frame), opacity)
                    };
                    self.each_pixel(cel, layer, budget, &mut put)
                        .map_err(|fault| fault.at(format_args!("layer {}", quoted(&layer.name))))?;
                }
            }
        }
        Ok(canvas)
    }

    fn colour(&self, pixel: &[u8], layer: &Layer, frame: &Frame<'_>) -> [u8; 4] {
        match *pixel {
            [r, g, b, alpha] => [r, g, b, alpha],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if index != self.transparent_index || layer.is_background() => {
                frame.palette[usize::from(index)]
            }
            _ => [0; 4],
        }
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
