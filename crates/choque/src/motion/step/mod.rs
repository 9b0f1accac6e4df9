//! The one loop that takes a mover from impact to impact. A [`Rule`] says what each does to the rest of the move.

mod land;

use smallvec::SmallVec;

use self::land::land;
use super::escape;
use super::log::Log;
use super::nearby::{Contact, Contacts, Followed, Impact, Nearby, prefer_faces};
use super::response::{Response, Role};
use crate::body::Body;
use crate::exact::units::{PIXEL, Remainder};
use crate::exact::{Axis, Bounds, Collider, Entry, Point, Time, Units};
use crate::query::Reaction;

/// The most impacts in a row that may bring a move no further.
pub(super) const MOST_STALLS: usize = 16;

/// A straight stretch of a move.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub(super) delta: Point,
    /// The surface that it follows. Rounding parts the two impacts of a crease, so this is kept for the next one.
    pub(super) along: Option<Followed>,
    /// How much of the rest of the move it is.
    pub(super) share: f64,
}

impl Leg {
    pub(super) const END: Self = Self::free(Point::ZERO);

    pub(super) const fn free(delta: Point) -> Self {
        Self { delta, along: None, share: 1.0 }
    }
}

/// A way to move.
pub(super) trait Rule {
    /// The most legs that one move may have.
    const MOST_LEGS: usize;
    /// Whether a response of `Stop` ends the move.
    const CAN_STOP: bool = true;

    /// The first leg, or the one after a leg that met nothing.
    fn next(&mut self, mover: &mut Mover<'_, '_>) -> Leg;

    /// Takes from the rest what a leg has used, and says whether that brought the move further.
    fn spend(&mut self, leg: &Leg, gone: Point) -> bool;

    /// Reports the hits of an impact, and gives the next leg.
    fn react(&mut self, mover: &mut Mover<'_, '_>, leg: &Leg, contacts: &Contacts) -> Leg;

    /// The direction in which an actor that is met must give way, and the move that presses on it.
    fn thrust(&self, _mover: &Mover<'_, '_>, _leg: &Leg, _contact: &Contact) -> Option<(Point, Point)> {
        None
    }
}

/// An actor that must give way before a move can be made. It is on the screen, since the two may have different frames.
#[derive(Clone, Copy)]
pub(super) struct Thrust {
    pub(super) body: Body,
    pub(super) direction: Point,
    /// Where the pusher meets it, and what is then left of the pusher's move.
    pub(super) pusher: Collider,
    pub(super) rest: Point,
}

/// Why the loop ended.
pub(super) enum End {
    /// The move was made, as far as it could be.
    Spent,
    /// It was stopped, or never set out.
    Stopped,
    /// It must be planned again once these actors have given way.
    Pushing(Vec<Thrust>),
}

/// A line at which a move ends early: where the product of the mover's corner and `normal` comes to `level`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub(super) normal: Point,
    pub(super) level: i64,
}

impl Goal {
    /// The line of which a mover has this [`shortfall`](Self::shortfall).
    pub(super) fn beyond(mover: Collider, normal: Point, shortfall: i64) -> Self {
        Self { normal, level: normal.dot(mover.corner()) + shortfall }
    }

    /// How far a mover is short of it, times the normal's length.
    pub(super) fn shortfall(self, mover: Collider) -> i64 {
        self.level - self.normal.dot(mover.corner())
    }

    /// When a leg gets there, if before its end. A slanted one goes a unit more, which landing may take back.
    fn time(self, mover: Collider, leg: Point) -> Option<Time> {
        let is_rounded = leg.is_slanted() || self.normal.is_slanted();
        let slack = if is_rounded { self.normal.x.abs() + self.normal.y.abs() } else { 0 };
        let (distance, rate) = ((self.shortfall(mover) + slack).max(0), self.normal.dot(leg));
        (distance < rate).then(|| Time::new(distance, rate))
    }
}

/// One actor on its way, in its own frame.
pub(super) struct Mover<'m, 'a> {
    pub(super) nearby: &'m mut Nearby<'a>,
    pub(super) log: &'m mut Log,
    pub(super) collider: Collider,
    pub(super) remainder: Remainder,
    pub(super) walks: bool,
    pub(super) goal: Option<Goal>,
    pub(super) is_stuck: bool,
    /// Whether it is a ball that has stepped up and is still on the step's edge, which then counts as a floor.
    pub(super) is_on_step: bool,
    /// The fraction of the whole move that is behind it.
    elapsed: f64,
}

