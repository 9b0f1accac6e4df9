//! The argument `read`: a Python function that gives each file's bytes.

use std::io;

use pyo3::exceptions::{PyKeyError, PyOSError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{OrRaise, wrong_type};
use crate::values::Arg;

/// A file's bytes, by its path.
pub(crate) type Read<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

/// Runs a load without the GIL, with its files from `function`.
///
/// An `OSError`, or the `KeyError` of a dict or a zip file, says that the file can't be read, which a load may
/// get by without. Any other exception ends the load, and comes through as it is.
pub(crate) fn load_with<T: Send>(
    function: Arg<'_, '_>,
    load: impl FnOnce(Read<'_>) -> choque_assets::Result<T> + Send,
) -> PyResult<T> {
    if !function.is_callable() {
        return Err(wrong_type("read", "a function from a path to bytes", function));
    }
    let (py, mut reader) =
        (function.py(), Reader { function: function.as_unbound(), unread: Vec::new(), raised: None });
    let loaded = py.detach(|| load(&mut |path| Python::attach(|py| reader.read(py, path))));
    reader.raised.map_or(Ok(()), Err)?;
    let path = loaded.as_ref().err().and_then(choque_assets::Error::io_path);
    let cause = reader.unread.into_iter().find(|(unread, _)| path == Some(unread.as_ref()));
    loaded.or_raise().inspect_err(|error| error.set_cause(py, cause.map(|(_, cause)| cause)))
}

struct Reader<'a> {
    function: &'a Py<PyAny>,
    unread: Vec<(String, PyErr)>,
    raised: Option<PyErr>,
}

impl Reader<'_> {
    fn read(&mut self, py: Python<'_>, path: &str) -> io::Result<Vec<u8>> {
        if self.raised.is_some() {
            return Err(io::ErrorKind::Other.into());
        }
        let bytes =
            self.function.bind(py).call1((path,)).and_then(|bytes| to_bytes(&bytes, "the result of read"));
        bytes.map(|bytes| bytes.as_bytes().to_vec()).map_err(|error| {
            let copy = error.clone_ref(py);
            if error.is_instance_of::<PyKeyError>(py) {
                self.unread.push((path.to_owned(), error));
                return io::ErrorKind::NotFound.into();
            } else if error.is_instance_of::<PyOSError>(py) {
                self.unread.push((path.to_owned(), error));
            } else {
                self.raised = Some(error);
            }
            copy.into()
        })
    }
}

/// `bytes`, from anything that has a buffer.
pub(crate) fn to_bytes<'py>(data: Arg<'_, 'py>, name: &str) -> PyResult<Bound<'py, PyBytes>> {
    if let Ok(bytes) = data.cast::<PyBytes>() {
        return Ok(bytes.clone());
    }
    let view = pyo3::types::PyMemoryView::from(data).map_err(|_| wrong_type(name, "bytes", data))?;
    Ok(view.call_method0("tobytes")?.cast_into()?)
}
