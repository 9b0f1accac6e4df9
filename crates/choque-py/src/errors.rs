//! Python's exceptions, from the library's errors and from arguments of the wrong kind.

use std::fmt::Display;
use std::io;
use std::path::Path;

use pyo3::exceptions::{PyOSError, PyTypeError, PyValueError};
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
        self.map_err(|error| match error.io_kind().zip(error.io_path()) {
            Some((kind, path)) => {
                Python::attach(|py| os_error(py, &error, kind, path).unwrap_or_else(|other| other))
            }
            None => bad_value(error),
        })
    }
}

/// An `OSError` as `open` raises it, whose `errno` picks its subclass and whose `filename` is the file at fault.
fn os_error(
    py: Python<'_>,
    error: &choque_assets::Error,
    kind: io::ErrorKind,
    path: &Path,
) -> PyResult<PyErr> {
    let code = match kind {
        io::ErrorKind::NotFound => "ENOENT",
        io::ErrorKind::PermissionDenied => "EACCES",
        io::ErrorKind::IsADirectory => "EISDIR",
        io::ErrorKind::NotADirectory => "ENOTDIR",
        io::ErrorKind::InvalidFilename => "ENAMETOOLONG",
        io::ErrorKind::InvalidInput => "EINVAL",
        io::ErrorKind::TimedOut => "ETIMEDOUT",
        _ => "EIO",
    };
    // Python prints the filename after the text.
    let text = error.to_string();
    let text = text.strip_prefix(&format!("{}: ", path.display())).unwrap_or(&text);
    let arguments = (py.import("errno")?.getattr(code)?, text, path.as_os_str());
    Ok(PyErr::from_value(py.get_type::<PyOSError>().call1(arguments)?))
}

#[cold]
pub(crate) fn bad_value(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// "`name` must be `wanted`, not" the type of `given`.
#[cold]
pub(crate) fn wrong_type(name: impl Display, wanted: &str, given: Arg<'_, '_>) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {wanted}, not {}", class_name(given)))
}

/// The name of a value's class. One of pygame's says so, as it may have the name of one of ours.
pub(crate) fn class_name(value: Arg<'_, '_>) -> String {
    let class = value.get_type();
    let is_pygames =
        class.module().is_ok_and(|module| module.to_string().split('.').next() == Some("pygame"));
    match class.name() {
        Ok(name) if is_pygames => format!("pygame.{name}"),
        Ok(name) if !value.is_none() => name.to_string(),
        _ => "None".to_owned(),
    }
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