impl<'m, 'a> Mover<'m, 'a> {
    #[inline]
    pub(super) fn new(nearby: &'m mut Nearby<'a>, log: &'m mut Log) -> Self {
        log.clear();
        let (collider, remainder) =
            (nearby.frame.local(nearby.actor.collider()), nearby.frame.local(nearby.actor.remainder));
        let (walks, goal, is_stuck, is_on_step, elapsed) = Default::default();
        Self { nearby, log, collider, remainder, walks, goal, is_stuck, is_on_step, elapsed }
    }

    /// Where it is on the screen.
    #[inline]
    pub(super) fn place(&self) -> Collider {
        self.nearby.frame.screen(self.collider)
    }

    /// Tries something with a walker's copy at another place. The mover and its legs stay as they are.
    pub(super) fn trial<T>(&mut self, collider: Collider, run: impl FnOnce(&mut Mover<'_, 'a>) -> T) -> T {
        let legs = self.log.legs.len();
        let result = run(&mut Mover {
            nearby: self.nearby,
            log: self.log,
            collider,
            walks: true,
            goal: None,
            ..*self
        });
        self.log.legs.truncate(legs);
        result
    }

    /// Frees the actor if it starts inside something. False if it is stuck, or in what it stops at.
    #[inline]
    pub(super) fn set_out(&mut self, delta: Point) -> bool {
        let start = self.collider;
        let is_inside = self.nearby.look(start, delta).iter().any(|obstacle| obstacle.obstructs(start));
        if self.starts_in_target() {
            return false;
        }
        if is_inside {
            let freed = escape::set_free(self.nearby, start);
            (self.collider, self.is_stuck) = (freed.unwrap_or(start), freed.is_none());
            return !self.is_stuck && !self.starts_in_target();
        }
        true
    }

    /// Stops at each body that the actor stops at and already overlaps.
    #[inline]
    fn starts_in_target(&mut self) -> bool {
        if self.nearby.policy.stop_at == 0 {
            return false;
        }
        let (collider, entry) = (self.collider, Entry::through(Point::ZERO, Time::START));
        let targets = self.nearby.obstacles().iter().filter(|it| {
            matches!(it.role, Role::Target { .. })
                && it.primitive.one_way.is_none()
                && it.primitive.overlaps(collider)
        });
        let mut contacts: Contacts = targets.map(|&obstacle| Contact { obstacle, entry }).collect();
        Contact::merge_all(&mut contacts, collider);
        self.stops(&contacts)
    }

    /// Makes a move.
    #[inline]
    pub(super) fn run<R: Rule>(&mut self, rule: &mut R) -> End {
        let (mut leg, mut stalls, contacts) = (rule.next(self), 0, &mut Contacts::new());
        for _ in 0..R::MOST_LEGS {
            if leg.delta == Point::ZERO || stalls == MOST_STALLS {
                break;
            }
            let start = self.collider;
            let impact = self.nearby.cast_into(start, leg.delta, self.walks, contacts);
            let arrival = self.goal.and_then(|goal| goal.time(start, leg.delta));
            if let Some(time) = arrival.filter(|&time| impact.is_none_or(|impact| time <= impact)) {
                self.go_until(leg.delta, time, &mut Contacts::new());
                return End::Stopped;
            }
            self.elapsed += (1.0 - self.elapsed) * leg.share * impact.map_or(1.0, Time::to_f64);
            match impact {
                Some(time) => self.go_until(leg.delta, time, contacts),
                None => self.go(leg.delta),
            }
            stalls = if rule.spend(&leg, self.collider.corner() - start.corner()) { 0 } else { stalls + 1 };
            if impact.is_none() {
                leg = rule.next(self);
                continue;
            }
            if self.goal.is_some_and(|goal| goal.shortfall(self.collider) <= 0) {
                return End::Stopped;
            }
            if let Some(thrusts) = self.thrusts(rule, &leg, contacts) {
                return End::Pushing(thrusts);
            }
            if R::CAN_STOP && self.stops(contacts) {
                return End::Stopped;
            }
            leg = rule.react(self, &leg, contacts);
        }
        End::Spent
    }

    #[inline]
    pub(super) fn cast(&mut self, delta: Point) -> Option<Impact> {
        self.nearby.cast(self.collider, delta, self.walks)
    }

    /// Whether it can go a pixel along an axis, as when a slope ends at a shaft that it just fits.
    pub(super) fn is_open(&mut self, way: Point) -> bool {
        self.cast(way.map(i64::signum) * PIXEL).is_none()
    }

    /// Makes a leg that is known to be free.
    #[inline]
    pub(super) fn go(&mut self, delta: Point) {
        self.log.legs.push((self.collider.corner(), delta, Time::END));
        self.collider = self.collider.shifted(delta);
    }

