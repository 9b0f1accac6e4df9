//! The layers of a project's levels. An IntGrid that has rules becomes two: its values, and then its tiles as an
//! overlay.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use choque::Rect;
use serde_json::value::RawValue;

use super::definitions::{Definitions, FIRST_OVERLAY_ID};
use super::schema::{self, LayerDefinition, LayerType, Level};
use super::tiles::{Stacks, TileInstance};
use super::{entities, tiles};
use crate::affine::{Affine, Point, sized};
use crate::budget::Budget;
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::files;
use crate::map::{
    Catalogue, GridBuilder, Label, Lattice, Layer, Owner, Pictures, Stamp, Tileset, check_cells,
};

/// A tile's stamp, and its sprite if it is drawn.
const TILE_COST: usize = 256;

/// What a layer's values and tiles depend on. Levels that agree on it share them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    def: i64,
    kind: LayerType,
    tileset: Option<i64>,
    cell: u16,
    has_tiles: bool,
}

/// What a layer is painted with.
struct Palette {
    values: Option<Tileset>,
    tiles: Option<Stacks>,
}

/// A layer whose ids can't be looked up yet, since a later level may add a stack to its palette.
struct Draft {
    layer: Layer,
    key: Key,
    /// The number of cells with each id.
    counts: BTreeMap<u32, u64>,
}

/// Reads the layers of one level after another.
pub(super) struct Layers<'a> {
    definitions: &'a Definitions<'a>,
    palettes: BTreeMap<Key, Palette>,
    levels: Vec<Vec<Draft>>,
}

fn first_tile_id(kind: LayerType) -> u32 {
    if kind == LayerType::IntGrid { FIRST_OVERLAY_ID } else { 1 }
}

impl<'a> Layers<'a> {
    pub(super) fn new(definitions: &'a Definitions<'a>) -> Layers<'a> {
        Layers { definitions, palettes: BTreeMap::new(), levels: Vec::new() }
    }

    pub(super) fn add_level(&mut self, instances: &RawValue) -> Outcome<()> {
        let (records, _loan): (Vec<schema::Layer<'_>>, _) =
            schema::parse(instances, "its layerInstances", self.definitions.budget)?;
        let mut drafts = Vec::new();
        for record in &records {
            let read =
                Reader::new(record, self.definitions).and_then(|reader| reader.read(&mut self.palettes));
            drafts.extend(
                read.map_err(|fault| fault.at(format_args!("layer {}", quoted(&record.identifier))))?,
            );
        }
        self.levels.push(drafts);
        Ok(())
    }

    /// The layers of each level.
    pub(super) fn finish(self) -> Vec<Vec<Layer>> {
        let catalogue = |(key, Palette { values, tiles }): (Key, Palette)| {
            let tiles = tiles.map(|stacks| (first_tile_id(key.kind), stacks.set));
            (key, Rc::new(Catalogue::new(values.map(|values| (1, values)).into_iter().chain(tiles))))
        };
        let catalogues = BTreeMap::from_iter(self.palettes.into_iter().map(catalogue));
        let mut seen = BTreeSet::new();
        let mut finish = |Draft { mut layer, key, counts }: Draft| {
            layer.catalogue = catalogues[&key].clone();
            layer.set_used(counts);
            layer.drop_missing_tiles();
            if seen.insert((key, layer.is_overlay)) {
                list_defined(&mut layer, first_tile_id(key.kind), self.definitions);
            }
            layer
        };
        self.levels.into_iter().map(|drafts| drafts.into_iter().map(&mut finish).collect()).collect()
    }
}

fn list_defined(layer: &mut Layer, first_tile_id: u32, definitions: &Definitions<'_>) {
    let described = layer.catalogue.described();
    if layer.is(Owner::EntityLayer) {
        layer.defined_objects = definitions.prototypes.clone();
    } else if layer.is(Owner::IntGrid) {
        layer.defined_tiles = described.filter(|tile| tile.gid < first_tile_id).collect();
    } else {
        let tiles = described.filter(|tile| tile.gid >= first_tile_id);
        layer.defined_tiles = tiles.chain(layer.catalogue.tile(first_tile_id)).collect();
    }
}

/// The cells of the first IntGrid, or else of the first layer that has any.
pub(super) fn cell_size(layers: &[Layer]) -> Option<Point> {
    let grids = layers.iter().filter(|layer| layer.is(Owner::IntGrid)).chain(layers);
    grids.filter_map(|layer| layer.grid.as_ref()).map(|grid| grid.lattice.cell).next()
}

