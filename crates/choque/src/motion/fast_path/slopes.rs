//! A walker near slanted edges. Nearly always it is on the middle of one, or on level ground beside or over them.
//!
//! ```text
//!       +--+ /          +--+            On the left only the slope under its foot can be met.
//!       |  |/           |  |            On the right the slope's tip is under the box, and
//!       +--+         ---+--+            acts as a block of no size. A move from the one state
//!         /         ####\               to the other is left to the general path.
//!        /          #####\
//! ```

use super::blocks::lanes;
use super::{Blocks, FastPath, Landing};
use crate::body::Body;
use crate::exact::units::Remainder;
use crate::exact::{Axis, Bounds, Cell, Point, Time, Units};
use crate::motion::mover::Log;
use crate::motion::plan::MoveKind;
use crate::motion::response::Response;
use crate::motion::resting::{GROUND_PROBE, Resting};
use crate::query::{Hit, Reaction};
use crate::side::Side;
use crate::store::{BodyRef, Store};

/// WebAssembly leaves slopes to the general path, to keep its download small.
pub(super) const TAKES_SLOPES: bool = !cfg!(target_family = "wasm");

/// A slanted edge.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub(super) bounds: Bounds,
    /// It points up, whichever side is solid.
    pub(super) normal: Point,
    pub(super) body: Body,
    pub(super) cell: Cell,
}

impl Slope {
    /// Its upper end.
    #[inline(always)]
    pub(super) fn tip(&self) -> Point {
        Point::new(self.bounds.corner(-self.normal).x, self.bounds.min.y)
    }

    /// How far a point is above its line, times the normal's length.
    #[inline(always)]
    fn height(&self, point: Point) -> i64 {
        self.normal.dot(point - self.tip())
    }

    /// The twin of `Primitive::overlaps`.
    #[inline(always)]
    pub(super) fn overlaps(&self, area: Bounds) -> bool {
        self.bounds.overlaps(area)
            && self.height(area.corner(-self.normal)) < 0
            && self.height(area.corner(self.normal)) > 0
    }

    /// Whether a box that stays within `path` can touch no more than the tip, and that with its underside.
    #[inline(always)]
    pub(super) fn is_passed(&self, size: Point, path: Bounds) -> bool {
        let (tip, always_covered) = (self.tip(), [path.max.x - size.x, path.min.x + size.x]);
        (always_covered[0] < tip.x && tip.x < always_covered[1] && path.max.y <= tip.y)
            || !self.overlaps(path.grown(GROUND_PROBE))
    }

    /// Whether the foot of a box may pass one of its ends, while the box goes across `area`.
    #[inline(always)]
    pub(super) fn ends_underfoot(&self, width: Units, area: Bounds) -> bool {
        let start = if self.normal.x < 0 { area.min.x + width } else { area.min.x };
        let foot = start..start + area.size().x - width;
        foot.contains(&self.bounds.min.x) || foot.contains(&self.bounds.max.x)
    }

    /// Whether a box's foot stays over the middle of it all through a move.
    #[inline(always)]
    pub(super) fn is_under(&self, rect: Bounds, dx: Units) -> bool {
        let foot = rect.corner(-self.normal);
        self.bounds.min.x + GROUND_PROBE < foot.x + dx.min(0)
            && foot.x + dx.max(0) < self.bounds.max.x - GROUND_PROBE
            && self.height(foot) >= 0
    }
}

/// A walker over the middle of one slope.
struct Climb<'a> {
    slope: &'a Slope,
    rect: Bounds,
    /// The box around all its places.
    path: Bounds,
    /// Of its foot.
    height: i64,
}

