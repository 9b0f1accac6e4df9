//! A body's shape, given back for drawing.

use super::World;
use crate::body::Body;
use crate::boxes::Rect;
use crate::error::Result;
use crate::exact::units::{self, PIXEL, REACH};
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
    /// Its corners, clockwise on the screen. A segment has two.
    pub fn points(&self) -> &[(f64, f64)] {
        &self.points
    }

    /// The only face that blocks, if it is one-way.
    pub fn one_way(&self) -> Option<Side> {
        self.one_way
    }
}

impl World {
    /// The pieces of a body near `area`, to draw what the world really collides with.
    pub fn pieces(&self, body: Body, area: Rect) -> Result<Vec<Piece>> {
        let area = units::edges("the area", area)?;
        let area = Bounds::new(REACH.nearest(area.min), REACH.nearest(area.max));
        let (record, mut pieces) = (self.store.record(body)?, Vec::new());
        record.children(&mut Region::still(area), |_, child| {
            let mut add = |points: &mut dyn Iterator<Item = Point>| {
                pieces.push((
                    child.cell,
                    Piece { points: points.map(Point::to_pixels).collect(), one_way: child.one_way },
                ));
            };
            match child.kind {
                _ if !child.bounds.overlaps(area) => {}
                ShapeKind::Circle | ShapeKind::Capsule { .. } => {
                    let (ends, radius) = child.kind.round_core(child.bounds).unwrap_or_default();
                    pieces.push((
                        child.cell,
                        Piece { points: round_outline(ends, radius), one_way: child.one_way },
                    ));
                }
                ShapeKind::Polygon(polygon) => add(&mut child.points(polygon)),
                ShapeKind::Box => add(&mut child.bounds.corners().into_iter()),
                ShapeKind::Mask(_) => {
                    for stripe in stripes(child.bounds, area) {
                        child.primitives(&mut Region::still(stripe), &mut |_, run| {
                            add(&mut run.bounds.corners().into_iter())
                        });
                    }
                }
            }
        });
        // Oversized tiles are found last, but are drawn in their turn.
        if let Some(grid) = record.compound.as_ref().and_then(|compound| compound.grid(Point::ZERO)) {
            pieces.sort_by_key(|(cell, _)| cell.tile().map(|cell| grid.order(cell)));
        }
        Ok(pieces.into_iter().map(|(_, piece)| piece).collect())
    }
}

/// The part of a mask within an area, in stripes of 64 columns. No run is drawn longer than that.
fn stripes(mask: Bounds, area: Bounds) -> impl Iterator<Item = Bounds> {
    const WIDTH: i64 = 64 * PIXEL;
    let shown = mask.shared(area);
    let first = shown.min.x - (shown.min.x - mask.min.x) % PIXEL;
    let stripe = move |left: i64| {
        Bounds::new(Point::new(left, shown.min.y), Point::new(shown.max.x.min(left + WIDTH), shown.max.y))
    };
    (first..shown.max.x).step_by(WIDTH as usize).map(stripe)
}
