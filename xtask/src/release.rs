//! What a release must be able to do. Each package is written by `dist`, and tried as a user would.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::away::{Away, git_url};
use crate::dist::{self, CRATES, VERSION};
use crate::shell::{self, Run, cargo, command, root};
use crate::toolchain::Toolchain;
use crate::{Step, bevy, install, python, web, wine};

#[rustfmt::skip]
pub(crate) const PARTS: &[Step] = &[
    ("workflows", "actionlint on the GitHub workflows", workflows),
    ("crates", "the first game in a new crate, and `cargo install`, from the packed crates", crates),
    ("program", "the orc game, from the program's archive", program),
    ("wheel", "the first game and the program's commands, from the wheel and with no Rust", python::release::wheel),
    ("sdist", "the same from the sdist", python::release::sdist),
    ("npm", "the first game in Chromium, from the npm tarball", npm),
    ("git", "`pip install` and `cargo install` of the last commit", git),
    ("oldest", "the crates and the library's tests on the oldest Rust", oldest),
    ("web", "the npm package in Vite 6, 7 and 8, and it and the lesson in Firefox", web::test_setups),
    ("bevy", "rustfmt, clippy and the tests of bevy_choque and its example", bevy::check),
    ("windows", "the Rust and Python tests, built for Windows and run under Wine", wine::test),
];

fn workflows() -> Result<()> {
    // actionlint gives the workflows' scripts to shellcheck.
    let tools = install::conda("actionlint", "actionlint shellcheck")?;
    command("micromamba", "run -p").arg(tools).arg("actionlint").run()
}

fn crates() -> Result<()> {
    let away = Away::new()?;
    dist::crates()?.iter().try_for_each(|package| away.unpack(package))?;
    // The unpacked crates stand in for the registry's.
    let patches = CRATES.map(|name| format!("{name}.path = '{name}-{VERSION}'\n")).concat();
    away.write(".cargo/config.toml", &format!("[patch.crates-io]\n{patches}"))?;

    let manifest =
        format!("package = {{ name = 'game', edition = '2024' }}\ndependencies.choque = '{VERSION}'");
    away.write("game/Cargo.toml", &manifest)?;
    for page in ["README.md", "docs/rust.md"] {
        away.write_example("game/src/main.rs", page, "rust")?;
        away.run(&mut cargo("run --quiet --release --manifest-path game/Cargo.toml"))?;
    }
    away.run(&mut cargo(&format!("install --quiet --root . --path choque-cli-{VERSION}")))?;
    play(&away.folder.join("bin/choque"), &away)
}

fn program() -> Result<()> {
    let away = Away::new()?;
    play(&away.unpack_program()?, &away)
}

fn npm() -> Result<()> {
    install::browser("CHROMIUM", "chromium")?;
    let away = Away::new()?;
    away.write("package.json", "{}")?;
    away.run(shell::npm("install --offline --no-audit --no-fund").arg(dist::npm()?))?;
    away.run(command("node", "").arg(root().join("web/test/first-game.js")))
}

fn git() -> Result<()> {
    python::release::git()?;
    let away = Away::new()?;
    away.run(cargo("install --quiet --locked --root . choque-cli --git").arg(git_url()))?;
    play(&away.folder.join("bin/choque"), &away)
}

fn oldest() -> Result<()> {
    let oldest = Toolchain::of_version(env!("CARGO_PKG_RUST_VERSION"))?;
    oldest.cargo("check --target-dir target/oldest")?.args(dist::crate_flags()).run()?;
    oldest.cargo("test --target-dir target/oldest -p choque --tests")?.run()
}

fn play(program: &Path, away: &Away) -> Result<()> {
    let mut play = command(program, "--hitbox tile --frames 81 --trace --keys");
    let trace = play.arg("L1 D49").current_dir(&away.folder).read()?;
    ensure!(trace.ends_with(r#""hits":["wall"]}"#), "the installed program's orc missed the wall");
    Ok(())
}
