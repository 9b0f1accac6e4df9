//! What a Tiled map holds, whichever syntax it was saved in. Nothing here knows what is solid.

mod cells;
mod census;
mod csv;
mod layer;
mod layer_reader;
mod library;
mod map;
mod object;
mod tile;
mod tileset;

pub(crate) use cells::Block;
pub(crate) use census::Usage;
pub(crate) use layer::{Content, Layer};
pub(crate) use map::Map;
pub(crate) use object::MapObject;
pub(crate) use tile::Tile;
pub(crate) use tileset::Image;

use crate::document::Node;
use crate::property::Properties;

/// What an author wrote on a layer, a tile or an object.
#[derive(Clone, Default)]
pub(crate) struct Label {
    pub(crate) name: String,
    pub(crate) class: String,
    pub(crate) properties: Properties,
}

impl Label {
    /// Writes what `node` says over this label.
    fn amend(mut self, node: &Node<'_>) -> Label {
        // Tiled 1.9 renamed `type` to `class`, and 1.10 renamed it back for tiles and objects.
        let old_class = node.filled("type").filter(|_| matches!(node.tag, "tile" | "object"));
        if let Some(class) = node.filled("class").or(old_class) {
            class.clone_into(&mut self.class);
        }
        if let Some(name) = node.filled("name") {
            name.clone_into(&mut self.name);
        }
        self.properties.extend(node.properties.clone());
        self
    }
}
