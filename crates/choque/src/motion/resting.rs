//! Which of the surfaces that an actor touches are its floor, its ceiling and its walls.

use smallvec::SmallVec;

use super::nearby::{Contact, Contacts, Obstacle, TOUCH};
use super::step::{Leg, Mover, Rule};
use crate::exact::units::PIXEL;
use crate::exact::{Frame, Point, Units};
use crate::side::Side;

/// The sides on which an actor touches something, in its own frame. The top two bits hold that frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Resting(u8);

impl Resting {
    /// Its ceiling is two walls that close in.
    pub(crate) const UNDER_PEAK: Self = Self(1 << 4);
    /// One of its floors is slanted.
    pub(super) const ON_SLOPE: Self = Self(1 << 5);

    pub(super) fn of(mover: &mut Mover<'_, '_>) -> Self {
        // All that a stuck actor could feel are the seams inside a solid.
        if mover.is_stuck {
            return Self::default();
        }
        let (touched, limit) = (&mut Contacts::new(), mover.nearby.actor.max_slope);
        mover.nearby.touches_into(mover.collider, touched);
        let mut resting =
            Self(mover.nearby.frame.quarters << 6).and(Self::only(Side::Bottom, mover.is_on_step));
        for normal in touched.iter().map(Contact::normal) {
            let side = limit.side_facing(normal);
            resting = resting
                .and(Self::only(side, true))
                .and(Self::ON_SLOPE.when(side == Side::Bottom && normal.is_slanted()));
        }
        for (side, flag) in [(Side::Bottom, Self::ON_SLOPE), (Side::Top, Self::UNDER_PEAK)] {
            if resting.on_wall() && !resting.has(flag) && is_held(mover, touched, side) {
                resting = resting.and(Self::only(side, true)).and(flag);
            }
        }
        resting
    }

    #[inline(always)]
    pub(super) fn only(side: Side, is_touched: bool) -> Self {
        Self(u8::from(is_touched) << side as u8)
    }

    /// From a bit for each side, for an upright actor.
    #[inline(always)]
    pub(super) fn on_sides(sides: u8) -> Self {
        Self(sides)
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    fn when(self, holds: bool) -> Self {
        Self(self.0 * u8::from(holds))
    }

    pub(crate) fn frame(self) -> Frame {
        Frame { quarters: self.0 >> 6 }
    }

    pub(crate) fn has(self, flag: Self) -> bool {
        self.and(flag) == self
    }

    #[inline]
    pub(crate) fn on(self, side: Side) -> bool {
        self.has(Self::only(side, true))
    }

    pub(crate) fn on_wall(self) -> bool {
        self.on(Side::Left) || self.on(Side::Right)
    }
}

/// The surfaces that a mover rests against on one side, in order of id.
pub(super) fn on_side(mover: &mut Mover<'_, '_>, side: Side) -> Contacts {
    let (touched, limit) = (mover.nearby.touches(mover.collider), mover.nearby.actor.max_slope);
    let mut found =
        if side.outward().x == 0 { holding_walls(mover, &touched, side) } else { Contacts::new() };
    found.extend(touched.into_iter().filter(|contact| limit.side_facing(contact.normal()) == side));
    Contact::merge_all(&mut found, mover.collider);
    found
}

/// The walls among those `touched` that keep a mover from going down, or up, and so are a floor or a ceiling too.
fn holding_walls(mover: &mut Mover<'_, '_>, touched: &[Contact], side: Side) -> Contacts {
    let mut walls: Contacts = closing_walls(mover, touched, side).flatten().copied().collect();
    if walls.is_empty() && is_jammed(mover, touched, side) {
        walls.extend(barring(touched, side.outward()).copied());
    }
    walls
}

/// Whether there are any [`holding_walls`].
#[inline]
pub(super) fn is_held(mover: &mut Mover<'_, '_>, touched: &[Contact], side: Side) -> bool {
    barring(touched, side.outward()).any(|contact| contact.normal().is_slanted())
        && (closing_walls(mover, touched, side).next().is_some() || is_jammed(mover, touched, side))
}

fn barring(contacts: &[Contact], way: Point) -> impl Iterator<Item = &Contact> {
    contacts.iter().filter(move |contact| contact.normal().dot(way) < 0)
}

/// Each left and right wall that meet on a side of the mover.
fn closing_walls<'t>(
    mover: &mut Mover<'_, '_>,
    touched: &'t [Contact],
    side: Side,
) -> impl Iterator<Item = [&'t Contact; 2]> {
    let limit = mover.nearby.actor.max_slope;
    let on =
        move |side: Side| touched.iter().filter(move |contact| limit.side_facing(contact.normal()) == side);
    let pairs = on(Side::Left).flat_map(move |left| on(Side::Right).map(move |right| [left, right]));
    pairs.filter(move |&walls| close_in(mover, walls, side))
}

