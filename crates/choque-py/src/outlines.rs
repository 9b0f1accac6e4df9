//! Polygons, circles and capsules.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyTuple, PyType};

use crate::errors::OrRaise;
use crate::values::{self, Arg, Given, Object, number, vector};
use crate::{arrays, two_numbers};

type Point = (f64, f64);

/// The argument `about`.
pub(crate) fn pivot(about: Given<'_, '_>) -> PyResult<Option<Point>> {
    about.map(|about| vector(about, "about").map(Point::from)).transpose()
}

/// A shape through a list of points (x, y), in either order. It may be concave; two points make a segment.
///
/// An outline that crosses or retraces itself, as OpenCV's contours may, is an error. With `repair` it is
/// filled even-odd.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Polygon {
    pub(crate) shape: choque::Polygon,
    /// How many it was given.
    points: usize,
}

impl From<choque::Polygon> for Polygon {
    fn from(shape: choque::Polygon) -> Self {
        let points = shape.points().len();
        Self { shape, points }
    }
}

immutable!(Polygon);

#[pymethods]
impl Polygon {
    #[new]
    #[pyo3(signature = (points, *, repair=None), text_signature = "(points, *, repair=False)")]
    fn new(points: Arg<'_, '_>, repair: Given<'_, '_>) -> PyResult<Self> {
        let points = arrays::vectors(points, "points")?;
        let make = if values::flag(repair)? { choque::Polygon::repaired } else { choque::Polygon::new };
        Ok(Self { points: points.len(), shape: make(points).or_raise()? })
    }

    /// A box as a polygon, which can then be rotated.
    #[staticmethod]
    fn from_rect(rect: Arg<'_, '_>) -> PyResult<Self> {
        choque::Polygon::from_rect(values::rect(rect, "rect")?).or_raise().map(Self::from)
    }

    /// The polygon turned clockwise on the screen, about a point or else the centre of its box.
    ///
    /// Each turn rounds the points, so turn the first polygon by the whole angle, not the last one by a step.
    #[pyo3(signature = (degrees, about=None))]
    fn rotated(&self, degrees: Arg<'_, '_>, about: Given<'_, '_>) -> PyResult<Self> {
        self.shape.rotated(number(degrees, "degrees")?, pivot(about)?).or_raise().map(Self::from)
    }

    /// Its corners, clockwise on the screen from the leftmost, rounded to 1/256 px. Points that were repeated
    /// or in a line with their neighbours are left out. One that was repaired in several parts has all its points.
    #[getter]
    fn points(&self) -> Vec<Point> {
        self.shape.points().collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Vec<Point>,))> {
        let (class, repair) = (py.get_type::<Self>(), [("repair", true)].into_py_dict(py)?);
        Ok((py.import("functools")?.call_method("partial", (class,), Some(&repair))?, (self.points(),)))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.shape.points().eq(other.shape.points())
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyTuple::new(py, self.points())?.hash()
    }

    fn __repr__(&self) -> String {
        format!("Polygon({} points)", self.points)
    }
}

/// All that is within `r` of the centre (x, y). It is truly round, and touching it is not colliding.
///
/// One vector may stand for x and y.
#[pyclass(module = "choque", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Circle(pub(crate) choque::Circle);

immutable!(Circle);
hashed!(Circle, |circle| (circle.x(), circle.y(), circle.r()));

#[pymethods]
impl Circle {
    #[new]
    #[pyo3(signature = (x, y=None, r=None))]
    fn new(x: Arg<'_, '_>, y: Given<'_, '_>, r: Given<'_, '_>) -> PyResult<Self> {
        let (y, r) = two_numbers::then_required(x, y, r, "r")?;
        let [x, y] = two_numbers::floats(x, y, ["x", "y"])?;
        choque::Circle::new(x, y, number(r, "r")?).or_raise().map(Self)
    }

    /// The x of its centre.
    #[getter]
    fn x(&self) -> f64 {
        self.0.x()
    }

    /// The y of its centre.
    #[getter]
    fn y(&self) -> f64 {
        self.0.y()
    }

    /// Its radius.
    #[getter]
    fn r(&self) -> f64 {
        self.0.r()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (f64, f64, f64)) {
        (py.get_type::<Self>(), (self.x(), self.y(), self.r()))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        crate::results::describe(slf, &["x", "y", "r"])
    }
}

/// All that is within `r` of the segment between the points `a` and `b`.
#[pyclass(module = "choque", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Capsule(pub(crate) choque::Capsule);

immutable!(Capsule);
hashed!(Capsule, |capsule| (capsule.a(), capsule.b(), capsule.r()));

#[pymethods]
impl Capsule {
    #[new]
    fn new(a: Arg<'_, '_>, b: Arg<'_, '_>, r: Arg<'_, '_>) -> PyResult<Self> {
        choque::Capsule::new(vector(a, "a")?, vector(b, "b")?, number(r, "r")?).or_raise().map(Self)
    }

    /// The capsule turned clockwise on the screen, about a point or else its middle.
    #[pyo3(signature = (degrees, about=None))]
    fn rotated(&self, degrees: Arg<'_, '_>, about: Given<'_, '_>) -> PyResult<Self> {
        self.0.rotated(number(degrees, "degrees")?, pivot(about)?).or_raise().map(Self)
    }

    /// The centre of one end.
    #[getter]
    fn a(&self) -> Point {
        self.0.a()
    }

    /// The centre of the other.
    #[getter]
    fn b(&self) -> Point {
        self.0.b()
    }

    /// Its radius.
    #[getter]
    fn r(&self) -> f64 {
        self.0.r()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Point, Point, f64)) {
        (py.get_type::<Self>(), (self.a(), self.b(), self.r()))
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        crate::results::describe(slf, &["a", "b", "r"])
    }
}
