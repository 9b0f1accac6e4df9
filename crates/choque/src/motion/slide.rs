//! A plain move, in which each impact slides or bounces the rest.

use smallvec::SmallVec;

use super::detour::detour;
use super::nearby::{Contact, Contacts, Followed};
use super::response::Response;
use super::step::{End, Leg, Mover, Rule};
use crate::exact::units::Remainder;
use crate::exact::{Point, Time, Units};
use crate::query::Reaction;

pub(super) fn slide(mover: &mut Mover<'_, '_>, delta: Point, corner_nudge: Units) -> End {
    let (start, mut slide) =
        (mover.collider, Slide { rest: delta, heading: delta, corner_nudge, ..Slide::default() });
    let end = mover.run(&mut slide);
    // Rounding would make a ball in a bowl go to and fro for ever, so there it moves only if it gains.
    if slide.has_rolled
        && !slide.has_turned
        && delta.dot(mover.collider.corner() - start.corner()) <= 0
        && (slide.is_caught || is_cornered(mover, delta))
    {
        (mover.collider, mover.remainder) = (start, Remainder::default());
        mover.log.legs.clear();
    }
    end
}

/// What is left of a plain move.
#[derive(Default)]
struct Slide {
    rest: Point,
    /// The move as it was given, or as it last bounced.
    heading: Point,
    /// How much of the option has not been used.
    corner_nudge: Units,
    impacts: u16,
    /// On each axis, the last level or upright face that blocked, and the mover's coordinate then.
    last_blocked: [Option<(Point, Units)>; 2],
    /// Whether it has met anything as a round pair.
    has_rolled: bool,
    /// Whether it has bounced or been nudged.
    has_turned: bool,
    /// Whether its last impact was in a slanted crease that left it no way on.
    is_caught: bool,
}

/// One of the surfaces of an impact. There are two in a crease.
#[derive(Clone, Copy)]
struct Face<'a> {
    contact: &'a Contact,
    normal: Point,
    bounces: bool,
}

impl Rule for Slide {
    const MOST_LEGS: usize = 1024;

    fn next(&mut self, _: &mut Mover<'_, '_>) -> Leg {
        Leg::free(self.rest)
    }

    fn spend(&mut self, leg: &Leg, gone: Point) -> bool {
        self.rest = leg.delta - gone;
        gone != Point::ZERO
    }

    fn react(&mut self, mover: &mut Mover<'_, '_>, leg: &Leg, contacts: &Contacts) -> Leg {
        self.impacts += 1;
        if self.corner_nudge > 0 && self.slip_past_corner(mover, contacts) {
            return Leg::free(self.rest);
        }
        let (mut faces, remainder) = (self.faces(mover, contacts), mover.remainder);
        self.has_rolled |= contacts.iter().any(|contact| contact.is_round(mover.collider));
        for &Face { normal, bounces, .. } in &faces {
            let axis = normal.major_axis();
            mover.remainder.drop_along(normal);
            if !normal.is_slanted() {
                self.last_blocked[axis as usize] = Some((normal, mover.collider.corner()[axis]));
            }
            if bounces && self.rest.dot(normal) < 0 {
                self.rest = reflected(self.rest, normal);
                (self.heading, self.has_turned) = (self.rest, true);
            }
        }
        let is_slanted = faces.iter().any(|face| face.normal.is_slanted())
            || leg.along.is_some_and(|it| it.normal.is_slanted());
        let next = self.way_on(mover, &mut faces, leg.along, remainder);
        self.is_caught = next.is_none() && is_slanted;
        for contact in contacts {
            let at = faces.iter().position(|face| face.normal == contact.normal()).unwrap_or_default();
            let reaction = match faces[at].bounces {
                true => Reaction::Bounce,
                false if self.is_caught => Reaction::Stop,
                false => Reaction::Slide,
            };
            mover.report(contact, reaction, 2 * (self.impacts - 1) + if is_slanted { at as u16 } else { 0 });
        }
        next.unwrap_or(Leg::END)
    }

    fn thrust(&self, _: &Mover<'_, '_>, _: &Leg, contact: &Contact) -> Option<(Point, Point)> {
        (self.rest.dot(contact.normal()) < 0).then_some((-contact.normal(), self.rest))
    }
}

