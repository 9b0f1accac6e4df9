//! A compact copy of a grid that is searched much and changed seldom, as most solids are.
//!
//! The boxes are sorted by the row and then the column of their top-left corners, and fill the buckets without
//! gaps. All that a search needs of a row is then one run of buckets, usually one or two.
//!
//! ```text
//!  starts   0  0  2  3  6  9  9        The run for these three columns is lanes 2 to 8,
//!          |  |ab|c |def|ghi|  |       which lie in the first two buckets.
//!              [-----------)
//! ```

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::f32x4;
use fearless_simd::prelude::*;

use super::bucket::{Bucket, LANES};
use super::grid::HashGrid;
use super::kernel::{Area, Slabs, each_lane};
use super::matches::{Lanes, Overflow};
use crate::exact::{Bounds, CellFinder, Point, Quad, Ray, quad};
use crate::prefetch::prefetch;

/// A grid is packed after one search for every this many boxes. By then packing would have paid for itself.
const BOXES_PER_SEARCH: usize = 2;
/// A grid with fewer boxes than this is never packed, since that would not speed up its searches.
const MIN_BOXES: usize = 32;
/// If the average box shares its cell with more boxes than this, the grid is too clustered to pack.
const MAX_PER_CELL: u64 = 12;
/// A ray of more stages than this is left to the hashed grid, which skips empty space.
const MAX_STAGES: f32 = 32.0;
/// A table with fewer buckets than this stays in the cache, and is not prefetched.
const MIN_PREFETCHED: usize = 1 << 11;

/// A grid's packed copy, which is made once enough searches have come since the last change to repay it.
#[derive(Default)]
pub(super) struct Packing {
    searches: AtomicUsize,
    packed: OnceLock<Option<Box<PackedGrid>>>,
}

/// A grid is cloned only to be changed, so the clone starts with no packed copy.
impl Clone for Packing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Packing {
    #[inline(always)]
    pub(super) fn discard(&mut self) {
        if *self.searches.get_mut() != 0 {
            self.reset();
        }
    }

    #[cold]
    fn reset(&mut self) {
        *self = Self::default();
    }
}

impl HashGrid {
    /// Counts a search, and gives the packed copy if there is one.
    #[inline(always)]
    pub(super) fn packed(&self) -> Option<&PackedGrid> {
        if let Some(packed) = self.packing.packed.get() {
            return packed.as_deref();
        }
        // Threads may lose each other's counts, which only delays the packing.
        let searches = self.packing.searches.load(Ordering::Relaxed) + 1;
        self.packing.searches.store(searches, Ordering::Relaxed);
        if searches * BOXES_PER_SEARCH > self.len {
            self.packing.packed.get_or_init(|| PackedGrid::of(self).map(Box::new));
        }
        None
    }
}

pub(super) struct PackedGrid {
    /// The corner of the first cell, and the base-2 logarithms of a cell's width and height.
    origin: Point,
    bits: Point,
    /// Finds the first column and row that an area needs, and the column and row after the last.
    finder: CellFinder,
    /// The upper limit of each of the finder's four results.
    most: [i32; 4],
    /// The number of entries in `starts` for each row.
    stride: usize,
    /// On each axis, the number of stages that a ray needs per unit of its length.
    stages_per_unit: [f32; 2],
    /// For each row, the first lane of each column, and then the end. Each row starts a new bucket.
    starts: Vec<u32>,
    /// The boxes, row by row. Two empty buckets follow the last row, so that a window can always read two.
    buckets: Vec<Bucket>,
}

impl PackedGrid {
    #[inline(never)]
    fn of(grid: &HashGrid) -> Option<Self> {
        let corners =
            grid.entries().fold(Bounds::NOWHERE, |all, (_, bounds)| all.hull(Bounds::at(bounds.min)));
        let size = |bits: Point| corners.size().zip(bits, |length, bits| (length >> bits) + 1);
        // Narrow cells keep the runs short. The cell size doubles until there are about as many cells as boxes.
        let narrowest = (grid.class.bits() - Point::new(2, 0)).map(|bits| bits.max(0));
        let mut choices = (0..)
            .map(|doublings| narrowest + Point::splat(doublings))
            .take_while(|bits| bits.x.max(bits.y) < 28 && grid.len >= MIN_BOXES);
        let bits = choices.find(|&bits| (size(bits).x + 1) * size(bits).y <= 3 * grid.len as i64 / 2)?;
        let (size, cell, one) = (size(bits), bits.map(|bits| 1 << bits), Point::splat(1));
        let stage = Point::new(3 * cell.x, (cell.y - grid.reach.y) * 15 / 16);
        let mut packed = Self {
            origin: corners.min,
            bits,
            finder: CellFinder::new(corners.min, bits, Bounds::new(one - grid.reach, cell - one)),
            most: Bounds::new(size - Point::new(0, 1), size).packed(),
            stride: size.x as usize + 1,
            stages_per_unit: [stage.x, stage.y].map(|length| 1.0 / length.max(1) as f32),
            starts: vec![0; ((size.x + 1) * size.y) as usize],
            buckets: Vec::new(),
        };
        packed.fill(grid).then_some(packed)
    }

