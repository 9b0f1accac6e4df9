//! The moves of many actors that can't affect each other, over one layer of tiles.
//!
//! Those with a tile near are packed together, and go through `lanes` eight at a time. Their hits are built only
//! when they are read, from a [`Trace`]. One that has anything else near is left to be moved alone.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, i64x2};

use super::blocks::{Blocks, Impact, lanes};
use super::lanes::Lanes;
use super::legs::Progress;
use super::sweep::LONGEST;
use super::{FastPath, Rules};
use crate::body::{Body, Kind};
use crate::exact::units::Remainder;
use crate::exact::{Bounds, Cell, Point, Quad, quad};
use crate::index::{Area, CategoryFilter};
use crate::motion::crowd::noticed_by;
use crate::motion::nearby::MARGIN;
use crate::motion::response::Response;
use crate::motion::resting::Resting;
use crate::motion::travel::MoveKind;
use crate::query::Hit;
use crate::shape::TileLayer;
use crate::side::Side;
use crate::store::{Store, of_kind};

pub(crate) const BATCH: usize = 64;

/// The layer of tiles that a call's members move on.
#[derive(Clone, Copy)]
pub(crate) struct Ground {
    rules: Rules,
    /// `Body::NOBODY` if there is none.
    body: Body,
    tag: u64,
    corner: [i32; 2],
    tile_size: [i32; 2],
    first_cell: [i32; 2],
    has_special_tiles: bool,
    /// What else the members may notice, if the world has any such body.
    others: Option<CategoryFilter>,
}

/// The plans of up to [`BATCH`] moves.
#[derive(Clone)]
pub(crate) struct Batch {
    pub(crate) edges: [[i32; 4]; BATCH],
    pub(crate) remainders: [Remainder; BATCH],
    pub(crate) resting: [Resting; BATCH],
    /// A bit for each move that is not planned.
    pub(crate) failed: u64,
    /// The moves that have a tile near, eight in each.
    traces: [Trace; BATCH / 8],
    traced: usize,
    near: Vec<Body>,
}

/// Eight moves that have a tile near, with all that is needed to build their hits.
#[derive(Clone, Copy, Default)]
pub(crate) struct Trace {
    starts: [[i32; 4]; 8],
    /// Each one's move, and the column and row at which its window starts.
    ways: [[i32; 4]; 8],
    filled: [i32; 8],
    open: [[i32; 8]; 4],
    /// Each one's index in the call.
    indices: [u32; 8],
    /// As in `Ends`.
    faces: [[i32; 8]; 2],
    impacts: [[i32; 8]; 2],
    times: [[i32; 8]; 2],
    /// A bit for each that is planned, and hit something.
    hit: u32,
}

impl Default for Batch {
    fn default() -> Self {
        let (remainders, resting) = ([Remainder::default(); _], [Resting::default(); _]);
        let (failed, traces, traced, near) = Default::default();
        Self { edges: [[0; 4]; _], remainders, resting, failed, traces, traced, near }
    }
}

impl FastPath<'_> {
    /// The ground that one member is on. All must notice the same layers.
    pub(crate) fn ground(&self, store: &Store, member: Body) -> Ground {
        let (actor, mut found) = (store.body(member), None::<(Body, &TileLayer)>);
        store.index().scan_area(actor.bounds(), of_kind(Kind::Solid), |seen| {
            let solid = &store[seen.body];
            if solid.layers & actor.collides_with != 0 && solid.layers & self.special_layers == 0 {
                let tiles = solid
                    .compound
                    .as_ref()
                    .and_then(|it| it.tile_layer())
                    .filter(|_| solid.one_way.is_none());
                found = found.into_iter().chain(tiles.map(|tiles| (seen.body, tiles))).min_by_key(|it| it.0);
            }
        });
        let others = noticed_by(actor, self.crowd);
        let others = (store.index().count(others) > usize::from(found.is_some())).then_some(others);
        let (body, tag, corner) = found.map_or((Body::NOBODY, 0, Point::ZERO), |(body, _)| {
            (body, store.tag(body), store[body].bounds().min)
        });
        let [tile_size, first_cell] = found.map_or([Point::ZERO; 2], |it| it.1.measures()).map(narrow);
        let has_special_tiles = found.is_some_and(|it| it.1.has_special_tiles());
        Ground {
            rules: self.rules,
            body,
            tag,
            corner: narrow(corner),
            tile_size,
            first_cell,
            has_special_tiles,
            others,
        }
    }
}

fn narrow(point: Point) -> [i32; 2] {
    [point.x as i32, point.y as i32]
}

impl Batch {
    /// Plans moves, the first of which has this index in its call, a multiple of [`BATCH`].
    #[inline(always)]
    pub(crate) fn plan<S: Simd>(
        &mut self,
        simd: S,
        store: &Store,
        ground: &Ground,
        first: usize,
        moves: &[(Body, (f64, f64))],
    ) {
        let tiles = store.record(ground.body).ok().and_then(|it| it.compound.as_ref()?.tile_layer());
        let (mut count, mut failed) = (0, 0);
        self.resting = [Resting::default(); _];
        for (index, &(actor, delta)) in (first..).zip(moves) {
            match self.set_out(simd, (store, ground, tiles), [index, count], actor, delta) {
                Some(has_tiles) => count += usize::from(has_tiles),
                None => failed |= 1 << (index % BATCH),
            }
        }
        (self.failed, self.traced) = (failed, count.div_ceil(8));
        for at in 0..self.traced {
            self.follow(simd, ground, at, (count - 8 * at).min(8));
        }
    }

