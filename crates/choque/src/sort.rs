//! Sorting, in little code where code is downloaded.
//!
//! `std` compiles a whole quicksort for each type and order, which came to an eighth of the WebAssembly. There, all
//! lists share one merge sort of indices.

use std::cmp::Ordering;

const IS_DOWNLOADED: bool = cfg!(target_family = "wasm");
/// Up to this length an insertion sort is quickest, and it allocates nothing.
const SHORT: usize = 20;

/// The sorts of a slice. Those without `stable` may put equal items in any order.
pub(crate) trait CompactSort<T> {
    fn compact_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn compact_stable_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    #[inline]
    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }

    #[inline]
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    #[inline]
    fn compact_stable_sort_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.compact_stable_sort_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> CompactSort<T> for [T] {
    #[inline]
    fn compact_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if IS_DOWNLOADED { shared_sort(self, compare) } else { self.sort_unstable_by(compare) }
    }

    #[inline]
    fn compact_stable_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if IS_DOWNLOADED { shared_sort(self, compare) } else { self.sort_by(compare) }
    }
}

trait List {
    fn is_less(&mut self, a: usize, b: usize) -> bool;
    fn swap(&mut self, a: usize, b: usize);
}

impl<T, F: FnMut(&T, &T) -> Ordering> List for (&mut [T], F) {
    fn is_less(&mut self, a: usize, b: usize) -> bool {
        self.1(&self.0[a], &self.0[b]).is_lt()
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.0.swap(a, b);
    }
}

#[inline]
fn shared_sort<T>(items: &mut [T], compare: impl FnMut(&T, &T) -> Ordering) {
    match items.len() {
        0 | 1 => {}
        len => sort_list(&mut (items, compare), len),
    }
}

#[inline(never)]
fn sort_list(list: &mut dyn List, len: usize) {
    if len <= SHORT {
        for mut at in 1..len {
            while at > 0 && list.is_less(at, at - 1) {
                list.swap(at, at - 1);
                at -= 1;
            }
        }
        return;
    }
    let mut sources: Vec<_> = (0..len).collect();
    merge_sort(list, &mut sources, &mut Vec::new());
    // Each cycle of the permutation is followed once.
    for start in 0..len {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            list.swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

fn merge_sort(list: &mut dyn List, indices: &mut [usize], left: &mut Vec<usize>) {
    let mut right = indices.len() / 2;
    if right == 0 {
        return;
    }
    merge_sort(list, &mut indices[..right], left);
    merge_sort(list, &mut indices[right..], left);
    indices[..right].clone_into(left);
    let mut at = 0;
    for &index in &*left {
        while right < indices.len() && list.is_less(indices[right], index) {
            indices[at] = indices[right];
            (at, right) = (at + 1, right + 1);
        }
        indices[at] = index;
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shared_sort_gives_what_the_stable_one_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for len in (0..70).chain([1000]) {
            let mut items: Vec<_> = (0..len).map(|place| (rng.u8(..20), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            shared_sort(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
