//! Keeping a swarm in partitions of its own, so that its members can skip each other at once.

use super::{Category, CategoryFilter, Index, Partition};
use crate::body::Body;

impl Index {
    /// Makes these the only boxes that are apart among those with just these `bits`. Only a filter that `skips_apart`
    /// can tell. `is_one` says whether a box is among them.
    pub(crate) fn set_apart(&mut self, bodies: &[Body], bits: u32, is_one: impl Fn(Body) -> bool) {
        let others = self.apart(bits).flat_map(|partition| partition.grid.entries().map(|entry| entry.0));
        let changing =
            others.filter(|&it| !is_one(it)).chain(bodies.iter().copied().filter(|&it| !self.is_apart(it)));
        let entry = |body: Body| {
            let common = self.partition_of(body).common;
            (body, self.bounds(body), Category { bits, is_apart: !common.is_apart, ..common })
        };
        let entries: Vec<_> = changing.map(entry).collect();
        self.reserve(entries.iter().map(|&(_, bounds, category)| (bounds, category)));
        for (body, bounds, category) in entries {
            self.remove(body);
            self.insert(body, bounds, category);
        }
    }

    #[inline(always)]
    pub(crate) fn is_apart(&self, body: Body) -> bool {
        self.partition_of(body).common.is_apart
    }

    /// How many boxes with just these `bits` are apart.
    pub(crate) fn count_apart(&self, bits: u32) -> usize {
        self.apart(bits).map(|partition| partition.grid.len).sum()
    }

    /// How many boxes a search with this filter may visit.
    pub(crate) fn count(&self, filter: CategoryFilter) -> usize {
        self.partitions.iter().filter(|it| filter.passes(it.any())).map(|partition| partition.grid.len).sum()
    }

    fn apart(&self, bits: u32) -> impl Iterator<Item = &Partition> {
        self.partitions.iter().filter(move |it| it.common.is_apart && it.common.bits == bits)
    }

    #[inline(always)]
    fn partition_of(&self, body: Body) -> &Partition {
        &self.partitions[self.places[body.slot()].partition as usize]
    }
}
