//! Measurements and checks that take too long for `cargo xtask test`.

use anyhow::{Context, Result};

use crate::install::{self, Need};
use crate::shell::{Run, aside, cargo};
use crate::toolchain::Toolchain;
use crate::{python, web};

pub(crate) fn bench(args: &[String]) -> Result<()> {
    let mut bench = cargo("run --quiet --release --manifest-path bench/Cargo.toml --");
    let is_row = |arg: &&String| arg.starts_with(char::is_alphabetic) && !arg.ends_with(".svg");
    let rows: Vec<_> = args.iter().filter(is_row).collect();
    let needs = |prefix: &str| rows.is_empty() || rows.iter().any(|row| row.starts_with(prefix));
    if needs("py") {
        bench.arg("--python").arg(aside(python::for_benchmarks)?);
    }
    if needs("js") {
        aside(web::for_benchmarks)?;
    }
    bench.args(args).run()
}

/// The model test and the twins of the fast paths, for many moves, optimised but with overflow checks.
pub(crate) fn soak(args: &[String]) -> Result<()> {
    let moves = args.first().map_or(Ok(10_000_000), |moves| moves.parse::<u64>());
    let moves = moves.context("usage: cargo xtask soak [MOVES]")?;
    cargo("test --profile soak -p choque --lib --test model --test world --test sight --no-fail-fast")
        .env("CHOQUE_MOVES", moves.to_string())
        .env("CHOQUE_WORLDS", (moves / 5_000).max(100).to_string())
        .run()
}

/// The library's tests, the recorded game among them, on an emulated 64-bit Arm.
pub(crate) fn aarch64(_: &[String]) -> Result<()> {
    const TARGET: &str = "aarch64-unknown-linux-gnu";
    install::system(&[
        Need::Program("qemu-aarch64", "qemu-user"),
        Need::Program("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"),
        Need::Package("libc6-dev-arm64-cross"),
    ])?;
    Toolchain::for_target(TARGET)?
        .cargo(&format!(
            "test -p choque --features parallel --tests --target {TARGET} --target-dir target/arm"
        ))?
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", "qemu-aarch64 -L /usr/aarch64-linux-gnu")
        .run()
}
