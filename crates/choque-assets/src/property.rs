//! Custom properties, as Tiled stores them on layers, tiles and objects, and LDtk on entities.

use std::collections::BTreeMap;

use crate::text::{as_whole, finite, whole};

pub(crate) type Properties = BTreeMap<String, Property>;

/// The value of a custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Property {
    /// A `bool`.
    Bool(bool),
    /// An `int`.
    Int(i64),
    /// A `float`.
    Float(f64),
    /// A `string`, a `color` or a `file`, as written. Also a value that does not fit its stated type.
    Text(String),
    /// The id of another object, or 0 for none.
    Object(u32),
    /// The members of a `class`; without Tiled's project, only those that differ from its defaults. Also
    /// LDtk's points, tiles and references to entities.
    Class(BTreeMap<String, Property>),
    /// The items of a `list`.
    List(Vec<Property>),
    /// A field that was left empty in LDtk.
    Null,
}

impl Property {
    /// A plain value of the type that Tiled calls `kind`.
    pub(crate) fn parse(kind: &str, text: &str) -> Property {
        let number = if text.is_empty() { "0" } else { text.trim() };
        let parsed = match kind {
            "bool" => truth(number).map(Property::Bool),
            "int" => number.parse().ok().or_else(|| as_whole(finite(number)?)).map(Property::Int),
            "float" => finite(number).map(Property::Float),
            "object" => whole(number).map(Property::Object),
            _ => None,
        };
        parsed.unwrap_or_else(|| Property::Text(text.to_owned()))
    }

    /// Whether this says yes or no. An empty string says yes: old maps mark things by a bare name.
    pub(crate) fn truth(&self) -> Option<bool> {
        match self {
            Property::Bool(value) => Some(*value),
            Property::Int(0) | Property::Float(0.0) => Some(false),
            Property::Int(1) | Property::Float(1.0) => Some(true),
            Property::Text(text) if text.is_empty() => Some(true),
            Property::Text(text) => truth(text),
            _ => None,
        }
    }
}

/// What a byte of a name is charged, since names are split into words many times.
pub(crate) const LETTER_COST: usize = 32;

/// What a copy of these properties is charged, which also pays for comparing their names.
pub(crate) fn cost(properties: &Properties) -> usize {
    fn of(value: &Property) -> usize {
        256 + match value {
            Property::Text(text) => 2 * text.len(),
            Property::Class(members) => cost(members),
            Property::List(items) => items.iter().map(of).sum(),
            _ => 0,
        }
    }
    properties.iter().map(|(name, value)| LETTER_COST * name.len() + of(value)).sum()
}

pub(crate) fn truth(text: &str) -> Option<bool> {
    let is = |digit: &str, word: &str| text.trim() == digit || text.trim().eq_ignore_ascii_case(word);
    if is("1", "true") { Some(true) } else { is("0", "false").then_some(false) }
}
