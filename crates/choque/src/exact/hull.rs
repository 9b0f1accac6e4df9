//! A round pair as a point and a polygon.
//!
//! Take the radii off, and each is a point, a segment or a box. The places at which the mover's core would
//! overlap the primitive's then make a convex polygon, and the mover is a point that must stay the sum of the
//! radii away from it:
//!
//! ```text
//!    .-------------.
//!   /  +---------+  \       Beside each side is a flat face,
//!  |   |         |   |      and round each vertex a curve.
//!   \  +---------+  /
//!    '-------------'   * the mover
//! ```

use smallvec::SmallVec;

use super::wide::{BITS, dot, float, floored, shortened, square};
use super::{Bounds, Collider, Entry, Point, Primitive, Time, Toi, Units};
use crate::side::Side;

/// A side of the polygon, by its normal and the mover's offset from each of its ends. They may be one point.
#[derive(Clone, Copy)]
pub(crate) struct HullSide {
    pub(crate) normal: Point,
    /// The first is the one at which `normal.turned()` ends.
    pub(crate) offsets: [Point; 2],
}

/// A round pair, seen from the mover.
pub(crate) struct Hull {
    pub(crate) sides: SmallVec<[HullSide; 6]>,
    pub(crate) radius: Units,
}

/// The part of the polygon that is nearest to a mover outside it.
#[derive(Clone, Copy)]
pub(crate) struct Nearest {
    pub(crate) normal: Point,
    /// The distance times the normal's length.
    pub(super) height: i128,
    pub(crate) is_curve: bool,
}

impl Nearest {
    pub(super) fn reduced(self) -> Self {
        let Point { x, y } = self.normal;
        if self.is_curve { Self { normal: shortened(x.into(), y.into()), ..self } } else { self }
    }

    pub(crate) fn entry(&self, time: Time) -> Entry {
        if self.is_curve { Entry::curved(self.normal, time) } else { Entry::through(self.normal, time) }
    }

    /// Whether it is a level or upright face.
    pub(crate) fn is_flat(&self) -> bool {
        !self.is_curve && !self.normal.is_slanted()
    }

    pub(crate) fn distance(&self) -> f64 {
        if self.is_curve { float(self.height).sqrt() } else { float(self.height) / self.normal.length() }
    }

    pub(crate) fn compare(&self, distance: Units) -> std::cmp::Ordering {
        match self.is_curve {
            true => self.height.cmp(&square(distance)),
            false => self.height.pow(2).cmp(&(square(distance) * dot(self.normal, self.normal))),
        }
    }
}

impl Primitive {
    pub(crate) fn hull(&self, mover: Collider) -> Hull {
        let (core, radius) = (mover.core(), mover.radius + Units::from(self.radius));
        let [top, bottom, left, right] =
            [Side::Top, Side::Bottom, Side::Left, Side::Right].map(Side::outward);
        let Some(slant) = self.slant().map(|normal| normal * normal.x.signum()) else {
            let own = self.bounds.grown(-Units::from(self.radius));
            let [a, b, c, d] = Bounds::new(core.max - own.min, core.min - own.max).corners();
            let side = |normal: Point, offsets| HullSide { normal, offsets };
            let last = side(left, [d, a]);
            let sides = [side(top, [a, b]), side(right, [b, c]), side(bottom, [c, d]), last, last, last];
            return Hull { sides: SmallVec::from_buf_and_len(sides, 4), radius };
        };
        let normals = match slant.y < 0 {
            true => [top, slant, right, bottom, -slant, left],
            false => [top, right, slant, bottom, left, -slant],
        };
        let ends: [Point; 6] = std::array::from_fn(|at| {
            let between = normals[at] + normals[(at + 1) % 6];
            core.corner(-between) - self.support(between)
        });
        let side = |at: usize| HullSide { normal: normals[at], offsets: [ends[(at + 5) % 6], ends[at]] };
        Hull { sides: SmallVec::from_buf(std::array::from_fn(side)), radius }
    }
}

impl HullSide {
    fn has_length(&self) -> bool {
        self.offsets[0] != self.offsets[1]
    }

    fn height(&self) -> i128 {
        dot(self.normal, self.offsets[0])
    }

    fn is_beside(&self) -> bool {
        dot(self.normal.turned(), self.offsets[0]) <= 0 && dot(self.normal.turned(), self.offsets[1]) >= 0
    }

    /// Whether the mover is beside it at some instant from one floored time to another.
    fn spans(&self, delta: Point, times: [i64; 2]) -> bool {
        let along = self.normal.turned();
        let past = |end: usize| {
            times.map(|time| (dot(along, self.offsets[end]) << BITS) + i128::from(time) * dot(along, delta))
        };
        past(0).iter().any(|&past| past <= 0) && past(1).iter().any(|&past| past >= 0)
    }
}

impl Hull {
    /// The part of the polygon that is nearest to the mover. `None` if the mover is within it.
    pub(crate) fn nearest(&self) -> Option<Nearest> {
        self.nearest_unreduced().map(Nearest::reduced)
    }

