//! What errors and warnings tell the caller to write. Advice gives an option's whole list, so that it can be followed as
//! it stands.

use std::collections::{BTreeMap, BTreeSet};

use crate::error::quoted;
use crate::level::decide::{LayerPlan, Plan};
use crate::level::matching::{BLANK, Item, Says};
use crate::map::Owner;

/// A longer line would help nobody.
const MAX_NAMES: usize = 60;

/// An option with these names, for the program and for code.
pub(super) fn option(option: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut seen = BTreeSet::new();
    let names = names.into_iter().map(|name| quoted(name.as_ref())).filter(|name| seen.insert(name.clone()));
    let mut names: Vec<_> = names.take(MAX_NAMES + 1).collect();
    names.get_mut(MAX_NAMES).into_iter().for_each(|last| "...".clone_into(last));
    let flag = option.replace('_', "-");
    format!("--{flag} {}, or {option}=[{}] in code", names.join(&format!(" --{flag} ")), names.join(", "))
}

/// The layers that an option can't tell apart, since they have one name. The lists are in the order of their first.
pub(super) fn namesakes<'a>(plan: &'a Plan<'a>) -> Vec<Vec<&'a LayerPlan<'a>>> {
    let (mut lists, mut places) = (Vec::<Vec<_>>::new(), BTreeMap::new());
    for layer in &plan.layers {
        let place = *places.entry((layer.layer.name(), layer.layer.is_overlay)).or_insert(lists.len());
        lists.resize_with(lists.len().max(place + 1), Vec::new);
        lists[place].push(layer);
    }
    lists
}

/// Names for the items of some namesakes that were found by these rules. Collision shapes have no name, so those tiles go
/// by their layer's if they are all that it has, and else by their ids.
pub(super) fn names_of<'a>(
    layers: &[&LayerPlan<'_>],
    found: impl Iterator<Item = (Item<'a>, &'a str)>,
) -> Vec<String> {
    let (mut names, mut shaped) = (BTreeSet::new(), BTreeSet::new());
    for (item, name) in found {
        match name {
            "" => shaped.extend(item.tile.map(|tile| tile.id())),
            name => _ = names.insert(name),
        }
    }
    let names = names.into_iter().map(str::to_owned);
    let (layer, placed) = (layers[0].layer, layers.iter().flat_map(|layer| layer.placed()));
    let ids = BTreeSet::from_iter(placed.map(|decided| decided.item.tile.map(|tile| tile.id())));
    let is_meant = |id: &Option<u32>| id.is_some_and(|id| shaped.contains(&id));
    if !shaped.is_empty() && !layer.is_overlay && ids.iter().all(is_meant) {
        return names.chain([layer.name().to_owned()]).collect();
    }
    let ids = Vec::from_iter(ids.iter().filter_map(|id| Some(((*id)?, is_meant(id)))));
    let runs = ids.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1).take(MAX_NAMES + 1);
    let spell = |run: &[(u32, bool)]| match (run[0].0, run[run.len() - 1].0) {
        (first, last) if first == last => format!("{}={first}", layer.name()),
        (first, last) => format!("{}={first}..{last}", layer.name()),
    };
    names.chain(runs.map(spell)).collect()
}

/// Names for `solid` that give what the habits gave, in any of a project's levels.
pub(super) fn solid_names(plan: &Plan<'_>) -> Vec<String> {
    let of_namesakes = |layers: &Vec<&LayerPlan<'_>>| {
        let items = layers.iter().flat_map(|layer| layer.items.iter().map(move |decided| (layer, decided)));
        // A platform that `solid` names would no longer be one-way.
        let items = items
            .filter(|(layer, decided)| !layer.has_platforms || decided.matches.yes(Says::Platform).is_none());
        names_of(
            layers,
            items.filter_map(|(layer, decided)| {
                Some((decided.item, &*layer.solids.yes(decided.matches)?.name))
            }),
        )
    };
    distinct(namesakes(plan).iter().flat_map(of_namesakes))
}

/// What an option would call a value, a tagged tile or an entity.
pub(super) fn own_names(item: Item<'_>) -> Vec<String> {
    match (item.owner, item.name(), item.tile) {
        (Owner::Value, "", Some(tile)) if tile.id() != BLANK => {
            vec![format!("{}={}", item.layer.name(), tile.id())]
        }
        (_, "", _) => item.tags().map(str::to_owned).collect(),
        (_, name, _) => vec![name.to_owned()],
    }
}

/// Without repeats, in their order.
pub(super) fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}
