//! Tiled's JSON, old and new, rearranged as TMX is.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Budget, Node};
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::property::{Properties, Property};

type Members<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn parse(text: &str) -> Outcome<Node<'_>> {
    Ok(elements(text, "", &mut Budget::default())?.pop().unwrap_or_default())
}

fn elements<'a>(text: &'a str, tag: &'static str, budget: &mut Budget) -> Outcome<Vec<Node<'a>>> {
    let mut reader = serde_json::Deserializer::from_str(text);
    // The budget bounds the depth, and the library's own bound is too low for 64 groups.
    reader.disable_recursion_limit();
    let mut nodes = Vec::new();
    let seed = Elements { tag, depth: 0, groups: 0, budget, into: &mut nodes };
    match seed.deserialize(&mut reader).and_then(|()| reader.end()) {
        Ok(()) => Ok(nodes),
        Err(error) if error.is_eof() => refuse!("the file is cut short: its JSON does not end"),
        Err(error) if error.is_syntax() => refuse!("the JSON is broken: {error}"),
        Err(error) => refuse!("{error}"),
    }
}

/// Reads a JSON object, or an array of them, as elements with one tag.
struct Elements<'a, 'b> {
    tag: &'static str,
    depth: usize,
    groups: usize,
    budget: &'b mut Budget,
    into: &'b mut Vec<Node<'a>>,
}

impl<'a> DeserializeSeed<'a> for Elements<'a, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, reader: D) -> Result<(), D::Error> {
        self.budget.admit(self.depth / 2, self.groups).map_err(D::Error::custom)?;
        reader.deserialize_any(self)
    }
}

impl<'a> Visitor<'a> for Elements<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a Tiled {}", self.tag)
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        let Elements { tag, depth, groups, budget, into } = self;
        while items.next_element_seed(Elements { tag, depth: depth + 1, groups, budget, into })?.is_some() {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        let mut node = Node::new(self.tag);
        let mut plain = Members::new();
        while let Some(key) = members.next_key::<String>()? {
            let Some(tag) = child_tag(self.tag, &key) else {
                plain.insert(key, members.next_value()?);
                continue;
            };
            let groups = self.groups + usize::from(tag == "layer" && self.tag == "layer");
            let (depth, into) = (self.depth + 1, &mut node.children);
            members.next_value_seed(Elements { tag, depth, groups, budget: self.budget, into })?;
        }
        fill(&mut node, &plain, self.budget).map_err(A::Error::custom)?;
        self.into.push(node);
        Ok(())
    }
}

fn child_tag(parent: &str, key: &str) -> Option<&'static str> {
    match key {
        "layers" => Some("layer"),
        "tilesets" | "tileset" if parent.is_empty() => Some("tileset"),
        "objects" | "object" => Some("object"),
        "chunks" => Some("chunk"),
        "objectgroup" => Some("objectgroup"),
        "animation" => Some("frame"),
        "tileoffset" => Some("tileoffset"),
        _ => None,
    }
}

fn fill<'a>(node: &mut Node<'a>, plain: &Members<'a>, budget: &mut Budget) -> Outcome<()> {
    let mut image = Node::new("image");
    for (key, &raw) in plain.iter().filter(|(_, raw)| raw.get() != "null") {
        match key.as_str() {
            "data" => node.text = cells(raw),
            "properties" => node.properties = properties(raw, budget)?,
            "polygon" => node.children.push(path("polygon", raw)?),
            "polyline" => node.children.push(path("polyline", raw)?),
            "ellipse" | "capsule" | "point" if raw.get() == "true" => {
                let tag = ["ellipse", "capsule", "point"].into_iter().find(|tag| tag == key);
                node.children.extend(tag.map(Node::new));
            }
            "image" => image.set("source", &scalar(raw)),
            "imagewidth" => image.set("width", &scalar(raw)),
            "imageheight" => image.set("height", &scalar(raw)),
            "transparentcolor" => image.set("trans", &scalar(raw)),
            "tiles" | "tileproperties" => {}
            _ => node.set(key, &scalar(raw)),
        }
    }
    node.children.extend(image.get("source").is_some().then_some(image));
    node.tag = true_tag(node, plain)?;
    if node.tag == "tileset" {
        node.children.append(&mut tiles(plain, budget)?);
    }
    Ok(())
}

fn true_tag(node: &Node<'_>, plain: &Members<'_>) -> Outcome<&'static str> {
    let has = |key: &str| plain.contains_key(key);
    Ok(match (node.tag, node.get("type")) {
        ("layer", Some("objectgroup")) => "objectgroup",
        ("layer", Some("imagelayer")) => "imagelayer",
        ("layer", Some("group")) => "group",
        ("layer", Some("tilelayer")) => "layer",
        ("layer", Some(other)) => refuse!("a layer's type is {}, which is not one of Tiled's", quoted(other)),
        ("layer", None) => refuse!("a layer has no type"),
        ("", Some("map")) => "map",
        ("", Some("tileset")) => "tileset",
        ("", Some("template")) => "template",
        // Files from before Tiled 1.0 do not say what they are.
        ("", None) if has("orientation") || has("tilewidth") && has("width") => "map",
        ("", None) if has("tilewidth") || has("source") => "tileset",
        ("", None) if node.child("object").is_some() => "template",
        (tag, _) => tag,
    })
}

