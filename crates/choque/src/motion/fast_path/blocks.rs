//! The boxes near one move, laid out to be tested at once.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8};

use super::sweep::{Gaps, Meeting, Sweep, flush, gaps};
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
        let [left, top, right, bottom] = &mut self.edges;
        [left[lane], top[lane], right[lane], bottom[lane]] = edges;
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
    pub(super) fn all(&self) -> Set {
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

    #[inline(always)]
    fn gaps<S: Simd>(&self, simd: S, rect: Bounds) -> Gaps<S> {
        let ([left, top, right, bottom], [lefts, tops, rights, bottoms]) = (rect.packed(), &self.edges);
        gaps(
            [
                i32x8::splat(simd, left),
                i32x8::splat(simd, top),
                i32x8::splat(simd, right),
                i32x8::splat(simd, bottom),
            ],
            [
                i32x8::load_array_ref(simd, lefts),
                i32x8::load_array_ref(simd, tops),
                i32x8::load_array_ref(simd, rights),
                i32x8::load_array_ref(simd, bottoms),
            ],
        )
    }

    /// The first impact on the blocks, if any. It gives up on a start inside, and on corners that no face outranks.
    #[inline(always)]
    pub(super) fn impact(&self, simd: impl Simd, rect: Bounds, delta: Point) -> Option<Option<Impact>> {
        let sweep =
            Sweep::new(simd, [i32x8::splat(simd, delta.x as i32), i32x8::splat(simd, delta.y as i32)]);
        let Meeting { is_met, time: enter, is_through } = sweep.meet(self.gaps(simd, rect));
        let (speed, met) = (delta.map(|length| length.abs().max(1)), is_met.to_bitmask() as Set & self.all());
        if met == 0 {
            return Some(None);
        }
        let (inside, whole) = (enter.simd_lt(0).to_bitmask() as Set, (speed.x * speed.y) as i32);
        let [on_x, on_y] = [is_through[0].to_bitmask() as Set, is_through[1].to_bitmask() as Set];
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
        let [top, bottom, left, right] = flush(self.gaps(simd, rect));
        let lanes =
            top.to_bitmask() | bottom.to_bitmask() << 8 | left.to_bitmask() << 16 | right.to_bitmask() << 24;
        let [top, bottom, left, right] =
            (lanes as Set & (self.all() * ON_EVERY_SIDE) & !self.open).to_le_bytes();
        Resting::on_sides(top.min(1) | bottom.min(1) << 1 | left.min(1) << 2 | right.min(1) << 3)
    }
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
