//! The index, which may be late in learning where a crowd has gone. Many frames never search for its members.

use super::slots::Slots;
use crate::body::Body;
use crate::index::Index;
use crate::lazy::Lazy;

#[derive(Clone, Default)]
pub(super) struct LateIndex(Lazy<Contents>);

#[derive(Clone, Default)]
struct Contents {
    index: Index,
    /// The actors that it has in their old places.
    late: Vec<Body>,
}

impl Contents {
    #[inline(never)]
    fn catch_up(&mut self, slots: &Slots) {
        self.late.drain(..).for_each(|actor| self.index.shift(actor, slots[actor].edges));
    }
}

impl LateIndex {
    #[inline(always)]
    pub(super) fn get(&self, slots: &Slots) -> &Index {
        &self.0.get(|contents| contents.catch_up(slots)).index
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, slots: &Slots) -> &mut Index {
        &mut self.0.get_mut(|contents| contents.catch_up(slots)).index
    }

    /// Until [`end_crowd`](Self::end_crowd), it is up to date but for these actors.
    pub(super) fn begin_crowd(&mut self, actors: &[Body], slots: &Slots) {
        let contents = self.0.resume();
        // With no early exit, the comparison is vectorised.
        let differences =
            contents.late.iter().zip(actors).fold(0, |all, (a, b)| all | a.to_bits() ^ b.to_bits());
        if contents.late.len() != actors.len() || differences != 0 {
            contents.catch_up(slots);
            contents.late.extend_from_slice(actors);
        }
    }

    pub(super) fn end_crowd(&mut self) {
        self.0.spoil();
    }
}
