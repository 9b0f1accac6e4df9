//! The corners of a window, and the straight ways between them. It grows as searches need it.
//!
//! ```text
//!       . . . B      Two places have an edge if all the other places of the parallelogram between them are
//!     . . . .        plain. The actor is then free all over it. Some shortest way by steps turns only at
//!   A . . .          corners, and has an edge from each to the next.
//! ```

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::chunk::{Chunk, SIDE, STEPS, opposite};
use super::places::{Places, Window};
use super::space::Space;
use crate::exact::{Bounds, Point};

pub(super) type NodeId = u32;
/// The nodes through which a way starts or ends.
pub(super) type Gates = SmallVec<[NodeId; 4]>;

const UNKNOWN: u32 = u32::MAX;

/// A corner, or a plain place near the end of some way. No edge leads to one of the latter.
#[derive(Clone)]
pub(super) struct Node {
    position: [i32; 2],
    /// Its place's number in reading order, which breaks ties.
    pub(super) rank: u32,
    pub(super) is_corner: bool,
    /// Its part of the list of edges. It starts at `UNKNOWN` until that is needed.
    edges: Range<u32>,
}

impl Node {
    #[inline(always)]
    pub(super) fn position(&self) -> Point {
        Point::new(self.position[0].into(), self.position[1].into())
    }
}

/// A corner from which a node can be reached in a straight line. If the node is plain, the way back is free too.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) corner: NodeId,
    pub(super) length: f32,
}

pub(super) struct Graph {
    pub(super) window: Window,
    /// Counted from the window's corner, as every place here is.
    places: Places,
    pub(super) size: Point,
    /// The cells in a unit, on each axis.
    pub(super) per_unit: [f64; 2],
    /// Where each chunk is in the list, in reading order.
    directory: Vec<u32>,
    /// The chunks in a row.
    across: usize,
    chunks: Vec<Chunk>,
    /// The nodes, by rank.
    ids: FxHashMap<u32, NodeId>,
    pub(super) nodes: Vec<Node>,
    pub(super) edges: Vec<Edge>,
    /// The number of plain nodes and their edges, which grows as actors roam.
    pub(super) litter: usize,
}

impl Graph {
    pub(super) fn new(places: &Places, window: Window) -> Self {
        let size = window.places.size().map(|size| size.max(0));
        let chunks = size.map(|size| (size + SIDE - 1) / SIDE);
        Self {
            window,
            places: places.counted_from(window.places.min),
            size,
            per_unit: [places.cell.x, places.cell.y].map(|cell| 1.0 / cell as f64),
            directory: vec![UNKNOWN; (chunks.x * chunks.y) as usize],
            across: chunks.x as usize,
            chunks: vec![Chunk::OPEN],
            ids: FxHashMap::default(),
            nodes: Vec::new(),
            edges: Vec::new(),
            litter: 0,
        }
    }

    #[inline(always)]
    pub(super) fn position(&self, node: NodeId) -> Point {
        self.nodes[node as usize].position()
    }

    #[inline(always)]
    pub(super) fn cell(&self) -> Point {
        self.places.cell
    }

    #[inline(always)]
    pub(super) fn origin(&self) -> Point {
        self.places.origin
    }

    #[inline(always)]
    fn holds(&self, place: Point) -> bool {
        ((place.x as u64) < self.size.x as u64) & ((place.y as u64) < self.size.y as u64)
    }

    /// The chunk of a place in the window, and the place's column and row in it.
    #[inline(always)]
    pub(super) fn chunk(&mut self, space: &Space<'_>, place: Point) -> (&Chunk, usize, usize) {
        let (x, y, side) = (place.x as usize, place.y as usize, SIDE as usize);
        let at = y / side * self.across + x / side;
        if self.directory[at] == UNKNOWN {
            self.directory[at] = self.add_chunk(space, place.map(|at| at / SIDE * SIDE));
        }
        (&self.chunks[self.directory[at] as usize], x % side, y % side)
    }

    #[cold]
    fn add_chunk(&mut self, space: &Space<'_>, first: Point) -> u32 {
        let Some(chunk) = Chunk::new(space, &self.places, Bounds::new(Point::ZERO, self.size), first) else {
            return 0;
        };
        self.chunks.push(chunk);
        self.chunks.len() as u32 - 1
    }

    /// Whether a place's neighbour can come to it.
    #[inline]
    fn has_arrival(&mut self, space: &Space<'_>, place: Point, step: usize) -> bool {
        let (chunk, x, y) = self.chunk(space, place);
        chunk.arrivals[step][y] >> x & 1 != 0
    }

    #[inline]
    fn is_plain(&mut self, space: &Space<'_>, place: Point) -> bool {
        let (chunk, x, y) = self.chunk(space, place);
        chunk.plain[y] >> x & 1 != 0
    }

    /// A bit for each step whose neighbour can come to the place at a position.
    pub(super) fn arrivals_at(&mut self, space: &Space<'_>, position: Point) -> u32 {
        let (chunk, x, y) = self.chunk(space, self.places.before(position));
        (0..STEPS.len()).map(|step| (chunk.arrivals[step][y] >> x & 1) << step).sum()
    }

    /// Whether steps through plain places lead from one plain node to another.
    pub(super) fn is_plain_between(&mut self, space: &Space<'_>, from: NodeId, to: NodeId) -> bool {
        let (mut at, end) = (self.place(from), self.place(to));
        while let Some(step) = STEPS.iter().position(|&by| by == (end - at).map(i64::signum)) {
            if !self.has_arrival(space, at, step) || !self.is_plain(space, at + STEPS[step]) {
                return false;
            }
            at = at + STEPS[step];
        }
        true
    }

