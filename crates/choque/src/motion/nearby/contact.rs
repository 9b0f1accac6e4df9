//! What a mover meets.

use std::cmp::Reverse;

use smallvec::SmallVec;

use crate::body::Body;
use crate::exact::{Collider, Entry, Point, Primitive, Time};
use crate::motion::response::{Response, Role};

/// A primitive that blocks the mover.
#[derive(Clone, Copy)]
pub(crate) struct Obstacle {
    pub(crate) primitive: Primitive,
    /// `None` for the bounds.
    pub(crate) body: Option<Body>,
    pub(crate) response: Response,
    pub(crate) role: Role,
}

impl Obstacle {
    /// Whether the mover is kept out of it and can rest on it, unlike a sensor that it only stops at.
    #[inline]
    pub(crate) fn is_firm(&self) -> bool {
        self.role != Role::Target { is_firm: false }
    }

    /// Whether a mover is inside it, and must get out.
    #[inline]
    pub(crate) fn obstructs(&self, mover: Collider) -> bool {
        self.is_firm() && self.primitive.one_way.is_none() && self.primitive.overlaps(mover)
    }
}

/// An obstacle, and the face or curve of it that is met.
#[derive(Clone, Copy)]
pub(crate) struct Contact {
    pub(crate) obstacle: Obstacle,
    pub(crate) entry: Entry,
}

/// One contact for each body and normal, in order of id and then of normal.
pub(crate) type Contacts = SmallVec<[Contact; 4]>;

/// The first thing in the way of a straight move.
pub(crate) struct Impact {
    pub(crate) time: Time,
    pub(crate) contacts: Contacts,
}

/// What a leg keeps of the contact that it follows.
#[derive(Clone, Copy)]
pub(crate) struct Followed {
    pub(crate) normal: Point,
    /// If it is a curve, the vertex that it goes round.
    pub(crate) vertex: Option<Point>,
}

impl Contact {
    #[inline]
    pub(crate) fn followed(&self) -> Followed {
        let (normal, primitive) = (self.normal(), &self.obstacle.primitive);
        Followed { normal, vertex: self.entry.is_curved().then(|| primitive.support(normal)) }
    }

    #[inline]
    pub(crate) fn normal(&self) -> Point {
        self.entry.face
    }

    /// How far a mover is in front of the face's line, times the normal's length.
    #[inline]
    pub(crate) fn gap(&self, mover: Collider) -> i64 {
        self.obstacle.primitive.gap(mover, self.normal())
    }

    #[inline]
    pub(crate) fn is_round(&self, mover: Collider) -> bool {
        self.obstacle.primitive.is_round_with(mover)
    }

    /// Whether it is a round pair that meets at a slant, so that a slide along it is off the grid.
    #[inline]
    pub(crate) fn is_rolled_on(&self, mover: Collider) -> bool {
        self.is_round(mover) && self.normal().is_slanted()
    }

    #[inline]
    pub(super) fn is_same_surface(&self, other: &Self) -> bool {
        self.obstacle.body == other.obstacle.body && self.normal() == other.normal()
    }

    /// Sorts contacts, and gives for each body and normal the one with the longest stretch.
    #[inline]
    pub(super) fn merge(all: &mut [Self], mover: Collider) -> &[Self] {
        if all.len() < 2 { all } else { Self::merge_several(all, mover) }
    }

    fn merge_several(all: &mut [Self], mover: Collider) -> &[Self] {
        let rank = |Self { obstacle: Obstacle { primitive, .. }, entry }: &Self| {
            let stretch = primitive.contact(mover, entry.face);
            (
                Reverse(stretch.size().x + stretch.size().y),
                stretch,
                primitive.cell_at(stretch.min),
                primitive.bounds,
            )
        };
        all.sort_unstable_by_key(|contact| (contact.obstacle.body, contact.normal()));
        let mut kept = 1;
        for at in 1..all.len() {
            let is_new = !all[at].is_same_surface(&all[kept - 1]);
            if is_new || rank(&all[at]) < rank(&all[kept - 1]) {
                kept += usize::from(is_new);
                all[kept - 1] = all[at];
            }
        }
        &all[..kept]
    }

    /// As [`merge`](Self::merge), but it drops the rest.
    #[inline]
    pub(crate) fn merge_all(all: &mut Contacts, mover: Collider) {
        let kept = Self::merge(all, mover).len();
        all.truncate(kept);
    }
}
