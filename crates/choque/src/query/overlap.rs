//! Finding the bodies that overlap an area or a shape.

use fearless_simd::Simd;

use super::Filter;
use crate::body::Body;
use crate::exact::Bounds;
use crate::index::{Area, Candidate, Sieve};
use crate::store::{Record, Store};

/// Appends the bodies that overlap an area, in order of id.
#[inline(always)]
pub(crate) fn bodies_in(
    simd: impl Simd,
    store: &Store,
    area: &Area,
    filter: &Filter<'_>,
    found: &mut Vec<Body>,
) {
    let keeps = &|body: Body, skips_narrow_phase: bool| {
        filter.sees(store, Candidate { body, bounds: Bounds::NOWHERE, skips_narrow_phase })
            && (skips_narrow_phase || store[body].overlaps_box(area.bounds()))
    };
    store.index().list(
        simd,
        area,
        (filter.categories(), &Sieve { keeps, keeps_exact: filter.ignores_none() }),
        found,
    );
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
