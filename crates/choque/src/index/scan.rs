//! Finding a grid's bodies that a region reaches.
//!
//! A large table is not in the cache, so all the buckets of a query are tested before any result is
//! looked at. Their loads then overlap, where a branch after each would make them wait in line.

use fearless_simd::prelude::*;

use super::bucket::{Bucket, LANES};
use super::grid::HashGrid;
use super::kernel::{Area, SweptLine, each_lane};
use super::matches::{Lanes, Overflow};
use crate::exact::units::RANGE;
use crate::exact::{Bounds, Point, Region};
use crate::prefetch::prefetch;

/// With at least this many head bits, the cells of a 2 by 2 block never share a chain.
const DISTINCT_HEAD_BITS: u32 = 3;
/// A query of more cells than this goes through the occupancy tree.
const MAX_DIRECT_CELLS: i64 = 32;

pub(super) type Visit<'a> = dyn FnMut(&mut Region, &Bucket, usize) + 'a;

impl HashGrid {
    /// Whether it has so few buckets that a search tests them all.
    #[inline(always)]
    pub(super) fn is_small(&self) -> bool {
        self.head_bits < DISTINCT_HEAD_BITS
    }

    /// The bodies that overlap an area. Most areas need no more than a block of 2 by 2 cells.
    #[inline(always)]
    pub(super) fn matches(&self, simd: impl Simd, area: &Area, overflow: &mut Overflow<'_>) -> Lanes<'_> {
        if let [only] = &self.buckets[..] {
            return ([only; 4], area.lanes_with(simd, only));
        }
        if self.is_small() {
            for bucket in &self.buckets {
                match area.lanes_with(simd, bucket) {
                    0 => {}
                    lanes => overflow(bucket, lanes),
                }
            }
            return ([&self.buckets[0]; 4], 0);
        }
        let Bounds { min: first, max: last } =
            Bounds::unpack(self.finder.cells(simd, area.quad(simd)).to_array());
        let more = last - first;
        if (more.x | more.y) & !1 != 0 {
            self.scan_large_area(*area, overflow);
            return ([&self.buckets[0]; 4], 0);
        }
        let at = [
            self.head(first),
            self.head(Point::new(last.x, first.y)),
            self.head(Point::new(first.x, last.y)),
            self.head(last),
        ];
        let heads = [&self.buckets[at[0]], &self.buckets[at[1]], &self.buckets[at[2]], &self.buckets[at[3]]];
        // A block that is one cell wide or high names a cell twice. This mask keeps each cell's lanes only once.
        let distinct =
            [0x0000_00FF, 0x0000_FFFF, 0x00FF_00FF, 0xFFFF_FFFF][(more.x + 2 * more.y) as usize % 4];
        let mut lanes = 0;
        for (cell, head) in heads.into_iter().enumerate() {
            lanes |= area.lanes_with(simd, head) << (cell * LANES);
        }
        if heads[0].is_full() | heads[1].is_full() | heads[2].is_full() | heads[3].is_full() {
            self.scan_overflows(at, distinct, *area, overflow);
        }
        (heads, lanes & distinct)
    }

    /// The cells in which a body that overlaps the area may have its top-left corner.
    ///
    /// ```text
    /// +-------+-------+
    /// | first |       |    A body is listed in one cell only, so the search
    /// |    +-----+    |    starts as far up and left of the area as the
    /// +----|body +----+    largest body reaches.
    /// |    +---+-+--+ |
    /// |       ||area| |
    /// +-------+-------+
    /// ```
    #[inline(always)]
    fn window(&self, area: Bounds) -> Bounds {
        let [end, limit] = [area.max, RANGE.max].map(|corner| self.class.cell(corner) + Point::splat(1));
        Bounds::new(self.class.cell(area.min - self.reach), end).shared(Bounds::new(Point::ZERO, limit))
    }

    #[inline(never)]
    fn scan_overflows(&self, heads: [usize; 4], distinct: u32, area: Area, overflow: &mut Overflow<'_>) {
        let is_wanted =
            |&cell: &usize| (distinct >> (cell * LANES) & 1 == 1) & self.buckets[heads[cell]].is_full();
        let full = (0..4).map(|cell| u32::from(is_wanted(&cell)) << cell).sum();
        each_lane(full, |cell| {
            for bucket in self.overflow(heads[cell % 4]).map(|bucket| &self.buckets[bucket]) {
                prefetch(bucket);
                overflow(bucket, area.lanes(bucket));
            }
        });
    }

    #[inline(never)]
    fn scan_large_area(&self, area: Area, overflow: &mut Overflow<'_>) {
        let window = self.window(area.bounds());
        if !window.has_area() {
            return;
        }
        if window.size().x * window.size().y > MAX_DIRECT_CELLS {
            return self.occupancy.scan(window, Point::ZERO, &mut |cells| {
                if cells.size().x == 1 {
                    self.scan_cell(cells.min, area, overflow);
                }
                true
            });
        }
        // As in `scan_window`, the cells that may hold a match are picked without a branch.
        let (mut kept, mut count, mut cell) = ([[0; 2]; MAX_DIRECT_CELLS as usize], 0, window.min);
        while cell.y < window.max.y {
            let bucket = &self.buckets[self.head(cell)];
            kept[count % MAX_DIRECT_CELLS as usize] = [cell.x as i32, cell.y as i32];
            count += usize::from((area.lanes(bucket) != 0) | bucket.is_full());
            let wraps = cell.x + 1 == window.max.x;
            cell = Point::new(if wraps { window.min.x } else { cell.x + 1 }, cell.y + i64::from(wraps));
        }
        kept[..count]
            .iter()
            .for_each(|&[x, y]| self.scan_cell(Point::new(x.into(), y.into()), area, overflow));
    }

    /// Visits one cell's bodies that overlap an area. Bodies of other cells in its chain are skipped.
    fn scan_cell(&self, cell: Point, area: Area, overflow: &mut Overflow<'_>) {
        let mut visit = |at: usize| {
            let (bucket, mut own) = (&self.buckets[at], 0);
            each_lane(area.lanes(bucket), |lane| {
                own |= u32::from(self.class.cell(bucket.bounds(lane).min) == cell) << lane
            });
            if own != 0 {
                overflow(bucket, own);
            }
        };
        visit(self.head(cell));
        self.overflow(self.head(cell)).for_each(visit);
    }

    /// Visits the bodies that a region reaches, roughly in the order in which it does.
    pub(super) fn scan_region(&self, region: &mut Region, visit: &mut Visit<'_>) {
        if self.is_small() {
            return self.scan_all(region, visit);
        }
        let window = self.window(region.area);
        match window.size().x * window.size().y {
            _ if !window.has_area() => {}
            ..=MAX_DIRECT_CELLS => self.scan_window(window, region, visit),
            _ => self.scan_occupied(window, region, visit),
        }
    }

    fn scan_all(&self, region: &mut Region, visit: &mut Visit<'_>) {
        self.buckets.iter().for_each(|bucket| self.visit_lanes(bucket, u32::MAX, None, region, visit));
    }

    fn scan_window(&self, window: Bounds, region: &mut Region, visit: &mut Visit<'_>) {
        let (area, line) = (Area::of(region.area), SweptLine::of(region));
        let (mut cells, mut count) = ([(0u8, 0u8, 0u8, 0u32); MAX_DIRECT_CELLS as usize], 0);
        let extent = self.extent(Bounds::sized(window.min, Point::splat(1)));
        let crossed = CrossedCells::new(region, extent, self.class.corner(Point::splat(1)) - RANGE.min);
        let (size, heading) = (window.size(), region.delta);
        let from_behind = |at: i64, count: i64, heading: i64| if heading < 0 { count - 1 - at } else { at };
        let (mut x, mut y) = (0, 0);
        // One loop covers both axes, so that only one loop exit can be mispredicted.
        for _ in 0..size.x * size.y {
            let step = Point::new(from_behind(x, size.x, heading.x), from_behind(y, size.y, heading.y));
            let is_crossed = usize::from(crossed.includes(step));
            let head = self.head(window.min + step) * is_crossed;
            prefetch(&self.buckets[head]);
            cells[count % MAX_DIRECT_CELLS as usize] = (step.x as u8, step.y as u8, 0, head as u32);
            count += is_crossed;
            let wraps = i64::from(x + 1 == size.x);
            (x, y) = ((x + 1) * (1 - wraps), y + wraps);
        }
        // Only the cells that may hold a match are kept, again without a branch.
        let mut kept = 0;
        for at in 0..count {
            let (x, y, _, head) = cells[at];
            let bucket = &self.buckets[head as usize];
            let lanes = area.lanes(bucket) & line.lanes(bucket);
            cells[kept] = (x, y, lanes as u8, head);
            kept += usize::from((lanes != 0) | bucket.is_full());
        }
        for &(x, y, lanes, head) in &cells[..kept] {
            self.visit_chain(
                head as usize,
                lanes.into(),
                window.min + Point::new(x.into(), y.into()),
                region,
                visit,
            );
        }
    }

    fn scan_occupied(&self, window: Bounds, region: &mut Region, visit: &mut Visit<'_>) {
        self.occupancy.scan(window, region.delta, &mut |cells| {
            let reached = region.reaches(self.extent(cells));
            if reached && cells.size().x == 1 {
                self.visit_chain(self.head(cells.min), u32::MAX, cells.min, region, visit);
            }
            reached
        });
    }

    #[inline(always)]
    fn visit_chain(
        &self,
        head: usize,
        head_lanes: u32,
        cell: Point,
        region: &mut Region,
        visit: &mut Visit<'_>,
    ) {
        self.visit_lanes(&self.buckets[head], head_lanes, Some(cell), region, visit);
        if self.buckets[head].is_full()
            && region.area.overlaps(self.extent(Bounds::sized(cell, Point::splat(1))))
        {
            self.overflow(head).for_each(|bucket| {
                self.visit_lanes(&self.buckets[bucket], u32::MAX, Some(cell), region, visit)
            });
        }
    }

    /// Visits the given lanes that the region reaches. With a `cell`, bodies of other cells in the chain are skipped.
    #[inline(always)]
    fn visit_lanes(
        &self,
        bucket: &Bucket,
        lanes: u32,
        cell: Option<Point>,
        region: &mut Region,
        visit: &mut Visit<'_>,
    ) {
        each_lane(lanes & Area::of(region.area).lanes(bucket), |lane| {
            let bounds = bucket.bounds(lane);
            if cell.is_none_or(|cell| self.class.cell(bounds.min) == cell) & region.reaches(bounds) {
                visit(region, bucket, lane);
            }
        });
    }

    /// The area that the bodies listed in some cells may cover.
    #[inline]
    fn extent(&self, cells: Bounds) -> Bounds {
        Bounds::new(self.class.corner(cells.min), self.class.corner(cells.max) + self.reach)
    }
}

/// Tells which cells of a window a moving region may cross: those close enough to the middle line of its path.
struct CrossedCells {
    first: f64,
    steps: [f64; 2],
    limit: f64,
}

impl CrossedCells {
    /// `extent` is the area that the bodies of the window's first cell may cover.
    #[inline]
    fn new(region: &Region, extent: Bounds, cell_size: Point) -> Self {
        let terms = |lengths: Point| {
            [lengths.x as f64 * region.delta.y as f64, lengths.y as f64 * -region.delta.x as f64]
        };
        let ([x, y], [width, height]) = (
            terms(extent.doubled_centre() - region.start.doubled_centre()),
            terms(extent.size() + region.start.size()),
        );
        // The slack is far above the rounding error of these products.
        let slack = 1e-9 * (x.abs() + y.abs());
        Self {
            first: x + y,
            steps: terms(cell_size * 2),
            limit: (width.abs() + height.abs()) * (1.0 + 1e-9) + slack,
        }
    }

    #[inline]
    fn includes(&self, cell: Point) -> bool {
        (self.first + self.steps[0] * cell.x as f64 + self.steps[1] * cell.y as f64).abs() <= self.limit
    }
}
