//! What loading a level found.

use std::fmt::{self, Display};

use super::classifier::{Decision, Role};
use crate::error::{printable, quoted};

/// Which rule made what solid, and what looked wrong. It prints a line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// In the order of the layers.
    pub findings: Vec<Finding>,
    /// Things that did not stop the level from loading, such as a spawn inside a solid. At most 100.
    pub warnings: Vec<String>,
    /// An LDtk level's values, tags and entities that are neither solid nor named as sensors, each as an option
    /// would name it.
    pub left_out: Vec<String>,
}

/// What one rule made solid, or a sensor, in one layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The layer's name.
    pub layer: String,
    /// The mark that was found, in words: `tile property "collides"`.
    pub rule: String,
    /// Whether these solids block only from the top.
    pub one_way: bool,
    /// Whether these are sensors, and not solids.
    pub sensor: bool,
    /// How many cells.
    pub tiles: u64,
    /// How many objects.
    pub objects: u64,
}

const MOST_WARNINGS: usize = 100;
/// Keeps a layer with a rule for each of its objects from taking quadratic time.
const MOST_RULES_MERGED: usize = 256;

impl Report {
    pub(super) fn finding(&mut self, layer: &str, decision: &Decision) -> &mut Finding {
        let (one_way, sensor) = (decision.is_one_way(), matches!(decision.role, Role::Sensor(_)));
        let rule = &decision.mark.reason;
        let in_layer =
            self.findings.iter().enumerate().rev().take_while(|(_, finding)| finding.layer == layer);
        let known = in_layer
            .take(MOST_RULES_MERGED)
            .find(|(_, found)| (found.one_way, found.sensor, &found.rule) == (one_way, sensor, rule));
        let index = known.map_or(self.findings.len(), |(index, _)| index);
        if index == self.findings.len() {
            let (layer, rule) = (layer.to_owned(), rule.clone());
            self.findings.push(Finding { layer, rule, one_way, sensor, tiles: 0, objects: 0 });
        }
        &mut self.findings[index]
    }

    pub(crate) fn warn(&mut self, warning: String) {
        let warning = printable(&warning);
        if self.warnings.len() < MOST_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, noun) = if self.objects > 0 { (self.objects, "object") } else { (self.tiles, "tile") };
        let plural = if count == 1 { "" } else { "s" };
        let kind = match (self.sensor, self.one_way) {
            (true, _) => "sensor",
            (_, true) => "one-way",
            _ => "solid",
        };
        f.write_str(&printable(&format!(
            "layer {}: {count} {kind} {noun}{plural}, by {}",
            quoted(&self.layer),
            self.rule
        )))
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let warnings = self.warnings.iter().map(|warning| format!("warning: {warning}"));
        f.write_str(
            &self.findings.iter().map(Finding::to_string).chain(warnings).collect::<Vec<_>>().join("\n"),
        )
    }
}
