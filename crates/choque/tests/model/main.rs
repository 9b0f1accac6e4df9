//! Random sequences of every world call, against a brute-force twin.
//!
//! Among boxes, tiles and masks each move must equal the twin's. Among slanted edges it must keep the promise:
//! no overlap, a clear straight path when it stops, and never a way through a fence of segments.
//! Most worlds are small and cramped. Some have hundreds of bodies, which is what the index's hashed searches need.
//!
//! Slopes, moving solids and pushes have oracles of their own, in `builds`, `gravity`, `presses` and `crates`.
//! So do other downs, balls that walk and turns, in `quarters`, `rolling` and `turns`.
//! `CHOQUE_MOVES` sets how many moves are made, and `CHOQUE_SEED` the first world.

mod builds;
mod bulk;
mod casts;
mod cave;
mod courses;
mod crates;
mod deflection;
mod dice;
mod edits;
mod events;
mod geometry;
mod gravity;
mod grids;
mod hits;
mod moves;
mod options;
mod population;
mod presses;
mod promise;
mod pushes;
mod quarters;
mod questions;
mod rolling;
mod room;
mod round;
mod rules;
mod runner;
mod saving;
mod shapes;
mod stairs;
mod stepper;
mod turns;
mod twin;
mod walks;

use std::collections::BTreeMap;

use choque::{Body, Kind, World};

use crate::dice::Dice;
use crate::events::Overlaps;
use crate::geometry::{Convex, EVERYWHERE, Xy};
use crate::population::Family;
use crate::runner::{Tally, play_worlds};
use crate::twin::Twin;

/// One world in this many is large.
const WORLDS_A_LARGE_ONE: u64 = 16;
/// A large world grows and shrinks through these numbers of bodies, so that the index's tables are rebuilt.
const POPULATIONS: [usize; 4] = [150, 500, 30, 250];
const CALLS_A_POPULATION: usize = 400;

struct Model {
    world: World,
    twins: BTreeMap<Body, Twin>,
    dice: Dice,
    bounds: Convex,
    /// What most bodies of a large world are like.
    families: Vec<Family>,
    /// A ring of segments that is never edited.
    fence: Option<(Body, Vec<Xy>)>,
    /// With their last tags.
    removed: BTreeMap<Body, u64>,
    overlaps: Overlaps,
    tally: Tally,
}

impl Model {
    fn new(mut dice: Dice) -> Self {
        let bounds = (!dice.one_in(4)).then_some(dice.arena);
        let kinds = [Kind::Actor, Kind::Actor, Kind::Solid, Kind::Solid, Kind::Solid, Kind::Sensor];
        Self {
            world: bounds.map_or_else(World::new, |bounds| World::with_bounds(bounds.pixels()).unwrap()),
            twins: BTreeMap::new(),
            bounds: bounds.unwrap_or(EVERYWHERE),
            families: kinds.map(|kind| Family::new(kind, &mut dice)).into(),
            dice,
            fence: None,
            removed: BTreeMap::new(),
            overlaps: Overlaps::default(),
            tally: Tally::default(),
        }
    }

    fn play(seed: u64) -> Tally {
        let is_large = seed.is_multiple_of(WORLDS_A_LARGE_ONE);
        let mut model = Self::new(Dice::new(seed, is_large));
        if model.dice.slants {
            model.add_fence();
        }
        for &count in if is_large { &POPULATIONS[..] } else { &[8] } {
            model.populate(count);
            for _ in 0..CALLS_A_POPULATION {
                model.call(count + 4);
            }
        }
        model.tally
    }

    fn pick(&mut self, wanted: impl Fn(&Twin) -> bool) -> Option<Body> {
        let fence = self.fence.as_ref().map(|fence| fence.0);
        let bodies = self.twins.iter().filter(|(body, twin)| wanted(twin) && Some(**body) != fence);
        self.dice.rng.choice(bodies.map(|(body, _)| *body).collect::<Vec<_>>())
    }

    fn actor(&mut self) -> Option<Body> {
        self.pick(|twin| twin.kind == Kind::Actor)
    }

    /// One random call. It gives `None` if the world has no body to make it with.
    fn call(&mut self, most_bodies: usize) -> Option<()> {
        // A large world is asked more questions, since they are what searches its index in most ways.
        match self.dice.rng.u8(..if self.dice.is_large() { 140 } else { 100 }) {
            0..3 if self.twins.len() < most_bodies => self.add(),
            0..5 => self.remove()?,
            5..9 => self.move_to()?,
            9 => self.set_tile()?,
            10 => self.set_layers()?,
            11 => self.resize()?,
            12 => self.bad_call()?,
            13 => self.roll_back(),
            14..16 | 100..112 => self.query(),
            16 => self.pairs(),
            17..20 | 112.. => self.cast(),
            20..22 => self.events(),
            22..25 => self.move_solids()?,
            25..28 => self.move_actors()?,
            28 => self.set_tag()?,
            29 => self.read_shape()?,
            30 => self.world.validate(),
            // Loading builds the index afresh, so it is rare enough to leave the index a long history.
            31 if self.dice.rng.bool() => self.save_and_load(),
            31 => self.separation(),
            32 => self.push_out()?,
            33..58 => self.move_one(true)?,
            _ => self.move_one(false)?,
        }
        Some(())
    }
}

#[test]
fn the_world_agrees_with_its_brute_force_twin() {
    play_worlds("twin", 100, Model::play).assert_reached(&[
        "beside its owner",
        "stopped at a target",
        "started in a target",
        "moved within an actor",
        "nudged",
        "pushed a crate",
        "pushed out",
        "separated",
        "walked as a crowd",
        "crossed its own swarm",
        "followed a member",
        "traded speed",
    ]);
}
