//! Adding, changing and removing bodies. Only `resize` looks at what is in the way.

use std::sync::Arc;

use super::Record;
use crate::exact::units::{self, Carry, RANGE};
use crate::exact::{Bounds, Point};
use crate::index::{Sighting, Wanted};
use crate::{Actor, Body, Error, Kind, Rect, Result, Sensor, Solid, Vector, World};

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
    /// The middle of the bottom, as in a crouch.
    #[default]
    Bottom,
    /// The bottom-right corner.
    BottomRight,
}

impl Anchor {
    /// From the corner of a box of this size. Rounding each size apart makes a resize and its undoing exact.
    fn offset(self, size: Point) -> Point {
        Point::new(size.x * (self as i64 % 3) / 2, size.y * (self as i64 / 3) / 2)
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
        Ok(self.add(sensor.labels.tag, sensor.into_record()?))
    }

    /// Adds an [`Actor`], or a bare box as one. If it is inside something, its first move frees it.
    pub fn add_actor(&mut self, actor: impl Into<Actor>) -> Result<Body> {
        let actor = actor.into();
        Ok(self.add(actor.labels.tag, actor.into_record()?))
    }

    fn add(&mut self, tag: u64, record: Record) -> Body {
        let (extent, role) = (record.extent(), record.role());

        let body = Body(self.records.insert(record));
        if tag != self.tag_of(body) {
            self.tags.resize(self.tags.len().max(body.slot() + 1), 0);
            self.tags[body.slot()] = tag;
        }
        self.index.insert(body, extent, role);
        self.review_overlaps(body);
        body
    }

    /// Removes a body. Its id is an error from then on.
    pub fn remove(&mut self, body: Body) -> Result<()> {
        self.record(body)?;
        self.overlaps.forget(body);
        self.index.remove(body);
        self.records.remove(body.0);

        Ok(())
    }

    /// Puts the corner of a body's [`rect`](Self::rect) at `corner`, whatever is there or in between.
    pub fn move_to(&mut self, body: Body, corner: impl Vector) -> Result<()> {
        let record = self.record(body)?;
        let by = units::point("the position", corner)? - record.bounds().min;
        units::within(body, record.extent().shifted(by), RANGE)?;
        self.place(body, record.bounds().shifted(by), Carry::default());
        self.review_overlaps(body);
        Ok(())
    }

    /// Sets a tile's id, or a mask's pixel, which any id but 0 makes solid.
    pub fn set_tile(&mut self, body: Body, col: i32, row: i32, id: u32) -> Result<()> {
        let unchanged = self.tile(body, col, row)? == id;
        if let Some(figure) = self.records[body.0].figure.as_mut().filter(|_| !unchanged) {
            Arc::make_mut(figure).set_cell(col, row, id)?;
            self.review_overlaps(body);
        }
        Ok(())
    }

    /// Sets the layers that a body is on.
    pub fn set_layers(&mut self, body: Body, layers: u32) -> Result<()> {
        self.record(body)?;
        self.records[body.0].layers = layers;
        self.refile(body, Point::ZERO);
        self.review_overlaps(body);
        Ok(())
    }

    /// Sets the layers whose bodies an actor notices.
    pub fn set_collides_with(&mut self, actor: Body, layers: u32) -> Result<()> {
        self.record_of_kind(actor, Kind::Actor)?;
        self.records[actor.0].collides_with = layers;
        self.review_overlaps(actor);
        Ok(())
    }

    /// Gives a box a new width and height. Returns false, and changes nothing, if an actor has no room.
    pub fn resize(&mut self, body: Body, size: impl Vector, anchor: Anchor) -> Result<bool> {
        let record = self.record(body)?;
        if record.figure.is_some() {
            return Err(Error::invalid(body, "it is not a box; only boxes can be resized"));
        }
        let (old, (w, h)) = (record.bounds(), size.xy());
        let round = if record.kind == Kind::Actor { units::mover } else { units::edges };
        let size = round("the new size", Rect::new(0.0, 0.0, w, h))?.size();
        let new = Bounds::sized(old.min + anchor.offset(old.size()) - anchor.offset(size), size);
        if record.kind == Kind::Actor && !old.contains(new) && !self.has_room(body, new) {
            return Ok(false);
        }
        self.records[body.0].set_bounds(units::within(body, new, RANGE)?);
        self.refile(body, Point::ZERO);
        self.review_overlaps(body);
        Ok(true)
    }

    fn has_room(&self, actor: Body, rect: Bounds) -> bool {
        let mut free = self.bounds.contains(rect);
        self.index.scan_area(rect, Wanted::ALL, |Sighting { body, .. }| {
            let other = &self.records[body.0];
            if free && body != actor && other.blocks && self.records[actor.0].notices(other) {
                free = !other.any_part(rect, |part| part.one_way.is_none() && part.overlaps_box(rect));
            }
        });
        free
    }

    /// Enters a body in the index afresh, as if it covered all of its way along `delta`.
    pub(crate) fn refile(&mut self, body: Body, delta: Point) {
        let record = &self.records[body.0];
        self.index.remove(body);
        self.index.insert(body, record.extent().swept(delta), record.role());
    }

    /// Stores a body's new box, which is of the same size.
    #[inline(always)]
    pub(crate) fn place(&mut self, body: Body, bounds: Bounds, carry: Carry) {
        let record = &mut self.records[body.0];
        record.carry = carry;
        record.set_bounds(bounds);
        self.index.shift(body, record.extent());
    }
}
