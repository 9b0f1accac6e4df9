//! The rules: take every coin to the flag. Only the crate leads up the high wall, so bring it on the lift.

pub mod draw;

use anyhow::{Context, Result, bail};
use choque::{Actor, Body, Filter, Move, Rect, Walk, World};
use choque_assets::{LevelOptions, Property, Scenery, load_level};

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/art");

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

// Layers. A level's solids are on the first.
const GROUND: u32 = 1;
const HERO: u32 = 1 << 1;
const CRATE: u32 = 1 << 2;
const BEETLES: u32 = 1 << 3;
const LADDERS: u32 = 1 << 4;
pub const SPIKES: u32 = 1 << 5;
const COINS: u32 = 1 << 6;
pub const FLAG: u32 = 1 << 7;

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
    home: Rect,
    vy: f64,
}

impl Walker {
    fn add(world: &mut World, actor: Actor) -> Result<Self> {
        let body = world.add_actor(actor)?;
        Ok(Self { body, facing: 1.0, home: world.rect(body)?, vy: 0.0 })
    }

    fn fall(&mut self) {
        self.vy = (self.vy + GRAVITY).min(FASTEST_FALL);
    }

    fn walk(&mut self, world: &mut World, vx: f64, drop_through: bool) -> Result<Move> {
        let help = Walk::new().step_up(3.0).snap_down(3.0).corner_nudge(3.0).drop_through(drop_through);
        let moved = world.walk(self.body, (vx, self.vy), help.push(CRATE))?;
        self.vy = moved.deflect((vx, self.vy)).1;
        Ok(moved)
    }

    fn go_home(&mut self, world: &mut World) -> Result<()> {
        self.vy = 0.0;
        Ok(world.move_to(self.body, (self.home.x, self.home.y))?)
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
    pub coins: Vec<Body>,
    pub hearts: u32,
    pub climbing: bool,
    pub ending: Option<Ending>,
    flag: Body,
    scenery: Scenery,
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
            .exclude(["Hero", "Crate", "Beetle"]) // These become actors.
            .bounds(true)
            .scenery(true);
        let level = load_level(format!("{ART}/hills.ldtk"), &options)?;
        let all = |name: &'static str| level.objects.iter().filter(move |object| object.name == name);
        let one = |name| all(name).next().with_context(|| format!("the level has no {name}"));
        let body = |name| one(name)?.body.with_context(|| format!("the {name} has no body"));
        let Some(&Property::Int(rise)) = one("Lift")?.properties.get("rise") else {
            bail!("the Lift has no rise")
        };

        let mut world = level.world;
        let blocker = |rect, layer| Actor::new(rect).layers(layer).blocks(true);
        let beetle = |rect| Actor::new(rect).layers(BEETLES).collides_with(GROUND);
        Ok(Self {
            hero: Walker::add(&mut world, blocker(one("Hero")?.rect, HERO))?,
            cargo: Walker::add(&mut world, blocker(one("Crate")?.rect, CRATE))?,
            beetles: all("Beetle")
                .map(|it| Walker::add(&mut world, beetle(it.rect)))
                .collect::<Result<_>>()?,
            lift: Lift { body: body("Lift")?, bottom: one("Lift")?.rect.y, rise: rise as f64 },
            coins: all("Coin").filter_map(|coin| coin.body).collect(),
            flag: body("Flag")?,
            scenery: level.scenery.context("the level has no art")?,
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
        self.move_crate(&crushed)?;
        self.move_beetles()?;
        self.move_hero(keys)?;
        self.stomp()?;
        self.take_coins()?;
        if crushed.contains(&self.hero.body) || !self.met_by(&self.hero, SPIKES | BEETLES)?.is_empty() {
            self.lose_heart()?;
        } else if self.coins.is_empty() && !self.met_by(&self.hero, FLAG)?.is_empty() {
            self.ending = Some(Ending::Won);
        }
        Ok(())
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
        self.cargo.walk(&mut self.world, 0.0, false).map(drop)
    }

    fn move_beetles(&mut self) -> Result<()> {
        for beetle in &mut self.beetles {
            beetle.fall();
            let moved = beetle.walk(&mut self.world, CRAWL * beetle.facing, false)?;
            let rect = moved.rect();
            let ahead = Rect { x: rect.x + rect.w * beetle.facing, y: rect.y + 1.0, ..rect };
            let at_ledge =
                moved.on_floor() && self.world.query(ahead, Filter::new().layers(GROUND))?.is_empty();
            if at_ledge || moved.on_wall() {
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

        let moved = hero.walk(&mut self.world, RUN * keys.x, keys.y > 0.0)?;
        self.in_air = if moved.on_floor() || self.climbing { 0 } else { self.in_air + 1 };
        if keys.x != 0.0 {
            hero.facing = keys.x;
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
