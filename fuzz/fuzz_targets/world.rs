//! Any bytes as a Tiled `.world` or an LDtk project, loaded whole: an error, or levels that can be drawn and moved in.

#![no_main]

mod level;

use std::io::ErrorKind;

use choque_assets::{WorldMap, load_world_with};

const FILES: &[(&str, &[u8])] = level::files![
    "cave.tmx",
    "cave.json",
    "court.tmx",
    "endless.tmx",
    "cave.tsx",
    "coin.tx",
    "cave.png",
    "keep/Cellar.ldtkl"
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let options =
        level::options(input).folder(["p0_0.tmx", "p1_0.tmx", "p-1_2.tmx"].map(String::from).into());
    let options = match input.len() % 7 {
        4 => options.depth(1),
        5 => options.levels(["Cellar"]),
        6 => options.one_way(["ladder?", "tree?"]).sensors(["tree?"]),
        _ => options,
    };
    let read = |path: &str| {
        let name = if path.starts_with('p') { "cave.tmx" } else { path };
        let saved = FILES.iter().find(|file| file.0 == name).map(|file| file.1);
        if path == "all" { Some(input) } else { saved }.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    level::check(load_world_with("all", &options, read).inspect(check).map(WorldMap::into_level));
});

fn check(map: &WorldMap) {
    assert_eq!(map.iter().count(), map.levels.len());
    for level in map.iter().filter(|level| level.size.0.min(level.size.1) >= 1.0) {
        assert!(map.at(level.rect().center()).is_some());
    }
}
