//! What every shape is made of: boxes and straight edges, each perhaps with a radius.

use super::units::PIXEL;
use super::{Bounds, Collider, Point, Units};
use crate::side::Side;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Primitive {
    /// With its radius.
    pub(crate) bounds: Bounds,
    pub(crate) kind: PrimitiveKind,
    pub(crate) one_way: Option<Side>,
    pub(crate) cell: Cell,
    /// A circle is a box of no size with a radius, and a capsule an edge with one.
    /// It is negative only in what [`shrunk_to`](Self::shrunk_to) gives.
    pub(crate) radius: i32,
    /// Whether it is a run of a mask's pixels, or an edge over its stairs.
    pub(crate) is_mask: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrimitiveKind {
    Box,
    /// A side of a polygon: the diagonal of its bounds that is square to `normal`.
    Edge {
        /// Outward, and as short as it can be.
        normal: Point,
        /// A bare segment has no inside, and so is met from both sides.
        two_sided: bool,
        /// In a one-way shape, whether its foremost end is a tip that can be landed on.
        tipped: bool,
    },
    /// A speck of a polygon's interior, offered when the centre of a region's start lies there.
    Inside,
}

/// Where in a grid a primitive comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    None,
    Tile(i32, i32),
    /// A run of a mask's pixels, by the first.
    Run(i32, i32),
}

impl Cell {
    #[inline]
    pub(crate) fn tile(self) -> Option<(i32, i32)> {
        if let Self::Tile(col, row) = self { Some((col, row)) } else { None }
    }
}

impl Primitive {
    #[inline]
    pub(crate) fn plain(bounds: Bounds) -> Self {
        Self { bounds, kind: PrimitiveKind::Box, one_way: None, cell: Cell::None, radius: 0, is_mask: false }
    }

    /// Whether it or the mover has a radius. The rules for such a pair are in `round`.
    #[inline]
    pub(crate) fn is_round_with(&self, mover: Collider) -> bool {
        (self.radius != 0) | mover.is_round()
    }

    /// The outward normal, if the primitive is a slanted edge.
    #[inline]
    pub(crate) fn slant(&self) -> Option<Point> {
        match self.kind {
            PrimitiveKind::Edge { normal, .. } if normal.is_slanted() => Some(normal),
            _ => None,
        }
    }

    /// Whether it is an edge over the stairs of a mask. Only movers meet it, and only from the front.
    #[inline]
    pub(crate) fn is_over_stairs(&self) -> bool {
        self.is_mask && self.kind != PrimitiveKind::Box
    }

    /// The normals of the faces by which a box can meet it.
    pub(crate) fn faces(&self) -> impl Iterator<Item = Point> + use<> {
        Side::ALL
            .map(Side::outward)
            .into_iter()
            .chain(self.slant().into_iter().flat_map(|normal| [normal, -normal]))
    }

    /// The ends of an edge with this normal.
    #[inline]
    pub(crate) fn ends(&self, normal: Point) -> [Point; 2] {
        [self.bounds.corner(normal.turned()), self.bounds.corner(-normal.turned())]
    }

    /// How far a mover is in front of the face with this normal, times the normal's length.
    #[inline]
    pub(crate) fn gap(&self, mover: Collider, normal: Point) -> i64 {
        if self.is_round_with(mover) {
            return self.round_gap(mover, normal);
        }
        let on_face = if normal.is_slanted() { self.ends(normal)[0] } else { self.bounds.corner(normal) };
        normal.dot(mover.bounds.corner(-normal) - on_face)
    }

    /// Whether it has a flat face with this normal, at this [`gap`](Self::gap) from a mover.
    pub(crate) fn is_in_line(&self, mover: Collider, normal: Point, gap: i64) -> bool {
        !self.is_round_with(mover)
            && self.faces().any(|face| face == normal)
            && self.gap(mover, normal) == gap
    }

