//! Finding the bodies that overlap an area or a shape.

use fearless_simd::Simd;

use super::Filter;
use super::sorter::Sorter;
use crate::body::Body;
use crate::exact::Bounds;
use crate::exact::units::REACH;
use crate::index::{Area, Matches};
use crate::store::{Record, Store};

/// Replaces `found` by the bodies that overlap an area, in order of id.
#[inline(always)]
pub(crate) fn bodies_in(
    simd: impl Simd,
    store: &Store,
    area: &Area,
    filter: Filter<'_>,
    found: &mut Vec<Body>,
) {
    let mut found = Sorter::new(found);
    store.index().scan_matches::<true>(
        simd,
        area,
        filter.categories(),
        #[inline(always)]
        |matches| {
            if !(matches.skips_narrow_phase && filter.ignores_none() && found.add_all(matches)) {
                add_each(store, area, &filter, matches, &mut found);
            }
        },
    );
    found.finish(simd);
}

#[inline(never)]
fn add_each(store: &Store, area: &Area, filter: &Filter<'_>, matches: Matches<'_>, found: &mut Sorter<'_>) {
    for seen in matches.filter(|&seen| filter.sees(store, seen)) {
        if seen.skips_narrow_phase || store[seen.body].overlaps_box(area.bounds()) {
            found.add(seen.body);
        }
    }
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
