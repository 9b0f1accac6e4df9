//! Default actors that bunch up on a goal, in a game that also adds, removes and looks for them.

use std::hint::black_box;

use anyhow::Result;
use choque::{Actor, Body, Filter, Kind, Rect, Response, Solid, Tiles, World};
use fastrand::Rng;

use super::level::{Crowd, Level, SIZE, TILE};

const SPEED: f64 = 2.5;
const QUERIES: usize = 100;
/// One actor in so many is replaced in each frame.
const LIFETIME: usize = 200;

pub struct Swarm {
    world: World,
    actors: Vec<Body>,
    corners: Vec<[f64; 2]>,
    births: Vec<[f64; 2]>,
    moves: Vec<[f64; 2]>,
    found: Vec<Body>,
    side: f64,
    rng: Rng,
}

fn actor([x, y]: [f64; 2], index: usize) -> Actor {
    Actor::new(Rect::new(x, y, SIZE, SIZE)).tag(100 + index as u64)
}

impl Swarm {
    pub fn new(level: &Level) -> Result<Self> {
        let (mut world, side) = (World::new(), level.grid.len() as f64 * TILE);
        world.add_solid(Solid::new(Tiles::new(&level.grid, (TILE, TILE))?).tag(1))?;
        world.add_sensor(Rect::new(side / 2.0, side / 2.0, TILE, TILE))?;
        let add = |(index, &corner)| world.add_actor(actor(corner, index));
        let actors = level.corners.iter().enumerate().map(add).collect::<Result<_, _>>()?;
        let (corners, births, (moves, found)) =
            (level.corners.clone(), level.corners.clone(), Default::default());
        Ok(Self { world, actors, corners, births, moves, found, side, rng: Rng::with_seed(1) })
    }

    pub fn is_free(&self) -> bool {
        let solids = Filter::new().kinds(&[Kind::Solid]);
        self.actors.iter().all(|&actor| self.world.overlapping(actor, solids).is_ok_and(|it| it.is_empty()))
    }

    fn play(&mut self) -> choque::Result<()> {
        for _ in 0..self.actors.len().div_ceil(LIFETIME) {
            let index = self.rng.usize(..self.actors.len());
            self.world.remove(self.actors[index])?;
            self.corners[index] = self.births[index];
            self.actors[index] = self.world.add_actor(actor(self.corners[index], index))?;
        }
        let toward_goal = |corner: &[f64; 2]| {
            let [x, y] = corner.map(|at| self.side / 2.0 - at);
            let scale = SPEED / (x * x + y * y).sqrt().max(SPEED);
            [x * scale, y * scale]
        };
        self.moves.clear();
        self.moves.extend(self.corners.iter().map(toward_goal));
        let moves = self.world.move_actors(&self.actors, &self.moves, Response::Slide)?;
        self.corners.iter_mut().zip(moves.rects()).for_each(|(corner, rect)| *corner = [rect.x, rect.y]);
        for _ in 0..QUERIES {
            let [x, y] = [self.rng.f64(), self.rng.f64()].map(|share| share * self.side);
            self.world.query_into(Rect::new(x, y, 32.0, 32.0), Filter::new(), black_box(&mut self.found))?;
        }
        black_box(self.world.events());
        Ok(())
    }
}

impl Crowd for Swarm {
    fn frame(&mut self) {
        self.play().expect("valid calls");
    }

    fn corners(&self) -> Vec<[f64; 2]> {
        self.corners.clone()
    }
}
