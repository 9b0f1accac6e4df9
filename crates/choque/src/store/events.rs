//! Actors entering and leaving sensors.

use smallvec::SmallVec;

use super::overlaps::{Pair, State};
use super::{Store, UndoLog};
use crate::body::Body;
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

/// An actor, or a riding sensor, entered or left a sensor.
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

    /// The actor, or the riding sensor that was sensed. It may have been removed since.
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
        let mut met = Pairs::new();
        self.scan_pairs(body, self[body].extent(), |pair| {
            met.extend(self.is_overlapping(pair).then_some(pair))
        });
        if self.overlaps.is_inside_any(body) {
            met.extend(self.overlaps.inside_with(body));
        }
        self.update_pairs(&mut met, undo);
    }

    /// Brings the overlaps of a sensor up to date, when its shape has changed only within an area.
    pub(super) fn review_overlaps_in(&mut self, sensor: Body, area: Bounds) {
        let mut changed = Pairs::new();
        self.scan_pairs(sensor, area, |pair| {
            changed.extend((self.is_overlapping(pair) != self.is_inside(pair)).then_some(pair));
        });
        self.update_pairs(&mut changed, None);
    }

    /// The pairs that an actor's move may change: those that it was in, and those with the `sensors` on its way.
    pub(super) fn pairs_on_way(&self, actor: Body, sensors: &[Body]) -> Pairs {
        let met = sensors.iter().map(|&sensor| [sensor, actor]).filter(|&pair| self.can_sense(pair));
        met.chain(self.overlaps.inside_with(actor)).collect()
    }

    #[inline(never)]
    pub(super) fn update_on_way(&mut self, actor: Body, sensors: &[Body], undo: Option<&mut UndoLog>) {
        self.update_pairs(&mut self.pairs_on_way(actor, sensors), undo);
    }

    /// Notes that each of these pairs has just overlapped, and whether it still does. One may be listed twice.
    pub(super) fn update_pairs(&mut self, pairs: &mut [Pair], mut undo: Option<&mut UndoLog>) {
        pairs.sort_unstable();
        for pair in pairs.chunk_by(Pair::eq).map(|same| same[0]) {
            let old = self.overlaps.get(pair);
            let entered = State::entering(old);
            let is_inside = self.can_sense(pair) && self.is_overlapping(pair);
            let new = Some(if is_inside { entered } else { entered.leaving() });
            if new != old {
                undo.iter_mut().for_each(|undo| undo.pairs.push((pair, old)));
                unshared(&mut self.overlaps).set(pair, new);
            }
        }
    }

    /// Ends the overlaps of a body that is being removed. Its tag is kept for the events that name it.
    pub(super) fn end_overlaps(&mut self, body: Body) {
        let pairs = self.overlaps.pairs_of(body);
        if pairs.is_empty() {
            return;
        }
        let (tag, overlaps) = (self.whole_tag(body).clone(), unshared(&mut self.overlaps));
        for pair in pairs {
            let state = overlaps.get(pair).map(State::leaving);
            let is_listed = pair.iter().any(|other| overlaps.departed.contains_key(other));
            overlaps.set(pair, state);
            overlaps.expiring.extend((state == Some(State::Passed) && !is_listed).then_some(pair));
        }
        overlaps.departed.insert(body, tag);
    }

    /// Whether a pair overlapped when it was last looked at.
    pub(super) fn is_inside(&self, pair: Pair) -> bool {
        self.overlaps.get(pair).is_some_and(State::is_inside)
    }

    pub(super) fn is_overlapping(&self, [sensor, sensed]: Pair) -> bool {
        self[sensor].overlaps(&self[sensed])
    }
}

type Pairs = SmallVec<[Pair; 16]>;
