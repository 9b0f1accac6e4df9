//! The members of a call that moves many actors. Those with the same layers are a swarm, which doesn't cross itself.
//!
//! A mover skips the others of its swarm one by one as the index gives them. In a heap that would be quadratic, so
//! once it has cost enough, the swarm is set apart in the index, whose searches then never come to it. It stays so
//! after the call, and the next call has only to check that the same bodies are apart.

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;

use crate::body::Body;
use crate::index::CategoryFilter;
use crate::store::{BodyRef, Record, Store};

/// Setting a swarm apart costs about as much as this many skips for each member.
const SKIPS_A_MEMBER: usize = 32;

pub(crate) struct Crowd<'a> {
    members: &'a [Body],
    /// Each member's index, by slot. The other entries are stale, which `members` shows.
    indices: &'a [u32],
    /// Whether no member is given twice.
    are_distinct: bool,
    stop_at: u32,
    skips_left: Cell<usize>,
    /// The layers of the swarm that was skipped last.
    skipped_layers: Cell<u32>,
    /// The layers on which just members are known to be apart.
    apart: RefCell<SmallVec<[u32; 4]>>,
    any_is_apart: Cell<bool>,
}

impl<'a> Crowd<'a> {
    /// `indices` is kept from call to call, so that a call allocates nothing.
    pub(crate) fn new(members: &'a [Body], stop_at: u32, indices: &'a mut Vec<u32>) -> Self {
        let mut are_distinct = true;
        for (index, member) in (0..).zip(members) {
            if indices.len() <= member.slot() {
                indices.resize((member.slot() + 1).next_power_of_two(), 0);
            }
            // Most games give the same members in every frame.
            if indices[member.slot()] != index {
                let before = std::mem::replace(&mut indices[member.slot()], index);
                are_distinct &= before > index || members[before as usize] != *member;
            }
        }
        let skips_left = Cell::new(Self::allowed_skips(members));
        Self {
            members,
            indices,
            are_distinct,
            stop_at,
            skips_left,
            skipped_layers: Cell::new(0),
            apart: RefCell::default(),
            any_is_apart: Cell::new(false),
        }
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
        let mut swarm: Vec<_> = self.members.iter().copied().filter(is_in_swarm).collect();
        swarm.sort_unstable();
        swarm.dedup();
        store.set_apart(&swarm, layers, |body| swarm.binary_search(&body).is_ok());
        self.note_apart(layers);
        self.skips_left.set(Self::allowed_skips(self.members));
    }

    fn note_apart(&self, layers: u32) {
        self.apart.borrow_mut().push(layers);
        self.any_is_apart.set(true);
    }

    /// Whether the members can be planned together: each is given once, and all notice the same layers.
    pub(crate) fn is_uniform(&self, traits: Traits) -> bool {
        self.are_distinct && traits.noticed[0] == traits.noticed[1]
    }

    /// Whether no member of a uniform crowd can affect another's move. It may set a swarm apart for that.
    pub(crate) fn are_independent(&self, store: &mut Store, traits: Traits) -> bool {
        let (Traits { layers: [common, layers], noticed, .. }, count) = (traits, self.members.len());
        if layers & noticed[0] == 0 {
            return true;
        }
        if common != layers || traits.block[1] || layers & self.stop_at != 0 {
            return false;
        }
        let index = store.index();
        let own = self.members.iter().filter(|&&member| index.is_apart(member)).count();
        let others = index.count_apart(layers) - own;
        // Two crowds on the same layers would otherwise take each other's place in every frame.
        if others > count / 4 {
            return false;
        }
        if own < count || others > 0 {
            store.set_apart(self.members, layers, |body| self.index_of(body).is_some());
        }
        self.note_apart(layers);
        true
    }
}

/// What the members of a call have in common.
#[derive(Clone, Copy)]
pub(crate) struct Traits {
    /// The layers that all are on and that any is on, and the same for those that they notice.
    layers: [u32; 2],
    noticed: [u32; 2],
    /// Whether all block, and whether any does.
    block: [bool; 2],
    pub(super) any_is_round_or_owned: bool,
}

impl Traits {
    pub(crate) const OF_NONE: Self = Self {
        layers: [u32::MAX, 0],
        noticed: [u32::MAX, 0],
        block: [true, false],
        any_is_round_or_owned: false,
    };

    #[inline(always)]
    pub(crate) fn with(self, member: &Record) -> Self {
        let add = |[all, any]: [u32; 2], own: u32| [all & own, any | own];
        Self {
            layers: add(self.layers, member.layers),
            noticed: add(self.noticed, member.collides_with),
            block: [self.block[0] & member.blocks, self.block[1] | member.blocks],
            any_is_round_or_owned: self.any_is_round_or_owned | member.is_circle | member.link.is_some(),
        }
    }

    /// Whether some members are in each other's way, as is known before any more work.
    pub(crate) fn block_each_other(self) -> bool {
        self.block[1] && self.layers[1] & self.noticed[1] != 0
    }

    pub(crate) fn all_block(self) -> bool {
        self.block[0]
    }
}

/// The index's filter for what a mover may notice.
#[inline(always)]
pub(super) fn noticed_by(mover: BodyRef<'_>, crowd: Option<&Crowd<'_>>) -> CategoryFilter {
    let skips_apart = match crowd {
        Some(crowd) if crowd.any_is_apart.get() && crowd.apart.borrow().contains(&mover.layers) => {
            Some(mover.layers)
        }
        _ => None,
    };
    CategoryFilter { skips_apart, ..CategoryFilter::any_of(mover.collides_with) }
}
