//! An actor meeting a sensor, or a body that it must answer.

use choque::EventKind;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::{deep_copy, describe};
use crate::body::Body;
use crate::pickling::pickled;
use crate::values::Arg;

/// An actor, or a riding sensor, entered or left a sensor.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Event {
    pub(crate) event: choque::Event,
    /// The sensor's tag.
    #[pyo3(get)]
    pub(crate) sensor_tag: Py<PyAny>,
    /// The actor's tag.
    #[pyo3(get)]
    pub(crate) actor_tag: Py<PyAny>,
}

pickled!(Event, event, sensor_tag: Py<PyAny>, actor_tag: Py<PyAny>);
hashed!(Event, |event| (event.kind(), event.sensor(), event.actor()));

#[pymethods]
impl Event {
    /// "enter" or "exit".
    #[getter]
    fn kind(&self) -> &'static str {
        if self.event.kind() == EventKind::Enter { "enter" } else { "exit" }
    }

    /// The sensor, which may have been removed since.
    #[getter]
    fn sensor(&self) -> Body {
        Body(self.event.sensor())
    }

    /// The actor, or the riding sensor that was sensed. It may have been removed since.
    #[getter]
    fn actor(&self) -> Body {
        Body(self.event.actor())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.event == other.event
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        describe(slf, &["kind", "sensor", "actor", "sensor_tag", "actor_tag"])
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__(&self, memo: Arg<'_, '_>) -> PyResult<Self> {
        let (sensor_tag, actor_tag) = (deep_copy(&self.sensor_tag, memo)?, deep_copy(&self.actor_tag, memo)?);
        Ok(Self { event: self.event, sensor_tag, actor_tag })
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.sensor_tag)?;
        visit.call(&self.actor_tag)
    }
}

/// The body that a response function is asked about, or the world's bounds.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Other {
    pub(crate) other: choque::Other,
    /// Its tag; None for the bounds.
    #[pyo3(get)]
    pub(crate) tag: Py<PyAny>,
}

pickled!(Other, other, tag: Py<PyAny>);
hashed!(Other, |other| (other.body(), other.layers()));

#[pymethods]
impl Other {
    /// Its id; None for the bounds.
    #[getter]
    fn body(&self) -> Option<Body> {
        self.other.body().map(Body)
    }

    /// The layers that it is on; 0 for the bounds.
    #[getter]
    fn layers(&self) -> u32 {
        self.other.layers()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.other == other.other
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        describe(slf, &["body", "tag", "layers"])
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.tag)
    }
}
