//! A single box, circle, capsule, polygon or mask, rounded to units.

use std::ops::Range;

use super::bitmap::Bitmap;
use super::{Capsule, Circle, Content, Polygon, Shape, runs};
use crate::boxes::Rect;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::exact::units::{self, PIXEL, RANGE};
use crate::exact::{Bounds, Cell, Point, Primitive, Region, Units};
use crate::side::Side;

#[derive(Clone, Debug)]
pub(crate) enum ShapeKind {
    Box,
    /// The circle inscribed in the child's square box.
    Circle,
    /// A capsule whose axis is perpendicular to `normal`. The child's box includes the radius.
    Capsule {
        normal: Point,
        radius: u32,
    },
    Polygon(Polygon),
    Mask(Bitmap),
}

#[derive(Clone, Debug)]
pub(crate) struct Child {
    pub(super) bounds: Bounds,
    pub(super) kind: ShapeKind,
}

impl Child {
    /// Rounds a shape to units, and appends its children, with any groups flattened.
    pub(super) fn flatten(shape: Shape, children: &mut Vec<Self>) -> Result<()> {
        let (dx, dy) = units::finite("the shape's position", shape.offset)?;
        let offset = units::point("the shape's position", shape.offset)?;
        let (bounds, kind) = match shape.content {
            Content::Rect(rect) => (Self::box_at(rect, shape.offset)?, ShapeKind::Box),
            Content::Circle(Circle(capsule)) | Content::Capsule(capsule) => {
                let (ends, radius) = capsule.shifted((dx, dy)).to_units();
                units::within("the shape", Bounds::between(ends[0], ends[1]).grown(radius), RANGE)?;
                children.push(Self::round(ends, radius));
                return Ok(());
            }
            Content::Polygon(polygon) if polygon.is_repaired() => {
                return Self::flatten(polygon.parts().at(shape.offset), children);
            }
            Content::Polygon(polygon) => (polygon.bounds().shifted(offset), ShapeKind::Polygon(polygon)),
            Content::Mask(mask) => {
                let size = Point::new(mask.size().0.into(), mask.size().1.into()) * PIXEL;
                (Bounds::sized(offset, size), ShapeKind::Mask(Bitmap::new(mask)))
            }
            Content::Group(shapes) => {
                return shapes
                    .into_iter()
                    .try_for_each(|inner| Self::flatten(inner.at(shape.offset), children));
            }
            Content::Tiles(_) => {
                return Err(Error::invalid("the shape", "tiles can't be inside a group or a tile"));
            }
        };
        children.push(Self { bounds: units::within("the shape", bounds, RANGE)?, kind });
        Ok(())
    }

    /// Rounds a box that is shifted by `offset`.
    pub(super) fn box_at(rect: Rect, offset: (f64, f64)) -> Result<Bounds> {
        let (dx, dy) = units::finite("the shape's position", offset)?;
        units::point("the shape's position", offset)?;
        let Rect { x, y, w, h } = rect.checked("the box")?;
        units::within("the shape", units::edges("the box", Rect::new(x + dx, y + dy, w, h))?, RANGE)
    }

    #[inline]
    pub(super) fn instance(&self, corner: Point) -> Instance<'_> {
        Instance { kind: &self.kind, ..Instance::plain(self.bounds.shifted(corner)) }
    }

    /// The child as a caller's shape, when its body's box starts at `corner`.
    pub(super) fn to_shape(&self, corner: Point) -> Shape {
        let bounds = self.bounds.shifted(corner);
        match &self.kind {
            ShapeKind::Box => bounds.to_rect().into(),
            ShapeKind::Circle => Circle::within(bounds).into(),
            ShapeKind::Capsule { .. } => {
                let (ends, radius) = self.kind.round_core(bounds).unwrap_or_default();
                Capsule::of(ends, radius).into()
            }
            ShapeKind::Polygon(polygon) => {
                Shape::from(polygon.clone()).at((bounds.min - polygon.bounds().min).to_pixels())
            }
            ShapeKind::Mask(bitmap) => Shape::from(bitmap.to_mask()).at(bounds.min.to_pixels()),
        }
    }

    pub(super) fn digest_of_all(children: &[Self]) -> u64 {
        let add = |digest: Digest, child: &Self| {
            digest.bounds(child.bounds).words(match &child.kind {
                ShapeKind::Box => [0, 0],
                ShapeKind::Circle => [3, 0],
                ShapeKind::Capsule { normal, radius } => {
                    [4, Digest::default().point(*normal).word((*radius).into()).finish()]
                }
                ShapeKind::Polygon(polygon) => [1, polygon.digest()],
                ShapeKind::Mask(bitmap) => [2, bitmap.digest()],
            })
        };
        children.iter().fold(Digest::default(), add).finish()
    }
}

