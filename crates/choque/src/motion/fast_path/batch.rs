//! The moves of many actors over one layer of tiles, planned as if nothing else were there.
//!
//! Those with a tile near are packed together, and go through `lanes` eight at a time. Their hits are built only
//! when they are read, from a [`Trace`]. One that turns out to have anything else near is left to be moved alone.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, i32x16, i64x4};

use super::blocks::lanes;
use super::ground::{Doubts, Ground};
use super::lanes::Lanes;
use super::sweep::LONGEST;
use crate::body::Body;
use crate::exact::units::Remainder;
use crate::exact::{Bounds, quad};
use crate::index::Area;
use crate::motion::nearby::MARGIN;
use crate::motion::response::Response;
use crate::motion::resting::Resting;
use crate::motion::travel::MoveKind;
use crate::side::Side;
use crate::store::Store;

pub(crate) const BATCH: usize = 64;

/// The state of [`BATCH`] members, in columns, and the plans of their moves.
#[derive(Clone)]
pub(crate) struct Batch {
    /// Each one's box and remainder: before its move, and then as planned.
    pub(crate) edges: [[i32; 4]; BATCH],
    pub(crate) remainders: [Remainder; BATCH],
    pub(crate) resting: [Resting; BATCH],
    /// All that each may touch on its way.
    areas: [[i32; 4]; BATCH],
    /// A bit for each move that is not planned, and for each that has a tile near.
    failed: u64,
    traced: u64,
    /// A bit for each that starts in the cell of a slanted or round tile.
    on_ramps: u64,
    /// The moves that have a tile near, eight in each.
    traces: [Trace; BATCH / 8],
}

/// Eight moves that have a tile near, with all that is needed to build their hits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trace {
    pub(super) starts: [[i32; 4]; 8],
    /// Each one's move, and the column and row at which its window starts.
    pub(super) ways: [[i32; 4]; 8],
    filled: [i32; 8],
    open: [[i32; 8]; 4],
    /// Each one's index in the call.
    pub(super) indices: [u32; 8],
    /// As in `Ends`.
    pub(super) faces: [[i32; 8]; 2],
    pub(super) impacts: [[i32; 8]; 2],
    pub(super) times: [[i32; 8]; 2],
    /// A bit for each that is planned, and hit something.
    pub(super) hit: u32,
}

impl Default for Batch {
    fn default() -> Self {
        let (remainders, resting) = ([Remainder::default(); _], [Resting::default(); _]);
        let (failed, traced, on_ramps, traces) = Default::default();
        Self { edges: [[0; 4]; _], remainders, resting, areas: [[0; 4]; _], failed, traced, on_ramps, traces }
    }
}

