//! TMX, TSX and TX files.

use std::mem::take;

use super::properties::{self, Custom};
use super::schema::{
    Chunk, Data, Document, Frame, Layer, Map, Object, Offset, ShapeGrid, Shapes, Template, Tile, Tileset,
};
use super::xml::{self, Node};
use crate::affine::Point;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, quoted};
use crate::text::{self, finite, whole};

pub(super) fn parse<'a>(text: &'a str, budget: &Budget) -> Outcome<Document<'a>> {
    let mut root = xml::parse(text, budget)?;
    let tilesets = || root.all("tileset").map(|node| tileset(node, budget)).collect::<Outcome<_>>();
    Ok(match root.tag {
        "map" => {
            let map = Map { tilesets: tilesets()?, ..Map::scalars(&root)? };
            Document::Map(Map { layers: layers(&mut root, budget)?, ..map })
        }
        "tileset" => Document::Tileset(tileset(&root, budget)?),
        "template" => {
            let object = root.child("object").map(|node| object(node, budget)).transpose()?;
            Document::Template(Template { tilesets: tilesets()?, object })
        }
        _ => Document::Other,
    })
}

fn named(node: &Node<'_>) -> String {
    quoted(node.get("name").unwrap_or_default())
}

fn layers<'a>(parent: &mut Node<'a>, budget: &Budget) -> Outcome<Vec<Layer<'a>>> {
    let mut found = Vec::new();
    for mut node in take(&mut parent.children) {
        if matches!(node.tag, "layer" | "objectgroup" | "imagelayer" | "group") {
            let own =
                layer(&mut node, budget).map_err(|fault| fault.at(format!("layer {}", named(&node))))?;
            found.push(Layer { layers: layers(&mut node, budget)?, ..own });
        }
    }
    Ok(found)
}

fn layer<'a>(node: &mut Node<'a>, budget: &Budget) -> Outcome<Layer<'a>> {
    let Image { source, trans, embedded, .. } = image(node)?;
    let mut layer = Layer {
        r#type: Some(if node.tag == "layer" { "tilelayer" } else { node.tag }.to_owned()),
        properties: custom(node),
        objects: objects(node, budget)?,
        image: source,
        transparentcolor: trans,
        embedded,
        ..Layer::scalars(node)?
    };
    let cells = |node: &mut Node<'a>| Data { text: take(&mut node.text), is_array: false };
    if let Some(data) = node.children.iter_mut().find(|child| child.tag == "data") {
        (layer.encoding, layer.compression) = (data.scalar("encoding")?, data.scalar("compression")?);
        layer.data = cells(data);
        for chunk in data.children.iter_mut().filter(|child| child.tag == "chunk") {
            layer.chunks.push(Chunk { data: cells(chunk), ..Chunk::scalars(chunk)? });
        }
    }
    Ok(layer)
}

fn objects(parent: &Node<'_>, budget: &Budget) -> Outcome<Vec<Object>> {
    parent.all("object").map(|node| object(node, budget)).collect()
}

fn object(node: &Node<'_>, budget: &Budget) -> Outcome<Object> {
    let has = |tag| node.child(tag).map(|_| true);
    let path = |tag| node.child(tag).map(|path| points(path, budget)).transpose();
    let read = || {
        Ok(Object {
            properties: custom(node),
            ellipse: has("ellipse"),
            capsule: has("capsule"),
            point: has("point"),
            text: has("text").is_some(),
            polygon: path("polygon")?,
            polyline: path("polyline")?,
            ..Object::scalars(node)?
        })
    };
    read().map_err(|fault: Fault| {
        let id = node.get("id").and_then(whole).unwrap_or(0);
        fault.at(crate::map::Object::place_of(id, node.get("name").unwrap_or_default()))
    })
}

fn points(node: &Node<'_>, budget: &Budget) -> Outcome<Vec<Point>> {
    let point = |text: &str| {
        budget.charge(2 * size_of::<Point>())?;
        let point = text.split_once(',').and_then(|(x, y)| Some([finite(x)?, finite(y)?]));
        point.ok_or_else(|| {
            Fault::new(format!("its {} has the point {}, which is not x,y", node.tag, quoted(text)))
        })
    };
    node.get("points").unwrap_or_default().split_ascii_whitespace().map(point).collect()
}

fn tileset(node: &Node<'_>, budget: &Budget) -> Outcome<Tileset> {
    let read = || {
        let Image { source, width, height, trans, embedded } = image(node)?;
        Ok(Tileset {
            image: source,
            imagewidth: width,
            imageheight: height,
            transparentcolor: trans,
            embedded,
            tileoffset: node.child("tileoffset").map(Offset::scalars).transpose()?.unwrap_or_default(),
            grid: node.child("grid").map(ShapeGrid::scalars).transpose()?.unwrap_or_default(),
            tiles: node.all("tile").map(|node| tile(node, budget)).collect::<Outcome<_>>()?,
            ..Tileset::scalars(node)?
        })
    };
    read().map_err(|fault: Fault| fault.at(format!("tileset {}", named(node))))
}

fn tile(node: &Node<'_>, budget: &Budget) -> Outcome<Tile> {
    let read = || {
        let Image { source, width, height, trans, embedded } = image(node)?;
        let mut objectgroup = Shapes::default();
        for group in node.all("objectgroup") {
            objectgroup.properties = custom(group);
            objectgroup.objects.append(&mut objects(group, budget)?);
        }
        let frame = node.child("animation").and_then(|animation| animation.child("frame"));
        Ok(Tile {
            image: source,
            imagewidth: width,
            imageheight: height,
            transparentcolor: trans,
            embedded,
            properties: custom(node),
            objectgroup,
            animation: Vec::from_iter(frame.and_then(|frame| Frame::scalars(frame).ok())),
            ..Tile::scalars(node)?
        })
    };
    read().map_err(|fault: Fault| fault.at(format!("tile {}", node.get("id").unwrap_or_default())))
}

#[derive(Default)]
struct Image {
    source: Option<String>,
    width: Option<u32>,
    height: Option<u32>,
    trans: Option<String>,
    embedded: Option<Vec<u8>>,
}

fn image(owner: &Node<'_>) -> Outcome<Image> {
    let Some(node) = owner.child("image") else { return Ok(Image::default()) };
    Ok(Image {
        source: node.scalar("source")?,
        width: node.scalar("width")?,
        height: node.scalar("height")?,
        trans: node.scalar("trans")?,
        // Damaged data counts as an empty picture, which is an error only if its pixels are needed.
        embedded: node.child("data").map(|data| text::base64(&data.text).unwrap_or_default()),
    })
}

fn custom(owner: &Node<'_>) -> Custom {
    let parsed = |_| Custom::Parsed(Box::new(properties::from_xml(owner.all("properties"))));
    owner.child("properties").map_or(Custom::None, parsed)
}
