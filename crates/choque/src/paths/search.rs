//! Dijkstra's search, or A*, from the goal outward. It goes only as far as it is asked to, and can go on later.

use std::collections::BinaryHeap;

use super::graph::{Gates, Graph, NodeId};
use super::space::Space;
use crate::exact::Point;

/// In a way of fewer cells than this, the detour through a gate may count.
const SHORT: i64 = 24;
/// A longer way's rest is overestimated by this factor. That spares most of an open field, and at worst makes the way
/// so much longer.
const HASTE: f64 = 1.03;

/// The best way that is known from a node.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub(super) length: f64,
    /// The node after this one. A gate of the goal has itself.
    pub(super) next: NodeId,
    /// Which of the goal's gates it ends at.
    pub(super) gate: u8,
    is_settled: bool,
    /// The way is of the search with this number, so that a new search has nothing to clear.
    search: u16,
}

/// A node that waits for its turn. The greatest key is next.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Waiting {
    key: u64,
    node: NodeId,
}

impl Ord for Waiting {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Waiting {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Default)]
pub(super) struct Search {
    pub(super) gates: Gates,
    /// For the way of one actor, its start and its goal. A search for many ends at the gates, and so serves any goal
    /// that has those.
    ends: Option<[Point; 2]>,
    pub(super) is_short: bool,
    ways: Vec<Way>,
    waiting: BinaryHeap<Waiting>,
    number: u16,
}

impl Search {
    pub(super) fn restart(&mut self, graph: &Graph, gates: Gates, ends: Option<[Point; 2]>) {
        if self.number == u16::MAX {
            *self = Self::default();
        }
        (self.gates, self.ends, self.number) = (gates, ends, self.number + 1);
        self.is_short =
            ends.is_some_and(|[start, goal]| (goal - start).longest() < SHORT * graph.cell().longest());
        self.waiting.clear();
        self.ways.resize(graph.nodes.len(), Way::default());
        for gate in 0..self.gates.len() {
            let node = self.gates[gate];
            let length = ends.map_or(0.0, |[_, goal]| (goal - graph.position(node)).length());
            self.offer(graph, node, length, node, gate as u8);
        }
    }

    #[inline(always)]
    fn offer(&mut self, graph: &Graph, node: NodeId, length: f64, next: NodeId, gate: u8) {
        let way = &mut self.ways[node as usize];
        if way.search != self.number || (length < way.length && !way.is_settled) {
            *way = Way { length, next, gate, is_settled: false, search: self.number };
            let own = &graph.nodes[node as usize];
            let rest = self.ends.map_or(0.0, |[start, _]| (own.position() - start).length());
            let estimate = length + rest * if self.is_short { 1.0 } else { HASTE };
            // Floats from 0 up have the order of their bits.
            self.waiting.push(Waiting {
                key: !(u64::from((estimate as f32).to_bits()) << 32 | u64::from(own.rank)),
                node,
            });
        }
    }

    /// The least length of a way through any node that is not settled.
    pub(super) fn least_left(&self) -> Option<f64> {
        self.waiting.peek().map(|next| f32::from_bits((!next.key >> 32) as u32).into())
    }

    /// Settles one more node. `None` if none is left.
    pub(super) fn advance(&mut self, graph: &mut Graph, space: &Space<'_>) -> Option<NodeId> {
        let node = loop {
            let node = self.waiting.pop()?.node;
            if !std::mem::replace(&mut self.ways[node as usize].is_settled, true) {
                break node;
            }
        };
        let (edges, Way { length, next, gate, .. }) = (graph.edges_of(space, node), self.ways[node as usize]);
        if self.ways.len() < graph.nodes.len() {
            self.ways.resize(graph.nodes.len(), Way::default());
        }
        // A way that is pulled tight seldom needs its gate. Only to a short one does that matter.
        let goal = self.ends.filter(|_| next == node && self.is_short).map(|[_, goal]| goal);
        for edge in &graph.edges[edges] {
            let from = || graph.position(edge.corner);
            let straight =
                goal.filter(|&goal| space.is_clear(from(), goal)).map(|goal| (goal - from()).length());
            self.offer(graph, edge.corner, straight.unwrap_or(length + f64::from(edge.length)), node, gate);
        }
        Some(node)
    }

    #[inline(always)]
    pub(super) fn settled(&self, node: NodeId) -> Option<Way> {
        self.ways.get(node as usize).filter(|way| way.is_settled && way.search == self.number).copied()
    }

    /// The shortest way from a corner, if there is any.
    #[inline(always)]
    pub(super) fn way(&mut self, graph: &mut Graph, space: &Space<'_>, corner: NodeId) -> Option<Way> {
        loop {
            if let Some(way) = self.settled(corner) {
                return Some(way);
            }
            self.advance(graph, space)?;
        }
    }
}
