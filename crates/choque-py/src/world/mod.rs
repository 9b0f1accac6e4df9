//! The world: making one, and its events. Its other calls are in the modules below.

mod casts;
mod cells;
mod edit;
mod filter;
mod lock;
mod motion;
mod pages;
mod query;
mod read;
mod respond;
mod saving;
mod sight;
mod tags;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use self::lock::Shared;
use self::tags::Tags;
use crate::body::Body;
use crate::errors::OrRaise;
use crate::results::Event;
use crate::values::{self, Arg};

/// Solids that block, actors that move, and sensors that notice.
///
/// Actors can't leave `bounds`, a box. Calls take and give pixels, and are exact to 1/256 px. A call that
/// fails changes nothing. Threads may share a world.
#[pyclass(module = "choque", frozen, weakref)]
pub(crate) struct World {
    shared: Shared,
    /// Locked only with the GIL, and after `shared`, so the collector always finds it free.
    tags: Mutex<Tags>,
}

impl World {
    pub(crate) fn of(world: choque::World, tags: Tags) -> Self {
        Self { shared: Shared::new(world), tags: Mutex::new(tags) }
    }

    fn tags(&self) -> MutexGuard<'_, Tags> {
        self.tags.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    fn read<T>(&self, py: Python<'_>, call: impl FnOnce(&choque::World) -> choque::Result<T>) -> PyResult<T> {
        self.shared.read(py, call)?.or_raise()
    }

    #[inline]
    fn edit<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut choque::World) -> choque::Result<T>,
    ) -> PyResult<T> {
        self.shared.edit(py, call)?.or_raise()
    }
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (bounds=None))]
    fn new(bounds: Option<Arg<'_, '_>>) -> PyResult<Self> {
        let world = match bounds {
            Some(bounds) => choque::World::with_bounds(values::rect(bounds, "bounds")?).or_raise()?,
            None => choque::World::new(),
        };
        Ok(Self::of(world, Tags::default()))
    }

    /// What happened between sensors and actors since the last call, ordered by sensor and then actor.
    ///
    /// A sensor that was passed through gives "enter" then "exit". Removing either body ends an overlap
    /// with an "exit".
    fn events(&self, py: Python<'_>) -> PyResult<Vec<Event>> {
        self.edit(py, |world| Ok(self.tags().events(py, world)))
    }

    fn __contains__(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<bool> {
        let Ok(body) = body.cast_exact::<Body>() else { return Ok(false) };
        self.read(py, |world| Ok(world.contains(body.get().0)))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |world| Ok(format!("{world:?}")))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.tags().0.traverse(&visit)
    }

    fn __clear__(&self) {
        let tags = std::mem::take(&mut *self.tags());
        drop(tags);
    }
}
