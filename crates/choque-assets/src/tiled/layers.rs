//! A map's layers. All are held to the limits before the cells of any are decoded.

use std::path::Path;
use std::rc::Rc;

use choque::Rect;

use super::cells::{Block, Encoding};
use super::reader::Reader;
use super::schema::{self, Data, point};
use crate::affine::Affine;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, quoted, refuse};
use crate::map::{Catalogue, GridBuilder, Label, Lattice, Layer, Owner, Stamp, check_cells};
use crate::text;

pub(super) fn read(
    map: &schema::Map<'_>,
    file: &Path,
    catalogue: &Rc<Catalogue>,
    reader: &mut Reader<'_, '_, '_>,
) -> Outcome<Vec<Layer>> {
    let root = Layer { catalogue: catalogue.clone(), visible: true, tint: [1.0; 4], ..Layer::default() };
    let (lattice, map_cells, infinite) = (map.lattice()?, map.cells()?, map.infinite.unwrap_or(false));
    let mut walk = Walk { file, lattice, map_cells, infinite, layers: Vec::new() };
    walk.group(&map.layers, &root, reader)?;

    // Data that must be too short is refused before memory is taken for any other.
    for (layer, blocks) in &walk.layers {
        for block in blocks.iter().flatten().filter(|block| block.is_surely_short()) {
            block.for_each_band(&mut |_, _| Ok(())).map_err(|fault| locate(fault, layer, block))?;
        }
    }
    let decode = |(mut layer, blocks): (Layer, Option<Vec<Block<'_>>>)| {
        blocks.map(|blocks| decode(&mut layer, &blocks, lattice, reader.budget)).transpose()?;
        Ok(layer)
    };
    walk.layers.into_iter().map(decode).collect()
}

fn decode(layer: &mut Layer, blocks: &[Block<'_>], lattice: Lattice, budget: &Budget) -> Outcome<()> {
    let areas = blocks.iter().map(|block| block.area).collect();
    let mut builder = GridBuilder::new(areas, lattice, budget).map_err(|fault| fault.at(layer.place()))?;
    for block in blocks {
        let filled =
            block.for_each_band(&mut |row, ids| builder.fill([block.area.x, row], block.width(), ids));
        filled.map_err(|fault| locate(fault, layer, block))?;
    }
    let (grid, counts) = builder.finish().map_err(|fault| fault.at(layer.place()))?;
    layer.grid = Some(grid);
    layer.set_used(counts);
    Ok(())
}

fn locate(fault: Fault, layer: &Layer, block: &Block<'_>) -> Fault {
    let Rect { x, y, .. } = block.area;
    if block.is_chunk { fault.at(format_args!("chunk at {x}, {y}")) } else { fault }.at(layer.place())
}

struct Walk<'a> {
    file: &'a Path,
    lattice: Lattice,
    map_cells: [u32; 2],
    infinite: bool,
    /// Each tile layer with its blocks.
    layers: Vec<(Layer, Option<Vec<Block<'a>>>)>,
}

impl<'a> Walk<'a> {
    fn group(
        &mut self,
        records: &'a [schema::Layer<'a>],
        parent: &Layer,
        reader: &mut Reader<'_, '_, '_>,
    ) -> Outcome<()> {
        for record in records {
            let place = || format!("layer {}", quoted(record.name.as_deref().unwrap_or_default()));
            let (layer, blocks) = self.layer(record, parent, reader).map_err(|fault| fault.at(place()))?;
            if layer.is(Owner::Group) {
                self.group(&record.layers, &layer, reader)?;
            } else {
                self.layers.push((layer, blocks));
            }
        }
        Ok(())
    }

    fn layer(
        &mut self,
        record: &'a schema::Layer<'a>,
        parent: &Layer,
        reader: &mut Reader<'_, '_, '_>,
    ) -> Outcome<(Layer, Option<Vec<Block<'a>>>)> {
        let mut layer = inherit(record, parent, reader)?;
        let mut blocks = None;
        match record.r#type.as_deref() {
            Some("tilelayer") => blocks = Some(self.blocks(record, &layer, reader)?),
            Some("objectgroup") => {
                for record in &record.objects {
                    let (mut object, missing) = reader.object(record, self.file, Some(&layer.catalogue))?;
                    self.lattice.projection().into_iter().for_each(|projection| object.project(projection));
                    layer.objects.push(object);
                    missing.into_iter().for_each(|fault| layer.note_missing(|| fault));
                }
            }
            _ => {
                let image =
                    reader.image(&record.image, &record.embedded, &record.transparentcolor, self.file)?;
                let repeat = [record.repeatx, record.repeaty].map(Option::unwrap_or_default);
                let stamp =
                    |image| Stamp { image, part: None, place: Affine::shift([0.0; 2]), opacity: 1.0, repeat };
                layer.stamps = Some(Vec::from_iter(image.map(stamp)));
            }
        }
        Ok((layer, blocks))
    }

    fn blocks(
        &mut self,
        record: &'a schema::Layer<'a>,
        layer: &Layer,
        reader: &mut Reader<'_, '_, '_>,
    ) -> Outcome<Vec<Block<'a>>> {
        let (encoding, is_chunk) = (Encoding::of(record)?, !record.chunks.is_empty());
        let is_blank = |data: &Data<'_>| data.text.trim_ascii().is_empty();
        let chunks = record.chunks.iter().map(|at| (point(at.x, at.y), [at.width, at.height], &at.data));
        let corner = point(record.startx.or(record.x), record.starty.or(record.y));
        let is_whole = !(is_chunk || self.infinite && is_blank(&record.data));
        let whole = is_whole.then_some((corner, [record.width, record.height], &record.data));
        let mut blocks = Vec::new();
        for ([x, y], size, data) in chunks.chain(whole) {
            let [w, h] = [0, 1].map(|axis| f64::from(size[axis].unwrap_or(self.map_cells[axis])));
            let area = check_cells(Rect::new(x, y, w, h), self.lattice, layer.offset, reader.budget)?;
            match (w * h > 0.0, is_blank(data)) {
                (true, false) => blocks.push(Block { area, encoding, data, is_chunk }),
                (true, true) => {
                    let cause = format!("the data has 0 tiles, but {w} x {h} needs {}", w * h);
                    reader.missing.push(Fault::new(cause).at(layer.place()));
                }
                (false, false) => refuse!("there is data, but its size is given as {w} x {h}"),
                (false, true) => {}
            }
        }
        Ok(blocks)
    }
}

