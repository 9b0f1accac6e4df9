//! From a map to a level. A `Plan` says what each tile and object is to be, by the caller's `names` and the
//! table of `habits`; `bodies` makes it so; and `doubts` says where the table may be wrong.

mod advice;
mod bodies;
mod classifier;
mod doubts;
mod habits;
mod marks;
mod names;
mod parts;
mod plan;
mod question;
mod report;
mod shapes;
mod spawn;
mod start;
mod suspects;
mod words;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use choque::{Rect, World};

use bodies::Bodies;
pub(crate) use names::fill_blanks;
pub use parts::{Ids, Layer, Object, Tile};
pub(crate) use plan::Plan;
pub use report::{Finding, Report};

use crate::budget::Budget;
use crate::error::Outcome;
use crate::map::{Pictures, check_reach};

/// A map as a world. The fields are public, so each can be moved out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Level {
    /// A body for each tile layer that has solids or sensors, and for each object that is solid or has an
    /// area. Its tile ids are Tiled's global ids with their flip bits, or LDtk's values.
    pub world: World,
    /// Every object, in the file's order.
    pub objects: Vec<Object>,
    /// The first layer of each name. Groups are not listed.
    pub layers: BTreeMap<String, Layer>,
    /// The map's width and height in pixels. An infinite map is as large as its chunks and objects.
    pub size: (f64, f64),
    /// The map's top left corner: (0, 0), unless the map is infinite.
    pub origin: (f64, f64),
    /// A cell's width and height in pixels. In LDtk, those of the first IntGrid.
    pub tile_size: (f64, f64),
    /// The box of the object that is most plainly called "player", "hero", "spawn" or "start".
    pub spawn: Option<Rect>,
    /// The names of an LDtk project's levels. Where two worlds share a name, it is "World/Level".
    pub levels: Vec<String>,
    /// This level's corner in its LDtk world, if the world has a layout. Its own pixels start at (0, 0).
    pub position: Option<(f64, f64)>,
    /// The name for each body's tag, from 1 up: its layer's or object's name. An object without one goes by
    /// its class, or else its layer.
    pub names: BTreeMap<u64, String>,
    /// The files that were read, the map first. A game may watch them, to load the level again.
    pub files: Vec<PathBuf>,
    /// Which rule made what solid, and any warnings.
    pub report: Report,
    /// The map's art, if [`LevelOptions::scenery`](crate::LevelOptions::scenery) asked for it.
    #[cfg(feature = "draw")]
    pub scenery: Option<crate::Scenery>,
    tiles: Arc<BTreeMap<u32, Tile>>,
}

impl Level {
    /// The name for a body's tag, as in [`names`](Level::names).
    pub fn name(&self, tag: u64) -> Option<&str> {
        self.names.get(&tag).map(String::as_str)
    }

    /// The class and properties of a tile id, whatever its flip bits. They are empty if it has none.
    ///
    /// LDtk numbers each layer apart, so use [`Layer::tile`] there. This answers for its first solid layer.
    pub fn tile(&self, id: u32) -> &Tile {
        Tile::find(&self.tiles, id)
    }

    /// Every tile that has a class or properties, by its id without flip bits.
    pub fn tiles(&self) -> &BTreeMap<u32, Tile> {
        &self.tiles
    }
}

/// The plan's pictures must have been opened.
pub(crate) fn build(plan: &Plan<'_>, pictures: &Pictures<'_>, budget: &Budget) -> Outcome<Level> {
    let (map, area) = (plan.map, plan.map.area());
    check_reach(area).map_err(|fault| fault.at("the map is too large"))?;
    let world = if plan.options.bounds { World::with_bounds(area)? } else { World::new() };
    let mut bodies = Bodies::new(world, plan.options.hitbox, pictures, budget);
    let mut layers = parts::Layers::new(map, area, budget);
    for layer in &plan.layers {
        let made = bodies.add(layer).map_err(|fault| fault.at(layer.layer.place()))?;
        layers.add(layer.layer, made)?;
    }

    let (layers, tiles) = layers.finish();
    let Bodies { world, objects, tags, report, .. } = bodies;
    let spawn = spawn::best(map);
    let mut level = Level {
        world,
        spawn: spawn.map(|spawn| spawn.rect),
        objects,
        layers,
        size: (area.w, area.h),
        origin: (area.x, area.y),
        tile_size: map.tile_size.into(),
        levels: map.levels.clone(),
        position: map.position.map(Into::into),
        names: tags.into_iter().map(|(name, tag)| (tag, name)).collect(),
        files: Vec::new(),
        report,
        #[cfg(feature = "draw")]
        scenery: None,
        tiles,
    };
    let buried = spawn.and_then(|spawn| spawn::buried(&level, spawn.index));
    for warning in doubts::all(plan, &level.world).into_iter().chain(buried) {
        level.report.warn(warning);
    }
    level.report.left_out = advice::left_out(plan);
    Ok(level)
}
