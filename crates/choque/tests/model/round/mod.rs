//! Random calls in worlds with circles and capsules, checked by a twin in exact arithmetic.
//!
//! The twin plans no move. It checks what is promised of each: no overlap, no tunnelling, the time of the first
//! impact to 2^-40, its normal, and the distance at which the mover lands. `scenes` checks that things move.
//! This makes a tenth as many moves as `CHOQUE_MOVES` says.

mod convex;
mod dice;
mod escape;
mod lifts;
mod moves;
mod promise;
mod questions;
mod repeats;
mod riding;
mod scenes;
mod shapes;
mod sweep;
mod twin;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use choque::{Body, Kind, World};

use self::convex::{Convex, Xy};
use self::dice::{Dice, LIMIT};
use self::shapes::Piece;
use self::twin::Twin;
use crate::runner::{Tally, play_worlds};

const CALLS_A_WORLD: usize = 500;

/// What a run must have come across, or it has not tested it.
const CASES: [&str; 24] = [
    "a bounce",
    "a cast's hit",
    "a crossing",
    "a crush",
    "a hit on a curve",
    "a hit on a face",
    "a hit on a one-way piece",
    "a landing in a wedge",
    "a landing within reach",
    "a pass through a one-way piece",
    "a push",
    "a ray's hit",
    "a reload",
    "a ride",
    "a separation",
    "a shove",
    "a slide that is held",
    "a start in a target",
    "a stuck actor",
    "a touch",
    "a way out",
    "an event",
    "an outline",
    "an overlap",
];

struct Model {
    world: World,
    twins: BTreeMap<Body, Twin>,
    dice: Dice,
    /// The four boxes outside the bounds.
    walls: [Piece; 4],
    fence: Option<(Body, Vec<Xy>)>,
    /// Each sensor and actor whose last event was `Enter`.
    entered: BTreeSet<[Body; 2]>,
    moves: u64,
    cases: RefCell<BTreeMap<&'static str, u64>>,
}

impl Model {
    fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let bounds = (!dice.one_in(4)).then(|| dice.arena.clone());
        let world = bounds.as_ref().map_or_else(World::new, |it| World::with_bounds(it.pixels()).unwrap());
        let (min, max) = bounds.map_or(([-LIMIT; 2], [LIMIT; 2]), |bounds| (bounds.min, bounds.max));
        let (far, side) = (-4 * LIMIT, 8 * LIMIT);
        let walls = [[min[0] - side, far], [max[0], far], [far, min[1] - side], [far, max[1]]];
        Self {
            world,
            twins: BTreeMap::new(),
            dice,
            walls: walls.map(|corner| Piece::firm(Convex::rect(corner, [side; 2]))),
            fence: None,
            entered: BTreeSet::new(),
            moves: 0,
            cases: RefCell::default(),
        }
    }

    fn reached(&self, case: &'static str) {
        *self.cases.borrow_mut().entry(case).or_default() += 1;
    }

    fn play(&mut self) {
        if self.dice.rng.bool() {
            self.add_fence();
        }
        (0..self.dice.population).for_each(|_| self.add());
        for _ in 0..CALLS_A_WORLD {
            self.call();
            self.free_vast_actors();
        }
        self.events();
    }

    /// One random call. It gives `None` if the world has no body to make it with.
    fn call(&mut self) -> Option<()> {
        match self.dice.rng.u8(..200) {
            0..6 if self.twins.len() <= self.dice.population => self.add(),
            0..6 => self.pick(None).map(|body| self.remove(body))?,
            6..10 => self.pick(Some(Kind::Actor)).map(|actor| self.place(actor))?,
            10..12 => self.escape()?,
            12..15 => self.query(),
            15 => self.pairs()?,
            16..24 => self.cast(),
            24 => self.pieces()?,
            25 => self.separation()?,
            26..32 => self.touching()?,
            32 => self.save_and_load(),
            33 => self.move_actors()?,
            34 => self.reorder()?,
            35..50 => self.move_solids()?,
            _ => self.move_actor()?,
        }
        Some(())
    }
}

#[test]
fn round_shapes_keep_the_promise() {
    let play = |seed| {
        let mut model = Model::new(seed);
        model.play();
        Tally { moves: model.moves, cases: model.cases.take() }
    };
    play_worlds("round", 10, play).assert_reached(&CASES);
}
