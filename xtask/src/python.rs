//! Building, checking and testing the Python package.

pub(crate) mod release;

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::install::{self, Need};
use crate::shell::{Run, command, emptied, only_file, root};

/// A virtual environment.
pub(crate) struct Venv {
    folder: PathBuf,
}

impl Venv {
    /// Makes it if it is missing, from the interpreter in `$PYTHON` or else the usual one.
    fn at(folder: PathBuf) -> Result<Self> {
        let venv = Self { folder };
        if venv.module("pip --version").read().is_err() {
            let usual = if cfg!(windows) { "python" } else { "python3" };
            let base = std::env::var_os("PYTHON").unwrap_or_else(|| usual.into());
            if command(&base, "-m ensurepip --version").read().is_err() {
                install::system(&[Need::Program(usual, "python3"), Need::Package("python3-venv")])?;
            }
            command(&base, "-m venv --clear").arg(&venv.folder).run()?;
        }
        Ok(venv)
    }

    /// One under `target/python`.
    fn with(name: &str, requirements: &str) -> Result<Self> {
        let venv = Self::at(root().join("target/python").join(name))?;
        venv.pip("install --requirement").arg(requirements).run().map(|()| venv)
    }

    pub(crate) fn for_tests() -> Result<Self> {
        Self::with("test", "python/requirements.txt")
    }

    pub(crate) fn for_dist() -> Result<Self> {
        Self::with("dist", "python/requirements-dist.txt")
    }

    /// One of its programs, which can find Zig in it.
    pub(crate) fn tool(&self, name: &str, args: &str) -> Command {
        let mut tool = command(self.program(name), args);
        tool.env("CARGO_ZIGBUILD_PYTHON_PATH", self.python());
        tool
    }

    fn program(&self, name: &str) -> PathBuf {
        self.folder.join(if cfg!(windows) { format!("Scripts/{name}.exe") } else { format!("bin/{name}") })
    }

    fn python(&self) -> PathBuf {
        self.program("python")
    }

    pub(crate) fn pip(&self, args: &str) -> Command {
        self.module(&format!("pip --quiet --disable-pip-version-check {args}"))
    }

    fn module(&self, args: &str) -> Command {
        command(self.python(), &format!("-m {args}"))
    }

    /// Builds the wheel under a cargo profile, and installs it.
    fn install_wheel(&self, profile: &str) -> Result<()> {
        let wheels = emptied(self.folder.join("wheels"))?;
        let mut build = self.module("maturin build --quiet --profile");
        build.arg(profile).arg("--interpreter").arg(self.python()).arg("--out").arg(&wheels).run()?;
        self.pip("install --force-reinstall --no-deps").arg(only_file(&wheels)?).run()
    }
}

/// The wheel is a debug build, which is quick to make and checks for overflow.
pub(crate) fn test() -> Result<()> {
    let venv = Venv::for_tests()?;
    venv.module("ruff format --check --quiet").run()?;
    venv.module("ruff check --quiet").run()?;
    venv.module("mypy python/choque python/tests/typed_game.py examples/python bench/python").run()?;
    venv.install_wheel("dev")?;
    let allowlist = root().join("python/stubtest-allowlist.txt");
    venv.module("mypy.stubtest choque --allowlist").arg(allowlist).current_dir(&venv.folder).run()?;
    venv.module("pytest --quiet").run()
}

/// An interpreter that has the debug wheel and what the tests need.
pub(crate) fn for_tests() -> Result<PathBuf> {
    let venv = Venv::for_tests()?;
    venv.install_wheel("dev").map(|()| venv.python())
}

/// An interpreter that has the release wheel and the peers of `bench/python/run.py`.
pub(crate) fn for_benchmarks() -> Result<PathBuf> {
    let venv = Venv::with("bench", "bench/python/requirements.txt")?;
    venv.install_wheel("wheel").map(|()| venv.python())
}
