//! One actor among moving solids, followed through the call's time from one change of contact to the next.
//!
//! At each such event it takes the velocity that keeps it out of all that it touches, and is crushed if there
//! is none. Between events everything moves in straight lines, so no speed skips anybody.
//!
//! The events' times are fractions of fractions, so this alone works in floats, with a tolerance far below a
//! unit. It uses only operations that every platform rounds alike, and the place where it ends is checked
//! exactly. Nothing is rounded to the grid before that, which is why rounding never crushes.

mod gaps;
mod velocity;

use smallvec::SmallVec;

use self::gaps::Pair;
use self::velocity::{Constraint, Plane, Vec2};
use super::escape::{Obstruction, nearest_free};
use super::moving_solids::MovingSolids;
use super::nearby::{is_continued, walls};
use super::scene::Scene;
use crate::body::{Body, Kind};
use crate::exact::{Collider, Frame, Point, Primitive, Region, Time};
use crate::store::{BodyRef, blockers_on};

/// A polygon of the most points has two events for each.
const MOST_EVENTS: usize = 1 << 16;
/// The tolerance, as a share of the longest move so far: a few hundred roundings of it.
const PRECISION: f64 = 1.0 / (1u64 << 44) as f64;
/// The furthest that one step goes, in units, since walls that are nearly parallel can give any speed.
const LONGEST_STEP: f64 = (1 << 30) as f64;

/// What came of a call for one actor, on the screen.
#[derive(Default)]
pub(super) struct Outcome {
    /// Each place where the actor turned, and where it ends.
    pub(super) path: SmallVec<[Collider; 4]>,
    pub(super) pushed: bool,
    pub(super) crushed: bool,
    /// The unit normal and the move of each face of a solid that pushed it.
    pub(super) presses: Vec<((f64, f64), Point)>,
    /// The actors that were in its way, in order of meeting.
    pub(super) blockers: Vec<Blocker>,
}

impl Outcome {
    pub(super) fn end(&self) -> Collider {
        self.path[self.path.len() - 1]
    }
}

/// An actor that was in another's way.
#[derive(Clone, Copy)]
pub(super) struct Blocker {
    pub(super) body: Body,
    /// The direction in which it was met: one unit along an axis, unless either is a ball.
    pub(super) direction: Point,
    /// Where the other was then.
    pub(super) at: Collider,
}

/// A primitive where it is at time 0, and its body's move if that is one of the call's solids.
#[derive(Clone, Copy)]
struct Neighbor {
    primitive: Primitive,
    body: Option<Body>,
    delta: Option<Point>,
}

impl Neighbor {
    /// Whether a plane is round a one-way corner from which another primitive with the same move goes on.
    fn is_seam(&self, plane: &Plane, near: &[Self]) -> bool {
        let fellows = near.iter().filter(|other| other.delta.unwrap_or_default() == plane.delta);
        plane.grazing > 0.0
            && self.primitive.one_way.is_some()
            && is_continued(fellows.map(|other| &other.primitive), &self.primitive, plane.normal.to_normal())
    }
}

/// It works in the actor's frame.
pub(super) struct Squeeze<'a> {
    scene: Scene<'a>,
    moving: &'a MovingSolids,
    actor: BodyRef<'a>,
    passes: &'a dyn Fn(BodyRef<'_>) -> bool,
    frame: Frame,
    start: Collider,
    time: f64,
    /// How far the actor has come from `start`.
    offset: Vec2,
    tolerance: f64,
    /// The moves of the solids that have pushed it, and of those that have crushed it and now pass through.
    pushers: SmallVec<[Point; 2]>,
    crushers: SmallVec<[Point; 2]>,
    outcome: Outcome,
}

