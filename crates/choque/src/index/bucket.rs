//! Eight boxes, laid out to be tested at once.

use crate::body::Body;
use crate::exact::Bounds;

pub(super) const LANES: usize = 8;
const VACANT: [i32; 4] = [i32::MAX, i32::MAX, i32::MIN, i32::MIN];

/// The left, top, right and bottom edges of eight boxes.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Edges(pub(super) [[i32; LANES]; 4]);

impl Edges {
    pub(super) const VACANT: Self = Self([[VACANT[0]; _], [VACANT[1]; _], [VACANT[2]; _], [VACANT[3]; _]]);

    #[inline]
    pub(super) fn bounds(&self, lane: usize) -> Bounds {
        let [left, top, right, bottom] = &self.0;
        Bounds::unpack([left[lane], top[lane], right[lane], bottom[lane]])
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, edges: [i32; 4]) {
        let [left, top, right, bottom] = &mut self.0;
        [left[lane], top[lane], right[lane], bottom[lane]] = edges;
    }
}

/// Up to eight boxes, one in each SIMD lane. The lanes fill from the first, and a vacant lane overlaps nothing.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Bucket {
    pub(super) edges: Edges,
    bodies: [Body; LANES],
}

impl Bucket {
    pub(super) fn empty() -> Self {
        Self { edges: Edges::VACANT, bodies: [Body::NOBODY; LANES] }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.edges.0[0].iter().filter(|&&left| left != VACANT[0]).count()
    }

    /// Whether every lane is in use. It reads the ids, not the edges, so that their cache line is fetched early.
    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.bodies[LANES - 1] != Body::NOBODY
    }

    #[inline]
    pub(super) fn body(&self, lane: usize) -> Body {
        self.bodies[lane]
    }

    #[inline]
    pub(super) fn bounds(&self, lane: usize) -> Bounds {
        self.edges.bounds(lane)
    }

    #[inline]
    pub(super) fn get(&self, lane: usize) -> (Body, Bounds) {
        (self.body(lane), self.bounds(lane))
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, body: Body, bounds: Bounds) {
        self.bodies[lane] = body;
        self.edges.set(lane, bounds.packed());
    }

    pub(super) fn vacate(&mut self, lane: usize) {
        self.bodies[lane] = Body::NOBODY;
        self.edges.set(lane, VACANT);
    }
}
