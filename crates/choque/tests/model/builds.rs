//! One cave gives the same moves, normals and floors however it is built, and wherever it lies.
//!
//! Every build and shift must agree to the bit, or to a unit where the cave itself moves. So must the mirror
//! image, but for ties, which go left.

use choque::{Actor, Body, Response, World};

use crate::cave::{BUILDS, Build, Cave};
use crate::dice::Dice;
use crate::geometry::{Convex, LIMIT, PX, Xy, add, pixels, sub};
use crate::hits::ROUNDING;
use crate::options::{Options, Responses, SLIDE};
use crate::runner::{Tally, play_worlds};

/// A smaller actor feels a face through the one in front of it, and so feels how the rock is cut up behind that.
const SMALLEST: i64 = PX / 8;

/// What a game can see of a move, but for the bodies that it names. Places are from the cave's corner.
#[derive(Debug, PartialEq)]
struct Seen {
    corner: Xy,
    normals: Vec<(f64, f64)>,
    floor_wall_ceiling: [bool; 3],
    /// In 2^-20 px, since a face that two bodies share deflects it twice, which the floats feel.
    velocity: Xy,
}

struct Replica {
    world: World,
    actor: Body,
    solids: Vec<Body>,
    cave: Cave,
    build: Build,
    is_mirrored: bool,
}

impl Replica {
    fn new(cave: &Cave, build: Build, is_mirrored: bool, actor: Actor, dice: &mut Dice) -> Self {
        let cave = if is_mirrored { cave.mirrored() } else { cave.clone() };
        let (mut world, solids) = cave.build(build, dice);
        Self { actor: world.add_actor(actor).unwrap(), world, solids, cave, build, is_mirrored }
    }

    /// Makes the move, or its mirror image, and tells of it as the original would be seen.
    fn play(&mut self, start: Convex, delta: Xy, options: Options) -> Seen {
        let (bounds, sign) = (self.cave.bounds, if self.is_mirrored { -1 } else { 1 });
        let place = |[x, y]: Xy| [if sign < 0 { bounds.size()[0] - start.size()[0] - x } else { x }, y];
        let turn = |(x, y): (f64, f64)| (x * sign as f64 + 0.0, y + 0.0);
        self.world.move_to(self.actor, pixels(add(bounds.min, place(start.min)))).unwrap();
        let moved = options.move_one(&mut self.world, self.actor, turn(pixels(delta)), |_| ());
        let mut normals: Vec<_> = moved.hits().iter().map(|hit| turn(hit.normal())).collect();
        normals.sort_by(|a, b| a.partial_cmp(b).unwrap());
        normals.dedup();
        Seen {
            corner: place(sub(Convex::of(moved.rect()).min, bounds.min)),
            normals,
            floor_wall_ceiling: [moved.on_floor(), moved.on_wall(), moved.on_ceiling()],
            velocity: <[f64; 2]>::from(turn(moved.deflect(turn(pixels(delta)))))
                .map(|it| (it * 1_048_576.0 + 0.123).floor() as i64),
        }
    }

    /// Where the actor ends if the whole cave moves, and whether it is carried and crushed. `None` at a limit.
    fn quake(&self, start: Convex, delta: Xy) -> Option<(Xy, [bool; 2])> {
        let (mut world, origin) = (self.world.copy(), self.cave.bounds.min);
        world.move_to(self.actor, pixels(add(origin, start.min))).unwrap();
        let shoved = world.move_solids(&self.solids, &vec![pixels(delta); self.solids.len()]).ok()?;
        let corner = sub(Convex::of(world.rect(self.actor).unwrap()).min, origin);
        Some((corner, [shoved.carried(), shoved.crushed()].map(|list| !list.is_empty())))
    }

    /// Whether a start or a move that is one unit off would have ended there, so that a tie decided.
    fn is_tie(&mut self, start: Convex, delta: Xy, options: Options, end: Xy) -> bool {
        let steps = [[-1, 0], [1, 0], [0, -1], [0, 1]].into_iter();
        steps.flat_map(|step| [(step, [0, 0]), ([0, 0], step)]).any(|(by, more)| {
            let off = sub(self.play(start.shifted(by), add(delta, more), options).corner, end);
            off.iter().all(|off| off.abs() <= 2 * ROUNDING)
        })
    }
}

