//! Rays and box casts.

use choque::{Body, Hit, Kind};

use crate::Model;
use crate::dice::SMALL;
use crate::geometry::{Convex, LIMIT, PX, Passage, Ratio, Xy, ZERO, add, pixels, sub};
use crate::hits::{Contact, ROUNDING, faces, is_at_longest, is_close, surroundings};
use crate::rules::{normal, slower_axis, through_face};
use crate::twin::{Piece, Twin};

/// A ray, if `start` has no size.
#[derive(Clone, Copy, Debug)]
struct Cast {
    start: Convex,
    delta: Xy,
}

/// The pieces of one body that a cast meets first.
#[derive(Debug)]
struct Meeting {
    time: Ratio,
    body: Body,
    pieces: Vec<(Piece, Passage)>,
}

impl Cast {
    fn is_ray(&self) -> bool {
        self.start.size() == [0, 0]
    }

    fn meet(&self, body: Body, twin: &Twin) -> Option<Meeting> {
        let passages = twin.pieces_near(self.start.swept(self.delta)).filter_map(|piece| {
            let passage = self.start.passage(self.delta, &piece.convex, self.is_ray())?;
            let blocks = piece.one_way.is_none_or(|face| through_face(face, &passage, self.delta).is_some());
            blocks.then_some((piece, passage))
        });
        let mut pieces: Vec<_> = passages.collect();
        let time = pieces.iter().map(|(_, passage)| passage.enter.max(ZERO)).min()?;
        pieces.retain(|(_, passage)| passage.enter <= time);
        Some(Meeting { time, body, pieces })
    }

    /// The normal of a piece that is a box. The lowest rank wins: a start inside, then a face, then a corner.
    fn rank_and_normal(&self, (piece, passage): &(Piece, Passage)) -> (u8, Xy) {
        match (passage.axes, piece.one_way) {
            _ if passage.enter < ZERO => (0, [0, 0]),
            ([true, true], Some(face)) => {
                (2, normal(through_face(face, passage, self.delta).unwrap(), self.delta))
            }
            ([true, true], None) => (2, normal(slower_axis(0..2, self.delta).unwrap(), self.delta)),
            ([_, is_y], _) => (1, normal(is_y.into(), self.delta)),
        }
    }
}

impl Model {
    /// One-way shapes that aren't boxes are left to the tests that walk on them.
    pub(crate) fn cast(&mut self) {
        let (cast, mut choice) = (self.random_cast(), self.random_filter());
        let left_out = self.twins.iter().filter(|(_, twin)| twin.one_way.is_some() && !twin.is_box);
        choice.ignore.extend(left_out.map(|(&body, _)| body));
        let seen =
            self.twins.iter().filter(|&(&body, twin)| choice.sees(body, twin, &[Kind::Solid, Kind::Actor]));
        let mut meetings: Vec<_> = seen.filter_map(|(&body, twin)| cast.meet(body, twin)).collect();
        meetings.sort_unstable_by_key(|meeting| (meeting.time, meeting.body));

        let (from, to) = (pixels(cast.start.min), pixels(add(cast.start.min, cast.delta)));
        let hits = if cast.is_ray() {
            let hits = self.world.raycast_all(from, to, choice.filter()).unwrap();
            assert_eq!(self.world.raycast(from, to, choice.filter()), Ok(hits.first().copied()), "{cast:?}");
            hits
        } else {
            self.world.cast(cast.start.pixels(), pixels(cast.delta), choice.filter()).unwrap()
        };
        assert_eq!(hits.len(), meetings.len(), "{cast:?}: {hits:?} {meetings:?}");
        for (hit, meeting) in hits.iter().zip(&meetings) {
            let twin = &self.twins[&meeting.body];
            let agrees = (hit.body(), hit.tag()) == (Some(meeting.body), twin.tag)
                && (hit.time() - meeting.time.float()).abs() < 1e-12
                && has_its_point(hit, cast, meeting)
                && (has_its_normal(hit, cast, twin, meeting, &meetings)
                    || self.is_at_a_seam(hit, cast, meeting));
            assert!(agrees, "{cast:?}: {hit:?} {meeting:?}");
            if hit.normal() != (0.0, 0.0) {
                self.check_surface(hit);
            }
        }
    }

    /// Whether a corner is met just where a slanted edge is, and the hit has the normal of a face there.
    fn is_at_a_seam(&self, hit: &Hit, cast: Cast, meeting: &Meeting) -> bool {
        let around = cast.start.shifted(meeting.time.of(cast.delta)).grown([1, 1]);
        let pieces = self.twins.values().flat_map(|twin| twin.pieces_near(around));
        let slants = pieces.filter(|it| !it.convex.is_box() && it.convex.overlaps(&around));
        let mut normals = slants.flat_map(|it| it.convex.normals().chain([[1, 0], [0, 1]]));
        let there = add(cast.start.min, meeting.time.of(cast.delta));
        let is_at_corner = |(piece, passage): &(Piece, Passage)| {
            (passage.face.is_none() || (cast.is_ray() && piece.convex.has_corner(there)))
                && passage.enter >= ZERO
        };
        meeting.pieces.iter().all(is_at_corner)
            && opposes(hit, cast)
            && normals.any(|[x, y]| faces(hit, [x, y]) || faces(hit, [-x, -y]))
    }

