//! A push among boxes ends as it does when the pusher goes a pixel at a time, with all that is flush ahead of it.

use choque::{Actor, Body, MoveOptions, SolidsOptions, Walk, World};

use crate::dice::Dice;
use crate::geometry::{Convex, PX, Xy, pixels};
use crate::runner::{Tally, play_worlds};

const CRATES: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pusher {
    Mover,
    /// It and the crates stand on a floor, and each crate has a rider.
    Walker,
    Piston,
}

#[derive(Clone, Debug, Default)]
struct Yard {
    /// The pusher, and then the crates.
    boxes: Vec<Convex>,
    walls: Vec<Convex>,
    /// Each with the index of its box.
    riders: Vec<(Convex, usize)>,
}

impl Yard {
    fn new(dice: &mut Dice, pusher: Pusher) -> Self {
        let mut yard = Self::default();
        for at in 0..dice.rng.usize(4..24) {
            let is_wall = at > 0 && dice.one_in(8);
            let [x, y, w, h] = [-24..24, -24..24, 2..14, 2..14].map(|range| dice.rng.i64(range) * PX);
            let rect = match pusher {
                Pusher::Walker if is_wall => Convex::rect([2 * x, -h - 4 * PX], [w, PX]),
                Pusher::Walker => Convex::rect([2 * x, -8 * PX], [w, 8 * PX]),
                _ => Convex::rect([x, y], [w, h]),
            };
            let rider = Convex::rect([rect.min[0], -10 * PX], [PX, 2 * PX]);
            let has_rider = pusher == Pusher::Walker && !is_wall && at > 0;
            let mut taken = yard.boxes.iter().chain(&yard.walls).chain(yard.riders.iter().map(|it| &it.0));
            if !taken.any(|other| other.overlaps(&rect) || (has_rider && other.overlaps(&rider))) {
                yard.riders.extend(has_rider.then_some((rider, yard.boxes.len())));
                if is_wall { &mut yard.walls } else { &mut yard.boxes }.push(rect);
            }
        }
        yard.walls.extend((pusher == Pusher::Walker).then(|| Convex::rect([-400 * PX, 0], [800 * PX, PX])));
        yard
    }

    /// False, with no change, if a wall is in the way. A piston goes through walls itself.
    fn step(&mut self, step: Xy, pusher: Pusher) -> bool {
        let (mut moving, mut next) = (vec![0], 0);
        while let Some(&at) = moving.get(next) {
            let ahead = self.boxes[at].shifted(step);
            let met =
                (0..self.boxes.len()).filter(|at| !moving.contains(at) && self.boxes[*at].overlaps(&ahead));
            moving.extend(met.collect::<Vec<_>>());
            next += 1;
        }
        let is_blocked = |rect: Convex| self.walls.iter().any(|wall| wall.overlaps(&rect.shifted(step)));
        if moving.iter().any(|&at| (at > 0 || pusher != Pusher::Piston) && is_blocked(self.boxes[at])) {
            return false;
        }
        for (rider, _) in self.riders.iter_mut().filter(|it| moving.contains(&it.1) && !is_blocked(it.0)) {
            *rider = rider.shifted(step);
        }
        moving.into_iter().for_each(|at| self.boxes[at] = self.boxes[at].shifted(step));
        true
    }
}

fn play(seed: u64) -> Tally {
    let (mut dice, mut tally, mut world) = (Dice::new(seed, false), Tally::default(), World::new());
    let pusher = dice.one_of(&[Pusher::Mover, Pusher::Walker, Pusher::Piston]);
    let start = Yard::new(&mut dice, pusher);
    let step =
        dice.one_of(&[[PX, 0], [-PX, 0], [0, PX], [0, -PX]][..if pusher == Pusher::Walker { 2 } else { 4 }]);
    let (steps, mut expected) = (dice.rng.i64(1..48), start.clone());
    let is_jammed = !(0..steps).all(|_| expected.step(step, pusher));

    start.walls.iter().for_each(|wall| _ = world.add_solid(wall.pixels()).unwrap());
    let first = start.boxes[0].pixels();
    let first =
        if pusher == Pusher::Piston { world.add_solid(first) } else { world.add_actor(first) }.unwrap();
    let crates = start.boxes[1..].iter().map(|rect| Actor::new(rect.pixels()).blocks(true).layers(CRATES));
    let actors = crates.chain(start.riders.iter().map(|rider| Actor::new(rider.0.pixels())));
    let bodies: Vec<Body> =
        [first].into_iter().chain(actors.map(|it| world.add_actor(it).unwrap())).collect();

    let (delta, options) = (pixels(step.map(|part| part * steps)), MoveOptions::new().push(CRATES));
    let (pushed, is_blocked) = if pusher == Pusher::Piston {
        let options = SolidsOptions::new().push(CRATES).carry(false);
        let shoved = world.move_solids_with(&[first], &[delta], options).unwrap();
        (shoved.pushed().to_vec(), !shoved.crushed().is_empty())
    } else {
        let moved = match pusher {
            Pusher::Walker => world.walk(first, delta, Walk::new().push(CRATES)).unwrap(),
            _ => world.move_with(first, delta, options).unwrap(),
        };
        (moved.pushed().to_vec(), !moved.hits().is_empty())
    };
    let story = || format!("{pusher:?} by {delta:?} in {start:?}");
    assert_eq!(is_blocked, is_jammed, "{}", story());
    // What a piston does after it has crushed a crate is beyond the twin.
    if !(is_jammed && pusher == Pusher::Piston) {
        let places = expected.boxes.iter().chain(expected.riders.iter().map(|rider| &rider.0));
        assert_eq!(world.rects(&bodies).unwrap(), Vec::from_iter(places.map(Convex::pixels)), "{}", story());
        let moved = (1..start.boxes.len()).filter(|&at| expected.boxes[at] != start.boxes[at]);
        assert_eq!(pushed, Vec::from_iter(moved.map(|at| bodies[at])), "{}", story());
    }
    let chain = match pusher {
        Pusher::Mover => "mover's chain",
        Pusher::Walker => "walker's chain",
        Pusher::Piston => "piston's chain",
    };
    tally.note(chain, pushed.len() > 2);
    tally.note("jammed", is_jammed && !pushed.is_empty());
    tally.moves = 1;
    tally
}

#[test]
fn a_push_agrees_with_steps_of_a_pixel() {
    play_worlds("crates", 3, play).assert_reached(&[
        "mover's chain",
        "walker's chain",
        "piston's chain",
        "jammed",
    ]);
}
