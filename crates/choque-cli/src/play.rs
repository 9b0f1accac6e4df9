//! `choque play`: the game in a window, or with none for a given number of frames.

mod movie;
mod palette;
mod session;
mod window;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use choque_assets::{Hitbox, Level, LevelOptions, load_world};
use choque_orc::{Error, Game, Keys};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use crate::level::Flags;
use crate::output;
use movie::Movie;
use session::Session;

/// The walk that shows the game where there is no display: into the wall, round it, and into the fir.
const TOUR: &str = "L49 D94 L158 U208 L228 D262 R282 U310 R360";
/// How long a scripted walk goes on after its last key.
const FRAMES_AFTER_KEYS: u64 = 90;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A Tiled map (TMX or JSON) or .world, or an LDtk project to play in place of the orc's field
    map: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

// These also work with no command before them.
#[derive(clap::Args)]
pub(crate) struct Options {
    /// Collide by whole tiles, by the boxes around the drawings, or by their pixels (H cycles) [default: tight]
    #[arg(long, value_name = "MODE", value_parser = hitbox_parser())]
    hitbox: Option<Hitbox>,
    /// Walk through things, and print "Kollision" on each frame that ends in an overlap
    #[arg(long)]
    ghost: bool,
    /// Add N walkers (at most 100000) that bounce off the map and light up where they overlap
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=100_000))]
    crowd: Option<u32>,
    /// Draw the collision boxes (B toggles)
    #[arg(long)]
    boxes: bool,
    #[command(flatten)]
    flags: Flags,
    /// Press arrow keys by script: "L1 D49" is left before frame 1 and down before frame 49
    #[arg(long)]
    keys: Option<Keys>,
    /// Play N frames at full speed, with no window
    #[arg(long, value_name = "N")]
    frames: Option<u32>,
    /// Print a line of JSON for each frame, and nothing else, on stdout
    #[arg(long)]
    trace: bool,
    /// Record the game as a GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
}

impl From<Options> for Args {
    fn from(options: Options) -> Self {
        Self { map: None, options }
    }
}

/// The files that the map was read from.
type Inputs = Rc<RefCell<Vec<PathBuf>>>;

fn hitbox_parser() -> impl TypedValueParser<Value = Hitbox> {
    PossibleValuesParser::new(["tile", "tight", "pixel"]).try_map(|name| name.parse::<Hitbox>())
}

pub(crate) fn run(Args { map, options }: &Args) -> Result<()> {
    ensure!(
        options.frames != Some(0) || options.gif.is_none(),
        "a GIF needs a frame; give --frames 1 or more"
    );
    let inputs = Inputs::default();
    let game = start(map.as_deref(), options, &inputs)?;
    options.gif.iter().try_for_each(|gif| output::check_target(gif, "gif", &inputs.take()))?;
    let mut session = Session::new(game, options.keys.clone().unwrap_or_default(), options.trace);
    let gif = options.gif.as_deref();
    if let Some(frames) = options.frames {
        recording(gif, &mut session, |session, movie| session.play(frames.into(), movie))?;
    } else if let Some(display) = window::display() {
        recording(gif, &mut session, |session, movie| window::play(display, session, movie))?;
    } else {
        play_without_display(&mut session, options)?;
    }
    if let Some(walkers) = options.crowd {
        output::note(format_args!("{walkers} walkers: {}", session.collision_cost()));
    }
    Ok(())
}

fn start(map: Option<&Path>, options: &Options, inputs: &Inputs) -> Result<Game> {
    let mut game = match map {
        Some(map) => open(map, options, inputs)?,
        None => {
            if let Some(flag) = options.flags.first_given() {
                bail!("{flag} needs a map, as in: choque play level.tmx --solid Walls");
            }
            Game::new(options.hitbox.unwrap_or(Hitbox::Tight))?
        }
    };
    if let Some(walkers @ 1..) = options.crowd {
        let place = map.unwrap_or("the field".as_ref()).display();
        game = game.with_crowd(walkers as usize).with_context(|| format!("{place} can hold no crowd"))?;
    }
    if options.ghost {
        game.set_ghost(true)?;
    }
    game.set_boxes(options.boxes);
    Ok(game)
}

fn open(map: &Path, options: &Options, inputs: &Inputs) -> Result<Game> {
    let game = match load(map, &options.flags, options.hitbox.unwrap_or(Hitbox::Tight), inputs) {
        // Whole tiles need no pictures, so a map that lacks some still plays.
        Err(error) if options.hitbox.is_none() => {
            let game = load(map, &options.flags, Hitbox::Tile, inputs)?;
            output::note(format_args!("warning: playing with --hitbox tile, since tight fails: {error:#}"));
            game
        }
        loaded => loaded?,
    };
    for warning in game.warnings() {
        output::note(format_args!("warning: {warning}"));
    }
    if game.ghost() {
        output::note(
            "warning: all of the map is solid, so the orc is a ghost; pick other solids with --solid",
        );
    }
    if game.zoom() > 1.0 {
        output::note(format_args!(
            "The orc is shrunk to 1/{} of its size and speed, to fit this map.",
            game.zoom()
        ));
    }
    Ok(game)
}

fn load(map: &Path, flags: &Flags, hitbox: Hitbox, inputs: &Inputs) -> Result<Game> {
    let (path, flags, inputs) = (map.to_owned(), flags.clone(), inputs.clone());
    let read = move |options: LevelOptions| {
        let level =
            if flags.world { whole_world(&path, &flags.apply(options)) } else { flags.load(&path, options) };
        level.inspect(|level| inputs.borrow_mut().extend(level.files.clone()))
    };
    match output::while_busy("loading the map", || Game::on_map(read, hitbox)) {
        // The reader's errors name their file already.
        Err(Error::Map(error)) => Err(error.into()),
        started => started.with_context(|| map.display().to_string()),
    }
}

/// With no spawn, the orc starts in the first level, since the world's centre may be in none.
fn whole_world(path: &Path, options: &LevelOptions) -> choque_assets::Result<Level> {
    let mut map = load_world(path, options)?;
    map.spawn = map.spawn.or(map.start_level().map(Level::rect));
    Ok(map.into_level())
}

/// Runs `play`, with a movie for it to fill if there is a file to write.
fn recording(
    gif: Option<&Path>,
    session: &mut Session,
    play: impl FnOnce(&mut Session, Option<&mut Movie<'_>>) -> Result<()>,
) -> Result<()> {
    let Some(path) = gif else { return play(session, None) };
    session.outlive_stdout();
    output::write_file(path, |file| {
        let mut movie = Movie::new(file, session.game.size())?;
        play(session, Some(&mut movie))?;
        movie.finish()
    })
}

fn play_without_display(session: &mut Session, options: &Options) -> Result<()> {
    if options.keys.is_none() {
        session.keys = TOUR.parse()?;
    }
    let frames = session.keys.last_frame().unwrap_or(0) + FRAMES_AFTER_KEYS;
    let path = options.gif.clone().unwrap_or_else(unused_gif_name);
    recording(Some(&path), session, |session, movie| session.play(frames, movie))?;
    output::note(format_args!(
        "There is no display, so the orc took a scripted walk into {}.",
        path.display()
    ));
    Ok(())
}

/// Nobody asked for this file, so it replaces none.
fn unused_gif_name() -> PathBuf {
    let numbered = (2..).map(|number| PathBuf::from(format!("choque-{number}.gif")));
    let mut names = std::iter::once("choque.gif".into()).chain(numbered);
    names.find(|name| name.symlink_metadata().is_err()).expect("the names never run out")
}
