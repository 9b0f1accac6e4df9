//! What an actor rests against.

use super::contact::{self, Contact};
use super::mover::{Buffers, Mover};
use super::response::Policy;
use crate::body::Body;
use crate::exact::{Point, Time, Units};
use crate::query::Hit;
use crate::side::Side;
use crate::store::Store;

/// A slanted edge is touched from up to 2 units away, as the grid has few points exactly on it.
pub(super) const GROUND_PROBE: Units = 3;
const SLANT_TOUCHED: Time = Time::new(GROUND_PROBE - 1, GROUND_PROBE);

impl Mover<'_, '_> {
    /// Visits each surface that the actor touches, perhaps more than once, with the side that it is on.
    pub(super) fn feel(&mut self, mut visit: impl FnMut(&Self, &Contact, Side)) {
        // All that a stuck actor could feel are the seams inside a solid.
        if self.stuck {
            return;
        }
        self.near.look(self.rect.grown(GROUND_PROBE), Point::ZERO);
        for probe in Side::ALL.map(|side| side.outward() * GROUND_PROBE) {
            let mut after = None;
            while let Some(time) =
                contact::earliest(&self.near.found.obstacles, self.rect, probe, after, &mut self.log.contacts)
                && time <= SLANT_TOUCHED
            {
                contact::resolve(&mut self.log.contacts, probe, Some(self.max_slope));
                self.sort_contacts();
                for contact in &self.log.contacts {
                    if time == Time::START || contact.normal().is_slanted() {
                        visit(self, contact, self.max_slope.side_facing(contact.normal()));
                    }
                }
                after = Some(time);
            }
        }
    }

    /// Whether it touches something on each `Side`.
    pub(super) fn resting(&mut self) -> [bool; 4] {
        let mut sides = [false; 4];
        self.feel(|_, _, side| sides[side as usize] = true);
        sides
    }

    /// Notes whether it is stuck, and leaves it where it is.
    fn in_place(mut self) -> Self {
        let rect = self.rect;
        self.set_out(Point::ZERO);
        self.rect = rect;
        self
    }
}

/// What an actor rests against on one side, in order of id.
pub(crate) fn touching(store: &Store, actor: Body, side: Side) -> Vec<Hit> {
    let (mut hits, mut buffers) = (Vec::<Hit>::new(), Buffers::default());
    Mover::new(store, actor, Policy::SLIDE, &mut buffers).in_place().feel(|mover, contact, found_on| {
        let hit = mover.hit(contact);
        if found_on == side
            && !hits.iter().any(|seen| (seen.body(), seen.normal()) == (hit.body(), hit.normal()))
        {
            hits.push(hit);
        }
    });
    hits.sort_by_key(Hit::body);
    hits
}
