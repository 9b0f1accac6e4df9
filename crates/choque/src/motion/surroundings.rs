//! The pieces that may block one mover, and the bodies that it may cross.

use rustc_hash::FxHashMap;

use super::response::Policy;
use crate::exact::{Beam, Bounds, Piece, Point, Units};
use crate::index::{Sighting, Wanted};
use crate::world::Record;
use crate::{Body, Kind, Other, Response, Side, World};

/// A leg up to this long has all that is around it gathered, which then serves the legs that follow.
/// A longer one has only its own trail searched, as far as the first impact.
const SHORT_LEG: Units = 16 * crate::exact::units::PIXEL;
/// The bounds act as four walls this thick.
const BEYOND: Units = 1 << 32;

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) piece: Piece,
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
    pub(super) world: &'a World,
    pub(super) found: &'a mut Found,
    actor: Body,
    collides_with: u32,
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
    pub(super) fn new(world: &'a World, actor: Body, policy: Policy<'p>, found: &'a mut Found) -> Self {
        found.passable.clear();
        if !found.answers.is_empty() {
            found.answers.clear();
        }
        Self {
            world,
            found,
            actor,
            collides_with: world.records[actor.0].collides_with,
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
            self.gather(Beam::moving(rect, delta));
            (self.covered, self.traced) = (Bounds::NOWHERE, (rect, delta));
        }
    }

    /// Finds all that overlaps `area` afresh, and any polygon that `rect` lies within.
    pub(super) fn look_around(&mut self, rect: Bounds, area: Bounds) {
        self.gather(Beam { start: rect, ..Beam::still(area) });
        (self.covered, self.traced.0) = (area, Bounds::NOWHERE);
    }

    fn gather(&mut self, beam: Beam) {
        let (world, mut beam) = (self.world, beam.heeding_one_way());
        self.found.obstacles.clear();
        if let Scope::Only(body) = self.scope {
            return self.consider(body, &mut beam);
        }
        if !world.bounds.contains(beam.area) {
            self.add_bounds(&mut beam);
        }
        let (actor, wanted) = (self.actor, Wanted::on(self.collides_with));
        let mut visit = |beam: &mut Beam, Sighting { body, .. }| {
            if body != actor {
                self.consider(body, beam);
            }
        };
        if beam.is_moving() {
            world.index.scan(&mut beam, wanted, visit);
        } else {
            world.index.scan_area(beam.area, wanted, |seen| visit(&mut beam, seen));
        }
    }

    #[cold]
    fn add_bounds(&mut self, beam: &mut Beam) {
        let response = match self.policy {
            Policy::Always(response) if response.blocks() => response,
            _ => Response::Slide,
        };
        for side in Side::ALL {
            let (axis, edge) = (side.outward().major_axis(), self.world.bounds.corner(side.outward()));
            let halves = Bounds::at(Point::ZERO).grown(BEYOND).split(axis, edge[axis]);
            let wall = halves[usize::from(side.outward()[axis] > 0)];
            self.add(Obstacle { piece: Piece::plain(wall), body: None, response }, beam);
        }
    }

    #[inline(never)]
    fn consider(&mut self, body: Body, beam: &mut Beam) {
        let record = &self.world.records[body.0];
        let excluded = matches!(self.scope, Scope::Except(bodies) if bodies.binary_search(&body).is_ok());
        if self.collides_with & record.layers == 0 || excluded {
            return;
        }
        let response = self.response_to(body, record);
        if record.blocks && response.blocks() {
            record.pieces(beam, |beam, piece| self.add(Obstacle { piece, body: Some(body), response }, beam));
        } else if response != Response::Ignore || record.kind == Kind::Sensor {
            self.found.passable.push((body, response != Response::Ignore));
        }
    }

    #[inline]
    fn response_to(&mut self, body: Body, record: &Record) -> Response {
        match &mut self.policy {
            Policy::Always(response) => *response,
            Policy::Ask(ask) => {
                let other = Other { body, tag: self.world.tag_of(body), layers: record.layers };
                *self.found.answers.entry(body).or_insert_with(|| ask(other))
            }
        }
    }

    #[inline]
    fn add(&mut self, obstacle: Obstacle, beam: &mut Beam) {
        if self.drops_through && obstacle.piece.one_way == Some(Side::Top) {
            return;
        }
        if beam.is_moving()
            && let Some(entry) = obstacle.piece.impact(beam.start, beam.delta)
        {
            beam.shorten(entry.time);
        }
        self.found.obstacles.push(obstacle);
    }
}
