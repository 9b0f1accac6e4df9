//! The calls that move actors.

use fearless_simd::{Level, dispatch};

use super::{Responder, World};
use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units;
use crate::motion::{self, FastPath, Move, MoveKind, Moves, MovingSolids, Response, Shoved, Turns, Walk};
use crate::paged::unshared;
use crate::query::Hit;
use crate::side::Side;
use crate::store::UndoLog;
use crate::vector::Vector;

/// How many moves ahead a bulk call starts to load what an actor will need.
const LOOK_AHEAD: usize = 3;
const BATCH: usize = 64;

impl World {
    /// Moves an actor as far as it can go, sliding along what it meets.
    ///
    /// At any speed it ends flush with what blocks it. Unless the move is [stuck](Move::stuck), the actor
    /// then overlaps nothing that blocks it, one-way solids aside, and has passed through nothing that does.
    pub fn move_by(&mut self, actor: Body, delta: impl Vector) -> Result<Move> {
        self.move_with(actor, delta, Response::Slide)
    }

    /// As [`move_by`](Self::move_by), with a [`Response`] or a closure that chooses one for each body.
    ///
    /// ```
    /// use choque::{Other, Rect, Response, Solid, World};
    ///
    /// const GLASS: u64 = 1;
    /// let mut world = World::new();
    /// let pane = world.add_solid(Solid::new(Rect::new(10.0, 0.0, 1.0, 8.0)).tag(GLASS))?;
    /// world.add_solid(Rect::new(30.0, 0.0, 8.0, 8.0))?;
    /// let bullet = world.add_actor(Rect::new(0.0, 3.0, 2.0, 2.0))?;
    /// let respond = |other: Other| if other.tag() == GLASS { Response::Cross } else { Response::Stop };
    /// let shot = world.move_with(bullet, (500.0, 0.0), respond)?;
    /// assert_eq!((shot.rect().x, shot.crossed()), (28.0, &[pane][..]));
    /// # Ok::<(), choque::Error>(())
    /// ```
    pub fn move_with<R: Responder>(
        &mut self,
        actor: Body,
        delta: impl Vector,
        responder: R,
    ) -> Result<Move, R::Error> {
        self.move_one(actor, delta.xy(), MoveKind::Plain, responder)
    }

    /// A platformer's move, in which down is +y.
    ///
    /// On a floor, which is no steeper than the actor's `max_slope`, it keeps the whole horizontal part, and
    /// gravity makes it creep nowhere. A steeper surface is a wall, which it slides down.
    pub fn walk(&mut self, actor: Body, delta: impl Vector, options: Walk) -> Result<Move> {
        self.move_one(actor, delta.xy(), MoveKind::Walk(options.options()?), Response::Slide)
    }

    fn move_one<R: Responder>(
        &mut self,
        actor: Body,
        delta: (f64, f64),
        kind: MoveKind,
        mut responder: R,
    ) -> Result<Move, R::Error> {
        self.store.record_of_kind(actor, Kind::Actor)?;
        units::checked_move("the move", delta)?;
        let mut buffers = self.buffers.take().unwrap_or_default();
        let planned = self.under(&mut responder, |policy| {
            motion::plan(&self.store, actor, delta, kind, true, policy, &mut buffers)
        });
        let moved = planned.map(|(arrival, resting)| {
            self.store_mut().commit(actor, arrival.rect, arrival.carry, &buffers.log.sensors);
            Move {
                rect: arrival.rect.to_rect(),
                hits: buffers.log.hits[..].into(),
                crossed: buffers.log.crossed[..].into(),
                stuck: arrival.stuck,
                walked: matches!(kind, MoveKind::Walk(_)),
                resting,
            }
        });
        self.buffers = Some(buffers);
        moved
    }

    /// The result of [`move_with`](Self::move_with) on each actor in turn, but faster.
    pub fn move_actors<R: Responder>(
        &mut self,
        actors: &[Body],
        deltas: &[impl Vector],
        responder: R,
    ) -> Result<Moves, R::Error> {
        let mut moves = Moves::default();
        self.move_actors_into(actors, deltas, responder, &mut moves).map(|()| moves)
    }

