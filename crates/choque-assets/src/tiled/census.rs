//! The first reading of a tile layer: are its cells sound, and which tiles does it use?

use std::collections::BTreeMap;

use super::Block;
use super::tile::{Catalogue, Tile};
use crate::error::Outcome;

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

impl Census<'_> {
    fn count(&mut self, ids: &[u32], block: &Block<'_>, first_row: i32) -> Outcome<()> {
        for (index, &gid) in ids.iter().enumerate() {
            let slot = (gid ^ (gid >> 20)) as usize % SLOTS;
            if self.slots[slot].0 != gid {
                let (col, row) = ((index % block.width()) as i32, (index / block.width()) as i32);
                self.admit(slot, gid).map_err(|fault| {
                    fault.at(format_args!("column {}, row {}", block.area.x + col, first_row + row))
                })?;
            }
            self.slots[slot].1 += 1;
        }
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

/// Checks every block and lists the tiles in them by id. With `keep`, no block needs decoding again.
pub(super) fn take(blocks: &mut [Block<'_>], catalogue: &Catalogue, keep: bool) -> Outcome<Vec<Usage>> {
    let mut census = Census { catalogue, slots: Box::new([(0, 0); SLOTS]), totals: BTreeMap::new() };
    let chunked = blocks.len() > 1;
    for block in blocks {
        let mut kept = keep.then(|| Vec::with_capacity(block.cell_count() as usize));
        let reading = block.for_each_band(&mut |first_row, ids| {
            kept.iter_mut().for_each(|kept| kept.extend_from_slice(ids));
            census.count(ids, block, first_row)
        });
        let chunk = format_args!("chunk at {}, {}", block.area.x, block.area.y);
        reading.map_err(|fault| if chunked { fault.at(chunk) } else { fault })?;
        block.kept = kept;
    }
    for slot in 0..SLOTS {
        if census.slots[slot].1 > 0 {
            census.bank(slot);
        }
    }
    Ok(census.totals.into_values().collect())
}
