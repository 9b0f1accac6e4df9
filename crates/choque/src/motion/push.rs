//! Pushing a chain of actors along one axis.
//!
//! ```text
//! +---+ +---+   +---+    |      An actor's *slack* is the sum of the gaps between it and the
//! |-->| | 1 |   | 4 |    |      pusher. The chain can go as far as the least of each actor's
//! +---+ +---+   +---+    |      slack plus its own room, and each then goes that less its slack.
//! ```
//!
//! The actors are found in order of slack, as in Dijkstra's search, so each is tried once and a ring ends.
//! Then they are moved for real, furthest first, so none can end up inside anything.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::contact::Contact;
use super::mover::{Lists, Mover};
use super::push_round::way_out;
use super::response::{Policy, Response};
use super::scene::{Displaced, Draft, Scene};
use super::support::{self, Support};
use super::surroundings::{Role, Rules, faces, is_pushable};
use super::walk::WalkOptions;
use crate::body::{Body, Kind};
use crate::exact::{Axis, Bounds, Point, Region, Time, Units};
use crate::store::{BodyRef, blockers_on, of_kind};

/// How far an actor could go if those that it pushes were not there, and the gap to each of those.
pub(super) struct Trial {
    pub(super) room: Units,
    pub(super) met: Vec<(Body, Units)>,
}

pub(super) struct Push<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) draft: &'a mut Draft,
    pub(super) pusher: Body,
    /// One unit along an axis.
    pub(super) direction: Point,
    pub(super) layers: u32,
    /// With these the actors are walked; without, they go straight.
    pub(super) walk: Option<WalkOptions>,
    pub(super) carries: bool,
}

/// The actors that a push reaches, each with its slack, and how far the pusher can go.
pub(super) struct Chain {
    pub(super) actors: Vec<(Body, Units)>,
    pub(super) room: Units,
}

/// What each actor that a push has touched was like before it.
type Before = FxHashMap<Body, Displaced>;

impl Mover<'_, '_> {
    /// After an impact, pushes what it ran into as far as the rest of the move needs. True if anything gave way.
    #[inline]
    pub(super) fn push(&mut self, rest: Point, walk: Option<WalkOptions>) -> bool {
        self.near.rules.push != 0 && self.pushes_left > 0 && self.push_contacts(rest, walk)
    }

    #[cold]
    fn push_contacts(&mut self, rest: Point, walk: Option<WalkOptions>) -> bool {
        let pushed = self.log.contacts.iter().filter(|contact| contact.obstacle.role == Role::Pushable);
        let round = pushed.clone().filter(|contact| contact.obstacle.primitive.is_round());
        let mut round: SmallVec<[_; 2]> = round
            .filter_map(|it| Some((it.obstacle.body?, way_out(rest, it.normal(), walk.is_some()))))
            .collect();
        let pushed = pushed.filter(|contact| !contact.obstacle.primitive.is_round());
        let mut directions: SmallVec<[Point; 4]> = pushed.map(|contact| -contact.normal()).collect();
        directions.retain(|direction| direction.dot(rest) > 0 && (walk.is_none() || direction.y == 0));
        directions.sort_unstable();
        directions.dedup();
        let mut gave_way = directions.into_iter().any(|direction| {
            let trial = self.trial(rest, direction, walk);
            let is_firm =
                |contact: &Contact| contact.normal() == -direction && contact.obstacle.role != Role::Pushable;
            if trial.room == 0 && self.log.contacts.iter().any(is_firm) {
                // They were not what stopped it.
                self.log.contacts.retain(|contact| contact.normal() != -direction || is_firm(contact));
            }
            let mut push = self.pusher(direction, walk);
            let chain = push.chain(trial, |_| false);
            push.apply(chain)
        });
        round.sort_unstable();
        for (body, way) in round.into_iter().filter(|&(_, way)| way != Point::ZERO) {
            gave_way |= self.pusher(way, walk).shove(body, way);
        }
        self.near.forget();
        self.pushes_left -= u8::from(gave_way);
        gave_way
    }

