//! The names in `solid`, `one_way`, `sensors` and `exclude`.

use std::ops::RangeInclusive;

use super::contents::{Contents, inventory};
use super::item::Item;
use super::marks::exempts;
use super::matches::{List, Match, Says};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
use crate::level::words::{is_form_of, letters};
use crate::map::{Catalogue, GridBuilder, ID_BITS, Label, Layer, Map, Tileset, Usage};
use crate::options::LevelOptions;
use crate::property::Property;
use crate::text::{finite, whole};

/// The id that empty cells are given when an option names them, since no world lets 0 collide.
pub(crate) const BLANK: u32 = ID_BITS;
/// What gives a name another form.
const SIGNS: [char; 3] = ['=', '.', '?'];

enum Pattern {
    /// A layer, object, class, tag or true property.
    Name { key: String, spelling: Spelling },
    /// A property, or a member of one, with this value. With none, it must be true.
    Property { path: Vec<String>, value: Option<String> },
    /// Tile ids of a layer.
    Ids { layer: String, ids: RangeInclusive<u32> },
}

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Only a name that has one of `SIGNS` itself.
    WithSigns,
    Loose,
    /// So "wall" finds the walls, unless there is a "wall" too.
    AnyNumber,
}

/// Names that are all punctuation are compared as they are.
fn key(name: &str) -> String {
    Some(letters(name)).filter(|key| !key.is_empty()).unwrap_or_else(|| name.trim().to_owned())
}

impl Pattern {
    /// All that a name may mean, the likeliest first.
    fn readings(text: &str) -> impl Iterator<Item = Pattern> {
        let name = |spelling| Some(Pattern::Name { key: key(text), spelling });
        let (left, value) =
            text.split_once('=').map_or((text, None), |(left, value)| (left, Some(value.trim())));
        let property = |path| Pattern::Property { path, value: value.map(str::to_owned) };
        let patterns = [
            name(Spelling::WithSigns).filter(|_| text.contains(SIGNS)),
            value.map(|_| property(vec![key(left)])),
            left.contains('.').then(|| property(left.split('.').map(key).collect())),
            Pattern::ids(text),
            name(Spelling::Loose).filter(|_| value.is_none()),
            name(Spelling::AnyNumber).filter(|_| value.is_none()),
        ];
        patterns.into_iter().flatten()
    }

    fn ids(text: &str) -> Option<Pattern> {
        let (layer, ids) = text.rsplit_once('=')?;
        let (first, last) = ids.split_once("..").unwrap_or((ids, ids));
        let ids = whole(first)?..=whole(last)?;
        (!ids.is_empty()).then(|| Pattern::Ids { layer: key(layer), ids })
    }

    fn is_name(&self, name: &str) -> bool {
        let Pattern::Name { key: wanted, spelling } = self else { return false };
        let found = key(name);
        let is_plural = || is_form_of(&found, wanted) || is_form_of(wanted, &found);
        let fits = match spelling {
            Spelling::WithSigns => found == *wanted && name.contains(SIGNS),
            Spelling::Loose => found == *wanted,
            Spelling::AnyNumber => found == *wanted || is_plural(),
        };
        fits && !found.is_empty() && !wanted.is_empty()
    }

    fn is_property(&self, label: &Label) -> bool {
        let Pattern::Property { path, value } = self else { return false };
        let (mut members, mut found) = (Some(&label.properties), None);
        for step in path {
            found = members
                .and_then(|members| members.iter().find(|(name, _)| key(name) == *step))
                .map(|found| found.1);
            members = if let Some(Property::Class(inner)) = found { Some(inner) } else { None };
        }
        found.is_some_and(|found| {
            value.as_ref().map_or(found.truth() == Some(true), |value| equals(found, value))
        })
    }

    fn is_layer(&self, layer: &Layer) -> bool {
        matches!(self, Pattern::Ids { layer: wanted, .. } if key(layer.name()) == *wanted)
    }

    fn is_tile(&self, item: Item<'_>) -> bool {
        let (Pattern::Ids { ids, .. }, Some(tile)) = (self, item.tile) else { return false };
        ids.contains(&if tile.id() == BLANK { 0 } else { tile.id() }) && self.is_layer(item.layer)
    }
}

fn equals(property: &Property, text: &str) -> bool {
    match property {
        Property::Bool(value) => crate::property::truth(text) == Some(*value),
        Property::Int(value) => finite(text) == Some(*value as f64),
        Property::Object(id) => finite(text) == Some(f64::from(*id)),
        Property::Float(value) => finite(text) == Some(*value),
        Property::Text(value) => value.trim().to_lowercase() == text.to_lowercase(),
        Property::List(items) => items.iter().any(|item| equals(item, text)),
        Property::Class(_) | Property::Null => false,
    }
}

struct Name {
    /// As the caller wrote it, less a final `?`.
    text: String,
    pattern: Pattern,
    layers: Option<u32>,
}

/// One option's list, as a rule.
pub(super) struct Names {
    list: List,
    names: Vec<Name>,
}

