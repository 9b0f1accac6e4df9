//! Tiled's JSON, old and new.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::schema::{Custom, Data, Document, Layer, Map, Object, Scalar, Template, Tile, Tileset, Typed};
use crate::affine::Point;
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
use crate::property::Property;
use crate::text::{finite, whole};
use crate::{json, limits};

/// The size of the largest record, in a list that has just grown.
const RECORD_COST: usize = 1024;

/// The members that tell what a file is.
#[derive(Deserialize)]
struct Head {
    #[serde(default, deserialize_with = "scalar")]
    r#type: Option<String>,
    orientation: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    width: Option<IgnoredAny>,
    source: Option<IgnoredAny>,
    object: Option<IgnoredAny>,
}

impl Head {
    /// Files from before Tiled 1.0 do not say what they are.
    fn kind(&self) -> &str {
        match &self.r#type {
            Some(kind) => kind,
            None if self.orientation.or(self.layers).or(self.tilewidth.and(self.width)).is_some() => "map",
            None if self.tilewidth.or(self.source).is_some() => "tileset",
            None if self.object.is_some() => "template",
            None => "",
        }
    }
}

#[derive(Deserialize)]
struct JsonTemplate {
    tileset: Option<Tileset>,
    object: Option<Object>,
}

pub(super) fn parse<'a>(text: &'a str, budget: &Budget) -> Outcome<Document<'a>> {
    let head: Head = serde_json::from_str(text)?;
    json::charge_records(text, RECORD_COST, budget)?;
    Ok(match head.kind() {
        "map" => {
            let mut map: Map<'a> = serde_json::from_str(text)?;
            parse_groups(&mut map.layers, 0, budget)?;
            Document::Map(map)
        }
        "tileset" => Document::Tileset(serde_json::from_str(text)?),
        "template" => {
            let JsonTemplate { tileset, object } = serde_json::from_str(text)?;
            Document::Template(Template { tilesets: Vec::from_iter(tileset), object })
        }
        _ => Document::Other,
    })
}

fn parse_groups(layers: &mut [Layer<'_>], depth: usize, budget: &Budget) -> Outcome<()> {
    for layer in layers {
        match layer.r#type.as_deref() {
            Some("tilelayer" | "objectgroup" | "imagelayer") => continue,
            Some("group") => {}
            Some(other) => refuse!("a layer's type is {}, which is not one of Tiled's", quoted(other)),
            None => refuse!("a layer has no type"),
        }
        if depth == limits::GROUP_DEPTH {
            refuse!("groups are nested more than {} deep, which is the limit", limits::GROUP_DEPTH);
        }
        let Some(raw) = layer.unparsed else { continue };
        budget.charge(raw.get().len() / 2)?;
        let name = quoted(layer.name.as_deref().unwrap_or_default());
        layer.layers = json::part(raw, &format!("the layers of group {name}"))?;
        parse_groups(&mut layer.layers, depth + 1, budget)?;
    }
    Ok(())
}

/// A string's contents, or any other value as it is written.
fn unquoted(raw: &RawValue) -> Cow<'_, str> {
    match raw.get().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if inside.contains('\\') => {
            serde_json::from_str(raw.get()).map_or(inside.into(), Cow::Owned)
        }
        inside => inside.unwrap_or(raw.get()).into(),
    }
}

pub(super) fn scalar<'a, D: Deserializer<'a>, T: Scalar>(reader: D) -> Result<Option<T>, D::Error> {
    let text = Option::<&RawValue>::deserialize(reader)?.map(unquoted);
    let parse = |text: Cow<'_, str>| {
        T::parse(&text).ok_or_else(|| D::Error::custom(format!("{} is not {}", quoted(&text), T::EXPECTED)))
    };
    text.filter(|text| !text.trim().is_empty()).map(parse).transpose()
}

/// A script whose integers are signed writes an id with the top flip bit as a negative number.
pub(super) fn signed_id(text: &str) -> Option<u32> {
    whole(text).or_else(|| text.trim().parse().ok().map(i32::cast_unsigned))
}