/// Whether walls alone bar a side, and no slide along them gains a unit: the way on is too tight or too level for the grid.
fn is_jammed(mover: &mut Mover<'_, '_>, touched: &[Contact], side: Side) -> bool {
    let (limit, onward) = (mover.nearby.actor.max_slope, side.outward() * PIXEL);
    let is_other = |it: &Contact| limit.side_facing(it.normal()) == side || it.is_rolled_on(mover.collider);
    if touched.iter().any(is_other) || barring(touched, onward).next().is_none() {
        return false;
    }
    let mut fall = Fall { start: mover.collider.corner(), onward, tried: SmallVec::new(), is_free: false };
    mover.trial(mover.collider, |mover| mover.run(&mut fall));
    !fall.is_free
}

/// Whether two walls meet on a side of the mover.
///
/// ```text
///  \ +--+ /        \ +--+ /
///   \|  |/          \|  |/       Their lines always cross, but on the right the walls
///    +--+            +--+        end first. So it looks at what is just past the place
///     \/             |  |        where the box would touch both lines.
/// ```
fn close_in(mover: &mut Mover<'_, '_>, walls: [&Contact; 2], side: Side) -> bool {
    let ([a, b], outward) = (walls.map(Contact::normal), side.outward());
    if a.cross(b).signum() != -outward.y {
        return false;
    }
    let [gap_a, gap_b] = walls.map(|wall| i128::from(wall.gap(mover.collider)));
    let solve = |of_a: i64, of_b: i64| {
        let offset = (gap_b * i128::from(of_a) - gap_a * i128::from(of_b)) / i128::from(a.cross(b));
        offset.clamp(-1 << 30, 1 << 30) as Units
    };
    let mut past = mover.collider.shifted(Point::new(solve(a.y, b.y), -solve(a.x, b.x)) + outward * 2);
    // A box of a few units would be past a bare segment altogether.
    past.bounds = past.bounds.swept(-outward * (4 - past.bounds.size().y).max(0));
    let aside = (past.bounds.size().x - 1).min(1);
    let is_barred_by = |near: &[Obstacle]| {
        let mut places = (-aside..aside + 1).map(|shift| past.shifted(Point::new(shift, 0)));
        places.all(|there| near.iter().any(|it| it.is_firm() && it.primitive.overlaps(there)))
    };
    // The walls themselves mostly settle it, with no search.
    is_barred_by(&walls.map(|wall| wall.obstacle))
        || is_barred_by(mover.nearby.look_around(past, past.bounds.grown(1)))
}

/// A trial of whether a mover can get on at all: straight, or along any surface that bars it.
struct Fall {
    start: Point,
    onward: Point,
    /// The places and legs that have been tried.
    tried: SmallVec<[(Point, Point); 8]>,
    is_free: bool,
}

impl Rule for Fall {
    const MOST_LEGS: usize = 64;
    const CAN_STOP: bool = false;

    fn next(&mut self, _: &mut Mover<'_, '_>) -> Leg {
        if self.is_free { Leg::END } else { Leg::free(self.onward) }
    }

    fn spend(&mut self, leg: &Leg, gone: Point) -> bool {
        self.is_free |= gone == leg.delta;
        true
    }

    fn react(&mut self, mover: &mut Mover<'_, '_>, _: &Leg, contacts: &Contacts) -> Leg {
        let (here, onward) = (mover.collider.corner(), self.onward);
        self.is_free |= here.y != self.start.y
            || (here.x - self.start.x).abs() > TOUCH + 1
            || contacts.iter().any(|contact| contact.is_round(mover.collider) || !contact.obstacle.is_firm());
        let mut legs =
            barring(contacts, onward).map(|contact| mover.slid(contact, onward)).chain([Leg::free(onward)]);
        let next = legs.find(|leg| {
            !self.is_free && leg.delta != Point::ZERO && !self.tried.contains(&(here, leg.delta))
        });
        self.tried.extend(next.map(|leg| (here, leg.delta)));
        next.unwrap_or(Leg::END)
    }
}
