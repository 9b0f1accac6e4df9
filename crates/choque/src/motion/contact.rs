//! Which surfaces block, of all that a mover meets at one instant.

use std::cmp::Reverse;

use super::surroundings::{Found, Obstacle};
use crate::exact::{Bounds, Entry, Manifold, Point, Time, gentlest, squareness};
use crate::side::Side;
use crate::store::MaxSlope;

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

    #[inline]
    fn blocks_by(&self, face: Point) -> bool {
        (self.entry.face == face || self.entry.corner() == Some(face))
            && self.obstacle.primitive.blocks_through(face)
    }

    /// The same contact, as one with this face alone.
    fn on(self, face: Point) -> Self {
        Self { entry: Entry::through(face, self.entry.time), ..self }
    }
}

/// A box's straight move, to be tested against what was found.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) rect: Bounds,
    pub(super) delta: Point,
    /// The slope limit of an actor that should keep to the floor.
    pub(super) walker: Option<MaxSlope>,
    /// Whether it only feels for floors and walls. It then passes through what is neither, and through round
    /// pairs, which are felt by their distance.
    pub(super) is_feeling: bool,
}

impl Probe {
    /// The earliest impact later than `after`. It leaves the contacts that block, each with one face.
    #[inline]
    pub(super) fn impact(
        &self,
        found: &Found,
        after: Option<Time>,
        contacts: &mut Vec<Contact>,
    ) -> Option<Time> {
        let time = self.sharp_impact(found, after, contacts);
        if found.has_rounds && !self.is_feeling { self.round_impact(found, time, contacts) } else { time }
    }

    /// The same among the pairs that aren't round.
    #[inline]
    fn sharp_impact(&self, found: &Found, after: Option<Time>, contacts: &mut Vec<Contact>) -> Option<Time> {
        let time = self.earliest(&found.obstacles, after, contacts)?;
        let is_one_face =
            |contact: &Contact| contact.entry.corner().is_none() && contact.normal() == contacts[0].normal();
        let is_one_face = contacts.iter().all(is_one_face);
        // Among slants, what is only touched may make a crease with the one face that is entered.
        if !(found.has_slants && self.resolve_slants(found, time, contacts) || is_one_face) {
            self.resolve_boxes(contacts);
        }
        Some(time)
    }

