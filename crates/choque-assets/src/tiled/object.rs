//! The objects of an object layer, a template or a tile's collision editor.

use std::path::Path;
use std::rc::Rc;

use super::library::Library;
use super::tile::{Catalogue, ID_BITS};
use super::{Label, Tile};
use crate::affine::{Affine, Point, sized};
use crate::document::{Node, finite};
use crate::error::{Fault, Outcome, quoted};
use crate::outline::Outline;
use crate::property::Properties;

#[derive(Clone, Default)]
enum Figure {
    #[default]
    Box,
    Ellipse,
    Capsule,
    /// A polygon, a polyline or a point: the object's size plays no part.
    Drawn(Rc<Outline>),
}

#[derive(Clone, Default)]
pub(crate) struct MapObject {
    pub(crate) id: u32,
    pub(crate) label: Label,
    pub(crate) tile: Option<Tile>,
    pub(crate) position: Point,
    pub(crate) hidden: bool,
    pub(crate) transparency: f64,
    size: Point,
    rotation: f64,
    figure: Figure,
}

impl MapObject {
    /// Tile ids mean nothing where there is no `catalogue`.
    pub(super) fn read(
        node: &Node<'_>,
        file: &Path,
        catalogue: Option<&Catalogue>,
        library: &mut Library<'_>,
    ) -> Outcome<MapObject> {
        let template = node.filled("template").map(|reference| library.template(file, reference));
        let object =
            template.unwrap_or(Ok(MapObject::default())).and_then(|base| base.amend(node, catalogue));
        object.map_err(|fault| {
            fault.at(place(node.get("id").unwrap_or("0"), node.get("name").unwrap_or_default()))
        })
    }

    fn amend(self, node: &Node<'_>, catalogue: Option<&Catalogue>) -> Outcome<MapObject> {
        let gid = node.count("gid")?.filter(|gid| gid & ID_BITS != 0);
        let tile = gid.zip(catalogue).map(|(gid, catalogue)| catalogue.tile(gid)).transpose()?;
        Ok(MapObject {
            id: node.count("id")?.unwrap_or(0),
            label: self.label.amend(node),
            tile: tile.or(self.tile),
            position: node.pair(["x", "y"], [0.0; 2])?,
            hidden: node.flag("visible")?.map_or(self.hidden, |visible| !visible),
            transparency: node.number("opacity")?.map_or(self.transparency, |opacity| 1.0 - opacity),
            size: node.pair(["width", "height"], self.size)?,
            rotation: node.number("rotation")?.unwrap_or(self.rotation),
            figure: node.children.iter().find_map(figure).unwrap_or(Ok(self.figure))?,
        })
    }

    pub(crate) fn place(&self) -> String {
        place(&self.id.to_string(), &self.label.name)
    }

    /// Its own class, or else its tile's.
    pub(crate) fn class(&self) -> &str {
        self.labels().map(|label| label.class.as_str()).find(|class| !class.is_empty()).unwrap_or_default()
    }

    /// Its own, over its tile's.
    pub(crate) fn properties(&self) -> Properties {
        let mut properties = Properties::new();
        self.labels().rev().for_each(|label| properties.extend(label.properties.clone()));
        properties
    }

    /// Its own label, then the one it inherits from its tile.
    fn labels(&self) -> impl DoubleEndedIterator<Item = &Label> {
        [Some(&self.label), self.tile.as_ref().and_then(Tile::label)].into_iter().flatten()
    }

    fn pose(&self) -> Affine {
        Affine::turn(self.rotation).then(Affine::shift(self.position))
    }

    /// In its layer's coordinates.
    pub(crate) fn outline(&self) -> Outline {
        if let Some((tile, place)) = self.placed_tile() {
            return Outline::Box(sized(tile.size())).placed(place);
        }
        match &self.figure {
            Figure::Box => Outline::Box(sized(self.size)).placed(self.pose()),
            Figure::Ellipse => Outline::ellipse(self.size).placed(self.pose()),
            Figure::Capsule => Outline::capsule(self.size).placed(self.pose()),
            Figure::Drawn(outline) => outline.placed(self.pose()),
        }
    }

    /// A tile object's tile, and the way from that tile's pixels to the layer's.
    pub(crate) fn placed_tile(&self) -> Option<(&Tile, Affine)> {
        let tile = self.tile.as_ref()?;
        // Old files give tile objects no size.
        let size =
            [0, 1].map(|axis| if self.size[axis] == 0.0 { tile.size()[axis] } else { self.size[axis] });
        Some((tile, tile.fitted(size).then(Affine::shift(tile.corner(size))).then(self.pose())))
    }
}

fn place(id: &str, name: &str) -> String {
    match (id, name) {
        ("0", "") => "an object".to_owned(),
        ("0", name) => format!("object {}", quoted(name)),
        (id, "") => format!("object {id}"),
        (id, name) => format!("object {id} {}", quoted(name)),
    }
}

fn figure(node: &Node<'_>) -> Option<Outcome<Figure>> {
    let drawn = |outline| Figure::Drawn(Rc::new(outline));
    Some(match node.tag {
        "ellipse" => Ok(Figure::Ellipse),
        "capsule" => Ok(Figure::Capsule),
        "point" => Ok(drawn(Outline::Open(vec![[0.0; 2]]))),
        "polygon" => points(node).map(Outline::Closed).map(drawn),
        "polyline" => points(node).map(Outline::Open).map(drawn),
        _ => return None,
    })
}

fn points(node: &Node<'_>) -> Outcome<Vec<Point>> {
    let point = |text: &str| {
        let point = text.split_once(',').and_then(|(x, y)| Some([finite(x)?, finite(y)?]));
        point.ok_or_else(|| {
            Fault::new(format!("its {} has the point {}, which is not x,y", node.tag, quoted(text)))
        })
    };
    node.filled("points").unwrap_or("0,0").split_ascii_whitespace().map(point).collect()
}
