//! The shapes that solids and sensors take.
//!
//! A caller's [`Shape`] becomes a `Figure`: some `Part`s, or [`Tiles`] whose cells hold parts. A part is a
//! box, a polygon or a mask, and it offers the pieces that a beam reaches. All else works on those pieces.

mod cells;
mod figure;
mod outline;
mod overlap;
mod part;
mod polygon;
mod runs;
mod tiles;
mod tree;

pub(crate) use figure::Figure;
pub(crate) use part::{Placed, Substance};
pub use polygon::Polygon;
pub use tiles::Tiles;

use crate::{Mask, Rect, Vector};

/// A [`Rect`], [`Polygon`], [`Mask`] or [`Tiles`], or a group of the first three.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shape {
    content: Content,
    offset: (f64, f64),
}

#[derive(Clone, Debug)]
enum Content {
    Rect(Rect),
    Polygon(Polygon),
    Mask(Mask),
    Tiles(Box<Tiles>),
    Group(Vec<Shape>),
}

impl Shape {
    /// Several boxes, polygons and masks that act as one shape.
    pub fn group(shapes: impl IntoIterator<Item = impl Into<Self>>) -> Self {
        Self::new(Content::Group(shapes.into_iter().map(Into::into).collect()))
    }

    /// The shape, shifted by `offset`.
    pub fn at(self, offset: impl Vector) -> Self {
        let (x, y) = offset.xy();
        Self { offset: (self.offset.0 + x, self.offset.1 + y), ..self }
    }

    fn new(content: Content) -> Self {
        Self { content, offset: (0.0, 0.0) }
    }
}

impl From<Rect> for Shape {
    fn from(rect: Rect) -> Self {
        Self::new(Content::Rect(rect))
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
