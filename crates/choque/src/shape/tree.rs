//! Boxes around ever longer stretches of an outline, so that a question visits only the edges near it.

use fearless_simd::{Level, dispatch};

use crate::exact::units::REACH;
use crate::exact::{Bounds, Point, Region, quad};

const BRANCHES: usize = 8;

/// The lefts, tops, rights and bottoms of some boxes. Those that are unused overlap nothing.
#[derive(Debug)]
struct Node([[i32; BRANCHES]; 4]);

#[derive(Debug)]
pub(super) struct Tree {
    /// Level 0 has a box for each edge, and the last has one node.
    levels: Vec<Vec<Node>>,
    bounds: Bounds,
}

impl Node {
    fn of(boxes: &[Bounds]) -> Self {
        let edges =
            |at: usize| boxes.get(at).map_or([i32::MAX, i32::MAX, i32::MIN, i32::MIN], |it| it.packed());
        Self(std::array::from_fn(|side| std::array::from_fn(|at| edges(at)[side])))
    }

    /// The place and the box of each that overlaps an area.
    #[inline(always)]
    fn overlapping(&self, area: [i32; 4]) -> impl Iterator<Item = (usize, Bounds)> {
        let mut lanes = dispatch!(Level::baseline(), simd => quad::overlapping(simd, area, &self.0));
        std::iter::from_fn(move || {
            let at = (lanes != 0).then(|| lanes.trailing_zeros() as usize % BRANCHES)?;
            lanes &= lanes - 1;
            let [lefts, tops, rights, bottoms] = &self.0;
            Some((at, Bounds::unpack([lefts[at], tops[at], rights[at], bottoms[at]])))
        })
    }
}

impl Tree {
    pub(super) fn new(mut boxes: Vec<Bounds>) -> Self {
        let mut levels = Vec::new();
        while levels.is_empty() || boxes.len() > 1 {
            levels.push(boxes.chunks(BRANCHES).map(Node::of).collect());
            let hull = |group: &[Bounds]| group.iter().copied().fold(Bounds::NOWHERE, Bounds::hull);
            boxes = boxes.chunks(BRANCHES).map(hull).collect();
        }
        Self { levels, bounds: boxes[0] }
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// Visits the index and the box of each edge that the region reaches, when the outline is shifted by `offset`.
    pub(super) fn scan(&self, offset: Point, region: &mut Region, visit: &mut Visit<'_>) {
        let area = within_reach(region.area.shifted(-offset));
        self.descend([self.levels.len() - 1, 0], (&area, offset), region, visit);
    }

    /// The same for an area, and quicker for a small outline.
    #[inline(always)]
    pub(super) fn scan_area(&self, area: Bounds, mut visit: impl FnMut(usize, Bounds)) {
        match &self.levels[0][..] {
            [only] => only.overlapping(within_reach(area)).for_each(|(index, edge)| visit(index, edge)),
            _ => self.scan(Point::ZERO, &mut Region::still(area), &mut |_, index, edge| visit(index, edge)),
        }
    }

    /// `area` is that of the region at the start, in the outline's own coordinates.
    fn descend(
        &self,
        [level, node]: [usize; 2],
        (area, offset): (&[i32; 4], Point),
        region: &mut Region,
        visit: &mut Visit<'_>,
    ) {
        for (at, bounds) in self.levels[level][node].overlapping(*area) {
            let (index, bounds) = (node * BRANCHES + at, bounds.shifted(offset));
            match level {
                _ if !region.reaches(bounds) => {}
                0 => visit(region, index, bounds),
                _ => self.descend([level - 1, index], (area, offset), region, visit),
            }
        }
    }
}

#[inline(always)]
fn within_reach(area: Bounds) -> [i32; 4] {
    Bounds::new(REACH.nearest(area.min), REACH.nearest(area.max)).packed()
}

type Visit<'a> = dyn FnMut(&mut Region, usize, Bounds) + 'a;
