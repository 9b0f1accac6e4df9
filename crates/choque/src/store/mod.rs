//! The state of a world. Every change goes through here, which keeps the index and the overlaps in step.

mod attached;
mod checksum;
mod derived;
mod events;
mod late;
mod obstacles;
mod overlaps;
mod pose;
mod record;
mod saved;
mod sensing;
mod slots;
mod sweep;
mod tags;
mod undo;
#[cfg(feature = "validate")]
mod validate;
mod ways;

use smallvec::SmallVec;
use triomphe::Arc;

use self::derived::Derived;
pub use self::events::{Event, EventKind};
use self::late::LateIndex;
use self::overlaps::Overlaps;
pub(crate) use self::pose::Pose;
pub(crate) use self::record::{BodyRef, MaxSlope, Record, blockers_on, of_kind};
use self::slots::Slots;
pub(crate) use self::tags::Tag;
pub(crate) use self::undo::UndoLog;
pub(crate) use self::ways::{Leg, Passage, Ways};
use crate::body::{Body, Kind};
use crate::error::{Error, Result};
use crate::exact::units::Remainder;
use crate::exact::{Bounds, Frame, Point};
use crate::index::{Category, Index};
use crate::paged::{Paged, unshared};

/// A clone shares every page, grid and shape until one of the two changes it.
#[derive(Clone)]
pub(crate) struct Store {
    edges: [i32; 4],
    slots: Slots,
    /// Each body's tag, by slot, up to the last slot that has had one. Keeping tags out of the records lets more of
    /// those fit the cache.
    tags: Paged<Tag>,
    index: LateIndex,
    overlaps: Arc<Overlaps>,
    /// The sensors that ride on each body, by slot, in order of id.
    attached: Paged<SmallVec<[Body; 1]>>,
    riding_sensors: usize,
    derived: Derived,
}

impl Store {
    pub(crate) fn new(bounds: Bounds) -> Self {
        let (slots, tags, index, overlaps, attached, riding_sensors, derived) = Default::default();
        Self { edges: bounds.packed(), slots, tags, index, overlaps, attached, riding_sensors, derived }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::unpack(self.edges)
    }

    /// The world's bounds, as left, top, right and bottom.
    #[inline]
    pub(crate) fn edges(&self) -> &[i32; 4] {
        &self.edges
    }

    #[inline]
    pub(crate) fn index(&self) -> &Index {
        self.index.get(&self.slots)
    }

    #[inline(always)]
    fn index_mut(&mut self) -> &mut Index {
        self.index.get_mut(&self.slots)
    }

    /// As [`Index::set_apart`], for bodies with just these layers.
    pub(crate) fn set_apart(&mut self, bodies: &[Body], layers: u32, is_one: impl Fn(Body) -> bool) {
        self.index_mut().set_apart(bodies, layers, is_one);
    }

    /// Lets these actors be moved by [`move_member`](Self::move_member). Until [`end_crowd`](Self::end_crowd), a search
    /// may find them in their old places.
    pub(crate) fn begin_crowd(&mut self, actors: &[Body]) {
        self.index.begin_crowd(actors, &self.slots);
    }

    /// Moves one of them, which has no sensor on it or near it.
    #[inline(always)]
    pub(crate) fn move_member(&mut self, actor: Body, edges: [i32; 4], remainder: Remainder) {
        let record = &mut self.slots[actor];
        (record.edges, record.remainder) = (edges, remainder);
    }

    pub(crate) fn end_crowd(&mut self) {
        self.index.end_crowd();
    }

    /// Every body, in order of id.
    pub(crate) fn records(&self) -> impl ExactSizeIterator<Item = (Body, &Record)> {
        self.slots.iter()
    }

    #[inline]
    pub(crate) fn record(&self, body: Body) -> Result<&Record> {
        match self.slots.get(body) {
            Some(record) => Ok(record),
            None => Err(Error::UnknownBody(body)),
        }
    }

