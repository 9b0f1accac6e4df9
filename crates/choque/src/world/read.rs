//! Reading back what a world and its bodies were given.

use super::World;
use crate::body::{Body, Kind};
use crate::boxes::Rect;
use crate::error::Result;
use crate::exact::units::RANGE;
use crate::shape::Shape;
use crate::side::Side;

impl World {
    /// The box that actors can't leave, if the world was given one.
    pub fn bounds(&self) -> Option<Rect> {
        (self.store.bounds() != RANGE).then(|| self.store.bounds().to_rect())
    }

    /// Every body, in order of id.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        self.store.records().map(|(body, _)| body)
    }

    /// Whether a body is in the world. A removed one never is again.
    pub fn contains(&self, body: Body) -> bool {
        self.store.record(body).is_ok()
    }

    /// Whether a body is in the world, or was removed and has an unread event. Once this is false, no result
    /// will name the body again, so what you keep for it can go.
    pub fn remembers(&self, body: Body) -> bool {
        self.store.remembers(body)
    }

    /// A body's box. For tiles or a mask it is the whole grid, and for a circle the square around it.
    pub fn rect(&self, body: Body) -> Result<Rect> {
        Ok(self.store.record(body)?.bounds().to_rect())
    }

    /// The [`rect`](Self::rect) of each body.
    pub fn rects(&self, bodies: &[Body]) -> Result<Vec<Rect>> {
        bodies.iter().map(|&body| self.rect(body)).collect()
    }

    /// A body's shape as it is now, edits included, and where it lies now. A riding sensor's shape is
    /// placed from its host's corner.
    pub fn shape(&self, body: Body) -> Result<Shape> {
        let record = self.store.record(body)?;
        Ok(record.shape(record.host().map_or(record.bounds().min, |_| self.store.host_offset(body))))
    }

    /// The number that a body was tagged with; 0 if none.
    pub fn tag(&self, body: Body) -> Result<u64> {
        self.store.record(body).map(|_| self.store.tag(body))
    }

    /// Whether a body is a solid, an actor or a sensor.
    pub fn kind(&self, body: Body) -> Result<Kind> {
        Ok(self.store.record(body)?.kind)
    }

    /// The layers that a body is on, one for each bit.
    pub fn layers(&self, body: Body) -> Result<u32> {
        Ok(self.store.record(body)?.layers)
    }

    /// The only face through which a body blocks, if it is a one-way solid.
    pub fn one_way(&self, body: Body) -> Result<Option<Side>> {
        Ok(self.store.record(body)?.one_way)
    }

    /// The layers whose bodies an actor notices, or a sensor senses.
    pub fn collides_with(&self, body: Body) -> Result<u32> {
        let kind = if self.kind(body)? == Kind::Sensor { Kind::Sensor } else { Kind::Actor };
        Ok(self.store.record_of_kind(body, kind)?.collides_with)
    }

    /// Whether a sensor senses riding sensors too, as it does once it is given a `collides_with`.
    pub fn senses_sensors(&self, sensor: Body) -> Result<bool> {
        self.store.record_of_kind(sensor, Kind::Sensor).map(|_| self.store.senses_sensors(sensor))
    }

    /// Whether an actor blocks other actors.
    pub fn blocks(&self, actor: Body) -> Result<bool> {
        Ok(self.store.record_of_kind(actor, Kind::Actor)?.blocks)
    }

    /// The steepest surface that is floor to an actor, as rise over run. It was rounded up to 1/65,536, or
    /// from 65,536 on to infinity.
    pub fn max_slope(&self, actor: Body) -> Result<f64> {
        Ok(self.store.record_of_kind(actor, Kind::Actor)?.max_slope.rise_over_run())
    }

    /// The side of an actor that gravity pulls.
    pub fn down(&self, actor: Body) -> Result<Side> {
        self.store.record_of_kind(actor, Kind::Actor).map(|_| self.store.frame(actor).screen(Side::Bottom))
    }

    /// The owner that an actor was given, which may have been removed since.
    pub fn owner(&self, actor: Body) -> Result<Option<Body>> {
        Ok(self.store.record_of_kind(actor, Kind::Actor)?.link)
    }

    /// The body that a sensor rides on.
    pub fn on(&self, sensor: Body) -> Result<Option<Body>> {
        Ok(self.store.record_of_kind(sensor, Kind::Sensor)?.host())
    }

    /// The sensors that ride on a body, in order of id. They go when it is removed.
    pub fn sensors_on(&self, body: Body) -> Result<Vec<Body>> {
        self.store.record(body).map(|_| self.store.sensors_on(body).into_vec())
    }
}
