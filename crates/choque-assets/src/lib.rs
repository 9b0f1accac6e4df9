//! Turns files into [`choque`]'s shapes: a Tiled or LDtk level, or a whole map of them, into a world, a picture or a sheet into masks and hitboxes.
//!
//! ```
//! use choque_assets::{LevelOptions, load_level};
//!
//! let mut level = load_level("tests/maps/cave.tmx", &LevelOptions::new())?;
//! let hero = level.world.add_actor(level.start((12.0, 12.0)).expect("the cave has room"))?;
//! let fall = level.world.move_by(hero, (0.0, 500.0))?;
//! assert_eq!(level.name(fall.hits()[0].tag()), Some("Ground"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Two features are on by default. `draw` adds `Scenery`, which draws a map's layers. `formats` adds GIF,
//! BMP, JPEG, WebP and animated PNG to the still PNG that is always read.

mod affine;
mod animation;
mod aseprite;
mod atlas;
mod budget;
mod decode;
mod error;
mod files;
mod json;
mod ldtk;
mod level;
mod limits;
mod load;
mod map;
mod options;
mod picture;
mod property;
#[cfg(feature = "draw")]
mod scenery;
mod sheet;
mod source;
mod text;
mod tiled;

pub use error::{Error, Result};
pub use level::{Finding, Ids, Layer, Layout, Level, Object, Report, Tile, WorldMap};
pub use load::{
    load_level, load_level_async, load_level_with, load_world, load_world_async, load_world_with,
};
pub use options::{Hitbox, LevelOptions};
pub use picture::{Picture, load_hitbox, load_mask};
pub use property::Property;
#[cfg(feature = "draw")]
pub use scenery::Scenery;
pub use sheet::{Frame, Sheet, SheetOptions, load_sheet, load_sheet_async, load_sheet_with};

/// The manual's page on levels takes its examples from this crate's test maps.
#[cfg(all(doctest, feature = "draw"))]
#[doc = include_str!("../../../docs/levels.md")]
struct LevelsPage;
