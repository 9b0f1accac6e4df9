//! The bodies that a move passed through, in order of meeting.

use super::mover::Log;
use crate::body::{Body, Kind};
use crate::exact::{Bounds, Point, Region, Time};
use crate::store::{BodyRef, Store};

/// Logs those of `passable` that the logged legs overlap, or that the mover does at its `end`.
pub(super) fn log<'a>(
    store: &Store,
    body_now: &dyn Fn(Body) -> BodyRef<'a>,
    (end, is_ball): (Bounds, bool),
    passable: &mut Vec<(Body, bool)>,
    log: &mut Log,
) {
    log.legs.push((end, Point::ZERO, Time::END));
    passable.sort_unstable();
    passable.dedup();
    log.meetings.clear();
    for &(body, listed) in passable.iter() {
        let mut legs = log.legs.iter().enumerate();
        let met = legs.find_map(|(at, &leg)| Some((at, first_overlap(body_now(body), leg, is_ball)?)));
        log.meetings.extend(met.map(|when| (when, body, listed)));
    }
    log.meetings.sort_unstable();
    for &(_, body, listed) in &log.meetings {
        log.crossed.extend(listed.then_some(body));
        log.sensors.extend((store[body].kind == Kind::Sensor).then_some(body));
    }
}

fn first_overlap(
    body: BodyRef<'_>,
    (start, delta, until): (Bounds, Point, Time),
    is_ball: bool,
) -> Option<Time> {
    if body.is_box() && !is_ball && body.bounds().overlaps(start) {
        return Some(Time::START);
    }
    let (mut region, mut first) = (Region::moving(start, delta).of_ball(is_ball), None::<Time>);
    region.shorten(until);
    body.primitives(&mut region, |region, primitive| {
        let time = primitive.toi(start, delta).filter(|toi| toi.is_before(until));
        first = first.into_iter().chain(time.map(|toi| toi.time())).min();
        first.inspect(|&time| region.shorten(time));
    });
    first
}
