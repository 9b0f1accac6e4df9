//! Reads the levels of an LDtk project.

mod definitions;
mod entities;
mod layers;
mod levels;
mod schema;
mod tiles;
mod whole;

use std::path::Path;

use definitions::Definitions;
use layers::Layers;
use levels::Entry;
use schema::{Level, Root};

use crate::affine::sized;
use crate::error::{Outcome, quoted, refuse};
use crate::map::{Editor, Lattice, Layer, Map, Pictures};
use crate::options::LevelOptions;
use crate::source::Files;
use crate::{files, text};

pub(crate) struct Project<'a>(Root<'a>);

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

    /// Reads one level, or with `is_world` the levels of a world, each in its place.
    pub(crate) async fn read(
        &self,
        file: &Path,
        is_world: bool,
        options: &LevelOptions,
        files: &mut Files<'_>,
        pictures: &mut Pictures<'_>,
    ) -> Outcome<Vec<Map>> {
        let budget = files.budget;
        if options.project.is_some() {
            refuse!("project names a Tiled project, and this is an LDtk project");
        }
        let Some(defs) = self.0.defs else { refuse!("the LDtk project has no defs") };
        let (defs, _loan) = schema::parse(defs, "its defs", budget)?;
        let entries = levels::entries(&self.0, budget)?;
        let picked = match options.levels.as_deref() {
            wanted if is_world => levels::pick(&entries, wanted, options.depth.unwrap_or(0))?,
            Some([name, ..]) => vec![levels::find(&entries, name)?],
            _ => vec![0],
        };
        let picked = Vec::from_iter(picked.into_iter().map(|at| &entries[at]));

        let definitions = Definitions::new(&defs, file, pictures, budget)?;
        let mut layers = Layers::new(&definitions);
        let external = picked.iter().filter(|entry| entry.level.layer_instances.is_none());
        let external = external.filter_map(|entry| entry.level.external_rel_path.as_ref());
        files.prefetch(&Vec::from_iter(external.map(|reference| files::resolve(file, reference)))).await;
        for Entry { level, .. } in &picked {
            let added = add_level(&mut layers, level, file, files);
            added.map_err(|fault| fault.at(format_args!("level {}", quoted(&level.identifier))))?;
        }

        let mut maps = Vec::new();
        for (entry, mut layers) in picked.into_iter().zip(layers.finish()) {
            layers.extend(layers::backdrop(&entry.level, file, pictures));
            let mut map = Map { neighbors: entry.neighbors(&entries, budget)?, ..self.map(entry, layers) };
            if is_world {
                map.move_to([entry.rect.x, entry.rect.y]);
            } else {
                map.levels = entries.iter().map(|entry| entry.name.clone()).collect();
            }
            maps.push(map);
        }
        Ok(maps)
    }

    fn map(&self, entry: &Entry<'_>, layers: Vec<Layer>) -> Map {
        let grid_size =
            self.0.default_grid_size.and_then(|size| text::whole(size.get())).filter(|&size| size > 0);
        let tile_size = layers::cell_size(&layers).unwrap_or([grid_size.unwrap_or(16).into(); 2]);
        Map {
            editor: Editor::Ldtk,
            name: entry.name.clone(),
            tile_size,
            lattice: Lattice::orthogonal(tile_size),
            stated_area: sized([entry.rect.w, entry.rect.h]),
            layers,
            position: entry.has_position.then_some([entry.rect.x, entry.rect.y]),
            depth: entry.depth,
            background: entry.level.bg_color.as_deref().and_then(text::colour),
            top_first: true,
            ..Map::default()
        }
    }
}

/// Adds a level's layers, from the project or from the level's own file, which must have been prefetched.
fn add_level(layers: &mut Layers<'_>, level: &Level<'_>, file: &Path, files: &mut Files<'_>) -> Outcome<()> {
    match (level.layer_instances, &level.external_rel_path) {
        (Some(inside), _) => layers.add_level(inside),
        (None, Some(reference)) => {
            let path = files::resolve(file, reference);
            let add = |bytes: Vec<u8>| {
                let text = text::decode(&bytes)?;
                let level: Level<'_> = serde_json::from_str(&text)?;
                let Some(inside) = level.layer_instances else { refuse!("it has no layerInstances") };
                layers.add_level(inside)
            };
            files.read(&path).and_then(add).map_err(|fault| fault.at(path.display()))
        }
        (None, None) => refuse!("it has no layerInstances and no externalRelPath"),
    }
}
