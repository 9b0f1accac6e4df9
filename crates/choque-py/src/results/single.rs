//! The result of one move, and each of its impacts.

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit};
use smallvec::SmallVec;

use super::{deep_copy, describe};
use crate::body::Body;
use crate::errors::OrRaise;
use crate::pickling::{from_json, pickled, restorer, to_json};
use crate::rect_tuple::recycled_rect;
use crate::values::{self, Arg, Given, Object};

/// One impact of a move, a ray or a cast.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Hit {
    pub(crate) hit: choque::Hit,
    /// The tag of the body that was hit; None for the bounds.
    #[pyo3(get)]
    pub(crate) tag: Py<PyAny>,
}

pickled!(Hit, hit, tag: Py<PyAny>);
hashed!(Hit, |hit| hit.fields());

type Point = (f64, f64);

impl Hit {
    /// All that can be read from it, but its tag.
    fn fields(&self) -> (Option<Body>, Point, Point, f64, Option<(i32, i32)>) {
        (self.body(), self.point(), self.normal(), self.time(), self.cell())
    }
}

#[pymethods]
impl Hit {
    /// The body that was hit; None for the world's bounds.
    #[getter]
    fn body(&self) -> Option<Body> {
        self.hit.body().map(Body)
    }

    /// Where they touch. Where two faces meet, it is the middle of the stretch that they share.
    #[getter]
    fn point(&self) -> (f64, f64) {
        self.hit.point()
    }

    /// The surface's unit normal, toward the mover.
    #[getter]
    fn normal(&self) -> (f64, f64) {
        self.hit.normal()
    }

    /// When it happened, as a fraction of the whole move.
    #[getter]
    fn time(&self) -> f64 {
        self.hit.time()
    }

    /// The (col, row) of the tile or pixel that was hit; None for other shapes.
    #[getter]
    fn cell(&self) -> Option<(i32, i32)> {
        self.hit.cell()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.fields() == other.fields()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        describe(slf, &["body", "tag", "point", "normal", "time", "cell"])
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: Arg<'_, '_>) -> PyResult<Self> {
        Ok(Self { hit: self.hit, tag: deep_copy(&self.tag, memo)? })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.tag)
    }
}

/// Where an actor ended, and what it met.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Move {
    /// It is large, and would be copied at each step of its way into Python's object.
    pub(crate) moved: Box<choque::Move>,
    /// One for each hit.
    pub(crate) tags: HitTags,
}

/// A walker meets a floor and at times a wall, and those need no allocation.
type HitTags = SmallVec<[Py<PyAny>; 2]>;

hashed!(Move, |result| <(f64, f64, f64, f64)>::from(result.moved.rect()));

#[pymethods]
impl Move {
    /// The actor's box now.
    #[getter]
    fn rect<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        recycled_rect(py, self.moved.rect())
    }

    /// What blocked it, in order of time and then of id.
    #[getter]
    fn hits(&self, py: Python<'_>) -> Vec<Hit> {
        self.moved
            .hits()
            .iter()
            .zip(&self.tags)
            .map(|(&hit, tag)| Hit { hit, tag: tag.clone_ref(py) })
            .collect()
    }

    /// The sensors, and other bodies that didn't block, that it overlapped on the way, in order of meeting.
    #[getter]
    fn crossed(&self) -> Vec<Body> {
        Body::list(self.moved.crossed())
    }

    /// The actors that gave way to it, in order of id. Their riders are not listed.
    #[getter]
    fn pushed(&self) -> Vec<Body> {
        Body::list(self.moved.pushed())
    }

    /// Whether it began inside a solid, with no free place near, and so stayed where it was.
    #[getter]
    fn stuck(&self) -> bool {
        self.moved.stuck()
    }

    /// Whether it now rests on a surface no steeper than its `max_slope`, or between walls that hold it up.
    #[getter]
    fn on_floor(&self) -> bool {
        self.moved.on_floor()
    }

    /// Whether it now rests against a steeper surface, on either side.
    #[getter]
    fn on_wall(&self) -> bool {
        self.moved.on_wall()
    }

    /// Whether it now rests against a ceiling.
    #[getter]
    fn on_ceiling(&self) -> bool {
        self.moved.on_ceiling()
    }

    /// A velocity (vx, vy) after what the actor hit: slid, reflected or stopped as the move was.
    ///
    /// With `bounce`, each hit reflects the speed into its surface and keeps that share of it; above 1 it is a bumper.
    /// From the speed along it, a hit takes `friction` times the lesser of that speed and the speed into it.
    #[pyo3(signature = (velocity, bounce=None, friction=None), text_signature = "($self, velocity, bounce=None, friction=0)")]
    fn deflect(
        &self,
        velocity: Arg<'_, '_>,
        bounce: Given<'_, '_>,
        friction: Given<'_, '_>,
    ) -> PyResult<(f64, f64)> {
        let velocity: (f64, f64) = values::vector(velocity, "velocity")?.into();
        if bounce.is_none() && friction.is_none() {
            return Ok(self.moved.deflect(velocity));
        }
        self.moved.deflect_with(velocity, super::deflect_options(bounce, friction)?).or_raise()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.moved == other.moved
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        describe(slf, &["rect", "hits", "crossed", "pushed", "stuck", "on_floor", "on_wall", "on_ceiling"])
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (restorer::<Self>(py)?, (to_json(&self.moved)?, &self.tags[..])).into_pyobject(py)
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, text: &str, tags: Vec<Py<PyAny>>) -> PyResult<Self> {
        Ok(Self { moved: from_json(text)?, tags: tags.into() })
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: Arg<'_, '_>) -> PyResult<Self> {
        let tags = self.tags.iter().map(|tag| deep_copy(tag, memo)).collect::<PyResult<_>>()?;
        Ok(Self { moved: self.moved.clone(), tags })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        self.tags.iter().try_for_each(|tag| visit.call(tag))
    }
}
