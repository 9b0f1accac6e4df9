//! The rule for seams: what meets at a point is one surface, so a terrain acts the same however it was cut up.
//!
//! ```text
//!   +---+ -->
//!   |   |  \        The box meets the face of A and the corner of B at one instant. Faces outrank
//!   +---+---+---+   corners, so it slides on. A ball's curves count as corners, and among slants
//!   |   A   | B |   `Manifold` finds the faces that are exposed.
//! ```

use std::cmp::Reverse;

use super::contact::{Contact, Obstacle};
use super::probe::Probe;
use crate::exact::{Bounds, Collider, Entry, Manifold, Point, Primitive, Time, gentlest, squareness};
use crate::side::Side;

/// Whether another primitive goes on from the corner of `primitive` that has this normal, so that it is no corner.
pub(crate) fn is_continued<'p>(
    mut others: impl Iterator<Item = &'p Primitive>,
    primitive: &Primitive,
    normal: Point,
) -> bool {
    // Only what has the vertex in its box can go on from it.
    let vertex = Bounds::at(primitive.support(normal));
    others.any(|other| other.bounds.contains(vertex) && other.continues(primitive, normal))
}

/// How a move enters an obstacle. A ball that rises through one one-way primitive doesn't land on the next one's corner.
#[inline(always)]
pub(super) fn entry(all: &[Obstacle], obstacle: &Obstacle, mover: Collider, delta: Point) -> Option<Entry> {
    let (primitive, others) = (&obstacle.primitive, all.iter().map(|other| &other.primitive));
    let entry = primitive.impact(mover, delta)?;
    let is_seam =
        primitive.one_way.is_some() && entry.is_curved() && is_continued(others, primitive, entry.face);
    (!is_seam).then_some(entry)
}

/// Faces outrank corners and curves. Puts the contacts that count first, and says how many they are.
pub(crate) fn prefer_faces(contacts: &mut [Contact]) -> usize {
    let is_corner = |contact: &Contact| contact.entry.corner().is_some();
    match contacts.iter().filter(|contact| !is_corner(contact)).count() {
        0 => contacts.len(),
        faces if faces == contacts.len() => faces,
        faces => {
            tiny_sort::unstable::sort_by_key(contacts, is_corner);
            faces
        }
    }
}

/// One instant of a box's move.
pub(super) struct Seams<'a> {
    pub(super) probe: &'a Probe,
    pub(super) time: Time,
}

