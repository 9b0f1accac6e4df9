//! The world as a plan sees it: the store, with the bodies that the plan has already moved in their new places.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::moving_solids::MovingSolids;
use crate::body::Body;
use crate::exact::{Bounds, Point, Region};
use crate::index::{Candidate, Category, CategoryFilter, Index};
use crate::store::{BodyRef, Leg, Record, Store};

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub(super) store: &'a Store,
    pub(super) draft: &'a Draft,
    /// The solids of a `move_solids`, if they are to be seen where their moves end.
    pub(super) solids: Option<&'a MovingSolids>,
}

impl<'a> Scene<'a> {
    #[inline]
    pub(super) fn new(store: &'a Store, draft: &'a Draft) -> Self {
        Self { store, draft, solids: None }
    }

    #[inline]
    pub(super) fn body(&self, body: Body) -> BodyRef<'a> {
        self.draft.get(body).map_or(self.store.body(body), Displaced::body)
    }

    /// Whether every body is where the store has it.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.draft.is_empty() && self.solids.is_none()
    }

    /// Visits each body that a region may reach. The visitor may shorten it.
    #[inline]
    pub(super) fn scan(
        &self,
        region: &mut Region,
        filter: CategoryFilter,
        mut visit: impl FnMut(&mut Region, BodyRef<'_>),
    ) {
        let is_plain = self.is_plain();
        self.store.index().scan_near(region, filter, |region, Candidate { body, .. }| {
            if is_plain || !self.has_moved(body) {
                visit(region, self.store.body(body));
            }
        });
        if !is_plain {
            self.scan_moved(region, filter, &mut visit);
        }
    }

    fn has_moved(&self, body: Body) -> bool {
        self.draft.get(body).is_some() || self.solids.is_some_and(|solids| solids.delta_of(body).is_some())
    }

    #[cold]
    fn scan_moved(
        &self,
        region: &mut Region,
        filter: CategoryFilter,
        visit: &mut dyn FnMut(&mut Region, BodyRef<'_>),
    ) {
        let mut offer = |region: &mut Region, body: BodyRef<'_>| {
            if filter.passes(body.category()) {
                visit(region, body);
            }
        };
        self.draft.index.scan_near(region, CategoryFilter::ALL, |region, seen| {
            offer(region, self.draft.displaced[seen.body.slot()].body());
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
    /// The boxes of the displaced actors, each under its place in the list.
    index: Index,
}

pub(crate) struct Displaced {
    pub(crate) id: Body,
    pub(crate) record: Record,
    /// The sensors that it overlapped on its way.
    pub(crate) sensors: SmallVec<[Body; 2]>,
    pub(crate) legs: SmallVec<[Leg; 2]>,
    /// The direction in which it was last pushed.
    pub(crate) push: Option<Point>,
    pub(crate) was_carried: bool,
}

impl Displaced {
    fn body(&self) -> BodyRef<'_> {
        BodyRef { id: self.id, record: &self.record }
    }
}

impl Draft {
    /// The actors that were pushed or carried. A pusher is in the draft only for them to see.
    pub(crate) fn moved(&self) -> impl Iterator<Item = &Displaced> {
        self.displaced.iter().filter(|actor| actor.push.is_some() || actor.was_carried)
    }

    #[inline]
    pub(super) fn get(&self, body: Body) -> Option<&Displaced> {
        if self.displaced.is_empty() { None } else { self.places.get(&body).map(|&at| &self.displaced[at]) }
    }

    /// Puts an actor somewhere else, and gives its entry.
    pub(super) fn place(&mut self, actor: BodyRef<'_>, bounds: Bounds) -> &mut Displaced {
        let at = *self.places.entry(actor.id).or_insert(self.displaced.len());
        if at == self.displaced.len() {
            let (id, record, (sensors, legs)) = (actor.id, actor.record.clone(), Default::default());
            self.displaced.push(Displaced { id, record, sensors, legs, push: None, was_carried: false });
            self.index.insert(Body::new(at, 1), bounds, Category::default());
        } else {
            self.index.shift(Body::new(at, 1), bounds.packed());
        }
        self.displaced[at].record.set_bounds(bounds);
        &mut self.displaced[at]
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.displaced.is_empty()
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        if !self.displaced.is_empty() {
            *self = Self::default();
        }
    }
}
