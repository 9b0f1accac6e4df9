//! A bounding volume tree over an outline's edges or a group's children, so that a query visits only those near it.

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use crate::exact::units::REACH;
use crate::exact::{Bounds, Point, Region, quad};

const BRANCHES: usize = 8;
/// This many levels hold 2^24 boxes.
const MAX_LEVELS: usize = 8;

/// The lefts, tops, rights and bottoms of some boxes. Those that are unused overlap nothing.
#[derive(Clone, Debug)]
struct Node([[i32; BRANCHES]; 4]);

/// A tree over boxes whose neighbours in the list are neighbours in space, as an outline's edges are.
#[derive(Clone, Debug)]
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

    /// A bit for each of the node's boxes that overlaps an area.
    #[inline(always)]
    fn overlapping(&self, area: [i32; 4]) -> u32 {
        dispatch!(Level::baseline(), simd => quad::overlapping(simd, area, &self.0))
    }

    /// Clears the lowest bit of `lanes`, and gives that lane and its box.
    #[inline(always)]
    fn take(&self, lanes: &mut u32) -> (usize, Bounds) {
        let (at, [lefts, tops, rights, bottoms]) = (lanes.trailing_zeros() as usize % BRANCHES, &self.0);
        *lanes &= *lanes - 1;
        (at, Bounds::unpack([lefts[at], tops[at], rights[at], bottoms[at]]))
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
        // The region's area only shrinks, so the first one is safe to keep. `reaches` below drops what it has left.
        let (area, top) = (within_reach(region.area.shifted(-offset)), self.levels.len() - 1);
        // At each level, the node that is being searched and its lanes that are left.
        let (mut path, mut level) = ([(0, 0); MAX_LEVELS], top);
        path[top].1 = self.levels[top][0].overlapping(area);
        while level <= top {
            let (node, lanes) = &mut path[level];
            if *lanes == 0 {
                level += 1;
                continue;
            }
            let (at, bounds) = self.levels[level][*node].take(lanes);
            let (index, bounds) = (*node * BRANCHES + at, bounds.shifted(offset));
            match level {
                _ if !region.reaches(bounds) => {}
                0 => visit(region, index, bounds),
                _ => {
                    level -= 1;
                    path[level] = (index, self.levels[level][index].overlapping(area));
                }
            }
        }
    }

    /// As [`scan`](Self::scan), for a still area. It is quicker for a small outline.
    #[inline(always)]
    pub(super) fn scan_area(&self, area: Bounds, mut visit: impl FnMut(usize, Bounds)) {
        match &self.levels[0][..] {
            [only] => {
                let mut lanes = only.overlapping(within_reach(area));
                while lanes != 0 {
                    let (index, edge) = only.take(&mut lanes);
                    visit(index, edge);
                }
            }
            _ => self.scan(Point::ZERO, &mut Region::still(area), &mut |_, index, edge| visit(index, edge)),
        }
    }
}

/// A tree over boxes in any order.
#[derive(Clone, Debug)]
pub(super) struct SortedTree {
    tree: Tree,
    /// For each of the tree's boxes, its index among those that were given.
    order: Vec<u32>,
}

impl SortedTree {
    /// The boxes' coordinates must not be negative. `None` if there are more than a tree holds.
    pub(super) fn new(boxes: impl Iterator<Item = Bounds>) -> Option<Self> {
        let boxes = Vec::from_iter(boxes);
        if boxes.len() > BRANCHES.pow(MAX_LEVELS as u32) {
            return None;
        }
        let mut keys = Vec::from_iter(boxes.iter().map(|bounds| z_order(bounds.doubled_centre())).zip(0..));
        tiny_sort::stable::sort(&mut keys);
        let order: Vec<u32> = keys.into_iter().map(|(_, index)| index).collect();
        Some(Self { tree: Tree::new(order.iter().map(|&index| boxes[index as usize]).collect()), order })
    }

    /// The index of each box that the region reaches when they are shifted by `offset`, in the order that they were
    /// given. That order settles ties between a group's children.
    pub(super) fn near(&self, offset: Point, region: &mut Region) -> SmallVec<[u32; 64]> {
        let mut found = SmallVec::new();
        self.tree.scan(offset, region, &mut |_, at, _| found.push(self.order[at]));
        tiny_sort::unstable::sort(&mut found);
        found
    }

    /// Panics unless a search of everything finds each of these boxes once.
    #[cfg(feature = "validate")]
    pub(super) fn validate(&self, boxes: &[Bounds]) {
        let (mut found, mut all) = (vec![None; boxes.len()], Region::still(self.tree.bounds.grown(1)));
        self.tree.scan(Point::ZERO, &mut all, &mut |_, at, bounds| {
            assert!(found[self.order[at] as usize].replace(bounds).is_none());
        });
        assert!(found.into_iter().eq(boxes.iter().copied().map(Some)));
    }
}

/// The bits of x and y, interleaved. Points that are near in this order are near in space.
fn z_order(point: Point) -> u64 {
    let spread = |value: i64| (0..32).fold(0, |bits, bit| bits | (value as u64 >> bit & 1) << (2 * bit));
    spread(point.x) | spread(point.y) << 1
}

#[inline(always)]
fn within_reach(area: Bounds) -> [i32; 4] {
    // A group's box may end on the very edge of `REACH`.
    let reach = REACH.grown(1);
    Bounds::new(reach.nearest(area.min), reach.nearest(area.max)).packed()
}

type Visit<'a> = dyn FnMut(&mut Region, usize, Bounds) + 'a;