    fn node(&mut self, space: &Space<'_>, place: Point) -> NodeId {
        let rank = (place.y * self.size.x + place.x) as u32;
        if let Some(&id) = self.ids.get(&rank) {
            return id;
        }
        let (id, at, is_corner) =
            (self.nodes.len() as NodeId, self.places.position(place), !self.is_plain(space, place));
        self.nodes.push(Node {
            position: [at.x as i32, at.y as i32],
            rank,
            is_corner,
            edges: UNKNOWN..UNKNOWN,
        });
        self.ids.insert(rank, id);
        self.litter += usize::from(!is_corner);
        id
    }

    fn place(&self, node: NodeId) -> Point {
        let rank = i64::from(self.nodes[node as usize].rank);
        Point::new(rank % self.size.x, rank / self.size.x)
    }

    /// The places that are less than a cell from a position on each axis, or with a `ring` of 1 less than two.
    pub(super) fn around(&mut self, space: &Space<'_>, position: Point, ring: i64) -> Gates {
        let (first, mut nodes) = (self.places.before(position), Gates::new());
        let last = first + (position - self.places.position(first)).map(i64::signum);
        for row in first.y - ring..last.y + ring + 1 {
            for place in (first.x - ring..last.x + ring + 1).map(|col| Point::new(col, row)) {
                if self.holds(place) {
                    nodes.push(self.node(space, place));
                }
            }
        }
        nodes
    }

    /// The nearest places that the start of a way leads straight to, or that lead straight to its end.
    pub(super) fn gates(&mut self, space: &Space<'_>, position: Point, is_start: bool) -> Gates {
        let mut gates = Gates::new();
        for ring in 0..2 {
            for node in if gates.is_empty() { self.around(space, position, ring) } else { Gates::new() } {
                let (from, to) =
                    if is_start { (position, self.position(node)) } else { (self.position(node), position) };
                gates.extend(space.is_clear(from, to).then_some(node));
            }
        }
        gates
    }

    /// Where a node's edges are in the list.
    #[inline(always)]
    pub(super) fn edges_of(&mut self, space: &Space<'_>, node: NodeId) -> Range<usize> {
        if self.nodes[node as usize].edges.start == UNKNOWN {
            self.add_edges(space, node);
        }
        let Range { start, end } = self.nodes[node as usize].edges;
        start as usize..end as usize
    }

    #[inline(never)]
    fn add_edges(&mut self, space: &Space<'_>, node: NodeId) {
        let (first, from, mut widths) = (self.edges.len(), self.place(node), [0; 4]);
        for (axis, width) in widths.iter_mut().enumerate() {
            *width = self.scan(space, node, from, 2 * axis, i64::MAX);
        }
        for diagonal in [1, 3, 5, 7] {
            let mut sides = [diagonal - 1, (diagonal + 1) % 8].map(|step| (step, widths[step / 2]));
            let mut at = from;
            while self.has_arrival(space, at, diagonal) {
                at = at + STEPS[diagonal];
                if !self.is_plain(space, at) {
                    self.add_edge(space, node, at);
                    break;
                }
                for (step, width) in &mut sides {
                    if *width > 0 {
                        *width = self.scan(space, node, at, *step, *width);
                    }
                }
            }
        }
        let node = &mut self.nodes[node as usize];
        node.edges = first as u32..self.edges.len() as u32;
        self.litter += if node.is_corner { 0 } else { node.edges.len() };
    }

    /// Goes at most so many places along an axis. It adds the corner that it comes to, if any, and says how many plain
    /// places it passed.
    fn scan(&mut self, space: &Space<'_>, node: NodeId, from: Point, step: usize, most: i64) -> i64 {
        let (by, mut passed) = (STEPS[step], 0);
        while passed < most && self.holds(from + by * (passed + 1)) {
            let (chunk, x, y) = self.chunk(space, from + by * (passed + 1));
            let (line, at) = if by.y == 0 { (y, x) } else { (x, y) };
            let (run, last) = (chunk.runs[step / 2][line], SIDE as usize - 1);
            let (ones, room) = match step < 4 {
                true => ((run >> at).trailing_ones(), last - at),
                false => ((run << (last - at)).leading_ones(), at),
            };
            passed += i64::from(ones);
            if ones as usize <= room {
                if passed < most && self.has_arrival(space, from + by * passed, step) {
                    self.add_edge(space, node, from + by * (passed + 1));
                }
                break;
            }
        }
        passed.min(most)
    }

    fn add_edge(&mut self, space: &Space<'_>, node: NodeId, place: Point) {
        let corner = self.node(space, place);
        self.edges
            .push(Edge { corner, length: (self.position(corner) - self.position(node)).length() as f32 });
    }

    /// Whether steps lead from the start of a way to where the window was cut, or from there to its end.
    #[cold]
    pub(super) fn reaches_cut(&mut self, space: &Space<'_>, position: Point, is_start: bool) -> bool {
        let mut open: Vec<_> =
            self.gates(space, position, is_start).iter().map(|&it| self.place(it)).collect();
        let mut seen = vec![0u32; (self.size.x * self.size.y) as usize / 32 + 1];
        while let Some(place) = open.pop() {
            if self.window.is_cut_at(self.window.places.min + place) {
                return true;
            }
            for (step, next) in STEPS.iter().map(|&by| place + by).enumerate() {
                let (rank, (to, step)) = (
                    (next.y * self.size.x + next.x) as usize,
                    if is_start { (next, opposite(step)) } else { (place, step) },
                );
                if self.holds(next)
                    && seen[rank / 32] >> (rank % 32) & 1 == 0
                    && self.has_arrival(space, to, step)
                {
                    seen[rank / 32] |= 1 << (rank % 32);
                    open.push(next);
                }
            }
        }
        false
    }
}