    /// The gaps to both faces of a slanted edge that isn't round.
    #[inline(always)]
    pub(super) fn slant_gaps(&self, rect: Bounds, normal: Point) -> [i64; 2] {
        let front = normal.dot(rect.corner(-normal) - self.bounds.corner(normal.turned()));
        [front, -front - normal.map(i64::abs).dot(rect.size())]
    }

    #[inline]
    pub(crate) fn overlaps(&self, mover: Collider) -> bool {
        let rect = mover.bounds;
        let overlaps_closely = || match self.slant() {
            _ if self.is_round_with(mover) => self.round_overlaps(mover),
            Some(normal) => self.slant_gaps(rect, normal).iter().all(|&gap| gap < 0),
            None => true,
        };
        self.kind == PrimitiveKind::Inside || (self.bounds.overlaps(rect) && overlaps_closely())
    }

    /// Whether the face with this normal blocks. All do, unless the primitive is one-way or over stairs.
    #[inline]
    pub(crate) fn blocks_through(&self, mover: Collider, face: Point) -> bool {
        if let Some(normal) = self.slant().filter(|_| self.is_mask)
            && (normal.dot(face) <= 0 || !(face == normal || mover.is_round()))
        {
            return false;
        }
        let Some(side) = self.one_way else { return true };
        side.outward().dot(face) > 0
            && match self.kind {
                PrimitiveKind::Edge { normal, tipped, .. }
                    if normal.is_slanted() && !self.is_round_with(mover) =>
                {
                    tipped || face.is_slanted()
                }
                _ => true,
            }
    }

    /// Where a mover that rests on the face with this normal touches it: a stretch of the face, or a point.
    /// With no normal, it is where their boxes overlap.
    #[inline]
    pub(crate) fn contact(&self, mover: Collider, face: Point) -> Bounds {
        let rect = mover.bounds;
        match self.slant() {
            _ if face == Point::ZERO => rect.shared(self.bounds),
            _ if self.is_round_with(mover) => self.round_contact(mover, face),
            Some(_) if face.is_slanted() => Bounds::at(rect.corner(-face)),
            Some(normal) => {
                let [a, b] = self.ends(normal);
                Bounds::at(if face.dot(a - b) > 0 { a } else { b })
            }
            None => Bounds::new(self.bounds.nearest(rect.min), self.bounds.nearest(rect.max)),
        }
    }

    /// A box or a ball that a mover overlaps, shrunk all round until it no longer does. The mover can then go
    /// anywhere but deeper. `None` if it is as deep as can be.
    pub(crate) fn shrunk_to(self, mover: Collider) -> Option<Self> {
        let (ours, theirs) = (self.bounds.grown(-Units::from(self.radius)), mover.core());
        let gaps = (theirs.min - ours.max).zip(ours.min - theirs.max, Units::max);
        let apart = gaps.map(|gap| gap.max(0));
        // A round pair must keep some radius between its cores.
        let reach = apart.dot(apart).isqrt().max(self.is_round_with(mover).into());
        let core = ours.grown(if apart == Point::ZERO { gaps.x.max(gaps.y) - reach } else { 0 });
        let (radius, room) = (reach - mover.radius, core.size() + theirs.size());
        (room.x.min(room.y) >= 0).then_some(Self {
            bounds: core.grown(radius),
            radius: radius as i32,
            ..self
        })
    }

    /// The column and row at a point of the primitive.
    #[inline]
    pub(crate) fn cell_at(&self, point: Point) -> Option<(i32, i32)> {
        match self.cell {
            Cell::None => None,
            Cell::Tile(col, row) => Some((col, row)),
            Cell::Run(col, row) => {
                let last = (self.bounds.size() - Point::splat(1)).map(|size| size.max(0));
                let pixels = (point - self.bounds.min).zip(last, |at, last| at.clamp(0, last) / PIXEL);
                Some((col + pixels.x as i32, row + pixels.y as i32))
            }
        }
    }
}
