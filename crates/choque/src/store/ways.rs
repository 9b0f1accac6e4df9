//! The events of riding sensors, in a call that moves a host.
//!
//! The bodies of a call are placed one at a time, but are thought to move at once, each along its way at an even
//! pace. So a pair with a riding sensor is judged only when all are placed, by the way of one as seen from the other.

use std::ops::Range;

use super::overlaps::Pair;
use super::{Store, UndoLog};
use crate::body::{Body, Kind};
use crate::exact::units::{PIXEL, REACH, Remainder};
use crate::exact::{Bounds, Point, Time, Units};

/// An actor that goes no further than this is found by the riding sensors that it meets, and needs no search itself.
const SHORT: Units = 8 * PIXEL;

/// The ways of the bodies that one call has moved. It is kept from call to call, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Ways {
    /// Whether the call may move a host. If not, no way is kept, and each move has its events at once.
    is_swept: bool,
    corners: Vec<Corner>,
    /// In order of id, once the call is over.
    ways: Vec<Way>,
    /// The pairs that have overlapped in this call.
    pairs: Vec<Pair>,
}

/// The corner at which a leg of a move starts, its whole length, and how much of it was made.
pub(crate) type Leg = (Point, Point, Time);

/// One move of one body.
pub(crate) struct Passage<'a> {
    pub(crate) body: Body,
    pub(crate) end: Bounds,
    pub(crate) remainder: Remainder,
    /// It may be empty if the body went straight from where it is.
    pub(crate) legs: &'a [Leg],
    /// The sensors that it overlapped on its way, as they stood.
    pub(crate) sensors: &'a [Body],
    /// Whether it pushed or carried another body, or was pushed or carried.
    pub(crate) is_in_push: bool,
}

/// A place where a body's box started, turned or ended.
struct Corner {
    body: Body,
    order: usize,
    place: Point,
    is_in_push: bool,
}

struct Way {
    body: Body,
    corners: Range<usize>,
    /// The box around the way, from where it ends.
    hull: Bounds,
    length: f64,
    is_in_push: bool,
}

impl Way {
    fn reach(&self) -> Units {
        self.hull.size().x.max(self.hull.size().y)
    }
}

impl Ways {
    /// Starts a call.
    #[inline]
    pub(crate) fn begin(&mut self, is_swept: bool) {
        self.is_swept = is_swept;
        self.corners.clear();
        self.ways.clear();
        self.pairs.clear();
    }

    #[inline]
    pub(crate) fn is_swept(&self) -> bool {
        self.is_swept
    }

    fn gather(&mut self) {
        self.corners.sort_unstable_by_key(|corner| (corner.body, corner.order));
        let mut start = 0;
        for own in self.corners.chunk_by(|a, b| a.body == b.body) {
            let Corner { body, place: end, .. } = own[own.len() - 1];
            self.ways.push(Way {
                body,
                corners: start..start + own.len(),
                hull: own
                    .iter()
                    .fold(Bounds::at(Point::ZERO), |hull, it| hull.hull(Bounds::at(it.place - end))),
                length: own.windows(2).map(|leg| (leg[1].place - leg[0].place).length()).sum(),
                is_in_push: own.iter().any(|corner| corner.is_in_push),
            });
            start += own.len();
        }
    }

    /// The way of a body, or of the one that it rides on.
    fn of(&self, store: &Store, body: Body) -> Option<&Way> {
        let mover = store[body].host().unwrap_or(body);
        self.ways.binary_search_by_key(&mover, |way| way.body).ok().map(|at| &self.ways[at])
    }

    /// Whether a pair has overlapped at any time in the call.
    fn have_met(&self, store: &Store, pair: Pair) -> bool {
        let (ways, [sensor, sensed]) = (pair.map(|body| self.of(store, body)), pair.map(|body| &store[body]));
        // What is pushed sets out late, so at an even pace its pusher could seem to run into it.
        let is_straight = ways.iter().all(|way| way.is_some_and(|way| way.is_in_push));
        let [mut own, mut theirs] = ways.map(|way| Follower::new(&self.corners, way, is_straight));
        let mut from = own.offset_at(0.0) - theirs.offset_at(0.0);
        loop {
            let time = own.next_turn().min(theirs.next_turn());
            let to = own.offset_at(time) - theirs.offset_at(time);
            if from != to && sensor.runs_into(sensed, [from, to]) {
                return true;
            }
            if time >= 1.0 {
                return sensor.overlaps(sensed);
            }
            from = to;
        }
    }
}

/// Follows a way through the call's time, which goes from 0 to 1.
#[derive(Default)]
struct Follower<'a> {
    /// The corners from the start of the leg that it is on; none for a body that stays.
    ahead: &'a [Corner],
    /// The length of the legs before that one, and of the whole way.
    gone: f64,
    length: f64,
    /// Whether all the way is taken as one leg.
    is_straight: bool,
}

impl<'a> Follower<'a> {
    fn new(corners: &'a [Corner], way: Option<&Way>, is_straight: bool) -> Self {
        let follow = |way: &Way| Self {
            ahead: &corners[way.corners.clone()],
            gone: 0.0,
            length: way.length,
            is_straight,
        };
        way.filter(|way| way.length > 0.0).map(follow).unwrap_or_default()
    }

