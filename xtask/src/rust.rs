//! The test steps for the Rust code.

use std::path::Path;

use anyhow::Result;

use crate::install::{self, Need};
use crate::shell::{Run, cargo, root};
use crate::toolchain::Toolchain;

pub(crate) const WINDOWS: &str = "x86_64-pc-windows-msvc";

/// A display, a keyboard for it, and the libraries that a window loads as it opens.
const WINDOW: &[Need] = &[
    Need::Program("Xvfb", "xvfb"),
    Need::Program("xdotool", "xdotool"),
    Need::Package("libx11-xcb1"),
    Need::Package("libxcursor1"),
    Need::Package("libxi6"),
    Need::Package("libxkbcommon-x11-0"),
];

/// What drawn maps and hitboxes are compared with: Tiled's own renderer, and Pillow.
const TILED: &[Need] = &[Need::Program("tmxrasterizer", "tiled"), Need::Package("python3-pil")];

/// Leaves out the tests that need [`TILED`], which can be installed only on Linux.
pub(crate) const WITHOUT_TILED: [&str; 5] =
    ["--", "--skip=_tiled_draws_", "--skip=place_maps_as_tiled", "--skip=tmxrasterizer", "--skip=pillow"];

pub(crate) fn lint() -> Result<()> {
    lint_workspace(root())
}

/// The workspaces that are kept apart, so that their heavy dependencies stay out of the main one.
pub(crate) fn lint_extras() -> Result<()> {
    ["bench", "fuzz"].into_iter().try_for_each(|name| lint_workspace(&root().join(name)))
}

/// Nothing is linked or run, so this needs only Windows' standard library.
pub(crate) fn check_windows() -> Result<()> {
    let check = format!("check --workspace --target {WINDOWS} --target-dir target/windows");
    Toolchain::for_target(WINDOWS)?.cargo(&check)?.env("PYO3_NO_PYTHON", "1").run()
}

pub(crate) fn test() -> Result<()> {
    let mut test = cargo("test --workspace --no-fail-fast");
    if cfg!(target_os = "linux") {
        install::system(&[WINDOW, TILED].concat())?;
    } else {
        test.args(WITHOUT_TILED);
    }
    test.run()
}

fn install_linters() -> Result<()> {
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")
}

fn lint_workspace(folder: &Path) -> Result<()> {
    install_linters()?;
    cargo("fmt --all --check").current_dir(folder).run()?;
    // The workspaces share their checked dependencies. Nothing is linked, so libFuzzer need not be built.
    cargo("clippy --workspace --all-targets --all-features")
        .arg("--target-dir")
        .arg(root().join("target"))
        .args(["--", "-D", "warnings"])
        .env("CUSTOM_LIBFUZZER_PATH", "unused/libFuzzer.a")
        .current_dir(folder)
        .run()
}
