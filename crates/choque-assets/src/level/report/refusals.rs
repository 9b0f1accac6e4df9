//! Why a plan makes no level.

use std::cell::Cell;

use super::advice::{namesakes, option};
use super::left_out;
use crate::error::{Fault, Outcome, listed};
use crate::level::decide::{LayerPlan, Plan, Role, is_empty_but_marked};
use crate::level::matching::{Says, inventory, layer_names, names_by_kind};
use crate::level::{floors, spawn};
use crate::map::{Editor, Map, Owner, in_level};

/// It is an error if nothing is solid, or if something is missing that could have been.
pub(crate) fn check(plan: &Plan<'_>) -> Outcome<()> {
    if !plan.options.no_solids && !could_have_solids(plan) {
        return Err(with_missing(nothing_is_solid(plan), plan.maps));
    }
    let decisions = plan.layers.iter().flat_map(LayerPlan::placed).filter_map(|decided| decided.decision);
    let mut by_tiles =
        decisions.filter(|decision| decision.role == Role::Solid && decision.by.on == Owner::Tile);
    // A tileset that LDtk deleted took its marks with it.
    let tiles_decide = plan.maps[0].editor == Editor::Tiled && by_tiles.next().is_some();
    for plan_of_layer @ LayerPlan { layer, map, .. } in &plan.layers {
        let (is_claimed, may_have_marks) =
            (plan_of_layer.is_claimed(), tiles_decide && !plan_of_layer.is_excluded());
        let missing = layer.missing.as_ref().filter(|_| is_claimed || may_have_marks);
        if let Some(fault) = missing.or(layer.lost.as_ref().filter(|_| !is_claimed && may_have_marks)) {
            return Err(in_level(fault.clone(), *map, plan.maps));
        }
    }
    Ok(())
}

/// Something that is missing may be why nothing is marked, so it is told along with `fault`.
pub(crate) fn with_missing(fault: Fault, maps: &[Map]) -> Fault {
    let mut layers = maps.iter().filter(|map| map.editor == Editor::Tiled).flat_map(|map| &map.layers);
    let needed = layers.find_map(|layer| layer.missing.clone().or(layer.lost.clone()));
    match (needed, maps.iter().flat_map(|map| &map.missing).next()) {
        (Some(needed), _) => needed.followed_by(format_args!("Without it, {fault}")),
        (None, Some(unused)) => fault.followed_by(format_args!("Also: {unused}")),
        (None, None) => fault,
    }
}

/// A level may still end up with none: by the caller's choice, or since its solid layer is empty.
fn could_have_solids(plan: &Plan<'_>) -> bool {
    let names = &plan.options.solid;
    let could_block = |(index, layer): (usize, &LayerPlan<'_>)| {
        let mut decisions =
            layer.items.iter().filter_map(|decided| layer.unless_taken(decided.item, decided.matches));
        decisions.any(|decision| decision.role != Role::Sensor)
            || is_empty_but_marked(plan.matched, index, layer.solids)
    };
    !names.is_empty() && names.iter().all(|name| name.ends_with('?'))
        || plan.layers.iter().enumerate().any(could_block)
}

fn nothing_is_solid(plan: &Plan<'_>) -> Fault {
    let contents = &plan.matched.contents;
    if contents.iter().flat_map(|contents| &contents.items).all(|item| item.is_text()) {
        return Fault::new(
            "nothing is marked solid, and nothing can be: the map has no tiles and no shapes".to_owned(),
        );
    }
    if !plan.options.solid.is_empty() {
        let (names, inventory) = (listed(plan.options.solid.iter().map(String::as_str)), inventory(contents));
        return Fault::new(format!(
            "nothing is solid: there are no solid tiles or shapes under {names}. {inventory}"
        ));
    }
    let advice = match (layer_names(contents), likely_names(plan)) {
        (layers, names) if !names.is_empty() => {
            format!("Its layers are {layers}; by the names, try {}", option("solid", names))
        }
        (layers, _) if !layers.is_empty() => {
            format!("Its layers are {layers}; name what is solid with --solid or solid=")
        }
        _ => "Name a layer \"Solid\", or use --no-solid or solid=False".to_owned(),
    };
    let lists = names_by_kind(contents)
        .into_iter()
        .filter(|(kind, _)| ["values", "tags", "true properties"].contains(kind));
    let lists = String::from_iter(lists.map(|(kind, list)| format!(". It has the {kind} {list}")));
    Fault::new(format!("nothing is marked solid. {advice}{lists}"))
}

/// The names of all that looks solid. A wrong hint is worse than none, so ground that may be a floor is passed over.
fn likely_names(plan: &Plan<'_>) -> Vec<String> {
    const MAX_LAYERS: usize = 20;
    // Each look at a floor may read all the map's cells.
    let looks = Cell::new(0);
    let counts = |layer: &LayerPlan<'_>, found: &left_out::Found<'_>| {
        let is_by_layer = matches!(found[0].1.on, Owner::Layer | Owner::Group | Owner::IntGrid);
        let is_floor = || {
            looks.replace(looks.get() + 1) >= MAX_LAYERS
                || floors::may_be_floor(layer.layer, &plan.maps[layer.map])
        };
        found[0].1.says != Says::LooksOneWay
            && !spawn::is_spawn_layer(layer.layer)
            && !(is_by_layer && is_floor())
    };
    let lists = namesakes(plan);
    let found = lists.iter().filter_map(|layers| left_out::find(layers, counts));
    found.take(MAX_LAYERS).flat_map(|found| found.names).collect()
}
