//! The region that a query searches: a box, or a box swept along a move.

use super::{Bounds, Collider, Point, Time, Units};

/// 1, and a margin for the rounding of `f32`.
const WHOLE: f32 = 1.0 + 8.0 * f32::EPSILON;

/// Shapes and the index use it to skip what is elsewhere. They may visit more than it reaches, but never
/// less. A visitor may shrink it, to end the search sooner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Region {
    pub(crate) start: Bounds,
    /// The sweep's move. It is zero if all of `area` is wanted.
    pub(crate) delta: Point,
    /// Only what overlaps this is wanted.
    pub(crate) area: Bounds,
    /// A little more than the fraction of the sweep that is still wanted.
    pub(crate) end: f32,
    /// Whether one-way shapes offer only what can block.
    pub(crate) heeds_one_way: bool,
    /// The radius of the ball within `start`; 0 if the box itself is meant.
    pub(crate) radius: Units,
    /// Whether it is for a mover whose down is to the left or right.
    pub(crate) is_sideways: bool,
}

impl Region {
    #[inline]
    pub(crate) fn still(area: Bounds) -> Self {
        Self {
            start: area,
            delta: Point::ZERO,
            area,
            end: WHOLE,
            heeds_one_way: false,
            radius: 0,
            is_sideways: false,
        }
    }

    /// The area is one unit larger than the sweep, so that it takes in what the sweep only touches.
    #[inline]
    pub(crate) fn moving(start: Bounds, delta: Point) -> Self {
        Self { start, delta, ..Self::still(start.swept(delta).grown(1)) }
    }

    #[inline]
    pub(crate) fn heeding_one_way(self) -> Self {
        Self { heeds_one_way: true, ..self }
    }

    /// The same, wider all round, for all primitives whether they can block or not.
    pub(crate) fn grown(self, by: Units) -> Self {
        Self { start: self.start.grown(by), area: self.area.grown(by), heeds_one_way: false, ..self }
    }

    /// The same area and move, for a mover that starts there.
    #[inline]
    pub(crate) fn of(self, mover: Collider) -> Self {
        Self { start: mover.bounds, radius: mover.radius, ..self }
    }

    #[inline]
    pub(crate) fn mover(&self) -> Collider {
        Collider { bounds: self.start, radius: self.radius }
    }

    #[inline]
    pub(crate) fn is_moving(&self) -> bool {
        self.delta != Point::ZERO
    }

    /// Gives up all that the sweep reaches only after `time`.
    #[inline]
    pub(crate) fn shorten(&mut self, time: Time) {
        // The margin is far above the error of the float product, which is quicker than a division.
        let fraction = time.to_f64();
        self.end = self.end.min(fraction as f32 * WHOLE);
        let reached = self.delta.map(|length| (length as f64 * fraction) as i64);
        self.area = self.area.shared(self.start.swept(reached).grown(2));
    }

    /// Ends the search.
    #[inline]
    pub(crate) fn cancel(&mut self) {
        self.area = Bounds::NOWHERE;
    }

    #[inline]
    pub(crate) fn reaches(&self, bounds: Bounds) -> bool {
        self.area.overlaps(bounds) && (!self.delta.is_slanted() || self.line_meets(bounds))
    }

    /// Whether the strip that the box sweeps, if it went on for ever both ways, touches a box.
    #[inline]
    fn line_meets(&self, bounds: Bounds) -> bool {
        let product = |a: i64, b: i64| i128::from(a) * i128::from(b);
        let apart = bounds.doubled_centre() - self.start.doubled_centre();
        let (size, delta) = (bounds.size() + self.start.size(), self.delta);
        (product(delta.x, apart.y) - product(delta.y, apart.x)).abs()
            <= product(delta.x.abs(), size.y) + product(delta.y.abs(), size.x)
    }
}

/// A ray whose first hit is wanted. It is a [`Region`] that is quicker to make and to shorten.
#[derive(Clone, Copy)]
pub(crate) struct Ray {
    /// Its start and then its end.
    pub(crate) points: [i32; 4],
    /// A little more than the fraction of it that is still wanted.
    pub(crate) end: f32,
}

impl Ray {
    #[inline(always)]
    pub(crate) fn new(points: [i32; 4]) -> Self {
        Self { points, end: WHOLE }
    }

    #[inline(always)]
    pub(crate) fn start(&self) -> Point {
        Bounds::unpack(self.points).min
    }

    #[inline(always)]
    pub(crate) fn delta(&self) -> Point {
        Bounds::unpack(self.points).size()
    }

    /// Gives up the ray beyond `fraction` of it, which may be off by a few roundings.
    #[inline(always)]
    pub(crate) fn shorten(&mut self, fraction: f32) {
        self.end = if fraction * WHOLE < self.end { fraction * WHOLE } else { self.end };
    }

    #[inline]
    pub(crate) fn region(&self) -> Region {
        let mut region = Region::moving(Bounds::at(self.start()), self.delta()).heeding_one_way();
        self.limit(&mut region);
        region
    }

    /// Shortens its region as far as it has been itself.
    #[inline]
    pub(crate) fn limit(&self, region: &mut Region) {
        const STEPS: i64 = 1 << 40;
        if self.end * WHOLE * WHOLE < region.end {
            region.shorten(Time::new((self.end * STEPS as f32) as i64 + 1, STEPS));
        }
    }
}
