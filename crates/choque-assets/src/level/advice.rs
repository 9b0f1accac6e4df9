//! What errors and warnings tell the caller to write.

use std::collections::BTreeSet;

use super::classifier::{Decision, Role, is_text};
use super::names::BLANK;
use super::plan::{Classified, Contents, Plan, defined};
use super::question::{Inquiry, Subject, Thing};
use super::spawn::is_spawn_layer;
use super::suspects::likeliest;
use crate::error::{Fault, listed, quoted};
use crate::map::{Editor, Label, Layer, Map, Owner};

/// A longer line would help nobody.
const MOST_NAMES: usize = 30;

/// An option with these names, for the program and for code.
pub(super) fn option(option: &str, names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut seen = BTreeSet::new();
    let names = names.into_iter().map(|name| quoted(name.as_ref())).filter(|name| seen.insert(name.clone()));
    let mut names: Vec<_> = names.take(MOST_NAMES + 1).collect();
    names.get_mut(MOST_NAMES).into_iter().for_each(|last| "...".clone_into(last));
    let flag = option.replace('_', "-");
    format!("--{flag} {}, or {option}=[{}] in code", names.join(&format!(" --{flag} ")), names.join(", "))
}

/// Names for just these things of a layer: the layer's if they are all, and else their ids.
pub(super) fn names_of(classified: &Classified<'_>, is_meant: &dyn Fn(usize) -> bool) -> Vec<String> {
    let name = classified.layer.name();
    if !classified.layer.is_overlay && (0..classified.things.len()).all(is_meant) {
        return vec![name.to_owned()];
    }
    let ids = classified
        .things
        .iter()
        .enumerate()
        .filter_map(|(at, (thing, _))| Some((thing.tile()?.id(), is_meant(at))));
    let ids = Vec::from_iter(BTreeSet::from_iter(ids));
    let runs = ids.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1).take(MOST_NAMES + 1);
    let spell = |run: &[(u32, bool)]| match (run[0].0, run[run.len() - 1].0) {
        (first, last) if first == last => format!("{name}={first}"),
        (first, last) => format!("{name}={first}..{last}"),
    };
    runs.map(spell).collect()
}

/// Names for `solid` that give what the table gave in one layer, in any of a project's levels.
pub(super) fn solid_names(classified: &Classified<'_>) -> Vec<String> {
    let (layer, rules) = (classified.layer, &classified.rules);
    let (solid, platform) = (Inquiry::new(&*rules.solid, layer), Inquiry::new(&rules.platforms, layer));
    // A platform that `solid` names would no longer be one-way.
    let mark = |thing: Thing<'_>| {
        let subject = thing.subject(layer);
        solid.mark(subject).filter(|_| !rules.platforms_stand_alone || platform.mark(subject).is_none())
    };
    let marks: Vec<_> =
        classified.things.iter().map(|(thing, _)| *thing).chain(defined(layer)).map(mark).collect();
    let named = BTreeSet::from_iter(marks.iter().flatten().map(|mark| mark.name.as_str()));
    let is_shaped = |at: usize| marks[at].as_ref().is_some_and(|mark| mark.name.is_empty());
    let shaped = if named.contains("") { names_of(classified, &is_shaped) } else { Vec::new() };
    named.into_iter().filter(|name| !name.is_empty()).map(str::to_owned).chain(shaped).collect()
}

/// What an option would call a value, a tagged tile or an entity.
pub(super) fn own_names(thing: Thing<'_>, layer: &Layer) -> Vec<String> {
    let subject = thing.subject(layer);
    match (subject.owner, subject.name(), thing.tile()) {
        (Owner::Value, "", Some(tile)) if tile.id() != BLANK => {
            vec![format!("{}={}", layer.name(), tile.id())]
        }
        (_, "", _) => subject.tags().map(str::to_owned).collect(),
        (_, name, _) => vec![name.to_owned()],
    }
}

/// See [`Report::left_out`](super::Report::left_out).
pub(super) fn left_out(plan: &Plan<'_>) -> Vec<String> {
    let layers = plan.layers.iter().filter(|_| plan.map.editor == Editor::Ldtk);
    let names = layers.flat_map(|classified| {
        let is_out = |decision: &Option<Decision>| {
            decision.as_ref().is_none_or(|decision| decision.role == Role::Excluded)
        };
        let things = classified.things.iter().filter(move |(_, decision)| is_out(decision));
        things.flat_map(|(thing, _)| own_names(*thing, classified.layer))
    });
    let mut seen = BTreeSet::new();
    names.filter(|name| seen.insert(name.clone())).collect()
}

