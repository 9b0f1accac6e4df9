//! A twin of `move_solids` for one actor, which moves the solids in tiny steps.
//!
//! After each step it frees the actor by sliding it along what it has come up against. If no step is short
//! enough for that, the actor is crushed: a solid that presses it passes through it from then on, and the rest
//! still hold it, so that it stays flush with the obstacle.

use crate::geometry::{Convex, Xy};

type Vector = [f64; 2];

/// So slight an overlap, in units, is only the floats' error.
const SLACK: f64 = 1e-7;
/// As a share of the whole move. Walls that are nearly parallel squeeze an actor out at a vast speed.
const SHORTEST_STEP: f64 = 1e-10;
/// A shorter step may fit in `SLACK` alone, where the actor has no room to be pushed.
const SHORTEST_PUSH: f64 = 1e-8;
/// To arrive flush within this share of the end is no crush.
const LAST_INSTANT: f64 = 1e-6;
/// A crushed actor touches what is this near, in units.
const TOUCH: f64 = 1e-4;

#[derive(Debug)]
pub(crate) struct Fate {
    pub(crate) offset: Vector,
    /// The moves of the solids that crushed it.
    pub(crate) crushers: Vec<Xy>,
}

/// A side of the region of offsets at which the actor would overlap a piece.
#[derive(Clone, Copy)]
struct Face {
    normal: Vector,
    gap_at_start: f64,
    delta: Vector,
}

pub(crate) struct Stepper {
    pieces: Vec<Vec<Face>>,
    max_slope: f64,
    /// The furthest that anything goes in a step, in units.
    stride: f64,
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn plus(a: Vector, b: Vector, times: f64) -> Vector {
    [a[0] + b[0] * times, a[1] + b[1] * times]
}

pub(crate) fn distance(a: Vector, b: Vector) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Face {
    fn gap(&self, offset: Vector, time: f64) -> f64 {
        self.gap_at_start + dot(self.normal, plus(offset, self.delta, -time))
    }

    /// The offset that is flush with both, unless they are parallel.
    fn crease(&self, other: &Self, time: f64) -> Option<Vector> {
        let ([a, b], [c, d]) = (self.normal, other.normal);
        let (determinant, [p, q]) = (a * d - b * c, [self, other].map(|face| -face.gap([0.0; 2], time)));
        (determinant.abs() > 1e-12).then(|| [(p * d - b * q) / determinant, (a * q - p * c) / determinant])
    }
}

impl Stepper {
    pub(crate) fn new(actor: &Convex, max_slope: f64, pieces: &[(Convex, Xy)], stride: f64) -> Self {
        let faces = |&(piece, delta): &(Convex, Xy)| {
            let normals =
                [[1, 0], [0, 1]].into_iter().chain(piece.normals()).flat_map(|[x, y]| [[x, y], [-x, -y]]);
            let face = |normal: Xy| {
                let (gap, length) = (
                    actor.shadow(normal).0 - piece.shadow(normal).1,
                    (normal[0] as f64).hypot(normal[1] as f64),
                );
                let (normal, delta) =
                    (normal.map(|part| part as f64 / length), delta.map(|part| part as f64));
                Face { normal, gap_at_start: gap as f64 / length, delta }
            };
            normals.filter(|&normal| normal.contains(&0) || piece.has_side(normal)).map(face).collect()
        };
        Self { pieces: pieces.iter().map(faces).collect(), max_slope, stride }
    }

    /// `ride` is the move of what the actor stands on. If several solids press it when it is crushed, any may be the
    /// one that passes through, so there is a fate for each.
    pub(crate) fn run(&self, ride: Xy) -> Vec<Fate> {
        self.run_from([0.0; 2], ride.map(|part| part as f64), 0.0)
    }

    fn run_from(&self, mut offset: Vector, mut own: Vector, mut time: f64) -> Vec<Fate> {
        let moves = self.pieces.iter().map(|faces| faces[0].delta).chain([own]);
        let fastest = moves.map(|delta| distance(delta, [0.0; 2])).fold(1.0, f64::max);
        let longest = self.stride / fastest;
        let (mut step, mut last_change) = (longest, (f64::MIN, own));
        while time < 1.0 - LAST_INSTANT {
            step = step.min(1.0 - time);
            let before = own;
            let next = self.step(offset, &mut own, time, step);
            last_change = if own == before { last_change } else { (time, before) };
            match next {
                Some(next) => (offset, time, step) = (next, time + step, longest.min(2.0 * step)),
                None if step > SHORTEST_STEP => step /= 2.0,
                // A face that is met within a step of the crush may be met only at that instant, and push nothing.
                None if time - last_change.0 < longest => return self.crush(offset, last_change.1, time),
                None => return self.crush(offset, own, time),
            }
        }
        vec![Fate { offset, crushers: Vec::new() }]
    }

