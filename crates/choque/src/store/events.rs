//! Actors entering and leaving sensors.

use smallvec::SmallVec;

use super::overlaps::{Pair, State};
use super::{Store, UndoLog, of_kind};
use crate::body::{Body, Kind};
use crate::paged::unshared;

/// Whether an overlap began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum EventKind {
    /// It began.
    Enter,
    /// It ended.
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
    /// Whether it entered or left.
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
            let tags =
                pair.map(|body| self.overlaps.departed.get(&body).copied().unwrap_or_else(|| self.tag(body)));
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
        if !(met.is_empty() && self.overlaps.is_none_inside()) {
            self.update_overlaps(body, &met, undo);
        }
    }

    /// Notes that a body has just overlapped those in `met`, if only in passing, and no others.
    pub(super) fn update_overlaps(&mut self, body: Body, met: &[Body], mut undo: Option<&mut UndoLog>) {
        for other in self.overlaps.inside_with(body).into_iter().chain(met.iter().copied()) {
            let pair = self.pair_of(body, other);
            let (old, is_inside) = (self.overlaps.get(pair), self.senses(pair));
            let entered = State::entering(old);
            let new = Some(if is_inside { entered } else { entered.leaving() });
            if new != old {
                undo.iter_mut().for_each(|undo| undo.pairs.push((pair, old)));
                unshared(&mut self.overlaps).set(pair, new);
            }
        }
    }

    /// A removed body leaves only the exits that answer an `Enter` already read, and its tag for those.
    pub(super) fn end_overlaps(&mut self, body: Body) {
        let tag = self.tag(body);
        for pair in self.overlaps.pairs_of(body) {
            let overlaps = unshared(&mut self.overlaps);
            let is_owed = overlaps.get(pair).is_some_and(State::was_reported);
            overlaps.set(pair, is_owed.then_some(State::Left));
            overlaps.departed.extend(is_owed.then_some((body, tag)));
        }
    }

    fn pair_of(&self, a: Body, b: Body) -> Pair {
        if self[a].kind == Kind::Sensor { [a, b] } else { [b, a] }
    }

    fn senses(&self, [sensor, actor]: Pair) -> bool {
        self.body(actor).notices(self.body(sensor)) && self[sensor].overlaps(&self[actor])
    }
}
