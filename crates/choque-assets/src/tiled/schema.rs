//! The records of Tiled's files, under Tiled's own names. TMX's attributes and JSON's members mostly agree,
//! so one list of fields serves both.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::fields::{self, Gid, scalar, unquoted};
use super::properties::Custom;
use super::xml::Node;
use crate::affine::Point;
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::json::or_default;
use crate::map::{Lattice, Orientation, Stagger};

/// Declares a record: its scalars, which are `None` if absent or blank, and after `..` its other parts.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident $(<$life:lifetime>)? {
        $($field:ident: $scalar:ty),*;
        .. $($(#[$attribute:meta])* $part:ident: $type:ty),* $(,)?
    }) => {
        $(#[$doc])*
        #[derive(Default, Deserialize)]
        #[serde(default)]
        pub(crate) struct $name $(<$life>)? {
            $(#[serde(deserialize_with = "scalar")] pub(super) $field: Option<$scalar>,)*
            $($(#[$attribute])* pub(super) $part: $type,)*
        }

        impl $(<$life>)? $name $(<$life>)? {
            /// Its scalars, from an element's attributes.
            pub(super) fn scalars(node: &Node<'_>) -> Outcome<Self> {
                Ok(Self {
                    $($field: node.scalar(stringify!($field).trim_start_matches("r#"))?,)*
                    $($part: Default::default(),)*
                })
            }
        }
    };
}

record! {
    Map<'a> {
        orientation: String, renderorder: String, backgroundcolor: String, infinite: bool,
        tilewidth: u32, tileheight: u32, width: u32, height: u32,
        staggeraxis: String, staggerindex: String, hexsidelength: u32;
        ..
        #[serde(deserialize_with = "or_default")] tilesets: Vec<Tileset>,
        #[serde(borrow, deserialize_with = "or_default")] layers: Vec<Layer<'a>>,
    }
}

record! {
    Layer<'a> {
        r#type: String, name: String, class: String, visible: bool, opacity: f64, tintcolor: String,
        x: f64, y: f64, offsetx: f64, offsety: f64, startx: f64, starty: f64, width: u32, height: u32,
        encoding: String, compression: String, draworder: String,
        image: String, transparentcolor: String, repeatx: bool, repeaty: bool;
        ..
        properties: Custom,
        #[serde(borrow)] data: Data<'a>,
        #[serde(borrow, deserialize_with = "or_default")] chunks: Vec<Chunk<'a>>,
        #[serde(deserialize_with = "or_default")] objects: Vec<Object>,
        #[serde(skip)] embedded: Option<Vec<u8>>,
        #[serde(skip)] layers: Vec<Layer<'a>>,
        /// JSON's nested layers are parsed a group at a time, so that their depth can be limited.
        #[serde(borrow, rename = "layers")] unparsed: Option<&'a RawValue>,
    }
}

record! {
    Chunk<'a> {
        x: f64, y: f64, width: u32, height: u32;
        ..
        #[serde(borrow)] data: Data<'a>,
    }
}

record! {
    Object {
        id: u32, name: String, class: String, r#type: String, template: String, gid: Gid,
        x: f64, y: f64, width: f64, height: f64, rotation: f64, visible: bool, opacity: f64,
        ellipse: bool, capsule: bool, point: bool;
        ..
        properties: Custom,
        #[serde(deserialize_with = "fields::points")] polygon: Option<Vec<Point>>,
        #[serde(deserialize_with = "fields::points")] polyline: Option<Vec<Point>>,
        #[serde(deserialize_with = "fields::is_present")] text: bool,
    }
}

record! {
    /// A tileset, or with `source` a reference to one.
    Tileset {
        firstgid: u32, source: String, name: String,
        tilewidth: u32, tileheight: u32, margin: u32, spacing: u32, tilecount: u32,
        objectalignment: String, tilerendersize: String, fillmode: String,
        image: String, imagewidth: u32, imageheight: u32, transparentcolor: String;
        ..
        #[serde(skip)] embedded: Option<Vec<u8>>,
        #[serde(deserialize_with = "or_default")] tileoffset: Offset,
        #[serde(deserialize_with = "or_default")] grid: ShapeGrid,
        #[serde(deserialize_with = "tiles")] tiles: Vec<Tile>,
        /// Where JSON kept its tiles' properties before Tiled 1.2.
        #[serde(deserialize_with = "keyed")] tileproperties: BTreeMap<u32, Custom>,
    }
}

record! {
    Tile {
        id: u32, class: String, r#type: String, x: f64, y: f64, width: u32, height: u32,
        image: String, imagewidth: u32, imageheight: u32, transparentcolor: String;
        ..
        properties: Custom,
        #[serde(skip)] embedded: Option<Vec<u8>>,
        #[serde(deserialize_with = "or_default")] objectgroup: Shapes,
        #[serde(deserialize_with = "or_default")] animation: Vec<Frame>,
    }
}

record! { Offset { x: f64, y: f64; .. } }
record! { Frame { tileid: u32; .. } }

record! {
    /// The grid of a tileset's collision editor.
    ShapeGrid { orientation: String, width: u32, height: u32; .. }
}

/// A `.world` file, which is always JSON.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct World {
    #[serde(deserialize_with = "or_default")]
    pub(super) maps: Vec<WorldEntry>,
    #[serde(deserialize_with = "or_default")]
    pub(super) patterns: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct WorldEntry {
    pub(super) file_name: String,
    #[serde(deserialize_with = "scalar")]
    pub(super) x: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) y: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) width: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) height: Option<f64>,
}

