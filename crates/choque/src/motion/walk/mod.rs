//! A platformer's move, which keeps its pace on floors and can't climb what is steeper.
//!
//! ```text
//!   +--+ ----->            A walk goes straight until it meets a surface. On a floor it goes on
//!   +--+.      .-+--+      along that, by the whole of its horizontal part. A wall takes that part
//!  ______`._.-'  +--+      away, a ceiling the vertical one, and it slides by what is left.
//! ```

mod ground;

use self::ground::{floor_ahead, floor_underfoot, level_ahead, rise_left, will_hit};
use super::detour::detour;
use super::nearby::{Contact, Contacts, Impact, TOUCH, descent};
use super::resting::{Resting, is_held};
use super::step::{End, Leg, Mover, Rule, Thrust};
use crate::exact::units::PIXEL;
use crate::exact::{Axis, Collider, Point, Time, Units};
use crate::query::Reaction;
use crate::side::Side;
use crate::store::MaxSlope;

#[derive(Clone, Copy, Default)]
pub(crate) struct WalkOptions {
    pub(crate) drop_through: bool,
    pub(crate) step_up: Units,
    pub(crate) snap_down: Units,
    /// Whether it leaves ground that falls away, as it does with a `snap_down` of 0.
    pub(crate) leaves_crests: bool,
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

    /// The options with which the walker's crates are walked.
    pub(super) fn for_pushed(self) -> Self {
        Self { drop_through: false, corner_nudge: 0, ..self }
    }
}

pub(super) fn walk(mover: &mut Mover<'_, '_>, delta: Point, options: WalkOptions) -> End {
    mover.walks = true;
    let mut stride = Stride {
        options,
        limit: mover.nearby.actor.max_slope,
        start: mover.collider,
        rested: None,
        is_jump: delta.y < 0,
        intent: delta,
        last_floor: None,
        tangent_from: None,
        shoulder: None,
        settled: None,
        climbed: 0,
    };
    let end = mover.run(&mut stride);
    if let End::Spent = end {
        stride.leave_tangent(mover);
        let is_down = stride.is_jump
            || stride.settled == Some(mover.collider.corner())
            || (stride.climbed > 0 && stride.lands_on_step(mover));
        if !is_down {
            stride.snap_down(mover);
        }
    }
    stride.shoulder.map_or(end, |thrust| End::Pushing(vec![thrust]))
}

/// What is left of a walk.
struct Stride {
    /// Its `corner_nudge` is what has not been used.
    options: WalkOptions,
    limit: MaxSlope,
    start: Collider,
    /// What it rested on at the start. That is seldom needed, and is felt for only then.
    rested: Option<Resting>,
    is_jump: bool,
    /// What is left of the move.
    intent: Point,
    /// Where it last was when it met a floor.
    last_floor: Option<Point>,
    /// Where it set off along the tangent of a round pair, and what was then left of its fall. It must come down again.
    tangent_from: Option<(Point, Units)>,
    /// What it pushes, and would have come down on. That must first go a little further.
    shoulder: Option<Thrust>,
    /// A place in the middle of a slope that it was last bound for, where it needs no snap.
    settled: Option<Point>,
    /// How far it has stepped up, if it is a ball.
    climbed: Units,
}

impl Rule for Stride {
    /// There may be one for each primitive of ground.
    const MOST_LEGS: usize = 1 << 16;

    /// Ground that falls away is never hit, so it is felt for.
    #[inline]
    fn next(&mut self, mover: &mut Mover<'_, '_>) -> Leg {
        self.leave_tangent(mover);
        let intent = if self.shoulder.is_some() { Point::ZERO } else { self.intent };
        if !self.follows_ground() || intent == Point::ZERO {
            return Leg::free(intent);
        }
        match floor_underfoot(mover, intent.x) {
            Some(floor) if will_hit(mover, &floor, intent) => Leg::free(intent),
            Some(floor) if floor.normal().is_slanted() || floor.is_round(mover.collider) => {
                self.follow(mover, &floor)
            }
            _ if intent.y == 0 => {
                self.part(Leg::free(Axis::X.by(intent.x.signum() * level_ahead(mover, intent.x))))
            }
            _ => Leg::free(intent),
        }
    }

