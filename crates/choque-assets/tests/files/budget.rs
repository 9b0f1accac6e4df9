//! Small files that would cost gigabytes or minutes, if each limit held only by itself.

use std::f64::consts::TAU;

use choque_assets::{Hitbox, LevelOptions, load_level_with};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use serde_json::json;

use crate::rules::{SHAPE, tile};
use crate::{layer, load_files, map, tileset};

#[track_caller]
fn refused(files: &[(&str, &str)]) {
    let error = load_files(files, &LevelOptions::new()).unwrap_err().to_string();
    assert!(error.contains("this takes the load past its budget of 640 MB"), "{error}");
}

fn properties(count: usize) -> String {
    format!(
        "<properties>{}</properties>",
        String::from_iter((0..count).map(|at| format!(r#"<property name="p{at}" value="v"/>"#)))
    )
}

fn objects(count: usize, attributes: &str) -> String {
    format!(r#"<objectgroup name="Solid">{}</objectgroup>"#, format!("<object {attributes}/>").repeat(count))
}

#[test]
fn properties_and_names_times_those_who_share_them() {
    let template =
        format!(r#"<template><object width="8" height="8">{}</object></template>"#, properties(3000));
    refused(&[("map", &map(&objects(3000, r#"template="t.tx""#))), ("t.tx", &template)]);
    refused(&[("map", &map(&(tileset(&tile(0, &properties(3000))) + &objects(3000, r#"gid="1""#))))]);
    refused(&[(
        "map",
        &map(&format!("<group>{}{}</group>", properties(5000), "<objectgroup/>".repeat(5000))),
    )]);
    refused(&[("map", &map(&objects(10_000, "").replace("Solid", &"a".repeat(200_000))))]);
}

#[test]
fn shapes_times_those_who_share_them() {
    let corner = |at: i32| f64::from(at) * TAU / 8000.0;
    let points = String::from_iter(
        (0..8000).map(|at| format!("{},{} ", 4000.0 * corner(at).cos(), 4000.0 * corner(at).sin())),
    );
    let template = format!(r#"<template><object><polygon points="{points}"/></object></template>"#);
    for count in [100, 5000] {
        refused(&[("map", &map(&objects(count, r#"template="t.tx""#))), ("t.tx", &template)]);
    }
    let shapes = format!("<objectgroup>{}</objectgroup>", r#"<object width="2" height="2"/>"#.repeat(5000));
    refused(&[("map", &map(&(tileset(&tile(0, &shapes)) + &objects(5000, r#"gid="1""#))))]);
    let shaped = tileset(&String::from_iter((0..4000).map(|id| tile(id, SHAPE))));
    refused(&[("map", &map(&(shaped + &layer("Solid", "", "1,0,0,0").repeat(2000))))]);
}

#[test]
fn cells_by_the_room_that_they_take() {
    let chunk = |x: i32, y: i32| format!(r#"<chunk x="{x}" y="{y}" width="1" height="1">1</chunk>"#);
    refused(&[(
        "map",
        &map(&(tileset("") + &layer("Solid", "", &(chunk(0, 0) + &chunk(4000, 4000))).repeat(20_000))),
    )]);
}

#[test]
fn pictures_by_their_pixels() {
    let mut picture = Vec::new();
    PngEncoder::new(&mut picture).write_image(&[255; 16], 4, 4, ExtendedColorType::L8).unwrap();
    // The header is made to say 16,384 px a side, and its check is made good.
    picture[16..24].copy_from_slice(&[0, 0, 64, 0, 0, 0, 64, 0]);
    let mut check = flate2::Crc::new();
    check.update(&picture[12..29]);
    picture[29..33].copy_from_slice(&check.sum().to_be_bytes());
    let text = map(&(tileset("") + &layer("Solid", "", "1,0,0,0")));
    let read = |path: &str| Ok(if path == "map" { text.clone().into_bytes() } else { picture.clone() });
    let error = load_level_with("map", &LevelOptions::new().hitbox(Hitbox::Pixel), read).unwrap_err();
    assert!(
        error.to_string().ends_with("picture cave.png: this takes the load past its budget of 640 MB"),
        "{error}"
    );
}

#[test]
fn ldtk_tags_times_the_entities_that_have_them() {
    let tags = Vec::from_iter((0..3000).map(|at| format!("tag{at}")));
    let entities = vec![json!({ "__identifier": "Wall", "defUid": 1, "px": [0, 0] }); 3000];
    let layer = json!({
        "__identifier": "Things", "__type": "Entities", "__cWid": 1, "__cHei": 1, "__gridSize": 16, "layerDefUid": 2,
        "entityInstances": entities,
    });
    let project = json!({
        "defs": { "layers": [{ "uid": 2 }], "entities": [{ "uid": 1, "identifier": "Wall", "width": 8, "height": 8, "tags": tags }] },
        "levels": [{ "identifier": "One", "pxWid": 16, "pxHei": 16, "layerInstances": [layer] }],
    });
    refused(&[("game.ldtk", &project.to_string())]);
}

#[test]
fn a_real_map_of_4000_by_4000_tiles_is_within_it() {
    let mut csv = "1,2,0,3,".repeat(4_000_000);
    csv.pop();
    let layers = ["Solid", "Art", "Roofs"]
        .map(|name| layer(name, "", &csv).replace("<layer", r#"<layer width="4000" height="4000""#));
    let level =
        load_files(&[("map", &map(&(tileset("") + &layers.concat())))], &LevelOptions::new()).unwrap();
    assert_eq!(level.report.findings[0].tiles, 12_000_000);
}
