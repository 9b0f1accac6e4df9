//! Pushing along any normal, as a ball does. Each actor gives way along the normal at which it is hit, so the
//! chain can branch and bend, and is followed depth first.

use rustc_hash::FxHashSet;

use super::mover::{Lists, Mover};
use super::push::Push;
use super::response::{Policy, Response};
use super::scene::Displaced;
use super::surroundings::{Role, Rules};
use crate::body::Body;
use crate::exact::{Point, Time};

/// How far something must go along a normal to be out of the way of a move. Walked, it goes only sideways.
pub(super) fn way_out(rest: Point, normal: Point, is_walked: bool) -> Point {
    match (rest.dot(normal) < 0, is_walked) {
        (false, _) => Point::ZERO,
        (true, false) => Time::new(-rest.dot(normal), normal.dot(normal)).at_least_of(-normal),
        (true, true) => Point::new(if rest.x.signum() == -normal.x.signum() { rest.x } else { 0 }, 0),
    }
}

impl Push<'_> {
    /// Moves an actor by as much of `delta` as it and those behind it have room for. Each gives way once, so a
    /// ring ends. True if it moved.
    pub(super) fn shove(&mut self, first: Body, delta: Point) -> bool {
        let (mut stack, mut seen) = (vec![(first, delta)], FxHashSet::from_iter([self.pusher, first]));
        let (mut lists, mut moved) = (Lists::default(), false);
        while let Some(&(body, delta)) = stack.last() {
            let response = if self.walk.is_some() { Response::Slide } else { Response::Stop };
            let rules = Rules { push: self.layers, ..Rules::of(Policy::Always(response)) };
            let mut mover = Mover::new(self.scene, self.draft, body, rules, &mut lists);
            let impact = mover.probe(mover.rect, delta);
            mover.sort_contacts();
            let mut pushable = mover
                .log
                .contacts
                .iter()
                .filter(|contact| impact.is_some() && contact.obstacle.role == Role::Pushable);
            let rest = delta - impact.map_or(delta, |time| time.of(delta));
            let next = pushable.find_map(|contact| {
                let way = way_out(rest, contact.normal(), self.walk.is_some());
                contact.obstacle.body.filter(|&next| way != Point::ZERO && seen.insert(next)).zip(Some(way))
            });
            if let Some(next) = next {
                stack.push(next);
                continue;
            }
            stack.pop();
            let mut actor = self.draft.entry(self.scene.store, body);
            let (end, sensors) = self.plan(body, delta, self.walk, &[], &mut lists);
            moved = end != actor.record.bounds();
            if moved {
                actor.record.set_bounds(end);
                actor.sensors.extend_from_slice(sensors);
                self.draft.put(Displaced { was_pushed: true, ..actor });
            }
        }
        moved
    }
}
