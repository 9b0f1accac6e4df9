//! The `choque` program, as a function that its executable and the Python package share. It has no stable API.
//!
//! Each subcommand is a module with its `Args` and a `run`.

mod check;
mod hitbox;
mod level;
mod output;
#[cfg(feature = "play")]
mod play;
mod png;
mod render;

use std::ffi::OsString;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Exact, fast 2D collision for sprite and tile games. With no command, plays the orc game.
#[cfg(feature = "play")]
#[derive(Parser)]
#[command(name = "choque", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

/// Exact, fast 2D collision for sprite and tile games.
#[cfg(not(feature = "play"))]
#[derive(Parser)]
#[command(
    name = "choque",
    version,
    after_help = "The orc game, `choque play`, is in the Rust crate choque-cli."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play the orc game, on its own field or on a Tiled or LDtk level
    #[cfg(feature = "play")]
    Play(play::Args),
    /// Find the tight box of a sprite, or of each animation in a sheet
    Hitbox(hitbox::Args),
    /// Say what is solid in a Tiled or LDtk level, and by which rule
    Check(check::Args),
    /// Draw a Tiled or LDtk level, with its solids, one-way faces and sensors over it
    Render(render::Args),
}

impl Cli {
    /// Clap quotes a bad argument as it stands, so its complaint is taken from an escaped copy.
    fn read(args: &[OsString]) -> Result<Self, clap::Error> {
        Self::try_parse_from(args).map_err(|error| {
            let escaped = args.iter().map(|argument| output::escape(argument.display()));
            Self::try_parse_from(escaped).err().unwrap_or(error)
        })
    }

    fn run(self) -> Result<()> {
        let command = self.command;
        #[cfg(feature = "play")]
        let command = command.unwrap_or(Command::Play(self.play.into()));
        match command {
            #[cfg(feature = "play")]
            Command::Play(args) => play::run(&args),
            Command::Hitbox(args) => hitbox::run(&args),
            Command::Check(args) => check::run(&args),
            Command::Render(args) => render::run(&args),
        }
    }
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
pub fn run(args: &[OsString]) -> u8 {
    match Cli::read(args).map(Cli::run) {
        Ok(Ok(())) => 0,
        Ok(Err(error)) if output::is_closed_pipe(&error) => 0,
        Ok(Err(error)) => {
            output::note(format_args!("choque: {error:#}"));
            1
        }
        // Help and the version come this way too.
        Err(usage) => {
            let _ = usage.print();
            usage.exit_code() as u8
        }
    }
}
