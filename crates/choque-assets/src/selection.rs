//! Picks the rule for a map: the caller's list, or else the first habit that finds anything.

use crate::error::{Outcome, listed, quoted, refuse};
use crate::rules::{self, Answer, Rule, things};
use crate::tiled::{Content, Label, Layer};
use crate::words::{is_form_of, letters};

/// An entry of the caller's list.
pub(crate) struct Wanted {
    key: String,
    /// Set when nothing has the very name. So "wall" finds the walls, unless there is a "wall" too.
    any_number: bool,
}

/// Names that are all punctuation are compared as they are.
fn key(name: &str) -> String {
    Some(letters(name)).filter(|key| !key.is_empty()).unwrap_or_else(|| name.trim().to_owned())
}

impl Wanted {
    fn find(entry: &str, layers: &[Layer<'_>]) -> Outcome<Wanted> {
        for any_number in [false, true] {
            let wanted = [Wanted { key: key(entry), any_number }];
            if labels(layers).any(|label| matches!(Wanted::answer(&wanted, label), Some(Answer::Yes(_)))) {
                let [wanted] = wanted;
                return Ok(wanted);
            }
        }
        refuse!("nothing is called {}. {}", quoted(entry), inventory(layers))
    }

    fn fits(&self, name: &str) -> bool {
        let name = key(name);
        let same = name == self.key
            || self.any_number && (is_form_of(&name, &self.key) || is_form_of(&self.key, &name));
        same && !name.is_empty() && !self.key.is_empty()
    }

    pub(crate) fn answer(list: &[Wanted], label: &Label) -> Option<Answer> {
        let fits = |name: &str| list.iter().any(|wanted| wanted.fits(name));
        let named = [("name", &label.name), ("class", &label.class)].into_iter().find(|(_, text)| fits(text));
        rules::property(label, fits)
            .or_else(|| named.map(|(field, text)| Answer::Yes(format!("{field} {}", quoted(text)))))
    }
}

pub(crate) fn choose(entries: &[String], layers: &[Layer<'_>]) -> Outcome<Rule> {
    if layers.iter().flat_map(things).next().is_none() {
        refuse!("nothing is marked solid, and nothing can be: the map has no tiles and no shapes");
    }
    let finds = |rule: &Rule, layer: &Layer<'_>| {
        let judge = rule.judge(layer);
        things(layer).any(|thing| judge.finds(thing))
    };
    let rule = if entries.is_empty() {
        let mut habits = [Rule::Marked, Rule::Named].into_iter();
        habits.find(|rule| layers.iter().any(|layer| finds(rule, layer))).unwrap_or(Rule::Shaped)
    } else {
        Rule::Chosen(entries.iter().map(|entry| Wanted::find(entry, layers)).collect::<Outcome<_>>()?)
    };
    let has_solids = |layer| {
        let judge = rule.judge(layer);
        things(layer).any(|thing| judge.verdict(thing).is_some())
    };
    if layers.iter().any(has_solids) {
        return Ok(rule);
    }
    if !entries.is_empty() {
        let entries = listed(entries.iter().map(String::as_str));
        refuse!(
            "nothing is solid: there are no solid tiles or shapes under {entries}. {}",
            inventory(layers)
        );
    }
    let names = listed(layer_labels(layers).map(|label| label.name.as_str()));
    match layers.iter().rfind(|layer| !layer.name().is_empty() && things(layer).next().is_some()) {
        Some(layer) => {
            let name = quoted(layer.name());
            refuse!(
                "nothing is marked solid. Its layers are {names}; pick one with --solid {name}, or solid=[{name}] in code"
            )
        }
        None => refuse!("nothing is marked solid. In Tiled, name a layer \"Solid\""),
    }
}

fn layer_labels<'a>(layers: &'a [Layer<'_>]) -> impl Iterator<Item = &'a Label> {
    let useful = layers
        .iter()
        .filter(|layer| matches!(layer.content, Content::Tiles { .. } | Content::Objects { .. }));
    useful.flat_map(|layer| &layer.lineage).map(|label| &**label)
}

fn thing_labels<'a>(layers: &'a [Layer<'_>]) -> impl Iterator<Item = &'a Label> {
    layers.iter().flat_map(things).flat_map(|thing| thing.labels())
}

fn labels<'a>(layers: &'a [Layer<'_>]) -> impl Iterator<Item = &'a Label> {
    layer_labels(layers).chain(thing_labels(layers))
}

/// All that an entry could name.
fn inventory(layers: &[Layer<'_>]) -> String {
    let true_properties =
        labels(layers).flat_map(|label| &label.properties).filter(|(_, value)| value.truth() == Some(true));
    let lists = [
        ("layers", listed(layer_labels(layers).map(|label| label.name.as_str()))),
        ("objects", listed(thing_labels(layers).map(|label| label.name.as_str()))),
        ("classes", listed(labels(layers).map(|label| label.class.as_str()))),
        ("true properties", listed(true_properties.map(|(name, _)| name.as_str()))),
    ];
    let lists: Vec<_> = lists
        .iter()
        .filter(|(_, list)| !list.is_empty())
        .map(|(kind, list)| format!("{kind} {list}"))
        .collect();
    if lists.is_empty() {
        "Nothing in the map has a name".to_owned()
    } else {
        format!("The map has {}", lists.join("; "))
    }
}