pub(super) fn is_present<'a, D: Deserializer<'a>>(reader: D) -> Result<bool, D::Error> {
    Ok(Option::<IgnoredAny>::deserialize(reader)?.is_some())
}

pub(super) fn points<'a, D: Deserializer<'a>>(reader: D) -> Result<Option<Vec<Point>>, D::Error> {
    #[derive(Deserialize)]
    struct Corner<'a> {
        #[serde(borrow)]
        x: &'a RawValue,
        y: &'a RawValue,
    }
    let point = |Corner { x, y }| {
        let point = finite(&unquoted(x)).zip(finite(&unquoted(y)));
        point.map(Point::from).ok_or_else(|| D::Error::custom("a point's x and y must be numbers"))
    };
    let corners = Option::<Vec<Corner<'_>>>::deserialize(reader)?;
    corners.map(|corners| corners.into_iter().map(point).collect()).transpose()
}

/// Reads a list, or an object keyed by tile id as before Tiled 1.2.
struct Entries<T>(PhantomData<T>);

impl<'a, T: Deserialize<'a>> Visitor<'a> for Entries<T> {
    type Value = Vec<(Option<u32>, T)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tiles")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(Vec::new())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).map(|item| Ok((None, item?))).collect()
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let entries = std::iter::from_fn(|| entries.next_entry().transpose());
        entries.map(|entry| entry.map(|(id, item)| (Some(id), item))).collect()
    }
}

pub(super) fn tiles<'a, D: Deserializer<'a>>(reader: D) -> Result<Vec<Tile>, D::Error> {
    let entries = reader.deserialize_any(Entries::<Tile>(PhantomData))?;
    Ok(entries.into_iter().map(|(id, tile)| Tile { id: id.or(tile.id), ..tile }).collect())
}

pub(super) fn keyed<'a, D: Deserializer<'a>>(reader: D) -> Result<BTreeMap<u32, Custom>, D::Error> {
    let entries = reader.deserialize_any(Entries(PhantomData))?;
    Ok(entries.into_iter().filter_map(|(id, custom)| Some((id?, custom))).collect())
}

impl<'de: 'a, 'a> Deserialize<'de> for Data<'a> {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let Some(raw) = Option::<&RawValue>::deserialize(reader)? else { return Ok(Data::default()) };
        // The inside of an array of ids is CSV already.
        let inside = raw.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        Ok(Data { text: inside.map_or_else(|| unquoted(raw), Cow::from), is_array: inside.is_some() })
    }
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

/// A list of `{name, type, value}`, or before Tiled 1.2 an object of names and values.
pub(super) fn properties(value: &Value) -> Outcome<Typed> {
    let mut typed = Typed::default();
    if let Some(members) = value.as_object() {
        typed.values.extend(members.iter().map(|(name, value)| (name.clone(), untyped(value))));
    }
    for entry in value.as_array().into_iter().flatten() {
        let Some(name) = entry.get("name").map(as_text) else { refuse!("{MALFORMED}") };
        // A map spells this key in lower case, and a project in camel case.
        if let Some(custom) = entry.get("propertytype").or(entry.get("propertyType")) {
            typed.types.insert(name.to_string(), as_text(custom).into_owned());
        }
        typed.values.insert(name.into_owned(), of_entry(entry));
    }
    Ok(typed)
}

fn as_text(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

fn of_entry(entry: &Value) -> Property {
    match (entry["type"].as_str(), &entry["value"]) {
        (kind, Value::Null) => Property::parse(kind.unwrap_or_default(), ""),
        (None, value) | (_, value @ (Value::Array(_) | Value::Object(_))) => untyped(value),
        (Some(kind), value) => Property::parse(kind, &as_text(value)),
    }
}

fn untyped(value: &Value) -> Property {
    let item = |item: &Value| if item.get("value").is_some() { of_entry(item) } else { untyped(item) };
    match value {
        Value::Array(items) => Property::List(items.iter().map(item).collect()),
        _ => json::property(value, untyped),
    }
}
