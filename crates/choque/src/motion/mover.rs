//! One actor on its way: straight legs, each ending at the earliest impact.

use std::cmp::Reverse;

use super::contact::{self, Contact};
use super::response::Policy;
use super::surroundings::{Found, Obstacle, Surroundings};
use crate::body::{Body, Kind};
use crate::exact::units::Carry;
use crate::exact::{Axis, Bounds, Point, Region, Time, Units};
use crate::query::Hit;
use crate::query::Reaction;
use crate::store::Slope;
use crate::store::Store;

/// The impact that ends a move, whatever is left of it.
pub(super) const MOST_IMPACTS: usize = 16;

/// Lists that are kept from move to move, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Buffers {
    found: Found,
    pub(crate) log: Log,
}

/// What a move leaves behind.
#[derive(Default)]
pub(crate) struct Log {
    pub(super) contacts: Vec<Contact>,
    /// Each leg's start, its whole length, and how much of it was made.
    legs: Vec<(Bounds, Point, Time)>,
    meetings: Vec<((usize, Time), Body, bool)>,
    pub(crate) hits: Vec<Hit>,
    pub(crate) crossed: Vec<Body>,
    pub(crate) sensors: Vec<Body>,
}

/// Where a move ended.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) rect: Bounds,
    pub(crate) carry: Carry,
    pub(crate) stuck: bool,
}

pub(super) struct Mover<'a, 'p> {
    pub(super) near: Surroundings<'a, 'p>,
    pub(super) log: &'a mut Log,
    pub(super) rect: Bounds,
    pub(super) carry: Carry,
    pub(super) max_slope: Slope,
    pub(super) stuck: bool,
    /// The fraction of the whole move that is behind it.
    elapsed: f64,
}

impl<'a, 'p> Mover<'a, 'p> {
    #[inline(always)]
    pub(super) fn new(store: &'a Store, actor: Body, policy: Policy<'p>, buffers: &'a mut Buffers) -> Self {
        let (record, Buffers { found, log }) = (&store[actor], buffers);
        log.legs.clear();
        log.hits.clear();
        log.crossed.clear();
        log.sensors.clear();
        let near = Surroundings::new(store, actor, policy, found);
        let (rect, carry, max_slope) = (record.bounds(), record.carry, record.max_slope);
        Self { near, log, rect, carry, max_slope, stuck: false, elapsed: 0.0 }
    }

    /// When a box would first be blocked, with the surfaces that block it left in the log's contacts.
    #[inline]
    pub(super) fn probe(&mut self, rect: Bounds, delta: Point, walking: bool) -> Option<Time> {
        self.near.look(rect, delta);
        let time = contact::earliest(&self.near.found.obstacles, rect, delta, None, &mut self.log.contacts)?;
        contact::resolve(&mut self.log.contacts, delta, walking.then_some(self.max_slope));
        Some(time)
    }

    /// Makes one leg, and says whether it ended in an impact.
    #[inline]
    pub(super) fn advance(&mut self, delta: Point, walking: bool) -> bool {
        let impact = self.probe(self.rect, delta, walking);
        self.elapsed += impact.map_or(0.0, |time| (1.0 - self.elapsed) * time.to_f64());
        self.go(delta, impact);
        impact.is_some()
    }

    /// Makes a leg that has just been probed.
    #[inline]
    pub(super) fn go(&mut self, delta: Point, impact: Option<Time>) {
        self.log.legs.push((self.rect, delta, impact.unwrap_or(Time::END)));
        self.rect = self.rect.shifted(impact.map_or(delta, |time| self.landing(delta, time)));
    }

    /// A free grid point next to the exact place of an impact. Among boxes, the one toward the start always is.
    #[inline]
    fn landing(&self, delta: Point, time: Time) -> Point {
        if time == Time::START {
            Point::ZERO
        } else if self.near.found.obstacles.iter().any(|obstacle| obstacle.primitive.slant().is_some()) {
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
        places.find(is_free).map_or(Point::ZERO, |(_, place)| place)
    }

    /// Whether rounding the place at `time` to `place` would take the mover into a slanted edge.
    fn is_rounded_into(
        &self,
        Obstacle { primitive, .. }: &Obstacle,
        delta: Point,
        time: Time,
        place: Point,
    ) -> bool {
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
        let tag = body.map_or(0, |body| self.near.store.tag(body));
        let cell = primitive.cell_at(stretch.doubled_centre().map(|at| at >> 1));
        Hit::new(body, tag, stretch, contact.normal(), self.elapsed, cell)
    }

    /// Buffers a hit for each body and normal among the sorted contacts, unless `reaction` gives none.
    #[inline]
    pub(super) fn report(&mut self, reaction: impl Fn(&Contact) -> Option<Reaction>) {
        let mut previous: Option<&Contact> = None;
        for contact in &self.log.contacts {
            let repeats = |previous: &Contact| {
                previous.obstacle.body == contact.obstacle.body
                    && previous.normal().points_same_way(contact.normal())
            };
            if let Some(reaction) = reaction(contact).filter(|_| !previous.is_some_and(repeats)) {
                let hit = self.hit(contact).with_reaction(reaction);
                self.log.hits.push(hit);
            }
            previous = Some(contact);
        }
    }

    /// Ends the move, and logs what it crossed.
    #[inline]
    pub(super) fn arrive(&mut self) -> Arrival {
        if !self.near.found.passable.is_empty() {
            self.log_crossings();
        }
        Arrival {
            rect: self.rect,
            carry: if self.stuck { Carry::default() } else { self.carry },
            stuck: self.stuck,
        }
    }

    fn log_crossings(&mut self) {
        let (store, passable, log) = (self.near.store, &mut self.near.found.passable, &mut *self.log);
        log.legs.push((self.rect, Point::ZERO, Time::END));
        passable.sort_unstable();
        passable.dedup();
        log.meetings.clear();
        for &(body, listed) in passable.iter() {
            let met = log.legs.iter().enumerate().find_map(|(leg, &(start, delta, until))| {
                let (mut region, mut first) = (Region::moving(start, delta), None::<Time>);
                region.shorten(until);
                store[body].primitives(&mut region, |region, primitive| {
                    let time = primitive.toi(start, delta).filter(|toi| toi.is_before(until));
                    first = first.into_iter().chain(time.map(|toi| toi.time())).min();
                    first.inspect(|&time| region.shorten(time));
                });
                first.map(|time| (leg, time))
            });
            log.meetings.extend(met.map(|when| (when, body, listed)));
        }
        log.meetings.sort_unstable();
        for &(_, body, listed) in &log.meetings {
            log.crossed.extend(listed.then_some(body));
            log.sensors.extend((store[body].kind == Kind::Sensor).then_some(body));
        }
    }
}
