//! The orc game for the lesson's page, which gives it a clock, keys and a canvas.

use choque_orc::{Direction, FRAMES_PER_SECOND, Game, Hitbox, Step};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

/// The orc on its own field.
#[wasm_bindgen]
pub struct OrcGame(Game);

/// How a frame ended.
#[wasm_bindgen(getter_with_clone)]
pub struct Frame {
    /// The left edge of the orc's picture.
    pub x: f64,
    /// The top edge of the orc's picture.
    pub y: f64,
    /// The names of what blocked the orc, and of what it overlaps as a ghost.
    pub hits: Vec<String>,
    /// Whether it overlaps a solid.
    pub overlapping: bool,
}

impl From<Step> for Frame {
    fn from(Step { x, y, hits, overlapping, .. }: Step) -> Self {
        Self { x, y, hits, overlapping }
    }
}

#[wasm_bindgen]
impl OrcGame {
    /// A new game, with whole tiles as hitboxes.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self(Game::new(Hitbox::Tile)?))
    }

    /// How often to call [`step`](Self::step).
    #[wasm_bindgen(js_name = framesPerSecond)]
    pub fn frames_per_second() -> u32 {
        FRAMES_PER_SECOND
    }

    /// Turns the orc `left`, `right`, `up` or `down`.
    pub fn press(&mut self, name: &str) -> Result<(), JsError> {
        let directions = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];
        let direction = directions.into_iter().find(|direction| direction.name() == name);
        self.0.press(direction.ok_or_else(|| JsError::new(&format!("{name:?} is no direction")))?);
        Ok(())
    }

    /// Plays one frame.
    pub fn step(&mut self) -> Result<Frame, JsError> {
        Ok(self.0.step()?.into())
    }

    /// Judges the orc's place afresh, and plays no frame.
    pub fn look(&mut self) -> Result<Frame, JsError> {
        Ok(self.0.look()?.into())
    }

    /// The width of a frame.
    pub fn width(&self) -> u32 {
        self.0.size().0
    }

    /// The frame's pixels, for an `ImageData`.
    pub fn draw(&self) -> Result<Clamped<Vec<u8>>, JsError> {
        Ok(Clamped(self.0.draw()?.rgba().to_vec()))
    }

    /// Sets the page's switches. `hitbox` is `tile`, `tight` or `pixel`.
    pub fn configure(&mut self, ghost: bool, hitbox: &str, boxes: bool) -> Result<(), JsError> {
        let hitbox = hitbox.parse().map_err(|problem: String| JsError::new(&problem))?;
        if hitbox != self.0.hitbox() {
            self.0.set_hitbox(hitbox)?;
        }
        self.0.set_boxes(boxes);
        Ok(self.0.set_ghost(ghost)?)
    }
}
