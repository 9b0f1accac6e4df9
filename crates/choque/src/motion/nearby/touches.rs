//! The surfaces that a mover is up against.

use super::Nearby;
use super::contact::{Contact, Contacts, Obstacle};
use super::probe::Probe;
use super::seams::is_continued;
use crate::exact::{Bounds, Collider, Entry, Point, PrimitiveKind, Time, Units};
use crate::side::Side;

/// A slant or a curve is touched from this far away, as the grid has few points exactly on it. A level or upright
/// face is touched only when flush.
pub(crate) const TOUCH: Units = 2;

impl Nearby<'_> {
    /// The firm surfaces that a mover touches. A body that it is sunk in has only seams to offer, and is left out.
    pub(crate) fn touches(&mut self, mover: Collider) -> Contacts {
        if !mover.is_round()
            && let Some(slope) = self.lone_slope(mover)
        {
            return Contacts::from_slice(&[slope]);
        }
        let reach = mover.bounds.grown(TOUCH + 1);
        let is_sunk_in =
            |it: &Obstacle| it.obstructs(mover) && it.body.is_some() && !it.primitive.is_over_stairs();
        let (mut touched, mut within_reach, mut is_sunk) = (Contacts::new(), [0; 4], false);
        for obstacle in self.look(mover.grown(TOUCH), Point::ZERO) {
            if mover.is_round() {
                is_sunk |= is_sunk_in(obstacle);
            } else if obstacle.primitive.bounds.overlaps(reach)
                && obstacle.primitive.overlaps(mover.grown(TOUCH + 1))
            {
                is_sunk |= is_sunk_in(obstacle);
                for (count, side) in within_reach.iter_mut().zip(Side::ALL) {
                    let step = mover.bounds.swept(side.outward() * (TOUCH + 1));
                    *count += usize::from(obstacle.primitive.overlaps(step.into()));
                }
            }
        }
        for side in Side::ALL.into_iter().filter(|&side| within_reach[side as usize] > 0) {
            self.feel_toward(side, within_reach[side as usize], mover, &mut touched);
        }
        if self.found.has_rounds {
            let near = self.found.obstacles.iter().filter(|it| it.primitive.bounds.overlaps(reach));
            self.found.met.clear();
            self.found.met.extend(near.filter_map(|it| round_touch(&self.found.obstacles, it, mover)));
            touched.insert_from_slice(0, Contact::merge(&mut self.found.met, mover));
        }
        if is_sunk {
            let sunk_in = self.found.obstacles.iter().filter(|it| is_sunk_in(it));
            touched.retain(|contact| sunk_in.clone().all(|it| it.body != contact.obstacle.body));
        }
        Contact::merge_all(&mut touched, mover);
        touched
    }

    /// The slope that a box touches away from its ends, if nothing else is in reach. That needs no probe.
    #[inline]
    pub(crate) fn lone_slope(&mut self, mover: Collider) -> Option<Contact> {
        let reach = mover.grown(TOUCH + 1);
        let mut near = self.look(mover.grown(TOUCH), Point::ZERO).iter();
        let is_in_reach =
            |it: &&Obstacle| it.primitive.bounds.overlaps(reach.bounds) && it.primitive.overlaps(reach);
        let obstacle @ Obstacle { primitive, .. } = near.find(is_in_reach)?;
        let normal = primitive.slant().filter(|_| !primitive.is_round_with(mover))?;
        let is_touched = primitive.bounds.contains(Bounds::at(mover.bounds.corner(-normal)).grown(TOUCH + 1))
            && (0..=TOUCH * normal.longest()).contains(&primitive.gap(mover, normal))
            && obstacle.is_firm()
            && primitive.blocks_through(mover, normal);
        (is_touched && near.find(is_in_reach).is_none())
            .then(|| Contact { obstacle: *obstacle, entry: Entry::through(normal, Time::START) })
    }

    /// Adds the pairs that aren't round, and that a tiny move toward one side would meet. It reaches `count` of them.
    #[inline]
    fn feel_toward(&mut self, side: Side, count: usize, mover: Collider, touched: &mut Contacts) {
        const LATEST: Time = Time::new(TOUCH, TOUCH + 1);
        let (delta, walker) = (side.outward() * (TOUCH + 1), Some(self.actor.max_slope));
        let (probe, mut after) = (Probe { mover, delta, walker, is_feeling: true }, None);
        while let Some(time) = probe.sharp_impact(self.found, after).filter(|&time| time <= LATEST) {
            self.found.met.retain(|contact| time == Time::START || contact.normal().is_slanted());
            for contact in Contact::merge(&mut self.found.met, mover) {
                if !touched.iter().any(|it| it.is_same_surface(contact)) {
                    touched.push(*contact);
                }
            }
            if count == 1 || !self.found.has_slants {
                break;
            }
            after = Some(time);
        }
    }

    /// The stretches along which a mover lies on a contact's surface. A level one may be many tiles or runs.
    pub(crate) fn stretches(&mut self, mover: Collider, contact: &Contact) -> impl Iterator<Item = Bounds> {
        let (normal, own) = (contact.normal(), contact.obstacle);
        let is_flush = move |other: &&Obstacle| {
            let touch = other.primitive.touch(mover, Point::ZERO, Time::START);
            other.body == own.body
                && other.primitive.blocks_through(mover, normal)
                && touch.is_some_and(|touch| touch.face == normal && touch.corner().is_none())
        };
        let others = self.look(mover, Point::ZERO).iter().filter(is_flush).copied();
        others.chain([own]).map(move |obstacle| obstacle.primitive.contact(mover, normal))
    }
}

/// A round pair is felt by its distance.
fn round_touch(all: &[Obstacle], obstacle: &Obstacle, mover: Collider) -> Option<Contact> {
    let primitive = &obstacle.primitive;
    let is_felt =
        primitive.is_round_with(mover) && obstacle.is_firm() && primitive.kind != PrimitiveKind::Inside;
    let radius = mover.radius + Units::from(primitive.radius);
    let nearest =
        is_felt.then(|| primitive.nearest(mover, TOUCH))?.filter(|it| it.compare(radius).is_ge())?;
    let is_touched = (!nearest.is_flat() || nearest.compare(radius).is_eq())
        && primitive.blocks_through(mover, nearest.normal)
        && !(nearest.is_curve && is_continued(all.iter().map(|it| &it.primitive), primitive, nearest.normal));
    is_touched.then(|| Contact { obstacle: *obstacle, entry: nearest.entry(Time::START) })
}
