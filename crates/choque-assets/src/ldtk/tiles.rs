//! A layer's tiles. LDtk lists them freely, stacked and off the grid, so they are drawn from that list.

use std::collections::{BTreeMap, BTreeSet};

use choque::Rect;

use super::definitions::DESCRIPTION_COST;
use super::schema::{self, TilesetDefinition};
use crate::affine::{Affine, Point};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};
use crate::map::{Description, FLIP_X, FLIP_Y, Label, Stamp, Tileset, pivoted};

/// No picture has this many tiles. A stack whose tags no one tile has is numbered from here.
const FIRST_STACK: u32 = 1 << 27;

#[derive(Clone, Copy)]
pub(super) struct TileInstance {
    pub(super) at: Point,
    source: [i32; 2],
    index: u32,
    /// As Tiled's flip bits.
    flips: u32,
    opacity: f64,
}

/// From the bottom up. There is no `def` if the tileset was deleted.
pub(super) fn list(layer: &schema::Layer<'_>, def: Option<&TilesetDefinition>) -> Outcome<Vec<TileInstance>> {
    let listed = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).map(|tile| (tile, tile.f));
    let results = layer.auto_tiles.iter().rev().flat_map(|rule| &rule.results);
    let old = results.flat_map(|result| result.tiles.iter().map(|tile| (tile, result.flips)));
    old.chain(listed).map(|(tile, flips)| place(tile, flips.unwrap_or(0), def)).collect()
}

fn place(tile: &schema::Tile, flips: u8, def: Option<&TilesetDefinition>) -> Outcome<TileInstance> {
    let at = tile.px.or(tile.x.zip(tile.y).map(Into::into));
    let source = tile.src.or(tile.src_x.zip(tile.src_y).map(Into::into));
    let (Some(at), Some(source)) = (at, source) else { refuse!("a tile has no px or no src") };
    let index = tile.t.map(u64::from).or(def.map(|def| index_at(source, def))).unwrap_or(0);
    if index >= FIRST_STACK.into() {
        refuse!("a tile's id is {index}, and the limit is {}", FIRST_STACK - 1);
    }
    let flip = |bit: u8, flag: u32| if flips & bit == 0 { 0 } else { flag };
    Ok(TileInstance {
        at: at.map(f64::from),
        source: source.map(|at| at.clamp(-1, u16::MAX.into())),
        index: index as u32,
        flips: flip(1, FLIP_X) | flip(2, FLIP_Y),
        opacity: tile.a.map_or(1.0, f64::from).clamp(0.0, 1.0),
    })
}

/// The tile at a place in its tileset's picture.
fn index_at(source: [i32; 2], def: &TilesetDefinition) -> u64 {
    let (step, padding) =
        ((u64::from(def.tile_grid_size) + u64::from(def.spacing)).max(1), u64::from(def.padding));
    let [col, row] = source.map(|at| (at.max(0) as u64).saturating_sub(padding) / step);
    row * u64::from(def.px_wid).saturating_sub(2 * padding).div_ceil(step) + col
}

impl TileInstance {
    pub(super) fn id(&self, first_id: u32) -> u32 {
        (first_id + self.index) | self.flips
    }

    pub(super) fn nearest_cell(&self, cell: f64) -> [i32; 2] {
        self.at.map(|at| (at / cell + 0.5).floor() as i32)
    }

    pub(super) fn is_on_grid(&self, cell: f64) -> bool {
        self.at.iter().all(|at| at % cell == 0.0)
    }

    pub(super) fn stamp(&self, set: &Tileset, cell: f64) -> Option<Stamp> {
        let (side, [x, y]) = (set.tile_size[0], self.source);
        Some(Stamp {
            image: set.image.clone()?,
            part: Some(Rect::new(x, y, side as i32, side as i32)),
            place: pivoted([side.into(); 2], [cell; 2], set.pivot?, self.flips).then(Affine::shift(self.at)),
            opacity: self.opacity,
            repeat: [false; 2],
        })
    }
}

/// A tileset, which gains a tile for each stack whose tags no one of its tiles has.
pub(super) struct Stacks {
    pub(super) set: Tileset,
    by_tags: BTreeMap<BTreeSet<String>, u32>,
}

impl Stacks {
    pub(super) fn new(set: Tileset) -> Stacks {
        Stacks { set, by_tags: BTreeMap::new() }
    }

    /// The id of the top tile that has all the tags of a stack.
    pub(super) fn id(&mut self, stack: &[TileInstance], first_id: u32, budget: &Budget) -> Outcome<u32> {
        let tags_of =
            |tile: &TileInstance| self.set.tiles.get(&tile.index).map_or(&[][..], |tile| &tile.label.tags);
        if let [only] = stack {
            return Ok(only.id(first_id));
        }
        stack.iter().flat_map(tags_of).try_for_each(|tag| budget.charge(32 + tag.len()))?;
        let tags = BTreeSet::from_iter(stack.iter().flat_map(tags_of).cloned());
        if let Some(tile) = stack.iter().rfind(|tile| tags_of(tile).len() >= tags.len()) {
            return Ok(tile.id(first_id));
        }
        let next = FIRST_STACK + self.by_tags.len() as u32;
        let index = *self.by_tags.entry(tags.clone()).or_insert(next);
        if index == next {
            budget.charge(DESCRIPTION_COST)?;
            let label = Label { tags: tags.into_iter().collect(), ..Label::default() };
            self.set.tiles.insert(index, Description { label, ..Description::default() });
        }
        Ok(first_id + index)
    }
}
