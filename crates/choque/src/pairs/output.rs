//! The small buffer between the kernel and the list or callback that takes the pairs.

use std::ops::ControlFlow;

use super::kernel::WIDTH;

const CAPACITY: usize = 256;

/// Takes some pairs, and says whether the search goes on.
pub(super) type Sink<'a> = dyn FnMut(&[[u32; 2]]) -> ControlFlow<()> + 'a;

/// Pairs on their way to a [`Sink`].
///
/// A box's *id* numbers the first set and then the second, so the lower id of a pair always comes first.
pub(super) struct PairBuffer<'a> {
    pairs: [[u32; 2]; CAPACITY + WIDTH],
    pub(super) len: usize,
    /// The id of the second set's box 0; 0 when there is one set.
    pub(super) second_set: u32,
    sink: &'a mut Sink<'a>,
}

impl<'a> PairBuffer<'a> {
    pub(super) fn new(second_set: u32, sink: &'a mut Sink<'a>) -> Self {
        Self { pairs: [[0; 2]; CAPACITY + WIDTH], len: 0, second_set, sink }
    }

    /// Slots for [`WIDTH`] pairs after the first `len`. A full buffer is flushed first, and `len` reset.
    /// The kernel keeps `len` itself, so that it stays in a register.
    #[inline(always)]
    pub(super) fn free_slots(&mut self, len: &mut usize) -> ControlFlow<(), &mut [[u32; 2]]> {
        if *len >= CAPACITY {
            self.len = std::mem::take(len);
            self.flush()?;
        }
        ControlFlow::Continue(&mut self.pairs.as_mut_slice()[*len..*len + WIDTH])
    }

    #[cold]
    pub(super) fn flush(&mut self) -> ControlFlow<()> {
        (self.sink)(&self.pairs[..std::mem::take(&mut self.len)])
    }

    /// Panics unless the waiting pairs fit, and each names two boxes of sets of these sizes.
    #[cfg(test)]
    pub(super) fn validate(&self, sizes: [usize; 2]) {
        assert!(self.len < CAPACITY + WIDTH);
        for &[i, j] in &self.pairs[..self.len] {
            let [i, j] = [i as usize, j as usize];
            assert!(if self.second_set == 0 { i < j && j < sizes[0] } else { i < sizes[0] && j < sizes[1] });
        }
    }
}
