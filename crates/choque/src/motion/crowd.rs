//! The members of a call that moves many actors. Those with the same layers are a swarm, which doesn't cross itself.
//!
//! A mover skips the others of its swarm one by one as the index gives them. In a heap that would be quadratic, so
//! once it has cost enough, the swarm is set apart in the index, whose searches then never come to it.

use std::cell::Cell;

use crate::body::Body;
use crate::index::CategoryFilter;
use crate::store::{BodyRef, Store};

/// Setting a swarm apart and putting it back costs about as much as this many skips for each member.
const SKIPS_A_MEMBER: usize = 32;

pub(crate) struct Crowd<'a> {
    members: &'a [Body],
    /// Each member's index, by slot. The other entries are stale, which `members` shows.
    indices: &'a [u32],
    stop_at: u32,
    skips_left: Cell<usize>,
    /// The layers of the swarm that was skipped last.
    skipped_layers: Cell<u32>,
}

impl<'a> Crowd<'a> {
    /// `indices` is kept from call to call, so that a call allocates nothing.
    pub(crate) fn new(members: &'a [Body], stop_at: u32, indices: &'a mut Vec<u32>) -> Self {
        for (index, member) in (0..).zip(members) {
            if indices.len() <= member.slot() {
                indices.resize((member.slot() + 1).next_power_of_two(), 0);
            }
            indices[member.slot()] = index;
        }
        let skips_left = Cell::new(Self::allowed_skips(members));
        Self { members, indices, stop_at, skips_left, skipped_layers: Cell::new(0) }
    }

    fn allowed_skips(members: &[Body]) -> usize {
        SKIPS_A_MEMBER * members.len()
    }

    /// A member's index in the call; the last, if it is given twice.
    #[inline(always)]
    pub(crate) fn index_of(&self, body: Body) -> Option<u32> {
        self.indices
            .get(body.slot())
            .copied()
            .filter(|&index| self.members.get(index as usize) == Some(&body))
    }

    /// Whether another body is in a member's swarm.
    #[inline(always)]
    pub(super) fn are_swarm(&self, member: BodyRef<'_>, other: BodyRef<'_>) -> bool {
        member.layers == other.layers && self.index_of(other.id).is_some()
    }

    /// Whether another body is in a member's swarm, and can't affect its move. It counts those that are.
    #[inline(always)]
    pub(super) fn skips(&self, member: BodyRef<'_>, other: BodyRef<'_>) -> bool {
        let skips = self.is_skippable(other) && self.are_swarm(member, other);
        if skips {
            self.skips_left.set(self.skips_left.get().saturating_sub(1));
            self.skipped_layers.set(other.layers);
        }
        skips
    }

    #[inline(always)]
    fn is_skippable(&self, member: BodyRef<'_>) -> bool {
        !member.blocks && member.layers & self.stop_at == 0
    }

    /// Whether it is time to [`set_swarm_apart`](Self::set_swarm_apart).
    #[inline(always)]
    pub(crate) fn is_heaped(&self) -> bool {
        self.skips_left.get() == 0
    }

    /// Sets apart the swarm that was skipped last, which is most likely the one that is skipped most.
    #[cold]
    pub(crate) fn set_swarm_apart(&self, store: &mut Store) {
        let layers = self.skipped_layers.get();
        let is_in_swarm =
            |&member: &Body| store[member].layers == layers && self.is_skippable(store.body(member));
        let swarm: Vec<_> = self.members.iter().copied().filter(is_in_swarm).collect();
        store.set_apart(&swarm, layers);
        self.skips_left.set(Self::allowed_skips(self.members));
    }
}

/// The index's filter for what a mover may notice.
#[inline(always)]
pub(super) fn noticed_by(mover: BodyRef<'_>, crowd: Option<&Crowd<'_>>) -> CategoryFilter {
    CategoryFilter { skips_apart: crowd.map(|_| mover.layers), ..CategoryFilter::any_of(mover.collides_with) }
}