impl<'a> Squeeze<'a> {
    /// The actor must be free of solids at `start`. The bodies that it `passes` are as if they were not there.
    pub(super) fn new(
        scene: Scene<'a>,
        moving: &'a MovingSolids,
        actor: Body,
        start: Collider,
        passes: &'a dyn Fn(BodyRef<'_>) -> bool,
    ) -> Self {
        let (actor, (offset, pushers, crushers, outcome)) = (scene.body(actor), Default::default());
        let frame = scene.store.frame(actor.id);
        Self {
            scene,
            moving,
            actor,
            passes,
            frame,
            start: frame.local(start),
            time: 0.0,
            offset,
            tolerance: PRECISION,
            pushers,
            crushers,
            outcome,
        }
    }

    pub(super) fn run(mut self, ride: Point) -> Outcome {
        self.follow(self.frame.local(ride));
        self.outcome.path.iter_mut().for_each(|place| *place = self.frame.screen(*place));
        self.outcome
    }

    fn follow(&mut self, ride: Point) {
        let (mut own, mut touched) = (Vec2::from(ride), Vec::new());
        self.allow_for(own);
        if self.meets_only_its_ride(ride) {
            return self.outcome.path.push(self.start.shifted(ride));
        }
        for event in 0.. {
            self.touch(&mut touched);
            let velocity = self.steady_velocity(&mut own, &mut touched);
            let left = (1.0 - self.time).min(LONGEST_STEP / velocity.longest());
            let step = self.next_event(velocity, left, velocity != own);
            self.offset = self.offset + velocity * step;
            self.allow_for(self.offset);
            // Squeezed out between walls that are nearly parallel, its place is only as exact as the time.
            self.allow_for(Vec2 { x: velocity.longest().min(LONGEST_STEP), y: 0.0 });
            if step >= 1.0 - self.time || event == MOST_EVENTS {
                break;
            }
            self.time += step;
            self.outcome.path.push(self.here());
        }
        self.time = 1.0;
        let end = self.settle();
        self.outcome.path.push(end);
    }

    /// Whether all that is near the actor's way makes the same move as it does, as on most lifts.
    fn meets_only_its_ride(&self, ride: Point) -> bool {
        let mut is_alone = ride != Point::ZERO;
        if is_alone {
            self.scan(Vec2::default(), ride.into(), 1.0, &mut |neighbor| {
                is_alone &= neighbor.delta == Some(ride);
                if is_alone { f64::INFINITY } else { 0.0 }
            });
        }
        is_alone
    }

    fn allow_for(&mut self, length: Vec2) {
        self.tolerance = self.tolerance.max(length.longest() * PRECISION);
    }

    /// Where the actor is now, rounded to the grid toward its start.
    fn here(&self) -> Collider {
        self.start.shifted(self.offset.to_point(|at| (at + self.tolerance.copysign(at)).trunc()))
    }

    /// Visits all that may block the actor while it goes on at `velocity` for `duration`. The visitor gives the
    /// time after which nothing matters.
    fn scan(&self, offset: Vec2, velocity: Vec2, duration: f64, visit: &mut dyn FnMut(Neighbor) -> f64) {
        let region = |delta: Point| {
            let (start, way) = (offset - Vec2::from(delta) * self.time, (velocity - delta.into()) * duration);
            let start = self.start.shifted(start.to_point(f64::round)).bounds.grown(2);
            self.frame.screen(Region::moving(start, way.to_point(f64::round))).heeding_one_way()
        };
        let mut still = region(Point::ZERO);
        let mut offer = |region: &mut Region, neighbor: Neighbor| {
            let share =
                visit(Neighbor { primitive: self.frame.local(neighbor.primitive), ..neighbor }) / duration;
            if share < 1.0 {
                region.shorten(Time::new((share * LONGEST_STEP) as i64 + 1, LONGEST_STEP as i64));
            }
        };
        if !self.scene.store.bounds().contains(still.area) {
            walls(self.scene.store.bounds())
                .into_iter()
                .for_each(|primitive| offer(&mut still, Neighbor { primitive, body: None, delta: None }));
        }
        let mut offer_body = |region: &mut Region, other: BodyRef<'_>, delta: Option<Point>| {
            if other.id != self.actor.id && self.actor.is_blocked_by(other) && !(self.passes)(other) {
                other.obstacles(region, |region, primitive| {
                    // It may have found no way out of another actor, or from under a mask's slope.
                    if !((other.kind == Kind::Actor || primitive.is_over_stairs())
                        && primitive.overlaps(self.frame.screen(self.start)))
                    {
                        offer(region, Neighbor { primitive, body: Some(other.id), delta })
                    }
                });
            }
        };
        self.moving.scan(still, |solid, delta| {
            let delta = self.frame.local(delta);
            if !self.crushers.contains(&delta) {
                offer_body(&mut region(delta), self.scene.store.body(solid), Some(delta));
            }
        });
        let filter = blockers_on(self.actor.collides_with);
        self.scene.scan(&mut still, filter, |region, other| {
            if self.moving.delta_of(other.id).is_none() {
                offer_body(region, other, None);
            }
        });
    }

    fn pair<'n>(&self, neighbor: &'n Neighbor) -> Pair<'n> {
        let (primitive, delta) = (&neighbor.primitive, neighbor.delta.unwrap_or_default());
        let offset = self.offset - Vec2::from(delta) * self.time;
        Pair {
            primitive,
            delta,
            start: self.start,
            offset,
            max_slope: self.actor.max_slope,
            tolerance: self.tolerance,
        }
    }

    /// Replaces `touched` by all that the actor touches now, in an order that depends only on their geometry.
    fn touch(&mut self, touched: &mut Vec<(Constraint, Neighbor)>) {
        let mut near = SmallVec::<[Neighbor; 8]>::new();
        self.scan(self.offset, Vec2::default(), 0.0, &mut |neighbor| {
            near.push(neighbor);
            f64::INFINITY
        });
        near.iter().flat_map(|neighbor| neighbor.delta).for_each(|delta| self.allow_for(delta.into()));
        // A round pair's gap is a difference of two lengths as large as its radii.
        let start = self.start;
        for round in near.iter().filter(|neighbor| neighbor.primitive.is_round_with(start)) {
            self.allow_for((start.bounds.size() + Point::splat(round.primitive.radius.into())).into());
        }
        touched.clear();
        touched.extend(near.iter().filter_map(|neighbor| Some((self.constraint(neighbor)?, *neighbor))));
        touched.retain(|(constraint, neighbor)| !neighbor.is_seam(&constraint.0[0], &near));
        tiny_sort::stable::sort_by(touched, |a, b| {
            (a.0, a.1.body).partial_cmp(&(b.0, b.1.body)).expect("no NaN")
        });
    }

    fn constraint(&self, neighbor: &Neighbor) -> Option<Constraint> {
        let faces = self.pair(neighbor).faces();
        let gap = faces.iter().map(|face| face.1).reduce(f64::max)?;
        // The actor started free, so it can be inside a firm primitive only by the floats' error.
        let is_through = neighbor.primitive.one_way.is_some() && gap < -16.0 * self.tolerance;
        let mut touched =
            faces.iter().filter(|face| face.1 >= gap.min(0.0) - self.tolerance).map(|face| face.0);
        let first = touched.next().filter(|_| gap <= self.tolerance && !is_through)?;
        Some(Constraint([first, touched.next_back().unwrap_or(first)]))
            .filter(|it| it.0.iter().any(|plane| plane.blocks))
    }

    /// The actor's velocity until the next event. A face that sets `own` on an axis may free it of another face.
    fn steady_velocity(&mut self, own: &mut Vec2, touched: &mut Vec<(Constraint, Neighbor)>) -> Vec2 {
        let mut tries = 0..2;
        loop {
            let (before, velocity) = (*own, self.velocity(own, touched));
            if *own == before || *own == velocity || tries.next().is_none() {
                return velocity;
            }
        }
    }

    /// The velocity that keeps it free. `own` is the one that it would have if it touched nothing.
    fn velocity(&mut self, own: &mut Vec2, touched: &mut Vec<(Constraint, Neighbor)>) -> Vec2 {
        let (velocity, constraints) = loop {
            let mut constraints: SmallVec<[Constraint; 4]> = touched.iter().map(|touch| touch.0).collect();
            constraints.dedup();
            match velocity::solve(*own, &constraints, self.tolerance) {
                Some(velocity) => break (velocity, constraints),
                None => self.give_way(*own, touched),
            }
        };
        let (wanted, tolerance) = (*own, self.tolerance.max(velocity.longest() * PRECISION));
        for (constraint, neighbor) in touched.iter().filter(|_| velocity != wanted) {
            let is_parting = constraint.0.iter().any(|plane| plane.rate(velocity) > tolerance);
            for plane in constraint
                .0
                .iter()
                .filter(|plane| !is_parting && plane.blocks && plane.rate(velocity) >= -tolerance)
            {
                let is_pressed = plane.rate(wanted) < -tolerance;
                // In a crease, one face may only keep the actor from where the other would push it.
                let resists = |other: &Plane| {
                    other.blocks
                        && other.rate(wanted) < -tolerance
                        && plane.rate(other.deflect(wanted)) < -tolerance
                };
                if is_pressed
                    || plane.rate(velocity - wanted + plane.delta.into()).abs() > tolerance
                    || constraints.iter().any(|other| other.0.iter().all(resists))
                {
                    self.note(plane, neighbor, is_pressed);
                }
                // As in a plain move, a level or upright face sets that axis for the rest of the call.
                let sets = is_pressed && !constraint.is_seam(plane, &constraints);
                match (plane.normal.x == 0.0, plane.normal.y == 0.0) {
                    (true, _) if sets => own.y = plane.delta.y as f64,
                    (_, true) if sets => own.x = plane.delta.x as f64,
                    _ => {}
                }
            }
        }
        velocity
    }

    fn note(&mut self, plane: &Plane, neighbor: &Neighbor, is_pressed: bool) {
        if let Some(delta) = neighbor.delta.filter(|_| is_pressed) {
            self.outcome.pushed = true;
            self.outcome
                .presses
                .push((self.frame.screen((plane.normal.x, plane.normal.y)), self.frame.screen(delta)));
            self.pushers.extend((!self.pushers.contains(&delta)).then_some(delta));
        }
        if let Some(body) = neighbor.body.filter(|&body| self.scene.store[body].kind == Kind::Actor) {
            let direction = -(plane.normal * f64::from(1 << 20)).to_point(f64::round).reduced();
            self.outcome.blockers.push(Blocker {
                body,
                direction: self.frame.screen(direction),
                at: self.frame.screen(self.here()),
            });
        }
    }

    /// With no velocity left, something must pass through the actor: a one-way lift, or else the solids that
    /// press it, which crush it. Of two presses it stays flush with the later one.
    fn give_way(&mut self, own: Vec2, touched: &mut Vec<(Constraint, Neighbor)>) {
        // What stands still beside a solid that presses is behind the actor, and in nobody's way.
        let is_behind = |plane: &Plane| {
            let presses = |press: &Plane| press.normal == plane.normal && press.rate(Vec2::default()) < 0.0;
            plane.delta == Point::ZERO && touched.iter().any(|(other, _)| other.0.iter().all(presses))
        };
        // Nor is a neighbour that nothing drives the actor toward.
        let is_aside = |plane: &Plane| {
            let drives =
                |other: &Plane| other.normal != plane.normal * -1.0 || other.rate(Vec2::default()) < 0.0;
            let mut others = touched.iter().flat_map(|(other, _)| &other.0);
            !others.any(|other| other.normal.dot(plane.normal) < 0.0 && drives(other))
        };
        for (constraint, neighbor) in touched.iter() {
            if !constraint.0.iter().any(|plane| is_behind(plane) || is_aside(plane)) {
                self.note(&constraint.0[0], neighbor, false);
            }
        }
        self.outcome.pushed = true;
        let count = touched.len();
        // A one-way face that only slides or draws back holds as a still one does.
        let advances = |plane: &Plane| plane.blocks && plane.rate(Vec2::default()) < 0.0;
        touched.retain(|(constraint, neighbor)| {
            neighbor.primitive.one_way.is_none() || !constraint.0.iter().any(advances)
        });
        if touched.len() < count {
            return;
        }
        let presses =
            touched.iter().filter(|(constraint, _)| constraint.bars(Vec2::default(), self.tolerance));
        let rank = |(constraint, _): &&(Constraint, Neighbor)| {
            let earlier = self.pushers.iter().position(|&delta| delta == constraint.0[0].delta);
            (earlier.unwrap_or(usize::MAX), !constraint.bars(own, self.tolerance))
        };
        // Standing still is barred, so there is one.
        let crusher = presses.min_by_key(rank).map_or(Point::ZERO, |press| press.0.0[0].delta);
        touched.retain(|(constraint, _)| constraint.0[0].delta != crusher);
        self.crushers.push(crusher);
        self.outcome.crushed = true;
    }

    /// How long it is, up to `most`, until the actor meets something, or leaves a face that it `is_deflected` by.
    fn next_event(&self, velocity: Vec2, most: f64, is_deflected: bool) -> f64 {
        let (mut first, tolerance) = (most, self.tolerance.max(velocity.longest() * PRECISION));
        self.scan(self.offset, velocity, most, &mut |neighbor| {
            let tolerance =
                tolerance.max(Vec2::from(neighbor.delta.unwrap_or_default()).longest() * PRECISION);
            // To arrive flush at the very end is no event.
            let speed = (velocity - neighbor.delta.unwrap_or_default().into()).longest();
            let event = self.pair(&neighbor).next_event(velocity, is_deflected, tolerance);
            first =
                event.filter(|time| (most - time) * speed > tolerance).map_or(first, |time| first.min(time));
            first
        });
        first
    }

    /// The free grid point nearest to where it has come.
    fn settle(&mut self) -> Collider {
        let (low, high) = (self.offset.to_point(f64::floor), self.offset.to_point(f64::ceil));
        let mut around = [low, Point::new(low.x, high.y), Point::new(high.x, low.y), high];
        let distance =
            |point: Point| (Vec2::from(point) - self.offset).dot(Vec2::from(point) - self.offset).to_bits();
        tiny_sort::unstable::sort_by_key(&mut around, |&point| (distance(point), point.y, point.x.abs()));
        let around = around.map(|offset| self.start.shifted(offset));
        if self.offset == Vec2::default() && !self.outcome.pushed {
            return self.start;
        }
        loop {
            if let Some(rect) = around.into_iter().find(|&rect| self.obstruction(rect).is_none()) {
                return rect;
            }
            // In the tip of a narrow wedge the nearest may be further off.
            let obstruction =
                |offset: Point| self.obstruction(around[0].shifted(offset)).map(Obstruction::Overlap);
            if let Ok(Some(offset)) = nearest_free(around[0], None, obstruction) {
                return around[0].shifted(offset);
            }
            let mut crushers = self.crushers.clone();
            self.scan(self.offset, Vec2::default(), 0.0, &mut |neighbor| {
                crushers.extend(neighbor.delta.filter(|&delta| delta != Point::ZERO));
                f64::INFINITY
            });
            if crushers.len() == self.crushers.len() {
                return self.fall_back();
            }
            (self.crushers, self.outcome.crushed) = (crushers, true);
        }
    }

    /// With no free grid point near, it stays further back on its way. If a solid ends all over that, it is crushed.
    fn fall_back(&mut self) -> Collider {
        let mut end = self.here();
        while end != self.start || !self.outcome.path.is_empty() {
            let back = self.outcome.path.pop().unwrap_or(self.start).corner() - end.corner();
            let halvings = back[back.major_axis()].abs().max(1).ilog2();
            let mut places = (0..=halvings).rev().map(|times| end.shifted(Time::new(1, 1 << times).of(back)));
            if let Some(free) = places.find(|&place| self.obstruction(place).is_none()) {
                return free;
            }
            end = end.shifted(back);
        }
        self.outcome.crushed |= self.obstruction(self.start).is_some();
        self.start
    }

    /// A primitive that the actor would overlap at the end, where that is then. A one-way one counts if the actor is on it.
    fn obstruction(&self, place: Collider) -> Option<Primitive> {
        let mut found: Option<Primitive> = None;
        self.scan((place.corner() - self.start.corner()).into(), Vec2::default(), 0.0, &mut |neighbor| {
            let primitive = Primitive {
                bounds: neighbor.primitive.bounds.shifted(neighbor.delta.unwrap_or_default()),
                ..neighbor.primitive
            };
            let is_in_front = || {
                self.pair(&neighbor)
                    .faces()
                    .iter()
                    .any(|(plane, gap)| plane.blocks && *gap >= -16.0 * self.tolerance)
            };
            if primitive.overlaps(place)
                && (primitive.one_way.is_none() || is_in_front())
                && found.is_none_or(|old| primitive.bounds < old.bounds)
            {
                found = Some(primitive);
            }
            f64::INFINITY
        });
        found
    }
}
