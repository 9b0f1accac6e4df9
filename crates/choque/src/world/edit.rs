//! Adding, changing and removing bodies. Only `resize` looks at what is in the way.

use super::World;
use super::spec::{Actor, Sensor, Solid, shape_record};
use crate::body::{Body, Kind};
use crate::boxes::Rect;
use crate::error::{Error, Result};
use crate::exact::units::{self, RANGE, Remainder};
use crate::exact::{Bounds, Frame, Point};
use crate::motion;
use crate::shape::Shape;
use crate::side::Side;
use crate::store::{Record, Tag};
use crate::vector::Vector;

/// The point of a box that stays where it is when the box is resized.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Anchor {
    /// The top-left corner.
    TopLeft,
    /// The middle of the top.
    Top,
    /// The top-right corner.
    TopRight,
    /// The middle of the left side.
    Left,
    /// The middle.
    Center,
    /// The middle of the right side.
    Right,
    /// The bottom-left corner.
    BottomLeft,
    /// The middle of the bottom.
    Bottom,
    /// The bottom-right corner.
    BottomRight,
    /// The middle of the side that is [down](World::down), as in a crouch. For a solid or a sensor it is `Bottom`.
    #[default]
    Down,
}

impl Anchor {
    /// The anchor's offset from the corner of a box of this size. Each size is rounded by itself, so undoing a resize
    /// is exact.
    fn offset(self, size: Point, down: Side) -> Point {
        let halves = match self {
            Self::Down => down.outward() + Point::splat(1),
            _ => Point::new(self as i64 % 3, self as i64 / 3),
        };
        size.zip(halves, |length, halves| length * halves / 2)
    }
}

impl World {
    /// Adds a [`Solid`], or a bare shape as one.
    pub fn add_solid(&mut self, solid: impl Into<Solid>) -> Result<Body> {
        let solid = solid.into();
        Ok(self.add(solid.labels.tag, solid.into_record()?))
    }

    /// Adds a [`Sensor`], or a bare shape as one.
    pub fn add_sensor(&mut self, sensor: impl Into<Sensor>) -> Result<Body> {
        let sensor = sensor.into();
        if let Some(host) = sensor.on
            && self.store.record(host)?.host().is_some()
        {
            return Err(Error::invalid(host, "it rides on another body; put the new sensor on that one"));
        }
        let layers = sensor.collides_with;
        let body = self.add(sensor.labels.tag, sensor.into_record()?);
        layers.inspect(|&layers| self.store_mut().set_collides_with(body, layers));
        Ok(body)
    }

    /// Adds an [`Actor`], or a bare box or circle as one. If it is inside something, its first move frees it,
    /// unless it is [stuck](crate::Move::stuck) in a solid or too deep in another actor.
    pub fn add_actor(&mut self, actor: impl Into<Actor>) -> Result<Body> {
        let actor = actor.into();
        actor.owner.map(|owner| self.store.record(owner)).transpose()?;
        let body = self.add(actor.labels.tag, actor.into_record()?);
        self.set_down(body, actor.down).map(|()| body)
    }

    fn add(&mut self, tag: u64, record: Record) -> Body {
        self.store_mut().add(record, tag)
    }

    /// Removes a body and the sensors on it, and says whether it was there. Removing it twice is no error.
    ///
    /// Its unread [events](Self::events) are kept, and its overlaps end with an `Exit`.
    pub fn remove(&mut self, body: Body) -> Result<bool> {
        Ok(self.remove_with(body, drop))
    }

    /// As [`remove`](Self::remove), for tags that you keep outside the world. `forget` gets each body that the world
    /// stops [remembering](Self::remembers), which may be one that was removed long before.
    pub fn remove_with(&mut self, body: Body, mut forget: impl FnMut(Body)) -> bool {
        let is_there = self.contains(body);
        if is_there {
            self.store_mut().remove(body, &mut forget);
        }
        is_there
    }

