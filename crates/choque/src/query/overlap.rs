//! What is at a place, and what overlaps what.

use fearless_simd::Simd;

use super::Filter;
use super::sorter::Sorter;
use crate::body::Body;
use crate::boxes::Rect;
use crate::error::Result;
use crate::exact::Bounds;
use crate::exact::units::REACH;
use crate::pairs::{pairs, pairs_between};
use crate::store::{Record, Store};

/// Replaces `found` by the bodies that overlap an area, in order of id.
#[inline(always)]
pub(crate) fn bodies_in(
    simd: impl Simd,
    store: &Store,
    area: Bounds,
    filter: Filter<'_>,
    found: &mut Vec<Body>,
) {
    let area = Bounds::new(REACH.nearest(area.min), REACH.nearest(area.max));
    let mut found = Sorter::new(found);
    store.index().scan_area_with(
        simd,
        area,
        filter.categories(),
        #[inline(always)]
        |seen| {
            if filter.sees(store, seen) && (seen.skips_narrow_phase || store[seen.body].overlaps_box(area)) {
                found.add(seen.body);
            }
        },
    );
    found.finish(simd);
}

/// Whether any body overlaps an area.
pub(crate) fn any_in(store: &Store, area: Bounds, filter: Filter<'_>) -> bool {
    let (area, mut found) = (Bounds::new(REACH.nearest(area.min), REACH.nearest(area.max)), false);
    store.index().scan_area(area, filter.categories(), |seen| {
        found = found || (filter.sees(store, seen) && store[seen.body].overlaps_box(area));
    });
    found
}

/// The bodies that overlap a shape, in order of id.
pub(crate) fn overlapping(store: &Store, shape: &Record, filter: Filter<'_>) -> Vec<Body> {
    let mut found = Vec::new();
    store.index().scan_area(shape.extent(), filter.categories(), |seen| {
        found.extend((filter.sees(store, seen) && shape.overlaps(&store[seen.body])).then_some(seen.body));
    });
    found.sort_unstable();
    found
}

pub(crate) fn overlapping_pairs(store: &Store, layers_a: u32, layers_b: u32) -> Result<Vec<[Body; 2]>> {
    let on = |layers: u32| -> (Vec<Body>, Vec<Rect<i32>>) {
        let records = store.records().filter(|(_, record)| record.layers & layers != 0);
        records.map(|(body, record)| (body, record.extent().to_units_rect())).unzip()
    };
    let (firsts, boxes) = on(layers_a);
    let others = (layers_a != layers_b).then(|| on(layers_b));
    let (seconds, candidates) = match &others {
        None => (&firsts, pairs(&boxes)?),
        Some((seconds, others)) => (seconds, pairs_between(&boxes, others)?),
    };
    let candidates = candidates.into_iter().map(|[i, j]| [firsts[i as usize], seconds[j as usize]]);
    let mut found: Vec<_> = candidates
        .filter(|&[a, b]| {
            let (first, second) = (&store[a], &store[b]);
            let fits_reversed = first.layers & layers_b != 0 && second.layers & layers_a != 0;
            (a < b || !fits_reversed) && first.overlaps(second)
        })
        .collect();
    found.sort_unstable();
    Ok(found)
}
