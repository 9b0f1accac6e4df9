//! Sharing a world among threads, and with the response functions of its own moves.
//!
//! The mutex is held only with the GIL, and never while Python code runs, so it is always found free. A call
//! that gives up the GIL, or that calls Python, checks the world out instead, and other calls wait for it.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::threads::generation;

thread_local! {
    /// How many response functions this thread is inside.
    static RESPONDING: Cell<u32> = const { Cell::new(0) };
}

pub(super) struct Shared(Mutex<State>);

struct State {
    /// While it is checked out, this is a copy for a response function to read, or nothing.
    world: Option<choque::World>,
    /// The [`generation`] of the process that has it checked out.
    checked_out_in: Option<u32>,
    /// A held `threading.Lock` for each thread that waits. Unlike a condition variable, Ctrl-C can end that wait.
    waiting: Vec<Py<PyAny>>,
}

impl Shared {
    pub(super) fn new(world: choque::World) -> Self {
        Self(Mutex::new(State { world: Some(world), checked_out_in: None, waiting: Vec::new() }))
    }

    #[inline]
    pub(super) fn read<T>(&self, py: Python<'_>, call: impl FnOnce(&choque::World) -> T) -> PyResult<T> {
        loop {
            if let Some(world) = &self.state().world {
                return Ok(call(world));
            }
            self.wait(py)?;
        }
    }

    #[inline]
    pub(super) fn edit<T>(&self, py: Python<'_>, call: impl FnOnce(&mut choque::World) -> T) -> PyResult<T> {
        Ok(call(self.idle(py)?.world.as_mut().expect("it is not checked out")))
    }

    /// As [`edit`](Self::edit), for a call that may give up the GIL or [`lend`](Self::lend) the world.
    pub(super) fn check_out<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut choque::World) -> T,
    ) -> PyResult<T> {
        let mut state = self.idle(py)?;
        state.checked_out_in = Some(generation());
        let mut checkout = Checkout { shared: self, py, world: state.world.take() };
        drop(state);
        Ok(call(checkout.world.as_mut().expect("it was not checked out")))
    }

    /// Lets every thread read a checked-out world while a response function runs.
    pub(super) fn lend<T>(&self, world: &choque::World, respond: impl FnOnce() -> T) -> T {
        self.state().world = Some(world.copy());
        RESPONDING.set(RESPONDING.get() + 1);
        let answer = respond();
        RESPONDING.set(RESPONDING.get() - 1);
        self.state().world = None;
        answer
    }

    #[inline]
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks the state once the world is not checked out.
    #[inline(always)]
    fn idle(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, State>> {
        loop {
            let state = self.state();
            if state.checked_out_in.is_none() {
                return Ok(state);
            }
            if state.world.is_some() && RESPONDING.get() > 0 {
                return Err(PyRuntimeError::new_err(
                    "a response function may read the world but not change it; make the change after the move",
                ));
            }
            drop(state);
            self.wait(py)?;
        }
    }

    /// Returns once the world has been checked in.
    #[cold]
    fn wait(&self, py: Python<'_>) -> PyResult<()> {
        let lock = py.import("threading")?.call_method0("Lock")?;
        lock.call_method0("acquire")?;
        let mut state = self.state();
        match state.checked_out_in {
            None => return Ok(()),
            Some(process) if process == generation() => state.waiting.push(lock.clone().unbind()),
            Some(_) => {
                return Err(PyRuntimeError::new_err(
                    "another thread was using this world when the process forked, so it can't be used here",
                ));
            }
        }
        drop(state);
        lock.call_method0("acquire").map(drop)
    }
}

/// Checks the world in again, even after a panic.
struct Checkout<'a> {
    shared: &'a Shared,
    py: Python<'a>,
    world: Option<choque::World>,
}

impl Drop for Checkout<'_> {
    fn drop(&mut self) {
        let idle = State { world: self.world.take(), checked_out_in: None, waiting: Vec::new() };
        let waiting = std::mem::replace(&mut *self.shared.state(), idle).waiting;
        waiting.into_iter().for_each(|lock| _ = lock.call_method0(self.py, "release"));
    }
}