    /// Fills the buckets by a counting sort. Returns false if the boxes are too clustered.
    fn fill(&mut self, grid: &HashGrid) -> bool {
        let (origin, bits, stride) = (self.origin, self.bits, self.stride);
        let place = |bounds: Bounds| {
            let cell = (bounds.min - origin).zip(bits, |at, bits| at >> bits);
            cell.y as usize * stride + cell.x as usize
        };
        grid.entries().for_each(|(_, bounds)| self.starts[place(bounds)] += 1);
        if self.starts.iter().map(|&count| u64::from(count).pow(2)).sum::<u64>()
            > MAX_PER_CELL * grid.len as u64
        {
            return false;
        }
        // Each entry of `starts` first holds its cell's end, and counts down to the start as the boxes are put in.
        let mut end = 0u32;
        for row in self.starts.chunks_mut(stride) {
            for start in row {
                end += *start;
                *start = end;
            }
            end = end.next_multiple_of(LANES as u32);
        }
        self.buckets = vec![Bucket::empty(); end as usize / LANES + 2];
        for (body, bounds) in grid.entries() {
            let start = &mut self.starts[place(bounds)];
            *start -= 1;
            self.buckets[*start as usize / LANES].set(*start as usize % LANES, body, bounds);
        }
        true
    }

    /// The buckets that hold some columns of a row.
    #[inline(always)]
    fn run(&self, row: usize, [first, end]: [usize; 2]) -> Range<usize> {
        let start = |column: usize| self.starts[row * self.stride + column] as usize;
        start(first) / LANES..start(end).div_ceil(LANES)
    }

    /// The buckets in which a box that overlaps an area may be.
    #[inline(always)]
    fn window<S: Simd>(&self, simd: S, area: &Area) -> Window<'_> {
        let cells =
            self.finder.cells(simd, area.quad(simd)).max(0).min(Quad::load_array_ref(simd, &self.most));
        let [left, top, right, bottom] = cells.to_array().map(|at| at as u32 as usize);
        let has_two = top + 1 < bottom;
        let (upper, lower) =
            (self.run(top, [left, right]), self.run(top + usize::from(has_two), [left, right]));
        let (upper_len, lower_len) = (
            upper.end as isize - upper.start as isize,
            (lower.end as isize - lower.start as isize) * isize::from(has_two),
        );
        let pair = |start: usize, len: isize| {
            let both: &[Bucket; 2] = self.buckets[start..].first_chunk().expect("two follow the last row");
            let lanes = u32::from(len > 0) * 0xFF + u32::from(len > 1) * 0xFF00;
            (&both[0], &both[usize::from(len > 1)], lanes)
        };
        let ((a, b, upper_lanes), (c, d, lower_lanes)) =
            (pair(upper.start, upper_len), pair(lower.start, lower_len));
        Window {
            buckets: [a, b, c, d],
            lanes: upper_lanes | lower_lanes << (2 * LANES),
            has_more: (top + 2 < bottom) | (upper_len > 2) | (lower_len > 2),
            cells: cells.to_array(),
        }
    }

    /// Visits the buckets of a window other than its first four.
    #[inline(never)]
    fn scan_rest(&self, cells: [i32; 4], visit: &mut dyn FnMut(&Bucket)) {
        let [left, top, right, bottom] = cells.map(|at| at as usize);
        for row in top..bottom {
            let seen = if row < top + 2 { 2 } else { 0 };
            self.run(row, [left, right]).skip(seen).for_each(|at| visit(&self.buckets[at]));
        }
    }

    /// The boxes that overlap an area.
    #[inline(always)]
    pub(super) fn matches(&self, simd: impl Simd, area: &Area, overflow: &mut Overflow<'_>) -> Lanes<'_> {
        let (window, mut lanes) = (self.window(simd, area), 0);
        for (at, bucket) in window.buckets.into_iter().enumerate() {
            lanes |= area.lanes_with(simd, bucket) << (at * LANES);
        }
        if window.has_more {
            self.scan_rest(window.cells, &mut |bucket| overflow(bucket, area.lanes(bucket)));
        }
        (window.buckets, lanes & window.lanes)
    }

    pub(super) fn is_worth_prefetching(&self) -> bool {
        self.buckets.len() >= MIN_PREFETCHED
    }

    /// Starts to load what a search of an area will read first.
    #[inline(always)]
    pub(super) fn prefetch(&self, simd: impl Simd, area: &Area) {
        self.window(simd, area).buckets.into_iter().for_each(prefetch);
    }

    /// The fraction of a ray that one window usually covers. `None` if the ray is too long.
    #[inline(always)]
    pub(super) fn stage(&self, slabs: &Slabs) -> Option<f32> {
        let [across, down] = [0, 1].map(|axis| slabs.delta[axis].abs() * self.stages_per_unit[axis]);
        let larger = |a: f32, b: f32| if a > b { a } else { b };
        let stages = larger(larger(across, down), 1.0);
        (stages <= MAX_STAGES).then(|| 1.0 / stages)
    }

    /// The area around a part of a ray, with a margin for the error of `f32`.
    #[inline(always)]
    pub(super) fn area_of<S: Simd>(simd: S, ray: &Ray, slabs: &Slabs, [from, to]: [f32; 2]) -> Area {
        let (delta, [x, y, ..]) = (f32x4::load_array_ref(simd, &slabs.delta), ray.points);
        let offsets: [Quad<S>; 2] = [(delta * from).to_int(), (delta * to).to_int()];
        let error = offsets[1].abs() >> 20;
        Area::of_quad(
            Quad::load_array(simd, [x, y, x, y])
                + quad::sweep(simd, offsets, 2)
                + quad::corners_of(simd, -error, error),
        )
    }

    /// Visits the boxes that a ray may meet, a `stage` at a time. The visitor may shorten the ray, and may see a box
    /// twice.
    #[inline(always)]
    pub(super) fn scan_ray(
        &self,
        simd: impl Simd,
        ray: &mut Ray,
        (slabs, stage): (&Slabs, f32),
        mut visit: impl FnMut(&mut Ray, &Bucket, usize),
    ) {
        let mut from = 0.0;
        while (from <= ray.end) & (from < 1.0) {
            let to = if from + stage < 1.0 { from + stage } else { 1.0 };
            let window = self.window(simd, &Self::area_of(simd, ray, slabs, [from, to]));
            let [a, b, c, d] = window.buckets;
            let times = [
                slabs.entry_times(simd, a),
                slabs.entry_times(simd, b),
                slabs.entry_times(simd, c),
                slabs.entry_times(simd, d),
            ];
            // Usually the earliest box is the hit, and no other needs an exact test.
            let (mut until, mut unseen) =
                (times[0].min(times[1]).min(times[2].min(times[3])).reduce_min(), window.lanes);
            while until <= ray.end {
                let mut lanes = 0;
                for (at, times) in times.iter().enumerate() {
                    lanes |= (times.simd_le(until).to_bitmask() as u32) << (at * LANES);
                }
                (lanes, unseen) = (lanes & unseen, unseen & !lanes);
                while lanes != 0 {
                    let at = lanes.trailing_zeros() as usize;
                    lanes &= lanes - 1;
                    visit(ray, window.buckets[at / LANES % 4], at % LANES);
                }
                until = if until < ray.end { ray.end } else { f32::INFINITY };
            }
            if window.has_more {
                self.scan_rest(window.cells, &mut |bucket| {
                    each_lane(slabs.lanes(bucket, ray.end), |lane| visit(ray, bucket, lane))
                });
            }
            from = to;
        }
    }
}

