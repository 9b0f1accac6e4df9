//! The one-way tops of ladders. They are added last, since a ladder may go on in the room above.

use std::collections::BTreeMap;

use choque::{Filter, Kind, Rect, Shape};

use super::builder::{Bodies, Made};
use super::objects;
use super::shares::Target;
use crate::affine::{Affine, sized};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::level::decide::{Decision, LayerPlan, Role};

const TOP_COST: usize = 512;

pub(super) fn add_tops<'a>(
    plan: &LayerPlan<'a>,
    bodies: &mut Bodies<'_>,
    made: &mut Made<'a>,
    budget: &Budget,
) -> Outcome<()> {
    let (layer, shift) = (plan.layer, Affine::shift(plan.layer.offset));
    let (mut tiles, mut candidates) = (BTreeMap::new(), Vec::new());
    for decided in plan.placed() {
        let Some(decision) = decided.decision.filter(|decision| decision.role == Role::Ladder) else {
            continue;
        };
        match (decided.item.object, decided.item.tile) {
            (Some(object), _) => {
                candidates.push((object.outline().bounds(), objects::name(object, layer), decision))
            }
            (None, tile) => tiles.extend(tile.map(|tile| (tile.gid, decision))),
        }
    }
    if let Some(grid) = layer.colliding_grid().filter(|_| !tiles.is_empty()) {
        let uncovered =
            grid.cells().filter(|&([col, row], _)| !tiles.contains_key(&grid.get([col, row - 1])));
        for (gid, corner) in
            uncovered.map(|(at, gid)| (gid, grid.lattice.corner(at))).chain(layer.loose.iter().copied())
        {
            let Some(&decision) = tiles.get(&gid) else { continue };
            budget.charge(TOP_COST)?;
            candidates.push((
                Affine::shift(corner).cover(sized(grid.lattice.cell)),
                &decision.by.name,
                decision,
            ));
        }
    }
    let mut tops = Vec::new();
    for (rect, name, decision) in candidates {
        let (rect, tag) = (shift.cover(rect), bodies.tag(name));
        let above = bodies
            .world
            .query(Rect::new(rect.x, rect.y - 0.5, rect.w, 0.25), Filter::new().kinds(&[Kind::Sensor]))?;
        if !above.into_iter().any(|sensor| bodies.world.tag(sensor) == Ok(tag)) {
            let is_tile = u64::from(layer.grid.is_some());
            made.counts.push((Decision { role: Role::OneWay, ..decision }, is_tile, 1 - is_tile));
            tops.push(rect);
        }
    }
    if !tops.is_empty() {
        bodies.add(Shape::group(tops), layer.name(), &Target::Solid, true, made)?;
    }
    Ok(())
}
