//! From a path to a level: text, tree, map, rule, bodies.

use std::collections::BTreeMap;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use choque::{Filter, Kind, Rect, World};

use crate::bodies::Bodies;
use crate::error::{Outcome, Result, listed, quoted};
use crate::files::{self, Source};
use crate::level::{Level, Object};
use crate::options::LevelOptions;
use crate::report::Report;
use crate::sheets::Sheets;
use crate::tile_shapes::TileShapes;
use crate::tiled::Map;
use crate::words::affirms;
use crate::{document, selection};

/// Reads an orthogonal Tiled map, TMX or JSON, with the tilesets and templates it refers to.
///
/// It is an error if nothing in the map is solid. Pictures are opened only when their pixels are needed.
pub fn load_level(path: impl AsRef<Path>, options: &LevelOptions) -> Result<Level> {
    load_noting_files(path.as_ref(), options, files::in_any_case, &mut files::read)
}

/// Like [`load_level`], but every file's bytes come from `read`.
///
/// `read` is given `path`, and then paths joined to it with `/`, with `.` and `..` folded away. So `path` may
/// be a URL. Each round (the map; its tilesets and templates; theirs; pictures) asks for all its files before
/// any failure is reported. To fetch files asynchronously, note each path that is not at hand and return an
/// error for it; if any was noted, drop the result, fetch them all and call again.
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
    mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
) -> Result<Level> {
    let mut source = |file: &Path| {
        let is_map = file.as_os_str() == path;
        let bytes =
            if is_map { read(path) } else { read(&file.to_string_lossy().replace(MAIN_SEPARATOR, "/")) }?;
        files::check_size(bytes.len() as u64).map(|()| bytes)
    };
    load_noting_files(Path::new(path), options, Path::to_owned, &mut source)
}

fn load_noting_files(
    path: &Path,
    options: &LevelOptions,
    find: fn(&Path) -> PathBuf,
    source: Source<'_>,
) -> Result<Level> {
    let mut files = Vec::new();
    let level = load(path, options, &mut |file| {
        let file = find(file);
        source(&file).inspect(|_| files.push(file))
    });
    level.map(|level| Level { files, ..level }).map_err(|fault| fault.in_file(path))
}

fn load(path: &Path, options: &LevelOptions, source: Source<'_>) -> Outcome<Level> {
    let text = document::text(source(path)?)?;
    let tree = document::parse(&text)?;
    let map = Map::read(&tree, path, source)?;
    let rule = selection::choose(&options.solid, &map.layers)?;

    let mut sheets = Sheets::new(source);
    #[cfg_attr(not(feature = "draw"), expect(unused_mut))]
    let mut report = Report::default();
    #[cfg(feature = "draw")]
    let scenery =
        options.scenery.then(|| crate::scenery::gather(&map, &mut sheets, &mut report)).transpose()?;
    let world = if options.bounds { World::with_bounds(map.area)? } else { World::new() };
    let tile_shapes = TileShapes::new(options.hitbox, &mut sheets);
    let mut bodies = Bodies { world, objects: Vec::new(), tags: BTreeMap::new(), report, tile_shapes };
    bodies.add(&map, &rule)?;

    let Bodies { world, objects, tags, report, .. } = bodies;
    let mut names = BTreeMap::new();
    names.extend(tags.into_iter().map(|(name, tag)| (tag, name)));
    let mut level = Level {
        world,
        spawn: objects.iter().find(|object| is_spawn(object)).map(|object| object.rect),
        objects,
        size: (map.area.w, map.area.h),
        origin: (map.area.x, map.area.y),
        tile_size: map.tile_size.into(),
        names,
        files: Vec::new(),
        report,
        #[cfg(feature = "draw")]
        scenery,
    };
    if let Some(warning) = buried_spawn(&level) {
        level.report.warn(warning);
    }
    Ok(level)
}

fn is_spawn(object: &Object) -> bool {
    [&object.name, &object.class]
        .iter()
        .any(|name| affirms(name, &["player", "spawn", "start"]) == Some(true))
}

/// A spawn is inside a solid when its centre is, and not merely on the surface.
fn buried_spawn(level: &Level) -> Option<String> {
    const NEAR: f64 = 1.0 / 128.0;
    let spawn = level.objects.iter().find(|object| is_spawn(object))?;
    let Rect { x, y, w, h } = spawn.rect;
    let (x, y) = (x + w / 2.0, y + h / 2.0);
    let solid_at = |(dx, dy): (f64, f64)| {
        let solids = level.world.query_point((x + dx, y + dy), Filter::new().kinds(&[Kind::Solid])).ok()?;
        let solid = solids.into_iter().find(|&solid| Some(solid) != spawn.body)?;
        level.name(level.world.tag(solid).ok()?)
    };
    let around = [(-NEAR, -NEAR), (NEAR, -NEAR), (NEAR, NEAR), (-NEAR, NEAR)];
    let solids: Vec<_> = around.into_iter().map(solid_at).collect::<Option<_>>()?;
    let name = quoted(if spawn.name.is_empty() { &spawn.class } else { &spawn.name });
    Some(format!("the spawn {name} at {x:.0}, {y:.0} is inside the solid {}", listed(solids)))
}
