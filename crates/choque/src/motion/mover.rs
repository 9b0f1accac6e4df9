//! One actor on its way: straight legs, each ending at the earliest impact.

use std::cmp::Reverse;

use super::contact::{Contact, Probe};
use super::crossings;
use super::fast_path::Blocks;
use super::response::Response;
use super::resting::Touch;
use super::scene::{Draft, Scene};
use super::surroundings::{Found, Obstacle, Rules, Surroundings};
use crate::body::{Body, Kind};
use crate::exact::units::Remainder;
use crate::exact::{Axis, Bounds, Point, Region, Time, Units};
use crate::query::{Hit, Reaction};
use crate::store::{MaxSlope, of_kind};

/// The impact that ends a move, whatever is left of it.
pub(super) const MOST_IMPACTS: usize = 16;

/// What a plan leaves for its call. It is kept from move to move, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Buffers {
    pub(crate) lists: Lists,
    pub(crate) draft: Draft,
}

/// The lists of one mover.
#[derive(Default)]
pub(crate) struct Lists {
    pub(super) found: Found,
    /// The fast path's candidates, and its blocks.
    pub(super) near: Vec<Body>,
    pub(super) blocks: Blocks,
    pub(crate) log: Log,
}

/// What a move leaves behind.
#[derive(Default)]
pub(crate) struct Log {
    /// Those of the last probe.
    pub(super) contacts: Vec<Contact>,
    /// Keeps them while other probes are made.
    pub(super) spare: Vec<Contact>,
    pub(super) touches: Vec<Touch>,
    /// The starts and moves that are tried to see if it is jammed.
    pub(super) tries: Vec<(Bounds, Point)>,
    /// Each leg's start, its whole length, and how much of it was made.
    pub(super) legs: Vec<(Bounds, Point, Time)>,
    pub(super) meetings: Vec<((usize, Time), Body, bool)>,
    pub(crate) hits: Vec<Hit>,
    pub(crate) crossed: Vec<Body>,
    pub(crate) sensors: Vec<Body>,
}

impl Log {
    #[inline(always)]
    pub(super) fn clear_results(&mut self) {
        self.hits.clear();
        self.crossed.clear();
        self.sensors.clear();
    }
}

/// Where a move ended.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) rect: Bounds,
    pub(crate) remainder: Remainder,
    pub(crate) stuck: bool,
}

pub(super) struct Mover<'a, 'p> {
    pub(super) near: Surroundings<'a, 'p>,
    pub(super) log: &'a mut Log,
    pub(super) rect: Bounds,
    pub(super) remainder: Remainder,
    /// Its slope limit, if it walks.
    pub(super) walker: Option<MaxSlope>,
    pub(super) pushes_left: u8,
    pub(super) stuck: bool,
    /// The fraction of the whole move that is behind it.
    pub(super) elapsed: f64,
}

impl<'a, 'p> Mover<'a, 'p> {
    #[inline(always)]
    pub(super) fn new(
        scene: Scene<'a>,
        draft: &'a mut Draft,
        actor: Body,
        rules: Rules<'p>,
        lists: &'a mut Lists,
    ) -> Self {
        let (record, Lists { found, log, .. }) = (scene.body(draft, actor), lists);
        log.legs.clear();
        log.clear_results();
        let (rect, remainder) = (record.bounds(), record.remainder);
        let near = Surroundings::new(scene, draft, actor, rules, found);
        Self {
            near,
            log,
            rect,
            remainder,
            walker: None,
            pushes_left: MOST_IMPACTS as u8,
            stuck: false,
            elapsed: 0.0,
        }
    }

    /// When a box would first be blocked, with the surfaces that block it left in the log's contacts.
    #[inline]
    pub(super) fn probe(&mut self, rect: Bounds, delta: Point) -> Option<Time> {
        self.near.look(rect, delta);
        Probe { rect, delta, walker: self.walker, is_feeling: false }.impact(
            self.near.found,
            None,
            &mut self.log.contacts,
        )
    }

