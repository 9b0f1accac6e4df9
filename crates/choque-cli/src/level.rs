//! The flags that say how a level is read, which `check`, `render` and `play` share.

use std::path::{Path, PathBuf};

use choque_assets::{Level, LevelOptions, Result, WorldMap, load_level, load_world};

#[derive(Clone, clap::Args)]
pub(crate) struct Flags {
    /// A layer, object, class, property or value that is solid, in place of the usual marks; may be repeated
    ///
    /// Here and in --one-way, --sensors and --exclude, a NAME may also be Property=value, or Layer=1..59 for
    /// tile ids. With a final ? it may match nothing.
    #[arg(long, value_name = "NAME")]
    solid: Vec<String>,
    /// Set the usual marks aside, so that nothing is solid
    #[arg(long, conflicts_with = "solid")]
    no_solid: bool,
    /// What else is solid, but only from the top; may be repeated
    #[arg(long, value_name = "NAME")]
    one_way: Vec<String>,
    /// What is a sensor, and not solid; may be repeated
    #[arg(long, value_name = "NAME")]
    sensors: Vec<String>,
    /// What gets no body at all; may be repeated
    #[arg(long, value_name = "NAME")]
    exclude: Vec<String>,
    /// The .tiled-project with the defaults of the map's classes [default: the nearest one]
    #[arg(long, value_name = "FILE")]
    project: Option<PathBuf>,
    /// Which level of an LDtk project to read [default: the first]; with --world, may be repeated
    #[arg(long, value_name = "NAME")]
    level: Vec<String>,
    /// Read all the levels of an LDtk world, or the maps of a Tiled .world, each in its place
    #[arg(long)]
    pub(crate) world: bool,
    /// Which depth of an LDtk world to read [default: 0]
    #[arg(long, value_name = "N", requires = "world", allow_negative_numbers = true)]
    depth: Option<i32>,
}

impl Flags {
    /// A world is made into one large level.
    pub(crate) fn load(&self, path: &Path, options: LevelOptions) -> Result<Level> {
        let options = self.apply(options);
        if self.world {
            load_world(path, &options).map(WorldMap::into_level)
        } else {
            load_level(path, &options)
        }
    }

    pub(crate) fn apply(&self, options: LevelOptions) -> LevelOptions {
        let options = if self.no_solid { options.no_solids() } else { options.solid(&self.solid) };
        let options = options.one_way(&self.one_way).sensors(&self.sensors).exclude(&self.exclude);
        let options = self.project.iter().fold(options, LevelOptions::project);
        let options = self.depth.into_iter().fold(options, LevelOptions::depth);
        if self.level.is_empty() { options } else { options.levels(&self.level) }
    }

    /// The first flag that was given.
    #[cfg(feature = "play")]
    pub(crate) fn first_given(&self) -> Option<&'static str> {
        let flags = [
            ("--solid", !self.solid.is_empty()),
            ("--no-solid", self.no_solid),
            ("--one-way", !self.one_way.is_empty()),
            ("--sensors", !self.sensors.is_empty()),
            ("--exclude", !self.exclude.is_empty()),
            ("--project", self.project.is_some()),
            ("--level", !self.level.is_empty()),
            ("--world", self.world),
        ];
        flags.into_iter().find(|flag| flag.1).map(|flag| flag.0)
    }
}
