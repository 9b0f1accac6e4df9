//! The rules: run, jump, take coins, and shoot at the dirt and each other. They know nothing of the network.

use choque::{
    Actor, Body, EventKind, Filter, Kind, Polygon, Rect, Response, Result, Sensor, Tiles, Walk, World,
};
use serde::{Deserialize, Serialize};

/// The lift runs in the shaft at the left.
const MAP: [&str; 7] = [
    "################",
    "#..............#",
    "#..............#",
    "#..####....%%..#",
    "#.........%%...#",
    "#..../##..%%..%#",
    "#..#############",
];
const TILE: f64 = 16.0;
// A tile's id is its letter.
const DIRT: u32 = b'%' as u32;
const SLOPE: u32 = b'/' as u32;

const STARTS: [(f64, f64); 2] = [(52.0, 80.0), (132.0, 80.0)];
const COIN_PLACES: [(f64, f64); 5] =
    [(104.0, 70.0), (28.0, 60.0), (148.0, 86.0), (68.0, 86.0), (120.0, 56.0)];
const RUN: f64 = 1.3;
const JUMP: f64 = -4.2;
const GRAVITY: f64 = 0.23;

/// The layer that coins sense. All else is on the first.
const PLAYERS: u32 = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keys {
    /// -1, 0 or 1.
    pub run: i8,
    pub jump: bool,
    pub fire: bool,
}

/// What a player has done.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub coins: usize,
    pub hits: usize,
    pub tiles_dug: usize,
    pub frames_on_lift: usize,
}

#[derive(Clone, Serialize, Deserialize)]
struct Player {
    body: Body,
    facing: f64,
    vy: f64,
    /// Its body and its speed.
    bullet: Option<(Body, f64)>,
    tally: Tally,
}

/// All that a frame depends on. The ids hold in a clone, and in a game that was loaded.
#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub world: World,
    pub frame: usize,
    ground: Body,
    lift: Body,
    players: [Player; 2],
}

impl Game {
    pub fn new() -> Result<Self> {
        let mut world = World::with_bounds(Rect::new(0.0, 0.0, 16.0 * TILE, 7.0 * TILE))?;
        let ids =
            MAP.map(|row| row.bytes().map(|id| if id == b'.' { 0 } else { id.into() }).collect::<Vec<_>>());
        let slope = Polygon::new([(0.0, TILE), (TILE, 0.0), (TILE, TILE)])?;
        let ground = world.add_solid(Tiles::new(&ids, (TILE, TILE))?.shapes(SLOPE, [slope])?)?;
        let lift = world.add_solid(Rect::new(TILE, 6.0 * TILE, 2.0 * TILE, 4.0))?;
        let mut player = |index: usize| -> Result<_> {
            let (x, y) = STARTS[index];
            let actor = Actor::new(Rect::new(x, y, 10.0, 14.0)).layers(PLAYERS).blocks(true);
            let body = world.add_actor(actor.tag(index as u64))?;
            Ok(Player { body, facing: 1.0, vy: 0.0, bullet: None, tally: Tally::default() })
        };
        let players = [player(0)?, player(1)?];
        let mut game = Self { world, frame: 0, ground, lift, players };
        game.add_coin().map(|()| game)
    }

    pub fn to_bytes(&self) -> bincode::Result<Vec<u8>> {
        bincode::serialize(self)
    }

    pub fn from_bytes(bytes: &[u8]) -> bincode::Result<Self> {
        bincode::deserialize(bytes)
    }

    /// The world sums itself. Speeds and scores are the game's own, so it sums those.
    pub fn checksum(&self) -> u128 {
        let own = bincode::serialize(&(self.frame, &self.players)).expect("they are plain numbers");
        u128::from(self.world.checksum()) << 32 | u128::from(crc32fast::hash(&own))
    }

    pub fn tallies(&self) -> [Tally; 2] {
        self.players.each_ref().map(|player| player.tally)
    }

