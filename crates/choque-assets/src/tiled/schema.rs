//! The records of Tiled's files, under Tiled's own names. TMX's attributes and JSON's members mostly agree,
//! so one list of fields serves both.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::json::{self, scalar};
use super::xml::Node;
use crate::affine::Point;
use crate::error::{Fault, Outcome, refuse};
use crate::json::or_default;
use crate::property::{Properties, truth};
use crate::text::{finite, whole};

/// The value of an attribute, which JSON may also hold in quotes.
pub(super) trait Scalar: Sized {
    const EXPECTED: &str;

    fn parse(text: &str) -> Option<Self>;
}

macro_rules! scalars {
    ($($type:ty: $expected:literal, $parse:expr;)*) => {$(
        impl Scalar for $type {
            const EXPECTED: &str = $expected;

            fn parse(text: &str) -> Option<Self> {
                $parse(text)
            }
        }
    )*};
}

scalars! {
    f64: "a number", finite;
    u32: "a whole number from 0 to 4294967295", whole;
    bool: "true or false", truth;
    String: "text", |text: &str| Some(text.to_owned());
    Gid: "a tile id", |text| json::signed_id(text).map(Gid);
}

/// A global tile id with its flip bits.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub(super) u32);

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
        tilewidth: u32, tileheight: u32, width: u32, height: u32;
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
        #[serde(deserialize_with = "json::points")] polygon: Option<Vec<Point>>,
        #[serde(deserialize_with = "json::points")] polyline: Option<Vec<Point>>,
        #[serde(deserialize_with = "json::is_present")] text: bool,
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
        #[serde(deserialize_with = "json::tiles")] tiles: Vec<Tile>,
        /// Where JSON kept its tiles' properties before Tiled 1.2.
        #[serde(deserialize_with = "json::keyed")] tileproperties: BTreeMap<u32, Custom>,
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

/// Custom properties, with the names of the custom types of those that have one.
#[derive(Clone, Default)]
pub(super) struct Typed {
    pub(super) values: Properties,
    pub(super) types: BTreeMap<String, String>,
}

/// JSON's properties may hold anything, so they are parsed later, where they can be charged.
#[derive(Default)]
pub(super) enum Custom {
    #[default]
    None,
    Parsed(Box<Typed>),
    Json(Box<RawValue>),
}

pub(crate) enum Document<'a> {
    Map(Map<'a>),
    Tileset(Tileset),
    Template(Template),
    Other,
}

impl<'a> Document<'a> {
    pub(crate) fn into_map(self) -> Outcome<Map<'a>> {
        match self {
            Document::Map(map) => Ok(map),
            Document::Other => refuse!("this is not a Tiled map, nor an LDtk project"),
            other => Err(other.is_not("map")),
        }
    }

    pub(super) fn is_not(&self, expected: &str) -> Fault {
        let found = match self {
            Document::Map(_) => "map",
            Document::Tileset(_) => "tileset",
            Document::Template(_) => "template",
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

    pub(super) fn cells(&self) -> Outcome<[u32; 2]> {
        Ok([required(self.width, "width")?, required(self.height, "height")?])
    }
}

fn required(value: Option<u32>, name: &str) -> Outcome<u32> {
    value.ok_or_else(|| Fault::new(format!("the map has no {name}")))
}

/// A point whose coordinates are 0 unless given.
pub(super) fn point(x: Option<f64>, y: Option<f64>) -> Point {
    [x, y].map(Option::unwrap_or_default)
}
