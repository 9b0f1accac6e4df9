//! The rows of the bindings, which a script in each language measures.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::Settings;
use crate::report::Measurement;

pub fn python(settings: &Settings) -> Result<Vec<Measurement>> {
    let python =
        settings.python.as_ref().context("these rows need --python, which `cargo xtask bench` gives")?;
    rows(settings, python, "python/run.py")
}

pub fn javascript(settings: &Settings) -> Result<Vec<Measurement>> {
    rows(settings, "node", "js/run.js")
}

fn rows(settings: &Settings, program: &str, script: &str) -> Result<Vec<Measurement>> {
    let mut command = Command::new(program);
    command.arg(format!("{}/{script}", env!("CARGO_MANIFEST_DIR"))).args(settings.quick.then_some("--quick"));
    let output = command.stderr(Stdio::inherit()).output().with_context(|| format!("running {program}"))?;
    ensure!(output.status.success(), "{script} failed");
    let lines = String::from_utf8(output.stdout)?;
    lines.lines().map(|line| parse(line).with_context(|| format!("{script} printed {line:?}"))).collect()
}

fn parse(line: &str) -> Option<Measurement> {
    let fields: Value = serde_json::from_str(line).ok()?;
    let (text, number) = (|key: &str| fields[key].as_str(), |key: &str| fields[key].as_f64());
    let times = [number("ours_ns")?, number("peer_ns")?];
    Some(Measurement::new(text("row")?, text("scene")?, text("peer")?, times, number("target")?))
}
