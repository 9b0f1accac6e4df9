//! The world: making, copying and reading one. Its other calls are in `edit`, `motion` and `query`.

mod edit;
mod lock;
mod motion;
mod query;
mod respond;
mod tags;

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use self::lock::Shared;
use self::tags::Tags;
use crate::body::Body;
use crate::errors::OrRaise;
use crate::results::{Event, Piece, deep_copy};
use crate::values::{self, Arg, Object};
use crate::words::Word;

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
        call(&self.shared.read(py)?.world).or_raise()
    }

    #[inline]
    fn edit<T>(
        &self,
        py: Python<'_>,
        call: impl FnOnce(&mut choque::World) -> choque::Result<T>,
    ) -> PyResult<T> {
        call(&mut self.shared.edit(py)?.world).or_raise()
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

    /// A body's box. That of tiles or a mask is the whole grid.
    fn rect<'py>(&self, py: Python<'py>, body: Arg<'_, 'py>) -> PyResult<Object<'py>> {
        let body = Body::read(body, "body")?;
        values::rect_object(py, self.read(py, |world| world.rect(body))?)
    }

    /// The object that a body was tagged with, or None.
    fn tag(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<Py<PyAny>> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| world.tag(body).map(|_| self.tags().get(py, Some(body))))
    }

    /// Whether a body is a "solid", an "actor" or a "sensor".
    fn kind(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<&'static str> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| world.kind(body).map(Word::word))
    }

    /// The layers that a body is on, one for each bit.
    fn layers(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<u32> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| world.layers(body))
    }

    /// The pieces of a body near the box `area`, to draw what the world really collides with.
    fn pieces(&self, py: Python<'_>, body: Arg<'_, '_>, area: Arg<'_, '_>) -> PyResult<Vec<Piece>> {
        let (body, area) = (Body::read(body, "body")?, values::rect(area, "area")?);
        self.read(py, |world| Ok(world.pieces(body, area)?.into_iter().map(Piece).collect()))
    }

    /// A tile's id, or 1 or 0 for a pixel of a mask.
    fn tile(&self, py: Python<'_>, body: Arg<'_, '_>, col: Arg<'_, '_>, row: Arg<'_, '_>) -> PyResult<u32> {
        let (body, col, row) =
            (Body::read(body, "body")?, values::signed(col, "col")?, values::signed(row, "row")?);
        self.read(py, |world| world.tile(body, col, row))
    }

    /// Every body, in order of id.
    fn bodies(&self, py: Python<'_>) -> PyResult<Vec<Body>> {
        self.read(py, |world| Ok(world.bodies().map(Body).collect()))
    }

    /// What happened between sensors and actors since the last call, ordered by sensor and then actor.
    ///
    /// A sensor that was passed through gives "enter" then "exit". Removing either body gives "exit" if
    /// "enter" was reported.
    fn events(&self, py: Python<'_>) -> PyResult<Vec<Event>> {
        self.edit(py, |world| Ok(self.tags().events(py, world)))
    }

    /// A copy, for rollback. Ids hold in it. It shares its tags with this world; `copy.deepcopy` copies them.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.read(py, |world| Ok(Self::of(world.copy(), self.tags().copy(py))))
    }

    /// A sum of all that affects later moves. Within a release, every platform and language agrees on it.
    fn checksum(&self, py: Python<'_>) -> PyResult<u64> {
        self.read(py, |world| Ok(world.checksum()))
    }

    fn __contains__(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<bool> {
        let Ok(body) = body.cast_exact::<Body>() else { return Ok(false) };
        self.read(py, |world| Ok(world.contains(body.get().0)))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(slf: &Bound<'py, Self>, memo: Arg<'_, 'py>) -> PyResult<Bound<'py, Self>> {
        let py = slf.py();
        let copy = Bound::new(py, slf.get().copy(py)?)?;
        // A tag may lead back to its world.
        memo.set_item(slf.as_ptr() as usize, &copy)?;
        let shared = copy.get().tags().copy(py);
        for (body, tag) in shared.iter() {
            let tag = deep_copy(tag, memo)?;
            copy.get().tags().set(body, tag);
        }
        Ok(copy)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.read(py, |world| Ok(format!("{world:?}")))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.tags().iter().try_for_each(|(_, tag)| visit.call(tag))
    }

    fn __clear__(&self) {
        let tags = std::mem::take(&mut *self.tags());
        drop(tags);
    }
}
