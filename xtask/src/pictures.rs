//! Redrawing the manual's pictures, by the tests that otherwise check them.

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo};

pub(crate) fn redraw(args: &[String]) -> Result<()> {
    ensure!(args.is_empty(), "`cargo xtask pictures` takes no arguments");
    cargo("test --package choque-cli --test play manual::").env("CHOQUE_REDRAW", "1").run()
}