    /// The time at which its leg ends.
    fn next_turn(&self) -> f64 {
        match self.ahead {
            [from, to, _, ..] if !self.is_straight => {
                (self.gone + (to.place - from.place).length()) / self.length
            }
            _ => 1.0,
        }
    }

    /// Goes on to a time, and gives its place then, from where it ends.
    fn offset_at(&mut self, time: f64) -> Point {
        while self.next_turn() <= time && time < 1.0 {
            self.gone += (self.ahead[1].place - self.ahead[0].place).length();
            self.ahead = &self.ahead[1..];
        }
        let ([from, next, ..], Some(end), true) = (self.ahead, self.ahead.last(), time < 1.0) else {
            return Point::ZERO;
        };
        let (to, start) = (if self.is_straight { end } else { next }, self.gone / self.length);
        let share = (time - start) / (self.next_turn() - start);
        from.place - end.place
            + (to.place - from.place).map(|length| (length as f64 * share).round() as Units)
    }
}

impl Store {
    /// Whether a call that moves these bodies, and perhaps pushes others, may move a riding sensor.
    #[inline]
    pub(crate) fn may_move_sensors(&self, bodies: &[Body], pushes: bool) -> bool {
        self.has_riding_sensors() && (pushes || bodies.iter().any(|&body| self.has_sensors(body)))
    }

    /// Puts a body where its move has ended, and records its events, but for those that are left to the
    /// [`sweep`](Self::sweep).
    pub(crate) fn pass(&mut self, passage: Passage<'_>, ways: &mut Ways, mut undo: Option<&mut UndoLog>) {
        let Passage { body, end, remainder, legs, sensors, is_in_push } = passage;
        let start = self[body].bounds().min;
        undo.iter_mut().for_each(|undo| undo.note(self, body));
        self.place(body, end, remainder);
        if !ways.is_swept {
            return self.settle(body, sensors, undo);
        }
        let turns = legs.iter().map(|leg| leg.0);
        for place in legs.is_empty().then_some(start).into_iter().chain(turns).chain([end.min]) {
            ways.corners.push(Corner { body, order: ways.corners.len(), place, is_in_push });
        }
        if !sensors.is_empty() || self.overlaps.is_inside_any(body) {
            let mut pairs = self.pairs_on_way(body, sensors);
            ways.pairs.extend(pairs.iter().filter(|&&pair| self.is_riding(pair)));
            // A responder may copy or save the world between two moves, so for it every overlap is kept up to date.
            pairs.retain(|pair| undo.is_some() || !self.is_riding(*pair));
            self.update_pairs(&mut pairs, undo.as_deref_mut());
        }
        if undo.is_some() {
            self.sensors_on(body).into_iter().for_each(|it| self.review_overlaps(it, undo.as_deref_mut()));
        }
    }

    /// Ends a call: records the events of riding sensors, in place of any that are in its undo log.
    pub(crate) fn sweep(&mut self, ways: &mut Ways, undo: Option<UndoLog>) {
        if !ways.is_swept {
            return;
        }
        undo.into_iter().for_each(|undo| undo.undo_riding_pairs(self));
        ways.gather();
        let mut pairs = std::mem::take(&mut ways.pairs);
        // A plan saw each sensor standing still, which is true only of those that have no way.
        pairs.retain(|&pair| self.is_inside(pair) || ways.of(self, pair[0]).is_none());
        let others = || ways.ways.iter().filter(|_| ways.ways.len() > 1);
        let furthest = others().map(Way::reach).max().unwrap_or(0);
        let furthest_host = others().filter(|way| self.has_sensors(way.body)).map(Way::reach).max();
        // The index has where the others end. Of two that meet, the faster searches widely enough to find the slower.
        for way in &ways.ways {
            for sensor in self.sensors_on(way.body) {
                if self.overlaps.is_inside_any(sensor) {
                    pairs.extend(self.overlaps.inside_with(sensor));
                }
                self.search(sensor, way, furthest.min(way.reach().max(SHORT)), ways, &mut pairs);
            }
            if let Some(reach) =
                furthest_host.filter(|_| way.reach() > SHORT && self[way.body].kind == Kind::Actor)
            {
                self.search(way.body, way, reach.min(way.reach()), ways, &mut pairs);
            }
        }
        self.update_pairs(&mut pairs, None);
        ways.pairs = pairs;
    }

    /// Adds the pairs that a body has newly met on its way, among the bodies that end within `margin` of that.
    fn search(&self, body: Body, way: &Way, margin: Units, ways: &Ways, met: &mut Vec<Pair>) {
        let extent = self[body].extent().grown(margin);
        let area =
            Bounds::new(REACH.nearest(extent.min + way.hull.min), REACH.nearest(extent.max + way.hull.max));
        self.scan_pairs(body, area, |pair| {
            let is_swept = |&it: &Body| self[it].host().is_some() && ways.of(self, it).is_some();
            met.extend(
                (pair.iter().any(is_swept) && !self.is_inside(pair) && ways.have_met(self, pair))
                    .then_some(pair),
            );
        });
    }

    pub(super) fn is_riding(&self, pair: Pair) -> bool {
        pair.iter().any(|&body| self[body].host().is_some())
    }
}
