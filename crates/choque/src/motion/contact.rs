//! Which surfaces block, of all that a mover meets at one instant.

use std::cmp::Reverse;

use super::surroundings::Obstacle;
use crate::exact::{Bounds, Entry, Point, Time, gentlest};
use crate::side::Side;
use crate::store::Slope;

#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) obstacle: Obstacle,
    pub(super) entry: Entry,
}

impl Contact {
    #[inline]
    pub(super) fn normal(&self) -> Point {
        self.entry.face
    }

    fn blocking_faces(&self) -> impl Iterator<Item = Point> + Clone {
        self.entry.faces().filter(|&face| self.obstacle.primitive.blocks_through(face))
    }

    /// The same contact, as one with this face alone.
    fn on(self, face: Point) -> Self {
        Self { entry: Entry::through(face, self.entry.time), ..self }
    }

    /// The face that is left when other primitives at the same corner cover the second, as along a ramp that is
    /// made of several tiles.
    fn only_exposed_face(&self, all: &[Self]) -> Option<Point> {
        let (first, second) = (self.entry.face, self.entry.corner()?);
        let exposed = |face: Point, other: Point| {
            let along = if face.turned().dot(other) < 0 { face.turned() } else { -face.turned() };
            !all.iter().any(|cover| cover.entry.faces().all(|normal| along.dot(normal) < 0))
        };
        let (first_exposed, second_exposed) = (exposed(first, second), exposed(second, first));
        let face = if first_exposed { first } else { second };
        (first_exposed != second_exposed && self.obstacle.primitive.blocks_through(face)).then_some(face)
    }
}

/// Finds the earliest impacts later than `after`.
#[inline]
pub(super) fn earliest(
    obstacles: &[Obstacle],
    rect: Bounds,
    delta: Point,
    after: Option<Time>,
    contacts: &mut Vec<Contact>,
) -> Option<Time> {
    let mut first = Time::END;
    contacts.clear();
    let area = rect.swept(delta);
    for obstacle in obstacles.iter().filter(|obstacle| obstacle.primitive.bounds.overlaps(area)) {
        let Some(entry) = obstacle.primitive.impact(rect, delta) else { continue };
        if entry.time <= first && after.is_none_or(|after| after < entry.time) {
            if entry.time < first {
                contacts.clear();
            }
            first = entry.time;
            contacts.push(Contact { obstacle: *obstacle, entry });
        }
    }
    (!contacts.is_empty()).then_some(first)
}

/// Leaves the contacts that block, each with one face. Faces outrank corners, which is why seams never snag.
/// `walker` is the slope limit of an actor that should keep to the floor.
#[inline]
pub(super) fn resolve(contacts: &mut Vec<Contact>, delta: Point, walker: Option<Slope>) {
    if contacts.iter().any(|contact| contact.entry.corner().is_none()) {
        contacts.retain(|contact| contact.entry.corner().is_none());
    } else {
        resolve_corners(contacts, delta, walker);
    }
}

#[cold]
fn resolve_corners(contacts: &mut Vec<Contact>, delta: Point, walker: Option<Slope>) {
    let count = contacts.len();
    let is_slanted = contacts.iter().any(|contact| contact.entry.faces().any(Point::is_slanted));
    for index in 0..if is_slanted { count } else { 0 } {
        let face = contacts[index].only_exposed_face(&contacts[..count]);
        contacts.extend(face.map(|face| contacts[index].on(face)));
    }
    if contacts.len() > count {
        contacts.drain(..count);
        return;
    }
    let is_one_way = |contact: &Contact| contact.obstacle.primitive.one_way.is_some();
    let any_one_way = contacts.iter().any(is_one_way);
    let faces = contacts
        .iter()
        .filter(|contact| is_one_way(contact) == any_one_way)
        .flat_map(Contact::blocking_faces);
    let floor = walker.filter(|_| is_slanted).and_then(|limit| {
        let floors = faces.clone().filter(|&face| limit.side_facing(face) == Side::Bottom);
        floors.max_by_key(|&face| (descent(face, delta.x), Reverse(descent(face, face.x)), face))
    });
    let chosen = floor.or_else(|| gentlest(faces, delta)).unwrap_or(contacts[0].normal());
    contacts.retain_mut(|contact| {
        let face = contact.blocking_faces().find(|face| face.points_same_way(chosen));
        face.map(|face| *contact = contact.on(face)).is_some()
    });
}

/// How steeply a floor falls in a horizontal direction.
pub(super) fn descent(floor: Point, heading: i64) -> Time {
    Time::new(floor.x * heading.signum(), -floor.y)
}