impl Climb<'_> {
    #[inline(always)]
    fn go(&mut self, (delta, time): (Point, Time), gone: Point, log: &mut Log) {
        log.legs.push((self.rect, delta, time));
        self.rect = self.rect.shifted(gone);
        (self.path, self.height) = (self.path.hull(self.rect), self.height + self.slope.normal.dot(gone));
    }

    /// The twin of `Mover::landing`.
    #[inline(always)]
    fn landing(&self, delta: Point, time: Time) -> Option<Point> {
        if self.height == 0 {
            return Some(Point::ZERO);
        }
        let (short, long) = (time.of(delta), time.at_least_of(delta));
        let places = [short, Point::new(short.x, long.y), Point::new(long.x, short.y), long];
        places.into_iter().find(|&place| self.height + self.slope.normal.dot(place) >= 0)
    }

    #[inline(always)]
    fn is_touching(&self) -> bool {
        Resting::touches_slope(self.slope.normal, self.height)
    }

    /// Whether all the rest is out of reach, or is a block under the slope's line.
    #[inline(always)]
    fn is_alone(&self, blocks: &Blocks) -> bool {
        let (reach, slope) = (self.path.grown(GROUND_PROBE), self.slope);
        let is_hidden = |lane: usize| {
            blocks.circles >> lane & 1 == 0 && slope.height(blocks.bounds(lane).corner(slope.normal)) <= 0
        };
        blocks.area.contains(reach)
            && lanes(blocks.all()).all(|lane| !blocks.bounds(lane).overlaps(reach) || is_hidden(lane))
            && blocks.slopes.iter().all(|other| std::ptr::eq(other, slope) || !other.overlaps(reach))
    }
}

impl FastPath {
    /// The twin of `Mover::walk`, for a walker that the slope [is under](Slope::is_under).
    #[inline(never)]
    pub(super) fn walk_on_slope(
        &self,
        (store, actor): (&Store, BodyRef<'_>),
        (delta, mut remainder): (Point, Remainder),
        (slope, blocks): (&Slope, &Blocks),
        log: &mut Log,
    ) -> Option<Landing> {
        let (MoveKind::Walk(options), Response::Slide) = (self.kind, self.response) else { return None };
        let (rect, normal) = (actor.bounds(), slope.normal);
        if actor.max_slope.side_facing(normal) != Side::Bottom
            || rect.size().x.min(rect.size().y) <= GROUND_PROBE
        {
            return None;
        }
        let mut climb = Climb { slope, rect, path: rect, height: slope.height(rect.corner(-normal)) };
        let (is_blocked, started_on_floor) = (climb.height + normal.dot(delta) < 0, climb.is_touching());
        let mut rest = delta;
        if is_blocked {
            let time = Time::new(climb.height, -normal.dot(delta));
            let gone = climb.landing(delta, time)?;
            climb.go((delta, time), gone, log);
            let (foot, tag) = (Bounds::at(climb.rect.corner(-normal)), store.tag(slope.body));
            let hit = Hit::new(Some(slope.body), tag, foot, normal, time.to_f64(), slope.cell.tile());
            log.hits.push(hit.with_reaction(Reaction::Walk(Side::Bottom), 0));
            remainder.drop_along(Side::Bottom.outward());
            rest = delta - gone;
            if rest.x == 0 {
                rest.y = rest.y.min(0);
            } else if normal.dot(rest) < 0 {
                rest.y = (climb.height + normal.x * rest.x).div_euclid(-normal.y);
            }
        }
        climb.go((rest, Time::END), rest, log);
        if delta.y >= 0 && options.snap_down > 0 && (is_blocked || started_on_floor) {
            let down = Axis::Y.by(options.snap_down + GROUND_PROBE);
            let time = Some(Time::new(climb.height, -normal.dot(down))).filter(|&time| time < Time::END)?;
            climb.go((down, time), Axis::Y.by(climb.height / -normal.y), log);
        }
        let resting = if climb.is_touching() { Resting::FLOOR_SLOPE } else { Resting::default() };
        climb.is_alone(blocks).then(|| Landing { edges: climb.rect.packed(), remainder, resting })
    }
}
