//! Taking back the moves of a bulk call that fails halfway.

use super::Store;
use super::overlaps::{Pair, State};
use crate::body::Body;
use crate::exact::Bounds;
use crate::exact::units::Carry;
use crate::paged::unshared;

/// What each commit replaced, oldest first.
#[derive(Default)]
pub(crate) struct UndoLog {
    places: Vec<(Body, Bounds, Carry)>,
    pairs: Vec<(Pair, Option<State>)>,
}

impl UndoLog {
    /// Notes all that a [`commit`](Store::commit) of this body and these sensors can change.
    pub(crate) fn note(&mut self, store: &Store, body: Body, sensors: &[Body]) {
        self.places.push((body, store[body].bounds(), store[body].carry));
        for other in store.overlaps.inside_with(body).into_iter().chain(sensors.iter().copied()) {
            let pair = store.pair_of(body, other);
            self.pairs.push((pair, store.overlaps.get(pair)));
        }
    }

    pub(crate) fn undo(self, store: &mut Store) {
        self.places.into_iter().rev().for_each(|(body, bounds, carry)| store.place(body, bounds, carry));
        self.pairs.into_iter().rev().for_each(|(pair, state)| unshared(&mut store.overlaps).set(pair, state));
    }
}
