//! Reads the layers of one map and holds them to the limits. It decodes no cells.

use std::path::Path;

use choque::Rect;

use super::cells::Encoding;
use super::library::Library;
use super::tile::Catalogue;
use super::{Block, Content, Image, Layer, MapObject};
use crate::affine::{Affine, Point};
use crate::document::Node;
use crate::error::{Outcome, quoted, refuse};
use crate::limits;
use crate::outline::check_reach;

pub(super) struct LayerReader<'a, 'b, 'c> {
    pub(super) file: &'b Path,
    pub(super) library: &'b mut Library<'c>,
    pub(super) catalogue: &'b Catalogue,
    pub(super) tile_size: Point,
    pub(super) map_cells: [u32; 2],
    pub(super) infinite: bool,
    pub(super) cell_count: u64,
    pub(super) layers: Vec<Layer<'a>>,
}

impl<'a> LayerReader<'a, '_, '_> {
    pub(super) fn read_group(&mut self, group: &'a Node<'a>, inherited: &Layer<'a>) -> Outcome<()> {
        for node in &group.children {
            if !matches!(node.tag, "layer" | "objectgroup" | "imagelayer" | "group") {
                continue;
            }
            let layer = self.read(node, inherited).map_err(|fault| {
                fault.at(format_args!("layer {}", quoted(node.get("name").unwrap_or_default())))
            })?;
            if node.tag == "group" { self.read_group(node, &layer)? } else { self.layers.push(layer) }
        }
        Ok(())
    }

    fn read(&mut self, node: &'a Node<'a>, inherited: &Layer<'a>) -> Outcome<Layer<'a>> {
        let layer = inherited.child(node)?;
        let content = match (node.tag, Image::of(node, self.file)) {
            ("layer", _) => {
                Content::Tiles { blocks: self.blocks(node, &layer)?, used: Vec::new(), kept: None }
            }
            ("objectgroup", _) => {
                let read = |node| MapObject::read(node, self.file, Some(self.catalogue), self.library);
                let objects = node.all("object").map(read).collect::<Outcome<_>>()?;
                Content::Objects { objects, top_down: node.get("draworder") != Some("index") }
            }
            ("imagelayer", Some(image)) => {
                let repeat = [node.flag("repeatx")?, node.flag("repeaty")?].map(Option::unwrap_or_default);
                Content::Image { image, repeat }
            }
            _ => Content::Nothing,
        };
        Ok(Layer { content, ..layer })
    }

    fn blocks(&mut self, node: &'a Node<'a>, layer: &Layer<'_>) -> Outcome<Vec<Block<'a>>> {
        // JSON has no element for the data: it is in the layer itself.
        let data = node.child("data").unwrap_or(node);
        let encoding = Encoding::of(data)?;
        let is_whole = data.child("chunk").is_none() && !(self.infinite && data.text.trim_ascii().is_empty());
        let chunks = data.all("chunk").map(|chunk| (chunk, &chunk.text));
        let mut blocks = Vec::new();
        for (part, text) in chunks.chain(is_whole.then_some((node, &data.text))) {
            match self.area(part, layer)? {
                area if area.w > 0 && area.h > 0 => blocks.push(Block { area, encoding, text }),
                _ if text.trim_ascii().is_empty() => {}
                Rect { w, h, .. } => refuse!("there is data, but its size is given as {w} x {h}"),
            }
        }
        Ok(blocks)
    }

    fn area(&mut self, part: &Node<'_>, layer: &Layer<'_>) -> Outcome<Rect<i32>> {
        let w = part.count("width")?.unwrap_or(self.map_cells[0]);
        let h = part.count("height")?.unwrap_or(self.map_cells[1]);
        self.cell_count = self.cell_count.saturating_add(u64::from(w) * u64::from(h));
        if self.cell_count > limits::CELLS {
            refuse!("{w} x {h} more cells take the map past its limit of {} in all layers", limits::CELLS);
        }
        let [x, y] = part.pair(["x", "y"], [0.0; 2])?;
        if x.fract() != 0.0 || y.fract() != 0.0 {
            refuse!("cells start at {x}, {y}, which are not whole numbers");
        }
        let area = Rect::new(x, y, f64::from(w), f64::from(h));
        check_reach(Affine::scale(self.tile_size).cover(area))?;
        check_reach(layer.grid(self.tile_size).cover(area))?;
        Ok(Rect::new(x as i32, y as i32, w as i32, h as i32))
    }
}