    /// Those that it pushes see it where it is now.
    fn pusher(&mut self, direction: Point, walk: Option<WalkOptions>) -> Push<'_> {
        let near = &mut self.near;
        let mut own = near.draft.entry(near.scene.store, near.actor.id);
        own.record.set_bounds(self.rect);
        near.draft.put(own);
        let (scene, pusher, layers) = (near.scene, near.actor.id, near.rules.push);
        Push { scene, draft: near.draft, pusher, direction, layers, walk, carries: walk.is_some() }
    }

    /// Tries the rest of the move under its own rules, but crossing the pushable actors that it faces.
    fn trial(&mut self, rest: Point, direction: Point, walk: Option<WalkOptions>) -> Trial {
        let (start, kept, log) =
            (self.rect, (self.remainder, self.elapsed, self.pushes_left), std::mem::take(self.log));
        let passable = std::mem::take(&mut self.near.found.passable);
        // Corner to corner, it faces what its next step would.
        let next = if walk.is_some() { start } else { start.swept(rest.map(i64::signum) - direction) };
        (self.near.trial, self.pushes_left) = (Some((direction, next)), 0);
        self.near.forget();
        match walk {
            Some(options) => self.walk(rest, options),
            None => self.slide(rest, 0),
        }
        let reached = self.log.legs.iter().map(|leg| leg.0).chain([self.rect]);
        let room = reached.map(|rect| direction.dot(rect.min - start.min)).fold(0, Units::max);
        self.arrive();
        let crossed = self.log.crossed.iter().map(|&body| self.near.scene.body(self.near.draft, body));
        let met = crossed.filter(|&other| {
            is_pushable(other, self.near.rules.push) && faces(next, direction, other.bounds())
        });
        let met = met.map(|other| (other.id, gap(start, direction, other.bounds()))).collect();
        (self.rect, (self.remainder, self.elapsed, self.pushes_left), *self.log) = (start, kept, log);
        (self.near.trial, self.near.found.passable) = (None, passable);
        Trial { room, met }
    }
}

pub(super) fn gap(rect: Bounds, direction: Point, other: Bounds) -> Units {
    direction.dot(other.corner(-direction) - rect.corner(direction))
}

