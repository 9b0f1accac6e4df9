//! The sensors and actors that overlap now, or that the caller has yet to hear of.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use smallvec::SmallVec;

use super::Tag;
use crate::body::Body;
use crate::digest::Digest;
use crate::paged::Paged;

/// A sensor, and the actor or riding sensor that it senses. Two sensors that sense each other are two pairs.
pub(super) type Pair = [Body; 2];

/// The most pairs that are kept in `Overlaps::expiring`. Each has two events.
pub(super) const MOST_EXPIRING: usize = 2048;

/// What a pair has done since events were last read. A pair that has stayed apart has no state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum State {
    /// The pair overlapped at the last read, and has ever since.
    Inside,
    /// The pair was apart at the last read, and overlaps now.
    Entered,
    /// The pair was apart at the last read, has overlapped since, and is apart now.
    Passed,
    /// The pair overlapped at the last read, and is apart now.
    Left,
    /// The pair overlapped at the last read, has been apart since, and overlaps now.
    Returned,
}

impl State {
    pub(super) const ALL: [Self; 5] = [Self::Inside, Self::Entered, Self::Passed, Self::Left, Self::Returned];

    pub(super) fn is_inside(self) -> bool {
        matches!(self, Self::Inside | Self::Entered | Self::Returned)
    }

    /// Whether the last event that the caller read for the pair was `Enter`.
    pub(super) fn was_reported(self) -> bool {
        matches!(self, Self::Inside | Self::Left | Self::Returned)
    }

    pub(super) fn entering(state: Option<Self>) -> Self {
        match state {
            None | Some(Self::Passed) => Self::Entered,
            Some(Self::Left) => Self::Returned,
            Some(inside) => inside,
        }
    }

    pub(super) fn leaving(self) -> Self {
        if self.was_reported() { Self::Left } else { Self::Passed }
    }
}

/// The state of each pair. A pair takes one entry, however often it parts and meets.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Overlaps {
    states: BTreeMap<Pair, State>,
    /// Each pair of `states` under both its bodies, so that one body's pairs are a range.
    partners: ByBody,
    /// The same, for the pairs that overlap now.
    inside: ByBody,
    /// The number of pairs in `inside` for each body, by slot, so that a body with none needs no search.
    inside_counts: Paged<u32>,
    /// Those of `states` that have an event to be read.
    unread: BTreeMap<Pair, State>,
    /// The sum of the digests of the pairs that overlap now.
    digest: u64,
    /// The removed bodies that an unread event names, with their tags.
    pub(super) departed: BTreeMap<Body, Tag>,
    /// The pairs with a removed body whose `Enter` is unread, oldest first. Dropping one leaves no overlap open.
    pub(super) expiring: VecDeque<Pair>,
}

type ByBody = BTreeSet<(Body, Pair)>;

impl Overlaps {
    pub(super) fn get(&self, pair: Pair) -> Option<State> {
        self.states.get(&pair).copied()
    }

    pub(super) fn set(&mut self, pair: Pair, new: Option<State>) {
        let old = match new {
            Some(state) => self.states.insert(pair, state),
            None => self.states.remove(&pair),
        };
        let under_both = pair.map(|body| (body, pair));
        let [was_inside, is_inside] = [old, new].map(|state| state.is_some_and(State::is_inside));
        if old.is_some() != new.is_some() {
            include(&mut self.partners, &under_both, new.is_some());
        }
        if was_inside != is_inside {
            include(&mut self.inside, &under_both, is_inside);
            pair.iter()
                .for_each(|body| self.inside_counts.count(body.slot(), if is_inside { 1 } else { -1 }));
            let digest = Digest::default().words(pair.map(Body::to_bits)).finish();
            self.digest = self.digest.wrapping_add(if is_inside { digest } else { digest.wrapping_neg() });
        }
        match new.filter(|&state| state != State::Inside) {
            Some(state) => self.unread.insert(pair, state),
            None => self.unread.remove(&pair),
        };
    }

    pub(super) fn all(&self) -> impl ExactSizeIterator<Item = (Pair, State)> {
        self.states.iter().map(|(&pair, &state)| (pair, state))
    }

    pub(super) fn unread(&self) -> impl Iterator<Item = (Pair, State)> {
        self.unread.iter().map(|(&pair, &state)| (pair, state))
    }

    pub(super) fn mark_read(&mut self) {
        while let Some((&pair, state)) = self.unread.first_key_value() {
            self.set(pair, state.is_inside().then_some(State::Inside));
        }
        self.departed.clear();
        self.expiring.clear();
    }

    /// Drops the oldest expiring pairs beyond the limit, and gives each removed body that no event names any more.
    pub(super) fn expire(&mut self, forget: &mut dyn FnMut(Body)) {
        while self.expiring.len() > MOST_EXPIRING
            && let Some(pair) = self.expiring.pop_front()
        {
            self.set(pair, None);
            for body in pair {
                if pairs_under(body, &self.partners).next().is_none() && self.departed.remove(&body).is_some()
                {
                    forget(body);
                }
            }
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.states.is_empty()
    }

    #[inline]
    pub(super) fn is_inside_any(&self, body: Body) -> bool {
        self.inside_counts.is_counted(body.slot())
    }

    /// A body's pairs that overlap now, in order.
    pub(super) fn inside_with(&self, body: Body) -> impl Iterator<Item = Pair> {
        pairs_under(body, &self.inside)
    }

    pub(super) fn pairs_of(&self, body: Body) -> SmallVec<[Pair; 4]> {
        pairs_under(body, &self.partners).collect()
    }

    pub(super) fn digest(&self) -> u64 {
        self.digest
    }
}

fn pairs_under(body: Body, pairs: &ByBody) -> impl Iterator<Item = Pair> {
    pairs.range((body, [Body::FIRST; 2])..=(body, [Body::NOBODY; 2])).map(|entry| entry.1)
}

fn include<T: Ord + Copy>(set: &mut BTreeSet<T>, items: &[T], included: bool) {
    for item in items {
        _ = if included { set.insert(*item) } else { set.remove(item) };
    }
}
