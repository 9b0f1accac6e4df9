//! Actors that start inside something.

use choque::{Body, Kind};

use super::Model;
use super::convex::{Convex, PX, Xy, add, floats, length, pixels, sub};

impl Model {
    /// A move of nothing takes a ball out by at most its radius, and `push_out` as far as it is told.
    pub(super) fn escape(&mut self) -> Option<()> {
        let actor = self.pick(Some(Kind::Actor)).filter(|_| !self.dice.is_vast() || self.dice.one_in(100))?;
        let (place, twin) = (self.dice.place(), self.twins.get_mut(&actor)?);
        twin.shift(sub(place, twin.convex().min));
        let start = twin.convex().clone();
        self.world.move_to(actor, pixels(start.min)).unwrap();
        // The search gives up among radii of many thousand pixels.
        let may_give_up = self.dice.scale > 1024 * PX;
        let (within, is_freed) = if start.radius > 0 && self.dice.rng.bool() {
            let near = self.obstacles(&start, start.radius + 2, |body| self.is_blocked_by(actor, body));
            // It doesn't leave through a one-way face, so by those a nearer place may be free.
            let within = near.iter().all(|(_, piece)| piece.one_way.is_none()).then_some(start.radius);
            let is_stuck = self.world.move_by(actor, (0.0, 0.0)).unwrap().stuck();
            if !is_stuck && !self.is_free(actor, &self.now(actor)) {
                // It has left the solids alone, so no place may be free of the actors too.
                assert!(self.is_free_of_solids(actor, &self.now(actor)), "{start:?}");
                self.world.move_to(actor, pixels(start.min)).unwrap();
            }
            assert!(!is_stuck || !self.is_free_of_solids(actor, &start), "{start:?}");
            let is_freed = self.is_free(actor, &self.now(actor));
            assert!(length(floats(sub(self.now(actor).min, start.min))) <= start.radius as f64);
            (within, is_freed)
        } else {
            // Inside a polygon the search goes in steps of the actor's size.
            let within = self.dice.extent().min(20 * start.size()[0].min(start.size()[1]));
            let is_freed = self.world.push_out(actor, within as f64 / PX as f64);
            assert!(
                is_freed.is_ok() || may_give_up,
                "{start:?} within {within} of {:?}",
                self.obstacles(&start, 0, |_| true)
            );
            (Some(within), is_freed == Ok(true))
        };
        let end = self.now(actor);
        assert!(if is_freed { self.is_free(actor, &end) } else { end == start }, "{start:?} to {end:?}");
        if let Some(within) = within.filter(|_| !self.is_free(actor, &start) && (is_freed || !may_give_up)) {
            self.check_is_nearest(actor, &start, is_freed.then(|| sub(end.min, start.min)), within);
        }
        self.follow(&[actor]);
        Some(())
    }

    pub(super) fn is_free_of_solids(&self, actor: Body, place: &Convex) -> bool {
        let is_solid = |body| self.twins[&body].kind != Kind::Actor && self.is_blocked_by(actor, body);
        let near = self.obstacles(place, 1, is_solid);
        !near.iter().any(|(_, piece)| piece.one_way.is_none() && piece.convex.overlaps(place))
    }

    /// A mover may end in an actor that it had to enter to leave a solid, or that it started in. If they block each
    /// other, it then ends no deeper.
    pub(super) fn may_stay_in(&self, actor: Body, other: Option<Body>, start: &Convex, end: &Convex) -> bool {
        let Some(other) = other.filter(|other| self.twins[other].kind == Kind::Actor) else { return false };
        let theirs = self.twins[&other].convex();
        let is_no_deeper = !self.is_blocked_by(other, actor) || end.gap(theirs) > start.gap(theirs) - 1.0;
        !self.is_free_of_solids(actor, start) || (theirs.overlaps(start) && is_no_deeper)
    }

    /// The search for a way out takes as long as the root of a radius, so vast actors are seldom left inside things.
    pub(super) fn free_vast_actors(&mut self) {
        let is_inside = |model: &Self, actor: Body| !model.is_free(actor, model.twins[&actor].convex());
        let actors = self.twins.iter().filter(|(_, twin)| self.dice.is_vast() && twin.kind == Kind::Actor);
        for actor in actors.map(|(&actor, _)| actor).collect::<Vec<_>>() {
            if is_inside(self, actor) {
                self.place(actor);
            }
            if is_inside(self, actor) {
                self.remove(actor);
            }
        }
    }

    /// Tries the places next to the one found, and others at random.
    fn check_is_nearest(&mut self, actor: Body, start: &Convex, found: Option<Xy>, within: i64) {
        let rank = |[x, y]: Xy| (x * x + y * y, y, x);
        let best = found.map_or((within * within, i64::MAX, 0), rank);
        assert!(best.0 <= within * within);
        for at in 0..50 {
            let offset = match found {
                Some(found) if at < 25 => add(found, [at % 5 - 2, at / 5 - 2]),
                _ => [(); 2].map(|()| self.dice.rng.i64(-best.0.isqrt()..=best.0.isqrt())),
            };
            let is_better = rank(offset) < best && self.is_free(actor, &start.shifted(offset));
            assert!(!is_better, "{start:?} is free at {offset:?}, and went {found:?} of {within}");
        }
        self.reached(if found.is_some() { "a way out" } else { "no way out" });
    }

    /// Two actors that each go twice their share just touch.
    pub(super) fn separation(&mut self) -> Option<()> {
        let (mut world, first) = (choque::World::new(), self.dice.mover());
        let second = self.dice.mover();
        let second = second.shifted(add(sub(first.min, second.min), self.dice.offset(self.dice.scale / 4)));
        let actors = [&first, &second].map(|it| world.add_actor(super::twin::actor_of(it)).ok());
        let shares = world.separation(&[actors[0]?, actors[1]?]).unwrap();
        assert_eq!(shares[0], (-shares[1].0, -shares[1].1));
        let way = super::convex::units((2.0 * shares[0].0, 2.0 * shares[0].1));
        if !first.overlaps(&second) {
            assert_eq!(way, [0; 2], "{first:?} {second:?}");
        } else if first.radius + second.radius > 0 {
            let parted = first.shifted(way);
            assert!(!parted.overlaps(&second) && parted.gap(&second) < 2.0, "{first:?} {second:?} {way:?}");
            self.reached("a separation");
        }
        Some(())
    }
}
