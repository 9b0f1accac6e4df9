//! All colliding pairs among many boxes.

use std::cell::RefCell;

use choque::{Coord, PairFinder};
use numpy::{Element, PyArray2, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::arrays::listed_boxes;
use crate::errors::OrRaise;
use crate::values::{self, Arg, Object};
use crate::{arrays, threads};

type Indices<'py> = Bound<'py, PyArray2<i64>>;

const DEFAULT_LIMIT: usize = 1 << 28;
/// A thread keeps its buffers for the next frame unless a search had more boxes and pairs than this.
const MOST_KEPT: usize = 1 << 18;
/// Fewer boxes take about a millisecond, and waiting for a thread on a busy machine takes longer.
const LEAST_SHARED: usize = 1 << 16;

thread_local! {
    static FINDER: RefCell<PairFinder> = RefCell::default();
}

/// The indices (i, j) of all boxes that collide, as an array of shape (k, 2).
///
/// With one set, i < j. With two, a[i] collides with b[j]. A set is a list of boxes or an array of shape
/// (n, 4). The same input gives the same order. More than `limit` pairs is a ValueError.
#[pyfunction(name = "pairs")]
#[pyo3(signature = (a, b=None, *, limit=None), text_signature = "(a, b=None, *, limit=268435456)")]
pub(crate) fn find_pairs<'py>(
    a: Arg<'_, 'py>,
    b: Option<Arg<'_, 'py>>,
    limit: Option<Arg<'_, 'py>>,
) -> PyResult<Indices<'py>> {
    let limit = limit.map(|limit| values::whole(limit, "limit", 0..=i64::MAX)).transpose()?;
    let limit = limit.map_or(DEFAULT_LIMIT, |limit| limit.try_into().unwrap_or(usize::MAX));
    if is_list(a) && b.is_none_or(is_list) {
        let (first, second) = (listed_boxes(a, "a")?, b.map(|b| listed_boxes(b, "b")).transpose()?);
        return indices(a.py(), &first, second.as_deref(), limit);
    }
    let (a, b) = (as_array(a, "a")?, b.map(|b| as_array(b, "b")).transpose()?);
    if let Some(found) = search_in_place(&a, b.as_ref(), limit) {
        return found;
    }
    let (a, b): (Object<'py>, Option<Object<'py>>) =
        arrays::helper(a.py(), "box_sets", (&a, b))?.extract()?;
    search_in_place(&a, b.as_ref(), limit)
        .unwrap_or_else(|| Err(crate::errors::bad_value("the boxes are in use")))
}

/// A list of boxes as an array of `float64`.
#[pyfunction]
pub(crate) fn _box_array<'py>(boxes: Arg<'_, 'py>, name: &str) -> PyResult<Object<'py>> {
    Ok(arrays::table(boxes.py(), listed_boxes(boxes, name)?)?.into_any())
}

fn is_list(boxes: Arg<'_, '_>) -> bool {
    boxes.is_exact_instance_of::<PyList>() || boxes.is_exact_instance_of::<PyTuple>()
}

fn as_array<'py>(boxes: Arg<'_, 'py>, name: &str) -> PyResult<Object<'py>> {
    if boxes.is_instance_of::<PyUntypedArray>() {
        Ok(boxes.clone())
    } else if !boxes.is_instance_of::<PyList>() && boxes.hasattr("__array__")? {
        boxes.call_method0("__array__")
    } else {
        _box_array(boxes, name)
    }
}

fn search_in_place<'py>(
    a: Arg<'_, 'py>,
    b: Option<Arg<'_, 'py>>,
    limit: usize,
) -> Option<PyResult<Indices<'py>>> {
    search_as::<f64>(a, b, limit)
        .or_else(|| search_as::<f32>(a, b, limit))
        .or_else(|| search_as::<i32>(a, b, limit))
}

/// `None` unless each set can be read in place as `T`.
fn search_as<'py, T: Coord + Element>(
    a: Arg<'_, 'py>,
    b: Option<Arg<'_, 'py>>,
    limit: usize,
) -> Option<PyResult<Indices<'py>>> {
    let first = arrays::in_place::<T, 4>(a)?;
    let second = if let Some(b) = b { Some(arrays::in_place::<T, 4>(b)?) } else { None };
    let run =
        || indices(a.py(), arrays::rows(&first)?, second.as_ref().map(arrays::rows).transpose()?, limit);
    Some(run())
}

fn indices<'py, T: Coord>(
    py: Python<'py>,
    a: &[[T; 4]],
    b: Option<&[[T; 4]]>,
    limit: usize,
) -> PyResult<Indices<'py>> {
    let count = a.len() + b.map_or(0, <[_]>::len);
    arrays::table(py, threads::search(py, count, || search(a, b, count, limit))?.or_raise()?)
}

fn search<T: Coord>(
    a: &[[T; 4]],
    b: Option<&[[T; 4]]>,
    count: usize,
    limit: usize,
) -> choque::Result<Vec<[i64; 2]>> {
    let mut finder = FINDER.take().limit(limit).parallel(count >= LEAST_SHARED);
    let found = match b {
        Some(b) => finder.pairs_between(a, b)?,
        None => finder.pairs(a)?,
    };
    let found: Vec<_> = found.iter().map(|pair| pair.map(i64::from)).collect();
    if count + found.len() <= MOST_KEPT {
        FINDER.set(finder);
    }
    Ok(found)
}
