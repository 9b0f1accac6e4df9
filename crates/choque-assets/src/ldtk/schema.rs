//! The fields of LDtk's JSON that a level needs, from version 0.3 to 1.5. What a version lacks is optional.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::whole::whole;
use crate::affine::Point;
use crate::budget::{Budget, Loan};
use crate::error::Outcome;
use crate::json::{self, or_default};

/// What a tile or an entity takes, for each object or array in its JSON.
const RECORD_COST: usize = 128;

/// Parses records, and lists of numbers that take four bytes each in a list that may have doubled. The loan must be
/// kept as long as they are.
pub(super) fn parse<'a, 'b, T: Deserialize<'a>>(
    raw: &'a RawValue,
    what: &str,
    budget: &'b Budget,
) -> Outcome<(T, Loan<'b>)> {
    let numbers = raw.get().bytes().filter(|&byte| byte == b',').count();
    let loan = budget.borrow(json::records_cost(raw.get(), RECORD_COST).saturating_add(8 * numbers))?;
    Ok((json::part(raw, what)?, loan))
}

/// A project, or a file that is mistaken for one. Its large parts are parsed only if they are needed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Root<'a> {
    #[serde(borrow)]
    pub(super) defs: Option<&'a RawValue>,
    pub(super) levels: Option<&'a RawValue>,
    pub(super) worlds: Option<&'a RawValue>,
    pub(super) world_layout: Option<&'a RawValue>,
    pub(super) default_grid_size: Option<&'a RawValue>,
    pub(super) json_version: Option<IgnoredAny>,
    /// Only a level's own file has this.
    pub(super) layer_instances: Option<IgnoredAny>,
    /// Only the simplified export has this, so spelt.
    pub(super) unique_identifer: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World<'a> {
    pub(super) identifier: String,
    #[serde(borrow)]
    pub(super) levels: &'a RawValue,
    pub(super) world_layout: Option<&'a RawValue>,
}

#[derive(Deserialize)]
pub(super) struct Definitions {
    pub(super) layers: Vec<LayerDefinition>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) entities: Vec<EntityDefinition>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) tilesets: Vec<TilesetDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDefinition {
    #[serde(deserialize_with = "whole")]
    pub(super) uid: i64,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) int_grid_values: Vec<ValueDefinition>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) int_grid_values_groups: Vec<Group>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) tileset_def_uid: Option<i64>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) auto_tileset_def_uid: Option<i64>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) auto_source_layer_def_uid: Option<i64>,
    pub(super) display_opacity: Option<f64>,
    pub(super) tile_pivot_x: Option<f64>,
    pub(super) tile_pivot_y: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ValueDefinition {
    #[serde(default, deserialize_with = "whole")]
    pub(super) value: Option<u32>,
    pub(super) identifier: Option<String>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) group_uid: Option<i64>,
    pub(super) color: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Group {
    #[serde(deserialize_with = "whole")]
    pub(super) uid: i64,
    pub(super) identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDefinition {
    #[serde(deserialize_with = "whole")]
    pub(super) uid: i64,
    pub(super) identifier: String,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) tags: Vec<String>,
    pub(super) width: f64,
    pub(super) height: f64,
    #[serde(default)]
    pub(super) pivot_x: f64,
    #[serde(default)]
    pub(super) pivot_y: f64,
    pub(super) tile_render_mode: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDefinition {
    #[serde(deserialize_with = "whole")]
    pub(super) uid: i64,
    pub(super) identifier: String,
    pub(super) rel_path: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub(super) px_wid: u32,
    #[serde(deserialize_with = "whole")]
    pub(super) tile_grid_size: u16,
    #[serde(default, deserialize_with = "whole")]
    pub(super) spacing: u16,
    #[serde(default, deserialize_with = "whole")]
    pub(super) padding: u16,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) enum_tags: Vec<EnumTag>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) custom_data: Vec<CustomData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub(super) enum_value_id: String,
    #[serde(deserialize_with = "whole")]
    pub(super) tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    #[serde(deserialize_with = "whole")]
    pub(super) tile_id: u32,
    pub(super) data: String,
}

