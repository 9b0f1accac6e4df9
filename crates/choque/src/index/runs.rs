//! A copy of a grid that is searched much and changed seldom, as most solids are, laid out so that a search reads one
//! run of memory and sorts nothing.
//!
//! Each cell has a run of all the boxes that touch it or its margin, in order of id. So a box is in several runs, and an
//! area that is no larger than the margin needs only the run of the cell that holds its corner.
//!
//! ```text
//!  +------+---+
//!  | cell :   |
//!  |   +----+ |
//!  |...|area| |  margin
//!  |   +----+ |
//!  +----------+
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, i32x8};

use super::bucket::{Edges, LANES};
use super::grid::HashGrid;
use super::kernel::{Area, Slabs};
use crate::body::Body;
use crate::exact::{Axis, Bounds, CellFinder, Point, Quad, Ray, Units, quad};
use crate::prefetch::prefetch;

/// A run is tested this many boxes at a time, which most runs fit.
pub(super) const WINDOW: usize = 4 * LANES;
/// Cells grow until the average box is in no more runs than this, which bounds the memory.
const MAX_COPIES: f64 = 3.5;
/// They also grow until the average run is this long, so that a ray needs few. Twice that still fits a window.
const MIN_RUN: f64 = 12.0;
/// If that gives the average box a longer run than this, the boxes lie in far clusters, and the hashed grid is quicker.
const MAX_SPARSE_RUN: u64 = 64;
/// An area of more cells, and the rest of a ray after so many, are left to the hashed grid, which skips empty space.
const MAX_CELLS: i32 = 256;
const MAX_STAGES: usize = 16;
/// So few boxes stay in the cache, and are not prefetched.
const MIN_PREFETCHED: usize = 1 << 15;

/// Where the cells lie.
#[derive(Clone, Copy)]
struct Layout {
    origin: Point,
    /// The base-2 logarithms of a cell's width and height.
    bits: Point,
    margin: Point,
    /// The last column and row. Those at the rim go on for ever.
    last: Point,
}

impl Layout {
    /// The cells that list a box.
    fn cells(self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let cell = |at: Point| (at - self.origin).zip(self.bits, |at, bits| at.max(0) >> bits);
        let (first, last, stride) = (cell(bounds.min - self.margin), cell(bounds.max), self.last.x + 1);
        (first.y..last.y + 1)
            .flat_map(move |y| (y * stride + first.x) as usize..(y * stride + last.x + 1) as usize)
    }

    fn count(self) -> i64 {
        (self.last.x + 1) * (self.last.y + 1)
    }

    fn copies(self, size: Point) -> f64 {
        let on =
            |axis: Axis| 1.0 + (self.margin[axis] + size[axis]) as f64 / (1u64 << self.bits[axis]) as f64;
        on(Axis::X) * on(Axis::Y)
    }
}

pub(super) struct Runs {
    layout: Layout,
    /// Finds the first and the last cell that an area needs.
    finder: CellFinder,
    last: [i32; 4],
    stager: Stager,
    /// Where each cell's run starts, and then where the last ends.
    starts: Vec<u32>,
    /// The boxes of all runs. A vacant window follows them.
    edges: Vec<Edges>,
    bodies: Vec<Body>,
}

/// Some boxes of a run, and those beside it in memory.
#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    edges: &'a [Edges; WINDOW / LANES],
    pub(super) bodies: &'a [Body; WINDOW],
    /// A bit for each that is in the run.
    lanes: u32,
}

