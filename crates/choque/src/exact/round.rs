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

    /// The level or upright face that a mover is flush with, away from its ends. Most resting balls are, and that needs no
    /// hull.
    #[inline]
    pub(super) fn flush_face(&self, mover: Collider) -> Option<Point> {
        let (core, own) = (mover.core(), self.bounds.grown(-Units::from(self.radius)));
        let (past, before) = (core.min - own.max, own.min - core.max);
        let (apart, radius) = (past.zip(before, Units::max), mover.radius + Units::from(self.radius));
        let axis = if apart.x > apart.y { Axis::X } else { Axis::Y };
        (self.slant().is_none() && radius > 0 && apart[axis] == radius && apart[axis.other()] < 0)
            .then(|| axis.by(if past[axis] > 0 { 1 } else { -1 }))
    }

    /// The shortest way from its core to a mover's, if both are upright. That needs no polygon.
    #[inline]
    fn way_to(&self, mover: Collider) -> Option<Point> {
        let (core, own) = (mover.core(), self.bounds.grown(-Units::from(self.radius)));
        let way = (core.min - own.max).zip(own.min - core.max, |past, before| past.max(0) - before.max(0));
        self.slant().is_none().then_some(way)
    }

    /// The part of it that is nearest to a mover, as its [`Hull`] gives that. `None` if the mover's core is within it, or
    /// the two are further apart than `within`.
    #[inline]
    pub(crate) fn nearest(&self, mover: Collider, within: Units) -> Option<Nearest> {
        let nearest = match self.way_to(mover) {
            None => self.hull(mover).nearest_unreduced()?,
            Some(Point::ZERO) => return None,
            Some(way) => {
                let lengths = mover.core().size() + self.bounds.grown(-Units::from(self.radius)).size();
                match way.is_slanted() || lengths[way.major_axis().other()] == 0 {
                    true => Nearest { normal: way, height: dot(way, way), is_curve: true },
                    false => Nearest {
                        normal: way.map(i64::signum),
                        height: way.longest().into(),
                        is_curve: false,
                    },
                }
            }
        };
        nearest.compare(mover.radius + Units::from(self.radius) + within).is_le().then(|| nearest.reduced())
    }

    /// Whether a mover is known to be outside it, and to come no nearer.
    #[inline]
    pub(super) fn is_left_behind(&self, mover: Collider, delta: Point) -> bool {
        let reach = square(mover.radius + Units::from(self.radius)).max(1);
        self.way_to(mover).is_some_and(|way| dot(way, delta) >= 0 && dot(way, way) >= reach)
    }

    #[inline]
    pub(super) fn round_overlaps(&self, mover: Collider) -> bool {
        match self.way_to(mover) {
            Some(way) => dot(way, way) < square(mover.radius + Units::from(self.radius)),
            None => self.hull(mover).overlaps(),
        }
    }

    pub(super) fn round_gap(&self, mover: Collider, normal: Point) -> i64 {
        let (core, radius) = (mover.core(), mover.radius);
        let reach = root_rounded_up(square(radius + Units::from(self.radius)) * dot(normal, normal));
        (dot(normal, core.corner(-normal) - self.support(normal)) - reach) as i64
    }

    pub(super) fn round_contact(&self, mover: Collider, face: Point) -> Bounds {
        let (core, radius, (x, y)) = (mover.core(), mover.radius, face.direction());
        let outward = |length: Units| {
            Point::new((x * length as f64).round() as Units, (y * length as f64).round() as Units)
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
    fn spans(&self, delta: Point, times: [i128; 2]) -> bool {
        let along = self.normal.turned();
        let past =
            |end: usize| times.map(|time| (dot(along, self.offsets[end]) << BITS) + time * dot(along, delta));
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

    /// If it is `closed`, touching counts, as it does for a ray. Faces win ties.
    pub(super) fn toi(&self, delta: Point, closed: bool) -> Option<Toi> {
        if self.overlaps() {
            return Some(Toi::Overlapping);
        }
        let sides = self.sides.iter().filter(|side| side.has_length());
        let faces = sides.clone().filter_map(|side| Some((self.face_time(side, delta)?, None, side.normal)));
        // A polygon with no side of any length is one vertex.
        let only = sides.clone().next().is_none().then(|| self.sides[0].offsets[0]);
        let vertices = sides.map(|side| side.offsets[0]).chain(only);
        let curves = vertices
            .filter_map(|offset| Some((self.curve_time(offset, delta, closed)?, Some(offset), Point::ZERO)));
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
        let fraction = Time::new(time as i64, 1 << BITS);
        let Some(offset) = curve else {
            // A face's time is floored, and so may be that of a line which only grazes the curve at its end.
            return (closed || self.is_on_line(delta))
                .then_some(Toi::Enters(Entry::through(normal, fraction)));
        };
        let [x, y] = [(offset.x, delta.x), (offset.y, delta.y)]
            .map(|(at, by)| (i128::from(at) << BITS) + time * i128::from(by));
        Some(Toi::Enters(Entry::curved(shortened(x, y), fraction)))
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

    fn face_time(&self, side: &HullSide, delta: Point) -> Option<i128> {
        let (height, rate) = (side.height(), -dot(side.normal, delta));
        let reach = square(self.radius) * dot(side.normal, side.normal);
        if rate <= 0 || height <= 0 || height.pow(2) < reach {
            return None;
        }
        let guess = float(height.pow(2) - reach) / (float(rate) * (float(height) + float(reach).sqrt()));
        floored(height, reach, rate, guess).filter(|&time| side.spans(delta, [time, time + 1]))
    }

    fn curve_time(&self, offset: Point, delta: Point, closed: bool) -> Option<i128> {
        let (approach, miss) = (-dot(offset, delta), dot(offset, delta.turned()).abs());
        // So large a miss is beyond any radius, and would overflow.
        if approach <= 0 || miss >= 1 << 63 {
            return None;
        }
        let discriminant = dot(delta, delta) * square(self.radius) - miss.pow(2);
        if discriminant < i128::from(!closed) {
            return None;
        }
        let guess =
            float(dot(offset, offset) - square(self.radius)) / (float(approach) + float(discriminant).sqrt());
        floored(approach, discriminant, dot(delta, delta), guess)
    }
}

/// The floor of `(whole - √square) / divisor` in steps of 2^-40, which is from 0 up, unless it is above 1.
fn floored(whole: i128, square: i128, divisor: i128, guess: f64) -> Option<i128> {
    let is_reached = |time: i128| {
        // Whether `(left / 2^40)^2 >= square`, with the product of 206 bits taken in parts.
        let left = (whole << BITS) - time * divisor;
        let (high, low) = (left >> BITS, left & ((1 << BITS) - 1));
        left >= 0
            && (high >= 1 << 63 || high.pow(2) + ((2 * high * low + (low.pow(2) >> BITS)) >> BITS) >= square)
    };
    let first = (guess < 1.001).then(|| i128::from((guess * (1u64 << BITS) as f64) as i64 + 1))?;
    (0..=first).rev().find(|&time| is_reached(time)).filter(|&time| time <= 1 << BITS)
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
