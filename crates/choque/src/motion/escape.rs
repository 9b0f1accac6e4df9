//! Freeing an actor that starts inside something.
//!
//! The search keeps boxes of offsets that may yet be free, and always tries the nearest offset of any. What
//! is in the way there is cut out of that box.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::contact::Contact;
use super::mover::Mover;
use super::surroundings::Role;
use crate::exact::units::Remainder;
use crate::exact::{Axis, Bounds, Entry, Point, Primitive, PrimitiveKind, Time, Units};
use crate::query::Reaction;
use crate::side::Side;

/// How far a search may go.
#[derive(Clone, Copy)]
pub(super) enum Limit {
    /// As far as leaves the old centre within the box, or within the ball.
    Centre {
        is_ball: bool,
    },
    Distance(Units),
}

/// Why an offset won't do.
pub(super) enum Obstruction {
    Overlap(Primitive),
    /// The way there is through this one-way face.
    OneWay(Primitive),
}

/// The search gave up. For a move, only an actor some hundred pixels across, in a crack between slanted edges,
/// needs so many.
pub(crate) struct TooManyTries;

/// The nearest offset of a box that has no obstruction; of equals the highest, then the leftmost.
pub(super) fn nearest_free(
    start: Bounds,
    limit: Limit,
    mut obstruction: impl FnMut(Point) -> Option<Obstruction>,
) -> Result<Option<Point>, TooManyTries> {
    let entry = |region: Bounds| {
        let nearest = Bounds::new(region.min, region.max - Point::splat(1)).nearest(Point::ZERO);
        Reverse((nearest.dot(nearest), nearest.y, nearest.x, region))
    };
    let (reach, furthest, tries) = match limit {
        Limit::Centre { is_ball: true } => {
            (Point::splat(start.size().x / 2), (start.size().x / 2).pow(2), 100_000)
        }
        Limit::Centre { is_ball: false } => (start.size().map(|size| size / 2), i64::MAX, 100_000),
        Limit::Distance(most) => (Point::splat(most), most * most, 1_000_000),
    };
    let mut regions = BinaryHeap::from([entry(Bounds::new(-reach, reach + Point::splat(1)))]);
    for _ in 0..tries {
        let Some(Reverse((_, y, x, region))) = regions.pop().filter(|next| next.0.0 <= furthest) else {
            return Ok(None);
        };
        let rest = match obstruction(Point::new(x, y)) {
            Some(Obstruction::Overlap(primitive)) => {
                // From the very centre of a circle every way out is as long, and the search would try them all.
                if (x, y) == (0, 0) && primitive.is_round() && primitive.hull(start).is_concentric() {
                    let up = Axis::Y.by(-primitive.hull(start).radius);
                    if up.dot(up) > furthest || obstruction(up).is_none() {
                        return Ok(Some(up).filter(|_| up.dot(up) <= furthest));
                    }
                }
                outside(&primitive, start, region)
            }
            Some(Obstruction::OneWay(primitive)) => before(&primitive, start, region),
            None => return Ok(Some(Point::new(x, y))),
        };
        regions.extend(rest.into_iter().filter(|region| region.has_area()).map(entry));
    }
    Err(TooManyTries)
}

impl Mover<'_, '_> {
    /// Looks ahead along the move, and frees the actor if it must. False if it is stuck, or in what it stops at.
    #[inline]
    pub(super) fn set_out(&mut self, delta: Point) -> bool {
        self.near.look(self.rect, delta);
        if self.near.rules.stop_at != 0 && self.starts_in_target() {
            return false;
        }
        self.deepest_blocker(self.rect).is_none() || self.escape()
    }

    #[cold]
    fn escape(&mut self) -> bool {
        let start = self.rect;
        let found = nearest_free(start, Limit::Centre { is_ball: self.near.actor.is_circle }, |offset| {
            self.near.look_around(start.shifted(offset), start.swept(offset));
            let overlap = self.deepest_blocker(start.shifted(offset)).map(Obstruction::Overlap);
            overlap.or_else(|| self.one_way_face_crossed(offset).map(Obstruction::OneWay))
        });
        match found {
            Ok(Some(offset)) => self.rect = start.shifted(offset),
            _ => self.stuck = true,
        }
        !self.stuck && !self.starts_in_target()
    }

