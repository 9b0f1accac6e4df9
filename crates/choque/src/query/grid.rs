//! Which boxes of a grid overlap anything.

use std::ops::Range;

use super::Filter;
use crate::exact::units::REACH;
use crate::exact::{Bounds, Point, Units};
use crate::store::Store;

/// The start and the end of each column or row. Neither ever gets smaller from one to the next.
pub(crate) type Spans = [[Units; 2]];

/// For each row and column, whether that box overlaps a body or reaches beyond the bounds.
///
/// Each body is tested against the boxes around it, so the index is searched once.
pub(crate) fn blocked(store: &Store, cols: &Spans, rows: &Spans, filter: Filter<'_>) -> Vec<Vec<bool>> {
    let place = |[left, right]: [Units; 2], [top, bottom]: [Units; 2]| {
        Bounds::new(Point::new(left, top), Point::new(right, bottom))
    };
    let world = store.bounds();
    let is_outside = |row| cols.iter().map(|&col| !world.contains(place(col, row))).collect();
    let mut grid: Vec<Vec<bool>> = rows.iter().map(|&row| is_outside(row)).collect();
    let whole = |spans: &Spans| Some([spans.first()?[0], spans.last()?[1]]);
    let Some(area) = whole(cols).zip(whole(rows)).map(|(col, row)| place(col, row)) else { return grid };
    store.index().scan_area(area.shared(REACH), filter.categories(), |seen| {
        if !filter.sees(store, seen) {
            return;
        }
        let (body, Bounds { min, max }) = (&store[seen.body], seen.bounds);
        let across = overlapping(cols, min.x, max.x);
        for at in overlapping(rows, min.y, max.y) {
            for (is_blocked, &col) in grid[at][across.clone()].iter_mut().zip(&cols[across.clone()]) {
                *is_blocked = *is_blocked || body.overlaps_box(place(col, rows[at]));
            }
        }
    });
    grid
}

fn overlapping(spans: &Spans, start: Units, end: Units) -> Range<usize> {
    let first = spans.partition_point(|span| span[1] <= start);
    first..first + spans[first..].iter().take_while(|span| span[0] < end).count()
}
