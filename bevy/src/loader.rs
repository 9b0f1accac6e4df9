//! A level as an asset.

use std::collections::BTreeMap;
use std::io;

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, AssetPath, LoadContext, RenderAssetUsages};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use choque_assets::{LevelOptions, WorldMap, load_world_with};
use serde::{Deserialize, Serialize};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

use crate::Outcome;

/// The side of the largest texture that every graphics card takes.
const TEXTURE_SIDE: u32 = 2048;
/// The most pixels of scenery, which take 256 MB.
const MOST_PIXELS: f64 = (1 << 26) as f64;

/// A Tiled map or `.world`, or the levels of an LDtk world.
#[derive(Asset, TypePath, Debug)]
pub struct LevelAsset {
    /// All that was read, in the file's own pixels, where y points down.
    pub map: WorldMap,
    /// The scenery, as pictures and the boxes that they fill.
    pub(crate) art: Vec<(Handle<Image>, choque::Rect)>,
}

/// The settings of a load, which [`Level::load`](crate::Level::load) fills in. A `.meta` file can't give them.
#[derive(Default, Serialize, Deserialize)]
pub struct LevelSettings {
    /// What is solid, and the rest.
    #[serde(skip)]
    pub options: LevelOptions,
}

#[derive(TypePath)]
pub(crate) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = LevelSettings;
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &LevelSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let map = read(bytes, &settings.options, context).await?;
        map.report.warnings.iter().for_each(|warning| warn!("{}: {warning}", context.path()));
        let art = paint(&map, context).map_err(|error| error.to_string())?;
        Ok(LevelAsset { map, art })
    }

    fn extensions(&self) -> &[&str] {
        &["ldtk", "tmj", "tmx", "world"]
    }
}

/// Bevy needs a future that is `Send`, which `load_world_async` is not. So the load starts again after each round
/// of files that it asks for.
async fn read(bytes: Vec<u8>, options: &LevelOptions, context: &mut LoadContext<'_>) -> Result<WorldMap> {
    let path = context.path().path().to_string_lossy().into_owned();
    let mut files = BTreeMap::from([(path.clone(), Ok(bytes))]);
    loop {
        let mut wanted = Vec::new();
        let map = load_world_with(&path, options, |name| match files.get(name) {
            Some(file) => file.clone().map_err(io::Error::other::<String>),
            None => {
                wanted.push(name.to_owned());
                Err(io::ErrorKind::NotFound.into())
            }
        });
        if wanted.is_empty() {
            return Ok(map?);
        }
        for name in wanted {
            let path = AssetPath::from_path_buf(name.clone().into());
            let path = path.with_source(context.path().source().clone_owned());
            let file = match path.is_unapproved() {
                true => Err("it is outside the folder of assets".into()),
                false => context.read_asset_bytes(path).await.map_err(|error| error.to_string()),
            };
            files.insert(name, file);
        }
    }
}

fn paint(map: &WorldMap, context: &mut LoadContext) -> Outcome<Vec<(Handle<Image>, choque::Rect)>> {
    let levels = || map.iter().filter_map(|level| Some((level.scenery.as_ref()?, level.rect())));
    if levels().map(|(_, rect)| rect.w * rect.h).sum::<f64>() > MOST_PIXELS {
        return Err(
            "its scenery has over 2^26 pixels; load fewer levels, or draw it with a tile map crate".into()
        );
    }
    let cuts = |length: f64| {
        let length = length.ceil() as u32;
        (0..length)
            .step_by(TEXTURE_SIDE as usize)
            .map(move |at| (f64::from(at), TEXTURE_SIDE.min(length - at)))
    };
    let mut art = Vec::new();
    for (scenery, rect) in levels() {
        for ((x, width), (y, height)) in cuts(rect.w).flat_map(|x| cuts(rect.h).map(move |y| (x, y))) {
            let view = choque::Rect::new(rect.x + x, rect.y + y, width.into(), height.into());
            let mut rgba = vec![0; (4 * width * height) as usize];
            scenery.draw(view, &mut rgba, (width, height));
            let (size, format) = (Extent3d { width, height, ..default() }, TextureFormat::Rgba8UnormSrgb);
            let mut image =
                Image::new(size, TextureDimension::D2, rgba, format, RenderAssetUsages::default());
            image.sampler = ImageSampler::nearest();
            art.push((context.add_labeled_asset(format!("scenery{}", art.len()), image), view));
        }
    }
    Ok(art)
}
