//! Moving solids, which carry and push actors.
//!
//! Each moving solid is met in its own frame, where it stands still and the actor makes the difference of
//! their moves, so no speed skips anybody. Where the actor ends there is where it must go, as far as the
//! still world lets it.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::mover::{Arrival, Buffers, Mover};
use super::response::Policy;
use super::surroundings::Scope;
use super::walk::WalkOptions;
use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units::{self, Carry, RANGE};
use crate::exact::{Bounds, Point, Region};
use crate::index::{Candidate, Category, CategoryFilter, Index};
use crate::side::Side;
use crate::store::{Store, of_kind};

/// An actor that is still being pushed after this many rounds is caught between solids.
const MOST_PUSHES: usize = 8;

/// The actors that moving solids affected, each list in order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Shoved {
    carried: Vec<Body>,
    pushed: Vec<Body>,
    crushed: Vec<Body>,
}

impl Shoved {
    /// Those that rode on a moving solid.
    pub fn carried(&self) -> &[Body] {
        &self.carried
    }

    /// Those that a solid ran into.
    pub fn pushed(&self) -> &[Body] {
        &self.pushed
    }

    /// Those that had no room left. Each stays flush with the obstacle.
    pub fn crushed(&self) -> &[Body] {
        &self.crushed
    }
}

/// The solids of one call, in order of id, and the move of each.
#[derive(Default)]
pub(crate) struct MovingSolids {
    solids: Vec<Body>,
    deltas: Vec<Point>,
    carries: Vec<Carry>,
    /// The whole way of each, under its place in these lists.
    ways: Index,
}

impl MovingSolids {
    pub(crate) fn new(store: &Store, mut moves: Vec<(Body, (f64, f64))>) -> Result<Self> {
        moves.sort_by_key(|&(solid, _)| solid);
        let mut moving = Self::default();
        for (solid, delta) in moves {
            if moving.solids.last() == Some(&solid) {
                return Err(Error::invalid(solid, "it is given twice; give each solid one move"));
            }
            let (record, mut carry) = (&store[solid], store[solid].carry);
            let delta = carry.advance(delta);
            units::within(solid, record.extent().shifted(delta), RANGE)?;
            moving.ways.insert(
                Body::new(moving.solids.len(), 1),
                record.extent().swept(delta),
                Category::default(),
            );
            moving.solids.push(solid);
            moving.deltas.push(delta);
            moving.carries.push(carry);
        }
        Ok(moving)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Body, Point, Carry)> {
        (0..self.solids.len()).map(|at| (self.solids[at], self.deltas[at], self.carries[at]))
    }

    fn delta_of(&self, body: Body) -> Option<Point> {
        self.solids.binary_search(&body).ok().map(|index| self.deltas[index])
    }

    /// Visits each whose way a region reaches, with its move.
    fn scan(&self, mut region: Region, mut visit: impl FnMut(Body, Point)) {
        self.ways.scan(&mut region, CategoryFilter::ALL, |_, seen| {
            visit(self.solids[seen.body.slot()], self.deltas[seen.body.slot()]);
        });
    }
}

/// The actors that moving solids may affect, which are planned one at a time.
pub(crate) struct Turns {
    waiting: BTreeMap<Body, Option<Point>>,
    held_up: Vec<(Body, Option<Point>)>,
    shoved: Shoved,
}

impl Turns {
    pub(crate) fn new(store: &Store, moving: &MovingSolids, buffers: &mut Buffers) -> Self {
        Self { waiting: affected(store, moving, buffers), held_up: Vec::new(), shoved: Shoved::default() }
    }

    /// The next actor to move. One that is held up by another, which has yet to move, waits for that.
    pub(crate) fn next(
        &mut self,
        store: &Store,
        moving: &MovingSolids,
        buffers: &mut Buffers,
    ) -> Option<(Body, Arrival)> {
        while let Some((actor, ride)) = self.held_up.pop().or_else(|| self.waiting.pop_first()) {
            let fate = shove(store, actor, ride.unwrap_or_default(), moving, buffers);
            let mut blockers = buffers.log.hits.iter().filter_map(|hit| hit.body());
            if let Some(blocker) = blockers.find_map(|body| self.waiting.remove_entry(&body)) {
                self.held_up.extend([(actor, ride), blocker]);
                continue;
            }
            self.shoved.carried.extend(ride.map(|_| actor));
            self.shoved.pushed.extend(fate.pushed.then_some(actor));
            self.shoved.crushed.extend(fate.crushed.then_some(actor));
            if ride.is_some() || fate.pushed || fate.crushed {
                return Some((actor, fate.arrival));
            }
        }
        None
    }

    pub(crate) fn finish(self) -> Shoved {
        let mut shoved = self.shoved;
        [&mut shoved.carried, &mut shoved.pushed, &mut shoved.crushed]
            .into_iter()
            .for_each(|list| list.sort_unstable());
        shoved
    }
}

/// What became of one actor.
struct Fate {
    arrival: Arrival,
    pushed: bool,
    crushed: bool,
}

