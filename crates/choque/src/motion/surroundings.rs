//! The primitives that may block one mover, and the bodies that it may cross.

use rustc_hash::FxHashMap;

use super::response::{Policy, Response};
use super::scene::{Draft, Scene};
use crate::body::{Body, Kind};
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Entry, Point, Primitive, Region, Units};
use crate::index::CategoryFilter;
use crate::side::Side;
use crate::store::{BodyRef, blockers_on, of_kind};

/// A leg up to this long has all that is around it gathered, which then serves the legs that follow.
/// A longer one has only its own sweep searched, as far as the first impact.
const SHORT_LEG: Units = 16 * PIXEL;
/// So much more is gathered around a short leg, for the ground probe at its end.
pub(super) const MARGIN: Units = 3;
/// The bounds act as four walls this thick.
const BEYOND: Units = 1 << 32;

#[derive(Clone, Copy)]
pub(super) struct Obstacle {
    pub(super) primitive: Primitive,
    /// `None` for the bounds.
    pub(super) body: Option<Body>,
    pub(super) response: Response,
    pub(super) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Firm,
    /// A blocking actor on the layers that the mover pushes.
    Pushable,
    /// A body on the layers that the mover stops at. Unless it would have blocked anyway, it is no floor or wall.
    Target {
        is_firm: bool,
    },
}

impl Obstacle {
    #[inline]
    pub(super) fn is_firm(&self) -> bool {
        self.role != Role::Target { is_firm: false }
    }
}

/// What a mover does about each body. The first that applies decides: its owner, a response of `Ignore`,
/// `stop_at`, `push`, the response.
pub(crate) struct Rules<'p> {
    pub(crate) policy: Policy<'p>,
    pub(crate) stop_at: u32,
    pub(crate) push: u32,
    /// Whether it looks for the actors that don't block. Only a caller's own move reports those.
    pub(crate) crosses_actors: bool,
}

impl<'p> Rules<'p> {
    pub(super) const SLIDE: Self = Self::of(Policy::Always(Response::Slide));

    pub(super) const fn of(policy: Policy<'p>) -> Self {
        Self { policy, stop_at: 0, push: 0, crosses_actors: false }
    }
}

/// Whether a body gives way to a mover that pushes these layers.
#[inline]
pub(super) fn is_pushable(body: BodyRef<'_>, layers: u32) -> bool {
    body.layers & layers != 0 && body.kind == Kind::Actor && body.blocks
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) obstacles: Vec<Obstacle>,
    /// Whether any obstacle is slanted or round, and whether any is round. They only save work: no result may
    /// depend on them.
    pub(super) has_slants: bool,
    pub(super) has_rounds: bool,
    /// With whether it is to be listed; an ignored sensor still has events. One may be here twice.
    pub(super) passable: Vec<(Body, bool)>,
    answers: FxHashMap<Body, Response>,
}

impl Found {
    /// An obstacle's impact, unless it is on a seam between one-way primitives. A ball that rises through one
    /// of them must not land on the next one's corner.
    pub(super) fn round_impact(&self, obstacle: &Obstacle, rect: Bounds, delta: Point) -> Option<Entry> {
        let is_seam = |entry: &Entry| {
            entry.is_curved()
                && obstacle.primitive.one_way.is_some()
                && self.is_continued(obstacle, entry.face)
        };
        obstacle.primitive.impact(rect, delta).filter(|entry| !is_seam(entry))
    }

    /// Whether another obstacle goes on from the corner that has this normal.
    pub(super) fn is_continued(&self, obstacle: &Obstacle, normal: Point) -> bool {
        self.obstacles.iter().any(|other| other.primitive.continues(&obstacle.primitive, normal))
    }
}

pub(super) struct Surroundings<'a, 'p> {
    pub(super) scene: Scene<'a>,
    pub(super) draft: &'a mut Draft,
    pub(super) found: &'a mut Found,
    pub(super) actor: BodyRef<'a>,
    pub(super) rules: Rules<'p>,
    pub(super) drops_through: bool,
    /// In a trial of a push, the side on which pushable actors are crossed, and the box that they must face.
    pub(super) trial: Option<(Point, Bounds)>,
    /// An actor that blocks it only because it is being pushed or carried in that one's move.
    pub(super) pusher: Option<Body>,
    /// Every obstacle that overlaps this has been found.
    covered: Bounds,
    /// So has every one that this long leg hits first.
    traced: (Bounds, Point),
}

