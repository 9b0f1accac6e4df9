//! A plain move, in which each impact slides, bounces or stops the rest.

use smallvec::SmallVec;

use super::contact::Contact;
use super::mover::{MOST_IMPACTS, Mover};
use super::response::Response;
use crate::exact::units::{PIXEL, Remainder};
use crate::exact::{Point, Time, Units};
use crate::query::Reaction;

/// What is left of a plain move.
struct Slide {
    rest: Point,
    /// The move as it was given, or as it last bounced.
    heading: Point,
    /// On each axis, the last level or upright face that blocked, and the mover's coordinate then.
    last_blocked: [Option<(Point, Units)>; 2],
    /// The face that the last leg went along.
    along: Option<Contact>,
    /// Whether it has slid on or by a round shape, and whether it has bounced or been nudged.
    has_rolled: bool,
    has_turned: bool,
    is_caught: bool,
    nudge_left: Units,
}

/// One of the surfaces of an impact. There are two in a crease.
#[derive(Clone, Copy)]
struct Face {
    contact: Contact,
    bounces: bool,
}

impl Mover<'_, '_> {
    pub(super) fn slide(&mut self, delta: Point, corner_nudge: Units) {
        let mut slide = Slide {
            rest: delta,
            heading: delta,
            last_blocked: [None; 2],
            along: None,
            has_rolled: false,
            has_turned: false,
            is_caught: false,
            nudge_left: corner_nudge,
        };
        let start = self.rect;
        self.slide_legs(&mut slide);
        // Rounding would make a ball in a bowl go to and fro for ever, so there it moves only if it gains.
        if slide.has_rolled
            && !slide.has_turned
            && delta.dot(self.rect.min - start.min) <= 0
            && (slide.is_caught || self.is_cornered(delta))
        {
            (self.rect, self.remainder) = (start, Remainder::default());
            self.log.legs.clear();
        }
    }

    #[inline]
    fn slide_legs(&mut self, slide: &mut Slide) {
        let mut impacts = 0;
        while impacts < MOST_IMPACTS && slide.rest != Point::ZERO {
            let start = self.rect.min;
            if !self.advance(slide.rest) {
                return;
            }
            slide.rest = slide.rest - (self.rect.min - start);
            if self.push(slide.rest, None) {
                continue;
            }
            if self.stops() {
                return;
            }
            if slide.nudge_left == 0 || !self.slip_past_corner(slide) {
                self.deflect(slide, impacts as u8);
            }
            impacts += 1;
        }
    }

    /// Turns the rest of the move by an impact, and lists its hits.
    fn deflect(&mut self, slide: &mut Slide, impact: u8) {
        let (mut faces, remainder) = (self.faces(slide), self.remainder);
        slide.has_rolled |= self.has_met_round();
        for face in &faces {
            let (normal, axis) = (face.contact.normal(), face.contact.normal().major_axis());
            self.remainder.drop_along(normal);
            if !normal.is_slanted() {
                slide.last_blocked[axis as usize] = Some((normal, self.rect.min[axis]));
            }
            if face.bounces && slide.rest.dot(normal) < 0 {
                slide.rest = reflected(slide.rest, normal);
                (slide.heading, slide.has_turned) = (slide.rest, true);
            }
        }
        let is_slanted = faces
            .iter()
            .map(|face| face.contact)
            .chain(slide.along)
            .any(|contact| contact.normal().is_slanted());
        let is_caught = self.turn_along_a_face(slide, &mut faces, remainder) && is_slanted;
        slide.is_caught = is_caught;
        self.report(|contact| {
            let at = faces.iter().position(|face| face.contact.normal() == contact.normal())?;
            let reaction = match faces[at].bounces {
                true => Reaction::Bounce,
                false if is_caught => Reaction::Stop,
                false => Reaction::Slide,
            };
            Some((reaction, 2 * impact + if is_slanted { at as u8 } else { 0 }))
        });
    }

    /// The surfaces among the contacts, with the one that is met most squarely first.
    fn faces(&self, slide: &Slide) -> SmallVec<[Face; 2]> {
        let mut faces = SmallVec::<[Face; 2]>::new();
        for &contact in &self.log.contacts {
            let (normal, axis) = (contact.normal(), contact.normal().major_axis());
            // Blocked from both sides at one coordinate, the actor fits exactly, and would bounce on the spot.
            let fits_exactly = slide.last_blocked[axis as usize] == Some((-normal, self.rect.min[axis]));
            let bounces = contact.obstacle.response == Response::Bounce && !fits_exactly;
            match faces.iter_mut().find(|face| face.contact.normal() == normal) {
                Some(face) => face.bounces |= bounces,
                None => faces.push(Face { contact, bounces }),
            }
        }
        if faces.len() > 1 {
            let key =
                |normal: Point| (normal.dot(slide.heading) as f64 / normal.length(), normal.y, normal.x);
            faces.sort_by(|a, b| {
                key(a.contact.normal()).partial_cmp(&key(b.contact.normal())).expect("no NaN")
            });
        }
        faces
    }

