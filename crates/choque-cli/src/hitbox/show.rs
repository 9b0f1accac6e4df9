//! The picture for `--show`: each frame enlarged, beside its mask.

use choque::{Mask, Rect};
use image::imageops::replace;
use image::{Rgba, RgbaImage};

use crate::png::tint;

/// Small sprites are enlarged to about this size, and those above the second are reduced to it.
const SIDE: u32 = 320;
const LARGEST_SIDE: u32 = 640;
const GAP: u32 = 16;
const MOST_FRAMES: usize = 64;
const PAPER: Rgba<u8> = Rgba([40, 40, 48, 255]);
const TILE_BOX: [u8; 3] = [0, 144, 255];
const TIGHT_BOX: [u8; 3] = [0, 208, 64];
const SHARED_BOX: [u8; 3] = [255, 176, 0];
const MASK: [u8; 3] = [255, 32, 64];

#[derive(Default)]
pub(super) struct ContactSheet {
    frames: Vec<Frame>,
    total: usize,
}

struct Frame {
    /// The sprite, and its mask.
    panels: [RgbaImage; 2],
    zoom: f64,
    size: (u32, u32),
    tight: Option<Rect<i32>>,
}

impl ContactSheet {
    pub(super) fn add(&mut self, mask: &Mask, rgba: impl FnOnce() -> Vec<u8>) {
        self.total += 1;
        // An atlas may have a frame with no pixels.
        if self.frames.len() < MOST_FRAMES && mask.size().0.min(mask.size().1) > 0 {
            self.frames.push(Frame::new(&rgba(), mask));
        }
    }

    /// The picture, and a line that explains it. `shared` is the box around all frames.
    pub(super) fn draw(&self, shared: Option<Rect<i32>>) -> (RgbaImage, String) {
        let largest =
            |side: fn(&RgbaImage) -> u32| self.frames.iter().map(|frame| side(&frame.panels[0])).max();
        let step = [RgbaImage::width, RgbaImage::height].map(|side| largest(side).unwrap_or(0) + GAP);
        let count = self.frames.len() as u32;
        let columns = (count / 2).isqrt().max(1);
        let mut sheet = RgbaImage::from_pixel(
            GAP + 2 * columns * step[0],
            GAP + count.div_ceil(columns) * step[1],
            PAPER,
        );
        for (index, frame) in (0..).zip(&self.frames) {
            for (side, panel) in (0..).zip(&frame.panels) {
                let corner =
                    [GAP + (2 * (index % columns) + side) * step[0], GAP + index / columns * step[1]];
                replace(&mut sheet, panel, corner[0].into(), corner[1].into());
                frame.boxes(&mut sheet, corner, shared);
            }
        }
        let mut legend = "the tile box is blue, the tight box green and the mask red".to_owned();
        if self.total > 1 {
            legend += "; the box around all frames is orange";
        }
        if self.total > MOST_FRAMES {
            legend += &format!("; the first {MOST_FRAMES} of {} frames are shown", self.total);
        }
        (sheet, legend)
    }
}

impl Frame {
    fn new(rgba: &[u8], mask: &Mask) -> Frame {
        let (w, h) = mask.size();
        let zoom = f64::from((SIDE / w.max(h)).max(1)).min(f64::from(LARGEST_SIDE) / f64::from(w.max(h)));
        let [width, height] = [w, h].map(|side| ((f64::from(side) * zoom) as u32).max(1));
        let panel = |colour: &dyn Fn(u32, u32) -> ([u8; 3], u8)| {
            RgbaImage::from_fn(width, height, |x, y| {
                let [col, row] = [x, y].map(|at| (f64::from(at) / zoom) as u32);
                let square = if zoom >= 4.0 { col + row } else { x / 8 + y / 8 };
                let mut pixel = if square % 2 == 0 { [232, 232, 232, 255] } else { [212, 212, 212, 255] };
                let (colour, share) = colour(col, row);
                tint(&mut pixel, colour, share);
                Rgba(pixel)
            })
        };
        let sprite = panel(&|col, row| {
            let [r, g, b, alpha] = rgba.as_chunks().0[(row * w + col) as usize];
            ([r, g, b], alpha)
        });
        let solid = panel(&|col, row| (MASK, if mask.get(col as i32, row as i32) { 255 } else { 0 }));
        Frame { panels: [sprite, solid], zoom, size: (w, h), tight: mask.bounds() }
    }

    /// Lines lie just outside their box, and wider ones under narrower ones, so that equal boxes all show.
    fn boxes(&self, sheet: &mut RgbaImage, corner: [u32; 2], shared: Option<Rect<i32>>) {
        let tile = Rect::new(0, 0, self.size.0 as i32, self.size.1 as i32);
        let shared = shared.filter(|_| shared != self.tight).and_then(|shared| shared.intersection(tile));
        for (rect, colour, line) in
            [(Some(tile), TILE_BOX, 6), (shared, SHARED_BOX, 4), (self.tight, TIGHT_BOX, 2)]
        {
            let Some(Rect { x, y, w, h }) = rect else { continue };
            let edge = |axis: usize, at: i32| corner[axis] + (f64::from(at) * self.zoom) as u32;
            let (cols, rows) = (edge(0, x)..edge(0, x + w), edge(1, y)..edge(1, y + h));
            for row in rows.start - line..rows.end + line {
                for col in (cols.start - line..cols.end + line)
                    .filter(|col| !(cols.contains(col) && rows.contains(&row)))
                {
                    tint(&mut sheet[(col, row)].0, colour, 255);
                }
            }
        }
    }
}
