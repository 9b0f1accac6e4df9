//! A level's layers. An IntGrid that has rules becomes two: its values, and then its tiles as an overlay.

use std::path::Path;
use std::rc::Rc;

use choque::Rect;
use serde_json::value::RawValue;

use super::definitions::{Definitions, FIRST_OVERLAY_ID};
use super::schema::{self, LayerDefinition, LayerType, Level};
use super::{entities, tiles};
use crate::affine::{Affine, Point, sized};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
use crate::files;
use crate::map::{Catalogue, GridBuilder, Label, Layer, Owner, Pictures, Stamp, Tileset, check_cells};

pub(super) fn read(instances: &RawValue, definitions: &Definitions<'_>) -> Outcome<Vec<Layer>> {
    let records: Vec<schema::Layer<'_>> = super::parse(instances, "its layerInstances", definitions.budget)?;
    let (mut layers, mut cell_count) = (Vec::new(), 0.0);
    for record in &records {
        let read = Reader::new(record, definitions, &mut cell_count).and_then(|reader| reader.read());
        layers.extend(read.map_err(|fault| fault.at(format_args!("layer {}", quoted(&record.identifier))))?);
    }
    Ok(layers)
}

/// The cells of the first IntGrid, or else of the first layer that has any.
pub(super) fn cell_size(layers: &[Layer]) -> Option<Point> {
    let grids = layers.iter().filter(|layer| layer.is(Owner::IntGrid)).chain(layers);
    grids.filter_map(|layer| layer.grid.as_ref()).map(|grid| grid.cell).next()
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

/// A layer's tiles.
struct Art {
    set: Tileset,
    cells: Vec<([i32; 2], u32)>,
    stamps: Vec<Stamp>,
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
    fn new(
        record: &'a schema::Layer<'a>,
        definitions: &'a Definitions<'a>,
        cell_count: &mut f64,
    ) -> Outcome<Reader<'a>> {
        let Some(def) = definitions.layers.get(&record.layer_def_uid) else {
            refuse!("no definition has its layerDefUid, {}", record.layer_def_uid)
        };
        if record.grid_size == 0 {
            refuse!("its __gridSize must be at least 1");
        }
        definitions.budget.charge(4 * size_of::<Layer>())?;
        let cell = f64::from(record.grid_size);
        let offset =
            [record.total_offset_x.or(record.px_offset_x), record.total_offset_y.or(record.px_offset_y)];
        let offset = offset.map(Option::unwrap_or_default);
        let size = if record.kind == LayerType::Entities { [0; 2] } else { [record.columns, record.rows] };
        let area = check_cells(sized(size.map(f64::from)), [cell; 2], offset, cell_count)?;
        Ok(Reader { record, def, definitions, budget: definitions.budget, cell, offset, area })
    }

    fn read(&self) -> Outcome<Vec<Layer>> {
        let owner = match self.record.kind {
            LayerType::IntGrid => return self.int_grid(),
            LayerType::Entities => {
                let mut layer = self.blank(Owner::EntityLayer, Rc::default());
                entities::fill(&mut layer, &self.record.entity_instances, self.definitions)?;
                return Ok(vec![layer]);
            }
            LayerType::Tiles => Owner::Layer,
            LayerType::AutoLayer => Owner::AutoLayer,
        };
        let Some(Art { set, cells, stamps }) = self.art(1)? else {
            return Ok(vec![self.blank(owner, Rc::default())]);
        };
        let layer = self.blank(owner, Rc::new(Catalogue(vec![(1, Rc::new(set))])));
        Ok(vec![self.with_tiles(layer, 1, &cells, stamps)?])
    }

    fn blank(&self, owner: Owner, catalogue: Rc<Catalogue>) -> Layer {
        let opacity = self.record.opacity.or(self.def.display_opacity).unwrap_or(1.0);
        Layer {
            lineage: vec![Rc::new(Label::named(owner, &self.record.identifier))],
            offset: self.offset,
            catalogue,
            visible: self.record.visible.unwrap_or(true),
            tint: [1.0, 1.0, 1.0, opacity.clamp(0.0, 1.0)],
            ..Layer::default()
        }
    }

    fn builder(&self) -> Outcome<GridBuilder<'a>> {
        let blocks = Vec::from_iter(Some(self.area).filter(|area| area.w > 0 && area.h > 0));
        GridBuilder::new(blocks, [self.cell; 2], self.budget)
    }

    /// `None` if the layer has no tileset.
    fn art(&self, first_id: u32) -> Outcome<Option<Art>> {
        let uid = self.record.tileset_def_uid.or(self.def.tileset_def_uid).or(self.def.auto_tileset_def_uid);
        let Some((def, image)) = uid.and_then(|uid| self.definitions.tilesets.get(&uid)) else {
            if !self.record.grid_tiles.is_empty() || !self.record.auto_layer_tiles.is_empty() {
                refuse!("it has tiles, but its tileset is not defined");
            }
            return Ok(None);
        };
        let mut set = self.definitions.tileset(def, image.clone(), self.cell)?;
        let tiles = tiles::list(self.record, def)?;
        self.budget.charge_each(tiles.len(), 256)?;
        let stamps = tiles.iter().filter_map(|tile| tile.stamp(&set)).collect();
        let cells = tiles::cells(&tiles, self.area, self.cell, first_id, &mut set, self.budget)?;
        Ok(Some(Art { set, cells, stamps }))
    }

    fn with_tiles(
        &self,
        mut layer: Layer,
        first_id: u32,
        cells: &[([i32; 2], u32)],
        stamps: Vec<Stamp>,
    ) -> Outcome<Layer> {
        let mut builder = self.builder()?;
        cells.iter().try_for_each(|&(at, id)| builder.fill(at, 1, &[id]))?;
        layer.set_grid(builder)?;
        let described = layer.catalogue.described().filter(|tile| tile.gid >= first_id);
        layer.defined_tiles = described.chain(layer.catalogue.tile(first_id)).collect();
        Ok(Layer { stamps: Some(stamps), ..layer })
    }

    fn int_grid(&self) -> Outcome<Vec<Layer>> {
        let art = self.art(FIRST_OVERLAY_ID)?;
        let has_tiles = art.as_ref().is_some_and(|art| !art.cells.is_empty());
        let values = self.definitions.values(self.def, &self.record.identifier, self.cell, has_tiles)?;
        let (set, overlay) =
            art.map(|art| ((FIRST_OVERLAY_ID, Rc::new(art.set)), (art.cells, art.stamps))).unzip();
        let catalogue = Rc::new(Catalogue([(1, Rc::new(values))].into_iter().chain(set).collect()));

        let mut grid = self.blank(Owner::IntGrid, catalogue.clone());
        grid.set_grid(self.values()?)?;
        grid.defined_tiles = catalogue.described().filter(|tile| tile.gid < FIRST_OVERLAY_ID).collect();
        let overlay = overlay.map(|(cells, stamps)| {
            let layer = Layer { is_overlay: true, ..self.blank(Owner::AutoLayer, catalogue) };
            self.with_tiles(layer, FIRST_OVERLAY_ID, &cells, stamps)
        });
        Ok([grid].into_iter().chain(overlay.transpose()?).collect())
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
