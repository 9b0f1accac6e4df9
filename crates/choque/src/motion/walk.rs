//! A platformer's move, which keeps its pace on floors and can't climb what is steeper.

use super::contact::{Contact, descent};
use super::mover::{MOST_IMPACTS, Mover};
use super::resting::GROUND_PROBE;
use crate::error::Result;
use crate::exact::{Axis, Point, Time, Units, units};
use crate::query::Reaction;
use crate::side::Side;

/// A walk may take many legs, one for each primitive of ground, as long as they bring it forward.
const MOST_LEGS: usize = 1 << 16;

/// The options of [`World::walk`](crate::World::walk). Distances are in pixels, and 0 by default.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Walk {
    step_up: f64,
    snap_down: f64,
    corner_nudge: f64,
    drop_through: bool,
}

impl Walk {
    /// A walk with no help.
    pub fn new() -> Self {
        Self::default()
    }

    /// From the floor, climb a ledge up to this high that has room above it.
    pub fn step_up(self, step_up: f64) -> Self {
        Self { step_up, ..self }
    }

    /// From the floor, stay on ground that falls away by up to this much, unless the move is upward.
    pub fn snap_down(self, snap_down: f64) -> Self {
        Self { snap_down, ..self }
    }

    /// Shift a jump sideways by up to this much to pass a ceiling's corner.
    pub fn corner_nudge(self, corner_nudge: f64) -> Self {
        Self { corner_nudge, ..self }
    }

    /// Fall through solids that are one-way from the top.
    pub fn drop_through(self, drop_through: bool) -> Self {
        Self { drop_through, ..self }
    }

