//! Moving solids, which carry and push actors. The actors take turns, and `squeeze` plans each one's.

use rustc_hash::{FxHashMap, FxHashSet};

use super::escape;
use super::moving_solids::MovingSolids;
use super::nearby::Nearby;
use super::plan::Arrival;
use super::push::{Attempt, Buffers, Chain, Strain};
use super::response::Policy;
use super::resting::Resting;
use super::riders::riders;
use super::scene::Scene;
use super::squeeze::{Blocker, Outcome, Squeeze};
use super::step::{Mover, Thrust};
use super::walk::WalkOptions;
use crate::body::{Body, Kind};
use crate::exact::{Collider, Point, Region};
use crate::store::{BodyRef, Store, of_kind};

/// The actors that moving solids may affect, which are planned and committed one at a time.
pub(crate) struct Turns {
    pub(crate) moving: MovingSolids,
    /// The options `push` and `carry`.
    layers: u32,
    carries: bool,
    /// The actors that have yet to move, each with the move of what it rides.
    waiting: FxHashMap<Body, Option<Point>>,
    /// All that waited at the start, the lowest id last.
    order: Vec<Body>,
    /// The actors whose turn has come, the next one last. One that another holds up goes after it.
    called: Vec<(Body, Option<Point>)>,
    /// The actors that could push no further in a direction, so that a long row is not tried again for each in it.
    jammed: FxHashSet<(Body, Point)>,
    /// The ride of each actor that has had its turn on one.
    rides: FxHashMap<Body, Point>,
    pub(crate) carried: Vec<Body>,
    pub(crate) pushed: Vec<Body>,
    pub(crate) crushed: Vec<Body>,
}

/// What came of one actor's turn.
#[derive(Default)]
struct Fate {
    arrival: Arrival,
    pushed: bool,
    crushed: bool,
    /// The directions in which it ended up against an actor that would not give way.
    jams: Vec<Point>,
    /// The actors that must have their turns first, the next one last. If there are any, the rest is void.
    first: Vec<Body>,
}

impl Turns {
    pub(crate) fn new(
        store: &Store,
        mut moving: MovingSolids,
        (layers, carries): (u32, bool),
        buffers: &mut Buffers,
    ) -> Self {
        buffers.draft.clear();
        let (scene, mut waiting) = (Scene::new(store, &buffers.draft), FxHashMap::default());
        let solids: Vec<_> = moving.iter().map(|it| (it.0, it.1)).filter(|it| it.1 != Point::ZERO).collect();
        for &(solid, delta) in &solids {
            let mut way = Region::moving(store[solid].extent().grown(2), delta);
            scene.scan(&mut way, of_kind(Kind::Actor), |_, actor| {
                waiting.extend(actor.notices(store.body(solid)).then_some((actor.id, None)));
            });
        }
        if !waiting.is_empty() {
            moving.index_ways(store);
            let carriers = if carries { solids } else { Vec::new() };
            let riders = riders(scene, carriers, Some(&moving), (&mut buffers.found, &mut buffers.log));
            waiting.extend(riders.into_iter().map(|(rider, ride)| (rider, Some(ride))));
        }
        let mut order: Vec<_> = waiting.keys().copied().collect();
        order.sort_unstable_by(|a, b| b.cmp(a));
        let (called, jammed, rides, carried, pushed, crushed) = Default::default();
        Self { moving, layers, carries, waiting, order, called, jammed, rides, carried, pushed, crushed }
    }

    /// The next actor to move, and where to. The actors that it pushes are in the draft.
    pub(crate) fn next(&mut self, store: &Store, buffers: &mut Buffers) -> Option<(Body, Arrival)> {
        while let Some((actor, ride)) = self.called.pop().or_else(|| self.first_waiting()) {
            let Fate { arrival, pushed, crushed, jams, first } =
                self.turn(store, actor, ride.unwrap_or_default(), buffers);
            if !first.is_empty() {
                self.called.push((actor, ride));
                self.called.extend(first.iter().filter_map(|body| self.waiting.remove_entry(body)));
                continue;
            }
            self.jammed.extend(jams.into_iter().map(|direction| (actor, direction)));
            self.rides.extend(ride.filter(|_| !(pushed || crushed)).map(|ride| (actor, ride)));
            self.carried.extend(ride.map(|_| actor));
            self.pushed.extend(pushed.then_some(actor));
            self.crushed.extend(crushed.then_some(actor));
            for other in buffers.draft.moved() {
                self.carried.extend(other.was_carried.then_some(other.id));
                self.pushed.extend(other.was_pushed.then_some(other.id));
            }
            if ride.is_some() || pushed || crushed {
                return Some((actor, arrival));
            }
        }
        None
    }

    fn first_waiting(&mut self) -> Option<(Body, Option<Point>)> {
        std::iter::from_fn(|| self.order.pop()).find_map(|body| self.waiting.remove_entry(&body))
    }

    fn turn(&self, store: &Store, actor: Body, ride: Point, buffers: &mut Buffers) -> Fate {
        let (solids, layers, strain) = (Some(&self.moving), self.layers, Strain::default());
        let (mut fate, mut direction) = (Fate::default(), Point::ZERO);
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
                mover.collider = store[actor].collider();
                mover.nearby.look_ahead(mover.collider, mover.collider.bounds.swept(ride));
                let (is_free, start) = (mover.set_out(Point::ZERO), mover.collider);
                // The furthest goes first, or a nearer one would take it for one that has had its turn.
                fate.first.extend(strain.pushes.keys().filter(|body| self.waiting.contains_key(body)));
                fate.first.sort_unstable_by_key(|&body| (direction.dot(store[body].bounds().min), body));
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
                    walk: (self.carries && direction.y == 0).then(WalkOptions::default),
                }
            },
        );
        fate
    }

    /// Takes a free actor through the call's time, unless another must give way or have its turn first.
    fn squeeze(&self, mover: &mut Mover<'_, '_>, ride: Point, fate: &mut Fate) -> Option<Thrust> {
        let (Nearby { scene, actor, policy, .. }, start) = (&*mover.nearby, mover.collider);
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
        // Riders that have had their turn stand where they end, which on a fast lift may be on another's way there.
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
        fate.pushed = outcome.pushed || (start != stored && self.ends_inside(scene.store, actor, stored));
        fate.crushed = outcome.crushed;
        let is_jam = |it: &&Blocker| it.at == outcome.end() && policy.pushes(scene.body(it.body));
        fate.jams = outcome.blockers.iter().filter(is_jam).map(|it| it.direction).collect();
        for place in outcome.path {
            let delta = place.corner() - mover.collider.corner();
            // Looking finds the sensors on the way.
            mover.nearby.look_along(mover.collider, delta, 1);
            mover.go(delta);
        }
        None
    }

    /// Before a ball is called crushed, it is freed as if it had started inside.
    fn free_ball(&self, scene: Scene<'_>, ball: Body, outcome: &mut Outcome) {
        let (scene, found) = (Scene { solids: Some(&self.moving), ..scene }, &mut Default::default());
        // One that a solid has passed right through is free, but was crushed.
        if self.ends_inside(scene.store, ball, outcome.end())
            && let Some(freed) = escape::from_inside(
                &mut Nearby::new(scene, ball, Policy::SLIDE, found),
                outcome.end(),
                &|_| true,
            )
        {
            outcome.path.push(freed);
            outcome.crushed = false;
        }
    }

    /// Whether an actor at some place overlaps one of the moving solids where that ends.
    fn ends_inside(&self, store: &Store, actor: Body, place: Collider) -> bool {
        !self.moving.ending_on(store, actor, place).is_empty()
    }
}
