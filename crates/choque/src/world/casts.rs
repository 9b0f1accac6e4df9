//! Rays and boxes sent through the world, which move nothing.

use std::cmp::{Ordering, Reverse};

use fearless_simd::{Level, dispatch};
use smallvec::SmallVec;

use super::Record;
use crate::exact::units::{self, REACH};
use crate::exact::{Beam, Bounds, Crossing, Form, Piece, Point, Time};
use crate::index::Sighting;
use crate::{Body, Filter, Hit, Rect, Result, Vector, World};

/// Where a beam first meets a body.
#[derive(Clone, Copy)]
struct Meeting {
    time: Time,
    body: Body,
    /// Zero if the beam starts inside.
    face: Point,
    at_corner: bool,
    cell: Option<(i32, i32)>,
    /// The place of contact, if the beam is a box.
    contact: Bounds,
}

impl Meeting {
    #[inline]
    fn new(body: Body, piece: &Piece, crossing: Crossing, beam: &Beam) -> Self {
        let time = crossing.time();
        let (face, at_corner) = match crossing {
            Crossing::Already => (Point::ZERO, false),
            Crossing::Enters(entry) if entry.corner().is_none() => (entry.face, false),
            Crossing::Enters(entry) => {
                let blocking = entry.faces().filter(|&face| piece.blocks_through(face));
                (crate::motion::gentlest(blocking, beam.delta).unwrap_or(entry.face), true)
            }
        };
        let is_box = piece.form == Form::Box || face != Point::ZERO;
        let rect = beam.start.shifted(time.of(beam.delta));
        let contact = if is_box { piece.contact(rect, face) } else { rect.shared(piece.bounds) };
        let cell = piece.cell_at(contact.doubled_centre().map(|at| at >> 1));
        Self { time, body, face, at_corner, cell, contact }
    }

    /// At one instant faces outrank corners. The rest only makes the choice the same every time.
    fn rank(&self) -> impl Ord + use<> {
        let size = self.contact.size();
        let cell = self.cell.map(|(col, row)| (row, col));
        (
            self.time,
            self.face != Point::ZERO,
            self.at_corner,
            Reverse(size.x + size.y),
            cell,
            self.face,
            self.contact,
        )
    }
}

impl World {
    /// The first hit of a ray, with ties going to the lowest id.
    ///
    /// Shapes are closed to rays, so none slips through a seam. A ray that starts on a surface and leads
    /// away misses it; one that starts inside hits at time 0, with a normal of (0, 0).
    pub fn raycast(&self, start: impl Vector, end: impl Vector, filter: Filter<'_>) -> Result<Option<Hit>> {
        Ok(self.first_hit(ray(start, end)?, filter.for_casts()))
    }

    fn first_hit(&self, mut beam: Beam, filter: Filter<'_>) -> Option<Hit> {
        // The bodies that are met first, all at one time.
        let mut tied = SmallVec::<[Meeting; 4]>::new();
        let mut note = |beam: &mut Beam, seen: Sighting| {
            let Some(meeting) = filter.sees(self, seen).then(|| self.meet(seen, beam)).flatten() else {
                return;
            };
            match tied.first().map(|first| meeting.time.cmp(&first.time)) {
                Some(Ordering::Greater) => return,
                Some(Ordering::Less) => tied.clear(),
                _ => {}
            }
            beam.shorten(meeting.time);
            tied.push(meeting);
        };
        dispatch!(Level::new(), simd => self.index.scan_ray(simd, &mut beam, filter.wanted(), &mut note));
        let first = *tied.iter().min_by_key(|meeting| meeting.body)?;
        let face = tied
            .iter()
            .filter(|meeting| first.at_corner && !meeting.at_corner)
            .min_by_key(|meeting| meeting.body);
        Some(self.hit(with_face_of(first, face), &beam))
    }

    #[inline]
    fn meet(&self, seen: Sighting, beam: &mut Beam) -> Option<Meeting> {
        if seen.is_certain {
            let piece = Piece::plain(seen.bounds);
            return crossing(&piece, beam).map(|crossing| Meeting::new(seen.body, &piece, crossing, beam));
        }
        meet_pieces(seen.body, &self.records[seen.body.0], beam)
    }

    /// The first hit of a ray on each body that it meets, nearest first. See [`raycast`](Self::raycast).
    pub fn raycast_all(&self, start: impl Vector, end: impl Vector, filter: Filter<'_>) -> Result<Vec<Hit>> {
        Ok(self.all_hits(ray(start, end)?, filter))
    }