impl Seams<'_> {
    /// Turns the primitives that are entered into the contacts that block, each with one face. Among slants,
    /// `others` that are only touched can make a crease with those.
    #[inline]
    pub(super) fn resolve(&self, others: &[Obstacle], contacts: &mut Vec<Contact>) {
        let entered = contacts.len();
        self.add_touched(others, contacts);
        if matches!(&contacts[..], [only] if only.entry.corner().is_none()) {
            return;
        }
        if contacts.iter().any(|contact| contact.entry.faces().any(Point::is_slanted))
            && self.resolve_slants(entered, contacts)
        {
            return;
        }
        let outranking = prefer_faces(&mut contacts[..entered]);
        contacts.truncate(outranking);
        if contacts[0].entry.corner().is_some() {
            self.resolve_corners(contacts);
        }
    }

    #[inline]
    fn add_touched(&self, others: &[Obstacle], contacts: &mut Vec<Contact>) {
        let Probe { mover, delta, .. } = *self.probe;
        if others.len() < 2 {
            return;
        }
        let (area, first) =
            (mover.bounds.shifted(self.time.of(delta)).grown(2), contacts[0].obstacle.primitive);
        for obstacle @ Obstacle { primitive, .. } in others {
            let is_first = primitive.bounds == first.bounds && primitive.kind == first.kind;
            if primitive.bounds.overlaps(area) && !is_first && self.probe.is_sharp(obstacle) {
                let touch = primitive.touch(mover, delta, self.time);
                let beside = touch.filter(|&entry| !entry.bars(delta) && primitive.blocks(mover, entry));
                contacts.extend(beside.map(|entry| Contact { obstacle: *obstacle, entry }));
            }
        }
    }

    /// Corners alone block by one face: that of a one-way shape if there is any, and else the gentlest.
    fn resolve_corners(&self, contacts: &mut Vec<Contact>) {
        let is_one_way = |contact: &Contact| contact.obstacle.primitive.one_way.is_some();
        let any_one_way = contacts.iter().any(is_one_way);
        let deciding = contacts.iter().filter(|contact| is_one_way(contact) == any_one_way);
        let faces = deciding.flat_map(|contact| self.blocking_faces(contact));
        let chosen = gentlest(faces, self.probe.delta).unwrap_or(contacts[0].normal());
        contacts.retain(|contact| self.blocks_by(contact, chosen));
        contacts.iter_mut().for_each(|contact| contact.entry = Entry::through(chosen, self.time));
    }

    /// The first `entered` of the contacts are entered, and the rest only touched. False, with no change, if they
    /// expose no face.
    #[inline(never)]
    fn resolve_slants(&self, entered: usize, contacts: &mut Vec<Contact>) -> bool {
        let (faces, touched) = (self.exposed_faces(contacts), contacts.len());
        // What is only touched can't stand in for a one-way shape, which has no back to make a seam with.
        let is_left_out = |contact: &Contact| {
            contact.obstacle.primitive.one_way.is_some()
                && !faces.iter().flatten().any(|&face| self.blocks_by(contact, face))
        };
        if faces == [None; 3] || contacts[..entered].iter().all(is_left_out) {
            return false;
        }
        for face in faces.into_iter().flatten() {
            // Those that have the face in full are named before corners, corners before seams, and those
            // entered before the rest.
            let rank = |at: usize, contacts: &[Contact]| {
                let (contact, entry) = (&contacts[at], contacts[at].entry);
                let is_seam = || is_covered(&contacts[..touched], entry, face);
                self.blocks_by(contact, face).then(|| (entry.corner().is_some(), is_seam(), at >= entered))
            };
            let best = (0..touched).filter_map(|at| rank(at, contacts)).min();
            for at in 0..touched {
                if rank(at, contacts) == best {
                    contacts.push(Contact { entry: Entry::through(face, self.time), ..contacts[at] });
                }
            }
        }
        contacts.drain(..touched);
        true
    }

    fn exposed_faces(&self, contacts: &[Contact]) -> [Option<Point>; 3] {
        let delta = self.probe.delta;
        let blocks =
            |face: &Point| face.dot(delta) < 0 && contacts.iter().any(|it| self.blocks_by(it, *face));
        // A box that fits exactly is barred all round, and then only what faces the move counts.
        let wedges = contacts.iter().map(|contact| contact.entry);
        let ahead = wedges.clone().filter(|wedge| {
            wedge.bars(delta) || wedge.faces().any(|face| face.is_slanted() && face.dot(delta) < 0)
        });
        match Manifold::of(wedges, delta).or_else(|| Manifold::of(ahead, delta)) {
            Some(Manifold::Flat(face)) => [Some(face).filter(blocks), None, None],
            Some(Manifold::Concave(sides)) => {
                // A box in a nook can also run into a surface that lies between the two sides.
                let faces = contacts.iter().flat_map(|contact| self.blocking_faces(contact));
                let between =
                    faces.filter(|face| !sides.contains(face) && self.is_whole_face(contacts, *face));
                let between = between.filter(blocks).max_by_key(|&face| {
                    (squareness(face, delta), squareness(face, Side::Bottom.outward()), face.y, face.x)
                });
                [Some(sides[0]).filter(blocks), Some(sides[1]).filter(blocks), between]
            }
            Some(Manifold::Convex(faces)) => {
                [self.face_at_peak(faces.into_iter().filter(blocks)), None, None]
            }
            None => [None; 3],
        }
    }

    /// A walker takes the floor that lies ahead, and any other mover the face that takes least from its move.
    fn face_at_peak(&self, faces: impl Iterator<Item = Point> + Clone) -> Option<Point> {
        let Probe { delta, walker, .. } = *self.probe;
        let floor = walker.and_then(|limit| {
            let floors = faces.clone().filter(|&face| limit.side_facing(face) == Side::Bottom);
            floors.max_by_key(|&face| (descent(face, delta.x), Reverse(descent(face, face.x)), face))
        });
        floor.or_else(|| gentlest(faces, delta))
    }

    /// Whether a face goes on to both sides of where it is touched. A slanted one may have a seam just there.
    fn is_whole_face(&self, contacts: &[Contact], face: Point) -> bool {
        let goes_on = |turn: i64| {
            let ends_behind = |other: Point| face.is_slanted() && face.cross(other) * turn > 0;
            let mut entries = contacts.iter().filter(|it| self.blocks_by(it, face)).map(|it| it.entry);
            entries.any(|entry| entry.faces().all(|other| other == face || ends_behind(other)))
        };
        goes_on(1) && goes_on(-1)
    }

    fn blocking_faces(&self, contact: &Contact) -> impl Iterator<Item = Point> {
        contact
            .entry
            .faces()
            .filter(|&face| contact.obstacle.primitive.blocks_through(self.probe.mover, face))
    }

    fn blocks_by(&self, contact: &Contact, face: Point) -> bool {
        (contact.normal() == face || contact.entry.corner() == Some(face))
            && contact.obstacle.primitive.blocks_through(self.probe.mover, face)
    }
}

/// Whether one face of a corner runs inside what another contact bars.
fn is_covered(contacts: &[Contact], corner: Entry, face: Point) -> bool {
    corner.faces().find(|&other| other != face).is_some_and(|other| {
        let along = face.turned() * -face.turned().dot(other).signum();
        contacts.iter().any(|contact| contact.entry.bars(along))
    })
}

/// How steeply a floor falls in a horizontal direction.
pub(crate) fn descent(floor: Point, heading: i64) -> Time {
    Time::new(floor.x * heading.signum(), -floor.y)
}
