//! Finding the bodies that a short ray meets, nearest first.
//!
//! The ray's cells are taken a few columns at a time. Each box in them gets a time, in `f32`, before which the
//! ray can't reach it. Usually the earliest is the hit, and no other needs an exact test.
//!
//! ```text
//!  stage 1 | stage 2 | stage 3
//!  . . . . | . . # # | # # # #      # the cells whose bodies the ray may meet
//!  . . # # | # # # --|------->
//!  # # --------- # # | # . . .
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8};

use super::bucket::{Bucket, LANES};
use super::grid::HashGrid;
use super::kernel::{Slabs, each_lane};
use crate::exact::units::RANGE;
use crate::exact::{Axis, Ray, Region};
use crate::prefetch::prefetch;

/// A ray that crosses more columns than this goes through the occupancy tree.
const MAX_COLUMNS: i64 = 24;
const COLUMNS_PER_STAGE: i64 = 2;
/// The most cells that a ray needs in one column, since it is no steeper than the cells' diagonal.
const MAX_ROWS: usize = 4;
const MAX_BUCKETS: usize = COLUMNS_PER_STAGE as usize * MAX_ROWS;
/// Rows are counted in fixed point, with a margin far above the error of `MAX_COLUMNS` sums.
const ROW_BITS: u32 = 16;
const ROW_MARGIN: i64 = 1 << 7;

impl HashGrid {
    /// Visits the bodies that a ray may meet, in a grid that is not small. The visitor may shorten the ray, and may see a body twice.
    #[inline(never)]
    pub(super) fn scan_ray(
        &self,
        simd: impl Simd,
        ray: &mut Ray,
        slabs: &Slabs,
        visit: &mut dyn FnMut(&mut Ray, &Bucket, usize),
    ) {
        let mut region = ray.region();
        let visit = |region: &mut Region, bucket: &Bucket, lane: usize| {
            visit(ray, bucket, lane);
            ray.limit(region);
        };
        simd.vectorize(
            #[inline(always)]
            || self.scan_path(simd, &mut region, slabs, visit),
        );
    }

    #[inline(always)]
    fn scan_path<S: Simd>(
        &self,
        simd: S,
        region: &mut Region,
        slabs: &Slabs,
        mut visit: impl FnMut(&mut Region, &Bucket, usize),
    ) {
        let Some(mut path) = Path::new(self, region) else { return self.scan_region(region, &mut visit) };
        let mut next = path.next_stage(self);
        while next.time <= f64::from(region.end) {
            // The next stage's buckets are prefetched while this stage's are tested.
            let Stage { heads, count, .. } = std::mem::replace(&mut next, path.next_stage(self));
            let mut times = [f32x8::splat(simd, f32::INFINITY); MAX_BUCKETS];
            let (mut earliest, mut full) = (times[0], 0);
            for at in 0..count.min(MAX_BUCKETS) {
                let bucket = &self.buckets[heads[at]];
                times[at] = slabs.entry_times(simd, &bucket.edges);
                earliest = earliest.min(times[at]);
                full |= u32::from(bucket.is_full()) << at;
            }
            let (mut until, mut seen) = (earliest.reduce_min(), 0);
            if until <= region.end {
                for _nearest_then_rest in 0..2 {
                    let mut lanes = 0;
                    for (at, times) in times.iter().enumerate() {
                        lanes |= times.simd_le(until).to_bitmask() << (at * LANES);
                    }
                    lanes &= !seen;
                    seen = lanes;
                    while lanes != 0 {
                        let at = lanes.trailing_zeros() as usize;
                        lanes &= lanes - 1;
                        visit(region, &self.buckets[heads[at / LANES % MAX_BUCKETS]], at % LANES);
                    }
                    until = region.end;
                }
            }
            while full != 0 {
                for bucket in self.overflow(heads[full.trailing_zeros() as usize % MAX_BUCKETS]) {
                    let bucket = &self.buckets[bucket];
                    each_lane(slabs.lanes(simd, bucket, region.end), |lane| visit(region, bucket, lane));
                }
                full &= full - 1;
            }
        }
    }
}

