//! Layers, flattened: each carries what it inherits from the groups around it.

use std::rc::Rc;

use choque::Tiles;

use super::tile::Catalogue;
use super::{Block, Image, Label, MapObject, Usage, census};
use crate::affine::{Affine, Point, around, corners};
use crate::document::Node;
use crate::error::{Outcome, quoted};

#[cfg_attr(not(feature = "draw"), expect(dead_code))]
pub(crate) enum Content<'a> {
    Tiles { blocks: Vec<Block<'a>>, used: Vec<Usage>, kept: Option<Box<Tiles>> },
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

    pub(super) fn child(&self, node: &Node<'_>) -> Outcome<Layer<'a>> {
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

    /// Checks a tile layer's cells and learns which tiles it uses. With `keep`, it holds on to them.
    pub(super) fn survey(&mut self, catalogue: &Catalogue, tile_size: Point, keep: bool) -> Outcome<()> {
        if let Content::Tiles { blocks, used, kept } = &mut self.content {
            *kept = keep.then(|| empty_tiles(blocks, tile_size)).transpose()?.map(Box::new);
            *used = census::take(blocks, catalogue, kept.as_deref_mut())?;
        }
        Ok(())
    }

    /// Its cells, with every tile a whole solid one.
    pub(crate) fn tiles(&self, tile_size: Point) -> Outcome<Tiles> {
        if let Content::Tiles { kept: Some(tiles), .. } = &self.content {
            return Ok(Tiles::clone(tiles));
        }
        let mut tiles = empty_tiles(self.blocks(), tile_size)?;
        for block in self.blocks() {
            block.for_each_band(&mut |row, ids| Ok(tiles.fill(block.area.x, row, block.width(), ids)?))?;
        }
        Ok(tiles)
    }
}

fn empty_tiles(blocks: &[Block<'_>], tile_size: Point) -> Outcome<Tiles> {
    let extent = around(blocks.iter().flat_map(|block| corners(block.cells())));
    Ok(Tiles::empty(extent.unwrap_or_default().ints(), tile_size)?)
}