/// The first two buckets of the first two rows that an area needs.
struct Window<'a> {
    buckets: [&'a Bucket; 4],
    /// A bit for each lane of `buckets` that belongs to the window.
    lanes: u32,
    has_more: bool,
    /// The window's first column and row, and the column and row after its last.
    cells: [i32; 4],
}

#[cfg(feature = "validate")]
impl Packing {
    /// Panics unless a packed copy holds just the grid's boxes, each in the run of its cell.
    pub(super) fn validate(&self, grid: &HashGrid) {
        let Some(Some(packed)) = self.packed.get() else { return };
        assert_eq!(packed.buckets.iter().map(Bucket::len).sum::<usize>(), grid.len);
        for entry in grid.entries() {
            let cell = (entry.1.min - packed.origin).zip(packed.bits, |at, bits| at >> bits);
            let run = &packed.buckets[packed.run(cell.y as usize, [cell.x as usize, cell.x as usize + 1])];
            assert!(run.iter().any(|bucket| (0..LANES).any(|lane| bucket.get(lane) == entry)), "{entry:?}");
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::body::Body;
    use crate::exact::{Bounds, Point};
    use crate::index::{Category, Index};

    fn index_of(corner: fn(i64) -> Point) -> Index {
        let mut index = Index::default();
        for at in 0..100 {
            index.insert(
                Body::new(at as usize, 1),
                Bounds::sized(corner(at), Point::splat(8)),
                Category::default(),
            );
        }
        index
    }

    fn searches_until_packed(index: &Index) -> Option<usize> {
        (0..1000).position(|_| index.partitions[0].grid.packed().is_some())
    }

    #[test]
    fn a_grid_is_packed_after_enough_searches_until_it_changes() {
        let mut index = index_of(|at| Point::new(at % 10, at / 10) * 20);
        assert_eq!([searches_until_packed(&index), searches_until_packed(&index)], [Some(51), Some(0)]);
        let copy = index.clone();
        index.shift(Body::new(0, 1), [1, 1, 9, 9]);
        assert_eq!([searches_until_packed(&index), searches_until_packed(&copy)], [Some(51), Some(0)]);
    }

    #[test]
    fn far_clusters_are_not_packed() {
        assert_eq!(searches_until_packed(&index_of(|at| Point::new(at / 2, at % 2 * 1_000_000))), None);
    }
}
