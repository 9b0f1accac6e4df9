//! Making a `choque.Rect`, which is a named tuple. Its own constructor is Python code, and takes longer than a move.

#![allow(unsafe_code)]

use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use choque::Rect;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyTuple, PyType};
use pyo3::{IntoPyObjectExt, ffi};

use crate::values::{Arg, Object};

struct Class {
    class: Py<PyType>,
    /// `tuple.__new__`, from Python 3.14 on. There a tuple also holds its hash, which only Python can set up.
    new: Option<Py<PyAny>>,
}

static CLASS: PyOnceLock<Class> = PyOnceLock::new();

#[inline]
fn class(py: Python<'_>) -> PyResult<&Class> {
    CLASS.get_or_try_init(py, || {
        let class = py.import("choque._rect")?.getattr("Rect")?.cast_into::<PyType>()?;
        assert!(class.is_subclass_of::<PyTuple>()?, "a Rect is a tuple");
        let new = py.get_type::<PyTuple>().getattr("__new__")?.unbind();
        Ok(Class { class: class.unbind(), new: (py.version_info() >= (3, 14)).then_some(new) })
    })
}

/// Whether a value's class is exactly `choque.Rect`, if any has been made here.
#[inline]
pub(crate) fn is_rect(value: Arg<'_, '_>) -> bool {
    CLASS.get(value.py()).is_some_and(|rect| value.get_type_ptr().cast() == rect.class.as_ptr())
}

#[inline]
pub(crate) fn rect_object<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    rect: Rect<T>,
) -> PyResult<Object<'py>> {
    let Class { class, new } = class(py)?;
    if let Some(new) = new {
        return new.bind(py).call1((class, (rect.x, rect.y, rect.w, rect.h)));
    }
    let item = |number: T| number.into_bound_py_any(py);
    let items = [item(rect.x)?, item(rect.y)?, item(rect.w)?, item(rect.h)?];
    // SAFETY: these are the steps of `tuple.__new__` for a subclass. Nothing else holds the new tuple, and each
    // of its four places takes over one reference.
    unsafe {
        let tuple = Bound::from_owned_ptr_or_err(py, ffi::PyType_GenericAlloc(class.as_ptr().cast(), 4))?;
        for (index, item) in (0..).zip(items) {
            ffi::PyTuple_SetItem(tuple.as_ptr(), index, item.into_ptr());
        }
        Ok(tuple)
    }
}

/// As [`rect_object`], but it refills the last one that it gave if the caller has dropped that, as `zip` does with its
/// tuples. A game reads a box after each move, and keeps none.
#[inline]
pub(crate) fn recycled_rect(py: Python<'_>, rect: Rect) -> PyResult<Object<'_>> {
    /// It owns a reference, and only the GIL's holder uses it.
    static LAST: AtomicPtr<ffi::PyObject> = AtomicPtr::new(std::ptr::null_mut());
    let last = LAST.load(Relaxed);
    // SAFETY: `LAST` keeps the object alive, and that is a tuple of four floats. With no other reference, nobody can
    // see it change. Making and dropping floats runs no Python code.
    unsafe {
        if !last.is_null() && ffi::Py_REFCNT(last) == 1 && class(py)?.new.is_none() {
            for (index, number) in (0..).zip(<[f64; 4]>::from(rect)) {
                if ffi::PyFloat_AsDouble(ffi::PyTuple_GetItem(last, index)).to_bits() != number.to_bits() {
                    ffi::PyTuple_SetItem(last, index, PyFloat::new(py, number).into_ptr());
                }
            }
            return Ok(Bound::from_borrowed_ptr(py, last));
        }
        let new = rect_object(py, rect)?;
        ffi::Py_XDECREF(LAST.swap(new.clone().into_ptr(), Relaxed));
        Ok(new)
    }
}
