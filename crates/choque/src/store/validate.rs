//! The store's invariants, for tests and fuzzers.

use std::collections::BTreeSet;

use super::Store;
use super::overlaps::{MOST_EXPIRING, Overlaps};
use crate::exact::units::RANGE;

impl Store {
    /// Panics unless all the structures agree with each other.
    pub(crate) fn validate(&self) {
        assert!(self.bounds().has_area() && RANGE.contains(self.bounds()));
        let mut free: Vec<_> =
            self.slots.free().take(self.slots.count() + 1).map(|slot| slot as usize).collect();
        free.sort_unstable();
        assert!(self.slots.all().filter(|slot| slot.2.is_none()).map(|slot| slot.0).eq(free));
        assert_eq!(self.slots.all().filter(|slot| slot.2.is_some()).count(), self.records().len());
        for (body, record) in self.records() {
            assert_eq!((record.fault(), self.has_possible_link(body)), (None, true), "{body}");
            record.compound.iter().for_each(|compound| compound.validate(record.bounds().size()));
        }
        self.index().validate(self.records().len(), |body| (self[body].extent(), self[body].category()));
        let riders: BTreeSet<_> =
            self.records().filter_map(|(body, record)| Some((record.host()?.slot(), body))).collect();
        let lists = self.attached.iter().enumerate();
        assert!(
            lists.flat_map(|(slot, list)| list.iter().map(move |&it| (slot, it))).eq(riders.iter().copied())
        );
        assert_eq!(self.riding_sensors, riders.len());
        self.validate_overlaps();
    }

    fn validate_overlaps(&self) {
        let (mut rebuilt, mut removed) = (Overlaps::default(), BTreeSet::new());
        for (pair, state) in self.overlaps.all() {
            assert!(self.is_possible(pair, state), "{pair:?} {state:?}");
            rebuilt.set(pair, Some(state));
            removed.extend(pair.into_iter().filter(|&body| self.slots.get(body).is_none()));
        }
        assert!(self.overlaps.departed.keys().eq(&removed));
        rebuilt.departed = self.overlaps.departed.clone();
        let mut expiring = Vec::from(self.overlaps.expiring.clone());
        expiring.sort_unstable();
        assert!(expiring.len() <= MOST_EXPIRING && self.pairs_that_expire().eq(expiring));
        rebuilt.expiring = self.overlaps.expiring.clone();
        assert!(rebuilt == *self.overlaps);
    }
}
