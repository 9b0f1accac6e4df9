//! A body's id.

use pyo3::prelude::*;

use crate::errors::wrong_type;
use crate::values::{Arg, Name};

/// The id of a body in a world, and in the copies made of it since. Ids are hashable and ordered.
#[pyclass(module = "choque", frozen, eq, ord, hash)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Body(pub(crate) choque::Body);

immutable!(Body);

#[pymethods]
impl Body {
    pub(crate) fn __repr__(&self) -> String {
        format!("<{}>", self.0)
    }
}

impl Body {
    #[inline]
    pub(crate) fn read(value: Arg<'_, '_>, name: impl Name) -> PyResult<choque::Body> {
        let body = value.cast_exact::<Self>().map_err(|_| wrong_type(name, "a Body", value))?;
        Ok(body.get().0)
    }

    pub(crate) fn list(bodies: &[choque::Body]) -> Vec<Self> {
        bodies.iter().copied().map(Self).collect()
    }
}