impl Runs {
    /// For searches of about this size. `None` if the boxes don't suit.
    #[inline(never)]
    pub(super) fn of(grid: &HashGrid, search: Units) -> Option<Self> {
        let (mut hull, mut sizes, mut order) = (Bounds::NOWHERE, Point::ZERO, Vec::with_capacity(grid.len));
        for (lane, body, bounds) in grid.lanes() {
            (hull, sizes) = (hull.hull(bounds), sizes + bounds.size());
            order.push((body.slot() as u64) << 32 | lane as u64);
        }
        let layouts = (0..).map(|step| {
            grid.class.bits().map(|bits| bits.max(5)) + Point::new(step + 1, step).map(|it| it / 2)
        });
        let mut layouts = layouts.take_while(|bits| bits.longest() < 28).map(|bits| Layout {
            origin: hull.min,
            bits,
            margin: bits.map(|bits| search.max(1 << (bits - 1))),
            last: hull.size().zip(bits, |length, bits| length >> bits),
        });
        let size = sizes.map(|sum| sum / grid.len as i64);
        let densest = layouts.find(|layout| layout.copies(size) <= MAX_COPIES)?;
        let is_filled =
            |layout: &Layout| layout.count() as f64 * MIN_RUN <= grid.len as f64 * layout.copies(size);
        let layout = [densest].into_iter().chain(layouts).find(is_filled)?;

        let mut starts = vec![0u32; layout.count() as usize + 1];
        grid.entries().for_each(|(_, bounds)| layout.cells(bounds).for_each(|cell| starts[cell] += 1));
        let (mut total, mut squares) = (0, 0);
        for start in &mut starts {
            (total, squares) = (total + u64::from(*start), squares + u64::from(*start).pow(2));
            *start = total as u32;
        }
        if layout.bits != densest.bits && squares > MAX_SPARSE_RUN * total {
            return None;
        }
        let blocks = (total as usize + WINDOW).div_ceil(LANES);
        let (mut edges, mut bodies) = (vec![Edges::VACANT; blocks], vec![Body::NOBODY; blocks * LANES]);
        // Each start is first its run's end, and counts down as the boxes are put in from the last.
        order.sort_unstable();
        for (body, bounds) in order.into_iter().rev().map(|key| grid.get(key as u32)) {
            layout.cells(bounds).for_each(|cell| {
                starts[cell] -= 1;
                let at = starts[cell] as usize;
                edges[at / LANES].set(at % LANES, bounds.packed());
                bodies[at] = body;
            });
        }
        let reach = Bounds::new(Point::ZERO, -layout.margin - Point::splat(1));
        let (finder, last) =
            (CellFinder::new(layout.origin, layout.bits, reach), Bounds::at(layout.last).packed());
        Some(Self { layout, finder, last, stager: Stager::new(layout), starts, edges, bodies })
    }

    #[inline(always)]
    fn clamped<S: Simd>(&self, simd: S, cells: Quad<S>) -> [i32; 4] {
        cells.max(0).min(Quad::load_array_ref(simd, &self.last)).to_array()
    }

    #[inline(always)]
    fn run(&self, col: i32, row: i32) -> Range<usize> {
        let cell = (row * (self.last[0] + 1) + col) as u32 as usize;
        let ends = &self.starts[cell..cell + 2];
        ends[0] as usize..ends[1] as usize
    }

