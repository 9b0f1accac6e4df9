//! The recorded game reaches its checksum however it is computed.

#[cfg(feature = "parallel")]
mod threads;

use choque::{
    Actor, Body, Circle, DeflectOptions, Mask, Moves, PairFinder, Polygon, Rect, Response, Result, Side,
    Solid, Tiles, Walk, World,
};

#[derive(Clone, Default)]
struct Game {
    world: World,
    mask: Option<Body>,
    hero: Option<Body>,
    vy: f64,
    ball: Option<(Body, (f64, f64))>,
    /// The mill and its turn, and the marble and its velocity.
    mill: Option<(Body, f64, Body, (f64, f64))>,
    lifts: Vec<Body>,
    crowd: Vec<Body>,
    velocities: Vec<(f64, f64)>,
}

impl Game {
    fn run(&mut self, line: &str, finder: &mut PairFinder) -> Result<()> {
        let words: Vec<_> = line.split(' ').collect();
        let number = |index: usize| words[index].parse::<f64>().unwrap();
        let rect = || Rect::new(number(1), number(2), number(3), number(4));
        let digits = |from: usize| -> Vec<Vec<u32>> {
            words[from..]
                .iter()
                .map(|row| row.bytes().map(|digit| u32::from(digit - b'0')).collect())
                .collect()
        };
        match words[0] {
            "bounds" => self.world = World::with_bounds(rect())?,
            "polygon" => {
                let points = (1..words.len()).step_by(2).map(|index| (number(index), number(index + 1)));
                self.world.add_solid(Polygon::new(points)?)?;
            }
            "tiles" => {
                let size = number(3);
                let ramp = Polygon::new([(0.0, size), (size, 0.0), (size, size)])?;
                let tiles = Tiles::new(&digits(4), (size, size))?.one_way(2, Side::Top).shapes(3, [ramp])?;
                self.world.add_solid(Solid::new(tiles).at((number(1), number(2))))?;
            }
            "mask" => {
                let rows = digits(3);
                let mask = Mask::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
                    rows[y as usize][x as usize] == 1
                })?;
                self.mask = Some(self.world.add_solid(Solid::new(mask).at((number(1), number(2))))?);
            }
            "lift" => self.lifts.push(self.world.add_solid(rect())?),
            "sensor" => drop(self.world.add_sensor(rect())?),
            "turned" => drop(self.world.add_solid(Polygon::from_rect(rect())?.rotated(number(5), None)?)?),
            "ball" => {
                let ball = Actor::circle(Circle::new(number(1), number(2), number(3))?).collides_with(1);
                self.ball = Some((self.world.add_actor(ball)?, (number(4), number(5))));
            }
            "mill" => {
                let marble = Actor::circle(Circle::new(number(1) + 10.0, number(2) + 30.0, 5.0)?);
                let mill = self.world.add_solid(rect())?;
                let marble = self.world.add_actor(marble.down(Side::Top).collides_with(1))?;
                self.mill = Some((mill, number(5), marble, (0.0, 0.0)));
            }
            "hero" => self.hero = Some(self.world.add_actor(rect())?),
            "crowd" => self.add_crowd([1, 2, 3, 4, 5].map(number))?,
            "dig" => self.world.set_tile(self.mask.unwrap(), number(1) as i32, number(2) as i32, 0)?,
            "jump" => self.vy = number(1),
            "play" => {
                (0..number(1) as u32).try_for_each(|_| self.frame(number(2), (number(3), number(4))))?
            }
            "mingle" => self.swap_velocities(finder.pairs(&self.crowd_rects()?)?),
            "checksum" => assert_eq!(format!("{:016x}", self.world.checksum()), words[1]),
            word => assert_eq!(word, "#"),
        }
        Ok(())
    }

    fn add_crowd(&mut self, [x, y, side, step, size]: [f64; 5]) -> Result<()> {
        for i in (0..(side * side) as u32).map(f64::from) {
            let rect = Rect::new(x + i % side * step, y + (i / side).floor() * step, size, size);
            self.crowd.push(self.world.add_actor(Actor::new(rect).layers(2).collides_with(1))?);
            self.velocities.push(((i % 11.0 - 5.0) * 0.7, (i % 13.0 - 6.0) * 0.9));
        }
        Ok(())
    }

    fn crowd_rects(&self) -> Result<Vec<Rect>> {
        self.crowd.iter().map(|&actor| self.world.rect(actor)).collect()
    }

    fn swap_velocities(&mut self, pairs: &[[u32; 2]]) {
        pairs.iter().for_each(|&[i, j]| self.velocities.swap(i as usize, j as usize));
    }

    fn frame(&mut self, vx: f64, lift: (f64, f64)) -> Result<()> {
        self.world.move_solids(&self.lifts, &vec![lift; self.lifts.len()])?;
        let (velocity, help) =
            ((vx, self.vy + 0.4), Walk::new().step_up(2.0).snap_down(4.0).corner_nudge(3.0));
        self.vy = self.world.walk(self.hero.unwrap(), velocity, help)?.deflect(velocity).1;
        let moves: Moves = self.world.move_actors(&self.crowd, &self.velocities, Response::Bounce)?;
        for (index, hit) in moves.hits() {
            let ((a, b), (nx, ny)) = (self.velocities[*index as usize], hit.normal());
            if a * nx + b * ny < 0.0 {
                self.velocities[*index as usize] = (-b, a);
            }
        }
        if let Some((ball, velocity)) = &mut self.ball {
            velocity.1 += 0.4;
            *velocity = self.world.move_with(*ball, *velocity, Response::Bounce)?.deflect(*velocity);
        }
        if let Some((mill, degrees, marble, velocity)) = &mut self.mill {
            let lossy = |bounce, friction| DeflectOptions::new().bounce(bounce).friction(friction);
            *velocity =
                self.world.turn(*mill, *degrees, None)?.deflect(*marble, *velocity, lossy(0.5, 0.25))?;
            velocity.1 -= 0.4;
            *velocity =
                self.world.walk(*marble, *velocity, Walk::new())?.deflect_with(*velocity, lossy(0.6, 0.1))?;
        }
        Ok(())
    }
}

#[test]
fn both_kernels_and_a_rollback_reach_the_pinned_checksum() -> Result<()> {
    let lines: Vec<_> = include_str!("game.txt").lines().collect();
    let (opening, ending) = lines.split_at(lines.iter().position(|&line| line == "mingle").unwrap());
    assert!(ending.last().unwrap().starts_with("checksum "));
    let mut game = Game::default();
    opening.iter().try_for_each(|line| game.run(line, &mut PairFinder::new()))?;
    let saved = game.clone();
    for vectors in [true, false] {
        let mut finder = PairFinder::new().vectors(vectors);
        ending.iter().try_for_each(|line| game.run(line, &mut finder))?;
        game = saved.clone();
    }
    Ok(())
}
