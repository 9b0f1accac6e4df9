//! Fills a world with the bodies of a plan.

mod builder;
mod cells;
mod ladders;
mod markers;
mod objects;
mod shapes;
mod shares;
mod slopes;
mod tilesets;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use choque::{Rect, World};

pub(super) use builder::{Bodies, Made};
use shapes::{Shaper, may_be_marker, needs_pixels};
use tilesets::{Key, Tileset};

use super::decide::{Decided, LayerPlan, Plan, Role};
use super::matching::Says;
use crate::budget::Budget;
use crate::error::{Fault, Outcome};
use crate::map::{Image, Map, Pictures, check_reach, in_level};

/// The pictures that shapes will be made from.
pub(super) fn images(plan: &Plan<'_>) -> Vec<Rc<Image>> {
    let hitbox = plan.options.hitbox;
    let image = |decided: &Decided<'_>| {
        let (tile, is_object) = (decided.item.tile?, decided.item.object.is_some());
        let is_marker =
            !is_object && decided.matches.yes(Says::Markers).is_some() && may_be_marker(tile, hitbox);
        let has_body = decided.role().map_or(is_object, |role| role != Role::Excluded);
        tile.image().ok().filter(|_| has_body && (is_marker || needs_pixels(tile, hitbox))).cloned()
    };
    plan.layers.iter().flat_map(LayerPlan::placed).filter_map(image).collect()
}

/// The box around all the maps.
pub(super) fn area(maps: &[Map]) -> Rect {
    maps.iter().map(Map::area).reduce(Rect::union).unwrap_or_default()
}

/// The plan's [`images`] must have been opened.
pub(super) fn build<'a>(plan: &Plan<'a>, pictures: &Pictures<'_>, budget: &Budget) -> Outcome<Bodies<'a>> {
    let area = area(plan.maps);
    check_reach(area).map_err(|fault| fault.at("the map is too large"))?;
    let mut bodies = Bodies::new(if plan.options.bounds { World::with_bounds(area)? } else { World::new() });
    let shaper = Shaper { hitbox: plan.options.hitbox, pictures, budget };
    let locate =
        |fault: Fault, layer: &LayerPlan<'_>| in_level(fault.at(layer.layer.place()), layer.map, plan.maps);

    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for (layer, grid) in plan.layers.iter().filter_map(|layer| Some((layer, layer.layer.colliding_grid()?))) {
        alike.entry(Key::of(layer, grid.lattice)).or_default().push(layer);
    }
    let mut sets = BTreeMap::new();
    let mut add = |layer: &LayerPlan<'a>, made: &mut Made<'a>| {
        let Some(grid) = layer.layer.colliding_grid() else {
            return objects::add(layer, &shaper, &mut bodies, made);
        };
        let set = match sets.entry(Key::of(layer, grid.lattice)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let warn = &mut |warning| made.warnings.push(warning);
                let set = Tileset::new(&alike[entry.key()], grid.lattice, plan.matched, &shaper, warn)?;
                entry.insert(set)
            }
        };
        cells::add(layer, grid, set, &mut bodies, made, budget)
    };
    let mut all = Vec::from_iter(plan.layers.iter().map(|_| Made::default()));
    for (layer, made) in plan.layers.iter().zip(&mut all) {
        add(layer, made).map_err(|fault| locate(fault, layer))?;
    }
    for (layer, made) in plan.layers.iter().zip(&mut all) {
        ladders::add_tops(layer, &mut bodies, made, budget).map_err(|fault| locate(fault, layer))?;
    }
    bodies.layers = all;
    Ok(bodies)
}
