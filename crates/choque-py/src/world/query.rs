//! What is at a place, what overlaps what, and what lies along a line.

use choque::{Filter, Kind};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::World;
use crate::body::Body;
use crate::errors::OrRaise;
use crate::results::Hit;
use crate::threads;
use crate::values::{self, Arg, Given, layer_bits, number, vector};
use crate::words::Word;

/// The arguments `layers`, `kinds` and `ignore`. The last two take one item or a list.
struct Choice {
    filter: Filter<'static>,
    ignore: Vec<choque::Body>,
}

impl Choice {
    fn read(layers: Given<'_, '_>, kinds: Given<'_, '_>, ignore: Given<'_, '_>) -> PyResult<Self> {
        let filter =
            layer_bits(layers, "layers")?.map_or(Filter::new(), |layers| Filter::new().layers(layers));
        let filter = match kinds {
            None => filter,
            Some(kind) if kind.is_instance_of::<PyString>() => filter.kinds(&[Kind::read(kind, "kinds")?]),
            Some(kinds) => filter.kinds(&values::list(kinds, "kinds", Kind::read)?),
        };
        let ignore = match ignore {
            None => Vec::new(),
            Some(body) if body.is_instance_of::<Body>() => vec![Body::read(body, "ignore")?],
            Some(bodies) => values::list(bodies, "ignore", Body::read)?,
        };
        Ok(Self { filter, ignore })
    }

    fn filter(&self) -> Filter<'_> {
        self.filter.ignore(&self.ignore)
    }
}

impl World {
    pub(super) fn hits<H: IntoIterator<Item = choque::Hit>>(
        &self,
        py: Python<'_>,
        find: impl FnOnce(&choque::World) -> choque::Result<H>,
    ) -> PyResult<Vec<Hit>> {
        self.read(py, |world| Ok(find(world)?.into_iter().map(|hit| self.tags().hit(py, hit)).collect()))
    }
}

#[pymethods]
impl World {
    /// The bodies that overlap a box, in order of id.
    ///
    /// It sees only those on one of `layers`, of one of `kinds` ("solid", "actor", "sensor"), and not in
    /// `ignore`.
    #[pyo3(signature = (rect, *, layers=None, kinds=None, ignore=None))]
    fn query(
        &self,
        rect: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Vec<Body>> {
        let (py, rect, choice) =
            (rect.py(), values::rect(rect, "rect")?, Choice::read(layers, kinds, ignore)?);
        self.read(py, |world| Ok(Body::list(&world.query(rect, choice.filter())?)))
    }

    /// The bodies at a point, in order of id. A box holds its top and left edges, but not the other two.
    #[pyo3(signature = (x, y, *, layers=None, kinds=None, ignore=None))]
    fn query_point(
        &self,
        x: Arg<'_, '_>,
        y: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Vec<Body>> {
        let (point, choice) = ((number(x, "x")?, number(y, "y")?), Choice::read(layers, kinds, ignore)?);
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

    /// The first hit of a ray between two points, or None. It sees solids and actors, unless given `kinds`.
    #[pyo3(signature = (start, end, *, layers=None, kinds=None, ignore=None))]
    fn raycast(
        &self,
        start: Arg<'_, '_>,
        end: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Option<Hit>> {
        let (from, to, choice) =
            (vector(start, "start")?, vector(end, "end")?, Choice::read(layers, kinds, ignore)?);
        Ok(self.hits(start.py(), |world| world.raycast(from, to, choice.filter()))?.pop())
    }

    /// The first hit of a ray on each body that it meets, nearest first. See `raycast`.
    #[pyo3(signature = (start, end, *, layers=None, kinds=None, ignore=None))]
    fn raycast_all(
        &self,
        start: Arg<'_, '_>,
        end: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Vec<Hit>> {
        let (from, to, choice) =
            (vector(start, "start")?, vector(end, "end")?, Choice::read(layers, kinds, ignore)?);
        self.hits(start.py(), |world| world.raycast_all(from, to, choice.filter()))
    }

    /// The first hit of a moving box on each body that it would overlap, nearest first. See `raycast`.
    #[pyo3(signature = (rect, dx, dy, *, layers=None, kinds=None, ignore=None))]
    fn cast(
        &self,
        rect: Arg<'_, '_>,
        dx: Arg<'_, '_>,
        dy: Arg<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Vec<Hit>> {
        let (py, rect, delta) = (rect.py(), values::rect(rect, "rect")?, values::delta(dx, dy)?);
        let choice = Choice::read(layers, kinds, ignore)?;
        self.hits(py, |world| world.cast(rect, delta, choice.filter()))
    }
}
