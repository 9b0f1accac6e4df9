//! A shape turned by any angle.

use super::{Circle, Content, Polygon, Shape};
use crate::angle::Angle;
use crate::boxes::Rect;
use crate::error::{Error, Result};

impl Shape {
    /// The shape turned about the point `from`, which is then put at `to`. A box stays one only at a quarter turn.
    pub(crate) fn turned(self, angle: Angle, from: (f64, f64), to: (f64, f64)) -> Result<Self> {
        let from = (from.0 - self.offset.0, from.1 - self.offset.1);
        let place = |point: (f64, f64)| angle.carry(point, from, to);
        Ok(match self.content {
            Content::Rect(Rect { x, y, w, h }) => {
                let corners @ [a, _, c, _] = [(x, y), (x + w, y), (x + w, y + h), (x, y + h)].map(place);
                match angle.is_square() {
                    true => {
                        Rect::new(a.0.min(c.0), a.1.min(c.1), (a.0 - c.0).abs(), (a.1 - c.1).abs()).into()
                    }
                    false => Polygon::repaired(corners)?.into(),
                }
            }
            Content::Circle(Circle(point)) => Circle(point.mapped(place)).into(),
            Content::Capsule(capsule) => capsule.mapped(place).into(),
            // Rounding can make close edges cross, so the outline is repaired.
            Content::Polygon(polygon) => Polygon::repaired(polygon.points().map(place))?.into(),
            Content::Group(shapes) => {
                let parts = shapes.into_iter().map(|shape| shape.turned(angle, from, to));
                Self::group(parts.collect::<Result<Vec<_>>>()?)
            }
            Content::Mask(_) | Content::Tiles(_) => {
                return Err(Error::invalid("the shape", "tiles and masks can't turn"));
            }
        })
    }
}
