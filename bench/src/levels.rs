//! A large Tiled layer made into a world, beside the `tiled` crate only reading it.

use std::io::Write;

use anyhow::{Context, Result, ensure};
use base64::Engine;
use choque_assets::{LevelOptions, load_level};
use flate2::write::ZlibEncoder;

use crate::Settings;
use crate::report::Measurement;
use crate::timing::{race, timed};

const SIDE: usize = 1000;

pub fn load(settings: &Settings) -> Result<Vec<Measurement>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let ids: Vec<u32> = (0..SIDE * SIDE).map(|_| if rng.bool() { 0 } else { rng.u32(1..=64) }).collect();
    let csv: Vec<_> =
        ids.chunks(SIDE).map(|row| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",")).collect();
    let mut zlib = ZlibEncoder::new(Vec::new(), flate2::Compression::default());
    zlib.write_all(&ids.iter().flat_map(|id| id.to_le_bytes()).collect::<Vec<_>>())?;
    let encodings = [
        ("CSV", r#"encoding="csv""#, csv.join(",\n")),
        (
            "zlib",
            r#"encoding="base64" compression="zlib""#,
            base64::prelude::BASE64_STANDARD.encode(zlib.finish()?),
        ),
    ];
    let folder = tempfile::tempdir()?;
    let scene = |(name, attributes, data): &(&str, &str, String)| {
        let path = folder.path().join("map.tmx");
        std::fs::write(&path, map(attributes, data))?;
        let (ours, theirs) =
            (|| load_level(&path, &LevelOptions::new()), || tiled::Loader::new().load_tmx_map(&path));
        check(&ours()?.world, &theirs()?)?;
        let times = race(settings, [&mut || timed(ours), &mut || timed(theirs)]);
        Ok(Measurement::new("levels", format!("1,000 by 1,000, {name}"), "tiled", times, 1.0))
    };
    encodings.iter().map(scene).collect()
}

fn map(attributes: &str, data: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="{SIDE}" height="{SIDE}" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="ground" tilewidth="16" tileheight="16" tilecount="64" columns="8">
<image source="ground.png" width="128" height="128"/></tileset>
<layer id="1" name="Solid" width="{SIDE}" height="{SIDE}"><data {attributes}>{data}</data></layer></map>"#
    )
}

fn check(world: &choque::World, map: &tiled::Map) -> Result<()> {
    let body = world.bodies().next().context("the world is empty")?;
    let layer =
        map.get_layer(0).and_then(|layer| layer.as_tile_layer()).context("the map has no tile layer")?;
    for (col, row) in (0..SIDE * SIDE).map(|at| ((at % SIDE) as i32, (at / SIDE) as i32)) {
        ensure!(
            (world.tile(body, col, row)? != 0) == layer.get_tile(col, row).is_some(),
            "cell {col}, {row} differs"
        );
    }
    Ok(())
}
