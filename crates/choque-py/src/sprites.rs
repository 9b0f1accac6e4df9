//! The kernel that reads pygame's rects. Its twin reads them as any sequence, which makes an object of each number.
//!
//! In pygame's C API a rect is an object header followed by its four numbers. `choque._near` holds this
//! kernel equal to its twin on sample rects before anything else uses it.

#![allow(unsafe_code)]

use choque::Rect;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyType};

use crate::arrays;
use crate::values::{Arg, Object};

#[repr(C)]
struct Layout {
    header: pyo3::ffi::PyObject,
    numbers: [u32; 4],
}

/// pygame's `Rect` and `FRect`. Their instances are at least as large as [`Layout`].
struct Classes {
    whole: Py<PyType>,
    fractional: Py<PyType>,
}

/// Set once a rect has been seen, to `None` if the kernel can't read it.
static CLASSES: PyOnceLock<Option<Classes>> = PyOnceLock::new();

impl Classes {
    fn new(whole: &Bound<'_, PyType>, fractional: &Bound<'_, PyType>) -> PyResult<Option<Self>> {
        for class in [whole, fractional] {
            if class.getattr("__basicsize__")?.extract::<usize>()? < size_of::<Layout>() {
                return Ok(None);
            }
        }
        Ok(Some(Self { whole: whole.clone().unbind(), fractional: fractional.clone().unbind() }))
    }

    /// `None` if it is of another class, even a subclass.
    #[inline(always)]
    fn read(&self, rect: Arg<'_, '_>) -> Option<[f64; 4]> {
        let is_a = |class: &Py<PyType>| rect.get_type_ptr().cast() == class.as_ptr();
        // SAFETY: the object is alive and, by its class, at least as large as `Layout`. The GIL keeps
        // writers out, and any bits are a valid `u32`.
        let numbers = || unsafe { (*rect.as_ptr().cast::<Layout>()).numbers };
        if is_a(&self.whole) {
            Some(numbers().map(|bits| f64::from(bits.cast_signed())))
        } else {
            is_a(&self.fractional).then(|| numbers().map(|bits| f64::from(f32::from_bits(bits))))
        }
    }
}

/// The box, if the value is one of pygame's rects and [`notice`] has seen one before.
#[inline(always)]
pub(crate) fn rect(value: Arg<'_, '_>) -> Option<Rect> {
    CLASSES.get(value.py())?.as_ref()?.read(value).map(Rect::from)
}

/// Looks up pygame's classes at the first of its rects, so that pygame is never imported for nothing.
pub(crate) fn notice(value: Arg<'_, '_>) -> PyResult<()> {
    let py = value.py();
    if CLASSES.get(py).is_none() && value.get_type().module().is_ok_and(|module| module == "pygame.rect") {
        let near = py.import("choque._near")?;
        let (whole, fractional) = near.getattr("RECTS")?.extract()?;
        let works = near.getattr("_KERNEL_WORKS")?.is_truthy()?;
        let _ = CLASSES.set(py, Classes::new(&whole, &fractional)?.filter(|_| works));
    }
    Ok(())
}

/// The boxes of a list of rects, and how many of them were fractional. None if any is of another class.
#[pyfunction]
pub(crate) fn _pygame_boxes<'py>(
    rects: &Bound<'py, PyList>,
    whole: &Bound<'py, PyType>,
    fractional: &Bound<'py, PyType>,
) -> PyResult<Option<(Object<'py>, usize)>> {
    let Some(classes) = Classes::new(whole, fractional)? else { return Ok(None) };
    let (mut boxes, mut fractions) = (Vec::with_capacity(rects.len()), 0);
    for rect in rects {
        let Some(numbers) = classes.read(&rect) else { return Ok(None) };
        boxes.push(numbers);
        fractions += usize::from(rect.get_type_ptr() != whole.as_type_ptr());
    }
    Ok(Some((arrays::table(rects.py(), boxes)?.into_any(), fractions)))
}

/// The boxes of a list, if each is one that [`rect`] reads.
pub(crate) fn rects(list: &Bound<'_, PyList>) -> Option<Vec<[f64; 4]>> {
    let (py, count) = (list.py(), list.len());
    let (classes, mut boxes) = (CLASSES.get(py)?.as_ref()?, Vec::with_capacity(count));
    for index in 0..count {
        // SAFETY: no Python code runs in this loop, so the list keeps its length, and its items alive. To
        // take a reference to each would cost more than reading it.
        let rect = unsafe { Borrowed::from_ptr(py, pyo3::ffi::PyList_GetItem(list.as_ptr(), index as _)) };
        boxes.push(classes.read(&rect)?);
    }
    Some(boxes)
}
