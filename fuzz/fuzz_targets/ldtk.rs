//! Any bytes as an LDtk project or one of its level files: an error, or a level that can be drawn and moved in.

#![no_main]

mod level;

use std::io::ErrorKind;

use choque_assets::load_level_with;

const PROJECT: &[u8] = include_bytes!("../../crates/choque-assets/tests/maps/keep.ldtk");
const PICTURE: &[u8] = include_bytes!("../../crates/choque-assets/tests/maps/cave.png");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let is_project = input.windows(6).any(|window| window == b"\"defs\"");
    let options = if is_project { level::options(input) } else { level::options(input).level("Cellar") };
    let options = match input.len() % 7 {
        5 => options.solid(["Terrain=0", "Crate?"]).exclude(["Player?"]),
        6 => options.one_way(["Trees?", "ladder?"]).sensors(["Leafy?", "Terrain=1..2?"]),
        _ => options,
    };
    let read = |path: &str| match path {
        "keep.ldtk" if !is_project => Ok(PROJECT.to_vec()),
        "keep.ldtk" | "keep/Cellar.ldtkl" => Ok(input.to_vec()),
        "cave.png" => Ok(PICTURE.to_vec()),
        _ => Err(ErrorKind::NotFound.into()),
    };
    level::check(load_level_with("keep.ldtk", &options, read));
});
