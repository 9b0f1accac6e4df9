//! The index, which may be late in learning where a crowd has gone. Many frames never search for its members.

use super::slots::Slots;
use crate::body::Body;
use crate::index::Index;
use crate::lazy::Lazy;

#[derive(Clone, Default)]
pub(super) struct LateIndex {
    contents: Lazy<Contents>,
    /// Whether a crowd is being moved. Then no other body is.
    has_crowd: bool,
}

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
        &self.contents.get(|contents| contents.catch_up(slots)).index
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, slots: &Slots) -> &mut Index {
        &mut self.contents.get_mut(|contents| contents.catch_up(slots)).index
    }

    /// Until [`end_crowd`](Self::end_crowd), it is up to date but for these actors.
    pub(super) fn begin_crowd(&mut self, actors: &[Body], slots: &Slots) {
        self.has_crowd = true;
        let contents = self.contents.resume();
        // With no early exit, the comparison is vectorised.
        let differences =
            contents.late.iter().zip(actors).fold(0, |all, (a, b)| all | a.to_bits() ^ b.to_bits());
        if contents.late.len() != actors.len() || differences != 0 {
            contents.catch_up(slots);
            contents.late.extend_from_slice(actors);
        }
    }

    pub(super) fn end_crowd(&mut self) {
        self.has_crowd = false;
        self.contents.spoil();
    }

    /// Notes where an actor has gone, unless that is left for later.
    #[inline(always)]
    pub(super) fn shift(&mut self, actor: Body, edges: [i32; 4], slots: &Slots) {
        if !self.has_crowd {
            self.get_mut(slots).shift(actor, edges);
        }
    }
}