    /// As [`nearest`](Self::nearest), but a curve's normal is the whole way from its vertex, which is quicker.
    pub(super) fn nearest_unreduced(&self) -> Option<Nearest> {
        let mut is_outside = false;
        for side in &self.sides {
            let height = side.height();
            if height > 0 && side.has_length() && side.is_beside() {
                return Some(Nearest { normal: side.normal, height, is_curve: false });
            }
            is_outside |= height > 0;
        }
        is_outside.then(|| self.nearest_curve())
    }

    /// The curve round the nearest vertex, with the way from that vertex to the mover as its normal.
    fn nearest_curve(&self) -> Nearest {
        let offsets = self.sides.iter().map(|side| side.offsets[0]);
        let offset = offsets.min_by_key(|&offset| dot(offset, offset)).unwrap_or_default();
        Nearest { normal: offset, height: dot(offset, offset), is_curve: true }
    }

    /// Whether the polygon is one point, and the mover is on it.
    pub(crate) fn is_concentric(&self) -> bool {
        self.sides.iter().all(|side| side.offsets[0] == Point::ZERO)
    }

    pub(super) fn overlaps(&self) -> bool {
        self.nearest_unreduced().is_none_or(|nearest| nearest.compare(self.radius).is_lt())
    }

    /// If it is `closed`, touching counts, as it does for a ray.
    pub(super) fn toi(&self, delta: Point, closed: bool) -> Option<Toi> {
        if self.overlaps() { Some(Toi::Overlapping) } else { self.entry(delta, closed).map(Toi::Enters) }
    }

    /// How a mover that starts outside it enters. Faces win ties.
    pub(super) fn entry(&self, delta: Point, closed: bool) -> Option<Entry> {
        let sides = self.sides.iter().filter(|side| side.has_length());
        let faces = sides.clone().filter_map(|side| Some((self.face_time(side, delta)?, None, side.normal)));
        // A polygon with no side of any length is one vertex.
        let only = sides.clone().next().is_none().then(|| self.sides[0].offsets[0]);
        let vertices = sides.map(|side| side.offsets[0]).chain(only);
        let curves = vertices.filter_map(|offset| {
            Some((curve_time(offset, self.radius, delta, closed)?, Some(offset), Point::ZERO))
        });
        // The polygon is convex, so nothing is met before a face that is.
        let (time, curve, normal) = faces.min().or_else(|| curves.min())?;
        let ends_on_it = || {
            self.shifted(delta)
                .nearest_unreduced()
                .is_some_and(|nearest| nearest.compare(self.radius).is_eq())
        };
        if time >= 1 << BITS && !(closed && ends_on_it()) {
            return None;
        }
        match curve {
            Some(offset) => Some(curve_entry(offset, delta, time)),
            // A face's time is floored, and so may be that of a line which only grazes the curve at its end.
            None => (closed || self.is_on_line(delta))
                .then_some(Entry::through(normal, Time::new(time, 1 << BITS))),
        }
    }

    /// Whether the mover would overlap somewhere, if its move went on for ever both ways.
    fn is_on_line(&self, delta: Point) -> bool {
        let reach = dot(delta, delta) * square(self.radius);
        let misses = self.sides.iter().map(|side| dot(side.offsets[0], delta.turned()));
        let is_within = |miss: i128| miss < 0 || (miss < 1 << 63 && miss.pow(2) < reach);
        misses.clone().any(is_within) && misses.map(|miss| -miss).any(is_within)
    }

    fn shifted(&self, delta: Point) -> Self {
        let shift =
            |side: &HullSide| HullSide { offsets: side.offsets.map(|offset| offset + delta), ..*side };
        Self { sides: self.sides.iter().map(shift).collect(), ..*self }
    }

    fn face_time(&self, side: &HullSide, delta: Point) -> Option<i64> {
        let (height, rate) = (side.height(), -dot(side.normal, delta));
        let reach = square(self.radius) * dot(side.normal, side.normal);
        if rate <= 0 || height <= 0 || height.pow(2) < reach {
            return None;
        }
        let guess = float(height.pow(2) - reach) / (float(rate) * (float(height) + float(reach).sqrt()));
        floored(height, reach, rate, guess).filter(|&time| side.spans(delta, [time, time + 1]))
    }
}

/// When a mover comes within `radius` of a vertex, from which it starts at `offset`.
pub(super) fn curve_time(offset: Point, radius: Units, delta: Point, closed: bool) -> Option<i64> {
    let (approach, miss) = (-dot(offset, delta), dot(offset, delta.turned()).abs());
    // So large a miss is beyond any radius, and would overflow.
    if approach <= 0 || offset.longest() > delta.longest() + radius || miss >= 1 << 63 {
        return None;
    }
    let discriminant = dot(delta, delta) * square(radius) - square(miss as i64);
    if discriminant < i128::from(!closed) {
        return None;
    }
    let guess = float(dot(offset, offset) - square(radius)) / (float(approach) + float(discriminant).sqrt());
    floored(approach, discriminant, dot(delta, delta), guess)
}

pub(super) fn curve_entry(offset: Point, delta: Point, time: i64) -> Entry {
    let part = |at: Units, by: Units| (i128::from(at) << BITS) + i128::from(time) * i128::from(by);
    Entry::curved(shortened(part(offset.x, delta.x), part(offset.y, delta.y)), Time::new(time, 1 << BITS))
}