    /// Makes one leg, and says whether it ended in an impact.
    #[inline]
    pub(super) fn advance(&mut self, delta: Point) -> bool {
        let impact = self.probe(self.rect, delta);
        self.elapsed += impact.map_or(0.0, |time| (1.0 - self.elapsed) * time.to_f64());
        self.go(delta, impact);
        impact.is_some()
    }

    /// Goes through places that are known to be free, and finds the sensors on the way.
    pub(super) fn follow(&mut self, path: &[Bounds]) {
        for &rect in path {
            let (near, delta) = (&mut self.near, rect.min - self.rect.min);
            near.scene.scan(
                near.draft,
                &mut Region::moving(self.rect, delta),
                of_kind(Kind::Sensor),
                |_, sensor| {
                    near.found.passable.extend(near.actor.notices(sensor).then_some((sensor.id, false)));
                },
            );
            self.go(delta, None);
        }
    }

    /// After an impact, ends the move if any of its contacts says to.
    #[inline]
    pub(super) fn stops(&mut self) -> bool {
        let stops = self.log.contacts.iter().any(|contact| contact.obstacle.response == Response::Stop);
        if stops {
            self.remainder = Remainder::default();
            self.report(|_| Some((Reaction::Stop, u8::MAX)));
        }
        stops
    }

    /// Makes a leg that has just been probed.
    #[inline]
    pub(super) fn go(&mut self, delta: Point, impact: Option<Time>) {
        self.log.legs.push((self.rect, delta, impact.unwrap_or(Time::END)));
        if let Some(time) = impact.filter(|_| self.has_met_round()) {
            return self.land_by_round(delta, time);
        }
        self.rect = self.rect.shifted(impact.map_or(delta, |time| self.landing(delta, time)));
    }

    /// A free grid point next to the exact place of an impact. Among boxes, the one toward the start always is.
    #[inline]
    pub(super) fn landing(&self, delta: Point, time: Time) -> Point {
        if time == Time::START {
            Point::ZERO
        } else if self.near.found.has_slants {
            self.landing_among_slants(delta, time)
        } else {
            time.of(delta)
        }
    }

    /// In the tip of a narrow wedge no neighbouring point is free, and the mover stays further back.
    fn landing_among_slants(&self, delta: Point, impact: Time) -> Point {
        let axis = delta.major_axis();
        let (length, gone) = (delta[axis].abs(), impact.of(delta)[axis].abs());
        let earlier = (0..).map(|doublings| gone + 1 - (1 << doublings)).take_while(|&gone| gone > 0);
        let times = std::iter::once(impact).chain(earlier.map(|gone| Time::new(gone, length)));
        let mut places = times.flat_map(|time| {
            let (short, long) = (time.of(delta), time.at_least_of(delta));
            [short, Point::new(short.x, long.y), Point::new(long.x, short.y), long].map(|place| (time, place))
        });
        let is_free = |&(time, place): &(Time, Point)| {
            !self
                .near
                .found
                .obstacles
                .iter()
                .any(|obstacle| self.is_rounded_into(obstacle, delta, time, place))
        };
        // Points that lie exactly on the way are always free, and in a gap that it just fits no others are.
        let on_the_way = || delta.reduced() * (gone / delta.reduced()[axis].abs());
        match places.find(is_free) {
            Some((time, place)) if time == impact || place[axis].abs() >= on_the_way()[axis].abs() => place,
            _ => on_the_way(),
        }
    }

