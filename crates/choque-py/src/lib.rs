//! The native half of the Python package, whose other half is in `python/choque`.
//!
//! It converts values and holds no collision logic. Doc comments on Python's classes and calls become their
//! docstrings.

// `#[pymethods]` expands to a list of targets, one of which is newer than the compiler.
#![allow(unexpected_cfgs)]

/// Lets `copy.copy` and `copy.deepcopy` pass over a class whose instances never change.
macro_rules! immutable {
    ($class:ty) => {
        #[pymethods]
        impl $class {
            fn __copy__(slf: Py<Self>) -> Py<Self> {
                slf
            }

            #[pyo3(signature = (_memo, /))]
            fn __deepcopy__(slf: Py<Self>, _memo: crate::values::Arg<'_, '_>) -> Py<Self> {
                slf
            }
        }
    };
}

/// Hashes a class as Python hashes a tuple of some of the fields that it compares. Tags are never among them,
/// as a tag need not hash.
macro_rules! hashed {
    ($class:ty, |$this:ident| $fields:expr) => {
        #[pymethods]
        impl $class {
            fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
                let $this = self;
                $fields.into_pyobject(py)?.hash()
            }
        }
    };
}

mod arrays;
mod body;
mod boxes;
mod errors;
mod hints;
mod level;
mod mask;
mod outlines;
mod pairs;
mod pickling;
mod pictures;
mod program;
mod reader;
mod rect_tuple;
mod results;
mod shapes;
mod sheet;
mod sprites;
mod surfaces;
mod threads;
mod tiles;
mod two_numbers;
mod values;
mod words;
mod world;

#[pyo3::pymodule(gil_used = true)]
mod _choque {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        body::Body,
        boxes::{_ints, _union, Explanation, Impact, explain, hay_colision, overlaps, sweep},
        level::{_cell_at, _cell_center, _layer_ids, _load_level, _load_world, _point, _start},
        mask::Mask,
        outlines::{Capsule, Circle, Polygon},
        pairs::{_box_array, find_pairs},
        pictures::hitbox,
        program::_run_program,
        results::{Event, Hit, Move, Moves, Nearest, Other, Piece, Shoved},
        shapes::Shape,
        sheet::{_load_sheet, Frame},
        sprites::_pygame_boxes,
        tiles::Tiles,
        world::World,
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("__version__", env!("CARGO_PKG_VERSION"))?;
        module.add("_MAX_SIDE", choque::Mask::MAX_SIDE)?;
        crate::threads::watch_forks(module)
    }
}
