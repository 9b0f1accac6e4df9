//! Python's exceptions, from the library's errors and from arguments of the wrong kind.

use std::fmt::Display;
use std::io;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::values::Arg;

/// Turns an error of the library into the exception that Python's users expect.
pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for choque::Result<T> {
    #[inline]
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error {
            choque::Error::TooManyPairs { limit, .. } => {
                bad_value(format_args!("more than {limit} pairs collide, which is the limit"))
            }
            _ => bad_value(error),
        })
    }
}

impl<T> OrRaise<T> for choque_assets::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.io_kind() {
            Some(kind) => io::Error::new(kind, error.to_string()).into(),
            None => bad_value(error),
        })
    }
}

#[cold]
pub(crate) fn bad_value(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// "`name` must be `wanted`, not" the type of `given`.
#[cold]
pub(crate) fn wrong_type(name: impl Display, wanted: &str, given: Arg<'_, '_>) -> PyErr {
    let found = match given.get_type().name() {
        Ok(found) if !given.is_none() => found.to_string(),
        _ => "None".to_owned(),
    };
    PyTypeError::new_err(format!("{name} must be {wanted}, not {found}"))
}

/// A value's `repr`, cut short if it would drown a message.
pub(crate) fn shown(value: Arg<'_, '_>) -> String {
    let text = value.repr().map_or_else(|_| "the value given".to_owned(), |text| text.to_string());
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

/// Names an item of an argument, as `boxes[3]`.
#[derive(Clone, Copy)]
pub(crate) struct Item<N>(pub(crate) N, pub(crate) usize);

impl<N: Display> Display for Item<N> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}[{}]", self.0, self.1)
    }
}
