//! Where actors of one sort fit, and which straight moves they can make. All of this is exact.

use std::cell::Cell;

use crate::body::{Body, Kind};
use crate::digest::Digest;
use crate::exact::units::{self, REACH};
use crate::exact::{Axis, Bounds, Collider, Point, Primitive, PrimitiveKind, Region, Toi, Units};
use crate::index::CategoryFilter;
use crate::motion::{Obstruction, deepest, nearest_free};
use crate::query::Filter;
use crate::store::{BodyRef, Record, Store, of_kind};

/// Rounding takes a move less than this far from its line.
pub(super) const ROUNDING: Units = 2;

/// Beside a curve or a slope, the very nearest free place can take thousands of tries. After so many, the nearest of
/// some samples will do, with this many to the actor's longer side.
const EXACT_TRIES: u32 = 100;
const SAMPLES: i64 = 16;

/// What one call asks for.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) store: &'a Store,
    pub(crate) filter: Filter<'a>,
    /// Where the actors' centres are to go, in pixels.
    pub(crate) goal: (f64, f64),
    pub(crate) cell: Option<Units>,
    /// The call's actors in order of id, if the filter sees more than solids. They are not in each other's way.
    pub(crate) members: &'a [Body],
}

/// What actors must have in common to share a search.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Sort {
    pub(super) size: Point,
    radius: Units,
    collides_with: u32,
    /// Their owner, if that would be in the way of others.
    owner: Option<Body>,
}

impl Rules<'_> {
    pub(super) fn sort_of(&self, actor: &Record) -> Sort {
        let may_count = |&owner: &Body| {
            self.sees_others() || self.store.record(owner).is_ok_and(|owner| owner.kind == Kind::Solid)
        };
        let (Collider { bounds, radius }, collides_with) = (actor.collider(), actor.collides_with);
        Sort { size: bounds.size(), radius, collides_with, owner: actor.link.filter(may_count) }
    }

    fn other_groups(&self) -> u8 {
        self.filter.categories().groups & !of_kind(Kind::Solid).groups
    }

    /// Whether the filter sees more than solids.
    pub(crate) fn sees_others(&self) -> bool {
        self.other_groups() != 0
    }
}

/// How free a straight move is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clearance {
    Blocked,
    /// It hits nothing, but one that is rounded differently might.
    Tight,
    Roomy,
}

pub(super) struct Space<'a> {
    pub(super) rules: Rules<'a>,
    pub(super) sort: Sort,
    /// The positions within the world's bounds, with its edges.
    pub(super) room: Bounds,
    /// What last blocked a move, and so is likely to block the next.
    blocker: Cell<Option<Primitive>>,
}

impl<'a> Space<'a> {
    pub(super) fn new(rules: Rules<'a>, sort: Sort) -> Self {
        let Bounds { min, max } = rules.store.bounds();
        Self { rules, sort, room: Bounds::new(min, max - sort.size), blocker: Cell::new(None) }
    }

    #[inline(always)]
    pub(super) fn collider(&self, at: Point) -> Collider {
        Collider { bounds: Bounds::sized(at, self.sort.size), radius: self.sort.radius }
    }

    /// Whether a body is in the way.
    #[inline]
    pub(super) fn counts(&self, body: BodyRef<'_>) -> bool {
        let is_exempt =
            |id: Body| self.sort.owner == Some(id) || self.rules.members.binary_search(&id).is_ok();
        let is_own =
            |link: Body| is_exempt(link) && (body.kind == Kind::Sensor || self.sort.owner != Some(link));
        body.layers & self.sort.collides_with != 0
            && self.rules.filter.accepts(body)
            && !is_exempt(body.id)
            && !body.link.is_some_and(is_own)
    }

    /// A digest of all that counts but the solids.
    pub(super) fn others(&self) -> u64 {
        let (store, mut sum) = (self.rules.store, 0u64);
        let others = CategoryFilter { groups: self.rules.other_groups(), ..self.rules.filter.categories() };
        store.index().scan_area(REACH, others, |seen| {
            let body = store.body(seen.body);
            if self.counts(body) {
                let shape = body.compound.as_ref().map_or(body.is_circle.into(), |it| it.digest());
                sum = sum.wrapping_add(Digest::default().bounds(body.bounds()).word(shape).finish());
            }
        });
        sum
    }

    /// Visits all that a move would meet in a region, but the bounds.
    pub(super) fn obstacles(&self, region: Region, visit: &mut dyn FnMut(&mut Region, Primitive)) {
        let (store, filter) = (self.rules.store, self.rules.filter.categories());
        let filter = CategoryFilter { bits: filter.bits.or(Some(self.sort.collides_with)), ..filter };
        store.index().scan_near(&mut region.heeding_one_way(), filter, |region, seen| {
            let body = store.body(seen.body);
            if self.counts(body) {
                body.obstacles(region, &mut *visit);
            }
        });
    }

    /// Whether a primitive is hit by a move, or is in the way from its start.
    pub(super) fn blocks(&self, primitive: &Primitive, from: Point, delta: Point) -> bool {
        let mover = self.collider(from);
        if !primitive.bounds.overlaps(mover.bounds.swept(delta)) {
            return false;
        }
        match primitive.toi(mover, delta) {
            Some(Toi::Overlapping) => primitive.one_way.is_none(),
            Some(Toi::Enters(entry)) if primitive.blocks(mover, entry) => {
                !(primitive.one_way.is_some() && entry.is_curved() && self.is_seam(primitive, entry.face))
            }
            _ => false,
        }
    }

