//! Moving solids, which carry and push actors. The actors take turns, and `squeeze` plans each one's.

use rustc_hash::{FxHashMap, FxHashSet};

use super::mover::{Arrival, Buffers, Lists, MOST_IMPACTS, Mover};
use super::moving_solids::MovingSolids;
use super::push::{Push, Trial, gap};
use super::push_round::way_out;
use super::scene::Scene;
use super::squeeze::{Outcome, Squeeze};
use super::support::{self, Support};
use super::surroundings::{Rules, faces, is_pushable};
use super::walk::WalkOptions;
use crate::body::{Body, Kind};
use crate::exact::{Bounds, Point, Region};
use crate::index::Candidate;
use crate::store::{BodyRef, Store, of_kind};

/// The options of [`World::move_solids_with`](crate::World::move_solids_with).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct SolidsOptions {
    push: u32,
    carry: bool,
}

impl SolidsOptions {
    /// Riders are carried, and no actor pushes another.
    pub fn new() -> Self {
        Self { push: 0, carry: true }
    }

    /// Lets pushed and carried actors push the blocking actors on these layers in turn.
    pub fn push(self, layers: u32) -> Self {
        Self { push: layers, ..self }
    }

    /// Whether actors ride on what they stand on. Turn it off for a game that is seen from above.
    pub fn carry(self, carry: bool) -> Self {
        Self { carry, ..self }
    }
}

impl Default for SolidsOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// The actors that moving solids affected, each list in order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shoved {
    carried: Vec<Body>,
    pushed: Vec<Body>,
    crushed: Vec<Body>,
}

impl Shoved {
    /// Those that rode on a moving solid, or on an actor that was carried or pushed.
    pub fn carried(&self) -> &[Body] {
        &self.carried
    }

    /// Those that a solid ran into, or that such an actor pushed in turn.
    pub fn pushed(&self) -> &[Body] {
        &self.pushed
    }

    /// Those that had no room left. Each stays flush with the obstacle.
    pub fn crushed(&self) -> &[Body] {
        &self.crushed
    }
}

/// The actors that moving solids may affect, which are planned and committed one at a time.
pub(crate) struct Turns {
    pub(crate) moving: MovingSolids,
    options: SolidsOptions,
    /// Those that have yet to move, each with the move of what it rides.
    waiting: FxHashMap<Body, Option<Point>>,
    /// All that waited at the start, the lowest id last.
    order: Vec<Body>,
    /// Those whose turn has come, the next one last. One that another holds up goes after it.
    called: Vec<(Body, Option<Point>)>,
    /// Those that could push no further in a direction, so that a long row is not tried again for each in it.
    jammed: FxHashSet<(Body, Point)>,
    shoved: Shoved,
}

impl Turns {
    pub(crate) fn new(
        store: &Store,
        mut moving: MovingSolids,
        options: SolidsOptions,
        buffers: &mut Buffers,
    ) -> Self {
        let waiting = affected(store, &moving, options.carry, buffers);
        if !waiting.is_empty() {
            moving.index_ways(store);
        }
        let mut order: Vec<_> = waiting.keys().copied().collect();
        order.sort_unstable();
        order.reverse();
        Self {
            moving,
            options,
            waiting,
            order,
            called: Vec::new(),
            jammed: FxHashSet::default(),
            shoved: Shoved::default(),
        }
    }

