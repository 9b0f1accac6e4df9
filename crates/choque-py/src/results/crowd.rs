//! The results of moving many bodies at once.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use super::records::{indexed_bodies, indexed_hits, indices};
use super::{deflect_options, describe};
use crate::arrays::{table, vectors};
use crate::body::Body;
use crate::errors::OrRaise;
use crate::pickling::pickled;
use crate::values::{self, Arg, Given, Object};

/// The result of `move_actors` or `walk_actors`, as arrays. An index is an actor's place in the call.
#[pyclass(module = "choque", frozen)]
pub(crate) struct Moves {
    moves: choque::Moves,
    /// Each array is made when it is first asked for.
    arrays: [Lazy; 8],
}

struct Lazy(PyOnceLock<Py<PyAny>>);

impl Default for Lazy {
    fn default() -> Self {
        Self(PyOnceLock::new())
    }
}

impl Lazy {
    fn get<'py>(
        &self,
        py: Python<'py>,
        make: impl FnOnce() -> PyResult<Object<'py>>,
    ) -> PyResult<Object<'py>> {
        Ok(self.0.get_or_try_init(py, || make().map(Bound::unbind))?.bind(py).clone())
    }
}

impl From<choque::Moves> for Moves {
    fn from(moves: choque::Moves) -> Self {
        Self { moves, arrays: Default::default() }
    }
}

fn flags(py: Python<'_>, flags: impl Iterator<Item = bool>) -> PyResult<Object<'_>> {
    Ok(PyArray1::from_iter(py, flags).into_any())
}

immutable!(Moves);
pickled!(Moves, moves; arrays);
hashed!(Moves, |result| {
    let rects = result.moves.rects();
    (rects.len(), rects.first().map(|rect| (rect.x, rect.y)), rects.last().map(|rect| (rect.x, rect.y)))
});

#[pymethods]
impl Moves {
    /// Each actor's box after its move, with shape (n, 4).
    #[getter]
    fn rects<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[0].get(py, || {
            Ok(table(py, self.moves.rects().iter().map(|&rect| <[f64; 4]>::from(rect)))?.into_any())
        })
    }

    /// The hits of each actor in turn: a record array of `index`, `body`, `point`, `normal`, `time` and `cell`.
    #[getter]
    fn hits<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[1].get(py, || indexed_hits(py, self.moves.hits()))
    }

    /// What each actor crossed, in turn: a record array of `index` and `body`.
    ///
    /// The call's own members that have the same `layers` as it are left out.
    #[getter]
    fn crossed<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[2].get(py, || indexed_bodies(py, self.moves.crossed()))
    }

    /// The actors that gave way to each, in turn: a record array of `index` and `body`.
    #[getter]
    fn pushed<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[4].get(py, || indexed_bodies(py, self.moves.pushed()))
    }

    /// Whether each actor rests on a floor after its move, as an array of bool.
    #[getter]
    fn on_floor<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[5].get(py, || flags(py, self.moves.on_floor()))
    }

    /// Whether each actor rests against a wall after its move, as an array of bool.
    #[getter]
    fn on_wall<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[6].get(py, || flags(py, self.moves.on_wall()))
    }

    /// Whether each actor rests against a ceiling after its move, as an array of bool.
    #[getter]
    fn on_ceiling<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[7].get(py, || flags(py, self.moves.on_ceiling()))
    }

    /// The indices of the actors that were stuck. Unlike `on_floor`, it does not have a bool for each.
    #[getter]
    fn stuck<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.arrays[3].get(py, || Ok(indices(py, self.moves.stuck().iter().copied()).into_any()))
    }

    /// Each actor's velocity after what it hit, with shape (n, 2). `velocities` has a row for each.
    ///
    /// A hit on another member slows an actor only to that member's pace. With a bounce, the two trade speed
    /// as equal masses. `bounce` and `friction` are as for one move.
    #[pyo3(signature = (velocities, bounce=None, friction=None), text_signature = "($self, velocities, bounce=None, friction=0)")]
    fn deflect<'py>(
        &self,
        velocities: Arg<'_, 'py>,
        bounce: Given<'_, '_>,
        friction: Given<'_, '_>,
    ) -> PyResult<Object<'py>> {
        let (before, options) = (vectors(velocities, "velocities")?, deflect_options(bounce, friction)?);
        let after = self.moves.deflect_with(&before, options).or_raise()?;
        Ok(table(velocities.py(), after)?.into_any())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.moves == other.moves
    }

    fn __repr__(&self) -> String {
        let (rects, hits, crossed) =
            (self.moves.rects().len(), self.moves.hits().len(), self.moves.crossed().len());
        format!(
            "Moves(rects: {rects}, hits: {hits}, crossed: {crossed}, stuck: {})",
            self.moves.stuck().len()
        )
    }
}

/// The actors that `move_solids` or `turn` moved.
#[pyclass(module = "choque", frozen, eq)]
#[derive(PartialEq)]
pub(crate) struct Shoved(pub(crate) choque::Shoved);

immutable!(Shoved);
pickled!(Shoved, 0);
hashed!(Shoved, |shoved| {
    let first = |bodies: &[choque::Body]| bodies.first().copied().map(Body);
    (first(shoved.0.carried()), first(shoved.0.pushed()), first(shoved.0.crushed()))
});

#[pymethods]
impl Shoved {
    /// Those that rode on a moving solid, or on an actor that was carried or pushed.
    #[getter]
    fn carried(&self) -> Vec<Body> {
        Body::list(self.0.carried())
    }

    /// Those that a solid ran into, or that such an actor pushed in turn.
    #[getter]
    fn pushed(&self) -> Vec<Body> {
        Body::list(self.0.pushed())
    }

    /// Those that had no room left. Each stays flush with the obstacle.
    #[getter]
    fn crushed(&self) -> Vec<Body> {
        Body::list(self.0.crushed())
    }

    /// An actor's velocity after the surfaces that pushed or carried it, as a paddle gives a ball its speed.
    ///
    /// A surface's own velocity is its move over `dt`. `bounce` and `friction` are as for a move.
    #[pyo3(
        signature = (actor, velocity, bounce=None, friction=None, dt=None),
        text_signature = "($self, actor, velocity, bounce=0, friction=0, dt=1)"
    )]
    fn deflect(
        &self,
        actor: Arg<'_, '_>,
        velocity: Arg<'_, '_>,
        bounce: Given<'_, '_>,
        friction: Given<'_, '_>,
        dt: Given<'_, '_>,
    ) -> PyResult<(f64, f64)> {
        let (actor, velocity) = (Body::read(actor, "actor")?, values::vector(velocity, "velocity")?.into());
        let options = deflect_options(bounce, friction)?.dt(values::number_or(dt, "dt", 1.0)?);
        self.0.deflect(actor, velocity, options).or_raise()
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        describe(slf, &["carried", "pushed", "crushed"])
    }
}
