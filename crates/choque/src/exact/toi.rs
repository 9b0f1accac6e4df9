//! Time of impact: when a moving box or a ray first meets a primitive.
//!
//! A primitive lies between two opposite faces on each axis, and a slanted edge between two more. The mover is
//! in the primitive while it is between all of those pairs, so it enters when it gets between the last.

use std::cmp::Ordering;

use super::{Axis, Bounds, Collider, Point, Primitive, PrimitiveKind, Time};
use crate::side::Side;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Toi {
    /// They overlap from the start.
    Overlapping,
    Enters(Entry),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) time: Time,
    /// The face that is entered, as a normal toward the mover.
    pub(crate) face: Point,
    /// At a corner, the second face; on a curve, the same again; otherwise zero.
    second: Point,
}

impl Entry {
    #[inline]
    pub(crate) fn through(face: Point, time: Time) -> Self {
        Self { time, face, second: Point::ZERO }
    }

    pub(crate) fn curved(normal: Point, time: Time) -> Self {
        Self { time, face: normal, second: normal }
    }

    #[inline]
    pub(crate) fn is_curved(&self) -> bool {
        self.second == self.face
    }

    /// The second face, if the entry is at a corner. A curve counts as one, so that faces outrank it too.
    #[inline]
    pub(crate) fn corner(&self) -> Option<Point> {
        (self.second != Point::ZERO).then_some(self.second)
    }

    /// Whether a move in this direction, from where the faces are touched, leads into the primitive.
    #[inline]
    pub(crate) fn bars(&self, direction: Point) -> bool {
        self.faces().all(|face| face.dot(direction) < 0)
    }

    /// Both faces of a corner, or the one face twice.
    #[inline]
    pub(crate) fn faces(&self) -> impl Iterator<Item = Point> + Clone + use<> {
        [self.face, self.corner().unwrap_or(self.face)].into_iter()
    }
}

impl Toi {
    pub(crate) fn time(&self) -> Time {
        match self {
            Self::Overlapping => Time::START,
            Self::Enters(entry) => entry.time,
        }
    }

    /// Whether a move that ends at `end` gets as far as overlapping.
    pub(crate) fn is_before(&self, end: Time) -> bool {
        matches!(self, Self::Overlapping) || self.time() < end
    }
}

/// The part of the move that is left after some pairs of faces. `CLOSED` counts touching as meeting.
struct Window<const CLOSED: bool> {
    entry: Option<Entry>,
    exit: Time,
}

impl<const CLOSED: bool> Window<CLOSED> {
    /// Keeps the time between two faces. `gaps` are the mover's from the face with `normal` and from the
    /// opposite one, and the first grows by `rate` over the move.
    #[inline(always)]
    fn narrow(&mut self, normal: Point, gaps: [i64; 2], rate: i64) -> Option<()> {
        if rate == 0 {
            return (gaps[0].max(gaps[1]) < i64::from(CLOSED)).then_some(());
        }
        let (face, ahead, behind) =
            if rate < 0 { (normal, gaps[0], gaps[1]) } else { (-normal, gaps[1], gaps[0]) };
        if behind >= 0 || ahead >= rate.abs() + i64::from(CLOSED) {
            return None;
        }
        self.exit = self.exit.min(Time::new(-behind, rate.abs()));
        if ahead >= 0 {
            let time = Time::new(ahead, rate.abs());
            match &mut self.entry {
                Some(entry) if entry.time > time => {}
                Some(entry) if entry.time == time => entry.second = face,
                _ => self.entry = Some(Entry::through(face, time)),
            }
        }
        Some(())
    }

    #[inline(always)]
    fn cross(primitive: &Primitive, rect: Bounds, delta: Point) -> Option<Toi> {
        let mut window = Self { entry: None, exit: Time::END };
        let (past, before) = (rect.min - primitive.bounds.max, primitive.bounds.min - rect.max);
        // A loop over the axes is not unrolled, and takes half as long again.
        window.narrow(Axis::X.by(1), [past.x, before.x], delta.x)?;
        window.narrow(Axis::Y.by(1), [past.y, before.y], delta.y)?;
        if let Some(normal) = primitive.slant() {
            window.narrow(normal, primitive.slant_gaps(rect, normal), normal.dot(delta))?;
        }
        let Some(entry) = window.entry else { return Some(Toi::Overlapping) };
        (entry.time < window.exit || (CLOSED && entry.time == window.exit)).then_some(Toi::Enters(entry))
    }
}

