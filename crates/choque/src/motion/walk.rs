//! A platformer's move, which keeps its pace on floors and can't climb what is steeper.
//!
//! ```text
//!   +--+ ----->            A walk goes straight until it meets a surface. On a floor it goes on
//!   +--+.      .-+--+      along that, by the whole of its horizontal part. A wall takes that part
//!  ______`._.-'  +--+      away, a ceiling the vertical one, and it slides by what is left.
//! ```

use super::contact::{Contact, descent};
use super::mover::{MOST_IMPACTS, Mover};
use super::resting::{GROUND_PROBE, Resting};
use crate::exact::units::PIXEL;
use crate::exact::{Axis, Bounds, Point, Time, Units};
use crate::query::Reaction;
use crate::shape::HIGHEST_RISER;
use crate::side::Side;

/// A walk may take many legs, one for each primitive of ground, as long as they bring it forward.
const MOST_LEGS: usize = 1 << 16;

#[derive(Clone, Copy, Default)]
pub(crate) struct WalkOptions {
    pub(crate) drop_through: bool,
    pub(crate) step_up: Units,
    pub(crate) snap_down: Units,
    pub(crate) corner_nudge: Units,
}

impl WalkOptions {
    /// How far the walker may step or be nudged when it is blocked on a side.
    #[inline]
    pub(super) fn detour_on(self, side: Side) -> Units {
        match side {
            Side::Top => self.corner_nudge,
            Side::Bottom => 0,
            Side::Left | Side::Right => self.step_up,
        }
    }

    /// Those with which the walker's crates are walked.
    pub(super) fn for_pushed(self) -> Self {
        Self { drop_through: false, corner_nudge: 0, ..self }
    }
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

/// Where a walk started, and what it rested on there, once that is known.
struct Start {
    rect: Bounds,
    resting: Option<Resting>,
}

/// What is left of a walk.
struct Stride {
    /// Its `corner_nudge` is what has not been used.
    options: WalkOptions,
    /// What is left of the move.
    intent: Point,
    leg: Leg,
    has_been_on_floor: bool,
    /// Where it last was when it stood on a floor.
    last_floor: Option<Point>,
    /// Whether it has gone along the tangent of a round floor, which leaves the floor.
    has_left_curve: bool,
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
        self.walker = Some(self.near.actor.max_slope);
        let needs_floor = delta.y >= 0 && (options.step_up > 0 || options.snap_down > 0);
        // A snap seldom needs to know what the walk started on, so that is felt for only then, unless a push may move it.
        let mut start = Start { rect: self.rect, resting: (!needs_floor).then(Resting::default) };
        let is_needed_now = options.step_up > 0 || self.near.rules.push != 0;
        let mut stride = Stride {
            options,
            intent: delta,
            leg: Leg::Free,
            has_been_on_floor: is_needed_now && self.resting_at(&mut start).on(Side::Bottom),
            last_floor: None,
            has_left_curve: false,
        };
        let (mut stalls, height) = (0, self.rect.min.y);
        for _ in 0..MOST_LEGS {
            let (start, leg, ahead) = (self.rect.min, stride.delta(), stride.intent.x);
            if leg == Point::ZERO || stalls == MOST_IMPACTS {
                break;
            }
            let blocked = self.advance(leg);
            stride.spend(self.rect.min - start);
            stalls = if stride.intent.x == ahead { stalls + 1 } else { 0 };
            stride.leg = match blocked && !self.push(stride.intent, Some(options)) {
                true if self.stops() => return,
                true => self.react(&mut stride, delta.y < 0),
                false => Leg::Free,
            };
        }
        let snap =
            options.snap_down.max(if stride.has_left_curve { height + delta.y - self.rect.min.y } else { 0 });
        if delta.y >= 0
            && snap > 0
            && (stride.has_been_on_floor || self.resting_at(&mut start).on(Side::Bottom))
        {
            self.snap_down(snap, (options.snap_down > 0).then_some(&mut start));
        }
    }

    fn resting_at(&mut self, start: &mut Start) -> Resting {
        *start.resting.get_or_insert_with(|| {
            let now = std::mem::replace(&mut self.rect, start.rect);
            let resting = self.resting();
            self.rect = now;
            resting
        })
    }

