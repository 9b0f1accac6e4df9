//! A body's shape, given back for drawing.

use crate::exact::units::{self, REACH};
use crate::exact::{Beam, Bounds, Point};
use crate::shape::Substance;
use crate::{Body, Rect, Result, Side, World};

/// A box, a polygon, a segment or a run of a mask's pixels, where it lies in the world.
#[derive(Clone, Debug, PartialEq)]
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
        let mut pieces = Vec::new();
        self.record(body)?.parts(&mut Beam::still(area), |beam, part| {
            let mut add = |points: &mut dyn Iterator<Item = Point>| {
                pieces.push(Piece { points: points.map(Point::to_pixels).collect(), one_way: part.one_way });
            };
            match part.substance {
                _ if !part.bounds.overlaps(area) => {}
                Substance::Polygon(polygon) => add(&mut part.points(polygon)),
                _ => part.pieces(beam, &mut |_, piece| add(&mut piece.bounds.corners().into_iter())),
            }
        });
        Ok(pieces)
    }
}
