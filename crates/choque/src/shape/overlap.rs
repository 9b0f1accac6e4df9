//! Whether two shapes overlap. Touching is not overlapping.

use super::outline::{corner_at, cross_properly};
use super::{Instance, Polygon, ShapeKind};
use crate::exact::{Bounds, Collider, Point, Primitive, PrimitiveKind, Region};

impl Instance<'_> {
    pub(crate) fn overlaps_box(&self, rect: Bounds) -> bool {
        self.any_primitive(Region::still(rect), |primitive| primitive.overlaps(rect.into()))
    }

    pub(crate) fn overlaps(&self, other: &Instance<'_>) -> bool {
        match (self.kind, other.kind) {
            (ShapeKind::Box, _) => other.overlaps_box(self.bounds),
            (ShapeKind::Circle, _) => other.overlaps_ball(self.bounds),
            (ShapeKind::Mask(_), _) => {
                self.any_primitive(Region::still(other.bounds), |run| other.overlaps_box(run.bounds))
            }
            (ShapeKind::Polygon(ours), ShapeKind::Polygon(theirs)) => {
                let offset = (self.bounds.min - ours.bounds().min) - (other.bounds.min - theirs.bounds().min);
                pierces(ours, offset, theirs) || pierces(theirs, -offset, ours)
            }
            (ShapeKind::Capsule { .. }, ShapeKind::Capsule { .. } | ShapeKind::Polygon(_)) => {
                self.capsule_overlaps(other)
            }
            _ => other.overlaps(self),
        }
    }

    /// Whether the child overlaps the circle within a square.
    pub(crate) fn overlaps_ball(&self, square: Bounds) -> bool {
        self.any_primitive(Region::still(square), |primitive| primitive.overlaps(Collider::ball(square)))
    }

    /// Whether this capsule overlaps a capsule or a polygon. Two segments that don't cross are nearest at an end of
    /// one.
    fn capsule_overlaps(&self, other: &Instance<'_>) -> bool {
        let (ends, radius) = self.kind.round_core(self.bounds).unwrap_or_default();
        let meets_edge = |edge: Primitive| {
            let PrimitiveKind::Edge { normal, .. } = edge.kind else { return false };
            let theirs = [normal.turned(), -normal.turned()].map(|along| edge.support(along));
            cross_properly(ends, theirs)
                || theirs.iter().any(|&end| self.overlaps_ball(Bounds::at(end).grown(edge.radius.into())))
        };
        ends.iter().any(|&end| other.overlaps_ball(Bounds::at(end).grown(radius)))
            || other.any_primitive(Region::still(self.bounds), meets_edge)
    }

    fn any_primitive(&self, mut region: Region, holds: impl Fn(Primitive) -> bool) -> bool {
        let mut found = false;
        self.primitives(&mut region, &mut |region, primitive| {
            if !found && holds(primitive) {
                found = true;
                region.cancel();
            }
        });
        found
    }
}

/// Whether the outline of `polygon`, shifted by `offset`, enters `target`, or runs along its outline with both insides
/// on the same side.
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
            // Where the edge touches the target's outline, either of its two directions may lead inside.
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
