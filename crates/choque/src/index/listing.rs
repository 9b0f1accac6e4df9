//! Listing the bodies in an area in order of id, without the branches that a loop over them or a sort would mispredict.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use super::bucket::{Bucket, LANES};
use super::runs::WINDOW;
use super::{Area, CategoryFilter, Index};
use crate::body::Body;

/// Most searches find no more bodies than this.
pub(crate) const FEW: usize = 8;

/// The narrow phase. It is told whether a box is known to pass the filter and to be its body's exact shape.
pub(crate) struct Sieve<'a> {
    pub(crate) keeps: &'a dyn Fn(Body, bool) -> bool,
    /// Whether it keeps all such boxes, and so need not be asked about them.
    pub(crate) keeps_exact: bool,
}

impl Index {
    /// Appends the bodies whose boxes overlap an area, and that a sieve keeps, in order of id.
    #[inline(always)]
    pub(crate) fn list(
        &self,
        simd: impl Simd,
        area: &Area,
        (filter, sieve): (CategoryFilter, &Sieve<'_>),
        found: &mut Vec<Body>,
    ) {
        let (start, mut is_sorted) = (found.len(), true);
        for partition in &self.partitions {
            let Some(is_exact) = partition.skips_narrow_phase(filter) else { continue };
            let (grid, before) = (&partition.grid, found.len());
            let from_runs = match grid.demand.runs() {
                Some(runs) => runs.scan_area(
                    simd,
                    area,
                    #[inline(always)]
                    |bodies, lanes| append(found, lanes, |lane| bodies[lane]),
                ),
                None => None,
            };
            if from_runs.is_none() {
                grid.count_search(area.bounds().size().longest());
                let overflow = &mut |bucket: &Bucket, lanes| {
                    super::each_lane(lanes, |lane| found.push(bucket.body(lane)));
                };
                let (buckets, lanes) = grid.matches(simd, area, overflow);
                if lanes != 0 {
                    append(found, lanes, |lane| buckets[lane / LANES].body(lane % LANES));
                }
            }
            if !(is_exact & sieve.keeps_exact) && found.len() > before {
                sift(found, before, &|body| (sieve.keeps)(body, is_exact));
            }
            is_sorted &= (found.len() == before) | (before == start) & (from_runs == Some(true));
        }
        if !is_sorted {
            sort(simd, found, start);
        }
    }
}

/// Appends the body of each lane. It writes [`FEW`] at a time, and then drops those that were too many.
#[inline(always)]
fn append(found: &mut Vec<Body>, mut lanes: u32, body: impl Fn(usize) -> Body) {
    let len = found.len() + lanes.count_ones() as usize;
    loop {
        found.extend_from_slice(&[Body::NOBODY; FEW]);
        for place in found.last_chunk_mut::<FEW>().expect("they were just added") {
            *place = body(lanes.trailing_zeros() as usize % WINDOW);
            lanes &= lanes.wrapping_sub(1);
        }
        if lanes == 0 {
            return found.truncate(len);
        }
    }
}

#[inline(never)]
fn sift(found: &mut Vec<Body>, from: usize, keeps: &dyn Fn(Body) -> bool) {
    found.extract_if(from.., |body| !keeps(*body)).for_each(drop);
}

/// Sorts the end of a list. Up to [`FEW`] bodies each go straight to their place, which is the number of lower ids.
#[inline(always)]
fn sort(simd: impl Simd, found: &mut Vec<Body>, from: usize) {
    let len = found.len();
    if len - from > FEW {
        return found[from..].sort_unstable();
    }
    found.extend_from_slice(&[Body::NOBODY; FEW]);
    let places = found[from..].first_chunk_mut::<FEW>().expect("they were just added");
    let few = *places;
    // Slots are in the order of their ids. Flipping the top bit keeps that order among signed numbers.
    let slots: [i32; FEW] = std::array::from_fn(|at| few[at].slot() as i32 ^ i32::MIN);
    let (all, mut ranks) = (i32x8::load_array(simd, slots), i32x8::splat(simd, 0));
    for slot in slots {
        ranks -= all.simd_gt(slot).to_vector();
    }
    for (body, rank) in few.into_iter().zip(ranks.to_array()) {
        places[rank as usize % FEW] = body;
    }
    found.truncate(len);
}