/// Places the maps whose file names hold two numbers.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Pattern {
    pub(super) regexp: String,
    #[serde(deserialize_with = "scalar")]
    pub(super) multiplier_x: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) multiplier_y: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) offset_x: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) offset_y: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) map_width: Option<f64>,
    #[serde(deserialize_with = "scalar")]
    pub(super) map_height: Option<f64>,
}

/// What was drawn on a tile in the collision editor.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Shapes {
    pub(super) properties: Custom,
    #[serde(deserialize_with = "or_default")]
    pub(super) objects: Vec<Object>,
}

#[derive(Default)]
pub(crate) struct Template {
    pub(super) tilesets: Vec<Tileset>,
    pub(super) object: Option<Object>,
}

/// A layer's or a chunk's cells, still encoded.
#[derive(Default)]
pub(super) struct Data<'a> {
    pub(super) text: Cow<'a, str>,
    /// Whether it is the inside of a JSON array, where scripts write flipped ids as negative numbers.
    pub(super) is_array: bool,
}

pub(crate) enum Document<'a> {
    Map(Map<'a>),
    Tileset(Tileset),
    Template(Template),
    World(World),
    Other,
}

impl<'a> Document<'a> {
    pub(crate) fn into_map(self) -> Outcome<Map<'a>> {
        match self {
            Document::Map(map) => Ok(map),
            Document::Other => refuse!("this is not a Tiled map, nor an LDtk project"),
            Document::World(_) => {
                refuse!("this is not a Tiled map, but a world of them. Load it with --world or load_world")
            }
            other => Err(other.is_not("map")),
        }
    }

    pub(super) fn is_not(&self, expected: &str) -> Fault {
        let found = match self {
            Document::Map(_) => "map",
            Document::Tileset(_) => "tileset",
            Document::Template(_) => "template",
            Document::World(_) => "world",
            Document::Other => return Fault::new(format!("this is not a Tiled {expected}")),
        };
        Fault::new(format!("this is a Tiled {found}, not a {expected}"))
    }

    /// Free of the text that it came from. A map is kept only as a kind of document.
    pub(super) fn detached(self) -> Document<'static> {
        match self {
            Document::Map(_) => Document::Map(Map::default()),
            Document::Tileset(tileset) => Document::Tileset(tileset),
            Document::Template(template) => Document::Template(template),
            Document::World(world) => Document::World(world),
            Document::Other => Document::Other,
        }
    }
}

impl Map<'_> {
    pub(super) fn tile_size(&self) -> Outcome<Point> {
        match [required(self.tilewidth, "tilewidth")?, required(self.tileheight, "tileheight")?] {
            [0, _] | [_, 0] => refuse!("the map's tilewidth and tileheight must be at least 1"),
            size => Ok(size.map(f64::from)),
        }
    }

    pub(super) fn lattice(&self) -> Outcome<Lattice> {
        let cell = self.tile_size()?;
        match self.orientation.as_deref().unwrap_or("orthogonal") {
            "orthogonal" => Ok(Lattice::orthogonal(cell)),
            "isometric" => Ok(Lattice::isometric(cell, self.cells()?[1])),
            "staggered" => self.staggered(cell, 0.0),
            "hexagonal" => self.staggered(cell, self.hexsidelength.unwrap_or(0).into()),
            other => refuse!(
                "the map's orientation is {}, but must be orthogonal, isometric, staggered or hexagonal",
                quoted(other)
            ),
        }
    }

    fn staggered(&self, tile_size: Point, side: f64) -> Outcome<Lattice> {
        let axis = usize::from(!is_first("staggeraxis", &self.staggeraxis, ["x", "y"])?);
        let shifts_even = is_first("staggerindex", &self.staggerindex, ["even", "odd"])?;
        // Tiled makes a cell's points of whole pixels, so an odd size loses one.
        let sides = [0, 1].map(|along| if along == axis { side } else { 0.0 });
        let cell = [0, 1].map(|axis| sides[axis] + 2.0 * ((tile_size[axis] - sides[axis]) / 2.0).floor());
        if cell.contains(&0.0) || cell[axis] < side {
            refuse!("the map's tilewidth and tileheight must be at least 2, and hold its hexsidelength");
        }
        Ok(Lattice { cell, orientation: Orientation::Staggered(Stagger { axis, shifts_even, side }) })
    }

    pub(super) fn cells(&self) -> Outcome<[u32; 2]> {
        Ok([required(self.width, "width")?, required(self.height, "height")?])
    }
}

/// Whether a field has the first of its two values. The second is the default.
fn is_first(name: &str, value: &Option<String>, [first, second]: [&str; 2]) -> Outcome<bool> {
    match value.as_deref().unwrap_or(second) {
        value if value == first || value == second => Ok(value == first),
        other => refuse!("{name} is {}, but must be {first} or {second}", quoted(other)),
    }
}

fn required(value: Option<u32>, name: &str) -> Outcome<u32> {
    value.ok_or_else(|| Fault::new(format!("the map has no {name}")))
}

/// A point whose coordinates are 0 unless given.
pub(super) fn point(x: Option<f64>, y: Option<f64>) -> Point {
    [x, y].map(Option::unwrap_or_default)
}

fn tiles<'a, D: Deserializer<'a>>(reader: D) -> Result<Vec<Tile>, D::Error> {
    let entries = fields::entries::<D, Tile>(reader)?;
    Ok(entries.into_iter().map(|(id, tile)| Tile { id: id.or(tile.id), ..tile }).collect())
}

fn keyed<'a, D: Deserializer<'a>>(reader: D) -> Result<BTreeMap<u32, Custom>, D::Error> {
    let entries = fields::entries(reader)?;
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
