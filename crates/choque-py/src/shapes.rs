//! The shapes that solids and sensors take.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};

use crate::errors::{OrRaise, bad_value};
use crate::hints::with_hint;
use crate::mask::Mask;
use crate::outlines::{Capsule, Circle, Polygon};
use crate::pickling::restorer;
use crate::rect_tuple::rect_object;
use crate::sprites;
use crate::tiles::Tiles;
use crate::values::{self, Arg, Given, Name, Object};

/// Where a mask or tiles lie unless a call has an `at`. Only `World.shape` gives one that isn't (0, 0).
pub(crate) type Place = (f64, f64);

/// Several shapes that act as one shape, as `World.shape` gives for a level's body.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Shape(choque::Shape);

immutable!(Shape);

#[pymethods]
impl Shape {
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle(py, self.0.clone())
    }

    #[classmethod]
    fn _restore<'py>(class: &Bound<'py, PyType>, bytes: &[u8]) -> PyResult<Object<'py>> {
        let world = choque::World::from_bytes(bytes).or_raise()?;
        let body = world.bodies().next().ok_or_else(|| bad_value("the pickle holds no shape"))?;
        shape_object(class.py(), world.shape(body).or_raise()?)
    }

    fn __eq__(&self, other: &Self) -> bool {
        are_equal(self.0.clone(), other.0.clone())
    }

    fn __hash__(&self) -> u64 {
        hash(self.0.clone())
    }

    fn __repr__(&self) -> &str {
        "<a group of shapes>"
    }
}

pub(crate) type Pickle<'py> = (Object<'py>, (Bound<'py, PyBytes>,));

fn world_of(shape: choque::Shape) -> choque::Result<choque::World> {
    let mut world = choque::World::new();
    world.add_solid(shape).map(|_| world)
}

/// A shape is pickled as a saved world of one body, which every later release reads.
pub(crate) fn pickle(py: Python<'_>, shape: choque::Shape) -> PyResult<Pickle<'_>> {
    Ok((restorer::<Shape>(py)?, (PyBytes::new(py, &world_of(shape).or_raise()?.to_bytes()),)))
}

/// Equal worlds give equal bytes. A shape that no world takes where it lies equals no other.
pub(crate) fn are_equal(a: choque::Shape, b: choque::Shape) -> bool {
    matches!((world_of(a), world_of(b)), (Ok(a), Ok(b)) if a.checksum() == b.checksum() && a.to_bytes() == b.to_bytes())
}

pub(crate) fn hash(shape: choque::Shape) -> u64 {
    world_of(shape).map_or(0, |world| world.checksum())
}

pub(crate) fn shape_object(py: Python<'_>, shape: choque::Shape) -> PyResult<Object<'_>> {
    if let Some(rect) = shape.to_rect() {
        rect_object(py, rect)
    } else if let Some(circle) = shape.to_circle() {
        Circle(circle).into_bound_py_any(py)
    } else if let Some(capsule) = shape.to_capsule() {
        Capsule(capsule).into_bound_py_any(py)
    } else if let Some(polygon) = shape.to_polygon() {
        Polygon::from(polygon).into_bound_py_any(py)
    } else if let Some(mask) = shape.to_mask() {
        Mask { mask, place: shape.offset() }.into_bound_py_any(py)
    } else if let Some(tiles) = shape.to_tiles() {
        Tiles { tiles, place: shape.offset() }.into_bound_py_any(py)
    } else {
        Shape(shape).into_bound_py_any(py)
    }
}

/// The value of one of the shape classes. A box is none.
pub(crate) fn as_shape(value: Arg<'_, '_>) -> Option<choque::Shape> {
    Some(if let Ok(circle) = value.cast_exact::<Circle>() {
        circle.get().0.into()
    } else if let Ok(capsule) = value.cast_exact::<Capsule>() {
        capsule.get().0.into()
    } else if let Ok(polygon) = value.cast_exact::<Polygon>() {
        polygon.get().shape.clone().into()
    } else if let Ok(mask) = value.cast_exact::<Mask>() {
        choque::Shape::from(mask.get().mask.clone()).at(mask.get().place)
    } else if let Ok(tiles) = value.cast_exact::<Tiles>() {
        choque::Shape::from(tiles.get().tiles.clone()).at(tiles.get().place)
    } else {
        value.cast_exact::<Shape>().ok()?.get().0.clone()
    })
}

pub(crate) fn read_shape(value: Arg<'_, '_>, name: impl Name) -> PyResult<choque::Shape> {
    const WANTED: &str = "a box (x, y, w, h), a Polygon, a Mask or Tiles, or a Circle or Capsule";
    if let Some(shape) = sprites::rect(value).map(Into::into).or_else(|| as_shape(value)) {
        return Ok(shape);
    }
    values::four_numbers(value, name, WANTED).map(Into::into).map_err(|error| with_hint(error, value))
}

/// A shape, and the argument `at`. That shifts any shape but a mask or tiles, whose [`Place`] it replaces.
pub(crate) fn placed(shape: Arg<'_, '_>, name: &str, at: Given<'_, '_>) -> PyResult<choque::Shape> {
    let read = read_shape(shape, name)?;
    let Some(at) = at else { return Ok(read) };
    let has_place = shape.is_exact_instance_of::<Mask>() || shape.is_exact_instance_of::<Tiles>();
    let (x, y) = if has_place { read.offset() } else { Place::default() };
    Ok(read.at((-x, -y)).at(values::vector(at, "at")?))
}
