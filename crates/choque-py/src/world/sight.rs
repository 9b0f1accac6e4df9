//! What is seen from a point, and how an actor gets to one.

use choque::{PathOptions, SightOptions};
use numpy::PyArray2;
use pyo3::prelude::*;

use super::World;
use super::filter::Choice;
use crate::arrays;
use crate::body::Body;
use crate::outlines::Polygon;
use crate::values::{Arg, Given, number, vector};

fn path_options<'a>(cell: Given<'_, '_>, choice: &'a Choice) -> PyResult<PathOptions<'a>> {
    let options = PathOptions::new().filter(choice.filter());
    cell.map_or(Ok(options), |cell| Ok(options.cell(number(cell, "cell")?)))
}

#[pymethods]
impl World {
    /// The Polygon of all that rays from a point reach within `radius`, or None from inside a solid.
    ///
    /// `facing` is a vector, and `angle` the cone's whole width in degrees. Only solids are in the way, unless
    /// it is given `kinds`. See `query` for the rest.
    #[pyo3(
        signature = (point, radius, facing=None, angle=None, *, layers=None, kinds=None, ignore=None),
        text_signature = "($self, point, radius, facing=None, angle=360, *, layers=None, kinds=None, ignore=None)"
    )]
    #[allow(clippy::too_many_arguments)]
    fn visible(
        &self,
        point: Arg<'_, '_>,
        radius: Arg<'_, '_>,
        facing: Given<'_, '_>,
        angle: Given<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Option<Polygon>> {
        let (eye, radius) = (vector(point, "point")?, number(radius, "radius")?);
        let choice = Choice::read(layers, kinds, ignore)?;
        let mut options = SightOptions::new().filter(choice.filter());
        if let Some(facing) = facing {
            options = options.facing(vector(facing, "facing")?);
        }
        if let Some(angle) = angle {
            options = options.angle(number(angle, "angle")?);
        }
        Ok(self.read(point.py(), |world| world.visible(eye, radius, options))?.map(Polygon::from))
    }

    /// Seen from above: the points for an actor's centre to go through, the goal last; or None.
    ///
    /// Each leg is a move that hits no solid. The search goes by places `cell` apart: half a tile, or with no
    /// tiles half the actor's shorter side. See `visible` for the rest.
    #[pyo3(signature = (actor, goal, cell=None, *, layers=None, kinds=None, ignore=None))]
    fn path(
        &self,
        actor: Arg<'_, '_>,
        goal: Arg<'_, '_>,
        cell: Given<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Option<Vec<(f64, f64)>>> {
        let (py, actor, goal) = (actor.py(), Body::read(actor, "actor")?, vector(goal, "goal")?);
        let choice = Choice::read(layers, kinds, ignore)?;
        let options = path_options(cell, &choice)?;
        self.read(py, |world| world.path(actor, goal, options))
    }

    /// For each actor, its next move along a `path` to the goal, no longer than `speed`; (0, 0) with no way.
    ///
    /// It gives an array of shape (n, 2), for `move_actors`. Actors of one shape and size share a search.
    #[pyo3(signature = (actors, goal, speed, cell=None, *, layers=None, kinds=None, ignore=None))]
    #[allow(clippy::too_many_arguments)]
    fn steer<'py>(
        &self,
        actors: Arg<'_, 'py>,
        goal: Arg<'_, '_>,
        speed: Arg<'_, '_>,
        cell: Given<'_, '_>,
        layers: Given<'_, '_>,
        kinds: Given<'_, '_>,
        ignore: Given<'_, '_>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (py, actors) = (actors.py(), Body::read_all(actors, "actors")?);
        let (goal, speed) = (vector(goal, "goal")?, number(speed, "speed")?);
        let choice = Choice::read(layers, kinds, ignore)?;
        let options = path_options(cell, &choice)?;
        let moves = self.read(py, |world| world.steer(&actors, goal, speed, options))?;
        arrays::table(py, moves.into_iter().map(<[f64; 2]>::from))
    }
}
