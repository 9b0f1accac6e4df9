//! Other people's maps and sprites, where a folder of them lies beside the checkout as ../shared/maps.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use choque::{ImageOptions, Kind, Rect};
use choque_assets::{Level, LevelOptions, Result, load_hitbox, load_level};

use crate::drawing::{draw, rasterize};

pub(crate) fn folder() -> Option<PathBuf> {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/maps").canonicalize().ok()
}

pub(crate) fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

pub(crate) fn maps(folder: &Path) -> Vec<PathBuf> {
    let is_map = |path: &PathBuf| match path.extension().and_then(|ending| ending.to_str()) {
        Some("json") => fs::read_to_string(path).unwrap().contains("\"layers\""),
        ending => ending == Some("tmx"),
    };
    files(folder).into_iter().filter(is_map).collect()
}

/// Where nothing is marked, the last layer that the error lists is made solid.
fn load(path: &Path, options: LevelOptions) -> Result<Level> {
    load_level(path, &options).or_else(|error| match error.to_string().split_once("\"; name what is solid") {
        Some((layers, _)) => load_level(path, &options.solid(layers.rsplit('"').next())),
        None => Err(error),
    })
}

#[test]
fn every_map_with_anything_in_it_loads() {
    let Some(folder) = folder() else { return };
    let mut refused = Vec::new();
    for path in maps(&folder) {
        match load(&path, LevelOptions::new()) {
            Ok(level) => assert!(level.world.bodies().any(|body| level.world.kind(body) == Ok(Kind::Solid))),
            Err(error) => refused.push(error.to_string()),
        }
    }
    let count = |cause| refused.iter().filter(|message| message.contains(cause)).count();
    assert_eq!((count("oblique"), count("no tiles and no shapes"), refused.len()), (1, 7, 8), "{refused:#?}");
}

