//! Small walkers that bounce off the map and light up where they overlap each other.

use choque::{Actor, Body, Filter, Kind, PairFinder, Rect, Response, World};
use choque_assets::Level;
use fastrand::Rng;

use crate::art::{Sprites, WALKER_SIDE};
use crate::game::{MAP_LAYER, MOVER_LAYER};
use crate::place::{centred, free_near};
use crate::view::View;
use crate::{Canvas, Result};

const SEED: u64 = 1;
/// Square screen pixels for each walker. On a vast map, this keeps the crowd near the orc.
const ROOM: f64 = 1600.0;
/// Places tried for a walker before it starts where the orc stands.
const TRIES: usize = 200;

#[derive(Default)]
pub(crate) struct Crowd {
    bodies: Vec<Body>,
    velocities: Vec<(f64, f64)>,
    rects: Vec<Rect>,
    lit: Vec<bool>,
    finder: PairFinder,
}

impl Crowd {
    /// Scatters walkers over the free ground around `orc`.
    pub(crate) fn scatter(count: usize, level: &mut Level, orc: Rect, zoom: f64) -> Result<Self> {
        let mut rng = Rng::with_seed(SEED);
        let orc = free_near(orc, level)?;
        let ground = ground(count, level, orc, zoom);
        let side = WALKER_SIDE / zoom;
        let mut crowd = Self::default();
        for _ in 0..count {
            let place = free_place(&level.world, ground, side, &mut rng)?;
            let mut speed = || f64::from(rng.u8(4..=24)) / 16.0 / zoom * if rng.bool() { 1.0 } else { -1.0 };
            crowd.add(
                &mut level.world,
                place.unwrap_or(Rect::new(orc.x, orc.y, side, side)),
                (speed(), speed()),
            )?;
        }
        Ok(crowd)
    }

    /// The same walkers on another level. Those that it has no room for start again where the orc is.
    pub(crate) fn moved_to(&self, level: &mut Level, orc: Rect) -> Result<Self> {
        let mut crowd = Self::default();
        let orc = if self.bodies.is_empty() { orc } else { free_near(orc, level)? };
        let world = &mut level.world;
        for (&rect, &velocity) in self.rects.iter().zip(&self.velocities) {
            let place = if is_free(world, rect)? { rect } else { Rect::new(orc.x, orc.y, rect.w, rect.h) };
            crowd.add(world, place, velocity)?;
        }
        Ok(crowd)
    }

    fn add(&mut self, world: &mut World, rect: Rect, velocity: (f64, f64)) -> Result<()> {
        self.bodies.push(world.add_actor(Actor::new(rect).layers(MOVER_LAYER).collides_with(MAP_LAYER))?);
        self.rects.push(rect);
        self.velocities.push(velocity);
        self.lit.push(false);
        Ok(())
    }

    pub(crate) fn step(&mut self, world: &mut World) -> Result<()> {
        let moves = world.move_actors(&self.bodies, &self.velocities, Response::Bounce)?;
        self.rects.copy_from_slice(moves.rects());
        for (walker, hit) in moves.hits() {
            let velocity = &mut self.velocities[*walker as usize];
            *velocity = reflected(*velocity, hit.normal());
        }
        self.lit.fill(false);
        Ok(self
            .finder
            .for_each(&self.rects, |a, b| (self.lit[a as usize], self.lit[b as usize]) = (true, true))?)
    }

    pub(crate) fn kernel(&self) -> &'static str {
        self.finder.kernel()
    }

    pub(crate) fn walkers(&self) -> impl Iterator<Item = (Rect, bool)> {
        self.rects.iter().copied().zip(self.lit.iter().copied())
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, view: View, sprites: &Sprites) {
        for (rect, lit) in self.walkers().filter(|(rect, _)| rect.overlaps(view.area)) {
            canvas.stamp(
                if lit { &sprites.lit_walker } else { &sprites.walker },
                view.corner(rect),
                |colour| colour,
            );
        }
    }
}

/// What is in view, or more if the walkers need the room.
fn ground(count: usize, level: &Level, orc: Rect, zoom: f64) -> Rect {
    let view = View::around(orc.center(), level, zoom).area;
    let area = count as f64 * ROOM / (zoom * zoom);
    let width = area.sqrt().max(area / level.size.1).max(view.w).min(level.size.0);
    centred(orc.center(), (width, (area / width).max(view.h)), level)
}

fn free_place(world: &World, ground: Rect, side: f64, rng: &mut Rng) -> Result<Option<Rect>> {
    let mut along =
        |start: f64, length: f64| start.ceil() + f64::from(rng.u32(..((length - side) as u32).max(1)));
    for _ in 0..TRIES {
        let place = Rect::new(along(ground.x, ground.w), along(ground.y, ground.h), side, side);
        if is_free(world, place)? {
            return Ok(Some(place));
        }
    }
    Ok(None)
}

fn is_free(world: &World, rect: Rect) -> Result<bool> {
    Ok(world.query(rect, Filter::new().layers(MAP_LAYER).kinds(&[Kind::Solid]))?.is_empty())
}

/// A velocity that leads away from a surface stays as it is, so two tiles hit at once make one bounce.
fn reflected((x, y): (f64, f64), normal: (f64, f64)) -> (f64, f64) {
    let into = (x * normal.0 + y * normal.1).min(0.0);
    (x - 2.0 * into * normal.0, y - 2.0 * into * normal.1)
}
