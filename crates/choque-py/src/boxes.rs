//! Questions about two boxes.

use choque::{Coord, Rect};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::errors::OrRaise;
use crate::hints::with_hint;
use crate::pickling::{pickled, restorer};
use crate::rect_tuple::rect_object;
use crate::shapes::{as_shape, read_shape};
use crate::values::{self, Arg, Given, Object, number};
use crate::{sprites, two_numbers};

/// The lesson's function: whether box A collides with box B. Touching is not colliding.
///
/// It is the bare formula, so it takes NaN and negative sizes, which `overlaps` refuses.
#[pyfunction]
#[allow(non_snake_case, clippy::too_many_arguments)]
pub(crate) fn hay_colision(
    xA: Arg<'_, '_>,
    yA: Arg<'_, '_>,
    anchoA: Arg<'_, '_>,
    altoA: Arg<'_, '_>,
    xB: Arg<'_, '_>,
    yB: Arg<'_, '_>,
    anchoB: Arg<'_, '_>,
    altoB: Arg<'_, '_>,
) -> PyResult<bool> {
    let a =
        Rect::new(number(xA, "xA")?, number(yA, "yA")?, number(anchoA, "anchoA")?, number(altoA, "altoA")?);
    let b =
        Rect::new(number(xB, "xB")?, number(yB, "yB")?, number(anchoB, "anchoB")?, number(altoB, "altoB")?);
    Ok(a.overlaps(b))
}

/// Two rows of `float32` are compared in `float32`, as `pairs` would compare them.
enum TwoBoxes {
    Single(Rect<f32>, Rect<f32>),
    Double(Rect, Rect),
}

impl TwoBoxes {
    fn read(a: Arg<'_, '_>, b: Arg<'_, '_>) -> PyResult<Self> {
        let (first, second) = (values::rect(a, "a")?, values::rect(b, "b")?);
        let narrow = |rect: Rect| <[f64; 4]>::from(rect).map(|value| value as f32).into();
        Ok(match [a, b].iter().all(|given| given.is_instance_of::<PyArray1<f32>>()) {
            true => Self::Single(narrow(first), narrow(second)),
            false => Self::Double(first, second),
        })
    }
}

/// Whether two boxes (x, y, w, h) collide, or any two shapes but Tiles. Touching is not colliding.
///
/// `b` is shifted by `offset`.
#[pyfunction]
#[pyo3(signature = (a, b, *, offset=None), text_signature = "(a, b, *, offset=(0, 0))")]
pub(crate) fn overlaps(a: Arg<'_, '_>, b: Arg<'_, '_>, offset: Given<'_, '_>) -> PyResult<bool> {
    match (sprites::rect(a), sprites::rect(b), offset) {
        (Some(a), Some(b), None) => choque::overlaps(a, b).or_raise(),
        _ => shapes_overlap(a, b, offset),
    }
}

#[inline(never)]
fn shapes_overlap(a: Arg<'_, '_>, b: Arg<'_, '_>, offset: Given<'_, '_>) -> PyResult<bool> {
    if offset.is_some() || as_shape(a).is_some() || as_shape(b).is_some() {
        let offset = offset.map_or(Ok([0.0; 2]), |offset| values::vector(offset, "offset"))?;
        return choque::overlaps(read_shape(a, "a")?, read_shape(b, "b")?.at(offset)).or_raise();
    }
    let at_fault = || if values::rect(a, "a").is_ok() { b } else { a };
    match TwoBoxes::read(a, b).map_err(|error| with_hint(error, at_fault()))? {
        TwoBoxes::Single(a, b) => choque::overlaps(a, b).or_raise(),
        TwoBoxes::Double(a, b) => choque::overlaps(a, b).or_raise(),
    }
}

/// Why two boxes do or don't collide. Print the result to see the four inequalities.
#[pyfunction]
pub(crate) fn explain(a: Arg<'_, '_>, b: Arg<'_, '_>) -> PyResult<Explanation> {
    match TwoBoxes::read(a, b)? {
        TwoBoxes::Single(a, b) => Explanation::of(a, b),
        TwoBoxes::Double(a, b) => Explanation::of(a, b),
    }
}

