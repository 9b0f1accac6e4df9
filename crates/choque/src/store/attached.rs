//! Sensors that ride on another body.
//!
//! Such a sensor's `link` is its host. It never moves by itself, but stays at an offset from the host's corner.

use smallvec::SmallVec;

use super::{Record, Store};
use crate::body::{Body, Kind};
use crate::exact::units::RANGE;
use crate::exact::{Bounds, Point};

impl Record {
    /// The body that this sensor rides on.
    #[inline]
    pub(crate) fn host(&self) -> Option<Body> {
        self.link.filter(|_| self.kind == Kind::Sensor)
    }

    /// A riding sensor's box, at `offset` from its host. It stops at the limits of the world, if the host goes on
    /// without it.
    pub(super) fn bounds_on(&self, host: &Self, offset: Point) -> Bounds {
        let (bounds, extent) = (self.bounds(), self.extent());
        let corners =
            Bounds::new(RANGE.min + (bounds.min - extent.min), RANGE.max - (extent.max - bounds.min));
        Bounds::sized(corners.nearest(host.bounds().min + offset), bounds.size())
    }
}

impl Store {
    /// The offset of a riding sensor's corner from its host's.
    pub(crate) fn host_offset(&self, sensor: Body) -> Point {
        self.slots.extras(sensor.slot()).host_offset
    }

    /// Sets that offset. The sensor moves there in its next [`edit`](Self::edit).
    pub(crate) fn set_host_offset(&mut self, sensor: Body, offset: Point) {
        self.slots.edit_extras(sensor.slot(), |extras| extras.host_offset = offset);
    }

    #[inline(always)]
    pub(crate) fn has_riding_sensors(&self) -> bool {
        self.riding_sensors > 0
    }

    #[inline(always)]
    pub(super) fn has_sensors(&self, host: Body) -> bool {
        self.attached.get(host.slot()).is_some_and(|sensors| !sensors.is_empty())
    }

    /// The sensors that ride on a body, in order of id.
    #[inline]
    pub(crate) fn sensors_on(&self, host: Body) -> SmallVec<[Body; 4]> {
        self.attached.get(host.slot()).into_iter().flatten().copied().collect()
    }

    pub(super) fn attach(&mut self, body: Body) {
        if let Some(host) = self[body].host() {
            let sensors = self.attached.entry(host.slot());
            sensors.insert(sensors.partition_point(|&other| other < body), body);
            self.riding_sensors += 1;
        }
    }

    pub(super) fn detach(&mut self, body: Body) {
        if let Some(host) = self[body].host() {
            let sensors = self.attached.entry(host.slot());
            sensors.remove(sensors.partition_point(|&other| other < body));
            self.riding_sensors -= 1;
        }
    }

    /// Moves the sensors on a body to its new place. It records no events.
    #[inline(never)]
    pub(super) fn bring_sensors(&mut self, host: Body) {
        for sensor in self.sensors_on(host) {
            let bounds = self[sensor].bounds_on(&self[host], self.host_offset(sensor));
            self.slots[sensor].set_bounds(bounds);
            self.index.get_mut(&self.slots).shift(sensor, self.slots[sensor].extent().packed());
        }
    }
}
