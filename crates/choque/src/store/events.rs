//! Actors entering and leaving sensors.

use smallvec::SmallVec;

use super::overlaps::{Pair, State};
use super::{Store, UndoLog, of_kind};
use crate::body::{Body, Kind};
use crate::exact::Bounds;
use crate::paged::unshared;

/// Whether an overlap began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EventKind {
    /// The overlap began.
    Enter,
    /// The overlap ended.
    Exit,
}

/// An actor entered or left a sensor that it notices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Event {
    kind: EventKind,
    pair: Pair,
    tags: [u64; 2],
}

impl Event {
    /// Whether the actor entered or left.
    pub fn kind(&self) -> EventKind {
        self.kind
    }

    /// The sensor, which may have been removed since.
    pub fn sensor(&self) -> Body {
        self.pair[0]
    }

    /// The actor, which may have been removed since.
    pub fn actor(&self) -> Body {
        self.pair[1]
    }

    /// The sensor's tag.
    pub fn sensor_tag(&self) -> u64 {
        self.tags[0]
    }

    /// The actor's tag.
    pub fn actor_tag(&self) -> u64 {
        self.tags[1]
    }
}

impl Store {
    pub(crate) fn unread_events(&self) -> impl Iterator<Item = Event> {
        use EventKind::{Enter, Exit};
        self.overlaps.unread().flat_map(|(pair, state)| {
            let kinds: &[_] = match state {
                State::Inside => &[],
                State::Entered => &[Enter],
                State::Passed => &[Enter, Exit],
                State::Left => &[Exit],
                State::Returned => &[Exit, Enter],
            };
            let tags = pair.map(|body| self.whole_tag(body).number());
            kinds.iter().map(move |&kind| Event { kind, pair, tags })
        })
    }

    pub(crate) fn mark_events_read(&mut self) {
        unshared(&mut self.overlaps).mark_read();
    }

    /// Brings the overlaps of an edited body up to date.
    pub(super) fn review_overlaps(&mut self, body: Body, undo: Option<&mut UndoLog>) {
        let partner = match self[body].kind {
            Kind::Actor => Kind::Sensor,
            Kind::Sensor => Kind::Actor,
            Kind::Solid => return,
        };
        let mut met = SmallVec::<[Body; 8]>::new();
        self.index.scan_area(self[body].extent(), of_kind(partner), |other| {
            met.extend(self.senses(self.pair_of(body, other.body)).then_some(other.body));
        });
        if !met.is_empty() || self.overlaps.is_inside_any(body) {
            self.update_overlaps(body, &met, undo);
        }
    }

    /// Brings the overlaps of a sensor up to date, when its shape has changed only within an area.
    pub(super) fn review_overlaps_in(&mut self, sensor: Body, area: Bounds) {
        let mut changed = SmallVec::<[Pair; 8]>::new();
        self.index.scan_area(area, of_kind(Kind::Actor), |actor| {
            let pair = [sensor, actor.body];
            changed.extend(
                (self.senses(pair) != self.overlaps.get(pair).is_some_and(State::is_inside)).then_some(pair),
            );
        });
        changed.into_iter().for_each(|pair| self.update_pair(pair, None));
    }

    /// Notes that a body has just overlapped those in `met`, if only in passing, and no others.
    pub(super) fn update_overlaps(&mut self, body: Body, met: &[Body], mut undo: Option<&mut UndoLog>) {
        let before = self.overlaps.inside_with(body);
        let others = before.iter().chain(met.iter().filter(|other| before.binary_search(other).is_err()));
        others.for_each(|&other| self.update_pair(self.pair_of(body, other), undo.as_deref_mut()));
    }

    /// Notes that a pair has just overlapped, and whether it still does.
    fn update_pair(&mut self, pair: Pair, undo: Option<&mut UndoLog>) {
        let old = self.overlaps.get(pair);
        let entered = State::entering(old);
        let new = Some(if self.senses(pair) { entered } else { entered.leaving() });
        if new != old {
            undo.into_iter().for_each(|undo| undo.pairs.push((pair, old)));
            unshared(&mut self.overlaps).set(pair, new);
        }
    }

    /// Ends the overlaps of a body that is being removed. Only a pair whose `Enter` was read gets an `Exit`, for which
    /// the body's tag is kept.
    pub(super) fn end_overlaps(&mut self, body: Body) {
        let tag = self.whole_tag(body).clone();
        for pair in self.overlaps.pairs_of(body) {
            let overlaps = unshared(&mut self.overlaps);
            let is_owed = overlaps.get(pair).is_some_and(State::was_reported);
            overlaps.set(pair, is_owed.then_some(State::Left));
            overlaps.departed.extend(is_owed.then(|| (body, tag.clone())));
        }
    }

    fn pair_of(&self, a: Body, b: Body) -> Pair {
        if self[a].kind == Kind::Sensor { [a, b] } else { [b, a] }
    }

    fn senses(&self, [sensor, actor]: Pair) -> bool {
        self.body(actor).notices(self.body(sensor)) && self[sensor].overlaps(&self[actor])
    }
}
