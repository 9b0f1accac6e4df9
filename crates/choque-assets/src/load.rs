//! From a path to a level or a world: a format's reader fills maps, and `level` and `scenery` take them from there.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use crate::budget::Budget;
use crate::error::{Outcome, Result, refuse};
use crate::level::{self, Level, WorldMap};
use crate::map::{Map, Pictures};
use crate::options::LevelOptions;
use crate::source::{AsyncFunction, Disk, Files, Function, Source, at_once};
use crate::{ldtk, text, tiled};

/// Reads a Tiled map, TMX or JSON, or a level of an LDtk project, with the files it refers to.
///
/// It is an error if nothing is marked solid. Where the marks leave doubt, the level's
/// [`report`](Level::report) has a warning. Pictures are opened only when they are needed.
///
/// # Warnings
///
/// With `solid` given, only the last three remain.
///
/// | Warned of | Unless |
/// |---|---|
/// | Something left out that a later row would match, a layer with a word such as `ground` or `border`, or a true property, member, class or object with a word such as `collide` | It is exempt, named as art, or already inside solids; other marks pick among that layer's tiles; or it is a floor |
/// | Tiles with collision shapes that are left out | They are named as a pickup or a hazard, such as `coin` or `spike` |
/// | A pickup or a hazard that is solid only for its shapes | |
/// | A name that looks one-way, such as a layer `One-way` or a value `Shelf` | |
/// | An IntGrid that is solid by name, while its values or tags mark only a part | |
/// | A `slope` that fills its cells | |
/// | A spawn whose centre is inside a solid | |
/// | A missing tileset, template or tile | It may have been solid, which is an error. But a solid layer whose tileset is lost fills its cells |
///
/// # The budget
///
/// A load is charged to one budget of 640 MB. Data never inflates past its stated size, and a zstd window is at most 32 MB.
/// Once loaded, a full layer takes under 4.5 bytes a cell, however far apart its chunks are.
///
/// | Charged | About |
/// |---|---|
/// | A file | Its size, and 0.5 to 1 KB for each element |
/// | Cells | 4.25 bytes each, in squares of 32 by 32 that are not empty. Three full layers of 4,000 by 4,000 fit, as CSV |
/// | A property or a name | 256 bytes and 32 a letter, for each object or layer that has it, even through a template, tile or group |
/// | A polygon of n corners | 256 n + n² / 2 bytes, the second for time |
/// | A picture | 4 bytes a pixel, and as much again while it is decoded. A `tight` or `pixel` hitbox is 1 more |
pub fn load_level(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Level> {
    at_once(level(path.as_ref(), options, &mut Disk))
}

/// Like [`load_level`], but every file's bytes come from `read`.
///
/// `read` is given `path`, and then paths joined to it with `/`, with `.` and `..` folded away. So `path` may
/// be a URL. Each round (the map; its tilesets and templates; theirs; pictures) asks for all its files before
/// any failure is reported.
///
/// ```
/// use choque_assets::{LevelOptions, load_level_with};
///
/// let map = r#"<map width="1" height="1" tilewidth="16" tileheight="16">
///     <objectgroup><object name="wall" width="16" height="4"/></objectgroup></map>"#;
/// let level = load_level_with("room.tmx", &LevelOptions::new(), |_path| Ok(map.into()))?;
/// assert_eq!(level.objects[0].rect.h, 4.0);
/// # Ok::<(), choque_assets::Error>(())
/// ```
pub fn load_level_with(
    path: &str,
    options: &LevelOptions,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Level> {
    at_once(level(Path::new(path), options, &mut Function { map: path, read }))
}

/// Like [`load_level_with`], but `read` is given all the paths of a round, and may take its time to answer
/// with their bytes in the same order. The future needs no particular runtime, and is not `Send`.
pub async fn load_level_async(
    path: &str,
    options: &LevelOptions,
    read: impl AsyncFnMut(Vec<String>) -> Vec<io::Result<Vec<u8>>>,
) -> Result<Level> {
    level(Path::new(path), options, &mut AsyncFunction { map: path, read, fetched: BTreeMap::new() }).await
}

/// Reads the levels of an LDtk world at one [depth](LevelOptions::depth), or the maps of a Tiled `.world`, and puts
/// each in its place in one world.
///
/// It takes the options of [`load_level`]. A name need match in only one level, and all share one budget.
///
/// ```
/// use choque_assets::{LevelOptions, load_world};
///
/// let keep = load_world("tests/maps/keep.ldtk", &LevelOptions::new())?;
/// assert_eq!(keep.levels["Hall"].neighbors, ["Cellar"]);
/// assert_eq!(keep.at((330.0, 8.0)).map(|level| level.name.as_str()), Some("Cellar"));
/// # Ok::<(), choque_assets::Error>(())
/// ```
pub fn load_world(path: impl AsRef<Path>, options: &LevelOptions) -> Result<WorldMap> {
    at_once(load(path.as_ref(), true, options, &mut Disk))
}

/// Like [`load_world`], but every file's bytes come from `read`, as in [`load_level_with`].
///
/// A function can't list a folder, so the patterns of a `.world` are matched against the file names in
/// [`levels`](LevelOptions::levels).
pub fn load_world_with(
    path: &str,
    options: &LevelOptions,
    read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<WorldMap> {
    at_once(load(Path::new(path), true, options, &mut Function { map: path, read }))
}

/// Like [`load_world_with`], but `read` is as in [`load_level_async`].
pub async fn load_world_async(
    path: &str,
    options: &LevelOptions,
    read: impl AsyncFnMut(Vec<String>) -> Vec<io::Result<Vec<u8>>>,
) -> Result<WorldMap> {
    load(Path::new(path), true, options, &mut AsyncFunction { map: path, read, fetched: BTreeMap::new() })
        .await
}

/// A level is loaded as a world of one.
async fn level(path: &Path, options: &LevelOptions, source: &mut dyn Source) -> Result<Level> {
    load(path, false, options, source).await.map(WorldMap::into_level)
}

async fn load(
    path: &Path,
    is_world: bool,
    options: &LevelOptions,
    source: &mut dyn Source,
) -> Result<WorldMap> {
    let mut files = Files { source, budget: &Budget::new(), paths: Vec::new() };
    let mut pictures = Pictures::new(files.budget);
    let build = async {
        let maps = read(path, is_world, options, &mut files, &mut pictures).await?;
        level::build(maps, options, &pictures, &mut files).await
    };
    let mut loaded = build.await.map_err(|fault| fault.in_file(path))?;
    loaded.files = files.paths;
    Ok(loaded)
}

/// The contents tell the format, whatever the file is called.
async fn read(
    path: &Path,
    is_world: bool,
    options: &LevelOptions,
    files: &mut Files<'_>,
    pictures: &mut Pictures<'_>,
) -> Outcome<Vec<Map>> {
    let count = options.levels.as_ref().map_or(1, Vec::len);
    if count == 0 {
        refuse!("levels names no level. Leave it out to load them all");
    }
    if !is_world && (count > 1 || options.depth.is_some()) {
        refuse!("a depth, or several levels, are for a whole world. Load it with --world or load_world");
    }
    let bytes = files.fetch(path).await?;
    let text = text::decode(&bytes)?;
    match ldtk::Project::recognise(&text)? {
        Some(project) => project.read(path, is_world, options, files, pictures).await,
        None => tiled::read(&text, path, is_world, options, files, pictures).await,
    }
}
