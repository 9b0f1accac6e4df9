//! Reads Tiled's maps. `tmx` and `json` each parse a file into the records of `schema`, and `Reader` follows
//! the references among those and fills a map.

mod cells;
mod csv;
mod json;
mod layers;
mod library;
mod objects;
mod project;
mod reader;
mod schema;
mod tilesets;
mod tmx;
mod xml;

use std::path::Path;
use std::rc::Rc;

use library::Library;
use project::Project;
use reader::Reader;
use schema::Document;

use crate::affine::{Affine, sized};
use crate::budget::Budget;
use crate::error::{Outcome, quoted, refuse};
use crate::map::{Catalogue, Editor, Image, Layer, Map, Pictures};
use crate::source::Files;
use crate::text;

/// Parses either syntax.
pub(crate) fn parse<'a>(text: &'a str, budget: &Budget) -> Outcome<Document<'a>> {
    match text.trim_start().bytes().next() {
        Some(b'<') => tmx::parse(text, budget),
        Some(b'{') => json::parse(text, budget),
        Some(_) => refuse!("this is neither of Tiled's formats, XML and JSON, nor an LDtk project"),
        None => refuse!("the file is empty"),
    }
}

pub(crate) async fn read(
    map: &schema::Map<'_>,
    file: &Path,
    project: Option<&Path>,
    files: &mut Files<'_>,
    pictures: &mut Pictures<'_>,
) -> Outcome<Map> {
    if let Some(other) = map.orientation.as_deref().filter(|name| *name != "orthogonal") {
        refuse!("the map's orientation is {}, and only orthogonal maps can be read", quoted(other));
    }
    let tile_size = map.tile_size()?;
    let stated_area = Affine::scale(tile_size).cover(sized(map.cells()?.map(f64::from)));

    let project = Project::open(project, files).await?;
    let library = Library::gather(map, file, files).await?;
    let mut reader = Reader::new(file, &library, project, files, pictures);
    let catalogue = Rc::new(reader.catalogue(&map.tilesets, file)?);
    let mut layers = layers::read(map, file, &catalogue, &mut reader)?;
    let (mut images, mut missing) = reader.finish();

    images.extend(outgrown_images(&layers));
    pictures.open(&images, files).await;
    layers.iter_mut().for_each(Layer::drop_missing_tiles);
    if layers.iter().all(|layer| layer.missing.is_none()) {
        missing.extend(missing_tilesets(&catalogue));
    }

    let order = map.renderorder.as_deref().unwrap_or_default();
    Ok(Map {
        editor: Editor::Tiled,
        tile_size,
        stated_area,
        infinite: map.infinite.unwrap_or(false),
        layers,
        missing,
        background: map.backgroundcolor.as_deref().and_then(text::colour),
        backwards: [order.starts_with("left"), order.ends_with("up")],
        ..Map::default()
    })
}

/// The pictures of tilesets that are said to have fewer tiles than the map uses.
fn outgrown_images(layers: &[Layer]) -> impl Iterator<Item = Rc<Image>> {
    let tiles = layers.iter().flat_map(|layer| {
        let of_objects = layer.objects.iter().filter_map(|object| object.tile.as_ref());
        layer.used.iter().map(|usage| &usage.tile).chain(of_objects)
    });
    tiles.filter(|tile| !tile.exists()).filter_map(|tile| tile.set.image.clone())
}

fn missing_tilesets(catalogue: &Catalogue) -> impl Iterator<Item = crate::error::Fault> {
    catalogue.0.iter().filter_map(|(_, set)| set.missing.clone())
}
