//! What is near one mover, and the two questions that a move asks of it: [`cast`](Nearby::cast) and
//! [`touches`](Nearby::touches).
//!
//! All of it is in the mover's [`Frame`], so the rules of movement never ask which way is down.

mod contact;
mod probe;
mod seams;
mod touches;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

pub(super) use self::contact::{Contact, Contacts, Followed, Impact, Obstacle};
pub(super) use self::seams::{descent, is_continued, prefer_faces};
pub(super) use self::touches::TOUCH;
use super::crowd::noticed_by;
use super::response::{Answers, Policy, Response, Role};
use super::scene::Scene;
use crate::body::{Body, Kind};
use crate::exact::units::PIXEL;
use crate::exact::{Bounds, Collider, Frame, Point, Primitive, Region, Units};
use crate::index::Area;
use crate::query::Hit;
use crate::side::Side;
use crate::store::{BodyRef, blockers_on, of_kind};

/// A leg up to this long has all that is around it gathered, which then serves the legs that follow.
/// A longer one has only its own sweep searched, as far as the first impact.
const SHORT_LEG: Units = 16 * PIXEL;
/// So much more is gathered around a short leg, for what the mover touches at its end.
pub(super) const MARGIN: Units = TOUCH + 1;
/// The bounds act as four walls this thick.
const BEYOND: Units = 1 << 32;

/// The lists of a [`Nearby`]. They are kept from move to move, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Found {
    obstacles: Vec<Obstacle>,
    /// Whether any pair with the mover is slanted or round, and whether any is round. They only save work: no
    /// result may depend on them.
    has_slants: bool,
    has_rounds: bool,
    /// The bodies that the mover may cross, with whether each is to be listed: an ignored sensor still has events.
    pub(super) passable: Vec<(Body, bool)>,
    /// What the response function has said so far in this move. It is asked once about each body, and the bounds.
    pub(super) answers: FxHashMap<Option<Body>, Response>,
    /// Room for the bodies that a search gives.
    near: Vec<Body>,
    /// Room for all the contacts of one instant, before seams are taken out.
    met: Vec<Contact>,
}

/// What a mover that starts inside something is spared.
#[derive(Clone, Copy)]
pub(super) struct Excused {
    /// An actor that it overlaps at this place on the screen lets it through, but if they block each other it may go
    /// no deeper.
    pub(super) start: Collider,
    /// Whether it takes masks by their bare pixels.
    pub(super) has_no_slopes: bool,
}

impl Excused {
    fn covers(self, other: BodyRef<'_>) -> bool {
        other.kind == Kind::Actor && other.obstructs(self.start)
    }
}

pub(super) struct Nearby<'a> {
    pub(super) scene: Scene<'a>,
    pub(super) actor: BodyRef<'a>,
    pub(super) frame: Frame,
    pub(super) policy: Policy<'a>,
    pub(super) found: &'a mut Found,
    excused: Option<Excused>,
    /// Every obstacle that overlaps this area has been found.
    covered: Bounds,
    /// The start and the move of the long leg whose first impact has been searched for, if any.
    traced: Option<(Point, Point)>,
}

impl<'a> Nearby<'a> {
    #[inline]
    pub(super) fn new(scene: Scene<'a>, actor: Body, policy: Policy<'a>, found: &'a mut Found) -> Self {
        found.passable.clear();
        Self {
            scene,
            actor: scene.body(actor),
            frame: scene.store.frame(actor),
            policy,
            found,
            excused: None,
            covered: Bounds::NOWHERE,
            traced: None,
        }
    }

    /// What the last look found.
    #[inline]
    pub(super) fn obstacles(&self) -> &[Obstacle] {
        &self.found.obstacles
    }

    /// Makes sure of the obstacles that a mover overlaps, and of all that it touches at its first impact.
    #[inline(always)]
    pub(super) fn look(&mut self, mover: Collider, delta: Point) -> &[Obstacle] {
        let area = mover.bounds.swept(delta);
        if self.covered.contains(area.grown(1)) {
            return &self.found.obstacles;
        }
        if delta.longest() <= SHORT_LEG {
            // A ball lands and rolls beside its way.
            self.look_around(mover, area.grown(if mover.is_round() { PIXEL } else { MARGIN }));
        } else if self.traced != Some((mover.corner(), delta)) {
            self.gather(Region::moving(mover.bounds, delta).of(mover), true);
            (self.covered, self.traced) = (Bounds::NOWHERE, Some((mover.corner(), delta)));
        }
        &self.found.obstacles
    }

