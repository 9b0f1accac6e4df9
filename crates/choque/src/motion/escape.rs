//! Freeing an actor that starts inside something.
//!
//! The search keeps boxes of offsets that may yet be free, and always tries the nearest offset of any. What
//! is in the way there is cut out of that box.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::mover::Mover;
use crate::exact::{Axis, Bounds, Point, Primitive};

/// An actor that is not free after this many tries is stuck. Only one some hundred pixels across, in a
/// crack between slanted edges, needs so many.
const MOST_TRIES: usize = 100_000;

impl Mover<'_, '_> {
    /// Looks ahead along the move, and frees the actor if it must. False if it is stuck.
    #[inline]
    pub(super) fn set_out(&mut self, delta: Point) -> bool {
        self.near.look(self.rect, delta);
        if self.deepest_blocker(self.rect).is_some() {
            match self.nearest_free_offset() {
                Some(offset) => self.rect = self.rect.shifted(offset),
                None => self.stuck = true,
            }
        }
        !self.stuck
    }

    #[inline]
    fn deepest_blocker(&self, rect: Bounds) -> Option<Primitive> {
        let primitives = self.near.found.obstacles.iter().map(|obstacle| &obstacle.primitive);
        let depth = |primitive: &&Primitive| {
            let depths = (rect.max - primitive.bounds.min).zip(primitive.bounds.max - rect.min, i64::min);
            (primitive.slant().is_none(), depths.x.min(depths.y), primitive.bounds)
        };
        primitives
            .filter(|primitive| primitive.one_way.is_none() && primitive.overlaps(rect))
            .max_by_key(depth)
            .copied()
    }

    /// The nearest that keeps the old centre within the box; of equals the highest, then the leftmost.
    #[cold]
    fn nearest_free_offset(&mut self) -> Option<Point> {
        let entry = |region: Bounds| {
            let nearest = Bounds::new(region.min, region.max - Point::splat(1)).nearest(Point::ZERO);
            Reverse((nearest.dot(nearest), nearest.y, nearest.x, region))
        };
        let half = self.rect.size().map(|size| size / 2);
        let mut regions = BinaryHeap::from([entry(Bounds::new(-half, half + Point::splat(1)))]);
        for _ in 0..MOST_TRIES {
            let Reverse((_, y, x, region)) = regions.pop()?;
            let (offset, start) = (Point::new(x, y), self.rect);
            self.near.look_around(start.shifted(offset), start.swept(offset));
            let rest = if let Some(primitive) = self.deepest_blocker(start.shifted(offset)) {
                outside(&primitive, start, region)
            } else if let Some(primitive) = self.one_way_face_crossed(offset) {
                before(&primitive, start, region)
            } else {
                return Some(offset);
            };
            regions.extend(rest.into_iter().filter(|region| region.has_area()).map(entry));
        }
        None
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
    if primitive.slant().is_some() {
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
    if let Some(out) = primitive.one_way.map(crate::Side::outward) {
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
