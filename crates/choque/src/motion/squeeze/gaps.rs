//! The gap between an actor and one primitive, in floats, as both move in straight lines.

use smallvec::SmallVec;

use super::velocity::{Plane, Vec2};
use crate::exact::{Collider, Hull, Point, Primitive, PrimitiveKind};
use crate::store::MaxSlope;

/// An actor that slides round a curve goes along its tangent until it is this far off, in units.
const CHORD_GAP: f64 = 0.125;
/// It goes on to this share of the curve's radius if that is more, so that the largest curve takes only some thousand events.
const CHORD_SHARE: f64 = 1.0 / (1 << 22) as f64;

/// An actor and a primitive at one instant.
pub(super) struct Pair<'a> {
    pub(super) primitive: &'a Primitive,
    /// The primitive's move in the whole call.
    pub(super) delta: Point,
    /// The actor at the call's start, and how far it has gone since, less how far the primitive has.
    pub(super) start: Collider,
    pub(super) offset: Vec2,
    pub(super) max_slope: MaxSlope,
    pub(super) tolerance: f64,
}

impl Pair<'_> {
    /// Each face, with the gap to it. They overlap if all are negative. A round pair has only the nearest.
    pub(super) fn faces(&self) -> SmallVec<[(Plane, f64); 6]> {
        match self.primitive.kind {
            PrimitiveKind::Inside => SmallVec::new(),
            _ if self.primitive.is_round_with(self.start) => {
                self.nearest(&self.primitive.hull(self.start), self.offset).into_iter().collect()
            }
            _ => {
                let face = |face: Point| {
                    let plane = self.plane(face, Vec2::from(face) * face.length().recip());
                    (
                        plane,
                        self.primitive.gap(self.start, face) as f64 / face.length()
                            + plane.normal.dot(self.offset),
                    )
                };
                self.primitive.faces().map(face).collect()
            }
        }
    }

    fn plane(&self, face: Point, normal: Vec2) -> Plane {
        let (is_level, blocks) = (
            self.max_slope.side_facing(face).outward().x == 0,
            self.primitive.blocks_through(self.start, face),
        );
        Plane {
            normal,
            delta: self.delta,
            is_level,
            blocks,
            is_slippery: self.start.is_round(),
            grazing: 0.0,
        }
    }

    /// The face or the tangent that is nearest to the actor. `None` if it is within the cores.
    fn nearest(&self, hull: &Hull, offset: Vec2) -> Option<(Plane, f64)> {
        let from = |end: Point| Vec2::from(end) + offset;
        hull.sides.iter().find(|side| from(side.offsets[0]).dot(side.normal.into()) > 0.0)?;
        let face = hull.sides.iter().find_map(|side| {
            let (along, normal) =
                (Vec2::from(side.normal.turned()), Vec2::from(side.normal) * side.normal.length().recip());
            let ([first, last], height) =
                (side.offsets.map(|end| from(end).dot(along)), from(side.offsets[0]).dot(normal));
            (first <= 0.0 && 0.0 <= last && first < last && height > 0.0)
                .then(|| (self.plane(side.normal, normal), height))
        });
        let curve = || {
            let away = hull
                .sides
                .iter()
                .map(|side| from(side.offsets[0]))
                .reduce(|a, b| if b.dot(b) < a.dot(a) { b } else { a })?;
            let (normal, distance) = (away * away.length().recip(), away.length());
            // To pass a curve at a lesser angle than this is to dip into it by no more than the tolerance.
            let grazing = (8.0 * self.tolerance / hull.radius as f64).sqrt();
            Some((Plane { grazing, ..self.plane(normal.to_normal(), normal) }, distance))
        };
        face.or_else(curve).map(|(plane, distance)| (plane, distance - hull.radius as f64))
    }

    /// How long it is until they meet, or until the actor should look again at a surface that it `is_deflected` by.
    /// `noise` is the least rate that counts.
    pub(super) fn next_event(&self, velocity: Vec2, is_deflected: bool, noise: f64) -> Option<f64> {
        if self.primitive.is_round_with(self.start) && self.primitive.kind != PrimitiveKind::Inside {
            return self.next_round_event(velocity, is_deflected, noise);
        }
        let (mut enter, mut exit, mut glides) = (0.0, f64::INFINITY, false);
        for (plane, gap) in self.faces() {
            let rate = plane.rate(velocity);
            match (gap > self.tolerance, rate < -noise) {
                (true, true) => enter = f64::max(enter, gap / -rate),
                (true, false) => return None,
                (false, true) => {}
                (false, false) if gap < -self.tolerance => {
                    exit = exit.min(if rate > 0.0 { -gap / rate } else { exit })
                }
                (false, false) if rate > noise => return None,
                (false, false) => glides = true,
            }
        }
        match glides {
            true => (is_deflected && enter == 0.0).then_some(exit),
            false => (0.0 < enter && enter < exit).then_some(enter),
        }
    }

    /// The gap is a convex function of time, so Newton's steps close in on the impact and never pass it.
    fn next_round_event(&self, velocity: Vec2, is_deflected: bool, noise: f64) -> Option<f64> {
        let (hull, relative, mut time) = (self.primitive.hull(self.start), velocity - self.delta.into(), 0.0);
        for _ in 0..100 {
            let (plane, gap) = self.nearest(&hull, self.offset + relative * time)?;
            let rate = plane.rate(velocity);
            if gap <= self.tolerance && time == 0.0 {
                let radius = hull.radius as f64;
                let chord = (2.0 * CHORD_GAP.max(CHORD_SHARE * radius) * radius).sqrt()
                    + self.flat_ahead(&hull, plane, relative);
                return (is_deflected && rate <= noise).then(|| chord / relative.length());
            }
            if rate >= -noise - plane.grazing * relative.length() || time > 1.0 {
                return None;
            }
            if gap <= self.tolerance || time + gap / -rate == time {
                break;
            }
            time += gap / -rate;
        }
        Some(time)
    }

    /// How far a flat face goes on ahead of the actor.
    fn flat_ahead(&self, hull: &Hull, plane: Plane, relative: Vec2) -> f64 {
        let is_this = |normal: Point| {
            plane.grazing == 0.0 && Vec2::from(normal) * normal.length().recip() == plane.normal
        };
        let ends = hull.sides.iter().filter(|side| is_this(side.normal)).flat_map(|side| side.offsets);
        ends.map(|end| -(Vec2::from(end) + self.offset).dot(relative) / relative.length()).fold(0.0, f64::max)
    }
}
