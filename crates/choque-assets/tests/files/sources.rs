//! Finding a map's other files, on disk and through a caller's function.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::MAIN_SEPARATOR;

use choque_assets::{Hitbox, LevelOptions, load_level, load_level_with};

use crate::{fixture, layer, load_files, map, row, saved, tileset};

#[test]
fn paths_may_have_backslashes_accents_spaces_and_the_wrong_case() {
    let folder = tempfile::tempdir().unwrap();
    let (art, levels) = (folder.path().join("Árboles y rocas"), folder.path().join("levels"));
    [&art, &levels].iter().for_each(|path| fs::create_dir(path).unwrap());
    fs::copy(fixture("maps/cave.tsx"), art.join("Cave.TSX")).unwrap();
    fs::copy(fixture("maps/cave.png"), art.join("CAVE.png")).unwrap();
    let set = r#"<tileset firstgid="1" source="..\árboles y ROCAS\cave.tsx"/>"#;
    fs::write(levels.join("map.tmx"), map(&format!("{set}{}", layer("Solid", "", "1,3,0,4")))).unwrap();
    assert_eq!(
        row(&load_level(levels.join("map.tmx"), &LevelOptions::new().hitbox(Hitbox::Pixel)).unwrap()),
        "#-.#"
    );
}

#[test]
fn the_syntaxes_mix_and_a_template_has_its_own_tile_ids() {
    let set = r#"{"type": "tileset", "tilewidth": 16, "tileheight": 16, "tilecount": 2, "tiles": [{"id": 1, "type": "wall"}]}"#;
    let template = r#"{"type": "template", "tileset": {"firstgid": 10, "source": "..\/set.tsj"}, "object": {"gid": 11}}"#;
    let objects = r#"<objectgroup><object template="parts/wall.tj" x="16" y="16" width="32" height="16"/></objectgroup>"#;
    let files = [("map.tmx", &*map(objects)), ("parts/wall.tj", template), ("set.tsj", set)];
    assert_eq!(row(&load_files(&files, &LevelOptions::new()).unwrap()), ".##.");
}

#[test]
fn an_asynchronous_caller_learns_of_each_round_of_files_at_once() {
    let (mut fetched, mut rounds) = (BTreeMap::new(), Vec::new());
    let options = LevelOptions::new().hitbox(Hitbox::Pixel);
    for name in ["cave.tmx", "flips.tmx"] {
        let level = loop {
            let mut wanted = Vec::new();
            let result = load_level_with(&format!("https://example.com/{name}"), &options, |path| {
                fetched.get(path).cloned().ok_or_else(|| {
                    wanted.push(path.strip_prefix("https://example.com/").unwrap().to_owned());
                    ErrorKind::WouldBlock.into()
                })
            });
            if wanted.is_empty() {
                break result.unwrap();
            }
            rounds.push(wanted.join(" "));
            for file in wanted {
                fetched.insert(
                    format!("https://example.com/{file}"),
                    fs::read(fixture("maps").join(file)).unwrap(),
                );
            }
        };
        assert_eq!(level.world.checksum(), saved(name, &options).world.checksum());
    }
    assert_eq!(rounds, ["cave.tmx", "cave.tsx coin.tx", "cave.png", "flips.tmx", "keyed.png tall.png"]);
}

/// Paths are compared as text, since Windows takes `a/b` and `a\b` for equal.
#[test]
fn files_are_named_as_the_function_was_asked_for_them() {
    let load = |map: &str, lost: &str| {
        load_level_with(map, &LevelOptions::new().hitbox(Hitbox::Pixel), |path| {
            let name = &path["maps/".len()..];
            if name == lost { Err(ErrorKind::NotFound.into()) } else { fs::read(fixture("maps").join(name)) }
        })
    };
    for map in ["maps/cave.tmx", &format!("maps{MAIN_SEPARATOR}cave.tmx")] {
        let files = load(map, "").unwrap().files;
        let files: Vec<_> = files.iter().map(|file| file.as_os_str()).collect();
        assert_eq!(files, [map, "maps/cave.tsx", "maps/coin.tx", "maps/cave.png"]);
        assert_eq!(load(map, "cave.png").unwrap_err().io_path().unwrap().as_os_str(), "maps/cave.png");
    }
    let message = load("maps/cave.tmx", "cave.png").unwrap_err().to_string();
    assert!(message.ends_with("picture maps/cave.png: no such file"), "{message}");
}

#[test]
fn pictures_are_opened_only_when_their_pixels_are_needed() {
    let text = map(&(tileset("").replace("cave.png", "lost.png") + &layer("Solid", "", "1,0,0,0")));
    let load = |options| load_files(&[("map.tmx", &text)], &options);
    assert!(load(LevelOptions::new()).unwrap().report.warnings.is_empty());
    assert_eq!(
        load(LevelOptions::new().scenery(true)).unwrap().report.warnings,
        ["not drawn: picture lost.png: no such file"]
    );
    assert_eq!(
        load(LevelOptions::new().hitbox(Hitbox::Tight)).unwrap_err().to_string(),
        r#"map.tmx: layer "Solid": tile 0 of tileset "cave": picture lost.png: no such file"#
    );
}
