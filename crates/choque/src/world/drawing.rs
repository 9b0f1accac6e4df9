//! A body's shape, given back for drawing.

use super::World;
use crate::body::Body;
use crate::boxes::AsRect;
use crate::error::Result;
use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Point, Region};
use crate::shape::{ShapeKind, round_outline};
use crate::side::Side;

/// A box, a polygon, a segment or a run of a mask's pixels, where it lies in the world.
///
/// A round shape comes as a polygon that is within a quarter of a pixel of it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Piece {
    points: Vec<(f64, f64)>,
    one_way: Option<Side>,
}

impl Piece {
    /// The piece's corners, clockwise on the screen. A segment has two.
    pub fn points(&self) -> &[(f64, f64)] {
        &self.points
    }

    /// The only face that blocks, if the piece is one-way.
    pub fn one_way(&self) -> Option<Side> {
        self.one_way
    }
}

impl World {
    /// The pieces of a body near `area`, to draw what the world really collides with. Their order is not promised.
    pub fn pieces(&self, body: Body, area: impl AsRect) -> Result<Vec<Piece>> {
        let area = units::edges("the area", area.as_rect().to_f64())?;
        let area = Bounds::new(REACH.nearest(area.min), REACH.nearest(area.max));
        let (record, mut pieces) = (self.store.record(body)?, Vec::new());
        record.children(&mut Region::still(area), |region, child| {
            let mut add = |points| pieces.push(Piece { points, one_way: child.one_way });
            match child.kind {
                _ if !child.bounds.overlaps(area) => {}
                ShapeKind::Circle | ShapeKind::Capsule { .. } => {
                    let (ends, radius) = child.kind.round_core(child.bounds).unwrap_or_default();
                    add(round_outline(ends, radius));
                }
                ShapeKind::Polygon(polygon) => add(child.points(polygon).map(Point::to_pixels).collect()),
                ShapeKind::Box | ShapeKind::Mask(_) => child.primitives(region, &mut |_, run| {
                    add(run.bounds.corners().map(Point::to_pixels).into());
                }),
            }
        });
        Ok(pieces)
    }
}
