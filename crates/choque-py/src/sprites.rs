//! The kernel that reads pygame's rects. Its twin is `_box_array`, which makes an object of each number.
//!
//! In pygame's C API a rect is an object header followed by its four numbers. `choque.pygame` holds this
//! kernel equal to its twin on sample rects before it uses it.

#![allow(unsafe_code)]

use pyo3::prelude::*;
use pyo3::types::{PyList, PyType};

use crate::arrays;
use crate::values::Object;

#[repr(C)]
struct Layout {
    header: pyo3::ffi::PyObject,
    numbers: [u32; 4],
}

/// The boxes of a list of rects, and how many of them were fractional. None if any is of another class.
#[pyfunction]
pub(crate) fn _pygame_boxes<'py>(
    rects: &Bound<'py, PyList>,
    whole: &Bound<'py, PyType>,
    fractional: &Bound<'py, PyType>,
) -> PyResult<Option<(Object<'py>, usize)>> {
    for class in [whole, fractional] {
        if class.getattr("__basicsize__")?.extract::<usize>()? < size_of::<Layout>() {
            return Ok(None);
        }
    }
    let (mut boxes, mut fractions) = (Vec::with_capacity(rects.len()), 0);
    for rect in rects {
        let is_whole = rect.get_type_ptr() == whole.as_type_ptr();
        if !is_whole && rect.get_type_ptr() != fractional.as_type_ptr() {
            return Ok(None);
        }
        // SAFETY: the object is alive and, by its class, at least as large as `Layout`. The GIL keeps
        // writers out, and any bits are a valid `u32`.
        let numbers = unsafe { (*rect.as_ptr().cast::<Layout>()).numbers };
        boxes.push(match is_whole {
            true => numbers.map(|bits| f64::from(bits.cast_signed())),
            false => numbers.map(|bits| f64::from(f32::from_bits(bits))),
        });
        fractions += usize::from(!is_whole);
    }
    Ok(Some((arrays::table(rects.py(), boxes.into_iter())?.into_any(), fractions)))
}
