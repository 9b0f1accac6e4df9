//! A world that is turned by quarters, with every actor's down, gives results that are turned alike.

use choque::{
    Actor, Anchor, Body, Capsule, Circle, DeflectOptions, Hit, Mask, Polygon, Rect, Shape, Side, Solid,
    Tiles, World,
};

use crate::dice::{Dice, SMALL};
use crate::geometry::{Convex, PX, Xy, add, outward, pixels};
use crate::options::Options;
use crate::runner::{Tally, play_worlds};

const SIDES: [Side; 4] = [Side::Bottom, Side::Left, Side::Top, Side::Right];

/// A number of quarter turns clockwise.
#[derive(Clone, Copy)]
struct Turn(usize);

impl Turn {
    fn back(self) -> Self {
        Self((4 - self.0) % 4)
    }

    fn point(self, point: Xy) -> Xy {
        (0..self.0).fold(point, |[x, y], _| [-y, x])
    }

    fn vector(self, vector: (f64, f64)) -> (f64, f64) {
        (0..self.0).fold(vector, |(x, y), _| (-y, x))
    }

    fn side(self, side: Side) -> Side {
        SIDES.into_iter().find(|&it| outward(it) == self.point(outward(side))).unwrap()
    }

    fn rect(self, rect: Convex) -> Convex {
        let [a, b] = [rect.min, rect.max].map(|corner| Convex::rect(self.point(corner), [0; 2]));
        a.hull(&b)
    }

    /// A square grid of cells.
    fn grid(self, rows: &[Vec<u32>]) -> Vec<Vec<u32>> {
        let once = |rows: Vec<Vec<u32>>, _| {
            (0..rows.len()).map(|col| rows.iter().rev().map(|row| row[col]).collect()).collect()
        };
        (0..self.0).fold(rows.to_vec(), once)
    }

    fn shape(self, dice: &mut Dice, has_masks: bool) -> Shape {
        let (a, radius) = (dice.place(), dice.length(PX, 6 * PX) as f64 / 256.0);
        let [b, c] = [(); 2].map(|()| dice.place_near(a, SMALL / 2));
        let [p, q, r] = [a, b, c].map(|point| pixels(self.point(point)));
        let corner = |side: i64| pixels(self.rect(Convex::rect(a, [side * PX; 2])).min);
        match dice.rng.u8(..8) {
            0..2 => Polygon::repaired([p, q, r]).unwrap().into(),
            2 => Circle::new(p.0, p.1, radius).unwrap().into(),
            3 => Capsule::new(p, q, radius / 2.0).unwrap().into(),
            4 => {
                let rows: Vec<_> = (0..4).map(|_| (0..4).map(|_| dice.rng.u32(..2)).collect()).collect();
                Shape::from(Tiles::new(&self.grid(&rows), (6, 6)).unwrap()).at(corner(24))
            }
            5..7 if has_masks => {
                let rise =
                    |height: &mut i32, _| Some(std::mem::replace(height, *height + dice.rng.i32(-1..=1)));
                let hill: Vec<_> = (0..20).scan(10, rise).collect();
                let rows: Vec<_> =
                    (0..20).map(|y| hill.iter().map(|&top| u32::from(y >= top)).collect()).collect();
                let rows = self.grid(&rows);
                Shape::from(Mask::from_fn(20, 20, |x, y| rows[y as usize][x as usize] == 1).unwrap())
                    .at(corner(20))
            }
            _ => self.rect(Convex::rect(a, dice.size())).pixels().into(),
        }
    }
}

/// One world, which is played from dice of its own and tells all as the unturned one would.
struct Replica {
    turn: Turn,
    dice: Dice,
    world: World,
    solids: Vec<Body>,
    actors: Vec<Body>,
}

impl Replica {
    fn new(seed: u64, turn: Turn, has_masks: bool) -> Self {
        let mut dice = Dice::new(seed, false);
        let mut world = World::with_bounds(turn.rect(dice.arena).pixels()).unwrap();
        let (mut solids, mut actors) = (Vec::new(), Vec::new());
        for tag in 1..=4 {
            let (solid, face) = (Solid::new(turn.shape(&mut dice, has_masks)).tag(tag), dice.one_of(&SIDES));
            let solid = if dice.one_in(4) { solid.one_way(turn.side(face)) } else { solid };
            solids.extend(world.add_solid(solid).ok());
        }
        world.add_sensor(turn.rect(Convex::rect(dice.place(), dice.size())).pixels()).unwrap();
        let usual = dice.one_of(&SIDES);
        for tag in 5..=9 {
            let size = dice.size().map(|size| (size / 2).max(PX / 4) * 2);
            let rect = turn.rect(Convex::rect(dice.place(), size));
            let ((x, y), radius) = (pixels(rect.centre()), size[0].min(size[1]) as f64 / 512.0);
            let actor = if dice.one_in(3) {
                Circle::new(x, y, radius).unwrap().into()
            } else {
                Actor::new(rect.pixels())
            };
            let down = if dice.one_in(4) { dice.one_of(&SIDES) } else { usual };
            let actor = actor.down(turn.side(down)).blocks(!dice.one_in(3)).max_slope(dice.max_slope());
            actors.push(world.add_actor(actor.tag(tag)).unwrap());
        }
        Self { turn, dice, world, solids, actors }
    }

