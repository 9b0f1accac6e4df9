//! What a rule is tested on: a tile, an object, a layer or a group.

use crate::map::{Label, Layer, Object, Owner, ShapeKind, Tile};

/// What the rest of a map tells of a layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Setting {
    /// Whether it is a floor that is seen from above.
    pub(crate) is_floor: bool,
    /// Whether it is the only layer of tiles in Tiled, or of values in LDtk.
    pub(crate) is_only: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Item<'a> {
    pub(crate) owner: Owner,
    /// An object's label and its tile's, or else just one.
    labels: [Option<&'a Label>; 2],
    pub(crate) tile: Option<&'a Tile>,
    pub(crate) object: Option<&'a Object>,
    pub(crate) layer: &'a Layer,
    pub(crate) setting: Setting,
    /// How many of it the layer has. That is 0 for what a project only defines.
    pub(crate) count: u64,
}

impl<'a> Item<'a> {
    pub(crate) fn of_tile(tile: &'a Tile, count: u64, layer: &'a Layer, setting: Setting) -> Item<'a> {
        let owner = if layer.is(Owner::IntGrid) { Owner::Value } else { Owner::Tile };
        Item { owner, labels: [tile.label(), None], tile: Some(tile), object: None, layer, setting, count }
    }

    pub(super) fn of_object(object: &'a Object, count: u64, layer: &'a Layer, setting: Setting) -> Item<'a> {
        let tile = object.tile.as_ref();
        let labels = [Some(&*object.label), tile.and_then(Tile::own_label)];
        Item { owner: object.label.owner, labels, tile, object: Some(object), layer, setting, count }
    }

    /// A layer, and then its groups from the inside out. An overlay has no name of its own.
    pub(super) fn lineage(layer: &'a Layer, setting: Setting) -> impl Iterator<Item = Item<'a>> {
        layer.lineage.iter().rev().filter(|_| !layer.is_overlay).map(move |label| Item {
            owner: label.owner,
            labels: [Some(label), None],
            tile: None,
            object: None,
            layer,
            setting,
            count: 1,
        })
    }

    pub(crate) fn labels(self) -> impl Iterator<Item = &'a Label> {
        self.labels.into_iter().flatten()
    }

    pub(crate) fn name(self) -> &'a str {
        self.labels().next().map_or("", |label| &label.name)
    }

    /// An object without a class has its tile's.
    pub(crate) fn class(self) -> &'a str {
        self.labels().map(|label| label.class.as_str()).find(|class| !class.is_empty()).unwrap_or_default()
    }

    pub(crate) fn tags(self) -> impl Iterator<Item = &'a str> {
        self.labels().flat_map(|label| &label.tags).map(String::as_str)
    }

    pub(crate) fn is_text(self) -> bool {
        self.object.is_some_and(|object| matches!(object.shape_kind, ShapeKind::Text))
    }
}
