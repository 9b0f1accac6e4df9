//! Installing the tools that a step needs, where they are missing.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, command, root};

/// Something from the system, and the Debian package that provides it.
#[derive(Clone, Copy)]
pub(crate) enum Need {
    /// A program on the `PATH`, then its package.
    Program(&'static str, &'static str),
    /// A package without a program, such as a shared library. It is checked only where `dpkg` exists.
    Package(&'static str),
}

impl Need {
    fn package(self) -> &'static str {
        let (Self::Program(_, package) | Self::Package(package)) = self;
        package
    }

    fn is_met(self) -> bool {
        match self {
            Self::Program(program, _) => on_path(program),
            Self::Package(package) => !on_path("dpkg-query") || is_installed(package),
        }
    }
}

/// Installs what is missing through `apt-get`, or says what to install where there is none.
pub(crate) fn system(needs: &[Need]) -> Result<()> {
    let missing: Vec<_> = needs.iter().filter(|need| !need.is_met()).map(|need| need.package()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let advice = format!("install what Debian calls {}, then run this again", missing.join(", "));
    ensure!(on_path("apt-get"), "tools are missing, and there is no apt-get to fetch them: {advice}");
    // One unreachable source fails the update, though the others may still have the packages.
    if let Err(error) = apt_get("update").run() {
        eprintln!("xtask: {error:#}; trying the package lists as they are");
    }
    apt_get("install --yes --no-install-recommends").args(&missing).run().context(advice)
}

/// A browser of this name, unless `variable` gives the path of one.
pub(crate) fn browser(variable: &str, program: &'static str) -> Result<()> {
    if std::env::var_os(variable).is_some() {
        return Ok(());
    }
    system(&[Need::Program(program, program)])
        .with_context(|| format!("{program} was not found; {variable} may name the path of such a browser"))
}

/// The folder of an environment from conda-forge, which is made with these arguments if it is missing.
pub(crate) fn conda(name: &str, args: &str) -> Result<PathBuf> {
    if !has_conda(name) {
        ensure!(on_path("micromamba"), "{name} comes from conda-forge: install micromamba");
        let create = format!("create --yes --quiet --override-channels -c conda-forge {args} -p");
        command("micromamba", &create).arg(conda_prefix(name)).run()?;
    }
    Ok(conda_prefix(name))
}

pub(crate) fn has_conda(name: &str) -> bool {
    // An install that was cut short leaves this empty.
    conda_prefix(name).join("conda-meta/history").metadata().is_ok_and(|history| history.len() > 0)
}

fn conda_prefix(name: &str) -> PathBuf {
    root().join("target/toolchains").join(name)
}

/// Adds a cargo subcommand such as `clippy` from the rustup component of the given name.
pub(crate) fn rust_component(subcommand: &str, component: &str) -> Result<()> {
    if cargo(subcommand).arg("--version").read().is_ok() {
        return Ok(());
    }
    let added = command("rustup", "component add").arg(component).run();
    added.with_context(|| format!("`cargo {subcommand}` is missing: install Rust's {component}"))
}

/// Whether a program of this name can be started.
fn on_path(program: &str) -> bool {
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    let path = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&path).any(|folder| folder.join(&file).is_file())
}

fn is_installed(package: &str) -> bool {
    let status = command("dpkg-query", "--show --showformat=${db:Status-Status}").arg(package).read();
    status.is_ok_and(|status| status.starts_with("installed"))
}

fn apt_get(args: &str) -> Command {
    let line = format!("DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300 {args}");
    let is_root = command("id", "-u").read().is_ok_and(|id| id == "0");
    if is_root { command("env", &line) } else { command("sudo", &format!("env {line}")) }
}
