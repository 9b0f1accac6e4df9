//! The rules: take every coin to the flag, two rooms away. Only the crate leads up the high wall, so bring it on the lift.

pub mod draw;

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use choque::{Actor, Body, Circle, Filter, Move, Rect, Sensor, Side, Walk, World};
use choque_assets::{LevelOptions, Object, Property, WorldMap, load_world};

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/art");
/// The room where things fall up.
const FLIPPED: &str = "Topsy";

// Speeds are in pixels a frame. A full jump clears two tiles, but not three.
const RUN: f64 = 1.5;
const CLIMB: f64 = 1.0;
const CRAWL: f64 = 0.5;
const JUMP: f64 = -4.7;
const HOP: f64 = -2.0;
const GRAVITY: f64 = 0.25;
const FASTEST_FALL: f64 = 5.0;
/// For this many frames, a jump still counts after leaving the floor, or before landing on it.
const GRACE: u32 = 6;
const LIFT_PERIOD: u32 = 400;
/// In degrees a frame.
const SAW_TURN: f64 = 1.5;

// Layers. The rooms' solids are on the first.
const HERO: u32 = 1 << 1;
const CRATE: u32 = 1 << 2;
const BEETLES: u32 = 1 << 3;
const LADDERS: u32 = 1 << 4;
pub const SPIKES: u32 = 1 << 5;
const SAWS: u32 = 1 << 6;
const COINS: u32 = 1 << 7;
pub const FLAG: u32 = 1 << 8;

/// The keys that are held.
#[derive(Clone, Copy, Default)]
pub struct Keys {
    /// -1 for left, 1 for right, or 0.
    pub x: f64,
    /// -1 for up, 1 for down, or 0.
    pub y: f64,
    pub jump: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won,
    Lost,
}

/// The hero, the crate or a beetle.
pub struct Walker {
    pub body: Body,
    /// -1 for left, or 1.
    pub facing: f64,
    /// 1, or -1 where things fall up.
    down: f64,
    home: Rect,
    /// Its speed toward its own feet.
    vy: f64,
}

impl Walker {
    fn add(world: &mut World, actor: Actor) -> Result<Self> {
        let body = world.add_actor(actor)?;
        Ok(Self { body, facing: 1.0, down: 1.0, home: world.rect(body)?, vy: 0.0 })
    }

    /// Takes up the gravity of a room.
    fn enter(&mut self, world: &mut World, room: &str) -> Result<()> {
        let (down, side) = if room == FLIPPED { (-1.0, Side::Top) } else { (1.0, Side::Bottom) };
        (self.vy, self.down) = (self.vy * self.down * down, down);
        self.home = world.rect(self.body)?;
        Ok(world.set_down(self.body, side)?)
    }

    fn fall(&mut self) {
        self.vy = (self.vy + GRAVITY).min(FASTEST_FALL);
    }

    fn walk(&mut self, world: &mut World, vx: f64, walk: Walk) -> Result<Move> {
        let velocity = (vx, self.vy * self.down);
        let moved = world.walk(self.body, velocity, walk)?;
        self.vy = moved.deflect(velocity).1 * self.down;
        Ok(moved)
    }

    fn go_home(&mut self, world: &mut World) -> Result<()> {
        self.vy = 0.0;
        Ok(world.move_to(self.body, (self.home.x, self.home.y))?)
    }
}

/// A round blade on an arm, which goes round a hub.
pub struct Saw {
    pub body: Body,
    hub: (f64, f64),
}

impl Saw {
    fn add(world: &mut World, object: &Object) -> Result<Self> {
        let (x, y) = object.rect.center();
        let blade = Sensor::new(Circle::new(x, y, object.rect.w / 2.0)?).layers(SAWS);
        Ok(Self { body: world.add_sensor(blade)?, hub: (x, y - field(object, "arm")?) })
    }
}

fn field(object: &Object, name: &str) -> Result<f64> {
    match object.properties.get(name) {
        Some(&Property::Int(number)) => Ok(number as f64),
        Some(&Property::Float(number)) => Ok(number),
        _ => bail!("the {} has no {name}", object.name),
    }
}

pub struct Lift {
    pub body: Body,
    bottom: f64,
    rise: f64,
}

