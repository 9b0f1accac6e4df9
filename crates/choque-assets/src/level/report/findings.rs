//! What loading a level found.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::error::{printable, quoted};
use crate::level::decide::Decision;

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

impl Finding {
    pub(super) fn new(layer: &str, Decision { role, by }: Decision<'_>, tiles: u64, objects: u64) -> Finding {
        let (layer, rule) = (layer.to_owned(), by.reason.clone());
        Finding { layer, rule, one_way: role.is_one_way(), sensor: role.is_sensor(), tiles, objects }
    }

    /// Adds up those of one layer's name, rule and kind, in the place of the first.
    pub(super) fn merged(findings: impl Iterator<Item = Finding>) -> Vec<Finding> {
        let (mut merged, mut places) = (Vec::<Finding>::new(), BTreeMap::new());
        for found in findings {
            let key =
                (found.layer.clone(), found.rule.clone(), found.one_way, found.sensor, found.objects > 0);
            let place = *places.entry(key).or_insert(merged.len());
            match merged.get_mut(place) {
                Some(sum) => {
                    (sum.tiles, sum.objects) = (sum.tiles + found.tiles, sum.objects + found.objects)
                }
                None => merged.push(found),
            }
        }
        merged
    }
}

impl Report {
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
