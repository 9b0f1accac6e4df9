//! Which ids are in use, and the record of each.
//!
//! A new body takes the slot that was freed last, or else a new one. That order decides every later id, so
//! it is part of the checksum and of a saved world.
//!
//! A new slot's version starts at a hash of its first body and of the slots before it. So equal calls give equal ids,
//! and an id from an unrelated world names nobody here.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::{Pose, Record};
use crate::body::Body;
use crate::digest::Digest;
use crate::exact::{Bounds, Frame, Point};
use crate::paged::Paged;

/// Slot 0 is never used, so it marks the end of the list of free slots.
const END: u32 = 0;

/// A slot's first version is odd and below this. Worlds then agree on one by a chance of 2^-24, and it is saved in four
/// bytes.
const FIRST_VERSIONS: u32 = 1 << 25;

#[derive(Clone, Default)]
pub(super) struct Slots {
    slots: Paged<Slot>,
    extras: Paged<Extras>,
    first_free: u32,
    living: usize,
}

/// The fields that few bodies use, for which a slot has no room.
#[derive(Clone, Default)]
pub(super) struct Extras {
    /// A riding sensor's offset from its host, and zero for any other body.
    pub(super) host_offset: Point,
    pub(super) senses_sensors: bool,
    /// Which way is down for an actor.
    pub(super) frame: Frame,
    /// How a solid or a sensor has been turned, if it has.
    pub(super) pose: Option<Arc<Pose>>,
}

impl Extras {
    pub(super) const NONE: &Self =
        &Self { host_offset: Point::ZERO, senses_sensors: false, frame: Frame { quarters: 0 }, pose: None };

    pub(super) fn are_none(&self) -> bool {
        let Self { host_offset, senses_sensors, frame, pose } = self;
        *host_offset == Point::ZERO && !senses_sensors && frame.is_upright() && pose.is_none()
    }
}

/// The place of one body, which fills one cache line.
#[derive(Clone, Default)]
#[repr(align(64))]
struct Slot {
    record: Record,
    /// The version grows by one when a body comes or goes, so it is odd while the slot is in use.
    version: u32,
    next_free: u32,
}

const _: () = assert!(size_of::<Slot>() == 64);

impl Slots {
    #[inline(always)]
    pub(super) fn get(&self, body: Body) -> Option<&Record> {
        self.slots.get(body.slot()).filter(|slot| slot.version == body.version()).map(|slot| &slot.record)
    }

    #[inline(always)]
    pub(super) fn extras(&self, slot: usize) -> &Extras {
        self.extras.get(slot).unwrap_or(Extras::NONE)
    }

    pub(super) fn has_extras(&self) -> bool {
        self.extras.len() > 0
    }

