//! The Python package as its users get it, tried away from the checkout.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::Venv;
use crate::away::{Away, git_url};
use crate::dist;
use crate::shell::{command, root};

const ART: [&str; 2] = ["crates/choque-orc/art", "crates/choque-assets/tests/maps"];
/// What the wheel's program and the Rust one must answer alike. Those that draw write `out.png`.
const COMMAND_LINES: [&str; 11] = [
    "check cave.tmx",
    "check keep.ldtk --one-way plank --json",
    "check cave.tmx --solid Lava",
    "check absent.tmx",
    "render cave.tmx -o out.png",
    "render cave.tmx",
    "hitbox orc.aseprite --each --show out.png",
    "hitbox fir.png wall.png --background none --json",
    "hitbox fir.png --frame 0",
    "hitbox --help",
    "--version",
];

pub(crate) fn wheel() -> Result<()> {
    let (away, venv) = newcomer()?;
    run_without_rust(venv.pip("install").arg(dist::wheel()?), &venv, &away)?;
    try_out(&venv, &away)
}

pub(crate) fn sdist() -> Result<()> {
    build_and_try(dist::sdist()?)
}

pub(crate) fn git() -> Result<()> {
    build_and_try(format!("git+{}", git_url()))
}

fn build_and_try(source: impl AsRef<OsStr>) -> Result<()> {
    let (away, venv) = newcomer()?;
    // pip must neither reuse a wheel nor keep this one, which is not optimised.
    away.run(venv.pip("install --no-cache-dir").arg(source))?;
    try_out(&venv, &away)
}

/// A folder with the manual's first game, some art, and a Python that has nothing installed.
fn newcomer() -> Result<(Away, Venv)> {
    let away = Away::new()?;
    away.write_example("game.py", "docs/python.md", "python")?;
    for folder in ART {
        for entry in fs::read_dir(root().join(folder))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                fs::copy(entry.path(), away.folder.join(entry.file_name()))?;
            }
        }
    }
    let venv = Venv::at(away.folder.join("venv"))?;
    Ok((away, venv))
}

fn try_out(venv: &Venv, away: &Away) -> Result<()> {
    run_without_rust(&mut command(venv.python(), "game.py"), venv, away)?;
    let rust = away.unpack_program()?;
    for line in COMMAND_LINES {
        let (ours, expected) = (answer(&venv.program("choque"), line, away)?, answer(&rust, line, away)?);
        ensure!(
            ours == expected,
            "`choque {line}` differs from the Rust program's: {}, not {}",
            ours.0,
            expected.0
        );
    }
    Ok(())
}

fn run_without_rust(command: &mut Command, venv: &Venv, away: &Away) -> Result<()> {
    away.run(command.env("PATH", venv.python().with_file_name("")))
}

/// What a program prints and exits with, and the picture that it writes.
fn answer(program: &Path, line: &str, away: &Away) -> Result<(String, Option<Vec<u8>>)> {
    let (output, path) =
        (command(program, line).current_dir(&away.folder).output()?, away.folder.join("out.png"));
    let picture = fs::read(&path).ok();
    if picture.is_some() {
        fs::remove_file(path)?;
    }
    // On Windows, the Rust program's usage names its file.
    Ok((format!("{output:?}").replace("choque.exe", "choque"), picture))
}
