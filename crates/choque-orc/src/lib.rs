//! The orc game: its rules, its art, and drawing into a pixel buffer.
//!
//! It has no window, files or clock, so the `choque` program and the browser run the same game.
//! This crate serves those two only, and any release may change it.
//!
//! ```
//! use choque_orc::{Direction, Game, Hitbox};
//!
//! let mut game = Game::new(Hitbox::Tile)?;
//! game.press(Direction::Right);
//! let step = game.step()?; // call this `FRAMES_PER_SECOND` times a second
//! assert_eq!((step.x, step.y), (258.0, 0.0));
//! assert_eq!(game.draw()?.rgba().len(), 320 * 320 * 4);
//! # Ok::<(), choque_orc::Error>(())
//! ```

mod art;
mod boxes;
mod canvas;
mod crowd;
mod direction;
mod error;
mod game;
mod keys;
mod orc;
mod place;
mod view;

pub use canvas::Canvas;
pub use choque_assets::Hitbox;
pub use direction::Direction;
pub use error::{Error, Result};
pub use game::{FRAMES_PER_SECOND, Game, Step};
pub use keys::Keys;

/// The manual's page on hitboxes takes its examples from this crate's art.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/hitboxes.md")]
struct HitboxesPage;
