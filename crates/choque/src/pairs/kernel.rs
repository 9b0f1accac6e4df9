//! The inner loop, with vector instructions and without. Both give the same pairs in the same order.

use std::ops::ControlFlow;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, f64x8, mask32x8, u32x8};

use super::columns::Sweep;
use super::float::Float;
use super::output::PairBuffer;

/// The number of boxes tested at once.
pub(super) const WIDTH: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(super) enum Kernel {
    Scalar,
    Vector(Level),
}

impl Kernel {
    pub(super) fn best() -> Self {
        let level = Level::new();
        if level.is_fallback() { Self::Scalar } else { Self::Vector(level) }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Vector(level) if level.as_avx512().is_some() => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Vector(level) if level.as_avx2().is_some() => "avx2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Self::Vector(level) if level.as_sse4_2().is_some() => "sse4.2",
            Self::Vector(_) if cfg!(target_arch = "aarch64") => "neon",
            Self::Vector(_) if cfg!(target_arch = "wasm32") => "simd128",
            Self::Vector(_) => "sse2",
            Self::Scalar => "scalar",
        }
    }

    pub(super) fn sweep_f32(self, sweep: Sweep<'_, f32>, found: &mut PairBuffer<'_>) -> ControlFlow<()> {
        let Self::Vector(level) = self else { return scalar(sweep, found) };
        dispatch!(level, simd => vector::<_, f32, f32x8<_>>(simd, sweep, found, #[inline(always)] |hits| hits))
    }

    pub(super) fn sweep_f64(self, sweep: Sweep<'_, f64>, found: &mut PairBuffer<'_>) -> ControlFlow<()> {
        let Self::Vector(level) = self else { return scalar(sweep, found) };
        dispatch!(level, simd => vector::<_, f64, f64x8<_>>(simd, sweep, found, #[inline(always)] |hits| {
            mask32x8::from_bitmask(simd, hits.to_bitmask())
        }))
    }
}

fn scalar<F: Float>(sweep: Sweep<'_, F>, found: &mut PairBuffer<'_>) -> ControlFlow<()> {
    let (mut len, second_set) = (found.len, found.second_set);
    for at in 0..sweep.boxes.len {
        for other in sweep.range(at) {
            let (a, b) = (sweep.boxes.id[at], sweep.others.id[other]);
            found.free_slots(&mut len)?[0] = [a.min(b), a.max(b) - second_set];
            len += usize::from(sweep.is_pair(at, other));
        }
    }
    found.len = len;
    ControlFlow::Continue(())
}

/// Tests each box against [`WIDTH`] others at a time. The last step of a range may read past its end, where
/// no box can be a hit. `narrow` turns a mask of `V`'s lanes into one of 32-bit lanes, as the ids are.
#[inline(always)]
fn vector<S: Simd, F: Float, V: SimdBase<S, Element = F>>(
    simd: S,
    sweep: Sweep<'_, F>,
    found: &mut PairBuffer<'_>,
    narrow: impl Fn(V::Mask) -> mask32x8<S>,
) -> ControlFlow<()> {
    let (boxes, others) = (sweep.boxes, sweep.others);
    let (count, padded) = (boxes.len, others.len + WIDTH);
    let (left, top, right, bottom) =
        (&others.left[..padded], &others.top[..padded], &others.right[..padded], &others.bottom[..padded]);
    let (our_left, our_top, our_right, our_bottom) =
        (&boxes.left[..count], &boxes.top[..count], &boxes.right[..count], &boxes.bottom[..count]);
    let (ids, our_ids) = (&others.id[..padded], &boxes.id[..count]);
    let (from, to) = (&boxes.from[..count], &boxes.to[..count]);
    let (mut len, second_set) = (found.len, found.second_set);
    for at in 0..count {
        let id = u32x8::splat(simd, our_ids[at]);
        let least_top = V::splat(simd, Sweep::least_top_for(our_top[at]));
        let mut next = if sweep.within { at + 1 } else { from[at] as usize };
        loop {
            let step = next..next + WIDTH;
            let tops = V::from_slice(simd, &top[step.clone()]);
            let hits = narrow(
                V::from_slice(simd, &left[step.clone()]).simd_lt(V::splat(simd, our_right[at]))
                    & V::from_slice(simd, &right[step.clone()]).simd_gt(V::splat(simd, our_left[at]))
                    & V::from_slice(simd, &bottom[step.clone()]).simd_gt(V::splat(simd, our_top[at]))
                    & tops.simd_lt(V::splat(simd, our_bottom[at]))
                    & tops.simd_ge(least_top),
            );
            let (partners, slots) = (u32x8::from_slice(simd, &ids[step]), found.free_slots(&mut len)?);
            // One instruction compresses only one register, so a CPU with narrower ones takes the lanes in two halves.
            len += if size_of::<S::u32s>() >= size_of::<u32x8<S>>() {
                store_hits(id, partners, hits, second_set, slots)
            } else {
                let (id, partners, hits) = (id.split().0, partners.split(), simd.split_mask32x8(hits));
                let first = store_hits(id, partners.0, hits.0, second_set, slots);
                first + store_hits(id, partners.1, hits.1, second_set, &mut slots[first..])
            };
            next += WIDTH;
            if next >= to[at] as usize {
                break;
            }
        }
    }
    found.len = len;
    ControlFlow::Continue(())
}

/// Stores the pairs that hit, and returns their number. All lanes are written, hits first, so there is no branch to
/// mispredict.
#[inline(always)]
fn store_hits<S: Simd, V: SimdInt<S, Element = u32>>(
    id: V,
    partners: V,
    hits: V::Mask,
    second_set: u32,
    slots: &mut [[u32; 2]],
) -> usize {
    let (partners, slots) = (partners.compress(hits), slots.as_flattened_mut());
    let (early, late) = partners.min(id).interleave(partners.max(id) - second_set);
    early.store_slice(&mut slots[..V::LEN]);
    late.store_slice(&mut slots[V::LEN..2 * V::LEN]);
    hits.to_bitmask().count_ones() as usize
}