    #[inline]
    fn earliest(
        &self,
        obstacles: &[Obstacle],
        after: Option<Time>,
        contacts: &mut Vec<Contact>,
    ) -> Option<Time> {
        let (mut first, area) = (Time::END, self.rect.swept(self.delta));
        contacts.clear();
        for obstacle in obstacles
            .iter()
            .filter(|obstacle| obstacle.primitive.bounds.overlaps(area) && self.sees(obstacle))
        {
            let Some(entry) = obstacle.primitive.impact(self.rect, self.delta) else { continue };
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

    #[inline]
    fn sees(&self, obstacle: &Obstacle) -> bool {
        !obstacle.primitive.is_round() && (!self.is_feeling || obstacle.is_firm())
    }

    /// Lets the round pairs compete with the `sharp` impact. All times are floored alike, and faces win ties, so
    /// the corners at a seam never deflect a ball.
    #[cold]
    fn round_impact(&self, found: &Found, sharp: Option<Time>, contacts: &mut Vec<Contact>) -> Option<Time> {
        let (mut first, area) = (sharp.map_or(Time::END, Time::floored), self.rect.swept(self.delta));
        for obstacle in
            found.obstacles.iter().filter(|it| it.primitive.is_round() && it.primitive.bounds.overlaps(area))
        {
            if let Some(entry) =
                found.round_impact(obstacle, self.rect, self.delta).filter(|entry| entry.time <= first)
            {
                if entry.time < first {
                    contacts.clear();
                }
                first = entry.time;
                contacts.push(Contact { obstacle: *obstacle, entry });
            }
        }
        prefer_faces(contacts);
        if contacts.iter().any(|contact| contact.obstacle.primitive.is_round()) { Some(first) } else { sharp }
    }

    /// Faces outrank corners, which is why seams never snag. Corners alone block by one face: a one-way one's
    /// if there is any. Among boxes that is all that their manifold comes to.
    fn resolve_boxes(&self, contacts: &mut Vec<Contact>) {
        if contacts.iter().any(|contact| contact.entry.corner().is_none()) {
            return contacts.retain(|contact| contact.entry.corner().is_none());
        }
        let is_one_way = |contact: &Contact| contact.obstacle.primitive.one_way.is_some();
        let any_one_way = contacts.iter().any(is_one_way);
        let faces = contacts
            .iter()
            .filter(|contact| is_one_way(contact) == any_one_way)
            .flat_map(Contact::blocking_faces);
        let chosen = gentlest(faces, self.delta).unwrap_or(contacts[0].normal());
        contacts.retain(|contact| contact.blocks_by(chosen));
        contacts.iter_mut().for_each(|contact| *contact = contact.on(chosen));
    }

    /// Finds the faces from all that the box touches, entered or not. False, with no change, if none is slanted.
    #[inline(never)]
    fn resolve_slants(&self, found: &Found, time: Time, contacts: &mut Vec<Contact>) -> bool {
        let (entered, area) = (contacts.len(), self.rect.shifted(time.of(self.delta)).grown(2));
        for obstacle in
            found.obstacles.iter().filter(|it| it.primitive.bounds.overlaps(area) && self.sees(it))
        {
            // One that was entered is among the contacts already.
            let is_same = |it: &Contact| {
                let (ours, theirs) = (&obstacle.primitive, &it.obstacle.primitive);
                ours.bounds == theirs.bounds && ours.kind == theirs.kind
            };
            if contacts[..entered.min(2)].iter().any(is_same) {
                continue;
            }
            let touch = obstacle.primitive.touch(self.rect, self.delta, time);
            let beside =
                touch.filter(|&entry| !entry.bars(self.delta) && obstacle.primitive.is_blocked(entry));
            if let Some(entry) = beside {
                contacts.push(Contact { obstacle: *obstacle, entry });
            }
        }
        if contacts.len() == 1 && contacts[0].entry.corner().is_none() {
            return false;
        }
        let is_slanted = contacts.iter().any(|contact| contact.entry.faces().any(Point::is_slanted));
        let faces = if is_slanted { self.exposed_faces(contacts) } else { [None; 3] };
        // What is only touched can't stand in for a one-way shape, which has no back to make a seam with.
        let is_left_out = |contact: &Contact| {
            contact.obstacle.primitive.one_way.is_some()
                && !faces.iter().flatten().any(|&face| contact.blocks_by(face))
        };
        if faces == [None; 3] || contacts[..entered].iter().all(is_left_out) {
            contacts.truncate(entered);
            return false;
        }
        let touched = contacts.len();
        for face in faces.into_iter().flatten() {
            // Those that have the face in full are named before corners, corners before seams, and those
            // entered before the rest.
            let rank = |at: usize, contacts: &[Contact]| {
                let entry = contacts[at].entry;
                let is_seam = || is_covered(&contacts[..touched], entry, face);
                contacts[at].blocks_by(face).then(|| (entry.corner().is_some(), is_seam(), at >= entered))
            };
            let best = (0..touched).filter_map(|at| rank(at, contacts)).min();
            for at in 0..touched {
                if rank(at, contacts) == best {
                    contacts.push(contacts[at].on(face));
                }
            }
        }
        contacts.drain(..touched);
        true
    }

    fn exposed_faces(&self, contacts: &[Contact]) -> [Option<Point>; 3] {
        let blocks = |face: &Point| {
            face.dot(self.delta) < 0 && contacts.iter().any(|contact| contact.blocks_by(*face))
        };
        // A box that fits exactly is barred all round, and then only what faces the move counts.
        let wedges = contacts.iter().map(|contact| contact.entry);
        let ahead = wedges.clone().filter(|wedge| {
            wedge.bars(self.delta) || wedge.faces().any(|face| face.is_slanted() && face.dot(self.delta) < 0)
        });
        match Manifold::of(wedges, self.delta).or_else(|| Manifold::of(ahead, self.delta)) {
            Some(Manifold::Flat(face)) => [Some(face).filter(blocks), None, None],
            Some(Manifold::Concave(sides)) => {
                // A box in a nook can also run into a surface that lies between the two sides.
                let faces = contacts.iter().flat_map(Contact::blocking_faces);
                let between = faces.filter(|face| !sides.contains(face) && is_whole_face(contacts, *face));
                let between = between.filter(blocks).max_by_key(|&face| {
                    (squareness(face, self.delta), squareness(face, Side::Bottom.outward()), face.y, face.x)
                });
                [Some(sides[0]).filter(blocks), Some(sides[1]).filter(blocks), between]
            }
            Some(Manifold::Convex(faces)) => [self.choose(faces.into_iter().filter(blocks)), None, None],
            None => [None; 3],
        }
    }

    /// At a peak, a walker takes the floor that lies ahead.
    fn choose(&self, faces: impl Iterator<Item = Point> + Clone) -> Option<Point> {
        let floor = self.walker.and_then(|limit| {
            let floors = faces.clone().filter(|&face| limit.side_facing(face) == Side::Bottom);
            floors.max_by_key(|&face| (descent(face, self.delta.x), Reverse(descent(face, face.x)), face))
        });
        floor.or_else(|| gentlest(faces, self.delta))
    }
}

/// Whether a face goes on to both sides of where it is touched. A slanted one may have a seam just there.
fn is_whole_face(contacts: &[Contact], face: Point) -> bool {
    let goes_on = |turn: i64| {
        let ends_behind = |other: Point| face.is_slanted() && face.cross(other) * turn > 0;
        let mut entries = contacts.iter().filter(|contact| contact.blocks_by(face)).map(|it| it.entry);
        entries.any(|entry| entry.faces().all(|other| other == face || ends_behind(other)))
    };
    goes_on(1) && goes_on(-1)
}

/// Whether one face of a corner runs inside what another contact bars.
fn is_covered(contacts: &[Contact], corner: Entry, face: Point) -> bool {
    corner.faces().find(|&other| other != face).is_some_and(|other| {
        let along = face.turned() * -face.turned().dot(other).signum();
        contacts.iter().any(|contact| contact.entry.bars(along))
    })
}

/// Drops the contacts with curves, unless there are no others.
pub(super) fn prefer_faces(contacts: &mut Vec<Contact>) {
    if contacts.iter().any(|contact| !contact.entry.is_curved()) {
        contacts.retain(|contact| !contact.entry.is_curved());
    }
}

/// How steeply a floor falls in a horizontal direction.
pub(super) fn descent(floor: Point, heading: i64) -> Time {
    Time::new(floor.x * heading.signum(), -floor.y)
}
