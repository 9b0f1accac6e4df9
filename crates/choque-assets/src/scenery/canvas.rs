//! Paints sprites. Each pixel takes the sprite's pixel under its centre, so art stays sharp and tiles meet.

use std::ops::Range;

use choque::Rect;
use image::{Pixel, Rgba};

use crate::affine::{Affine, Point, sized};
use crate::map::Cutout;

/// A centre that is exactly on an edge falls on one side of it, however the edge was computed.
const BIAS: f64 = 1e-6;

pub(super) struct Sprite {
    pub(super) cutout: Cutout,
    /// From the cutout's pixels to the map's.
    pub(super) place: Affine,
    pub(super) tint: [u8; 4],
    /// Whether it goes on for ever across, and down.
    pub(super) repeat: [bool; 2],
}

pub(super) struct Canvas<'a> {
    pixels: &'a mut [[u8; 4]],
    size: [u32; 2],
    /// From the map's pixels to these.
    camera: Affine,
    /// For each column being painted, its part of the index into the bitmap.
    columns: Vec<usize>,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(view: Rect, rgba: &'a mut [u8], size: [u32; 2]) -> Option<Canvas<'a>> {
        let zoom = [f64::from(size[0]) / view.w, f64::from(size[1]) / view.h];
        let camera = Affine::shift([-view.x, -view.y]).then(Affine::scale(zoom));
        let is_sound = zoom.iter().all(|&zoom| zoom > 0.0) && camera.origin.iter().all(|at| at.is_finite());
        is_sound.then(|| Canvas { pixels: rgba.as_chunks_mut().0, size, camera, columns: Vec::new() })
    }

    pub(super) fn paint(&mut self, sprite: &Sprite, at: Point) {
        let place =
            sprite.place.then(Affine::shift(at)).then(self.camera).then(Affine::shift([-0.5 - BIAS; 2]));
        let Rect { x, y, w, h } = place.cover(sized(sprite.cutout.size()));
        let span = |axis: usize, start: f64, length: f64| {
            let pixel = |edge: f64| (edge.ceil() as usize).min(self.size[axis] as usize);
            if sprite.repeat[axis] {
                0..self.size[axis] as usize
            } else {
                pixel(start)..pixel(start + length)
            }
        };
        let (cols, rows) = (span(0, x, w), span(1, y, h));
        if cols.is_empty() || rows.is_empty() {
            return;
        }
        if place.is_upright() {
            self.paint_upright(sprite, place.inverse(), cols, rows);
        } else {
            self.paint_turned(sprite, place.inverse(), cols, rows);
        }
    }

    fn paint_upright(&mut self, sprite: &Sprite, back: Affine, cols: Range<usize>, rows: Range<usize>) {
        let Sprite { cutout, tint, repeat, .. } = sprite;
        let is_swapped = back.across[0] == 0.0;
        // How far into the bitmap a column (axis 0) or a row (axis 1) of the canvas leads.
        let reach = |axis: usize, index: usize| {
            let source = axis ^ usize::from(is_swapped);
            let (at, side) = (back.apply([index as f64; 2])[source], cutout.size()[source]);
            let at = if repeat[axis] { at.rem_euclid(side) } else { at };
            (at as usize).min(side as usize - 1) * [1, cutout.bitmap.size[0] as usize][source]
        };
        self.columns.clear();
        self.columns.extend(cols.clone().map(|col| reach(0, col)));
        for row in rows {
            let source = &cutout.bitmap.pixels[cutout.index(0, 0) + reach(1, row)..];
            let target = &mut self.pixels[row * self.size[0] as usize..][cols.clone()];
            for (pixel, &column) in target.iter_mut().zip(&self.columns) {
                blend(pixel, cutout.keyed(source[column]), *tint);
            }
        }
    }

    fn paint_turned(&mut self, sprite: &Sprite, back: Affine, cols: Range<usize>, rows: Range<usize>) {
        for row in rows {
            for col in cols.clone() {
                let colour = sprite.cutout.pixel(back.apply([col as f64, row as f64]));
                blend(&mut self.pixels[row * self.size[0] as usize + col], colour, sprite.tint);
            }
        }
    }
}

/// `colour`, times `tint`, over `pixel`. All have straight alpha.
#[inline(always)]
fn blend(pixel: &mut [u8; 4], colour: [u8; 4], tint: [u8; 4]) {
    if colour[3] == 255 && tint == [255; 4] {
        *pixel = colour;
    } else if colour[3] > 0 {
        let tinted = |channel: usize| (u32::from(colour[channel]) * u32::from(tint[channel]) + 127) / 255;
        // In floats, because the library rounds bytes down, and so makes an opaque pixel see-through.
        let mut under = Rgba(pixel.map(|level| f32::from(level) / 255.0));
        under.blend(&Rgba(std::array::from_fn(|channel| tinted(channel) as f32 / 255.0)));
        *pixel = under.0.map(|level| (255.0 * level + 0.5) as u8);
    }
}
