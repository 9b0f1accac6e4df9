//! A single box, polygon or mask, rounded to units.

use super::bitmap::Bitmap;
use super::{Content, Polygon, Shape, runs};
use crate::boxes::Rect;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::exact::units::{self, PIXEL, RANGE};
use crate::exact::{Bounds, Cell, Point, Primitive, PrimitiveKind, Region};
use crate::side::Side;

#[derive(Clone, Debug)]
pub(crate) enum ShapeKind {
    Box,
    Polygon(Polygon),
    Mask(Bitmap),
}

#[derive(Clone, Debug)]
pub(crate) struct Child {
    pub(super) bounds: Bounds,
    pub(super) kind: ShapeKind,
}

impl Child {
    /// Rounds a shape, and appends its children.
    pub(super) fn unpack(shape: Shape, children: &mut Vec<Self>) -> Result<()> {
        let (dx, dy) = units::finite("the shape's position", shape.offset)?;
        let offset = units::point("the shape's position", shape.offset)?;
        let (bounds, kind) = match shape.content {
            Content::Rect(rect) => {
                let Rect { x, y, w, h } = rect.checked("the box")?;
                (units::edges("the box", Rect::new(x + dx, y + dy, w, h))?, ShapeKind::Box)
            }
            Content::Polygon(polygon) => (polygon.bounds().shifted(offset), ShapeKind::Polygon(polygon)),
            Content::Mask(mask) => {
                let size = Point::new(mask.size().0.into(), mask.size().1.into()) * PIXEL;
                (Bounds::sized(offset, size), ShapeKind::Mask(Bitmap::new(mask)))
            }
            Content::Group(shapes) => {
                return shapes
                    .into_iter()
                    .try_for_each(|inner| Self::unpack(inner.at(shape.offset), children));
            }
            Content::Tiles(_) => {
                return Err(Error::invalid("the shape", "tiles can't be inside a group or a tile"));
            }
        };
        children.push(Self { bounds: units::within("the shape", bounds, RANGE)?, kind });
        Ok(())
    }

    #[inline]
    pub(super) fn instance(&self, corner: Point) -> Instance<'_> {
        Instance { kind: &self.kind, ..Instance::plain(self.bounds.shifted(corner)) }
    }

    /// The shape that it would be unpacked from, when it is placed from `corner`.
    pub(super) fn to_shape(&self, corner: Point) -> Shape {
        let bounds = self.bounds.shifted(corner);
        match &self.kind {
            ShapeKind::Box => bounds.to_rect().into(),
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
        let whole = Primitive { bounds: self.bounds, kind: PrimitiveKind::Box, one_way, cell: self.cell };
        match self.kind {
            ShapeKind::Box => visit(region, whole),
            ShapeKind::Polygon(polygon) => polygon.primitives(whole, region, visit),
            ShapeKind::Mask(mask) => runs::primitives(mask, whole, region, visit),
        }
    }

    /// A polygon's points in the world.
    pub(crate) fn points<'p>(&self, polygon: &'p Polygon) -> impl Iterator<Item = Point> + use<'p> {
        let offset = self.bounds.min - polygon.bounds().min;
        polygon.vertices().iter().map(move |&point| point + offset)
    }
}
