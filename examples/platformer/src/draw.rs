//! Paints the game into a picture, which needs no display.

use anyhow::{Context, Result};
use choque::Rect;
use image::{Rgba, RgbaImage, imageops};

use crate::{ART, Game};

/// The side of a sprite.
const SIDE: u32 = 16;
// Places in the row of sprites. The hero, a beetle and a coin have two frames each.
const HERO: u32 = 0;
const CLIMBER: u32 = 2;
const BEETLE: u32 = 3;
const COIN: u32 = 5;
const CRATE: u32 = 7;
const LIFT: u32 = 8;
const FLAG: u32 = 9;

pub struct Painter {
    backdrop: RgbaImage,
    sprites: RgbaImage,
}

impl Painter {
    pub fn new(game: &Game) -> Result<Self> {
        let view = game.world.bounds().context("the level has no bounds")?;
        let size = (view.w as u32, view.h as u32);
        let sky = Rgba(game.scenery.background().unwrap_or_default());
        let mut backdrop = RgbaImage::from_pixel(size.0, size.1, sky);
        game.scenery.draw(view, &mut backdrop, size);
        Ok(Self { backdrop, sprites: image::open(format!("{ART}/sprites.png"))?.into_rgba8() })
    }

    pub fn paint(&self, game: &Game) -> Result<RgbaImage> {
        let (mut picture, world) = (self.backdrop.clone(), &game.world);
        let mut put = |sprite, rect, facing| self.put(&mut picture, sprite, rect, facing);
        // Legs keep time with the distance walked.
        let stride = |along: f64| (along / 6.0) as u32 % 2;

        put(FLAG, world.rect(game.flag)?, 1.0);
        put(CRATE, world.rect(game.cargo.body)?, 1.0);
        let lift = world.rect(game.lift.body)?;
        for x in (0..lift.w as u32).step_by(SIDE as usize) {
            put(LIFT, Rect { x: lift.x + f64::from(x), w: SIDE.into(), ..lift }, 1.0);
        }
        for &coin in &game.coins {
            put(COIN + u32::from(game.time % 48 >= 36), world.rect(coin)?, 1.0);
        }
        for beetle in &game.beetles {
            let rect = world.rect(beetle.body)?;
            put(BEETLE + stride(2.0 * rect.x), rect, beetle.facing);
        }
        let hero = world.rect(game.hero.body)?;
        if game.climbing {
            put(CLIMBER, hero, if stride(hero.y) == 0 { 1.0 } else { -1.0 });
        } else {
            put(HERO + stride(hero.x), hero, game.hero.facing);
        }
        Ok(picture)
    }

    /// Stands a sprite on the middle of a box's bottom edge. The art faces right.
    fn put(&self, picture: &mut RgbaImage, sprite: u32, rect: Rect, facing: f64) {
        let mut sprite = imageops::crop_imm(&self.sprites, sprite * SIDE, 0, SIDE, SIDE).to_image();
        if facing < 0.0 {
            imageops::flip_horizontal_in_place(&mut sprite);
        }
        let (x, y) = (rect.x + (rect.w - f64::from(SIDE)) / 2.0, rect.bottom() - f64::from(SIDE));
        imageops::overlay(picture, &sprite, x.round() as i64, y.round() as i64);
    }
}
