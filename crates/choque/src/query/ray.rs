//! The first hit of a ray, with a fast path for plain boxes.
//!
//! A hit on a corner may take its normal from another body, so such a hit is left to the general code in `cast`.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::cast::{self, Meeting};
use super::{Filter, Hit};
use crate::body::Body;
use crate::exact::{Axis, Bounds, Point, Ray, Time, units};
use crate::index::Candidate;
use crate::store::Store;

/// The plain box that a ray meets first.
struct NearestBox {
    start: Point,
    delta: Point,
    /// The ray's length on each axis, or 1 in place of 0. A time is a whole number, to be divided by their product.
    speed: Point,
    time: i64,
    body: Body,
    /// On each axis, the time and the distance at which the ray comes between the box's two faces. Both are negative
    /// if it starts between them.
    entries: Point,
    gaps: Point,
}

impl NearestBox {
    #[inline(always)]
    fn new(ray: &Ray) -> Self {
        let (start, delta, speed) = (ray.start(), ray.delta(), ray.delta().map(|length| length.abs().max(1)));
        let (entries, gaps) = (Point::splat(-1), Point::ZERO);
        Self { start, delta, speed, time: speed.x * speed.y, body: Body::NOBODY, entries, gaps }
    }

    /// Keeps a box if the ray meets it before all others so far. This is the twin of `Primitive::ray_toi`.
    #[inline(always)]
    fn offer(&mut self, ray: &mut Ray, Candidate { body, bounds, .. }: Candidate) {
        let (Bounds { min: low, max: high }, delta, speed) =
            (bounds.shifted(-self.start), self.delta, self.speed);
        let between = |axis: Axis| {
            let (ahead, beyond) =
                select_unpredictable(delta[axis] < 0, (-high[axis], -low[axis]), (low[axis], high[axis]));
            match delta[axis] {
                0 => (-1, if ahead <= 0 && 0 <= beyond { i64::MAX } else { 0 }),
                _ => (ahead, beyond * speed[axis.other()]),
            }
        };
        let ((gap_x, exit_x), (gap_y, exit_y)) = (between(Axis::X), between(Axis::Y));
        let entries = Point::new(gap_x * speed.y, gap_y * speed.x);
        let (time, exit) = (entries.x.max(entries.y).max(0), exit_x.min(exit_y));
        if (exit > 0) & (time <= exit) & ((time < self.time) | (time == self.time) & (body < self.body)) {
            (self.time, self.body, self.entries, self.gaps) = (time, body, entries, Point::new(gap_x, gap_y));
            ray.shorten(time as f32 / (speed.x * speed.y) as f32);
        }
    }

    #[inline(always)]
    fn is_at_corner(&self) -> bool {
        (self.entries.x == self.entries.y) & (self.entries.x >= 0)
    }

    /// The normal of the face that is entered, or zero from inside, and the time.
    #[inline(always)]
    fn entry(&self) -> (Point, Time) {
        let on = |axis: Axis| {
            let (gap, outward) = (self.gaps[axis], -self.delta[axis].signum());
            (axis.by(outward * i64::from(gap >= 0)), Time::new(gap.max(0), self.speed[axis]))
        };
        select_unpredictable(self.entries.x > self.entries.y, on(Axis::X), on(Axis::Y))
    }

    #[inline(always)]
    fn hit(&self, store: &Store) -> Hit {
        let (face, time) = self.entry();
        // On the face's own axis the ray has come a whole number of units, which needs no division.
        let is_upright = self.entries.x > self.entries.y;
        let ordered = |point: Point| select_unpredictable(is_upright, point, Point::new(point.y, point.x));
        let (start, delta, gaps) = (ordered(self.start), ordered(self.delta), ordered(self.gaps));
        let on_face = units::to_pixels(start.x + gaps.x.max(0) * delta.x.signum()).to_bits();
        let beside = time.coordinate_along(start.y, delta.y).to_bits();
        let point =
            select_unpredictable(is_upright, [on_face, beside], [beside, on_face]).map(f64::from_bits);
        Hit::on_flat(self.body, store.tag(self.body), point.into(), face, time.to_f64(), None)
    }
}

/// The first hit of a ray. `filter` must come from `Filter::for_casts`. It goes straight to `keep`, since a copy of
/// what has just been written is slow.
#[inline(always)]
pub(crate) fn first_hit<T>(
    simd: impl Simd,
    store: &Store,
    mut ray: Ray,
    filter: &Filter<'_>,
    keep: impl FnOnce(Option<Hit>) -> T,
) -> T {
    let (mut nearest, mut other) = (NearestBox::new(&ray), None);
    store.index().scan_ray(
        simd,
        &mut ray,
        filter.categories(),
        #[inline(always)]
        |ray, seen| match seen.skips_narrow_phase && filter.sees(store, seen) {
            true => nearest.offer(ray, seen),
            false => offer_other(store, filter, seen.body, ray, &mut other),
        },
    );
    if other.is_some() | nearest.is_at_corner() {
        return keep(choose(store, filter, &ray, &nearest, other));
    }
    if nearest.body == Body::NOBODY { keep(None) } else { keep(Some(nearest.hit(store))) }
}

/// Keeps the first meeting with a body that may be more than a plain box.
#[inline(never)]
fn offer_other(store: &Store, filter: &Filter<'_>, body: Body, ray: &mut Ray, first: &mut Option<Meeting>) {
    let seen = Candidate { body, bounds: Bounds::NOWHERE, skips_narrow_phase: false };
    if let Some(meeting) =
        filter.sees(store, seen).then(|| cast::meet(store, *filter, seen, &mut ray.region())).flatten()
        && first.is_none_or(|first| (meeting.time, meeting.body) < (first.time, first.body))
    {
        ray.shorten(meeting.time.to_f64() as f32);
        *first = Some(meeting);
    }
}

#[inline(never)]
fn choose(
    store: &Store,
    filter: &Filter<'_>,
    ray: &Ray,
    nearest: &NearestBox,
    other: Option<Meeting>,
) -> Option<Hit> {
    let is_first = |other: &Meeting| {
        nearest.body == Body::NOBODY || (other.time, other.body) < (nearest.entry().1, nearest.body)
    };
    match other.filter(is_first) {
        Some(other) if !other.at_corner => Some(cast::hit(store, *filter, other, &ray.region())),
        None if !nearest.is_at_corner() => Some(nearest.hit(store)),
        _ => cast::first_of_any(store, ray.region(), *filter),
    }
}
