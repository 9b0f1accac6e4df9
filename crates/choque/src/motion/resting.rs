//! What an actor rests against.

use super::contact::{Contact, Probe};
use super::mover::Mover;
use super::surroundings::MARGIN;
use crate::exact::units::PIXEL;
use crate::exact::{Axis, Bounds, Entry, Point, Primitive, PrimitiveKind, Time, Units};
use crate::side::Side;

/// A slanted edge is touched from up to 2 units away, as the grid has few points exactly on it.
pub(super) const GROUND_PROBE: Units = MARGIN;
const SLANT_TOUCHED: Time = Time::new(GROUND_PROBE - 1, GROUND_PROBE);

/// The sides on which an actor touches something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Resting(u8);

impl Resting {
    /// Its ceiling is two walls that close in.
    const UNDER_PEAK: Self = Self(1 << 4);
    /// One of its floors is slanted.
    const ON_SLOPE: Self = Self(1 << 5);
    pub(super) const FLOOR_SLOPE: Self = Self(Self::ON_SLOPE.0 | 1 << Side::Bottom as u8);

    /// Whether the middle of a slanted face is touched, from a gap that is times the normal's length.
    #[inline(always)]
    pub(super) fn touches_slope(face: Point, gap: i64) -> bool {
        (0..=(GROUND_PROBE - 1) * face.x.abs().max(face.y.abs())).contains(&gap)
    }

    /// The side, if any, on which a box is flush with a face of another.
    #[inline(always)]
    pub(super) fn against(rect: Bounds, other: Bounds) -> Self {
        let beside = u8::from((rect.min.y < other.max.y) & (other.min.y < rect.max.y));
        let above = u8::from((rect.min.x < other.max.x) & (other.min.x < rect.max.x));
        let bit = |side: Side, is_flush: bool| u8::from(is_flush) << side as u8;
        let level = bit(Side::Top, rect.min.y == other.max.y) | bit(Side::Bottom, rect.max.y == other.min.y);
        let upright =
            bit(Side::Left, rect.min.x == other.max.x) | bit(Side::Right, rect.max.x == other.min.x);
        Self((above * level) | (beside * upright))
    }

    #[inline(always)]
    pub(super) fn only(side: Side, is_touched: bool) -> Self {
        Self(u8::from(is_touched) << side as u8)
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub(super) fn on(self, side: Side) -> bool {
        self.0 >> side as u8 & 1 == 1
    }

    pub(super) fn on_wall(self) -> bool {
        self.on(Side::Left) || self.on(Side::Right)
    }

    pub(super) fn is_under_peak(self) -> bool {
        self.and(Self::UNDER_PEAK) == self
    }

    pub(super) fn is_on_slope(self) -> bool {
        self.and(Self::ON_SLOPE) == self
    }
}

/// A surface that the actor touches, and the side that it counts for.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    pub(super) contact: Contact,
    pub(super) side: Side,
}

impl Mover<'_, '_> {
    /// The sides on which it touches something.
    #[inline]
    pub(super) fn resting(&mut self) -> Resting {
        if self.stuck {
            return Resting::default();
        }
        self.near.look(self.rect.grown(GROUND_PROBE - 1), Point::ZERO);
        let plainly = self.resting_plainly();
        debug_assert!(plainly.is_none_or(|resting| resting == self.resting_by_feel()));
        plainly.unwrap_or_else(|| self.resting_by_feel())
    }

    fn resting_by_feel(&mut self) -> Resting {
        let limit = self.near.actor.max_slope;
        self.feel().iter().fold(Resting::default(), |resting, &Touch { contact, side }| {
            resting.and(Resting(1 << side as u8)).and(match side {
                Side::Top if limit.side_facing(contact.normal()) != side => Resting::UNDER_PEAK,
                Side::Bottom if contact.normal().is_slanted() => Resting::ON_SLOPE,
                _ => resting,
            })
        })
    }

    /// The same as from [`feel`](Self::feel), but in one pass. `None` unless all that is in reach is level or
    /// upright, or is the middle of one slope.
    #[inline]
    fn resting_plainly(&self) -> Option<Resting> {
        let (mut resting, mut count, mut slope) = (Resting::default(), 0, None);
        let reach = self.rect.grown(GROUND_PROBE);
        for obstacle in self.near.found.obstacles.iter().filter(|it| it.primitive.overlaps(reach)) {
            let primitive = &obstacle.primitive;
            if primitive.kind == PrimitiveKind::Inside || primitive.is_round() || !obstacle.is_firm() {
                return None;
            }
            match (primitive.slant(), primitive.one_way) {
                (Some(normal), _) => slope = Some((primitive, normal)),
                (None, None) if primitive.bounds.overlaps(self.rect) => return None,
                (None, one_way) => {
                    let mask = one_way.map_or(u8::MAX, |face| 1 << face.opposite() as u8);
                    resting = resting.and(Resting(Resting::against(self.rect, primitive.bounds).0 & mask));
                }
            }
            count += 1;
        }
        slope.map_or(Some(resting), |(edge, normal)| {
            self.resting_on_slope(edge, normal).filter(|_| count == 1)
        })
    }

