//! Building a crate as WebAssembly.

use anyhow::Result;

use crate::shell::{Run, cargo};
use crate::toolchain::Toolchain;

const TARGET: &str = "wasm32-unknown-unknown";

/// Builds a package, and writes the module and its JavaScript into `folder`.
///
/// Each package is built alone, so that it gets none of another's features.
pub(crate) fn build(package: &str, folder: &str) -> Result<()> {
    let line = format!("build --profile wasm --target {TARGET} --target-dir target/web -p {package}");
    let mut build = Toolchain::for_target(TARGET)?.cargo(&line)?;
    // The module is published, so its messages should not name the builder's folders.
    let remap = std::env::var("CARGO_HOME").map(|home| format!("\x1f--remap-path-prefix={home}=cargo"));
    build
        .env("CARGO_ENCODED_RUSTFLAGS", format!("-Ctarget-feature=+simd128{}", remap.unwrap_or_default()))
        .run()?;
    let module = format!("target/web/{TARGET}/wasm/{}.wasm", package.replace('-', "_"));
    cargo("run --quiet -p xtask --features bindgen --bin bindgen").args([&module, folder]).run()
}