/// Before Tiled 1.2, tiles and their properties were in two objects, keyed by id.
fn tiles<'a>(tileset: &Members<'a>, budget: &mut Budget) -> Outcome<Vec<Node<'a>>> {
    let keyed = |key: &str| tileset.get(key).and_then(|raw| members(raw)).unwrap_or_default();
    if let Some(list) = tileset.get("tiles").filter(|raw| raw.get().starts_with('[')) {
        return elements(list.get(), "tile", budget).map_err(|fault| fault.at("in its tiles"));
    }
    let mut tiles = BTreeMap::new();
    for (id, raw) in keyed("tiles") {
        tiles.extend(elements(raw.get(), "tile", budget)?.pop().map(|tile| (id, tile)));
    }
    for (id, raw) in keyed("tileproperties") {
        tiles.entry(id).or_insert_with(|| Node::new("tile")).properties = properties(raw, budget)?;
    }
    tiles.iter_mut().for_each(|(id, tile)| tile.set("id", id));
    Ok(tiles.into_values().collect())
}

fn members(raw: &RawValue) -> Option<Members<'_>> {
    serde_json::from_str(raw.get()).ok()
}

fn items(raw: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(raw.get()).ok()
}

/// A string's contents, or any other value as it is written.
fn scalar(raw: &RawValue) -> Cow<'_, str> {
    match raw.get().strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) if inside.contains('\\') => {
            serde_json::from_str(raw.get()).map_or(inside.into(), Cow::Owned)
        }
        inside => inside.unwrap_or(raw.get()).into(),
    }
}

/// The inside of an array of ids is CSV already.
fn cells(raw: &RawValue) -> Cow<'_, str> {
    raw.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map_or_else(|| scalar(raw), Cow::from)
}

fn path(tag: &'static str, raw: &RawValue) -> Outcome<Node<'static>> {
    let point =
        |raw| members(raw).and_then(|at| Some(format!("{},{} ", scalar(at.get("x")?), scalar(at.get("y")?))));
    let points: Option<String> = items(raw).and_then(|points| points.into_iter().map(point).collect());
    let mut node = Node::new(tag);
    node.set("points", &points.ok_or_else(|| Fault::new(format!("a {tag} is not a list of x and y")))?);
    Ok(node)
}

/// A list of `{name, type, value}`, or before Tiled 1.2 an object of names and values.
fn properties(raw: &RawValue, budget: &mut Budget) -> Outcome<Properties> {
    if let Some(members) = members(raw) {
        return class(members, 0, budget);
    }
    let malformed = || Fault::new("properties are not a list of names and values".to_owned());
    let mut properties = Properties::new();
    for item in items(raw).ok_or_else(malformed)? {
        let entry = members(item).ok_or_else(malformed)?;
        let name = scalar(entry.get("name").ok_or_else(malformed)?).into_owned();
        properties.insert(name, typed(&entry, 0, budget)?);
    }
    Ok(properties)
}

fn class(members: Members<'_>, depth: usize, budget: &mut Budget) -> Outcome<Properties> {
    let mut class = Properties::new();
    for (name, raw) in members {
        class.insert(name, value(None, raw, depth + 1, budget)?);
    }
    Ok(class)
}

fn typed(entry: &Members<'_>, depth: usize, budget: &mut Budget) -> Outcome<Property> {
    let kind = entry.get("type").map(|raw| scalar(raw));
    match entry.get("value") {
        Some(raw) => value(kind.as_deref(), raw, depth, budget),
        None => Ok(Property::parse(kind.as_deref().unwrap_or_default(), "")),
    }
}

fn value(kind: Option<&str>, raw: &RawValue, depth: usize, budget: &mut Budget) -> Outcome<Property> {
    budget.admit(depth, 0)?;
    let evident = match raw.get().bytes().next() {
        Some(b'{') => return class(members(raw).unwrap_or_default(), depth, budget).map(Property::Class),
        Some(b'[') => {
            let item = |raw| match members(raw).filter(|entry| entry.contains_key("value")) {
                Some(entry) => typed(&entry, depth + 1, budget),
                None => value(None, raw, depth + 1, budget),
            };
            return items(raw).into_iter().flatten().map(item).collect::<Outcome<_>>().map(Property::List);
        }
        Some(b't' | b'f') => "bool",
        Some(b'"' | b'n') => "string",
        _ if raw.get().contains(['.', 'e', 'E']) => "float",
        _ => "int",
    };
    Ok(Property::parse(kind.unwrap_or(evident), &scalar(raw)))
}
