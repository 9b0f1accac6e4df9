//! Separating axes in plain wide integers, sharing no code with the library. A unit is 1/256 px.

use std::cmp::Ordering;

use choque::{Rect, Side};

pub(crate) type Xy = [i64; 2];

pub(crate) const PX: i64 = 256;
/// How far from 0 a body may be.
pub(crate) const LIMIT: i64 = 1 << 29;
pub(crate) const EVERYWHERE: Convex = Convex { min: [-LIMIT; 2], max: [LIMIT; 2], corners: None };

pub(crate) fn pixels(xy: Xy) -> (f64, f64) {
    (xy[0] as f64 / 256.0, xy[1] as f64 / 256.0)
}

pub(crate) fn add(a: Xy, b: Xy) -> Xy {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) fn sub(a: Xy, b: Xy) -> Xy {
    [a[0] - b[0], a[1] - b[1]]
}

pub(crate) fn outward(side: Side) -> Xy {
    match side {
        Side::Top => [0, -1],
        Side::Bottom => [0, 1],
        Side::Left => [-1, 0],
        Side::Right => [1, 0],
    }
}

/// A fraction with a positive denominator.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ratio(pub(crate) i128, pub(crate) i128);

pub(crate) const ZERO: Ratio = Ratio(0, 1);
pub(crate) const ONE: Ratio = Ratio(1, 1);

impl Ratio {
    /// This share of a move, rounded toward its start.
    pub(crate) fn of(self, delta: Xy) -> Xy {
        delta.map(|length| (i128::from(length) * self.0 / self.1) as i64)
    }

    pub(crate) fn float(self) -> f64 {
        self.0 as f64 / self.1 as f64
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.0 * other.1).cmp(&(other.0 * self.1))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

/// A box, or a triangle or segment within it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Convex {
    pub(crate) min: Xy,
    pub(crate) max: Xy,
    corners: Option<[Xy; 3]>,
}

/// When a mover is in a shape.
#[derive(Debug)]
pub(crate) struct Passage {
    pub(crate) enter: Ratio,
    pub(crate) exit: Ratio,
    /// On which of x and y it enters last.
    pub(crate) axes: [bool; 2],
    /// The outward normal of the face that it enters, unless it enters at a corner or starts inside.
    pub(crate) face: Option<Xy>,
}

impl Convex {
    pub(crate) fn rect(min: Xy, size: Xy) -> Self {
        Self { min, max: add(min, size), corners: None }
    }

    pub(crate) fn of(rect: Rect) -> Self {
        let [x, y, w, h] = <[f64; 4]>::from(rect).map(|value| (value * 256.0) as i64);
        Self::rect([x, y], [w, h])
    }

    pub(crate) fn triangle(corners: [Xy; 3]) -> Self {
        let along = |axis: usize| corners.map(|corner| corner[axis]).into_iter();
        let (min, max) =
            ([0, 1].map(|axis| along(axis).min().unwrap()), [0, 1].map(|axis| along(axis).max().unwrap()));
        Self { min, max, corners: Some(corners) }
    }

    pub(crate) fn size(&self) -> Xy {
        sub(self.max, self.min)
    }

    pub(crate) fn centre(&self) -> Xy {
        add(self.min, self.size().map(|size| size / 2))
    }

    pub(crate) fn is_box(&self) -> bool {
        self.corners.is_none()
    }

