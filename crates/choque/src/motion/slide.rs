//! A plain move, in which each impact slides, bounces or stops the rest.

use super::Response;
use super::contact::Contact;
use super::mover::{MOST_IMPACTS, Mover};
use crate::exact::units::Carry;
use crate::exact::{Point, Time, Units};
use crate::query::Reaction;

impl Mover<'_, '_> {
    pub(super) fn travel(&mut self, delta: Point) {
        let (mut rest, mut heading) = (delta, delta);
        let mut last_blocked: [Option<Units>; 2] = [None; 2];
        for _ in 0..MOST_IMPACTS {
            let start = self.rect.min;
            if rest == Point::ZERO || !self.advance(rest, false) {
                return;
            }
            rest = rest - (self.rect.min - start);
            self.sort_contacts();
            if self.log.contacts.iter().any(|contact| contact.obstacle.response == Response::Stop) {
                self.carry = Carry::default();
                return self.report(|_| Some(Reaction::Stop));
            }
            // Blocked twice at one coordinate, the actor fits exactly, and would bounce on the spot.
            let (here, blocked_before) = (self.rect.min, last_blocked);
            let bounces = |contact: &Contact| {
                let (normal, axis) = (contact.normal(), contact.normal().major_axis());
                contact.obstacle.response == Response::Bounce
                    && (normal.is_slanted() || blocked_before[axis as usize] != Some(here[axis]))
            };
            self.report(|contact| Some(if bounces(contact) { Reaction::Bounce } else { Reaction::Slide }));
            for contact in &self.log.contacts {
                let (normal, axis) = (contact.normal(), contact.normal().major_axis());
                self.carry.drop_along(normal);
                if !normal.is_slanted() {
                    last_blocked[axis as usize] = Some(here[axis]);
                }
                if bounces(contact) && rest.dot(normal) < 0 {
                    rest = reflected(rest, normal);
                    heading = rest;
                }
            }
            rest = self.slide(rest, heading);
        }
    }

    /// The rest, along a surface that lets it go on without entering another.
    #[inline]
    fn slide(&self, rest: Point, heading: Point) -> Point {
        let contacts = &self.log.contacts;
        let mut entered = contacts.iter().filter(|contact| rest.dot(contact.normal()) < 0).peekable();
        if entered.peek().is_none() {
            return rest;
        }
        let way_out = entered.find(|contact| {
            let tangent = contact.normal().turned();
            let onward = tangent * rest.dot(tangent).signum();
            // Gravity must not slide an actor down one side of a valley and up the other.
            onward.dot(heading) > 0 && contacts.iter().all(|other| onward.dot(other.normal()) >= 0)
        });
        way_out.map_or(Point::ZERO, |contact| self.slid(contact, rest))
    }
}

fn reflected(rest: Point, normal: Point) -> Point {
    if !normal.is_slanted() {
        let axis = normal.major_axis();
        return axis.point(-rest[axis], rest[axis.other()]);
    }
    rest + Time::new(-rest.dot(normal), normal.dot(normal)).at_least_of(normal * 2)
}
