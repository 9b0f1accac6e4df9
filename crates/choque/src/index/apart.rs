//! Keeping some boxes in partitions of their own for a while, so that a search can skip them all at once.

use super::grid::HashGrid;
use super::{Category, Index};
use crate::body::Body;

impl Index {
    /// Sets apart some boxes whose category has just these `bits`. Only a filter that `skips_apart` can tell.
    pub(crate) fn set_apart(&mut self, bodies: &[Body], bits: u32) {
        let entry = |index: &Self, body: Body| {
            let common = index.partitions[index.places[body.slot()].partition as usize].common;
            (body, index.bounds(body), Category { bits, is_apart: true, ..common })
        };
        let entries: Vec<_> = bodies.iter().map(|&body| entry(self, body)).collect();
        self.reserve(entries.iter().map(|&(_, bounds, category)| (bounds, category)));
        for (body, bounds, category) in entries {
            self.remove(body);
            self.insert(body, bounds, category);
        }
    }

    /// Puts back every box that was set apart.
    pub(crate) fn rejoin(&mut self) {
        for at in 0..self.partitions.len() {
            let partition = &mut self.partitions[at];
            if partition.common.is_apart && partition.grid.len > 0 {
                let (category, empty) =
                    (Category { is_apart: false, ..partition.common }, HashGrid::new(partition.grid.class));
                let grid = std::mem::replace(&mut partition.grid, empty.into());
                self.reserve(grid.entries().map(|(_, bounds)| (bounds, category)));
                grid.entries().for_each(|(body, bounds)| self.insert(body, bounds, category));
            }
        }
        // A place names its partition by number, so only the last can be dropped.
        while self.partitions.pop_if(|partition| partition.common.is_apart).is_some() {}
    }
}
