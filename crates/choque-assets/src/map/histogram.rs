//! Which ids a grid holds, and how often.

use std::collections::BTreeMap;

use crate::budget::Budget;
use crate::error::Outcome;

/// How many cells hold an id.
pub(crate) struct Count {
    pub(crate) cells: u64,
    /// The column and row of the first of them.
    pub(crate) first: [i32; 2],
}

/// Counts in a small table where each id has one slot, and touches the map only when a slot changes hands.
pub(super) struct Histogram<'a> {
    slots: Box<[(u32, u32); SLOTS]>,
    totals: BTreeMap<u32, Count>,
    /// The corner and width of the block being counted.
    block: ([i32; 2], usize),
    budget: &'a Budget,
}

const SLOTS: usize = 4096;
const RUN: usize = 8;
const ID_COST: usize = 256;

impl<'a> Histogram<'a> {
    pub(super) fn new(budget: &'a Budget) -> Histogram<'a> {
        Histogram { slots: Box::new([(0, 0); SLOTS]), totals: BTreeMap::new(), block: ([0; 2], 1), budget }
    }

    pub(super) fn count(&mut self, corner: [i32; 2], width: usize, ids: &[u32]) -> Outcome<()> {
        self.block = (corner, width);
        let (runs, rest) = ids.as_chunks::<RUN>();
        for (start, run) in (0..).step_by(RUN).zip(runs) {
            // Most of a map is sky or ground, and a long run would wait on its own count at every cell.
            if run.iter().fold(0, |difference, gid| difference | (gid ^ run[0])) == 0 {
                self.add(start, run[0], RUN as u32)?;
            } else {
                (start..).zip(run).try_for_each(|(index, &gid)| self.add(index, gid, 1))?;
            }
        }
        (RUN * runs.len()..).zip(rest).try_for_each(|(index, &gid)| self.add(index, gid, 1))
    }

    #[inline(always)]
    fn add(&mut self, index: usize, gid: u32, cells: u32) -> Outcome<()> {
        let slot = (gid ^ (gid >> 20)) as usize % SLOTS;
        if self.slots[slot].0 != gid {
            self.admit(slot, index, gid)?;
        }
        self.slots[slot].1 += cells;
        Ok(())
    }

    #[cold]
    fn admit(&mut self, slot: usize, index: usize, gid: u32) -> Outcome<()> {
        if gid != 0 && !self.totals.contains_key(&gid) {
            self.budget.charge(ID_COST)?;
            let ([col, row], width) = self.block;
            let first = [col + (index % width) as i32, row + (index / width) as i32];
            self.totals.insert(gid, Count { cells: 0, first });
        }
        self.bank(slot);
        self.slots[slot] = (gid, 0);
        Ok(())
    }

    fn bank(&mut self, slot: usize) {
        let (gid, cells) = self.slots[slot];
        if let Some(count) = self.totals.get_mut(&gid) {
            count.cells += u64::from(cells);
        }
    }

    /// Every id but 0.
    pub(super) fn totals(mut self) -> BTreeMap<u32, Count> {
        for slot in 0..SLOTS {
            if self.slots[slot].1 > 0 {
                self.bank(slot);
            }
        }
        self.totals
    }
}
