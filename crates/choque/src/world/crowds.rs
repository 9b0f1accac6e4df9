//! The calls that move many bodies at once.

use fearless_simd::{Level, dispatch};

use super::batches::{Batching, Columns, MOST_AT_ONCE};
use super::crowd_result::MoveLists;
use super::moves::check_response;
use super::{IntoMoveOptions, MoveOptions, Moves, Responder, Shoved, SolidsOptions, Walk, World};
use crate::body::{Body, Kind};
use crate::error::{Error, Result, Row};
use crate::exact::units;
use crate::motion::{Arrival, BATCH, Buffers, Crowd, FastPath, MoveKind, MovingSolids, Queue};
use crate::paged::unshared;
use crate::query;
use crate::store::{Passage, Store, UndoLog, Ways};
use crate::vector::Vector;

/// How many moves ahead a bulk call prefetches an actor's place in the index.
const LOOK_AHEAD: usize = 3;
/// A world of fewer bodies fits in the cache, so nothing is prefetched for it.
const LEAST_PREFETCHED: usize = 4096;
/// After a batch whose plans were mostly in vain, so many are moved in turn before the next try.
const SKIPPED_BATCHES: usize = 7;

/// What the moves of one call share.
struct Call<'a> {
    kind: MoveKind,
    fast: Option<FastPath<'a>>,
    crowd: &'a Crowd<'a>,
    buffers: Box<Buffers>,
    undo: Option<UndoLog>,
    lists: &'a mut MoveLists,
}

impl World {
    /// The result of [`move_with`](Self::move_with) on each actor in turn, but faster. For the events of riding
    /// sensors, the actors move at once.
    ///
    /// Members with the same layers are left out of each other's [`crossed`](Moves::crossed), so a swarm stays cheap
    /// however it is bunched.
    ///
    /// Once the result is dropped, the next such call reuses its memory and so allocates nothing.
    pub fn move_actors<R: Responder, T>(
        &mut self,
        actors: &[Body],
        deltas: &[impl Vector<T>],
        options: impl IntoMoveOptions<R>,
    ) -> Result<Moves, R::Error> {
        let options = options.into_move_options();
        self.move_many(actors, deltas, options.kind()?, options)
    }

    /// The result of [`walk`](Self::walk) on each actor in turn.
    pub fn walk_actors<R: Responder, T>(
        &mut self,
        actors: &[Body],
        deltas: &[impl Vector<T>],
        walk: Walk<R>,
    ) -> Result<Moves, R::Error> {
        self.move_many(actors, deltas, walk.kind()?, walk.options)
    }

    fn move_many<R: Responder, T>(
        &mut self,
        actors: &[Body],
        deltas: &[impl Vector<T>],
        kind: MoveKind,
        options: MoveOptions<R>,
    ) -> Result<Moves, R::Error> {
        // The caller's vector type stays out of the rest, which is then compiled once.
        let mut columns = std::mem::take(&mut self.columns);
        columns.moves.clear();
        columns.moves.extend(deltas.iter().map(|delta| <[f64; 2]>::from(delta.xy())));
        let result = self.move_columns(actors, &mut columns, kind, options);
        self.columns = columns;
        result
    }

    fn move_columns<R: Responder>(
        &mut self,
        actors: &[Body],
        columns: &mut Columns,
        kind: MoveKind,
        mut options: MoveOptions<R>,
    ) -> Result<Moves, R::Error> {
        check_moves(Kind::Actor, actors, &columns.moves)?;
        let (traits, always) = (columns.load(&self.store, actors)?, options.responses.always());
        check_response(kind, always)?;
        self.ways.begin(self.store.may_move_sensors(actors, options.push != 0));
        let (buffers, mut indices) =
            (self.buffers.take().unwrap_or_default(), std::mem::take(&mut self.crowd_indices));
        let crowd = Crowd::new(actors, options.stop_at, &mut indices);
        let fast = options.fast_path(kind, Some(&crowd));
        let batched = fast.filter(|_| options.push == 0 && !self.ways.is_swept());
        let batching =
            batched.and_then(|fast| Batching::begin(self.store_mut(), &fast, (&crowd, actors), traits));
        let mut result = self.last_moves.take().unwrap_or_default();
        let lists = result.lists_to_refill();
        lists.reset(actors.len(), matches!(kind, MoveKind::Walk(_)), batching.as_ref().map(|it| it.ground));
        // Only a responder can fail halfway through the call, so one fixed response needs no undo log.
        let mut call =
            Call { kind, fast, crowd: &crowd, buffers, undo: always.is_none().then(UndoLog::default), lists };
        let outcome = match &batching {
            Some(batching) => self.move_batches(batching, (actors, columns), &mut call, &mut options),
            None => self.move_in_turn((actors, &columns.moves), &mut call, &mut options),
        };
        batching.inspect(|batching| batching.end(self.store_mut()));
        let Call { buffers, undo, lists, .. } = call;
        lists.finish(&crowd);
        (self.buffers, self.crowd_indices) = (Some(buffers), indices);
        match undo {
            Some(undo) if outcome.is_err() => undo.undo(self.store_mut()),
            undo => unshared(&mut self.store).sweep(&mut self.ways, undo),
        }
        self.last_moves = Some(result.clone());
        outcome.map(|()| result)
    }

