//! Loading a level or a world from files that JavaScript fetches.

use std::collections::BTreeMap;
use std::mem::take;

use choque::{Body, Rect, World};
use choque_assets::{
    Finding, Ids, Layer, Layout, Level, LevelOptions, Object, Property, Report, Tile, WorldMap,
    load_level_async, load_world_async,
};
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

    /// The options that name files and levels. `folder` lists the files beside a `.world`.
    pub fn pick(
        &mut self,
        project: Option<String>,
        levels: Option<Vec<String>>,
        depth: Option<i32>,
        folder: Option<Vec<String>>,
    ) {
        let options = project.into_iter().fold(take(&mut self.0), LevelOptions::project);
        let options = levels.into_iter().fold(options, LevelOptions::levels);
        self.0 = folder
            .into_iter()
            .fold(depth.into_iter().fold(options, LevelOptions::depth), LevelOptions::folder);
    }
}

#[wasm_bindgen]
impl RawLoader {
    pub fn level(path: String, options: RawLevelOptions) -> Self {
        Self::new(async move |round| {
            let level = load_level_async(&path, &options.0, async |paths| round.read(paths).await).await?;
            let mut tables = Tables::default();
            Ok(row![world(&level.world, &level.names), level_row(&level, &mut tables), tables.rows])
        })
    }

    pub fn world(path: String, options: RawLevelOptions) -> Self {
        Self::new(async move |round| {
            Ok(world_map(&load_world_async(&path, &options.0, async |paths| round.read(paths).await).await?))
        })
    }
}

#[wasm_bindgen]
extern "C" {
    /// The level's world, which is in the other module.
    #[wasm_bindgen(typescript_type = "{ isFree(x: number, y: number, w: number, h: number): boolean }")]
    pub type Room;

    #[wasm_bindgen(method, js_name = isFree)]
    fn is_free(this: &Room, x: f64, y: f64, w: f64, h: f64) -> bool;
}

/// Where a level's cells are.
#[wasm_bindgen]
pub struct RawLayout(Layout);

#[wasm_bindgen]
impl RawLayout {
    #[wasm_bindgen(js_name = cellAt)]
    pub fn cell_at(&self, x: f64, y: f64) -> Result<JsValue> {
        let (col, row) = self.0.checked_cell_at([x, y]).map_err(|problem| JsError::new(&problem))?;
        Ok(row![col, row])
    }

    #[wasm_bindgen(js_name = cellCenter)]
    pub fn cell_center(&self, col: i32, row: i32) -> JsValue {
        pair(self.0.cell_center(col, row))
    }

    pub fn start(&self, spawn: Option<Vec<f64>>, w: f64, h: f64, room: &Room) -> Result<JsValue> {
        let spawn = spawn.and_then(|numbers| <[f64; 4]>::try_from(numbers).ok()).map(Rect::from);
        let size = Layout::checked_size([w, h]).map_err(|problem| JsError::new(&problem))?;
        Ok(self.0.start(spawn, size, |Rect { x, y, w, h }| room.is_free(x, y, w, h)).map(rect).into())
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

fn world(world: &World, names: &BTreeMap<u64, String>) -> JsValue {
    let name = |body| names.get(&world.tag(body).ok()?);
    row![
        world.to_bytes_with_tags(|_| None),
        list(world.bodies().map(|body| row![body.to_bits(), name(body)]))
    ]
}

fn world_map(map: &WorldMap) -> JsValue {
    let mut tables = Tables::default();
    row![
        world(&map.world, &map.names),
        list(map.iter().map(|level| level_row(level, &mut tables))),
        tables.rows,
        rect(map.rect),
        map.spawn.map(rect),
        map.start_level().map(|level| &level.name),
        report(&map.report)
    ]
}

fn level_row<W>(level: &Level<W>, tables: &mut Tables) -> JsValue {
    row![
        row![&level.name, level.depth, texts(&level.neighbors), texts(&level.levels)],
        list(level.objects.iter().map(object)),
        list(level.layers.iter().map(|(name, found)| row![name, layer(found, tables)])),
        tables.index_of(level.tiles()),
        row![pair(level.size), pair(level.origin), pair(level.tile_size), level.position.map(pair)],
        RawLayout(level.layout()),
        level.spawn.map(rect),
        report(&level.report)
    ]
}

fn report(report: &Report) -> JsValue {
    row![
        list(report.findings.iter().map(finding)),
        texts(&report.warnings),
        texts(&report.left_out),
        report.to_string()
    ]
}

fn finding(found: &Finding) -> JsValue {
    row![&found.layer, &found.rule, found.one_way, found.sensor, found.tiles as f64, found.objects as f64]
}

fn layer(layer: &Layer, tables: &mut Tables) -> JsValue {
    row![
        &layer.class,
        members(&layer.properties),
        list(layer.sensors.iter().map(|&sensor| sensor.to_bits().into())),
        tables.index_of(layer.tiles()),
        layer.body.map(Body::to_bits),
        layer.ids.clone().map(RawIds)
    ]
}

/// The tables of tiles. Layers and levels share them, so each is converted once.
#[derive(Default)]
struct Tables {
    rows: Vec<JsValue>,
    indices: BTreeMap<*const BTreeMap<u32, Tile>, usize>,
}

impl Tables {
    fn index_of(&mut self, table: &BTreeMap<u32, Tile>) -> usize {
        *self.indices.entry(table).or_insert_with(|| {
            self.rows
                .push(list(table.iter().map(|(id, tile)| row![*id, &tile.class, members(&tile.properties)])));
            self.rows.len() - 1
        })
    }
}

fn rect(rect: Rect) -> JsValue {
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
