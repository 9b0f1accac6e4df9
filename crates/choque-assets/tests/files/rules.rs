//! What is solid.

use choque::Kind;
use choque_assets::{Level, LevelOptions, Result};

use crate::{layer, load, load_files, map, row, saved, tileset};

pub(crate) fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

pub(crate) fn tile(id: u32, inside: &str) -> String {
    format!(r#"<tile id="{id}">{inside}</tile>"#)
}

/// An object that fills a cell.
pub(crate) fn object(col: u32, attributes: &str, inside: &str) -> String {
    format!(r#"<object x="{}" width="16" height="16" {attributes}>{inside}</object>"#, 16 * col)
}

pub(crate) fn objects(name: &str, inside: &[String]) -> String {
    format!(r#"<objectgroup name="{name}">{}</objectgroup>"#, inside.concat())
}

pub(crate) fn solids(parts: &[String]) -> String {
    row(&load(&parts.concat()).unwrap())
}

fn choosing(names: &[&str], parts: &[String]) -> Result<Level> {
    load_files(&[("map.tmx", &map(&parts.concat()))], &LevelOptions::new().solid(names.iter().copied()))
}

pub(crate) const SHAPE: &str = r#"<objectgroup><object width="16" height="8"/></objectgroup>"#;

#[test]
fn each_property_marks_a_layer_a_tile_or_an_object() {
    let names = ["collides", "Collide", "COLLIDABLE", "collisions", "Solid", "blocked"];
    for (name, value) in
        names.into_iter().zip(["true", "1", "", "True", "true", "1"]).chain([("body_type", "static")])
    {
        let mark = property(name, value);
        let parts = [
            tileset(&tile(1, &mark)),
            layer("A", &mark, "1,0,0,0"),
            layer("B", "", "0,2,0,1"),
            objects("C", &[object(2, "", &mark), object(3, "", "")]),
        ];
        assert_eq!(solids(&parts), "###.", "{name}");
    }
}

#[test]
fn layer_names_are_read_as_words() {
    let with = |name| solids(&[tileset(""), layer(name, "", "1,0,0,0"), layer("Walls", "", "0,1,0,0")]);
    for name in ["Collisions", "tile_collider", "groundSolid", "BLOCKING-2"] {
        assert_eq!(with(name), "#...", "{name}");
    }
    for name in ["No collision", "nonSolid", "not_blocking", "Consolidated", "no walls", "Wallpaper"] {
        assert_eq!(with(name), ".#..", "{name}");
    }
    assert_eq!(with("Moving Platforms"), "##..");
}

#[test]
fn the_first_row_that_finds_anything_decides() {
    let set = tileset(&tile(1, SHAPE));
    let marked = objects("Things", &[object(0, r#"class="Obstacle""#, "")]);
    let (named, shaped) = (layer("Platforms", "", "0,1,0,0"), layer("Art", "", "0,0,2,1"));
    assert_eq!(solids(&[set.clone(), marked, named.clone(), shaped.clone()]), "#...");
    assert_eq!(solids(&[set.clone(), layer("Collision", "", "0,0,0,0"), named, shaped.clone()]), ".#..");
    assert_eq!(solids(&[set, shaped]), "..#.");
}

#[test]
fn a_false_value_exempts_even_in_a_solid_layer() {
    let no = property("collides", "false");
    let parts = [
        tileset(&tile(1, &no)),
        layer("Solid", "", "1,2,0,0"),
        objects("Solid", &[object(2, "", &no), object(3, "", "")]),
    ];
    assert_eq!(solids(&parts), "#..#");
    assert_eq!(row(&choosing(&["solid"], &parts).unwrap()), "#..#");
}

#[test]
fn hidden_layers_count_and_groups_hand_down_their_marks() {
    let inside = [layer("A", "", "1,0,0,0"), layer("B", &property("solid", "0"), "0,1,0,0")].concat();
    let group =
        format!(r#"<group class="Collider" visible="0"><group name="Inner">{inside}</group></group>"#);
    assert_eq!(solids(&[tileset(""), group, layer("C", "", "0,0,1,0")]), "#...");
}

#[test]
fn one_way_marks_add_to_the_row_and_decide_none() {
    let parts = [
        tileset(&tile(1, &property("isOneWayPlatform", "true"))),
        layer("Walls", "", "1,0,0,0"),
        layer("Art", "", "0,2,0,1"),
        objects("Ledges", &[object(2, "", &property("one-way", ""))]),
    ];
    assert_eq!(solids(&parts), "#--.");
    assert_eq!(row(&choosing(&["Art"], &parts).unwrap()), ".--#");
    assert_eq!(solids(&[tileset(""), layer("A", &property("oneway", "1"), "1,0,0,0")]), "-...");
}

#[test]
fn an_object_of_class_platform_is_one_way_only_if_it_is_solid() {
    let platform = |col, inside: &str| object(col, r#"type="Platform""#, inside);
    assert_eq!(
        solids(&[objects("Things", &[platform(0, &property("solid", "1")), platform(1, "")])]),
        "-..."
    );
}

#[test]
fn the_callers_list_replaces_the_table() {
    let parts = [
        tileset(&format!(r#"<tile id="1" class="Hot Lava"/>{}"#, tile(2, &property("deadly", "true")))),
        layer("walls", "", "1,0,0,0"),
        layer("Ground", "", "0,2,3,0"),
        objects("Things", &[object(3, r#"name="wall""#, "")]),
    ];
    let cases = [
        (&["ground"][..], ".##."),
        (&["hot_lava", "Walls"], "##.."),
        (&["deadly"], "..#."),
        (&["wall"], "...#"),
        (&["thing"], "...#"),
    ];
    for (names, expected) in cases {
        assert_eq!(row(&choosing(names, &parts).unwrap()), expected, "{names:?}");
    }
    assert_eq!(
        choosing(&["Ground", "Trees"], &parts).unwrap_err().to_string(),
        r#"map.tmx: nothing is called "Trees". The map has layers "walls", "Ground" and "Things"; objects "wall"; classes "Hot Lava"; true properties "deadly""#
    );
}

#[test]
fn with_nothing_solid_the_error_says_how_to_pick() {
    let error = load(&[tileset(""), layer("Ground", "", "1,1,1,1"), layer("Trees", "", "0,4,0,0")].concat())
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"map.tmx: nothing is marked solid. Its layers are "Ground" and "Trees"; name what is solid with --solid or solid="#
    );
    assert!(load("").unwrap_err().to_string().ends_with("the map has no tiles and no shapes"));
}

#[test]
fn a_layer_is_one_body_and_each_object_its_own() {
    let level = saved("cave.tmx", &LevelOptions::new());
    let describe =
        |body| (level.name(level.world.tag(body).unwrap()).unwrap(), level.world.kind(body).unwrap());
    assert_eq!(
        level.world.bodies().map(describe).collect::<Vec<_>>(),
        [("Ground", Kind::Solid), ("Lift", Kind::Solid), ("Coin", Kind::Sensor), ("Exit", Kind::Sensor)]
    );
    assert_eq!(level.name(0), None);
    assert_eq!(
        level.report.to_string(),
        "layer \"Ground\": 69 solid tiles, by layer property \"collides\"\n\
         layer \"Ground\": 6 one-way tiles, by tile property \"oneWay\"\n\
         layer \"Things\": 1 one-way object, by object property \"solid\""
    );
}

#[test]
fn set_tile_knows_tiles_that_the_layer_does_not_use_yet() {
    let described = [tile(1, &property("solid", "false")), tile(2, &property("oneway", "true"))].concat();
    let mut level = load(&[tileset(&described), layer("Solid", "", "1,1,1,1")].concat()).unwrap();
    let body = level.world.bodies().next().unwrap();
    level.world.set_tile(body, 1, 0, 2).unwrap();
    level.world.set_tile(body, 2, 0, 3).unwrap();
    assert_eq!(row(&level), "#.-#");
}

#[test]
fn warns_of_a_spawn_inside_a_solid_but_not_on_one() {
    let with_spawn = |y: u32| {
        let spawn = format!(r#"<object name="Player 1" x="16" y="{y}"><point/></object>"#);
        load(&[tileset(""), layer("Solid", "", "1,1,0,0"), objects("Things", &[spawn])].concat()).unwrap()
    };
    assert_eq!(
        with_spawn(8).report.warnings,
        [r#"the spawn "Player 1" at 16, 8 is inside the solid "Solid""#]
    );
    assert_eq!(with_spawn(8).start((10.0, 10.0)), Some(crate::rect(32, 3, 10, 10)));
    assert_eq!(with_spawn(8).start((33.0, 10.0)), None);
    assert!(with_spawn(0).report.warnings.is_empty());
}
