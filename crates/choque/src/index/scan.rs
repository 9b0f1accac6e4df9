//! Finding a level's bodies that a beam reaches.
//!
//! A large table is not in the cache, so all the buckets of a question are tested before any result is
//! looked at. Their loads then overlap, where a branch after each would make them wait in line.

use super::bucket::LANES;
use super::kernel::{Area, Band};
use super::level::Level;
use super::occupancy::ordered;
use crate::Body;
use crate::exact::units::RANGE;
use crate::exact::{Beam, Bounds, Point};

/// From this size of table on, the cells of a 2 by 2 block never share a chain.
const DISTINCT_HEAD_BITS: u32 = 3;
/// A question about more cells than this goes through the occupancy tree.
const MOST_DIRECT_CELLS: usize = 32;

pub(super) trait Visit: FnMut(&mut Beam, Body, Bounds) {}
impl<F: FnMut(&mut Beam, Body, Bounds) + ?Sized> Visit for F {}

impl Level {
    #[inline(always)]
    pub(super) fn scan(&self, beam: &mut Beam, area: Area, visit: &mut impl Visit) {
        let (heads, mut lanes);
        if self.head_bits < DISTINCT_HEAD_BITS {
            if self.buckets.len() > 1 {
                return self.scan_all(beam, visit);
            }
            (heads, lanes) = ([0; 4], area.lanes(&self.buckets[0]));
        } else {
            let corners = Bounds::new(beam.area.min - self.reach, beam.area.max).shared(RANGE);
            let (first, last) = (self.class.cell(corners.min), self.class.cell(corners.max));
            let more = last - first;
            if (more.x | more.y) & !1 != 0 {
                return self.scan_window(Bounds::new(first, last + Point::splat(1)), beam, visit);
            }
            let (right, below) = (Point::new(last.x, first.y), Point::new(first.x, last.y));
            heads = [self.head(first), self.head(right), self.head(below), self.head(last)];
            let is_new = [1, more.x, more.y, more.x & more.y];
            let mut full = 0;
            lanes = 0;
            for at in 0..4 {
                let bucket = &self.buckets[heads[at]];
                lanes |= (area.lanes(bucket) * is_new[at] as u32) << (at * LANES);
                full |= (i64::from(bucket.is_full()) & is_new[at]) << at;
            }
            if full != 0 {
                (0..4)
                    .filter(|at| full >> at & 1 == 1)
                    .for_each(|at| self.scan_overflow(heads[at], None, beam, visit));
            }
        }
        while lanes != 0 {
            let at = lanes.trailing_zeros() as usize;
            lanes &= lanes - 1;
            let (body, bounds) = self.buckets[heads[at / LANES % 4]].get(at % LANES);
            if !beam.is_moving() || beam.reaches(bounds) {
                visit(beam, body, bounds);
            }
        }
    }

    #[inline(never)]
    fn scan_all(&self, beam: &mut Beam, visit: &mut dyn Visit) {
        let area = Area::of(beam);
        for (index, bucket) in self.buckets.iter().enumerate() {
            self.visit_lanes(index, area.lanes(bucket), None, beam, visit);
        }
    }

    #[inline(never)]
    fn scan_window(&self, window: Bounds, beam: &mut Beam, visit: &mut dyn Visit) {
        if !window.has_area() {
            return;
        }
        if window.size().x * window.size().y > MOST_DIRECT_CELLS as i64 {
            return self.scan_occupied(window, beam, visit);
        }
        let (area, band) = (Area::of(beam), Band::of(beam));
        let (mut cells, mut count) = ([([0i32; 2], 0u32, 0u32); MOST_DIRECT_CELLS], 0);
        for y in ordered(window.min.y, window.max.y, beam.delta.y) {
            for x in ordered(window.min.x, window.max.x, beam.delta.x) {
                let cell = Point::new(x, y);
                cells[count] = ([x as i32, y as i32], self.head(cell) as u32, 0);
                count += usize::from(beam.line_meets(self.ground(Bounds::sized(cell, Point::splat(1)))));
            }
        }
        // Only the cells that have something to show are kept, again without a branch.
        let mut kept = 0;
        for at in 0..count {
            let (cell, head, _) = cells[at];
            let bucket = &self.buckets[head as usize];
            let lanes = area.lanes(bucket) & band.lanes(bucket);
            cells[kept] = (cell, head, lanes);
            kept += usize::from((lanes != 0) | bucket.is_full());
        }
        for &([x, y], head, lanes) in &cells[..kept] {
            let (cell, head) = (Some(Point::new(x.into(), y.into())), head as usize);
            self.visit_lanes(head, lanes & Area::of(beam).lanes(&self.buckets[head]), cell, beam, visit);
            if self.buckets[head].is_full() {
                self.scan_overflow(head, cell, beam, visit);
            }
        }
    }

    fn scan_occupied(&self, window: Bounds, beam: &mut Beam, visit: &mut dyn Visit) {
        self.occupancy.scan(window, beam.delta, &mut |cells| {
            let reached = beam.reaches(self.ground(cells));
            if reached && cells.size().x == 1 {
                let head = self.head(cells.min);
                self.visit_lanes(
                    head,
                    Area::of(beam).lanes(&self.buckets[head]),
                    Some(cells.min),
                    beam,
                    visit,
                );
                self.scan_overflow(head, Some(cells.min), beam, visit);
            }
            reached
        });
    }

    #[inline(never)]
    fn scan_overflow(&self, head: usize, cell: Option<Point>, beam: &mut Beam, visit: &mut dyn Visit) {
        let area = Area::of(beam);
        for bucket in self.chain(head).skip(1) {
            self.visit_lanes(bucket, area.lanes(&self.buckets[bucket]), cell, beam, visit);
        }
    }

    /// With a `cell`, bodies of other cells in the chain are left for their own cell's turn.
    #[inline(always)]
    fn visit_lanes(
        &self,
        bucket: usize,
        mut lanes: u32,
        cell: Option<Point>,
        beam: &mut Beam,
        visit: &mut dyn Visit,
    ) {
        while lanes != 0 {
            let (body, bounds) = self.buckets[bucket].get(lanes.trailing_zeros() as usize % LANES);
            lanes &= lanes - 1;
            if cell.is_none_or(|cell| self.class.cell(bounds.min) == cell) && beam.reaches(bounds) {
                visit(beam, body, bounds);
            }
        }
    }

    /// All that the bodies of some cells may cover.
    #[inline]
    fn ground(&self, cells: Bounds) -> Bounds {
        Bounds::new(self.class.corner(cells.min), self.class.corner(cells.max) + self.reach)
    }
}