impl<'a, 'p> Surroundings<'a, 'p> {
    #[inline]
    pub(super) fn new(
        scene: Scene<'a>,
        draft: &'a mut Draft,
        actor: Body,
        rules: Rules<'p>,
        found: &'a mut Found,
    ) -> Self {
        found.passable.clear();
        if !found.answers.is_empty() {
            found.answers.clear();
        }
        let (actor, covered, traced) =
            (scene.store.body(actor), Bounds::NOWHERE, (Bounds::NOWHERE, Point::ZERO));
        Self {
            scene,
            draft,
            found,
            actor,
            rules,
            drops_through: false,
            trial: None,
            pusher: None,
            covered,
            traced,
        }
    }

    /// Drops what it has found, after a change to the draft or the rules.
    pub(super) fn forget(&mut self) {
        (self.covered, self.traced.0) = (Bounds::NOWHERE, Bounds::NOWHERE);
    }

    /// Makes sure that the obstacles include those that `rect` overlaps, and all that it touches at its first impact.
    #[inline(always)]
    pub(super) fn look(&mut self, rect: Bounds, delta: Point) {
        let area = rect.swept(delta);
        if self.covered.contains(area.grown(1)) {
            return;
        }
        if delta.x.abs().max(delta.y.abs()) <= SHORT_LEG {
            // A ball lands and rolls beside its way, and more is gathered for that unless a responder must be asked.
            let is_wide = self.actor.is_circle && matches!(self.rules.policy, Policy::Always(_));
            self.look_around(rect, area.grown(if is_wide { PIXEL } else { MARGIN }));
        } else if self.traced != (rect, delta) {
            self.gather(Region::moving(rect, delta), true);
            (self.covered, self.traced) = (Bounds::NOWHERE, (rect, delta));
        }
    }

    /// Finds at once all that a short walk on slopes of 45° will need, unless a responder must be asked about it.
    #[inline]
    pub(super) fn look_for_walk(&mut self, rect: Bounds, delta: Point, snap_down: Units) {
        if delta.x.abs().max(delta.y.abs()).max(snap_down) <= SHORT_LEG
            && matches!(self.rules.policy, Policy::Always(_))
        {
            let [rise, fall] = [-delta.x.abs(), snap_down + MARGIN + delta.y.max(0)]
                .map(|dy| rect.shifted(Point::new(0, dy)));
            self.look_around(rect, rect.swept(delta).hull(rise).hull(fall).grown(MARGIN + 1));
        }
    }

    /// Finds all that overlaps `area` afresh, and any polygon that `rect` lies within.
    pub(super) fn look_around(&mut self, rect: Bounds, area: Bounds) {
        self.gather(Region { start: rect, ..Region::still(area) }, false);
        (self.covered, self.traced.0) = (area, Bounds::NOWHERE);
    }

    /// Makes sure that the obstacles include all that are within `margin` of a sweep.
    pub(super) fn look_along(&mut self, rect: Bounds, delta: Point, margin: Units) {
        if !self.covered.contains(rect.swept(delta).grown(margin)) {
            self.gather(Region::moving(rect.grown(margin), delta), false);
            self.forget();
        }
    }

    /// If it `shortens`, a sweep is searched only as far as its first impact.
    fn gather(&mut self, region: Region, shortens: bool) {
        let Self { scene, draft, found, actor, rules, drops_through, trial, pusher, .. } = self;
        let mut filter = CategoryFilter::any_of(actor.collides_with);
        if !rules.crosses_actors {
            filter.groups = blockers_on(0).groups | of_kind(Kind::Sensor).groups;
        }
        let mut gatherer =
            Gatherer { found, actor: *actor, rules, drops_through: *drops_through, trial: *trial, shortens };
        let mut region = region.heeding_one_way().of_ball(actor.is_circle);
        gatherer.found.obstacles.clear();
        (gatherer.found.has_slants, gatherer.found.has_rounds) = (false, false);
        if !scene.store.bounds().contains(region.area) {
            gatherer.add_bounds(scene.store.bounds(), &mut region);
        }
        if let Some(pusher) = *pusher {
            gatherer.add_body(scene.body(draft, pusher), (Response::Slide, Role::Firm), &mut region);
        }
        scene.scan(draft, &mut region, filter, |region, other| {
            if other.id != actor.id {
                gatherer.consider(other, region);
            }
        });
    }
}