    fn spend(&mut self, leg: &Leg, gone: Point) -> bool {
        let share_left =
            |whole: Units, used: Units| Time::new((whole - used).abs(), whole.abs()).of(self.intent);
        let (ahead, axis) = (self.intent.x, leg.delta.major_axis());
        self.intent = match leg.along {
            None => self.intent - gone,
            Some(_) if self.is_on_floor(leg) => share_left(self.intent.x, gone.x),
            Some(_) => share_left(leg.delta[axis], gone[axis]),
        };
        self.intent.x != ahead
    }

    fn react(&mut self, mover: &mut Mover<'_, '_>, leg: &Leg, contacts: &Contacts) -> Leg {
        let (limit, here, climbing) = (self.limit, mover.collider.corner(), self.is_on_floor(leg));
        let side_of = move |contact: &Contact| limit.side_facing(contact.normal());
        let is_blocked_on = |side: Side| contacts.iter().any(|contact| side_of(contact) == side);
        let is_wedged = self.is_wedged(mover, contacts);
        if is_blocked_on(Side::Bottom) || climbing || (is_wedged && !self.is_jump) {
            self.last_floor = Some(here);
        }
        self.tangent_from.take_if(|_| is_blocked_on(Side::Bottom));
        let ahead = if self.intent.x > 0 { Side::Right } else { Side::Left };
        let is_passed = match self.is_jump {
            true => is_blocked_on(Side::Top) && self.nudge(mover, contacts),
            false => is_blocked_on(ahead) && self.step_up(mover, contacts),
        };
        if is_passed {
            return self.next(mover);
        }
        let is_supported = self.last_floor == Some(here);
        let acting_side = |contact: &Contact| match side_of(contact) {
            // With a floor below, a ceiling that closes in is a wall.
            Side::Top if is_supported && (climbing || contact.normal().dot(ahead.outward()) < 0) => ahead,
            side => side,
        };
        for contact in contacts {
            let (side, outward) = (acting_side(contact), acting_side(contact).outward());
            mover.report(contact, Reaction::Walk(mover.nearby.frame.screen(side)), 0);
            mover.remainder.drop_along(outward);
            if self.intent.dot(outward) > 0 && !(side == Side::Bottom && contact.normal().is_slanted()) {
                self.intent[outward.major_axis()] = 0;
            }
        }
        if is_wedged {
            self.intent.y = 0;
            mover.remainder.drop_along(Side::Bottom.outward());
        }
        if is_supported && self.intent.x == 0 {
            self.intent.y = self.intent.y.min(0);
        }
        self.next_leg(mover, contacts)
    }

    /// A walk pushes only sideways. Up a slope of 45°, the next crate is met by its underside.
    fn thrust(&self, mover: &Mover<'_, '_>, leg: &Leg, contact: &Contact) -> Option<(Point, Point)> {
        let (ahead, normal, climbing) =
            (Axis::X.by(self.intent.x.signum()), contact.normal(), self.is_on_floor(leg));
        let lead = ahead
            .dot(contact.obstacle.primitive.bounds.corner(-ahead) - mover.collider.bounds.corner(-ahead));
        let is_in_the_way = normal.dot(ahead) < 0 || (climbing && normal.y > 0 && lead > 0);
        is_in_the_way.then_some((ahead, if climbing { Axis::X.by(self.intent.x) } else { self.intent }))
    }
}

impl Stride {
    fn follows_ground(&self) -> bool {
        !self.options.leaves_crests && !self.is_jump && self.intent.x != 0
    }

    fn is_on_floor(&self, leg: &Leg) -> bool {
        leg.along.is_some_and(|surface| self.limit.side_facing(surface.normal) == Side::Bottom)
    }

    fn is_floor(&self, contact: &Contact) -> bool {
        self.limit.side_facing(contact.normal()) == Side::Bottom
    }

    fn rested(&mut self, mover: &mut Mover<'_, '_>) -> Resting {
        *self.rested.get_or_insert_with(|| mover.trial(self.start, Resting::of))
    }

    fn has_been_on_floor(&mut self, mover: &mut Mover<'_, '_>) -> bool {
        self.last_floor.is_some() || self.rested(mover).on(Side::Bottom)
    }