/// Something that is missing may be why nothing is marked, so it is told along with `fault`.
pub(super) fn with_missing(fault: Fault, map: &Map) -> Fault {
    match (map.layers.iter().find_map(|layer| layer.missing.clone()), map.missing.first()) {
        (Some(needed), _) => needed.followed_by(format_args!("Without it, {fault}")),
        (None, Some(unused)) => fault.followed_by(format_args!("Also: {unused}")),
        (None, None) => fault,
    }
}

pub(super) fn nothing_can_be_solid() -> Fault {
    Fault::new("nothing is marked solid, and nothing can be: the map has no tiles and no shapes".to_owned())
}

pub(super) fn nothing_is_solid(plan: &Plan<'_>, contents: &[Contents<'_>]) -> Fault {
    if !plan.options.solid.is_empty() {
        let (names, inventory) = (listed(plan.options.solid.iter().map(String::as_str)), inventory(contents));
        return Fault::new(format!(
            "nothing is solid: there are no solid tiles or shapes under {names}. {inventory}"
        ));
    }
    let is_eligible = |contents: &&Contents<'_>| {
        let Contents { layer, things } = contents;
        !layer.name().is_empty()
            && !layer.is_overlay
            && !is_spawn_layer(layer)
            && things.iter().any(|&thing| !is_text(thing))
    };
    let eligible = || contents.iter().filter(is_eligible).map(|contents| contents.layer);
    let last = || eligible().find(|layer| layer.is(Owner::IntGrid)).or(eligible().next_back());
    let hint = likeliest(plan).or_else(|| Some(last()?.name().to_owned()));
    let mut message = match hint {
        Some(name) => {
            let layers = listed(layer_labels(contents).map(|label| label.name.as_str()));
            format!(
                "nothing is marked solid. Its layers are {layers}; pick one with {}",
                option("solid", [name])
            )
        }
        None => {
            "nothing is marked solid. Name a layer \"Solid\", or use --no-solid or solid=False".to_owned()
        }
    };
    for (kind, list) in
        lists(contents).into_iter().filter(|(kind, _)| ["values", "tags", "true properties"].contains(kind))
    {
        message += &format!(". It has the {kind} {list}");
    }
    Fault::new(message)
}

fn layer_labels<'a>(contents: &'a [Contents<'a>]) -> impl Iterator<Item = &'a Label> {
    let layers = contents.iter().map(|contents| contents.layer).filter(|layer| layer.can_collide());
    layers.flat_map(|layer| &layer.lineage).map(|label| &**label)
}

fn lists(contents: &[Contents<'_>]) -> Vec<(&'static str, String)> {
    let things = || {
        contents.iter().flat_map(|contents| contents.candidates().map(|thing| thing.subject(contents.layer)))
    };
    let labels = || layer_labels(contents).chain(things().flat_map(Subject::labels));
    let names = |owner| listed(things().filter(|thing| thing.owner == owner).map(Subject::name));
    let classes = labels().filter(|label| !matches!(label.owner, Owner::Value | Owner::Entity));
    let lists = [
        ("layers", listed(layer_labels(contents).map(|label| label.name.as_str()))),
        ("objects", names(Owner::Object)),
        ("values", names(Owner::Value)),
        ("entities", names(Owner::Entity)),
        ("tags", listed(things().flat_map(Subject::tags))),
        ("classes", listed(classes.map(|label| label.class.as_str()))),
        (
            "true properties",
            listed(labels().flat_map(Label::truths).filter(|found| found.1).map(|found| found.0)),
        ),
    ];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).collect()
}

/// All that an option could name.
pub(super) fn inventory(contents: &[Contents<'_>]) -> String {
    let lists: Vec<_> = lists(contents).iter().map(|(kind, list)| format!("{kind} {list}")).collect();
    if lists.is_empty() {
        "Nothing in the map has a name".to_owned()
    } else {
        format!("The map has {}", lists.join("; "))
    }
}
