//! Paints the room that the hero is in into a picture, which needs no display.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use choque::Rect;
use image::{Rgba, RgbaImage, imageops};

use crate::{ART, FLIPPED, Game, Saw};

/// The side of a sprite.
const SIDE: u32 = 16;
// Places in the row of sprites. The hero, a beetle and a coin have two frames each, and a belt four.
const HERO: u32 = 0;
const CLIMBER: u32 = 2;
const BEETLE: u32 = 3;
const COIN: u32 = 5;
const CRATE: u32 = 7;
const LIFT: u32 = 8;
const FLAG: u32 = 9;
const BELT: u32 = 10;
const IRON: Rgba<u8> = Rgba([125, 135, 153, 255]);

pub struct Painter {
    /// By the room's name.
    backdrops: BTreeMap<String, RgbaImage>,
    sprites: RgbaImage,
    blade: RgbaImage,
}

impl Painter {
    pub fn new(game: &Game) -> Result<Self> {
        let mut backdrops = BTreeMap::new();
        for room in game.map.iter() {
            let scenery = room.scenery.as_ref().context("a room has no art")?;
            let size = (room.size.0 as u32, room.size.1 as u32);
            let mut backdrop =
                RgbaImage::from_pixel(size.0, size.1, Rgba(scenery.background().unwrap_or_default()));
            scenery.draw(room.rect(), &mut backdrop, size);
            backdrops.insert(room.name.clone(), backdrop);
        }
        let open = |name| image::open(format!("{ART}/{name}.png")).map(|image| image.into_rgba8());
        Ok(Self { backdrops, sprites: open("sprites")?, blade: open("saw")? })
    }

    pub fn paint(&self, game: &Game) -> Result<RgbaImage> {
        let picture = self.backdrops[&game.room].clone();
        let mut canvas =
            Canvas { picture, sprites: &self.sprites, view: game.view(), is_flipped: game.room == FLIPPED };
        let world = &game.world;
        // Legs keep time with the distance walked.
        let stride = |along: f64| (along / 6.0).rem_euclid(2.0) as u32;

        canvas.put(FLAG, world.rect(game.flag)?, 1.0);
        canvas.put(CRATE, world.rect(game.cargo.body)?, 1.0);
        canvas.repeat(LIFT, world.rect(game.lift.body)?, 1.0);
        for (&belt, speed) in &game.belts {
            let frame = (f64::from(game.time) * speed.abs() / 2.0) as u32 % 4;
            canvas.repeat(BELT + frame, world.rect(belt)?, *speed);
        }
        for &Saw { body, hub } in &game.saws {
            canvas.saw(&self.blade, hub, world.rect(body)?.center(), f64::from(game.time) * 0.2);
        }
        for &coin in &game.coins {
            canvas.put(COIN + u32::from(game.time % 48 >= 36), world.rect(coin)?, 1.0);
        }
        for beetle in &game.beetles {
            let rect = world.rect(beetle.body)?;
            canvas.put(BEETLE + stride(2.0 * rect.x), rect, beetle.facing);
        }
        let hero = world.rect(game.hero.body)?;
        if game.climbing {
            canvas.put(CLIMBER, hero, if stride(hero.y) == 0 { 1.0 } else { -1.0 });
        } else {
            canvas.put(HERO + stride(hero.x), hero, game.hero.facing);
        }
        Ok(canvas.picture)
    }
}

/// A picture of one room, drawn on in the world's pixels.
struct Canvas<'a> {
    picture: RgbaImage,
    sprites: &'a RgbaImage,
    view: Rect,
    is_flipped: bool,
}

impl Canvas<'_> {
    fn center(&mut self, image: &RgbaImage, (x, y): (f64, f64)) {
        let place = |at: f64, length: u32| (at - f64::from(length) / 2.0).round() as i64;
        let (x, y) = (place(x - self.view.x, image.width()), place(y - self.view.y, image.height()));
        imageops::overlay(&mut self.picture, image, x, y);
    }

    /// Stands a sprite on the middle of the side of a box that is down. The art faces right.
    fn put(&mut self, sprite: u32, rect: Rect, facing: f64) {
        let mut sprite = imageops::crop_imm(self.sprites, sprite * SIDE, 0, SIDE, SIDE).to_image();
        if facing < 0.0 {
            imageops::flip_horizontal_in_place(&mut sprite);
        }
        if self.is_flipped {
            imageops::flip_vertical_in_place(&mut sprite);
        }
        let half = f64::from(SIDE) / 2.0;
        self.center(
            &sprite,
            (rect.center().0, if self.is_flipped { rect.y + half } else { rect.bottom() - half }),
        );
    }

    fn repeat(&mut self, sprite: u32, rect: Rect, facing: f64) {
        for x in (0..rect.w as u32).step_by(SIDE as usize) {
            self.put(sprite, Rect { x: rect.x + f64::from(x), w: SIDE.into(), ..rect }, facing);
        }
    }

    fn saw(&mut self, blade: &RgbaImage, hub: (f64, f64), end: (f64, f64), radians: f64) {
        for share in (0..32).map(|link| f64::from(link) / 32.0) {
            let link = (hub.0 + share * (end.0 - hub.0), hub.1 + share * (end.1 - hub.1));
            let side = if share == 0.0 { 8 } else { 3 };
            self.center(&RgbaImage::from_pixel(side, side, IRON), link);
        }
        let ((sin, cos), middle) = (radians.sin_cos(), f64::from(blade.width() - 1) / 2.0);
        let turned = RgbaImage::from_fn(blade.width(), blade.height(), |x, y| {
            let (x, y) = (f64::from(x) - middle, f64::from(y) - middle);
            let [x, y] = [cos * x + sin * y, cos * y - sin * x].map(|at| (at + middle).round() as u32);
            blade.get_pixel_checked(x, y).copied().unwrap_or(Rgba([0; 4]))
        });
        self.center(&turned, end);
    }
}
