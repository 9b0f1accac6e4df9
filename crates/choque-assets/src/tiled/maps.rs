//! From a map's records to a map. The maps of a world share the files that they refer to.

use std::path::Path;
use std::rc::Rc;

use super::layers;
use super::library::Library;
use super::project::Project;
use super::reader::{Cache, Reader};
use super::schema;
use crate::affine::sized;
use crate::error::{Fault, Outcome};
use crate::map::{Catalogue, Editor, Image, Layer, Map, Pictures};
use crate::source::Files;
use crate::text;

pub(super) struct Maps {
    library: Library,
    cache: Cache,
}

impl Maps {
    /// `project` is the one that the caller names, if any.
    pub(super) async fn new(project: Option<&Path>, files: &mut Files<'_>) -> Outcome<Maps> {
        let mut cache = Cache::default();
        if let Some(path) = project {
            cache.project = Some(Rc::new(Project::open(path, files).await?));
        }
        Ok(Maps { library: Library::default(), cache })
    }

    pub(super) async fn read(
        &mut self,
        map: &schema::Map<'_>,
        file: &Path,
        files: &mut Files<'_>,
        pictures: &mut Pictures<'_>,
    ) -> Outcome<Map> {
        let (lattice, tile_size) = (map.lattice()?, map.tile_size()?);
        let stated_area = lattice.pixels(sized(map.cells()?.map(f64::from)));

        self.library.gather(map, file, files).await?;
        let mut reader = Reader::new(file, &self.library, &mut self.cache, files, pictures);
        let catalogue = reader.map_catalogue(map, file)?;
        let mut layers = layers::read(map, file, &catalogue, &mut reader)?;
        let (mut images, mut missing) = reader.finish();

        images.extend(outgrown_images(&layers));
        pictures.open(&images, files).await;
        layers.iter_mut().for_each(Layer::drop_missing_tiles);
        if layers.iter().all(|layer| layer.missing.is_none() && layer.lost.is_none()) {
            missing.extend(missing_tilesets(&catalogue));
        }

        let order = map.renderorder.as_deref().unwrap_or_default();
        Ok(Map {
            editor: Editor::Tiled,
            name: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            tile_size,
            lattice,
            stated_area,
            infinite: map.infinite.unwrap_or(false),
            layers,
            missing,
            background: map.backgroundcolor.as_deref().and_then(text::colour),
            backwards: [order.starts_with("left"), order.ends_with("up")],
            ..Map::default()
        })
    }
}

/// The pictures of tilesets that are said to have fewer tiles than the map uses.
fn outgrown_images(layers: &[Layer]) -> impl Iterator<Item = Rc<Image>> {
    let tiles = layers.iter().flat_map(|layer| {
        let of_objects = layer.objects.iter().filter_map(|object| object.tile.as_ref());
        layer.used.iter().map(|usage| &usage.tile).chain(of_objects)
    });
    tiles.filter(|tile| !tile.exists()).filter_map(|tile| tile.set.image.clone())
}

fn missing_tilesets(catalogue: &Catalogue) -> impl Iterator<Item = Fault> {
    catalogue.sets.iter().filter_map(|(_, set)| set.missing.clone())
}
