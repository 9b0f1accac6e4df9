//! A single box, polygon or mask, rounded to units.

use super::{Content, Polygon, Shape, runs};
use crate::exact::units::{self, PIXEL, RANGE};
use crate::exact::{Beam, Bounds, Cell, Form, Piece, Point};
use crate::world::Digest;
use crate::{Error, Mask, Rect, Result, Side};

#[derive(Clone, Debug)]
pub(crate) enum Substance {
    Box,
    Polygon(Polygon),
    Mask(Mask),
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(super) bounds: Bounds,
    pub(super) substance: Substance,
}

impl Part {
    /// Rounds a shape, and appends its parts.
    pub(super) fn unpack(shape: Shape, parts: &mut Vec<Self>) -> Result<()> {
        let (dx, dy) = units::finite("the shape's position", shape.offset)?;
        let offset = units::point("the shape's position", shape.offset)?;
        let (bounds, substance) = match shape.content {
            Content::Rect(rect) => {
                let Rect { x, y, w, h } = rect.checked("the box")?;
                (units::edges("the box", Rect::new(x + dx, y + dy, w, h))?, Substance::Box)
            }
            Content::Polygon(polygon) => (polygon.bounds().shifted(offset), Substance::Polygon(polygon)),
            Content::Mask(mask) => {
                let size = Point::new(mask.size().0.into(), mask.size().1.into()) * PIXEL;
                (Bounds::sized(offset, size), Substance::Mask(mask))
            }
            Content::Group(shapes) => {
                return shapes.into_iter().try_for_each(|inner| Self::unpack(inner.at(shape.offset), parts));
            }
            Content::Tiles(_) => {
                return Err(Error::invalid("the shape", "tiles can't be inside a group or a tile"));
            }
        };
        parts.push(Self { bounds: units::within("the shape", bounds, RANGE)?, substance });
        Ok(())
    }

    #[inline]
    pub(super) fn placed(&self, corner: Point) -> Placed<'_> {
        Placed { substance: &self.substance, ..Placed::plain(self.bounds.shifted(corner)) }
    }

    pub(super) fn digest(&self, digest: &mut Digest) {
        digest.bounds(self.bounds);
        match &self.substance {
            Substance::Box => digest.word(0),
            Substance::Polygon(polygon) => {
                digest.word(polygon.points().len() as u64);
                polygon.points().iter().for_each(|&point| digest.point(point - polygon.bounds().min));
            }
            Substance::Mask(mask) => {
                digest.word(1);
                mask.words().iter().for_each(|&word| digest.word(word));
            }
        }
    }
}

/// A part where it lies in the world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub(crate) bounds: Bounds,
    pub(crate) substance: &'a Substance,
    pub(crate) one_way: Option<Side>,
    pub(crate) cell: Cell,
}

impl Placed<'_> {
    #[inline]
    pub(crate) fn plain(bounds: Bounds) -> Self {
        Self { bounds, substance: &Substance::Box, one_way: None, cell: Cell::None }
    }

    /// Visits the pieces that the beam reaches.
    #[inline]
    pub(crate) fn pieces(&self, beam: &mut Beam, visit: &mut impl FnMut(&mut Beam, Piece)) {
        let one_way = self.one_way.filter(|_| beam.heeds_one_way);
        let whole = Piece { bounds: self.bounds, form: Form::Box, one_way, cell: self.cell };
        match self.substance {
            Substance::Box => visit(beam, whole),
            Substance::Polygon(polygon) => polygon.pieces(whole, beam, visit),
            Substance::Mask(mask) => runs::pieces(mask, whole, beam, visit),
        }
    }

    /// A polygon's points in the world.
    pub(crate) fn points<'p>(&self, polygon: &'p Polygon) -> impl Iterator<Item = Point> + use<'p> {
        let offset = self.bounds.min - polygon.bounds().min;
        polygon.points().iter().map(move |&point| point + offset)
    }
}
