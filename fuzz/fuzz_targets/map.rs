//! Any bytes as a map, a tileset or a template: an error, or a level that can be drawn and moved in.

#![no_main]

use std::io::ErrorKind;

use choque::Rect;
use choque_assets::{Hitbox, Level, LevelOptions, load_level_with};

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

fn play(mut level: Level) {
    let view = Rect::new(level.origin.0, level.origin.1, level.size.0, level.size.1);
    if let Some(scenery) = &level.scenery {
        scenery.draw(view, &mut [0; 4 * 16 * 12], (16, 12));
    }
    assert!(level.world.bodies().all(|body| level.name(level.world.tag(body).unwrap()).is_some()));
    if let Some(start) = level.start((3.0, 3.0)) {
        let actor = level.world.add_actor(start).unwrap();
        for delta in [(0.0, 300.0), (-170.5, -20.25)] {
            assert!(!level.world.move_by(actor, delta).unwrap().stuck());
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let hitbox = [Hitbox::Tile, Hitbox::Tight, Hitbox::Pixel][input.len() % 3];
    let options =
        LevelOptions::new().hitbox(hitbox).scenery(input.len() % 4 < 2).bounds(input.len() % 2 == 1);
    let options = if input.len() % 5 == 4 { options.solid(["Things"]) } else { options };
    let role = role(input);
    let read = |path: &str| {
        let saved = FILES.iter().find(|file| file.0 == path).map(|file| file.1);
        if path == role { Some(input) } else { saved }.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    match load_level_with("cave.tmx", &options, read) {
        Ok(level) => play(level),
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
