//! What lies along a line.

use pyo3::prelude::*;

use super::World;
use super::filter::Choice;
use crate::arrays::vectors;
use crate::outlines::Circle;
use crate::results::{Hit, indexed_hits};
use crate::two_numbers;
use crate::values::{self, Arg, Given, Object, vector};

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

    /// The `raycast` from each start to its end, for those that hit, faster.
    ///
    /// It gives a record array of `index`, `body`, `point`, `normal`, `time` and `cell`.
    #[pyo3(signature = (starts, ends, *, layers=None, kinds=None, ignore=None))]
    fn raycast_many<'py>(
        &self,
        starts: Arg<'_, 'py>,
        ends: Arg<'_, 'py>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Object<'py>> {
        let (py, choice) = (starts.py(), Choice::read(layers, kinds, ignore)?);
        let (starts, ends) = (vectors(starts, "starts")?, vectors(ends, "ends")?);
        indexed_hits(py, &self.read(py, |world| world.raycast_many(&starts, &ends, choice.filter()))?)
    }

    /// The first hit of a moving box or Circle on each body that it would overlap, nearest first.
    ///
    /// One vector may stand for dx and dy. See `raycast` for the rest.
    #[pyo3(signature = (rect, dx, dy=None, *, layers=None, kinds=None, ignore=None))]
    fn cast(
        &self,
        rect: Arg<'_, '_>,
        dx: Arg<'_, '_>,
        dy: Given<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Vec<Hit>> {
        let (py, delta, choice) =
            (rect.py(), two_numbers::delta(dx, dy)?, Choice::read(layers, kinds, ignore)?);
        if let Ok(circle) = rect.cast_exact::<Circle>() {
            return self.hits(py, |world| world.cast(circle.get().0, delta, choice.filter()));
        }
        let rect = values::rect(rect, "rect")?;
        self.hits(py, |world| world.cast(rect, delta, choice.filter()))
    }
}
