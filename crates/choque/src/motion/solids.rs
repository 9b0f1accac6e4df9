//! Moving solids, which carry and push actors. The actors move one at a time, and `squeeze` plans each one's way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::escape;
use super::moving_solids::MovingSolids;
use super::nearby::Nearby;
use super::plan::Arrival;
use super::push::{Attempt, Buffers, Chain, Strain};
use super::response::Policy;
use super::resting::Resting;
use super::riders::{Rider, riders};
use super::scene::Scene;
use super::squeeze::{Blocker, Outcome, Squeeze};
use super::step::{Mover, Thrust};
use super::walk::WalkOptions;
use crate::body::{Body, Kind};
use crate::exact::{Collider, Point, Region};
use crate::side::Side;
use crate::store::{BodyRef, Store, of_kind};

/// What moving solids have done to actors. A list may name an actor more than once.
#[derive(Default)]
pub(crate) struct Shoves {
    pub(crate) carried: Vec<Body>,
    pub(crate) pushed: Vec<Body>,
    pub(crate) crushed: Vec<Body>,
    pub(crate) presses: Vec<Press>,
}

impl Shoves {
    pub(crate) fn add(&mut self, later: Self) {
        self.carried.extend(later.carried);
        self.pushed.extend(later.pushed);
        self.crushed.extend(later.crushed);
        self.presses.extend(later.presses);
    }
}

/// A surface that pushed or carried an actor, by its unit normal and its move in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Press {
    pub(crate) actor: Body,
    pub(crate) normal: (f64, f64),
    pub(crate) delta: (f64, f64),
}

/// The actors that moving solids may affect, which are planned and committed one at a time.
#[derive(Default)]
pub(crate) struct Queue {
    pub(crate) moving: MovingSolids,
    /// The velocity of a solid that turns, which the move of one step doesn't tell.
    velocity: Option<(f64, f64)>,
    /// The options `push` and `carry`.
    layers: u32,
    carries: bool,
    /// The actors that have yet to move, each with its ride.
    waiting: FxHashMap<Body, Option<Ride>>,
    /// All that waited at the start, the lowest id last.
    order: Vec<Body>,
    /// The actors that have been called, the next one last. One that another holds up goes after it.
    called: Vec<(Body, Option<Ride>)>,
    /// The actors that could push no further in a direction, so that a long row is not tried again for each in it.
    jammed: FxHashSet<(Body, Point)>,
    /// The move of each actor that has only ridden.
    rides: FxHashMap<Body, Point>,
    pub(crate) shoves: Shoves,
}

/// The move of what an actor rides on, and the normal of its floor.
type Ride = (Point, Point);

/// What the solids did to one actor.
#[derive(Default)]
struct Fate {
    arrival: Arrival,
    pushed: bool,
    crushed: bool,
    presses: Vec<((f64, f64), Point)>,
    /// The directions in which it ended up against an actor that would not give way.
    jams: Vec<Point>,
    /// The actors that must move first, the next one last. If there are any, the rest is void.
    first: Vec<Body>,
}

impl Queue {
    pub(crate) fn new(
        store: &Store,
        mut moving: MovingSolids,
        options: (u32, bool),
        buffers: &mut Buffers,
    ) -> Self {
        buffers.draft.clear();
        let (scene, mut near, mut riding) = (Scene::new(store, &buffers.draft), Vec::new(), Vec::new());
        let solids: Vec<_> = moving.iter().map(|it| (it.0, it.1)).filter(|it| it.1 != Point::ZERO).collect();
        for &(solid, delta) in &solids {
            let mut way = Region::moving(store[solid].extent().grown(2), delta);
            scene.scan(&mut way, of_kind(Kind::Actor), |_, actor| {
                near.extend(actor.notices(store.body(solid)).then_some(actor.id));
            });
        }
        if !near.is_empty() {
            moving.index_ways(store);
            let carriers = if options.1 { solids } else { Vec::new() };
            riding =
                riders(scene, carriers, &|it| moving.delta_of(it), (&mut buffers.found, &mut buffers.log));
        }
        Self { moving, ..Self::of(near.into_iter(), &riding, options) }
    }

