//! One actor among moving solids is carried, pushed and crushed as it is when they move in tiny steps.

use choque::{Actor, Body, Response, SolidsOptions, World};
use fastrand::Rng;

use crate::dice::Dice;
use crate::geometry::{Convex, PX, Xy, add, pixels, sub};
use crate::hits::ROUNDING;
use crate::runner::{Tally, play_worlds};
use crate::shapes::polygon;
use crate::stepper::{Fate, Stepper, distance};

/// How far the twin's place may be from the library's, in units.
const TOLERANCE: f64 = 16.0;

#[derive(Clone, Debug)]
struct Scene {
    actor: Convex,
    max_slope: f64,
    /// Each with its move.
    pieces: Vec<(Convex, Xy)>,
    carries: bool,
}

impl Scene {
    /// Solids lie around the actor, and most head for it. Some make the same move, and some none.
    fn new(dice: &mut Dice) -> (Self, World, Body, Vec<Body>) {
        let size = [(); 2].map(|()| dice.length(4 * PX, 12 * PX));
        let (actor, max_slope) = (Convex::rect(dice.arena.centre(), size), dice.max_slope());
        let actor = actor.shifted(actor.min.map(|at| -at.signum() * 64 * PX));
        let (mut world, mut pieces, mut solids) = (World::new(), Vec::<(Convex, Xy)>::new(), Vec::new());
        let count = dice.rng.usize(1..6);
        while pieces.len() < count {
            let a = add(actor.min, dice.offset(20 * PX));
            let [b, c] = [(); 2].map(|()| add(a, dice.offset(32 * PX)));
            let (corners, is_box) = ([a, b, dice.one_of(&[b, c, c])], dice.one_in(3));
            let piece = if is_box {
                Convex::rect(a, dice.size()).grown([4 * PX; 2])
            } else {
                Convex::triangle(corners)
            };
            if a == b || piece.overlaps(&actor) || !piece.overlaps(&actor.grown([8 * PX; 2])) {
                continue;
            }
            let (any, toward) = (dice.delta_up_to(16 * PX), sub(actor.centre(), piece.centre()));
            let closing = [0, 1].map(|axis| any[axis].abs() * toward[axis].signum());
            let last = pieces.last().map_or(any, |last| last.1);
            pieces.push((piece, dice.one_of(&[[0, 0], [0, 0], any, closing, closing, last])));
            solids.push(
                world.add_solid(if is_box { piece.pixels().into() } else { polygon(&corners) }).unwrap(),
            );
        }
        let body = world.add_actor(Actor::new(actor.pixels()).max_slope(max_slope)).unwrap();
        let drop = (0.0, dice.one_of(&[0.0, 8.0]));
        let actor = Convex::of(world.move_with(body, drop, Response::Stop).unwrap().rect());
        (Self { actor, max_slope, pieces, carries: !dice.one_in(4) }, world, body, solids)
    }

    /// The moves that the actor may ride. There is only one, unless it touches several things or a corner.
    fn rides(&self) -> Vec<Xy> {
        let around = self.actor.grown([ROUNDING; 2]);
        let touched: Vec<_> =
            self.pieces.iter().filter(|it| self.carries && it.0.overlaps(&around)).collect();
        if let [(piece, delta)] = touched[..]
            && let Some([x, y]) = self.actor.passage([0, 1], piece, false).and_then(|passage| passage.face)
        {
            let is_floor = x.abs() as f64 <= -y as f64 * self.max_slope.max(1.0 / PX as f64);
            let is_clear_of_corners = [-ROUNDING, ROUNDING].into_iter().all(|by| {
                let beside = self.actor.shifted([by, -PX]).passage([0, 2 * PX], piece, false);
                beside.is_some_and(|passage| passage.face == Some([x, y]))
            });
            if is_floor || is_clear_of_corners {
                return vec![if is_floor { *delta } else { [0, 0] }];
            }
        }
        touched.iter().map(|it| it.1).chain([[0, 0]]).collect()
    }

    /// Whether the twin gives the same verdict, and whether it also gives the same place. `rides` are those that
    /// the verdict allows.
    fn agrees(&self, rides: &[Xy], stride: f64, end: Xy, crushed: bool) -> [bool; 2] {
        let stepper = Stepper::new(&self.actor, self.max_slope, &self.pieces, stride);
        // A gap that closes to within a unit of the actor's size may have no place on the grid.
        let has_verdict = |fate: &Fate| fate.crushed == crushed || (crushed && self.is_off_grid(fate, 32));
        let fates: Vec<_> = rides.iter().map(|&ride| stepper.run(ride)).filter(has_verdict).collect();
        let offset = sub(end, self.actor.min).map(|part| part as f64);
        let is_there = |fate: &Fate| distance(fate.offset, offset) <= TOLERANCE || self.is_off_grid(fate, 1);
        [!fates.is_empty(), fates.iter().any(|fate| crushed || is_there(fate))]
    }