    /// Puts the corner of a body's [`rect`](Self::rect) at `corner`, whatever is there or in between.
    pub fn move_to<T>(&mut self, body: Body, corner: impl Vector<T>) -> Result<()> {
        let record = self.store.record(body)?;
        let by = units::point("the position", corner)? - record.bounds().min;
        units::within(body, record.extent().shifted(by), RANGE)?;
        self.set_bounds(body, record.bounds().shifted(by), Remainder::default());
        Ok(())
    }

    /// Gives a solid or a sensor a new shape, placed as when it is added.
    ///
    /// It keeps its id, tag, layers and one-way face, and gives only the events of what changed.
    pub fn set_shape(&mut self, body: Body, shape: impl Into<Shape>) -> Result<()> {
        if self.store.record(body)?.kind == Kind::Actor {
            return Err(Error::invalid(
                body,
                "it is an actor, which keeps its shape; resize it, or put a sensor on it",
            ));
        }
        let new = shape_record(shape.into())?;
        if self.store[body].host().is_some() {
            self.store_mut().set_host_offset(body, new.bounds().min);
        }
        self.store_mut().set_pose(body, None);
        self.store_mut().edit(body, |record| {
            record.take_shape(new);
            record.remainder = Remainder::default();
        });
        Ok(())
    }

    /// Replaces a body's box. A riding sensor keeps its new offset from its host.
    fn set_bounds(&mut self, body: Body, bounds: Bounds, remainder: Remainder) {
        if let Some(host) = self.store[body].host() {
            let offset = bounds.min - self.store[host].bounds().min;
            self.store_mut().set_host_offset(body, offset);
        }
        self.store_mut().edit(body, |record| (record.edges, record.remainder) = (bounds.packed(), remainder));
    }

    /// Gives a body a new tag, which its unread events then have too.
    pub fn set_tag(&mut self, body: Body, tag: u64) -> Result<()> {
        self.store.record(body)?;
        self.store_mut().set_tag(body, Tag::Number(tag));
        Ok(())
    }

    /// Sets the layers that a body is on.
    pub fn set_layers(&mut self, body: Body, layers: u32) -> Result<()> {
        self.store.record(body)?;
        self.store_mut().edit(body, |record| record.layers = layers);
        Ok(())
    }

    /// Sets the layers whose bodies an actor notices, or a [sensor senses](Sensor::collides_with).
    pub fn set_collides_with(&mut self, body: Body, layers: u32) -> Result<()> {
        self.collides_with(body)?;
        self.store_mut().set_collides_with(body, layers);
        Ok(())
    }

    /// Sets the side of an actor that gravity pulls. Its floors, ceilings and steps, what it rides on and drops through,
    /// and the default [`Anchor`] follow that. Moves, normals and [`touching`](Self::touching) stay in the screen's axes.
    pub fn set_down(&mut self, actor: Body, down: Side) -> Result<()> {
        self.store.record_of_kind(actor, Kind::Actor)?;
        self.store_mut().set_frame(actor, Frame::new(down));
        Ok(())
    }

    /// Gives a box a new width and height. Returns false, and changes nothing, if an actor has no room,
    /// or would grow through a one-way face that it rests on.
    pub fn resize<T>(&mut self, body: Body, size: impl Vector<T>, anchor: Anchor) -> Result<bool> {
        let record = self.store.record(body)?;
        if !record.is_box() {
            return Err(Error::invalid(body, "it is not a box; only boxes can be resized"));
        }
        let (old, (w, h)) = (record.bounds(), size.xy());
        let round = if record.kind == Kind::Actor { units::mover } else { units::edges };
        let size = round("the new size", Rect::new(0.0, 0.0, w, h))?.size();
        let down = self.store.frame(body).screen(Side::Bottom);
        let new = Bounds::sized(old.min + anchor.offset(old.size(), down) - anchor.offset(size, down), size);
        if record.kind == Kind::Actor && !old.contains(new) && !motion::has_room(&self.store, body, new) {
            return Ok(false);
        }
        units::within(body, new, RANGE)?;
        self.set_bounds(body, new, record.remainder);
        self.store_mut().set_pose(body, None);
        Ok(true)
    }
}
