//! Pushing, for boxes and balls, and for a mover, a walker or an actor that a solid drives.
//!
//! ```text
//! +---+ +---+   +---+    |     A move that meets an actor which it may push is put aside. That actor
//! |-->| | 1 |   | 2 |    |     makes a move of its own along the normal, until it is out of the way, and
//! +---+ +---+   +---+    |     may push others in turn. Then the first move is planned again.
//! ```
//!
//! Each is a real move, so none can end inside anything. An actor that falls short is jammed, and is from then on
//! an obstacle in that direction. If the pusher thus gets less far than it pushed for, all is done once more, for just that far.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::log::Log;
use super::moving_solids::MovingSolids;
use super::nearby::{Found, Nearby};
use super::response::Policy;
use super::riders::riders;
use super::scene::{Displaced, Draft, Scene};
use super::step::{Goal, Mover, Thrust};
use super::travel::{MoveKind, travel};
use super::walk::WalkOptions;
use crate::body::Body;
use crate::exact::units::{REACH, Remainder};
use crate::exact::{Axis, Collider, Point, Time};
use crate::store::Store;

/// A pushed actor's own move is this many times as long as its pusher's, and ends once it is out of the way. So it
/// keeps pace along a wall that leans up to 60° across its way, and slips ever less along a squarer one.
const GAIN: f64 = 4.0;
/// An actor gives way at most this often in one chain, which bounds the work among many forks.
const MOST_PUSHES: u32 = 64;
/// A push at a slant counts as so many, since in a heap of balls each comes back by many ways.
const SLANTED_PUSH: u32 = 8;

/// The lists that a plan works in. They are kept from move to move, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Buffers {
    pub(super) found: Found,
    pub(crate) log: Log,
    pub(crate) draft: Draft,
}

/// What one attempt at the pusher's own move came to.
pub(super) struct Attempt {
    /// Where the pusher set out from.
    pub(super) start: Collider,
    /// The actors that must give way first. With none, the move stands.
    pub(super) thrusts: Vec<Thrust>,
    /// The options with which they are walked, if they are. One with another down than the pusher's never is.
    pub(super) walk: Option<WalkOptions>,
}

/// All that one pusher sets moving.
pub(super) struct Chain<'a> {
    pub(super) store: &'a Store,
    /// The solids that are moving, which pushed actors see where they end.
    pub(super) solids: Option<&'a MovingSolids>,
    pub(super) buffers: &'a mut Buffers,
    pub(super) pusher: Body,
    pub(super) layers: u32,
    pub(super) strain: Strain,
}

/// What has been asked of each actor so far.
#[derive(Default)]
pub(super) struct Strain {
    /// How often each has been pushed, and the directions in which it is jammed.
    pub(super) pushes: FxHashMap<Body, (u32, SmallVec<[Point; 2]>)>,
    /// The actors that are waiting for others to give way, so that a ring ends.
    pushing: FxHashSet<Body>,
    /// The lines up to which the pusher has asked for room.
    rooms: SmallVec<[Goal; 1]>,
}

impl Strain {
    /// An actor that is jammed in one direction is so for all within about 10° of that.
    pub(super) fn yields(&self, body: Body, direction: Point) -> bool {
        let is_alike = |jam: &Point| jam.dot(direction) as f64 > 0.985 * jam.length() * direction.length();
        let has_room =
            |(count, jams): &(u32, SmallVec<_>)| *count < MOST_PUSHES && !jams.iter().any(is_alike);
        self.pushes.get(&body).is_none_or(has_room) && !self.pushing.contains(&body)
    }

    fn note(&mut self, body: Body, direction: Point, is_jammed: bool) {
        let (count, jams) = self.pushes.entry(body).or_default();
        *count += if direction.is_slanted() { SLANTED_PUSH } else { 1 };
        jams.extend(is_jammed.then_some(direction));
    }
}

