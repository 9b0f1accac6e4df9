//! A body's id.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::errors::{bad_value, shown, wrong_type};
use crate::values::{self, Arg, Name, Object};

/// The id of a body in a world, and in the copies made of it since. Ids are hashable and ordered.
///
/// An unrelated world refuses it, bar a chance below one in a million. Equal calls give equal ids.
#[pyclass(module = "choque", frozen, eq, ord, hash, from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Body(pub(crate) choque::Body);

immutable!(Body);

#[pymethods]
impl Body {
    /// The id that `int` gave this number for. Any other number gives an id that is in no world.
    #[classmethod]
    fn from_int(_class: &Bound<'_, PyType>, n: Arg<'_, '_>) -> PyResult<Self> {
        match n.extract() {
            Ok(bits) => Ok(Self(choque::Body::from_bits(bits))),
            Err(_) if !n.hasattr("__index__")? => Err(wrong_type("n", "an int", n)),
            Err(_) => Err(bad_value(format_args!("n must be from 0 to 2**64 - 1, not {}", shown(n)))),
        }
    }

    fn __int__(&self) -> u64 {
        self.0.to_bits()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (u64,))> {
        Ok((py.get_type::<Self>().getattr("from_int")?, (self.0.to_bits(),)))
    }

    pub(crate) fn __repr__(&self) -> String {
        format!("<{}>", self.0)
    }
}

impl Body {
    #[inline(always)]
    pub(crate) fn read(value: Arg<'_, '_>, name: impl Name) -> PyResult<choque::Body> {
        let body = value.cast_exact::<Self>().map_err(|_| wrong_type(name, "a Body", value))?;
        Ok(body.get().0)
    }

    /// Any iterable of bodies, such as a dict that has them as its keys.
    pub(crate) fn read_all(value: Arg<'_, '_>, name: &str) -> PyResult<Vec<choque::Body>> {
        let keys = value.is_instance_of::<PyDict>().then(|| value.try_iter()).transpose()?;
        values::list(keys.as_deref().unwrap_or(value), name, Self::read)
    }

    pub(crate) fn list(bodies: &[choque::Body]) -> Vec<Self> {
        bodies.iter().copied().map(Self).collect()
    }
}
