//! What is at a place, and what overlaps what.

use pyo3::prelude::*;

use super::World;
use super::filter::Choice;
use crate::body::Body;
use crate::errors::OrRaise;
use crate::results::{Nearest, indexed_bodies};
use crate::shapes::placed;
use crate::two_numbers;
use crate::values::{Arg, Given, Object, layer_bits, number, vector};
use crate::{arrays, threads};

#[pymethods]
impl World {
    /// The bodies that overlap a box or any other shape, shifted by `at`, in order of id.
    ///
    /// It sees only those on one of `layers`, of one of `kinds` ("solid", "actor", "sensor"), and not in
    /// `ignore`.
    #[pyo3(signature = (rect, *, layers=None, kinds=None, ignore=None, at=None))]
    fn query(
        &self,
        rect: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
        at: Given<'_, '_>,
    ) -> PyResult<Vec<Body>> {
        let (shape, choice) = (placed(rect, "rect", at)?, Choice::read(layers, kinds, ignore)?);
        self.read(rect.py(), |world| Ok(Body::list(&world.query(shape, choice.filter())?)))
    }

    /// The `query` of each box in turn, faster, as a record array of `index` and `body`.
    #[pyo3(signature = (rects, *, layers=None, kinds=None, ignore=None))]
    fn query_many<'py>(
        &self,
        rects: Arg<'_, 'py>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Object<'py>> {
        let (py, choice) = (rects.py(), Choice::read(layers, kinds, ignore)?);
        let rects = arrays::rects(rects, "rects")?;
        indexed_bodies(py, &self.read(py, |world| world.query_many(&rects, choice.filter()))?)
    }

    /// The other bodies that overlap one, in order of id. A riding sensor is not shown the body that it is on.
    #[pyo3(signature = (body, *, layers=None, kinds=None, ignore=None))]
    fn overlapping(
        &self,
        body: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Vec<Body>> {
        let (py, body, choice) = (body.py(), Body::read(body, "body")?, Choice::read(layers, kinds, ignore)?);
        self.read(py, |world| Ok(Body::list(&world.overlapping(body, choice.filter())?)))
    }

    /// The closest body that is at most `within` pixels from a point, or None. Ties go to the lowest id.
    #[pyo3(signature = (point, within, *, layers=None, kinds=None, ignore=None))]
    fn nearest(
        &self,
        point: Arg<'_, '_>,
        within: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Option<Nearest>> {
        let (py, choice) = (point.py(), Choice::read(layers, kinds, ignore)?);
        let (point, within) = (vector(point, "point")?, number(within, "within")?);
        let tagged =
            |nearest: choque::Nearest| Nearest { nearest, tag: self.tags().get(py, Some(nearest.body())) };
        self.read(py, |world| Ok(world.nearest(point, within, choice.filter())?.map(tagged)))
    }

    /// The bodies at a point, in order of id. A box holds its top and left edges, but not the other two.
    ///
    /// One vector may stand for x and y.
    #[pyo3(signature = (x, y=None, *, layers=None, kinds=None, ignore=None))]
    fn query_point(
        &self,
        x: Arg<'_, '_>,
        y: Given<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Vec<Body>> {
        let (point, choice) = (two_numbers::floats(x, y, ["x", "y"])?, Choice::read(layers, kinds, ignore)?);
        self.read(x.py(), |world| Ok(Body::list(&world.query_point(point, choice.filter())?)))
    }

    /// Every two bodies that overlap, the first on one of `layers_a` and the second on one of `layers_b`.
    ///
    /// They are in order of id. A pair that fits both ways round is given once.
    #[pyo3(signature = (layers_a=None, layers_b=None))]
    fn pairs(
        &self,
        py: Python<'_>,
        layers_a: Given<'_, '_>,
        layers_b: Given<'_, '_>,
    ) -> PyResult<Vec<(Body, Body)>> {
        let first = layer_bits(layers_a, "layers_a")?.unwrap_or(u32::MAX);
        let second = layer_bits(layers_b, "layers_b")?.unwrap_or(u32::MAX);
        // The search gives up the GIL, so it reads a copy, which costs nothing.
        let world = self.shared.read(py, choque::World::copy)?;
        let found = threads::search(py, world.bodies().len(), || world.pairs(first, second))?.or_raise()?;
        Ok(found.into_iter().map(|[a, b]| (Body(a), Body(b))).collect())
    }
}
