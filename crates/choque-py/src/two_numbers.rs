//! Two parameters, such as `dx` and `dy`, that also take one vector in the place of the first.

use std::fmt::Display;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyString};

use crate::errors::wrong_type;
use crate::values::{self, Arg, Given};

/// The two numbers, each converted by `read`.
#[inline(always)]
pub(crate) fn read<T: Copy + Default>(
    first: Arg<'_, '_>,
    second: Given<'_, '_>,
    names: [&str; 2],
    read: impl Fn(Arg<'_, '_>, &dyn Display) -> PyResult<T>,
) -> PyResult<[T; 2]> {
    let Some(second) = second else {
        let read = |item: Arg<'_, '_>, name| read(item, &name);
        return values::fixed(first, names[0], values::A_PAIR, read)
            .map_err(|error| alone(first, names, error));
    };
    Ok([read(first, &names[0]).map_err(|error| followed(first, names, error))?, read(second, &names[1])?])
}

#[inline(always)]
pub(crate) fn floats(first: Arg<'_, '_>, second: Given<'_, '_>, names: [&str; 2]) -> PyResult<[f64; 2]> {
    read(first, second, names, |value, name| values::number(value, name))
}

/// The arguments `dx` and `dy`.
#[inline(always)]
pub(crate) fn delta(dx: Arg<'_, '_>, dy: Given<'_, '_>) -> PyResult<[f64; 2]> {
    floats(dx, dy, ["dx", "dy"])
}

/// The second number, and the argument `name` after it. After a vector, that one comes a place earlier.
pub(crate) fn then_required<'a, 'py>(
    first: Arg<'_, '_>,
    second: Given<'a, 'py>,
    next: Given<'a, 'py>,
    name: &str,
) -> PyResult<(Given<'a, 'py>, Arg<'a, 'py>)> {
    match (second, next) {
        (second, Some(next)) => Ok((second, next)),
        (Some(next), None) if first.len().is_ok() => Ok((None, next)),
        _ => Err(PyTypeError::new_err(format!("the argument {name} is missing"))),
    }
}

/// The same, where the next argument is a word or a function, and may be left out.
#[inline]
pub(crate) fn then_word<'a, 'py>(
    second: Given<'a, 'py>,
    next: Given<'a, 'py>,
) -> (Given<'a, 'py>, Given<'a, 'py>) {
    let is_word = |value: Arg<'_, '_>| {
        !(value.is_exact_instance_of::<PyFloat>() || value.is_exact_instance_of::<PyInt>())
            && (value.is_instance_of::<PyString>() || value.is_callable())
    };
    if next.is_none() && second.is_some_and(is_word) { (None, second) } else { (second, next) }
}

#[cold]
fn alone(first: Arg<'_, '_>, [x, y]: [&str; 2], error: PyErr) -> PyErr {
    match first.extract::<f64>() {
        Ok(_) => PyTypeError::new_err(format!(
            "{y} must be a number too; give {x} and {y}, or one vector ({x}, {y})"
        )),
        Err(_) => error,
    }
}

#[cold]
fn followed(first: Arg<'_, '_>, [x, y]: [&str; 2], error: PyErr) -> PyErr {
    match first.len() {
        Ok(2) => wrong_type(
            x,
            &format!("a number when {y} is given (after a vector, pass options by name)"),
            first,
        ),
        _ => error,
    }
}