/// The head buckets of the cells in a few columns.
struct Stage {
    heads: [usize; MAX_BUCKETS],
    count: usize,
    /// The earliest time at which the ray can meet a body in these cells.
    time: f64,
}

/// The cells in which a body that a ray meets may have its corner. A *column* lies across the axis on which
/// the ray passes more cells.
struct Path {
    along: Axis,
    column: i64,
    heading: i64,
    columns_left: i64,
    /// The first and last row of the whole ray.
    rows: [i64; 2],
    /// The first and last row in the current column, in fixed point, and how much both change per column.
    span: [i64; 2],
    rise: i64,
    /// The earliest time at which the ray can meet a body in the current column, and how much that grows per column.
    time: f64,
    time_per_column: f64,
}

impl Path {
    #[inline(always)]
    fn new(grid: &HashGrid, region: &Region) -> Option<Self> {
        let (class, sweep) = (grid.class, region.start.swept(region.delta));
        let (first, last) = (class.cell(sweep.min - grid.reach), class.cell(sweep.max));
        let [start, delta, reach] =
            [region.start.min - RANGE.min, region.delta, grid.reach].map(|lengths| class.in_cells(lengths));
        let along = if delta[0].abs() < delta[1].abs() { Axis::Y } else { Axis::X };
        let (a, b, across) = (along as usize, 1 - along as usize, along.other());
        let columns = last[along] - first[along] + 1;
        if columns > MAX_COLUMNS || delta[a] == 0.0 {
            return None;
        }
        let (column, heading) = if delta[a] < 0.0 { (last[along], -1) } else { (first[along], 1) };
        let times = [0.0, 1.0 + reach[a]].map(|edge| (column as f64 + edge - start[a]) / delta[a]);
        let lesser = |a: f64, b: f64| if a < b { a } else { b };
        let [one, other] = times.map(|time| start[b] + time * delta[b]);
        let fixed = |rows: f64| (rows * f64::from(1 << ROW_BITS)) as i64;
        let time_per_column = 1.0 / delta[a].abs();
        Some(Self {
            along,
            column,
            heading,
            columns_left: columns,
            rows: [first[across], last[across]],
            span: [
                fixed(lesser(one, other) - reach[b]) - ROW_MARGIN,
                fixed(-lesser(-one, -other)) + ROW_MARGIN,
            ],
            rise: fixed(delta[b] * time_per_column),
            // The margin of a thousandth of a column is far above the rounding error.
            time: lesser(times[0], times[1]) - 1e-3 * time_per_column,
            time_per_column,
        })
    }

    /// Advances by one stage, and starts to load that stage's buckets.
    #[inline(always)]
    fn next_stage(&mut self, grid: &HashGrid) -> Stage {
        let (mut heads, mut count, time) = ([0; MAX_BUCKETS], 0, self.time);
        if self.columns_left <= 0 {
            return Stage { heads, count, time: f64::INFINITY };
        }
        for _ in 0..COLUMNS_PER_STAGE {
            let first = (self.span[0] >> ROW_BITS).max(self.rows[0]);
            let last = (self.span[1] >> ROW_BITS).min(self.rows[1]);
            for row in 0..MAX_ROWS {
                let cell = self.along.by(self.column) + self.along.other().by(first + row as i64);
                heads[(count + row) % MAX_BUCKETS] = grid.head(cell);
            }
            count += (last - first + 1).max(0) as usize * usize::from(self.columns_left > 0);
            self.span = self.span.map(|row| row + self.rise);
            (self.column, self.columns_left) = (self.column + self.heading, self.columns_left - 1);
            self.time += self.time_per_column;
        }
        heads.iter().take(count).for_each(|&head| prefetch(&grid.buckets[head]));
        Stage { heads, count, time }
    }
}
