//! The record of a move: its legs and hits, and the bodies that it passed through.

use crate::body::{Body, Kind};
use crate::exact::{Collider, Point, Region, Time};
use crate::query::Hit;
use crate::store::{BodyRef, Leg};

/// It is kept from move to move, so that a move allocates nothing.
#[derive(Default)]
pub(crate) struct Log {
    /// The last has no length.
    pub(super) legs: Vec<Leg>,
    pub(crate) hits: Vec<Hit>,
    /// The bodies to be listed as crossed, in order of meeting.
    pub(crate) crossed: Vec<Body>,
    /// The sensors that it overlapped on its way, listed or not.
    pub(crate) sensors: Vec<Body>,
    /// Room to sort the crossings by leg and time.
    meetings: Vec<((usize, Time), Body, bool)>,
}

impl Log {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.legs.clear();
        self.hits.clear();
        self.crossed.clear();
        self.sensors.clear();
    }

    /// Ends the legs at `end`, and lists those of the `passable` bodies that the mover overlapped.
    #[inline]
    pub(super) fn finish<'a>(
        &mut self,
        body: impl Fn(Body) -> BodyRef<'a>,
        end: Collider,
        passable: &mut Vec<(Body, bool)>,
    ) {
        self.legs.push((end.corner(), Point::ZERO, Time::END));
        if passable.is_empty() {
            return;
        }
        tiny_sort::unstable::sort(passable);
        passable.dedup();
        self.meetings.clear();
        for &(id, is_listed) in passable.iter() {
            let met = self.legs.iter().enumerate().find_map(|(at, &(start, delta, until))| {
                Some((at, first_overlap(body(id), end.shifted(start - end.corner()), delta, until)?))
            });
            self.meetings.extend(met.map(|when| (when, id, is_listed)));
        }
        tiny_sort::unstable::sort(&mut self.meetings);
        for &(_, id, is_listed) in &self.meetings {
            self.crossed.extend(is_listed.then_some(id));
            self.sensors.extend((body(id).kind == Kind::Sensor).then_some(id));
        }
    }
}

fn first_overlap(body: BodyRef<'_>, start: Collider, delta: Point, until: Time) -> Option<Time> {
    if body.is_box() && !start.is_round() && body.bounds().overlaps(start.bounds) {
        return Some(Time::START);
    }
    let (mut region, mut first) = (Region::moving(start.bounds, delta), None::<Time>);
    region.shorten(until);
    body.primitives(&mut region, |region, primitive| {
        let time = primitive.toi(start, delta).filter(|toi| toi.is_before(until));
        first = first.into_iter().chain(time.map(|toi| toi.time())).min();
        first.inspect(|&time| region.shorten(time));
    });
    first
}
