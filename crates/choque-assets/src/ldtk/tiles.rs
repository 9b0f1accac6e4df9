//! A layer's tiles. LDtk lists them freely, stacked and off the grid, so they are drawn from that list and
//! collide by the cell that each is nearest to.

use std::collections::{BTreeMap, BTreeSet};

use choque::Rect;

use super::definitions::DESCRIPTION_COST;
use super::schema::{self, TilesetDefinition};
use crate::affine::Affine;
use crate::budget::Budget;
use crate::error::{Outcome, refuse};
use crate::map::{Description, FLIP_X, FLIP_Y, Label, Stamp, Tileset};

/// No picture has this many tiles. A stack whose tags no one tile has is numbered from here.
const FIRST_STACK: u32 = 1 << 27;

pub(super) struct TileInstance {
    at: [i32; 2],
    source: [u16; 2],
    index: u32,
    flips: u8,
    opacity: f64,
}

/// From the bottom up.
pub(super) fn list(layer: &schema::Layer<'_>, def: &TilesetDefinition) -> Outcome<Vec<TileInstance>> {
    let listed = layer.auto_layer_tiles.iter().chain(&layer.grid_tiles).map(|tile| (tile, tile.f));
    let results = layer.auto_tiles.iter().rev().flat_map(|rule| &rule.results);
    let old = results.flat_map(|result| result.tiles.iter().map(|tile| (tile, result.flips)));
    old.chain(listed).map(|(tile, flips)| place(tile, flips.unwrap_or(0), def)).collect()
}

fn place(tile: &schema::Tile, flips: u8, def: &TilesetDefinition) -> Outcome<TileInstance> {
    let at = tile.px.or(tile.x.zip(tile.y).map(Into::into));
    let source = tile.src.or(tile.src_x.zip(tile.src_y).map(Into::into));
    let (Some(at), Some(source)) = (at, source) else { refuse!("a tile has no px or no src") };
    let step = (u64::from(def.tile_grid_size) + u64::from(def.spacing)).max(1);
    let [col, row] = source.map(|at| u64::from(at.saturating_sub(def.padding)) / step);
    let columns = u64::from(def.px_wid).saturating_sub(2 * u64::from(def.padding)).div_ceil(step);
    let index = tile.t.map_or(row * columns + col, u64::from);
    if index >= FIRST_STACK.into() {
        refuse!("a tile's id is {index}, and the limit is {}", FIRST_STACK - 1);
    }
    Ok(TileInstance {
        at,
        source,
        index: index as u32,
        flips,
        opacity: tile.a.map_or(1.0, f64::from).clamp(0.0, 1.0),
    })
}

impl TileInstance {
    pub(super) fn stamp(&self, set: &Tileset) -> Option<Stamp> {
        let (side, [x, y]) = (set.tile_size[0], self.source.map(i32::from));
        let mirror = [1, 2].map(|bit| if self.flips & bit == 0 { 1.0 } else { -1.0 });
        let corner =
            [0, 1].map(|axis| f64::from(self.at[axis]) + if mirror[axis] < 0.0 { side.into() } else { 0.0 });
        Some(Stamp {
            image: set.image.clone()?,
            part: Some(Rect::new(x, y, side as i32, side as i32)),
            place: Affine::scale(mirror).then(Affine::shift(corner)),
            opacity: self.opacity,
            repeat: [false; 2],
        })
    }
}

/// The column, row and id of each cell that has a tile. Of a stack, that is the top tile with all the stack's
/// tags. If none has them all, `set` gains a tile that does.
pub(super) fn cells(
    tiles: &[TileInstance],
    area: Rect<i32>,
    cell: f64,
    first_id: u32,
    set: &mut Tileset,
    budget: &Budget,
) -> Outcome<Vec<([i32; 2], u32)>> {
    let nearest = |tile: &TileInstance| tile.at.map(|at| (f64::from(at) / cell + 0.5).floor() as i32);
    let is_inside = |[col, row]: [i32; 2]| (0..area.w).contains(&col) && (0..area.h).contains(&row);
    let mut tiles: Vec<_> =
        tiles.iter().map(|tile| (nearest(tile), tile)).filter(|(at, _)| is_inside(*at)).collect();
    tiles.sort_by_key(|([col, row], _)| (*row, *col));

    let (mut cells, mut stacks) = (Vec::new(), BTreeMap::new());
    for stack in tiles.chunk_by(|a, b| a.0 == b.0) {
        let tags_of =
            |tile: &TileInstance| set.tiles.get(&tile.index).map_or(&[][..], |tile| &tile.label.tags);
        for tag in stack.iter().flat_map(|(_, tile)| tags_of(tile)) {
            budget.charge(32 + tag.len())?;
        }
        let tags = BTreeSet::from_iter(stack.iter().flat_map(|(_, tile)| tags_of(tile)).cloned());
        let id = match stack.iter().rfind(|(_, tile)| tags_of(tile).len() >= tags.len()) {
            Some((_, tile)) => {
                let flip = |bit: u8, flag: u32| if tile.flips & bit == 0 { 0 } else { flag };
                (first_id + tile.index) | flip(1, FLIP_X) | flip(2, FLIP_Y)
            }
            None => {
                let next = FIRST_STACK + stacks.len() as u32;
                first_id + *stacks.entry(tags).or_insert(next)
            }
        };
        cells.push((stack[0].0, id));
    }
    budget.charge_each(stacks.len(), DESCRIPTION_COST)?;
    for (tags, index) in stacks {
        let label = Label { tags: tags.into_iter().collect(), ..Label::default() };
        set.tiles.insert(index, Description { label, ..Description::default() });
    }
    Ok(cells)
}