impl Batch {
    /// Plans the first `count` moves. `first` is the index of the first in its call.
    #[inline(always)]
    pub(crate) fn plan<S: Simd>(
        &mut self,
        simd: S,
        (store, ground): (&Store, &Ground),
        [first, count]: [usize; 2],
        moves: &[[f64; 2]; BATCH],
    ) {
        let (starts, tiles) = (self.edges, ground.tiles(store));
        let (mut deltas, mut windows, mut filled) = ([[0; 2]; BATCH], [[0; 4]; BATCH], [0; BATCH]);
        (self.failed, self.on_ramps, self.resting) = (0, 0, [Resting::default(); _]);
        for four in 0..count.div_ceil(4).min(BATCH / 4) {
            let areas = self.set_out(
                simd,
                (store, ground),
                four,
                &moves.as_chunks().0[four],
                &mut deltas.as_chunks_mut().0[four],
            );
            if let Some(tiles) = tiles {
                tiles
                    .window(simd, ground.corner, areas)
                    .store_slice(windows[4 * four..][..4].as_flattened_mut());
            }
        }
        let Some(tiles) = tiles else { return self.traced = 0 };
        let [any, too_large] = tiles.filled_in(&windows[..count], &mut filled);
        self.failed |= too_large;
        let (mut rest, mut lanes) = (any & !self.failed, 0);
        while rest != 0 {
            let (at, trace, lane) =
                (rest.trailing_zeros() as usize % BATCH, &mut self.traces[lanes % BATCH / 8], lanes % 8);
            rest &= rest - 1;
            let ([dx, dy], [col, row, ..]) = (deltas[at], windows[at]);
            if ground.has_special_tiles {
                let (kinds, start) = (tiles.kinds_in(windows[at], filled[at]), Bounds::unpack(starts[at]));
                let area = Bounds::unpack(self.areas[at]);
                if kinds.shaped != 0 && !ground.is_at_crest([col, row], (filled[at], &kinds), [start, area]) {
                    let is_on_ramp =
                        ground.cells([col, row], kinds.uneven).any(|(tile, _)| tile.overlaps(start));
                    self.on_ramps |= u64::from(is_on_ramp) << at;
                    self.failed |= 1 << at;
                    continue;
                }
                filled[at] &= !kinds.shaped;
                trace.open.iter_mut().zip(kinds.open).for_each(|(column, open)| column[lane] = open as i32);
            }
            (trace.starts[lane], trace.ways[lane]) = (starts[at], [dx, dy, col, row]);
            (trace.filled[lane], trace.indices[lane]) = (filled[at] as i32, (first + at) as u32);
            lanes += 1;
        }
        self.traced = any & !self.failed;
        for at in 0..lanes.div_ceil(8) {
            self.follow(simd, ground, at, (lanes - 8 * at).min(8));
        }
    }

    /// Plans the `four`th four moves as if nothing were near, and gives their areas.
    #[inline(always)]
    fn set_out<S: Simd>(
        &mut self,
        simd: S,
        (store, ground): (&Store, &Ground),
        four: usize,
        moves: &[[f64; 2]; 4],
        deltas: &mut [[i32; 2]; 4],
    ) -> i32x16<S> {
        let whole = quad::advance_four(simd, &mut self.remainders.as_chunks_mut().0[four], moves);
        whole.store_slice(deltas.as_flattened_mut());
        let pairs = whole.bitcast::<i64x4<S>>();
        let delta = pairs.zip_low(pairs).combine(pairs.zip_high(pairs)).bitcast::<i32x16<S>>();
        let back = -delta & -i32::from(ground.rules.response == Response::Bounce);
        let edges = self.edges[4 * four..][..4].as_flattened_mut();
        let rects = i32x16::from_slice(simd, edges);
        let areas = rects + quad::sweep(simd, [back, delta], MARGIN as i32);
        (rects + delta).store_slice(edges);
        areas.store_slice(self.areas[4 * four..][..4].as_flattened_mut());
        let odd =
            quad::outside(simd, areas, store.edges()) | delta.abs().simd_ge(LONGEST as i32).to_bitmask();
        if odd != 0 {
            (0..4).for_each(|at| self.failed |= u64::from(odd >> (4 * at) & 0xF != 0) << (4 * four + at));
        }
        areas
    }

    /// Whether the plan of a move stands, as the world is now. If not, its hits are dropped.
    #[inline(always)]
    pub(crate) fn confirm(
        &mut self,
        simd: impl Simd,
        (store, ground, doubts): (&Store, &Ground, &Doubts),
        (at, actor): (usize, Body),
        near: &mut Vec<Body>,
    ) -> bool {
        let has_tiles = self.has_tiles(at);
        let stands = doubts.allow(simd, (store, ground), actor, (&Area(self.areas[at]), has_tiles), near);
        if !stands && has_tiles {
            let lane = (self.traced & ((1 << at) - 1)).count_ones() as usize;
            self.traces[lane / 8].hit &= !(1 << (lane % 8));
        }
        stands
    }