    /// Finds afresh all that overlaps `area`, and any polygon that the mover lies within.
    pub(super) fn look_around(&mut self, mover: Collider, area: Bounds) -> &[Obstacle] {
        self.gather(Region::still(area).of(mover), false);
        (self.covered, self.traced) = (area, None);
        &self.found.obstacles
    }

    /// Finds at once all that the legs of a move may need, if they stay in a small area.
    #[inline]
    pub(super) fn look_ahead(&mut self, mover: Collider, area: Bounds) {
        let more = area.size() - mover.bounds.size();
        if more.x.max(more.y) <= 3 * SHORT_LEG {
            self.look_around(mover, area.grown(MARGIN + 1));
        }
    }

    /// Makes sure of all the obstacles within `margin` of a sweep.
    pub(super) fn look_along(&mut self, mover: Collider, delta: Point, margin: Units) -> &[Obstacle] {
        if !self.covered.contains(mover.bounds.swept(delta).grown(margin)) {
            let wider = mover.grown(margin);
            self.gather(Region::moving(wider.bounds, delta).of(wider), false);
            (self.covered, self.traced) = (Bounds::NOWHERE, None);
        }
        &self.found.obstacles
    }

    /// Lets a mover that can't get out of another actor, or from under a mask's slope, move all the same.
    pub(super) fn excuse(&mut self, excused: Option<Excused>) {
        (self.excused, self.covered, self.traced) = (excused, Bounds::NOWHERE, None);
    }

    #[inline]
    pub(super) fn end_excuse(&mut self) {
        if self.excused.is_some() {
            self.excuse(None);
        }
    }

    /// A contact as it is reported, on the screen. That with an actor that was shrunk to let the mover out is on its
    /// true outline.
    #[inline(always)]
    pub(super) fn hit(&self, contact: &Contact, mover: Collider, time: f64) -> Hit {
        let (store, frame, Obstacle { primitive, body, .. }) =
            (self.scene.store, self.frame, contact.obstacle);
        let shrunk = body.filter(|&body| self.excused.is_some_and(|it| it.covers(self.scene.body(body))));
        let primitive = shrunk.map_or(frame.screen(primitive), |body| whole(self.scene.body(body)));
        let normal = frame.screen(contact.normal());
        let stretch = primitive.contact(frame.screen(mover), normal);
        let middle = stretch.doubled_centre().map(|at| at >> 1);
        let over_stairs = body.filter(|_| primitive.is_over_stairs());
        let cell = over_stairs.map_or(primitive.cell_at(middle), |body| store[body].cell_under(middle));
        Hit::new(body, body.map_or(0, |body| store.tag(body)), stretch, normal, time, cell)
    }

    /// Replaces the obstacles by those in a region. If it `shortens`, a sweep is searched only to its first impact.
    fn gather(&mut self, mut region: Region, shortens: bool) {
        let (scene, actor, policy) = (self.scene, self.actor, self.policy);
        if !self.frame.is_upright() {
            region = self.frame.screen(region);
        }
        region.heeds_one_way = true;
        let mut filter = noticed_by(actor, policy.crowd);
        if !policy.crosses_actors {
            filter.groups = blockers_on(0).groups | of_kind(Kind::Sensor).groups;
        }
        self.found.obstacles.clear();
        (self.found.has_slants, self.found.has_rounds) = (false, false);
        if !scene.store.bounds().contains(region.area) {
            let answer = self.answer(None);
            let (response, role) = (if answer.blocks() { answer } else { Response::Slide }, Role::Firm);
            for primitive in walls(scene.store.bounds()) {
                self.add(Obstacle { primitive, body: None, response, role }, &mut region, shortens);
            }
        }
        if let Some(pusher) = policy.pusher {
            self.add_body(scene.body(pusher), (Response::Slide, Role::Firm), &mut region, shortens);
        }
        if region.is_moving() || !scene.is_plain() {
            scene.scan(&mut region, filter, |region, other| {
                if other.id != actor.id {
                    self.consider(other, region, shortens);
                }
            });
        } else {
            let (index, area) = (scene.store.index(), Area::of(region.area));
            self.found.near.clear();
            dispatch!(Level::new(), simd => index.list_near(simd, &area, filter, actor.id, &mut self.found.near));
            for at in 0..self.found.near.len() {
                self.consider(scene.store.body(self.found.near[at]), &mut region, shortens);
            }
        }
        if !self.frame.is_upright() {
            self.found.obstacles.iter_mut().for_each(|it| it.primitive = self.frame.local(it.primitive));
        }
    }