    /// A body that is known to be in the store.
    #[inline(always)]
    pub(crate) fn body(&self, id: Body) -> BodyRef<'_> {
        BodyRef { id, record: &self[id] }
    }

    #[inline(always)]
    pub(crate) fn record_of_kind(&self, body: Body, needed: Kind) -> Result<&Record> {
        match self.record(body)? {
            record if record.kind == needed => Ok(record),
            record => Err(Error::WrongKind { body, found: record.kind, needed }),
        }
    }

    /// Whether a body is in the store, or an unread event names it.
    pub(crate) fn remembers(&self, body: Body) -> bool {
        self.slots.get(body).is_some() || self.overlaps.departed.contains_key(&body)
    }

    /// Adds a body. A riding sensor's box is given from its host's corner, and is moved to the host.
    pub(crate) fn add(&mut self, mut record: Record, tag: u64) -> Body {
        let (host, corner) = (record.host(), record.bounds().min);
        if let Some(host) = host {
            record.set_bounds(record.bounds_on(&self[host], corner));
        }
        let (extent, category) = (record.extent(), record.category());
        let body = self.slots.insert(record, self.bounds());
        if host.is_some() {
            self.set_host_offset(body, corner);
        }
        self.set_tag(body, Tag::Number(tag));
        self.index_mut().insert(body, extent, category);
        self.outdate(body);
        self.attach(body);
        self.review_overlaps(body, None);
        body
    }

    /// Removes a body, after the sensors on it. `forget` gets each body that the store no longer remembers.
    pub(crate) fn remove(&mut self, body: Body, forget: &mut dyn FnMut(Body)) {
        if self.has_riding_sensors() {
            self.sensors_on(body).into_iter().for_each(|sensor| self.remove(sensor, forget));
            self.detach(body);
        }
        if !self.overlaps.is_empty() {
            self.end_overlaps(body);
        }
        self.set_tag(body, Tag::default());
        self.outdate(body);
        self.index_mut().remove(body);
        self.slots.remove(body);
        if self.remembers(body) { unshared(&mut self.overlaps).expire(forget) } else { forget(body) }
    }

    /// Changes anything about a body but its kind and its link. A riding sensor is then put at its offset from its
    /// host.
    pub(crate) fn edit<T>(&mut self, body: Body, change: impl FnOnce(&mut Record) -> T) -> T {
        self.outdate(body);
        // A late index must catch up while the body still has the size that it is filed under.
        self.index_mut();
        let before = (self[body].extent().size(), self[body].category());
        let result = change(&mut self.slots[body]);
        if let Some(host) = self[body].host() {
            let bounds = self[body].bounds_on(&self[host], self.host_offset(body));
            self.slots[body].set_bounds(bounds);
        }
        self.reindex(body, before);
        self.bring_sensors(body);
        self.sensors_on(body).into_iter().chain([body]).for_each(|body| self.review_overlaps(body, None));
        result
    }

    /// Gives a body the shape of another record, shifted. Its sensors stay where they are, and there are no events,
    /// until [`finish_reshape`](Self::finish_reshape).
    pub(crate) fn reshape(&mut self, body: Body, mut shape: Record, by: Point) {
        let before = (self[body].extent().size(), self[body].category());
        shape.set_bounds(shape.bounds().shifted(by));
        self.outdate(body);
        self.slots[body].take_shape(shape);
        self.reindex(body, before);
    }

    /// Lets a riding sensor ride where it now is, and records a body's events.
    pub(crate) fn finish_reshape(&mut self, body: Body) {
        if let Some(host) = self[body].host() {
            self.set_host_offset(body, self[body].bounds().min - self[host].bounds().min);
        }
        self.review_overlaps(body, None);
    }

    /// Brings the index up to date with a body, whose size and category were as given.
    fn reindex(&mut self, body: Body, before: (Point, Category)) {
        let (extent, category) = (self[body].extent(), self[body].category());
        let index = self.index_mut();
        if (extent.size(), category) != before {
            index.remove(body);
            index.insert(body, extent, category);
        } else if index.bounds(body) != extent {
            index.shift(body, extent.packed());
        }
    }

    /// The frame in which an actor's down is +y.
    #[inline(always)]
    pub(crate) fn frame(&self, actor: Body) -> Frame {
        self.slots.extras(actor.slot()).frame
    }

    /// False if every actor is sure to be upright.
    pub(crate) fn may_have_frames(&self) -> bool {
        self.slots.has_extras()
    }

    pub(crate) fn set_frame(&mut self, actor: Body, frame: Frame) {
        self.slots.edit_extras(actor.slot(), |extras| extras.frame = frame);
    }

    /// Changes the cells of a body's tiles or mask. Its shape changes only within `area`.
    pub(crate) fn edit_cells<T>(
        &mut self,
        body: Body,
        area: Bounds,
        change: impl FnOnce(&mut Record) -> T,
    ) -> T {
        self.outdate(body);
        let result = change(&mut self.slots[body]);
        if self[body].kind == Kind::Sensor {
            self.review_overlaps_in(body, area);
        }
        result
    }

    /// Puts a body, and the sensors on it, where a move has ended. Its box keeps its size.
    #[inline(always)]
    pub(crate) fn place(&mut self, body: Body, bounds: Bounds, remainder: Remainder) {
        self.outdate_if_moved(body, bounds);
        let record = &mut self.slots[body];
        record.remainder = remainder;
        record.set_bounds(bounds);
        let edges = record.extent().packed();
        self.index_mut().shift(body, edges);
        if self.has_sensors(body) {
            self.bring_sensors(body);
        }
    }

    /// A quicker [`pass`](Self::pass), for a call that moves no riding sensor and needs no undo log.
    #[inline(always)]
    pub(crate) fn move_actor(
        &mut self,
        actor: Body,
        edges: [i32; 4],
        remainder: Remainder,
        sensors: &[Body],
    ) {
        self.move_member(actor, edges, remainder);
        self.index.shift(actor, edges, &self.slots);
        self.settle(actor, sensors, None);
    }

    /// Records the sensor events of an actor that was placed. `sensors` are all that it overlapped on the way.
    #[inline(always)]
    fn settle(&mut self, actor: Body, sensors: &[Body], undo: Option<&mut UndoLog>) {
        if !sensors.is_empty() | self.overlaps.is_inside_any(actor) {
            self.update_on_way(actor, sensors, undo);
        }
    }
}

/// The record of a body that is known to be in the store.
impl std::ops::Index<Body> for Store {
    type Output = Record;

    #[inline(always)]
    fn index(&self, body: Body) -> &Record {
        &self.slots[body]
    }
}
