//! Maps and pictures, read as a user reads them.

mod advice;
mod budget;
mod classes;
mod defaults;
mod drawing;
mod encodings;
mod errors;
mod geometry;
mod habits;
mod ldtk;
mod ldtk_shapes;
mod leniency;
mod options;
mod orientations;
mod pictures;
mod real_files;
mod real_ldtk;
mod rules;
mod sources;
mod worlds;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use choque::{Filter, Kind, Rect, World};
use choque_assets::{Level, LevelOptions, Result, load_level, load_level_with};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

fn saved(name: &str, options: &LevelOptions) -> Level {
    load_level(fixture("maps").join(name), options).unwrap()
}

/// Loads the first of these files, which may refer to the others and to those in tests/maps.
fn load_files(files: &[(&str, &str)], options: &LevelOptions) -> Result<Level> {
    load_level_with(files[0].0, options, |path| match files.iter().find(|file| file.0 == path) {
        Some((_, text)) => Ok(text.as_bytes().to_vec()),
        None => std::fs::read(fixture("maps").join(path)).map_err(|_| ErrorKind::NotFound.into()),
    })
}

/// A map of 4 x 1 cells of 16 px around this XML.
fn map(inside: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="1" tilewidth="16" tileheight="16">{inside}</map>"#
    )
}

fn load(inside: &str) -> Result<Level> {
    load_with(inside, LevelOptions::new())
}

fn load_with(inside: &str, options: LevelOptions) -> Result<Level> {
    load_files(&[("map.tmx", &map(inside))], &options)
}

/// A tileset of five tiles, with this XML to describe them.
fn tileset(inside: &str) -> String {
    let image = r#"<image source="cave.png" width="80" height="16"/>"#;
    format!(r#"<tileset firstgid="1" name="cave" tilewidth="16" tileheight="16">{image}{inside}</tileset>"#)
}

fn layer(name: &str, inside: &str, csv: &str) -> String {
    format!(r#"<layer name="{name}">{inside}<data encoding="csv">{csv}</data></layer>"#)
}

fn is_solid(level: &Level, x: f64, y: f64) -> bool {
    !level.world.query_point((x, y), Filter::new().kinds(&[Kind::Solid])).unwrap().is_empty()
}

/// The four cells of [`map`]: `#` is solid, `-` is one-way and `.` is free.
fn row(level: &Level) -> String {
    let cell = |col: u8| {
        let (x, solids) = (16.0 * f64::from(col) + 8.0, || Filter::new().kinds(&[Kind::Solid]));
        let blocks =
            |from: f64, to: f64| level.world.raycast((x, from), (x, to), solids()).unwrap().is_some();
        match (blocks(-8.0, 24.0), blocks(24.0, -8.0)) {
            (true, true) => '#',
            (true, false) => '-',
            _ => '.',
        }
    };
    (0..4).map(cell).collect()
}

/// What is at each point, in the letters of [`row`].
fn at<const N: usize>(world: &World, points: [(i32, i32); N]) -> String {
    let letter = |(x, y): (i32, i32)| {
        let solids = world.query_point((x, y), Filter::new().kinds(&[Kind::Solid])).unwrap();
        let near = Rect::new(x.into(), y.into(), 0.1, 0.1);
        let pieces = Vec::from_iter(solids.into_iter().flat_map(|body| world.pieces(body, near).unwrap()));
        match pieces.iter().map(|piece| piece.one_way().is_none()).max() {
            Some(true) => '#',
            Some(false) => '-',
            None => '.',
        }
    };
    points.into_iter().map(letter).collect()
}

fn rect(x: i32, y: i32, w: i32, h: i32) -> Rect {
    Rect::new(x.into(), y.into(), w.into(), h.into())
}