    /// As [`move_actors`](Self::move_actors), replacing the contents of `moves`.
    pub fn move_actors_into<R: Responder>(
        &mut self,
        actors: &[Body],
        deltas: &[impl Vector],
        mut responder: R,
        moves: &mut Moves,
    ) -> Result<(), R::Error> {
        self.check_moves(Kind::Actor, actors, deltas)?;
        moves.clear();
        moves.rects.reserve(actors.len());
        // Only a responder that is asked can fail halfway.
        let mut undo = responder.always().is_none().then(UndoLog::default);
        let mut buffers = self.buffers.take().unwrap_or_default();
        let (mut fast, always) = (FastPath::new(), responder.always().filter(|response| response.blocks()));
        // In batches of one type, so that the hot loop is compiled in this crate, and once.
        let mut batch = [(Body::NOBODY, (0.0, 0.0)); BATCH];
        let outcome = actors.chunks(BATCH).zip(deltas.chunks(BATCH)).try_for_each(|(actors, deltas)| {
            batch
                .iter_mut()
                .zip(actors.iter().zip(deltas))
                .for_each(|(slot, (&actor, delta))| *slot = (actor, delta.xy()));
            let mut rest = &batch[..actors.len()];
            loop {
                rest = &rest[always.map_or(0, |response| self.move_fast(rest, response, &mut fast, moves))..];
                let Some(&(actor, delta)) = rest.split_off_first() else { return Ok(()) };
                let (arrival, _) = self.under(&mut responder, |policy| {
                    motion::plan(&self.store, actor, delta, MoveKind::Plain, false, policy, &mut buffers)
                })?;
                undo.iter_mut().for_each(|undo| undo.note(&self.store, actor, &buffers.log.sensors));
                self.store_mut().commit(actor, arrival.rect, arrival.carry, &buffers.log.sensors);
                moves.add(arrival.rect.to_rect(), arrival.stuck, &buffers.log.hits, &buffers.log.crossed);
            }
        });
        self.buffers = Some(buffers);
        if let Some(undo) = undo.filter(|_| outcome.is_err()) {
            undo.undo(self.store_mut());
            moves.clear();
        }
        outcome
    }

    /// Makes moves by the fast path until one needs more, and says how many it made.
    fn move_fast(
        &mut self,
        batch: &[(Body, (f64, f64))],
        response: Response,
        fast: &mut FastPath,
        moves: &mut Moves,
    ) -> usize {
        let store = unshared(&mut self.store);
        dispatch!(Level::new(), simd => {
            for (index, &(actor, delta)) in batch.iter().enumerate() {
                store.index().prefetch(batch[(index + LOOK_AHEAD).min(batch.len() - 1)].0);
                let Some((rect, carry)) = fast.plan(simd, store, actor, delta, response == Response::Slide) else { return index };
                store.commit(actor, rect, carry, &[]);
                moves.add(rect.to_rect(), false, &fast.hits, &[]);
            }
            batch.len()
        })
    }

    /// Moves solids, such as lifts, all at once. Each completes its move, whatever is in the way.
    ///
    /// An actor is carried by the solid under most of its width, and pushed by any that runs into it, but
    /// never into or through anything else.
    pub fn move_solids(&mut self, solids: &[Body], deltas: &[impl Vector]) -> Result<Shoved> {
        self.check_moves(Kind::Solid, solids, deltas)?;
        let moves = solids.iter().zip(deltas).map(|(&solid, delta)| (solid, delta.xy())).collect();
        let moving = MovingSolids::new(&self.store, moves)?;
        let (store, buffers) = (unshared(&mut self.store), self.buffers.get_or_insert_default());
        let mut turns = Turns::new(store, &moving, buffers);
        while let Some((actor, arrival)) = turns.next(store, &moving, buffers) {
            store.commit(actor, arrival.rect, arrival.carry, &buffers.log.sensors);
        }
        for (solid, delta, carry) in moving.iter() {
            store.commit(solid, store[solid].bounds().shifted(delta), carry, &[]);
        }
        Ok(turns.finish())
    }

    /// What an actor rests against now on one side, whether it has moved or not, in order of id.
    ///
    /// `Bottom` gives floors, which are no steeper than its `max_slope`, and `Top` ceilings as level as that.
    /// Steeper surfaces are on the `Left` or `Right`. Each hit has time 0. A stuck actor touches nothing.
    pub fn touching(&self, actor: Body, side: Side) -> Result<Vec<Hit>> {
        self.store.record_of_kind(actor, Kind::Actor)?;
        Ok(motion::touching(&self.store, actor, side))
    }

    /// Whether an actor rests on a floor now.
    pub fn on_floor(&self, actor: Body) -> Result<bool> {
        Ok(!self.touching(actor, Side::Bottom)?.is_empty())
    }

    fn check_moves(&self, kind: Kind, bodies: &[Body], deltas: &[impl Vector]) -> Result<()> {
        if bodies.len() != deltas.len() {
            let problem =
                format!("there are {} for {} {kind}s; give one for each", deltas.len(), bodies.len());
            return Err(Error::invalid("the moves", problem));
        }
        bodies.iter().zip(deltas).enumerate().try_for_each(|(index, (&body, &delta))| {
            self.store.record_of_kind(body, kind)?;
            units::checked_move(Row(index), delta).map(drop)
        })
    }
}

/// Names one of many moves in an error.
struct Row(usize);

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "move {}", self.0)
    }
}
