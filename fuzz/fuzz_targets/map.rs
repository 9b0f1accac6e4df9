//! Any bytes as a map, a tileset, a template, a project or its object types: an error, or a level that can be drawn and moved in.

#![no_main]

mod level;

use std::io::ErrorKind;

use choque_assets::load_level_with;

const FILES: &[(&str, &[u8])] =
    level::files!["cave.tmx", "cave.tsx", "coin.tx", "cave.png", "keyed.png", "tall.png"];

/// The file of the cave that the input stands in for.
fn role(input: &[u8]) -> &'static str {
    let has = |text: &str| input.windows(text.len()).any(|window| window == text.as_bytes());
    match () {
        () if has("propertyTypes") => "project",
        () if has("objecttype") => "types",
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
    let options = if ["project", "types"].contains(&role) { options.project("project") } else { options };
    let read = |path: &str| {
        if (path, role) == ("project", "types") {
            return Ok(br#"{"objectTypesFile": "types"}"#.to_vec());
        }
        let saved = FILES.iter().find(|file| file.0 == path).map(|file| file.1);
        if path == role { Some(input) } else { saved }.map(<[u8]>::to_vec).ok_or(ErrorKind::NotFound.into())
    };
    level::check(load_level_with("cave.tmx", &options, read));
});