    /// A queue whose solids are yet to be [set](Self::set_solids).
    pub(crate) fn of(
        near: impl Iterator<Item = Body>,
        riders: &[Rider],
        (layers, carries): (u32, bool),
    ) -> Self {
        let mut waiting: FxHashMap<_, _> = near.map(|actor| (actor, None)).collect();
        riders.iter().for_each(|rider| _ = waiting.insert(rider.body, Some((rider.ride, rider.normal))));
        let mut order: Vec<_> = waiting.keys().copied().collect();
        order.sort_unstable();
        order.reverse();
        Self { layers, carries, waiting, order, ..Self::default() }
    }

    /// Says how a solid that turns moves, as the next actor sees it.
    pub(crate) fn set_solids(&mut self, moving: MovingSolids, velocity: (f64, f64)) {
        (self.moving, self.velocity) = (moving, Some(velocity));
    }

    /// The actor that [`plan_next`](Self::plan_next) will plan.
    pub(crate) fn next_actor(&mut self) -> Option<Body> {
        let next = self.called.pop().or_else(|| self.first_waiting())?;
        self.called.push(next);
        Some(next.0)
    }

    /// Where the next actor goes, unless it stays or must wait. The actors that it pushes are in the draft.
    pub(crate) fn plan_next(&mut self, store: &Store, buffers: &mut Buffers) -> Option<Arrival> {
        let (actor, ride) = self.called.pop()?;
        let Fate { arrival, pushed, crushed, mut presses, jams, first } =
            self.fate(store, actor, ride.unwrap_or_default().0, buffers);
        if !first.is_empty() {
            self.called.push((actor, ride));
            self.called.extend(first.iter().filter_map(|body| self.waiting.remove_entry(body)));
            return None;
        }
        self.jammed.extend(jams.into_iter().map(|direction| (actor, direction)));
        self.rides.extend(ride.filter(|_| !(pushed || crushed)).map(|ride| (actor, ride.0)));
        presses.dedup();
        let (shoves, mut delta) = (&mut self.shoves, (0.0, 0.0));
        shoves.carried.extend(ride.map(|_| actor));
        shoves.pushed.extend(pushed.then_some(actor));
        shoves.crushed.extend(crushed.then_some(actor));
        for (normal, by) in ride.map(|(ride, normal)| (normal.direction(), ride)).into_iter().chain(presses) {
            delta = self.velocity.unwrap_or(by.to_pixels());
            shoves.presses.push(Press { actor, normal, delta });
        }
        for other in buffers.draft.moved() {
            shoves.carried.extend(other.was_carried.then_some(other.id));
            shoves.pushed.extend(other.push.map(|_| other.id));
            let normal = other.push.unwrap_or(store.frame(other.id).screen(Side::Top).outward()).direction();
            shoves.presses.push(Press { actor: other.id, normal, delta });
        }
        (ride.is_some() || pushed || crushed).then_some(arrival)
    }

    fn first_waiting(&mut self) -> Option<(Body, Option<Ride>)> {
        std::iter::from_fn(|| self.order.pop()).find_map(|body| self.waiting.remove_entry(&body))
    }

    fn fate(&self, store: &Store, actor: Body, ride: Point, buffers: &mut Buffers) -> Fate {
        let (solids, layers, strain) = (Some(&self.moving), self.layers, Strain::default());
        let (frame, mut fate, mut direction) = (store.frame(actor), Fate::default(), Point::ZERO);
        Chain { store, solids, buffers, pusher: actor, layers, strain }.run(
            |Chain { buffers, strain, .. }| {
                let policy = Policy {
                    push: layers,
                    yields: &|other, way| strain.yields(other, way),
                    is_driven: true,
                    ..Policy::SLIDE
                };
                let mut nearby =
                    Nearby::new(Scene::new(store, &buffers.draft), actor, policy, &mut buffers.found);
                let (mut mover, mut thrusts) = (Mover::new(&mut nearby, &mut buffers.log), Vec::new());
                mover.collider = frame.local(store[actor].collider());
                mover.nearby.look_ahead(mover.collider, mover.collider.bounds.swept(frame.local(ride)));
                let (is_free, start) = (mover.set_out(Point::ZERO), mover.place());
                // The furthest goes first, or a nearer one would take it for one that has moved.
                fate.first.extend(strain.pushes.keys().filter(|body| self.waiting.contains_key(body)));
                tiny_sort::unstable::sort_by_key(&mut fate.first, |&body| {
                    (direction.dot(store[body].bounds().min), body)
                });
                if !is_free {
                    fate.crushed = self.ends_inside(store, actor, start);
                } else if fate.first.is_empty() {
                    thrusts.extend(self.squeeze(&mut mover, ride, &mut fate));
                }
                mover.arrive();
                fate.arrival = Arrival::of(&mover, Resting::default());
                direction = thrusts.first().map_or(direction, |thrust| thrust.direction);
                Attempt {
                    start,
                    thrusts,
                    walk: (self.carries && frame.local(direction).y == 0).then(WalkOptions::default),
                }
            },
        );
        fate
    }

