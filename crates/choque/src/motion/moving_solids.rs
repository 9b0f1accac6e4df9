//! The solids of one `move_solids` call, and the move of each.

use smallvec::SmallVec;

use crate::body::Body;
use crate::error::{Error, Result};
use crate::exact::units::{self, RANGE, Remainder};
use crate::exact::{Bounds, Collider, Point, Region};
use crate::index::{Category, CategoryFilter, Index};
use crate::store::Store;

/// Up to this many solids, a linear search beats building an index.
const MOST_UNINDEXED: usize = 8;

#[derive(Default)]
pub(crate) struct MovingSolids {
    /// The solids in order of id, each with its move and the remainder that is left.
    solids: Vec<(Body, Point, Remainder)>,
    /// The box around the whole way of each.
    ways: SmallVec<[Bounds; MOST_UNINDEXED]>,
    /// The ways, each under its place in the list, if there are many.
    index: Option<Index>,
}

impl MovingSolids {
    pub(crate) fn new(store: &Store, mut moves: Vec<(Body, (f64, f64))>) -> Result<Self> {
        tiny_sort::stable::sort_by_key(&mut moves, |&(solid, _)| solid);
        let mut moving = Self::default();
        for (solid, delta) in moves {
            if moving.solids.last().is_some_and(|last| last.0 == solid) {
                return Err(Error::invalid(solid, "it is given twice; give each solid one move"));
            }
            let (extent, mut remainder) = (store[solid].extent(), store[solid].remainder);
            let delta = remainder.advance(delta);
            units::within(solid, extent.shifted(delta), RANGE)?;
            moving.solids.push((solid, delta, remainder));
        }
        Ok(moving)
    }

    pub(crate) fn one(store: &Store, solid: Body, delta: Point) -> Self {
        let mut moving = Self { solids: vec![(solid, delta, Remainder::default())], ..Self::default() };
        moving.index_ways(store);
        moving
    }

    /// Makes [`scan`](Self::scan) work. A call that affects no actor is spared it.
    pub(super) fn index_ways(&mut self, store: &Store) {
        self.ways = self.iter().map(|(solid, delta, _)| store[solid].extent().swept(delta)).collect();
        if self.ways.len() > MOST_UNINDEXED {
            let index = self.index.insert(Index::default());
            for (at, &way) in self.ways.iter().enumerate() {
                index.insert(Body::new(at, 1), way, Category::default());
            }
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Body, Point, Remainder)> {
        self.solids.iter().copied()
    }

    pub(super) fn delta_of(&self, body: Body) -> Option<Point> {
        self.solids.binary_search_by_key(&body, |solid| solid.0).ok().map(|at| self.solids[at].1)
    }

    /// The solids that block an actor, and that end on it if it is at `place`.
    pub(super) fn ending_on(&self, store: &Store, actor: Body, place: Collider) -> SmallVec<[Body; 2]> {
        let (actor, mut found) = (store.body(actor), SmallVec::new());
        self.scan(Region::still(place.bounds), |solid, delta| {
            if actor.is_blocked_by(store.body(solid)) && store[solid].obstructs(place.shifted(-delta)) {
                found.push(solid);
            }
        });
        found
    }

    /// Visits each solid whose way a region reaches, with its move.
    pub(super) fn scan(&self, mut region: Region, mut visit: impl FnMut(Body, Point)) {
        let mut visit = |at: usize| visit(self.solids[at].0, self.solids[at].1);
        match &self.index {
            Some(index) => {
                index.scan_near(&mut region, CategoryFilter::ALL, |_, seen| visit(seen.body.slot()))
            }
            None => (0..self.ways.len()).filter(|&at| region.reaches(self.ways[at])).for_each(visit),
        }
    }
}
