//! The surfaces that a mover is up against.

use super::contact::{Contact, Contacts, Obstacle};
use super::probe::Probe;
use super::seams::is_continued;
use super::{Found, Nearby};
use crate::exact::{Bounds, Collider, Entry, Point, PrimitiveKind, Time, Units};
use crate::side::Side;

/// A slant or a curve is touched from this far away, as the grid has few points exactly on it. A level or upright
/// face is touched only when flush.
pub(crate) const TOUCH: Units = 2;

impl Nearby<'_> {
    /// The firm surfaces that a mover touches. A body that it is sunk in has only seams to offer, and is left out.
    #[inline]
    pub(crate) fn touches(&mut self, mover: Collider) -> Contacts {
        let mut touched = Contacts::new();
        self.touches_into(mover, &mut touched);
        touched
    }

    /// As [`touches`](Self::touches), into an empty list.
    #[inline(never)]
    pub(crate) fn touches_into(&mut self, mover: Collider, touched: &mut Contacts) {
        if let Some(slope) = self.lone_slope(mover) {
            return touched.push(slope);
        }
        if !mover.is_round() {
            self.feel_all_round(mover, touched);
        }
        let (Found { obstacles: all, met, has_rounds, .. }, sharp) = (&mut *self.found, touched.len());
        if *has_rounds {
            let near = all.iter().filter(|it| it.primitive.bounds.overlaps(mover.bounds.grown(TOUCH + 1)));
            met.clear();
            near.filter_map(|it| round_touch(all, it, mover)).for_each(|contact| met.push(contact));
            touched.insert_from_slice(0, Contact::merge(met, mover));
        }
        if sharp > 0 {
            Contact::merge_all(touched, mover);
        }
        let is_sunk_in = |it: &Obstacle| it.obstructs(mover) && !it.primitive.is_over_stairs();
        if all.iter().any(is_sunk_in) {
            touched.retain(|contact| {
                let body = contact.obstacle.body;
                body.is_none() || !all.iter().any(|it| it.body == body && is_sunk_in(it))
            });
        }
    }

    /// Adds the pairs that a box touches, and that aren't round.
    #[inline]
    fn feel_all_round(&mut self, mover: Collider, touched: &mut Contacts) {
        let (reach, mut within_reach) = (mover.grown(TOUCH + 1), [0; 4]);
        for Obstacle { primitive, .. } in self.look(mover.grown(TOUCH), Point::ZERO) {
            if primitive.bounds.overlaps(reach.bounds) && primitive.overlaps(reach) {
                for (count, side) in within_reach.iter_mut().zip(Side::ALL) {
                    let step = mover.bounds.swept(side.outward() * (TOUCH + 1));
                    *count += usize::from(primitive.overlaps(step.into()));
                }
            }
        }
        for side in Side::ALL.into_iter().filter(|&side| within_reach[side as usize] > 0) {
            self.feel_toward(side, within_reach[side as usize], mover, touched);
        }
    }

    /// The slope that a box touches away from its ends, if nothing else is in reach. That needs no probe.
    #[inline]
    pub(crate) fn lone_slope(&mut self, mover: Collider) -> Option<Contact> {
        self.look(mover.grown(TOUCH), Point::ZERO);
        let (obstacle, normal, gap) = self.found.slope_alone(mover, Point::ZERO)?;
        (gap <= TOUCH * normal.longest())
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
        is_felt.then(|| primitive.nearest(mover, Some(TOUCH)))?.filter(|it| it.compare(radius).is_ge())?;
    let is_touched = (!nearest.is_flat() || nearest.compare(radius).is_eq())
        && primitive.blocks_through(mover, nearest.normal)
        && !(nearest.is_curve && is_continued(all.iter().map(|it| &it.primitive), primitive, nearest.normal));
    is_touched.then(|| Contact { obstacle: *obstacle, entry: nearest.entry(Time::START) })
}