    /// The box around both.
    pub(crate) fn hull(&self, other: &Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
            corners: None,
        }
    }

    pub(crate) fn swept(&self, delta: Xy) -> Self {
        self.hull(&self.shifted(delta))
    }

    pub(crate) fn grown(&self, by: Xy) -> Self {
        Self { min: sub(self.min, by), max: add(self.max, by), corners: None }
    }

    /// Whether their boxes are at most `gap` apart on both axes.
    #[inline]
    pub(crate) fn is_within(&self, gap: i64, other: &Self) -> bool {
        let is_near =
            |axis: usize| self.min[axis] - gap <= other.max[axis] && other.min[axis] <= self.max[axis] + gap;
        is_near(0) && is_near(1)
    }

    pub(crate) fn pixels(&self) -> Rect {
        let ((x, y), (w, h)) = (pixels(self.min), pixels(self.size()));
        Rect::new(x, y, w, h)
    }

    pub(crate) fn shifted(&self, by: Xy) -> Self {
        Self {
            min: add(self.min, by),
            max: add(self.max, by),
            corners: self.corners.map(|all| all.map(|at| add(at, by))),
        }
    }

    pub(crate) fn holds(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    pub(crate) fn normals(&self) -> impl Iterator<Item = Xy> + use<> {
        let edges = self.corners.into_iter().flat_map(|[a, b, c]| [sub(b, a), sub(c, b), sub(a, c)]);
        edges.filter(|&edge| edge != [0, 0]).map(|[x, y]| [y, -x])
    }

    pub(crate) fn has_corner(&self, point: Xy) -> bool {
        self.corners.is_some_and(|corners| corners.contains(&point))
    }

    /// Whether a whole side faces this way, and not just a corner.
    pub(crate) fn has_side(&self, normal: Xy) -> bool {
        let is_foremost = |corner: &Xy| dot(*corner, normal) == self.shadow(normal).1;
        self.corners.is_some_and(|[a, b, c]| {
            [[a, b], [b, c], [c, a]].iter().any(|ends| ends[0] != ends[1] && ends.iter().all(is_foremost))
        })
    }

    /// The least and the greatest depth of its corners in a direction.
    pub(crate) fn shadow(&self, normal: Xy) -> (i128, i128) {
        let (min, max) = (self.min, self.max);
        let corners =
            self.corners.map_or([min, max, [min[0], max[1]], [max[0], min[1]]], |[a, b, c]| [a, b, c, c]);
        let depths = corners.map(|corner| dot(corner, normal));
        (depths.into_iter().min().unwrap(), depths.into_iter().max().unwrap())
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
            && self.normals().chain(other.normals()).all(|normal| {
                let (ours, theirs) = (self.shadow(normal), other.shadow(normal));
                ours.0 < theirs.1 && theirs.0 < ours.1
            })
    }

    /// The passage of this box through `other`, if some of it falls within the move. `closed` counts touching.
    pub(crate) fn passage(&self, delta: Xy, other: &Self, closed: bool) -> Option<Passage> {
        let is_far = |axis: usize| {
            self.max[axis] + delta[axis].max(0) < other.min[axis]
                || self.min[axis] + delta[axis].min(0) > other.max[axis]
        };
        if is_far(0) || is_far(1) {
            return None;
        }
        let mut passage = Passage { enter: Ratio(-1, 1), exit: Ratio(2, 1), axes: [false; 2], face: None };
        for (index, normal) in [[1, 0], [0, 1]].into_iter().chain(other.normals()).enumerate() {
            let (ours, theirs, speed) = (self.shadow(normal), other.shadow(normal), dot(delta, normal));
            let (ahead, behind) = (theirs.0 - ours.1, theirs.1 - ours.0);
            let (enter, exit) = match speed.signum() {
                0 if ahead < i128::from(closed) && -behind < i128::from(closed) => continue,
                0 => return None,
                1 => (Ratio(ahead, speed), Ratio(behind, speed)),
                _ => (Ratio(-behind, -speed), Ratio(-ahead, -speed)),
            };
            if enter > passage.enter {
                let face = (enter >= ZERO).then_some(normal.map(|part| -part * speed.signum() as i64));
                (passage.enter, passage.axes, passage.face) = (enter, [false; 2], face);
            } else if enter == passage.enter {
                passage.face = passage.face.filter(|&[x, y]| dot([y, -x], normal) == 0);
            }
            if enter == passage.enter && index < 2 {
                passage.axes[index] = true;
            }
            passage.exit = passage.exit.min(exit);
        }
        let end = passage.exit.min(ONE);
        (passage.exit > ZERO && (passage.enter < end || (closed && passage.enter == end))).then_some(passage)
    }
}

pub(crate) fn dot(a: Xy, b: Xy) -> i128 {
    i128::from(a[0]) * i128::from(b[0]) + i128::from(a[1]) * i128::from(b[1])
}
