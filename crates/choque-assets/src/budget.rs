//! One allowance for all that a load makes, so that limits which hold alone cannot multiply.

use std::cell::Cell;

use crate::error::{Outcome, refuse};
use crate::limits;

/// Counts bytes, which are charged before they are taken and never given back. Slow work that takes little
/// memory is charged too, at about a byte for a few nanoseconds.
pub(crate) struct Budget {
    left: Cell<u64>,
}

impl Budget {
    pub(crate) fn new() -> Budget {
        Budget { left: Cell::new(limits::BUDGET_BYTES) }
    }

    pub(crate) fn charge(&self, bytes: usize) -> Outcome<()> {
        self.require(bytes)?;
        self.left.set(self.left.get() - bytes as u64);
        Ok(())
    }

    pub(crate) fn charge_each(&self, count: usize, bytes: usize) -> Outcome<()> {
        self.charge(count.saturating_mul(bytes))
    }

    /// Checks that there is room for something that will be freed at once.
    pub(crate) fn require(&self, bytes: usize) -> Outcome<()> {
        if bytes as u64 > self.left.get() {
            refuse!("this takes the load past its budget of {} MB", limits::BUDGET_BYTES >> 20);
        }
        Ok(())
    }
}
