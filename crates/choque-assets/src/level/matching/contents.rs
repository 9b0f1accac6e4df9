//! What is in each layer, and so what an option can name.

use super::item::{Item, Setting};
use super::marks::ART;
use crate::budget::Budget;
use crate::error::{Outcome, listed};
use crate::level::words::has_word;
use crate::level::{floors, spawn};
use crate::map::{Editor, Label, Layer, Map, Owner, Tile};
use crate::property::LETTER_COST;

/// An item's matches, decision, body and entry in the level, apart from its label.
const ITEM_COST: usize = 768;

pub(crate) struct Contents<'a> {
    /// Which of the maps it is in.
    pub(crate) map: usize,
    pub(crate) layer: &'a Layer,
    pub(crate) setting: Setting,
    /// The tiles that it uses, its objects that are more than a point, and then what its project defines for it.
    pub(crate) items: Vec<Item<'a>>,
}

pub(super) fn of_map<'a>(index: usize, map: &'a Map, budget: &Budget) -> Outcome<Vec<Contents<'a>>> {
    let (area, spawn, only) = (floors::area(map), spawn::best(map), only_layer(map));
    let contents = |layer: &'a Layer| {
        let is_only = only.is_some_and(|only| std::ptr::eq(only, layer));
        let setting = Setting { is_floor: floors::is_floor(layer, area, spawn), is_only };
        let items = items(layer, setting, budget).map_err(|fault| fault.at(layer.place()))?;
        Ok(Contents { map: index, layer, setting, items })
    };
    map.layers.iter().map(contents).collect()
}

fn only_layer(map: &Map) -> Option<&Layer> {
    let mut layers = map.layers.iter().filter(|layer| match map.editor {
        Editor::Tiled => !layer.used.is_empty(),
        Editor::Ldtk => layer.is(Owner::IntGrid) && !has_word(layer.name(), ART),
    });
    // The marks may be in what is missing.
    let is_whole = |layer: &Layer| layer.missing.is_none() && layer.lost.is_none();
    let is_known = map.editor == Editor::Ldtk || map.layers.iter().all(is_whole);
    layers.next().filter(|_| is_known && layers.next().is_none())
}

fn items<'a>(layer: &'a Layer, setting: Setting, budget: &Budget) -> Outcome<Vec<Item<'a>>> {
    let tiles = layer.used.iter().map(|usage| Item::of_tile(&usage.tile, usage.cells, layer, setting));
    let objects = layer.objects.iter().map(|object| Item::of_object(object, 1, layer, setting));
    let defined_tiles = layer.defined_tiles.iter().map(|tile| Item::of_tile(tile, 0, layer, setting));
    let defined_objects =
        layer.defined_objects.iter().map(|object| Item::of_object(object, 0, layer, setting));
    layer.lineage.iter().try_for_each(|label| budget.charge(label.cost()))?;
    let mut items = Vec::new();
    for item in tiles.chain(objects).chain(defined_tiles).chain(defined_objects) {
        let labels = item.object.map_or(0, |object| object.label.cost()) + item.tile.map_or(0, Tile::cost);
        budget.charge(ITEM_COST + LETTER_COST * layer.name().len() + labels)?;
        if item.count == 0 || item.object.is_none_or(|object| object.outline().has_extent()) {
            items.push(item);
        }
    }
    Ok(items)
}

/// The names of the layers that can collide, and of their groups.
pub(crate) fn layer_names(contents: &[Contents<'_>]) -> String {
    listed(layer_labels(contents).map(|label| label.name.as_str()))
}

fn layer_labels<'a>(contents: &'a [Contents<'a>]) -> impl Iterator<Item = &'a Label> {
    let layers = contents.iter().map(|contents| contents.layer).filter(|layer| layer.can_collide());
    layers.flat_map(|layer| &layer.lineage).map(|label| &**label)
}

/// Each kind of name that there is any of, with a list of those.
pub(crate) fn names_by_kind(contents: &[Contents<'_>]) -> Vec<(&'static str, String)> {
    let items = || contents.iter().flat_map(|contents| &contents.items).copied();
    let labels = || layer_labels(contents).chain(items().flat_map(Item::labels));
    let names = |owner| listed(items().filter(|item| item.owner == owner).map(Item::name));
    let classes = labels().filter(|label| !matches!(label.owner, Owner::Value | Owner::Entity));
    let truths = labels().flat_map(Label::truths).filter_map(|(name, truth)| truth.then_some(name));
    let lists = [
        ("layers", layer_names(contents)),
        ("objects", names(Owner::Object)),
        ("values", names(Owner::Value)),
        ("entities", names(Owner::Entity)),
        ("tags", listed(items().flat_map(Item::tags))),
        ("classes", listed(classes.map(|label| label.class.as_str()))),
        ("true properties", listed(truths)),
    ];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).collect()
}

/// All that an option could name, as a sentence.
pub(crate) fn inventory(contents: &[Contents<'_>]) -> String {
    let lists = Vec::from_iter(names_by_kind(contents).iter().map(|(kind, list)| format!("{kind} {list}")));
    if lists.is_empty() {
        "Nothing in the map has a name".to_owned()
    } else {
        format!("The map has {}", lists.join("; "))
    }
}