    /// Whether a move was planned with a tile near.
    #[inline(always)]
    pub(crate) fn has_tiles(&self, at: usize) -> bool {
        self.traced >> at & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn is_on_ramp(&self, at: usize) -> bool {
        self.on_ramps >> at & 1 == 1
    }

    /// The first move from one on that is not planned.
    #[inline(always)]
    pub(crate) fn next_failed(&self, from: usize) -> usize {
        from + self.failed.unbounded_shr(from as u32).trailing_zeros() as usize
    }

    /// Makes the first `count` moves of a trace.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, ground: &Ground, at: usize, count: usize) {
        let (trace, zero, rules) = (&mut self.traces[at], i32x8::splat(simd, 0), ground.rules);
        let ([left, top, right, bottom], [dx, dy, col, row]) =
            (columns(simd, &trace.starts), columns(simd, &trace.ways));
        let (x, y) =
            (col * ground.tile_size[0] + ground.corner[0], row * ground.tile_size[1] + ground.corner[1]);
        let is_used = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(count as i32);
        let (mut filled, mut open) =
            (is_used.select(i32x8::load_array_ref(simd, &trace.filled), zero), [zero; 4]);
        for (open, column) in open.iter_mut().zip(&trace.open).filter(|_| ground.has_special_tiles) {
            *open = i32x8::load_array_ref(simd, column);
        }
        if matches!(rules.kind, MoveKind::Walk(walk) if walk.drop_through) {
            filled &= !open[Side::Top as usize] | open[Side::Bottom as usize];
        }
        let (rect, delta) = ([left - x, top - y, right - x, bottom - y], [dx, dy]);
        let ends = Lanes { rect, delta, filled, open, tile_size: ground.tile_size }.follow(simd, rules);
        let ([on_x, on_y], gone) = (ends.impacts, ends.gone);
        let [keeps_x, keeps_y] =
            if rules.response == Response::Stop { [on_x | on_y; 2] } else { [on_x, on_y] };
        let keeps = [keeps_x.simd_eq(0).select(!zero, zero), keeps_y.simd_eq(0).select(!zero, zero)];
        for lane in 0..count {
            let (at, [x, y]) = (trace.indices[lane] as usize % BATCH, [gone[0][lane], gone[1][lane]]);
            let ([left, top, right, bottom], [rest_x, rest_y]) = (trace.starts[lane], self.remainders[at].0);
            self.edges[at] = [left + x, top + y, right + x, bottom + y];
            self.remainders[at] = Remainder([rest_x & keeps[0][lane], rest_y & keeps[1][lane]]);
            self.resting[at] = Resting::on_sides(ends.resting[lane] as u8);
        }
        lanes(ends.failed.to_bitmask() as u32)
            .for_each(|lane| self.failed |= 1 << (trace.indices[lane] as usize % BATCH));
        for axis in 0..2 {
            (trace.faces[axis], trace.impacts[axis], trace.times[axis]) =
                (ends.faces[axis].to_array(), ends.impacts[axis].to_array(), ends.times[axis].to_array());
        }
        trace.hit = ((on_x | on_y).simd_gt(0) & !ends.failed).to_bitmask() as u32;
    }

    pub(crate) fn traces(&self) -> &[Trace] {
        &self.traces[..self.traced.count_ones().div_ceil(8) as usize]
    }
}

/// Eight rows of four numbers, as four columns.
#[inline(always)]
fn columns<S: Simd>(simd: S, rows: &[[i32; 4]; 8]) -> [i32x8<S>; 4] {
    let pair = |at: usize| i32x8::from_slice(simd, rows[2 * at..2 * at + 2].as_flattened());
    let ([a, b], [c, d]) = (unzipped(pair(0), pair(1)), unzipped(pair(2), pair(3)));
    let ([first, third], [second, fourth]) = (unzipped(a, c), unzipped(b, d));
    [first, second, third, fourth]
}

#[inline(always)]
fn unzipped<S: Simd>(a: i32x8<S>, b: i32x8<S>) -> [i32x8<S>; 2] {
    [a.unzip_low(b), a.unzip_high(b)]
}
