//! The map itself.

use std::path::Path;

use choque::Rect;

use super::Block;
use super::layer::Layer;
use super::layer_reader::LayerReader;
use super::library::Library;
use super::tile::Catalogue;
use crate::affine::{Affine, Point, around, corners, sized};
use crate::document::Node;
use crate::error::{Outcome, quoted, refuse};
use crate::files::Source;
use crate::outline::check_reach;

/// A larger map is decoded twice, so that it takes no memory until it is known to be sound.
const CELLS_KEPT: u64 = 1 << 23;

#[cfg_attr(not(feature = "draw"), expect(dead_code))]
pub(crate) struct Map<'a> {
    pub(crate) tile_size: Point,
    /// In pixels. An infinite map is as large as its chunks and objects.
    pub(crate) area: Rect,
    pub(crate) catalogue: Catalogue,
    pub(crate) layers: Vec<Layer<'a>>,
    pub(crate) background: Option<[u8; 4]>,
    /// Whether tiles are drawn from the right, and whether from the bottom.
    pub(crate) backwards: [bool; 2],
}

impl<'a> Map<'a> {
    pub(crate) fn read(node: &'a Node<'a>, file: &Path, source: Source<'_>) -> Outcome<Map<'a>> {
        node.expect("map")?;
        if let Some(other) = node.filled("orientation").filter(|name| *name != "orthogonal") {
            refuse!("the map's orientation is {}, and only orthogonal maps can be read", quoted(other));
        }
        let tile_size = [node.required("tilewidth")?, node.required("tileheight")?].map(f64::from);
        if tile_size.contains(&0.0) {
            refuse!("the map's tilewidth and tileheight must be at least 1");
        }
        let map_cells = [node.required("width")?, node.required("height")?];
        let infinite = node.flag("infinite")?.unwrap_or(false);

        let library = &mut Library::gather(node, file, source);
        let catalogue = library.catalogue(node, file)?;
        let (cell_count, layers) = (0, Vec::new());
        let mut reader = LayerReader {
            file,
            library,
            catalogue: &catalogue,
            tile_size,
            map_cells,
            infinite,
            cell_count,
            layers,
        };
        reader.read_group(node, &Layer::root())?;
        let mut layers = reader.layers;
        let keep = layers.iter().flat_map(Layer::blocks).map(footprint).sum::<u64>() <= CELLS_KEPT;
        for layer in &mut layers {
            layer.survey(&catalogue, tile_size, keep).map_err(|fault| fault.at(layer.place()))?;
        }

        let stated = Affine::scale(tile_size).cover(sized(map_cells.map(f64::from)));
        let area = infinite.then(|| occupied(&layers, tile_size)).flatten().unwrap_or(stated);
        check_reach(area).map_err(|fault| fault.at("the map is too large"))?;
        let order = node.get("renderorder").unwrap_or_default();
        let backwards = [order.starts_with("left"), order.ends_with("up")];
        Ok(Map { tile_size, area, catalogue, layers, background: node.colour("backgroundcolor"), backwards })
    }
}

/// The whole pixels that chunks and objects cover.
fn occupied(layers: &[Layer<'_>], tile_size: Point) -> Option<Rect> {
    let boxes = layers.iter().flat_map(|layer| {
        let chunks = layer.blocks().iter().map(move |block| layer.grid(tile_size).cover(block.cells()));
        let objects = layer.objects().iter().map(|object| object.outline().bounds());
        chunks.chain(objects.map(|rect| Affine::shift(layer.offset).cover(rect)))
    });
    around(boxes.flat_map(corners).flat_map(|corner| [corner.map(f64::floor), corner.map(f64::ceil)]))
}

/// About how many cells a block takes in a grid, which stores them in squares.
fn footprint(block: &Block<'_>) -> u64 {
    [block.area.w, block.area.h].iter().map(|&side| (side as u64).next_multiple_of(32)).product()
}
