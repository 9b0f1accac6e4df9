//! Rays and boxes sent through the world, which move nothing.

use std::cmp::{Ordering, Reverse};

use smallvec::SmallVec;

use super::{Filter, Hit, seam};
use crate::body::Body;
use crate::exact::{Bounds, Point, Primitive, PrimitiveKind, Region, Time, Toi, gentlest};
use crate::index::Candidate;
use crate::store::{Record, Store};

/// Where a region first meets a body.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) time: Time,
    pub(super) body: Body,
    /// The normal of the face that is met, or zero if the region starts inside.
    face: Point,
    pub(super) at_corner: bool,
    /// Whether the primitive has a radius. A curve is never a seam, so it keeps its own normal.
    has_radius: bool,
    /// Whether the meeting is at a corner, or a ray's is at an edge's end, and so perhaps at a seam of a slope.
    may_be_seam: bool,
    cell: Option<(i32, i32)>,
    /// The place of contact, if the region is a box.
    contact: Bounds,
}

impl Meeting {
    #[inline]
    fn new(body: Body, primitive: &Primitive, toi: Toi, region: &Region) -> Self {
        let time = toi.time();
        let (face, at_corner) = match toi {
            Toi::Overlapping => (Point::ZERO, false),
            Toi::Enters(entry) if entry.corner().is_none() => (entry.face, false),
            Toi::Enters(entry) => {
                let blocking = entry.faces().filter(|&face| primitive.blocks_through(region.mover(), face));
                (gentlest(blocking, region.delta).unwrap_or(entry.face), true)
            }
        };
        let is_box = primitive.kind == PrimitiveKind::Box || face != Point::ZERO;
        let mover = region.mover().shifted(time.of(region.delta));
        let rect = mover.bounds;
        let contact = if is_box { primitive.contact(mover, face) } else { rect.shared(primitive.bounds) };
        let cell = primitive.cell_at(contact.doubled_centre().map(|at| at >> 1));
        let at_end = matches!(primitive.kind, PrimitiveKind::Edge { normal, .. } if primitive.ends(normal).contains(&rect.min));
        let may_be_seam = (at_corner || (at_end && !rect.has_area()))
            && face != Point::ZERO
            && !primitive.is_round_with(mover);
        Self { time, body, face, at_corner, has_radius: primitive.radius != 0, may_be_seam, cell, contact }
    }