    /// Takes the first window from a run.
    #[inline(always)]
    fn window(&self, run: &mut Range<usize>) -> Window<'_> {
        const FOLLOWS: &str = "a vacant window follows the runs";
        let (block, first) = (run.start / LANES, run.start / LANES * LANES);
        let lanes = ((1u64 << (run.end - first).min(WINDOW)) - 1) as u32 & u32::MAX << (run.start % LANES);
        run.start = first + WINDOW;
        let (edges, bodies) = (
            self.edges[block..block + WINDOW / LANES].first_chunk(),
            self.bodies[first..first + WINDOW].first_chunk(),
        );
        Window { edges: edges.expect(FOLLOWS), bodies: bodies.expect(FOLLOWS), lanes }
    }

    /// Visits the boxes that overlap an area, as lanes of windows, and says whether they came in order of id. `None` if
    /// the area is too large.
    #[inline(always)]
    pub(super) fn scan_area(
        &self,
        simd: impl Simd,
        area: &Area,
        mut visit: impl FnMut(&[Body; WINDOW], u32),
    ) -> Option<bool> {
        let cells @ [left, top, right, bottom] = self.clamped(simd, self.finder.cells(simd, area.quad(simd)));
        if (left < right) | (top < bottom) {
            return self.scan_cells(simd, area, cells, &mut visit).then_some(false);
        }
        let mut run = self.run(left, top);
        loop {
            let window = self.window(&mut run);
            prefetch(window.bodies);
            visit(window.bodies, window.overlapping(simd, area));
            if run.is_empty() {
                return Some(true);
            }
        }
    }

    /// As `scan_area`, for several cells. A box is taken from the first that lists it.
    #[inline(always)]
    fn scan_cells(
        &self,
        simd: impl Simd,
        area: &Area,
        [left, top, right, bottom]: [i32; 4],
        visit: &mut impl FnMut(&[Body; WINDOW], u32),
    ) -> bool {
        let (Layout { origin, bits, margin, .. }, right, bottom) =
            (self.layout, right.max(left), bottom.max(top));
        if i64::from(right - left + 1) * i64::from(bottom - top + 1) > MAX_CELLS.into() {
            return false;
        }
        let least = |axis: Axis, cell: i32, first: i32| match cell > first {
            true => (origin[axis] + (i64::from(cell) << bits[axis]) + margin[axis]) as i32,
            false => i32::MIN,
        };
        for row in top..bottom + 1 {
            for col in left..right + 1 {
                let (mut run, corner) =
                    (self.run(col, row), [least(Axis::X, col, left), least(Axis::Y, row, top)]);
                while !run.is_empty() {
                    let window = self.window(&mut run);
                    visit(window.bodies, window.overlapping(simd, area) & window.beyond(simd, corner));
                }
            }
        }
        true
    }

    /// Visits the boxes that a ray may meet, a cell at a time, and says whether that was all. The visitor may shorten
    /// the ray, and may see a box twice.
    #[inline(always)]
    pub(super) fn scan_ray(
        &self,
        simd: impl Simd,
        ray: &mut Ray,
        slabs: &Slabs,
        mut visit: impl FnMut(&mut Ray, Body, Bounds),
    ) -> bool {
        let mut time = 0.0;
        for _ in 0..MAX_STAGES {
            let (cell, duration) = self.stager.stage(simd, ray, slabs, time);
            let [col, row, ..] = self.clamped(simd, cell);
            let mut run = self.run(col, row);
            loop {
                self.window(&mut run).scan_ray(simd, ray, slabs, &mut visit);
                if run.is_empty() {
                    break;
                }
            }
            time += duration;
            if (time > ray.end) | (time >= 1.0) {
                return true;
            }
        }
        false
    }

    pub(super) fn are_worth_prefetching(&self) -> bool {
        self.bodies.len() >= MIN_PREFETCHED
    }

    /// Starts to load what a search of an area will read first.
    #[inline(always)]
    pub(super) fn prefetch_area(&self, simd: impl Simd, area: &Area) {
        self.prefetch(self.clamped(simd, self.finder.cells(simd, area.quad(simd))));
    }

    #[inline(always)]
    pub(super) fn prefetch_ray(&self, simd: impl Simd, ray: &Ray) {
        self.prefetch(self.clamped(simd, self.stager.stage(simd, ray, &Slabs::of(simd, ray), 0.0).0));
    }

    #[inline(always)]
    fn prefetch(&self, [col, row, ..]: [i32; 4]) {
        let window = self.window(&mut self.run(col, row));
        prefetch(window.edges);
        prefetch(window.bodies);
    }
}

