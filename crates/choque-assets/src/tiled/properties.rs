//! Custom properties, with the custom types that a project's classes need.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::xml::Node;
use crate::error::{Outcome, refuse};
use crate::json;
use crate::property::{Properties, Property};

/// The custom types of some properties, by name, or of a list's items, by index. Those with none are left out.
pub(super) type Types = BTreeMap<String, CustomType>;

#[derive(Clone, Default)]
pub(super) struct CustomType {
    /// A class or an enum. It is empty for a list, and for a member in JSON, which has only its class's word for it.
    pub(super) name: String,
    pub(super) inner: Types,
}

#[derive(Clone, Default)]
pub(super) struct Typed {
    pub(super) values: Properties,
    pub(super) types: Types,
}

/// JSON's properties may hold anything, so they are parsed later, where they can be charged.
#[derive(Default)]
pub(super) enum Custom {
    #[default]
    None,
    Parsed(Box<Typed>),
    Json(Box<RawValue>),
}

impl<'a> Deserialize<'a> for Custom {
    fn deserialize<D: Deserializer<'a>>(reader: D) -> Result<Self, D::Error> {
        match Option::<&RawValue>::deserialize(reader)? {
            Some(raw) if raw.get().starts_with(['[', '{']) => Ok(Custom::Json(raw.to_owned())),
            Some(_) => Err(D::Error::custom(MALFORMED)),
            None => Ok(Custom::None),
        }
    }
}

const MALFORMED: &str = "properties are not a list of names and values";

type TypedValue = (Property, CustomType);

fn named(entries: impl Iterator<Item = (String, TypedValue)>) -> Typed {
    let mut typed = Typed::default();
    for (name, (value, custom)) in entries {
        if !custom.name.is_empty() || !custom.inner.is_empty() {
            typed.types.insert(name.clone(), custom);
        }
        typed.values.insert(name, value);
    }
    typed
}

fn class(members: Typed) -> (Property, Types) {
    (Property::Class(members.values), members.types)
}

fn list(items: impl Iterator<Item = TypedValue>) -> (Property, Types) {
    let (values, types): (Vec<_>, Vec<_>) = items.unzip();
    let types = types
        .into_iter()
        .enumerate()
        .filter(|(_, custom)| !custom.name.is_empty() || !custom.inner.is_empty());
    (Property::List(values), types.map(|(index, custom)| (index.to_string(), custom)).collect())
}

/// The `property` elements among these. Object types give a `default` in place of a `value`.
pub(super) fn from_xml<'a>(lists: impl Iterator<Item = &'a Node<'a>>) -> Typed {
    let nodes = lists.flat_map(|list| list.all("property"));
    named(nodes.map(|node| (node.get("name").unwrap_or_default().to_owned(), of_node(node))))
}

fn of_node(node: &Node<'_>) -> TypedValue {
    let (value, inner) =
        match (node.get("type").unwrap_or_default(), node.get("value").or(node.get("default"))) {
            ("class", _) => class(from_xml(node.all("properties"))),
            ("list", _) => list(node.all("item").map(of_node)),
            (kind, Some(text)) => (Property::parse(kind, text), Types::new()),
            (kind, None) => (Property::parse(kind, &node.text.replace("\r\n", "\n")), Types::new()),
        };
    (value, CustomType { name: node.get("propertytype").unwrap_or_default().to_owned(), inner })
}

/// A list of `{name, type, value}`, or before Tiled 1.2 an object of names and values.
pub(super) fn from_json(value: &Value) -> Outcome<Typed> {
    let Some(entries) = value.as_array() else { return Ok(members(value)) };
    if entries.iter().any(|entry| entry.get("name").is_none()) {
        refuse!("{MALFORMED}");
    }
    Ok(named(entries.iter().map(|entry| (as_text(&entry["name"]).into_owned(), of_entry(entry)))))
}

fn as_text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

fn members(object: &Value) -> Typed {
    named(object.as_object().into_iter().flatten().map(|(name, value)| (name.clone(), untyped(value))))
}

fn of_entry(entry: &Value) -> TypedValue {
    let (value, custom) = match (entry["type"].as_str(), &entry["value"]) {
        (kind, Value::Null) => (Property::parse(kind.unwrap_or_default(), ""), CustomType::default()),
        (None, value) | (_, value @ (Value::Array(_) | Value::Object(_))) => untyped(value),
        (Some(kind), value) => (Property::parse(kind, &as_text(value)), CustomType::default()),
    };
    // A map spells this key in lower case, and a project in camel case.
    let name = entry.get("propertytype").or(entry.get("propertyType")).map(as_text).unwrap_or_default();
    (value, CustomType { name: name.into_owned(), ..custom })
}

fn untyped(value: &Value) -> TypedValue {
    let item = |item: &Value| if item.get("value").is_some() { of_entry(item) } else { untyped(item) };
    let (value, inner) = match value {
        Value::Array(items) => list(items.iter().map(item)),
        Value::Object(_) => class(members(value)),
        _ => (json::property(value, |_| Property::Null), Types::new()),
    };
    (value, CustomType { name: String::new(), inner })
}
