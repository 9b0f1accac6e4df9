//! Sharing a search among threads, a group of strips at a time. The pairs come in the same order as from one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::bins::Bins;
use super::dyn_input::DynInput;
use super::float::Float;
use super::groups::{Grouping, InputRange, StripGroups};
use super::kernel::Kernel;
use super::search::Worker;

/// With fewer boxes than this, waking threads costs more than the search.
const MIN_BOXES: usize = 32_768;
/// Several groups per thread even out strips of unequal cost.
const GROUPS_PER_THREAD: usize = 8;

pub(super) fn are_worthwhile(boxes: usize) -> bool {
    boxes >= MIN_BOXES && rayon::current_num_threads() > 1
}

/// Replaces `list` by all pairs, or breaks when there are more than `limit`. It gives `None` for an input that
/// doesn't divide into groups. `parts` are buffers for each group's pairs.
pub(super) fn collect<F: Float>(
    input: &dyn DynInput<F>,
    bins: Bins<F>,
    kernel: Kernel,
    limit: usize,
    (groups, parts): (&mut StripGroups<F>, &mut Vec<Vec<[u32; 2]>>),
    list: &mut Vec<[u32; 2]>,
) -> Option<ControlFlow<()>> {
    let threads = rayon::current_num_threads();
    let grouping = Grouping::new(bins, input.sizes().iter().sum(), threads * GROUPS_PER_THREAD);
    let (ranges, found) = (InputRange::split(input.sizes(), threads), AtomicUsize::new(0));
    // One scope keeps the threads awake from each stage to the next.
    rayon::scope(|_| {
        let histograms: Vec<_> =
            ranges.par_iter().map(|range| input.histogram(grouping, range.clone())).collect();
        let slots = groups.allocate(&ranges, &histograms)?;
        let jobs = ranges.into_par_iter().zip(slots);
        jobs.for_each(|(range, mut slots)| input.copy_to_groups(grouping, range, &mut slots));

        parts.resize(grouping.len(), Vec::new());
        let search = |worker: &mut Worker<F>, (group, part): (usize, &mut Vec<_>)| {
            // Neighbouring lists' lengths share a cache line, so this list is moved out while it grows.
            let mut pairs = std::mem::take(part);
            pairs.clear();
            groups.search((input, grouping), group, worker, kernel, &mut |batch| {
                if found.fetch_add(batch.len(), Ordering::Relaxed) + batch.len() > limit {
                    return ControlFlow::Break(());
                }
                pairs.extend_from_slice(batch);
                ControlFlow::Continue(())
            })?;
            *part = pairs;
            ControlFlow::Continue(())
        };
        let flow = parts.par_iter_mut().enumerate().try_for_each_init(Worker::default, search);
        if flow.is_continue() {
            concatenate(parts, list);
        }
        Some(flow)
    })
}

fn concatenate(parts: &[Vec<[u32; 2]>], list: &mut Vec<[u32; 2]>) {
    let total = parts.iter().map(Vec::len).sum();
    if list.capacity() < total {
        // The system gives zeroed pages lazily, so each thread pays only for those that it writes.
        *list = vec![[0; 2]; total + total / 16];
    }
    list.resize(total, [0; 2]);
    let mut rest = &mut list[..];
    let places: Vec<_> = parts.iter().filter_map(|part| rest.split_off_mut(..part.len())).collect();
    places.into_par_iter().zip(parts).for_each(|(place, part)| place.copy_from_slice(part));
}
