//! How far a body has been turned. Its shape is always made anew from the first one, so turns add up no rounding.

use std::sync::Arc;

use super::{Record, Store};
use crate::angle::Angle;
use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units::{self, REACH};
use crate::exact::{Bounds, Point};

#[derive(Clone)]
pub(crate) struct Pose {
    /// The shape that the body was given, with its corner at the origin.
    pub(super) unturned: Record,
    pub(super) degrees: f64,
    /// Where the middle of that shape's box is now, in pixels from the corner of the body's box.
    pub(super) center: (f64, f64),
}

impl Pose {
    /// The centre of the body's first box, when its box now starts at `corner`.
    pub(crate) fn center(&self, corner: Point) -> (f64, f64) {
        let (x, y) = corner.to_pixels();
        (x + self.center.0, y + self.center.1)
    }

    /// The shape and the pose of a body whose box starts at `corner`, once it has turned about a point.
    pub(crate) fn turned(&self, corner: Point, degrees: f64, about: (f64, f64)) -> Result<(Record, Self)> {
        let (center, degrees) =
            (Angle::new(degrees).carry(self.center(corner), about, about), (self.degrees + degrees) % 360.0);
        let (shape, middle) = (self.unturned.shape(Point::ZERO), self.unturned.bounds().centre_in_pixels());
        let record = Record::of_shape(Kind::Sensor, shape.turned(Angle::new(degrees), middle, center)?)?;
        let (x, y) = record.bounds().min.to_pixels();
        Ok((record, Self { unturned: self.unturned.clone(), degrees, center: (center.0 - x, center.1 - y) }))
    }

    pub(super) fn numbers(&self) -> [f64; 3] {
        [self.degrees, self.center.0, self.center.1]
    }

    /// Whether turns could have given it.
    pub(super) fn is_possible(&self) -> bool {
        let is_near = |length: f64| length.abs() <= units::to_pixels(REACH.max.x);
        let Record { kind, link, .. } = self.unturned;
        (kind, link, self.unturned.bounds().min) == (Kind::Sensor, None, Point::ZERO)
            && !self.unturned.has_cells()
            && self.degrees.abs() < 360.0
            && is_near(self.center.0)
            && is_near(self.center.1)
    }
}

impl Store {
    /// The pose of a body that may be turned.
    pub(crate) fn pose(&self, body: Body) -> Result<Pose> {
        let record = self.record(body)?;
        if record.kind == Kind::Actor {
            return Err(Error::invalid(body, "it is an actor, which stays upright; turn a sensor on it"));
        }
        if record.has_cells() {
            return Err(Error::invalid(
                body,
                "tiles and masks can't turn; use a polygon, or set_shape with a rotated mask",
            ));
        }
        Ok(self.slots.extras(body.slot()).pose.as_deref().cloned().unwrap_or_else(|| {
            let mut unturned = Record::new(Kind::Sensor);
            unturned.take_shape(record.clone());
            unturned.set_bounds(Bounds::sized(Point::ZERO, record.bounds().size()));
            Pose { center: unturned.bounds().centre_in_pixels(), unturned, degrees: 0.0 }
        }))
    }

    /// With `None`, the body's next turn starts from the shape that it then has.
    pub(crate) fn set_pose(&mut self, body: Body, pose: Option<Pose>) {
        self.slots.edit_extras(body.slot(), |extras| extras.pose = pose.map(Arc::new));
    }
}
