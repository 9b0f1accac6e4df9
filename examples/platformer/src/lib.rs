//! Run up the ramp, jump to the ledge, ride the lift, get past the beetle, and take every coin to the flag.

use choque::{Actor, Body, EventKind, Polygon, Rect, Result, Sensor, Side, Solid, Walk, World};

pub const SCREEN: Rect = Rect::new(0.0, 0.0, 480.0, 200.0);
const START: (f64, f64) = (12.0, 160.0);
const RUN: f64 = 1.5;
const JUMP: f64 = -4.6;
const GRAVITY: f64 = 0.25;

// Tags.
pub const COIN: u64 = 1;
pub const FLAG: u64 = 2;
// Layers. The beetle notices the ground alone, so it takes no coins.
const GROUND: u32 = 1;
const THINGS: u32 = 2;

#[derive(Clone, Copy, Default)]
pub struct Keys {
    /// -1, 0 or 1.
    pub run: f64,
    pub jump: bool,
    pub down: bool,
}

pub struct Game {
    pub world: World,
    pub hero: Body,
    pub beetle: Body,
    pub lift: Body,
    pub coins_left: usize,
    pub falls: u32,
    pub won: bool,
    hero_vy: f64,
    beetle_vx: f64,
    lift_vy: f64,
}

impl Game {
    pub fn new() -> Result<Self> {
        let mut world = World::with_bounds(SCREEN)?;
        let hill =
            [(0.0, 180.0), (60.0, 180.0), (130.0, 150.0), (250.0, 150.0), (250.0, 200.0), (0.0, 200.0)];
        world.add_solid(Polygon::new(hill)?)?;
        world.add_solid(Solid::new(Rect::new(160.0, 116.0, 50.0, 4.0)).one_way(Side::Top))?;
        let lift = world.add_solid(Rect::new(250.0, 150.0, 40.0, 6.0))?;
        world.add_solid(Rect::new(290.0, 80.0, 190.0, 120.0))?;
        world.add_solid(Rect::new(320.0, 77.0, 8.0, 3.0))?;
        world.add_solid(Rect::new(420.0, 77.0, 8.0, 3.0))?;

        let coins = [(96.0, 148.0), (182.0, 102.0), (266.0, 96.0)];
        for corner in coins {
            world
                .add_sensor(Sensor::new(Rect::new(0.0, 0.0, 6.0, 6.0)).at(corner).layers(THINGS).tag(COIN))?;
        }
        world.add_sensor(Sensor::new(Rect::new(462.0, 50.0, 6.0, 30.0)).layers(THINGS).tag(FLAG))?;

        let beetle = Actor::new(Rect::new(380.0, 72.0, 12.0, 8.0)).layers(THINGS).collides_with(GROUND);
        let beetle = world.add_actor(beetle)?;
        let hero = world.add_actor(Actor::new(Rect::new(START.0, START.1, 10.0, 14.0)).layers(THINGS))?;
        let (coins_left, falls, won) = (coins.len(), 0, false);
        Ok(Self {
            world,
            hero,
            beetle,
            lift,
            coins_left,
            falls,
            won,
            hero_vy: 0.0,
            beetle_vx: -0.5,
            lift_vy: -0.5,
        })
    }

    /// One sixtieth of a second.
    pub fn step(&mut self, keys: Keys) -> Result<()> {
        let lift_y = self.world.rect(self.lift)?.y;
        if !(80.0..=150.0).contains(&(lift_y + self.lift_vy)) {
            self.lift_vy = -self.lift_vy;
        }
        let crushed =
            self.world.move_solids(&[self.lift], &[(0.0, self.lift_vy)])?.crushed().contains(&self.hero);

        if self.world.walk(self.beetle, (self.beetle_vx, 1.0), Walk::new())?.on_wall() {
            self.beetle_vx = -self.beetle_vx;
        }

        let jumps = keys.jump && self.world.on_floor(self.hero)?;
        let velocity = (keys.run * RUN, if jumps { JUMP } else { self.hero_vy + GRAVITY });
        let help = Walk::new().step_up(3.0).snap_down(3.0).corner_nudge(3.0).drop_through(keys.down);
        let moved = self.world.walk(self.hero, velocity, help)?;
        self.hero_vy = moved.deflect(velocity).1;

        let in_pit = moved.rect().y + moved.rect().h == SCREEN.h;
        if crushed || in_pit || moved.crossed().contains(&self.beetle) {
            self.falls += 1;
            self.world.move_to(self.hero, START)?;
        }

        for event in self.world.events() {
            match (event.kind(), event.sensor_tag()) {
                (EventKind::Enter, COIN) => {
                    self.world.remove(event.sensor())?;
                    self.coins_left -= 1;
                }
                (EventKind::Enter, FLAG) => self.won = self.coins_left == 0,
                _ => {}
            }
        }
        Ok(())
    }
}