/// A level's background picture, as a layer with no name.
pub(super) fn backdrop(level: &Level<'_>, file: &Path, pictures: &mut Pictures<'_>) -> Option<Layer> {
    let (reference, at) = level.bg_rel_path.as_ref().zip(level.bg_pos.as_ref())?;
    let stamp = Stamp {
        image: pictures.image(files::resolve(file, reference), None),
        part: Some(entities::part(at.crop_rect)),
        place: Affine::scale(at.scale).then(Affine::shift(at.top_left_px)),
        opacity: 1.0,
        repeat: [false; 2],
    };
    Some(Layer { visible: true, tint: [1.0; 4], stamps: Some(vec![stamp]), ..Layer::default() })
}

struct Reader<'a> {
    record: &'a schema::Layer<'a>,
    def: &'a LayerDefinition,
    definitions: &'a Definitions<'a>,
    budget: &'a Budget,
    cell: f64,
    offset: Point,
    area: Rect<i32>,
}

impl<'a> Reader<'a> {
    fn new(record: &'a schema::Layer<'a>, definitions: &'a Definitions<'a>) -> Outcome<Reader<'a>> {
        let Some(def) = definitions.layers.get(&record.layer_def_uid) else {
            refuse!("no definition has its layerDefUid, {}", record.layer_def_uid)
        };
        if record.grid_size == 0 {
            refuse!("its __gridSize must be at least 1");
        }
        let (cell, budget) = (f64::from(record.grid_size), definitions.budget);
        budget.charge(4 * size_of::<Draft>() + 2 * record.identifier.len())?;
        let offset =
            [record.total_offset_x.or(record.px_offset_x), record.total_offset_y.or(record.px_offset_y)];
        let offset = offset.map(Option::unwrap_or_default);
        let size = if record.kind == LayerType::Entities { [0; 2] } else { [record.columns, record.rows] };
        let area = check_cells(sized(size.map(f64::from)), Lattice::orthogonal([cell; 2]), offset, budget)?;
        Ok(Reader { record, def, definitions, budget, cell, offset, area })
    }

    fn read(&self, palettes: &mut BTreeMap<Key, Palette>) -> Outcome<Vec<Draft>> {
        let (record, def) = (self.record, self.def);
        let tileset = record.tileset_def_uid.or(def.tileset_def_uid).or(def.auto_tileset_def_uid);
        let tiles =
            tiles::list(record, tileset.and_then(|uid| Some(self.definitions.tilesets.get(&uid)?.0)))?;
        let has_tiles = !tiles.is_empty();
        let key = Key { def: def.uid, kind: record.kind, tileset, cell: record.grid_size, has_tiles };
        let palette = match palettes.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(self.palette(key)?),
        };
        let mut draft = self.blank(
            key,
            match record.kind {
                LayerType::IntGrid => Owner::IntGrid,
                LayerType::Entities => Owner::EntityLayer,
                LayerType::Tiles => Owner::Layer,
                LayerType::AutoLayer => Owner::AutoLayer,
            },
        );
        let mut overlay = None;
        match (record.kind, &mut palette.tiles) {
            (LayerType::Entities, _) => {
                entities::fill(&mut draft.layer, &record.entity_instances, self.definitions)?
            }
            (LayerType::IntGrid, stacks) => {
                let (grid, counts) = self.values()?.finish()?;
                (draft.layer.grid, draft.counts) = (Some(grid), counts);
                if let Some(stacks) = stacks {
                    let overlay = overlay.insert(self.blank(key, Owner::AutoLayer));
                    overlay.layer.is_overlay = true;
                    self.add_tiles(overlay, tiles, stacks)?;
                }
            }
            (_, Some(stacks)) => self.add_tiles(&mut draft, tiles, stacks)?,
            (_, None) => {}
        }
        Ok([draft].into_iter().chain(overlay).collect())
    }

    fn palette(&self, key: Key) -> Outcome<Palette> {
        let set = match key.tileset.and_then(|uid| self.definitions.tilesets.get(&uid)) {
            Some((def, image)) => {
                // Rules place their tiles with no regard to a pivot.
                let pivot = [self.def.tile_pivot_x, self.def.tile_pivot_y];
                let pivot = pivot.map(|at| at.filter(|_| key.kind == LayerType::Tiles).unwrap_or(0.0));
                Some(self.definitions.tileset(def, image.clone(), pivot)?)
            }
            None => key.has_tiles.then(|| Tileset::lost(Fault::new("its tileset was deleted".to_owned()))),
        };
        let values = || self.definitions.values(self.def, &self.record.identifier, self.cell, key.has_tiles);
        Ok(Palette {
            values: (key.kind == LayerType::IntGrid).then(values).transpose()?,
            tiles: set.map(Stacks::new),
        })
    }

    fn blank(&self, key: Key, owner: Owner) -> Draft {
        let opacity = self.record.opacity.or(self.def.display_opacity).unwrap_or(1.0);
        let layer = Layer {
            lineage: vec![Rc::new(Label::named(owner, &self.record.identifier))],
            offset: self.offset,
            visible: self.record.visible.unwrap_or(true),
            tint: [1.0, 1.0, 1.0, opacity.clamp(0.0, 1.0)],
            ..Layer::default()
        };
        Draft { layer, key, counts: BTreeMap::new() }
    }

    fn builder(&self) -> Outcome<GridBuilder<'a>> {
        let blocks = Vec::from_iter(Some(self.area).filter(|area| area.w > 0 && area.h > 0));
        GridBuilder::new(blocks, Lattice::orthogonal([self.cell; 2]), self.budget)
    }

    /// A tile that is off the grid is listed in the nearest cell, and collides where it is.
    fn add_tiles(&self, draft: &mut Draft, mut tiles: Vec<TileInstance>, stacks: &mut Stacks) -> Outcome<()> {
        let (layer, cell, first_id) = (&mut draft.layer, self.cell, first_tile_id(self.record.kind));
        self.budget.charge_each(tiles.len(), TILE_COST)?;
        layer.stamps = Some(tiles.iter().filter_map(|tile| tile.stamp(&stacks.set, cell)).collect());

        let is_inside =
            |[col, row]: [i32; 2]| (0..self.area.w).contains(&col) && (0..self.area.h).contains(&row);
        tiles.retain(|tile| is_inside(tile.nearest_cell(cell)));
        tiles.sort_by_key(|tile| tile.nearest_cell(cell));
        let mut grid = |tiles: &[TileInstance]| {
            let mut builder = self.builder()?;
            for stack in tiles.chunk_by(|a, b| a.nearest_cell(cell) == b.nearest_cell(cell)) {
                builder.fill(stack[0].nearest_cell(cell), 1, &[stacks.id(stack, first_id, self.budget)?])?;
            }
            builder.finish()
        };
        let (listed, mut counts) = grid(&tiles)?;
        let loose = tiles.extract_if(.., |tile| !tile.is_on_grid(cell));
        layer.loose = loose.map(|tile| (tile.id(first_id), tile.at)).collect();
        if !layer.loose.is_empty() {
            let on_grid = grid(&tiles)?;
            (layer.colliding_grid, counts) = (Some(on_grid.0), on_grid.1);
            layer.loose.iter().for_each(|(id, _)| *counts.entry(*id).or_default() += 1);
        }
        (layer.grid, draft.counts) = (Some(listed), counts);
        Ok(())
    }

    fn values(&self) -> Outcome<GridBuilder<'a>> {
        let (mut builder, Rect { w, h, .. }) = (self.builder()?, self.area);
        let cells = w as usize * h as usize;
        let check = |value: u32| match value {
            ..FIRST_OVERLAY_ID => Ok(value),
            _ => refuse!("a cell holds {value}, and the limit for a value is {}", FIRST_OVERLAY_ID - 1),
        };
        match (&self.record.int_grid_csv, &self.record.int_grid) {
            (Some(values), _) if values.len() == cells => {
                check(values.iter().copied().max().unwrap_or(0))?;
                if cells > 0 {
                    builder.fill([0, 0], w as usize, values)?;
                }
            }
            (Some(values), _) => {
                refuse!("intGridCsv has {} values, but {w} x {h} needs {cells}", values.len())
            }
            (None, Some(listed)) => {
                for cell in listed.iter().filter(|cell| cell.v >= 0) {
                    if cell.coord_id as usize >= cells {
                        refuse!("the coordId {} is outside its {w} x {h} cells", cell.coord_id);
                    }
                    let at = cell.coord_id as i32;
                    builder.fill([at % w, at / w], 1, &[check(cell.v as u32 + 1)?])?;
                }
            }
            (None, None) => refuse!("it has no intGridCsv"),
        }
        Ok(builder)
    }
}
