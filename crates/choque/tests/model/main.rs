//! Random sequences of every world call, against a brute-force twin.
//!
//! Among boxes, tiles and masks each move must equal the twin's. Among slanted edges it must keep the promise:
//! no overlap, a clear straight path when it stops, and never a way through a fence of segments.
//! `CHOQUE_MOVES` sets how many moves are made.

mod bodies;
mod edits;
mod geometry;
mod moves;
mod questions;
mod rules;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};

use choque::{Body, Kind, World};
use fastrand::Rng;

use crate::bodies::{ARENA, Dice, PX, Twin};
use crate::geometry::{Convex, Xy};

const LIMIT: i64 = 1 << 29;
const CALLS_A_WORLD: usize = 400;

type Pairs = BTreeSet<[Body; 2]>;

struct Model {
    world: World,
    twins: BTreeMap<Body, Twin>,
    dice: Dice,
    bounds: Convex,
    /// A ring of segments that is never edited.
    fence: Option<(Body, Vec<Xy>)>,
    removed: Vec<Body>,
    /// Sensors and actors: those that overlap, those last reported to, and those that must have an event.
    inside: Pairs,
    reported: Pairs,
    changed: Pairs,
    /// Whether a call may have passed through sensors without saying so.
    unseen_passes: bool,
    moves: u64,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let origin = [(); 2].map(|()| [-ARENA / 2, -ARENA / 2, -LIMIT, LIMIT - ARENA][rng.usize(..4)]);
        let (grain, slants) = ([1, PX, 4 * PX][rng.usize(..3)], rng.bool());
        let arena = (rng.u8(..4) > 0).then_some(Convex::rect(origin, [ARENA; 2]));
        let mut model = Self {
            world: arena.map_or_else(World::new, |arena| World::with_bounds(arena.pixels()).unwrap()),
            twins: BTreeMap::new(),
            dice: Dice { rng, origin, grain, slants },
            bounds: arena.unwrap_or(Convex::rect([-LIMIT; 2], [2 * LIMIT; 2])),
            fence: None,
            removed: Vec::new(),
            inside: Pairs::new(),
            reported: Pairs::new(),
            changed: Pairs::new(),
            unseen_passes: false,
            moves: 0,
        };
        if slants {
            model.add_fence();
        }
        (0..7).for_each(|_| model.add());
        model.note_overlaps();
        model
    }

    fn pick(&mut self, wanted: impl Fn(&Twin) -> bool) -> Option<Body> {
        let fence = self.fence.as_ref().map(|fence| fence.0);
        let bodies = self
            .twins
            .iter()
            .filter(|(body, twin)| Some(**body) != fence && wanted(twin))
            .map(|(body, _)| *body);
        let count = bodies.clone().count();
        bodies.clone().nth(self.dice.rng.usize(..count.max(1)))
    }

    fn actor(&mut self) -> Option<Body> {
        self.pick(|twin| twin.kind == Kind::Actor)
    }

    fn call(&mut self) -> Option<()> {
        match self.dice.rng.u8(..100) {
            0..3 if self.twins.len() < 12 => self.add(),
            0..5 => self.remove()?,
            5..9 => self.move_to()?,
            9 => self.set_tile()?,
            10 => self.set_layers()?,
            11 => self.resize()?,
            12 => self.bad_call()?,
            13 => self.roll_back(),
            14..16 => self.query(),
            16 => self.pairs(),
            17..20 => self.cast(),
            20..22 => self.events(),
            22..25 => self.move_solids()?,
            25..28 => self.move_actors()?,
            28..55 => self.walk()?,
            _ => self.move_with()?,
        }
        Some(())
    }
}

/// Names the world that a failure is in, and ends the other threads by filling their count of moves.
struct Seed<'a>(u64, &'a AtomicU64);

impl Drop for Seed<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("this is the world of CHOQUE_SEED={}", self.0);
            self.1.store(u64::MAX / 2, Ordering::Relaxed);
        }
    }
}

#[test]
fn the_world_agrees_with_its_brute_force_twin() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (wanted, made, seed) =
        (setting("CHOQUE_MOVES", 200_000), AtomicU64::new(0), AtomicU64::new(setting("CHOQUE_SEED", 0)));
    let play = || {
        while made.load(Ordering::Relaxed) < wanted {
            let seed = Seed(seed.fetch_add(1, Ordering::Relaxed), &made);
            let mut model = Model::new(seed.0);
            for _ in 0..CALLS_A_WORLD {
                model.call();
                model.note_overlaps();
            }
            let before = made.fetch_add(model.moves, Ordering::Relaxed);
            if (before + model.moves) / 10_000_000 > before / 10_000_000 {
                eprintln!("{} of {wanted} moves", before + model.moves);
            }
        }
    };
    let threads =
        if wanted > 1_000_000 { std::thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(play))));
    eprintln!("{} moves in {} worlds", made.into_inner(), seed.into_inner() - setting("CHOQUE_SEED", 0));
}
