//! What the habits left out, and yet looks solid.

use std::collections::BTreeSet;

use choque::{Filter, Kind, Rect, World};

use super::advice::names_of;
use crate::affine::Affine;
use crate::level::decide::{Decided, LayerPlan, Role, Solids};
use crate::level::matching::{Item, Match, Rank, Says};
use crate::map::Owner;

/// Items of layers with one name that are left out, and look solid or one-way for one reason.
pub(super) struct LeftOut<'a> {
    /// The first reason.
    pub(super) by: &'a Match,
    /// What an option would call them.
    pub(super) names: Vec<String>,
}

/// The items of a layer that one kind of rule finds.
pub(super) type Found<'a> = Vec<(Item<'a>, &'a Match)>;

/// Looks among some namesakes, of which `counts` may pass over any.
pub(super) fn find<'a>(
    layers: &[&'a LayerPlan<'a>],
    counts: impl Fn(&LayerPlan<'_>, &Found<'_>) -> bool,
) -> Option<LeftOut<'a>> {
    let ranks = Rank::DECIDING.into_iter().filter(|&rank| rank != Rank::Only).map(Says::Solid);
    [Says::LooksOneWay].into_iter().chain(ranks).chain([Says::LooksSolid]).find_map(|says| {
        let found = layers.iter().map(|layer| (layer, in_layer(layer, says)));
        let found = found.filter(|(layer, found)| !found.is_empty() && counts(layer, found));
        let found = Vec::from_iter(found.flat_map(|(_, found)| found));
        let by = found.first()?.1;
        Some(LeftOut { by, names: names_of(layers, found.iter().map(|(item, by)| (*item, &*by.name))) })
    })
}

fn in_layer<'a>(layer: &LayerPlan<'a>, says: Says) -> Found<'a> {
    if matches!((says, layer.solids), (Says::Solid(rank), Solids::Usual(Some(deciding))) if rank <= deciding)
    {
        return Vec::new();
    }
    let is_art = layer.matches.yes(Says::LooksLikeArt).is_some();
    let heeds_layer = !is_art && !layer.setting.is_floor && !is_sorted_out(layer);
    let found = |&Decided { item, matches, decision }: &Decided<'a>| {
        let is_denied = || layer.solids.answer(matches).is_some_and(|answer| !answer.is_yes);
        let by =
            matches.unless_exempt(says).filter(|_| decision.is_none() && !item.is_text() && !is_denied())?;
        let counts = match by.on {
            Owner::Tile if by.name.is_empty() => !is_art && matches.yes(Says::LooksPassable).is_none(),
            Owner::Tile | Owner::Value | Owner::Object | Owner::Entity => true,
            _ => heeds_layer,
        };
        counts.then_some((item, by))
    };
    layer.placed().filter_map(found).collect()
}

/// Whether marks pick among a layer's items, or most of it blocks. Its name then says nothing of the rest.
fn is_sorted_out(layer: &LayerPlan<'_>) -> bool {
    let (mut blocking, mut unmarked) = (0, 0);
    for Decided { item, decision, .. } in layer.placed() {
        match decision {
            Some(decision) if decision.role == Role::Solid && !decision.by.name.is_empty() => return true,
            Some(decision) if decision.role.blocks() => blocking += item.count,
            Some(_) => {}
            None => unmarked += item.count,
        }
    }
    blocking > unmarked
}

/// Whether tiles are mostly inside solids already, or their tops are. So is the art under a map's collision boxes.
pub(super) fn is_covered(plan: &LayerPlan<'_>, found: &Found<'_>, world: &World) -> bool {
    const SAMPLES: usize = 256;
    let Some(grid) = &plan.layer.grid else { return false };
    let ids = BTreeSet::from_iter(found.iter().filter_map(|(item, _)| Some(item.tile?.gid)));
    let total = found.iter().map(|(item, _)| item.count).sum::<u64>();
    let cells = grid.cells().filter(|(_, id)| ids.contains(id)).step_by(total as usize / SAMPLES + 1);
    let cells = Vec::from_iter(cells.take(SAMPLES).map(|(at, _)| at));
    let is_mostly_solid = |cells: &[[i32; 2]], above_center: f64| {
        let is_solid = |&&at: &&[i32; 2]| {
            let [x, y] = Affine::shift(plan.layer.offset).apply(grid.lattice.center(at));
            let probe = Rect::new(x, y - above_center, 0.125, above_center + 0.125);
            world.query(probe, Filter::new().kinds(&[Kind::Solid])).is_ok_and(|solids| !solids.is_empty())
        };
        4 * cells.iter().filter(is_solid).count() >= 3 * cells.len()
    };
    let tops = Vec::from_iter(cells.iter().copied().filter(|&[col, row]| grid.get([col, row - 1]) == 0));
    let has_tops = grid.lattice.is_orthogonal() && !tops.is_empty();
    is_mostly_solid(&cells, 0.0) || has_tops && is_mostly_solid(&tops, grid.lattice.cell[1] / 2.0 + 1.0)
}
