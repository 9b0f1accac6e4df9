//! Pickling results. Each is kept as JSON with named fields, so that a later release can add to them.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::errors::bad_value;
use crate::values::Object;

/// The class method that a pickle calls to make a `C` again.
pub(crate) fn restorer<C: PyTypeInfo>(py: Python<'_>) -> PyResult<Object<'_>> {
    py.get_type::<C>().getattr("_restore")
}

pub(crate) fn to_json(result: &impl Serialize) -> PyResult<String> {
    serde_json::to_string(result).map_err(bad_value)
}

pub(crate) fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    serde_json::from_str(text).map_err(|error| bad_value(format_args!("the pickle is damaged: {error}")))
}

/// Lets a class be pickled. It names the field that holds the library's result, and those that hold tags.
macro_rules! pickled {
    ($class:ty, $result:tt $(, $tag:ident: $type:ty)* $(; $other:ident)?) => {
        #[pymethods]
        impl $class {
            fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, pyo3::types::PyTuple>> {
                let arguments = (crate::pickling::to_json(&self.$result)?, $(&self.$tag),*);
                (crate::pickling::restorer::<Self>(py)?, arguments).into_pyobject(py)
            }

            #[classmethod]
            #[allow(clippy::init_numbered_fields)]
            fn _restore(_class: &Bound<'_, pyo3::types::PyType>, text: &str, $($tag: $type),*) -> PyResult<Self> {
                Ok(Self { $result: crate::pickling::from_json(text)?, $($tag,)* $($other: Default::default())? })
            }
        }
    };
}

pub(crate) use pickled;