    /// Turns the rest along a face that lets it go on without entering another, and puts that face first.
    /// `remainder` is as it was before the impact. Says whether the mover is caught in a crease.
    fn turn_along_a_face(&mut self, slide: &mut Slide, faces: &mut [Face], remainder: Remainder) -> bool {
        let (rest, before) = (slide.rest, slide.along.take());
        let entered = |face: &Face| !face.bounces && rest.dot(face.contact.normal()) < 0;
        if !faces.iter().any(entered) {
            // It ended on a round surface, or just grazed one.
            if faces.iter().all(|face| !face.bounces && face.contact.is_rolled_on()) {
                self.remainder = remainder;
            }
            return false;
        }
        let onward = |face: &Face| {
            let tangent = face.contact.normal().turned();
            tangent * rest.dot(tangent).signum()
        };
        // Rounding parts the two impacts of a crease, so the face that it came along may be there too.
        let behind = before.filter(|before| faces.iter().any(|face| onward(face).dot(before.normal()) < 0));
        let is_open = |mover: &mut Self| matches!(&*faces, [face] if !face.contact.normal().is_slanted() && mover.is_open(onward(face)));
        let behind = behind.and_then(|before| self.normal_now(&before)).filter(|_| !is_open(self));
        let normals = || faces.iter().map(|face| face.contact.normal()).chain(behind);
        // Gravity must not slide an actor down one side of a valley and up the other.
        let is_barred = |face: &Face| {
            onward(face).dot(slide.heading) < 0 || normals().any(|normal| onward(face).dot(normal) < 0)
        };
        let way_out = faces
            .iter()
            .position(|face| entered(face) && !is_barred(face) && onward(face).dot(slide.heading) > 0);
        let Some(way_out) = way_out else {
            slide.rest = Point::ZERO;
            if let ([face], None) = (&faces, before)
                && face.contact.is_rolled_on()
            {
                self.keep_remainder(&face.contact, rest, remainder);
            }
            // One face is no crease, though rounding may have turned a short rest against the heading.
            return faces.len() > 1 || (before.is_some() && is_barred(&faces[0]));
        };
        faces.swap(0, way_out);
        let contact = faces[0].contact;

        (slide.rest, slide.along) = (
            if contact.is_rolled_on() {
                self.rolled(&contact, rest, remainder)
            } else {
                self.slid(&contact, rest)
            },
            Some(contact),
        );
        false
    }

    /// Whether it can go a pixel along an axis, as when a slope ends at a shaft that it just fits.
    pub(super) fn is_open(&mut self, way: Point) -> bool {
        self.log.spare.clone_from(&self.log.contacts);
        let is_open = self.probe(self.rect, way.map(i64::signum) * PIXEL).is_none();
        self.log.contacts.clone_from(&self.log.spare);
        is_open
    }

    /// The normal of an earlier contact's surface, if the mover still touches that.
    fn normal_now(&mut self, before: &Contact) -> Option<Point> {
        let vertex = |contact: &Contact| {
            contact.entry.is_curved().then(|| contact.obstacle.primitive.support(contact.normal()))
        };
        let is_same = |now: &Contact| {
            now.normal() == before.normal() || vertex(now).is_some_and(|now| Some(now) == vertex(before))
        };
        self.feel().iter().map(|touch| touch.contact).find(is_same).map(|contact| contact.normal())
    }

    /// Spends the blocked part of the move on a sideways shift that frees it. False if there is none.
    ///
    /// ```text
    /// #####     #####      The box overlaps the jamb by less than `corner_nudge`,
    /// #####     #####      so it goes left as far as it would have gone up,
    ///        +---+         until it is in line with the doorway.
    ///        | ^ |
    /// ```
    fn slip_past_corner(&mut self, slide: &mut Slide) -> bool {
        let normal = self.log.contacts[0].normal();
        let slides =
            |contact: &Contact| contact.normal() == normal && contact.obstacle.response == Response::Slide;
        if normal.is_slanted() || !self.log.contacts.iter().all(slides) {
            return false;
        }
        let (blocked, across) = (-normal.dot(slide.rest), normal.major_axis().other());
        let ways = [-1, 1].into_iter().filter(|way| way * slide.heading[across] >= 0);
        let shifts = ways.filter_map(|way| self.detour(-normal * blocked, across.by(way), slide.nudge_left));
        let Some(shift) = shifts.min_by_key(|shift| shift[across].abs()) else { return false };
        slide.has_turned = true;
        let spent = shift[across].abs().min(blocked);
        self.go(across.by(shift[across].signum() * spent), None);
        (slide.rest, slide.nudge_left) = (slide.rest + normal * spent, slide.nudge_left - spent);
        // One step in, or the move's own sideways part could take it past a doorway that it just fits.
        if spent < blocked && slide.rest[across] != 0 && self.probe(self.rect, -normal).is_none() {
            self.go(-normal, None);
            slide.rest = slide.rest + normal;
        }
        true
    }
}

fn reflected(rest: Point, normal: Point) -> Point {
    if !normal.is_slanted() {
        let axis = normal.major_axis();
        return axis.point(-rest[axis], rest[axis.other()]);
    }
    rest + Time::new(-rest.dot(normal), normal.dot(normal)).at_least_of(normal * 2)
}
