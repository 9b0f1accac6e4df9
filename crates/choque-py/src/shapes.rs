//! The shapes that solids and sensors take.

use choque::{Rect, Side};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping, PyType};

use crate::arrays;
use crate::errors::{OrRaise, bad_value, wrong_type};
use crate::mask::Mask;
use crate::outlines::{Capsule, Circle, Polygon};
use crate::pickling::restorer;
use crate::values::{self, Arg, Given, Name, Object};
use crate::words::Word;

/// A grid of tiles as one shape. `grid[row][col]` is a tile's id, or 0 for none.
///
/// `tile_size` is a number or (w, h). A tile fills its cell, unless `shapes` maps its id to a list of
/// shapes, placed from the cell's corner. `one_way` maps an id to the only face that blocks.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Tiles(pub(crate) choque::Tiles);

immutable!(Tiles);

#[pymethods]
impl Tiles {
    #[new]
    #[pyo3(signature = (grid, tile_size, shapes=None, one_way=None))]
    fn new(
        grid: Arg<'_, '_>,
        tile_size: Arg<'_, '_>,
        shapes: Option<Arg<'_, '_>>,
        one_way: Option<Arg<'_, '_>>,
    ) -> PyResult<Self> {
        let [w, h] = values::size(tile_size, "tile_size")?;
        let ids: PyReadonlyArray2<'_, u32> = arrays::helper(grid.py(), "tile_ids", (grid,))?.extract()?;
        let [rows, cols] = [0, 1].map(|axis| ids.shape()[axis].try_into().unwrap_or(i32::MAX));
        let mut shape = choque::Tiles::empty(Rect::new(0, 0, cols, rows), [w, h]).or_raise()?;
        shape.fill(0, 0, cols as usize, ids.as_slice()?).or_raise()?;
        for (id, parts) in by_id(shapes, "shapes")? {
            shape = shape.shapes(id, read_parts(&parts, &format!("shapes[{id}]"))?).or_raise()?;
        }
        for (id, face) in by_id(one_way, "one_way")? {
            shape = shape.one_way(id, Side::read(&face, &format!("one_way[{id}]"))?);
        }
        Ok(Self(shape))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle(py, self.0.clone().into())
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.0)
    }
}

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

    fn __repr__(&self) -> &str {
        "<a group of shapes>"
    }
}

type Pickle<'py> = (Object<'py>, (Bound<'py, PyBytes>,));

/// A shape is pickled as a saved world of one body, which every later release reads.
fn pickle(py: Python<'_>, shape: choque::Shape) -> PyResult<Pickle<'_>> {
    let mut world = choque::World::new();
    world.add_solid(shape).or_raise()?;
    Ok((restorer::<Shape>(py)?, (PyBytes::new(py, &world.to_bytes()),)))
}

pub(crate) fn shape_object(py: Python<'_>, shape: choque::Shape) -> PyResult<Object<'_>> {
    if let Some(rect) = shape.to_rect() {
        values::rect_object(py, rect)
    } else if let Some(circle) = shape.to_circle() {
        Circle(circle).into_bound_py_any(py)
    } else if let Some(capsule) = shape.to_capsule() {
        Capsule(capsule).into_bound_py_any(py)
    } else if let Some(polygon) = shape.to_polygon() {
        Polygon::from(polygon).into_bound_py_any(py)
    } else if let Some(mask) = shape.to_mask() {
        Mask(mask).into_bound_py_any(py)
    } else if let Some(tiles) = shape.to_tiles() {
        Tiles(tiles).into_bound_py_any(py)
    } else {
        Shape(shape).into_bound_py_any(py)
    }
}

fn by_id<'py>(mapping: Option<Arg<'_, 'py>>, name: &str) -> PyResult<Vec<(u32, Object<'py>)>> {
    let Some(mapping) = mapping else { return Ok(Vec::new()) };
    let mapping = mapping.cast::<PyMapping>().map_err(|_| wrong_type(name, "a dict by tile id", mapping))?;
    let entries = mapping.items()?.into_iter().map(|entry| {
        let (id, value): (Object<'py>, Object<'py>) = entry.extract()?;
        Ok((values::unsigned(&id, &format!("a key of {name}"))?, value))
    });
    entries.collect()
}

/// A list of shapes, or one alone.
fn read_parts(value: Arg<'_, '_>, name: &str) -> PyResult<Vec<choque::Shape>> {
    read_shape(value, name).map(|shape| vec![shape]).or_else(|_| values::list(value, name, read_shape))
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
        mask.get().0.clone().into()
    } else if let Ok(tiles) = value.cast_exact::<Tiles>() {
        tiles.get().0.clone().into()
    } else {
        value.cast_exact::<Shape>().ok()?.get().0.clone()
    })
}

pub(crate) fn read_shape(value: Arg<'_, '_>, name: impl Name) -> PyResult<choque::Shape> {
    const WANTED: &str = "a box (x, y, w, h), a Polygon, a Mask or Tiles, or a Circle or Capsule";
    let rect = || values::fixed::<4, _, _>(value, name, WANTED, values::number);
    as_shape(value).map_or_else(|| Ok(Rect::from(rect()?).into()), Ok)
}

/// A shape, and the argument `at`.
pub(crate) fn placed(shape: Arg<'_, '_>, name: &str, at: Given<'_, '_>) -> PyResult<choque::Shape> {
    let shape = read_shape(shape, name)?;
    Ok(if let Some(at) = at { shape.at(values::vector(at, "at")?) } else { shape })
}
