//! Convex polygons with a radius, compared exactly.
//!
//! The library solves for the time of an impact. This only asks whether the ground swept up to a given time
//! overlaps something, so the two share no formula. Floats settle the clear cases, and big integers the rest.

use std::cmp::Ordering;

use choque::Rect;
use num_bigint::BigInt;

/// In units of 1/256 px.
pub(super) type Xy = [i64; 2];
/// In 2^-40 of a unit, so that a move is at a whole place after any whole number of steps.
type Fine = [i128; 2];

pub(super) const PX: i64 = 256;
/// A whole move, in the steps to which the time of an impact is floored.
pub(super) const END: i128 = 1 << 40;
/// More than a step of the longest move, and than the floats' error in a distance. In units.
pub(super) const BLUR: f64 = 0.01;

/// All that is within a radius of a core: a point, a segment, or a polygon that is clockwise on the screen.
#[derive(Clone, PartialEq)]
pub(super) struct Convex {
    core: Vec<Fine>,
    pub(super) radius: i64,
    /// A box around it.
    pub(super) min: Xy,
    pub(super) max: Xy,
}

impl Convex {
    pub(super) fn new(core: &[Xy], radius: i64) -> Self {
        Self::of(core.iter().map(|point| point.map(|at| i128::from(at) * END)).collect(), radius)
    }

    pub(super) fn rect([x, y]: Xy, [w, h]: Xy) -> Self {
        Self::new(&[[x, y], [x + w, y], [x + w, y + h], [x, y + h]], 0)
    }

    fn of(mut core: Vec<Fine>, radius: i64) -> Self {
        core.dedup();
        if core.len() > 1 && core.first() == core.last() {
            core.pop();
        }
        let furthest = |sign: i128| {
            [0, 1].map(|axis| {
                let most = core.iter().map(|point| sign * point[axis]).max().unwrap();
                (((most + END - 1) >> 40) as i64 + radius) * sign as i64
            })
        };
        Self { min: furthest(-1), max: furthest(1), core, radius }
    }

    pub(super) fn size(&self) -> Xy {
        sub(self.max, self.min)
    }

    pub(super) fn pixels(&self) -> Rect {
        let ((x, y), (w, h)) = (pixels(self.min), pixels(self.size()));
        Rect::new(x, y, w, h)
    }

    pub(super) fn vertices(&self) -> impl Iterator<Item = Xy> {
        self.core.iter().map(|point| point.map(|at| (at >> 40) as i64))
    }

    pub(super) fn shifted(&self, delta: Xy) -> Self {
        self.at(delta, END)
    }

    /// Where it is after some steps of a move.
    pub(super) fn at(&self, delta: Xy, time: i128) -> Self {
        Self::of(self.core.iter().map(|&point| moved(point, delta, time)).collect(), self.radius)
    }

    /// All that a box or a circle covers in the first steps of a move.
    pub(super) fn swept(&self, delta: Xy, time: i128) -> Self {
        let core = self.edges().flat_map(|[a, b]| {
            let leads = (b[1] - a[1]) * i128::from(delta[0]) > (b[0] - a[0]) * i128::from(delta[1]);
            [moved(a, delta, time * i128::from(leads)), moved(b, delta, time * i128::from(leads || a == b))]
        });
        Self::of(core.collect(), self.radius)
    }

    fn edges(&self) -> impl Iterator<Item = [Fine; 2]> {
        (0..self.core.len()).map(|at| [self.core[at], self.core[(at + 1) % self.core.len()]])
    }

    /// The outward normals of its core's edges.
    pub(super) fn normals(&self) -> impl Iterator<Item = [f64; 2]> {
        self.edges().filter(|[a, b]| a != b).map(|[a, b]| between(a, b)).map(|[x, y]| direction([y, -x]))
    }

    /// Whether their boxes are at most so far apart.
    pub(super) fn is_around(&self, other: &Self, margin: i64) -> bool {
        (0..2).all(|axis| {
            self.min[axis] - margin <= other.max[axis] && other.min[axis] <= self.max[axis] + margin
        })
    }

    pub(super) fn overlaps(&self, other: &Self) -> bool {
        self.is_around(other, -1) && self.compare(other).is_lt()
    }

