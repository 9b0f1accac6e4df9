//! The `choque` program, for `choque.__main__`.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a command line, whose first word is the program's name, and gives the exit status.
#[pyfunction]
pub(crate) fn _run_program(py: Python<'_>, args: Vec<OsString>) -> u8 {
    py.detach(|| choque_cli::run(&args))
}
