//! The Python package as its users get it, tried away from the checkout.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;
use std::process::Output;

use anyhow::{Context, Result, ensure};

use super::{Venv, only_file};
use crate::shell::{Run, cargo, command, root};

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

pub(crate) fn check() -> Result<()> {
    let away = std::env::temp_dir().join(format!("choque-python-{}", std::process::id()));
    fs::create_dir_all(&away)?;
    let outcome = install_and_try(&away);
    fs::remove_dir_all(&away)?;
    outcome
}

fn install_and_try(away: &Path) -> Result<()> {
    write_game_and_art(away)?;
    // With the whole workspace's features, this is the build that `cargo xtask test` makes.
    cargo("build --workspace --bin choque --target-dir target").run()?;

    let from_wheel = Venv::at(away.join("from-wheel"))?;
    from_wheel.pip("wheel --no-deps . --wheel-dir").arg(away.join("wheels")).run()?;
    from_wheel.pip("install").arg(only_file(&away.join("wheels"))?).current_dir(away).run()?;
    try_out(&from_wheel, away)?;

    // This is the last commit. Its dependencies are those that were just built.
    let from_git = Venv::at(away.join("from-git"))?;
    let mut install = from_git.pip("install");
    install.arg(format!("git+file://{}", root().display())).env("CARGO_TARGET_DIR", root().join("target"));
    install.current_dir(away).run()?;
    try_out(&from_git, away)
}

fn write_game_and_art(away: &Path) -> Result<()> {
    let manual = fs::read_to_string(root().join("docs/python.md"))?;
    let game = manual.split("```python").nth(1).and_then(|rest| rest.split("```").next());
    fs::write(away.join("game.py"), game.context("the manual has no first game")?)?;
    for folder in ART {
        for entry in fs::read_dir(root().join(folder))? {
            let entry = entry?;
            if entry.file_type()?.is_file() {
                fs::copy(entry.path(), away.join(entry.file_name()))?;
            }
        }
    }
    Ok(())
}

fn try_out(venv: &Venv, away: &Path) -> Result<()> {
    command(venv.python(), "game.py").current_dir(away).run()?;
    let rust = root().join(format!("target/debug/choque{EXE_SUFFIX}"));
    for line in COMMAND_LINES {
        let (ours, expected) = (answer(&venv.program("choque"), line, away)?, answer(&rust, line, away)?);
        ensure!(
            ours == expected,
            "`choque {line}` differs from the Rust program's: {:?}, not {:?}",
            ours.0,
            expected.0
        );
    }
    Ok(())
}

/// What a program prints and exits with, and the picture that it writes.
fn answer(program: &Path, line: &str, away: &Path) -> Result<(Output, Option<Vec<u8>>)> {
    let (output, path) = (command(program, line).current_dir(away).output()?, away.join("out.png"));
    let picture = fs::read(&path).ok();
    if picture.is_some() {
        fs::remove_file(path)?;
    }
    Ok((output, picture))
}