    /// The side that a contact is on.
    fn side_of(&self) -> impl Fn(&Contact) -> Side + Copy + use<> {
        let limit = self.near.actor.max_slope;
        move |contact| limit.side_facing(contact.normal())
    }

    fn is_blocked_on(&self, side: Side) -> bool {
        self.log.contacts.iter().map(self.side_of()).any(|blocked| blocked == side)
    }

    /// Lists the hits of an impact, and chooses the next leg.
    fn react(&mut self, stride: &mut Stride, jumping: bool) -> Leg {
        let is_wedged = self.is_wedged(stride.intent.y);
        if self.is_blocked_on(Side::Bottom) || matches!(stride.leg, Leg::Floor(_)) || (is_wedged && !jumping)
        {
            (stride.has_been_on_floor, stride.last_floor) = (true, Some(self.rect.min));
        }
        let ahead = if stride.intent.x > 0 { Side::Right } else { Side::Left };
        if !jumping && stride.has_been_on_floor && self.is_blocked_on(ahead) && self.step_up(stride) {
            return Leg::Free;
        }
        if jumping && self.is_blocked_on(Side::Top) && self.nudge(stride) {
            return Leg::Free;
        }
        let (supported, climbing) =
            (stride.last_floor == Some(self.rect.min), matches!(stride.leg, Leg::Floor(_)));
        // With a floor below, a ceiling that closes in is a wall.
        let side_of = self.side_of();
        let acts_as = move |contact: &Contact| match side_of(contact) {
            Side::Top if supported && (climbing || contact.normal().dot(ahead.outward()) < 0) => ahead,
            side => side,
        };
        self.report(|contact| Some((Reaction::Walk(acts_as(contact)), 0)));
        for contact in &self.log.contacts {
            let outward = acts_as(contact).outward();
            self.remainder.drop_along(outward);
            let is_slanted_floor = outward.y > 0 && contact.normal().is_slanted();
            if stride.intent.dot(outward) > 0 && !is_slanted_floor {
                stride.intent[outward.major_axis()] = 0;
            }
        }
        if is_wedged {
            stride.intent.y = 0;
            self.remainder.drop_along(Side::Bottom.outward());
        }
        stride.has_left_curve |= self.has_met_round() && self.is_blocked_on(Side::Bottom);
        self.next_leg(&mut stride.intent, supported)
    }

    /// Whether it has run into a slanted wall that, with another, keeps it from going on up or down.
    fn is_wedged(&mut self, dy: Units) -> bool {
        let (side, side_of) = (if dy < 0 { Side::Top } else { Side::Bottom }, self.side_of());
        let is_slanted_wall =
            |contact: &Contact| contact.normal().is_slanted() && side_of(contact).outward().y == 0;
        dy != 0
            && self.log.contacts.iter().any(is_slanted_wall)
            && self.feel().iter().any(|touch| touch.side == side && side_of(&touch.contact) != side)
    }

    fn next_leg(&mut self, intent: &mut Point, supported: bool) -> Leg {
        if supported && intent.x == 0 {
            intent.y = intent.y.min(0);
        }
        // Rounding may have left it just over a gap that it fits exactly.
        let is_sliding = |contact: &Contact| intent.x == 0 && intent.dot(contact.normal()) < 0;
        if self.log.contacts.iter().any(is_sliding) && self.is_open(*intent) {
            return Leg::Free;
        }
        let side_of = self.side_of();
        let entered = self.log.contacts.iter().filter(|contact| intent.dot(contact.normal()) < 0);
        let floors = entered.clone().filter(|contact| side_of(contact) == Side::Bottom);
        if let Some(&floor) = floors.min_by_key(|floor| descent(floor.normal(), intent.x)) {
            let room = self.floor_ahead(&floor, intent.x);
            return Leg::Floor(self.along(
                &floor,
                Axis::X,
                intent.x.signum() * intent.x.abs().min(room.max(1)),
            ));
        }
        let slides = entered.map(|contact| self.slid(contact, *intent));
        if slides.clone().next().is_none() {
            return Leg::Free;
        }
        let fits = |slide: &Point| {
            self.log
                .contacts
                .iter()
                .all(|contact| contact.obstacle.primitive.impact(self.rect, *slide).is_none())
        };
        Leg::Slide(
            slides.filter(fits).max_by_key(|&slide| (slide.dot(*intent), slide)).unwrap_or(Point::ZERO),
        )
    }

