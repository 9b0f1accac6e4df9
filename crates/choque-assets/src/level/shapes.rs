//! The library's shapes for an outline, and for a tile: its own, its slope, its box or its pixels.

use choque::{Mask, Polygon, Rect, Shape};

use super::marks::{collision_shapes, slope};
use crate::affine::{Affine, Point, sized};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::map::{Cutout, GRAIN, Outline, Pictures, Tile, check_reach};
use crate::options::Hitbox;

/// The alpha from which a pixel is solid, as in the library's default for pictures.
const THRESHOLD: u8 = 128;
const SHAPE_COST: usize = 256;
const POLYGON_COST: usize = 256;
const CORNER_COST: usize = 96;

type Warn<'a> = &'a mut dyn FnMut(String);

/// Whether a tile's shape comes from its picture.
pub(super) fn needs_pixels(tile: &Tile, hitbox: Hitbox) -> bool {
    hitbox != Hitbox::Tile && !tile.set.is_abstract && !is_shaped(tile)
}

fn is_shaped(tile: &Tile) -> bool {
    !tile.shapes().is_empty() || slope(tile).is_some()
}

/// The shapes of a tile or an object.
#[derive(Default)]
pub(super) struct Parts {
    pub(super) plain: Vec<Shape>,
    /// Collision shapes that are marked one-way.
    pub(super) one_way: Vec<Shape>,
}

impl From<Vec<Shape>> for Parts {
    fn from(plain: Vec<Shape>) -> Parts {
        Parts { plain, one_way: Vec::new() }
    }
}

pub(super) struct Shaper<'a> {
    pub(super) hitbox: Hitbox,
    pub(super) pictures: &'a Pictures<'a>,
    pub(super) budget: &'a Budget,
}

impl Shaper<'_> {
    /// Whether a tile is just its cell, and so needs no shapes.
    pub(super) fn fills_cell(&self, tile: &Tile, cell: Point) -> bool {
        !is_shaped(tile)
            && !needs_pixels(tile, self.hitbox)
            && tile.in_cell(cell).cover(sized(tile.size())) == sized(cell)
    }

    /// `place` takes the tile's pixels to where the shapes should be.
    pub(super) fn tile(&self, tile: &Tile, place: Affine, warn: Warn<'_>) -> Outcome<Parts> {
        if tile.shapes().is_empty() {
            return self.unshaped_tile(tile, place, warn).map(Parts::from);
        }
        let mut parts = Parts::default();
        for (shape, is_one_way) in collision_shapes(tile) {
            let list = if is_one_way { &mut parts.one_way } else { &mut parts.plain };
            list.append(&mut self.outline(&shape.outline().placed(place), warn)?);
        }
        Ok(parts)
    }

    fn unshaped_tile(&self, tile: &Tile, place: Affine, warn: Warn<'_>) -> Outcome<Vec<Shape>> {
        if needs_pixels(tile, self.hitbox) {
            let cutout = self.pictures.cutout(tile)?;
            let place = cutout.stretch(tile.size()).then(place);
            let shapes = match self.hitbox {
                Hitbox::Tight => {
                    self.tight(&cutout)?.map(|tight| self.outline(&tight.placed(place), warn)).transpose()?
                }
                _ => self.pixels(&cutout, place)?.map(|mask| vec![mask]),
            };
            // A tile with no opaque pixel is a marker, such as the see-through red square of a collision layer.
            if let Some(shapes) = shapes {
                return Ok(shapes);
            }
        }
        let [w, h] = tile.size();
        let outline = match slope(tile) {
            Some([left, right]) if left == right => Outline::Box(Rect::new(0.0, left, w, h - left)),
            Some([left, right]) => Outline::Closed(vec![[0.0, left], [w, right], [w, h], [0.0, h]]),
            None => Outline::Box(sized([w, h])),
        };
        self.outline(&outline.placed(place), warn)
    }

    /// Tiled lets a polygon cross itself. Then only its edges are kept, and `warn` hears why.
    pub(super) fn outline(&self, outline: &Outline, warn: Warn<'_>) -> Outcome<Vec<Shape>> {
        self.budget.charge(SHAPE_COST)?;
        check_reach(outline.bounds())?;
        match outline {
            Outline::Box(rect) if outline.has_area() => Ok(vec![(*rect).into()]),
            Outline::Box(Rect { x, y, w, h }) => self.segments(&[[*x, *y], [x + w, y + h]]),
            Outline::Closed(points) if outline.has_area() => {
                // In the worst case, each edge must be tested against every other.
                let tests = points.len().min(Polygon::MAX_POINTS).pow(2) / 2;
                self.budget.charge(POLYGON_COST + tests)?;
                self.budget.charge_each(points.len(), CORNER_COST)?;
                Polygon::new(points.iter().copied()).map(|polygon| vec![polygon.into()]).or_else(|error| {
                    warn(format!("only the polygon's edges are used: {error}"));
                    self.segments(&[points, &points[..1]].concat())
                })
            }
            Outline::Closed(points) | Outline::Open(points) => self.segments(points),
        }
    }

    fn segments(&self, points: &[Point]) -> Outcome<Vec<Shape>> {
        self.budget.charge_each(points.len(), SHAPE_COST + POLYGON_COST)?;
        let mut points = points.to_vec();
        points.dedup_by(|a, b| (a[0] - b[0]).abs().max((a[1] - b[1]).abs()) < GRAIN);
        points.windows(2).map(|ends| Ok(Polygon::new(ends.iter().copied())?.into())).collect()
    }

    fn tight(&self, cutout: &Cutout) -> Outcome<Option<Outline>> {
        Ok(self.mask(cutout, Affine::shift([0.0; 2]))?.bounds().map(|bounds| Outline::Box(bounds.into())))
    }

    fn pixels(&self, cutout: &Cutout, place: Affine) -> Outcome<Option<Shape>> {
        let Rect { x, y, .. } = place.cover(sized(cutout.size()));
        let mask = self.mask(cutout, place)?;
        Ok((mask.count() > 0).then(|| Shape::from(mask).at((x, y))))
    }

    /// The solid pixels once they are in place, from the corner of the box around the cutout.
    fn mask(&self, cutout: &Cutout, place: Affine) -> Outcome<Mask> {
        let area = place.cover(sized(cutout.size()));
        check_reach(area)?;
        let [w, h] = [area.w, area.h].map(|side| side.round().max(1.0));
        self.budget.charge_each(w as usize + 64, h as usize)?;
        let back = Affine::shift([area.x + 0.5, area.y + 0.5]).then(place.inverse());
        Ok(Mask::from_fn(w as u32, h as u32, |x, y| {
            cutout.pixel(back.apply([x.into(), y.into()]))[3] >= THRESHOLD
        })?)
    }
}