    /// Whether a corner of a one-way shape is continued by another primitive, as in a move.
    #[cold]
    fn is_seam(&self, primitive: &Primitive, normal: Point) -> bool {
        let (corner, mut is_seam) = (Bounds::at(primitive.support(normal)).grown(1), false);
        self.obstacles(Region::still(corner), &mut |_, other| is_seam |= other.continues(primitive, normal));
        is_seam
    }

    pub(super) fn clearance(&self, from: Point, to: Point) -> Clearance {
        let (wider, delta, mut found) = (self.collider(from).grown(ROUNDING), to - from, Clearance::Roomy);
        if !self.room.contains(Bounds::between(from, to)) || self.is_blocked_again(from, to) {
            return Clearance::Blocked;
        }
        self.obstacles(Region::moving(wider.bounds, delta).of(wider), &mut |region, primitive| {
            if found == Clearance::Blocked {
            } else if self.blocks(&primitive, from, delta) {
                // A speck of a polygon's inside, or a run that the region cut short, stands for no more than here.
                self.blocker
                    .set(Some(primitive).filter(|it| it.kind != PrimitiveKind::Inside && !it.is_mask));
                found = Clearance::Blocked;
                region.cancel();
            } else if found == Clearance::Roomy && primitive.toi(wider, delta).is_some() {
                found = Clearance::Tight;
            }
        });
        found
    }

    pub(super) fn is_clear(&self, from: Point, to: Point) -> bool {
        self.clearance(from, to) != Clearance::Blocked
    }

    /// Whether two legs in a row are both clear.
    pub(super) fn is_clear_through(&self, [a, b, c]: [Point; 3]) -> bool {
        !self.is_blocked_again(b, c) && self.is_clear(a, b) && self.is_clear(b, c)
    }

    fn is_blocked_again(&self, from: Point, to: Point) -> bool {
        self.blocker.get().is_some_and(|it| self.blocks(&it, from, to - from))
    }

    /// The position that puts an actor's centre on the goal, or else the nearest that is free.
    pub(super) fn goal(&self) -> Option<Point> {
        let ((x, y), (w, h)) = (self.rules.goal, self.sort.size.to_pixels());
        self.nearest_fit(Point::new(units::from_pixels(x - w / 2.0), units::from_pixels(y - h / 2.0)))
    }

    /// Where an actor that is in a sensor or an actor that counts gets out of it. `None` if it is free, or in a solid.
    pub(super) fn way_out(&self, at: Point) -> Option<Point> {
        let rules = Rules { filter: self.rules.filter.kinds(&[Kind::Solid]), ..self.rules };
        let out = self.rules.sees_others().then(|| self.nearest_fit(at))??;
        (out != at && Self::new(rules, self.sort).is_clear(at, out)).then_some(out)
    }

    /// The nearest free position, within the actor's longer side.
    fn nearest_fit(&self, at: Point) -> Option<Point> {
        if self.is_clear(at, at) {
            return Some(at);
        }
        let (start, within, bounds) =
            (self.collider(at), self.sort.size.longest(), self.rules.store.bounds());
        let all = REACH.grown(2 * REACH.max.x);
        let outside =
            |axis: Axis| [all.split(axis, bounds.min[axis])[0], all.split(axis, bounds.max[axis])[1]];
        let mut near =
            Vec::from_iter(Axis::BOTH.map(outside).as_flattened().iter().copied().map(Primitive::plain));
        self.obstacles(Region::still(start.bounds.grown(within)), &mut |_, primitive| {
            near.extend(
                (primitive.one_way.is_none() && primitive.kind != PrimitiveKind::Inside).then_some(primitive),
            )
        });
        let overlap = |offset: Point| {
            let mover = start.shifted(offset);
            let mut found = deepest(near.iter(), mover, &|at| near[at].overlaps(mover)).map(|at| near[at]);
            if found.is_none() {
                // Only a search from this very place tells that it is wholly within a polygon.
                self.obstacles(Region::still(mover.bounds), &mut |_, it| {
                    found = found.or((it.kind == PrimitiveKind::Inside).then_some(it))
                });
            }
            found
        };
        let mut tries = 0;
        let exact = nearest_free(start, Some(within), |offset| {
            tries += 1;
            overlap(offset).filter(|_| tries < EXACT_TRIES).map(Obstruction::Overlap)
        });
        if tries < EXACT_TRIES {
            return Some(at + exact.ok()??);
        }
        let (mut best, mut least) = (None, within * within + 1);
        for y in -SAMPLES..=SAMPLES {
            for offset in (-SAMPLES..=SAMPLES).map(|x| Point::new(x, y).map(|at| at * within / SAMPLES)) {
                let is_free =
                    || !near.iter().any(|it| it.overlaps(start.shifted(offset))) && overlap(offset).is_none();
                if offset.dot(offset) < least && is_free() {
                    (best, least) = (Some(at + offset), offset.dot(offset));
                }
            }
        }
        best
    }
}
