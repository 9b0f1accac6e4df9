//! The closest body to a point.

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use super::describe;
use crate::body::Body;
use crate::pickling::pickled;

/// The result of `World.nearest`.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Nearest {
    pub(crate) nearest: choque::Nearest,
    /// The body's tag.
    #[pyo3(get)]
    pub(crate) tag: Py<PyAny>,
}

pickled!(Nearest, nearest, tag: Py<PyAny>);
hashed!(Nearest, |nearest| (nearest.body(), nearest.point()));

#[pymethods]
impl Nearest {
    /// The closest body.
    #[getter]
    fn body(&self) -> Body {
        Body(self.nearest.body())
    }

    /// Its closest point, which is the point asked about if that is inside it.
    #[getter]
    fn point(&self) -> (f64, f64) {
        self.nearest.point()
    }

    /// How far away that is.
    #[getter]
    fn distance(&self) -> f64 {
        self.nearest.distance()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.nearest == other.nearest
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        describe(slf, &["body", "tag", "point", "distance"])
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.tag)
    }
}
