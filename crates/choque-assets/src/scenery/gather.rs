//! Collects a map's art. A picture that cannot be read is a warning, and what needs it is left out.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use choque::Rect;

use super::art::{Art, Grid, Scenery, reach};
use super::canvas::Sprite;
use crate::affine::Affine;
use crate::error::Outcome;
use crate::map::{self, Bitmap, Cutout, Image, Layer, Map, Object, Pictures, Stamp, Tile};

/// The pictures that must be opened before [`gather`].
pub(crate) fn images(map: &Map) -> Vec<Rc<Image>> {
    let mut images = Vec::new();
    for layer in map.layers.iter().filter(|layer| layer.visible) {
        if let Some(stamps) = &layer.stamps {
            images.extend(stamps.iter().map(|stamp| stamp.image.clone()));
        } else {
            let of_objects = shown(layer).filter_map(|object| object.tile.as_ref());
            let tiles = layer.used.iter().map(|usage| &usage.tile).chain(of_objects);
            images.extend(tiles.filter_map(|tile| tile.still().image().ok().cloned()));
        }
    }
    images
}

pub(crate) fn gather(map: &Map, pictures: &Pictures<'_>, warn: &mut dyn FnMut(String)) -> Scenery {
    let mut gatherer = Gatherer { pictures, warn };
    let art = |layer: &Layer| match (&layer.stamps, &layer.grid) {
        (Some(stamps), _) => {
            Art::sprites(stamps.iter().filter_map(|stamp| gatherer.stamp(layer, stamp)).collect())
        }
        (None, Some(grid)) => Art::Grid(Box::new(gatherer.grid(layer, grid, map.backwards))),
        (None, None) => Art::sprites(gatherer.objects(layer)),
    };
    let mut layers: Vec<_> = map.layers.iter().filter(|layer| layer.visible).map(art).map(Arc::new).collect();
    if map.top_first {
        layers.reverse();
    }
    Scenery { layers: layers.into(), background: map.background }
}

fn shown(layer: &Layer) -> impl Iterator<Item = &Object> {
    layer.objects.iter().filter(|object| !object.hidden)
}

struct Gatherer<'a> {
    pictures: &'a Pictures<'a>,
    warn: &'a mut dyn FnMut(String),
}

impl Gatherer<'_> {
    fn or_warn<T>(&mut self, outcome: Outcome<T>) -> Option<T> {
        outcome.map_err(|fault| (self.warn)(format!("not drawn: {fault}"))).ok()
    }

    fn tile(&mut self, tile: &Tile, place: Affine, tint: [u8; 4]) -> Option<Sprite> {
        let cutout = if tile.set.is_abstract {
            let bitmap = Arc::new(Bitmap { size: [1; 2], pixels: vec![tile.description()?.colour?] });
            Cutout { bitmap, part: Rect::new(0, 0, 1, 1), transparent: None }
        } else {
            self.or_warn(tile.still().cutout(self.pictures))?
        };
        Some(Sprite { place: cutout.stretch(tile.size()).then(place), cutout, tint, repeat: [false; 2] })
    }

    fn grid(&mut self, layer: &Layer, grid: &map::Grid, backwards: [bool; 2]) -> Grid {
        let mut sprites = BTreeMap::new();
        for tile in layer.used.iter().map(|usage| &usage.tile) {
            let sprite = self.tile(tile, tile.in_cell(grid.lattice.cell), tint(layer, 1.0));
            sprites.extend(sprite.map(|sprite| (tile.gid, sprite)));
        }
        Grid { offset: layer.offset, cells: grid.clone(), reach: reach(sprites.values()), sprites, backwards }
    }

    fn objects(&mut self, layer: &Layer) -> Vec<Sprite> {
        let mut shown: Vec<_> = shown(layer).collect();
        if layer.top_down {
            shown.sort_by(|a, b| a.position[1].total_cmp(&b.position[1]));
        }
        let sprite = |object: &Object| {
            let (tile, place) = object.placed_tile()?;
            self.tile(tile, place.then(Affine::shift(layer.offset)), tint(layer, 1.0 - object.transparency))
        };
        shown.into_iter().filter_map(sprite).collect()
    }

    fn stamp(&mut self, layer: &Layer, stamp: &Stamp) -> Option<Sprite> {
        let whole = self.or_warn(self.pictures.whole(&stamp.image))?;
        let part = stamp.part.map_or(Some(whole.part), |part| whole.part.intersection(part))?;
        Some(Sprite {
            cutout: Cutout { part, ..whole },
            place: stamp.place.then(Affine::shift(layer.offset)),
            tint: tint(layer, stamp.opacity),
            repeat: stamp.repeat,
        })
    }
}

fn tint(layer: &Layer, opacity: f64) -> [u8; 4] {
    let [r, g, b, alpha] = layer.tint;
    [r, g, b, alpha * opacity].map(|factor| (255.0 * factor).round() as u8)
}
