//! What the table left out, and yet looks solid.

use std::collections::BTreeSet;
use std::rc::Rc;

use choque::{Filter, Kind, World};

use super::advice::{names_of, option};
use super::classifier::{Decision, Role, is_text};
use super::habits::{ART, Confidence, Habits, sounds_passable};
use super::plan::{Classified, Plan};
use super::question::{Answer, Inquiry, Mark, Subject, Thing};
use super::spawn::{Floors, is_spawn_layer};
use super::words::{has_word, letters};
use crate::affine::Affine;
use crate::error::quoted;
use crate::map::{Layer, Owner};

/// Things of one layer that are left out, and look solid for one reason.
pub(super) struct Suspect<'a> {
    classified: &'a Classified<'a>,
    things: Vec<Thing<'a>>,
    mark: Rc<Mark>,
    /// What an option would call them.
    names: Vec<String>,
    is_ledge: bool,
}

/// At most one for each layer.
pub(super) fn suspects<'a>(plan: &'a Plan<'a>) -> impl Iterator<Item = Suspect<'a>> {
    let (conventions, floors) = (plan.conventions(), Floors::new(plan.map));
    let later = conventions.rows.iter().skip(plan.row.map_or(0, |row| row + 1));
    let later = later.filter(|row| row.confidence != Confidence::OnlyGrid).map(|row| row.marks);
    let mut questions = vec![(conventions.solids(conventions.ledges, &[]), true)];
    questions
        .extend(later.chain([conventions.doubts]).map(|habits| (conventions.solids(habits, &[]), false)));
    plan.layers.iter().filter_map(move |classified| {
        let is_floor = floors.has(classified.layer);
        questions
            .iter()
            .find_map(|(question, is_ledge)| Suspect::find(classified, question, *is_ledge, is_floor))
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
fn is_sorted_out(classified: &Classified<'_>) -> bool {
    let amounts = classified.layer.used.iter().map(|usage| usage.cells).chain(std::iter::repeat(1));
    let (mut blocking, mut unmarked) = (0, 0);
    for ((_, decision), amount) in classified.things.iter().zip(amounts) {
        match decision {
            Some(decision) if decision.role == Role::Solid && !decision.mark.name.is_empty() => return true,
            Some(decision) if decision.blocks() => blocking += amount,
            Some(_) => {}
            None => unmarked += amount,
        }
    }
    blocking > unmarked
}

impl<'a> Suspect<'a> {
    fn find(
        classified: &'a Classified<'a>,
        question: &Habits,
        is_ledge: bool,
        is_floor: bool,
    ) -> Option<Suspect<'a>> {
        let layer = classified.layer;
        let (inquiry, solid) = (Inquiry::new(question, layer), Inquiry::new(&*classified.rules.solid, layer));
        let heeds_layer = !is_floor && !is_sorted_out(classified);
        let is_art = is_art(layer);
        let mark = |(thing, decision): &(Thing<'_>, Option<Decision>)| {
            let subject = thing.subject(layer);
            if decision.is_some() || is_text(*thing) || matches!(solid.answer(subject), Some(Answer::No)) {
                return None;
            }
            inquiry.mark(subject).filter(|mark| match mark.on {
                Owner::Tile if mark.name.is_empty() => !is_art && passable_name(subject).is_none(),
                Owner::Tile | Owner::Value | Owner::Object | Owner::Entity => true,
                _ => heeds_layer && !is_art,
            })
        };
        let marks: Vec<_> = classified.things.iter().map(mark).collect();
        let first = marks.iter().flatten().next()?.clone();
        let names = match first.name.as_str() {
            "" => names_of(classified, &|at| marks[at].is_some()),
            _ => Vec::from_iter(BTreeSet::from_iter(marks.iter().flatten().map(|mark| mark.name.clone()))),
        };
        let things =
            classified.things.iter().zip(&marks).filter(|(_, mark)| mark.is_some()).map(|(found, _)| found.0);
        Some(Suspect { classified, things: things.collect(), mark: first, names, is_ledge })
    }

    /// Whether its tiles are mostly inside solids already, as the art of walls is under their collision boxes.
    pub(super) fn is_covered(&self, world: &World) -> bool {
        const SAMPLES: usize = 256;
        let layer = self.classified.layer;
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

    pub(super) fn warning(&self, plan: &Plan<'_>, solids: &[String]) -> String {
        let (kind, mend) = match self.is_ledge {
            true => ("one-way", option("one_way", plan.options.one_way.iter().chain(&self.names))),
            false => ("solid", option("solid", solids.iter().chain(&self.names))),
        };
        let (layer, reason) = (quoted(self.classified.layer.name()), &self.mark.reason);
        format!("layer {layer}: left out, but looks {kind} by {reason}. Add it with {mend}")
    }
}

/// The best name to suggest when nothing is marked.
pub(super) fn likeliest(plan: &Plan<'_>) -> Option<String> {
    suspects(plan)
        .find(|suspect| !suspect.is_ledge && !is_spawn_layer(suspect.classified.layer))?
        .names
        .into_iter()
        .next()
}

/// The name of a thing or its layer, if that is of something that players walk into.
pub(super) fn passable_name(thing: Subject<'_>) -> Option<&str> {
    [thing.name(), thing.class(), thing.layer.name()].into_iter().find(|name| sounds_passable(name))
}
