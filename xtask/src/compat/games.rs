//! Running the program in `compat/games`.

use anyhow::Result;

use super::released::{self, workspace};
use crate::rust;
use crate::shell::Run;

/// It is linted here because it builds only once the release is checked out.
pub(super) fn play() -> Result<()> {
    released::check_out()?;
    rust::install_linters()?;
    workspace("fmt --check --package choque-games").run()?;
    workspace("clippy --package choque-games --all-targets --no-deps -- -D warnings").run()?;
    workspace("test --quiet --bin choque-games").run()?;
    workspace("run --quiet --bin choque-games").run()
}
