//! Loading a level from files that JavaScript fetches.

use std::collections::BTreeMap;
use std::mem::take;

use choque::Body;
use choque_assets::{Finding, Ids, Layer, Level, LevelOptions, Object, Property, Tile, load_level_async};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::loader::RawLoader;
use crate::rows::{list, row, texts};

#[wasm_bindgen]
pub struct RawLevelOptions(LevelOptions);

#[wasm_bindgen]
impl RawLevelOptions {
    /// Without `solid`, nothing is.
    #[wasm_bindgen(constructor)]
    pub fn new(
        solid: Option<Vec<String>>,
        one_way: Vec<String>,
        exclude: Vec<String>,
        hitbox: &str,
        bounds: bool,
    ) -> Result<Self> {
        let hitbox = hitbox.parse().map_err(|problem: String| JsError::new(&problem))?;
        let options = LevelOptions::new().one_way(one_way).exclude(exclude).hitbox(hitbox).bounds(bounds);
        Ok(Self(solid.into_iter().fold(options.no_solids(), LevelOptions::solid)))
    }

    pub fn sensor(&mut self, name: String, layers: Option<u32>) {
        self.0 = match layers {
            Some(layers) => take(&mut self.0).sensors_with_layers([(name, layers)]),
            None => take(&mut self.0).sensors([name]),
        };
    }
}

#[wasm_bindgen]
impl RawLoader {
    pub fn level(
        path: String,
        options: RawLevelOptions,
        project: Option<String>,
        name: Option<String>,
    ) -> Self {
        let options = project.into_iter().fold(options.0, LevelOptions::project);
        let options = name.into_iter().fold(options, LevelOptions::level);
        Self::new(async move |round| {
            Ok(level(load_level_async(&path, &options, async |paths| round.read(paths).await).await?))
        })
    }
}

/// A layer's cells, until they are asked for.
#[wasm_bindgen]
pub struct RawIds(Ids);

#[wasm_bindgen]
impl RawIds {
    pub fn width(&self) -> i32 {
        self.0.area.w
    }

    pub fn cells(&self) -> Result<Vec<u32>> {
        Ok(self.0.to_vec()?)
    }
}

fn pair((x, y): (f64, f64)) -> JsValue {
    row![x, y]
}

fn level(level: Level) -> JsValue {
    let name = |body| level.name(level.world.tag(body).ok()?);
    let tags = list(level.world.bodies().map(|body| row![body.to_bits(), name(body)]));
    let layers = list(level.layers.iter().map(|(name, found)| row![name, layer(found, &level)]));
    let (report, tiles) = (&level.report, tiles(level.tiles()));
    row![
        level.world.to_bytes_with_tags(|_| None),
        tags,
        list(level.objects.iter().map(object)),
        layers,
        tiles,
        row![pair(level.size), pair(level.origin), pair(level.tile_size), level.position.map(pair)],
        level.spawn.map(rect),
        texts(&level.levels),
        row![
            list(report.findings.iter().map(finding)),
            texts(&report.warnings),
            texts(&report.left_out),
            report.to_string()
        ]
    ]
}

fn finding(found: &Finding) -> JsValue {
    row![&found.layer, &found.rule, found.one_way, found.sensor, found.tiles as f64, found.objects as f64]
}

/// Its tiles are left out where they are the level's.
fn layer(layer: &Layer, level: &Level) -> JsValue {
    row![
        &layer.class,
        members(&layer.properties),
        list(layer.sensors.iter().map(|&sensor| sensor.to_bits().into())),
        layer.body.map(Body::to_bits),
        layer.ids.clone().map(RawIds),
        Some(layer.tiles()).filter(|tiles| !std::ptr::eq(*tiles, level.tiles())).map(tiles)
    ]
}

fn tiles(table: &BTreeMap<u32, Tile>) -> JsValue {
    list(table.iter().map(|(id, tile)| row![*id, &tile.class, members(&tile.properties)]))
}

fn rect(rect: choque::Rect) -> JsValue {
    row![rect.x, rect.y, rect.w, rect.h]
}

fn object(object: &Object) -> JsValue {
    let Object { id, name, class, layer, .. } = object;
    let place = row![rect(object.rect), list(object.points.iter().copied().map(pair)), object.rotation];
    row![
        *id,
        name,
        class,
        layer,
        place,
        members(&object.properties),
        object.body.map(Body::to_bits),
        object.tile,
        object.iid.as_ref()
    ]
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
