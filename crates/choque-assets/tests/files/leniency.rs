//! What Tiled opens, choque opens.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use choque_assets::{Hitbox, LevelOptions, load_level_with};

use crate::rules::{property, tile};
use crate::{fixture, is_solid, layer, load, load_files, load_with, map, rect, row, tileset};

#[test]
fn a_tilesets_picture_outranks_its_stated_count() {
    let set = r#"<tileset tilewidth="16" tileheight="16" tilecount="2"><image source="cave.png" width="32" height="16"/></tileset>"#;
    assert_eq!(row(&load(&(set.to_owned() + &layer("Solid", "", "1,5,0,0"))).unwrap()), "##..");
}

#[test]
fn a_tiles_picture_outranks_its_stated_size() {
    let solid_pixels = |size: &str| {
        let set = format!(r#"<tileset><tile id="0"><image source="tall.png" {size}/></tile></tileset>"#);
        let level =
            load_with(&(set + &layer("Solid", "", "1,0,0,0")), LevelOptions::new().hitbox(Hitbox::Tight))
                .unwrap();
        level.world.pieces(level.layers["Solid"].body.unwrap(), rect(-99, -99, 200, 200)).unwrap()[0]
            .points()
            .to_vec()
    };
    assert_eq!(solid_pixels(r#"width="3" height="3""#), solid_pixels(""));
}

#[test]
fn a_picture_may_be_embedded() {
    let data = BASE64_STANDARD.encode(fs::read(fixture("maps/cave.png")).unwrap());
    let set = format!(
        r#"<tileset tilewidth="16" tileheight="16"><image format="png"><data encoding="base64">{data}</data></image></tileset>"#
    );
    let level = load_with(&(set + &layer("Solid", "", "4,0,0,0")), LevelOptions::new().hitbox(Hitbox::Tight))
        .unwrap();
    assert_eq!([is_solid(&level, 1.0, 1.0), is_solid(&level, 8.0, 8.0)], [false, true]);
}

#[test]
fn what_is_missing_is_a_warning_unless_it_could_be_solid() {
    let lost_set = r#"<tileset firstgid="9" source="lost.tsx"/>"#;
    let with_object =
        |attributes: &str| format!(r#"<objectgroup name="NAME"><object {attributes}/></objectgroup>"#);
    for (needy, cause) in [
        (lost_set.to_owned() + &layer("NAME", "", "0,9,0,0"), "tileset lost.tsx: no such file"),
        (layer("NAME", "", "0,7,0,0"), "column 1, row 0: unknown tile id 7"),
        (with_object(r#"gid="7""#), "unknown tile id 7"),
        (with_object(r#"template="lost.tx""#), "template lost.tx: no such file"),
    ] {
        let with = |set: String, first: &str, name: &str| {
            load(&(set + &layer(first, "", "1,0,0,0") + &needy.replace("NAME", name)))
        };
        let level = with(tileset(""), "Solid", "Decor").unwrap();
        assert!(row(&level) == "#..." && level.report.warnings[0].contains(cause), "{}", level.report);
        // Tiles whose whole tileset is lost can still fill their cells.
        let in_solid_layer = with(tileset(""), "Solid", "Collision");
        assert_eq!(in_solid_layer.is_ok(), cause.contains("lost.tsx"));
        assert!(
            in_solid_layer
                .map_or_else(|error| error.to_string(), |level| level.report.to_string())
                .contains(cause)
        );
        let by_tiles = tileset(&tile(0, &property("solid", "true")));
        assert!(with(by_tiles, "A", "Decor").unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn unused_tilesets_and_empty_layers_stop_nothing() {
    for (extra, warnings) in [
        (r#"<tileset firstgid="9" source=":/automap-tiles.tsx"/>"#, 0),
        (r#"<tileset firstgid="9" source="../Downloads/old.tsx"/>"#, 1),
        (r#"<layer name="Empty"><data encoding="csv"/></layer>"#, 1),
    ] {
        let level =
            load(&(tileset(&tile(0, &property("solid", "1"))) + extra + &layer("A", "", "1,0,0,0"))).unwrap();
        assert_eq!((row(&level).as_str(), level.report.warnings.len()), ("#...", warnings));
    }
}

#[test]
fn an_object_overrides_its_templates_size_only_with_both_sides() {
    let template = r#"<template><object name="wall" width="16" height="32"/></template>"#;
    for (size, expected) in
        [(r#"width="40""#, rect(0, 0, 16, 32)), (r#"width="40" height="8""#, rect(0, 0, 40, 8))]
    {
        let text = map(&format!(r#"<objectgroup><object template="t.tx" {size}/></objectgroup>"#));
        assert_eq!(
            load_files(&[("map", &text), ("t.tx", template)], &LevelOptions::new()).unwrap().objects[0].rect,
            expected
        );
    }
}

#[test]
fn json_may_have_signed_ids_and_a_start() {
    let text = r#"{"width": 2, "height": 1, "tilewidth": 16, "tileheight": 16, "infinite": true, "tilesets": [{"tilecount": 1}],
        "layers": [{"type": "tilelayer", "name": "Solid", "startx": -16, "starty": -16, "data": [1, -2147483647]}]}"#;
    let level = load_files(&[("map", text)], &LevelOptions::new()).unwrap();
    assert_eq!(level.world.tile(level.layers["Solid"].body.unwrap(), -15, -16), Ok(0x8000_0001));
    assert_eq!(level.origin, (-256.0, -256.0));
}

#[test]
fn xml_may_declare_its_encoding() {
    let text = map(&(tileset("") + &layer("Solid ~", "", "1,0,0,0")));
    for (encoding, byte, name) in [("windows-1252", 0x80, "Solid €"), ("KOI8-R", 0xc1, "Solid а")] {
        let text = format!(r#"<?xml version="1.0" encoding="{encoding}"?>{text}"#);
        let bytes = Vec::from_iter(text.bytes().map(|at| if at == b'~' { byte } else { at }));
        assert!(
            load_level_with("map", &LevelOptions::new(), |_| Ok(bytes.clone()))
                .unwrap()
                .layers
                .contains_key(name)
        );
    }
    let undeclared = Vec::from_iter(text.bytes().map(|at| if at == b'~' { 0xe9 } else { at }));
    let error = load_level_with("map", &LevelOptions::new(), |_| Ok(undeclared.clone())).unwrap_err();
    assert_eq!(error.to_string(), "map: this is not UTF-8 text; save it as UTF-8");
}