    /// How far a slanted floor goes on under the actor, up to `dx` or a little more, across any seams.
    fn floor_ahead(&mut self, floor: &Contact, dx: Units) -> Units {
        let (normal, first) = (floor.normal(), floor.obstacle.primitive);
        if first.is_round() {
            // Uphill the tangent is followed no further than the top.
            // Of a level capsule that is its nearer end, so the way up leans back by less than any edge can.
            let top = first.support(Point::new(-dx.signum(), -1 << 32));
            let to_top = (top.x - self.rect.corner(-normal).x) * dx.signum();
            return if normal.x * dx < 0 { to_top } else { dx.abs() };
        }
        let (foot, ahead) = (self.rect.corner(-normal), normal.turned() * (normal.turned().x * dx).signum());
        let room = |end: Point| (end.x - foot.x) * dx.signum();
        let mut end = first.bounds.corner(ahead);
        while room(end) < dx.abs() {
            self.near.look(self.rect.shifted(end - foot), Point::ZERO);
            let primitives = self.near.found.obstacles.iter().map(|obstacle| obstacle.primitive);
            let in_line = primitives.filter(|next| {
                !next.is_round()
                    && next.faces().any(|face| face == normal)
                    && next.gap(self.rect, normal) == first.gap(self.rect, normal)
                    && next.bounds.contains(Bounds::at(end))
            });
            match in_line.map(|next| next.bounds.corner(ahead)).max_by_key(|&end| room(end)) {
                Some(further) if room(further) > room(end) => end = further,
                _ => break,
            }
        }
        room(end)
    }

    fn step_up(&mut self, stride: &mut Stride) -> bool {
        // The steps of a one-way mask are its slope.
        let is_slope = self.log.contacts.iter().any(|contact| contact.obstacle.primitive.is_riser());
        let slope = (self.near.actor.max_slope.rise_over_run().ceil() * PIXEL as f64) as Units;
        let most = stride.options.step_up.max(if is_slope { slope.min(HIGHEST_RISER) } else { 0 });
        let Some(rise) = self.detour(Axis::X.by(stride.intent.x), Side::Top.outward(), most) else {
            return false;
        };
        // The wall is stepped over, but the floor was hit.
        let side_of = self.side_of();
        self.report(|contact| {
            (side_of(contact) == Side::Bottom).then_some((Reaction::Walk(Side::Bottom), 0))
        });
        self.go(rise, None);
        stride.intent.y = 0;
        true
    }

    fn nudge(&mut self, stride: &mut Stride) -> bool {
        let (intent, most) = (stride.intent, stride.options.corner_nudge);
        // Against a move that is mostly sideways, a nudge would only be undone.
        let ways = [-1, 1].into_iter().filter(|way| way * intent.x >= -intent.y.abs());
        let shifts = ways.filter_map(|way| self.detour(Axis::Y.by(intent.y), Axis::X.by(way), most));
        let Some(shift) = shifts.min_by_key(|shift| (shift.x.abs(), -shift.x.signum() * intent.x)) else {
            return false;
        };
        self.go(shift, None);
        stride.options.corner_nudge -= shift.x.abs();
        true
    }

    /// From or onto a slope it reaches as much further as a slope is touched from, so that a snap of speed
    /// times slope always holds.
    fn snap_down(&mut self, most: Units, start: Option<&mut Start>) {
        let (down, side_of) = (Axis::Y.by(most + GROUND_PROBE), self.side_of());
        let Some(time) = self.probe(self.rect, down) else { return };
        let mut floors =
            self.log.contacts.iter().filter(|it| side_of(it) == Side::Bottom && it.obstacle.is_firm());
        if floors.clone().any(|floor| floor.normal().is_slanted() || time.of(down).y <= most) {
            self.go(down, Some(time));
        } else if floors.next().is_some() && start.is_some_and(|start| self.resting_at(start).is_on_slope()) {
            // Feeling there has replaced what was found here.
            let time = self.probe(self.rect, down);
            self.go(down, time);
        }
    }
}
