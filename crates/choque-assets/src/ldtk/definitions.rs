//! A project's definitions, by their ids, and the tilesets and labels that they make.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;

use super::schema::{self, EntityDefinition, LayerDefinition, TileShape, TilesetDefinition};
use crate::affine::Point;
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
use crate::map::{CollisionShape, Description, Image, Label, Object, Outline, Owner, Pictures, Tileset};
use crate::property::Property;
use crate::{files, text};

/// In an IntGrid, the ids of the tiles that its rules place start here, above those of its values.
pub(super) const FIRST_OVERLAY_ID: u32 = 1 << 16;
pub(super) const DESCRIPTION_COST: usize = 2 * size_of::<Description>();
/// For each byte: its copy, and its share of a polygon's corner.
const CUSTOM_DATA_COST: usize = 8;

pub(super) struct Definitions<'a> {
    pub(super) layers: BTreeMap<i64, &'a LayerDefinition>,
    pub(super) entities: BTreeMap<i64, &'a EntityDefinition>,
    pub(super) tilesets: BTreeMap<i64, (&'a TilesetDefinition, Option<Rc<Image>>)>,
    /// One of each kind of entity.
    pub(super) prototypes: Rc<[Object]>,
    /// The IntGrids that an AutoLayer draws.
    sources: BTreeSet<i64>,
    pub(super) budget: &'a Budget,
}

impl<'a> Definitions<'a> {
    pub(super) fn new(
        defs: &'a schema::Definitions,
        file: &Path,
        pictures: &mut Pictures<'_>,
        budget: &'a Budget,
    ) -> Outcome<Definitions<'a>> {
        budget.charge_each(defs.tilesets.len() + defs.entities.len(), 512 + 2 * file.as_os_str().len())?;
        let tileset = |def: &'a TilesetDefinition| {
            (
                def.uid,
                (def, def.rel_path.as_ref().map(|path| pictures.image(files::resolve(file, path), None))),
            )
        };
        let prototype = |def: &EntityDefinition| Object {
            label: Rc::new(entity_label(&def.identifier, &def.tags)),
            size: [def.width, def.height],
            ..Object::default()
        };
        Ok(Definitions {
            layers: defs.layers.iter().map(|def| (def.uid, def)).collect(),
            entities: defs.entities.iter().map(|def| (def.uid, def)).collect(),
            tilesets: defs.tilesets.iter().map(tileset).collect(),
            prototypes: defs.entities.iter().map(prototype).collect(),
            sources: defs.layers.iter().filter_map(|def| def.auto_source_layer_def_uid).collect(),
            budget,
        })
    }

    /// An IntGrid's values, of which the first is 1. They have their colours only if no tiles show them.
    pub(super) fn values(
        &self,
        def: &LayerDefinition,
        name: &str,
        cell: f64,
        has_tiles: bool,
    ) -> Outcome<Tileset> {
        let mut set = Tileset::of_values(name, [cell; 2]);
        self.budget.charge_each(def.int_grid_values_groups.len(), 64)?;
        let groups = BTreeMap::from_iter(
            def.int_grid_values_groups.iter().map(|group| (group.uid, &group.identifier)),
        );
        // Before 0.8, a value is its place in the list.
        for (place, value) in (1..).zip(&def.int_grid_values) {
            let (id, name) = (value.value.unwrap_or(place), value.identifier.as_deref().unwrap_or_default());
            if !(1..FIRST_OVERLAY_ID).contains(&id) {
                refuse!("the value {} is {id}, but must be from 1 to {}", quoted(name), FIRST_OVERLAY_ID - 1);
            }
            let group = value.group_uid.and_then(|uid| groups.get(&uid)?.as_ref().cloned());
            let label = Label {
                class: name.to_owned(),
                tags: Vec::from_iter(group),
                ..Label::named(Owner::Value, name)
            };
            self.budget.charge(DESCRIPTION_COST + label.cost())?;
            let is_shown = !has_tiles && !self.sources.contains(&def.uid);
            let colour = value.color.as_deref().filter(|_| is_shown).and_then(text::colour);
            set.tiles.insert(id - 1, Description { label, colour, ..Description::default() });
        }
        Ok(set)
    }

    /// A tileset as a layer with this pivot has it.
    pub(super) fn tileset(
        &self,
        def: &TilesetDefinition,
        image: Option<Rc<Image>>,
        pivot: Point,
    ) -> Outcome<Tileset> {
        if def.tile_grid_size == 0 {
            refuse!("the tileGridSize of tileset {} must be at least 1", quoted(&def.identifier));
        }
        self.budget.charge(def.identifier.len() + 8 * def.enum_tags.len())?;
        let mut set = Tileset {
            name: def.identifier.clone(),
            tile_size: [def.tile_grid_size.into(); 2],
            margin: def.padding.into(),
            spacing: def.spacing.into(),
            stated_count: u64::MAX,
            image,
            pivot: Some(pivot),
            ..Tileset::default()
        };
        for tag in &def.enum_tags {
            self.budget.charge_each(tag.tile_ids.len(), DESCRIPTION_COST + tag.enum_value_id.len())?;
            tag.tile_ids
                .iter()
                .for_each(|&id| set.tiles.entry(id).or_default().label.tags.push(tag.enum_value_id.clone()));
        }
        for custom in &def.custom_data {
            self.budget.charge(2 * DESCRIPTION_COST)?;
            self.budget.charge_each(custom.data.len(), CUSTOM_DATA_COST)?;
            let Description { label, shapes, .. } = set.tiles.entry(custom.tile_id).or_default();
            let place = || format!("tile {} of tileset {}", custom.tile_id, quoted(&def.identifier));
            shapes.extend(polygon(&custom.data).map_err(|fault| fault.at(place()))?);
            label.properties.insert("data".to_owned(), Property::Text(custom.data.clone()));
            label.undecided.insert("data".to_owned());
        }
        Ok(set)
    }
}

/// The shape in custom data such as `{"polygon": [[0, 16], [16, 0], [16, 16]]}`. Text that is no JSON object with
/// that key is the game's.
fn polygon(data: &str) -> Outcome<Option<CollisionShape>> {
    // Serde would also read the struct from a list.
    let shape = serde_json::from_str(data).ok().filter(|_| data.trim_start().starts_with('{'));
    let Some(TileShape { polygon }) = shape else { return Ok(None) };
    let Some(points) = serde_json::from_str::<Vec<_>>(polygon.get()).ok().filter(|points| points.len() >= 2)
    else {
        refuse!(
            "the \"polygon\" in its custom data must be two or more points, such as [[0, 16], [16, 0], [16, 16]]; \
             if it is not the tile's shape, rename it"
        );
    };
    Ok(Some(CollisionShape { label: Rc::default(), outline: Outline::Closed(points) }))
}

pub(super) fn entity_label(identifier: &str, tags: &[String]) -> Label {
    Label { class: identifier.to_owned(), tags: tags.to_vec(), ..Label::named(Owner::Entity, identifier) }
}