    fn tags(&self, bodies: &[Body]) -> Vec<u64> {
        bodies.iter().map(|&body| self.world.tag(body).unwrap()).collect()
    }

    fn vector(&self, vector: (f64, f64)) -> Xy {
        <[f64; 2]>::from(self.turn.back().vector(vector)).map(|it| (it * 1_048_576.0 + 0.123).floor() as i64)
    }

    fn hits(&self, hits: &[Hit]) -> Vec<(u64, Xy)> {
        let mut all: Vec<_> = hits.iter().map(|hit| (hit.tag(), self.vector(hit.normal()))).collect();
        all.sort_unstable();
        all
    }

    fn places(&self) -> Vec<Rect> {
        let place = |&actor| self.turn.back().rect(Convex::of(self.world.rect(actor).unwrap())).pixels();
        self.actors.iter().map(place).collect()
    }

    /// Makes a random call, and describes its result.
    fn call(&mut self, tally: &mut Tally) -> String {
        let (turn, actor) = (self.turn, self.dice.one_of(&self.actors));
        let (most, side) = (self.dice.one_of(&[PX, 8 * PX, 24 * PX]), turn.side(self.dice.one_of(&SIDES)));
        let (delta, velocity) = (turn.point(self.dice.delta_up_to(most)), turn.vector(self.dice.velocity()));
        match self.dice.rng.u8(..40) {
            0 => format!("{:?}", self.world.set_down(actor, side)),
            1 => {
                let [w, h] = turn.point(self.dice.size()).map(|size| (size.abs() / 2).max(PX / 4) * 2);
                format!("resized {:?}", self.world.resize(actor, pixels([w, h]), Anchor::default()).ok())
            }
            2 => {
                let loaded = World::from_bytes(&self.world.to_bytes()).unwrap();
                assert_eq!(loaded.checksum(), self.world.checksum());
                self.world = loaded;
                format!("{:?}", turn.back().side(self.world.down(actor).unwrap()))
            }
            3..6 => {
                let floor = self.world.floor(actor).unwrap();
                assert_eq!(floor.is_some(), self.world.on_floor(actor).unwrap());
                format!(
                    "{:?} {:?}",
                    self.hits(&self.world.touching(actor, side).unwrap()),
                    floor.map(|it| it.tag())
                )
            }
            6..12 if !self.solids.is_empty() => {
                let solid = self.dice.one_of(&self.solids);
                let Ok(shoved) = self.world.move_solids(&[solid], &[pixels(delta)]) else {
                    return String::new();
                };
                tally.note("carried", !shoved.carried().is_empty());
                let after = self.vector(shoved.deflect(actor, velocity, DeflectOptions::new()).unwrap());
                format!(
                    "{:?} {after:?}",
                    [shoved.carried(), shoved.pushed(), shoved.crushed()].map(|it| self.tags(it))
                )
            }
            roll => {
                // Most moves fall, so that actors come to stand on things.
                let fall =
                    outward(self.world.down(actor).unwrap()).map(|it| it * most * i64::from(roll % 3 > 0));
                let options = Options { stop_at: 0, ..self.dice.options(roll % 2 == 0) };
                let moved = options.move_one(&mut self.world, actor, pixels(add(delta, fall)), |_| ());
                tally.note("pushed", !moved.pushed().is_empty());
                tally.note("walked on a floor", options.walk.is_some() && moved.on_floor());
                let flags = [moved.on_floor(), moved.on_wall(), moved.on_ceiling(), moved.stuck()];
                let others = [moved.crossed(), moved.pushed()].map(|it| self.tags(it));
                let after = self.vector(moved.deflect(velocity));
                format!("{options:?} {:?} {flags:?} {others:?} {after:?}", self.hits(moved.hits()))
            }
        }
    }
}

fn play(seed: u64) -> Tally {
    let (mut tally, has_masks) = (Tally::default(), seed.is_multiple_of(4));
    let mut replicas = [0, 1, 2, 3].map(|quarters| Replica::new(seed, Turn(quarters), has_masks));
    for call in 0..100 {
        let seen = replicas.each_mut().map(|replica| (replica.call(&mut tally), replica.places()));
        for (quarters, own) in seen.iter().enumerate() {
            assert!(*own == seen[0], "call {call}, {quarters} quarters:\n{own:?}\n{:?}", seen[0]);
        }
        tally.moves += 4;
    }
    replicas.iter().for_each(|replica| replica.world.validate());
    tally
}

#[test]
fn a_quarter_turned_world_gives_quarter_turned_results() {
    let tally = play_worlds("quarters", 50, play);
    tally.assert_reached(&["carried", "pushed", "walked on a floor"]);
}