    /// One sixtieth of a second.
    pub fn step(&mut self, keys: [Keys; 2]) -> Result<()> {
        self.move_lift()?;
        for (index, keys) in keys.into_iter().enumerate() {
            self.move_player(index, keys)?;
            self.move_bullet(index)?;
        }
        self.take_coins()?;
        self.frame += 1;
        if self.frame.is_multiple_of(300) { self.regrow_dirt() } else { Ok(()) }
    }

    fn move_lift(&mut self) -> Result<()> {
        let vy = if self.frame % 240 < 120 { -0.4 } else { 0.4 };
        let shoved = self.world.move_solids(&[self.lift], &[(0.0, vy)])?;
        for (player, start) in self.players.iter_mut().zip(STARTS) {
            player.tally.frames_on_lift += usize::from(shoved.carried().contains(&player.body));
            if shoved.crushed().contains(&player.body) {
                self.world.move_to(player.body, start)?;
            }
        }
        Ok(())
    }

    fn move_player(&mut self, index: usize, keys: Keys) -> Result<()> {
        let (player, run) = (&mut self.players[index], f64::from(keys.run.signum()));
        let jumps = keys.jump && self.world.on_floor(player.body)?;
        let velocity = (run * RUN, if jumps { JUMP } else { player.vy + GRAVITY });
        let moved = self.world.walk(player.body, velocity, Walk::new())?;
        player.vy = moved.deflect(velocity).1;
        if run != 0.0 {
            player.facing = run;
        }
        if keys.fire && player.bullet.is_none() {
            let bullet = Actor::new(Rect::centered(moved.rect().center(), (2, 2)));
            let body = self.world.add_actor(bullet.owner(player.body))?;
            player.bullet = Some((body, 5.5 * player.facing));
        }
        Ok(())
    }

    fn move_bullet(&mut self, index: usize) -> Result<()> {
        let Some((bullet, vx)) = self.players[index].bullet else { return Ok(()) };
        let moved = self.world.move_with(bullet, (vx, 0.0), Response::Stop)?;
        for hit in moved.hits() {
            if hit.body() == Some(self.players[1 - index].body) {
                self.players[1 - index].vy = JUMP / 2.0;
                self.players[index].tally.hits += 1;
            } else if let Some((col, row)) = hit.cell()
                && self.world.tile(self.ground, col, row)? == DIRT
            {
                self.world.set_tile(self.ground, col, row, 0)?;
                self.players[index].tally.tiles_dug += 1;
            }
        }
        if moved.stuck() || !moved.hits().is_empty() {
            self.world.remove(bullet)?;
            self.players[index].bullet = None;
        }
        Ok(())
    }

    fn take_coins(&mut self) -> Result<()> {
        for event in self.world.events() {
            // Both players may reach a coin in one frame.
            if event.kind() == EventKind::Enter && self.world.remove(event.sensor())? {
                self.players[event.actor_tag() as usize].tally.coins += 1;
                self.add_coin()?;
            }
        }
        Ok(())
    }

    fn add_coin(&mut self) -> Result<()> {
        let taken: usize = self.tallies().iter().map(|tally| tally.coins).sum();
        let (x, y) = COIN_PLACES[taken % COIN_PLACES.len()];
        self.world.add_sensor(Sensor::new(Rect::new(x, y, 6.0, 6.0)).collides_with(PLAYERS)).map(drop)
    }

    fn regrow_dirt(&mut self) -> Result<()> {
        for (row, letters) in (0..).zip(MAP) {
            for (col, _) in (0..).zip(letters.bytes()).filter(|&(_, id)| u32::from(id) == DIRT) {
                let cell = Rect::new(f64::from(col) * TILE, f64::from(row) * TILE, TILE, TILE);
                if self.world.query(cell, Filter::new().kinds(&[Kind::Actor]))?.is_empty() {
                    self.world.set_tile(self.ground, col, row, DIRT)?;
                }
            }
        }
        Ok(())
    }
}
