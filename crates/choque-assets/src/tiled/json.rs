//! Tiled's JSON, old and new.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::fields::scalar;
use super::schema::{Document, Layer, Map, Object, Template, Tileset};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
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
    maps: Option<IgnoredAny>,
    patterns: Option<IgnoredAny>,
}

impl Head {
    /// Files from before Tiled 1.0 do not say what they are.
    fn kind(&self) -> &str {
        match &self.r#type {
            Some(kind) => kind,
            None if self.orientation.or(self.layers).or(self.tilewidth.and(self.width)).is_some() => "map",
            None if self.tilewidth.or(self.source).is_some() => "tileset",
            None if self.object.is_some() => "template",
            None if self.maps.or(self.patterns).is_some() => "world",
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
        "world" => Document::World(serde_json::from_str(text)?),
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
