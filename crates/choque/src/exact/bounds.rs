//! Boxes in units.

use super::{Axis, Point, Units};
use crate::boxes::Rect;

/// A box by its corners. It also serves for a range of cells, where `max` is one past the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bounds {
    pub(crate) min: Point,
    pub(crate) max: Point,
}

impl Bounds {
    /// Overlaps nothing, contains nothing, and adds nothing to a hull.
    pub(crate) const NOWHERE: Self = Self::new(Point::splat(1 << 40), Point::splat(-1 << 40));

    #[inline]
    pub(crate) const fn new(min: Point, max: Point) -> Self {
        Self { min, max }
    }

    #[inline]
    pub(crate) fn sized(min: Point, size: Point) -> Self {
        Self::new(min, min + size)
    }

    #[inline]
    pub(crate) fn at(point: Point) -> Self {
        Self::new(point, point)
    }

    #[inline]
    pub(crate) fn between(a: Point, b: Point) -> Self {
        Self::at(a).hull(Self::at(b))
    }

    #[inline]
    pub(crate) fn size(self) -> Point {
        self.max - self.min
    }

    #[inline]
    pub(crate) fn has_area(self) -> bool {
        self.min.x < self.max.x && self.min.y < self.max.y
    }

    /// Twice the centre, which is whole even when the centre isn't.
    #[inline]
    pub(crate) fn doubled_centre(self) -> Point {
        self.min + self.max
    }

    #[inline]
    pub(crate) fn centre_in_pixels(self) -> (f64, f64) {
        let (x, y) = self.doubled_centre().to_pixels();
        (x / 2.0, y / 2.0)
    }

    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        let on = |axis: Axis| (self.min[axis] < other.max[axis]) & (other.min[axis] < self.max[axis]);
        on(Axis::X) & on(Axis::Y)
    }

    #[inline]
    pub(crate) fn contains(self, other: Self) -> bool {
        let on = |axis: Axis| (self.min[axis] <= other.min[axis]) & (other.max[axis] <= self.max[axis]);
        on(Axis::X) & on(Axis::Y)
    }

    #[inline]
    pub(crate) fn shifted(self, by: Point) -> Self {
        Self::new(self.min + by, self.max + by)
    }

    #[inline]
    pub(crate) fn grown(self, by: Units) -> Self {
        Self::new(self.min - Point::splat(by), self.max + Point::splat(by))
    }

    /// All that the box covers on its way.
    #[inline]
    pub(crate) fn swept(self, delta: Point) -> Self {
        self.hull(self.shifted(delta))
    }

    #[inline]
    pub(crate) fn hull(self, other: Self) -> Self {
        Self::new(self.min.zip(other.min, Units::min), self.max.zip(other.max, Units::max))
    }

    /// The shared part. Where there is none, its size is negative.
    #[inline]
    pub(crate) fn shared(self, other: Self) -> Self {
        Self::new(self.min.zip(other.min, Units::max), self.max.zip(other.max, Units::min))
    }

    /// The point of the box that is nearest to `point`.
    #[inline]
    pub(crate) fn nearest(self, point: Point) -> Point {
        point.zip(self.min, Units::max).zip(self.max, Units::min)
    }

    /// The corner that lies furthest in a direction.
    #[inline]
    pub(crate) fn corner(self, toward: Point) -> Point {
        let on = |axis: Axis| if toward[axis] > 0 { self.max[axis] } else { self.min[axis] };
        Point::new(on(Axis::X), on(Axis::Y))
    }

    pub(crate) fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    /// The parts before and from `at` on an axis.
    pub(crate) fn split(self, axis: Axis, at: Units) -> [Self; 2] {
        let (mut before, mut after) = (self, self);
        before.max[axis] = at.min(self.max[axis]);
        after.min[axis] = at.max(self.min[axis]);
        [before, after]
    }

    /// Its left, top, right and bottom, in half the memory. The box must lie within ±2^31.
    #[inline]
    pub(crate) fn packed(self) -> [i32; 4] {
        [self.min.x as i32, self.min.y as i32, self.max.x as i32, self.max.y as i32]
    }

    #[inline]
    pub(crate) fn unpack([left, top, right, bottom]: [i32; 4]) -> Self {
        Self::new(Point::new(left.into(), top.into()), Point::new(right.into(), bottom.into()))
    }

    /// Its corner and size, as `pairs` takes a box. The box must lie within a world.
    #[inline]
    pub(crate) fn to_units_rect(self) -> [i32; 4] {
        let [left, top, right, bottom] = self.packed();
        [left, top, right - left, bottom - top]
    }

    #[inline]
    pub(crate) fn to_rect(self) -> Rect {
        let ((x, y), (w, h)) = (self.min.to_pixels(), self.size().to_pixels());
        Rect::new(x, y, w, h)
    }
}