impl Names {
    /// Gives each name the first reading that matches anything.
    pub(super) fn find(list: List, options: &LevelOptions, contents: &[Contents<'_>]) -> Outcome<Names> {
        let plain = |names: &[String]| Vec::from_iter(names.iter().map(|name| (name.clone(), None)));
        let entries = match list {
            List::Exclude => plain(&options.exclude),
            List::Sensors => options.sensors.clone(),
            List::OneWay => plain(&options.one_way),
            List::Solid => plain(&options.solid),
        };
        let mut names = Vec::new();
        for (entry, layers) in &entries {
            let optional = entry.strip_suffix('?');
            let text = optional.unwrap_or(entry);
            let as_written = optional
                .map(|_| (entry.as_str(), Pattern::Name { key: key(entry), spelling: Spelling::WithSigns }));
            let readings =
                as_written.into_iter().chain(Pattern::readings(text).map(|pattern| (text, pattern)));
            let mut readings =
                readings.map(|(text, pattern)| Name { text: text.to_owned(), pattern, layers: *layers });
            match readings.find(|name| contents.iter().any(|layer| name.occurs_in(layer))) {
                None if optional.is_none() => {
                    refuse!("nothing is called {}. {}", quoted(entry), inventory(contents))
                }
                found => names.extend(found),
            }
        }
        Ok(Names { list, names })
    }

    pub(super) fn on(&self, item: Item<'_>) -> Option<Match> {
        let (says, names) = (Says::Listed(self.list), &self.names);
        if names.is_empty() {
            return None;
        }
        if let Some(name) = names.iter().find(|name| name.pattern.is_tile(item)) {
            return Some(name.claim(Match::by(says, item, "id", &name.text)));
        }
        let heeds_exemptions = matches!(self.list, List::Solid | List::OneWay);
        let exemption = |label| (heeds_exemptions && exempts(label)).then(|| Match::no(says, item));
        item.labels().find_map(|label| on_label(names, says, item, label).or_else(|| exemption(label)))
    }
}

impl Name {
    fn occurs_in(&self, Contents { layer, setting, items, .. }: &Contents<'_>) -> bool {
        let is_yes = |item: Item<'_>| {
            let on = |label| on_label(std::slice::from_ref(self), Says::Listed(List::Solid), item, label);
            item.labels().filter_map(on).any(|found| found.is_yes)
        };
        let mut items = Item::lineage(layer, *setting).chain(items.iter().copied());
        layer.can_collide() && (self.pattern.is_layer(layer) || items.any(is_yes))
    }

    fn claim(&self, found: Match) -> Match {
        Match { name: self.text.clone(), layers: self.layers, ..found }
    }
}

fn on_label(names: &[Name], says: Says, item: Item<'_>, label: &Label) -> Option<Match> {
    let find = |text: &str| names.iter().find(|name| name.pattern.is_name(text));
    let by = |field: &str, text: &str| Match { on: label.owner, ..Match::by(says, item, field, text) };
    let property = Match::by_property(says, item, label, &|text| find(text).is_some());
    let by_value = || {
        let name = names.iter().find(|name| name.pattern.is_property(label))?;
        Some(name.claim(by("property", &name.text)))
    };
    let by_field = |(field, text): (&str, &String)| Some(find(text)?.claim(by(field, text)));
    let by_tag = |tag: &String| Some(find(tag)?.claim(Match::by_tag(says, item, tag)));
    property
        .and_then(|found| Some(find(&found.name)?.claim(found)))
        .or_else(by_value)
        .or_else(|| [("name", &label.name), ("class", &label.class)].into_iter().find_map(by_field))
        .or_else(|| label.tags.iter().find_map(by_tag))
}

/// Gives an id to the empty cells of each layer that an option names as `Layer=0`.
pub(crate) fn fill_blanks(map: &mut Map, options: &LevelOptions, budget: &Budget) -> Outcome<()> {
    let entries =
        options.solid.iter().chain(&options.one_way).chain(options.sensors.iter().map(|entry| &entry.0));
    let patterns = entries.filter_map(|entry| Pattern::ids(entry.trim_end_matches('?')));
    let patterns: Vec<_> =
        patterns.filter(|pattern| matches!(pattern, Pattern::Ids { ids, .. } if ids.contains(&0))).collect();
    for layer in map.layers.iter_mut().filter(|layer| !layer.is_overlay) {
        let Some(grid) =
            layer.colliding_grid().filter(|_| patterns.iter().any(|pattern| pattern.is_layer(layer)))
        else {
            continue;
        };
        let mut builder = GridBuilder::new(grid.blocks.clone(), grid.lattice, budget)?;
        for block in &grid.blocks {
            for row in block.y..block.y + block.h {
                let ids = (block.x..block.x + block.w).map(|col| grid.get([col, row]));
                let ids: Vec<_> = ids.map(|id| if id == 0 { BLANK } else { id }).collect();
                builder.fill([block.x, row], ids.len(), &ids)?;
            }
        }
        let tile = Catalogue::new([(BLANK, Tileset::of_values("", grid.lattice.cell))]).tile(BLANK)?;
        let (filled, counts) = builder.finish()?;
        layer.used.extend(counts.get(&BLANK).map(|&cells| Usage { tile, cells }));
        layer.used.sort_by_key(|usage| usage.tile.gid);
        layer.colliding_grid = Some(filled);
    }
    Ok(())
}