    fn move_batches<R: Responder>(
        &mut self,
        batching: &Batching,
        (actors, columns): (&[Body], &mut Columns),
        call: &mut Call<'_>,
        options: &mut MoveOptions<R>,
    ) -> Result<(), R::Error> {
        let at_once = BATCH
            * if cfg!(feature = "parallel") && actors.len() / BATCH >= MOST_AT_ONCE {
                MOST_AT_ONCE
            } else {
                1
            };
        while call.lists.len() < actors.len() {
            let (planned, mut retried) = (call.lists.len()..actors.len().min(call.lists.len() + at_once), 0);
            let (batches, moves) = columns.plan((&self.store, &batching.ground), planned.clone());
            for (batch, actors) in batches.iter_mut().zip(actors[planned.clone()].chunks(BATCH)) {
                let (moves, mut done) = (&moves[call.lists.len()..], 0);
                while done < actors.len() {
                    let near = &mut self.fast_lists.get_or_insert_default().near;
                    let at =
                        batching.commit(unshared(&mut self.store), (batch, actors, done), (call.lists, near));
                    done = actors.len().min(at + 1);
                    match actors.get(at) {
                        Some(&actor) if batching.needs_general_mover(&self.store[actor], batch, at) => {
                            self.move_member_generally(actor, moves[at], call, options)?
                        }
                        _ => {
                            retried += 1;
                            self.move_in_turn((&actors[at..done], &moves[at..]), call, options)?
                        }
                    }
                }
                call.lists.hits.add_traces(batch.traces());
            }
            if retried > planned.len() * 2 / 3 {
                let skipped = planned.end..actors.len().min(planned.end + SKIPPED_BATCHES * BATCH);
                self.move_in_turn((&actors[skipped], &moves[planned.end..]), call, options)?;
            }
        }
        Ok(())
    }

    fn move_in_turn<R: Responder>(
        &mut self,
        (actors, moves): (&[Body], &[[f64; 2]]),
        call: &mut Call<'_>,
        options: &mut MoveOptions<R>,
    ) -> Result<(), R::Error> {
        let mut done = 0;
        while done < actors.len() {
            if let Some(fast) = &call.fast {
                done += self.move_all_fast(fast, call.crowd, (&actors[done..], &moves[done..]), call.lists);
            }
            let Some(&actor) = actors.get(done) else { break };
            self.move_member_generally(actor, moves[done], call, options)?;
            done += 1;
        }
        Ok(())
    }

    fn move_member_generally<R: Responder>(
        &mut self,
        actor: Body,
        delta: [f64; 2],
        Call { kind, crowd, buffers, undo, lists, .. }: &mut Call<'_>,
        options: &mut MoveOptions<R>,
    ) -> Result<(), R::Error> {
        if crowd.is_heaped() {
            crowd.set_swarm_apart(self.store_mut());
        }
        let arrival = self.plan(actor, delta.into(), *kind, options, Some(crowd), buffers)?;
        let store = unshared(&mut self.store);
        if undo.is_none() && !self.ways.is_swept() && buffers.draft.is_empty() {
            store.move_actor(actor, arrival.edges, arrival.remainder, &buffers.log.sensors);
        } else {
            buffers.passages(actor, arrival).for_each(|it| store.pass(it, &mut self.ways, undo.as_mut()));
        }
        lists.add_planned(arrival, buffers);
        Ok(())
    }

    /// Makes moves by the fast path until it has to give up on one or the crowd is heaped, and says how many it made.
    fn move_all_fast(
        &mut self,
        fast: &FastPath<'_>,
        crowd: &Crowd<'_>,
        (actors, deltas): (&[Body], &[[f64; 2]]),
        moves: &mut MoveLists,
    ) -> usize {
        let (store, lists) = (unshared(&mut self.store), &mut **self.fast_lists.get_or_insert_default());
        let look_ahead = if store.records().len() < LEAST_PREFETCHED { actors.len() } else { LOOK_AHEAD };
        dispatch!(Level::new(), simd => {
            for (index, (&actor, &[dx, dy])) in actors.iter().zip(deltas).enumerate() {
                if crowd.is_heaped() {
                    return index;
                }
                if let Some(&later) = actors.get(index + look_ahead) {
                    store.index().prefetch(later);
                }
                let Some(arrival) = fast.plan(simd, store, store.body(actor), (dx, dy), lists) else { return index };
                if self.ways.is_swept() {
                    store.pass(lists.log.passage(actor, arrival), &mut self.ways, None);
                } else {
                    store.move_actor(actor, arrival.edges, arrival.remainder, &lists.log.sensors);
                }
                moves.add(&arrival, &lists.log);
            }
            actors.len()
        })
    }

