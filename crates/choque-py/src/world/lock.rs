//! Sharing a world among threads, and with the response functions of its own moves.
//!
//! The mutex is held only with the GIL, and never while Python code runs, so it is always found free. A call
//! that gives up the GIL, or that calls Python, checks the world out instead, and other calls wait for it, in
//! the order in which they came.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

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
    /// The calls that wait for it. Each leaves only when it runs again, so that no checkout can pass it.
    queue: Vec<Waiter>,
}

struct Waiter {
    /// A `threading.Lock`, whose release wakes the call. Unlike a condition variable, Ctrl-C can end that wait.
    lock: Py<PyAny>,
    thread: ThreadId,
    /// The [`generation`] of its process.
    process: u32,
}

impl Shared {
    pub(super) fn new(world: choque::World) -> Self {
        Self(Mutex::new(State { world: Some(world), checked_out_in: None, queue: Vec::new() }))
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

    #[inline(always)]
    pub(super) fn edit<T>(&self, py: Python<'_>, call: impl FnOnce(&mut choque::World) -> T) -> PyResult<T> {
        Ok(call(self.idle(py)?.world.as_mut().expect("it is not checked out")))
    }

    /// As [`edit`](Self::edit), for a call that may give up the GIL or [`lend`](Self::lend) the world.
    pub(super) fn check_out<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut choque::World) -> T,
    ) -> PyResult<T> {
        if matches!(&*self.state(), State { checked_out_in: None, queue, .. } if !queue.is_empty()) {
            self.wait(py)?;
        }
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

    /// Returns once the world has been checked in, and the calls that came earlier have had their turn.
    #[cold]
    fn wait(&self, py: Python<'_>) -> PyResult<()> {
        let lock = py.import("threading")?.call_method0("Lock")?;
        self.join_queue(&lock)?;
        let has_turn = |state: &State| {
            state.checked_out_in.is_none() && state.queue.first().is_none_or(|first| first.lock.is(&lock))
        };
        let mut waited = Ok(());
        while waited.is_ok() && !has_turn(&self.state()) {
            waited = lock.call_method0("acquire").map(drop);
        }
        self.state().queue.retain(|waiter| !waiter.lock.is(&lock));
        self.wake_first(py);
        waited
    }

    fn join_queue(&self, lock: &Bound<'_, PyAny>) -> PyResult<()> {
        let (mut state, thread, process) = (self.state(), thread::current().id(), generation());
        if state.checked_out_in.is_some_and(|other| other != process) {
            return Err(PyRuntimeError::new_err(
                "another thread was using this world when the process forked, so it can't be used here",
            ));
        }
        state.queue.retain(|waiter| waiter.process == process);
        // A signal handler's call goes before the one that it interrupted, which can't run until it ends.
        let place = state.queue.iter().take_while(|waiter| waiter.thread != thread).count();
        state.queue.insert(place, Waiter { lock: lock.clone().unbind(), thread, process });
        Ok(())
    }

    fn wake_first(&self, py: Python<'_>) {
        let first = self.state().queue.first().map(|waiter| waiter.lock.clone_ref(py));
        // It fails if that call is awake already.
        _ = first.map(|lock| lock.call_method0(py, "release"));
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
        let mut state = self.shared.state();
        (state.world, state.checked_out_in) = (self.world.take(), None);
        drop(state);
        self.shared.wake_first(self.py);
    }
}
