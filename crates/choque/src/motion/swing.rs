//! A turn, cut into steps so small that near any one body each is a straight move.
//!
//! ```text
//!              . ' O         For the ball, a step is a move of the whole paddle by the way of the point that
//!         . '      ^         is nearest to the ball. That move ends with the paddle exactly where the step
//!    o-------------q         leaves it, so all the rules of moving solids hold, and none is written again.
//! ```

use crate::angle::Angle;
use crate::exact::units::{self, PIXEL};
use crate::exact::{Bounds, Collider, Point, PrimitiveKind, Region, Units};
use crate::store::Record;

/// How far a step's straight move may be from the true one, at a body of ordinary size.
const TOLERANCE: Units = PIXEL / 8;
/// The least step, in radians. It bounds the work for an actor that is thousands of times as long as it is wide.
const LEAST_STEP: f64 = 1.0 / 16_384.0;
/// The greatest step. A ball is pushed along the normal that a step ends with, which is off by half of this.
const MOST_STEP: f64 = 1.0 / 128.0;
/// A measured gap may be too wide by this much, through rounding.
const ROUNDING: Units = 6;

#[derive(Clone, Copy)]
pub(crate) struct Swing {
    pub(crate) pivot: (f64, f64),
    pub(crate) degrees: f64,
    pub(crate) steps: u32,
}

/// The part of a turning shape that is nearest to another body.
#[derive(Clone, Copy)]
struct Nearest {
    gap: f64,
    point: (f64, f64),
    /// The direction toward the other body; zero if they overlap.
    normal: Point,
}

impl Swing {
    /// A box around all that a body covers on its way.
    pub(crate) fn area(&self, bounds: Bounds) -> Bounds {
        let (radius, pivot) = (self.radius(bounds), to_units(self.pivot));
        let margin = (radius * TOLERANCE as f64).sqrt() as Units * 8 + PIXEL;
        let way = radius * self.degrees.to_radians().abs().min(2.0);
        bounds.grown(way as Units).shared(Bounds::at(pivot).grown(radius as Units)).grown(margin)
    }

    /// Makes the steps small enough for a body that may be met.
    pub(crate) fn refine_for(&mut self, other: Bounds) {
        let tolerance = tolerance(other) as f64;
        let step = (tolerance / other.size().length()).min((tolerance / self.radius(other)).sqrt());
        self.steps = self
            .steps
            .max((self.degrees.to_radians().abs() / step.clamp(LEAST_STEP, MOST_STEP)).ceil() as u32);
    }

    pub(crate) fn degrees_after(&self, steps: u32) -> f64 {
        self.degrees * (f64::from(steps) / f64::from(self.steps))
    }

    /// How many steps the shape can take before it may touch another body.
    pub(crate) fn free_steps(&self, shape: &Record, other: Collider) -> u32 {
        // Only a point that is as near the pivot as some of the other body can ever meet it.
        let radius = self.radius(other.bounds);
        let (stride, reach) =
            (radius * self.degrees_after(1).to_radians().abs(), radius / 8.0 + 16.0 * PIXEL as f64);
        let gap = nearest(shape, other, reach as Units).map_or(reach, |it| it.gap.min(reach));
        ((gap - ROUNDING as f64) / stride) as u32
    }

    /// The straight move that stands for a step from one shape to the next, near another body. With it comes the
    /// [`velocity`](Self::velocity) there.
    pub(crate) fn step_near(&self, [from, to]: [&Record; 2], other: Collider) -> (Point, (f64, f64)) {
        let stride = self.radius(other.bounds) * self.degrees_after(1).to_radians().abs();
        let Nearest { point, normal, .. } = nearest(from, other, stride as Units + PIXEL)
            .unwrap_or(Nearest { gap: 0.0, point: other.bounds.centre_in_pixels(), normal: Point::ZERO });
        // The move must not start inside the other body, so it starts as much further back as that takes.
        let (way, (x, y)) = (self.way_of(point), normal.direction());
        let slacks =
            (0..).map(|doublings| (1 << doublings) - 1).take_while(|&it| it <= 2 * slack(other.bounds));
        let mut ways = slacks.map(|it| way + Point::new((x * it as f64) as Units, (y * it as f64) as Units));
        (ways.find(|&way| !to.overlaps_collider(other.shifted(way))).unwrap_or(way), self.velocity(point))
    }

    /// The move of a point in one step.
    pub(crate) fn way_of(&self, point: (f64, f64)) -> Point {
        let (x, y) = Angle::new(self.degrees_after(1)).carry(point, self.pivot, self.pivot);
        to_units((x - point.0, y - point.1))
    }

    /// The velocity of a point, in pixels for the whole turn.
    fn velocity(&self, (x, y): (f64, f64)) -> (f64, f64) {
        ((self.pivot.1 - y) * self.degrees.to_radians(), (x - self.pivot.0) * self.degrees.to_radians())
    }

    /// How far the furthest point of a box is from the pivot, in units, rounded up.
    fn radius(&self, bounds: Bounds) -> f64 {
        let pivot = to_units(self.pivot);
        (bounds.max - pivot).zip(pivot - bounds.min, Units::max).length() + 2.0
    }
}

/// The most that a step may leave a body off the surface that it was on.
pub(crate) fn slack(bounds: Bounds) -> Units {
    2 * tolerance(bounds) + ROUNDING
}

/// It is a small share of the body's width, so that the body is never taken to be on the wrong side of a blade.
fn tolerance(bounds: Bounds) -> Units {
    let size = bounds.size();
    TOLERANCE.max(size.longest() / 128).min(size.x.min(size.y) / 8).max(1)
}

fn to_units((x, y): (f64, f64)) -> Point {
    Point::new(units::from_pixels(x), units::from_pixels(y))
}

fn nearest(shape: &Record, other: Collider, reach: Units) -> Option<Nearest> {
    // One that is flush has no direction to it until it is shrunk.
    let size = other.bounds.size();
    let (other, mut found) = (other.grown(-((size.x.min(size.y) - 1) / 2).clamp(0, 2)), None::<Nearest>);
    shape.primitives(&mut Region::still(other.bounds.grown(reach)).of(other), |_, primitive| {
        let hull = primitive.hull(other);
        let own = match hull.nearest().filter(|_| primitive.kind != PrimitiveKind::Inside) {
            Some(it) => Nearest {
                gap: it.distance() - hull.radius as f64,
                point: primitive.contact(other, it.normal).centre_in_pixels(),
                normal: it.normal,
            },
            None => Nearest { gap: 0.0, point: other.bounds.centre_in_pixels(), normal: Point::ZERO },
        };
        let rank = |it: &Nearest| (it.gap, it.point, it.normal);
        found = found.filter(|old| rank(old) <= rank(&own)).or(Some(own));
    });
    found
}
