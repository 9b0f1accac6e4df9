//! The velocity nearest to an actor's own that keeps it out of all that it touches.

use std::ops::{Add, Mul, Sub};

use crate::exact::Point;

/// Unit vectors with a smaller product than this are square to each other, but for rounding.
const SQUARE: f64 = 4.0 * f64::EPSILON;

/// Units, or units for the whole of a call's time, with a fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) struct Vec2 {
    pub(super) x: f64,
    pub(super) y: f64,
}

impl Vec2 {
    pub(super) fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(super) fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub(super) fn longest(self) -> f64 {
        self.x.abs().max(self.y.abs())
    }

    /// A direction of length 1, in whole numbers as long as an edge's normal can be.
    pub(super) fn to_normal(self) -> Point {
        (self * f64::from(1 << 29)).to_point(f64::round)
    }

    pub(super) fn to_point(self, round: impl Fn(f64) -> f64) -> Point {
        Point::new(round(self.x) as i64, round(self.y) as i64)
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        Self { x: point.x as f64, y: point.y as f64 }
    }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

/// A face that the actor touches.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Plane {
    /// The normal toward the actor, with length 1.
    pub(super) normal: Vec2,
    /// The face's move in the whole call.
    pub(super) delta: Point,
    /// Whether it is a floor or a ceiling to the actor.
    pub(super) is_level: bool,
    /// Whether it blocks, which some faces of a one-way shape don't.
    pub(super) blocks: bool,
    /// Whether the actor is a ball, which is pushed along the normal.
    pub(super) is_slippery: bool,
    /// On a curve, the angle up to which the actor only grazes it.
    pub(super) grazing: f64,
}

impl Plane {
    /// How fast the gap to it grows.
    pub(super) fn rate(&self, velocity: Vec2) -> f64 {
        self.normal.dot(velocity - self.delta.into())
    }

    /// The velocity along it that it makes of one that leads into it. As in a walk, a floor or a ceiling
    /// pushes straight up or down and a wall sideways, unless the wall itself rises or sinks into the actor.
    pub(super) fn deflect(&self, velocity: Vec2) -> Vec2 {
        let (normal, relative) = (self.normal, velocity - self.delta.into());
        if self.is_slippery {
            return velocity - normal * self.rate(velocity);
        }
        let (axis, across) = match self.is_level {
            true => (Vec2 { x: 0.0, y: 1.0 }, Vec2 { x: relative.x, y: 0.0 }),
            false => (Vec2 { x: 1.0, y: 0.0 }, Vec2 { x: 0.0, y: relative.y }),
        };
        if normal.dot(across) >= 0.0 || (self.is_level && normal.y < 0.0) {
            return velocity - axis * (self.rate(velocity) / normal.dot(axis));
        }
        let kept = if normal.dot(relative - across) < 0.0 { across } else { relative };
        kept - normal * normal.dot(kept) + self.delta.into()
    }

    /// The velocity along both, unless they are parallel.
    fn meet(&self, other: &Self) -> Option<Vec2> {
        let (a, b) = (self.normal, other.normal);
        let (determinant, rate_a, rate_b) =
            (a.x * b.y - a.y * b.x, a.dot(self.delta.into()), b.dot(other.delta.into()));
        let velocity =
            Vec2 { x: rate_a * b.y - rate_b * a.y, y: rate_b * a.x - rate_a * b.x } * determinant.recip();
        // The crease of one moving solid has that solid's velocity exactly.
        if self.delta == other.delta {
            return (determinant != 0.0).then(|| self.delta.into());
        }
        // A curve's normal is known no better than this, and its error must not pass for a way out at vast speed.
        (determinant.abs() > self.grazing.max(other.grazing)).then_some(velocity)
    }
}

/// One primitive that the actor touches: by a face, or at a corner by two, either of which it may go along.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) struct Constraint(pub(super) [Plane; 2]);

impl Constraint {
    pub(super) fn bars(&self, velocity: Vec2, tolerance: f64) -> bool {
        let tolerance = tolerance + velocity.longest() * f64::EPSILON * 8.0;
        self.0.iter().all(|plane| {
            plane.rate(velocity) < -tolerance - plane.grazing * (velocity - plane.delta.into()).length()
        })
    }

    /// Whether one face of a corner is only a seam, since another part of the solid covers it.
    pub(super) fn is_seam(&self, plane: &Plane, others: &[Constraint]) -> bool {
        let Some(beside) = self.0.iter().find(|&other| other != plane) else { return false };
        let tangent = Vec2 { x: plane.normal.y, y: -plane.normal.x };
        let along = tangent * -tangent.dot(beside.normal).signum();
        let covers = |face: &Plane| face.delta == plane.delta && face.normal.dot(along) < -SQUARE;
        others.iter().any(|other| other.0.iter().all(covers))
    }

    /// Whether a velocity along one of its faces leads off the end of that face, which then deflects it no more.
    fn is_left(&self, velocity: Vec2, tolerance: f64) -> bool {
        let tolerance = tolerance + velocity.longest() * f64::EPSILON * 8.0;
        self.0[0] != self.0[1] && self.0.iter().any(|plane| plane.rate(velocity) > tolerance)
    }
}

/// The free velocity that is nearest to `own`, or `None` if the actor is crushed. Of equals, it keeps the horizontal part.
pub(super) fn solve(own: Vec2, constraints: &[Constraint], tolerance: f64) -> Option<Vec2> {
    let is_free =
        |velocity: &Vec2| !constraints.iter().any(|constraint| constraint.bars(*velocity, tolerance));
    let rank = |&velocity: &Vec2| {
        ((velocity - own).dot(velocity - own), (velocity.x - own.x).abs(), velocity.y, velocity.x)
    };
    let best = |options: &mut dyn Iterator<Item = Vec2>| {
        options.filter(is_free).reduce(|best, next| if rank(&next) < rank(&best) { next } else { best })
    };
    // Seams, and faces that it would leave at once, serve only if nothing else does, as where it fits exactly.
    let along_faces = |is_strict: bool| {
        let planes = || {
            let planes = constraints.iter().flat_map(|it| it.0.iter().map(move |plane| (plane, it)));
            planes.filter(|(plane, on)| plane.blocks && !(is_strict && on.is_seam(plane, constraints)))
        };
        let lasts = |velocity: Vec2, on: &Constraint| !is_strict || !on.is_left(velocity, tolerance);
        let pressed = planes().filter(|(plane, _)| plane.rate(own) < 0.0);
        let mut slides =
            pressed.filter_map(|(plane, on)| Some(plane.deflect(own)).filter(|&it| lasts(it, on)));
        let pairs = planes().flat_map(|a| planes().map(move |b| (a, b)));
        let creases = pairs.filter_map(|(a, b)| {
            Some((a.0, b.0, a.0.meet(b.0).filter(|&it| lasts(it, a.1) && lasts(it, b.1))?))
        });
        // A crease holds the actor only if neither face's push takes it off the other.
        let leads_off = |a: &Plane, b: &Plane| a.rate(own) < 0.0 && b.rate(a.deflect(own)) > tolerance;
        let mut held =
            creases.clone().filter(|(a, b, _)| !leads_off(a, b) && !leads_off(b, a)).map(|it| it.2);
        best(&mut slides).or_else(|| best(&mut held)).or_else(|| best(&mut creases.map(|it| it.2)))
    };
    Some(own).filter(is_free).or_else(|| along_faces(true)).or_else(|| along_faces(false))
}
