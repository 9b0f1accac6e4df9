//! Moving a crowd a batch at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::crowd_result::MoveLists;
use crate::body::{Body, Kind};
use crate::error::Result;
use crate::exact::units::Remainder;
use crate::motion::{BATCH, Batch, Crowd, Doubts, FastPath, Ground, Traits};
use crate::store::{Record, Store};

/// A crowd of so many batches has its plans shared among threads, that many at a time.
pub(super) const MOST_AT_ONCE: usize = 256;
/// A smaller crowd gains nothing from batches.
const LEAST_BATCHED: usize = 16;

/// The state of a call's members, in columns. It is kept from call to call, so that a call allocates nothing.
#[derive(Default)]
pub(super) struct Columns {
    /// Each one's move. More follow them, to fill the last batch.
    pub(super) moves: Vec<[f64; 2]>,
    edges: Vec<[i32; 4]>,
    remainders: Vec<Remainder>,
    batches: Vec<Batch>,
}

impl Columns {
    /// Takes the state of some actors, and fails unless each is one.
    pub(super) fn load(&mut self, store: &Store, actors: &[Body]) -> Result<Traits> {
        let (len, mut traits) = (actors.len().next_multiple_of(BATCH), Traits::OF_NONE);
        self.moves.resize(len, [0.0; 2]);
        self.edges.resize(len, [0; 4]);
        self.remainders.resize(len, Remainder::default());
        for ((edges, remainder), &actor) in self.edges.iter_mut().zip(&mut self.remainders).zip(actors) {
            let record = store.record_of_kind(actor, Kind::Actor)?;
            (*edges, *remainder, traits) = (record.edges, record.remainder, traits.with(record));
        }
        Ok(traits)
    }

    /// Plans some of the moves, and gives a batch for each [`BATCH`] of them, and all the moves.
    pub(super) fn plan(&mut self, on: (&Store, &Ground), moves: Range<usize>) -> (&mut [Batch], &[[f64; 2]]) {
        let count = moves.len().div_ceil(BATCH);
        self.batches.resize_with(self.batches.len().max(count), Batch::default);
        let (batches, (edges, remainders, deltas)) =
            (&mut self.batches[..count], (&self.edges, &self.remainders, &self.moves));
        let plan = |(at, batch): (usize, &mut Batch)| {
            let first = moves.start + at * BATCH;
            batch.edges.copy_from_slice(&edges[first..][..BATCH]);
            batch.remainders.copy_from_slice(&remainders[first..][..BATCH]);
            let (span, deltas) =
                ([first, BATCH.min(moves.end - first)], &deltas.as_chunks().0[first / BATCH]);
            dispatch!(Level::new(), simd => batch.plan(simd, on, span, deltas));
        };
        #[cfg(feature = "parallel")]
        if count > 1 {
            use rayon::prelude::*;
            batches.par_iter_mut().enumerate().for_each(plan);
            return (batches, deltas);
        }
        batches.iter_mut().enumerate().for_each(plan);
        (batches, deltas)
    }
}

/// How the batches of one call are committed.
pub(super) struct Batching {
    pub(super) ground: Ground,
    doubts: Option<Doubts>,
    /// Whether the members can't affect each other, so that the index can learn their places later.
    are_independent: bool,
}

impl Batching {
    /// `None` if batches don't suit the crowd. Otherwise [`end`](Self::end) must follow.
    pub(super) fn begin(
        store: &mut Store,
        fast: &FastPath<'_>,
        (crowd, actors): (&Crowd<'_>, &[Body]),
        traits: Traits,
    ) -> Option<Self> {
        if actors.len() < LEAST_BATCHED || !crowd.is_uniform(traits) {
            return None;
        }
        let are_independent = !traits.block_each_other();
        if are_independent {
            store.begin_crowd(actors);
            if !crowd.are_independent(store, traits) {
                store.end_crowd();
                return None;
            }
        }
        let ground = fast.ground(store, actors[0]);
        // Members that pass through each other may be heaped, which only their moves in turn notice.
        let suits = are_independent || (traits.all_block() && ground.tiles(store).is_some());
        suits.then(|| Self {
            ground,
            doubts: fast.doubts(store, actors[0], &ground, traits),
            are_independent,
        })
    }

    pub(super) fn end(&self, store: &mut Store) {
        if self.are_independent {
            store.end_crowd();
        }
    }

    /// Whether a member whose plan doesn't stand is on a ramp, or is a ball that is likely to be blocked. The fast path
    /// would only give up on it again.
    #[inline]
    pub(super) fn needs_general_mover(&self, actor: &Record, batch: &Batch, at: usize) -> bool {
        batch.is_on_ramp(at) || (actor.is_circle && (batch.has_tiles(at) || !self.are_independent))
    }

    /// Commits the moves of a batch, from one up to the next whose plan doesn't stand, and says where that is.
    pub(super) fn commit(
        &self,
        store: &mut Store,
        (batch, actors, from): (&mut Batch, &[Body], usize),
        (lists, near): (&mut MoveLists, &mut Vec<Body>),
    ) -> usize {
        let mut end = actors.len().min(batch.next_failed(from));
        match &self.doubts {
            None => (from..end).for_each(|at| {
                store.move_member(actors[at], batch.edges[at % BATCH], batch.remainders[at % BATCH])
            }),
            Some(doubts) => dispatch!(Level::new(), simd => {
                for (at, &actor) in actors.iter().enumerate().take(end).skip(from) {
                    if !batch.confirm(simd, (store, &self.ground, doubts), (at, actor), near) {
                        end = at;
                        break;
                    }
                    match self.are_independent {
                        true => store.move_member(actor, batch.edges[at], batch.remainders[at]),
                        false => store.move_actor(actor, batch.edges[at], batch.remainders[at], &[]),
                    }
                }
            }),
        }
        lists.add_traced(&batch.edges[from..end], &batch.resting[from..end]);
        end
    }
}
