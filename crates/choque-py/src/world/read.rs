//! Reading back what a world and its bodies were given.

use pyo3::prelude::*;

use super::World;
use crate::arrays;
use crate::body::Body;
use crate::rect_tuple::rect_object;
use crate::results::Piece;
use crate::shapes::shape_object;
use crate::values::{self, Arg, Object};
use crate::words::Word;

impl World {
    fn of_actor<T>(
        &self,
        actor: Arg<'_, '_>,
        get: fn(&choque::World, choque::Body) -> choque::Result<T>,
    ) -> PyResult<T> {
        let body = Body::read(actor, "actor")?;
        self.read(actor.py(), |world| get(world, body))
    }
}

#[pymethods]
impl World {
    /// The box that actors can't leave, or None.
    #[getter]
    fn bounds<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.read(py, |world| Ok(world.bounds()))?.map(|rect| rect_object(py, rect)).transpose()
    }

    /// A body's box. That of tiles or a mask is the whole grid.
    fn rect<'py>(&self, py: Python<'py>, body: Arg<'_, 'py>) -> PyResult<Object<'py>> {
        let body = Body::read(body, "body")?;
        rect_object(py, self.read(py, |world| world.rect(body))?)
    }

    /// The object that a body was tagged with, or None.
    fn tag(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<Py<PyAny>> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| world.tag(body).map(|_| self.tags().get(py, Some(body))))
    }

    /// Whether a body is a "solid", an "actor" or a "sensor".
    fn kind(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<&'static str> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| world.kind(body).map(Word::word))
    }

    /// The layers that a body is on, one for each bit.
    fn layers(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<u32> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| world.layers(body))
    }

    /// The pieces of a body near the box `area`, to draw what the world really collides with.
    fn pieces(&self, py: Python<'_>, body: Arg<'_, '_>, area: Arg<'_, '_>) -> PyResult<Vec<Piece>> {
        let (body, area) = (Body::read(body, "body")?, values::rect(area, "area")?);
        self.read(py, |world| Ok(world.pieces(body, area)?.into_iter().map(Piece).collect()))
    }

    /// Every body, in order of id.
    fn bodies(&self, py: Python<'_>) -> PyResult<Vec<Body>> {
        self.read(py, |world| Ok(world.bodies().map(Body).collect()))
    }

    /// The box of each body, as an array of shape (n, 4).
    fn rects<'py>(&self, py: Python<'py>, bodies: Arg<'_, 'py>) -> PyResult<Object<'py>> {
        let bodies = Body::read_all(bodies, "bodies")?;
        let rects = self.read(py, |world| world.rects(&bodies))?;
        Ok(arrays::table(py, rects.into_iter().map(<[f64; 4]>::from))?.into_any())
    }

    /// A body's shape as it is now, edits included, as a value that `add_solid` takes.
    ///
    /// It comes where it lies, or as placed from its host's corner. A Mask or Tiles lies there too, unless a
    /// call's `at` names another place; `==` compares only its cells.
    fn shape<'py>(&self, py: Python<'py>, body: Arg<'_, 'py>) -> PyResult<Object<'py>> {
        let body = Body::read(body, "body")?;
        shape_object(py, self.read(py, |world| world.shape(body))?)
    }

    /// The only face through which a body blocks, or None if it is not a one-way solid.
    fn one_way(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<Option<&'static str>> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| Ok(world.one_way(body)?.map(Word::word)))
    }

    /// The layers whose bodies an actor or a sensor notices. It is None for a sensor that was given none.
    fn collides_with(&self, actor: Arg<'_, '_>) -> PyResult<Option<u32>> {
        self.of_actor(actor, |world, body| {
            Ok(Some(world.collides_with(body)?).filter(|_| world.senses_sensors(body) != Ok(false)))
        })
    }

    /// The owner that an actor was given, which may have been removed since, or None.
    fn owner(&self, actor: Arg<'_, '_>) -> PyResult<Option<Body>> {
        Ok(self.of_actor(actor, choque::World::owner)?.map(Body))
    }

    /// The body that a sensor rides on, or None.
    fn on(&self, sensor: Arg<'_, '_>) -> PyResult<Option<Body>> {
        let body = Body::read(sensor, "sensor")?;
        self.read(sensor.py(), |world| Ok(world.on(body)?.map(Body)))
    }

    /// The sensors that ride on a body, in order of id.
    fn sensors_on(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<Vec<Body>> {
        let body = Body::read(body, "body")?;
        self.read(py, |world| Ok(Body::list(&world.sensors_on(body)?)))
    }

    /// Whether an actor blocks other actors.
    fn blocks(&self, actor: Arg<'_, '_>) -> PyResult<bool> {
        self.of_actor(actor, choque::World::blocks)
    }

    /// The side of an actor that gravity pulls.
    fn down(&self, actor: Arg<'_, '_>) -> PyResult<&'static str> {
        self.of_actor(actor, choque::World::down).map(Word::word)
    }

    /// The steepest surface that is floor to an actor, as rise over run, rounded up to 1/65,536.
    fn max_slope(&self, actor: Arg<'_, '_>) -> PyResult<f64> {
        self.of_actor(actor, choque::World::max_slope)
    }
}
