//! The directions in which nothing is seen: outside the cone, and into a surface that the eye is on.

use super::View;
use super::envelope::Line;
use super::quarter::Quarter;
use super::vec2::Vec2;
use crate::angle::Angle;
use crate::exact::{Bounds, Collider, Point, Region, Time};
use crate::query::first_of_any;

/// The length of a ray that stands for a direction, in units. Only its start is searched.
const PROBE: i64 = 1 << 24;

/// The directions from one edge clockwise to another.
#[derive(Clone, Copy)]
pub(crate) struct Cone {
    edges: [Vec2; 2],
    is_reflex: bool,
}

impl Cone {
    /// `facing` is not zero, and `degrees` is from 0 to 360.
    pub(crate) fn new((x, y): (f64, f64), degrees: f64) -> Self {
        let (half, size) = (Angle::new(degrees / 2.0), x.abs().max(y.abs()));
        let edges = [half.reversed(), half].map(|angle| angle.turn((x / size, y / size)));
        Self { edges: edges.map(|(x, y)| Vec2(x, y)), is_reflex: degrees > 180.0 }
    }

    fn holds(self, direction: Vec2) -> bool {
        let (is_after, is_before) =
            (self.edges[0].cross(direction) > 0.0, self.edges[1].cross(direction) < 0.0);
        if self.is_reflex { is_after || is_before } else { is_after && is_before }
    }
}

pub(super) struct Blind {
    /// Lines through the eye. Between two neighbours, all directions are blind or none is.
    borders: Vec<Vec2>,
    /// Whether the eye may be on or in something.
    touches: bool,
}

impl Blind {
    pub(super) fn of(view: &View<'_>) -> Self {
        let (mut borders, mut touches) = (view.cone.map_or(Vec::new(), |cone| cone.edges.into()), false);
        let speck = Bounds::at(view.eye).grown(1);
        view.primitives(Region::still(speck), &mut |primitive| {
            if primitive.overlaps(speck.into()) {
                let curve = || Some(primitive.hull(Collider::from(Bounds::at(view.eye))).nearest()?.normal);
                let normal = if primitive.radius == 0 { primitive.slant() } else { curve() };
                borders.extend(normal.map(|normal| Vec2::of(normal.turned())));
                touches = true;
            }
        });
        Self { borders, touches }
    }

    pub(super) fn darken(&self, quarter: &mut Quarter<'_>) {
        let mut start = -1.0;
        while start < 1.0 && (self.touches || !self.borders.is_empty()) {
            let mut end = if start < 0.0 { 0.0 } else { 1.0 };
            for Vec2(depth, across) in self.borders.iter().map(|&border| quarter.to_local(border)) {
                if start < across / depth && across / depth < end {
                    end = across / depth;
                }
            }
            if self.covers(quarter.view, quarter.to_world(Vec2(1.0, (start + end) / 2.0))) {
                quarter.envelope.add(Line::DARK, [start, end]);
            }
            start = end;
        }
    }

    fn covers(&self, view: &View<'_>, direction: Vec2) -> bool {
        let hits_at_once = || {
            let Vec2(x, y) = direction * PROBE as f64;
            let mut ray =
                Region::moving(Bounds::at(view.eye), Point::new(x as i64, y as i64)).heeding_one_way();
            ray.shorten(Time::new(1, PROBE));
            first_of_any(view.store, ray, view.filter).is_some_and(|hit| hit.time() == 0.0)
        };
        view.cone.is_some_and(|cone| !cone.holds(direction)) || (self.touches && hits_at_once())
    }
}
