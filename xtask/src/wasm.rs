//! Building a crate as WebAssembly.

use anyhow::Result;

use crate::shell::{Run, cargo, command};
use crate::toolchain::Toolchain;

const TARGET: &str = "wasm32-unknown-unknown";
/// Small functions are inlined and large ones are not, even if marked `#[inline]`. That makes `opt-level = "s"` as
/// small as `"z"`, and keeps most of the speed that `"z"` loses.
const FLAGS: [&str; 3] = [
    "-Ctarget-feature=+simd128",
    "-Cllvm-args=--inline-threshold=20",
    "-Cllvm-args=--inlinehint-threshold=40",
];
/// In order of name, like functions lie side by side, where gzip finds their repeats.
const WASM_OPT: &str = "web/node_modules/binaryen/bin/wasm-opt -O2 --one-caller-inline-max-function-size=0 \
    --reorder-functions-by-name --strip-debug --strip-target-features";

/// Builds a package, and writes the module and its JavaScript into `folder`.
///
/// Each package is built alone, so that it gets none of another's features.
pub(crate) fn build(package: &str, folder: &str) -> Result<()> {
    let line = format!("rustc --crate-type cdylib --profile wasm --target {TARGET} --target-dir target/web");
    let mut build = Toolchain::for_target(TARGET)?.cargo(&line)?;
    // The module is published, so its messages should not name the builder's folders.
    let remap = std::env::var("CARGO_HOME").map(|home| format!("\x1f--remap-path-prefix={home}=cargo"));
    build.env("CARGO_ENCODED_RUSTFLAGS", FLAGS.join("\x1f") + &remap.unwrap_or_default());
    build.args(["-p", package]).run()?;
    let name = package.replace('-', "_");
    let mut bindgen = cargo("run --quiet -p xtask --features bindgen --bin bindgen --");
    bindgen.args([&format!("target/web/{TARGET}/wasm/{name}.wasm"), folder]).run()?;
    let module = format!("{folder}/{name}_bg.wasm");
    command("node", WASM_OPT).args([&module, "--output", &module]).run()
}
