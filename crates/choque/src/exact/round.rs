//! Overlap and time of impact when the primitive, the mover or both are round.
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
//!
//! Over the whole range of a world, overlap takes 123 bits and a sweep 125. The time of an impact has a square
//! root in it, so it is floored to 2^-40, exactly: a float only makes the first guess.

use smallvec::SmallVec;

use super::{Axis, Bounds, Collider, Entry, Point, Primitive, Time, Toi, Units};
use crate::side::Side;

const BITS: u32 = Time::ROUND_BITS;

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
    height: i128,
    pub(crate) is_curve: bool,
}

impl Nearest {
    fn reduced(self) -> Self {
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

fn dot(a: Point, b: Point) -> i128 {
    i128::from(a.x) * i128::from(b.x) + i128::from(a.y) * i128::from(b.y)
}

/// `value as f64`, but without that slow library call where the value fits 64 bits.
fn float(value: i128) -> f64 {
    #[cold]
    #[inline(never)]
    fn of_large(value: i128) -> f64 {
        value as f64
    }

    i64::try_from(value).map_or_else(|_| of_large(value), |small| small as f64)
}

fn square(length: Units) -> i128 {
    i128::from(length).pow(2)
}

impl Primitive {
    /// The point of its core that lies furthest in a direction.
    #[inline]
    pub(crate) fn support(&self, toward: Point) -> Point {
        let core = self.bounds.grown(-Units::from(self.radius));
        let Some(normal) = self.slant() else { return core.corner(toward) };
        core.corner(normal.turned() * if dot(normal.turned(), toward) > 0 { 1 } else { -1 })
    }

    pub(crate) fn hull(&self, mover: Collider) -> Hull {
        let (core, radius) = (mover.core(), mover.radius);
        if self.slant().is_none() {
            let own = self.bounds.grown(-Units::from(self.radius));
            let [a, b, c, d] = Bounds::new(core.max - own.min, core.min - own.max).corners();
            let side = |side: Side, offsets| HullSide { normal: side.outward(), offsets };
            let (top, right, left) =
                (side(Side::Top, [a, b]), side(Side::Right, [b, c]), side(Side::Left, [d, a]));
            let sides =
                SmallVec::from_buf_and_len([top, right, side(Side::Bottom, [c, d]), left, left, left], 4);
            return Hull { sides, radius: radius + Units::from(self.radius) };
        }
        let mut normals = SmallVec::<[Point; 6]>::new();
        for side in [Side::Top, Side::Right, Side::Bottom, Side::Left].map(Side::outward) {
            let mut slants = self.slant().into_iter().flat_map(|normal| [normal, -normal]);
            normals.push(side);
            normals.extend(slants.find(|&normal| side.dot(normal) > 0 && side.cross(normal) > 0));
        }
        let offset = |at: usize| {
            let between = normals[at % normals.len()] + normals[(at + 1) % normals.len()];
            core.corner(-between) - self.support(between)
        };
        let mut last = offset(normals.len() - 1);
        let side = |at: usize| HullSide {
            normal: normals[at],
            offsets: [std::mem::replace(&mut last, offset(at)), last],
        };
        Hull { sides: (0..normals.len()).map(side).collect(), radius: radius + Units::from(self.radius) }
    }

    /// The shifts that would bring a mover's core to touch or overlap its own, if both are upright. That needs no polygon.
    #[inline]
    fn meeting_shifts(&self, mover: Collider) -> Option<Bounds> {
        let (core, own) = (mover.core(), self.bounds.grown(-Units::from(self.radius)));
        self.slant().is_none().then(|| Bounds::new(own.min - core.max, own.max - core.min))
    }

    /// The part of it that is nearest to a mover, as its [`Hull`] gives that. `None` if the mover's core is within it, or
    /// the two are further apart than `within`.
    #[inline]
    pub(crate) fn nearest(&self, mover: Collider, within: Option<Units>) -> Option<Nearest> {
        let nearest = match self.meeting_shifts(mover) {
            None => self.hull(mover).nearest_unreduced()?,
            Some(shifts) => match -shifts.nearest(Point::ZERO) {
                Point::ZERO => return None,
                way if way.is_slanted() || shifts.size()[way.major_axis().other()] == 0 => {
                    Nearest { normal: way, height: dot(way, way), is_curve: true }
                }
                way => {
                    Nearest { normal: way.map(i64::signum), height: way.longest().into(), is_curve: false }
                }
            },
        };
        let is_within = |within| nearest.compare(mover.radius + Units::from(self.radius) + within).is_le();
        within.is_none_or(is_within).then(|| nearest.reduced())
    }

    #[inline(never)]
    pub(super) fn round_overlaps(&self, mover: Collider) -> bool {
        match self.meeting_shifts(mover).map(|shifts| shifts.nearest(Point::ZERO)) {
            Some(way) => dot(way, way) < square(mover.radius + Units::from(self.radius)),
            None => self.hull(mover).overlaps(),
        }
    }

    /// An upright pair needs its [`Hull`] only if the move passes from one face or curve to another.
    #[inline(never)]
    pub(super) fn round_toi(&self, mover: Collider, delta: Point) -> Option<Toi> {
        let Some(shifts) = self.meeting_shifts(mover) else { return self.hull(mover).toi(delta, false) };
        let (way, radius) = (-shifts.nearest(Point::ZERO), mover.radius + Units::from(self.radius));
        let (before, after) = (dot(way, way), dot(way, way + delta));
        if before < square(radius).max(1) {
            return Some(Toi::Overlapping);
        }
        // All of it is behind the tangent at its nearest point, so a move that stays in front of that is free.
        if after >= before || (after > 0 && after.pow(2) >= square(radius) * before) {
            return None;
        }
        let (face, across, gap) = (way.map(i64::signum), way.major_axis().other(), way.longest() - radius);
        let is_beside = |shift: Units| shifts.min[across] < shift && shift < shifts.max[across];
        if is_beside(0) && (gap == 0 || is_beside(delta[across])) {
            return Some(Toi::Enters(Entry::through(face, Time::new(gap, -face.dot(delta)).floored())));
        }
        let stays_past =
            |axis: Axis| shifts.size()[axis] == 0 || way[axis].signum() * (way + delta)[axis] > 0;
        if stays_past(Axis::X) && stays_past(Axis::Y) {
            let time = curve_time(way, radius, delta, false).filter(|&time| time < 1 << BITS)?;
            return Some(Toi::Enters(curve_entry(way, delta, time)));
        }
        self.hull(mover).entry(delta, false).map(Toi::Enters)
    }

    pub(super) fn round_gap(&self, mover: Collider, normal: Point) -> i64 {
        let (core, radius) = (mover.core(), mover.radius + Units::from(self.radius));
        let reach = match normal.is_slanted() {
            true => root_rounded_up(square(radius) * dot(normal, normal)),
            false => (radius * normal.longest()).into(),
        };
        (dot(normal, core.corner(-normal) - self.support(normal)) - reach) as i64
    }

    pub(super) fn round_contact(&self, mover: Collider, face: Point) -> Bounds {
        let (core, radius, (x, y)) = (mover.core(), mover.radius, face.direction());
        let outward = |length: Units| match length {
            0 => Point::ZERO,
            _ => Point::new((x * length as f64).round() as Units, (y * length as f64).round() as Units),
        };
        if self.slant().is_some_and(|normal| normal.cross(face) == 0) {
            return Bounds::at(core.corner(-face) - outward(radius));
        }
        // By distance and not by the normal, which rounding can tip toward the far end of a long face.
        let own = self.slant().map_or(self.bounds.grown(-Units::from(self.radius)), |normal| {
            let [a, b] = [normal.turned(), -normal.turned()].map(|along| self.support(along));
            Bounds::at(std::cmp::min_by_key(a, b, |&end| {
                dot(core.nearest(end) - end, core.nearest(end) - end)
            }))
        });
        Bounds::new(own.nearest(core.min), own.nearest(core.max)).shifted(outward(self.radius.into()))
    }

    /// Whether it goes on from the vertex at which `other` has this normal, so that the vertex is no corner.
    #[inline]
    pub(crate) fn continues(&self, other: &Self, normal: Point) -> bool {
        let (vertex, core) = (other.support(normal), self.bounds.grown(-Units::from(self.radius)));
        self.radius >= other.radius
            && core.contains(Bounds::at(vertex))
            && self.slant().is_none_or(|slant| dot(slant, vertex - self.support(slant)) == 0)
            && dot(normal, self.support(normal) - vertex) > 0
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
    fn nearest_unreduced(&self) -> Option<Nearest> {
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

    fn overlaps(&self) -> bool {
        self.nearest_unreduced().is_none_or(|nearest| nearest.compare(self.radius).is_lt())
    }

    /// If it is `closed`, touching counts, as it does for a ray.
    pub(super) fn toi(&self, delta: Point, closed: bool) -> Option<Toi> {
        if self.overlaps() { Some(Toi::Overlapping) } else { self.entry(delta, closed).map(Toi::Enters) }
    }

    /// How a mover that starts outside it enters. Faces win ties.
    fn entry(&self, delta: Point, closed: bool) -> Option<Entry> {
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
fn curve_time(offset: Point, radius: Units, delta: Point, closed: bool) -> Option<i64> {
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

fn curve_entry(offset: Point, delta: Point, time: i64) -> Entry {
    let part = |at: Units, by: Units| (i128::from(at) << BITS) + i128::from(time) * i128::from(by);
    Entry::curved(shortened(part(offset.x, delta.x), part(offset.y, delta.y)), Time::new(time, 1 << BITS))
}

/// The floor of `(whole - √square) / divisor` in steps of 2^-40, which is from 0 up, unless it is above 1. `guess` is
/// that quotient, to a few roundings.
#[inline]
fn floored(whole: i128, square: i128, divisor: i128, guess: f64) -> Option<i64> {
    let is_reached = |time: i64| {
        // Whether `(left / 2^40)^2 >= square`, with the product of 206 bits taken in parts.
        let left = (whole << BITS) - i128::from(time) * divisor;
        let (high, low) = (left >> BITS, left & ((1 << BITS) - 1));
        left >= 0
            && (high >= 1 << 63 || high.pow(2) + ((2 * high * low + (low.pow(2) >> BITS)) >> BITS) >= square)
    };
    let steps = (guess < 1.001).then_some(guess * (1u64 << BITS) as f64)?;
    // A rounding is at most 2^-13 of a step, so only a guess that is close to a whole step needs the exact test.
    let [earliest, latest] = [steps - 1.0 / 128.0, steps + 1.0 / 128.0].map(|steps| steps as i64);
    Some(if earliest == latest || is_reached(latest) { latest } else { earliest })
        .filter(|&time| time <= 1 << BITS)
}

fn root_rounded_up(square: i128) -> i128 {
    // One step of Newton's makes the float's guess good to a few units.
    let guess = float(square).sqrt() as i64;
    let error = float(square - i128::from(guess).pow(2)) / (2.0 * guess.max(1) as f64);
    let mut roots = i128::from((guess + error as i64 - 2).max(0))..;
    roots.find(|root| root.pow(2) >= square).unwrap_or_default()
}

/// A normal in nearly this direction that is no longer than an edge's can be. It is exact if it fits.
fn shortened(x: i128, y: i128) -> Point {
    let excess = (128 - (x.abs() | y.abs()).leading_zeros()).saturating_sub(30);
    let cut = |part: i128| ((part.abs() >> excess) * part.signum()) as Units;
    Point::new(cut(x), cut(y)).reduced()
}

#[test]
fn a_root_is_rounded_up() {
    let roots =
        (0..62).flat_map(|bits| [(1i128 << bits) - 1, 1 << bits, 3 << bits >> 1]).filter(|&root| root > 1);
    for root in roots {
        assert_eq!([-1, 0, 1].map(|more| root_rounded_up(root * root + more)), [root, root, root + 1]);
    }
    assert_eq!([0, 1, 2].map(root_rounded_up), [0, 1, 2]);
}
