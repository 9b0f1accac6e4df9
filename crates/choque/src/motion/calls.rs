//! The calls that move actors.

use fearless_simd::{Level, dispatch};

use super::glide::Glide;
use super::mover::{Arrival, Lists, Mover};
use super::response::Policy;
use super::resting::FEELER;
use super::walk::Aids;
use crate::exact::units;
use crate::{Body, Error, Kind, Move, Moves, Responder, Response, Result, Vector, Walk, World};

/// How many moves ahead a bulk call starts to load what an actor will need.
const LOOK_AHEAD: usize = 3;
const BATCH: usize = 64;

/// The kind of move, and its options.
#[derive(Clone, Copy)]
enum Gait {
    Plain,
    Walk { aids: Aids, drops_through: bool },
}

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
        self.move_one(actor, delta.xy(), Gait::Plain, responder)
    }

    /// A platformer's move, in which down is +y.
    ///
    /// On a floor, which is no steeper than the actor's `max_slope`, it keeps the whole horizontal part, and
    /// gravity makes it creep nowhere. A steeper surface is a wall, which it slides down.
    pub fn walk(&mut self, actor: Body, delta: impl Vector, options: Walk) -> Result<Move> {
        let gait = Gait::Walk { aids: options.aids()?, drops_through: options.drop_through };
        self.move_one(actor, delta.xy(), gait, Response::Slide)
    }

    fn move_one<R: Responder>(
        &mut self,
        actor: Body,
        delta: (f64, f64),
        gait: Gait,
        mut responder: R,
    ) -> Result<Move, R::Error> {
        self.record_of_kind(actor, Kind::Actor)?;
        units::checked_move("the move", delta)?;
        let mut lists = self.scratch.take();
        let planned =
            Policy::lend(&mut responder, |policy| self.plan_in_full(actor, delta, gait, policy, &mut lists));
        let moved = planned.map(|(arrival, resting)| {
            self.settle(actor, arrival, &lists.log.sensors);
            Move {
                rect: arrival.rect.to_rect(),
                hits: lists.log.hits[..].into(),
                crossed: lists.log.crossed[..].into(),
                stuck: arrival.stuck,
                walked: matches!(gait, Gait::Walk { .. }),
                resting,
            }
        });
        self.scratch.give_back(lists);
        moved
    }

    /// Where a move ends, and the sides that the actor then rests on.
    fn plan_in_full(
        &self,
        actor: Body,
        delta: (f64, f64),
        gait: Gait,
        policy: Policy<'_>,
        lists: &mut Lists,
    ) -> (Arrival, [bool; 4]) {
        let mut mover = Mover::new(self, actor, policy, lists);
        mover.near.margin = FEELER;
        mover.near.drops_through = matches!(gait, Gait::Walk { drops_through: true, .. });
        let delta = mover.carry.advance(delta);
        match gait {
            _ if !mover.set_out(delta) => {}
            Gait::Plain => mover.travel(delta),
            Gait::Walk { aids, .. } => mover.walk(delta, aids),
        }
        let resting = mover.resting();
        (mover.arrive(), resting)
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
        // A responder that is asked may fail halfway, so its moves are undone from a journal.
        let mut journal = responder.always().is_none().then(|| Journal::new(self, actors));
        let mut lists = self.scratch.take();
        let (mut glide, always) = (Glide::new(), responder.always().filter(|response| response.blocks()));
        // In batches of one type, so that the hot loop is compiled in this crate, and once.
        let mut batch = [(Body::nobody(), (0.0, 0.0)); BATCH];
        let outcome = actors.chunks(BATCH).zip(deltas.chunks(BATCH)).try_for_each(|(actors, deltas)| {
            batch
                .iter_mut()
                .zip(actors.iter().zip(deltas))
                .for_each(|(slot, (&actor, delta))| *slot = (actor, delta.xy()));
            let mut rest = &batch[..actors.len()];
            loop {
                rest = &rest
                    [always.map_or(0, |response| self.glide_while_able(rest, response, &mut glide, moves))..];
                let Some(&(actor, delta)) = rest.split_off_first() else { return Ok(()) };
                let arrival =
                    Policy::lend(&mut responder, |policy| self.plan(actor, delta, policy, &mut lists))?;
                self.settle(actor, arrival, &lists.log.sensors);
                moves.add(arrival.rect.to_rect(), arrival.stuck, &lists.log.hits, &lists.log.crossed);
            }
        });
        self.scratch.give_back(lists);
        if let Some(journal) = journal.take().filter(|_| outcome.is_err()) {
            journal.undo(self);
            moves.clear();
        }
        outcome
    }

    /// Makes moves by the quick path until one needs more, and says how many it made.
    fn glide_while_able(
        &mut self,
        batch: &[(Body, (f64, f64))],
        response: Response,
        glide: &mut Glide,
        moves: &mut Moves,
    ) -> usize {
        dispatch!(Level::new(), simd => {
            for (index, &(actor, delta)) in batch.iter().enumerate() {
                self.index.expect(batch[(index + LOOK_AHEAD).min(batch.len() - 1)].0);
                let Some((rect, carry)) = glide.plan(simd, self, actor, delta, response == Response::Slide) else { return index };
                let arrival = Arrival { rect, carry, stuck: false };
                self.settle(actor, arrival, &[]);
                moves.add(rect.to_rect(), false, &glide.hits, &[]);
            }
            batch.len()
        })
    }

    fn plan(&self, actor: Body, delta: (f64, f64), policy: Policy<'_>, lists: &mut Lists) -> Arrival {
        let mut mover = Mover::new(self, actor, policy, lists);
        let delta = mover.carry.advance(delta);
        if mover.set_out(delta) {
            mover.travel(delta);
        }
        mover.arrive()
    }

    pub(super) fn check_moves(&self, kind: Kind, bodies: &[Body], deltas: &[impl Vector]) -> Result<()> {
        if bodies.len() != deltas.len() {
            let problem =
                format!("there are {} for {} {kind}s; give one for each", deltas.len(), bodies.len());
            return Err(Error::invalid("the moves", problem));
        }
        bodies.iter().zip(deltas).enumerate().try_for_each(|(index, (&body, &delta))| {
            self.record_of_kind(body, kind)?;
            units::checked_move(Row(index), delta).map(drop)
        })
    }

    #[inline(always)]
    pub(super) fn settle(&mut self, actor: Body, arrival: Arrival, sensors: &[Body]) {
        self.place(actor, arrival.rect, arrival.carry);
        self.note_meetings(actor, sensors);
    }
}

/// Names one of many moves in an error.
struct Row(usize);

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "move {}", self.0)
    }
}

/// All that moving some actors can change.
struct Journal {
    actors: Vec<(Body, Arrival)>,
    overlaps: crate::world::Overlaps,
}

impl Journal {
    fn new(world: &World, actors: &[Body]) -> Self {
        let state = |&actor: &Body| {
            let record = &world.records[actor.0];
            (actor, Arrival { rect: record.bounds(), carry: record.carry, stuck: false })
        };
        Self { actors: actors.iter().map(state).collect(), overlaps: world.overlaps.clone() }
    }

    fn undo(self, world: &mut World) {
        self.actors.into_iter().for_each(|(actor, was)| world.place(actor, was.rect, was.carry));
        world.overlaps = self.overlaps;
    }
}
