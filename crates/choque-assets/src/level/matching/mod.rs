//! The first step: which rules each layer, tile and object matches. A rule is a habit, or an option's list of names.

mod contents;
mod habits;
mod item;
mod marks;
mod matches;
mod names;

pub(super) use contents::{Contents, inventory, layer_names, names_by_kind};
pub(super) use item::{Item, Setting};
pub(super) use marks::collision_shapes;
pub(super) use matches::{List, Match, Matches, Rank, Says};
pub(super) use names::{BLANK, fill_blanks};

use names::Names;

use crate::budget::Budget;
use crate::error::{Fault, Outcome};
use crate::map::{Map, in_level};
use crate::options::LevelOptions;

pub(super) struct Matched<'a> {
    pub(super) maps: &'a [Map],
    /// The layers of all the maps.
    pub(super) contents: Vec<Contents<'a>>,
    /// For each of those, its own matches and its groups', and then the matches of each item.
    matches: Vec<(Vec<Match>, Vec<Vec<Match>>)>,
    lists: Vec<Names>,
}

/// It is an error if a name in the options matches nothing.
pub(super) fn all<'a>(maps: &'a [Map], options: &LevelOptions, budget: &Budget) -> Outcome<Matched<'a>> {
    let mut contents = Vec::new();
    for (index, map) in maps.iter().enumerate() {
        let locate = |fault: Fault| in_level(fault, index, maps);
        contents.extend(contents::of_map(index, map, budget).map_err(locate)?);
    }
    let lists = [List::Solid, List::Exclude, List::Sensors, List::OneWay].into_iter();
    let lists = lists.map(|list| Names::find(list, options, &contents)).collect::<Outcome<_>>()?;
    let mut matched = Matched { maps, contents, matches: Vec::new(), lists };
    let of_layer = |Contents { layer, setting, items, .. }: &Contents<'_>| {
        let inherited = Item::lineage(layer, *setting).flat_map(|item| matched.own_matches(item));
        (inherited.collect(), items.iter().map(|&item| matched.own_matches(item)).collect())
    };
    matched.matches = matched.contents.iter().map(of_layer).collect();
    Ok(matched)
}

impl<'a> Matched<'a> {
    pub(super) fn own_matches(&self, item: Item<'_>) -> Vec<Match> {
        let listed = self.lists.iter().filter_map(|names| names.on(item));
        let mut found = Vec::from_iter(listed.chain(habits::matches(self.maps[0].editor, item)));
        found.shrink_to_fit();
        found
    }

    /// What one of the layers hands down.
    pub(super) fn of_layer(&self, layer: usize) -> Matches<'_> {
        Matches { own: &[], inherited: &self.matches[layer].0 }
    }

    /// The items of one of the layers, each with its matches.
    pub(super) fn items(&self, layer: usize) -> impl Iterator<Item = (Item<'a>, Matches<'_>)> {
        let (inherited, own) = &self.matches[layer];
        self.contents[layer].items.iter().copied().zip(own.iter().map(|own| Matches { own, inherited }))
    }
}
