//! The shapes that solids and sensors take.
//!
//! A caller's [`Shape`] becomes a `Compound`: some `Child` shapes, or [`Tiles`] whose cells hold them. A child
//! is a box, a round shape, a polygon or a mask, and it gives the primitives that a region reaches. Moves and queries
//! work on those primitives.

mod bands;
mod bitmap;
mod cells;
mod child;
mod compound;
mod faces;
mod grid;
mod outline;
mod overlap;
mod oversized;
mod polygon;
mod repair;
mod round;
mod runs;
mod saved;
mod simple;
mod snap;
mod stairs;
mod star;
mod tile_layer;
mod tiles;
mod tree;
mod turning;

pub(crate) use child::{Instance, ShapeKind};
pub(crate) use compound::Compound;
pub(crate) use grid::{Grid, Run};
pub use polygon::Polygon;
pub(crate) use round::outline as round_outline;
pub use round::{Capsule, Circle};
pub(crate) use saved::{ShapeWriter, read_shapes};
pub(crate) use stairs::{STAIRS_GAP, STAIRS_REACH};
pub(crate) use tile_layer::{Tile, TileKinds, TileLayer};
pub use tiles::Tiles;

use crate::boxes::{AsRect, Rect};
use crate::exact::Point;
use crate::exact::units::{self, RANGE};
use crate::picture::Mask;
use crate::vector::Vector;

/// A [`Rect`], [`Circle`], [`Capsule`], [`Polygon`], [`Mask`] or [`Tiles`], or a group of any but the last.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shape {
    content: Content,
    offset: (f64, f64),
}

#[derive(Clone, Debug)]
enum Content {
    Rect(Rect),
    Circle(Circle),
    Capsule(Capsule),
    Polygon(Polygon),
    Mask(Mask),
    Tiles(Box<Tiles>),
    Group(Vec<Shape>),
}

impl Shape {
    /// Several shapes, other than tiles, that act as one.
    pub fn group(shapes: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::new(Content::Group(shapes.into_iter().map(Into::into).collect()))
    }

    /// The shape, shifted by `offset`.
    pub fn at<T>(self, offset: impl Vector<T>) -> Self {
        let (x, y) = offset.xy();
        Self { offset: (self.offset.0 + x, self.offset.1 + y), ..self }
    }

    /// How far the shape is shifted. This is the place that [`to_mask`](Self::to_mask) and [`to_tiles`](Self::to_tiles)
    /// leave out.
    pub fn offset(&self) -> (f64, f64) {
        self.offset
    }

    /// The box, where it lies, if the shape is one.
    pub fn to_rect(&self) -> Option<Rect> {
        let Content::Rect(rect) = self.content else { return None };
        Some(Rect { x: rect.x + self.offset.0, y: rect.y + self.offset.1, ..rect })
    }

    /// The circle, where it lies, if the shape is one.
    pub fn to_circle(&self) -> Option<Circle> {
        if let Content::Circle(circle) = self.content {
            Some(Circle(circle.0.shifted(self.offset)))
        } else {
            None
        }
    }

    /// The capsule, where it lies, if the shape is one.
    pub fn to_capsule(&self) -> Option<Capsule> {
        if let Content::Capsule(capsule) = self.content { Some(capsule.shifted(self.offset)) } else { None }
    }

    /// The polygon, where it lies, if the shape is one and that place is within a world's limits.
    pub fn to_polygon(&self) -> Option<Polygon> {
        let Content::Polygon(polygon) = &self.content else { return None };
        let offset = units::point("", self.offset).ok()?;
        if offset == Point::ZERO {
            return Some(polygon.clone());
        }
        let points = polygon.vertices().iter().map(|&point| point + offset);
        if polygon.is_repaired() {
            return Polygon::repaired(points.map(Point::to_pixels)).ok();
        }
        RANGE.contains(polygon.bounds().shifted(offset)).then(|| Polygon::of_simple(points.collect()))
    }

    /// The mask, without its place, if the shape is one.
    pub fn to_mask(&self) -> Option<Mask> {
        if let Content::Mask(mask) = &self.content { Some(mask.clone()) } else { None }
    }

    /// The tiles, without their place, if the shape is a grid of them.
    pub fn to_tiles(&self) -> Option<Tiles> {
        if let Content::Tiles(tiles) = &self.content { Some((**tiles).clone()) } else { None }
    }

    fn new(content: Content) -> Self {
        Self { content, offset: (0.0, 0.0) }
    }
}

#[diagnostic::do_not_recommend]
impl<B: AsRect> From<B> for Shape {
    fn from(rect: B) -> Self {
        Self::new(Content::Rect(rect.as_rect().to_f64()))
    }
}

impl From<Circle> for Shape {
    fn from(circle: Circle) -> Self {
        Self::new(Content::Circle(circle))
    }
}

impl From<Capsule> for Shape {
    fn from(capsule: Capsule) -> Self {
        Self::new(Content::Capsule(capsule))
    }
}

impl From<Polygon> for Shape {
    fn from(polygon: Polygon) -> Self {
        Self::new(Content::Polygon(polygon))
    }
}

impl From<Mask> for Shape {
    fn from(mask: Mask) -> Self {
        Self::new(Content::Mask(mask))
    }
}

impl From<Tiles> for Shape {
    fn from(tiles: Tiles) -> Self {
        Self::new(Content::Tiles(Box::new(tiles)))
    }
}
