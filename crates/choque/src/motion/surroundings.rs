//! The primitives that may block one mover, and the bodies that it may cross.

use rustc_hash::FxHashMap;

use super::Response;
use super::response::Policy;
use crate::body::{Body, Kind};
use crate::exact::{Bounds, Point, Primitive, Region, Units};
use crate::index::{Candidate, CategoryFilter};
use crate::side::Side;
use crate::store::Record;
use crate::store::Store;

/// A leg up to this long has all that is around it gathered, which then serves the legs that follow.
/// A longer one has only its own trail searched, as far as the first impact.
const SHORT_LEG: Units = 16 * crate::exact::units::PIXEL;
/// The bounds act as four walls this thick.
const BEYOND: Units = 1 << 32;

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) primitive: Primitive,
    /// `None` for the bounds.
    pub(super) body: Option<Body>,
    pub(super) response: Response,
}

/// The bodies that exist for a mover.
#[derive(Clone, Copy)]
pub(super) enum Scope<'a> {
    All,
    /// One solid, and no bounds.
    Only(Body),
    /// All but these, which are in order.
    Except(&'a [Body]),
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) obstacles: Vec<Obstacle>,
    /// With whether it is to be listed; an ignored sensor still has events. One may be here twice.
    pub(super) passable: Vec<(Body, bool)>,
    answers: FxHashMap<Body, Response>,
}

pub(super) struct Surroundings<'a, 'p> {
    pub(super) store: &'a Store,
    pub(super) found: &'a mut Found,
    actor: Body,
    record: &'a Record,
    policy: Policy<'p>,
    scope: Scope<'a>,
    pub(super) drops_through: bool,
    /// How much more than a short leg's own area to gather.
    pub(super) margin: Units,
    /// Every obstacle that overlaps this has been found.
    covered: Bounds,
    /// So has every one that this long leg hits first.
    traced: (Bounds, Point),
}

impl<'a, 'p> Surroundings<'a, 'p> {
    #[inline]
    pub(super) fn new(store: &'a Store, actor: Body, policy: Policy<'p>, found: &'a mut Found) -> Self {
        found.passable.clear();
        if !found.answers.is_empty() {
            found.answers.clear();
        }
        Self {
            store,
            found,
            actor,
            record: &store[actor],
            policy,
            scope: Scope::All,
            drops_through: false,
            margin: 0,
            covered: Bounds::NOWHERE,
            traced: (Bounds::NOWHERE, Point::ZERO),
        }
    }

    pub(super) fn restrict(&mut self, scope: Scope<'a>) {
        (self.scope, self.covered, self.traced.0) = (scope, Bounds::NOWHERE, Bounds::NOWHERE);
    }

    /// Makes sure that the obstacles include those that `rect` overlaps, and the first that it would hit.
    #[inline(always)]
    pub(super) fn look(&mut self, rect: Bounds, delta: Point) {
        let area = rect.swept(delta);
        if self.covered.contains(area) {
            return;
        }
        if delta.x.abs().max(delta.y.abs()) <= SHORT_LEG {
            self.look_around(rect, area.grown(self.margin));
        } else if self.traced != (rect, delta) {
            self.gather(Region::moving(rect, delta));
            (self.covered, self.traced) = (Bounds::NOWHERE, (rect, delta));
        }
    }

    /// Finds all that overlaps `area` afresh, and any polygon that `rect` lies within.
    pub(super) fn look_around(&mut self, rect: Bounds, area: Bounds) {
        self.gather(Region { start: rect, ..Region::still(area) });
        (self.covered, self.traced.0) = (area, Bounds::NOWHERE);
    }

    fn gather(&mut self, region: Region) {
        let (store, mut region) = (self.store, region.heeding_one_way());
        self.found.obstacles.clear();
        if let Scope::Only(body) = self.scope {
            return self.consider(body, &mut region);
        }
        if !store.bounds().contains(region.area) {
            self.add_bounds(&mut region);
        }
        let (actor, wanted) = (self.actor, CategoryFilter::any_of(self.record.collides_with));
        let mut visit = |region: &mut Region, Candidate { body, .. }| {
            if body != actor {
                self.consider(body, region);
            }
        };
        if region.is_moving() {
            store.index().scan(&mut region, wanted, visit);
        } else {
            store.index().scan_area(region.area, wanted, |seen| visit(&mut region, seen));
        }
    }

    #[cold]
    fn add_bounds(&mut self, region: &mut Region) {
        let response = match self.policy {
            Policy::Always(response) if response.blocks() => response,
            _ => Response::Slide,
        };
        for side in Side::ALL {
            let (axis, edge) = (side.outward().major_axis(), self.store.bounds().corner(side.outward()));
            let halves = Bounds::at(Point::ZERO).grown(BEYOND).split(axis, edge[axis]);
            let wall = halves[usize::from(side.outward()[axis] > 0)];
            self.add(Obstacle { primitive: Primitive::plain(wall), body: None, response }, region);
        }
    }

    #[inline(never)]
    fn consider(&mut self, body: Body, region: &mut Region) {
        let record = &self.store[body];
        let excluded = matches!(self.scope, Scope::Except(bodies) if bodies.binary_search(&body).is_ok());
        if !self.record.notices(record) || excluded {
            return;
        }
        let response = self.response_to(body);
        if self.record.is_blocked_by(record) && response.blocks() {
            record.primitives(region, |region, primitive| {
                self.add(Obstacle { primitive, body: Some(body), response }, region)
            });
        } else if response != Response::Ignore || record.kind == Kind::Sensor {
            self.found.passable.push((body, response != Response::Ignore));
        }
    }

    #[inline]
    fn response_to(&mut self, body: Body) -> Response {
        match &mut self.policy {
            Policy::Always(response) => *response,
            Policy::Ask(ask) => *self.found.answers.entry(body).or_insert_with(|| ask(body)),
        }
    }

    #[inline]
    fn add(&mut self, obstacle: Obstacle, region: &mut Region) {
        if self.drops_through && obstacle.primitive.one_way == Some(Side::Top) {
            return;
        }
        if region.is_moving()
            && let Some(entry) = obstacle.primitive.impact(region.start, region.delta)
        {
            region.shorten(entry.time);
        }
        self.found.obstacles.push(obstacle);
    }
}
