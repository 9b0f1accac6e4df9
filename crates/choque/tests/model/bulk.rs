//! Calls that move many bodies.

use choque::{Body, Kind, SolidsOptions};

use crate::Model;
use crate::geometry::{Convex, PX, pixels, sub};
use crate::options::SLIDE;
use crate::rules::is_free;

impl Model {
    /// A bulk move must equal single moves, which are checked in turn. Play goes on in the world that made it.
    pub(crate) fn move_actors(&mut self) -> Option<()> {
        let count = if self.dice.is_large() { self.dice.one_of(&[3, 20, 150]) } else { 3 };
        let actors = self.bodies_of(Kind::Actor);
        let actors: Vec<_> =
            (0..count).map(|_| self.dice.rng.choice(&actors).copied()).collect::<Option<_>>()?;
        let walks = self.dice.rng.bool();
        let options = if self.dice.rng.bool() { SLIDE } else { self.dice.options(walks) };
        let deltas: Vec<_> = actors.iter().map(|_| self.step()).collect();
        let velocities: Vec<_> = actors.iter().map(|_| self.dice.velocity()).collect();

        let mut bulk = self.world.copy();
        let moves = options.move_many(&mut bulk, &actors, &deltas);
        let rests: Vec<_> = moves.on_floor().zip(moves.on_wall()).zip(moves.on_ceiling()).collect();
        let mut singles = Vec::new();
        for (at, &actor) in actors.iter().enumerate() {
            let (index, moved) = (at as u32, self.checked_move(actor, deltas[at], options));
            assert_eq!((moves.rects()[at], moves.stuck().contains(&index)), (moved.rect(), moved.stuck()));
            assert_eq!(rests[at], ((moved.on_floor(), moved.on_wall()), moved.on_ceiling()));
            assert_eq!(rows_of(moves.hits(), index), moved.hits());
            let is_in_swarm =
                |body: &Body| actors.contains(body) && self.twins[body].layers == self.twins[&actor].layers;
            let (swarm, others): (Vec<_>, Vec<_>) = moved.crossed().iter().copied().partition(is_in_swarm);
            assert_eq!(rows_of(moves.crossed(), index), others);
            self.tally.note("crossed its own swarm", !swarm.is_empty());
            assert_eq!(rows_of(moves.pushed(), index), moved.pushed());
            singles.push(moved);
        }
        self.check_crowd_deflection(&moves, (&actors, &singles), &velocities);
        assert!(bulk.checksum() == self.world.checksum() && bulk.peek_events().eq(self.world.peek_events()));
        self.world = bulk;
        self.settle_carries();
        self.tally.note("walked as a crowd", options.walk.is_some());
        Some(())
    }

    /// Usually a move of one frame.
    fn step(&mut self) -> (f64, f64) {
        let delta = if self.dice.one_in(8) { self.dice.delta() } else { self.dice.delta_up_to(12 * PX) };
        self.with_fraction(delta)
    }

    pub(crate) fn move_solids(&mut self) -> Option<()> {
        let mut solids =
            vec![self.pick(|twin| twin.kind == Kind::Solid)?, self.pick(|twin| twin.kind == Kind::Solid)?];
        solids.dedup();
        let deltas: Vec<_> = solids.iter().map(|_| self.dice.delta()).collect();
        let (push, carries) =
            (if self.dice.rng.bool() { self.dice.layers() } else { 0 }, !self.dice.one_in(4));
        let (moves, options) = (
            Vec::from_iter(deltas.iter().copied().map(pixels)),
            SolidsOptions::new().push(push).carry(carries),
        );
        let shoved = self.world.move_solids_with(&solids, &moves, options).ok()?;
        assert!(carries || shoved.carried().is_empty());

        // Each actor that was moved or is near a solid's way: its start, its end, and whether it started free.
        let mut involved = Vec::new();
        let ways: Vec<_> =
            solids.iter().zip(&deltas).map(|(solid, &by)| self.twins[solid].rect.swept(by)).collect();
        for actor in self.bodies_of(Kind::Actor) {
            let (start, end) = (self.twins[&actor].rect, Convex::of(self.world.rect(actor).unwrap()));
            let is_listed = [shoved.crushed(), shoved.carried(), shoved.pushed()]
                .iter()
                .any(|list| list.contains(&actor));
            assert!(end == start || is_listed);
            if is_listed || ways.iter().any(|way| way.is_within(2 * PX, &start)) {
                involved.push((actor, start, end, self.has_room(actor, &start)));
            }
        }
        for (&solid, delta) in solids.iter().zip(deltas) {
            self.twins.get_mut(&solid)?.shift(delta);
            self.read_back(solid);
        }
        for (actor, start, end, was_free) in involved {
            self.twins.get_mut(&actor)?.shift(sub(end.min, start.min));
            // A blocking actor that doesn't notice this one may be pushed into it.
            let may_overlap = |body: Body| {
                self.twins[&body].kind == Kind::Actor
                    || (shoved.crushed().contains(&actor) && solids.contains(&body))
            };
            let mut blockers = self.blockers(actor, SLIDE, end);
            blockers.retain(|blocker| !blocker.body.is_some_and(may_overlap));
            assert!(!was_free || is_free(&blockers, &end), "{shoved:?}: {actor} from {start:?} to {end:?}");
            self.check_fence(actor, SLIDE, &start, &end);
            if start != end {
                self.note_overlaps(actor);
            }
            self.drop_carry(actor);
        }
        self.overlaps.unseen_passes = true;
        Some(())
    }

    pub(crate) fn bodies_of(&self, kind: Kind) -> Vec<Body> {
        self.twins.iter().filter(|(_, twin)| twin.kind == kind).map(|(&body, _)| body).collect()
    }
}

fn rows_of<T: Copy>(rows: &[(u32, T)], index: u32) -> Vec<T> {
    rows.iter().filter(|row| row.0 == index).map(|row| row.1).collect()
}
