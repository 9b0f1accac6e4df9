//! Freeing an actor that starts inside something.
//!
//! The search keeps boxes of offsets that may yet be free, and always tries the nearest offset of any. What
//! is in the way there is cut out of that box.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::nearby::{Excused, Nearby, Obstacle};
use crate::body::Kind;
use crate::exact::{Axis, Bounds, Collider, Point, Primitive, PrimitiveKind, Units};
use crate::side::Side;

/// Why an offset won't do.
pub(crate) enum Obstruction {
    Overlap(Primitive),
    /// The way there is through this one-way face.
    OneWay(Primitive),
}

/// The search gave up. For a move, only an actor some hundred pixels across, in a crack between slanted edges,
/// needs so many.
pub(crate) struct TooManyTries;

/// The nearest offset of a mover that has no obstruction; of equals the highest, then the leftmost. It is at most
/// `within` away, or without that leaves the old centre within the mover.
pub(crate) fn nearest_free(
    start: Collider,
    within: Option<Units>,
    mut obstruction: impl FnMut(Point) -> Option<Obstruction>,
) -> Result<Option<Point>, TooManyTries> {
    let entry = |region: Bounds| {
        let nearest = Bounds::new(region.min, region.max - Point::splat(1)).nearest(Point::ZERO);
        Reverse((nearest.dot(nearest), nearest.y, nearest.x, region))
    };
    let (reach, furthest) = match within.or(start.is_round().then_some(start.radius)) {
        Some(most) => (Point::splat(most), most * most),
        None => (start.bounds.size().map(|size| size / 2), i64::MAX),
    };
    let tries = if within.is_some() { 1_000_000 } else { 100_000 };
    let mut regions = BinaryHeap::from([entry(Bounds::new(-reach, reach + Point::splat(1)))]);
    for _ in 0..tries {
        let Some(Reverse((_, y, x, region))) = regions.pop().filter(|next| next.0.0 <= furthest) else {
            return Ok(None);
        };
        let rest = match obstruction(Point::new(x, y)) {
            Some(Obstruction::Overlap(primitive)) => {
                // From the very centre of a circle every way out is as long, and the search would try them all.
                if (x, y) == (0, 0) && primitive.is_round_with(start) && primitive.hull(start).is_concentric()
                {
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

/// Where a mover that starts inside something sets out from, or `None` if it is stuck. Only solids make it so.
#[cold]
pub(super) fn set_free(nearby: &mut Nearby<'_>, start: Collider) -> Option<Collider> {
    let (store, is_driven) = (nearby.scene.store, nearby.policy.is_driven);
    // It tries to leave everything, then only the solids, and then only their bare pixels.
    let last_tier = |it: &Obstacle| match it.body {
        Some(body) if store[body].kind == Kind::Actor && (!is_driven || it.obstructs(start)) => 0,
        _ => 2 - u8::from(it.primitive.is_over_stairs()),
    };
    let (mut tier, next) = (0, Cell::new(3));
    let start = loop {
        // A tier that leaves out nothing that was in the way would fail alike, and is skipped.
        let counts = |it: &Obstacle| {
            next.set(next.get().min(if last_tier(it) >= tier { last_tier(it) + 1 } else { 3 }));
            last_tier(it) >= tier
        };
        match from_inside(nearby, start, &counts) {
            Some(freed) => break freed,
            None => tier = Some(next.replace(3)).filter(|&next| next < 3)?,
        }
    };
    nearby.excuse(
        (tier > 0).then_some(Excused { start: nearby.frame.screen(start), has_no_slopes: tier == 2 }),
    );
    nearby.look(start, Point::ZERO);
    Some(start)
}

/// The nearest place that is free of the obstacles that `count`, still holds the mover's old centre, and lies
/// through no one-way face.
pub(super) fn from_inside(
    nearby: &mut Nearby<'_>,
    start: Collider,
    count: &dyn Fn(&Obstacle) -> bool,
) -> Option<Collider> {
    let offset = nearest_free(start, None, |offset| {
        if let Some(overlap) = known_overlap(nearby, start, offset, count) {
            return Some(overlap);
        }
        let one_ways = nearby.look_around(start.shifted(offset), start.bounds.swept(offset)).iter();
        let one_ways = one_ways.map(|it| it.primitive).filter(|primitive| primitive.one_way.is_some());
        let crossed = one_ways.filter(|it| it.impact(start, offset).is_some()).min_by_key(|it| it.bounds);
        deepest_overlap(nearby, start.shifted(offset), count).or(crossed.map(Obstruction::OneWay))
    });
    Some(start.shifted(offset.ok()??))
}

/// The nearest free place on the screen at most `within` away, whatever lies between.
pub(super) fn anywhere(nearby: &mut Nearby<'_>, within: Units) -> Result<Option<Collider>, TooManyTries> {
    let start = nearby.frame.local(nearby.actor.collider());
    let offset = nearest_free(start, Some(within), |offset| {
        known_overlap(nearby, start, offset, &|_| true).or_else(|| {
            nearby.look_around(start.shifted(offset), start.bounds.shifted(offset));
            deepest_overlap(nearby, start.shifted(offset), &|_| true)
        })
    })?;
    Ok(offset.map(|offset| nearby.frame.screen(start.shifted(offset))))
}

/// An overlap with what an earlier try has found, which spares most tries a search. The first has no offset, and a speck
/// of a polygon's interior holds only for the try that found it.
fn known_overlap(
    nearby: &Nearby<'_>,
    start: Collider,
    offset: Point,
    count: &dyn Fn(&Obstacle) -> bool,
) -> Option<Obstruction> {
    let count = |it: &Obstacle| it.primitive.kind != PrimitiveKind::Inside && count(it);
    (offset != Point::ZERO).then(|| deepest_overlap(nearby, start.shifted(offset), &count))?
}

fn deepest_overlap(
    nearby: &Nearby<'_>,
    mover: Collider,
    count: &dyn Fn(&Obstacle) -> bool,
) -> Option<Obstruction> {
    let near = nearby.obstacles();
    let at = deepest(near.iter().map(|it| &it.primitive), mover, &|at| {
        near[at].obstructs(mover) && count(&near[at])
    })?;
    Some(Obstruction::Overlap(near[at].primitive))
}

/// The index of the primitive that a mover is deepest in, among those that `obstruct` it. That cuts most from the search.
pub(crate) fn deepest<'p>(
    primitives: impl Iterator<Item = &'p Primitive>,
    mover: Collider,
    obstructs: &dyn Fn(usize) -> bool,
) -> Option<usize> {
    let (mut deepest, mut most) = (None, -1.0);
    for (at, primitive) in primitives.enumerate() {
        // Most are ruled out by their boxes.
        let (ours, theirs) = (mover.bounds, primitive.bounds);
        let depths = (ours.max - theirs.min).zip(theirs.max - ours.min, Units::min);
        if depths.x.min(depths.y) as f64 > most
            && let depth = depth(primitive, mover)
            && depth > most
            && obstructs(at)
        {
            (deepest, most) = (Some(at), depth);
        }
    }
    deepest
}

/// How far a mover must go to leave a primitive, or a little more.
fn depth(primitive: &Primitive, mover: Collider) -> f64 {
    // The distance between the cores, as it is seen along a direction and across it.
    let apart = |along: Point| {
        let gap = |way: Point| way.dot(mover.support(-way) - primitive.support(way));
        let gaps = Point::new(gap(along).max(gap(-along)), gap(along.turned()).max(gap(-along.turned())));
        (if gaps.x > 0 && gaps.y > 0 { gaps.length() } else { gaps.x.max(gaps.y) as f64 }) / along.length()
    };
    let level = apart(Axis::X.by(1));
    (mover.radius + Units::from(primitive.radius)) as f64
        - primitive.slant().map_or(level, |it| level.max(apart(it)))
}

/// Smaller regions that hold every offset of `region` at which the mover is clear of the primitive.
fn outside(primitive: &Primitive, mover: Collider, region: Bounds) -> [Bounds; 4] {
    let (ours, theirs) = (mover.core(), primitive.bounds.grown(-Units::from(primitive.radius)));
    let (touching, reach) = (
        Bounds::new(theirs.min - ours.max, theirs.max - ours.min),
        mover.radius + Units::from(primitive.radius),
    );
    // Two upright boxes overlap within a box of offsets, and a round pair within a cross of two, but for its corners.
    let arms =
        Axis::BOTH.map(|axis| axis.point(reach - 1, if primitive.is_round_with(mover) { 0 } else { -1 }));
    let tried = Bounds::new(region.min, region.max - Point::splat(1)).nearest(Point::ZERO);
    let boxes = arms.map(|by| Bounds::new(touching.min - by, touching.max + by + Point::splat(1)));
    let blocked = boxes.into_iter().find(|it| it.contains(Bounds::sized(tried, Point::splat(1))));
    let Some(blocked) = blocked.filter(|_| primitive.slant().is_none()) else {
        let kind = if primitive.kind == PrimitiveKind::Inside { PrimitiveKind::Box } else { primitive.kind };
        let primitive = Primitive { kind, ..*primitive };
        return halves_unless_all(region, |offset| primitive.overlaps(mover.shifted(offset)));
    };
    let [above, rest] = region.split(Axis::Y, blocked.min.y);
    let [beside, below] = rest.split(Axis::Y, blocked.max.y);
    [above, below, beside.split(Axis::X, blocked.min.x)[0], beside.split(Axis::X, blocked.max.x)[1]]
}

/// Smaller regions that hold every offset of `region` that the mover reaches without entering a one-way face.
fn before(primitive: &Primitive, mover: Collider, region: Bounds) -> [Bounds; 4] {
    if let Some(out) = primitive.one_way.map(Side::outward) {
        let axis = out.major_axis();
        let flush = (primitive.bounds.corner(out) - mover.bounds.corner(-out))[axis];
        let [low, high] = region.split(axis, flush + i64::from(out[axis] < 0));
        if low.has_area() && high.has_area() {
            return [low, high, Bounds::NOWHERE, Bounds::NOWHERE];
        }
    }
    halves_unless_all(region, |offset| primitive.impact(mover, offset).is_some())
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
