//! Puts what a load made into the levels that a game gets.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;
use std::sync::Arc;

use choque::Rect;

use super::bodies::{self, Bodies, Made};
use super::decide::{LayerPlan, Plan};
use super::loaded::Level;
use super::parts::{Ids, Layer, Object, Table, Tile};
use super::world_map::WorldMap;
use super::{report, spawn};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::map::{self, Catalogue, Grid, Map, extent};
use crate::property::Property;

/// One for each of the plan's maps.
pub(super) fn levels(plan: &Plan<'_>, bodies: &Bodies<'_>, budget: &Budget) -> Outcome<Vec<Level<()>>> {
    let (mut tables, mut first) = (Tables { by_catalogue: BTreeMap::new(), budget }, 0);
    let level = |map: &Map| {
        let own = first..first + map.layers.len();
        first = own.end;
        level(map, &plan.layers[own.clone()], &bodies.layers[own], bodies, &mut tables)
    };
    plan.maps.iter().map(level).collect()
}

pub(super) fn world_map(plan: &Plan<'_>, bodies: Bodies<'_>, mut levels: Vec<Level<()>>) -> WorldMap {
    let report = report::of_all(
        plan,
        &bodies,
        &Vec::from_iter(levels.iter().map(|level| (&*level.name, &level.report))),
    );
    // Only a file that was edited by hand gives two levels one name.
    let mut uses = BTreeMap::new();
    for level in &mut levels {
        if let count @ 2.. = *uses.entry(level.name.clone()).and_modify(|count| *count += 1).or_insert(1) {
            level.name = format!("{}/{count}", level.name);
        }
    }
    let spawns = plan.maps.iter().enumerate().filter_map(|(index, map)| Some((spawn::best(map)?, index)));
    let (spawn, first) = spawns.min_by_key(|(spawn, _)| spawn.rank).unzip();
    WorldMap {
        world: bodies.world,
        rect: bodies::area(plan.maps),
        spawn: spawn.map(|spawn| spawn.rect),
        names: bodies.names,
        files: Vec::new(),
        report,
        order: levels.iter().map(|level| level.name.clone()).collect(),
        first: levels[first.unwrap_or(0)].name.clone(),
        levels: levels.into_iter().map(|level| (level.name.clone(), level)).collect(),
    }
}

fn level(
    map: &Map,
    plans: &[LayerPlan<'_>],
    made: &[Made<'_>],
    bodies: &Bodies<'_>,
    tables: &mut Tables<'_>,
) -> Outcome<Level<()>> {
    let (area, spawn) = (map.area(), spawn::best(map));
    let objects = Vec::from_iter(map.layers.iter().zip(made).flat_map(|(layer, made)| {
        layer
            .objects
            .iter()
            .zip(&made.objects)
            .map(move |(object, &(rect, body))| Object::new(object, layer, rect, body))
    }));
    let mut report = report::of_map(map, plans, made);
    let buried = spawn.and_then(|spawn| report::buried(spawn, &objects[spawn.index], bodies));
    buried.into_iter().for_each(|warning| report.warn(warning));
    // The level's own tiles are those of the first layer with a solid, or else with cells.
    let layers = || map.layers.iter().zip(made);
    let main =
        layers().find(|(_, made)| made.solid.is_some()).or(layers().find(|(layer, _)| layer.grid.is_some()));
    let main = main.map(|(layer, _)| layer).or(map.layers.last());
    let mut names = BTreeMap::new();
    made.iter()
        .flat_map(|made| &made.tags)
        .for_each(|tag| _ = names.entry(*tag).or_insert_with(|| bodies.names[tag].clone()));
    Ok(Level {
        world: (),
        name: map.name.clone(),
        objects,
        layers: named_layers(map, area, made, tables)?,
        size: (area.w, area.h),
        origin: (area.x, area.y),
        tile_size: map.tile_size.into(),
        spawn: spawn.map(|spawn| spawn.rect),
        levels: map.levels.clone(),
        position: map.position.map(Into::into),
        depth: map.depth,
        neighbors: map.neighbors.clone(),
        names,
        files: Vec::new(),
        report,
        #[cfg(feature = "draw")]
        scenery: None,
        tiles: main.map(|layer| tables.of(&layer.catalogue)).transpose()?.unwrap_or_default(),
        lattice: map.lattice,
        shift: map.shift,
    })
}

fn named_layers(
    map: &Map,
    area: Rect,
    made: &[Made<'_>],
    tables: &mut Tables<'_>,
) -> Outcome<BTreeMap<String, Layer>> {
    let blocks =
        Vec::from_iter(map.layers.iter().flat_map(|layer| &layer.grid).flat_map(|grid| grid.blocks.clone()));
    let (mut layers, all_cells) = (BTreeMap::new(), extent(&blocks));
    for (layer, made) in map.layers.iter().zip(made) {
        let Some(label) = layer.lineage.last() else { continue };
        let cells = |grid: &Grid| {
            if grid.lattice.is_orthogonal() { covering(area, map, layer, grid) } else { all_cells }
        };
        match layers.entry(label.name.clone()) {
            Entry::Vacant(entry) => {
                entry.insert(Layer {
                    class: label.class.clone(),
                    properties: label.properties.clone(),
                    body: made.solid,
                    sensors: made.sensors.clone(),
                    ids: layer.grid.as_ref().map(|grid| Ids::new(grid.tiles.clone(), cells(grid))),
                    tiles: tables.of(&layer.catalogue)?,
                });
            }
            Entry::Occupied(mut entry) if layer.is_overlay => {
                let grid = entry.get_mut();
                grid.body = grid.body.or(made.solid);
                grid.sensors.extend(&made.sensors);
            }
            Entry::Occupied(_) => {}
        }
    }
    Ok(layers)
}

/// The columns and rows that cover an orthogonal level. Only in an infinite map does a layer's offset move them.
fn covering(Rect { x, y, w, h }: Rect, map: &Map, layer: &map::Layer, grid: &Grid) -> Rect<i32> {
    let offset = if map.infinite { layer.offset } else { map.shift };
    let span = |axis: usize, start: f64, length: f64| {
        let cell = |at: f64| (at - offset[axis]) / grid.lattice.cell[axis];
        (cell(start).floor() as i32, (cell(start + length).ceil() - cell(start).floor()) as i32)
    };
    let ((col, cols), (row, rows)) = (span(0, x, w), span(1, y, h));
    Rect::new(col, row, cols, rows)
}

/// One table of tiles for each catalogue, which all its layers share.
struct Tables<'a> {
    by_catalogue: BTreeMap<*const Catalogue, Table>,
    budget: &'a Budget,
}

impl Tables<'_> {
    fn of(&mut self, catalogue: &Rc<Catalogue>) -> Outcome<Table> {
        let entry = match self.by_catalogue.entry(Rc::as_ptr(catalogue)) {
            Entry::Occupied(entry) => return Ok(entry.get().clone()),
            Entry::Vacant(entry) => entry,
        };
        let mut table = BTreeMap::new();
        for tile in catalogue.described() {
            let Some(label) = tile.label() else { continue };
            self.budget.charge(256 + label.cost())?;
            let tags = label.tags.iter().map(|tag| (tag.clone(), Property::Bool(true)));
            let entry = Tile {
                class: label.class.clone(),
                properties: tags.chain(label.properties.clone()).collect(),
            };
            if entry != Tile::default() {
                table.insert(tile.gid, entry);
            }
        }
        Ok(entry.insert(Arc::new(table)).clone())
    }
}
