//! One allowance for all that a load makes, so that limits which hold alone cannot multiply.

use std::cell::Cell;

use crate::error::{Outcome, refuse};
use crate::limits;

/// Counts bytes, which are charged before they are taken. Slow work that takes little memory is
/// charged too, at about a byte for a few nanoseconds.
pub(crate) struct Budget {
    left: Cell<u64>,
    /// In all the layers so far. Empty ones take no memory, but take time to read.
    cells: Cell<f64>,
}

/// Bytes that go back to the budget when it is dropped.
pub(crate) struct Loan<'a> {
    budget: &'a Budget,
    bytes: u64,
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.budget.left.set(self.budget.left.get() + self.bytes);
    }
}

impl Budget {
    pub(crate) fn new() -> Budget {
        Budget { left: Cell::new(limits::BUDGET_BYTES), cells: Cell::new(0.0) }
    }

    pub(crate) fn charge(&self, bytes: usize) -> Outcome<()> {
        self.require(bytes)?;
        self.left.set(self.left.get() - bytes as u64);
        Ok(())
    }

    pub(crate) fn charge_each(&self, count: usize, bytes: usize) -> Outcome<()> {
        self.charge(count.saturating_mul(bytes))
    }

    /// Charges for something that will be freed before the load ends.
    pub(crate) fn borrow(&self, bytes: usize) -> Outcome<Loan<'_>> {
        self.charge(bytes).map(|()| Loan { budget: self, bytes: bytes as u64 })
    }

    pub(crate) fn count_cells(&self, columns: f64, rows: f64) -> Outcome<()> {
        self.cells.set(self.cells.get() + columns * rows);
        if self.cells.get() > limits::CELLS as f64 {
            let limit = limits::CELLS;
            refuse!("{columns} x {rows} more cells take the map past its limit of {limit} in all layers");
        }
        Ok(())
    }

    /// Checks that there is room for something that will be freed at once.
    pub(crate) fn require(&self, bytes: usize) -> Outcome<()> {
        if bytes as u64 > self.left.get() {
            refuse!("this takes the load past its budget of {} MB", limits::BUDGET_BYTES >> 20);
        }
        Ok(())
    }
}
