//! A hint to the cache.

/// Starts to load a value into the cache, without waiting for it. It changes no result.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn fetch(_sse2: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        (0..size_of::<T>())
            .step_by(64)
            .for_each(|at| fetch(sse2, std::ptr::from_ref(value).cast::<i8>().wrapping_add(at)));
    }
    let _ = value;
}
