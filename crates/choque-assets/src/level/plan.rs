//! Decides what each tile and object of a map is to be.

use std::rc::Rc;

use super::classifier::{Classifier, Decision, Role, Rules, is_text};
use super::habits::{ART, Confidence, Conventions, Row};
use super::names::Names;
use super::question::{Inquiry, Question, Subject, Thing};
use super::spawn::Floors;
use super::words::has_word;
use super::{advice, shapes};
use crate::budget::Budget;
use crate::error::Outcome;
use crate::map::{Image, Layer, Map, Owner, Tile};
use crate::options::LevelOptions;
use crate::property::LETTER_COST;

/// A thing's decision, body and entry in the level, apart from its label.
const THING_COST: usize = 512;

/// What is in a layer.
pub(super) struct Contents<'a> {
    pub(super) layer: &'a Layer,
    /// The tiles that it uses, and its objects that are more than a point.
    pub(super) things: Vec<Thing<'a>>,
}

impl<'a> Contents<'a> {
    fn new(layer: &'a Layer, budget: &Budget) -> Outcome<Contents<'a>> {
        let tiles = layer.used.iter().map(|usage| Thing::Tile(&usage.tile));
        let things = tiles.chain(layer.objects.iter().map(Thing::Object)).collect();
        let mut contents = Contents { layer, things };
        layer.lineage.iter().try_for_each(|label| budget.charge(label.cost()))?;
        for thing in contents.candidates() {
            let labels =
                thing.object().map_or(0, |object| object.label.cost()) + thing.tile().map_or(0, Tile::cost);
            budget.charge(THING_COST + LETTER_COST * layer.name().len() + labels)?;
        }
        contents.things.retain(|thing| thing.object().is_none_or(|object| object.outline().has_extent()));
        Ok(contents)
    }

    /// Its things, and those that it may have in a project's other levels.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Thing<'a>> {
        self.things.iter().copied().chain(defined(self.layer))
    }

    /// All that an option could name.
    pub(super) fn subjects(&self) -> impl Iterator<Item = Subject<'a>> {
        Subject::lineage(self.layer).chain(self.candidates().map(|thing| thing.subject(self.layer)))
    }

    /// The candidates to which a question says yes.
    fn found_by<'b>(&'b self, question: &'b dyn Question) -> impl Iterator<Item = Subject<'a>> {
        let inquiry = Inquiry::new(question, self.layer);
        let subjects =
            self.candidates().filter(|&thing| !is_text(thing)).map(|thing| thing.subject(self.layer));
        subjects.filter(move |&subject| inquiry.mark(subject).is_some())
    }
}

/// What a project's definitions allow in a layer.
pub(super) fn defined(layer: &Layer) -> impl Iterator<Item = Thing<'_>> {
    layer.defined_tiles.iter().map(Thing::Tile).chain(layer.defined_objects.iter().map(Thing::Object))
}

/// A layer's things, each with its decision.
pub(super) struct Classified<'a> {
    pub(super) layer: &'a Layer,
    pub(super) things: Vec<(Thing<'a>, Option<Decision>)>,
    /// The same for all layers, but for a floor that the deciding row passes over.
    pub(super) rules: Rc<Rules>,
}

pub(crate) struct Plan<'a> {
    pub(super) map: &'a Map,
    pub(super) options: &'a LevelOptions,
    pub(super) layers: Vec<Classified<'a>>,
    /// Which row of the table decided, if any did.
    pub(super) row: Option<usize>,
}

impl<'a> Plan<'a> {
    pub(crate) fn new(map: &'a Map, options: &'a LevelOptions, budget: &Budget) -> Outcome<Plan<'a>> {
        let contents =
            |layer: &'a Layer| Contents::new(layer, budget).map_err(|fault| fault.at(layer.place()));
        let contents: Vec<_> = map.layers.iter().map(contents).collect::<Outcome<_>>()?;
        let (conventions, floors) = (Conventions::of(map.editor), Floors::new(map));
        let decides = |row: &Row| decides(row, conventions, &contents, &floors);
        let row = uses_table(options).then(|| conventions.rows.iter().position(decides)).flatten();
        let deciding = row.map(|row| &conventions.rows[row]);

