//! The objects of a layer, or of a tile's collision editor.

use std::rc::Rc;

use super::label::Label;
use super::outline::Outline;
use super::tile::Tile;
use crate::affine::{Affine, Point, sized};
use crate::error::quoted;
use crate::property::Properties;

#[derive(Clone, Default)]
pub(crate) enum ShapeKind {
    #[default]
    Box,
    Ellipse,
    Capsule,
    Text,
    Point,
    /// A polygon or a polyline: the object's size plays no part.
    Drawn(Rc<Outline>),
}

#[derive(Clone, Default)]
pub(crate) struct Object {
    pub(crate) id: u32,
    pub(crate) iid: Option<String>,
    pub(crate) label: Rc<Label>,
    pub(crate) tile: Option<Tile>,
    pub(crate) position: Point,
    pub(crate) size: Point,
    pub(crate) rotation: f64,
    pub(crate) shape_kind: ShapeKind,
    /// In an isometric map, what lays its shape on the ground. Tiles and text stand upright.
    pub(crate) skew: Option<Affine>,
    pub(crate) hidden: bool,
    pub(crate) transparency: f64,
}

impl Object {
    pub(crate) fn place(&self) -> String {
        Object::place_of(self.id, &self.label.name)
    }

    pub(crate) fn place_of(id: u32, name: &str) -> String {
        match (id, name) {
            (0, "") => "an object".to_owned(),
            (0, name) => format!("object {}", quoted(name)),
            (id, "") => format!("object {id}"),
            (id, name) => format!("object {id} {}", quoted(name)),
        }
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
        [Some(&*self.label), self.tile.as_ref().and_then(Tile::own_label)].into_iter().flatten()
    }

    /// The corners of a polygon or a polyline, from its position.
    pub(crate) fn points(&self) -> &[Point] {
        match &self.shape_kind {
            ShapeKind::Drawn(outline) => outline.points(),
            _ => &[],
        }
    }

    /// From its own coordinates to its layer's.
    pub(crate) fn pose(&self) -> Affine {
        let upright = Affine::turn(self.rotation).then(Affine::shift(self.position));
        let lies_flat = self.tile.is_none() && !matches!(self.shape_kind, ShapeKind::Text);
        self.skew.filter(|_| lies_flat).map_or(upright, |skew| skew.then(upright))
    }

    /// Moves it from an isometric map's coordinates to pixels.
    pub(crate) fn project(&mut self, projection: Affine) {
        self.position = projection.apply(self.position);
        self.skew = Some(Affine { origin: [0.0; 2], ..projection });
    }

    /// Where the top left corner of a tile object of this size is, from its position.
    fn corner(&self, size: Point) -> Point {
        let usual = [if self.skew.is_some() { 0.5 } else { 0.0 }, 1.0];
        let anchor = self.tile.as_ref().and_then(|tile| tile.set.anchor).unwrap_or(usual);
        [0, 1].map(|axis| -anchor[axis] * size[axis])
    }

    /// Becomes the box in which its tile stood.
    pub(crate) fn lose_tile(&mut self) {
        let corner = self.corner(self.size);
        (self.tile, self.skew) = (None, None);
        self.position = self.pose().apply(corner);
    }

    /// In its layer's coordinates.
    pub(crate) fn outline(&self) -> Outline {
        if let Some((tile, place)) = self.placed_tile() {
            return Outline::Box(sized(tile.size())).placed(place);
        }
        match &self.shape_kind {
            ShapeKind::Box | ShapeKind::Text => Outline::Box(sized(self.size)).placed(self.pose()),
            ShapeKind::Ellipse => Outline::ellipse(self.size).placed(self.pose()),
            ShapeKind::Capsule => Outline::capsule(self.size).placed(self.pose()),
            ShapeKind::Point => Outline::Open(vec![self.position]),
            ShapeKind::Drawn(outline) => outline.placed(self.pose()),
        }
    }

    /// A tile object's tile, and the way from that tile's pixels to the layer's.
    pub(crate) fn placed_tile(&self) -> Option<(&Tile, Affine)> {
        let tile = self.tile.as_ref()?;
        // Old files give tile objects no size.
        let size =
            [0, 1].map(|axis| if self.size[axis] == 0.0 { tile.size()[axis] } else { self.size[axis] });
        Some((tile, tile.fitted(size).then(Affine::shift(self.corner(size))).then(self.pose())))
    }
}
