//! Any bytes as a map, a tileset or a template: an error, or a level that can be drawn and moved in.

#![no_main]

mod level;

use std::io::ErrorKind;

use choque_assets::load_level_with;

macro_rules! files {
    ($($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../../crates/choque-assets/tests/maps/", $name)))),*]
    };
}

const FILES: &[(&str, &[u8])] =
    files!["cave.tmx", "cave.tsx", "coin.tx", "cave.png", "keyed.png", "tall.png"];

/// The file of the cave that the input stands in for.
fn role(input: &[u8]) -> &'static str {
    let has = |text: &str| input.windows(text.len()).any(|window| window == text.as_bytes());
    match () {
        () if has("<map") || has("layers") => "cave.tmx",
        () if has("template") => "coin.tx",
        () if has("tileset") => "cave.tsx",
        () => "cave.tmx",
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let options = level::options(input);
    let options = if input.len() % 5 == 4 { options.solid(["Things"]) } else { options };
    let role = role(input);
    let read = |path: &str| {
        let saved = FILES.iter().find(|file| file.0 == path).map(|file| file.1);
        if path == role { Some(input) } else { saved }.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    level::check(load_level_with("cave.tmx", &options, read));
});
