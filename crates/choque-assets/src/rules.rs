//! What is solid. Tiled has no word for it, so these are the habits of the engines that read its maps.

use crate::error::quoted;
use crate::property::Property;
use crate::selection::Wanted;
use crate::tiled::{Label, Layer, MapObject, Tile};
use crate::words::{affirms, is_one_of, letters};

const SOLID_PROPERTIES: &[&str] = &["collide", "collidable", "collision", "solid", "blocked"];
const SOLID_LAYERS: &[&str] = &["collision", "collider", "solid", "blocking"];
const SOLID_OBJECTS: &[&str] = &["wall", "solid", "collider", "blocker", "obstacle"];
const LIKELY_LAYERS: &[&str] = &["wall", "platform", "obstacle"];

/// A row of the manual's table, or the caller's own list.
pub(crate) enum Rule {
    Marked,
    Named,
    Shaped,
    Chosen(Vec<Wanted>),
}

/// Something in a layer.
#[derive(Clone, Copy)]
pub(crate) enum Thing<'a> {
    Tile(&'a Tile),
    Object(&'a MapObject),
}

impl<'a> Thing<'a> {
    /// Its own label first.
    pub(crate) fn labels(self) -> impl Iterator<Item = &'a Label> {
        let own = if let Thing::Object(object) = self { Some(&object.label) } else { None };
        own.into_iter().chain(self.tile().and_then(Tile::label))
    }

    pub(crate) fn tile(self) -> Option<&'a Tile> {
        match self {
            Thing::Tile(tile) => Some(tile),
            Thing::Object(object) => object.tile.as_ref(),
        }
    }

    fn class(self) -> Option<&'a str> {
        if let Thing::Object(object) = self { Some(object.class()) } else { None }
    }
}

/// Everything in a layer that could be solid.
pub(crate) fn things<'a>(layer: &'a Layer<'_>) -> impl Iterator<Item = Thing<'a>> {
    let objects = layer.objects().iter().filter(|object| object.outline().has_extent());
    layer.used().iter().map(|usage| Thing::Tile(&usage.tile)).chain(objects.map(Thing::Object))
}

/// What a label says on a question, if anything.
#[derive(Clone)]
pub(crate) enum Answer {
    /// With the reason, for the report.
    Yes(String),
    No,
}

impl Answer {
    fn reason(self) -> Option<String> {
        if let Answer::Yes(reason) = self { Some(reason) } else { None }
    }

    fn of(self, owner: &str) -> Answer {
        self.reason().map_or(Answer::No, |reason| Answer::Yes(format!("{owner} {reason}")))
    }
}

/// Among the properties with a fitting name, a true one outranks a false one.
pub(crate) fn property(label: &Label, fits: impl Fn(&str) -> bool) -> Option<Answer> {
    let fitting = label.properties.iter().filter(|(name, _)| fits(name));
    let (truth, name) = fitting.filter_map(|(name, value)| Some((value.truth()?, name))).max()?;
    Some(if truth { Answer::Yes(format!("property {}", quoted(name))) } else { Answer::No })
}

fn solid_property(label: &Label) -> Option<Answer> {
    property(label, |name| is_one_of(name, SOLID_PROPERTIES)).or_else(|| {
        let is_static = |value: &Property| matches!(value, Property::Text(text) if letters(text) == "static");
        let found =
            label.properties.iter().find(|(name, value)| is_static(value) && letters(name) == "bodytype");
        found.map(|(name, _)| Answer::Yes(format!("property {} = \"static\"", quoted(name))))
    })
}

fn one_way_property(label: &Label) -> Option<Answer> {
    property(label, |name| letters(name).contains("oneway"))
}

/// Whether a label takes what it is on out of the solids.
pub(crate) fn exempts(label: &Label) -> bool {
    matches!(solid_property(label), Some(Answer::No))
}

fn word(field: &str, text: &str, choices: &[&str]) -> Option<Answer> {
    affirms(text, choices)
        .map(|yes| if yes { Answer::Yes(format!("{field} {}", quoted(text))) } else { Answer::No })
}