    /// Takes a free actor through the call's time, unless another must give way or move first.
    fn squeeze(&self, mover: &mut Mover<'_, '_>, ride: Point, fate: &mut Fate) -> Option<Thrust> {
        let (Nearby { scene, actor, policy, .. }, start) = (&*mover.nearby, mover.place());
        let (scene, actor, policy) = (*scene, actor.id, *policy);
        let run = |passes: &dyn Fn(BodyRef<'_>) -> bool| {
            Squeeze::new(scene, &self.moving, actor, start, passes).run(ride)
        };
        let mut outcome = run(&|_| false);
        fate.first
            .extend(outcome.blockers.iter().map(|it| it.body).find(|body| self.waiting.contains_key(body)));
        if !fate.first.is_empty() {
            return None;
        }
        // Riders that have moved stand where they end, which on a fast lift may be on another's way there.
        let is_fellow = |other: BodyRef<'_>| self.rides.get(&other.id) == Some(&ride);
        if outcome.blockers.iter().any(|it| is_fellow(scene.body(it.body))) {
            let end = start.shifted(ride);
            let past = run(&|other| is_fellow(other) && !other.obstructs(end));
            outcome = if !past.crushed && past.end() == end { past } else { outcome };
        }
        let yields = |other: BodyRef<'_>, way: Point| {
            policy.pushes(other) && (policy.yields)(other.id, way) && !self.jammed.contains(&(other.id, way))
        };
        if let Some(&Blocker { body, direction, at }) =
            outcome.blockers.iter().find(|it| yields(scene.body(it.body), it.direction))
        {
            let ways = run(&|other| yields(other, direction))
                .path
                .into_iter()
                .map(|place| place.corner() - at.corner());
            return Some(Thrust {
                body,
                direction,
                pusher: at,
                rest: ways.max_by_key(|&way| direction.dot(way))?,
            });
        }
        if outcome.crushed && start.is_round() {
            self.free_ball(scene, actor, &mut outcome);
        }
        let stored = scene.store[actor].collider();
        // One that started inside a solid has been pushed out of it.
        let left =
            (start != stored).then(|| self.moving.ending_on(scene.store, actor, stored).pop()).flatten();
        let way_out = left.and_then(|solid| self.moving.delta_of(solid));
        fate.presses = std::mem::take(&mut outcome.presses);
        fate.presses.extend(way_out.map(|delta| ((start.corner() - stored.corner()).direction(), delta)));
        (fate.pushed, fate.crushed) = (outcome.pushed || left.is_some(), outcome.crushed);
        let is_jam = |it: &&Blocker| it.at == outcome.end() && policy.pushes(scene.body(it.body));
        fate.jams = outcome.blockers.iter().filter(is_jam).map(|it| it.direction).collect();
        for place in outcome.path {
            let delta = mover.nearby.frame.local(place).corner() - mover.collider.corner();
            // Looking finds the sensors on the way.
            mover.nearby.look_along(mover.collider, delta, 1);
            mover.go(delta);
        }
        None
    }

    /// Before a ball is called crushed, it is freed as if it had started inside.
    fn free_ball(&self, scene: Scene<'_>, ball: Body, outcome: &mut Outcome) {
        let (scene, found) = (Scene { solids: Some(&self.moving), ..scene }, &mut Default::default());
        let frame = scene.store.frame(ball);
        // One that a solid has passed right through is free, but was crushed.
        if self.ends_inside(scene.store, ball, outcome.end())
            && let Some(freed) = escape::from_inside(
                &mut Nearby::new(scene, ball, Policy::SLIDE, found),
                frame.local(outcome.end()),
                &|_| true,
            )
        {
            outcome.path.push(frame.screen(freed));
            outcome.crushed = false;
        }
    }

    /// Whether an actor at some place overlaps one of the moving solids where that ends.
    fn ends_inside(&self, store: &Store, actor: Body, place: Collider) -> bool {
        !self.moving.ending_on(store, actor, place).is_empty()
    }
}
