//! Warnings of where the habits may be wrong, each with the option that settles it.

use std::collections::BTreeSet;

use super::advice::{namesakes, option, own_names, solid_names};
use super::left_out::{self, LeftOut, is_covered};
use crate::error::{listed, quoted};
use crate::level::bodies::Bodies;
use crate::level::decide::{Decided, LayerPlan, Plan, Role, Solids};
use crate::level::floors;
use crate::level::matching::{Rank, Says};
use crate::map::{Editor, Owner};

/// More of one kind would only bury the rest.
const MAX_DOUBTS: usize = 20;

pub(super) fn all(plan: &Plan<'_>, bodies: &Bodies<'_>) -> Vec<String> {
    let mut warnings = Vec::new();
    if plan.options.solid.is_empty() && !plan.options.no_solids {
        let solids = solid_names(plan);
        warnings.extend(
            [passable(plan), entities(plan, &solids), terrain(plan, &solids), only_layer(plan)]
                .into_iter()
                .flatten(),
        );
        warnings.extend(platforms(plan, &solids));
        let grids = plan.layers.chunk_by(|_, next| next.layer.is_overlay);
        warnings.extend(
            BTreeSet::from_iter(grids.filter_map(|grid| mixed_marks(grid, &solids)))
                .into_iter()
                .take(MAX_DOUBTS),
        );
        let lists = namesakes(plan);
        let left_out = lists.iter().filter_map(|layers| {
            let found = left_out::find(layers, |layer, found| !is_covered(layer, found, &bodies.world))?;
            Some(looks_solid(layers[0], &found, plan, &solids))
        });
        warnings.extend(left_out.take(MAX_DOUBTS));
    }
    warnings.extend(slopes(plan, bodies));
    warnings
}

/// The items that a rank of the habits made solid, with those that a project only defines.
fn solid_by<'a>(plan: &'a Plan<'a>, rank: Rank) -> impl Iterator<Item = &'a Decided<'a>> + Clone {
    let items = plan.layers.iter().flat_map(|layer| &layer.items);
    items.filter(move |decided| {
        decided.decision.is_some_and(|it| it.role == Role::Solid && it.by.says == Says::Solid(rank))
    })
}

/// The layers in which a rank made anything solid, if there are any.
fn layers_by(plan: &Plan<'_>, rank: Rank) -> Option<String> {
    let mut placed = solid_by(plan, rank).filter(|decided| decided.item.count > 0).peekable();
    placed.peek()?;
    Some(listed(placed.map(|decided| decided.item.layer.name())))
}

/// Pickups and hazards have collision shapes too.
fn passable(plan: &Plan<'_>) -> Option<String> {
    let found = solid_by(plan, Rank::Shapes).filter_map(|decided| decided.matches.yes(Says::LooksPassable));
    let names = BTreeSet::from_iter(found.map(|found| found.name.as_str()));
    let given = plan.options.sensors.iter().map(|(name, _)| name.as_str());
    let (list, mend) = (listed(names.iter().copied()), option("sensors", given.chain(names.iter().copied())));
    (!names.is_empty())
        .then(|| format!("{list}: solid only for having collision shapes. To pass through, use {mend}"))
}

fn entities(plan: &Plan<'_>, solids: &[String]) -> Option<String> {
    layers_by(plan, Rank::Entities)?;
    let others = plan.layers.iter().flat_map(LayerPlan::placed).filter(|decided| decided.decision.is_none());
    let others =
        listed(others.filter_map(|decided| decided.item.object).map(|entity| entity.label.name.as_str()));
    let (list, mend) = (listed(solids.iter().map(String::as_str)), option("solid", solids));
    let others = if others.is_empty() { "no others".to_owned() } else { format!("not {others}") };
    Some(format!(
        "the entities {list} are solid by their names, and {others}. Add any other solid one to {mend}"
    ))
}

fn terrain(plan: &Plan<'_>, solids: &[String]) -> Option<String> {
    let (layers, mend) = (layers_by(plan, Rank::Terrain)?, option("solid", solids));
    Some(format!("nothing is marked solid, so {layers} is a guess by name. Confirm or change it with {mend}"))
}