impl Primitive {
    /// How a mover comes to overlap the primitive, one-way or not.
    #[inline]
    pub(crate) fn toi(&self, mover: Collider, delta: Point) -> Option<Toi> {
        if self.kind == PrimitiveKind::Inside {
            return Some(Toi::Overlapping);
        }
        if self.is_round_with(mover) {
            return self.round_toi(mover, delta);
        }
        Window::<false>::cross(self, mover.bounds, delta)
    }

    /// How a mover enters the primitive through a face that blocks.
    #[inline(always)]
    pub(crate) fn impact(&self, mover: Collider, delta: Point) -> Option<Entry> {
        match self.toi(mover, delta)? {
            Toi::Enters(entry) if self.blocks(mover, entry) => Some(entry),
            _ => None,
        }
    }

    /// The faces that a moving box touches at an instant, if it touches the primitive and doesn't overlap it.
    /// A round pair has no corners, so it gives none.
    pub(crate) fn touch(&self, mover: Collider, delta: Point, time: Time) -> Option<Entry> {
        if self.is_round_with(mover) || self.kind == PrimitiveKind::Inside {
            return None;
        }
        let (mut touch, rect) = (None, mover.bounds);
        let (past, before) = (rect.min - self.bounds.max, self.bounds.min - rect.max);
        note_faces(&mut touch, Side::Top.outward(), [before.y, past.y], -delta.y, time)?;
        note_faces(&mut touch, Side::Left.outward(), [before.x, past.x], -delta.x, time)?;
        if let Some(normal) = self.slant() {
            note_faces(&mut touch, normal, self.slant_gaps(rect, normal), normal.dot(delta), time)?;
        }
        touch
    }

    /// How a ray meets the primitive, which is closed to it. A polygon's edge is met from outside only, so that a
    /// ray from its surface hits when it leads inward.
    #[inline]
    pub(crate) fn ray_toi(&self, start: Point, delta: Point) -> Option<Toi> {
        let rect = Bounds::at(start);
        match self.kind {
            PrimitiveKind::Inside => Some(Toi::Overlapping),
            _ if self.radius != 0 => self.hull(rect.into()).toi(delta, true),
            PrimitiveKind::Edge { normal, two_sided: false, .. } if normal.dot(delta) > 0 => None,
            PrimitiveKind::Edge { normal, two_sided: false, .. }
                if normal.dot(delta) < 0 && self.gap(rect.into(), normal) == 0 =>
            {
                let entry = Entry::through(normal, Time::START);
                self.bounds.contains(rect).then_some(Toi::Enters(entry))
            }
            PrimitiveKind::Edge { normal, .. } if normal.dot(delta) != 0 => {
                // The ends of an edge are no faces to a ray: it meets the edge itself.
                let face = if normal.dot(delta) < 0 { normal } else { -normal };
                let time = Window::<true>::cross(self, rect, delta)?.time();
                Some(Toi::Enters(Entry::through(face, time)))
            }
            _ => Window::<true>::cross(self, rect, delta),
        }
    }

    /// Whether an entry is through a face that blocks.
    #[inline]
    pub(crate) fn blocks(&self, mover: Collider, entry: Entry) -> bool {
        (self.one_way.is_none() && !self.is_mask)
            || entry.faces().any(|face| self.blocks_through(mover, face))
    }
}

/// Adds each of two opposite faces that a mover is flush with at `time`. `None` if it is then in front of one. The first
/// gap grows by `rate` over the move.
#[inline(always)]
fn note_faces(touch: &mut Option<Entry>, normal: Point, gaps: [i64; 2], rate: i64, time: Time) -> Option<()> {
    for (face, sign) in [(normal, time.sign_of(gaps[0], rate)), (-normal, time.sign_of(gaps[1], -rate))] {
        match (sign, &mut *touch) {
            (Ordering::Less, _) => {}
            (Ordering::Equal, Some(entry)) => entry.second = face,
            (Ordering::Equal, None) => *touch = Some(Entry::through(face, time)),
            (Ordering::Greater, _) => return None,
        }
    }
    Some(())
}

/// The face that takes least from a move: at a box's corner, that of the slower axis, or the vertical in a tie.
pub(crate) fn gentlest(faces: impl Iterator<Item = Point>, delta: Point) -> Option<Point> {
    faces.min_by_key(|&face| (squareness(face, delta), squareness(face, Axis::X.by(1)), face))
}

/// Grows with the part of a move that is square to a face. Non-negative floats have the order of their bits.
pub(crate) fn squareness(face: Point, delta: Point) -> u64 {
    (face.dot(delta).abs() as f64 / face.length()).to_bits()
}
