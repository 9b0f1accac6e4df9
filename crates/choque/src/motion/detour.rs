//! The small shift that takes a blocked mover round a corner: a step up, or a nudge.

use super::nearby::{Contact, Contacts};
use super::step::Mover;
use crate::exact::{Bounds, Collider, Point, Units};
use crate::side::Side;

/// The least free shift in the direction `aside`, up to `most`, after which a mover that `contacts` block can go
/// `forward`. It shifts past what blocks, then past what blocks there, and so on.
pub(super) fn detour(
    mover: &mut Mover<'_, '_>,
    contacts: &Contacts,
    forward: Point,
    aside: Point,
    most: Units,
) -> Option<Point> {
    if most == 0 || forward == Point::ZERO {
        return None;
    }
    let (start, step, walks, limit) =
        (mover.collider, forward.map(i64::signum), mover.walks, mover.nearby.actor.max_slope);
    let is_floor = |contact: &Contact| walks && limit.side_facing(contact.normal()) == Side::Bottom;
    let is_climbable = |contact: &Contact| contact.normal().dot(aside) > 0 && !contact.is_round(start);
    let (mut shift, mut needed, mut contacts) = (0, 1, contacts.clone());
    loop {
        let (before, there, mut is_blocked) = (shift, start.shifted(aside * shift), false);
        let blockers = contacts.iter().filter(|it| !is_floor(it) && it.normal().dot(step) < 0);
        // A shift past anything else leaves such a slant too, so where that is cut must not count.
        let are_all_slants = blockers.clone().all(is_climbable);
        for contact in blockers.filter(|contact| are_all_slants || !is_climbable(contact)) {
            // Of a slanted edge that is met by its tip, only the tip is in the way so far.
            let (primitive, normal) = (&contact.obstacle.primitive, contact.normal());
            let is_tip = primitive.slant().is_some() && !contact.is_round(start) && !normal.is_slanted();
            let bounds = match () {
                () if is_tip => primitive.contact(there, normal),
                () if are_all_slants => across_seam(mover, contact, there),
                () => primitive.bounds,
            };
            is_blocked = true;
            shift = shift.max(aside.dot(bounds.corner(aside) - start.bounds.corner(-aside)));
            // A steep slant is passed only if the move gets beyond it, or it could be climbed in steps.
            if are_all_slants {
                needed = needed.max(step.dot(bounds.corner(step) - start.bounds.corner(step)) + 1);
            }
        }
        if shift > most || needed > step.dot(forward) || (is_blocked && shift == before) {
            return None;
        }
        match (shift > before).then(|| mover.nearby.cast(start.shifted(aside * shift), step * needed, walks))
        {
            Some(Some(impact)) => contacts = impact.contacts,
            _ => return (shift > 0 && mover.cast(aside * shift).is_none()).then_some(aside * shift),
        }
    }
}

/// The bounds of a slant that is met, with any that goes on in line from just there.
fn across_seam(mover: &mut Mover<'_, '_>, contact: &Contact, there: Collider) -> Bounds {
    let (normal, own) = (contact.normal(), contact.obstacle.primitive.bounds);
    let near = mover.nearby.look(there, Point::ZERO).iter().map(|obstacle| &obstacle.primitive);
    let in_line = near.filter(|next| {
        next.is_in_line(there, normal, contact.gap(there))
            && next.bounds.contains(Bounds::at(there.bounds.corner(-normal)))
    });
    in_line.fold(own, |all, next| all.hull(next.bounds))
}
