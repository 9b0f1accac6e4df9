//! A map from coordinates to equal, numbered bins: strips on y, and a counting sort's buckets on x.

use super::float::Float;

/// Values outside the range fall in the first or last bin. Rounding may move a boundary, but a larger value
/// never gets an earlier bin, and that is all that the search relies on.
#[derive(Clone, Copy)]
pub(super) struct Bins<F> {
    origin: F,
    bins_per_unit: F,
    /// The first and last bin, numbered as in the whole range that this may be a slice of.
    first: F,
    last: F,
    /// What `Float::rounded_bits` gives for `first`.
    base: u32,
    pub(super) count: usize,
}

impl<F: Float> Bins<F> {
    /// The most bins that `Float::rounded_bits` can tell apart.
    const MAX_COUNT: usize = 1 << 23;

    pub(super) fn new(low: f64, high: f64, count: usize) -> Self {
        let count = count.clamp(1, Self::MAX_COUNT);
        let last = (count - 1) as f64;
        // Halving both ends keeps the widest ranges from overflowing.
        let bins_per_unit = F::of(last * 0.5 / (high * 0.5 - low * 0.5)).lesser(F::default() - F::LOWEST);
        let (low, bins_per_unit) = if low <= high { (low, bins_per_unit) } else { (0.0, F::default()) };
        let first = F::default();
        Self {
            origin: F::of(low),
            bins_per_unit,
            first,
            last: F::of(last),
            base: first.rounded_bits(),
            count,
        }
    }

    /// Up to `most` bins from `start` on, numbered from 0 again.
    pub(super) fn slice(self, start: usize, most: usize) -> Self {
        let count = most.min(self.count - start);
        let [first, last] = [start, start + count - 1].map(|bin| F::of(bin as f64));
        Self { first, last, base: first.rounded_bits(), count, ..self }
    }

    #[inline]
    pub(super) fn of(&self, value: F) -> usize {
        let bin = ((value - self.origin) * self.bins_per_unit).lesser(self.last).greater(self.first);
        bin.rounded_bits().wrapping_sub(self.base) as usize
    }

    /// Panics unless these values, when sorted, get valid bins in rising order.
    #[cfg(test)]
    pub(super) fn validate(&self, values: impl Iterator<Item = F>) {
        let mut values: Vec<_> = values.collect();
        values.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let bins: Vec<_> = values.into_iter().map(|value| self.of(value)).collect();
        assert!(bins.is_sorted() && bins.iter().all(|&bin| bin < self.count), "{bins:?}");
    }
}
