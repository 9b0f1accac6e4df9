//! Warnings of where the table may be wrong, each with the option that would put it right.

use std::collections::BTreeSet;
use std::rc::Rc;

use choque::{Filter, Kind, World};

use super::advice::{names_of, option, own_names, solid_names};
use super::habits::{ART, Confidence, Habits, SLOPES, sounds_passable};
use super::judge::{Role, Verdict, is_text};
use super::plan::{Judged, Plan, uses_table};
use super::question::{Answer, Inquiry, Mark, Subject, Thing};
use super::spawn::Floors;
use super::words::{has_word, letters};
use crate::affine::Affine;
use crate::error::{listed, quoted};
use crate::map::{Layer, Owner};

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

/// The best name to suggest when nothing is marked.
pub(super) fn likeliest(plan: &Plan<'_>) -> Option<String> {
    suspects(plan).find(|suspect| !suspect.is_ledge)?.names.into_iter().next()
}

fn with_role<'a>(judged: &'a Judged<'a>, role: Role) -> impl Iterator<Item = (Thing<'a>, &'a Verdict)> {
    let things = judged.things.iter().filter_map(|(thing, verdict)| Some((*thing, verdict.as_ref()?)));
    things.filter(move |(_, verdict)| verdict.role == role)
}

fn about_the_row(plan: &Plan<'_>, solids: &[String]) -> Option<String> {
    let solid_layers = || plan.layers.iter().filter(|judged| with_role(judged, Role::Solid).next().is_some());
    let layers = listed(solid_layers().map(|judged| judged.layer.name()));
    solid_layers().next()?;
    match plan.conventions().rows[plan.row?].confidence {
        Confidence::Sure => None,
        Confidence::Shapes => {
            let solids = solid_layers().flat_map(|judged| {
                with_role(judged, Role::Solid).map(|(thing, _)| thing.subject(judged.layer))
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
            let values = solid_layers().flat_map(|judged| {
                with_role(judged, Role::Solid).flat_map(|(thing, _)| own_names(thing, judged.layer))
            });
            let mend = option("solid", values);
            Some(format!(
                "nothing is marked solid, so all of the only IntGrid, {layers}, is a guess. Keep the solid values of {mend}"
            ))
        }
        Confidence::Entities => {
            let others =
                plan.layers.iter().flat_map(|judged| &judged.things).filter(|(_, verdict)| verdict.is_none());
            let others = listed(
                others.filter_map(|(thing, _)| thing.object()).map(|entity| entity.label.name.as_str()),
            );
            let (list, mend) = (listed(solids.iter().map(String::as_str)), option("solid", solids));
            let others = if others.is_empty() { "no others".to_owned() } else { format!("not {others}") };
            Some(format!(
                "the entities {list} are solid by their names, and {others}. Add any that are to {mend}"
            ))
        }
    }
}

/// The name of a thing or its layer, if that is of something that players walk into.
fn passable_name(thing: Subject<'_>) -> Option<&str> {
    [thing.name(), thing.class(), thing.layer.name()].into_iter().find(|name| sounds_passable(name))
}

/// An IntGrid that is solid by its name, while its own values or tiles mark only a part of it.
fn mixed_marks(grid_and_overlay: &[Judged<'_>], all_solids: &[String]) -> Option<String> {
    let grid = grid_and_overlay.first().filter(|judged| judged.layer.is(Owner::IntGrid))?;
    let solids = || grid_and_overlay.iter().flat_map(|judged| judged.layer.used.iter().zip(&judged.things));
    let marked = |on: Owner| {
        solids().filter_map(move |(usage, (_, verdict))| {
            let verdict =
                verdict.as_ref().filter(|verdict| verdict.role == Role::Solid && verdict.mark.on == on)?;
            Some((usage.cells, &verdict.mark))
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
    let solids = plan
        .layers
        .iter()
        .flat_map(|judged| with_role(judged, Role::Solid).map(|(thing, _)| thing.subject(judged.layer)));
    let names = solids.filter(|thing| thing.owner == Owner::Value).map(Subject::name);
    let names = BTreeSet::from_iter(names.filter(|name| has_word(name, SLOPES)));
    let (list, mend) = (listed(names.iter().copied()), option("exclude", &names));
    (!names.is_empty()).then(|| format!("{list}: a slope fills its cell, since games differ on which way it rises. To shape it yourself, use {mend}"))
}

/// Things of one layer that are left out, and look solid for one reason.
struct Suspect<'a> {
    judged: &'a Judged<'a>,
    things: Vec<Thing<'a>>,
    mark: Rc<Mark>,
    /// What an option would call them.
    names: Vec<String>,
    is_ledge: bool,
}

/// At most one for each layer.
fn suspects<'a>(plan: &'a Plan<'a>) -> impl Iterator<Item = Suspect<'a>> {
    let (conventions, floors) = (plan.conventions(), Floors::new(plan.map));
    let later = conventions.rows.iter().skip(plan.row.map_or(0, |row| row + 1));
    let later = later.filter(|row| row.confidence != Confidence::OnlyGrid).map(|row| row.marks);
    let mut questions = vec![(conventions.solids(conventions.ledges, &[]), true)];
    questions
        .extend(later.chain([conventions.doubts]).map(|habits| (conventions.solids(habits, &[]), false)));
    plan.layers.iter().filter_map(move |judged| {
        let is_floor = floors.has(judged.layer);
        questions.iter().find_map(|(question, is_ledge)| Suspect::find(judged, question, *is_ledge, is_floor))
    })
}

/// Whether a layer's name says that it is only to be looked at.
fn is_art(layer: &Layer) -> bool {
    let is_art = |name: &str| {
        has_word(name, ART) || ["background", "foreground"].iter().any(|word| letters(name).contains(word))
    };
    layer.lineage.iter().any(|label| is_art(&label.name))
}

/// Whether marks pick among a layer's things, or most of it blocks. Its name then says nothing of the rest.
fn is_sorted_out(judged: &Judged<'_>) -> bool {
    let amounts = judged.layer.used.iter().map(|usage| usage.cells).chain(std::iter::repeat(1));
    let (mut blocking, mut unmarked) = (0, 0);
    for ((_, verdict), amount) in judged.things.iter().zip(amounts) {
        match verdict {
            Some(verdict) if verdict.role == Role::Solid && !verdict.mark.name.is_empty() => return true,
            Some(verdict) if verdict.blocks() => blocking += amount,
            Some(_) => {}
            None => unmarked += amount,
        }
    }
    blocking > unmarked
}

impl<'a> Suspect<'a> {
    fn find(
        judged: &'a Judged<'a>,
        question: &Habits,
        is_ledge: bool,
        is_floor: bool,
    ) -> Option<Suspect<'a>> {
        let layer = judged.layer;
        let (inquiry, solid) = (Inquiry::new(question, layer), Inquiry::new(&*judged.rules.solid, layer));
        let heeds_layer = !is_floor && !is_sorted_out(judged);
        let is_art = is_art(layer);
        let mark = |(thing, verdict): &(Thing<'_>, Option<Verdict>)| {
            let subject = thing.subject(layer);
            if verdict.is_some() || is_text(*thing) || matches!(solid.answer(subject), Some(Answer::No)) {
                return None;
            }
            inquiry.mark(subject).filter(|mark| match mark.on {
                Owner::Tile if mark.name.is_empty() => !is_art && passable_name(subject).is_none(),
                Owner::Tile | Owner::Value | Owner::Object | Owner::Entity => true,
                _ => heeds_layer && !is_art,
            })
        };
        let marks: Vec<_> = judged.things.iter().map(mark).collect();
        let first = marks.iter().flatten().next()?.clone();
        let names = match first.name.as_str() {
            "" => names_of(judged, &|at| marks[at].is_some()),
            _ => Vec::from_iter(BTreeSet::from_iter(marks.iter().flatten().map(|mark| mark.name.clone()))),
        };
        let things =
            judged.things.iter().zip(&marks).filter(|(_, mark)| mark.is_some()).map(|(found, _)| found.0);
        Some(Suspect { judged, things: things.collect(), mark: first, names, is_ledge })
    }

    /// Whether its tiles are mostly inside solids already, as the art of walls is under their collision boxes.
    fn is_covered(&self, world: &World) -> bool {
        const SAMPLES: usize = 256;
        let layer = self.judged.layer;
        let Some(grid) = &layer.grid else { return false };
        let ids = BTreeSet::from_iter(self.things.iter().filter_map(|thing| Some(thing.tile()?.gid)));
        let total = layer
            .used
            .iter()
            .filter(|usage| ids.contains(&usage.tile.gid))
            .map(|usage| usage.cells)
            .sum::<u64>();
        let cells = grid.blocks.iter().flat_map(|block| {
            (block.y..block.y + block.h)
                .flat_map(|row| (block.x..block.x + block.w).map(move |col| [col, row]))
        });
        let cells = cells.filter(|&at| ids.contains(&grid.get(at))).step_by(total as usize / SAMPLES + 1);
        let place = Affine::shift([0.5; 2]).then(Affine::scale(grid.cell)).then(Affine::shift(layer.offset));
        let is_solid = |at: [i32; 2]| {
            let solids =
                world.query_point(place.apply(at.map(f64::from)), Filter::new().kinds(&[Kind::Solid]));
            solids.is_ok_and(|solids| !solids.is_empty())
        };
        let (inside, all) = cells
            .take(SAMPLES)
            .fold((0, 0), |(inside, all), at| (inside + usize::from(is_solid(at)), all + 1));
        4 * inside >= 3 * all
    }

    fn warning(&self, plan: &Plan<'_>, solids: &[String]) -> String {
        let (kind, mend) = match self.is_ledge {
            true => ("one-way", option("one_way", plan.options.one_way.iter().chain(&self.names))),
            false => ("solid", option("solid", solids.iter().chain(&self.names))),
        };
        let (layer, reason) = (quoted(self.judged.layer.name()), &self.mark.reason);
        format!("layer {layer}: left out, but looks {kind} by {reason}. Add it with {mend}")
    }
}