fn only_layer(plan: &Plan<'_>) -> Option<String> {
    let (layers, items) = (layers_by(plan, Rank::Only)?, solid_by(plan, Rank::Only));
    if plan.maps[0].editor == Editor::Ldtk {
        let mend = option("solid", items.flat_map(|decided| own_names(decided.item)));
        let guess = format!("nothing is marked solid, so all of the only IntGrid, {layers}, is a guess");
        return Some(format!("{guess}. Keep those that are solid of {mend}"));
    }
    let guess = format!("nothing is marked solid, so the only tile layer, {layers}, is a guess");
    let mut guessed = plan
        .layers
        .iter()
        .filter(|layer| layer.setting.is_only && layer.solids == Solids::Usual(Some(Rank::Only)));
    if guessed.all(|layer| {
        floors::covered_area(layer.layer) >= floors::NEARLY_ALL * floors::area(&plan.maps[layer.map])
    }) {
        let example = quoted(&format!("{}=1..9", items.map(|decided| decided.item.layer.name()).next()?));
        return Some(format!(
            "{guess}, and it fills the map. Name its solid tiles, as in {example}, or use --no-solid or solid=False"
        ));
    }
    Some(format!(
        "{guess}. Confirm it with {}",
        option("solid", items.map(|decided| decided.item.layer.name()))
    ))
}

fn platforms(plan: &Plan<'_>, solids: &[String]) -> Option<String> {
    let decisions = plan.layers.iter().flat_map(LayerPlan::placed).filter_map(|decided| decided.decision);
    let names =
        BTreeSet::from_iter(decisions.filter(|it| it.by.says == Says::Platform).map(|it| &it.by.name));
    let list = listed(names.iter().map(|name| name.as_str()));
    let confirm = option("one_way", plan.options.one_way.iter().chain(names.iter().copied()));
    let change = option("solid", solids.iter().chain(names.iter().copied()));
    let doubt = "one-way for being called a platform, though games differ";
    (!names.is_empty())
        .then(|| format!("{list}: {doubt}. Confirm it with {confirm}. To block from all sides, use {change}"))
}

/// An IntGrid that is solid by its name, while its own values or tiles mark only a part of it.
fn mixed_marks(grid_and_overlay: &[LayerPlan<'_>], all_solids: &[String]) -> Option<String> {
    let grid = grid_and_overlay.first().filter(|plan| plan.layer.is(Owner::IntGrid))?;
    let marked = |on: Owner| {
        let placed = grid_and_overlay.iter().flat_map(LayerPlan::placed);
        let decisions = placed.filter_map(|decided| Some((decided.item.count, decided.decision?)));
        decisions.filter(move |(_, decision)| decision.role == Role::Solid && decision.by.on == on)
    };
    let cells = |on| marked(on).map(|(cells, _)| cells).sum::<u64>();
    let (by_layer, by_value, by_tile) = (cells(Owner::IntGrid), cells(Owner::Value), cells(Owner::Tile));
    let marks = marked(Owner::Value).chain(marked(Owner::Tile)).map(|(_, decision)| decision.by);
    // A slope is solid beside whatever else is, so it marks nothing apart.
    let marks = marks.filter(|by| !by.is_shared && by.says != Says::Solid(Rank::Slopes));
    let names = BTreeSet::from_iter(marks.map(|by| by.name.as_str()));
    (by_layer > 0 && !names.is_empty() && (by_value > 0 || by_tile < by_layer)).then(|| {
        let (layer, list) = (grid.layer.place(), listed(names.iter().copied()));
        let mend = option("solid", all_solids.iter().filter(|name| *name != grid.layer.name()));
        format!(
            "all of {layer} is solid by its name, but only a part is marked {list}. For that part, use {mend}"
        )
    })
}

fn looks_solid(
    layer: &LayerPlan<'_>,
    LeftOut { by, names }: &LeftOut<'_>,
    plan: &Plan<'_>,
    solids: &[String],
) -> String {
    let (kind, mend) = match by.says {
        Says::LooksOneWay => ("one-way", option("one_way", plan.options.one_way.iter().chain(names))),
        _ => ("solid", option("solid", solids.iter().chain(names))),
    };
    format!("{}: left out, but looks {kind} by {}. Add it with {mend}", layer.layer.place(), by.reason)
}

fn slopes(plan: &Plan<'_>, bodies: &Bodies<'_>) -> Option<String> {
    let whole = plan.layers.iter().zip(&bodies.layers).flat_map(|(layer, made)| {
        layer
            .placed()
            .filter(|decided| decided.item.tile.is_some_and(|tile| made.whole_slopes.contains(&tile.gid)))
    });
    let names = BTreeSet::from_iter(whole.map(|decided| decided.item.name()));
    let given = plan.options.exclude.iter().map(String::as_str);
    let (list, mend) = (listed(names.iter().copied()), option("exclude", given.chain(names.iter().copied())));
    let cause = "a slope fills its cells where it has solid at both ends or at neither";
    (!names.is_empty()).then(|| format!("{list}: {cause}. To shape it yourself, use {mend}"))
}