impl Lift {
    /// It waits, rises, waits and sinks, each for a quarter of its period.
    fn y_at(&self, time: u32) -> f64 {
        let phase = f64::from(time % LIFT_PERIOD) / f64::from(LIFT_PERIOD);
        self.bottom - (self.rise * (1.5 - (4.0 * phase - 2.0).abs()).clamp(0.0, 1.0)).round()
    }
}

pub struct Game {
    pub world: World,
    pub hero: Walker,
    pub cargo: Walker,
    pub beetles: Vec<Walker>,
    pub lift: Lift,
    pub saws: Vec<Saw>,
    pub coins: Vec<Body>,
    /// The name of the room that the hero is in.
    pub room: String,
    pub hearts: u32,
    pub climbing: bool,
    pub ending: Option<Ending>,
    flag: Body,
    /// Each with its speed.
    belts: BTreeMap<Body, f64>,
    /// The rooms and their art. Its bodies have moved to `world`.
    map: WorldMap,
    time: u32,
    /// Frames since the hero last had a footing.
    in_air: u32,
    /// Frames for which the jump key has been down.
    jump_held: u32,
}

impl Game {
    pub fn new() -> Result<Self> {
        let options = LevelOptions::new()
            .sensors_with_layers([("Ladders", LADDERS), ("Spikes", SPIKES), ("Coin", COINS), ("Flag", FLAG)])
            .one_way(["Ladders"]) // Their tops are floors.
            .exclude(["Hero", "Crate", "Beetle", "Saw"]) // The game adds these itself.
            .bounds(true)
            .scenery(true);
        let mut map = load_world(format!("{ART}/hills.ldtk"), &options)?;
        let mut world = std::mem::take(&mut map.world);
        let all =
            |name: &'static str| map.iter().flat_map(|room| &room.objects).filter(move |it| it.name == name);
        let one = |name| all(name).next().with_context(|| format!("the world has no {name}"));
        let body = |it: &Object| it.body.with_context(|| format!("the {} has no body", it.name));
        let room_of = |it: &Object| map.at(it.rect.center()).map_or(String::new(), |room| room.name.clone());
        let mut walker = |it: &Object, layer| {
            let mut walker =
                Walker::add(&mut world, Actor::new(it.rect).layers(layer).blocks(layer == CRATE))?;
            walker.enter(&mut world, &room_of(it)).map(|()| walker)
        };

        let lift = one("Lift")?;
        Ok(Self {
            hero: walker(one("Hero")?, HERO)?,
            cargo: walker(one("Crate")?, CRATE)?,
            beetles: all("Beetle").map(|it| walker(it, BEETLES)).collect::<Result<_>>()?,
            lift: Lift { body: body(lift)?, bottom: lift.rect.y, rise: field(lift, "rise")? },
            saws: all("Saw").map(|it| Saw::add(&mut world, it)).collect::<Result<_>>()?,
            belts: all("Belt").map(|it| Ok((body(it)?, field(it, "speed")?))).collect::<Result<_>>()?,
            coins: all("Coin").map(body).collect::<Result<_>>()?,
            flag: body(one("Flag")?)?,
            room: room_of(one("Hero")?),
            map,
            world,
            hearts: 3,
            climbing: false,
            ending: None,
            time: 0,
            in_air: 0,
            jump_held: 0,
        })
    }

    /// One sixtieth of a second.
    pub fn step(&mut self, keys: Keys) -> Result<()> {
        if self.ending.is_some() {
            return Ok(());
        }
        self.time += 1;
        let crushed = self.move_lift()?;
        for saw in &self.saws {
            self.world.turn(saw.body, SAW_TURN, Some(saw.hub))?;
        }
        self.move_crate(&crushed)?;
        self.move_beetles()?;
        self.move_hero(keys)?;
        self.change_room()?;
        self.stomp()?;
        self.take_coins()?;
        if crushed.contains(&self.hero.body) || !self.met_by(&self.hero, SPIKES | SAWS | BEETLES)?.is_empty()
        {
            self.lose_heart()?;
        } else if self.coins.is_empty() && !self.met_by(&self.hero, FLAG)?.is_empty() {
            self.ending = Some(Ending::Won);
        }
        Ok(())
    }

    /// The box of the hero's room.
    pub fn view(&self) -> Rect {
        self.map.levels[&self.room].rect()
    }

    fn met_by(&self, walker: &Walker, layers: u32) -> Result<Vec<Body>> {
        Ok(self.world.overlapping(walker.body, Filter::new().layers(layers))?)
    }

