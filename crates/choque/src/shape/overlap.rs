//! Whether two shapes overlap. Touching is not overlapping.

use super::outline::{corner_at, cross_properly};
use super::{Instance, Polygon, ShapeKind};
use crate::exact::{Bounds, Point, Region};

impl Instance<'_> {
    pub(crate) fn overlaps_box(&self, rect: Bounds) -> bool {
        self.any_primitive(rect, |primitive| primitive.overlaps(rect))
    }

    pub(crate) fn overlaps(&self, other: &Instance<'_>) -> bool {
        match (self.kind, other.kind) {
            (ShapeKind::Box, _) => other.overlaps_box(self.bounds),
            (ShapeKind::Mask(_), _) => self.any_primitive(other.bounds, |run| other.overlaps_box(run.bounds)),
            (ShapeKind::Polygon(ours), ShapeKind::Polygon(theirs)) => {
                let offset = (self.bounds.min - ours.bounds().min) - (other.bounds.min - theirs.bounds().min);
                pierces(ours, offset, theirs) || pierces(theirs, -offset, ours)
            }
            (ShapeKind::Polygon(_), _) => other.overlaps(self),
        }
    }

    fn any_primitive(&self, area: Bounds, holds: impl Fn(crate::exact::Primitive) -> bool) -> bool {
        let mut found = false;
        self.primitives(&mut Region::still(area), &mut |region, primitive| {
            if !found && holds(primitive) {
                found = true;
                region.cancel();
            }
        });
        found
    }
}

/// Whether the outline of `polygon`, shifted by `offset`, gets inside `target` or lines its inside.
fn pierces(polygon: &Polygon, offset: Point, target: &Polygon) -> bool {
    let mut found = target.encloses((polygon.point(0) + offset) * 2);
    polygon.edges_near(target.bounds().shifted(-offset), |index| {
        let [a, b] = polygon.edge(index).map(|point| point + offset);
        if found {
            return;
        }
        target.edges_near(Bounds::between(a, b), |other| {
            let [c, d] = target.edge(other);
            found |= cross_properly([a, b], [c, d]);
            // Where the edge touches the target's outline, it may set off inward, one way or the other.
            let touches =
                [a, b, c].into_iter().filter(|&at| at == a || at == b || (at - a).points_same_way(b - at));
            for (at, corner) in touches.filter_map(|at| Some((at, corner_at(target, other, at)?))) {
                let inward = |end: Point| end != at && corner.side_of(end - at) > 0;
                let lines = !polygon.is_segment() && at != b && (b - a).points_same_way(corner.on);
                found |= !target.is_segment() && (inward(a) || inward(b) || lines);
            }
        });
    });
    found
}