impl Window<'_> {
    #[inline(always)]
    fn overlapping(&self, simd: impl Simd, area: &Area) -> u32 {
        let mut lanes = 0;
        for (at, edges) in self.edges.iter().enumerate() {
            lanes |= quad::overlapping(simd, area.0, &edges.0) << (at * LANES);
        }
        lanes & self.lanes
    }

    /// The boxes whose corners are not left of a point, or above it.
    #[inline(always)]
    fn beyond(&self, simd: impl Simd, [x, y]: [i32; 2]) -> u32 {
        let mut lanes = 0;
        for (at, Edges([lefts, tops, ..])) in self.edges.iter().enumerate() {
            let is_beyond =
                i32x8::load_array_ref(simd, lefts).simd_ge(x) & i32x8::load_array_ref(simd, tops).simd_ge(y);
            lanes |= (is_beyond.to_bitmask() as u32) << (at * LANES);
        }
        lanes
    }

    #[inline(always)]
    fn scan_ray(
        &self,
        simd: impl Simd,
        ray: &mut Ray,
        slabs: &Slabs,
        visit: &mut impl FnMut(&mut Ray, Body, Bounds),
    ) {
        let [a, b, c, d] = self.edges;
        prefetch(self.bodies);
        let times = [
            slabs.entry_times(simd, a),
            slabs.entry_times(simd, b),
            slabs.entry_times(simd, c),
            slabs.entry_times(simd, d),
        ];
        // Usually the earliest box is the hit, and no other needs an exact test.
        let (mut until, mut unseen) =
            (times[0].min(times[1]).min(times[2].min(times[3])).reduce_min(), self.lanes);
        while until <= ray.end {
            let mut lanes = 0;
            for (at, times) in times.iter().enumerate() {
                lanes |= (times.simd_le(until).to_bitmask() as u32) << (at * LANES);
            }
            (lanes, unseen) = (lanes & unseen, unseen & !lanes);
            while lanes != 0 {
                let at = lanes.trailing_zeros() as usize % WINDOW;
                lanes &= lanes - 1;
                visit(ray, self.bodies[at], self.edges[at / LANES].bounds(at % LANES));
            }
            until = if until < ray.end { ray.end } else { f32::INFINITY };
        }
    }
}

/// Cuts a ray into stages, each of which stays in one cell and its margin. Its pairs are x, y, x, y.
struct Stager {
    /// What to add to a point to find the cell with most room ahead of it, going forward and going back.
    biases: [[i32; 4]; 2],
    bits: [i32; 4],
    /// A cell's size, less one.
    masks: [i32; 4],
    /// The least room that a stage has.
    room: [i32; 4],
}

impl Stager {
    fn new(Layout { origin, bits, margin, .. }: Layout) -> Self {
        // This covers the error of `f32` over `MAX_STAGES`.
        let slack = bits.zip(margin, |bits, margin| 2 + (((1 << bits) + margin) >> 15));
        let pair = |point: Point| Bounds::at(point).packed();
        Self {
            biases: [pair(-origin - slack), pair(-origin - margin + slack)],
            bits: pair(bits),
            masks: pair(bits.map(|bits| (1 << bits) - 1)),
            room: pair(margin - slack * 2),
        }
    }

    /// The cell that serves a ray from some time on, and for how long.
    #[inline(always)]
    fn stage<S: Simd>(&self, simd: S, ray: &Ray, slabs: &Slabs, time: f32) -> (Quad<S>, f32) {
        let load = |pair| Quad::load_array_ref(simd, pair);
        let (delta, [x, y, ..]) = (f32x4::load_array_ref(simd, &slabs.delta), ray.points);
        let (is_backward, masks) = (delta.simd_lt(0.0), load(&self.masks));
        let bias = is_backward.select(load(&self.biases[1]), load(&self.biases[0]));
        let at = Quad::load_array(simd, [x, y, x, y]) + (delta * time).to_int::<Quad<S>>() + bias;
        let room = (is_backward.select(at, !at) & masks) + load(&self.room);
        let durations = room.to_float::<f32x4<S>>() * f32x4::load_array_ref(simd, &slabs.time_per_unit).abs();
        (at >> load(&self.bits), if durations[0] < durations[1] { durations[0] } else { durations[1] })
    }
}

