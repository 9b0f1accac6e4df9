//! The flags that say how a level is read, which `check`, `render` and `play` share.

use std::path::PathBuf;

use choque_assets::LevelOptions;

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
    /// Which level of an LDtk project to read [default: the first]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl Flags {
    pub(crate) fn apply(&self, options: LevelOptions) -> LevelOptions {
        let options = if self.no_solid { options.no_solids() } else { options.solid(&self.solid) };
        let options = options.one_way(&self.one_way).sensors(&self.sensors).exclude(&self.exclude);
        let options = self.project.iter().fold(options, LevelOptions::project);
        self.level.iter().fold(options, LevelOptions::level)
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
            ("--level", self.level.is_some()),
        ];
        flags.into_iter().find(|flag| flag.1).map(|flag| flag.0)
    }
}
