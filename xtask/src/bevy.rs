//! The checks of `bevy_choque`, which take too long for `cargo xtask test`.

use anyhow::Result;

use crate::install;
use crate::shell::{Run, cargo, root};

/// Bevy's renderer is only checked, since the tests play with no window.
pub(crate) fn check() -> Result<()> {
    install::rust_component("fmt", "rustfmt")?;
    install::rust_component("clippy", "clippy")?;
    [
        "fmt -p bevy_choque -p meadow --check",
        "clippy --workspace --all-targets --all-features -- -D warnings",
        "test --workspace --features gizmos --no-fail-fast",
    ]
    .into_iter()
    .try_for_each(|args| cargo(args).current_dir(root().join("bevy")).run())
}