#[cfg(feature = "validate")]
impl Runs {
    /// Panics unless each run holds just the grid's boxes that touch its cell or margin, in order of id.
    pub(super) fn validate(&self, grid: &HashGrid) {
        let mut expected = vec![Vec::new(); self.starts.len() - 1];
        grid.entries()
            .for_each(|entry| self.layout.cells(entry.1).for_each(|cell| expected[cell].push(entry)));
        for (mut expected, run) in expected.into_iter().zip(self.starts.windows(2)) {
            expected.sort_unstable();
            let entry = |at: usize| (self.bodies[at], self.edges[at / LANES].bounds(at % LANES));
            assert_eq!((run[0] as usize..run[1] as usize).map(entry).collect::<Vec<_>>(), expected);
        }
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::exact::Primitive;
    use crate::exact::units::RANGE;
    use crate::index::{Category, CategoryFilter, Index, Sieve};

    /// Boxes of up to `size`, some with no area, in a field of `side` at the middle or a corner of the range.
    fn field(rng: &mut Rng, size: Units, side: Units) -> (Index, Vec<(Body, Bounds)>, Point) {
        let origin =
            [-Point::splat(side / 2), RANGE.min, RANGE.max - Point::splat(side + size)][rng.usize(..3)];
        let step = [1, size / 2][rng.usize(..2)];
        let mut slots: Vec<_> = (1..rng.usize(100..400)).collect();
        rng.shuffle(&mut slots);
        let mut index = Index::default();
        let add = |slot| {
            let corner = origin + Point::new(rng.i64(0..side), rng.i64(0..side)).map(|at| at / step * step);
            let size =
                Point::new(rng.i64(size / 2..=size), rng.i64(size / 2..=size) * i64::from(rng.u8(..9) > 0));
            let (body, bounds) = (Body::new(slot, 1), Bounds::sized(corner, size));
            index.insert(body, bounds, Category { is_whole_shape: true, ..Category::default() });
            (body, bounds)
        };
        let mut boxes: Vec<_> = slots.into_iter().map(add).collect();
        boxes.sort_unstable();
        (index, boxes, origin)
    }

    #[test]
    fn runs_give_what_brute_force_does() {
        let (mut rng, mut with_runs) = (Rng::with_seed(1), 0);
        for round in 0..90 {
            let size = [4, 24 * 256, 1 << 21][round % 3];
            let (side, search) = (size * [8, 30, 200][round / 3 % 3], size * rng.i64(0..6));
            let (index, boxes, origin) = field(&mut rng, size, side);
            (0..2000).for_each(|_| index.partitions.iter().for_each(|it| it.grid.count_search(search)));
            with_runs += usize::from(index.partitions.iter().any(|it| it.grid.demand.runs().is_some()));
            for _ in 0..200 {
                let level = [Level::new(), Level::baseline()][rng.usize(..2)];
                let (near, reach) =
                    (boxes[rng.usize(..boxes.len())].1, [size, 4 * size, side][rng.usize(..3)]);
                let anywhere = origin + Point::new(rng.i64(-size..side + size), rng.i64(-size..side + size));
                let start = [anywhere, anywhere, near.min, near.max][rng.usize(..4)];
                let delta =
                    Point::new(rng.i64(-reach..=reach), rng.i64(-reach..=reach) * i64::from(rng.u8(..5) > 0));

                let (area, mut found) = (Bounds::between(start, start + delta), vec![Body::FIRST]);
                let sieve = (CategoryFilter::ALL, &Sieve { keeps: &|_, _| false, keeps_exact: true });
                dispatch!(level, simd => index.list(simd, &Area::of(area), sieve, &mut found));
                let overlapped = boxes.iter().filter(|it| it.1.overlaps(area)).map(|it| it.0);
                assert_eq!(found[1..], overlapped.collect::<Vec<_>>(), "{area:?} in round {round}");

                let (ray, mut seen) = (&mut Ray::new(Bounds::sized(start, delta).packed()), Vec::new());
                dispatch!(level, simd => index.scan_ray(simd, ray, CategoryFilter::ALL, |_, it| seen.push(it.body)));
                let mut met =
                    boxes.iter().filter(|it| Primitive::plain(it.1).ray_toi(start, delta).is_some());
                assert!(met.all(|it| seen.contains(&it.0)), "{start:?} {delta:?} in round {round}");
            }
        }
        assert!(with_runs > 80, "{with_runs}");
    }
}
