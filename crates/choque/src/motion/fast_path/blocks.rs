//! The boxes near one move, laid out to be tested at once.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8};

use super::LONGEST;
use crate::body::Body;
use crate::exact::{Axis, Bounds, Cell, Point};
use crate::motion::resting::Resting;
use crate::side::Side;

const LANES: usize = 8;
/// A lane's bit in each of four bytes, one for each [`Side`].
const ON_EVERY_SIDE: u32 = 0x0101_0101;

/// A set of blocks, as a bit for each lane.
pub(super) type Set = u32;

pub(super) struct Blocks {
    /// The lefts, tops, rights and bottoms of the blocks.
    edges: [[i32; LANES]; 4],
    pub(super) bodies: [Body; LANES],
    pub(super) cells: [Cell; LANES],
    /// How many blocks were added, which may be more than there are lanes.
    len: usize,
    /// For each of the mover's sides, a byte of the one-way blocks that let it through there.
    open: u32,
}

/// The first impact of a leg.
pub(super) struct Impact {
    /// Its time is `time / (speed.x * speed.y)`.
    pub(super) time: i64,
    /// The leg's length on each axis, or 1 for none.
    pub(super) speed: Point,
    /// The blocks whose faces it meets on each axis.
    pub(super) faces: [Set; 2],
}

impl Default for Blocks {
    fn default() -> Self {
        let (edges, bodies, cells) = ([[0; _]; _], [Body::NOBODY; _], [Cell::None; _]);
        Self { edges, bodies, cells, len: 0, open: 0 }
    }
}

impl Blocks {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        (self.len, self.open) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, body: Body, edges: [i32; 4], cell: Cell) {
        let lane = self.len % LANES;
        self.edges.iter_mut().zip(edges).for_each(|(column, edge)| column[lane] = edge);
        (self.bodies[lane], self.cells[lane]) = (body, cell);
        self.len += 1;
    }

    pub(super) fn make_last_one_way(&mut self, face: Side) {
        self.open |= (ON_EVERY_SIDE ^ 1 << (LANES * face.opposite() as usize)) << ((self.len - 1) % LANES);
    }

    #[inline(always)]
    pub(super) fn give_up(&mut self) {
        self.len += LANES + 1;
    }

    #[inline(always)]
    pub(super) fn are_all_held(&self) -> bool {
        self.len <= LANES
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    fn all(&self) -> Set {
        (1 << self.len) - 1
    }

    #[inline(always)]
    fn one_ways(&self) -> Set {
        self.open_on(Side::Top) | self.open_on(Side::Bottom)
    }

    #[inline(always)]
    fn open_on(&self, side: Side) -> Set {
        self.open >> (LANES * side as usize) & 0xFF
    }

    #[inline(always)]
    pub(super) fn bounds(&self, lane: usize) -> Bounds {
        let [left, top, right, bottom] = &self.edges;
        Bounds::unpack([left[lane], top[lane], right[lane], bottom[lane]])
    }

    /// The gap from each side of a box to the blocks, in the order of [`Side`]. They overlap where all are negative.
    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S, rect: Bounds) -> [i32x8<S>; 4] {
        let ([left, top, right, bottom], [lefts, tops, rights, bottoms]) = (rect.packed(), &self.edges);
        [
            i32x8::splat(simd, top) - i32x8::load_array_ref(simd, bottoms),
            i32x8::load_array_ref(simd, tops) - bottom,
            i32x8::splat(simd, left) - i32x8::load_array_ref(simd, rights),
            i32x8::load_array_ref(simd, lefts) - right,
        ]
    }

    /// The first impact on the blocks, if any. It is the twin of `Primitive::impact`, and gives up on a
    /// start inside, and on corners that no face outranks.
    #[inline(always)]
    pub(super) fn impact(&self, simd: impl Simd, rect: Bounds, delta: Point) -> Option<Option<Impact>> {
        // With one denominator for both axes, times compare as whole numbers.
        let speed = delta.map(|length| length.abs().max(1));
        let (whole, gaps) = ((speed.x * speed.y) as i32, self.gaps(simd, rect));
        let (enter_x, exit_x) = span(simd, [gaps[2], gaps[3]], delta.x, speed.y);
        let (enter_y, exit_y) = span(simd, [gaps[0], gaps[1]], delta.y, speed.x);
        let (enter, exit) = (enter_x.max(enter_y), exit_x.min(exit_y));
        let end = |length: i64| if length == 0 { 0 } else { whole };
        let is_met =
            enter_x.simd_lt(end(delta.x)) & enter_y.simd_lt(end(delta.y)) & enter.max(0).simd_lt(exit);
        let met = is_met.to_bitmask() as Set & self.all();
        if met == 0 {
            return Some(None);
        }
        let inside = enter.simd_lt(0).to_bitmask() as Set;
        let [on_x, on_y] =
            [enter_x.simd_gt(enter_y).to_bitmask() as Set, enter_y.simd_gt(enter_x).to_bitmask() as Set];
        let passed =
            inside | on_x & self.open_on(ahead(Axis::X, delta)) | on_y & self.open_on(ahead(Axis::Y, delta));
        if met & inside & !self.one_ways() != 0 {
            return None;
        }
        let time = mask32x8::from_bitmask(simd, (met & !passed).into())
            .select(enter, i32x8::splat(simd, whole))
            .reduce_min();
        let first = enter.simd_eq(time).to_bitmask() as Set & met & !passed;
        let faces = [first & on_x, first & on_y];
        match time == whole {
            true => Some(None),
            false => (faces[0] | faces[1] != 0).then_some(Some(Impact { time: time.into(), speed, faces })),
        }
    }

    /// The sides on which a box is flush with a face of a block.
    #[inline(always)]
    pub(super) fn resting(&self, simd: impl Simd, rect: Bounds) -> Resting {
        let [top, bottom, left, right] = self.gaps(simd, rect);
        let (is_beside, is_above) = ((top & bottom).simd_lt(0), (left & right).simd_lt(0));
        let flush = [
            top.simd_eq(0) & is_above,
            bottom.simd_eq(0) & is_above,
            left.simd_eq(0) & is_beside,
            right.simd_eq(0) & is_beside,
        ];
        let mut resting = Resting::default();
        for (side, flush) in Side::ALL.into_iter().zip(flush) {
            resting = resting
                .and(Resting::only(side, flush.to_bitmask() as Set & self.all() & !self.open_on(side) != 0));
        }
        resting
    }
}

/// When a mover comes between the blocks' faces on one axis and when it leaves, times `scale`.
#[inline(always)]
fn span<S: Simd>(simd: S, [back, forth]: [i32x8<S>; 2], delta: i64, scale: i64) -> (i32x8<S>, i32x8<S>) {
    // A gap that is longer than any move may be cut to that.
    let [back, forth] =
        [back.max(-LONGEST as i32).min(LONGEST as i32), forth.max(-LONGEST as i32).min(LONGEST as i32)];
    let is_backward = mask32x8::splat(simd, delta < 0);
    (is_backward.select(back, forth) * scale as i32, is_backward.select(forth, back) * -scale as i32)
}

/// The side of a mover that leads on an axis.
#[inline(always)]
pub(super) fn ahead(axis: Axis, delta: Point) -> Side {
    Side::ALL[2 * axis.other() as usize + usize::from(delta[axis] >= 0)]
}

pub(super) fn lanes(mut set: Set) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize % LANES)?;
        set &= set - 1;
        Some(lane)
    })
}
