//! The part of the map that is on screen.

use choque::Rect;
use choque_assets::Level;

use crate::canvas::{Canvas, Rgba, over};
use crate::place::centred;

const SMALL_SCREEN: (f64, f64) = (640.0, 480.0);
/// For tiles larger than the orc, of which a small screen would show too few.
const LARGE_SCREEN: (f64, f64) = (960.0, 640.0);
const SKY: Rgba = [134, 170, 204, 255];

#[derive(Clone, Copy)]
pub(crate) struct View {
    /// In map pixels.
    pub(crate) area: Rect,
    /// Screen pixels to a map pixel.
    zoom: f64,
}

impl View {
    /// A view with `centre` as near to its middle as the map's edges allow.
    pub(crate) fn around(centre: (f64, f64), level: &Level, zoom: f64) -> Self {
        let has_large_tiles = level.tile_size.0.max(level.tile_size.1) > crate::art::ORC_SIDE;
        let screen = if has_large_tiles { LARGE_SCREEN } else { SMALL_SCREEN };
        let on_grid = |value: f64| (value * zoom).round() / zoom;
        let length = (on_grid(level.size.0).min(screen.0 / zoom), on_grid(level.size.1).min(screen.1 / zoom));
        let area = centred(centre, length, level);
        Self { area: Rect::new(on_grid(area.x), on_grid(area.y), area.w, area.h), zoom }
    }

    pub(crate) fn size(self) -> (u32, u32) {
        ((self.area.w * self.zoom) as u32, (self.area.h * self.zoom) as u32)
    }

    /// Where a point of the map is on screen.
    pub(crate) fn point(self, (x, y): (f64, f64)) -> (f64, f64) {
        ((x - self.area.x) * self.zoom, (y - self.area.y) * self.zoom)
    }

    /// The pixel at which to stamp a sprite that covers `rect`.
    pub(crate) fn corner(self, rect: Rect) -> (i32, i32) {
        let (x, y) = self.point((rect.x, rect.y));
        ((x + 0.5).floor() as i32, (y + 0.5).floor() as i32)
    }

    /// A frame with only the map in it.
    pub(crate) fn backdrop(self, level: &Level) -> Canvas {
        let background = level.scenery.as_ref().and_then(|scenery| scenery.background());
        let mut canvas = Canvas::filled(self.size(), background.map_or(SKY, |colour| over(colour, SKY)));
        if let Some(scenery) = &level.scenery {
            scenery.draw(self.area, canvas.rgba_mut(), self.size());
        }
        canvas
    }
}
