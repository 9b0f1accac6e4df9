//! Layers, flattened: each carries what it inherits from the groups around it.

use std::path::Path;
use std::rc::Rc;

use choque::Rect;

use super::cells::{Block, Encoding};
use super::library::Library;
use super::tile::Catalogue;
use super::{Image, Label, MapObject, Usage};
use crate::affine::{Affine, Point};
use crate::document::Node;
use crate::error::{Outcome, quoted, refuse};
use crate::limits;
use crate::outline::check_reach;

#[cfg_attr(not(feature = "draw"), expect(dead_code))]
pub(crate) enum Content<'a> {
    Tiles { blocks: Vec<Block<'a>>, used: Vec<Usage> },
    Objects { objects: Vec<MapObject>, top_down: bool },
    Image { image: Image, repeat: [bool; 2] },
    Nothing,
}

pub(crate) struct Layer<'a> {
    /// The labels of its groups, outermost first, and then its own.
    pub(crate) lineage: Vec<Rc<Label>>,
    pub(crate) offset: Point,
    pub(crate) visible: bool,
    /// What red, green, blue and alpha are multiplied by.
    pub(crate) tint: [f64; 4],
    pub(crate) content: Content<'a>,
}

impl<'a> Layer<'a> {
    pub(super) fn root() -> Layer<'a> {
        Layer {
            lineage: Vec::new(),
            offset: [0.0; 2],
            visible: true,
            tint: [1.0; 4],
            content: Content::Nothing,
        }
    }

    fn child(&self, node: &Node<'_>) -> Outcome<Layer<'a>> {
        // Before Tiled 0.15, an image layer's offset was its x and y.
        let old_offset = if node.tag == "imagelayer" { node.pair(["x", "y"], [0.0; 2])? } else { [0.0; 2] };
        let mut tint = node.colour("tintcolor").unwrap_or([255; 4]).map(|level| f64::from(level) / 255.0);
        tint[3] *= node.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        Ok(Layer {
            lineage: self.lineage.iter().cloned().chain([Rc::new(Label::default().amend(node))]).collect(),
            offset: Affine::shift(self.offset).apply(node.pair(["offsetx", "offsety"], old_offset)?),
            visible: node.flag("visible")?.unwrap_or(true) && self.visible,
            tint: std::array::from_fn(|channel| self.tint[channel] * tint[channel]),
            content: Content::Nothing,
        })
    }

    pub(crate) fn name(&self) -> &str {
        self.lineage.last().map_or("", |label| &label.name)
    }

    pub(crate) fn place(&self) -> String {
        format!("layer {}", quoted(self.name()))
    }

    pub(crate) fn blocks(&self) -> &[Block<'a>] {
        if let Content::Tiles { blocks, .. } = &self.content { blocks } else { &[] }
    }

    pub(crate) fn used(&self) -> &[Usage] {
        if let Content::Tiles { used, .. } = &self.content { used } else { &[] }
    }

    pub(crate) fn objects(&self) -> &[MapObject] {
        if let Content::Objects { objects, .. } = &self.content { objects } else { &[] }
    }

    /// From its cells to the map's pixels.
    pub(crate) fn grid(&self, tile_size: Point) -> Affine {
        Affine::scale(tile_size).then(Affine::shift(self.offset))
    }
}

/// Reads the layers of one map. It decodes no cells.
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
            ("layer", _) => Content::Tiles { blocks: self.blocks(node, &layer)?, used: Vec::new() },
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
        let mut parts: Vec<_> = data.all("chunk").map(|chunk| (chunk, &chunk.text)).collect();
        if parts.is_empty() && !(self.infinite && data.text.trim_ascii().is_empty()) {
            parts.push((node, &data.text));
        }
        let mut blocks = Vec::new();
        for (part, text) in parts {
            match self.area(part, layer)? {
                area if area.w > 0 && area.h > 0 => blocks.push(Block { area, encoding, text, kept: None }),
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
