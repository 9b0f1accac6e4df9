//! The choices in loading a level.

use std::fmt::{self, Display};
use std::str::FromStr;

use crate::error::{printable, quoted};

/// The shape of a tile that has no collision shapes of its own. It parses from and prints as its name in
/// lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Hitbox {
    /// The whole tile.
    #[default]
    Tile,
    /// The box around its opaque pixels.
    Tight,
    /// Its opaque pixels.
    Pixel,
}

impl Display for Hitbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Hitbox::Tile => "tile",
            Hitbox::Tight => "tight",
            Hitbox::Pixel => "pixel",
        })
    }
}

impl FromStr for Hitbox {
    type Err = String;

    fn from_str(text: &str) -> Result<Hitbox, String> {
        let found =
            [Hitbox::Tile, Hitbox::Tight, Hitbox::Pixel].into_iter().find(|mode| mode.to_string() == text);
        found.ok_or_else(|| {
            printable(&format!("hitbox is {}, but must be tile, tight or pixel", quoted(text)))
        })
    }
}

/// How [`load_level`](crate::load_level) reads a map.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LevelOptions {
    pub(crate) solid: Vec<String>,
    pub(crate) hitbox: Hitbox,
    pub(crate) bounds: bool,
    #[cfg(feature = "draw")]
    pub(crate) scenery: bool,
}

impl LevelOptions {
    /// Solids by the usual marks, whole tiles, and no bounds.
    pub fn new() -> LevelOptions {
        LevelOptions::default()
    }

    /// Says what is solid, in place of the usual marks. Each entry is a layer's name, an object's name, a class
    /// or a true property, and one that matches nothing is an error. An empty list means the usual marks.
    pub fn solid(self, names: impl IntoIterator<Item = impl Into<String>>) -> LevelOptions {
        LevelOptions { solid: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Picks the shape of tiles that have none of their own. All but [`Hitbox::Tile`] open their pictures.
    pub fn hitbox(self, hitbox: Hitbox) -> LevelOptions {
        LevelOptions { hitbox, ..self }
    }

    /// Whether the map's edges are the world's bounds.
    pub fn bounds(self, bounds: bool) -> LevelOptions {
        LevelOptions { bounds, ..self }
    }

    /// Whether to open the map's pictures and fill [`Level::scenery`](crate::Level::scenery).
    #[cfg(feature = "draw")]
    pub fn scenery(self, scenery: bool) -> LevelOptions {
        LevelOptions { scenery, ..self }
    }
}