/// The first impact of box `a`, moving by (dx, dy), on box `b`, or None. One vector may stand for dx and dy.
#[pyfunction]
#[pyo3(signature = (a, dx, dy=None, b=None))]
pub(crate) fn sweep(
    a: Arg<'_, '_>,
    dx: Arg<'_, '_>,
    dy: Given<'_, '_>,
    b: Given<'_, '_>,
) -> PyResult<Option<Impact>> {
    let (dy, b) = two_numbers::then_required(dx, dy, b, "b")?;
    let delta = two_numbers::delta(dx, dy)?;
    let impact = match TwoBoxes::read(a, b)? {
        TwoBoxes::Single(a, b) => choque::sweep(a, delta, b),
        TwoBoxes::Double(a, b) => choque::sweep(a, delta, b),
    };
    Ok(impact.or_raise()?.map(Impact))
}

/// The work of `Rect.ints`.
#[pyfunction]
pub(crate) fn _ints<'py>(rect: Arg<'_, 'py>) -> PyResult<Object<'py>> {
    rect_object(rect.py(), values::rect(rect, "the box")?.ints())
}

/// The smallest box around some boxes of whole pixels, or None if there are none.
#[pyfunction]
pub(crate) fn _union(py: Python<'_>, boxes: Vec<[i32; 4]>) -> PyResult<Option<Object<'_>>> {
    boxes.into_iter().map(Rect::<i32>::from).reduce(Rect::union).map(|rect| rect_object(py, rect)).transpose()
}

/// The result of `explain`. It prints as the four inequalities, and is true if the boxes collide.
#[pyclass(module = "choque", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Explanation {
    /// Whether the boxes overlap on the x axis.
    #[pyo3(get)]
    x: bool,
    /// Whether the boxes overlap on the y axis.
    #[pyo3(get)]
    y: bool,
    /// Whether they overlap on both.
    #[pyo3(get)]
    collide: bool,
    /// The length that they share on x and on y; 0 where they share none.
    #[pyo3(get)]
    overlap: (f64, f64),
    /// The distance between them on x and on y; 0 where they touch or overlap.
    #[pyo3(get)]
    gap: (f64, f64),
    /// Whether each of the four inequalities holds, in the order that they are printed.
    #[pyo3(get)]
    inequalities: (bool, bool, bool, bool),
    text: String,
}

impl Explanation {
    fn of<T: Coord>(a: Rect<T>, b: Rect<T>) -> PyResult<Self> {
        let why = choque::explain(a, b).or_raise()?;
        let text = why.to_string();
        Ok(Self {
            x: why.x(),
            y: why.y(),
            collide: why.collide(),
            overlap: why.overlap(),
            gap: why.gap(),
            inequalities: why.inequalities().into(),
            text,
        })
    }
}

immutable!(Explanation);
hashed!(Explanation, |why| (why.overlap, why.gap, why.inequalities));

type Fields = (bool, bool, bool, (f64, f64), (f64, f64), (bool, bool, bool, bool), String);

#[pymethods]
impl Explanation {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Fields,))> {
        let fields =
            (self.x, self.y, self.collide, self.overlap, self.gap, self.inequalities, self.text.clone());
        Ok((restorer::<Self>(py)?, (fields,)))
    }

    #[classmethod]
    fn _restore(_class: &Bound<'_, PyType>, fields: Fields) -> Self {
        let (x, y, collide, overlap, gap, inequalities, text) = fields;
        Self { x, y, collide, overlap, gap, inequalities, text }
    }

    fn __bool__(&self) -> bool {
        self.collide
    }

    fn __repr__(&self) -> &str {
        &self.text
    }
}

/// The result of `sweep`.
#[pyclass(module = "choque", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Impact(choque::Impact);

immutable!(Impact);
hashed!(Impact, |impact| (impact.time(), impact.normal()));
pickled!(Impact, 0);

#[pymethods]
impl Impact {
    /// The fraction of the move made before the impact, from 0 up to but not including 1.
    #[getter]
    fn time(&self) -> f64 {
        self.0.time()
    }

    /// The unit normal of the face that was hit, toward the mover; (0, 0) if the boxes began overlapping.
    #[getter]
    fn normal(&self) -> (f64, f64) {
        self.0.normal()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        crate::results::describe(slf, &["time", "normal"])
    }
}
