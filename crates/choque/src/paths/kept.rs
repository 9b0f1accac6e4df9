//! The graphs and searches that are kept from call to call.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use super::chunk::SIDE;
use super::graph::Graph;
use super::places::Places;
use super::search::Search;
use super::space::{Sort, Space};
use crate::body::Kind;
use crate::digest::Digest;
use crate::error::Result;
use crate::exact::{Bounds, Point, Units};

/// So many maps are always kept. More are, for a swarm of many sizes, while they have few places between them.
const MIN_MAPS: usize = 32;
const MAX_KEPT_PLACES: i64 = 1 << 24;
/// A graph starts afresh once it has this much that roaming actors have left.
const MAX_LITTER: usize = 1 << 20;

/// What two calls must have in common to share a map.
#[derive(PartialEq)]
struct Key {
    sort: Sort,
    cell: Option<Units>,
    groups: u8,
    layers: Option<u32>,
    /// A digest of the solids that are ignored.
    ignored: u64,
}

/// All that is known of the ways of one sort of actor.
pub(super) struct Map {
    key: Key,
    /// The digest of what is in the way besides solids.
    others: u64,
    places: Places,
    pub(super) graph: Graph,
    /// Memory for the search of one actor.
    pub(super) single: Search,
    /// The searches for many, the latest last.
    pub(super) shared: Vec<Search>,
}

/// The latest is last. A call takes its map out, so threads never wait for each other's searches.
#[derive(Default)]
struct Maps(Mutex<VecDeque<Map>>);

impl Map {
    /// Works with the map for ways whose ends are in a box of positions.
    pub(super) fn lend(
        space: &Space<'_>,
        ends: Bounds,
        work: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let (store, filter, others) = (space.rules.store, space.rules.filter, space.others());
        let solids =
            filter.ignored().iter().filter(|&&it| store.record(it).is_ok_and(|it| it.kind == Kind::Solid));
        let key = Key {
            sort: space.sort,
            cell: space.rules.cell,
            groups: filter.categories().groups,
            layers: filter.categories().bits,
            ignored: Digest::default().words(solids.map(|it| it.to_bits())).finish(),
        };
        let maps = || store.derived::<Maps>().0.lock().unwrap_or_else(PoisonError::into_inner);
        let take = |maps: &mut VecDeque<Self>| maps.remove(maps.iter().position(|map| map.key == key)?);
        let old = take(&mut maps()).filter(|map| map.others == others);
        let places = old.as_ref().map_or_else(|| Places::of(space), |map| map.places);
        let window = places.window(ends)?;
        let old = old.filter(|map| map.graph.window.serves(window) && map.graph.litter < MAX_LITTER);
        let mut map = old.unwrap_or_else(|| {
            Self::make_room(&mut maps());
            let graph = Graph::new(&places, places.padded(window));
            Self { key, others, places, graph, single: Search::default(), shared: Vec::new() }
        });
        let result = work(&mut map);
        maps().push_back(map);
        result
    }

    /// Forgets the oldest maps that are too many.
    fn make_room(maps: &mut VecDeque<Self>) {
        let mut room = MAX_KEPT_PLACES;
        let fitting = maps.iter().rev().take_while(|map| {
            // Even the smallest map takes a few chunks of memory.
            room -= (map.graph.size.x * map.graph.size.y).max(4 * SIDE * SIDE);
            room >= 0
        });
        let kept = fitting.count().max(MIN_MAPS - 1);
        maps.drain(..maps.len().saturating_sub(kept));
    }

    /// For ends with no way between them in the window: an error if there may be one that leaves it.
    pub(super) fn check_no_way(&mut self, space: &Space<'_>, start: Point, goal: Point) -> Result<()> {
        let graph = &mut self.graph;
        let may_leave = graph.window.cut_from.is_some()
            && graph.reaches_cut(space, goal, false)
            && graph.reaches_cut(space, start, true);
        if may_leave { Err(self.places.too_many()) } else { Ok(()) }
    }
}