    pub(crate) fn options(self) -> Result<WalkOptions> {
        Ok(WalkOptions {
            drop_through: self.drop_through,
            step_up: units::distance("step_up", self.step_up)?,
            snap_down: units::distance("snap_down", self.snap_down)?,
            corner_nudge: units::distance("corner_nudge", self.corner_nudge)?,
        })
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct WalkOptions {
    pub(super) drop_through: bool,
    step_up: Units,
    snap_down: Units,
    corner_nudge: Units,
}

/// The next straight stretch.
#[derive(Clone, Copy)]
enum Leg {
    /// All that is still intended.
    Free,
    /// Along a slanted floor, no further than it goes, so that its end is no launch ramp.
    Floor(Point),
    /// Along a slanted wall or ceiling.
    Slide(Point),
}

struct Stride {
    options: WalkOptions,
    /// What is left of the move.
    intent: Point,
    leg: Leg,
    has_been_on_floor: bool,
    last_floor: Option<Point>,
}

impl Stride {
    fn delta(&self) -> Point {
        match self.leg {
            Leg::Free => self.intent,
            Leg::Floor(delta) | Leg::Slide(delta) => delta,
        }
    }

    /// Takes from the intent what a leg has used.
    fn spend(&mut self, gone: Point) {
        let share_left = |whole: Units, used: Units| Time::new((whole - used).abs(), whole.abs());
        self.intent = match self.leg {
            Leg::Free => self.intent - gone,
            Leg::Floor(_) => share_left(self.intent.x, gone.x).of(self.intent),
            Leg::Slide(delta) => {
                share_left(delta[delta.major_axis()], gone[delta.major_axis()]).of(self.intent)
            }
        };
    }
}

impl Mover<'_, '_> {
    pub(super) fn walk(&mut self, delta: Point, options: WalkOptions) {
        let (mut has_been_on_floor, mut from_slope) = (false, false);
        if delta.y >= 0 && (options.step_up > 0 || options.snap_down > 0) {
            self.feel(|_, contact, side| {
                has_been_on_floor |= side == Side::Bottom;
                from_slope |= side == Side::Bottom && contact.normal().is_slanted();
            });
        }
        let mut stride =
            Stride { options, intent: delta, leg: Leg::Free, has_been_on_floor, last_floor: None };
        let mut stalls = 0;
        for _ in 0..MOST_LEGS {
            let (start, leg, ahead) = (self.rect.min, stride.delta(), stride.intent.x);
            if leg == Point::ZERO || stalls == MOST_IMPACTS {
                break;
            }
            let blocked = self.advance(leg, true);
            stride.spend(self.rect.min - start);
            stalls = if stride.intent.x == ahead { stalls + 1 } else { 0 };
            stride.leg = if blocked { self.react(&mut stride, delta.y < 0) } else { Leg::Free };
        }
        if stride.has_been_on_floor && delta.y >= 0 && options.snap_down > 0 {
            self.snap_down(options.snap_down, from_slope);
        }
    }

    /// Buffers the hits of an impact, and chooses the next leg.
    fn react(&mut self, stride: &mut Stride, jumping: bool) -> Leg {
        let limit = self.max_slope;
        let side_of = move |contact: &Contact| limit.side_facing(contact.normal());
        let on = |mover: &Self, side: Side| mover.log.contacts.iter().any(|contact| side_of(contact) == side);
        if on(self, Side::Bottom) || matches!(stride.leg, Leg::Floor(_)) {
            (stride.has_been_on_floor, stride.last_floor) = (true, Some(self.rect.min));
        }
        let ahead = if stride.intent.x > 0 { Side::Right } else { Side::Left };
        if !jumping && stride.has_been_on_floor && on(self, ahead) && self.step_up(stride) {
            return Leg::Free;
        }
        if jumping && on(self, Side::Top) && self.nudge(stride) {
            return Leg::Free;
        }
        let supported = stride.last_floor == Some(self.rect.min);
        let climbing = matches!(stride.leg, Leg::Floor(_));
        // With a floor below, a ceiling that closes in is a wall.
        let acts_as = move |contact: &Contact| match side_of(contact) {
            Side::Top if supported && (climbing || contact.normal().dot(ahead.outward()) < 0) => ahead,
            side => side,
        };
        self.sort_contacts();
        self.report(|contact| Some(Reaction::Walk(acts_as(contact))));
        for contact in &self.log.contacts {
            let outward = acts_as(contact).outward();
            self.carry.drop_along(outward);
            let is_slanted_floor = outward.y > 0 && contact.normal().is_slanted();
            if stride.intent.dot(outward) > 0 && !is_slanted_floor {
                stride.intent[outward.major_axis()] = 0;
            }
        }
        self.next_leg(&mut stride.intent, supported)
    }

    fn next_leg(&self, intent: &mut Point, supported: bool) -> Leg {
        let is_floor = |contact: &&Contact| self.max_slope.side_facing(contact.normal()) == Side::Bottom;
        if supported && intent.x == 0 {
            intent.y = intent.y.min(0);
        }
        let entered = self.log.contacts.iter().filter(|contact| intent.dot(contact.normal()) < 0);
        let floors = entered.clone().filter(is_floor).map(|floor| (floor, self.floor_ahead(floor, intent.x)));
        if let Some((floor, room)) =
            floors.min_by_key(|&(floor, room)| (descent(floor.normal(), intent.x), -room))
        {
            return Leg::Floor(self.along(
                floor,
                Axis::X,
                intent.x.signum() * intent.x.abs().min(room.max(1)),
            ));
        }
        let mut slides = entered.map(|contact| self.slid(contact, *intent)).peekable();
        if slides.peek().is_none() {
            return Leg::Free;
        }
        let fits = |slide: &Point| {
            let is_clear = |contact: &Contact| contact.obstacle.primitive.impact(self.rect, *slide).is_none();
            self.log.contacts.iter().all(is_clear)
        };
        Leg::Slide(slides.find(fits).unwrap_or(Point::ZERO))
    }

    /// How far a slanted floor goes on under the actor in a horizontal direction.
    fn floor_ahead(&self, floor: &Contact, heading: Units) -> Units {
        let foot = self.rect.corner(-floor.normal()).x;
        (floor.obstacle.primitive.bounds.corner(Axis::X.by(heading)).x - foot) * heading.signum()
    }

    fn step_up(&mut self, stride: &mut Stride) -> bool {
        let forward = Axis::X.by(stride.intent.x);
        let Some(rise) = self.detour(forward, Side::Top.outward(), stride.options.step_up) else {
            return false;
        };
        self.report_floors();
        self.go(rise, None);
        stride.intent.y = 0;
        true
    }

    /// Keeps the floor among the hits of an impact whose wall is stepped over.
    fn report_floors(&mut self) {
        let limit = self.max_slope;
        self.sort_contacts();
        self.report(|contact| {
            (limit.side_facing(contact.normal()) == Side::Bottom).then_some(Reaction::Walk(Side::Bottom))
        });
    }

    fn nudge(&mut self, stride: &Stride) -> bool {
        let (intent, most) = (stride.intent, stride.options.corner_nudge);
        // Against a move that is mostly sideways, a nudge would only be undone.
        let ways = [-1, 1].into_iter().filter(|way| way * intent.x >= -intent.y.abs());
        let shifts = ways.filter_map(|way| self.detour(Axis::Y.by(intent.y), Axis::X.by(way), most));
        let Some(shift) = shifts.min_by_key(|shift| (shift.x.abs(), -shift.x.signum() * intent.x)) else {
            return false;
        };
        self.go(shift, None);
        true
    }

    /// The least free shift in the direction `aside`, up to `most`, after which the actor can go `forward`.
    /// It leaves the contacts as they were.
    fn detour(&mut self, forward: Point, aside: Point, most: Units) -> Option<Point> {
        if most == 0 || forward == Point::ZERO {
            return None;
        }
        let kept = smallvec::SmallVec::<[Contact; 4]>::from_slice(&self.log.contacts);
        let shift = self.clear_of_blockers(forward, aside, most);
        let shift = shift.filter(|&shift| self.probe(self.rect, shift, true).is_none());
        self.log.contacts.clear();
        self.log.contacts.extend(kept);
        shift
    }

    fn clear_of_blockers(&mut self, forward: Point, aside: Point, most: Units) -> Option<Point> {
        let (limit, step) = (self.max_slope, forward.map(i64::signum));
        let (mut shift, mut needed) = (0, 1);
        loop {
            let blockers = self.log.contacts.iter().filter(|contact| {
                let side = limit.side_facing(contact.normal());
                side != Side::Bottom && contact.normal().dot(step) < 0
            });
            let before = shift;
            for contact in blockers {
                let bounds = contact.obstacle.primitive.bounds;
                shift = shift.max(aside.dot(bounds.corner(aside) - self.rect.corner(-aside)));
                // A steep slant is passed only if the move gets beyond it, or it could be climbed in steps.
                if contact.normal().is_slanted() {
                    needed = needed.max(step.dot(bounds.corner(step) - self.rect.corner(step)) + 1);
                }
            }
            if shift > most || needed > step.dot(forward) {
                return None;
            }
            if shift == before || self.probe(self.rect.shifted(aside * shift), step * needed, true).is_none()
            {
                return (shift > 0).then_some(aside * shift);
            }
        }
    }

    /// From or onto a slope it reaches as much further as a slope is touched from, so that a snap of speed
    /// times slope always holds.
    fn snap_down(&mut self, most: Units, from_slope: bool) {
        let down = Axis::Y.by(most + GROUND_PROBE);
        let Some(time) = self.probe(self.rect, down, true) else { return };
        let holds = |contact: &Contact| {
            self.max_slope.side_facing(contact.normal()) == Side::Bottom
                && (from_slope || contact.normal().is_slanted() || time.of(down).y <= most)
        };
        if self.log.contacts.iter().any(holds) {
            self.go(down, Some(time));
        }
    }
}
