//! A part of a body, for drawing.

use pyo3::prelude::*;

use super::describe;
use crate::pickling::pickled;
use crate::words::Word;

/// A box, a polygon, a segment or a run of a mask's pixels, where it lies in the world.
#[pyclass(module = "choque", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Piece(pub(crate) choque::Piece);

immutable!(Piece);
pickled!(Piece, 0);
hashed!(Piece, |piece| (piece.0.points().first(), piece.0.points().last()));

#[pymethods]
impl Piece {
    /// Its corners, clockwise on the screen. A segment has two.
    #[getter]
    fn points(&self) -> Vec<(f64, f64)> {
        self.0.points().to_vec()
    }

    /// The only face that blocks, or None if all do.
    #[getter]
    fn one_way(&self) -> Option<&'static str> {
        self.0.one_way().map(Word::word)
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        describe(slf, &["points", "one_way"])
    }
}
