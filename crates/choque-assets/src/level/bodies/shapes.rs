//! The library's shapes for an outline, and for a tile: its own, its slope, its marker, its box or its pixels.

use choque::{Capsule, Mask, Polygon, Rect, Shape};

use super::markers;
use crate::affine::{Affine, Point, sized};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::level::matching::collision_shapes;
use crate::level::words::letters;
use crate::map::{Cutout, GRAIN, Lattice, Outline, Pictures, Tile, check_reach};
use crate::options::Hitbox;
use crate::property::Property;

/// The alpha from which a pixel is solid, as in the library's default for pictures.
const THRESHOLD: u8 = 128;
const SHAPE_COST: usize = 256;
const POLYGON_COST: usize = 256;
const CORNER_COST: usize = 96;
/// Each place where a polygon meets itself may add a part to it, up to the library's limit.
const PART_COST: usize = 1024;
const MAX_PARTS: usize = 1 << 16;

pub(super) type Warn<'a> = &'a mut dyn FnMut(String);

/// Whether a tile's shape comes from its picture.
pub(super) fn needs_pixels(tile: &Tile, hitbox: Hitbox) -> bool {
    hitbox != Hitbox::Tile && !tile.set.is_abstract && !is_shaped(tile)
}

/// Whether a tile's picture may be a marker that shows its shape. A mask follows the picture anyway.
pub(super) fn may_be_marker(tile: &Tile, hitbox: Hitbox) -> bool {
    hitbox != Hitbox::Pixel && !tile.set.is_abstract && !is_shaped(tile)
}