    /// Whether it has run into a slanted wall that keeps it from going on up or down.
    fn is_wedged(&self, mover: &mut Mover<'_, '_>, contacts: &Contacts) -> bool {
        let is_slanted_wall =
            |normal: Point| normal.is_slanted() && self.limit.side_facing(normal).outward().y == 0;
        if self.intent.y == 0 || !contacts.iter().map(Contact::normal).any(is_slanted_wall) {
            return false;
        }
        let touched = mover.nearby.touches(mover.collider);
        is_held(mover, &touched, if self.intent.y < 0 { Side::Top } else { Side::Bottom })
    }

    fn next_leg(&mut self, mover: &mut Mover<'_, '_>, contacts: &Contacts) -> Leg {
        let intent = self.intent;
        let entered = contacts.iter().filter(|contact| intent.dot(contact.normal()) < 0);
        let is_free = entered.clone().next().is_none();
        let is_followed = |floor: &&Contact| {
            intent.dot(floor.normal()) < 0
                || (is_free && self.follows_ground() && floor.normal().is_slanted())
        };
        // Rounding may have left it just over a gap that it fits exactly.
        if intent.x == 0 && (is_free || mover.is_open(intent)) {
            return self.next(mover);
        }
        let floors = contacts.iter().filter(|contact| self.is_floor(contact)).filter(is_followed);
        if let Some(floor) = floors.min_by_key(|floor| descent(floor.normal(), intent.x)) {
            return self.follow(mover, floor);
        }
        if is_free {
            return self.next(mover);
        }
        let fits =
            |leg: &Leg| contacts.iter().all(|contact| contact.gap(mover.collider.shifted(leg.delta)) >= 0);
        let slides = entered.map(|contact| mover.slid(contact, intent)).filter(fits);
        slides.max_by_key(|leg| (leg.delta.dot(intent), leg.delta)).unwrap_or(Leg::END)
    }

    /// The leg along a floor. It goes no further than the floor does, so that its end is no launch ramp.
    fn follow(&mut self, mover: &mut Mover<'_, '_>, floor: &Contact) -> Leg {
        let (dx, room) = (self.intent.x, floor_ahead(mover, floor, self.intent.x).max(1));
        let leg = mover.along(floor, Axis::X, dx.clamp(-room, room));
        let (here, is_round) = (mover.collider.corner(), floor.is_round(mover.collider));
        self.settled = (room > dx.abs() && !is_round).then(|| here + leg.delta);
        (self.last_floor, self.tangent_from) = (Some(here), is_round.then_some((here, self.intent.y)));
        self.part(leg)
    }

    /// A leg that may use only a part of the horizontal intent.
    fn part(&self, leg: Leg) -> Leg {
        Leg { share: leg.delta.x as f64 / self.intent.x as f64, ..leg }
    }

    fn step_up(&mut self, mover: &mut Mover<'_, '_>, contacts: &Contacts) -> bool {
        let is_pixel = |contact: &Contact| contact.obstacle.primitive.is_mask && contact.normal().y == 0;
        let most = self.options.step_up.max(if contacts.iter().any(is_pixel) { PIXEL } else { 0 });
        let most =
            if most == 0 || self.has_been_on_floor(mover) { most } else { rise_left(mover, contacts, most) };
        let Some(rise) = detour(mover, contacts, Axis::X.by(self.intent.x), Side::Top.outward(), most) else {
            return false;
        };
        // The wall is stepped over, but the floor was hit.
        for floor in contacts.iter().filter(|contact| self.is_floor(contact)) {
            mover.report(floor, Reaction::Walk(mover.nearby.frame.screen(Side::Bottom)), 0);
        }
        mover.go(rise);
        (self.intent.y, self.tangent_from) = (0, None);
        self.climbed -= if mover.collider.is_round() { rise.y } else { 0 };
        true
    }

    /// Brings a ball that has stepped up down on the step. It may take several moves to get over the edge.
    fn lands_on_step(&self, mover: &mut Mover<'_, '_>) -> bool {
        let down = Axis::Y.by(self.climbed + TOUCH + 1);
        let Some(impact) = &mut mover.cast(down) else { return false };
        mover.go_until(down, impact.time, &mut impact.contacts);
        mover.is_on_step = impact.contacts.iter().any(|contact| contact.obstacle.is_firm());
        true
    }

