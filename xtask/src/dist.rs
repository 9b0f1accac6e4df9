//! The packages that a release would publish. Each function writes one into `dist/`, and gives its path.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::python::Venv;
use crate::shell::{self, Run, cargo, command, emptied, only_file, root};
use crate::{Step, web};

pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
pub(crate) const CRATES: [&str; 4] = ["choque", "choque-assets", "choque-orc", "choque-cli"];
const IS_LINUX: bool = cfg!(target_os = "linux");
/// The oldest glibc that the wheel and the program run on. It is Rust's own oldest, and manylinux2014's.
const GLIBC: &str = "2.17";

#[rustfmt::skip]
pub(crate) const PACKAGES: &[Step] = &[
    ("crates", "the four Rust crates", || crates().map(drop)),
    ("program", "the choque program for this system", || program().map(drop)),
    ("wheel", "the Python package for this system", || wheel().map(drop)),
    ("sdist", "the Python package as source", || sdist().map(drop)),
    ("npm", "the JavaScript package", || npm().map(drop)),
];

pub(crate) fn crates() -> Result<Vec<PathBuf>> {
    // `cargo xtask release crates` builds them.
    cargo("package --quiet --allow-dirty --no-verify --target-dir target").args(crate_flags()).run()?;
    CRATES.iter().map(|name| keep(&root().join(format!("target/package/{name}-{VERSION}.crate")))).collect()
}

/// The flags that pick [`CRATES`] for cargo.
pub(crate) fn crate_flags() -> [String; 4] {
    CRATES.map(|name| format!("--package={name}"))
}

/// An archive of a folder named [`program_folder`], with the program and its licences.
pub(crate) fn program() -> Result<PathBuf> {
    let target = command("rustc", "--print host-tuple").read()?;
    let args = format!("--release --locked -p choque-cli --target-dir target/dist/program --target {target}");
    let mut build = match IS_LINUX {
        true => Venv::for_dist()?.tool("cargo-zigbuild", &format!("zigbuild {args}.{GLIBC}")),
        false => cargo(&format!("build {args}")),
    };
    if cfg!(windows) {
        // Windows comes without Visual C++'s runtime.
        build.env("RUSTFLAGS", "-Ctarget-feature=+crt-static");
    }
    build.env("CARGO_PROFILE_RELEASE_STRIP", "true").run()?;

    let (staging, name) = (staging()?, program_folder());
    let folder = emptied(staging.join(&name))?;
    let program = format!("target/dist/program/{target}/release/choque{EXE_SUFFIX}");
    for file in [&program, "LICENSE-APACHE", "LICENSE-MIT"] {
        copy_into(&folder, &root().join(file))?;
    }
    command("tar", &format!("-czf {name}.tar.gz {name}")).current_dir(&staging).run()?;
    keep(&staging.join(format!("{name}.tar.gz")))
}

pub(crate) fn program_folder() -> String {
    format!("choque-{VERSION}-{OS}-{ARCH}")
}

/// One wheel serves every Python from 3.10. maturin refuses to write it if it needs a newer glibc.
pub(crate) fn wheel() -> Result<PathBuf> {
    let args = "build --locked --strip --target-dir target/dist/wheel";
    let mut build = Venv::for_dist()?.tool("maturin", args);
    if IS_LINUX {
        build.args(["--zig", "--compatibility", &format!("manylinux_{}", GLIBC.replace('.', "_"))]);
    }
    written_by(build.arg("--out"))
}

pub(crate) fn sdist() -> Result<PathBuf> {
    written_by(&mut Venv::for_dist()?.tool("maturin", "sdist --out"))
}

pub(crate) fn npm() -> Result<PathBuf> {
    web::build()?;
    written_by(&mut shell::npm("pack --loglevel=error ./crates/choque-js --pack-destination"))
}

/// Keeps the file that a tool writes into the folder that is its last argument.
fn written_by(tool: &mut Command) -> Result<PathBuf> {
    let staging = staging()?;
    tool.arg(&staging).run()?;
    keep(&only_file(&staging)?)
}

fn staging() -> Result<PathBuf> {
    emptied(root().join("target/dist/staging"))
}

fn keep(package: &Path) -> Result<PathBuf> {
    let kept = copy_into(&root().join("dist"), package)?;
    eprintln!("xtask: wrote {}", kept.display());
    Ok(kept)
}

fn copy_into(folder: &Path, file: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let copy = folder.join(file.file_name().unwrap_or_default());
    fs::copy(file, &copy)?;
    Ok(copy)
}