    pub(super) fn edit_extras(&mut self, slot: usize, change: impl FnOnce(&mut Extras)) {
        let mut extras = self.extras(slot).clone();
        change(&mut extras);
        if !(extras.are_none() && self.extras(slot).are_none()) {
            *self.extras.entry(slot) = extras;
            // They are part of the slot's digest, and borrowing the slot to change it clears the cached one.
            self.slots.entry(slot);
        }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = (Body, &Record)> {
        let mut living =
            self.all().filter_map(|(slot, version, record)| Some((Body::new(slot, version), record?)));
        (0..self.living).map(move |_| living.next().expect("they were counted"))
    }

    /// Each slot that has ever been used, with its version, and its record unless it is free.
    pub(super) fn all(&self) -> impl Iterator<Item = (usize, u32, Option<&Record>)> {
        let slots = (1..self.slots.len()).map(|index| (index, &self.slots[index]));
        slots.map(|(index, slot)| (index, slot.version, (slot.version % 2 == 1).then_some(&slot.record)))
    }

    /// The number of slots that have ever been used.
    pub(super) fn count(&self) -> usize {
        self.slots.len().saturating_sub(1)
    }

    /// The free slots, in the order in which they will be used.
    pub(super) fn free(&self) -> impl Iterator<Item = u32> {
        let next = |&slot: &u32| Some(self.slots.get(slot as usize)?.next_free);
        std::iter::successors(Some(self.first_free), next).take_while(|&slot| slot != END)
    }

    /// Whether an id was given to a body that has since been removed.
    pub(super) fn was_removed(&self, body: Body) -> bool {
        // Versions wrap round, so every version counts as past except the next 2^24.
        let age = |slot: &Slot| slot.version.wrapping_sub(body.version());
        (1..=self.count()).contains(&body.slot())
            && (1..u32::MAX - (1 << 24)).contains(&age(&self.slots[body.slot()]))
    }

    /// Adds a body to a world with these bounds.
    pub(super) fn insert(&mut self, record: Record, world: Bounds) -> Body {
        let (index, version) = match self.first_free as usize {
            free if free != END as usize => (free, self.slots[free].version),
            _ => (self.count() + 1, self.first_version(&record, world)),
        };
        let slot = self.slots.entry(index);
        self.first_free = slot.next_free;
        *slot = Slot { record, version: version | 1, next_free: END };
        self.living += 1;
        Body::new(index, slot.version)
    }

    /// Where the version of the next new slot starts. It hashes only what a body is and where, so that a new field of
    /// `Record` changes no id.
    fn first_version(&self, record: &Record, world: Bounds) -> u32 {
        let role = u64::from(record.layers) << 32 | u64::from(record.is_circle) << 2 | record.kind as u64;
        let shape = record.compound.as_ref().map_or(0, |compound| compound.digest());
        let digest = Digest::default().bounds(world).bounds(record.bounds());
        let hash = digest.words([self.count() as u64, role, shape]).finish() as u32;
        // The last version is added, not hashed, so that equal bodies can never bring two worlds that differ into step.
        let last = self.slots.get(self.count()).map_or(0, |slot| slot.version);
        last.wrapping_add(hash << 1) % FIRST_VERSIONS
    }

    pub(super) fn remove(&mut self, body: Body) {
        self.slots[body.slot()] = Slot { version: body.version().wrapping_add(1), ..Slot::default() };
        self.edit_extras(body.slot(), |extras| *extras = Extras::default());
        self.living -= 1;
        self.push_free(body.slot());
    }

    /// Appends a slot of a saved world. It has a record if its version is odd.
    pub(super) fn push(&mut self, version: u32, record: Option<Record>) {
        self.living += usize::from(record.is_some());
        *self.slots.entry(self.count() + 1) =
            Slot { record: record.unwrap_or_default(), version, next_free: END };
    }

    /// Puts an empty slot at the head of the free list, so that it is used next.
    pub(super) fn push_free(&mut self, slot: usize) {
        self.slots[slot].next_free = std::mem::replace(&mut self.first_free, slot as u32);
    }

    pub(super) fn digest(&self) -> u64 {
        let slots = self.slots.digest(|index, slot| {
            let digest = Digest::default()
                .words([index as u64, u64::from(slot.version) << 32 | u64::from(slot.next_free)]);
            if slot.version % 2 == 1 { slot.record.digest(digest, self.extras(index)) } else { digest }
                .finish()
        });
        Digest::default().words([self.count() as u64, self.first_free.into(), slots]).finish()
    }
}

impl Index<Body> for Slots {
    type Output = Record;

    #[inline(always)]
    fn index(&self, body: Body) -> &Record {
        debug_assert!(self.get(body).is_some(), "{body} is gone");
        &self.slots[body.slot()].record
    }
}

impl IndexMut<Body> for Slots {
    #[inline(always)]
    fn index_mut(&mut self, body: Body) -> &mut Record {
        debug_assert!(self.get(body).is_some(), "{body} is gone");
        &mut self.slots[body.slot()].record
    }
}
