//! Which ids a grid holds, and how often.

use std::collections::BTreeMap;

use crate::budget::Budget;
use crate::error::Outcome;

/// An id's place in the table is its bits rotated by this many, so that its flips lie together.
const FLIP_BITS: u32 = 4;
const MAX_PLACES: usize = 1 << 18;
const RUN: usize = 8;
const ID_COST: usize = 256;

/// Counts low ids in a table, which grows to the highest of them, and any others in a map.
pub(super) struct Histogram<'a> {
    table: Vec<u32>,
    /// A table any longer would take more time than the grid's cells do.
    max_places: usize,
    others: BTreeMap<u32, u64>,
    budget: &'a Budget,
}

impl<'a> Histogram<'a> {
    pub(super) fn new(cells: usize, budget: &'a Budget) -> Histogram<'a> {
        Histogram { table: vec![0; RUN], max_places: cells.min(MAX_PLACES), others: BTreeMap::new(), budget }
    }

    pub(super) fn count(&mut self, ids: &[u32]) -> Outcome<()> {
        let (runs, rest) = ids.as_chunks::<RUN>();
        for run in runs {
            // Each count waits for the last in its place. Most of a map is sky or ground, so a run of one id is
            // counted at once, and the empty cells of any other are spread over the places of 0's flips.
            if run.iter().fold(0, |difference, id| difference | (id ^ run[0])) == 0 {
                self.add(run[0].rotate_left(FLIP_BITS), RUN as u32)?;
            } else {
                for (lane, id) in (0..).zip(run) {
                    self.add(id.rotate_left(FLIP_BITS).max(lane), 1)?;
                }
            }
        }
        rest.iter().try_for_each(|id| self.add(id.rotate_left(FLIP_BITS), 1))
    }

    #[inline(always)]
    fn add(&mut self, place: u32, cells: u32) -> Outcome<()> {
        match self.table.get_mut(place as usize) {
            Some(count) => *count += cells,
            None => self.add_past_the_table(place, cells)?,
        }
        Ok(())
    }

    #[cold]
    fn add_past_the_table(&mut self, place: u32, cells: u32) -> Outcome<()> {
        if (place as usize) < self.max_places {
            self.table.resize(place as usize, 0);
            self.table.push(cells);
            return Ok(());
        }
        self.budget.require(ID_COST.saturating_mul(self.others.len()))?;
        *self.others.entry(place).or_default() += u64::from(cells);
        Ok(())
    }

    /// Every id but 0, with the number of its cells.
    pub(super) fn totals(self) -> Outcome<BTreeMap<u32, u64>> {
        let places = (0..).zip(self.table.into_iter().map(u64::from)).chain(self.others);
        let used = places.filter(|&(place, cells)| place >> FLIP_BITS != 0 && cells > 0);
        used.map(|(place, cells)| {
            self.budget.charge(ID_COST).map(|()| (place.rotate_right(FLIP_BITS), cells))
        })
        .collect()
    }
}