    /// Half of them start further back, so that they come from afar to where the bodies are.
    fn random_cast(&mut self) -> Cast {
        let most =
            self.dice.one_of(&[3, 8 * PX, SMALL / 2, 2 * SMALL, 2 * SMALL, self.dice.side(), LIMIT / 2]);
        let (spot, delta) = (self.spot(), self.dice.delta_up_to(most));
        let size = match self.dice.rng.u8(..8) {
            0..5 => [0, 0],
            5 => [self.dice.length(PX, 2 * SMALL), self.dice.length(PX, SMALL)],
            _ => self.dice.size(),
        };
        let corner = if self.dice.rng.bool() { spot } else { sub(spot, delta.map(|length| length / 2)) };
        Cast { start: Convex::rect(corner, size), delta }
    }
}

/// A ray hits on its line. A box hits in the middle of its longest contact, or, on a polygon, at its own edge.
fn has_its_point(hit: &Hit, cast: Cast, meeting: &Meeting) -> bool {
    let rect = cast.start.shifted(meeting.time.of(cast.delta));
    if cast.is_ray() {
        let ((x, y), (dx, dy), time) = (pixels(cast.start.min), pixels(cast.delta), meeting.time.float());
        return is_close(hit.point(), (x + dx * time, y + dy * time), 1e-8);
    }
    if !meeting.pieces.iter().all(|(piece, _)| piece.convex.is_box()) {
        return surroundings(hit, ROUNDING).overlaps(&rect);
    }
    let best = meeting.pieces.iter().map(|piece| cast.rank_and_normal(piece).0).min();
    let pieces = meeting.pieces.iter().filter(|piece| Some(cast.rank_and_normal(piece).0) == best);
    is_at_longest(hit, &pieces.map(|(piece, _)| Contact::new(piece, &rect)).collect::<Vec<_>>())
}

fn has_its_normal(hit: &Hit, cast: Cast, twin: &Twin, meeting: &Meeting, all: &[Meeting]) -> bool {
    // A ray that starts on a seam, with the body all around, starts inside.
    let around = [[-1, -1], [-1, 0], [0, -1], [0, 0]].map(|by| Convex::rect(add(cast.start.min, by), [1, 1]));
    if cast.is_ray() && faces(hit, [0, 0]) && around.iter().all(|unit| twin.overlaps(unit)) {
        return meeting.time == ZERO;
    }
    if !meeting.pieces.iter().all(|(piece, _)| piece.convex.is_box()) {
        // So does one that starts midway along an edge, though two of the twin's triangles meet there.
        let behind = Cast { delta: sub([0, 0], cast.delta), ..cast }.meet(meeting.body, twin);
        let is_on_edge = cast.is_ray() && meeting.time == ZERO && behind.is_some_and(|it| it.time == ZERO);
        return has_its_slanted_normal(hit, cast, meeting) || (is_on_edge && faces(hit, [0, 0]));
    }
    let ranked = || meeting.pieces.iter().map(|piece| cast.rank_and_normal(piece));
    let best = ranked().map(|(rank, _)| rank).min();
    // At a corner, the face of another body that is met at the same instant may lend its normal.
    let mut lenders = all
        .iter()
        .filter(|other| best == Some(2) && other.body != meeting.body && other.time == meeting.time);
    let lends = |(piece, passage): &(Piece, Passage)| match passage.face {
        Some(face) => faces(hit, face),
        None => !piece.convex.is_box() && opposes(hit, cast),
    };
    ranked().any(|(rank, normal)| Some(rank) == best && faces(hit, normal))
        || lenders.any(|other| other.pieces.iter().any(lends))
}

/// Where one face is met, it is that face's. At a polygon's corner it need only oppose the cast.
fn has_its_slanted_normal(hit: &Hit, cast: Cast, meeting: &Meeting) -> bool {
    match &meeting.pieces[..] {
        pieces if pieces.iter().any(|(_, passage)| passage.enter < ZERO) => faces(hit, [0, 0]),
        [(_, Passage { face: Some(face), .. })] => faces(hit, *face),
        _ => opposes(hit, cast),
    }
}

fn opposes(hit: &Hit, cast: Cast) -> bool {
    let (dx, dy) = pixels(cast.delta);
    hit.normal().0 * dx + hit.normal().1 * dy < 0.0
}
