//! The game in a macroquad window.

use anyhow::Result;
use macroquad::prelude::*;
use platformer::draw::Painter;
use platformer::{Ending, Game, Keys};

const STEP: f32 = 1.0 / 60.0;
const HELP: &str = "Arrows run and climb   Space jumps   B shows the shapes   R restarts";

fn window() -> Conf {
    Conf { window_title: "platformer".into(), window_width: 1280, window_height: 640, ..Conf::default() }
}

#[macroquad::main(window)]
async fn main() -> Result<()> {
    let (mut game, mut due) = (Game::new()?, 0.0);
    let painter = Painter::new(&game)?;
    let first = painter.paint(&game)?;
    let screen = Texture2D::from_rgba8(first.width() as u16, first.height() as u16, &first);
    screen.set_filter(FilterMode::Nearest);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Game::new()?;
        }
        // Fixed steps make the game the same on every screen.
        due += get_frame_time().min(0.1);
        while due >= STEP {
            game.step(keys())?;
            due -= STEP;
        }

        screen.update_from_bytes(first.width(), first.height(), &painter.paint(&game)?);
        let zoom = (vec2(screen_width(), screen_height()) / screen.size()).min_element();
        let zoomed = DrawTextureParams { dest_size: Some(screen.size() * zoom), ..Default::default() };
        draw_texture_ex(&screen, 0.0, 0.0, WHITE, zoomed);
        if is_key_down(KeyCode::B) {
            draw_shapes(&game, zoom)?;
        }
        draw_text(status(&game), 8.0 * zoom, 12.0 * zoom, 16.0 * zoom, BLACK);
        if game.room == "Hills" {
            draw_text(HELP, 224.0 * zoom, 312.0 * zoom, 12.0 * zoom, WHITE);
        }
        next_frame().await;
    }
    Ok(())
}

fn keys() -> Keys {
    let axis = |less, more| f64::from(is_key_down(more)) - f64::from(is_key_down(less));
    Keys {
        x: axis(KeyCode::Left, KeyCode::Right),
        y: axis(KeyCode::Up, KeyCode::Down),
        jump: is_key_down(KeyCode::Space),
    }
}

fn status(game: &Game) -> String {
    match (game.ending, game.coins.len()) {
        (Some(Ending::Won), _) => "You win! R plays again".into(),
        (Some(Ending::Lost), _) => "Game over. R tries again".into(),
        (None, 0) => format!("Hearts: {}   To the flag!", game.hearts),
        (None, coins) => format!("Hearts: {}   Coins left: {coins}", game.hearts),
    }
}

/// Outlines the room's bodies as the world has them.
fn draw_shapes(game: &Game, zoom: f32) -> Result<()> {
    let view = game.view();
    let on_screen = |&(x, y): &(f64, f64)| dvec2(x - view.x, y - view.y).as_vec2() * zoom;
    for body in game.world.query(view, choque::Filter::new())? {
        for piece in game.world.pieces(body, view)? {
            let points = Vec::from_iter(piece.points().iter().map(on_screen));
            for (from, to) in points.iter().zip(points.iter().cycle().skip(1)) {
                draw_line(from.x, from.y, to.x, to.y, 1.0, MAGENTA);
            }
        }
    }
    Ok(())
}
