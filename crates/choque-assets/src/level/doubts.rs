//! Warnings of where the table may be wrong, each with the option that would put it right.

use std::collections::BTreeSet;

use choque::World;

use super::advice::{option, own_names, solid_names};
use super::classifier::{Decision, Role};
use super::habits::{Confidence, SLOPES};
use super::plan::{Classified, Plan, uses_table};
use super::question::{Subject, Thing};
use super::suspects::{passable_name, suspects};
use super::words::has_word;
use crate::error::listed;
use crate::map::Owner;

/// More of one kind would only bury the rest.
const MOST_DOUBTS: usize = 20;

pub(super) fn all(plan: &Plan<'_>, world: &World) -> Vec<String> {
    let missing = plan.map.layers.iter().filter_map(|layer| layer.missing.as_ref()).chain(&plan.map.missing);
    let mut warnings: Vec<_> = missing.take(MOST_DOUBTS).map(|fault| format!("left out: {fault}")).collect();
    if uses_table(plan.options) {
        let solids: Vec<_> = plan.layers.iter().flat_map(solid_names).collect();
        warnings.extend(about_the_row(plan, &solids));
        let grids = plan.layers.chunk_by(|_, next| next.layer.is_overlay);
        warnings.extend(grids.filter_map(|grid| mixed_marks(grid, &solids)).take(MOST_DOUBTS));
        let left_out = suspects(plan).filter(|suspect| !suspect.is_covered(world));
        warnings.extend(left_out.take(MOST_DOUBTS).map(|suspect| suspect.warning(plan, &solids)));
    }
    warnings.extend(slopes(plan));
    warnings
}

fn with_role<'a>(
    classified: &'a Classified<'a>,
    role: Role,
) -> impl Iterator<Item = (Thing<'a>, &'a Decision)> {
    let things = classified.things.iter().filter_map(|(thing, decision)| Some((*thing, decision.as_ref()?)));
    things.filter(move |(_, decision)| decision.role == role)
}

fn about_the_row(plan: &Plan<'_>, solids: &[String]) -> Option<String> {
    let solid_layers =
        || plan.layers.iter().filter(|classified| with_role(classified, Role::Solid).next().is_some());
    let layers = listed(solid_layers().map(|classified| classified.layer.name()));
    solid_layers().next()?;
    match plan.conventions().rows[plan.row?].confidence {
        Confidence::Sure => None,
        Confidence::Shapes => {
            let solids = solid_layers().flat_map(|classified| {
                with_role(classified, Role::Solid).map(|(thing, _)| thing.subject(classified.layer))
            });
            let names = BTreeSet::from_iter(solids.filter_map(passable_name));
            let (list, mend) = (listed(names.iter().copied()), option("sensors", &names));
            (!names.is_empty()).then(|| {
                format!("{list}: solid only for having collision shapes. To pass through, use {mend}")
            })
        }
        Confidence::Terrain => Some(format!(
            "nothing is marked solid, so {layers} is a guess by name. Confirm or change it with {}",
            option("solid", solids)
        )),
        Confidence::OnlyGrid => {
            let values = solid_layers().flat_map(|classified| {
                with_role(classified, Role::Solid).flat_map(|(thing, _)| own_names(thing, classified.layer))
            });
            let mend = option("solid", values);
            let guess = format!("nothing is marked solid, so all of the only IntGrid, {layers}, is a guess");
            Some(format!("{guess}. Keep those that are solid of {mend}"))
        }
        Confidence::Entities => {
            let others = plan
                .layers
                .iter()
                .flat_map(|classified| &classified.things)
                .filter(|(_, decision)| decision.is_none());
            let others = listed(
                others.filter_map(|(thing, _)| thing.object()).map(|entity| entity.label.name.as_str()),
            );
            let (list, mend) = (listed(solids.iter().map(String::as_str)), option("solid", solids));
            let others = if others.is_empty() { "no others".to_owned() } else { format!("not {others}") };
            Some(format!(
                "the entities {list} are solid by their names, and {others}. Add any other solid one to {mend}"
            ))
        }
    }
}

/// An IntGrid that is solid by its name, while its own values or tiles mark only a part of it.
fn mixed_marks(grid_and_overlay: &[Classified<'_>], all_solids: &[String]) -> Option<String> {
    let grid = grid_and_overlay.first().filter(|classified| classified.layer.is(Owner::IntGrid))?;
    let solids = || {
        grid_and_overlay.iter().flat_map(|classified| classified.layer.used.iter().zip(&classified.things))
    };
    let marked = |on: Owner| {
        solids().filter_map(move |(usage, (_, decision))| {
            let decision = decision
                .as_ref()
                .filter(|decision| decision.role == Role::Solid && decision.mark.on == on)?;
            Some((usage.cells, &decision.mark))
        })
    };
    let cells = |on| marked(on).map(|(cells, _)| cells).sum::<u64>();
    let (by_layer, by_value, by_tile) = (cells(Owner::IntGrid), cells(Owner::Value), cells(Owner::Tile));
    let names = marked(Owner::Value)
        .chain(marked(Owner::Tile))
        .filter(|(_, mark)| mark.is_own)
        .map(|(_, mark)| mark.name.as_str());
    let names = BTreeSet::from_iter(names);
    (by_layer > 0 && !names.is_empty() && (by_value > 0 || by_tile < by_layer)).then(|| {
        let (layer, list) = (grid.layer.place(), listed(names.iter().copied()));
        let mend = option("solid", all_solids.iter().filter(|name| *name != grid.layer.name()));
        format!(
            "all of {layer} is solid by its name, but only a part is marked {list}. For that part, use {mend}"
        )
    })
}

fn slopes(plan: &Plan<'_>) -> Option<String> {
    let solids = plan.layers.iter().flat_map(|classified| {
        with_role(classified, Role::Solid).map(|(thing, _)| thing.subject(classified.layer))
    });
    let names = solids.filter(|thing| thing.owner == Owner::Value).map(Subject::name);
    let names = BTreeSet::from_iter(names.filter(|name| has_word(name, SLOPES)));
    let (list, mend) = (listed(names.iter().copied()), option("exclude", &names));
    let cause = "a slope fills its cell, since games differ on which way it rises";
    (!names.is_empty()).then(|| format!("{list}: {cause}. To shape it yourself, use {mend}"))
}