/// Each with a part of its report.
const GAME_LEVELS: &[(&str, &str)] = &[
    ("arcade/tiled_maps/map.json", r#"solid tiles, by layer name "Platforms""#),
    ("arcade/tiled_maps/level_1.json", r#"130 solid tiles, by layer name "Platforms""#),
    ("arcade/tiled_maps/map_with_ladders.json", r#"50 solid tiles, by layer name "Platforms""#),
    ("phaser-tilemap-posts/post-5/assets/tilemaps/level.json", r#"by tile property "collides""#),
    ("phaser-tilemap-posts/post-5/assets/tilemaps/level.tmx", r#"by tile property "collides""#),
    ("phaser-tilemap-posts/post-2/assets/tilemaps/platformer.tmx", r#"by tile property "collides""#),
    ("kidscancode-zombies/maps/level1.tmx", r#"solid objects, by object name "wall""#),
    ("bevy-platformer/demo.tmx", "103 solid tiles, by tile collision shapes"),
    ("jelly-jumper/tilemaps/level1.tmx", r#"solid tiles, by layer property "Solid""#),
    ("tiled/sticker-knight/map/sandbox.tmx", r#"by object property "bodyType" = "static""#),
    ("tiled/sticker-knight/map/sandbox2.tmx", r#"by object property "bodyType" = "static""#),
];

#[test]
fn game_levels_are_solid_by_their_engines_rules() {
    let Some(folder) = folder() else { return };
    for (path, expected) in GAME_LEVELS {
        let report = load_level(folder.join(path), &LevelOptions::new()).unwrap().report.to_string();
        assert!(report.contains(expected), "{path}: {report}");
    }
}

/// The corners of every piece of every body, in order.
fn outline(level: &Level) -> Vec<f64> {
    let pieces = level
        .world
        .bodies()
        .flat_map(|body| level.world.pieces(body, Rect::new(-1e5, -1e5, 2e5, 2e5)).unwrap());
    pieces.flat_map(|piece| piece.points().to_vec()).flat_map(<[f64; 2]>::from).collect()
}

#[test]
fn twins_give_the_same_world() {
    let Some(folder) = folder() else { return };
    let mut twins = 0;
    for xml in maps(&folder).iter().filter(|path| path.extension().unwrap() == "tmx") {
        let [Ok(a), Ok(b)] = [xml, &xml.with_extension("json")].map(|path| load(path, LevelOptions::new()))
        else {
            continue;
        };
        assert_eq!((&a.report, &a.names), (&b.report, &b.names), "{xml:?}");
        // TMX keeps six digits where JSON keeps fifteen, which may tip an edge over to the next 1/256 px.
        let (a, b) = (outline(&a), outline(&b));
        assert!(a.len() == b.len() && a.iter().zip(&b).all(|(a, b)| (a - b).abs() <= 1.0 / 256.0), "{xml:?}");
        twins += 1;
    }
    assert_eq!(twins, 11);
}

/// A copy in which `tmxrasterizer` draws only the art. It outlines other objects, and may skip templates.
fn art_of(map: &Path, copy: &Path) {
    let mut export = Command::new("tiled");
    export.env("QT_QPA_PLATFORM", "offscreen").args(["--detach-templates", "--export-map", "tmx"]);
    assert!(export.arg(map).arg(copy).output().unwrap().status.success());
    let hide = |line: &str| match line.contains(" gid=") || line.contains(" visible=") {
        true => line.to_owned(),
        false => line.replace("<object ", r#"<object visible="0" "#),
    };
    fs::write(copy, fs::read_to_string(copy).unwrap().lines().map(hide).collect::<String>()).unwrap();
}

#[test]
fn game_levels_are_drawn_as_tmxrasterizer_draws_them() {
    let Some(folder) = folder() else { return };
    let scratch = tempfile::tempdir().unwrap();
    let copy = scratch.path().join("map.tmx");
    for (name, _) in GAME_LEVELS {
        let (theirs, left) = if name.starts_with("bevy") {
            // Tiled 1.8 exports this map without its repeating sky, and draws it from its first chunk.
            (rasterize(&folder.join(name), &["--hide-layer", "Objects"]), -2048.0)
        } else {
            art_of(&folder.join(name), &copy);
            (rasterize(&copy, &[]), 0.0)
        };
        let (w, h) = theirs.dimensions();
        let level = load_level(folder.join(name), &LevelOptions::new().scenery(true)).unwrap();
        let ours = draw(&level, Rect::new(left, 0.0, w.into(), h.into()), (w, h));
        let rows = ours.chunks(4 * w as usize).zip(theirs.chunks(4 * w as usize)).filter(|(a, b)| a != b);
        let pixels = rows.flat_map(|(a, b)| a.chunks(4).zip(b.chunks(4)));
        let differing = pixels.filter(|(a, b)| a != b && !look_alike(a, b)).count();
        println!("{name}: {differing} of {} pixels differ", w * h);
        // Where art is scaled or turned, a pixel's centre may be rounded onto either of two source pixels.
        let is_scaled = name.ends_with("sandbox.tmx");
        assert!(differing as u32 <= if is_scaled { w * h / 500 } else { 0 }, "{name}: {differing}");
    }
}

/// Tiled multiplies colours by alpha as it draws, which rounds them a little.
fn look_alike(a: &[u8], b: &[u8]) -> bool {
    let shown = |pixel: &[u8], channel: usize| u32::from(pixel[channel]) * u32::from(pixel[3]) / 255;
    a[3].abs_diff(b[3]) <= 2 && (0..3).all(|channel| shown(a, channel).abs_diff(shown(b, channel)) <= 2)
}

const GETBBOX: &str = "
import sys
from PIL import Image
for path in sys.argv[1:]:
    image = Image.open(path)
    if 'A' in image.getbands() or 'transparency' in image.info:
        print(image.convert('RGBA').getchannel('A').point(lambda alpha: 255 * (alpha >= 128)).getbbox())
    else:
        print('opaque')
";

#[test]
fn sprites_have_the_boxes_that_pillow_finds() {
    let Some(folder) = folder() else { return };
    let sprites: Vec<_> = files(&folder)
        .into_iter()
        .filter(|path| path.extension().is_some_and(|ending| ending == "png"))
        .collect();
    let run = |python| {
        Command::new(python)
            .args(["-c", GETBBOX])
            .args(&sprites)
            .output()
            .ok()
            .filter(|run| run.status.success())
    };
    let output = ["/usr/bin/python3", "python3"]
        .into_iter()
        .find_map(run)
        .expect("Python and Pillow must be installed");
    let theirs = String::from_utf8(output.stdout).unwrap();
    let mut compared = 0;
    for (path, theirs) in sprites.iter().zip(theirs.lines()).filter(|(_, theirs)| *theirs != "opaque") {
        let ours = load_hitbox(&[path], &ImageOptions::new()).unwrap();
        assert_eq!(
            ours.map_or("None".into(), |Rect { x, y, w, h }| format!("{:?}", (x, y, x + w, y + h))),
            theirs,
            "{path:?}"
        );
        compared += 1;
    }
    println!("{compared} of {} pictures have alpha", sprites.len());
    assert!(compared > 200);
}
