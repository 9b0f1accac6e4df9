//! NumPy arrays, in and out. `choque._arrays` puts unusual ones into a form that is read here.

use choque::Rect;
use numpy::PyUntypedArrayMethods;
use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2, PyUntypedArray};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::errors::bad_value;
use crate::sprites;
use crate::values::{self, Arg, Object};

/// Calls a function of `choque._arrays`.
pub(crate) fn helper<'py>(py: Python<'py>, name: &str, args: impl PyCallArgs<'py>) -> PyResult<Object<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let module = MODULE.get_or_try_init(py, || py.import("choque._arrays").map(Bound::unbind))?;
    module.bind(py).getattr(name)?.call1(args)
}

/// The array itself, if it has rows of `N` numbers of type `T` that can be read where they are.
pub(crate) fn in_place<'py, T: Element, const N: usize>(
    value: Arg<'_, 'py>,
) -> Option<PyReadonlyArray2<'py, T>> {
    let array = value.cast::<PyArray2<T>>().ok()?;
    let is_plain = array.shape()[1] == N && array.is_c_contiguous() && array.is_aligned();
    array.try_readonly().ok().filter(|_| is_plain)
}

pub(crate) fn rows<'a, T: Element, const N: usize>(
    array: &'a PyReadonlyArray2<'_, T>,
) -> PyResult<&'a [[T; N]]> {
    Ok(array.as_slice()?.as_chunks().0)
}

/// A list of pairs, or an array of shape `(n, 2)`.
pub(crate) fn vectors(value: Arg<'_, '_>, name: &str) -> PyResult<Vec<[f64; 2]>> {
    read_rows(value, name, values::A_PAIR)
}

/// A list of boxes, or an array of shape `(n, 4)`.
pub(crate) fn rects(value: Arg<'_, '_>, name: &str) -> PyResult<Vec<Rect>> {
    let rows = if value.is_instance_of::<PyUntypedArray>() {
        read_rows(value, name, values::A_BOX)
    } else {
        listed_boxes(value, name)
    };
    Ok(rows?.into_iter().map(Rect::from).collect())
}

/// Any iterable of boxes, read one by one.
pub(crate) fn listed_boxes(value: Arg<'_, '_>, name: &str) -> PyResult<Vec<[f64; 4]>> {
    let rects = value.cast_exact().ok().and_then(sprites::rects);
    rects.map_or_else(|| values::list(value, name, |row, name| values::rect(row, name).map(Into::into)), Ok)
}

fn read_rows<const N: usize>(value: Arg<'_, '_>, name: &str, wanted: &str) -> PyResult<Vec<[f64; N]>> {
    if !value.is_instance_of::<PyUntypedArray>() {
        return values::list(value, name, |row, name| values::fixed(row, name, wanted, values::number));
    }
    let array = match in_place::<f64, N>(value) {
        Some(array) => array,
        None => helper(value.py(), "float_rows", (value, N, name))?.extract()?,
    };
    Ok(rows(&array)?.to_vec())
}

/// An array of shape `(n, N)`.
pub(crate) fn table<T: Element, const N: usize>(
    py: Python<'_>,
    rows: impl IntoIterator<Item = [T; N]>,
) -> PyResult<Bound<'_, PyArray2<T>>> {
    let rows = Vec::from_iter(rows);
    Ok(Array2::from_shape_vec((rows.len(), N), rows.into_flattened()).map_err(bad_value)?.into_pyarray(py))
}