    /// The first hit of a moving box on each body that it would overlap, nearest first.
    ///
    /// A body that it overlaps from the start is hit at time 0, with a normal of (0, 0).
    pub fn cast(&self, rect: Rect, delta: impl Vector, filter: Filter<'_>) -> Result<Vec<Hit>> {
        let start = units::within("the cast's box", units::mover("the cast's box", rect)?, REACH)?;
        let delta = units::point("the move", units::checked_move("the move", delta)?)?;
        Ok(self.all_hits(Beam::moving(start, delta).heeding_one_way(), filter))
    }

    fn all_hits(&self, beam: Beam, filter: Filter<'_>) -> Vec<Hit> {
        let (mut meetings, filter) = (Vec::new(), filter.for_casts());
        self.index.scan(&mut beam.clone(), filter.wanted(), |_, seen| {
            if filter.sees(self, seen) {
                meetings.extend(self.meet(seen, &mut beam.clone()));
            }
        });
        meetings.sort_unstable_by_key(|meeting| (meeting.time, meeting.body));
        let instants = meetings.chunk_by(|a, b| a.time == b.time).flat_map(|instant| {
            let face = instant.iter().find(|meeting| !meeting.at_corner);
            instant.iter().map(move |&meeting| with_face_of(meeting, face))
        });
        instants.map(|meeting| self.hit(meeting, &beam)).collect()
    }

    fn hit(&self, meeting: Meeting, beam: &Beam) -> Hit {
        let Meeting { body, time, face, cell, contact, .. } = meeting;
        let hit = Hit::new(Some(body), self.tag_of(body), contact, face, time.to_f64(), cell);
        if beam.start.has_area() { hit } else { hit.with_point(time.point_along(beam.start.min, beam.delta)) }
    }
}

fn ray(start: impl Vector, end: impl Vector) -> Result<Beam> {
    let checked = |what: &str, point: Point| units::within(what, Bounds::at(point), REACH);
    let start = checked("the ray's start", units::point("the ray's start", start)?)?;
    let end = checked("the ray's end", units::point("the ray's end", end)?)?;
    Ok(Beam::moving(start, end.min - start.min).heeding_one_way())
}

/// A ray that meets two bodies at their seam is given the normal of the surface that they make.
fn with_face_of(meeting: Meeting, face: Option<&Meeting>) -> Meeting {
    let is_seam = |face: &&Meeting| {
        meeting.at_corner
            && face.time == meeting.time
            && face.contact == meeting.contact
            && face.face != Point::ZERO
    };
    face.filter(is_seam).map_or(meeting, |face| Meeting { face: face.face, ..meeting })
}

#[inline]
fn crossing(piece: &Piece, Beam { start, delta, .. }: &Beam) -> Option<Crossing> {
    if start.has_area() { piece.crossing(*start, *delta) } else { piece.ray_crossing(start.min, *delta) }
}

/// The beam's first meeting with a body, at which it is cut short.
fn meet_pieces(body: Body, record: &Record, beam: &mut Beam) -> Option<Meeting> {
    let (start, is_ray) = (beam.start, !beam.start.has_area());
    let (mut first, mut has_solid_behind) = (None::<Meeting>, false);
    record.pieces(beam, |beam, piece| {
        let crossing = match crossing(&piece, beam) {
            Some(Crossing::Enters(entry)) if !piece.is_blocked(entry) => return,
            Some(Crossing::Already) | None if piece.one_way.is_some() => return,
            Some(crossing) => crossing,
            None => {
                has_solid_behind |= is_ray && piece.form == Form::Box && piece.bounds.contains(start);
                return;
            }
        };
        if first.is_none_or(|first| crossing.time() <= first.time) {
            let meeting = Meeting::new(body, &piece, crossing, beam);
            beam.shorten(meeting.time);
            first = Some(first.filter(|first| first.rank() <= meeting.rank()).unwrap_or(meeting));
        }
    });
    // A ray that starts on a seam between two cells starts inside.
    let is_within =
        |meeting: &Meeting| has_solid_behind && meeting.time == Time::START && record.surrounds(start.min);
    first.map(|meeting| if is_within(&meeting) { Meeting { face: Point::ZERO, ..meeting } } else { meeting })
}

impl Record {
    fn surrounds(&self, point: Point) -> bool {
        Bounds::at(point)
            .grown(1)
            .corners()
            .into_iter()
            .all(|corner| self.overlaps_box(Bounds::between(point, corner)))
    }
}
