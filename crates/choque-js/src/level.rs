//! Loading a Tiled map from files that JavaScript fetches.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use choque_assets::{Level, LevelOptions, Object, Property, load_level_with};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::codes;
use crate::world::RawWorld;

/// A level, and the files fetched for it so far.
#[wasm_bindgen]
pub struct RawLoader {
    path: String,
    options: LevelOptions,
    files: BTreeMap<String, Result<Vec<u8>, String>>,
    wanted: BTreeSet<String>,
}

#[wasm_bindgen]
impl RawLoader {
    #[wasm_bindgen(constructor)]
    pub fn new(path: String, solid: Vec<String>, hitbox: &str, bounds: bool) -> Result<Self> {
        let hitbox = hitbox.parse().map_err(|problem: String| JsError::new(&problem))?;
        let options = LevelOptions::new().solid(solid).hitbox(hitbox).bounds(bounds);
        Ok(Self { path, options, files: BTreeMap::new(), wanted: BTreeSet::new() })
    }

    /// The level as `ts/level.ts` describes it, or nothing while files are [`wanted`](Self::wanted).
    pub fn load(&mut self) -> Result<JsValue> {
        let loaded = load_level_with(&self.path, &self.options, |path| match self.files.get(path) {
            Some(file) => file.clone().map_err(io::Error::other),
            None => {
                self.wanted.insert(path.into());
                Err(io::ErrorKind::WouldBlock.into())
            }
        });
        if self.wanted.is_empty() { level(loaded?) } else { Ok(JsValue::UNDEFINED) }
    }

    pub fn wanted(&mut self) -> Vec<String> {
        std::mem::take(&mut self.wanted).into_iter().collect()
    }

    pub fn give(&mut self, path: String, bytes: Vec<u8>) {
        self.files.insert(path, Ok(bytes));
    }

    pub fn refuse(&mut self, path: String, cause: String) {
        self.files.insert(path, Err(cause));
    }
}

macro_rules! row {
    ($($value:expr),*) => { JsValue::from(vec![$(JsValue::from($value)),*]) };
}

fn list(items: impl Iterator<Item = JsValue>) -> JsValue {
    items.collect::<Vec<_>>().into()
}

fn level(level: Level) -> Result<JsValue> {
    level.world.bodies().last().map(codes::exact_id).transpose()?;
    let name = |body| level.name(level.world.tag(body).ok()?);
    let tags = list(level.world.bodies().map(|body| row![codes::id(body), name(body)]));
    let places = [level.size, level.origin, level.tile_size].map(|(x, y)| row![x, y]);
    Ok(row![
        RawWorld::from(level.world),
        tags,
        list(level.objects.iter().map(object)),
        list(places.into_iter()),
        level.spawn.map(rect),
        list(level.report.findings.iter().map(|found| {
            row![&found.layer, &found.rule, found.one_way, found.tiles as f64, found.objects as f64]
        })),
        list(level.report.warnings.iter().map(JsValue::from)),
        level.report.to_string()
    ])
}

fn rect(rect: choque::Rect) -> JsValue {
    row![rect.x, rect.y, rect.w, rect.h]
}

fn object(object: &Object) -> JsValue {
    let Object { id, name, class, layer, .. } = object;
    row![*id, name, class, layer, rect(object.rect), members(&object.properties), object.body.map(codes::id)]
}

fn members(members: &BTreeMap<String, Property>) -> JsValue {
    list(members.iter().map(|(name, value)| row![name, property(value)]))
}

fn property(value: &Property) -> JsValue {
    match value {
        Property::Bool(value) => (*value).into(),
        Property::Int(value) => (*value as f64).into(),
        Property::Float(value) => (*value).into(),
        Property::Text(value) => value.into(),
        Property::Object(id) => (*id).into(),
        Property::Class(class) => row!["class", members(class)],
        Property::List(items) => row!["list", list(items.iter().map(property))],
        _ => JsValue::NULL,
    }
}
