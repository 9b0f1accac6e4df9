//! The released commit's files, laid out under `target/` to be built and run against today's code.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::shell::{Run, cargo, command, root};

pub(super) const COMMIT: &str = "f4297ce";
const CRATES: [&str; 4] = ["choque", "choque-assets", "choque-cli", "choque-orc"];

/// One file as it was released.
pub(super) fn read(path: &str) -> Result<String> {
    require_commit()?;
    command("git", &format!("show {COMMIT}:{path}")).read()
}

/// Writes the files, and gives their folder. Those that are already right are left, so cargo rebuilds little.
pub(super) fn check_out() -> Result<PathBuf> {
    require_commit()?;
    let (home, folder) = (root().join("target/compat"), root().join("target/compat/release"));
    fs::create_dir_all(&folder)?;
    // An index of its own keeps git away from the checkout's.
    command("git", &format!("read-tree --reset -u {COMMIT}"))
        .env("GIT_INDEX_FILE", home.join("index"))
        .env("GIT_WORK_TREE", &folder)
        .run()?;
    for name in CRATES {
        copy(&format!("compat/manifests/{name}.toml"), &folder.join(format!("crates/{name}/Cargo.toml")))?;
    }
    // With the same versions, the dependencies that are built already can be used.
    copy("Cargo.lock", &root().join("compat/Cargo.lock"))?;
    // Some tests use other people's maps, if those lie beside the checkout.
    if let Ok(shared) = root().join("../shared").canonicalize() {
        link(&shared, &home.join("shared"))?;
    }
    Ok(folder)
}

/// A cargo command in the workspace that joins the release to today's crates.
pub(super) fn workspace(args: &str) -> Command {
    let mut cargo = cargo(args);
    cargo.current_dir(root().join("compat")).env("CARGO_TARGET_DIR", root().join("target"));
    cargo
}

/// Copies one of today's files. The copy is newly written, so that cargo sees a change.
pub(super) fn copy(from: &str, to: &Path) -> Result<()> {
    let bytes = fs::read(root().join(from)).with_context(|| format!("could not read {from}"))?;
    fs::write(to, bytes).with_context(|| format!("could not write {}", to.display()))
}

pub(super) fn link(folder: &Path, at: &Path) -> Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_dir as symlink;

    if at.is_symlink() {
        // This removes the link, and not what it leads to.
        fs::remove_dir_all(at)?;
    }
    symlink(folder, at).with_context(|| format!("could not link {}", at.display()))
}

fn require_commit() -> Result<()> {
    if command("git", &format!("cat-file -e {COMMIT}^{{commit}}")).read().is_ok() {
        return Ok(());
    }
    let is_shallow = command("git", "rev-parse --is-shallow-repository").read();
    match is_shallow.context("the release is read from git, so this needs git and a clone")?.as_str() {
        "true" => {
            bail!("this clone is shallow, and lacks the release, {COMMIT}; run `git fetch --unshallow`")
        }
        _ => bail!("this repository lacks the release, {COMMIT}; fetch the project's whole history"),
    }
}
