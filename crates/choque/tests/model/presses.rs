//! One actor among moving solids is carried, pushed and crushed as it is when they move in tiny steps.

use choque::{Actor, Body, Response, SolidsOptions, World};

use crate::dice::Dice;
use crate::geometry::{Convex, PX, Xy, add, pixels, sub};
use crate::hits::ROUNDING;
use crate::runner::{Tally, play_worlds};
use crate::shapes::polygon;
use crate::stepper::{Fate, Stepper, distance};

/// How far the twin's place may be from the library's, in units.
const TOLERANCE: f64 = 16.0;
/// The twin's strides, in units. Each is for the scenes in which the one before disagrees.
const STRIDES: [f64; 3] = [4.0, 0.25, 0.03125];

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

    fn fates(&self, ride: Xy, stride: f64) -> Vec<Fate> {
        Stepper::new(&self.actor, self.max_slope, &self.pieces, stride).run(ride)
    }

    /// Whether it ends in a gap so narrow that no grid point within `reach` is free.
    fn is_off_grid(&self, fate: &Fate, reach: i64) -> bool {
        let (corner, steps) = (fate.offset.map(|part| part.floor() as i64), || 1 - reach..=reach);
        steps().flat_map(|x| steps().map(move |y| [x, y])).all(|by| {
            let rect = self.actor.shifted(add(corner, by));
            let mut pieces = self.pieces.iter().filter(|piece| !fate.crushers.contains(&piece.1));
            pieces.any(|&(piece, delta)| piece.shifted(delta).overlaps(&rect))
        })
    }

    /// The same scene and ride but for a few units: the actor is smaller and lies to one side, or one move differs.
    fn neighbors(&self, ride: Xy) -> impl Iterator<Item = (Self, Xy)> {
        let steps =
            [-ROUNDING, 0, ROUNDING].into_iter().flat_map(|x| [-ROUNDING, 0, ROUNDING].map(|y| [x, y]));
        let smaller = self.actor.grown([-ROUNDING; 2]);
        let placed = steps.clone().map(move |by| (Self { actor: smaller.shifted(by), ..self.clone() }, ride));
        let moves = self.pieces.iter().map(|piece| piece.1).filter(|&delta| delta != [0, 0]);
        let steered = moves.flat_map(move |changed| {
            steps.clone().map(move |by| {
                let steer = |delta: Xy| if delta == changed { add(delta, by) } else { delta };
                let pieces = self.pieces.iter().map(|&(piece, delta)| (piece, steer(delta))).collect();
                (Self { pieces, ..*self }, steer(ride))
            })
        });
        placed.chain(steered)
    }

    /// Whether the twin's own result is another in a neighboring scene. The library has no say in this.
    fn is_tie(&self, ride: Xy) -> bool {
        let fates = self.fates(ride, STRIDES[1]);
        let mut others = self.neighbors(ride).flat_map(|(scene, ride)| scene.fates(ride, STRIDES[1]));
        others.any(|other| !fates.iter().any(|fate| fate.is_like(other.offset, other.is_crushed())))
    }
}

impl Fate {
    fn is_crushed(&self) -> bool {
        !self.crushers.is_empty()
    }

    fn is_like(&self, offset: [f64; 2], is_crushed: bool) -> bool {
        self.is_crushed() == is_crushed && distance(self.offset, offset) <= TOLERANCE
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
    let story = || {
        let pieces = scene.pieces.iter().map(|(piece, by)| (piece.shifted(sub([0, 0], scene.actor.min)), by));
        let (gone, size) = (sub(end.min, scene.actor.min), scene.actor.size());
        format!("{shoved:?}: {size:?}, {} goes {gone:?} among {:?}", scene.max_slope, Vec::from_iter(pieces))
    };
    let is_entered =
        |&(piece, by): &(Convex, Xy)| (!crushed || by == [0, 0]) && piece.shifted(by).overlaps(&end);
    assert!(!scene.pieces.iter().any(is_entered), "{}", story());

    let rides: Vec<_> = scene.rides().into_iter().filter(|&ride| carried == (ride != [0, 0])).collect();
    let offset = sub(end.min, scene.actor.min).map(|part| part as f64);
    let fates = |stride| Vec::from_iter(rides.iter().flat_map(|&ride| scene.fates(ride, stride)));
    if !STRIDES.into_iter().flat_map(fates).any(|fate| fate.is_like(offset, crushed)) {
        let fates = fates(STRIDES[1]);
        // With no grid point beside its place, the actor ends further off. With none near, it is crushed there.
        let is_off_grid = fates.iter().any(|fate| match (fate.is_crushed(), crushed) {
            (false, true) => distance(fate.offset, offset) <= TOLERANCE && scene.is_off_grid(fate, 32),
            (ours, theirs) => ours == theirs && scene.is_off_grid(fate, 1),
        });
        assert!(is_off_grid || rides.iter().any(|&ride| scene.is_tie(ride)), "{}, not {fates:?}", story());
        tally.note(if is_off_grid { "off the grid" } else { "tie" }, true);
    }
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
    assert!(tally.count("tie") * 500 <= tally.moves, "so many can't all be ties");
    assert!(tally.count("off the grid") * 2000 <= tally.moves);
}
