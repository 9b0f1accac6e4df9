//! Actors entering and leaving sensors.

use std::collections::{BTreeMap, BTreeSet};

use smallvec::SmallVec;

use crate::index::Wanted;
use crate::{Body, Kind, World};

/// Whether an overlap began or ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// It began.
    Enter,
    /// It ended.
    Exit,
}

/// An actor entered or left a sensor that it notices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A sensor and an actor.
type Pair = [Body; 2];

#[derive(Clone, Copy)]
struct State {
    /// Whether the last that the caller heard of the pair was `Enter`.
    reported: bool,
    inside: bool,
    tags: [u64; 2],
}

/// The pairs that overlap now, or that the caller has yet to hear of. However often a pair parts and
/// meets, it takes one entry.
#[derive(Clone, Default)]
pub(crate) struct Overlaps {
    states: BTreeMap<Pair, State>,
    /// Each pair of `states` both ways round, to find a body's.
    partners: BTreeSet<[Body; 2]>,
    /// The same for those that overlap now.
    inside: BTreeSet<[Body; 2]>,
    unread: BTreeSet<Pair>,
}

fn partners_of(body: Body, pairs: &BTreeSet<[Body; 2]>) -> SmallVec<[Body; 8]> {
    pairs.range([body, Body::from_bits(1)]..=[body, Body::nobody()]).map(|pair| pair[1]).collect()
}

fn link(pairs: &mut BTreeSet<[Body; 2]>, [a, b]: Pair, linked: bool) {
    for pair in [[a, b], [b, a]] {
        if linked {
            pairs.insert(pair)
        } else {
            pairs.remove(&pair)
        };
    }
}

impl Overlaps {
    fn set(&mut self, pair: Pair, tags: [u64; 2], inside: bool) {
        let state = self.states.entry(pair).or_insert(State { reported: false, inside: !inside, tags });
        if std::mem::replace(&mut state.inside, inside) != inside {
            link(&mut self.partners, pair, true);
            link(&mut self.inside, pair, inside);
            self.unread.insert(pair);
        }
    }

    /// A removed body leaves only the exits that answer an `Enter` already read.
    pub(super) fn forget(&mut self, body: Body) {
        for other in partners_of(body, &self.partners) {
            let pair = if self.states.contains_key(&[body, other]) { [body, other] } else { [other, body] };
            let state = self.states[&pair];
            self.set(pair, state.tags, false);
            if !state.reported {
                self.drop_pair(pair);
            }
        }
    }

    fn drop_pair(&mut self, pair: Pair) {
        self.states.remove(&pair);
        self.unread.remove(&pair);
        link(&mut self.partners, pair, false);
    }
}

impl World {
    /// What happened between sensors and actors since the last call, ordered by sensor and then actor.
    ///
    /// A pair's events alternate, and it has at most one of each kind in a call: a sensor that was passed
    /// through gives `Enter` then `Exit`, and one that was left and met again gives `Exit` then `Enter`.
    /// Removing either body gives `Exit` if `Enter` was read, and otherwise nothing.
    pub fn events(&mut self) -> Vec<Event> {
        let events = self.peek_events().collect();
        while let Some(pair) = self.overlaps.unread.pop_first() {
            match self.overlaps.states.get_mut(&pair) {
                Some(state) if state.inside => state.reported = true,
                _ => self.overlaps.drop_pair(pair),
            }
        }
        events
    }

    /// What [`events`](Self::events) would give, left unread.
    pub fn peek_events(&self) -> impl Iterator<Item = Event> {
        use EventKind::{Enter, Exit};
        self.overlaps.unread.iter().flat_map(|&pair| {
            let State { reported, inside, tags } = self.overlaps.states[&pair];
            let kinds: &[_] = match (reported, inside) {
                (false, true) => &[Enter],
                (false, false) => &[Enter, Exit],
                (true, false) => &[Exit],
                (true, true) => &[Exit, Enter],
            };
            kinds.iter().map(move |&kind| Event { kind, pair, tags })
        })
    }

    /// Brings the overlaps of an edited body up to date.
    pub(super) fn review_overlaps(&mut self, body: Body) {
        let record = &self.records[body.0];
        let partner = match record.kind {
            Kind::Actor => Kind::Sensor,
            Kind::Sensor => Kind::Actor,
            Kind::Solid => return,
        };
        let mut met = SmallVec::<[Body; 8]>::new();
        self.index.scan_area(record.extent(), Wanted::kind(partner), |other| {
            met.extend(self.senses(self.pair_of(body, other.body)).then_some(other.body));
        });
        self.note_meetings(body, &met);
    }

    /// Notes that a body has just overlapped those in `met`, if only in passing, and no others.
    #[inline]
    pub(crate) fn note_meetings(&mut self, body: Body, met: &[Body]) {
        if !(met.is_empty() && self.overlaps.inside.is_empty()) {
            self.update_overlaps(body, met);
        }
    }

    fn update_overlaps(&mut self, body: Body, met: &[Body]) {
        let before = partners_of(body, &self.overlaps.inside);
        for &other in met.iter().chain(&before) {
            let pair = self.pair_of(body, other);
            let (tags, inside) = (pair.map(|body| self.tag_of(body)), self.senses(pair));
            if !inside && before.binary_search(&other).is_err() {
                self.overlaps.set(pair, tags, true);
            }
            self.overlaps.set(pair, tags, inside);
        }
    }

    fn pair_of(&self, a: Body, b: Body) -> Pair {
        if self.records[a.0].kind == Kind::Sensor { [a, b] } else { [b, a] }
    }

    fn senses(&self, pair: Pair) -> bool {
        let [sensor, actor] = pair.map(|body| &self.records[body.0]);
        actor.notices(sensor) && sensor.overlaps_box(actor.bounds())
    }
}
