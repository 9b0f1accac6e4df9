//! The world as a plan sees it: the store, with the bodies that the plan has already moved in their new places.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::moving_solids::MovingSolids;
use crate::body::Body;
use crate::exact::{Bounds, Region};
use crate::index::{Candidate, Category, CategoryFilter, Index};
use crate::store::{BodyRef, Record, Store};

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) store: &'a Store,
    /// These are seen where their moves end.
    pub(super) solids: Option<&'a MovingSolids>,
}

impl<'a> Scene<'a> {
    pub(super) fn of(store: &'a Store) -> Self {
        Self { store, solids: None }
    }

    #[inline]
    pub(super) fn body<'d>(&self, draft: &'d Draft, body: Body) -> BodyRef<'d>
    where
        'a: 'd,
    {
        draft.get(body).map_or(self.store.body(body), Displaced::body)
    }

    /// Visits each body that a region may reach. The visitor may shorten it.
    #[inline]
    pub(super) fn scan(
        &self,
        draft: &Draft,
        region: &mut Region,
        filter: CategoryFilter,
        mut visit: impl FnMut(&mut Region, BodyRef<'_>),
    ) {
        let is_plain = draft.displaced.is_empty() && self.solids.is_none();
        self.store.index().scan_near(region, filter, |region, Candidate { body, .. }| {
            if is_plain || !self.has_moved(draft, body) {
                visit(region, self.store.body(body));
            }
        });
        if !is_plain {
            self.scan_moved(draft, region, filter, &mut visit);
        }
    }

    fn has_moved(&self, draft: &Draft, body: Body) -> bool {
        draft.get(body).is_some() || self.solids.is_some_and(|solids| solids.delta_of(body).is_some())
    }

    #[cold]
    fn scan_moved(
        &self,
        draft: &Draft,
        region: &mut Region,
        filter: CategoryFilter,
        visit: &mut dyn FnMut(&mut Region, BodyRef<'_>),
    ) {
        let mut offer = |region: &mut Region, body: BodyRef<'_>| {
            if filter.passes(body.category()) {
                visit(region, body);
            }
        };
        draft.index.scan(region, CategoryFilter::ALL, |region, seen| {
            offer(region, draft.displaced[seen.body.slot()].body());
        });
        self.solids.inspect(|solids| {
            solids.scan(*region, |id, delta| {
                let mut record = self.store[id].clone();
                record.set_bounds(record.bounds().shifted(delta));
                offer(region, BodyRef { id, record: &record });
            });
        });
    }
}

/// The actors that a plan has moved besides its own, until the call commits them.
#[derive(Default)]
pub(crate) struct Draft {
    displaced: Vec<Displaced>,
    places: FxHashMap<Body, usize>,
    /// Their boxes, each under its place in the list.
    index: Index,
}

#[derive(Clone)]
pub(crate) struct Displaced {
    pub(crate) id: Body,
    pub(crate) record: Record,
    /// The sensors that it overlapped on its way.
    pub(crate) sensors: SmallVec<[Body; 2]>,
    pub(crate) was_pushed: bool,
    pub(crate) was_carried: bool,
}

impl Displaced {
    pub(super) fn new(body: BodyRef<'_>) -> Self {
        let (id, record) = (body.id, body.record.clone());
        Self { id, record, sensors: SmallVec::new(), was_pushed: false, was_carried: false }
    }

    fn body(&self) -> BodyRef<'_> {
        BodyRef { id: self.id, record: &self.record }
    }
}

impl Draft {
    /// Those that were pushed or carried.
    pub(crate) fn moved(&self) -> impl Iterator<Item = &Displaced> {
        self.displaced.iter().filter(|actor| actor.was_pushed || actor.was_carried)
    }

    #[inline]
    pub(super) fn get(&self, body: Body) -> Option<&Displaced> {
        if self.displaced.is_empty() { None } else { self.places.get(&body).map(|&at| &self.displaced[at]) }
    }

    /// An actor's entry, or a new one where the store has it.
    pub(super) fn entry(&self, store: &Store, body: Body) -> Displaced {
        self.get(body).cloned().unwrap_or_else(|| Displaced::new(store.body(body)))
    }

    pub(super) fn put(&mut self, actor: Displaced) {
        let at = *self.places.entry(actor.id).or_insert(self.displaced.len());
        let (key, bounds): (_, Bounds) = (Body::new(at, 1), actor.record.bounds());
        if let Some(old) = self.displaced.get_mut(at) {
            *old = actor;
            self.index.shift(key, bounds.packed());
        } else {
            self.displaced.push(actor);
            self.index.insert(key, bounds, Category::default());
        }
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.displaced.is_empty()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        if !self.displaced.is_empty() {
            *self = Self::default();
        }
    }
}