    /// The next actor to move, and where to. Those that it pushes are in the draft.
    pub(crate) fn next(&mut self, store: &Store, buffers: &mut Buffers) -> Option<(Body, Arrival)> {
        while let Some((actor, ride)) = self.called.pop().or_else(|| self.first_waiting()) {
            buffers.draft.clear();
            let (arrival, pushed, crushed) = match self.shove(store, actor, ride.unwrap_or_default(), buffers)
            {
                Ok(fate) => fate,
                Err(first) => {
                    self.called.push((actor, ride));
                    self.called.extend(first.iter().filter_map(|body| self.waiting.remove_entry(body)));
                    continue;
                }
            };
            self.shoved.carried.extend(ride.map(|_| actor));
            self.shoved.pushed.extend(pushed.then_some(actor));
            self.shoved.crushed.extend(crushed.then_some(actor));
            for other in buffers.draft.moved() {
                self.shoved.carried.extend(other.was_carried.then_some(other.id));
                self.shoved.pushed.extend(other.was_pushed.then_some(other.id));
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

    pub(crate) fn into_shoved(self) -> Shoved {
        let mut shoved = self.shoved;
        for list in [&mut shoved.carried, &mut shoved.pushed, &mut shoved.crushed] {
            list.sort_unstable();
            list.dedup();
        }
        shoved
    }

    /// Where an actor ends, and whether it was pushed and crushed. Or else, the actors that must move first.
    fn shove(
        &mut self,
        store: &Store,
        actor: Body,
        ride: Point,
        buffers: &mut Buffers,
    ) -> Result<(Arrival, bool, bool), Vec<Body>> {
        let mut mover =
            Mover::new(Scene::of(store), &mut buffers.draft, actor, Rules::SLIDE, &mut buffers.lists);
        if !mover.set_out(Point::ZERO) {
            return Ok((mover.arrive(), false, self.ends_inside(store, actor, mover.rect)));
        }
        let (start, mut tried) = (mover.rect, Vec::new());
        let mut outcome = loop {
            let outcome = Squeeze::new(store, mover.near.draft, &self.moving, actor, start).run(ride);
            if let Some(first) =
                outcome.blockers.iter().find(|blocker| self.waiting.contains_key(&blocker.body))
            {
                return Err(vec![first.body]);
            }
            let gives_way = |blocker: &&Blocker| {
                is_pushable(store.body(blocker.body), self.options.push)
                    && !tried.contains(&blocker.direction)
                    && tried.len() < MOST_IMPACTS
            };
            let Some(&blocker) = outcome.blockers.iter().find(gives_way) else { break outcome };
            tried.push(blocker.direction);
            self.push_others(&mut mover, ride, blocker)?;
        };
        if outcome.crushed && ride != Point::ZERO && !outcome.blockers.is_empty() {
            outcome = self.ride_past_fellows(&mover, ride).unwrap_or(outcome);
        }
        if outcome.crushed && mover.near.actor.is_circle {
            self.free_ball(&mut mover, &mut outcome);
        }
        let stored = store[actor].bounds();
        let pushed = outcome.pushed || (start != stored && self.ends_inside(store, actor, stored));
        mover.follow(&outcome.path);
        mover.remainder.drop_along(outcome.held);
        Ok((mover.arrive(), pushed, outcome.crushed))
    }

    /// Riders that have had their turn already stand where they end, which on a fast lift may be on another's way
    /// there. They crush nobody whose own end is free.
    fn ride_past_fellows(&self, rider: &Mover<'_, '_>, ride: Point) -> Option<Outcome> {
        let (store, actor, end) = (rider.near.scene.store, rider.near.actor, rider.rect.shifted(ride));
        let is_passed = |other: BodyRef<'_>| {
            other.kind == Kind::Actor
                && !other.bounds().overlaps(end)
                && self.shoved.carried.contains(&other.id)
        };
        let squeeze = Squeeze::new(store, rider.near.draft, &self.moving, actor.id, rider.rect);
        Some(squeeze.passing(&is_passed).run(ride)).filter(|it| !it.crushed && it.path.last() == Some(&end))
    }

    /// Before a ball is called crushed, it is freed as if it had started inside.
    fn free_ball(&self, ball: &mut Mover<'_, '_>, outcome: &mut Outcome) {
        let (scene, lists) = (Scene { solids: Some(&self.moving), ..ball.near.scene }, &mut Lists::default());
        let mut freed = Mover::new(scene, ball.near.draft, ball.near.actor.id, Rules::SLIDE, lists);
        freed.rect = outcome.path[outcome.path.len() - 1];
        // One that a solid has passed right through is free, but was crushed.
        if self.ends_inside(scene.store, freed.near.actor.id, freed.rect) && freed.set_out(Point::ZERO) {
            outcome.path.push(freed.rect);
            outcome.crushed = false;
        }
    }

    /// Pushes the actors that one faces, as far as it would go if they were not there.
    fn push_others(
        &mut self,
        mover: &mut Mover<'_, '_>,
        ride: Point,
        blocker: Blocker,
    ) -> Result<(), Vec<Body>> {
        let (store, pusher, start) = (mover.near.scene.store, mover.near.actor.id, mover.rect);
        let (Blocker { direction, at, .. }, layers) = (blocker, self.options.push);
        let squeeze = Squeeze::new(store, mover.near.draft, &self.moving, pusher, start);
        let is_round = store[pusher].is_circle || store[blocker.body].is_circle;
        let is_passed = |other: BodyRef<'_>| match is_round {
            true => other.id == blocker.body,
            false => is_pushable(other, layers) && faces(at, direction, other.bounds()),
        };
        let Outcome { path, .. } = squeeze.passing(&is_passed).run(ride);
        let scene = Scene { store, solids: Some(&self.moving) };
        let room = path.iter().map(|rect| direction.dot(rect.min - start.min)).fold(0, i64::max);
        let (way, mut met) = (path.iter().fold(start, |way, &rect| way.hull(rect)), Vec::new());
        scene.scan(mover.near.draft, &mut Region::still(way), of_kind(Kind::Actor), |_, other| {
            let is_met = other.id != pusher && is_passed(other) && mover.near.actor.notices(other);
            met.extend(is_met.then(|| (other.id, gap(start, direction, other.bounds()))));
        });
        let walk = (direction.y == 0).then(WalkOptions::default);
        let carries = self.options.carry && walk.is_some();
        let mut push = Push { scene, draft: mover.near.draft, pusher, direction, layers, walk, carries };
        let (mut first, mut is_jammed) = (Vec::new(), false);
        if is_round {
            push.shove(blocker.body, way_out(path[path.len() - 1].min - at.min, -direction, false));
        } else {
            let chain = push.chain(Trial { room, met }, |body| self.jammed.contains(&(body, direction)));
            first.extend(
                chain.actors.iter().map(|&(body, _)| body).filter(|body| self.waiting.contains_key(body)),
            );
            is_jammed = chain.room < room;
            if first.is_empty() {
                push.apply(chain);
            }
        }
        first.extend(push.draft.moved().map(|moved| moved.id).filter(|body| self.waiting.contains_key(body)));
        // The furthest goes first, or a nearer one would take it for one that has had its turn.
        first.sort_unstable_by_key(|&body| (direction.dot(store[body].bounds().min), body));
        self.jammed.extend((is_jammed && first.is_empty()).then_some((pusher, direction)));
        if first.is_empty() { Ok(()) } else { Err(first) }
    }

    /// Whether a box overlaps one of the moving solids where that ends.
    fn ends_inside(&self, store: &Store, actor: Body, rect: Bounds) -> bool {
        !self.moving.ending_on(store, actor, rect).is_empty()
    }
}

/// An actor that was in another's way.
#[derive(Clone, Copy)]
pub(super) struct Blocker {
    pub(super) body: Body,
    /// The direction in which it was met: one unit along an axis, unless either is a ball.
    pub(super) direction: Point,
    /// Where the other was then.
    pub(super) at: Bounds,
}

/// Each actor near a solid's way, with the move of the solid that it rides, if any. Actors that stand
/// on a riding actor ride too.
fn affected(
    store: &Store,
    moving: &MovingSolids,
    carries: bool,
    buffers: &mut Buffers,
) -> FxHashMap<Body, Option<Point>> {
    let (mut actors, mut supports) = (FxHashMap::default(), FxHashMap::default());
    let mut carriers: Vec<_> = moving.iter().map(|(solid, delta, _)| (solid, delta)).collect();
    carriers.retain(|&(_, delta)| delta != Point::ZERO);
    buffers.draft.clear();
    while let Some((id, delta)) = carriers.pop() {
        let carrier = store.body(id);
        let (way, support) = match carrier.kind {
            Kind::Solid => (delta, Support::Solids(delta)),
            _ => (Point::ZERO, Support::Actor(id)),
        };
        let mut region = Region::moving(carrier.extent().grown(2), way);
        store.index().scan_near(&mut region, of_kind(Kind::Actor), |_, Candidate { body, .. }| {
            if !store.body(body).notices(carrier) {
                return;
            }
            let ride = actors.entry(body).or_insert(None);
            let under =
                || support::of(Scene::of(store), &mut buffers.draft, body, Some(moving), &mut buffers.lists);
            if carries && ride.is_none() && *supports.entry(body).or_insert_with(under) == Some(support) {
                carriers.extend(store[body].blocks.then_some((body, delta)));
                *ride = Some(delta);
            }
        });
    }
    actors
}