impl Push<'_> {
    /// Follows a push from the pusher's own trial. It is spared trying the actors that are known to be `jammed`.
    pub(super) fn chain(&mut self, first: Trial, is_jammed: impl Fn(Body) -> bool) -> Chain {
        let (mut chain, mut lists) = (Chain { actors: Vec::new(), room: first.room }, Lists::default());
        let mut queue: BinaryHeap<_> =
            first.met.into_iter().map(|(body, gap)| Reverse((gap, body))).collect();
        let mut seen = FxHashSet::from_iter([self.pusher]);
        while let Some(Reverse((slack, body))) = queue.pop().filter(|next| next.0.0 < chain.room) {
            if !seen.insert(body) {
                continue;
            }
            chain.actors.push((body, slack));
            let trial = if is_jammed(body) {
                Trial { room: 0, met: Vec::new() }
            } else {
                self.trial(body, chain.room - slack, &mut lists)
            };
            chain.room = chain.room.min(slack + trial.room);
            queue.extend(trial.met.into_iter().map(|(next, gap)| Reverse((slack + gap, next))));
        }
        chain
    }

    fn trial(&mut self, body: Body, length: Units, lists: &mut Lists) -> Trial {
        let (actor, direction) = (self.scene.body(self.draft, body), self.direction);
        let (start, mut met, mut shield) = (actor.bounds(), Vec::new(), length);
        let mut region = Region::moving(start, direction * length);
        self.scene.scan(self.draft, &mut region, blockers_on(self.layers), |region, other| {
            let is_ahead = other.id != self.pusher && faces(start, direction, other.bounds());
            if is_ahead && actor.notices(other) && is_pushable(other, self.layers) {
                let gap = gap(start, direction, other.bounds());
                met.push((other.id, gap));
                if gap < shield && !other.is_circle && !actor.is_circle && shields(other, actor, direction) {
                    shield = gap;
                    region.shorten(Time::new(gap, length));
                }
            }
        });
        met.retain(|&(_, gap)| gap <= shield);
        let mut passed = self.riders(body, lists);
        passed.extend(met.iter().map(|&(other, _)| other));
        passed.sort_unstable();
        let (end, _) = self.plan(body, direction * shield, self.walk, &passed, lists);
        let room = direction.dot(end.min - start.min).max(0);
        Trial { room: if room < shield { room } else { length }, met }
    }

    /// Moves the chain as far as it can go. True if anything moved.
    pub(super) fn apply(&mut self, mut chain: Chain) -> bool {
        let lists = &mut Lists::default();
        chain.actors.sort_by_key(|&(body, _)| self.order(body));
        if self.try_to_move(&chain.actors, chain.room, lists).is_none() {
            // On a slope, or under a rider's ceiling, the real moves can fall short of the trials.
            let mut short = std::mem::take(&mut chain.room);
            while short - chain.room > 1 {
                let middle = chain.room.midpoint(short);
                match self.try_to_move(&chain.actors, middle, lists) {
                    Some(before) => {
                        self.undo(before);
                        chain.room = middle;
                    }
                    None => short = middle,
                }
            }
            self.try_to_move(&chain.actors, chain.room, lists);
        }
        chain.actors.iter().any(|&(_, slack)| slack < chain.room)
    }

    /// Furthest first, and in a stack from the bottom.
    fn order(&self, body: Body) -> impl Ord + use<> {
        let rect = self.scene.body(self.draft, body).bounds();
        (-self.direction.dot(rect.corner(-self.direction)), -rect.max.y, body)
    }

    /// Makes room for the pusher to go `length`, or else changes nothing.
    fn try_to_move(&mut self, actors: &[(Body, Units)], length: Units, lists: &mut Lists) -> Option<Before> {
        let mut before = Before::default();
        for &(body, slack) in actors.iter().filter(|&&(_, slack)| slack < length) {
            let left = length - slack - self.direction.dot(self.progress(body, &before));
            if left > 0 {
                self.move_with_riders(body, self.direction * left, &mut before, lists);
            }
            if self.direction.dot(self.progress(body, &before)) < length - slack {
                self.undo(before);
                return None;
            }
            let actor = self.draft.entry(self.scene.store, body);
            self.draft.put(Displaced { was_pushed: true, ..actor });
        }
        Some(before)
    }

    fn undo(&mut self, before: Before) {
        before.into_values().for_each(|actor| self.draft.put(actor));
    }

    fn progress(&self, body: Body, before: &Before) -> Point {
        let now = self.scene.body(self.draft, body).bounds();
        before.get(&body).map_or(Point::ZERO, |old| now.min - old.record.bounds().min)
    }

    fn move_with_riders(&mut self, body: Body, delta: Point, before: &mut Before, lists: &mut Lists) {
        let (start, mut riders) = (self.scene.body(self.draft, body).bounds(), self.riders(body, lists));
        // Uphill, the riders must get out of the way first.
        if !riders.is_empty() {
            riders.sort_unstable();
            let ride = self.plan(body, delta, self.walk, &riders, lists).0.min - start.min;
            let level = |rider: Body| {
                self.scene.body(self.draft, rider).bounds().max.y * if ride.y < 0 { 1 } else { -1 }
            };
            riders.sort_by_key(|&rider| (level(rider), self.order(rider)));
            if ride.y < 0 {
                riders.drain(..).for_each(|rider| self.carry(rider, ride, before, lists));
            }
        }
        let ride = self.displace(body, delta, self.walk, before, lists).min - start.min;
        riders.into_iter().for_each(|rider| self.carry(rider, ride, before, lists));
    }

    /// What has already been pushed or carried so far goes no further.
    fn carry(&mut self, rider: Body, ride: Point, before: &mut Before, lists: &mut Lists) {
        let gone = self.progress(rider, before);
        let left = Point::new(
            self.direction.x * self.direction.dot(ride - gone).max(0),
            if gone.y == 0 { ride.y } else { 0 },
        );
        self.displace(rider, left, Some(WalkOptions::default()), before, lists);
        let rider = self.draft.entry(self.scene.store, rider);
        self.draft.put(Displaced { was_carried: true, ..rider });
    }

    /// The actors that stand on one, and on those.
    fn riders(&mut self, body: Body, lists: &mut Lists) -> Vec<Body> {
        let (mut riders, mut carriers) = (Vec::new(), SmallVec::<[Body; 4]>::new());
        carriers.extend(self.carries.then_some(body));
        while let Some(id) = carriers.pop() {
            let (carrier, mut above) = (self.scene.body(self.draft, id), SmallVec::<[Body; 4]>::new());
            let [top, _] = carrier.bounds().grown(3).split(Axis::Y, carrier.bounds().min.y);
            self.scene.scan(self.draft, &mut Region::still(top), of_kind(Kind::Actor), |_, other| {
                let is_higher = other.bounds().max.y <= carrier.bounds().min.y;
                above.extend(
                    (is_higher && other.id != self.pusher && other.is_blocked_by(carrier))
                        .then_some(other.id),
                );
            });
            above.retain(|&mut rider| {
                support::of(self.scene, self.draft, rider, None, lists) == Some(Support::Actor(id))
            });
            riders.extend_from_slice(&above);
            carriers.extend(above);
        }
        riders
    }

    fn displace(
        &mut self,
        body: Body,
        delta: Point,
        walk: Option<WalkOptions>,
        before: &mut Before,
        lists: &mut Lists,
    ) -> Bounds {
        let mut actor = self.draft.entry(self.scene.store, body);
        before.entry(body).or_insert_with(|| actor.clone());
        let (end, sensors) = self.plan(body, delta, walk, &[], lists);
        actor.record.set_bounds(end);
        actor.sensors.extend_from_slice(sensors);
        self.draft.put(actor);
        end
    }

    /// Where an actor's move ends if it ignores the sorted bodies of `passed`, and the sensors on its way.
    pub(super) fn plan<'l>(
        &mut self,
        body: Body,
        delta: Point,
        walk: Option<WalkOptions>,
        passed: &[Body],
        lists: &'l mut Lists,
    ) -> (Bounds, &'l [Body]) {
        let response = if walk.is_some() { Response::Slide } else { Response::Stop };
        // It may be pushed before a solid has had its effect on it, and is then not yet inside that solid.
        let start = self.scene.body(self.draft, body).bounds();
        let coming =
            self.scene.solids.map(|it| it.ending_on(self.scene.store, body, start)).unwrap_or_default();
        let is_passed = |other: &Body| passed.binary_search(other).is_ok() || coming.contains(other);
        let mut respond = |other: Body| if is_passed(&other) { Response::Ignore } else { response };
        let policy = if passed.is_empty() && coming.is_empty() {
            Policy::Always(response)
        } else {
            Policy::Ask(&mut respond)
        };
        let pusher = (walk.is_some() && self.could_sink_into_pusher(body)).then_some(self.pusher);
        let mut mover = Mover::new(self.scene, self.draft, body, Rules::of(policy), lists);
        mover.near.pusher = pusher;
        match walk {
            _ if !mover.set_out(delta) => {}
            Some(options) if !mover.near.actor.is_circle => mover.walk(delta, options.for_pushed()),
            _ => mover.slide(delta, 0),
        }
        (mover.arrive().rect, &lists.log.sensors)
    }

    /// Whether an actor blocks a walking pusher that doesn't block it, as a plank over a hero's head may.
    fn could_sink_into_pusher(&self, body: Body) -> bool {
        let [actor, pusher] = [body, self.pusher].map(|id| self.scene.body(self.draft, id));
        self.scene.solids.is_none()
            && pusher.is_blocked_by(actor)
            && !actor.is_blocked_by(pusher)
            && !pusher.obstructs(actor.bounds(), actor.is_circle)
    }
}

/// Whether all that an actor could run into beyond `other` would meet `other` first. That keeps a long push linear.
fn shields(other: BodyRef<'_>, actor: BodyRef<'_>, direction: Point) -> bool {
    let (across, outer, inner) = (direction.major_axis().other(), other.bounds(), actor.bounds());
    outer.min[across] <= inner.min[across]
        && inner.max[across] <= outer.max[across]
        && actor.collides_with & !other.collides_with == 0
}