    /// Gives those that it crushes.
    fn move_lift(&mut self) -> Result<Vec<Body>> {
        let dy = self.lift.y_at(self.time) - self.world.rect(self.lift.body)?.y;
        Ok(self.world.move_solids(&[self.lift.body], &[(0.0, dy)])?.crushed().to_vec())
    }

    /// A broken crate drops from the sky again, so the level can still be finished.
    fn move_crate(&mut self, crushed: &[Body]) -> Result<()> {
        if crushed.contains(&self.cargo.body) || !self.met_by(&self.cargo, SPIKES)?.is_empty() {
            self.cargo.go_home(&mut self.world)?;
        }
        self.cargo.fall();
        self.cargo.walk(&mut self.world, 0.0, Walk::new()).map(drop)
    }

    fn move_beetles(&mut self) -> Result<()> {
        for beetle in &mut self.beetles {
            beetle.fall();
            let moved = beetle.walk(&mut self.world, CRAWL * beetle.facing, Walk::new())?;
            // It tries a walk of its own length in a copy of the world, to see whether the floor goes on.
            let ahead =
                self.world.copy().walk(beetle.body, (moved.rect().w * beetle.facing, 0.0), Walk::new())?;
            if moved.on_wall() || moved.on_floor() && !ahead.on_floor() {
                beetle.facing = -beetle.facing;
            }
        }
        Ok(())
    }

    fn move_hero(&mut self, keys: Keys) -> Result<()> {
        let hero = &mut self.hero;
        // From the top, a ladder is under his feet.
        let rect = self.world.rect(hero.body)?;
        let reach = Rect { y: rect.y + keys.y.max(0.0), ..rect };
        let at_ladder = !self.world.query(reach, Filter::new().layers(LADDERS))?.is_empty();
        self.climbing = at_ladder && (self.climbing || keys.y != 0.0 && hero.vy >= 0.0);

        self.jump_held = if keys.jump { self.jump_held + 1 } else { 0 };
        if (1..=GRACE).contains(&self.jump_held) && self.in_air < GRACE {
            // Both are spent, so there is no second jump.
            (self.jump_held, self.in_air) = (GRACE, GRACE);
            (hero.vy, self.climbing) = (JUMP, false);
        } else if self.climbing {
            hero.vy = CLIMB * keys.y;
        } else {
            hero.fall();
            // Letting go cuts a jump short.
            hero.vy = hero.vy.max(if keys.jump { JUMP } else { HOP });
        }

        let floor = self.world.floor(hero.body)?.and_then(|floor| floor.body());
        let belt = floor.and_then(|floor| self.belts.get(&floor)).unwrap_or(&0.0);
        let walk = Walk::new().push(CRATE).corner_nudge(3.0).drop_through(keys.y > 0.0);
        let moved = hero.walk(&mut self.world, RUN * keys.x + belt, walk)?;
        self.in_air = if moved.on_floor() || self.climbing { 0 } else { self.in_air + 1 };
        if keys.x != 0.0 {
            hero.facing = keys.x;
        }
        Ok(())
    }

    /// From then on, he starts again where he came in.
    fn change_room(&mut self) -> Result<()> {
        let room = self.map.at(self.world.rect(self.hero.body)?.center());
        if let Some(room) = room.filter(|room| room.name != self.room) {
            self.room.clone_from(&room.name);
            self.hero.enter(&mut self.world, &room.name)?;
        }
        Ok(())
    }

    fn stomp(&mut self) -> Result<()> {
        if self.hero.vy > 0.0 {
            for body in self.met_by(&self.hero, BEETLES)? {
                self.world.remove(body)?;
                self.beetles.retain(|beetle| beetle.body != body);
                self.hero.vy = JUMP;
            }
        }
        Ok(())
    }

    fn take_coins(&mut self) -> Result<()> {
        for body in self.met_by(&self.hero, COINS)? {
            self.world.remove(body)?;
            self.coins.retain(|&coin| coin != body);
        }
        Ok(())
    }

    fn lose_heart(&mut self) -> Result<()> {
        self.hearts -= 1;
        if self.hearts == 0 {
            self.ending = Some(Ending::Lost);
            return Ok(());
        }
        self.hero.go_home(&mut self.world)
    }
}