fn whole(field: &str, text: &str, choices: &[&str]) -> Option<Answer> {
    is_one_of(text, choices).then(|| Answer::Yes(format!("{field} {}", quoted(text))))
}

impl Rule {
    fn on_layer(&self, label: &Label) -> Option<Answer> {
        let exempt = || exempts(label).then_some(Answer::No);
        match self {
            Rule::Marked => solid_property(label)
                .or_else(|| word("name", &label.name, SOLID_LAYERS))
                .or_else(|| word("class", &label.class, SOLID_LAYERS)),
            Rule::Named => exempt().or_else(|| word("name", &label.name, LIKELY_LAYERS)),
            Rule::Shaped => exempt().or_else(|| word("name", &label.name, SOLID_LAYERS)),
            Rule::Chosen(wanted) => Wanted::answer(wanted, label).or_else(exempt),
        }
    }

    fn on_thing(&self, thing: Thing<'_>) -> Option<Answer> {
        let exempt = |label| exempts(label).then_some(Answer::No);
        match (self, thing) {
            (Rule::Marked, Thing::Tile(_)) => thing.labels().find_map(solid_property),
            (Rule::Marked, Thing::Object(object)) => (thing.labels().find_map(solid_property))
                .or_else(|| whole("name", &object.label.name, SOLID_OBJECTS))
                .or_else(|| whole("class", object.class(), SOLID_OBJECTS)),
            (Rule::Named | Rule::Shaped, _) => thing.labels().find_map(exempt),
            (Rule::Chosen(wanted), _) => {
                thing.labels().find_map(|label| Wanted::answer(wanted, label).or_else(|| exempt(label)))
            }
        }
    }

    pub(crate) fn judge(&self, layer: &Layer<'_>) -> Judge<'_> {
        let labels = || layer.lineage.iter().rev().enumerate();
        let owner = |level| if level == 0 { "layer" } else { "group" };
        Judge {
            rule: self,
            solid: labels().find_map(|(level, label)| Some(self.on_layer(label)?.of(owner(level)))),
            one_way: labels().find_map(|(level, label)| Some(one_way_property(label)?.of(owner(level)))),
        }
    }
}

/// Why something is solid, and how.
pub(crate) struct Verdict {
    pub(crate) reason: String,
    pub(crate) one_way: bool,
}

/// A rule, with what it makes of one layer.
pub(crate) struct Judge<'a> {
    rule: &'a Rule,
    solid: Option<Answer>,
    one_way: Option<Answer>,
}

impl Judge<'_> {
    /// What the rule says by itself, with no regard to one-way marks.
    fn answer(&self, thing: Thing<'_>) -> Option<Answer> {
        let shaped =
            matches!(self.rule, Rule::Shaped) && thing.tile().is_some_and(|tile| !tile.shapes().is_empty());
        let by_shapes = || shaped.then(|| Answer::Yes("tile collision shapes".to_owned()));
        let by_layer =
            || self.solid.clone().or_else(by_shapes).filter(|answer| matches!(answer, Answer::Yes(_)));
        self.rule.on_thing(thing).map(|answer| answer.of(owner(thing))).or_else(by_layer)
    }

    pub(crate) fn finds(&self, thing: Thing<'_>) -> bool {
        matches!(self.answer(thing), Some(Answer::Yes(_)))
    }

    pub(crate) fn verdict(&self, thing: Thing<'_>) -> Option<Verdict> {
        let answer = self.answer(thing);
        let own = thing.labels().find_map(one_way_property).map(|answer| answer.of(owner(thing)));
        let inherited = || self.one_way.clone().filter(|_| !matches!(answer, Some(Answer::No)));
        let one_way = own.or_else(inherited);
        if let Some(Answer::Yes(reason)) = one_way {
            return Some(Verdict { reason, one_way: true });
        }
        let is_platform = thing.class().is_some_and(|class| is_one_of(class, &["platform"]));
        Some(Verdict { reason: answer?.reason()?, one_way: is_platform && one_way.is_none() })
    }
}

fn owner(thing: Thing<'_>) -> &'static str {
    if matches!(thing, Thing::Tile(_)) { "tile" } else { "object" }
}
