//! Adding, changing and removing bodies.

use choque::{Actor, Anchor, Sensor, Side, Solid};
use pyo3::prelude::*;

use super::World;
use crate::body::Body;
use crate::outlines::Circle;
use crate::shapes::placed;
use crate::two_numbers;
use crate::values::{self, Arg, Given, layer_bits, number};
use crate::words::Word;

impl World {
    fn add(
        &self,
        py: Python<'_>,
        tag: Option<Arg<'_, '_>>,
        add: impl FnOnce(&mut choque::World) -> choque::Result<choque::Body>,
    ) -> PyResult<Body> {
        self.edit(py, |world| {
            let body = add(world)?;
            if let Some(tag) = tag {
                self.tags().set(body, Some(tag.clone().unbind()));
            }
            Ok(Body(body))
        })
    }
}

/// Calls a builder's method if its argument was given.
fn with<B, T>(builder: B, value: Option<T>, method: impl FnOnce(B, T) -> B) -> B {
    if let Some(value) = value { method(builder, value) } else { builder }
}

#[pymethods]
impl World {
    /// Adds a body that blocks: a box, a Circle, a Capsule, a Polygon, a Mask or Tiles, shifted by `at`.
    ///
    /// With `one_way` ("top", "bottom", "left" or "right") it blocks only what enters through that face.
    /// `layers` has a bit for each layer that it is on. `tag` is any object.
    #[pyo3(
        signature = (shape, *, at=None, one_way=None, layers=None, tag=None),
        text_signature = "($self, shape, *, at=None, one_way=None, layers=1, tag=None)"
    )]
    fn add_solid(
        &self,
        shape: Arg<'_, '_>,
        at: Option<Arg<'_, '_>>,
        one_way: Option<Arg<'_, '_>>,
        layers: Option<Arg<'_, '_>>,
        tag: Option<Arg<'_, '_>>,
    ) -> PyResult<Body> {
        let solid =
            with(Solid::new(placed(shape, "shape", at)?), layer_bits(layers, "layers")?, Solid::layers);
        let solid = with(solid, one_way.map(|face| Side::read(face, "one_way")).transpose()?, Solid::one_way);
        self.add(shape.py(), tag, |world| world.add_solid(solid))
    }

    /// Adds a body that blocks nothing, and reports the actors that overlap it. See `add_solid`.
    ///
    /// One that is `on` a body is placed from that body's corner, and follows it. It never senses that body,
    /// and is removed with it. With `collides_with` it senses only those layers, and then also the riding sensors
    /// on them.
    #[pyo3(
        signature = (shape, *, at=None, layers=None, tag=None, on=None, collides_with=None),
        text_signature = "($self, shape, *, at=None, layers=1, tag=None, on=None, collides_with=None)"
    )]
    fn add_sensor(
        &self,
        shape: Arg<'_, '_>,
        at: Option<Arg<'_, '_>>,
        layers: Option<Arg<'_, '_>>,
        tag: Option<Arg<'_, '_>>,
        on: Option<Arg<'_, '_>>,
        collides_with: Option<Arg<'_, '_>>,
    ) -> PyResult<Body> {
        let sensor =
            with(Sensor::new(placed(shape, "shape", at)?), layer_bits(layers, "layers")?, Sensor::layers);
        let sensor = with(sensor, on.map(|host| Body::read(host, "on")).transpose()?, Sensor::on);
        let sensor = with(sensor, layer_bits(collides_with, "collides_with")?, Sensor::collides_with);
        self.add(shape.py(), tag, |world| world.add_sensor(sensor))
    }

    /// Adds a box or a Circle that moves. Other actors cross it unless it `blocks`.
    ///
    /// It notices the bodies whose layers share a bit with `collides_with`. A surface no steeper than
    /// `max_slope`, as rise over run, is floor to it. It and its `owner` never notice each other. `down` is as
    /// in `set_down`.
    #[pyo3(
        signature = (rect, *, blocks=None, layers=None, collides_with=None, max_slope=None, tag=None, owner=None, down=None),
        text_signature = "($self, rect, *, blocks=False, layers=1, collides_with=4294967295, max_slope=1.0, tag=None, owner=None, down='bottom')"
    )]
    #[allow(clippy::too_many_arguments)]
    fn add_actor(
        &self,
        rect: Arg<'_, '_>,
        blocks: Option<Arg<'_, '_>>,
        layers: Option<Arg<'_, '_>>,
        collides_with: Option<Arg<'_, '_>>,
        max_slope: Option<Arg<'_, '_>>,
        tag: Option<Arg<'_, '_>>,
        owner: Option<Arg<'_, '_>>,
        down: Option<Arg<'_, '_>>,
    ) -> PyResult<Body> {
        let actor = match rect.cast_exact::<Circle>() {
            Ok(circle) => Actor::circle(circle.get().0),
            Err(_) => Actor::new(values::rect(rect, "rect")?),
        };
        let actor = actor.blocks(values::flag(blocks)?);
        let actor = with(actor, layer_bits(layers, "layers")?, Actor::layers);
        let actor = with(actor, layer_bits(collides_with, "collides_with")?, Actor::collides_with);
        let actor =
            with(actor, max_slope.map(|slope| number(slope, "max_slope")).transpose()?, Actor::max_slope);
        let actor = with(actor, owner.map(|owner| Body::read(owner, "owner")).transpose()?, Actor::owner);
        let actor = with(actor, down.map(|side| Side::read(side, "down")).transpose()?, Actor::down);
        self.add(rect.py(), tag, |world| world.add_actor(actor))
    }

    /// Sets the side of an actor that gravity pulls: "bottom", "top", "left" or "right".
    ///
    /// Its floors, ceilings and steps, what it rides on and drops through, and the default anchor of `resize` follow
    /// that. Moves, normals and `touching` stay in the screen's axes.
    fn set_down(&self, py: Python<'_>, actor: Arg<'_, '_>, side: Arg<'_, '_>) -> PyResult<()> {
        let (actor, side) = (Body::read(actor, "actor")?, Side::read(side, "side")?);
        self.edit(py, |world| world.set_down(actor, side))
    }

    /// Removes a body and the sensors on it, and says whether it was there.
    ///
    /// Its unread events are kept, and its overlaps end with an "exit".
    fn remove(&self, py: Python<'_>, body: Arg<'_, '_>) -> PyResult<bool> {
        let (body, mut released) = (Body::read(body, "body")?, Vec::new());
        self.edit(
            py,
            |world| Ok(world.remove_with(body, |gone| released.extend(self.tags().set(gone, None)))),
        )
    }

    /// Gives a body a new tag, which its unread events then have too. None takes its tag away.
    #[pyo3(signature = (body, tag))]
    fn set_tag(&self, py: Python<'_>, body: Arg<'_, '_>, tag: Option<Arg<'_, '_>>) -> PyResult<()> {
        let (body, tag) = (Body::read(body, "body")?, tag.map(|tag| tag.clone().unbind()));
        // Setting the library's tag forgets the text that it was loaded from.
        self.edit(py, |world| world.set_tag(body, 0).map(|()| self.tags().set(body, tag))).map(drop)
    }

    /// Puts the corner of a body's box at (x, y), whatever is there or in between.
    ///
    /// One vector may stand for x and y.
    #[pyo3(signature = (body, x, y=None))]
    fn move_to(&self, py: Python<'_>, body: Arg<'_, '_>, x: Arg<'_, '_>, y: Given<'_, '_>) -> PyResult<()> {
        let (body, corner) = (Body::read(body, "body")?, two_numbers::floats(x, y, ["x", "y"])?);
        self.edit(py, |world| world.move_to(body, corner))
    }

    /// Gives a solid or a sensor a new shape, placed as when it is added.
    ///
    /// It keeps its id, tag, layers and one-way face, and gives only the events of what changed.
    #[pyo3(signature = (body, shape, *, at=None))]
    fn set_shape(&self, body: Arg<'_, '_>, shape: Arg<'_, '_>, at: Option<Arg<'_, '_>>) -> PyResult<()> {
        let (py, body, shape) = (body.py(), Body::read(body, "body")?, placed(shape, "shape", at)?);
        self.edit(py, |world| world.set_shape(body, shape))
    }

    /// Sets the layers that a body is on, or those that an actor or a sensor notices. What is left out stays.
    #[pyo3(signature = (body, layers=None, collides_with=None))]
    fn set_layers(
        &self,
        body: Arg<'_, '_>,
        layers: Option<Arg<'_, '_>>,
        collides_with: Option<Arg<'_, '_>>,
    ) -> PyResult<()> {
        let (py, body) = (body.py(), Body::read(body, "body")?);
        let (layers, noticed) = (layer_bits(layers, "layers")?, layer_bits(collides_with, "collides_with")?);
        self.edit(py, |world| {
            // The call that a wrong kind of body can fail goes first, so that an error changes nothing.
            noticed.map_or(Ok(()), |noticed| world.set_collides_with(body, noticed))?;
            world.set_layers(body, layers.map_or_else(|| world.layers(body), Ok)?)
        })
    }

    /// Gives a box a new size. Returns False, and changes nothing, if an actor has no room.
    ///
    /// `anchor` is the point that stays: "center", a side such as "bottom", a corner such as "top_left", or the side
    /// that is "down".
    /// One vector may stand for w and h.
    #[pyo3(signature = (body, w, h=None, anchor=None), text_signature = "($self, body, w, h=None, anchor='down')")]
    fn resize(
        &self,
        body: Arg<'_, '_>,
        w: Arg<'_, '_>,
        h: Given<'_, '_>,
        anchor: Option<Arg<'_, '_>>,
    ) -> PyResult<bool> {
        let (py, body) = (body.py(), Body::read(body, "body")?);
        let (h, anchor) = two_numbers::then_word(h, anchor);
        let (size, anchor) =
            (two_numbers::floats(w, h, ["w", "h"])?, Anchor::read_or_default(anchor, "anchor")?);
        self.edit(py, |world| world.resize(body, size, anchor))
    }
}