    /// Whether it ends in a gap so narrow that no grid point within `reach` is free.
    fn is_off_grid(&self, fate: &Fate, reach: i64) -> bool {
        let (corner, steps) = (fate.offset.map(|part| part.floor() as i64), || 1 - reach..=reach);
        steps().flat_map(|x| steps().map(move |y| [x, y])).all(|by| {
            let rect = self.actor.shifted(add(corner, by));
            self.pieces.iter().any(|&(piece, delta)| piece.shifted(delta).overlaps(&rect))
        })
    }

    /// The same scene and rides but for a few units, which break a tie between corners or speeds.
    fn jittered(&self, rides: &[Xy], dice: &mut Dice) -> Option<(Self, Vec<Xy>)> {
        let (salt, most) = (dice.rng.u64(..), dice.one_of(&[0, ROUNDING]));
        let jitter = |delta: Xy| {
            let mut rng = Rng::with_seed(salt ^ (delta[0] * 65_537 + delta[1]) as u64);
            if delta == [0, 0] { delta } else { delta.map(|part| part + rng.i64(-most..=most)) }
        };
        let by = [(); 2].map(|()| dice.rng.i64(-2..=2));
        let actor = self.actor.shifted(by).grown([dice.rng.i64(-ROUNDING..=0); 2]);
        let pieces = self.pieces.iter().map(|&(piece, delta)| (piece, jitter(delta))).collect();
        let is_free = !self.pieces.iter().any(|piece| piece.0.overlaps(&actor));
        is_free.then(|| (Self { actor, pieces, ..*self }, rides.iter().copied().map(jitter).collect()))
    }
}

fn play(seed: u64) -> Tally {
    let (mut dice, mut tally) = (Dice::new(seed, false), Tally::default());
    let (scene, mut world, actor, solids) = Scene::new(&mut dice);
    let moving = solids.iter().zip(&scene.pieces).filter(|(_, piece)| piece.1 != [0, 0] || dice.rng.bool());
    let (solids, deltas): (Vec<_>, Vec<_>) = moving.map(|(&solid, piece)| (solid, pixels(piece.1))).unzip();
    let shoved = world.move_solids_with(&solids, &deltas, SolidsOptions::new().carry(scene.carries)).unwrap();
    let end = Convex::of(world.rect(actor).unwrap());
    let [carried, pushed, crushed] =
        [shoved.carried(), shoved.pushed(), shoved.crushed()].map(|it| it == [actor]);
    let story = || format!("{shoved:?} to {end:?} in {scene:?}");
    let is_entered =
        |&(piece, by): &(Convex, Xy)| (!crushed || by == [0, 0]) && piece.shifted(by).overlaps(&end);
    assert!(!scene.pieces.iter().any(is_entered), "{}", story());

    let rides: Vec<_> = scene.rides().into_iter().filter(|&ride| carried == (ride != [0, 0])).collect();
    let [mut has_verdict, mut has_place] = scene.agrees(&rides, 4.0, end.min, crushed);
    for attempt in 0..200 {
        if has_place {
            break;
        }
        let variant = if attempt == 0 {
            Some((scene.clone(), rides.clone()))
        } else {
            scene.jittered(&rides, &mut dice)
        };
        let [verdict, place] =
            variant.map_or([false; 2], |(it, rides)| it.agrees(&rides, 0.25, end.min, crushed));
        (has_verdict, has_place) = (has_verdict || verdict, place);
        tally.note("tie", has_place && attempt > 0);
    }
    assert!(has_verdict, "{}", story());
    if !has_place {
        eprintln!("the twin ends elsewhere in the world of seed {seed}: {}", story());
    }
    tally.note("elsewhere", !has_place);
    tally.note("carried", carried && !crushed);
    tally.note("pushed", pushed && !crushed);
    tally.note("crushed", crushed);
    tally.moves = 1;
    tally
}

#[test]
fn moving_solids_agree_with_tiny_steps() {
    let tally = play_worlds("presses", 3, play);
    tally.assert_reached(&["carried", "pushed", "crushed"]);
    assert!(tally.count("tie") * 50 < tally.count("pushed"), "so many can't all be ties");
    // Where two ways out of a wedge are nearly as short, the twin's steps may take the other.
    assert!(tally.count("elsewhere") * 20_000 <= tally.moves);
}
