//! Makes a game's calls on one build's world.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::arguments::{self, bodies, body, filtered};
use super::library::{Body, Error, Moves, Other, Responder, Response, Result, World};
use super::results::{self, hits, ids};
use crate::call::{self, Call, Id, Xy};
use crate::outcome::{Answer, Outcome, Rect};

#[derive(Clone, Default)]
pub struct Player {
    pub world: World,
    saved: Option<(World, u64)>,
    /// Where each body was after the last call, in order of id.
    rects: Vec<(Id, Rect)>,
    /// What the `_into` calls write over.
    moves: Moves,
    found: Vec<Body>,
}

impl Player {
    pub fn play(&mut self, call: &Call) -> Outcome {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let answer = self.answer(call).unwrap_or_else(results::refusal);
            let unread = self.world.peek_events().map(results::event).collect();
            let bodies = self.world.bodies().map(Body::to_bits).collect();
            Outcome { carries: self.carries(&answer), answer, placed: self.placed(), bodies, unread }
        }));
        outcome.unwrap_or(Outcome {
            answer: Answer::Panicked,
            placed: vec![],
            bodies: vec![],
            carries: vec![],
            unread: vec![],
        })
    }

    fn placed(&mut self) -> Vec<(Id, Rect)> {
        let rect = |body| results::rect(self.world.rect(body).expect("a listed body has a rect"));
        let mut now: Vec<_> = self.world.bodies().map(|body| (body.to_bits(), rect(body))).collect();
        now.sort_by_key(|&(id, _)| id);
        let before = std::mem::replace(&mut self.rects, now);
        let was = |id| before.binary_search_by_key(&id, |&(id, _)| id).ok().map(|index| before[index].1);
        self.rects.iter().copied().filter(|&(id, rect)| was(id) != Some(rect)).collect()
    }

    /// A carry would otherwise show only many calls later. Moves of just under half a unit bring it out.
    fn carries(&self, answer: &Answer) -> Vec<(Id, [i8; 2])> {
        let Answer::Shoved(shoved) = answer else { return Vec::new() };
        let carry = |id: &Id| {
            let mut signs = [0; 2];
            for way in [-1, 1] {
                let (mut world, step) = (self.world.copy(), f64::from(way) * 0.499_999 / 256.0);
                let start = world.rect(body(id)).expect("a listed actor");
                let end =
                    world.move_with(body(id), (step, step), Response::Ignore).expect("a valid move").rect();
                signs[0] += way * i8::from(end.x != start.x);
                signs[1] += way * i8::from(end.y != start.y);
            }
            (*id, signs)
        };
        [&shoved.carried, &shoved.pushed, &shoved.crushed].into_iter().flatten().map(carry).collect()
    }

    fn answer(&mut self, call: &Call) -> Result<Answer> {
        let (world, done) = (&mut self.world, |()| Answer::Done);
        Ok(match call {
            Call::New { bounds } => {
                *world = bounds.map_or(Ok(World::new()), |bounds| World::with_bounds(bounds.into()))?;
                Answer::Done
            }
            Call::Add { body, layers, tag } => {
                Answer::Bodies(ids(&[arguments::add(world, body, *layers, *tag)?]))
            }
            Call::Remove(id) => world.remove(body(id)).map(done)?,
            Call::MoveTo(id, corner) => world.move_to(body(id), *corner).map(done)?,
            Call::SetTile { body: grid, cell, id } => {
                world.set_tile(body(grid), cell.0, cell.1, *id).map(done)?
            }
            Call::SetLayers(id, layers) => world.set_layers(body(id), *layers).map(done)?,
            Call::SetCollidesWith(id, layers) => world.set_collides_with(body(id), *layers).map(done)?,
            Call::Resize { body: id, size, anchor } => {
                Answer::Flag(world.resize(body(id), *size, arguments::anchor(*anchor))?)
            }

            Call::MoveBy(id, delta) => results::moved(&world.move_by(body(id), *delta)?, *delta),
            Call::MoveWith(id, delta, responder) => self.move_with(body(id), *delta, responder)?,
            Call::Walk(id, delta, options) => {
                results::moved(&world.walk(body(id), *delta, arguments::walk(*options))?, *delta)
            }
            Call::MoveActors { actors, deltas, responder, reuses_result } => match *responder {
                call::Responder::Always(response) => {
                    self.move_actors(actors, deltas, arguments::response(response), *reuses_result)?
                }
                call::Responder::Table(table) => {
                    self.move_actors(actors, deltas, arguments::function(table), *reuses_result)?
                }
            },
            Call::FailToMove { actors, deltas } => self.fail_to_move(&bodies(actors), deltas)?,
            Call::MoveSolids { solids, deltas } => {
                results::shoved(&world.move_solids(&bodies(solids), deltas)?)
            }

            Call::Events => Answer::Events(world.events().into_iter().map(results::event).collect()),
            Call::Describe(id) => Answer::Description {
                kind: results::kind(world.kind(body(id))?),
                layers: world.layers(body(id))?,
                tag: world.tag(body(id))?,
                rect: results::rect(world.rect(body(id))?),
            },
            Call::Contains(id) => Answer::Flag(world.contains(body(id))),
            Call::Tile(id, (col, row)) => Answer::Tile(world.tile(body(id), *col, *row)?),
            Call::Pieces(id, area) => {
                Answer::Pieces(world.pieces(body(id), (*area).into())?.iter().map(results::piece).collect())
            }
            Call::Touching(id, side) => hits(&world.touching(body(id), arguments::side(*side))?),
            Call::OnFloor(id) => Answer::Flag(world.on_floor(body(id))?),
            Call::Query(area, filter) => {
                Answer::Bodies(ids(&filtered(filter, |filter| world.query((*area).into(), filter))?))
            }
            Call::QueryInto(area, filter) => {
                filtered(filter, |filter| world.query_into((*area).into(), filter, &mut self.found))?;
                Answer::Bodies(ids(&self.found))
            }
            Call::QueryPoint(point, filter) => {
                Answer::Bodies(ids(&filtered(filter, |filter| world.query_point(*point, filter))?))
            }
            Call::Pairs(a, b) => {
                Answer::Pairs(world.pairs(*a, *b)?.into_iter().map(|pair| pair.map(Body::to_bits)).collect())
            }
            Call::Raycast(start, end, filter) => {
                hits(filtered(filter, |filter| world.raycast(*start, *end, filter))?.as_slice())
            }
            Call::RaycastAll(start, end, filter) => {
                hits(&filtered(filter, |filter| world.raycast_all(*start, *end, filter))?)
            }
            Call::Cast(area, delta, filter) => {
                hits(&filtered(filter, |filter| world.cast((*area).into(), *delta, filter))?)
            }

            Call::Save => {
                self.saved = Some((world.copy(), world.checksum()));
                Answer::Done
            }
            Call::RollBack => self.saved.as_ref().map_or(Answer::Done, |(saved, checksum)| {
                *world = saved.copy();
                Answer::Flag(world.checksum() == *checksum)
            }),
        })
    }

    fn move_with(&mut self, actor: Body, delta: Xy, responder: &call::Responder) -> Result<Answer> {
        let moved = match *responder {
            call::Responder::Always(response) => {
                self.world.move_with(actor, delta, arguments::response(response))
            }
            call::Responder::Table(table) => self.world.move_with(actor, delta, arguments::function(table)),
        };
        Ok(results::moved(&moved?, delta))
    }

    fn move_actors(
        &mut self,
        actors: &[Id],
        deltas: &[Xy],
        responder: impl Responder<Error = Error>,
        reuses_result: bool,
    ) -> Result<Answer> {
        if reuses_result {
            self.world.move_actors_into(&bodies(actors), deltas, responder, &mut self.moves)?;
        } else {
            self.moves = self.world.move_actors(&bodies(actors), deltas, responder)?;
        }
        results::moves(&self.moves, deltas)
    }

    /// Only a body that is hit is sure to be asked about, so a copy finds one first.
    fn fail_to_move(&mut self, actors: &[Body], deltas: &[Xy]) -> Result<Answer> {
        let trial = self.world.copy().move_actors(actors, deltas, Response::Slide)?;
        let last = trial.hits().iter().rev().find_map(|(_, hit)| hit.body());
        match self.world.move_actors(actors, deltas, FailsAt(last)) {
            Ok(moves) => results::moves(&moves, deltas),
            Err(None) => Ok(Answer::ResponderFailed),
            Err(Some(refusal)) => Err(refusal),
        }
    }
}

struct FailsAt(Option<Body>);

impl Responder for FailsAt {
    /// `None` is its own failure.
    type Error = Option<Error>;

    fn respond(&mut self, other: Other) -> Result<Response, Self::Error> {
        if self.0 == Some(other.body()) { Err(None) } else { Ok(Response::Slide) }
    }
}