    /// `None` if the actor is near an end of the edge, or that is a wall which may be level enough to hold it.
    fn resting_on_slope(&self, edge: &Primitive, normal: Point) -> Option<Resting> {
        let face = if edge.gap(self.rect, normal) >= 0 { normal } else { -normal };
        let is_touched = Resting::touches_slope(face, edge.gap(self.rect, face)) && edge.blocks_through(face);
        let side = self.near.actor.max_slope.side_facing(face);
        let flags = if is_touched && side == Side::Bottom { Resting::ON_SLOPE } else { Resting::default() };
        let may_hold = side.outward().y == 0 && face.major_axis() == Axis::Y;
        (edge.bounds.overlaps(self.rect.grown(-GROUND_PROBE)) && !may_hold)
            .then(|| Resting::only(side, is_touched).and(flags))
    }

    /// Each surface that the actor touches, perhaps more than once. It leaves the contacts as they were.
    pub(super) fn feel(&mut self) -> &[Touch] {
        self.log.touches.clear();
        // All that a stuck actor could feel are the seams inside a solid.
        if !self.stuck {
            self.log.spare.clone_from(&self.log.contacts);
            self.near.look(self.rect.grown(GROUND_PROBE - 1), Point::ZERO);
            if !self.near.actor.is_circle {
                Side::ALL.into_iter().for_each(|side| self.feel_toward(side));
            }
            if self.near.found.has_rounds {
                self.feel_rounds();
            }
            self.feel_wedges();
            [Side::Bottom, Side::Top].into_iter().for_each(|side| self.feel_jam(side));
            self.log.contacts.clone_from(&self.log.spare);
        }
        &self.log.touches
    }

    fn feel_toward(&mut self, side: Side) {
        let (limit, probe) = (self.near.actor.max_slope, self.ground_probe(side.outward() * GROUND_PROBE));
        let mut after = None;
        while after != Some(SLANT_TOUCHED)
            && let Some(time) = probe.impact(self.near.found, after, &mut self.log.contacts)
            && time <= SLANT_TOUCHED
        {
            self.sort_contacts();
            for at in 0..self.log.contacts.len() {
                let contact = &self.log.contacts[at];
                if (time == Time::START || contact.normal().is_slanted()) && !self.is_seam(contact) {
                    self.log
                        .touches
                        .push(Touch { contact: *contact, side: limit.side_facing(contact.normal()) });
                }
            }
            after = Some(time);
        }
    }

    /// Whether a face lies within its own body, as the second row of a mask does under an actor sunk in the first.
    fn is_seam(&self, contact: &Contact) -> bool {
        let (face, obstacles) = (contact.normal(), &self.near.found.obstacles);
        let of_body = obstacles.iter().filter(|obstacle| obstacle.body == contact.obstacle.body);
        let sunk_in = of_body
            .map(|obstacle| &obstacle.primitive)
            .filter(|other| other.one_way.is_none() && other.overlaps(self.rect));
        let Some(body) =
            contact.obstacle.body.filter(|_| !face.is_slanted() && sunk_in.clone().next().is_some())
        else {
            return false;
        };
        let (stretch, along) =
            (contact.obstacle.primitive.contact(self.rect, face), face.major_axis().other());
        let mut cell = Bounds::between(stretch.min, stretch.min + face + along.by(1));
        loop {
            let mut boxes =
                sunk_in.clone().filter(|other| other.kind == PrimitiveKind::Box && !other.is_round());
            match boxes.find(|other| other.overlaps(cell)) {
                Some(cover) if cover.bounds.max[along] >= stretch.max[along] => return true,
                Some(cover) => cell = cell.shifted(along.by(cover.bounds.max[along] - cell.min[along])),
                None => return self.near.scene.body(self.near.draft, body).obstructs(cell, false),
            }
        }
    }