/// Each actor near a solid's way, with the move of the solid that it rides, if any. Actors that stand
/// on a riding actor ride too.
fn affected(store: &Store, moving: &MovingSolids, buffers: &mut Buffers) -> BTreeMap<Body, Option<Point>> {
    let mut actors = BTreeMap::new();
    let mut carriers: Vec<_> = moving.solids.iter().copied().zip(moving.deltas.iter().copied()).collect();
    let mut supports = BTreeMap::new();
    while let Some((carrier, delta)) = carriers.pop() {
        let record = &store[carrier];
        let way = if record.kind == Kind::Solid { delta } else { Point::ZERO };
        store.index().scan(
            &mut Region::moving(record.extent().grown(2), way),
            of_kind(Kind::Actor),
            |_, Candidate { body: actor, .. }| {
                let rider = &store[actor];
                if !rider.notices(record) || delta == Point::ZERO {
                    return;
                }
                let ride = actors.entry(actor).or_insert(None);
                if *supports.entry(actor).or_insert_with(|| support(store, actor, moving, buffers))
                    == Some(carrier)
                {
                    carriers.extend((rider.blocks && ride.is_none()).then_some((actor, delta)));
                    *ride = Some(delta);
                }
            },
        );
    }
    actors
}

/// The body under most of an actor's width. Of equals, a moving one wins, and then the lowest id.
fn support(store: &Store, actor: Body, moving: &MovingSolids, buffers: &mut Buffers) -> Option<Body> {
    let mut stretches = SmallVec::<[(Option<Body>, i64, i64); 8]>::new();
    Mover::new(store, actor, Policy::SLIDE, buffers).feel(|mover, contact, side| {
        if side == Side::Bottom {
            let stretch = contact.obstacle.primitive.contact(mover.rect, contact.normal());
            stretches.push((contact.obstacle.body, stretch.min.x, stretch.max.x));
        }
    });
    stretches.sort_unstable();
    let widths = stretches.chunk_by(|a, b| a.0 == b.0).map(|stretches| {
        let add = |(width, reached): (i64, i64), &(_, start, end): &(_, i64, i64)| {
            (width + (end - start.max(reached)).max(0), reached.max(end))
        };
        let (width, body) = (stretches.iter().fold((0, RANGE.min.x), add).0, stretches[0].0);
        let moves = body.and_then(|body| moving.delta_of(body)).is_some_and(|delta| delta != Point::ZERO);
        (-width, !moves, body)
    });
    widths.min()?.2
}

fn shove(store: &Store, actor: Body, ride: Point, moving: &MovingSolids, buffers: &mut Buffers) -> Fate {
    let mut mover = Mover::new(store, actor, Policy::SLIDE, buffers);
    let (mut pushed, mut spare) = (false, Buffers::default());
    if !mover.set_out(Point::ZERO) {
        let crushed = ends_inside(store, actor, mover.rect, moving);
        return Fate { arrival: mover.arrive(), pushed, crushed };
    }
    let start = mover.rect;
    let freed = start != store[actor].bounds();
    mover.near.restrict(Scope::Except(&moving.solids));
    mover.walk(ride, WalkOptions::default());
    for _ in 0..MOST_PUSHES {
        let before = mover.rect;
        let Some(push) = push_on(store, actor, start, before, moving, &mut spare, false) else { break };
        pushed = true;
        mover.walk(push, WalkOptions::default());
        if mover.rect == before {
            break;
        }
    }
    let crushed = pushed && push_on(store, actor, start, mover.rect, moving, &mut spare, true).is_some();
    let crushed = crushed || ends_inside(store, actor, mover.rect, moving);
    let pushed = pushed || (freed && ends_inside(store, actor, store[actor].bounds(), moving));
    Fate { arrival: mover.arrive(), pushed, crushed }
}

/// How much further an actor that goes from `start` to `end` must go to keep clear of the first moving
/// solid that it meets. With `firm`, one-way faces don't count: an actor with no room slips through them.
fn push_on(
    store: &Store,
    actor: Body,
    start: Bounds,
    end: Bounds,
    moving: &MovingSolids,
    buffers: &mut Buffers,
    firm: bool,
) -> Option<Point> {
    let mut first = None;
    moving.scan(Region::moving(start, end.min - start.min), |solid, delta| {
        let mut mover = Mover::new(store, actor, Policy::SLIDE, buffers);
        let relative = end.min - start.min - delta;
        mover.rect = start;
        mover.near.restrict(Scope::Only(solid));
        let Some(time) = mover.probe(start, relative, true) else { return };
        if firm && mover.log.contacts.iter().all(|contact| contact.obstacle.primitive.one_way.is_some()) {
            return;
        }
        mover.walk(relative, WalkOptions::default());
        let push = mover.rect.min + delta - end.min;
        if push != Point::ZERO && first.is_none_or(|(earliest, body, _)| (time, solid) < (earliest, body)) {
            first = Some((time, solid, push));
        }
    });
    first.map(|(_, _, push)| push)
}

/// Whether a box overlaps one of the moving solids where that ends.
fn ends_inside(store: &Store, actor: Body, rect: Bounds, moving: &MovingSolids) -> bool {
    let mut inside = false;
    moving.scan(Region::still(rect), |solid, delta| {
        inside |= store[actor].is_blocked_by(&store[solid]) && store[solid].obstructs(rect.shifted(-delta));
    });
    inside
}