/// How far below a tile's top its slope is, at the left and at the right.
fn slope(tile: &Tile) -> Option<[f64; 2]> {
    let (properties, height) = (&tile.label()?.properties, tile.size()[1]);
    let number = |wanted: &str| match properties.iter().find(|(name, _)| letters(name) == wanted)?.1 {
        Property::Int(value) => Some(*value as f64),
        Property::Float(value) => Some(*value),
        Property::Text(text) => crate::text::finite(text),
        _ => None,
    };
    let pair = |left, right| Some([number(left)?, number(right)?]);
    let from_bottom = pair("lefttop", "righttop").map(|sides| sides.map(|side| height - side));
    from_bottom
        .or_else(|| pair("nezslopetopleft", "nezslopetopright"))
        .map(|sides| sides.map(|side| side.clamp(0.0, height)))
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

impl Parts {
    pub(super) fn all(self) -> Vec<Shape> {
        [self.plain, self.one_way].concat()
    }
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
    /// A tile's shapes, from the corner of its cell's box. `None` if it is just its cell.
    pub(super) fn cell(
        &self,
        tile: &Tile,
        lattice: Lattice,
        has_markers: bool,
        warn: Warn<'_>,
    ) -> Outcome<Option<Parts>> {
        let place = tile.in_cell(lattice.cell);
        if !lattice.is_orthogonal() && !is_shaped(tile) {
            // The box around a diamond is never what is wanted.
            let is_mask = self.hitbox == Hitbox::Pixel;
            return Ok(if is_mask { self.by_pixels(tile, place, warn)?.map(Parts::from) } else { None });
        }
        let covers_cell = place.cover(sized(tile.size())) == sized(lattice.cell);
        if covers_cell
            && has_markers
            && let Some(outline) = self.marker(tile)?
        {
            return Ok(Some(self.outline(&outline.placed(place), warn)?.into()));
        }
        let is_plain = covers_cell && !is_shaped(tile) && !needs_pixels(tile, self.hitbox);
        (!is_plain).then(|| self.tile(tile, place, warn)).transpose()
    }

    /// In the tile's pixels. A game often ships without its markers' picture, and they are then whole cells.
    fn marker(&self, tile: &Tile) -> Outcome<Option<Outline>> {
        let is_open = || tile.image().is_ok_and(|image| image.size().is_some());
        let picture =
            (may_be_marker(tile, self.hitbox) && is_open()).then(|| tile.cutout(self.pictures).ok());
        let Some(picture) = picture.flatten() else { return Ok(None) };
        self.budget.charge_each(picture.part.w as usize, 2 * picture.part.h as usize)?;
        Ok(markers::shape(&picture).map(|outline| outline.placed(picture.stretch(tile.size()))))
    }

    /// `place` takes the tile's pixels to where the shapes should be.
    pub(super) fn tile(&self, tile: &Tile, place: Affine, warn: Warn<'_>) -> Outcome<Parts> {
        if tile.shapes().is_empty() {
            return self.unshaped_tile(tile, place, warn).map(Parts::from);
        }
        let mut parts = Parts::default();
        for (shape, is_one_way) in collision_shapes(tile) {
            let list = if is_one_way { &mut parts.one_way } else { &mut parts.plain };
            list.append(&mut self.outline(&shape.outline.placed(place), warn)?);
        }
        Ok(parts)
    }

    /// `None` for a tile with no opaque pixel, such as the see-through red square of a collision layer.
    fn by_pixels(&self, tile: &Tile, place: Affine, warn: Warn<'_>) -> Outcome<Option<Vec<Shape>>> {
        if !needs_pixels(tile, self.hitbox) {
            return Ok(None);
        }
        let cutout = tile.cutout(self.pictures)?;
        let place = cutout.stretch(tile.size()).then(place);
        match self.hitbox {
            Hitbox::Tight => {
                self.tight(&cutout)?.map(|tight| self.outline(&tight.placed(place), warn)).transpose()
            }
            _ => Ok(self.pixels(&cutout, place)?.map(|mask| vec![mask])),
        }
    }

    fn unshaped_tile(&self, tile: &Tile, place: Affine, warn: Warn<'_>) -> Outcome<Vec<Shape>> {
        if let Some(shapes) = self.by_pixels(tile, place, warn)? {
            return Ok(shapes);
        }
        let [w, h] = tile.size();
        let outline = match slope(tile) {
            Some([left, right]) if left == right => Outline::Box(Rect::new(0.0, left, w, h - left)),
            Some([left, right]) => Outline::Closed(vec![[0.0, left], [w, right], [w, h], [0.0, h]]),
            None => Outline::Box(sized([w, h])),
        };
        self.outline(&outline.placed(place), warn)
    }

    pub(super) fn outline(&self, outline: &Outline, warn: Warn<'_>) -> Outcome<Vec<Shape>> {
        self.budget.charge(SHAPE_COST)?;
        check_reach(outline.bounds())?;
        match outline {
            Outline::Box(rect) if outline.has_area() => Ok(vec![(*rect).into()]),
            Outline::Box(Rect { x, y, w, h }) => self.segments(&[[*x, *y], [x + w, y + h]]),
            Outline::Round { ends: [a, b], radius } => Ok(vec![Capsule::new(*a, *b, *radius)?.into()]),
            Outline::Closed(points) if outline.has_area() => self.polygon(points, warn),
            Outline::Closed(points) | Outline::Open(points) => self.segments(points),
        }
    }

    /// Tiled lets a polygon cross itself. Of one that is past repair only the edges are kept, and `warn` hears why.
    fn polygon(&self, points: &[Point], warn: Warn<'_>) -> Outcome<Vec<Shape>> {
        // In the worst case, each edge must be tested against every other.
        let tests = points.len().min(Polygon::MAX_POINTS).pow(2) / 2;
        self.budget.charge(POLYGON_COST + tests)?;
        self.budget.charge_each(points.len(), CORNER_COST)?;
        let mut polygon = Polygon::new(points.iter().copied());
        if polygon.is_err() && points.len() <= Polygon::MAX_POINTS {
            self.budget.charge(tests + PART_COST * crossings(points).take(MAX_PARTS).count())?;
            polygon = Polygon::repaired(points.iter().copied());
        }
        polygon.map(|polygon| vec![polygon.into()]).or_else(|error| {
            warn(format!("only the polygon's edges are used: {error}"));
            self.segments(&[points, &points[..1]].concat())
        })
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

/// An item for each pair of a polygon's edges that may meet.
fn crossings(points: &[Point]) -> impl Iterator<Item = (usize, usize)> {
    let edge = |at: usize| [points[at], points[(at + 1) % points.len()]];
    let straddles = |[a, b]: [Point; 2], ends: [Point; 2]| {
        let [first, second] = ends.map(|[x, y]| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]));
        first * second <= 0.0
    };
    let pairs = (0..points.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    pairs.filter(move |&(one, other)| straddles(edge(one), edge(other)) && straddles(edge(other), edge(one)))
}