/// The world's bounds, as the four boxes outside them.
pub(super) fn walls(bounds: Bounds, meets_ball: bool) -> [Primitive; 4] {
    Side::ALL.map(|side| {
        let (axis, edge) = (side.outward().major_axis(), bounds.corner(side.outward()));
        let halves = Bounds::at(Point::ZERO).grown(BEYOND).split(axis, edge[axis]);
        Primitive { meets_ball, ..Primitive::plain(halves[usize::from(side.outward()[axis] > 0)]) }
    })
}

/// Whether `other` lies wholly beyond `rect` in an axis's direction, and in line with some of it.
pub(super) fn faces(rect: Bounds, direction: Point, other: Bounds) -> bool {
    let across = direction.major_axis().other();
    direction.dot(other.corner(-direction) - rect.corner(direction)) >= 0
        && other.min[across] < rect.max[across]
        && rect.min[across] < other.max[across]
}

/// Sorts the bodies that one search finds.
struct Gatherer<'g, 'p> {
    found: &'g mut Found,
    actor: BodyRef<'g>,
    rules: &'g mut Rules<'p>,
    drops_through: bool,
    trial: Option<(Point, Bounds)>,
    shortens: bool,
}

impl Gatherer<'_, '_> {
    #[cold]
    fn add_bounds(&mut self, bounds: Bounds, region: &mut Region) {
        let response = match self.rules.policy {
            Policy::Always(response) if response.blocks() => response,
            _ => Response::Slide,
        };
        for primitive in walls(bounds, region.is_ball) {
            self.add(Obstacle { primitive, body: None, response, role: Role::Firm }, region);
        }
    }

    #[inline(never)]
    fn consider(&mut self, other: BodyRef<'_>, region: &mut Region) {
        if !self.actor.notices(other) {
            return;
        }
        let answer = match &mut self.rules.policy {
            Policy::Always(response) => *response,
            Policy::Ask(ask) => *self.found.answers.entry(other.id).or_insert_with(|| ask(other.id)),
        };
        let (response, role) = self.treatment(other, answer);
        let is_listed = response == Response::Cross;
        if is_listed || other.kind == Kind::Sensor {
            self.found.passable.push((other.id, is_listed));
        }
        if response.blocks() {
            self.add_body(other, (response, role), region);
        }
    }

    #[inline]
    fn add_body(&mut self, other: BodyRef<'_>, (response, role): (Response, Role), region: &mut Region) {
        let body = Some(other.id);
        other.primitives(region, |region, primitive| {
            self.add(Obstacle { primitive, body, response, role }, region)
        });
    }

    #[inline]
    fn treatment(&self, other: BodyRef<'_>, answer: Response) -> (Response, Role) {
        let is_firm = other.blocks && answer.blocks();
        let is_tried = || self.trial.is_some_and(|(direction, rect)| faces(rect, direction, other.bounds()));
        match answer {
            Response::Ignore => (answer, Role::Firm),
            _ if other.layers & self.rules.stop_at != 0 => (Response::Stop, Role::Target { is_firm }),
            _ if is_pushable(other, self.rules.push) && is_tried() => (Response::Cross, Role::Pushable),
            _ if is_pushable(other, self.rules.push) => {
                (if is_firm { answer } else { Response::Slide }, Role::Pushable)
            }
            _ => (if is_firm { answer } else { Response::Cross }, Role::Firm),
        }
    }

    #[inline]
    fn add(&mut self, obstacle: Obstacle, region: &mut Region) {
        if self.drops_through && obstacle.primitive.one_way == Some(Side::Top) {
            return;
        }
        if self.shortens
            && let Some(entry) = obstacle.primitive.impact(region.start, region.delta)
            && !(entry.is_curved() && obstacle.primitive.one_way.is_some())
        {
            region.shorten(entry.time);
        }
        self.found.has_rounds |= obstacle.primitive.is_round();
        self.found.has_slants |= obstacle.primitive.slant().is_some() | obstacle.primitive.is_round();
        self.found.obstacles.push(obstacle);
    }
}
