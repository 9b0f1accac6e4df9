//! The first impact of a straight move.

use super::contact::{Contact, Contacts, Impact, Obstacle};
use super::seams::{self, Seams};
use super::{Found, Nearby, TOUCH};
use crate::exact::{Bounds, Collider, Entry, Point, Time};
use crate::store::MaxSlope;

/// A straight move, to be tested against what was found.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) mover: Collider,
    pub(super) delta: Point,
    /// The slope limit of an actor that should keep to the floor.
    pub(super) walker: Option<MaxSlope>,
    /// Whether it only feels for floors and walls, and so passes through what isn't firm.
    pub(super) is_feeling: bool,
}

impl Nearby<'_> {
    /// What first blocks a straight move. At a peak, a mover that `walks` takes the floor that lies ahead.
    #[inline]
    pub(crate) fn cast(&mut self, mover: Collider, delta: Point, walks: bool) -> Option<Impact> {
        let mut contacts = Contacts::new();
        self.cast_into(mover, delta, walks, &mut contacts).map(|time| Impact { time, contacts })
    }

    /// As [`cast`](Self::cast), but it replaces the contacts in a list, which is too large to be returned cheaply.
    #[inline(never)]
    pub(crate) fn cast_into(
        &mut self,
        mover: Collider,
        delta: Point,
        walks: bool,
        contacts: &mut Contacts,
    ) -> Option<Time> {
        self.look(mover, delta);
        contacts.clear();
        if let Some((&obstacle, normal, gap)) = self.found.slope_alone(mover, delta) {
            let time = (gap < -normal.dot(delta)).then(|| Time::new(gap, -normal.dot(delta)))?;
            contacts.push(Contact { obstacle, entry: Entry::through(normal, time) });
            return Some(time);
        }
        let probe = Probe { mover, delta, walker: walks.then_some(self.actor.max_slope), is_feeling: false };
        let sharp = probe.sharp_impact(self.found, None);
        let time = if self.found.has_rounds { probe.round_impact(self.found, sharp) } else { sharp }?;
        let there = if self.found.met.len() > 1 { mover.shifted(time.of(delta)) } else { mover };
        Contact::merge(&mut self.found.met, there).iter().for_each(|&contact| contacts.push(contact));
        Some(time)
    }

    /// Whether a straight move meets nothing, of what has been looked for.
    pub(crate) fn is_clear(&self, mover: Collider, delta: Point) -> bool {
        let (obstacles, area) = (&self.found.obstacles, mover.bounds.swept(delta));
        let mut near = obstacles.iter().filter(|obstacle| obstacle.primitive.bounds.overlaps(area));
        near.all(|obstacle| seams::entry(obstacles, obstacle, mover, delta).is_none())
    }
}

impl Found {
    /// A slope that acts as an endless line, with its normal and gap: a box's move stays away from its ends, and has
    /// nothing else in reach.
    #[inline(always)]
    pub(super) fn slope_alone(&self, mover: Collider, delta: Point) -> Option<(&Obstacle, Point, i64)> {
        if mover.is_round() || !self.has_slants {
            return None;
        }
        let reach = |bounds: Bounds| bounds.swept(delta).grown(TOUCH + 1);
        let (area, mut alone) = (reach(mover.bounds), None);
        for obstacle @ Obstacle { primitive, .. } in &self.obstacles {
            let is_in_reach = primitive.bounds.overlaps(area) && primitive.overlaps(area.into());
            if is_in_reach && alone.replace(obstacle).is_some() {
                return None;
            }
        }
        let obstacle @ Obstacle { primitive, .. } = alone?;
        let normal = primitive.slant().filter(|_| obstacle.is_firm() && !primitive.is_round_with(mover))?;
        let (gap, foot) = (primitive.gap(mover, normal), Bounds::at(mover.bounds.corner(-normal)));
        (gap >= 0 && primitive.bounds.contains(reach(foot)) && primitive.blocks_through(mover, normal))
            .then_some((obstacle, normal, gap))
    }
}

impl Probe {
    /// The earliest impact later than `after`, among the pairs that aren't round. It leaves its contacts in `met`.
    #[inline]
    pub(super) fn sharp_impact(&self, found: &mut Found, after: Option<Time>) -> Option<Time> {
        found.met.clear();
        if self.mover.is_round() {
            return None;
        }
        let time = self.earliest(found, Time::END, after, |obstacle| self.is_sharp(obstacle))?;
        let others = if found.has_slants { &found.obstacles[..] } else { &[] };
        Seams { probe: self, time }.resolve(others, &mut found.met);
        Some(time)
    }

    /// Lets the round pairs compete with the `sharp` impact. All times are floored alike, so that they can tie.
    #[inline(never)]
    fn round_impact(&self, found: &mut Found, sharp: Option<Time>) -> Option<Time> {
        let is_round = |obstacle: &Obstacle| obstacle.primitive.is_round_with(self.mover);
        let first = self.earliest(found, sharp.map_or(Time::END, Time::floored), None, is_round);
        let outranking = seams::prefer_faces(&mut found.met);
        found.met.truncate(outranking);
        if found.met.iter().any(|contact| is_round(&contact.obstacle)) { first } else { sharp }
    }

    /// Keeps in `met` the earliest entries into some of the obstacles. Those that it holds are at the time `first`.
    #[inline(always)]
    fn earliest(
        &self,
        Found { obstacles, met, .. }: &mut Found,
        mut first: Time,
        after: Option<Time>,
        is_wanted: impl Fn(&Obstacle) -> bool,
    ) -> Option<Time> {
        let area = self.mover.bounds.swept(self.delta);
        for obstacle in obstacles.iter().filter(|it| it.primitive.bounds.overlaps(area) && is_wanted(it)) {
            let Some(entry) = seams::entry(obstacles, obstacle, self.mover, self.delta) else { continue };
            if entry.time <= first && after.is_none_or(|after| after < entry.time) {
                if entry.time < first {
                    met.clear();
                }
                first = entry.time;
                met.push(Contact { obstacle: *obstacle, entry });
            }
        }
        (!met.is_empty()).then_some(first)
    }

    #[inline]
    pub(super) fn is_sharp(&self, obstacle: &Obstacle) -> bool {
        !obstacle.primitive.is_round_with(self.mover) && (!self.is_feeling || obstacle.is_firm())
    }
}
