//! From a path to a level: a format's reader fills a map, and `level` and `scenery` take it from there.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use crate::budget::Budget;
use crate::error::{Outcome, Result, refuse};
use crate::level::{self, Level, Plan};
use crate::map::{Map, Pictures};
use crate::options::LevelOptions;
use crate::source::{AsyncFunction, Disk, Files, Function, Source, at_once};
use crate::{ldtk, text, tiled};

/// Reads an orthogonal Tiled map, TMX or JSON, or a level of an LDtk project, with the files it refers to.
///
/// It is an error if nothing is marked solid. Where the marks leave doubt, the level's
/// [`report`](Level::report) has a warning. Pictures are opened only when they are needed.
pub fn load_level(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Level> {
    at_once(load(path.as_ref(), options, &mut Disk))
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
    at_once(load(Path::new(path), options, &mut Function { map: path, read }))
}

/// Like [`load_level_with`], but `read` is given all the paths of a round, and may take its time to answer
/// with their bytes in the same order. The future needs no particular runtime, and is not `Send`.
pub async fn load_level_async(
    path: &str,
    options: &LevelOptions,
    read: impl AsyncFnMut(Vec<String>) -> Vec<io::Result<Vec<u8>>>,
) -> Result<Level> {
    load(Path::new(path), options, &mut AsyncFunction { map: path, read, fetched: BTreeMap::new() }).await
}

async fn load(path: &Path, options: &LevelOptions, source: &mut dyn Source) -> Result<Level> {
    let mut files = Files { source, budget: &Budget::new(), paths: Vec::new() };
    let mut level = build(path, options, &mut files).await.map_err(|fault| fault.in_file(path))?;
    level.files = files.paths;
    Ok(level)
}

async fn build(path: &Path, options: &LevelOptions, files: &mut Files<'_>) -> Outcome<Level> {
    let mut pictures = Pictures::new(files.budget);
    let mut map = read(path, options, files, &mut pictures).await?;
    level::fill_blanks(&mut map, options, files.budget)?;
    let plan = Plan::new(&map, options, files.budget)?;

    #[cfg_attr(not(feature = "draw"), expect(unused_mut))]
    let mut images = plan.images();
    #[cfg(feature = "draw")]
    images.extend(options.scenery.then(|| crate::scenery::images(&map)).into_iter().flatten());
    pictures.open(&images, files).await;

    #[cfg_attr(not(feature = "draw"), expect(unused_mut))]
    let mut level = level::build(&plan, &pictures, files.budget)?;
    #[cfg(feature = "draw")]
    if options.scenery {
        let warn = &mut |warning| level.report.warn(warning);
        level.scenery = Some(crate::scenery::gather(&map, &pictures, warn));
    }
    Ok(level)
}

/// The contents tell the format, whatever the file is called.
async fn read(
    path: &Path,
    options: &LevelOptions,
    files: &mut Files<'_>,
    pictures: &mut Pictures<'_>,
) -> Outcome<Map> {
    let bytes = files.fetch(path).await?;
    let text = text::decode(&bytes)?;
    if let Some(project) = ldtk::Project::recognise(&text)? {
        if options.project.is_some() {
            refuse!("project names a Tiled project, and this is an LDtk project");
        }
        return project.read(path, options.level.as_deref(), files, pictures).await;
    }
    let document = tiled::parse(&text, files.budget)?.into_map()?;
    if options.level.is_some() {
        refuse!("level picks one of an LDtk project's levels, and this is a Tiled map");
    }
    tiled::read(&document, path, options.project.as_deref(), files, pictures).await
}
