//! Sharing a world among threads, and with the response functions of its own moves.
//!
//! No Python code runs while the lock is held, so a thread never waits for itself.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::threads::generation;

const RETRY_AFTER: Duration = Duration::from_micros(100);

thread_local! {
    /// How many [`Reservation`]s this thread holds.
    static RESERVATIONS: Cell<u32> = const { Cell::new(0) };
}

pub(super) struct State {
    pub(super) world: choque::World,
    /// The [`generation`] of the process that holds a [`Reservation`].
    reserved_in: Option<u32>,
}

pub(super) type Guard<'a> = MutexGuard<'a, State>;

pub(super) struct Shared {
    state: Mutex<State>,
    /// The [`generation`] of the last process to take the lock.
    locked_in: AtomicU32,
}

impl Shared {
    pub(super) fn new(world: choque::World) -> Self {
        Self { state: Mutex::new(State { world, reserved_in: None }), locked_in: generation().into() }
    }

    /// Locks the world, even while it is reserved.
    #[inline]
    pub(super) fn read(&self, py: Python<'_>) -> PyResult<Guard<'_>> {
        let guard = match self.state.try_lock() {
            Ok(guard) => guard,
            Err(TryLockError::WouldBlock) if self.locked_in.load(Ordering::Relaxed) != generation() => {
                return Err(left_by_fork());
            }
            Err(_) => self.wait(py),
        };
        self.locked_in.store(generation(), Ordering::Relaxed);
        Ok(guard)
    }

    /// Locks the world once it is not reserved.
    #[inline]
    pub(super) fn edit(&self, py: Python<'_>) -> PyResult<Guard<'_>> {
        loop {
            let guard = self.read(py)?;
            match guard.reserved_in {
                None => return Ok(guard),
                Some(_) if RESERVATIONS.get() > 0 => {
                    return Err(PyRuntimeError::new_err(
                        "a response function may read the world but not change it; make the change after the move",
                    ));
                }
                Some(owner) if owner != generation() => return Err(left_by_fork()),
                Some(_) => drop(guard),
            }
            py.detach(|| std::thread::sleep(RETRY_AFTER));
            py.check_signals()?;
        }
    }

    /// Keeps every other edit out, while leaving the world free to be read.
    pub(super) fn reserve<'a>(&'a self, py: Python<'a>) -> PyResult<Reservation<'a>> {
        self.edit(py)?.reserved_in = Some(generation());
        RESERVATIONS.set(RESERVATIONS.get() + 1);
        Ok(Reservation { shared: self, py })
    }

    fn wait(&self, py: Python<'_>) -> Guard<'_> {
        self.state.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}

/// The sole right to edit a world, held through a move that calls Python.
pub(super) struct Reservation<'a> {
    shared: &'a Shared,
    py: Python<'a>,
}

impl Reservation<'_> {
    pub(super) fn edit(&self) -> PyResult<Guard<'_>> {
        self.shared.read(self.py)
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        RESERVATIONS.set(RESERVATIONS.get() - 1);
        if let Ok(mut state) = self.edit() {
            state.reserved_in = None;
        }
    }
}

#[cold]
fn left_by_fork() -> PyErr {
    PyRuntimeError::new_err(
        "another thread was using this world when the process forked, so it can't be used here",
    )
}
