//! The shapes of a tile: its own, or else its box, its tight box or its pixels.

use choque::{Mask, Rect, Shape};

use crate::affine::{Affine, sized};
use crate::error::{Outcome, refuse};
use crate::limits;
use crate::options::Hitbox;
use crate::outline::{Outline, check_reach};
use crate::rules::exempts;
use crate::sheets::{Cutout, Sheets};
use crate::tiled::Tile;

/// The alpha from which a pixel is solid, as in the library's default for pictures.
const THRESHOLD: u8 = 128;

pub(crate) struct TileShapes<'a, 'b> {
    hitbox: Hitbox,
    sheets: &'b mut Sheets<'a>,
    mask_pixels: f64,
}

impl<'a, 'b> TileShapes<'a, 'b> {
    pub(crate) fn new(hitbox: Hitbox, sheets: &'b mut Sheets<'a>) -> Self {
        TileShapes { hitbox, sheets, mask_pixels: 0.0 }
    }

    pub(crate) fn needs_pixels(&self, tile: &Tile) -> bool {
        self.hitbox != Hitbox::Tile && tile.shapes().is_empty()
    }

    /// Opens the tile's picture if it will be needed. A failure is kept for then.
    pub(crate) fn prepare(&mut self, tile: &Tile) {
        if self.needs_pixels(tile) {
            drop(self.sheets.cutout(tile));
        }
    }

    /// `place` takes the tile's pixels to where the shapes should be.
    pub(crate) fn of(
        &mut self,
        tile: &Tile,
        place: Affine,
        warn: &mut dyn FnMut(String),
    ) -> Outcome<Vec<Shape>> {
        if self.needs_pixels(tile) {
            let cutout = self.sheets.cutout(tile)?;
            let place = cutout.stretch(tile.size()).then(place);
            let shapes = match self.hitbox {
                Hitbox::Tight => {
                    self.tight(&cutout)?.map(|tight| tight.placed(place).shapes(warn)).transpose()?
                }
                _ => self.pixels(&cutout, place)?.map(|mask| vec![mask]),
            };
            // A tile with no opaque pixel is a marker, such as the see-through red square of a collision layer.
            if let Some(shapes) = shapes {
                return Ok(shapes);
            }
        }
        if tile.shapes().is_empty() {
            return Outline::Box(sized(tile.size())).placed(place).shapes(warn);
        }
        let mut shapes = Vec::new();
        for shape in tile.shapes().iter().filter(|shape| !exempts(&shape.label)) {
            shapes.append(&mut shape.outline().placed(place).shapes(warn)?);
        }
        Ok(shapes)
    }

    fn tight(&mut self, cutout: &Cutout) -> Outcome<Option<Outline>> {
        let bounds = self.mask(cutout, Affine::shift([0.0; 2]))?.bounds();
        Ok(bounds.map(|Rect { x, y, w, h }| Outline::Box(Rect::new(x.into(), y.into(), w.into(), h.into()))))
    }

    fn pixels(&mut self, cutout: &Cutout, place: Affine) -> Outcome<Option<Shape>> {
        let Rect { x, y, .. } = place.cover(sized(cutout.size()));
        let mask = self.mask(cutout, place)?;
        Ok((mask.count() > 0).then(|| Shape::from(mask).at((x, y))))
    }

    /// The solid pixels once they are in place, from the corner of the box around the cutout.
    fn mask(&mut self, cutout: &Cutout, place: Affine) -> Outcome<Mask> {
        let area = place.cover(sized(cutout.size()));
        check_reach(area)?;
        let [w, h] = [area.w, area.h].map(|side| side.round().max(1.0));
        self.mask_pixels += w * h;
        if self.mask_pixels > limits::MASK_PIXELS {
            refuse!("the level's hitboxes need more than the limit of {} pixels", limits::MASK_PIXELS);
        }
        let back = Affine::shift([area.x + 0.5, area.y + 0.5]).then(place.inverse());
        Ok(Mask::from_fn(w as u32, h as u32, |x, y| {
            cutout.pixel(back.apply([x.into(), y.into()]))[3] >= THRESHOLD
        })?)
    }
}
