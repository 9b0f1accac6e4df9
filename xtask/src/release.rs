//! What a release must be able to do, tried as a user would, away from the checkout.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, command, root};
use crate::toolchain::Toolchain;
use crate::{Step, bevy, python, web};

const CRATES: &str = "-p choque -p choque-assets -p choque-orc -p choque-cli";

#[rustfmt::skip]
pub(crate) const PARTS: &[Step] = &[
    ("rust", "packaging, installing from git, and the oldest Rust", rust),
    ("python", "the Python package, installed from a wheel and from git", python::release::check),
    ("web", "the npm package in Vite 6, 7 and 8, and it and the lesson in Firefox", web::test_setups),
    ("bevy", "rustfmt, clippy and the tests of bevy_choque and its example", bevy::check),
];

fn rust() -> Result<()> {
    cargo(&format!("package {CRATES}")).run()?;
    let away = std::env::temp_dir().join(format!("choque-release-{}", std::process::id()));
    fs::create_dir_all(away.join("src"))?;
    let outcome = build_readme_example(&away).and_then(|()| install_and_play(&away));
    fs::remove_dir_all(&away)?;
    outcome?;
    let oldest = Toolchain::of_version(env!("CARGO_PKG_RUST_VERSION"))?;
    oldest.cargo(&format!("check --target-dir target/oldest {CRATES}"))?.run()?;
    oldest.cargo("test --target-dir target/oldest -p choque --tests")?.run()
}

fn build_readme_example(folder: &Path) -> Result<()> {
    let readme = fs::read_to_string(root().join("README.md"))?;
    let example = readme.split("```rust").nth(1).and_then(|rest| rest.split("```").next());
    fs::write(folder.join("src/main.rs"), example.context("the README has no Rust example")?)?;
    fs::write(folder.join("Cargo.toml"), "[package]\nname = \"newcomer\"\nedition = \"2024\"\n")?;
    cargo("add choque --path").arg(root().join("crates/choque")).current_dir(folder).run()?;
    cargo("run --quiet").current_dir(folder).run()
}

fn install_and_play(folder: &Path) -> Result<()> {
    let url = format!("file://{}", root().display());
    cargo("install --locked choque-cli --git")
        .arg(url)
        .arg("--root")
        .arg(folder)
        .current_dir(folder)
        .run()?;
    let mut play = command(folder.join("bin/choque"), "--hitbox tile --frames 81 --trace --keys");
    let trace = play.arg("L1 D49").current_dir(folder).read()?;
    ensure!(trace.ends_with(r#""hits":["wall"]}"#), "the installed program's orc missed the wall");
    Ok(())
}