    #[inline(never)]
    fn consider(&mut self, other: BodyRef<'_>, region: &mut Region, shortens: bool) {
        let crowd = self.policy.crowd;
        if crowd.is_some_and(|crowd| crowd.skips(self.actor, other)) || !self.actor.notices(other) {
            return;
        }
        let answer = if self.policy.passed.contains(&other.id) {
            Response::Ignore
        } else {
            self.answer(Some(other.id))
        };
        let (mut response, role) = self.policy.treatment(other, answer);
        if self.excused.is_some_and(|it| it.covers(other))
            && response.blocks()
            && !matches!(role, Role::Target { .. })
        {
            match self.excused.and_then(|it| whole(other).shrunk_to(it.start)) {
                Some(primitive) if other.is_blocked_by(self.actor) => {
                    let obstacle = Obstacle { primitive, body: Some(other.id), response, role: Role::Firm };
                    return self.add(obstacle, region, shortens);
                }
                _ => response = Response::Cross,
            }
        }
        let is_listed =
            response == Response::Cross && !crowd.is_some_and(|crowd| crowd.are_swarm(self.actor, other));
        if is_listed || other.kind == Kind::Sensor {
            self.found.passable.push((other.id, is_listed));
        }
        if response.blocks() {
            self.add_body(other, (response, role), region, shortens);
        }
    }

    /// What the mover's responses give for a body, or with `None` for the bounds.
    #[inline]
    fn answer(&mut self, body: Option<Body>) -> Response {
        match self.policy.answers {
            Answers::Always(response) => response,
            Answers::Ask(ask) => *self.found.answers.entry(body).or_insert_with(|| ask(body)),
        }
    }

    #[inline]
    fn add_body(
        &mut self,
        other: BodyRef<'_>,
        treatment: (Response, Role),
        region: &mut Region,
        shortens: bool,
    ) {
        let (body, (response, role)) = (Some(other.id), treatment);
        other.obstacles(
            region,
            #[inline(always)]
            move |region, primitive| self.add(Obstacle { primitive, body, response, role }, region, shortens),
        );
    }

    #[inline(always)]
    fn add(&mut self, obstacle @ Obstacle { primitive, .. }: Obstacle, region: &mut Region, shortens: bool) {
        if (self.policy.drops_through && primitive.one_way == Some(self.frame.screen(Side::Top)))
            || (primitive.is_over_stairs() && self.excused.is_some_and(|it| it.has_no_slopes))
        {
            return;
        }
        let is_round = primitive.is_round_with(region.mover());
        self.found.has_rounds |= is_round;
        self.found.has_slants |= is_round | primitive.slant().is_some();
        self.found.obstacles.push(obstacle);
        if shortens {
            self.shorten_to_last(region);
        }
    }

    #[inline(never)]
    fn shorten_to_last(&self, region: &mut Region) {
        // A curve of a one-way shape may turn out to be a seam, which doesn't block.
        if let Some(Obstacle { primitive, .. }) = self.found.obstacles.last()
            && let Some(entry) = primitive.impact(region.mover(), region.delta)
            && !(entry.is_curved() && primitive.one_way.is_some())
        {
            region.shorten(entry.time);
        }
    }
}

/// The box or ball of an actor.
fn whole(actor: BodyRef<'_>) -> Primitive {
    Primitive { radius: actor.collider().radius as i32, ..Primitive::plain(actor.bounds()) }
}

/// The world's bounds, as the four boxes outside them.
pub(super) fn walls(bounds: Bounds) -> [Primitive; 4] {
    Side::ALL.map(|side| {
        let (axis, edge) = (side.outward().major_axis(), bounds.corner(side.outward()));
        let halves = Bounds::at(Point::ZERO).grown(BEYOND).split(axis, edge[axis]);
        Primitive::plain(halves[usize::from(side.outward()[axis] > 0)])
    })
}