    /// Makes a leg as far as its impact.
    #[inline]
    pub(super) fn go_until(&mut self, delta: Point, time: Time, contacts: &mut Contacts) {
        self.log.legs.push((self.collider.corner(), delta, time));
        let is_round = contacts.iter().any(|contact| contact.is_round(self.collider));
        self.collider = self.collider.shifted(land(self.nearby, self.collider, delta, time, is_round));
        if contacts.iter().any(|contact| contact.entry.is_curved()) {
            // A curve's normal is that of the place where it landed, which may be beside the face that follows.
            for Contact { obstacle, entry } in contacts.iter_mut() {
                *entry = obstacle.primitive.nearest(self.collider, None).map_or(*entry, |it| it.entry(time));
            }
            let faces = prefer_faces(contacts);
            contacts.truncate(faces);
            Contact::merge_all(contacts, self.collider);
        }
    }

    /// The actors that must give way, if they are all that is in the way. Otherwise they are taken out of the
    /// contacts: the rest may turn the move aside, and they are met again if it doesn't.
    #[inline]
    fn thrusts(&self, rule: &impl Rule, leg: &Leg, contacts: &mut Contacts) -> Option<Vec<Thrust>> {
        if self.nearby.policy.push == 0 {
            return None;
        }
        let mut thrusts = SmallVec::<[Thrust; 2]>::new();
        contacts.retain(|contact| {
            let thrust = rule.thrust(self, leg, contact).and_then(|(direction, rest)| {
                let arrival = self.goal.and_then(|goal| goal.time(self.collider, rest));
                self.thrust(contact, (direction, arrival.map_or(rest, |time| time.at_least_of(rest))))
            });
            thrusts.extend(thrust);
            thrust.is_none()
        });
        contacts.is_empty().then(|| thrusts.into_vec())
    }

    /// The thrust on what a contact is with, if that can be pushed in this direction.
    pub(super) fn thrust(&self, contact: &Contact, (direction, rest): (Point, Point)) -> Option<Thrust> {
        let body = contact.obstacle.body.filter(|_| contact.obstacle.role == Role::Pushable)?;
        let [direction, rest] = [direction, rest].map(|it| self.nearby.frame.screen(it));
        (self.nearby.policy.yields)(body, direction).then(|| Thrust {
            body,
            direction,
            pusher: self.place(),
            rest,
        })
    }

    /// Ends the move if any contact says to.
    #[inline]
    fn stops(&mut self, contacts: &Contacts) -> bool {
        let stops = contacts.iter().any(|contact| contact.obstacle.response == Response::Stop);
        if stops {
            self.remainder = Remainder::default();
            contacts.iter().for_each(|contact| self.report(contact, Reaction::Stop, u16::MAX));
        }
        stops
    }

    /// Lists a hit, with what it does to a velocity and its place among the steps of `deflect`.
    #[inline(never)]
    pub(super) fn report(&mut self, contact: &Contact, reaction: Reaction, step: u16) {
        self.log
            .hits
            .push(self.nearby.hit(contact, self.collider, self.elapsed).with_reaction(reaction, step));
    }

    /// The leg along a surface that makes `length` on one axis, and ends as close to it as is free.
    #[inline]
    pub(super) fn along(&self, contact: &Contact, axis: Axis, length: Units) -> Leg {
        let (normal, across) = (contact.normal(), axis.other());
        let gap = contact.gap(self.collider) + normal[axis] * length;
        let closing = if normal.is_slanted() { -gap.div_euclid(normal[across].abs()) } else { 0 };
        Leg {
            delta: axis.point(length, closing * normal[across].signum()),
            along: Some(contact.followed()),
            share: 1.0,
        }
    }

    /// The leg that is left of `rest` when the part that leads into a surface is taken away.
    #[inline]
    pub(super) fn slid(&self, contact: &Contact, rest: Point) -> Leg {
        let tangent = contact.normal().turned();
        let axis = tangent.major_axis();
        self.along(contact, axis, Time::new(rest.dot(tangent), tangent.dot(tangent)).of(tangent)[axis])
    }

    /// Ends the move, and logs what it crossed. From here on the log is on the screen.
    #[inline]
    pub(super) fn arrive(&mut self) {
        self.nearby.end_excuse();
        let (scene, frame, size) = (self.nearby.scene, self.nearby.frame, self.collider.bounds.size());
        for (corner, delta, _) in self.log.legs.iter_mut().filter(|_| !frame.is_upright()) {
            (*corner, *delta) = (frame.screen(Bounds::sized(*corner, size)).min, frame.screen(*delta));
        }
        self.log.finish(|body| scene.body(body), self.place(), &mut self.nearby.found.passable);
        if self.is_stuck {
            self.remainder = Remainder::default();
        }
    }
}
