//! Reads one level of an LDtk project.

mod definitions;
mod entities;
mod layers;
mod schema;
mod tiles;

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::value::RawValue;

use definitions::Definitions;
use schema::{Level, Root, World};

use crate::affine::sized;
use crate::budget::Budget;
use crate::error::{Fault, Outcome, listed, quoted, refuse};
use crate::map::{Editor, Map, Pictures};
use crate::source::Files;
use crate::{files, json, text};

/// What a tile or an entity takes, for each object or array in its JSON.
const RECORD_COST: usize = 128;
const LEVEL_COST: usize = 1024;

pub(crate) struct Project<'a>(Root<'a>);

/// A level, with its world.
struct Entry<'a> {
    level: Level<'a>,
    world: String,
    has_position: bool,
}

impl<'a> Project<'a> {
    /// `None` if the text is not LDtk's. It may then be Tiled's.
    pub(crate) fn recognise(text: &'a str) -> Outcome<Option<Project<'a>>> {
        // Searching is much quicker than parsing, and spares most of Tiled's maps a pass.
        let keys = ["\"defs\"", "\"jsonVersion\"", "\"layerInstances\"", "\"uniqueIdentifer\""];
        if !text.trim_start().starts_with('{') || !keys.iter().any(|key| text.contains(key)) {
            return Ok(None);
        }
        let root: Root<'a> = serde_json::from_str(text)?;
        if root.layer_instances.is_some() {
            refuse!("this is one level of an LDtk project. Load the .ldtk file, with --level or level=");
        }
        if root.unique_identifer.is_some() {
            refuse!("this is LDtk's simplified export, which lacks the values' names. Load the .ldtk file");
        }
        Ok((root.json_version.is_some() || root.defs.is_some()).then_some(Project(root)))
    }

    /// Reads the level that is `wanted`, or else the first.
    pub(crate) async fn read(
        &self,
        file: &Path,
        wanted: Option<&str>,
        files: &mut Files<'_>,
        pictures: &mut Pictures<'_>,
    ) -> Outcome<Map> {
        let budget = files.budget;
        let Some(defs) = self.0.defs else { refuse!("the LDtk project has no defs") };
        let defs = parse(defs, "its defs", budget)?;
        let entries = self.entries(budget)?;
        let names = names(&entries);
        let Entry { level, has_position, .. } = &entries[pick(&entries, &names, wanted)?];

        let locate = |fault: Fault| fault.at(format_args!("level {}", quoted(&level.identifier)));
        let definitions = Definitions::new(&defs, file, pictures, budget)?;
        let mut layers = match (level.layer_instances, &level.external_rel_path) {
            (Some(inside), _) => layers::read(inside, &definitions).map_err(locate)?,
            (None, Some(reference)) => {
                let path = files::resolve(file, reference);
                let read = |bytes: Vec<u8>| {
                    let text = text::decode(&bytes)?;
                    let level: Level<'_> = serde_json::from_str(&text)?;
                    let Some(inside) = level.layer_instances else { refuse!("it has no layerInstances") };
                    layers::read(inside, &definitions)
                };
                files.fetch(&path).await.and_then(read).map_err(|fault| locate(fault.at(path.display())))?
            }
            (None, None) => {
                return Err(locate(Fault::new("it has no layerInstances and no externalRelPath".to_owned())));
            }
        };
        layers.extend(layers::backdrop(level, file, pictures));

        let grid_size =
            self.0.default_grid_size.and_then(|size| text::whole(size.get())).filter(|&size| size > 0);
        Ok(Map {
            editor: Editor::Ldtk,
            tile_size: layers::cell_size(&layers).unwrap_or([grid_size.unwrap_or(16).into(); 2]),
            stated_area: sized([level.px_wid, level.px_hei].map(f64::from)),
            layers,
            levels: names,
            position: level.world_x.zip(level.world_y).filter(|_| *has_position).map(Into::into),
            background: level.bg_color.as_deref().and_then(text::colour),
            top_first: true,
            ..Map::default()
        })
    }

    /// The levels of the project itself, and then those of its worlds.
    fn entries(&self, budget: &Budget) -> Outcome<Vec<Entry<'a>>> {
        let Root { levels, worlds, world_layout, .. } = self.0;
        let mut all =
            Vec::from_iter(levels.map(|levels| World { identifier: String::new(), levels, world_layout }));
        for world in worlds.map_or(Ok(Vec::new()), |worlds| json::items(worlds, LEVEL_COST, budget))? {
            all.push(json::part(world, "a world")?);
        }
        let mut entries = Vec::new();
        for world in all {
            // The other layouts are a row or a column, in which a level's coordinates mean nothing.
            let has_position = world
                .world_layout
                .is_some_and(|layout| ["\"Free\"", "\"GridVania\""].contains(&layout.get()));
            for level in json::items(world.levels, LEVEL_COST + 4 * world.identifier.len(), budget)? {
                entries.push(Entry {
                    level: json::part(level, "a level")?,
                    world: world.identifier.clone(),
                    has_position,
                });
            }
        }
        Ok(entries)
    }
}

/// Parses records, and lists of numbers that take four bytes each in a list that may have doubled.
fn parse<'a, T: serde::Deserialize<'a>>(raw: &'a RawValue, what: &str, budget: &Budget) -> Outcome<T> {
    budget.charge_each(raw.get().bytes().filter(|&byte| byte == b',').count(), 8)?;
    json::charge_records(raw.get(), RECORD_COST, budget)?;
    json::part(raw, what)
}

impl Entry<'_> {
    fn full_name(&self) -> String {
        format!("{}/{}", self.world, self.level.identifier)
    }
}

/// A level's name has its world's before it only if it would not be unique.
fn names(entries: &[Entry<'_>]) -> Vec<String> {
    let mut uses = BTreeMap::new();
    entries.iter().for_each(|entry| *uses.entry(&entry.level.identifier).or_insert(0) += 1);
    let name = |entry: &Entry<'_>| match uses[&entry.level.identifier] {
        2.. if !entry.world.is_empty() => entry.full_name(),
        _ => entry.level.identifier.clone(),
    };
    entries.iter().map(name).collect()
}

fn pick(entries: &[Entry<'_>], names: &[String], wanted: Option<&str>) -> Outcome<usize> {
    let is_it = |(entry, name): (&Entry<'_>, &String)| {
        wanted.is_none_or(|wanted| {
            wanted == name || wanted == entry.full_name() || entry.level.iid.as_deref() == Some(wanted)
        })
    };
    match (entries.iter().zip(names).position(is_it), wanted) {
        (Some(index), _) => Ok(index),
        (None, Some(wanted)) if !names.is_empty() => {
            refuse!(
                "no level is called {}. The project has {}",
                quoted(wanted),
                listed(names.iter().map(String::as_str))
            )
        }
        (None, _) => refuse!("the project has no levels"),
    }
}
