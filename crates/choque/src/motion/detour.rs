//! The small shift that takes a blocked mover round a corner: a step up, or a nudge.

use super::contact::Contact;
use super::mover::Mover;
use crate::exact::{Point, Units};
use crate::side::Side;

impl Mover<'_, '_> {
    /// The least free shift in the direction `aside`, up to `most`, after which the actor can go `forward`.
    /// It leaves the contacts as they were.
    pub(super) fn detour(&mut self, forward: Point, aside: Point, most: Units) -> Option<Point> {
        if most == 0 || forward == Point::ZERO {
            return None;
        }
        self.log.spare.clone_from(&self.log.contacts);
        let shift = self.clear_of_blockers(forward, aside, most);
        let shift = shift.filter(|&shift| self.probe(self.rect, shift).is_none());
        self.log.contacts.clone_from(&self.log.spare);
        shift
    }

    /// Shifts past what blocks, then past what blocks there, and so on.
    fn clear_of_blockers(&mut self, forward: Point, aside: Point, most: Units) -> Option<Point> {
        let (walker, step) = (self.walker, forward.map(i64::signum));
        let is_floor = |contact: &Contact| {
            walker.is_some_and(|limit| limit.side_facing(contact.normal()) == Side::Bottom)
        };
        let is_climbable = |contact: &Contact| {
            let primitive = &contact.obstacle.primitive;
            contact.normal().dot(aside) > 0 && !primitive.is_riser() && !primitive.is_round()
        };
        let (mut shift, mut needed) = (0, 1);
        loop {
            let (before, rect, mut is_blocked) = (shift, self.rect.shifted(aside * shift), false);
            let blockers = self.log.contacts.iter().filter(|it| !is_floor(it) && it.normal().dot(step) < 0);
            // A shift past anything else leaves such a slant too, so where that is cut must not count.
            let are_all_slants = blockers.clone().all(is_climbable);
            for contact in blockers.filter(|contact| are_all_slants || !is_climbable(contact)) {
                // Of a slanted edge that is met by its tip, only the tip is in the way so far.
                let primitive = &contact.obstacle.primitive;
                let is_tip =
                    primitive.slant().is_some() && !primitive.is_round() && !contact.normal().is_slanted();
                let bounds =
                    if is_tip { primitive.contact(rect, contact.normal()) } else { primitive.bounds };
                is_blocked = true;
                shift = shift.max(aside.dot(bounds.corner(aside) - self.rect.corner(-aside)));
                // A steep slant is passed only if the move gets beyond it, or it could be climbed in steps.
                if are_all_slants {
                    needed = needed.max(step.dot(bounds.corner(step) - self.rect.corner(step)) + 1);
                }
            }
            if shift > most || needed > step.dot(forward) || (is_blocked && shift == before) {
                return None;
            }
            if shift == before || self.probe(self.rect.shifted(aside * shift), step * needed).is_none() {
                return (shift > 0).then_some(aside * shift);
            }
        }
    }
}
