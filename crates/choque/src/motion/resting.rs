//! What an actor rests against.

use super::contact::{self, Contact};
use super::mover::{Lists, Mover};
use super::response::Policy;
use crate::exact::{Point, Time, Units};
use crate::{Body, Hit, Kind, Result, Side, World};

/// A slanted edge is touched from up to 2 units away, as the grid has few points exactly on it.
pub(super) const FEELER: Units = 3;
const SLANT_TOUCHED: Time = Time::new(FEELER - 1, FEELER);

impl Mover<'_, '_> {
    /// Visits each surface that the actor touches, perhaps more than once, with the side that it is on.
    pub(super) fn feel(&mut self, mut visit: impl FnMut(&Self, &Contact, Side)) {
        // All that a stuck actor could feel are the seams inside a solid.
        if self.stuck {
            return;
        }
        self.near.look(self.rect.grown(FEELER), Point::ZERO);
        for feeler in Side::ALL.map(|side| side.outward() * FEELER) {
            let mut after = None;
            while let Some(time) = contact::earliest(
                &self.near.found.obstacles,
                self.rect,
                feeler,
                after,
                &mut self.log.contacts,
            ) && time <= SLANT_TOUCHED
            {
                contact::resolve(&mut self.log.contacts, feeler, Some(self.max_slope));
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

impl World {
    /// What an actor rests against now on one side, whether it has moved or not, in order of id.
    ///
    /// `Bottom` gives floors, which are no steeper than its `max_slope`, and `Top` ceilings as level as that.
    /// Steeper surfaces are on the `Left` or `Right`. Each hit has time 0. A stuck actor touches nothing.
    pub fn touching(&self, actor: Body, side: Side) -> Result<Vec<Hit>> {
        self.record_of_kind(actor, Kind::Actor)?;
        let (mut hits, mut lists) = (Vec::<Hit>::new(), Lists::default());
        Mover::new(self, actor, Policy::SLIDE, &mut lists).in_place().feel(|mover, contact, found_on| {
            let hit = mover.hit(contact);
            if found_on == side
                && !hits.iter().any(|seen| (seen.body(), seen.normal()) == (hit.body(), hit.normal()))
            {
                hits.push(hit);
            }
        });
        hits.sort_by_key(Hit::body);
        Ok(hits)
    }

    /// Whether an actor rests on a floor now.
    pub fn on_floor(&self, actor: Body) -> Result<bool> {
        self.record_of_kind(actor, Kind::Actor)?;
        Ok(Mover::new(self, actor, Policy::SLIDE, &mut Lists::default()).in_place().resting()
            [Side::Bottom as usize])
    }
}
