//! Sharing a search among threads, a band at a time. The pairs come in the same order as from one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::bands::{Banding, Bands, Share};
use super::kernel::Kernel;
use super::lane::{Lane, Scale};
use super::passes::Passes;
use super::search::Worker;

/// Waking threads costs more than searching fewer boxes than this.
const LEAST_BOXES: usize = 32_768;
/// Several bands a thread even out strips of unequal cost.
const BANDS_A_THREAD: usize = 8;

pub(super) fn are_worthwhile(boxes: usize) -> bool {
    boxes >= LEAST_BOXES && rayon::current_num_threads() > 1
}

/// Replaces `list` by all pairs, or breaks when there are more than `limit`. `parts` are buffers.
/// It gives `None` for an input that doesn't divide into bands.
pub(super) fn collect<L: Lane>(
    input: &dyn Passes<L>,
    scale: Scale<L>,
    kernel: Kernel,
    limit: usize,
    (bands, parts): (&mut Bands<L>, &mut Vec<Vec<[u32; 2]>>),
    list: &mut Vec<[u32; 2]>,
) -> Option<ControlFlow<()>> {
    let threads = rayon::current_num_threads();
    let banding = Banding::new(scale, input.sizes().iter().sum(), threads * BANDS_A_THREAD);
    let (shares, found) = (Share::all(input.sizes(), threads), AtomicUsize::new(0));
    // One scope keeps the threads awake from each stage to the next.
    rayon::scope(|_| {
        let counts: Vec<_> =
            shares.par_iter().map(|share| input.count_bands(banding, share.clone())).collect();
        let rooms = bands.rooms(&shares, &counts)?;
        let jobs = shares.into_par_iter().zip(rooms);
        jobs.for_each(|(share, mut room)| input.copy_bands(banding, share, &mut room));

        parts.resize(banding.len(), Vec::new());
        let search = |worker: &mut Worker<L>, (band, part): (usize, &mut Vec<_>)| {
            // Neighbouring lists' lengths share a cache line, so this one is kept apart while it grows.
            let mut pairs = std::mem::take(part);
            pairs.clear();
            bands.search((input, banding), band, worker, kernel, &mut |batch| {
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
            join(parts, list);
        }
        Some(flow)
    })
}

fn join(parts: &[Vec<[u32; 2]>], list: &mut Vec<[u32; 2]>) {
    let total = parts.iter().map(Vec::len).sum();
    if list.capacity() < total {
        // Fresh zeros cost nothing until each thread writes to its own.
        *list = vec![[0; 2]; total + total / 16];
    }
    list.resize(total, [0; 2]);
    let mut rest = &mut list[..];
    let places: Vec<_> = parts.iter().filter_map(|part| rest.split_off_mut(..part.len())).collect();
    places.into_par_iter().zip(parts).for_each(|(place, part)| place.copy_from_slice(part));
}
