//! The manual's game loop in a cave: what rests stays still and is on the floor, and what goes nowhere gains no speed.

use choque::{Actor, Body, Move, World};

use crate::cave::{BUILDS, Cave};
use crate::dice::Dice;
use crate::geometry::{Convex, PX, Xy, add, pixels, sub};
use crate::hits::ROUNDING;
use crate::options::{Options, SLIDE};
use crate::runner::{Tally, play_worlds};
use crate::shapes::polygon;

const GRAVITY: f64 = 0.25;
/// An actor that has gone nowhere for so many frames has the speed of no more than half of them.
const PATIENCE: u32 = 16;

struct Game {
    world: World,
    actor: Body,
    max_slope: f64,
    rock: Vec<Convex>,
    rect: Convex,
    tally: Tally,
}

impl Game {
    /// Some caves have loose triangles and segments, which make slopes and wedges of every angle.
    fn new(dice: &mut Dice) -> Option<Self> {
        let cave = Cave::new(dice).shifted(dice.arena.min.map(|at| at - at.signum() * 128 * PX));
        let (mut world, _) = cave.build(dice.one_of(&BUILDS), dice);
        let mut rock = Vec::new();
        for _ in 0..dice.one_of(&[0, 3, 8]) {
            let a = add(cave.bounds.min, cave.bounds.size().map(|size| dice.length(0, size)));
            let [b, c] = [(); 2].map(|()| add(a, dice.offset(24 * PX)));
            let corners = [a, b, dice.one_of(&[b, c])];
            if a != b {
                world.add_solid(polygon(&corners)).unwrap();
                rock.push(Convex::triangle(corners));
            }
        }
        let (size, max_slope) = (dice.size(), dice.max_slope());
        let rect = cave.free_place(dice, size, &rock)?;
        let actor = world.add_actor(Actor::new(rect.pixels()).max_slope(max_slope)).unwrap();
        rock.extend(cave.triangles());
        Some(Self { world, actor, max_slope, rock, rect, tally: Tally::default() })
    }

    /// Holds a key for a while: a walker keeps its pace `vx`, and anything else starts with it.
    fn hold(&mut self, vx: f64, mut vy: f64, options: Options) {
        let (mut anchor, mut idle, mut free_vx, mut rested) = (self.rect, 0, vx, 0);
        let walks = options.walk.is_some();
        for _ in 0..3 * PATIENCE {
            let (start, velocity) = (self.rect, (if walks { vx } else { free_vx }, vy + GRAVITY));
            let moved = options.move_one(&mut self.world, self.actor, velocity, |_| ());
            (self.rect, (free_vx, vy)) = (Convex::of(moved.rect()), moved.deflect(velocity));
            let gone = sub(self.rect.min, start.min);
            let story = || {
                let near = self.rock.iter().filter(|piece| piece.overlaps(&self.rect.grown([ROUNDING; 2])));
                let near = Vec::from_iter(near.map(|piece| piece.shifted(sub([0, 0], self.rect.min))));
                format!(
                    "{start:?} by {velocity:?} goes {gone:?} by {near:?}, {options:?} {} {moved:?}",
                    self.max_slope
                )
            };
            assert!(!self.rock.iter().any(|piece| piece.overlaps(&self.rect)), "inside: {}", story());
            assert!(moved.on_floor() || !self.is_on_a_gentle_face(), "no floor: {}", story());

            let is_near = sub(self.rect.min, anchor.min).iter().all(|off| off.abs() <= ROUNDING);
            (anchor, idle) = if is_near { (anchor, idle + 1) } else { (self.rect, 0) };
            if idle >= PATIENCE {
                let speed = if walks { vy.abs() } else { free_vx.hypot(vy) };
                assert!(speed <= GRAVITY * f64::from(PATIENCE / 2), "gains speed: {}", story());
                assert!(moved.on_floor() || (walks && vx != 0.0), "hangs: {}", story());
            }
            if walks && vx == 0.0 && velocity.1 > 0.0 {
                // It may first sink by the two units from which a floor is felt, one in each frame.
                let is_still = gone == [0, 0] || (rested == 2 && gone == [0, 1]);
                assert!(rested < 2 || (is_still && moved.on_floor() && vy == 0.0), "creeps: {}", story());
                // A nearly upright floor is touched from two units aside, long before the actor comes down on it.
                let is_falling = self.max_slope.is_infinite() && moved.hits().is_empty() && gone[1] > 1;
                rested = if moved.on_floor() && !is_falling { rested + 1 } else { 0 };
            }
            let is_held_by_walls = idle >= PATIENCE && self.is_held_by_walls(&moved);
            self.tally.note("at rest", rested > 2);
            self.tally.note("held by walls", is_held_by_walls);
            self.tally.note("pressing on", idle >= PATIENCE && walks && vx != 0.0);
            self.tally.note("slid to rest", idle >= PATIENCE && !walks);
            self.tally.moves += 1;
        }
    }

    fn is_gentle(&self, [x, y]: [f64; 2]) -> bool {
        y < 0.0 && x.abs() <= -y * self.max_slope
    }

    /// Whether the first thing within a unit below it is a face no steeper than its `max_slope`.
    fn is_on_a_gentle_face(&self) -> bool {
        let passages = self.rock.iter().filter_map(|piece| self.rect.passage([0, 1], piece, false));
        let face: Option<Xy> = passages.min_by_key(|passage| passage.enter).and_then(|passage| passage.face);
        face.is_some_and(|face| self.is_gentle(pixels(face).into()))
    }

    fn is_held_by_walls(&self, moved: &Move) -> bool {
        moved.on_floor() && !moved.hits().iter().any(|hit| self.is_gentle(hit.normal().into()))
    }
}

fn play(seed: u64) -> Tally {
    let mut dice = Dice::new(seed, false);
    let Some(mut game) = Game::new(&mut dice) else { return Tally::default() };
    for _ in 0..6 {
        let options = Options { walk: (!dice.one_in(4)).then(|| dice.walk()), ..SLIDE };
        let pace = pixels(dice.offset(4 * PX)).0;
        game.hold(dice.one_of(&[0.0, pace]), dice.one_of(&[0.0, 0.0, -2.0, -5.0]), options);
    }
    game.tally
}

#[test]
fn under_gravity_an_actor_comes_to_rest_on_a_floor() {
    play_worlds("gravity", 100, play).assert_reached(&[
        "at rest",
        "held by walls",
        "pressing on",
        "slid to rest",
    ]);
}