/// A child where it lies in the world.
#[derive(Clone, Copy)]
pub(crate) struct Instance<'a> {
    pub(crate) bounds: Bounds,
    pub(crate) kind: &'a ShapeKind,
    pub(crate) one_way: Option<Side>,
    pub(crate) cell: Cell,
}

impl Instance<'_> {
    #[inline]
    pub(crate) fn plain(bounds: Bounds) -> Self {
        Self { bounds, kind: &ShapeKind::Box, one_way: None, cell: Cell::None }
    }

    /// Visits the primitives that the region reaches.
    #[inline]
    pub(crate) fn primitives(&self, region: &mut Region, visit: &mut impl FnMut(&mut Region, Primitive)) {
        let one_way = self.one_way.filter(|_| region.heeds_one_way);
        let whole = Primitive { one_way, cell: self.cell, ..Primitive::plain(self.bounds) };
        match self.kind {
            ShapeKind::Box => visit(region, whole),
            ShapeKind::Circle | ShapeKind::Capsule { .. } => visit(region, self.kind.round_primitive(whole)),
            ShapeKind::Polygon(polygon) => polygon.primitives(whole, region, visit),
            ShapeKind::Mask(mask) => runs::primitives(mask, whole, region, visit),
        }
    }

    /// As [`primitives`](Self::primitives), for a region that is still. It is quicker for a box or a polygon.
    #[inline(always)]
    pub(crate) fn still_primitives(
        &self,
        region: &mut Region,
        visit: &mut impl FnMut(&mut Region, Primitive),
    ) {
        let one_way = self.one_way.filter(|_| region.heeds_one_way);
        let whole = Primitive { one_way, cell: self.cell, ..Primitive::plain(self.bounds) };
        match self.kind {
            ShapeKind::Box => visit(region, whole),
            ShapeKind::Polygon(polygon) => polygon.still_primitives(
                whole,
                [region.start, region.area],
                #[inline(always)]
                |it| visit(region, it),
            ),
            _ => self.primitives(region, visit),
        }
    }

    /// The circle within a square.
    #[inline]
    pub(crate) fn circle(bounds: Bounds) -> Self {
        Self { kind: &ShapeKind::Circle, ..Self::plain(bounds) }
    }

    /// Whether a point is inside the child. A box or a pixel includes its top and left edges; other outlines are
    /// outside.
    pub(crate) fn holds(&self, point: Point) -> bool {
        let within = point - self.bounds.min;
        match self.kind {
            ShapeKind::Box => self.bounds.overlaps(Bounds::sized(point, Point::splat(1))),
            ShapeKind::Polygon(polygon) => polygon.encloses((within + polygon.bounds().min) * 2),
            ShapeKind::Mask(mask) => mask.get(within.x.div_euclid(PIXEL), within.y.div_euclid(PIXEL)),
            _ => self.overlaps_box(Bounds::at(point)),
        }
    }

    /// For a box or a circle, a function from a y to the range of x that it [`holds`](Self::holds) there.
    #[inline]
    pub(crate) fn spans(&self) -> Option<impl Fn(Units) -> Range<Units> + use<>> {
        let (Bounds { min, max }, is_box) = (self.bounds, matches!(self.kind, ShapeKind::Box));
        let middle = (min.x + max.x) / 2;
        let span = move |y: Units| {
            let square = (y - min.y) * (max.y - y) - 1;
            let half = floor_sqrt(square.max(0));
            match is_box {
                true if (min.y..max.y).contains(&y) => min.x..max.x,
                false if square >= 0 => middle - half..middle + half + 1,
                _ => 0..0,
            }
        };
        (is_box || matches!(self.kind, ShapeKind::Circle)).then_some(span)
    }

    /// A polygon's points in the world.
    pub(crate) fn points<'p>(&self, polygon: &'p Polygon) -> impl Iterator<Item = Point> + use<'p> {
        let offset = self.bounds.min - polygon.bounds().min;
        polygon.vertices().iter().map(move |&point| point + offset)
    }
}

/// `isqrt` of a number below 2^62, several times as fast. The rounded root of a float is at most 1 too high.
#[inline]
fn floor_sqrt(square: i64) -> i64 {
    // Adding 2^52 leaves the nearest whole number in a float's low bits. Unlike `as`, this can be vectorised.
    let root = i64::from(((square as f64).sqrt() + (1u64 << 52) as f64).to_bits() as u32);
    root - i64::from(root * root > square)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_quick_root_is_exact_on_both_sides_of_each_square() {
        let mut rng = fastrand::Rng::with_seed(1);
        for root in (1..1000).chain((0..100_000).map(|_| rng.i64(1..1 << 31))) {
            for square in root * root - 1..=root * root + 1 {
                assert_eq!(super::floor_sqrt(square), square.isqrt());
            }
        }
    }
}