/// A layer with nothing in it yet.
fn inherit(record: &schema::Layer<'_>, parent: &Layer, reader: &mut Reader<'_, '_, '_>) -> Outcome<Layer> {
    let kind = record.r#type.as_deref().unwrap_or_default();
    let owner = match kind {
        "group" => Owner::Group,
        "objectgroup" => Owner::ObjectLayer,
        _ => Owner::Layer,
    };
    let mut label = Label::named(owner, record.name.as_deref().unwrap_or_default());
    label.class = record.class.clone().unwrap_or_default();
    reader.amend(&mut label, &record.properties)?;
    reader.add_defaults(&mut label, None)?;
    reader.budget.charge(2 * size_of::<Layer>() + 8 * parent.lineage.len())?;

    // Before Tiled 0.15, an image layer's offset was its x and y.
    let [old_x, old_y] = [record.x, record.y].map(|at| at.filter(|_| kind == "imagelayer"));
    let colour = record.tintcolor.as_deref().and_then(text::colour).unwrap_or([255; 4]);
    let mut tint = colour.map(|level| f64::from(level) / 255.0);
    tint[3] *= record.opacity.unwrap_or(1.0).clamp(0.0, 1.0);
    Ok(Layer {
        lineage: parent.lineage.iter().cloned().chain([Rc::new(label)]).collect(),
        offset: Affine::shift(parent.offset).apply(point(record.offsetx.or(old_x), record.offsety.or(old_y))),
        catalogue: parent.catalogue.clone(),
        visible: record.visible.unwrap_or(true) && parent.visible,
        tint: std::array::from_fn(|channel| parent.tint[channel] * tint[channel]),
        top_down: record.draworder.as_deref() != Some("index"),
        ..Layer::default()
    })
}