    /// Orders meetings by time, and then faces before corners. The later keys only make ties deterministic.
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

/// The first hit of a ray among shapes of any kind. `ray.rs` has the fast path for plain boxes.
#[inline(never)]
pub(crate) fn first_of_any(store: &Store, mut region: Region, filter: Filter<'_>) -> Option<Hit> {
    // The bodies that are met first, all at one time.
    let mut tied = SmallVec::<[Meeting; 4]>::new();
    store.index().scan(&mut region, filter.categories(), |region, seen| {
        let Some(meeting) = filter.sees(store, seen).then(|| meet(store, filter, seen, region)).flatten()
        else {
            return;
        };
        match tied.first().map(|first| meeting.time.cmp(&first.time)) {
            Some(Ordering::Greater) => return,
            Some(Ordering::Less) => tied.clear(),
            _ => {}
        }
        region.shorten(meeting.time);
        tied.push(meeting);
    });
    let first = *tied.iter().min_by_key(|meeting| meeting.body)?;
    let face = tied
        .iter()
        .filter(|meeting| first.at_corner && !meeting.at_corner)
        .min_by_key(|meeting| meeting.body);
    Some(hit(store, filter, with_face_of(first, face), &region))
}

pub(super) fn meet(
    store: &Store,
    filter: Filter<'_>,
    seen: Candidate,
    region: &mut Region,
) -> Option<Meeting> {
    if seen.skips_narrow_phase {
        let primitive = Primitive::plain(seen.bounds);
        return toi(&primitive, region).map(|toi| Meeting::new(seen.body, &primitive, toi, region));
    }
    meet_primitives(store, filter, seen.body, region)
}

/// The first hit of a ray or a moving box on each body, nearest first.
pub(crate) fn all_hits(store: &Store, region: Region, filter: Filter<'_>) -> Vec<Hit> {
    let (mut meetings, filter) = (Vec::new(), filter.for_casts());
    store.index().scan(&mut region.clone(), filter.categories(), |_, seen| {
        if filter.sees(store, seen) {
            meetings.extend(meet(store, filter, seen, &mut region.clone()));
        }
    });
    tiny_sort::unstable::sort_by_key(&mut meetings, |meeting| (meeting.time, meeting.body));
    let instants = meetings.chunk_by(|a, b| a.time == b.time).flat_map(|instant| {
        let face = instant.iter().find(|meeting| !meeting.at_corner);
        instant.iter().map(move |&meeting| with_face_of(meeting, face))
    });
    instants.map(|meeting| hit(store, filter, meeting, &region)).collect()
}

pub(super) fn hit(store: &Store, filter: Filter<'_>, meeting: Meeting, region: &Region) -> Hit {
    let Meeting { body, time, face, cell, contact, .. } = meeting;
    let face = if meeting.may_be_seam { seam::exposed_face(store, filter, region, time, face) } else { face };
    let point = if region.start.has_area() {
        contact.doubled_centre().map(|at| at >> 1)
    } else {
        region.start.min + time.of(region.delta)
    };
    let slope = store[body].has_mask().then(|| store[body].slope_over(point, face)).flatten();
    let face = slope.filter(|normal| normal.dot(region.delta) < 0).unwrap_or(face);
    let hit = Hit::new(Some(body), store.tag(body), contact, face, time.to_f64(), cell);
    if region.start.has_area() {
        hit
    } else {
        hit.with_point(time.point_along(region.start.min, region.delta))
    }
}

/// A ray that meets two bodies at their seam is given the normal of the surface that they make.
fn with_face_of(meeting: Meeting, face: Option<&Meeting>) -> Meeting {
    let is_seam = |face: &&Meeting| {
        meeting.at_corner
            && !meeting.has_radius
            && face.time == meeting.time
            && face.contact == meeting.contact
            && face.face != Point::ZERO
    };
    face.filter(is_seam).map_or(meeting, |face| Meeting { face: face.face, ..meeting })
}

#[inline]
fn toi(primitive: &Primitive, region @ Region { start, delta, .. }: &Region) -> Option<Toi> {
    if start.has_area() {
        primitive.toi(region.mover(), *delta)
    } else {
        primitive.ray_toi(start.min, *delta)
    }
}

/// The region's first meeting with a body. The region is shortened to end there.
fn meet_primitives(store: &Store, filter: Filter<'_>, body: Body, region: &mut Region) -> Option<Meeting> {
    let record = &store[body];
    let (start, is_ray) = (region.start, !region.start.has_area());
    let (mut first, mut has_solid_behind) = (None::<Meeting>, false);
    record.primitives(region, |region, primitive| {
        let toi = match toi(&primitive, region) {
            Some(Toi::Enters(entry)) if !primitive.blocks(region.mover(), entry) => return,
            Some(Toi::Enters(entry))
                if entry.is_curved() && seam::is_one_way_seam(store, filter, &primitive, entry.face) =>
            {
                return;
            }
            Some(Toi::Overlapping) | None if primitive.one_way.is_some() => return,
            Some(toi) => toi,
            None => {
                has_solid_behind |= is_ray
                    && primitive.kind == PrimitiveKind::Box
                    && primitive.radius == 0
                    && primitive.bounds.contains(start);
                return;
            }
        };
        if first.is_none_or(|first| toi.time() <= first.time) {
            let meeting = Meeting::new(body, &primitive, toi, region);
            region.shorten(meeting.time);
            first = Some(first.filter(|first| first.rank() <= meeting.rank()).unwrap_or(meeting));
        }
    });
    // A ray that starts on a seam between two cells starts inside.
    let is_within =
        |meeting: &Meeting| has_solid_behind && meeting.time == Time::START && surrounds(record, start.min);
    first.map(|meeting| if is_within(&meeting) { Meeting { face: Point::ZERO, ..meeting } } else { meeting })
}

fn surrounds(record: &Record, point: Point) -> bool {
    let corners = Bounds::at(point).grown(1).corners();
    corners.into_iter().all(|corner| record.overlaps_box(Bounds::between(point, corner)))
}
