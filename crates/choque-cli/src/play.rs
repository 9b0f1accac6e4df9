//! `choque play`.

use std::path::PathBuf;

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Tiled map (.tmx or .json) to play in place of the orc's field
    map: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

/// The flags, which also work with no command before them.
#[derive(clap::Args)]
pub(crate) struct Options {}

impl From<Options> for Args {
    fn from(options: Options) -> Self {
        Self { map: None, options }
    }
}

pub(crate) fn run(_: &Args) -> Result<()> {
    bail!("this build has no game")
}
