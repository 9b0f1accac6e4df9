//! The game in a macroquad window. Arrows run, space jumps, down drops through the ledge.

use choque::Kind;
use macroquad::prelude::*;
use platformer::{COIN, FLAG, Game, Keys, SCREEN};

const ZOOM: f64 = 2.0;
const STEP: f32 = 1.0 / 60.0;

fn window() -> Conf {
    let [window_width, window_height] = [SCREEN.w, SCREEN.h].map(|side| (side * ZOOM) as i32);
    Conf { window_title: "platformer".into(), window_width, window_height, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> choque::Result<()> {
    let (mut game, mut due) = (Game::new()?, 0.0);
    while !is_key_down(KeyCode::Escape) {
        let held = |key| f64::from(is_key_down(key));
        let run = held(KeyCode::Right) - held(KeyCode::Left);
        // Fixed steps make the game the same on every screen.
        due += get_frame_time().min(0.1);
        while due >= STEP {
            game.step(Keys { run, jump: is_key_down(KeyCode::Space), down: is_key_down(KeyCode::Down) })?;
            due -= STEP;
        }
        draw(&game)?;
        next_frame().await;
    }
    Ok(())
}

fn draw(game: &Game) -> choque::Result<()> {
    clear_background(Color::from_hex(0xCFE8F5));
    for body in game.world.bodies() {
        for piece in game.world.pieces(body, SCREEN)? {
            let colour = Color::from_hex(match (game.world.kind(body)?, game.world.tag(body)?) {
                (_, COIN) => 0xE8A800,
                (_, FLAG) => 0x8E44AD,
                (Kind::Actor, _) if body == game.hero => 0x1F5FBF,
                (Kind::Actor, _) => 0xC0392B,
                _ if body == game.lift => 0x555F6B,
                _ if piece.one_way().is_some() => 0xA9713A,
                _ => 0x4E8A4A,
            });
            let points: Vec<_> =
                piece.points().iter().map(|&(x, y)| dvec2(x, y) * ZOOM).map(|at| at.as_vec2()).collect();
            // Every piece here can be seen whole from its bottom-right corner.
            let hub = points.iter().fold(Vec2::ZERO, |hub, &point| hub.max(point));
            (0..points.len())
                .for_each(|at| draw_triangle(hub, points[at], points[(at + 1) % points.len()], colour));
        }
    }
    let status = if game.won { "You win!".to_owned() } else { format!("Coins left: {}", game.coins_left) };
    draw_text(&status, 12.0, 28.0, 32.0, BLACK);
    Ok(())
}
