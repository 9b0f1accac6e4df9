//! Boxes around ever longer stretches of an outline, so that a question visits only the edges near it.

use crate::exact::{Bounds, Point, Region};

const BRANCHES: usize = 8;

#[derive(Debug)]
pub(super) struct Tree {
    /// Level 0 has a box for each edge, and the last has one box for all.
    levels: Vec<Vec<Bounds>>,
}

impl Tree {
    pub(super) fn new(edges: Vec<Bounds>) -> Self {
        let parents = |level: &Vec<Bounds>| {
            let hull = |group: &[Bounds]| group.iter().copied().fold(Bounds::NOWHERE, Bounds::hull);
            (level.len() > 1).then(|| level.chunks(BRANCHES).map(hull).collect())
        };
        Self { levels: std::iter::successors(Some(edges), parents).collect() }
    }

    pub(super) fn bounds(&self) -> Bounds {
        self.levels[self.levels.len() - 1][0]
    }

    /// Visits the index of each edge that the region reaches, when the outline is shifted by `offset`.
    pub(super) fn scan(&self, offset: Point, region: &mut Region, visit: &mut dyn FnMut(&mut Region, usize)) {
        self.descend(self.levels.len() - 1, 0, offset, region, visit);
    }

    fn descend(
        &self,
        level: usize,
        first: usize,
        offset: Point,
        region: &mut Region,
        visit: &mut dyn FnMut(&mut Region, usize),
    ) {
        let (boxes, area) = (&self.levels[level][first..], region.area.shifted(-offset));
        for (bounds, index) in boxes[..boxes.len().min(BRANCHES)].iter().zip(first..) {
            // Most are off to one side, which is the quickest to tell.
            if area.min.x < bounds.max.x
                && bounds.min.x < area.max.x
                && region.reaches(bounds.shifted(offset))
            {
                match level {
                    0 => visit(region, index),
                    _ => self.descend(level - 1, index * BRANCHES, offset, region, visit),
                }
            }
        }
    }
}
