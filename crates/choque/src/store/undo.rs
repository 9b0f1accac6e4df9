//! Taking back the moves of a bulk call that fails halfway.

use super::Store;
use super::overlaps::{Pair, State};
use crate::body::Body;
use crate::exact::Bounds;
use crate::exact::units::Remainder;
use crate::paged::unshared;

/// The places and overlap states that moves replaced, oldest first.
#[derive(Default)]
pub(crate) struct UndoLog {
    places: Vec<(Body, Bounds, Remainder)>,
    pub(super) pairs: Vec<(Pair, Option<State>)>,
}

impl UndoLog {
    /// Notes where a body is, before it is placed.
    pub(super) fn note(&mut self, store: &Store, body: Body) {
        self.places.push((body, store[body].bounds(), store[body].remainder));
    }

    pub(crate) fn undo(self, store: &mut Store) {
        self.places
            .into_iter()
            .rev()
            .for_each(|(body, bounds, remainder)| store.place(body, bounds, remainder));
        self.pairs.into_iter().rev().for_each(|(pair, state)| unshared(&mut store.overlaps).set(pair, state));
    }

    /// Takes back only the events of the pairs with a riding sensor.
    pub(super) fn undo_riding_pairs(self, store: &mut Store) {
        for (pair, state) in self.pairs.into_iter().rev() {
            if store.is_riding(pair) {
                unshared(&mut store.overlaps).set(pair, state);
            }
        }
    }
}
