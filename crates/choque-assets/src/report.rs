//! What loading a level found.

use std::fmt::{self, Display};

use crate::error::{printable, quoted};
use crate::rules::Verdict;

/// Which rule made what solid, and what looked wrong. It prints a line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// In the order of the layers.
    pub findings: Vec<Finding>,
    /// Things that did not stop the level from loading, such as a spawn inside a solid. At most 100.
    pub warnings: Vec<String>,
}

/// What one rule made solid in one layer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The layer's name.
    pub layer: String,
    /// The mark that was found, in words: `tile property "collides"`.
    pub rule: String,
    /// Whether these solids block only from the top.
    pub one_way: bool,
    /// How many cells.
    pub tiles: u64,
    /// How many objects.
    pub objects: u64,
}

const MOST_WARNINGS: usize = 100;

impl Report {
    pub(crate) fn finding(&mut self, layer: &str, verdict: &Verdict) -> &mut Finding {
        let mut in_layer =
            self.findings.iter().enumerate().rev().take_while(|(_, finding)| finding.layer == layer);
        let known = in_layer
            .find(|(_, finding)| finding.one_way == verdict.one_way && finding.rule == verdict.reason);
        let index = known.map_or(self.findings.len(), |(index, _)| index);
        if index == self.findings.len() {
            let (layer, rule) = (layer.to_owned(), verdict.reason.clone());
            self.findings.push(Finding { layer, rule, one_way: verdict.one_way, tiles: 0, objects: 0 });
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
        let kind = if self.one_way { "one-way" } else { "solid" };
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
