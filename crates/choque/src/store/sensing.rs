//! Which bodies a sensor can sense.

use super::overlaps::Pair;
use super::{Store, of_kind};
use crate::body::{Body, Kind};
use crate::exact::{Bounds, Point};
use crate::index::CategoryFilter;

impl Store {
    /// Whether a body is a sensor that was given a `collides_with`, and so senses riding sensors too.
    pub(crate) fn senses_sensors(&self, body: Body) -> bool {
        self.slots.extras(body.slot()).senses_sensors
    }

    /// Sets the layers that an actor notices, or that a sensor senses.
    pub(crate) fn set_collides_with(&mut self, body: Body, layers: u32) {
        let is_sensor = self[body].kind == Kind::Sensor;
        self.slots.edit_extras(body.slot(), |extras| extras.senses_sensors = is_sensor);
        self.edit(body, |record| record.collides_with = layers);
    }

    /// Whether the first body gives events for the second, wherever they are.
    pub(super) fn can_sense(&self, pair: Pair) -> bool {
        let [sensor, other] = pair.map(|body| self.body(body));
        if sensor.kind != Kind::Sensor || sensor.collides_with & other.layers == 0 {
            return false;
        }
        match other.host() {
            Some(host) => {
                self.senses_sensors(sensor.id) && !self.are_kin(sensor.host().unwrap_or(sensor.id), host)
            }
            None => other.kind == Kind::Actor && other.notices(sensor),
        }
    }

    /// Whether a solid blocks another body, or a sensor gives events with it.
    pub(crate) fn affects(&self, body: Body, other: Body) -> bool {
        match self[body].kind {
            Kind::Solid => self[other].kind == Kind::Actor && self.body(other).notices(self.body(body)),
            _ => self.can_sense([body, other]) || self.can_sense([other, body]),
        }
    }

    /// Visits each body whose box is in an area, and that a solid or a sensor [`affects`](Self::affects).
    pub(crate) fn scan_affected(&self, body: Body, area: Bounds, mut visit: impl FnMut(Body)) {
        let groups = of_kind(Kind::Actor).groups | of_kind(Kind::Sensor).groups;
        self.index().scan_area(area, CategoryFilter { groups, ..CategoryFilter::ALL }, |other| {
            if other.body != body && self.affects(body, other.body) {
                visit(other.body);
            }
        });
    }

    /// Records the events of a sensor and another body, if the sensor ran into it on a straight way to where it is.
    pub(crate) fn sense_passing(&mut self, sensor: Body, other: Body, way: Point) {
        if way != Point::ZERO && self[sensor].runs_into(&self[other], [-way, Point::ZERO]) {
            let pairs = [[sensor, other], [other, sensor]].into_iter().filter(|&pair| self.can_sense(pair));
            self.update_pairs(&mut pairs.collect::<Vec<_>>(), None);
        }
    }

    /// Whether two hosts are the same, or one owns the other.
    fn are_kin(&self, a: Body, b: Body) -> bool {
        a == b || self[a].link == Some(b) || self[b].link == Some(a)
    }

    /// Visits each pair in which a body senses, or is sensed by, one whose box is in an area.
    pub(super) fn scan_pairs(&self, body: Body, area: Bounds, mut visit: impl FnMut(Pair)) {
        let [actors, sensors] = [Kind::Actor, Kind::Sensor].map(|kind| of_kind(kind).groups);
        let groups = match self[body].kind {
            Kind::Solid => return,
            Kind::Actor => sensors,
            Kind::Sensor if self[body].host().is_some() || self.senses_sensors(body) => actors | sensors,
            Kind::Sensor => actors,
        };
        self.index().scan_area(area, CategoryFilter { groups, ..CategoryFilter::ALL }, |other| {
            let pairs = [[body, other.body], [other.body, body]];
            pairs.into_iter().filter(|&pair| self.can_sense(pair)).for_each(&mut visit);
        });
    }
}