    /// Two walls that keep the actor from going down are a floor, and two that keep it from going up a ceiling.
    fn feel_wedges(&mut self) {
        let felt = self.log.touches.len();
        for (first, second) in (0..felt).flat_map(|first| (0..felt).map(move |second| (first, second))) {
            if (self.log.touches[first].side, self.log.touches[second].side) == (Side::Left, Side::Right)
                && let [left, right] = [first, second].map(|at| self.log.touches[at])
                && let Some(side) = self.closed_end(&left.contact, &right.contact)
            {
                self.log.touches.extend([left, right].map(|touch| Touch { side, ..touch }));
            }
        }
    }

    /// The side on which two walls meet, if they do.
    ///
    /// ```text
    ///  \ +--+ /        \ +--+ /
    ///   \|  |/          \|  |/       Their lines always cross, but on the right the walls
    ///    +--+            +--+        end first. So it looks at what is just past the place
    ///     \/             |  |        where the box would touch both lines.
    /// ```
    fn closed_end(&mut self, left: &Contact, right: &Contact) -> Option<Side> {
        let (a, b) = (left.normal(), right.normal());
        let side =
            [Side::Bottom, Side::Top].into_iter().find(|side| a.cross(b).signum() == -side.outward().y)?;
        let [gap_a, gap_b] =
            [left, right].map(|wall| i128::from(wall.obstacle.primitive.gap(self.rect, wall.normal())));
        let solve = |of_a: i64, of_b: i64| {
            let offset = (gap_b * i128::from(of_a) - gap_a * i128::from(of_b)) / i128::from(a.cross(b));
            offset.clamp(-1 << 30, 1 << 30) as Units
        };
        let past = self.rect.shifted(Point::new(solve(a.y, b.y), -solve(a.x, b.x)) + side.outward() * 2);
        // A box of a few units would be past a bare segment altogether.
        let past = past.swept(-side.outward() * (4 - past.size().y).max(0));
        let aside = (past.size().x - 1).min(1);
        self.near.look_around(past, past.grown(1));
        let is_barred = |shift: Units| {
            let rect = past.shifted(Point::new(shift, 0));
            self.near
                .found
                .obstacles
                .iter()
                .any(|obstacle| obstacle.is_firm() && obstacle.primitive.overlaps(rect))
        };
        (-aside..=aside).all(is_barred).then_some(side)
    }

    /// Walls are also a floor or a ceiling if no slide along them gains a unit. The way on may be too tight for
    /// the grid, or too nearly level.
    fn feel_jam(&mut self, side: Side) {
        let (touches, onward) = (&self.log.touches, side.outward() * PIXEL);
        let holds = |touch: &Touch| touch.contact.normal().dot(onward) < 0;
        if touches.iter().any(holds)
            && !touches.iter().any(|touch| touch.side == side || touch.contact.is_rolled_on())
            && self.is_jammed(onward)
        {
            for at in 0..self.log.touches.len() {
                let touch = self.log.touches[at];
                self.log.touches.extend(holds(&touch).then_some(Touch { side, ..touch }));
            }
        }
    }

    /// Tries the way straight on, and along each surface that bars a try, from each place that those lead to.
    fn is_jammed(&mut self, onward: Point) -> bool {
        let (start, mut tried, mut tries) = (self.rect, 0, std::mem::take(&mut self.log.tries));
        tries.push((start, onward));
        while let Some(&(from, way)) = tries.get(tried) {
            self.rect = from;
            self.near.look(from, way);
            let Some(time) = self.ground_probe(way).impact(self.near.found, None, &mut self.log.contacts)
            else {
                break;
            };
            // The probe passes through round pairs and what isn't firm, but a landing would not.
            let (found, sooner) = (&*self.near.found, |entry: Entry| entry.time < time);
            let mut unseen = found.obstacles.iter().filter(|it| it.primitive.is_round() || !it.is_firm());
            if unseen.any(|it| found.round_impact(it, from, way).is_some_and(sooner)) {
                break;
            }
            self.rect = from.shifted(self.landing(way, time));
            if self.rect.min.y != start.min.y || (self.rect.min.x - start.min.x).abs() > GROUND_PROBE {
                break;
            }
            let barring = self.log.contacts.iter().filter(|contact| contact.normal().dot(onward) < 0);
            for way in barring.map(|contact| self.slid(contact, onward)).chain([onward]) {
                if way != Point::ZERO && !tries.contains(&(self.rect, way)) {
                    tries.push((self.rect, way));
                }
            }
            tried += 1;
        }
        let is_jammed = tried == tries.len();
        tries.clear();
        (self.rect, self.log.tries) = (start, tries);
        is_jammed
    }

    fn ground_probe(&self, delta: Point) -> Probe {
        Probe { rect: self.rect, delta, walker: Some(self.near.actor.max_slope), is_feeling: true }
    }
}
