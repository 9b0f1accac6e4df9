//! Reads Tiled's maps and worlds. `tmx` and `json` each parse a file into the records of `schema`, and `Reader`
//! follows the references among those and fills a map.

mod cells;
mod csv;
mod fields;
mod json;
mod layers;
mod library;
mod maps;
mod objects;
mod project;
mod properties;
mod reader;
mod schema;
mod syntax;
mod tilesets;
mod tmx;
mod world;
mod xml;

use std::path::Path;

use maps::Maps;
use schema::Document;

use crate::error::{Fault, Outcome, refuse};
use crate::map::{Map, Pictures};
use crate::options::LevelOptions;
use crate::source::Files;

/// Reads the one map that `text` holds, or with `is_world` all the maps of a world. A map is a world of one.
pub(crate) async fn read(
    text: &str,
    file: &Path,
    is_world: bool,
    options: &LevelOptions,
    files: &mut Files<'_>,
    pictures: &mut Pictures<'_>,
) -> Outcome<Vec<Map>> {
    if text.trim_start().starts_with("return") {
        return Err(lua_export(file, files).await);
    }
    let document = syntax::parse(text, files.budget)?;
    if options.depth.is_some_and(|depth| depth != 0) {
        refuse!("depth picks among an LDtk world's levels, and Tiled's have none");
    }
    let mut maps = Maps::new(options.project.as_deref(), files).await?;
    match document {
        Document::World(record) if is_world => {
            world::read(&record, file, options, &mut maps, files, pictures).await
        }
        document => {
            let record = document.into_map()?;
            if options.levels.is_some() {
                refuse!("level picks one of an LDtk project's levels, and this is a Tiled map");
            }
            Ok(vec![maps.read(&record, file, files, pictures).await?])
        }
    }
}

/// A refusal that names the map beside the export, if there is one.
async fn lua_export(file: &Path, files: &mut Files<'_>) -> Fault {
    let paths = ["tmx", "tmj", "json"].map(|ending| file.with_extension(ending));
    files.prefetch(&paths).await;
    let beside = paths.iter().find(|&path| path != file && files.read(path).is_ok());
    let map = beside.map_or("the .tmx or .tmj that it was made from".into(), |path| path.to_string_lossy());
    Fault::new(format!("this is Tiled's Lua export, which is a program. Load {map}"))
}
