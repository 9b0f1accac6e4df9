//! The small buffer between the kernel and whoever takes the pairs.

use std::ops::ControlFlow;

use super::kernel::WIDTH;

const CAPACITY: usize = 256;

/// Takes some pairs, and says whether the search goes on.
pub(super) type Sink<'a> = dyn FnMut(&[[u32; 2]]) -> ControlFlow<()> + 'a;

/// Ids number the first set and then the second, so the lower id of a pair always comes first.
pub(super) struct Batch<'a> {
    pairs: [[u32; 2]; CAPACITY + WIDTH],
    pub(super) len: usize,
    /// The id of the second set's box 0; 0 when there is one set.
    pub(super) second_set: u32,
    sink: &'a mut Sink<'a>,
}

impl<'a> Batch<'a> {
    pub(super) fn new(second_set: u32, sink: &'a mut Sink<'a>) -> Self {
        Self { pairs: [[0; 2]; CAPACITY + WIDTH], len: 0, second_set, sink }
    }

    /// Room for [`WIDTH`] pairs after the first `len`, which is reset if those had to be passed on.
    #[inline(always)]
    pub(super) fn room(&mut self, len: &mut usize) -> ControlFlow<(), &mut [[u32; 2]]> {
        if *len >= CAPACITY {
            self.len = std::mem::take(len);
            self.flush()?;
        }
        ControlFlow::Continue(&mut self.pairs[*len..*len + WIDTH])
    }

    #[cold]
    pub(super) fn flush(&mut self) -> ControlFlow<()> {
        (self.sink)(&self.pairs[..std::mem::take(&mut self.len)])
    }
}
