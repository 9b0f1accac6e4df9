//! A grid of tiles.

use choque::{Rect, Side};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::arrays;
use crate::errors::{OrRaise, wrong_type};
use crate::hints::hint;
use crate::shapes::{Pickle, Place, are_equal, hash, pickle, read_shape};
use crate::values::{self, Arg, Object};
use crate::words::Word;

/// A grid of tiles as one shape. `grid[row][col]` is a tile's id, or 0 for none.
///
/// `tile_size` is a number or (w, h). A tile fills its cell, unless `shapes` maps its id to a list of
/// shapes, placed from the cell's corner. `one_way` maps an id to the only face that blocks.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Tiles {
    pub(crate) tiles: choque::Tiles,
    pub(crate) place: Place,
}

impl From<choque::Tiles> for Tiles {
    fn from(tiles: choque::Tiles) -> Self {
        Self { tiles, place: Place::default() }
    }
}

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
        Ok(shape.into())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Pickle<'py>> {
        pickle(py, choque::Shape::from(self.tiles.clone()).at(self.place))
    }

    fn __eq__(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || are_equal(self.tiles.clone().into(), other.tiles.clone().into())
    }

    fn __hash__(&self) -> u64 {
        hash(self.tiles.clone().into())
    }

    fn __repr__(&self) -> String {
        format!("{:?}", self.tiles)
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
    match read_shape(value, name) {
        Err(_) if hint(value).is_none() => values::list(value, name, read_shape),
        alone => alone.map(|shape| vec![shape]),
    }
}
