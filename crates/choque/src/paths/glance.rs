//! Judging a straight move by the squares between places, which is several times as quick as a cast.

use super::chunk::SIDE;
use super::graph::Graph;
use super::space::{Clearance, ROUNDING, Space};
use crate::exact::{Axis, Point};

/// A move that crosses more rows than this, and isn't blocked in those, is left to a cast.
const MAX_ROWS: i32 = 48;
const LAST: i32 = SIDE as i32 - 1;
/// A square that is only touched is left out by this much, in units.
const HAIR: f64 = 1e-5;

impl Graph {
    /// As [`Space::is_clear`], for two positions in the window.
    pub(super) fn is_clear(&mut self, space: &Space<'_>, from: Point, to: Point) -> bool {
        // A line between two places that doesn't just touch a square goes in by far more than a hair.
        let is_place = |at: Point| (at - self.origin()).zip(self.cell(), |at, cell| at % cell) == Point::ZERO;
        let slack = if is_place(from) && is_place(to) { -HAIR } else { ROUNDING as f64 };
        self.glance(space, from, to, slack).unwrap_or_else(|| space.is_clear(from, to))
    }

    /// As [`Space::clearance`], for two positions in the window.
    pub(super) fn clearance(&mut self, space: &Space<'_>, from: Point, to: Point) -> Clearance {
        match self.glance(space, from, to, ROUNDING as f64) {
            Some(true) => Clearance::Roomy,
            Some(false) => Clearance::Blocked,
            None => space.clearance(from, to),
        }
    }

    /// True if the moves from all within `slack` of a start cross only open squares, and false if they come to a
    /// buried one.
    fn glance(&mut self, space: &Space<'_>, from: Point, to: Point, slack: f64) -> Option<bool> {
        // In cells, with x along the longer axis, so that there are few rows.
        let (along, origin) = ((to - from).major_axis(), self.origin());
        let on = |axis: Axis| {
            let (scale, end) = (self.per_unit[axis as usize], (to[axis] - origin[axis]) as f64);
            let end = end - (to[axis] - from[axis]).signum() as f64 * HAIR;
            let (start, end, slack) =
                ((from[axis] - origin[axis]) as f64 * scale, end * scale, slack * scale);
            let (low, high) = (least(start - slack, end), most(start + slack, end));
            // The starts of the first move to come to a row or a column, and of the last to leave it.
            let starts =
                if end > start { (start + slack, start - slack) } else { (start - slack, start + slack) };
            (low >= 0.0 && high < self.size[axis] as f64).then_some((starts, end, low, high))
        };
        let ((x, end_x, left, right), (y, end_y, top, bottom)) = (on(along)?, on(along.other())?);
        let (is_down, count) = (end_y > y.1, bottom as i32 - top as i32 + 1);
        let (mut row, step) = if is_down { (top as i32, 1) } else { (bottom as i32, -1) };
        // Where the moves may enter the row and leave it, and how much further on that is for each row.
        let (mut ends, mut rates) = ((left, right), (0.0, 0.0));
        if (end_y - y.0) * f64::from(step) > HAIR && (end_y - y.1) * f64::from(step) > HAIR {
            let (entry, sign) = (f64::from(row + i32::from(!is_down)), f64::from(step));
            let (behind, ahead) = ((end_x - x.1) / (end_y - y.0), (end_x - x.0) / (end_y - y.1));
            ends = (x.1 + (entry - y.0) * behind, x.0 + (entry + sign - y.1) * ahead);
            rates = (behind * sign, ahead * sign);
            if end_x < x.1 {
                (ends, rates) = ((ends.1, ends.0), (rates.1, rates.0));
            }
        }
        let mut is_open = count <= MAX_ROWS;
        for _ in 0..count.min(MAX_ROWS) {
            let (mut col, last) = (most(ends.0, left) as i32, least(ends.1, right) as i32);
            while col <= last {
                let (chunk, ..) = self.chunk(space, along.point(col.into(), row.into()));
                let (line, first) = ((row & LAST) as usize, col & LAST);
                let wanted = (u32::MAX >> (LAST - (last - col).min(LAST))) << first;
                if chunk.buried[along as usize][line] & wanted != 0 {
                    return Some(false);
                }
                is_open &= !chunk.open[along as usize][line] & wanted == 0;
                col += LAST + 1 - first;
            }
            (row, ends) = (row + step, (ends.0 + rates.0, ends.1 + rates.1));
        }
        is_open.then_some(true)
    }
}

#[inline(always)]
fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::super::places::Places;
    use super::super::space::Rules;
    use super::*;
    use crate::body::Kind;
    use crate::exact::Bounds;
    use crate::exact::units::RANGE;
    use crate::query::Filter;
    use crate::store::{Record, Store};

    #[test]
    fn a_glance_agrees_with_a_cast() {
        let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(1), [0; 2]);
        for round in 0..120 {
            let grain = [1, 256, 1024][round % 3];
            let mut point =
                |most: i64| Point::new(rng.i64(0..most / grain), rng.i64(0..most / grain)) * grain;
            let mut store = Store::new(RANGE);
            for _ in 0..20 {
                let edges = Bounds::sized(point(70_000), point(9000)).packed();
                store.add(Record { edges, ..Record::new(Kind::Solid) }, 0);
            }
            let (edges, is_circle) = ([0, 0, 2048, 2048], round % 2 == 0);
            let (filter, cell) = (Filter::new().kinds(&[Kind::Solid]), (round % 5 == 0).then_some(777));
            let rules = Rules { store: &store, filter, goal: (0.0, 0.0), cell, members: &[] };
            let space =
                &Space::new(rules, rules.sort_of(&Record { edges, is_circle, ..Record::new(Kind::Actor) }));
            let places = Places::of(space);
            let mut graph =
                Graph::new(&places, places.window(Bounds::at(Point::ZERO).grown(90_000)).unwrap());
            for _ in 0..2000 {
                let from = point(70_000);
                let (to, off) =
                    (from + point(16_384) - Point::splat(8192), point(5 * grain).map(|it| it / grain - 2));
                assert_eq!(graph.is_clear(space, from, to), space.is_clear(from, to), "{from:?} {to:?}");
                if let Some(verdict) = graph.glance(space, from, to, ROUNDING as f64) {
                    assert_eq!(verdict, space.is_clear(from + off, to), "{from:?} {to:?}");
                    verdicts[usize::from(verdict)] += 1;
                }
            }
        }
        assert!(verdicts.iter().all(|&count| count > 20_000), "{verdicts:?}");
    }
}