    fn nudge(&mut self, mover: &mut Mover<'_, '_>, contacts: &Contacts) -> bool {
        let (intent, most) = (self.intent, self.options.corner_nudge);
        // Against a move that is mostly sideways, a nudge would only be undone.
        let ways = [-1, 1].into_iter().filter(|way| way * intent.x >= -intent.y.abs());
        let shifts =
            ways.filter_map(|way| detour(mover, contacts, Axis::Y.by(intent.y), Axis::X.by(way), most));
        let Some(shift) = shifts.min_by_key(|shift| (shift.x.abs(), -shift.x.signum() * intent.x)) else {
            return false;
        };
        mover.go(shift);
        self.options.corner_nudge -= shift.x.abs();
        true
    }

    /// Brings a walker back to the ground from a tangent, unless that ground has ended.
    #[inline]
    fn leave_tangent(&mut self, mover: &mut Mover<'_, '_>) {
        if let Some((from, fall)) = self.tangent_from.take().filter(|_| !self.is_jump) {
            self.come_down(mover, from, fall);
        }
    }

    /// As `tangent_from` has it, `from` is where it set off and `fall` what was then left of its fall.
    #[inline(never)]
    fn come_down(&mut self, mover: &mut Mover<'_, '_>, from: Point, fall: Units) {
        let (gone, limit) = (mover.collider.corner() - from, self.limit.rise_over_run().min(PIXEL as f64));
        let reach = |slope: f64| match self.options.leaves_crests {
            true => fall - self.intent.y - gone.y,
            false => (slope * gone.x.abs() as f64).min(f64::from(1 << 30)) as Units - gone.y,
        };
        let (furthest, over_crest) = (reach(limit), reach(limit.min(1.0)));
        let Some((down, impact)) = &mut self.impact_below(mover, furthest.max(0)) else { return };
        // Only a steep floor explains a steep fall. Any other lies below a ledge.
        let is_ground = |floor: &Contact| {
            let by_its_slope =
                (descent(floor.normal(), gone.x).to_f64() * gone.x.abs() as f64) as Units - gone.y;
            self.is_firm_floor(floor)
                && impact.time.of(*down).y <= over_crest.max(by_its_slope).max(0) + TOUCH + 1
        };
        if impact.contacts.iter().any(is_ground) {
            mover.go_until(*down, impact.time, &mut impact.contacts);
        }
    }

    /// Brings a walker that has been on the floor down a step.
    fn snap_down(&mut self, mover: &mut Mover<'_, '_>) {
        let step = self.options.snap_down;
        let by_mask = !self.options.leaves_crests
            && mover.nearby.look(mover.collider, Axis::Y.by(PIXEL + 1)).iter().any(|it| it.primitive.is_mask);
        let most = step.max(PIXEL * Units::from(by_mask));
        if most == 0 || !self.has_been_on_floor(mover) {
            return;
        }
        let Some((down, impact)) = &mut self.impact_below(mover, most) else { return };
        let (drop, floors) =
            (impact.time.of(*down).y, impact.contacts.iter().filter(|it| self.is_firm_floor(it)));
        let Some(is_slanted) = floors.clone().map(|floor| floor.normal().is_slanted()).max() else { return };
        // A lone step of one pixel is part of the ground.
        let is_pixel = by_mask
            && drop <= PIXEL + TOUCH * Units::from(is_slanted)
            && floors.clone().any(|it| it.obstacle.primitive.is_mask);
        // From or onto a slope it reaches as much further as a slope is touched from.
        let is_step = step > 0
            && (drop <= step
                || (drop <= step + TOUCH && (is_slanted || self.rested(mover).has(Resting::ON_SLOPE))));
        if is_pixel || is_step {
            mover.go_until(*down, impact.time, &mut impact.contacts);
        }
    }

    /// A move down by a little more than `most`, with its impact, unless that is on the shoulder of what it pushes.
    fn impact_below(&mut self, mover: &mut Mover<'_, '_>, most: Units) -> Option<(Point, Impact)> {
        let (down, gone) = (Axis::Y.by(most + TOUCH + 1), mover.collider.corner() - self.start.corner());
        let (impact, ahead) = (mover.cast(down)?, Axis::X.by(gone.x.signum()));
        let shoulder = impact.contacts.first().filter(|first| first.normal().dot(ahead) < 0);
        self.shoulder =
            self.shoulder.or(shoulder.and_then(|it| mover.thrust(it, (ahead, ahead * (PIXEL / 8)))));
        self.shoulder.is_none().then_some((down, impact))
    }

    fn is_firm_floor(&self, contact: &Contact) -> bool {
        self.is_floor(contact) && contact.obstacle.is_firm()
    }
}
