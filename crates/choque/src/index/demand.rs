//! When a grid gets its [`Runs`]: once it has been searched enough since its last change to repay them.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::grid::HashGrid;
use super::runs::Runs;
use crate::exact::Units;

/// Making the runs costs about a search for each box. Waiting for several keeps that small in a world that is edited
/// in every frame.
const SEARCHES_PER_BOX: u64 = 3;
/// A grid with fewer boxes is searched as quickly as it is.
const MIN_BOXES: usize = 32;

#[derive(Default)]
pub(super) struct Demand {
    searches: AtomicU64,
    /// The sum of their sizes.
    sizes: AtomicU64,
    runs: OnceLock<Option<Box<Runs>>>,
}

/// A grid is cloned only to be changed, so the clone starts with no runs.
impl Clone for Demand {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Demand {
    #[inline(always)]
    pub(super) fn discard(&mut self) {
        if *self.searches.get_mut() != 0 {
            self.reset();
        }
    }

    #[cold]
    fn reset(&mut self) {
        *self = Self::default();
    }

    #[inline(always)]
    pub(super) fn runs(&self) -> Option<&Runs> {
        self.runs.get()?.as_deref()
    }
}

impl HashGrid {
    /// Counts a search that had no runs, by its longer side. That of a ray is 0.
    #[inline(always)]
    pub(super) fn count_search(&self, size: Units) {
        if self.len < MIN_BOXES || self.demand.runs.get().is_some() {
            return;
        }
        // Threads may lose each other's counts, which changes no result.
        let add = |sum: &AtomicU64, more: u64| {
            let total = sum.load(Relaxed) + more;
            sum.store(total, Relaxed);
            total
        };
        // A few very large searches should not slow the many small ones.
        let size = size.clamp(0, 4 << self.class.bits().longest());
        let (searches, sizes) = (add(&self.demand.searches, 1), add(&self.demand.sizes, size as u64));
        if searches > SEARCHES_PER_BOX * self.len as u64 {
            self.demand.runs.get_or_init(|| Runs::of(self, (sizes / searches) as Units).map(Box::new));
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::body::Body;
    use crate::exact::{Bounds, Point};
    use crate::index::{Category, Index};

    fn index_of(corner: fn(i64) -> Point) -> Index {
        let mut index = Index::default();
        for at in 0..200 {
            index.insert(
                Body::new(at as usize, 1),
                Bounds::sized(corner(at), Point::splat(8)),
                Category::default(),
            );
        }
        index
    }

    fn searches_until_runs(index: &Index) -> Option<usize> {
        let grid = &index.partitions[0].grid;
        (0..2000).position(|_| grid.demand.runs().is_some() || (grid.count_search(0), false).1)
    }

    #[test]
    fn a_grid_has_runs_after_enough_searches_until_it_changes() {
        let mut index = index_of(|at| Point::new(at % 10, at / 10) * 20);
        assert_eq!([searches_until_runs(&index), searches_until_runs(&index)], [Some(601), Some(0)]);
        let copy = index.clone();
        index.shift(Body::new(0, 1), [1, 1, 9, 9]);
        assert_eq!([searches_until_runs(&index), searches_until_runs(&copy)], [Some(601), Some(0)]);
    }

    #[test]
    fn far_clusters_get_no_runs() {
        assert_eq!(searches_until_runs(&index_of(|at| Point::new(at / 2, at % 2 * 1_000_000))), None);
    }
}
