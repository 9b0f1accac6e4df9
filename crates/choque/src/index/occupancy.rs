//! Which cells of a grid hold a body, as a sparse tree of 8 by 8 bitmaps.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::exact::{Bounds, Point};

/// A node of height `h` covers `8^h` cells a side; a cell has height 0.
#[derive(Clone)]
pub(super) struct Occupancy {
    /// Each node's bitmap of occupied children. The hash is seeded, since a saved world could hold places that were
    /// chosen to collide.
    nodes: HashMap<u64, u64>,
    height: u32,
}

impl Occupancy {
    /// An empty tree for cells whose coordinates have at most `bits` bits.
    pub(super) fn new(bits: u32) -> Self {
        Self { nodes: HashMap::default(), height: bits.div_ceil(3).max(1) }
    }

    pub(super) fn insert(&mut self, cell: Point) {
        for (key, bit) in self.path(cell) {
            let children = self.nodes.entry(key).or_default();
            if std::mem::replace(children, *children | bit) != 0 {
                break;
            }
        }
    }

    pub(super) fn remove(&mut self, cell: Point) {
        for (key, bit) in self.path(cell) {
            let Entry::Occupied(mut children) = self.nodes.entry(key) else { break };
            *children.get_mut() &= !bit;
            if *children.get() != 0 {
                break;
            }
            children.remove();
        }
    }

    /// Panics unless the tree holds just these cells.
    #[cfg(feature = "validate")]
    pub(super) fn validate(&self, cells: impl Iterator<Item = Point>) {
        let mut nodes = HashMap::<u64, u64>::default();
        cells.flat_map(|cell| self.path(cell)).for_each(|(key, bit)| *nodes.entry(key).or_default() |= bit);
        assert_eq!(self.nodes, nodes);
    }

    /// Each node above a cell, and the bit that leads toward it.
    fn path(&self, cell: Point) -> impl Iterator<Item = (u64, u64)> + use<> {
        (1..=self.height).map(move |height| {
            let child = cell.map(|at| at >> (3 * (height - 1)));
            (key(height, child.map(|at| at >> 3)), 1 << (child.y % 8 * 8 + child.x % 8))
        })
    }

    /// Visits occupied cells within `window`, roughly in the direction `heading`. `visit` is also given each
    /// occupied block of cells on the way down, and says whether to look into it.
    pub(super) fn scan(&self, window: Bounds, heading: Point, visit: &mut dyn FnMut(Bounds) -> bool) {
        let span = window.size().x.max(window.size().y);
        let height = (64 - span.leading_zeros()).div_ceil(3).clamp(1, self.height);
        let (first, last) =
            (window.min.map(|at| at >> (3 * height)), window.max.map(|at| (at - 1) >> (3 * height)));
        for y in ordered(first.y, last.y + 1, heading.y) {
            for x in ordered(first.x, last.x + 1, heading.x) {
                self.descend(height, Point::new(x, y), window, heading, visit);
            }
        }
    }

    fn descend(
        &self,
        height: u32,
        node: Point,
        window: Bounds,
        heading: Point,
        visit: &mut dyn FnMut(Bounds) -> bool,
    ) {
        let Some(&children) = self.nodes.get(&key(height, node)) else { return };
        let shift = 3 * (height - 1);
        let wanted =
            Bounds::new(window.min.map(|at| at >> shift), window.max.map(|at| ((at - 1) >> shift) + 1));
        let wanted = wanted.shifted(-node * 8).shared(Bounds::new(Point::ZERO, Point::splat(8)));
        let row = u64::from(u8::MAX >> (8 - wanted.size().x) << wanted.min.x);
        let rows = 0x0101_0101_0101_0101 >> (8 * (8 - wanted.size().y)) << (8 * wanted.min.y);
        let mut children = children & (row * rows);
        while children != 0 {
            let first =
                |bits: u64, heading: i64| if heading < 0 { bits.ilog2() } else { bits.trailing_zeros() };
            let y = first(children, heading.y) / 8;
            let x = first(children >> (8 * y) & 0xFF, heading.x);
            children ^= 1 << (8 * y + x);
            let child = node * 8 + Point::new(x.into(), y.into());
            if visit(Bounds::sized(child * (1 << shift), Point::splat(1 << shift))) && height > 1 {
                self.descend(height - 1, child, window, heading, visit);
            }
        }
    }
}

fn key(height: u32, node: Point) -> u64 {
    u64::from(height) << 60 | (node.y as u64) << 30 | node.x as u64
}

/// `start..end`, backward if `heading` is negative.
#[inline]
fn ordered(start: i64, end: i64, heading: i64) -> impl Iterator<Item = i64> {
    (start..end).map(move |at| if heading < 0 { start + end - 1 - at } else { at })
}
