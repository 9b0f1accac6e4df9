//! Rusts other than the one that runs xtask: from rustup where it can, and otherwise from conda-forge.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::install::{self, has_conda};
use crate::shell::{Run, cargo, command};

/// conda-forge's compiler and standard library must be of one version.
const CONDA_VERSION: &str = "1.96.0";

pub(crate) enum Toolchain {
    Own,
    Rustup(String),
    Conda(PathBuf),
}

impl Toolchain {
    /// A Rust that can build for `target`.
    pub(crate) fn for_target(target: &str) -> Result<Self> {
        let has_target = || {
            let folder = command("rustc", "--print target-libdir --target").arg(target).read();
            folder.is_ok_and(|folder| Path::new(&folder).is_dir())
        };
        let add = || command("rustup", "target add").arg(target).run().is_ok();
        if has_target() || (!has_conda(target) && add() && has_target()) {
            return Ok(Self::Own);
        }
        Self::conda(target, &format!("rust={CONDA_VERSION} rust-std-{target}={CONDA_VERSION}"))
    }

    pub(crate) fn of_version(version: &str) -> Result<Self> {
        let add = || command("rustup", "toolchain install --profile minimal").arg(version).run().is_ok();
        if !has_conda(version) && add() {
            return Ok(Self::Rustup(version.to_owned()));
        }
        Self::conda(version, &format!("rust={version}"))
    }

    fn conda(name: &str, packages: &str) -> Result<Self> {
        let prefix = install::conda(name, packages);
        prefix.map(Self::Conda).with_context(|| format!("Rust for {name} is missing: install it, or rustup"))
    }

    pub(crate) fn cargo(&self, args: &str) -> Result<Command> {
        let prefix = match self {
            Self::Own => return Ok(cargo(args)),
            Self::Rustup(version) => return Ok(command("rustup", &format!("run {version} cargo {args}"))),
            Self::Conda(prefix) => prefix,
        };
        let (bin, path) = (prefix.join("bin"), std::env::var_os("PATH").unwrap_or_default());
        let mut cargo = command(bin.join("cargo"), args);
        cargo.env("RUSTC", bin.join("rustc"));
        // rustup points this at its own compiler's libraries.
        cargo.env_remove("LD_LIBRARY_PATH");
        cargo.env("PATH", std::env::join_paths([bin].into_iter().chain(std::env::split_paths(&path)))?);
        Ok(cargo)
    }
}