    /// `Less` if they overlap, and `Equal` if they only touch.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        if !self.is_around(other, 0) {
            return Ordering::Greater;
        }
        if self.cores_overlap(other) {
            return Ordering::Less;
        }
        let nearest = |points: &Self, edges: &Self| {
            let pairs = edges.edges().flat_map(|edge| points.core.iter().map(move |&point| (point, edge)));
            pairs
                .map(|(point, edge)| compare_distance(point, edge, self.radius + other.radius))
                .min()
                .unwrap()
        };
        nearest(self, other).min(nearest(other, self))
    }

    fn cores_overlap(&self, other: &Self) -> bool {
        let separates = |edges: &Self, points: &Self| {
            let mut edges = edges.edges().filter(|[a, b]| a != b);
            edges.any(|edge| points.core.iter().all(|&point| !is_behind(point, edge)))
        };
        self.core.len() + other.core.len() > 2 && !separates(self, other) && !separates(other, self)
    }

    /// The shortest way from the other's core to this one's, in floats.
    pub(super) fn away_from(&self, other: &Self) -> [f64; 2] {
        if self.cores_overlap(other) {
            return [0.0; 2];
        }
        let ours = other.edges().flat_map(|edge| self.core.iter().map(move |&point| from_edge(point, edge)));
        let theirs =
            self.edges().flat_map(|edge| other.core.iter().map(move |&point| from_edge(point, edge)));
        let ways: Vec<_> = ours.chain(theirs.map(|way| way.map(|part| -part))).collect();
        let least = ways.iter().map(|&way| dot(way, way)).fold(f64::INFINITY, f64::min);
        // Floats can't tell a long way to a face from that to its end. The true one parts the two cores most.
        let parting = |&way: &[f64; 2]| {
            let pairs = self
                .core
                .iter()
                .flat_map(|&ours| other.core.iter().map(move |&theirs| between(theirs, ours)));
            pairs.map(|apart| dot(apart, way)).fold(f64::INFINITY, f64::min)
        };
        ways.into_iter()
            .filter(|&way| dot(way, way) <= least * (1.0 + 1e-14))
            .max_by(|a, b| parting(a).total_cmp(&parting(b)))
            .unwrap()
    }

    /// The distance between their surfaces, in floats.
    pub(super) fn gap(&self, other: &Self) -> f64 {
        length(self.away_from(other)) - (self.radius + other.radius) as f64
    }

    pub(super) fn is_within(&self, other: &Self, distance: f64) -> bool {
        self.is_around(other, distance as i64 + 1) && self.gap(other) <= distance
    }
}

impl std::fmt::Debug for Convex {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} r {}", self.vertices().collect::<Vec<_>>(), self.radius)
    }
}

fn moved(point: Fine, delta: Xy, time: i128) -> Fine {
    [0, 1].map(|axis| point[axis] + i128::from(delta[axis]) * time)
}

/// In units.
fn between(from: Fine, to: Fine) -> [f64; 2] {
    [0, 1].map(|axis| (to[axis] - from[axis]) as f64 / END as f64)
}

fn exactly_between(from: Fine, to: Fine) -> [BigInt; 2] {
    [0, 1].map(|axis| BigInt::from(to[axis] - from[axis]))
}

fn is_behind(point: Fine, [a, b]: [Fine; 2]) -> bool {
    let (edge, offset) = (between(a, b), between(a, point));
    let (left, right) = (edge[0] * offset[1], edge[1] * offset[0]);
    if (left - right).abs() >= 1e-12 * (left.abs() + right.abs()) {
        return left > right;
    }
    let (edge, offset) = (exactly_between(a, b), exactly_between(a, point));
    &edge[0] * &offset[1] > &edge[1] * &offset[0]
}

fn from_edge(point: Fine, [a, b]: [Fine; 2]) -> [f64; 2] {
    let (edge, from_a, from_b) = (between(a, b), between(a, point), between(b, point));
    if dot(edge, from_a) <= 0.0 {
        from_a
    } else if dot(edge, from_b) >= 0.0 {
        from_b
    } else {
        let normal = direction([edge[1], -edge[0]]);
        normal.map(|part| part * dot(normal, from_a))
    }
}

fn compare_distance(point: Fine, [a, b]: [Fine; 2], distance: i64) -> Ordering {
    let excess = length(from_edge(point, [a, b])) - distance as f64;
    if excess.abs() > BLUR {
        return excess.total_cmp(&0.0);
    }
    let dot = |u: &[BigInt; 2], v: &[BigInt; 2]| &u[0] * &v[0] + &u[1] * &v[1];
    let (edge, from_a, from_b) =
        (exactly_between(a, b), exactly_between(a, point), exactly_between(b, point));
    let squared = BigInt::from(i128::from(distance) * END).pow(2);
    if dot(&edge, &from_a) <= BigInt::ZERO {
        dot(&from_a, &from_a).cmp(&squared)
    } else if dot(&edge, &from_b) >= BigInt::ZERO {
        dot(&from_b, &from_b).cmp(&squared)
    } else {
        (&edge[0] * &from_a[1] - &edge[1] * &from_a[0]).pow(2).cmp(&(squared * dot(&edge, &edge)))
    }
}

pub(super) fn add(a: Xy, b: Xy) -> Xy {
    [a[0] + b[0], a[1] + b[1]]
}

pub(super) fn sub(a: Xy, b: Xy) -> Xy {
    [a[0] - b[0], a[1] - b[1]]
}

pub(super) fn floats(point: Xy) -> [f64; 2] {
    point.map(|at| at as f64)
}

pub(super) fn pixels(point: Xy) -> (f64, f64) {
    point.map(|at| at as f64 / PX as f64).into()
}

/// The nearest grid point.
pub(super) fn units((x, y): (f64, f64)) -> Xy {
    [x, y].map(|at| (at * PX as f64).round() as i64)
}

pub(super) fn corner(rect: Rect) -> Xy {
    units((rect.x, rect.y))
}

pub(super) fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub(super) fn length(vector: [f64; 2]) -> f64 {
    dot(vector, vector).sqrt()
}

pub(super) fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    length([a[0] - b[0], a[1] - b[1]])
}

pub(super) fn direction(vector: [f64; 2]) -> [f64; 2] {
    vector.map(|part| part / length(vector))
}