    /// Plans a move as if nothing were near, writes it in a lane of the traces, and says whether any tile is near.
    #[inline(always)]
    fn set_out<S: Simd>(
        &mut self,
        simd: S,
        (store, ground, tiles): (&Store, &Ground, Option<&TileLayer>),
        [index, lane]: [usize; 2],
        id: Body,
        delta: (f64, f64),
    ) -> Option<bool> {
        let actor = &store[id];
        let (rect, (delta, remainder)) =
            (Quad::load_array_ref(simd, &actor.edges), quad::advance(simd, actor.remainder, delta, LONGEST)?);
        let back = if ground.rules.response == Response::Bounce { -delta } else { Quad::splat(simd, 0) };
        let area = rect + quad::sweep(simd, [back, delta], MARGIN as i32);
        let is_plain = quad::is_within(simd, area, store.edges()) && actor.link != Some(ground.body);
        if !is_plain || !store.frame(id).is_upright() || self.has_others_near(simd, store, ground, id, area) {
            return None;
        }
        (self.edges[index % BATCH], self.remainders[index % BATCH]) = ((rect + delta).to_array(), remainder);
        let Some(tiles) = tiles else { return Some(false) };
        let (window, trace, lane) =
            (tiles.window(simd, ground.corner, area), &mut self.traces[lane % BATCH / 8], lane % 8);
        let filled = tiles.filled_in(window.to_array())?;
        if ground.has_special_tiles {
            let open = tiles.open_in(window.to_array(), filled)?;
            trace.open.iter_mut().zip(open).for_each(|(column, open)| column[lane] = open as i32);
        }
        let way = delta.bitcast::<i64x2<S>>().zip_low(window.bitcast::<i64x2<S>>()).bitcast::<Quad<S>>();
        (trace.starts[lane], trace.ways[lane]) = (rect.to_array(), way.to_array());
        (trace.filled[lane], trace.indices[lane]) = (filled as i32, index as u32);
        (!actor.is_circle || filled == 0).then_some(filled != 0)
    }

    #[inline(always)]
    fn has_others_near<S: Simd>(
        &mut self,
        simd: S,
        store: &Store,
        ground: &Ground,
        id: Body,
        area: Quad<S>,
    ) -> bool {
        let (Some(filter), area) = (ground.others, Area(area.to_array())) else { return false };
        self.near.clear();
        store.index().list_near(simd, &area, filter, ground.body, &mut self.near);
        // Another layer of tiles may be anywhere, but seldom has one here.
        let is_near = |other: Body| {
            let other = store.body(other);
            store.body(id).notices(other) && (other.has_mask() || other.any_child(area.bounds(), |_| true))
        };
        self.near.iter().any(|&other| other != id && is_near(other))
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
        &self.traces[..self.traced]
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

impl Ground {
    /// Visits the hits of each move in turn.
    pub(crate) fn hits(&self, traces: &[Trace], hits: &mut Vec<Hit>, mut visit: impl FnMut(u32, &[Hit])) {
        let blocks = &mut Blocks::default();
        for (trace, lane) in traces.iter().flat_map(|trace| lanes(trace.hit).map(move |lane| (trace, lane))) {
            let ([dx, dy, col, row], impacts) =
                (trace.ways[lane], [trace.impacts[0][lane], trace.impacts[1][lane]]);
            let (start, delta) = (Bounds::unpack(trace.starts[lane]), Point::new(dx.into(), dy.into()));
            let mut mover = Progress::new(start, delta, Remainder::default());
            hits.clear();
            for number in 1..impacts[0].max(impacts[1]) + 1 {
                let mut impact = Impact { time: 0, speed: mover.speed(), faces: [0; 2] };
                blocks.clear();
                for axis in (0..2).filter(|&axis| impacts[axis] == number) {
                    impact.time = trace.times[axis][lane].into();
                    impact.faces[axis] = self.add_tiles([col, row], trace.faces[axis][lane] as u32, blocks);
                }
                self.rules.react(|_| self.tag, &mut mover, &impact, blocks, hits);
            }
            visit(trace.indices[lane], hits);
        }
    }

    /// Adds some tiles of a window to the blocks, and gives their set.
    #[inline(always)]
    fn add_tiles(&self, [left, top]: [i32; 2], mut tiles: u32, blocks: &mut Blocks) -> u32 {
        let ([x, y], [width, height], before) = (self.corner, self.tile_size, blocks.all());
        while tiles != 0 {
            let (col, row) =
                (left + tiles.trailing_zeros() as i32 % 8, top + tiles.trailing_zeros() as i32 / 8);
            let (x, y) = (x + col * width, y + row * height);
            let cell = Cell::Tile(col + self.first_cell[0], row + self.first_cell[1]);
            blocks.add(self.body, [x, y, x + width, y + height], cell);
            tiles &= tiles - 1;
        }
        blocks.all() & !before
    }
}