impl Slide {
    /// The surfaces among the contacts, with the one that is met most squarely first.
    fn faces<'c>(&self, mover: &Mover<'_, '_>, contacts: &'c Contacts) -> SmallVec<[Face<'c>; 3]> {
        let mut faces = SmallVec::<[Face<'c>; 3]>::new();
        for contact in contacts {
            let (normal, axis) = (contact.normal(), contact.normal().major_axis());
            // Blocked from both sides at one coordinate, the actor fits exactly, and would bounce on the spot.
            let fits_exactly =
                self.last_blocked[axis as usize] == Some((-normal, mover.collider.corner()[axis]));
            let bounces = contact.obstacle.response == Response::Bounce && !fits_exactly;
            match faces.iter_mut().find(|face| face.normal == normal) {
                Some(face) => face.bounces |= bounces,
                None => faces.push(Face { contact, normal, bounces }),
            }
        }
        let key = |normal: Point| (normal.dot(self.heading) as f64 / normal.length(), normal.y, normal.x);
        tiny_sort::unstable::sort_by(&mut faces, |a, b| {
            key(a.normal).partial_cmp(&key(b.normal)).expect("no NaN")
        });
        faces
    }

    /// The next leg, along a face that lets the mover go on without entering another, which is then put first.
    /// `None` if it is caught in a crease. `remainder` is as it was before the impact.
    fn way_on(
        &self,
        mover: &mut Mover<'_, '_>,
        faces: &mut [Face<'_>],
        came_along: Option<Followed>,
        remainder: Remainder,
    ) -> Option<Leg> {
        let (rest, collider) = (self.rest, mover.collider);
        let is_entered = |face: &Face<'_>| !face.bounces && rest.dot(face.normal) < 0;
        if !faces.iter().any(is_entered) {
            // It has bounced, or else ended on a round surface or just grazed one.
            if faces.iter().all(|face| !face.bounces && face.contact.is_rolled_on(collider)) {
                mover.remainder = remainder;
            }
            return Some(Leg::free(rest));
        }
        let onward = |face: &Face<'_>| face.normal.turned() * rest.dot(face.normal.turned()).signum();
        let behind = came_along
            .filter(|behind| faces.iter().any(|face| onward(face).dot(behind.normal) < 0))
            .and_then(|behind| normal_now(mover, behind))
            .filter(
                |_| !matches!(&*faces, [face] if !face.normal.is_slanted() && mover.is_open(onward(face))),
            );
        let normals = || faces.iter().map(|face| face.normal).chain(behind);
        // Gravity must not slide an actor down one side of a valley and up the other.
        let is_barred = |face: &Face<'_>| {
            onward(face).dot(self.heading) < 0 || normals().any(|normal| onward(face).dot(normal) < 0)
        };
        let is_way_on =
            |face: &Face<'_>| is_entered(face) && !is_barred(face) && onward(face).dot(self.heading) > 0;
        let Some(way_on) = faces.iter().position(is_way_on) else {
            if let ([face], None) = (&faces, came_along)
                && face.contact.is_rolled_on(collider)
            {
                mover.remainder = remainder_along(face.normal, rest, remainder);
            }
            // One face is no crease, though rounding may have turned a short rest against the heading.
            let is_caught = faces.len() > 1 || (came_along.is_some() && is_barred(&faces[0]));
            return (!is_caught).then_some(Leg::END);
        };
        faces.swap(0, way_on);
        let Face { contact, normal, .. } = faces[0];
        if !contact.is_rolled_on(collider) {
            return Some(mover.slid(contact, rest));
        }
        // What the grid takes from a roll is kept, or a slow ball would stick on a gentle slope.
        let (axis, (x, y)) = (normal.turned().major_axis(), normal.turned().direction());
        let length = length_along(normal, rest, remainder) * [x, y][axis as usize];
        let leg = mover.along(contact, axis, length.round() as Units);
        mover.remainder = remainder_along(normal, rest - leg.delta, remainder);
        Some(leg)
    }

    /// Spends the blocked part of the move on a sideways shift that frees it. False if there is none.
    ///
    /// ```text
    /// #####     #####      The box overlaps the jamb by less than `corner_nudge`,
    /// #####     #####      so it goes left as far as it would have gone up,
    ///        +---+         until it is in line with the doorway.
    ///        | ^ |
    /// ```
    fn slip_past_corner(&mut self, mover: &mut Mover<'_, '_>, contacts: &Contacts) -> bool {
        let normal = contacts[0].normal();
        let slides =
            |contact: &Contact| contact.normal() == normal && contact.obstacle.response == Response::Slide;
        if normal.is_slanted() || !contacts.iter().all(slides) {
            return false;
        }
        let (blocked, across) = (-normal.dot(self.rest), normal.major_axis().other());
        let ways = [-1, 1].into_iter().filter(|way| way * self.heading[across] >= 0);
        let shifts = ways
            .filter_map(|way| detour(mover, contacts, -normal * blocked, across.by(way), self.corner_nudge));
        let Some(shift) = shifts.min_by_key(|shift| shift[across].abs()) else { return false };
        let spent = shift[across].abs().min(blocked);
        mover.go(across.by(shift[across].signum() * spent));
        (self.rest, self.corner_nudge, self.has_turned) =
            (self.rest + normal * spent, self.corner_nudge - spent, true);
        // One step in, or the move's own sideways part could take it past a doorway that it just fits.
        if spent < blocked && self.rest[across] != 0 && mover.cast(-normal).is_none() {
            mover.go(-normal);
            self.rest = self.rest + normal;
        }
        true
    }
}

/// The normal of the surface that the mover came along, unless that has ended. A curve's has turned on the way.
fn normal_now(mover: &mut Mover<'_, '_>, behind: Followed) -> Option<Point> {
    let is_same =
        |now: &Followed| now.normal == behind.normal || (now.vertex.is_some() && now.vertex == behind.vertex);
    mover.nearby.touches(mover.collider).iter().map(Contact::followed).find(is_same).map(|now| now.normal)
}

/// Whether two surfaces that the mover touches leave it no way to gain in a direction.
fn is_cornered(mover: &mut Mover<'_, '_>, heading: Point) -> bool {
    let touched = mover.nearby.touches(mover.collider);
    let normals = || touched.iter().map(Contact::normal);
    normals().any(|a| normals().any(|b| a.cross(b) > 0 && heading.cross(a) >= 0 && b.cross(heading) >= 0))
}

/// How far a move and a remainder together go along the surface with this normal, in units.
fn length_along(normal: Point, rest: Point, remainder: Remainder) -> f64 {
    let ((along_x, along_y), [x, y]) = (normal.turned().direction(), remainder.to_units());
    (rest.x as f64 + x) * along_x + (rest.y as f64 + y) * along_y
}

fn remainder_along(normal: Point, rest: Point, remainder: Remainder) -> Remainder {
    let (length, (x, y)) = (length_along(normal, rest, remainder), normal.turned().direction());
    Remainder::from_units([length * x, length * y])
}

fn reflected(rest: Point, normal: Point) -> Point {
    rest + Time::new(-rest.dot(normal), normal.dot(normal)).at_least_of(normal * 2)
}
