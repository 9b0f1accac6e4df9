//! Moving a crowd a batch at a time, when its members can't affect each other.

use fearless_simd::{Level, dispatch};

use super::crowd_result::MoveLists;
use crate::body::Body;
use crate::motion::{BATCH, Batch, Ground};
use crate::store::Store;

/// A crowd of so many has its plans shared among threads, this many at a time.
pub(super) const MOST_AT_ONCE: usize = if cfg!(feature = "parallel") { 1 << 14 } else { usize::MAX };

/// Actors, each with its move.
pub(super) type Converted = [(Body, (f64, f64))];

/// Plans moves, the first of which has this index in its call, and gives a batch for each [`BATCH`] of them.
pub(super) fn plan<'b>(
    store: &Store,
    ground: &Ground,
    first: usize,
    moves: &Converted,
    batches: &'b mut Vec<Batch>,
) -> &'b [Batch] {
    let count = moves.len().div_ceil(BATCH);
    batches.resize_with(batches.len().max(count), Batch::default);
    let plan = |(at, (batch, moves)): (usize, (&mut Batch, &Converted))| {
        dispatch!(Level::new(), simd => batch.plan(simd, store, ground, first + at * BATCH, moves));
    };
    #[cfg(feature = "parallel")]
    if count > 1 {
        use rayon::prelude::*;
        batches.par_iter_mut().zip(moves.par_chunks(BATCH)).enumerate().for_each(plan);
        return &batches[..count];
    }
    batches.iter_mut().zip(moves.chunks(BATCH)).enumerate().for_each(plan);
    &batches[..count]
}

/// Commits the moves of a batch from one of them up to the next that is not planned, and says where that is.
pub(super) fn commit(
    store: &mut Store,
    batch: &Batch,
    moves: &Converted,
    from: usize,
    lists: &mut MoveLists,
) -> usize {
    let end = moves.len().min(from + batch.failed.unbounded_shr(from as u32).trailing_zeros() as usize);
    let ends = batch.edges[from..end].iter().zip(&batch.remainders[from..end]);
    moves[from..end]
        .iter()
        .zip(ends)
        .for_each(|(&(actor, _), (&edges, &remainder))| store.move_member(actor, edges, remainder));
    lists.add_traced(&batch.edges[from..end], &batch.resting[from..end]);
    end
}
