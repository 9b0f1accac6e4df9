//! Moving solids, which carry and push actors.
//!
//! Each moving solid is met in its own frame, where it stands still and the actor makes the difference of
//! their moves, so no speed skips anybody. Where the actor ends there is where it must go, as far as the
//! still world lets it.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::mover::{Arrival, Lists, Mover};
use super::response::Policy;
use super::surroundings::Scope;
use super::walk::Aids;
use crate::exact::units::{self, Carry, RANGE};
use crate::exact::{Beam, Bounds, Point};
use crate::index::{Sighting, Wanted};
use crate::{Body, Error, Kind, Result, Side, Vector, World};

/// An actor that is still being pushed after this many rounds is caught between solids.
const MOST_PUSHES: usize = 8;

/// The actors that moving solids affected, each list in order of id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
struct Fleet {
    solids: Vec<Body>,
    deltas: Vec<Point>,
    carries: Vec<Carry>,
}

impl Fleet {
    fn delta_of(&self, body: Body) -> Option<Point> {
        self.solids.binary_search(&body).ok().map(|index| self.deltas[index])
    }
}

/// What became of one actor.
struct Fate {
    arrival: Arrival,
    pushed: bool,
    crushed: bool,
}

impl World {
    /// Moves solids, such as lifts, all at once. Each completes its move, whatever is in the way.
    ///
    /// An actor is carried by the solid under most of its width, and pushed by any that runs into it, but
    /// never into or through anything else.
    pub fn move_solids(&mut self, solids: &[Body], deltas: &[impl Vector]) -> Result<Shoved> {
        self.check_moves(Kind::Solid, solids, deltas)?;
        let fleet =
            self.fleet(solids.iter().zip(deltas).map(|(&solid, delta)| (solid, delta.xy())).collect())?;
        let mut lists = self.scratch.take();
        let actors = self.affected(&fleet, &mut lists);
        // While the actors are dealt with, the index finds each solid anywhere on its way.
        let is_contested = !actors.is_empty();
        for (&solid, &delta) in fleet.solids.iter().zip(&fleet.deltas).filter(|_| is_contested) {
            self.refile(solid, delta);
        }
        let shoved = self.shove_all(actors, &fleet, &mut lists);
        for ((&solid, &delta), &carry) in fleet.solids.iter().zip(&fleet.deltas).zip(&fleet.carries) {
            if is_contested {
                self.refile(solid, Point::ZERO);
            }
            self.place(solid, self.records[solid.0].bounds().shifted(delta), carry);
        }
        self.scratch.give_back(lists);
        Ok(shoved)
    }

    fn fleet(&self, mut moves: Vec<(Body, (f64, f64))>) -> Result<Fleet> {
        moves.sort_by_key(|&(solid, _)| solid);
        let mut fleet = Fleet { solids: Vec::new(), deltas: Vec::new(), carries: Vec::new() };
        for (solid, delta) in moves {
            if fleet.solids.last() == Some(&solid) {
                return Err(Error::invalid(solid, "it is given twice; give each solid one move"));
            }
            let (record, mut carry) = (&self.records[solid.0], self.records[solid.0].carry);
            let delta = carry.advance(delta);
            units::within(solid, record.extent().shifted(delta), RANGE)?;
            fleet.solids.push(solid);
            fleet.deltas.push(delta);
            fleet.carries.push(carry);
        }
        Ok(fleet)
    }

