//! Maps that are refused, and what is said.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use choque_assets::{LevelOptions, load_level, load_level_with};
use flate2::{Compression, write::ZlibEncoder};

use crate::{fixture, layer, load, load_files, map, row, tileset};

#[track_caller]
fn refused(files: &[(&str, &str)], expected: &str) {
    let message = load_files(files, &LevelOptions::new()).unwrap_err().to_string();
    assert!(message.starts_with(&format!("{}: ", files[0].0)) && message.contains(expected), "{message}");
}

#[track_caller]
fn refused_inside(inside: &str, expected: &str) {
    refused(&[("map.tmx", &map(&(tileset("") + inside)))], expected);
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let data = BASE64_STANDARD.encode(bytes);
    format!(r#"<layer name="A"><data encoding="base64" compression="{compression}">{data}</data></layer>"#)
}

#[test]
fn orientations_that_are_unknown_or_impossible() {
    for (head, expected) in [
        (r#"oblique""#, r#"orientation is "oblique", but must be"#),
        (r#"staggered" staggeraxis="z""#, r#"staggeraxis is "z", but must be x or y"#),
        (r#"hexagonal" hexsidelength="17""#, "hold its hexsidelength"),
    ] {
        refused(&[("map.tmx", &map("").replace("orthogonal\"", head))], expected);
    }
}

#[test]
fn a_lua_export_names_the_map_beside_it() {
    let export = ("m.lua", r#"return { version = "1.10", luaversion = "5.1", layers = {} }"#);
    refused(&[export, ("m.tmx", &map(""))], "Load m.tmx");
    refused(&[export], "Load the .tmx or .tmj that it was made from");
}

#[test]
fn files_that_are_no_maps() {
    for (text, expected) in [
        ("", "the file is empty"),
        ("1,2,3", "neither of Tiled's formats"),
        ("<html><body/></html>", "this is not a Tiled map"),
        (r#"{"maps": [], "type": "world"}"#, "this is not a Tiled map"),
        (r#"{"layers": [{"type": "Tiles"}]}"#, r#"a layer's type is "Tiles""#),
        (&tileset(""), "this is a Tiled tileset, not a map"),
        ("<map>\n<layer></map>", "line 2: the XML is broken"),
        ("{\n\"width\": 1,,", "the JSON is broken: key must be a string at line 2"),
        (r#"<map tilewidth="big"/>"#, r#"tilewidth is "big", but must be a whole number"#),
    ] {
        refused(&[("map.tmx", text)], expected);
    }
}

#[test]
fn a_file_cut_short_anywhere() {
    for name in ["cave.tmx", "cave.json"] {
        let text = fs::read_to_string(fixture("maps").join(name)).unwrap();
        (0..text.trim_end().len()).step_by(7).for_each(|length| refused(&[(name, &text[..length])], ""));
    }
}

#[test]
fn missing_files() {
    let error = load_level("no/such.tmx", &LevelOptions::new()).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), error.io_kind()),
        ("no/such.tmx: no such file", Some(ErrorKind::NotFound))
    );
    refused_inside(r#"<tileset firstgid="9" source="art/lost.tsx"/>"#, "lost.tsx: no such file");
    refused_inside(
        r#"<objectgroup name="Things"><object id="4" template="lost.tx"/></objectgroup>"#,
        r#"layer "Things": object 4: template lost.tx: no such file"#,
    );
}

#[test]
fn data_of_the_wrong_length() {
    refused_inside(&layer("A", "", "1,1,1"), r#"layer "A": the data has 3 tiles, but 4 x 1 needs 4"#);
    refused_inside(&layer("A", "", "1,1,1,1,1"), "more than the 4 tiles of 4 x 1");
    refused_inside(&packed("", &[0; 15]), "has 3 tiles");
    refused_inside(&packed("", &[0; 17]), "more than the 4 tiles");
    refused_inside(&packed("zlib", &zlib(&vec![0; 1 << 20])), "more than the 4 tiles");
    refused_inside(r#"<layer name="A"/>"#, "has 0 tiles");
}

#[test]
fn damaged_data() {
    refused_inside(&layer("A", "", "1,,1,1"), r#"holds "", which is not a tile id"#);
    refused_inside(&layer("A", "", "1,-1,1,1"), r#"holds "-1""#);
    refused_inside(&layer("A", "", "1,4294967296,1,1"), r#"holds "4294967296""#);
    refused_inside(&packed("lzma", &[0; 16]), r#"the compression is "lzma""#);
    refused_inside(&packed("", &[0; 16]).replace("AAAA", "A?"), "not base64");
    let mut wrong_sum = zlib(&[0; 16]);
    *wrong_sum.last_mut().unwrap() ^= 1;
    for (compression, bytes) in [("zlib", wrong_sum), ("gzip", vec![7; 30]), ("zstd", vec![7; 30])] {
        refused_inside(&packed(compression, &bytes), "cannot be unpacked");
    }
}

#[test]
fn unknown_tile_ids() {
    refused_inside(
        &layer("A", "", "1,1,6,1"),
        r#"layer "A": column 2, row 0: unknown tile id 6: tileset "cave" has no tile 5"#,
    );
    refused_inside(
        r#"<objectgroup><object name="Orc" gid="99"/></objectgroup>"#,
        r#"object "Orc": unknown tile id 99"#,
    );
    refused(&[("map.tmx", &map(&layer("A", "", "0,0,0,1")))], "unknown tile id 1: no tileset covers it");
}

#[test]
fn reference_cycles() {
    let start = map(r#"<objectgroup><object template="a.tx"/></objectgroup>"#);
    let template = |next: &str| format!(r#"<template><object template="{next}"/></template>"#);
    refused(
        &[("map.tmx", &start), ("a.tx", &template("b.tx")), ("b.tx", &template("./a.tx"))],
        "template a.tx: a reference cycle",
    );
    refused_inside(r#"<tileset source="map.tmx"/>"#, "tileset map.tmx: a reference cycle");
    // Through a link to its own folder, a file has endless names.
    let read =
        |path: &str| Ok(if path == "map.tmx" { start.clone() } else { template("loop/a.tx") }.into_bytes());
    assert!(
        load_level_with("map.tmx", &LevelOptions::new(), read)
            .unwrap_err()
            .to_string()
            .contains("a reference cycle")
    );
}

#[test]
fn groups_may_be_64_deep_and_no_more() {
    let xml = |depth| {
        map(&(tileset("")
            + &"<group>".repeat(depth)
            + &layer("Solid", "", "1,0,0,0")
            + &"</group>".repeat(depth)))
    };
    let json = |depth| {
        let wall = r#"{"type": "objectgroup", "objects": [{"name": "wall", "width": 16, "height": 16}]}"#;
        let (open, close) = (r#"{"type": "group", "layers": ["#.repeat(depth), "]}".repeat(depth));
        format!(
            r#"{{"width": 4, "height": 1, "tilewidth": 16, "tileheight": 16, "layers": [{open}{wall}{close}]}}"#
        )
    };
    for text in [&xml as &dyn Fn(usize) -> String, &json] {
        assert_eq!(row(&load_files(&[("map", &text(64))], &LevelOptions::new()).unwrap()), "#...");
        refused(&[("map", &text(65))], "groups are nested more than 64 deep");
        refused(&[("map", &text(100_000))], "groups are nested more than 64 deep");
    }
    refused_inside(&"<a>".repeat(100_000), "nested more than 128 deep");
    refused(&[("map", &r#"{"tiles": [{"tileset": "#.repeat(2_000))], "cut short");
    let nested_tiles = r#"{"tileset": {"tiles": ["#.repeat(2_000) + &"]}}".repeat(2_000);
    refused(&[("map", &nested_tiles)], "not a Tiled map");
}

#[test]
fn sizes_past_the_limits() {
    refused_inside(
        &r#"<layer name="A" width="8192" height="8192"/>"#.repeat(3),
        "limit of 134217728 in all layers",
    );
    refused_inside(r#"<layer width="4294967295" height="4294967295"/>"#, "limit of 134217728");
    refused_inside(
        &layer("A", "", r#"<chunk x="2000000000" y="0" width="1" height="1">1</chunk>"#),
        "the limit is 2097152",
    );
    refused_inside(
        r#"<objectgroup><object name="wall" x="1e300" width="1e300" height="4"/></objectgroup>"#,
        "past the limit",
    );
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.tmx");
    File::create(&path).unwrap().set_len((256 << 20) + 1).unwrap();
    assert!(load_level(path, &LevelOptions::new()).unwrap_err().to_string().ends_with("the limit is 256 MB"));
}

#[test]
fn names_cannot_steer_a_terminal() {
    assert!(load(&layer("a\u{1b}[2J", "", "1")).unwrap_err().to_string().contains(r#"layer "a\u{1b}[2J""#));
}
