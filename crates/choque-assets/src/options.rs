//! The choices in loading a level.

use std::fmt::{self, Display};
use std::path::PathBuf;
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

/// How [`load_level`](crate::load_level) and [`load_world`](crate::load_world) read a map.
///
/// `solid`, `one_way`, `sensors` and `exclude` take the same names. `exclude` wins, then `sensors`, then
/// `one_way`. A sensor that `one_way` names too is a ladder, with a top to stand on. A name that matches nothing is
/// an error.
///
/// | Name | Matches |
/// |---|---|
/// | `Walls` | A layer, object, class or true property; in LDtk also a value, group, tag or entity |
/// | `Shape=1`, `physics.collides` | A property with that value; a true member of a class |
/// | `Ground=1..59`, `Collisions=2` | Those tile ids or IntGrid values of that layer |
/// | `crate?` | The same, but it may match nothing |
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LevelOptions {
    pub(crate) solid: Vec<String>,
    pub(crate) no_solids: bool,
    pub(crate) one_way: Vec<String>,
    /// Each with its layer bits, if they were given.
    pub(crate) sensors: Vec<(String, Option<u32>)>,
    pub(crate) exclude: Vec<String>,
    pub(crate) project: Option<PathBuf>,
    pub(crate) levels: Option<Vec<String>>,
    pub(crate) depth: Option<i32>,
    pub(crate) folder: Option<Vec<String>>,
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

    /// Says what is solid, in place of the usual marks. An empty list means the usual marks.
    pub fn solid(self, names: impl IntoIterator<Item = impl Into<String>>) -> LevelOptions {
        LevelOptions { solid: strings(names), no_solids: false, ..self }
    }

    /// Sets the usual marks aside, for a level that is wanted for its objects alone.
    pub fn no_solids(self) -> LevelOptions {
        LevelOptions { solid: Vec::new(), no_solids: true, ..self }
    }

    /// Says what else is solid, but only from the top.
    pub fn one_way(self, names: impl IntoIterator<Item = impl Into<String>>) -> LevelOptions {
        LevelOptions { one_way: strings(names), ..self }
    }

    /// Adds names whose tiles and objects are sensors. A layer gets a sensor for each name, tagged with it.
    pub fn sensors(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> LevelOptions {
        self.sensors.extend(names.into_iter().map(|name| (name.into(), None)));
        self
    }

    /// Like [`sensors`](Self::sensors), with the layer bits that each name's sensors are on.
    pub fn sensors_with_layers(
        mut self,
        names: impl IntoIterator<Item = (impl Into<String>, u32)>,
    ) -> LevelOptions {
        self.sensors.extend(names.into_iter().map(|(name, layers)| (name.into(), Some(layers))));
        self
    }

    /// Says what gets no body at all.
    pub fn exclude(self, names: impl IntoIterator<Item = impl Into<String>>) -> LevelOptions {
        LevelOptions { exclude: strings(names), ..self }
    }

    /// Names the `.tiled-project` that holds the defaults of the map's classes. Without it, a load from disk
    /// takes the nearest one in the map's folder or above.
    pub fn project(self, path: impl Into<PathBuf>) -> LevelOptions {
        LevelOptions { project: Some(path.into()), ..self }
    }

    /// Picks one of an LDtk project's [`levels`](crate::Level::levels), by its name or its iid. The default is
    /// the first.
    pub fn level(self, name: impl Into<String>) -> LevelOptions {
        self.levels([name])
    }

    /// Picks the levels that [`load_world`](crate::load_world) loads, whatever their depth. The name of one of an
    /// LDtk project's worlds stands for its levels. The default is all of the first world.
    pub fn levels(self, names: impl IntoIterator<Item = impl Into<String>>) -> LevelOptions {
        LevelOptions { levels: Some(strings(names)), ..self }
    }

    /// Picks the depth in an LDtk world whose levels [`load_world`](crate::load_world) loads. The default is 0.
    pub fn depth(self, depth: i32) -> LevelOptions {
        LevelOptions { depth: Some(depth), ..self }
    }

    /// Lists the files beside a `.world` for its patterns, for a binding that reads the disk through a function.
    #[doc(hidden)]
    pub fn folder(self, files: Vec<String>) -> LevelOptions {
        LevelOptions { folder: Some(files), ..self }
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

fn strings(names: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    names.into_iter().map(Into::into).collect()
}