    /// Each actor near a solid's way, with the move of the solid that it rides, if any. Actors that stand
    /// on a riding actor ride too.
    fn affected(&self, fleet: &Fleet, lists: &mut Lists) -> BTreeMap<Body, Option<Point>> {
        let mut actors = BTreeMap::new();
        let mut carriers: Vec<_> = fleet.solids.iter().copied().zip(fleet.deltas.iter().copied()).collect();
        let mut supports = BTreeMap::new();
        while let Some((carrier, delta)) = carriers.pop() {
            let record = &self.records[carrier.0];
            let way = if record.kind == Kind::Solid { delta } else { Point::ZERO };
            self.index.scan(
                &mut Beam::moving(record.extent().grown(2), way),
                Wanted::kind(Kind::Actor),
                |_, Sighting { body: actor, .. }| {
                    let rider = &self.records[actor.0];
                    if !rider.notices(record) || delta == Point::ZERO {
                        return;
                    }
                    let ride = actors.entry(actor).or_insert(None);
                    if *supports.entry(actor).or_insert_with(|| self.support(actor, fleet, lists))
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
    fn support(&self, actor: Body, fleet: &Fleet, lists: &mut Lists) -> Option<Body> {
        let mut stretches = SmallVec::<[(Option<Body>, i64, i64); 8]>::new();
        Mover::new(self, actor, Policy::SLIDE, lists).feel(|mover, contact, side| {
            if side == Side::Bottom {
                let stretch = contact.obstacle.piece.contact(mover.rect, contact.normal());
                stretches.push((contact.obstacle.body, stretch.min.x, stretch.max.x));
            }
        });
        stretches.sort_unstable();
        let widths = stretches.chunk_by(|a, b| a.0 == b.0).map(|stretches| {
            let add = |(width, reached): (i64, i64), &(_, start, end): &(_, i64, i64)| {
                (width + (end - start.max(reached)).max(0), reached.max(end))
            };
            let (width, body) = (stretches.iter().fold((0, RANGE.min.x), add).0, stretches[0].0);
            let moves = body.and_then(|body| fleet.delta_of(body)).is_some_and(|delta| delta != Point::ZERO);
            (-width, !moves, body)
        });
        widths.min()?.2
    }

    /// An actor that is held up by another, which has yet to move, waits for its turn.
    fn shove_all(
        &mut self,
        mut waiting: BTreeMap<Body, Option<Point>>,
        fleet: &Fleet,
        lists: &mut Lists,
    ) -> Shoved {
        let mut shoved = Shoved::default();
        let mut turns = Vec::new();
        while let Some((actor, ride)) = turns.pop().or_else(|| waiting.pop_first()) {
            let fate = self.shove(actor, ride.unwrap_or_default(), fleet, lists);
            let mut blockers = lists.log.hits.iter().filter_map(|hit| hit.body());
            if let Some(blocker) = blockers.find_map(|body| waiting.remove_entry(&body)) {
                turns.extend([(actor, ride), blocker]);
                continue;
            }
            if ride.is_some() || fate.pushed || fate.crushed {
                self.settle(actor, fate.arrival, &lists.log.sensors);
            }
            shoved.carried.extend(ride.map(|_| actor));
            shoved.pushed.extend(fate.pushed.then_some(actor));
            shoved.crushed.extend(fate.crushed.then_some(actor));
        }
        [&mut shoved.carried, &mut shoved.pushed, &mut shoved.crushed]
            .into_iter()
            .for_each(|list| list.sort_unstable());
        shoved
    }

    fn shove(&self, actor: Body, ride: Point, fleet: &Fleet, lists: &mut Lists) -> Fate {
        let mut mover = Mover::new(self, actor, Policy::SLIDE, lists);
        let (mut pushed, mut spare) = (false, Lists::default());
        if !mover.set_out(Point::ZERO) {
            let crushed = self.ends_inside(actor, mover.rect, fleet);
            return Fate { arrival: mover.arrive(), pushed, crushed };
        }
        let start = mover.rect;
        let freed = start != self.records[actor.0].bounds();
        mover.near.restrict(Scope::Except(&fleet.solids));
        mover.walk(ride, Aids::default());
        for _ in 0..MOST_PUSHES {
            let before = mover.rect;
            let Some(push) = self.push_on(actor, start, before, fleet, &mut spare, false) else { break };
            pushed = true;
            mover.walk(push, Aids::default());
            if mover.rect == before {
                break;
            }
        }
        let crushed = pushed && self.push_on(actor, start, mover.rect, fleet, &mut spare, true).is_some();
        let crushed = crushed || self.ends_inside(actor, mover.rect, fleet);
        let pushed = pushed || (freed && self.ends_inside(actor, self.records[actor.0].bounds(), fleet));
        Fate { arrival: mover.arrive(), pushed, crushed }
    }

    /// How much further an actor that goes from `start` to `end` must go to keep clear of the first moving
    /// solid that it meets. With `firm`, one-way faces don't count: an actor with no room slips through them.
    fn push_on(
        &self,
        actor: Body,
        start: Bounds,
        end: Bounds,
        fleet: &Fleet,
        lists: &mut Lists,
        firm: bool,
    ) -> Option<Point> {
        let mut first = None;
        self.index.scan(
            &mut Beam::moving(start, end.min - start.min),
            Wanted::kind(Kind::Solid),
            |_, Sighting { body: solid, .. }| {
                let Some(delta) = fleet.delta_of(solid) else { return };
                let mut mover = Mover::new(self, actor, Policy::SLIDE, lists);
                let relative = end.min - start.min - delta;
                mover.rect = start;
                mover.near.restrict(Scope::Only(solid));
                let Some(time) = mover.probe(start, relative, true) else { return };
                if firm && mover.log.contacts.iter().all(|contact| contact.obstacle.piece.one_way.is_some()) {
                    return;
                }
                mover.walk(relative, Aids::default());
                let push = mover.rect.min + delta - end.min;
                if push != Point::ZERO
                    && first.is_none_or(|(earliest, body, _)| (time, solid) < (earliest, body))
                {
                    first = Some((time, solid, push));
                }
            },
        );
        first.map(|(_, _, push)| push)
    }

    /// Whether a box overlaps one of the moving solids where that ends.
    fn ends_inside(&self, actor: Body, rect: Bounds, fleet: &Fleet) -> bool {
        let mut inside = false;
        self.index.scan_area(rect, Wanted::kind(Kind::Solid), |Sighting { body: solid, .. }| {
            let record = &self.records[solid.0];
            if let Some(delta) = fleet.delta_of(solid).filter(|_| self.records[actor.0].notices(record)) {
                let rect = rect.shifted(-delta);
                inside |= record.any_part(rect, |part| part.one_way.is_none() && part.overlaps_box(rect));
            }
        });
        inside
    }
}
