//! Overlap and time of impact when the primitive, the mover or both are round.
//!
//! Take the radii off, and what is left of each is its *core*. Most cores are upright, and the way from one to the other
//! then settles the question. The rest is left to the [`Hull`](super::Hull).

use super::hull::{Nearest, curve_entry, curve_time};
use super::wide::{BITS, dot, root_rounded_up, square};
use super::{Axis, Bounds, Collider, Entry, Point, Primitive, Time, Toi, Units};

impl Primitive {
    /// The point of its core that lies furthest in a direction.
    #[inline]
    pub(crate) fn support(&self, toward: Point) -> Point {
        let core = self.bounds.grown(-Units::from(self.radius));
        let Some(normal) = self.slant() else { return core.corner(toward) };
        core.corner(normal.turned() * if dot(normal.turned(), toward) > 0 { 1 } else { -1 })
    }

    /// The shifts that would bring a mover's core to touch or overlap its own, if both are upright. That needs no polygon.
    #[inline]
    fn meeting_shifts(&self, mover: Collider) -> Option<Bounds> {
        let (core, own) = (mover.core(), self.bounds.grown(-Units::from(self.radius)));
        self.slant().is_none().then(|| Bounds::new(own.min - core.max, own.max - core.min))
    }

    /// The part of it that is nearest to a mover, as its hull gives that. `None` if the mover's core is within it, or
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

    /// An upright pair needs its hull only if the move passes from one face or curve to another.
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

#[test]
fn an_upright_pair_gives_what_its_hull_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..100_000 {
        let (scale, blur) = [(1, 0), (256, 0), (256, 255), (1 << 16, 1)][round % 4];
        let mut length = |range| rng.i64(range) * scale + rng.i64(0..=blur);
        let mut shape = |is_point: bool| {
            let size = if is_point { Point::ZERO } else { Point::new(length(0..4), length(0..4)) };
            let radius = length(0..4) + Units::from(is_point);
            Collider {
                bounds: Bounds::sized(Point::new(length(-6..6), length(-6..6)), size).grown(radius),
                radius,
            }
        };
        let (mover, other) = (shape(round % 3 > 0), shape(round % 5 == 0));
        let primitive = Primitive { radius: other.radius as i32, ..Primitive::plain(other.bounds) };
        let (delta, hull) = (Point::new(length(-9..9), length(-9..9)), primitive.hull(mover));
        if primitive.is_round_with(mover) {
            let ours = (
                primitive.round_toi(mover, delta),
                primitive.nearest(mover, None).map(|it| it.entry(Time::START)),
            );
            let theirs = (hull.toi(delta, false), hull.nearest().map(|it| it.entry(Time::START)));
            assert_eq!(format!("{ours:?}"), format!("{theirs:?}"), "{mover:?} by {delta:?} to {other:?}");
        }
    }
}
