//! The first reading of a tile layer: are its cells sound, and which tiles does it use?

use std::collections::BTreeMap;

use choque::{Rect, Tiles};

use super::Block;
use super::tile::{Catalogue, Tile};
use crate::error::{Fault, Outcome};

/// A tile, in one of its flips, and how many cells of a layer hold it.
pub(crate) struct Usage {
    pub(crate) gid: u32,
    pub(crate) tile: Tile,
    pub(crate) cells: u64,
}

/// Counts in a small table where each id has one slot, and touches the map only when a slot changes hands.
struct Census<'a> {
    catalogue: &'a Catalogue,
    slots: Box<[(u32, u32); SLOTS]>,
    totals: BTreeMap<u32, Usage>,
}

const SLOTS: usize = 4096;
const RUN: usize = 8;

impl Census<'_> {
    /// A fault comes with the index of its cell.
    fn count(&mut self, ids: &[u32]) -> Result<(), (usize, Fault)> {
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
    fn add(&mut self, index: usize, gid: u32, cells: u32) -> Result<(), (usize, Fault)> {
        let slot = (gid ^ (gid >> 20)) as usize % SLOTS;
        if self.slots[slot].0 != gid {
            self.admit(slot, gid).map_err(|fault| (index, fault))?;
        }
        self.slots[slot].1 += cells;
        Ok(())
    }

    #[cold]
    fn admit(&mut self, slot: usize, gid: u32) -> Outcome<()> {
        if gid != 0 && !self.totals.contains_key(&gid) {
            self.totals.insert(gid, Usage { gid, tile: self.catalogue.tile(gid)?, cells: 0 });
        }
        self.bank(slot);
        self.slots[slot] = (gid, 0);
        Ok(())
    }

    fn bank(&mut self, slot: usize) {
        let (gid, cells) = self.slots[slot];
        if let Some(usage) = self.totals.get_mut(&gid).filter(|_| gid != 0) {
            usage.cells += u64::from(cells);
        }
    }
}

/// Checks every block and lists the tiles in them by id. It fills `grid` on the way, if there is one.
pub(super) fn take(
    blocks: &[Block<'_>],
    catalogue: &Catalogue,
    mut grid: Option<&mut Tiles>,
) -> Outcome<Vec<Usage>> {
    let mut census = Census { catalogue, slots: Box::new([(0, 0); SLOTS]), totals: BTreeMap::new() };
    for block in blocks {
        let (Rect { x, y, .. }, width) = (block.area, block.width());
        let reading = block.for_each_band(&mut |row, ids| {
            census.count(ids).map_err(|(index, fault)| {
                fault.at(format_args!(
                    "column {}, row {}",
                    x + (index % width) as i32,
                    row + (index / width) as i32
                ))
            })?;
            Ok(grid.iter_mut().try_for_each(|grid| grid.fill(x, row, width, ids))?)
        });
        reading.map_err(|fault| {
            if blocks.len() > 1 { fault.at(format_args!("chunk at {x}, {y}")) } else { fault }
        })?;
    }
    for slot in 0..SLOTS {
        if census.slots[slot].1 > 0 {
            census.bank(slot);
        }
    }
    Ok(census.totals.into_values().collect())
}
