//! The first hit of a ray, with a fast path for plain boxes.
//!
//! A hit on a corner may take its normal from another body, so that alone is left to the whole rule in `cast`.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::cast::{self, Meeting};
use super::{Filter, Hit};
use crate::body::Body;
use crate::exact::{Axis, Bounds, Point, Ray, Time};
use crate::index::Candidate;
use crate::store::Store;

/// The plain box that a ray meets first.
struct NearestBox {
    /// Times are whole numbers, over the product of the ray's lengths on both axes. A length of 0 counts as 1.
    time: i64,
    body: Body,
    /// When the ray comes between the box's faces on each axis; negative if it starts there.
    entries: Point,
}

#[inline(always)]
fn speed(ray: &Ray) -> Point {
    ray.delta().map(|length| length.abs().max(1))
}

impl NearestBox {
    /// Keeps a box if it is the first so far. It is the twin of `Primitive::ray_toi`.
    #[inline(always)]
    fn offer(&mut self, ray: &mut Ray, Candidate { body, bounds, .. }: Candidate) {
        let (Bounds { min: low, max: high }, delta, speed) =
            (bounds.shifted(-ray.start()), ray.delta(), speed(ray));
        let between = |axis: Axis| {
            let (ahead, beyond) =
                select_unpredictable(delta[axis] < 0, (-high[axis], -low[axis]), (low[axis], high[axis]));
            match delta[axis] {
                0 => (-1, if ahead <= 0 && 0 <= beyond { i64::MAX } else { 0 }),
                _ => (ahead * speed[axis.other()], beyond * speed[axis.other()]),
            }
        };
        let ((enter_x, exit_x), (enter_y, exit_y)) = (between(Axis::X), between(Axis::Y));
        let (time, exit) = (enter_x.max(enter_y).max(0), exit_x.min(exit_y));
        if (exit > 0) & (time <= exit) & ((time < self.time) | (time == self.time) & (body < self.body)) {
            *self = Self { time, body, entries: Point::new(enter_x, enter_y) };
            ray.shorten(time as f32 / (speed.x * speed.y) as f32);
        }
    }

    /// The normal of the face that is entered, or zero from inside, and the time in its lowest terms on that axis.
    #[inline(always)]
    fn entry(&self, ray: &Ray) -> (Point, Time) {
        let (speed, outward) = (speed(ray), ray.delta().map(|length| -length.signum()));
        let on = |axis: Axis| {
            (axis.by(outward[axis] * i64::from(self.entries[axis] >= 0)), speed[axis], speed[axis.other()])
        };
        let (face, along, across) =
            select_unpredictable(self.entries.x > self.entries.y, on(Axis::X), on(Axis::Y));
        (face, Time::new((self.time as u64 / across as u64) as i64, along))
    }

    #[inline(always)]
    fn hit(&self, store: &Store, ray: &Ray) -> Hit {
        let (face, time) = self.entry(ray);
        Hit::on_flat(
            self.body,
            store.tag(self.body),
            time.point_along(ray.start(), ray.delta()),
            face,
            time.to_f64(),
            None,
        )
    }
}

/// The filter is one for casts.
#[inline(always)]
pub(crate) fn first_hit(simd: impl Simd, store: &Store, mut ray: Ray, filter: &Filter<'_>) -> Option<Hit> {
    let mut nearest =
        NearestBox { time: speed(&ray).x * speed(&ray).y, body: Body::NOBODY, entries: Point::new(-1, -1) };
    let mut other = None;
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
    let is_at_corner = (nearest.entries.x == nearest.entries.y) & (nearest.entries.x >= 0);
    if other.is_some() | is_at_corner {
        return choose(store, filter, &ray, &nearest, other);
    }
    (nearest.body != Body::NOBODY).then(|| nearest.hit(store, &ray))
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
        nearest.body == Body::NOBODY || (other.time, other.body) < (nearest.entry(ray).1, nearest.body)
    };
    match other.filter(is_first) {
        Some(other) if !other.at_corner => Some(cast::hit(store, *filter, other, &ray.region())),
        None if nearest.entries.x != nearest.entries.y || nearest.entries.x < 0 => {
            Some(nearest.hit(store, ray))
        }
        _ => cast::first_of_any(store, ray.region(), *filter),
    }
}
