//! Building a crate as WebAssembly.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::install::on_path;
use crate::shell::{Run, cargo, command, root};

const TARGET: &str = "wasm32-unknown-unknown";
/// The compiler and the standard library must be of one version.
const CONDA_PACKAGES: &str = "rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0";

/// A Rust that can build for [`TARGET`].
pub(crate) enum Toolchain {
    Own,
    Conda(PathBuf),
}

impl Toolchain {
    /// The Rust that runs xtask, with the target added by rustup if need be; failing that, conda-forge's.
    pub(crate) fn install() -> Result<Self> {
        let prefix = root().join("target/wasm-toolchain");
        let conda_rustc = prefix.join("bin/rustc");
        if has_target(Path::new("rustc")) {
            return Ok(Self::Own);
        }
        if !has_target(&conda_rustc) {
            if command("rustup", "target add").arg(TARGET).run().is_ok() && has_target(Path::new("rustc")) {
                return Ok(Self::Own);
            }
            let advice = format!("Rust's {TARGET} target is missing: install it, rustup or micromamba");
            ensure!(on_path("micromamba"), advice);
            let create =
                format!("create --yes --quiet --override-channels -c conda-forge {CONDA_PACKAGES} -p");
            command("micromamba", &create).arg(&prefix).run().context(advice)?;
        }
        Ok(Self::Conda(prefix))
    }

    /// Builds a package, and writes the module and its JavaScript into `folder`.
    ///
    /// Each package is built alone, so that it gets none of another's features.
    pub(crate) fn build(&self, package: &str, folder: &str) -> Result<()> {
        let line = format!("build --profile wasm --target {TARGET} --target-dir target/web -p {package}");
        self.cargo(&line)?.env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-feature=+simd128").run()?;
        let module = format!("target/web/{TARGET}/wasm/{}.wasm", package.replace('-', "_"));
        cargo("run --quiet -p xtask --features bindgen --bin bindgen").args([&module, folder]).run()
    }

    fn cargo(&self, args: &str) -> Result<Command> {
        let Self::Conda(prefix) = self else { return Ok(cargo(args)) };
        let (bin, path) = (prefix.join("bin"), std::env::var_os("PATH").unwrap_or_default());
        let mut cargo = command(bin.join("cargo"), args);
        cargo.env("RUSTC", bin.join("rustc"));
        // rustup points this at its own compiler's libraries.
        cargo.env_remove("LD_LIBRARY_PATH");
        cargo.env("PATH", std::env::join_paths([bin].into_iter().chain(std::env::split_paths(&path)))?);
        Ok(cargo)
    }
}

fn has_target(rustc: &Path) -> bool {
    let folder = command(rustc, "--print target-libdir --target").arg(TARGET).read();
    folder.is_ok_and(|folder| Path::new(&folder).is_dir())
}