    fn crush(&self, offset: Vector, own: Vector, time: f64) -> Vec<Fate> {
        let presses = |faces: &&Vec<Face>| {
            faces.iter().all(|face| face.gap(offset, time) <= TOUCH)
                && faces
                    .iter()
                    .any(|face| face.gap(offset, time) >= -TOUCH && dot(face.normal, face.delta) > SLACK)
        };
        let mut fates = Vec::new();
        for crusher in self.pieces.iter().filter(presses).map(|faces| faces[0].delta) {
            // Solids that make the same move act as one.
            let pieces = self.pieces.iter().filter(|faces| faces[0].delta != crusher).cloned().collect();
            for mut fate in (Self { pieces, ..*self }).run_from(offset, own, time) {
                fate.crushers.push(crusher.map(|part| part as i64));
                fates.push(fate);
            }
        }
        fates
    }

    fn step(&self, from: Vector, own: &mut Vector, before: f64, step: f64) -> Option<Vector> {
        let (wanted, now) = (plus(from, *own, step), before + step);
        let holds = |faces: &[Face], offset| faces.iter().all(|face| face.gap(offset, now) < -SLACK);
        let is_free = |offset: &Vector| !self.pieces.iter().any(|faces| holds(faces, *offset));
        if is_free(&wanted) {
            return Some(wanted);
        }
        let is_faced = |face: &&Face| (-2.0 * SLACK..8.0 * self.stride).contains(&face.gap(from, before));
        let entered = self.pieces.iter().filter(|faces| holds(faces, wanted));
        let near = self.pieces.iter().flatten().filter(is_faced);
        let nearest = |places: &mut dyn Iterator<Item = Vector>| {
            let places = places.filter(is_free);
            // Of equals, it keeps the horizontal part.
            let cost = |place: &Vector| distance(*place, wanted) + (place[0] - wanted[0]).abs() * 1e-6;
            places.min_by(|a, b| cost(a).total_cmp(&cost(b)))
        };
        let is_on = |place: Vector, face: &Face| face.gap(place, now).abs() <= SLACK;
        let next = nearest(
            &mut entered
                .clone()
                .flatten()
                .filter(is_faced)
                .map(|face| self.pushed_by(face, wanted, *own, now, step)),
        )
        .or_else(|| nearest(&mut near.clone().flat_map(|a| near.clone().filter_map(|b| a.crease(b, now)))))?;
        if distance(next, from) > 4.0 * self.stride {
            return None;
        }
        // A level or upright face sets the actor's speed on that axis for the rest of the call.
        for faces in entered.filter(|_| step > SHORTEST_PUSH) {
            for (face, axis) in
                faces.iter().filter(|face| is_on(next, face)).flat_map(|it| [(it, 0), (it, 1)])
            {
                // At its end it is only a seam, if the way onto it leads into a piece that makes the same move.
                let is_seam =
                    faces.iter().filter(|end| is_on(next, end) && end.normal[1 - axis] != 0.0).any(|end| {
                        let mut onto = next;
                        onto[1 - axis] -= TOUCH.copysign(end.normal[1 - axis]);
                        self.pieces.iter().any(|other| other[0].delta == face.delta && holds(other, onto))
                    });
                if face.normal[1 - axis] == 0.0 && !is_seam {
                    own[axis] = face.delta[axis];
                }
            }
        }
        Some(next)
    }

    /// A floor or a ceiling pushes straight up or down, and a wall sideways. An actor that a wall rises or sinks
    /// into, or that a ceiling meets from the side, slides along it by that part of their move alone.
    fn pushed_by(&self, face: &Face, wanted: Vector, own: Vector, now: f64, step: f64) -> Vector {
        let (normal, closing) = (face.normal, plus(own, face.delta, -1.0));
        let is_level =
            normal[1] != 0.0 && normal[0].abs() <= normal[1].abs() * self.max_slope * (1.0 + 1e-12);
        let (axis, mut place) = (usize::from(is_level), wanted);
        if normal[1 - axis] * closing[1 - axis] >= 0.0 || (is_level && normal[1] < 0.0) {
            place[axis] -= face.gap(wanted, now) / normal[axis];
            return place;
        }
        if normal[axis] * closing[axis] < 0.0 {
            place[axis] -= closing[axis] * step;
        }
        plus(place, normal, -face.gap(place, now))
    }
}