impl Chain<'_> {
    /// Makes the pusher's move, after all that must give way to it. `attempt` leaves its legs in the log.
    #[inline]
    pub(super) fn run(&mut self, mut attempt: impl FnMut(&mut Self) -> Attempt) {
        let mut route = None::<Vec<Point>>;
        self.buffers.draft.clear();
        loop {
            let Attempt { start, thrusts, walk } = attempt(self);
            if !thrusts.is_empty() {
                self.buffers.draft.place(self.store.body(self.pusher), start.bounds);
                self.answer(&thrusts, walk, route.as_deref());
            } else if route.is_none() && self.has_pushed_too_far() {
                route = Some(self.buffers.log.legs.iter().map(|leg| leg.0).collect());
                self.buffers.draft.clear();
                self.strain = Strain::default();
            } else {
                return;
            }
        }
    }

    /// Whether the move in the log falls short of any place that it made room for.
    #[inline]
    fn has_pushed_too_far(&self) -> bool {
        let Buffers { log, draft, .. } = &*self.buffers;
        let is_reached = |room: &Goal| log.legs.iter().any(|leg| room.normal.dot(leg.0) >= room.level);
        !self.strain.rooms.iter().all(is_reached) && draft.moved().next().is_some()
    }

    /// Makes actors give way, depth first, but no further than the pusher goes on its `route`, if that is known.
    #[inline(never)]
    fn answer(&mut self, thrusts: &[Thrust], walk: Option<WalkOptions>, route: Option<&[Point]>) {
        let (mut stack, mut longest) = (Vec::new(), 0.0);
        self.strain.pushing.insert(self.pusher);
        for thrust in thrusts {
            longest = thrust.rest.length().max(longest);
            if let Some(goal) = self.goal(thrust, route) {
                let distance = goal.shortfall(self.scene().body(thrust.body).collider());
                self.strain.rooms.push(Goal::beyond(thrust.pusher, goal.normal, distance));
                stack.push((thrust.body, goal, walk));
            }
        }
        while let Some(&(body, goal, walk)) = stack.last() {
            let walk = walk.filter(|_| self.store.frame(body) == self.store.frame(self.pusher));
            let thrusts = self.give_way(body, goal, walk, GAIN * longest);
            if thrusts.is_empty() {
                self.strain.pushing.remove(&body);
                stack.pop();
            } else {
                self.strain.pushing.insert(body);
                stack.extend(
                    thrusts.iter().filter_map(|thrust| Some((thrust.body, self.goal(thrust, None)?, walk))),
                );
            }
        }
    }

    /// The line beyond which an actor is out of its pusher's way. If it is there already, it is left as an obstacle.
    fn goal(&mut self, thrust: &Thrust, route: Option<&[Point]>) -> Option<Goal> {
        let (&Thrust { body, direction, pusher, rest }, pushed) =
            (thrust, self.scene().body(thrust.body).collider());
        // The pusher presses on only until it has slipped past.
        let aside = direction.turned() * direction.turned().dot(rest).signum();
        let radii = ((pushed.radius + pusher.radius) as f64 * aside.length()) as i64;
        let overlap = aside.dot(pushed.support(aside) - pusher.support(-aside)) + radii;
        let pressing = match aside.dot(rest) {
            slip if (0..slip).contains(&overlap) => Time::new(overlap, slip).at_least_of(rest),
            _ => rest,
        };
        let followed =
            route.and_then(|it| it.iter().map(|&corner| direction.dot(corner - pusher.corner())).max());
        let distance = direction.dot(pressing).min(followed.unwrap_or(i64::MAX));
        if distance <= 0 {
            self.strain.note(body, direction, true);
        }
        (distance > 0).then(|| Goal::beyond(pushed, direction, distance))
    }

    /// Moves an actor toward its goal, with its riders. Or else, gives the actors that must give way first.
    fn give_way(&mut self, body: Body, goal: Goal, walk: Option<WalkOptions>, longest: f64) -> Vec<Thrust> {
        let start = self.scene().body(body).collider();
        if goal.shortfall(start) <= 0 {
            return Vec::new();
        }
        let (kind, delta, riders) = match walk {
            Some(options) => {
                (MoveKind::Walk(options), goal.normal * goal.shortfall(start), self.riders(body))
            }
            None => {
                let (length, (x, y)) = (longest.min(REACH.max.x as f64), goal.normal.direction());
                let delta = Point::new((x * length).round() as i64, (y * length).round() as i64);
                (MoveKind::Plain { corner_nudge: 0 }, delta, Vec::new())
            }
        };
        let plan = |chain: &mut Self, passed: &[Body], layers: u32| {
            chain.plan(body, (kind, delta), Some(goal).filter(|_| walk.is_none()), passed, layers)
        };
        let (mut end, thrusts) = plan(self, &riders, self.layers);
        if !thrusts.is_empty() {
            return thrusts;
        }
        // Uphill the riders must get out of the way first, and one that can't holds their carrier back.
        let is_uphill = self.store.frame(body).local(end.corner() - start.corner()).y < 0;
        if !riders.is_empty() {
            if is_uphill {
                self.carry(body, &riders, start, end);
            }
            end = plan(self, &[], 0).0;
        }
        if end != start {
            self.commit(body, end).push = Some(goal.normal);
        }
        if !is_uphill {
            self.carry(body, &riders, start, end);
        }
        self.strain.note(body, goal.normal, goal.shortfall(end) > 0);
        Vec::new()
    }

    fn riders(&mut self, body: Body) -> Vec<Body> {
        let Buffers { found, log, draft } = &mut *self.buffers;
        let scene = Scene { store: self.store, draft, solids: self.solids };
        let riders = riders(scene, vec![(body, Point::ZERO)], &|_| None, (found, log)).into_iter();
        riders.map(|rider| rider.body).filter(|rider| !self.strain.pushing.contains(rider)).collect()
    }

    /// Walks riders by their carrier's move, the foremost first. What each was pushed itself counts toward that.
    fn carry(&mut self, carrier: Body, riders: &[Body], start: Collider, end: Collider) {
        let (ride, mut riders) = (end.corner() - start.corner(), riders.to_vec());
        let frame = self.store.frame(carrier);
        let forward = Point::new(frame.local(ride).x.signum(), if frame.local(ride).y < 0 { -1 } else { 1 });
        tiny_sort::unstable::sort_by_key(&mut riders, |&rider| {
            let bounds = frame.local(self.scene().body(rider).bounds());
            (-forward.y * bounds.max.y, -forward.x * bounds.corner(-forward).x, rider)
        });
        for rider in riders.into_iter().filter(|_| ride != Point::ZERO) {
            let gone = self.scene().body(rider).bounds().min - self.store[rider].bounds().min;
            let lag = end.corner() - self.store[carrier].bounds().min - gone;
            let delta = Axis::BOTH.map(|axis| lag[axis].clamp(ride[axis].min(0), ride[axis].max(0)));
            let walk = (MoveKind::Walk(WalkOptions::default()), Point::new(delta[0], delta[1]));
            let (end, _) = self.plan(rider, walk, None, &[], 0);
            self.commit(rider, end).was_carried = true;
        }
    }

    /// Where a pushed or carried actor's move ends, if it ignores `passed` and pushes `layers`.
    fn plan(
        &mut self,
        body: Body,
        (kind, delta): (MoveKind, Point),
        goal: Option<Goal>,
        passed: &[Body],
        layers: u32,
    ) -> (Collider, Vec<Thrust>) {
        let Buffers { found, log, draft } = &mut *self.buffers;
        let scene = Scene { store: self.store, draft, solids: self.solids };
        let [actor, pusher] = [body, self.pusher].map(|id| scene.body(id));
        // It may be pushed before a solid has had its effect on it, and is then not yet inside that solid.
        let mut passed = SmallVec::<[Body; 2]>::from_slice(passed);
        passed
            .extend(self.solids.into_iter().flat_map(|it| it.ending_on(self.store, body, actor.collider())));
        // What blocks the pusher must stay out of it, even if the pusher doesn't block.
        let could_sink = pusher.is_blocked_by(actor)
            && !actor.is_blocked_by(pusher)
            && !pusher.obstructs(actor.collider());
        let (yields, pusher) =
            (&|other, way| self.strain.yields(other, way), could_sink.then_some(self.pusher));
        let policy =
            Policy { push: layers, passed: &passed, yields, pusher, is_driven: true, ..Policy::SLIDE };
        let mut nearby = Nearby::new(scene, body, policy, found);
        let mut mover = Mover::new(&mut nearby, log);
        let (frame, start) = (mover.nearby.frame, mover.place());
        mover.goal =
            goal.map(|goal| Goal::beyond(mover.collider, frame.local(goal.normal), goal.shortfall(start)));
        mover.remainder = Remainder::default();
        let thrusts = travel(&mut mover, kind, frame.local(delta));
        (mover.place(), thrusts)
    }

    /// Puts in the draft the move that was planned last.
    fn commit(&mut self, body: Body, end: Collider) -> &mut Displaced {
        let displaced = self.buffers.draft.place(self.store.body(body), end.bounds);
        displaced.sensors.extend_from_slice(&self.buffers.log.sensors);
        displaced.legs.extend_from_slice(&self.buffers.log.legs);
        displaced
    }

    fn scene(&self) -> Scene<'_> {
        Scene::new(self.store, &self.buffers.draft)
    }
}
