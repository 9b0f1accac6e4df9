//! Running the released tests of each language against today's code.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use super::exempt::Exemptions;
use super::released;
use crate::shell::{Run, cargo, command, root};
use crate::{python, rust, web};

fn prepare(part: &str) -> Result<(PathBuf, Exemptions)> {
    let (exempt, folder) = (Exemptions::of(part)?, released::check_out()?);
    exempt.give_files(&folder)?;
    Ok((folder, exempt))
}

pub(super) fn rust() -> Result<()> {
    let (_, exempt) = prepare("rust")?;
    rust::install_test_tools()?;
    // With the whole workspace's features, this is the build that `cargo xtask test` makes.
    cargo("build --workspace --bin choque --target-dir target").run()?;
    let test = |args: &str| {
        let mut test = released::workspace(&format!("test --test * --no-fail-fast {args}"));
        test.env("CARGO_BIN_EXE_choque", root().join(format!("target/debug/choque{EXE_SUFFIX}")));
        test
    };
    test("--no-run").run()?;
    let list = test("-- --list").read()?;
    exempt.check(|name| list.lines().filter(|line| line.strip_suffix(": test") == Some(name)).count())?;
    test("-- --quiet --exact").args(exempt.skipped().flat_map(|name| ["--skip", name])).run()
}

pub(super) fn python() -> Result<()> {
    let (folder, exempt) = prepare("python")?;
    let interpreter = python::for_tests()?;
    let pytest = || {
        let mut pytest = command(&interpreter, "-m pytest --quiet");
        pytest.current_dir(&folder);
        pytest
    };
    // pytest deselects by prefix. The cases of one function, which follow it in brackets, count as one test.
    let list = pytest().arg("--collect-only").read()?;
    exempt.check(|name| {
        let matches = list.lines().filter(|line| line.starts_with(name));
        matches.map(|line| line.split('[').next()).collect::<BTreeSet<_>>().len()
    })?;
    pytest().args(exempt.skipped().flat_map(|name| ["--deselect", name])).run()
}

pub(super) fn js() -> Result<()> {
    let (folder, exempt) = prepare("js")?;
    web::build()?;
    let package = folder.join("crates/choque-js");
    released::link(&root().join("crates/choque-js/dist"), &package.join("dist"))?;
    let mut files =
        fs::read_dir(package.join("test"))?.map(|file| Ok(file?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.to_string_lossy().ends_with(".test.js"));
    let node = |reporter: &str, pattern: String| {
        let mut node = command("node", &format!("--test --test-concurrency=2 --test-reporter={reporter}"));
        node.arg(format!("--test-name-pattern={pattern}")).args(&files);
        node
    };
    // Node can't list tests, so the exempt ones are run to see that they exist. They may well fail.
    let report = String::from_utf8(node("tap", format!("^{}", any_of(exempt.tests()))).output()?.stdout)?;
    exempt
        .check(|name| report.lines().filter(|line| line.strip_prefix("# Subtest: ") == Some(name)).count())?;
    // Newer Nodes also run a test whose parent matches, and the parent of all is called `<root>`.
    node("spec", format!("^(?!{})", any_of(exempt.skipped().chain(["<root>"])))).run()
}

/// A regular expression for the rest of a text that is one of these names.
fn any_of<'a>(names: impl Iterator<Item = &'a str>) -> String {
    let escape = |c: char| if c.is_ascii_punctuation() { format!("\\{c}") } else { c.to_string() };
    let names: Vec<String> = names.map(|name| name.chars().map(escape).collect()).collect();
    format!("(?:{})$", names.join("|"))
}