    /// Moves solids, such as lifts, all at once. Each completes its move, whatever is in the way.
    ///
    /// An actor is carried by what is under most of its width, and pushed by any that runs into it, but
    /// never into or through anything else. Solids that make the same move act as one.
    pub fn move_solids<T>(&mut self, solids: &[Body], deltas: &[impl Vector<T>]) -> Result<Shoved> {
        self.move_solids_with(solids, deltas, SolidsOptions::new())
    }

    /// As [`move_solids`](Self::move_solids), with options.
    pub fn move_solids_with<T>(
        &mut self,
        solids: &[Body],
        deltas: &[impl Vector<T>],
        options: SolidsOptions,
    ) -> Result<Shoved> {
        self.advance_solids(solids, deltas.iter().map(|delta| delta.xy().into()).collect(), options)
    }

    fn advance_solids(
        &mut self,
        solids: &[Body],
        moves: Vec<[f64; 2]>,
        options: SolidsOptions,
    ) -> Result<Shoved> {
        check_moves(Kind::Solid, solids, &moves)?;
        solids.iter().try_for_each(|&solid| self.store.record_of_kind(solid, Kind::Solid).map(drop))?;
        let moving = MovingSolids::new(
            &self.store,
            solids.iter().copied().zip(moves.into_iter().map(Into::into)).collect(),
        )?;
        let mut buffers = self.buffers.take().unwrap_or_default();
        let mut queue = Queue::new(&self.store, moving, (options.push, options.carry), &mut buffers);
        let (store, ways) = (unshared(&mut self.store), &mut self.ways);
        ways.begin(store.has_riding_sensors());
        while let Some(actor) = queue.next_actor() {
            let arrival = queue.plan_next(store, &mut buffers);
            arrival.inspect(|&arrival| buffers.commit_shove(store, ways, actor, arrival));
        }
        self.buffers = Some(buffers);
        for (body, delta, remainder) in queue.moving.iter() {
            let end = store[body].bounds().shifted(delta);
            store.pass(
                Passage { body, end, remainder, legs: &[], sensors: &[], is_in_push: true },
                ways,
                None,
            );
        }
        store.sweep(ways, None);
        Ok(Shoved::new(queue.shoves))
    }

    /// For each actor, a move away from the others of them that it overlaps. Add it to the actor's next move, and a
    /// swarm spreads out and settles.
    ///
    /// It is the sum of four rounds, in each of which an actor goes by the mean of half its shortest ways out. Actors
    /// in one place part by their ids. In a heap of more than 32, each heeds only some of the others.
    pub fn separation(&self, actors: &[Body]) -> Result<Vec<(f64, f64)>> {
        actors.iter().try_for_each(|&actor| self.store.record_of_kind(actor, Kind::Actor).map(drop))?;
        let mut sorted = actors.to_vec();
        sorted.sort_unstable();
        if let Some(twice) = sorted.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::invalid(twice[0], "it is given twice; give each actor once"));
        }
        query::separation(&self.store, actors)
    }
}

fn check_moves(kind: Kind, bodies: &[Body], moves: &[[f64; 2]]) -> Result<()> {
    if bodies.len() != moves.len() {
        let problem = format!("there are {} for {} {kind}s; give one for each", moves.len(), bodies.len());
        return Err(Error::invalid("the moves", problem));
    }
    // With no early exit, the first test is vectorised.
    if moves.as_flattened().iter().fold(true, |all, length| all & (length.abs() <= units::LONGEST_MOVE)) {
        return Ok(());
    }
    moves
        .iter()
        .enumerate()
        .try_for_each(|(index, &it)| units::checked_move(Row("move", index), it).map(drop))
}

impl Buffers {
    /// Moves an actor that solids have moved, and those that it has pushed.
    pub(super) fn commit_shove(&self, store: &mut Store, ways: &mut Ways, actor: Body, arrival: Arrival) {
        for passage in self.passages(actor, arrival) {
            store.pass(Passage { is_in_push: true, ..passage }, ways, None);
        }
    }
}