    /// Lists a hit on each body that the actor stops at and already overlaps.
    fn starts_in_target(&mut self) -> bool {
        let targets = self.near.found.obstacles.iter().filter(|obstacle| {
            matches!(obstacle.role, Role::Target { .. })
                && obstacle.primitive.one_way.is_none()
                && obstacle.primitive.overlaps(self.rect)
        });
        self.log.contacts.clear();
        self.log.contacts.extend(
            targets.map(|&obstacle| Contact { obstacle, entry: Entry::through(Point::ZERO, Time::START) }),
        );
        if self.log.contacts.is_empty() {
            return false;
        }
        self.report(|_| Some((Reaction::Stop, 0)));
        self.remainder = Remainder::default();
        true
    }

    #[inline]
    pub(super) fn deepest_blocker(&self, rect: Bounds) -> Option<Primitive> {
        let firm = self
            .near
            .found
            .obstacles
            .iter()
            .filter(|obstacle| obstacle.is_firm())
            .map(|obstacle| &obstacle.primitive);
        let depth = |primitive: &&Primitive| {
            let depths = (rect.max - primitive.bounds.min).zip(primitive.bounds.max - rect.min, i64::min);
            (primitive.slant().is_none(), depths.x.min(depths.y), primitive.bounds)
        };
        firm.filter(|primitive| primitive.one_way.is_none() && primitive.overlaps(rect))
            .max_by_key(depth)
            .copied()
    }

    fn one_way_face_crossed(&self, offset: Point) -> Option<Primitive> {
        let primitives = self.near.found.obstacles.iter().map(|obstacle| obstacle.primitive);
        let crossed = primitives
            .filter(|primitive| primitive.one_way.is_some() && primitive.impact(self.rect, offset).is_some());
        crossed.min_by_key(|primitive| primitive.bounds)
    }
}

/// Smaller regions that hold every offset of `region` at which `rect` is clear of the primitive.
fn outside(primitive: &Primitive, rect: Bounds, region: Bounds) -> [Bounds; 4] {
    if primitive.slant().is_some() || primitive.is_round() {
        let kind = if primitive.kind == PrimitiveKind::Inside { PrimitiveKind::Box } else { primitive.kind };
        let primitive = Primitive { kind, ..*primitive };
        return halves_unless_all(region, |offset| primitive.overlaps(rect.shifted(offset)));
    }
    let blocked =
        Bounds::new(primitive.bounds.min - rect.max + Point::splat(1), primitive.bounds.max - rect.min);
    let [above, rest] = region.split(Axis::Y, blocked.min.y);
    let [beside, below] = rest.split(Axis::Y, blocked.max.y);
    [above, below, beside.split(Axis::X, blocked.min.x)[0], beside.split(Axis::X, blocked.max.x)[1]]
}

/// Smaller regions that hold every offset of `region` that `rect` reaches without toi a one-way face.
fn before(primitive: &Primitive, rect: Bounds, region: Bounds) -> [Bounds; 4] {
    if let Some(out) = primitive.one_way.map(Side::outward) {
        let axis = out.major_axis();
        let flush = (primitive.bounds.corner(out) - rect.corner(-out))[axis];
        let [low, high] = region.split(axis, flush + i64::from(out[axis] < 0));
        if low.has_area() && high.has_area() {
            return [low, high, Bounds::NOWHERE, Bounds::NOWHERE];
        }
    }
    halves_unless_all(region, |offset| primitive.impact(rect, offset).is_some())
}

/// What is barred is convex, so it holds the whole region if it holds the corners.
fn halves_unless_all(region: Bounds, is_barred: impl Fn(Point) -> bool) -> [Bounds; 4] {
    if Bounds::new(region.min, region.max - Point::splat(1)).corners().into_iter().all(is_barred) {
        return [Bounds::NOWHERE; 4];
    }
    let axis = region.size().major_axis();
    let [low, high] = region.split(axis, region.min[axis] + region.size()[axis] / 2);
    [low, high, Bounds::NOWHERE, Bounds::NOWHERE]
}
