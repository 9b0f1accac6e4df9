//! Sharing a search among threads. The pairs come in the same order as from one.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::columns::Workspace;

use super::kernel::Kernel;
use super::lane::{Lane, Scale};
use super::passes::Passes;
use super::search::Search;
use super::strips::Strips;

/// Waking threads costs more than searching fewer boxes than this.
const LEAST_BOXES: usize = 16_384;
/// Several jobs a thread even out strips of unequal cost.
const JOBS_A_THREAD: usize = 8;

pub(super) fn are_worthwhile(boxes: usize) -> bool {
    boxes >= LEAST_BOXES && rayon::current_num_threads() > 1
}

/// Appends all pairs to `list`, or breaks when there are more than `limit`.
pub(super) fn collect<L: Lane>(
    input: &dyn Passes<L>,
    scale: Scale<L>,
    kernel: Kernel,
    limit: usize,
    list: &mut Vec<[u32; 2]>,
) -> ControlFlow<()> {
    let threads = rayon::current_num_threads();
    let found = AtomicUsize::new(0);
    let cut = |set: usize, size: usize| -> Vec<Strips> {
        let parts = shares(size, threads).map(|share| {
            let mut strips = Strips::default();
            input.cut_range(&mut strips, set, share, scale);
            strips
        });
        parts.collect()
    };
    let search = |parts: &[Vec<Strips>; 2], space: &mut Workspace<L>, share: Range<usize>| {
        let mut pairs = Vec::new();
        let mut sink = |batch: &[[u32; 2]]| {
            if found.fetch_add(batch.len(), Ordering::Relaxed) + batch.len() > limit {
                return ControlFlow::Break(());
            }
            pairs.extend_from_slice(batch);
            ControlFlow::Continue(())
        };
        let mut search = Search::new(input, kernel, space, &mut sink);
        let mut lists = [Vec::new(), Vec::new()];
        for strip in share {
            for (list, parts) in lists.iter_mut().zip(parts) {
                list.clear();
                parts.iter().for_each(|part| list.extend_from_slice(part.members(strip)));
            }
            search.strip([&lists[0], &lists[1]]).continue_value()?;
        }
        search.batch.flush().continue_value()?;
        Some(pairs)
    };
    // One scope keeps the threads awake from the cutting to the searching.
    let jobs: Option<Vec<_>> = rayon::scope(|_| {
        let (first, second) = input.sizes();
        let parts = [cut(0, first), second.map_or(Vec::new(), |size| cut(1, size))];
        let jobs = shares(scale.steps, threads * JOBS_A_THREAD);
        jobs.map_init(Workspace::default, |space, share| search(&parts, space, share)).collect()
    });
    let Some(jobs) = jobs else { return ControlFlow::Break(()) };
    list.reserve_exact(found.into_inner());
    jobs.into_iter().for_each(|pairs| list.extend_from_slice(&pairs));
    ControlFlow::Continue(())
}

fn shares(total: usize, count: usize) -> impl IndexedParallelIterator<Item = Range<usize>> {
    let size = total.div_ceil(count);
    (0..count).into_par_iter().map(move |share| total.min(share * size)..total.min((share + 1) * size))
}
