//! Copying, summing, saving and pickling a world.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use rustc_hash::FxHashMap;

use super::World;
use crate::body::Body;
use crate::errors::OrRaise;
use crate::reader::to_bytes;
use crate::results::deep_copy;
use crate::values::{self, Arg, Object};

/// Tags as a pickle holds them.
type TagList = Vec<(Body, Py<PyAny>)>;

#[pymethods]
impl World {
    /// A copy, for rollback. Ids hold in it. It shares its tags with this world; `copy.deepcopy` copies them.
    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        self.snapshot(py).map(|(world, tags)| Self::of(world, tags))
    }

    /// A sum of all that affects later calls. Within a release, every platform and language agrees on it.
    fn checksum(&self, py: Python<'_>) -> PyResult<u64> {
        self.read(py, |world| Ok(world.checksum()))
    }

    /// The whole world as bytes, which `from_bytes` reads in every language and every later release.
    ///
    /// Each tag must be a JSON value, unless `tags` is False, which leaves them all out. `pickle` keeps any tag.
    /// A loaded tag keeps its saved bytes until it is set, or its value is changed in place.
    #[pyo3(signature = (*, tags=None), text_signature = "($self, *, tags=True)")]
    fn to_bytes<'py>(&self, py: Python<'py>, tags: Option<Arg<'_, 'py>>) -> PyResult<Bound<'py, PyBytes>> {
        let ((world, objects), mut texts) = (self.snapshot(py)?, FxHashMap::default());
        if values::flag_or(tags, true)? {
            let write = py.import("choque._tags")?.getattr("to_json")?;
            for (body, tag) in objects.in_order() {
                texts
                    .insert(body, write.call1((Body(body), tag, world.tag_text(body)))?.extract::<String>()?);
            }
        }
        Ok(PyBytes::new(py, &world.to_bytes_with_tags(|body| texts.remove(&body))))
    }

    /// The world that gave these bytes. It has the same ids, unread events and checksum, and plays on alike.
    ///
    /// Bytes that are cut, damaged, newer or impossible are a ValueError. They can run no code.
    #[classmethod]
    fn from_bytes(class: &Bound<'_, PyType>, data: Arg<'_, '_>) -> PyResult<Self> {
        let py = class.py();
        let bytes = to_bytes(data, "data")?;
        let (world, texts) = choque::World::from_bytes_with_tags(bytes.as_bytes()).or_raise()?;
        let read = py.import("choque._tags")?.getattr("from_json")?;
        let tags = texts.into_iter().map(|(body, text)| Ok((body, read.call1((Body(body), text))?.unbind())));
        Ok(Self::of(world, tags.collect::<PyResult<_>>()?))
    }

    /// The tags come as the state, after the world is made, as one may lead back to it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Bound<'py, PyBytes>,), TagList)> {
        let (world, tags) = self.snapshot(py)?;
        let tags = tags.in_order().into_iter().map(|(body, tag)| (Body(body), tag.clone_ref(py))).collect();
        let bytes = PyBytes::new(py, &world.to_bytes());
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (bytes,), tags))
    }

    #[pyo3(signature = (tags, /))]
    fn __setstate__(&self, tags: TagList) {
        let tags = tags.into_iter().map(|(body, tag)| (body.0, tag)).collect();
        let replaced = std::mem::replace(&mut *self.tags(), tags);
        drop(replaced);
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Self> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(slf: &Bound<'py, Self>, memo: Arg<'_, 'py>) -> PyResult<Bound<'py, Self>> {
        let py = slf.py();
        let copy = Bound::new(py, slf.get().copy(py)?)?;
        // A tag may lead back to its world.
        memo.set_item(slf.as_ptr() as usize, &copy)?;
        let shared = copy.get().tags().copy(py);
        for (body, tag) in shared.iter() {
            let tag = deep_copy(tag, memo)?;
            copy.get().tags().set(body, Some(tag));
        }
        Ok(copy)
    }
}