    /// Whether rounding the place at `time` to `place` would take the mover into a slanted edge or a round shape.
    fn is_rounded_into(
        &self,
        obstacle @ Obstacle { primitive, .. }: &Obstacle,
        delta: Point,
        time: Time,
        place: Point,
    ) -> bool {
        if primitive.is_round() {
            return primitive.overlaps(self.rect.shifted(place))
                && self.near.found.round_impact(obstacle, self.rect, place).is_some();
        }
        let Some(normal) = primitive.slant().filter(|_| primitive.overlaps(self.rect.shifted(place))) else {
            return false;
        };
        let Some(side) = primitive.one_way else { return !primitive.overlaps(self.rect) };
        let front = if normal.dot(side.outward()) > 0 { normal } else { -normal };
        let (gap, rate) = (primitive.gap(self.rect, front), front.dot(delta));
        match rate.signum() {
            1 => time >= Time::new(-gap, rate),
            -1 => time <= Time::new(gap, -rate),
            _ => gap >= 0,
        }
    }

    /// The leg along a slanted surface that makes `length` on one axis, and ends as close to it as is free.
    pub(super) fn along(&self, contact: &Contact, axis: Axis, length: Units) -> Point {
        let (normal, across) = (contact.normal(), axis.other());
        let gap = contact.obstacle.primitive.gap(self.rect, normal) + normal[axis] * length;
        axis.point(length, -gap.div_euclid(normal[across].abs()) * normal[across].signum())
    }

    /// What is left of `rest` when the part that leads into a surface is taken away.
    #[inline]
    pub(super) fn slid(&self, contact: &Contact, rest: Point) -> Point {
        let tangent = contact.normal().turned();
        let axis = tangent.major_axis();
        if !tangent.is_slanted() {
            return axis.by(rest[axis]);
        }
        self.along(contact, axis, Time::new(rest.dot(tangent), tangent.dot(tangent)).of(tangent)[axis])
    }

    /// Puts the contacts in order of id, and those with most contact first within one body.
    #[inline]
    pub(super) fn sort_contacts(&mut self) {
        let rect = self.rect;
        self.log.contacts.sort_unstable_by_key(|contact| {
            let Obstacle { primitive, body, .. } = contact.obstacle;
            let stretch = primitive.contact(rect, contact.normal());
            (
                body,
                contact.normal(),
                Reverse(stretch.size().x + stretch.size().y),
                stretch,
                primitive.cell_at(stretch.min),
            )
        });
    }

    #[inline]
    pub(super) fn hit(&self, contact: &Contact) -> Hit {
        let Obstacle { primitive, body, .. } = contact.obstacle;
        let stretch = primitive.contact(self.rect, contact.normal());
        let tag = body.map_or(0, |body| self.near.scene.store.tag(body));
        let cell = primitive.cell_at(stretch.doubled_centre().map(|at| at >> 1));
        let normal = contact.normal();

        Hit::new(
            body,
            tag,
            stretch,
            if primitive.is_riser() { normal.major_part() } else { normal },
            self.elapsed,
            cell,
        )
    }

    /// Buffers a hit for each body and normal among the contacts, with the reaction and the step of `deflect`
    /// that `reaction` gives, unless it gives none.
    #[inline]
    pub(super) fn report(&mut self, reaction: impl Fn(&Contact) -> Option<(Reaction, u8)>) {
        self.sort_contacts();
        let mut previous: Option<&Contact> = None;
        for contact in &self.log.contacts {
            let repeats = |previous: &Contact| {
                previous.obstacle.body == contact.obstacle.body && previous.normal() == contact.normal()
            };
            if let Some((reaction, step)) = reaction(contact).filter(|_| !previous.is_some_and(repeats)) {
                let hit = self.hit(contact).with_reaction(reaction, step);
                self.log.hits.push(hit);
            }
            previous = Some(contact);
        }
    }

    /// Ends the move, and logs what it crossed.
    #[inline]
    pub(super) fn arrive(&mut self) -> Arrival {
        if !self.near.found.passable.is_empty() {
            let Surroundings { scene, draft, found, actor, .. } = &mut self.near;
            let (body_now, end) = (|body| scene.body(draft, body), (self.rect, actor.is_circle));
            crossings::log(scene.store, &body_now, end, &mut found.passable, self.log);
        }
        Arrival {
            rect: self.rect,
            remainder: if self.stuck { Remainder::default() } else { self.remainder },
            stuck: self.stuck,
        }
    }
}
