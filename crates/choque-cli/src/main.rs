//! The `choque` program. Each subcommand is a module with its `Args` and a `run`.

mod check;
mod hitbox;
mod level;
mod output;
mod play;
mod png;
mod render;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// Exact, fast 2D collision for sprite and tile games. With no command, plays the orc game.
#[derive(Parser)]
#[command(name = "choque", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play the orc game, on its own field or on a Tiled or LDtk level
    Play(play::Args),
    /// Find the tight box of a sprite, or of each animation in a sheet
    Hitbox(hitbox::Args),
    /// Say what is solid in a Tiled or LDtk level, and by which rule
    Check(check::Args),
    /// Draw a Tiled or LDtk level, with its solids, one-way faces and sensors over it
    Render(render::Args),
}

fn run(cli: Cli) -> Result<()> {
    match cli.command.unwrap_or(Command::Play(cli.play.into())) {
        Command::Play(args) => play::run(&args),
        Command::Hitbox(args) => hitbox::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Render(args) => render::run(&args),
    }
}

/// Clap quotes a bad argument as it stands, so its complaint is taken from an escaped copy.
fn parse() -> Cli {
    Cli::try_parse().unwrap_or_else(|error| {
        let escaped = std::env::args_os().map(|argument| output::escape(argument.display()));
        Cli::try_parse_from(escaped).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    match run(parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::note(format_args!("choque: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
