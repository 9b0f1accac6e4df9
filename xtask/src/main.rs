//! The project's own commands, run as `cargo xtask COMMAND`.
//!
//! A new command or test step is a module and a line in [`COMMANDS`] or [`STEPS`].

mod api;
mod away;
mod bevy;
mod dist;
mod install;
mod pictures;
mod proof;
mod python;
mod release;
mod rust;
mod shell;
mod toolchain;
mod wasm;
mod web;
mod wine;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, bail};

/// A name, a line of help, and a function that takes the remaining arguments.
type Command = (&'static str, &'static str, fn(&[String]) -> Result<()>);
/// A name, a line of help, and a function that installs what the step needs and runs it.
type Step = (&'static str, &'static str, fn() -> Result<()>);

#[rustfmt::skip]
const COMMANDS: &[Command] = &[
    ("test", "run the steps named after it, or all of them", test),
    ("bench", "measure beside the peers: [--quick] [--json] [--chart FILE.svg] [ROW]...", proof::bench),
    ("soak", "run the model test for ten million moves, or as many as given", proof::soak),
    ("aarch64", "run the library's tests on an emulated Arm", proof::aarch64),
    ("dist", "write the packages named after it, or all of them, into dist/", dist),
    ("release", "try what a release must do: the parts named after it, or all of them", release),
    ("api", "rewrite the listings of the public Rust API", api::rewrite),
    ("pictures", "redraw the game's pictures in docs/images", pictures::redraw),
    ("web", "build the npm package and the lesson, and serve it; takes --port N or --build-only", web::serve),
];

#[rustfmt::skip]
const STEPS: &[Step] = &[
    ("lint", "rustfmt and clippy on the workspace", rust::lint),
    ("windows", "that the workspace compiles for Windows", rust::check_windows),
    ("rust", "the Rust tests and the manual's examples", rust::test),
    ("api", "the public Rust API against its listings", api::test),
    ("python", "ruff, mypy and pytest on the Python package", python::test),
    ("web", "prettier, eslint, tsc, the npm package's tests, and the lesson in Chromium", web::test),
    ("lint-extras", "rustfmt and clippy on bench/ and fuzz/", rust::lint_extras),
];

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    match dispatch(&args) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(args: &[String]) -> Result<()> {
    let name = args.first().map_or("help", String::as_str);
    match COMMANDS.iter().find(|command| command.0 == name) {
        Some((_, _, run)) => return run(&args[1..]),
        None if ["help", "--help", "-h"].contains(&name) => println!("{}", usage()),
        None => bail!("there is no command {name:?}\n\n{}", usage()),
    }
    Ok(())
}

fn test(names: &[String]) -> Result<()> {
    run_steps("test", STEPS, names)
}

fn dist(names: &[String]) -> Result<()> {
    run_steps("dist", dist::PACKAGES, names)
}

fn release(names: &[String]) -> Result<()> {
    run_steps("release", release::PARTS, names)
}

fn run_steps(command: &str, steps: &[Step], names: &[String]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| steps.iter().all(|step| step.0 != *name)) {
        bail!("there is no step {unknown:?}\n\n{}", usage());
    }
    let chosen = steps.iter().filter(|step| names.is_empty() || names.iter().any(|name| name == step.0));
    for (name, _, run) in chosen {
        let start = Instant::now();
        run().with_context(|| format!("`cargo xtask {command} {name}` failed"))?;
        eprintln!("xtask: {name} passed in {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn usage() -> String {
    let line = |name: &str, help: &str| format!("\n  {name:<13}{help}");
    let commands: String = COMMANDS.iter().map(|command| line(command.0, command.1)).collect();
    let list = |steps: &[Step]| steps.iter().map(|step| line(step.0, step.1)).collect::<String>();
    let [steps, packages, parts] = [STEPS, dist::PACKAGES, release::PARTS].map(list);
    format!(
        "Usage: cargo xtask COMMAND\n\nCommands:{commands}\n\nTest steps:{steps}\n\n\
         Packages of dist:{packages}\n\nParts of release:{parts}"
    )
}