/// Custom data that gives a tile its shape, since LDtk has no editor for that.
#[derive(Deserialize)]
pub(super) struct TileShape<'a> {
    #[serde(borrow)]
    pub(super) polygon: &'a RawValue,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level<'a> {
    pub(super) identifier: String,
    pub(super) iid: Option<String>,
    #[serde(deserialize_with = "whole")]
    pub(super) px_wid: u32,
    #[serde(deserialize_with = "whole")]
    pub(super) px_hei: u32,
    pub(super) world_x: Option<f64>,
    pub(super) world_y: Option<f64>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) world_depth: Option<i32>,
    #[serde(rename = "__bgColor")]
    pub(super) bg_color: Option<String>,
    pub(super) bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub(super) bg_pos: Option<Backdrop>,
    pub(super) external_rel_path: Option<String>,
    #[serde(borrow)]
    pub(super) layer_instances: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Backdrop {
    pub(super) top_left_px: Point,
    pub(super) scale: Point,
    pub(super) crop_rect: [f64; 4],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) enum LayerType {
    IntGrid,
    Entities,
    Tiles,
    AutoLayer,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer<'a> {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type")]
    pub(super) kind: LayerType,
    #[serde(rename = "__cWid", deserialize_with = "whole")]
    pub(super) columns: u32,
    #[serde(rename = "__cHei", deserialize_with = "whole")]
    pub(super) rows: u32,
    #[serde(rename = "__gridSize", deserialize_with = "whole")]
    pub(super) grid_size: u16,
    #[serde(rename = "__opacity")]
    pub(super) opacity: Option<f64>,
    #[serde(rename = "__pxTotalOffsetX")]
    pub(super) total_offset_x: Option<f64>,
    #[serde(rename = "__pxTotalOffsetY")]
    pub(super) total_offset_y: Option<f64>,
    #[serde(rename = "__tilesetDefUid", default, deserialize_with = "whole")]
    pub(super) tileset_def_uid: Option<i64>,
    #[serde(deserialize_with = "whole")]
    pub(super) layer_def_uid: i64,
    pub(super) px_offset_x: Option<f64>,
    pub(super) px_offset_y: Option<f64>,
    pub(super) visible: Option<bool>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) int_grid_csv: Option<Vec<u32>>,
    /// Before 0.8.
    pub(super) int_grid: Option<Vec<SparseCell>>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) grid_tiles: Vec<Tile>,
    #[serde(default, deserialize_with = "or_default")]
    pub(super) auto_layer_tiles: Vec<Tile>,
    /// Before 0.4, with the topmost rule first.
    #[serde(default, deserialize_with = "or_default")]
    pub(super) auto_tiles: Vec<Rule>,
    #[serde(borrow, default, deserialize_with = "or_default")]
    pub(super) entity_instances: Vec<Entity<'a>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct SparseCell {
    #[serde(deserialize_with = "whole")]
    pub(super) coord_id: u32,
    /// Counted from 0. An empty cell, if it is listed, has -1.
    #[serde(deserialize_with = "whole")]
    pub(super) v: i32,
}

/// `px` and `src` were `__x`, `__y`, `__srcX` and `__srcY` before 0.4.
#[derive(Deserialize)]
pub(super) struct Tile {
    #[serde(default, deserialize_with = "whole")]
    pub(super) px: Option<[i32; 2]>,
    /// It is (-1, -1) once its tileset has been deleted.
    #[serde(default, deserialize_with = "whole")]
    pub(super) src: Option<[i32; 2]>,
    #[serde(rename = "__x", default, deserialize_with = "whole")]
    pub(super) x: Option<i32>,
    #[serde(rename = "__y", default, deserialize_with = "whole")]
    pub(super) y: Option<i32>,
    #[serde(rename = "__srcX", default, deserialize_with = "whole")]
    pub(super) src_x: Option<i32>,
    #[serde(rename = "__srcY", default, deserialize_with = "whole")]
    pub(super) src_y: Option<i32>,
    #[serde(alias = "tileId", default, deserialize_with = "whole")]
    pub(super) t: Option<u32>,
    /// Bit 0 mirrors it across, and bit 1 down.
    #[serde(default, deserialize_with = "whole")]
    pub(super) f: Option<u8>,
    pub(super) a: Option<f32>,
}

#[derive(Deserialize)]
pub(super) struct Rule {
    #[serde(default)]
    pub(super) results: Vec<RuleResult>,
}

#[derive(Deserialize)]
pub(super) struct RuleResult {
    pub(super) tiles: Vec<Tile>,
    #[serde(default, deserialize_with = "whole")]
    pub(super) flips: Option<u8>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity<'a> {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(deserialize_with = "whole")]
    pub(super) def_uid: i64,
    pub(super) iid: Option<String>,
    /// `x` and `y` before 0.4.
    pub(super) px: Option<Point>,
    pub(super) x: Option<f64>,
    pub(super) y: Option<f64>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    #[serde(rename = "__pivot")]
    pub(super) pivot: Option<Point>,
    #[serde(rename = "__tile")]
    pub(super) tile: Option<TilesetRect>,
    #[serde(borrow, default, deserialize_with = "or_default")]
    pub(super) field_instances: Vec<Field<'a>>,
}

/// `x`, `y`, `w` and `h` were `srcRect` before 1.0.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetRect {
    #[serde(default, deserialize_with = "whole")]
    pub(super) tileset_uid: Option<i64>,
    pub(super) src_rect: Option<[f64; 4]>,
    pub(super) x: Option<f64>,
    pub(super) y: Option<f64>,
    pub(super) w: Option<f64>,
    pub(super) h: Option<f64>,
}

#[derive(Deserialize)]
pub(super) struct Field<'a> {
    #[serde(rename = "__identifier")]
    pub(super) identifier: String,
    #[serde(rename = "__type", default)]
    pub(super) kind: String,
    #[serde(borrow, rename = "__value")]
    pub(super) value: Option<&'a RawValue>,
}
