//! What a level tells a game of its layers, tiles and objects.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use choque::{Body, Rect, Tiles};

use crate::affine::Affine;
use crate::error::{Fault, Result};
use crate::limits;
use crate::map::{self, ID_BITS};
use crate::property::Property;

/// An object from one of the map's object layers, or an LDtk entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Tiled's id for it, which [`Property::Object`] refers to. 0 in LDtk, and in files too old to have ids.
    pub id: u32,
    /// LDtk's id for it.
    pub iid: Option<String>,
    /// Its name, which may be empty. An entity's identifier is both its name and its class.
    pub name: String,
    /// Its class (called type in some versions of Tiled), or else its tile's.
    pub class: String,
    /// Its layer's name.
    pub layer: String,
    /// The box around it in the world. A point has no width or height.
    pub rect: Rect,
    /// The corners of a polygon or a polyline in the world, in the file's order. Other objects have none.
    pub points: Vec<(f64, f64)>,
    /// In degrees, clockwise. `rect`, `points` and `body` are already turned.
    pub rotation: f64,
    /// A tile object's id with its flip bits, for [`Level::tile`](crate::Level::tile).
    pub tile: Option<u32>,
    /// Its own properties, over those of its template and its tile.
    pub properties: BTreeMap<String, Property>,
    /// Its solid or sensor. A point has none, nor has a line that is not marked, nor anything excluded.
    pub body: Option<Body>,
}

impl Object {
    pub(super) fn new(object: &map::Object, layer: &map::Layer, rect: Rect, body: Option<Body>) -> Object {
        let place = object.pose().then(Affine::shift(layer.offset));
        Object {
            id: object.id,
            iid: object.iid.clone(),
            name: object.label.name.clone(),
            class: object.class().to_owned(),
            layer: layer.name().to_owned(),
            rect,
            points: object.points().iter().map(|&point| place.apply(point).into()).collect(),
            rotation: object.rotation,
            tile: object.tile.as_ref().filter(|tile| tile.id() != 0).map(|tile| tile.gid),
            properties: object.properties(),
            body,
        }
    }
}

/// What a tileset says of a tile, or LDtk of a value.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// Its class, or a value's name.
    pub class: String,
    /// Its properties. LDtk's tags and a value's group are true ones, and a tile's custom data is `data`.
    pub properties: BTreeMap<String, Property>,
}

pub(super) type Table = Arc<BTreeMap<u32, Tile>>;

impl Tile {
    pub(super) fn find(table: &BTreeMap<u32, Tile>, id: u32) -> &Tile {
        static PLAIN: Tile = Tile { class: String::new(), properties: BTreeMap::new() };
        table.get(&(id & ID_BITS)).unwrap_or(&PLAIN)
    }
}

/// A layer of the map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its class, which may be empty.
    pub class: String,
    /// Its own properties.
    pub properties: BTreeMap<String, Property>,
    /// The solid of its tiles. Each solid object has its own [`body`](Object::body).
    pub body: Option<Body>,
    /// The sensors of its tiles and its objects.
    pub sensors: Vec<Body>,
    /// A tile layer's cells as they were loaded, whether or not they collide.
    pub ids: Option<Ids>,
    pub(super) tiles: Table,
}

impl Layer {
    /// Like [`Level::tile`](crate::Level::tile), for the ids of this layer.
    pub fn tile(&self, id: u32) -> &Tile {
        Tile::find(&self.tiles, id)
    }

    /// Like [`Level::tiles`](crate::Level::tiles). All the layers of a Tiled map share one table.
    pub fn tiles(&self) -> &BTreeMap<u32, Tile> {
        &self.tiles
    }
}

/// The ids of a tile layer, stored as compactly as in a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ids {
    /// The cells, by the columns and rows that the world uses.
    pub tiles: Tiles,
    /// The columns and rows that cover the level, from its origin.
    pub area: Rect<i32>,
}

impl Ids {
    /// The cells of `tiles` that are in `area`.
    pub fn new(tiles: Tiles, area: Rect<i32>) -> Ids {
        Ids { tiles, area }
    }

    /// One cell's id, counted from the level's origin as in [`to_vec`](Self::to_vec). `None` outside `area`.
    pub fn get(&self, col: i32, row: i32) -> Option<u32> {
        let Rect { x, y, w, h } = self.area;
        let cell =
            |index, start: i32, count| start.checked_add(index).filter(|_| (0..count).contains(&index));
        Some(self.tiles.get(cell(col, x, w)?, cell(row, y, h)?).unwrap_or(0))
    }

    /// Every cell of `area`, row after row. It is an error if there are more than the limit of 2^27.
    pub fn to_vec(&self) -> Result<Vec<u32>> {
        let Rect { x, y, w, h } = self.area;
        if i64::from(w) * i64::from(h) > limits::CELLS as i64 {
            let cause = format!("{w} x {h} cells are more than the limit of {}", limits::CELLS);
            return Err(Fault::new(cause).in_file(Path::new("the layer's ids")));
        }
        let mut ids = Vec::with_capacity(w.max(0) as usize * h.max(0) as usize);
        for row in y..y.saturating_add(h) {
            ids.extend((x..x.saturating_add(w)).map(|col| self.tiles.get(col, row).unwrap_or(0)));
        }
        Ok(ids)
    }
}
