//! The API listings may only grow: what a released program names must still be there, and ask no more of it.

mod brackets;
mod python;
mod rust;
mod typescript;

use std::fs;

use anyhow::{Context, Result, ensure};

use super::released::{self, COMMIT};
use crate::shell::root;

/// Gives what is in the first listing, and is gone from the second or has changed by more than growth.
type Comparison = fn(&str, &str) -> Vec<String>;

const LISTINGS: [(&str, Comparison); 4] = [
    ("crates/choque/api.txt", rust::lost),
    ("crates/choque-assets/api.txt", rust::lost),
    ("python/tests/api.txt", python::lost),
    ("crates/choque-js/api.txt", typescript::lost),
];

pub(super) fn check() -> Result<()> {
    let mut report = String::new();
    for (path, lost) in LISTINGS {
        let today = fs::read_to_string(root().join(path)).context(path)?;
        report.extend(lost(&released::read(path)?, &today).iter().map(|item| format!("\n{path}: {item}")));
    }
    ensure!(report.is_empty(), "these items of {COMMIT} are gone, or changed by more than growth:{report}");
    Ok(())
}

fn lost_lines(old: &str, new: &str, grows: fn(&str, &str) -> bool) -> Vec<String> {
    old.lines().filter(|old| !new.lines().any(|new| grows(old, new))).map(str::to_owned).collect()
}