        let explain = |fault| advice::with_missing(fault, map);
        if !options.no_solids && contents.iter().flat_map(Contents::candidates).all(is_text) {
            return Err(explain(advice::nothing_can_be_solid()));
        }
        let usual = Rc::new(rules(options, conventions, deciding, &contents).map_err(explain)?);
        let on_floors = match deciding {
            Some(row) if row.confidence == Confidence::Terrain => {
                Rc::new(rules(options, conventions, None, &contents)?)
            }
            _ => usual.clone(),
        };
        let classify = |contents: &Contents<'a>| {
            let rules = if floors.has(contents.layer) { &on_floors } else { &usual };
            let classifier = Classifier::new(rules, contents.layer);
            let things = contents.things.iter().map(|&thing| (thing, classifier.decision(thing))).collect();
            Classified { layer: contents.layer, things, rules: rules.clone() }
        };
        let plan = Plan { map, options, layers: contents.iter().map(classify).collect(), row };
        if !options.no_solids && !plan.could_have_solids(&contents) {
            return Err(explain(advice::nothing_is_solid(&plan, &contents)));
        }
        plan.check_missing()?;
        Ok(plan)
    }

    pub(super) fn conventions(&self) -> &'static Conventions {
        Conventions::of(self.map.editor)
    }

    /// A level may still end up with none: by the caller's choice, or as an empty room of a project.
    fn could_have_solids(&self, contents: &[Contents<'_>]) -> bool {
        let may_all_be_absent =
            !self.options.solid.is_empty() && self.options.solid.iter().all(|name| name.ends_with('?'));
        may_all_be_absent
            || self.layers.iter().zip(contents).any(|(classified, contents)| {
                let classifier = Classifier::new(&classified.rules, classified.layer);
                contents
                    .candidates()
                    .any(|thing| classifier.unless_taken(thing).is_some_and(|decision| decision.blocks()))
            })
    }

    /// What is missing is an error where it could have been solid.
    fn check_missing(&self) -> Outcome<()> {
        let decisions =
            self.layers.iter().flat_map(|layer| &layer.things).filter_map(|(_, decision)| decision.as_ref());
        let tiles_decide =
            decisions.clone().any(|decision| decision.role == Role::Solid && decision.mark.on == Owner::Tile);
        for Classified { layer, rules, .. } in &self.layers {
            let Some(fault) = &layer.missing else { continue };
            let is_excluded =
                Inquiry::new(&rules.exclude, layer).inherited.and_then(|answer| answer.mark()).is_some();
            if Classifier::new(rules, layer).claims_layer() || tiles_decide && !is_excluded {
                return Err(fault.clone());
            }
        }
        Ok(())
    }

    /// The pictures that shapes will be made from.
    pub(crate) fn images(&self) -> Vec<Rc<Image>> {
        let has_body = |(thing, decision): &&(Thing<'_>, Option<Decision>)| {
            decision.as_ref().map_or(thing.object().is_some(), |decision| decision.role != Role::Excluded)
        };
        let things = self.layers.iter().flat_map(|layer| &layer.things).filter(has_body);
        let tiles = things.filter_map(|(thing, _)| thing.tile());
        let tiles = tiles.filter(|tile| shapes::needs_pixels(tile, self.options.hitbox));
        tiles.filter_map(|tile| tile.image().ok().cloned()).collect()
    }
}

pub(super) fn uses_table(options: &LevelOptions) -> bool {
    options.solid.is_empty() && !options.no_solids
}

fn decides(row: &Row, conventions: &Conventions, contents: &[Contents<'_>], floors: &Floors) -> bool {
    let is_grid =
        |contents: &&Contents<'_>| contents.layer.is(Owner::IntGrid) && !has_word(contents.layer.name(), ART);
    if row.confidence == Confidence::OnlyGrid && contents.iter().filter(is_grid).count() != 1 {
        return false;
    }
    let question = conventions.solids(row.marks, &[]);
    let is_eligible =
        |contents: &&Contents<'_>| row.confidence != Confidence::Terrain || !floors.has(contents.layer);
    contents.iter().filter(is_eligible).any(|contents| contents.found_by(&question).next().is_some())
}

fn rules(
    options: &LevelOptions,
    conventions: &Conventions,
    row: Option<&Row>,
    contents: &[Contents<'_>],
) -> Outcome<Rules> {
    let names =
        |list: &[String], exempting| Names::find(list.iter().map(|name| (name, None)), exempting, contents);
    let is_chosen = !options.solid.is_empty();
    let solid: Box<dyn Question> = match row {
        Some(row) => Box::new(conventions.solids(row.marks, row.also)),
        None if is_chosen => Box::new(names(&options.solid, true)?),
        None => Box::new(conventions.solids(&[], &[])),
    };
    let platforms = conventions.question(conventions.platforms);
    let is_anything_else_solid = |contents: &Contents<'_>| {
        let platform = Inquiry::new(&platforms, contents.layer);
        contents.found_by(&*solid).any(|subject| platform.mark(subject).is_none())
    };
    let has_platforms = !conventions.platforms_stand_alone || contents.iter().any(is_anything_else_solid);
    Ok(Rules {
        exclude: names(&options.exclude, false)?,
        sensors: Names::find(options.sensors.iter().map(|(name, layers)| (name, *layers)), false, contents)?,
        one_way: names(&options.one_way, true)?,
        solid,
        is_chosen,
        usual_sensors: conventions.question(conventions.sensors),
        usual_one_way: conventions.question(if options.no_solids { &[] } else { conventions.one_way }),
        platforms: if has_platforms { platforms } else { conventions.question(&[]) },
        platforms_stand_alone: conventions.platforms_stand_alone,
        heeds_shapes: !options.no_solids,
    })
}
