//! The cells of tiles and masks, and a grid of what is solid.

use numpy::PyArray2;
use pyo3::prelude::*;

use super::World;
use super::filter::Choice;
use crate::body::Body;
use crate::shapes::placed;
use crate::two_numbers;
use crate::values::{self, Arg, Given};

fn cell(col: Arg<'_, '_>, row: Given<'_, '_>) -> PyResult<[i32; 2]> {
    two_numbers::read(col, row, ["col", "row"], |value, name| values::signed(value, name))
}

#[pymethods]
impl World {
    /// A tile's id, or 1 or 0 for a pixel of a mask. One pair, such as a hit's `cell`, may stand for col and row.
    #[pyo3(signature = (body, col, row=None))]
    fn tile(&self, py: Python<'_>, body: Arg<'_, '_>, col: Arg<'_, '_>, row: Given<'_, '_>) -> PyResult<u32> {
        let (body, [col, row]) = (Body::read(body, "body")?, cell(col, row)?);
        self.read(py, |world| world.tile(body, col, row))
    }

    /// Sets a tile's id, or a mask's pixel, which any id but 0 makes solid. One pair may stand for col and row.
    #[pyo3(signature = (body, col, row=None, id=None))]
    fn set_tile(
        &self,
        body: Arg<'_, '_>,
        col: Arg<'_, '_>,
        row: Given<'_, '_>,
        id: Given<'_, '_>,
    ) -> PyResult<()> {
        let (py, (row, id)) = (body.py(), two_numbers::then_required(col, row, id, "id")?);
        let (body, [col, row], id) =
            (Body::read(body, "body")?, cell(col, row)?, values::unsigned(id, "id")?);
        self.edit(py, |world| world.set_tile(body, col, row, id))
    }

    /// The (col, row, id) of each cell of tiles or a mask whose solid part a shape overlaps, in reading order.
    #[pyo3(signature = (body, shape, *, at=None))]
    fn cells(
        &self,
        body: Arg<'_, '_>,
        shape: Arg<'_, '_>,
        at: Given<'_, '_>,
    ) -> PyResult<Vec<(i32, i32, u32)>> {
        let (py, body, shape) = (body.py(), Body::read(body, "body")?, placed(shape, "shape", at)?);
        self.read(py, |world| world.cells(body, shape))
    }

    /// Sets the cells of tiles or a mask whose centres are in a shape, and says how many changed.
    #[pyo3(signature = (body, shape, id, *, at=None))]
    fn paint(
        &self,
        body: Arg<'_, '_>,
        shape: Arg<'_, '_>,
        id: Arg<'_, '_>,
        at: Given<'_, '_>,
    ) -> PyResult<u64> {
        let (py, body, shape) = (body.py(), Body::read(body, "body")?, placed(shape, "shape", at)?);
        let id = values::unsigned(id, "id")?;
        self.edit(py, |world| world.paint(body, shape, id))
    }

    /// The outward direction of a body's surface, averaged within `radius` of a point; (0, 0) if there is none.
    ///
    /// It smooths rough ground, as for tilting a sprite.
    fn surface_normal(
        &self,
        body: Arg<'_, '_>,
        point: Arg<'_, '_>,
        radius: Arg<'_, '_>,
    ) -> PyResult<(f64, f64)> {
        let (py, body) = (body.py(), Body::read(body, "body")?);
        let (point, radius) = (values::vector(point, "point")?, values::number(radius, "radius")?);
        self.read(py, |world| world.surface_normal(body, point, radius))
    }

    /// For a pathfinder: whether a box of `size`, centred in each `cell` of an area, overlaps a solid, or
    /// reaches beyond the world's bounds.
    ///
    /// It gives an array of bool, with rows from the top. `cell` and `size` are a number or (w, h), and `size`
    /// is the cell's by default. See `query` for the rest.
    #[pyo3(signature = (area, cell, size=None, *, layers=None, kinds=None, ignore=None))]
    fn grid<'py>(
        &self,
        area: Arg<'_, 'py>,
        cell: Arg<'_, '_>,
        size: Given<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let (py, choice) = (area.py(), Choice::read(layers, kinds, ignore)?);
        let (area, cell) = (values::rect(area, "area")?, values::size(cell, "cell")?);
        let size = size.map(|size| values::size(size, "size").map(Into::into)).transpose()?;
        Ok(PyArray2::from_vec2(py, &self.read(py, |world| world.grid(area, cell, size, choice.filter()))?)?)
    }
}