fn play(seed: u64) -> Tally {
    let (mut dice, mut tally) = (Dice::new(seed, false), Tally::default());
    let (cave, size) = (Cave::new(&mut dice), dice.size().map(|size| size.max(SMALLEST)));
    let Some(mut start) = cave.free_place(&mut dice, size, &[]) else { return tally };
    let max_slope = dice.max_slope();
    let actor = Actor::new(start.pixels()).max_slope(max_slope);
    let mut original = Replica::new(&cave, Build::Polygon, false, actor, &mut dice);
    let mut replicas = Vec::new();
    for (build, is_mirrored) in
        BUILDS.map(|build| (build, false)).into_iter().chain([(dice.one_of(&BUILDS), true)])
    {
        let shift = cave.bounds.size().map(|size| {
            let anywhere = dice.rng.i64(-LIMIT..LIMIT - size);
            dice.one_of(&[anywhere, -size / 2, -LIMIT, LIMIT - size])
        });
        replicas.push(Replica::new(&cave.shifted(shift), build, is_mirrored, actor, &mut dice));
    }
    for _ in 0..100 {
        let most = dice.one_of(&[PX, 8 * PX, 8 * PX, 48 * PX]);
        let (delta, options) = (dice.delta_up_to(most), random_options(&mut dice));
        if dice.one_in(8) {
            let (corner, fate) = original.quake(start, delta).unwrap();
            for replica in replicas.iter().filter(|replica| !replica.is_mirrored) {
                let Some(seen) = replica.quake(start, delta) else { continue };
                assert!(
                    seen.1 == fate && sub(seen.0, corner).iter().all(|off| off.abs() <= 1),
                    "{:?} moves by {delta:?} around {start:?}: {seen:?}, not {corner:?} {fate:?}\n{cave:?} {max_slope}",
                    replica.build
                );
            }
            tally.note("shoved", corner != start.min && fate == [false; 2]);
        }
        let expected = original.play(start, delta, options);
        for replica in &mut replicas {
            let seen = replica.play(start, delta, options);
            // Straight into the middle of a valley or a peak, the mirror image is the same scene.
            let other_way = [2 * start.min[0] - expected.corner[0], expected.corner[1]];
            let is_symmetric = delta[0] == 0
                && seen.corner == other_way
                && seen.normals.iter().any(|&(x, y)| x * y != 0.0 && expected.normals.contains(&(-x, y)));
            let is_tie = seen != expected
                && replica.is_mirrored
                && (is_symmetric || original.is_tie(start, delta, options, seen.corner));
            assert!(
                seen == expected || is_tie,
                "{:?}, mirrored {}: {start:?} by {delta:?}, {options:?}\n{seen:?}\n{expected:?}\n{cave:?} {max_slope}",
                replica.build,
                replica.is_mirrored
            );
            tally.note("tie", is_tie);
        }
        tally.note("slope", expected.normals.iter().any(|normal| normal.0 * normal.1 != 0.0));
        tally.note("several faces", expected.normals.len() > 1);
        tally.moves += 1 + replicas.len() as u64;
        let afresh = dice.one_in(6).then(|| cave.free_place(&mut dice, size, &[])).flatten();
        start = afresh.unwrap_or(Convex::rect(expected.corner, size));
    }
    tally
}

fn random_options(dice: &mut Dice) -> Options {
    match dice.rng.u8(..8) {
        0..4 => Options { walk: Some(dice.walk()), ..SLIDE },
        4 => Options {
            responses: Responses::Always(dice.one_of(&[Response::Bounce, Response::Stop])),
            ..SLIDE
        },
        5 => Options { nudge: dice.length(0, 8 * PX), ..SLIDE },
        _ => SLIDE,
    }
}

#[test]
fn a_cave_is_the_same_however_it_is_built() {
    let tally = play_worlds("builds", 100, play);
    tally.assert_reached(&["slope", "several faces", "shoved"]);
    assert!(tally.count("tie") * 100 < tally.count("slope"), "so many can't all be ties");
}
