//! Collects a map's art. A picture that cannot be read is a warning, and what needs it is left out.

use std::collections::BTreeMap;

use choque::Rect;

use super::canvas::Sprite;
use super::{Art, Grid, Scenery};
use crate::affine::{Affine, around, corners, sized};
use crate::error::Outcome;
use crate::report::Report;
use crate::sheets::{Cutout, Sheets};
use crate::tiled::{Content, Image, Layer, Map, MapObject, Tile};

pub(crate) fn gather(map: &Map<'_>, sheets: &mut Sheets<'_>, report: &mut Report) -> Outcome<Scenery> {
    let mut gatherer = Gatherer { sheets, report };
    let mut layers = Vec::new();
    for layer in map.layers.iter().filter(|layer| layer.visible) {
        layers.push(match &layer.content {
            Content::Tiles { .. } => Art::Grid(gatherer.grid(map, layer)?),
            Content::Objects { objects, top_down } => {
                Art::Sprites(gatherer.objects(layer, objects, *top_down))
            }
            Content::Image { image, repeat } => {
                Art::Sprites(Vec::from_iter(gatherer.backdrop(layer, image, *repeat)))
            }
            Content::Nothing => continue,
        });
    }
    Ok(Scenery { layers: layers.into(), background: map.background })
}

struct Gatherer<'a, 'b> {
    sheets: &'b mut Sheets<'a>,
    report: &'b mut Report,
}

impl Gatherer<'_, '_> {
    fn or_warn<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|fault| self.report.warn(format!("not drawn: {fault}"))).ok()
    }

    fn sprite(&mut self, tile: &Tile, place: Affine, tint: [f64; 4]) -> Option<Sprite> {
        let cutout = self.sheets.cutout(&tile.still());
        let cutout = self.or_warn(cutout)?;
        Some(Sprite {
            place: cutout.stretch(tile.size()).then(place),
            cutout,
            tint: levels(tint),
            repeat: [false; 2],
        })
    }

    fn grid(&mut self, map: &Map<'_>, layer: &Layer<'_>) -> Outcome<Grid> {
        let mut sprites = BTreeMap::new();
        for usage in layer.used() {
            let sprite = self.sprite(&usage.tile, usage.tile.in_cell(map.tile_size), layer.tint);
            sprites.extend(sprite.map(|sprite| (usage.gid, sprite)));
        }
        let mut blocks = Vec::new();
        for block in layer.blocks() {
            let mut ids = Vec::with_capacity(block.cell_count() as usize);
            block.for_each_band(&mut |_, band| {
                ids.extend_from_slice(band);
                Ok(())
            })?;
            blocks.push((block.area, ids));
        }
        let boxes = sprites.values().map(|sprite| sprite.place.cover(sized(sprite.cutout.size())));
        let reach = around(boxes.flat_map(corners)).unwrap_or(sized([0.0; 2]));
        Ok(Grid { place: layer.grid(map.tile_size), blocks, sprites, reach, backwards: map.backwards })
    }

    fn objects(&mut self, layer: &Layer<'_>, objects: &[MapObject], top_down: bool) -> Vec<Sprite> {
        let mut shown: Vec<_> = objects.iter().filter(|object| !object.hidden).collect();
        if top_down {
            shown.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        }
        let [r, g, b, alpha] = layer.tint;
        let sprite = |object: &MapObject| {
            let (tile, place) = object.placed_tile()?;
            self.sprite(
                tile,
                place.then(Affine::shift(layer.offset)),
                [r, g, b, alpha * (1.0 - object.transparency)],
            )
        };
        shown.into_iter().filter_map(sprite).collect()
    }

    fn backdrop(&mut self, layer: &Layer<'_>, image: &Image, repeat: [bool; 2]) -> Option<Sprite> {
        let sheet = self.sheets.sheet(image);
        let sheet = self.or_warn(sheet)?;
        let cutout = Cutout { part: Rect::new(0, 0, sheet.size[0] as i32, sheet.size[1] as i32), sheet };
        Some(Sprite { cutout, place: Affine::shift(layer.offset), tint: levels(layer.tint), repeat })
    }
}

fn levels(tint: [f64; 4]) -> [u8; 4] {
    tint.map(|factor| (255.0 * factor).round() as u8)
}
