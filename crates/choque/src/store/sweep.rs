//! Whether a body of any shape comes to overlap another, as it moves in a straight line.

use super::Record;
use crate::exact::{Bounds, Collider, Point, Primitive, PrimitiveKind, Region, Time, Units};

/// A longer move is halved, so that products of lengths fit `i64`.
const LONGEST: Units = 1 << 28;

impl Record {
    /// Whether this body runs into another while it goes from one offset to the next. An overlap at the very start
    /// may be missed.
    pub(super) fn runs_into(&self, other: &Self, [from, to]: [Point; 2]) -> bool {
        let delta = to - from;
        if !Region::moving(self.extent().shifted(from), delta).reaches(other.extent()) {
            return false;
        }
        if delta[delta.major_axis()].abs() > LONGEST {
            let middle = from + delta.map(|length| length / 2);
            return self.runs_into(other, [from, middle]) || self.runs_into(other, [middle, to]);
        }
        if self.compound.is_some() && other.compound.is_none() {
            return other.runs_into(self, [-from, -to]);
        }
        let reached = other.extent().shifted(-from).swept(-delta).grown(1).shared(self.extent().grown(1));
        self.any_primitive(Region::still(reached), |own| {
            let own = Primitive { bounds: own.bounds.shifted(from), ..own };
            let mut way = Region::moving(own.bounds, delta);
            way.area = way.area.shared(other.extent().grown(1));
            other.any_primitive(way, |theirs| meets(own, theirs, delta))
        })
    }

    fn any_primitive(&self, mut region: Region, holds: impl Fn(Primitive) -> bool) -> bool {
        let mut found = false;
        self.primitives(&mut region, |region, primitive| {
            if !found && primitive.kind != PrimitiveKind::Inside && holds(primitive) {
                found = true;
                region.cancel();
            }
        });
        found
    }
}

fn meets(mover: Primitive, still: Primitive, delta: Point) -> bool {
    let enters = |collider: Collider, target: Primitive, delta: Point| {
        target.toi(collider, delta).is_some_and(|toi| toi.is_before(Time::END))
    };
    let an_end_enters = |line: Primitive, target: Primitive, delta: Point| {
        let radius = line.radius.into();
        let balls = ends(line).map(|end| Collider { bounds: Bounds::at(end).grown(radius), radius });
        balls.into_iter().any(|ball| enters(ball, target, delta))
    };
    match (collider(mover), collider(still)) {
        (Some(collider), _) => enters(collider, still, delta),
        (_, Some(collider)) => enters(collider, mover, -delta),
        _ if mover.radius == 0 && still.radius == 0 => crosses(ends(mover), ends(still), delta),
        // Two segments that don't cross are nearest at an end of one.
        _ => an_end_enters(mover, still, delta) || an_end_enters(still, mover, -delta),
    }
}

/// A box or a circle. Every other primitive is a segment, perhaps with a radius.
fn collider(primitive: Primitive) -> Option<Collider> {
    let Primitive { bounds, kind, radius, .. } = primitive;
    (kind == PrimitiveKind::Box && bounds.has_area()).then_some(Collider { bounds, radius: radius.into() })
}

fn ends(segment: Primitive) -> [Point; 2] {
    match segment.kind {
        PrimitiveKind::Edge { normal, .. } => {
            [normal.turned(), -normal.turned()].map(|along| segment.support(along))
        }
        _ => [segment.bounds.min, segment.bounds.max],
    }
}

/// Whether a moving segment passes through another. It does if no axis separates that from the area that it sweeps.
fn crosses([a, b]: [Point; 2], [c, d]: [Point; 2], delta: Point) -> bool {
    let mut axes = [b - a, d - c, delta].into_iter().filter(|&side| side != Point::ZERO).map(Point::turned);
    axes.all(|axis| {
        let [b, c, d, delta] = [b - a, c - a, d - a, delta].map(|point| axis.dot(point));
        b.min(0) + delta.min(0) < c.max(d) && c.min(d) < b.max(0) + delta.max(0)
    })
}
