//! A list whose copies share the pages that neither has changed.

use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};

// triomphe's `Arc` has no weak count, so one plain load tells that a page is not shared.
use triomphe::Arc;

use crate::digest;

const PAGE: usize = 64;
const UNKNOWN: u64 = 0;

#[derive(Clone)]
pub(crate) struct Paged<T> {
    pages: Vec<Arc<Page<T>>>,
    len: usize,
}

#[repr(C)]
struct Page<T> {
    /// The sum of its items' digests, or `UNKNOWN`.
    digest: AtomicU64,
    /// Items past the list's end hold the default value.
    items: [T; PAGE],
}

impl<T: Clone> Clone for Page<T> {
    fn clone(&self) -> Self {
        Self { digest: UNKNOWN.into(), items: self.items.clone() }
    }
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), len: 0 }
    }
}

impl<T> Paged<T> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// An item. Past the end it gives `None` or a default.
    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        self.pages.get(index / PAGE).map(|page| &page.items[index % PAGE])
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| &page.items).take(self.len)
    }

    /// The sum of `digest(index, item)` over whole pages. It is kept for each page until that changes, so
    /// a list must always be given the same function.
    pub(crate) fn digest(&self, digest: impl Fn(usize, &T) -> u64) -> u64 {
        digest::sum(self.pages.iter().enumerate().map(|(number, page)| {
            if page.digest.load(Ordering::Relaxed) == UNKNOWN {
                let items = page.items.iter().zip(number * PAGE..);
                let sum = digest::sum(items.map(|(item, index)| digest(index, item)));
                page.digest.store(sum, Ordering::Relaxed);
            }
            page.digest.load(Ordering::Relaxed)
        }))
    }
}

impl<T: Clone + Default> Paged<T> {
    /// An item to change, after filling the list up to it with defaults.
    #[inline]
    pub(crate) fn entry(&mut self, index: usize) -> &mut T {
        while self.pages.len() <= index / PAGE {
            self.add_page();
        }
        self.len = self.len.max(index + 1);
        &mut self[index]
    }

    #[cold]
    fn add_page(&mut self) {
        let items = std::array::from_fn(|_| T::default());
        self.pages.push(Arc::new(Page { digest: UNKNOWN.into(), items }));
    }
}

impl Paged<u32> {
    /// Whether the count at an index is above 0.
    #[inline(always)]
    pub(crate) fn is_counted(&self, index: usize) -> bool {
        self.get(index).is_some_and(|&count| count != 0)
    }

    pub(crate) fn count(&mut self, index: usize, change: i32) {
        let count = self.entry(index);
        *count = count.wrapping_add_signed(change);
    }
}

/// Past its end, a list is taken to go on with defaults.
impl<T: PartialEq + Default> PartialEq for Paged<T> {
    fn eq(&self, other: &Self) -> bool {
        let blank = T::default();
        (0..self.len.max(other.len))
            .all(|at| self.get(at).unwrap_or(&blank) == other.get(at).unwrap_or(&blank))
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.pages[index / PAGE].items[index % PAGE]
    }
}

impl<T: Clone> IndexMut<usize> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        let page = unshared(&mut self.pages[index / PAGE]);
        *page.digest.get_mut() = UNKNOWN;
        &mut page.items[index % PAGE]
    }
}

/// `Arc::make_mut`, with the rare copy kept out of the caller's code.
#[inline(always)]
pub(crate) fn unshared<T: Clone>(shared: &mut Arc<T>) -> &mut T {
    #[cold]
    #[inline(never)]
    fn copy<T: Clone>(shared: &mut Arc<T>) {
        Arc::make_mut(shared);
    }

    if !shared.is_unique() {
        copy(shared);
    }
    Arc::get_mut(shared).expect("nothing else holds it")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_shares_all_but_the_changed_page_and_keeps_its_own_digest() {
        let mut list = Paged::<u64>::default();
        (0..200).for_each(|index| *list.entry(index) = 1);
        let total = |list: &Paged<u64>| list.digest(|_, &item| item);
        assert_eq!(total(&list), 200);
        let copy = list.clone();
        list[70] = 6;
        let shared: Vec<_> = list.pages.iter().zip(&copy.pages).map(|(a, b)| Arc::ptr_eq(a, b)).collect();
        assert_eq!((shared, total(&list), total(&copy)), (vec![true, false, true, true], 205, 200));
    }
}
