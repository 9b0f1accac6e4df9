//! Record arrays, whose `index` is a place in the call.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::arrays::{helper, table};
use crate::body::Body;
use crate::values::Object;

pub(super) fn indices(py: Python<'_>, indices: impl Iterator<Item = u32>) -> Bound<'_, PyArray1<i64>> {
    indices.map(i64::from).collect::<Vec<_>>().into_pyarray(py)
}

/// Of `index` and `body`.
pub(crate) fn indexed_bodies<'py>(py: Python<'py>, rows: &[(u32, choque::Body)]) -> PyResult<Object<'py>> {
    let bodies: Vec<_> = rows.iter().map(|&(_, body)| Body(body)).collect();
    helper(py, "body_records", (indices(py, rows.iter().map(|row| row.0)), bodies))
}

/// Of `index`, `body`, `point`, `normal`, `time` and `cell`.
pub(crate) fn indexed_hits<'py>(py: Python<'py>, rows: &[(u32, choque::Hit)]) -> PyResult<Object<'py>> {
    let hits = || rows.iter().map(|(_, hit)| hit);
    let columns = (
        indices(py, rows.iter().map(|row| row.0)),
        hits().map(|hit| hit.body().map(Body)).collect::<Vec<_>>(),
        table(py, hits().map(|hit| <[f64; 2]>::from(hit.point())))?,
        table(py, hits().map(|hit| <[f64; 2]>::from(hit.normal())))?,
        hits().map(choque::Hit::time).collect::<Vec<_>>().into_pyarray(py),
        hits().map(choque::Hit::cell).collect::<Vec<_>>(),
    );
    helper(py, "hit_records", columns)
}
