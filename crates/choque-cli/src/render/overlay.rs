//! Draws a world's bodies over a picture of its map. A body gets one outline, however many pieces it has.

use anyhow::Result;
use choque::{Filter, Kind, Piece, Rect, World};
use image::RgbaImage;
use tiny_skia::{FillRule, Mask, Path, PathBuilder, Stroke, Transform};

use crate::png::tint;

pub(super) const LEGEND: &str =
    "solids are red, one-way solids yellow with a thick top, sensors blue, and the spawn a green ring";

struct Style {
    colour: [u8; 3],
    /// How strongly the inside is tinted, out of 255.
    fill: u8,
    /// How many lines thick the top of the outline is.
    top: i32,
}

const SOLID: Style = Style { colour: [255, 32, 64], fill: 80, top: 1 };
const ONE_WAY: Style = Style { colour: [255, 224, 0], fill: 80, top: 3 };
const SENSOR: Style = Style { colour: [0, 144, 255], fill: 32, top: 1 };
const SPAWN: [u8; 3] = [32, 255, 64];

/// Where the map is in the picture.
pub(super) struct Overlay {
    pub(super) origin: (f64, f64),
    pub(super) zoom: f64,
    /// How thick a line is, in the picture's pixels.
    pub(super) line: i32,
}

impl Overlay {
    /// The part of the map that these pixels show.
    pub(super) fn view(&self, pixels: Rect<i32>) -> Rect {
        let [x, y, w, h] = <[i32; 4]>::from(pixels).map(|length| f64::from(length) / self.zoom);
        Rect::new(self.origin.0 + x, self.origin.1 + y, w, h)
    }

    fn pixel(&self, (x, y): (f64, f64)) -> (f32, f32) {
        (((x - self.origin.0) * self.zoom) as f32, ((y - self.origin.1) * self.zoom) as f32)
    }

    pub(super) fn bodies(&self, picture: &mut RgbaImage, world: &World, strip: Rect<i32>) -> Result<()> {
        // The shapes around a strip tell a body's edge from the strip's end.
        let around = grown(strip, ONE_WAY.top * self.line);
        let near = |kind| world.query(self.view(around), Filter::new().kinds(&[kind]));
        for body in [near(Kind::Sensor)?, near(Kind::Solid)?].concat() {
            let pieces = world.pieces(body, self.view(around))?;
            let plain = if world.kind(body)? == Kind::Solid { SOLID } else { SENSOR };
            for (style, one_way) in [(plain, false), (ONE_WAY, true)] {
                let alike = pieces.iter().filter(|piece| piece.one_way().is_some() == one_way);
                let paths: Vec<_> = alike.filter_map(|piece| self.path(piece)).collect();
                if let Some(cover) = Cover::of(&paths, around) {
                    cover.paint(picture, strip, &style, self.line);
                }
            }
        }
        Ok(())
    }

    fn path(&self, piece: &Piece) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (x, y) in piece.points().iter().map(|&point| self.pixel(point)) {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let path = path.finish()?;
        let is_thin = piece.points().len() == 2 || path.bounds().width().min(path.bounds().height()) < 1.0;
        if is_thin {
            path.stroke(&Stroke { width: self.line.max(2) as f32, ..Stroke::default() }, 1.0)
        } else {
            Some(path)
        }
    }

    pub(super) fn spawn(&self, picture: &mut RgbaImage, spawn: Rect) {
        let (x, y) = self.pixel(spawn.center());
        let radius = 5.0 * self.line as f32;
        let span = |at: f32, side: u32| (at - radius) as u32..side.min((at + radius + 1.0) as u32);
        for row in span(y, picture.height()) {
            for col in span(x, picture.width()) {
                if (0.6 * radius..radius).contains(&(col as f32 + 0.5 - x).hypot(row as f32 + 0.5 - y)) {
                    tint(&mut picture[(col, row)].0, SPAWN, 255);
                }
            }
        }
    }
}

fn grown(Rect { x, y, w, h }: Rect<i32>, by: i32) -> Rect<i32> {
    Rect::new(x - by, y - by, w + 2 * by, h + 2 * by)
}

/// The pixels that some pieces cover, within an area of the picture.
struct Cover {
    area: Rect<i32>,
    mask: Mask,
}

impl Cover {
    fn of(paths: &[Path], within: Rect<i32>) -> Option<Cover> {
        let corners = paths.iter().flat_map(Path::points).copied().collect::<Vec<_>>();
        let bounds = tiny_skia::Rect::from_points(&corners)?.round_out()?;
        let area = within.intersection(Rect::new(
            bounds.x(),
            bounds.y(),
            bounds.width() as i32,
            bounds.height() as i32,
        ))?;
        let mut mask = Mask::new(area.w as u32, area.h as u32)?;
        let shift = Transform::from_translate(-area.x as f32, -area.y as f32);
        paths.iter().for_each(|path| mask.fill_path(path, FillRule::Winding, false, shift));
        Some(Cover { area, mask })
    }

    fn has(&self, x: i32, y: i32) -> bool {
        let (x, y) = (x - self.area.x, y - self.area.y);
        (0..self.area.w).contains(&x)
            && (0..self.area.h).contains(&y)
            && self.mask.data()[(y * self.area.w + x) as usize] > 0
    }

    fn paint(&self, picture: &mut RgbaImage, strip: Rect<i32>, style: &Style, line: i32) {
        let Some(Rect { x, y, w, h }) = self.area.intersection(strip) else { return };
        for (x, y) in
            (y..y + h).flat_map(|row| (x..x + w).map(move |col| (col, row))).filter(|&(x, y)| self.has(x, y))
        {
            let is_inner = self.has(x - line, y)
                && self.has(x + line, y)
                && self.has(x, y + line)
                && self.has(x, y - style.top * line);
            tint(&mut picture[(x as u32, y as u32)].0, style.colour, if is_inner { style.fill } else { 255 });
        }
    }
}
