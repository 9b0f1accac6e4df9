//! The names in options, and what a level tells of its layers, tiles and objects.

use std::collections::BTreeMap;

use choque::{Filter, Kind};
use choque_assets::{Level, LevelOptions, Property};

use crate::rules::{object, objects, property, tile};
use crate::{layer, load, load_files, load_with, map, rect, row, saved, tileset};

fn options() -> LevelOptions {
    LevelOptions::new()
}

fn sensors_at<'a>(level: &'a Level, x: f64, filter: Filter<'_>) -> Vec<&'a str> {
    let found = level.world.query_point((x, 8.0), filter.kinds(&[Kind::Sensor])).unwrap();
    found.into_iter().map(|body| level.name(level.world.tag(body).unwrap()).unwrap()).collect()
}

#[test]
fn exclude_wins_and_then_sensors_and_then_one_way() {
    let parts = tileset("") + &layer("Solid", "", "1,2,3,4");
    let chosen = options().one_way(["Solid=2..4"]).sensors(["Solid=3..4"]).exclude(["Solid=4"]);
    let level = load_with(&parts, chosen).unwrap();
    assert_eq!(row(&level), "#-..");
    assert_eq!([40.0, 56.0].map(|x| sensors_at(&level, x, Filter::new())), [vec!["Solid=3..4"], vec![]]);
}

#[test]
fn every_form_of_name() {
    let physics = r#"<properties><property name="physics" type="class"><properties>
        <property name="collides" type="bool" value="true"/><property name="kind" value="ice"/>
        </properties></property></properties>"#;
    let shape = r#"<properties><property name="Shape" type="int" value="2"/></properties>"#;
    let parts = [
        tileset(&(tile(0, physics) + &tile(1, shape))),
        layer("main", "", "1,2,2147483651,0"),
        layer("main 2", "", "0,0,0,4"),
        objects("Things", &[object(3, r#"name="a.b=c?""#, "")]),
    ];
    for (names, expected) in [
        (&["physics.collides"][..], "#..."),
        (&["physics.kind=Ice"], "#..."),
        (&["shape=2"], ".#.."),
        (&["main=2"], ".#.."),
        (&["main=2..3"], ".##."),
        (&["main=0"], "...#"),
        (&["main=1", "crate?", "Shape=2?"], "##.."),
        (&["crate?"], "...."),
        (&["a.b=c?"], "...#"),
    ] {
        assert_eq!(
            row(&load_with(&parts.concat(), options().solid(names.to_vec())).unwrap()),
            expected,
            "{names:?}"
        );
    }
    for name in ["crate", "Shape=3", "physics.kind", "other=1", "main=3..1"] {
        let error =
            load_with(&parts.concat(), options().solid(["main"]).exclude([name])).unwrap_err().to_string();
        assert!(error.contains(&format!("nothing is called \"{name}\"")), "{error}");
    }
}

#[test]
fn a_level_may_have_no_solids() {
    let level = saved("cave.tmx", &options().no_solids());
    assert!(level.world.bodies().all(|body| level.world.kind(body) == Ok(Kind::Sensor)));
    assert_eq!((level.objects.len(), level.report.to_string().as_str()), (4, ""));
    assert!(load_with("", options().no_solids()).unwrap().objects.is_empty());
}

#[test]
fn tiles_and_objects_as_sensors_on_their_own_layers() {
    let parts = [
        tileset(r#"<tile id="1" class="spike"/><tile id="2" class="ladder"/>"#),
        layer("Solid", "", "1,2,3,0"),
        objects("Solid things", &[object(3, r#"name="trap" class="spike""#, "")]),
    ];
    let level = load_with(&parts.concat(), options().sensors_with_layers([("spike", 4)]).sensors(["ladder"]))
        .unwrap();
    assert_eq!(row(&level), "#...");
    let on = |layers| {
        [8.0, 24.0, 40.0, 56.0].map(|x| sensors_at(&level, x, Filter::new().layers(layers)).concat())
    };
    assert_eq!(
        (on(4), on(1)),
        (["", "spike", "", "trap"].map(String::from), ["", "", "ladder", ""].map(String::from))
    );
    let spikes = level.layers["Solid"].sensors[1];
    assert_eq!(level.world.cells(spikes, rect(0, 0, 64, 16)).unwrap().len(), 1);
    assert_eq!(
        level.report.findings[1].to_string(),
        r#"layer "Solid": 1 sensor tile, by tile class "spike""#
    );
}

#[test]
fn an_excluded_object_has_no_body() {
    let level = saved("cave.tmx", &options().exclude(["Lift", "Exit"]));
    assert_eq!(
        Vec::from_iter(level.objects.iter().map(|object| object.body.is_some())),
        [false, false, true, false]
    );
}

#[test]
fn layers_have_their_properties_bodies_and_ids() {
    let parts = [
        tileset(
            r#"<tile id="0" type="Slope"><properties><property name="grip" type="int" value="3"/></properties></tile>"#,
        ),
        layer("Solid", &property("music", "drums"), "1,0,2147483650,0")
            .replace("<layer", r#"<layer class="Main""#),
        layer("Art", "", "0,3,0,0"),
        layer("Art", "", "4,4,4,4"),
        objects("Things", &[object(3, "", "")]),
    ];
    let level = load(&parts.concat()).unwrap();
    let [solid, art, things] = ["Solid", "Art", "Things"].map(|name| &level.layers[name]);
    assert_eq!((&*solid.class, &solid.properties["music"]), ("Main", &Property::Text("drums".into())));
    assert_eq!(level.world.tile(solid.body.unwrap(), 2, 0), Ok(0x8000_0002));
    assert_eq!((art.body, art.ids.as_ref().unwrap().to_vec().unwrap()), (None, vec![0, 3, 0, 0]));
    assert_eq!((things.ids.is_none(), &things.sensors[..]), (true, level.objects[0].body.as_slice()));
    let slope = level.tile(1 | 1 << 31);
    assert_eq!(
        (&*slope.class, &slope.properties),
        ("Slope", &BTreeMap::from([("grip".into(), Property::Int(3))]))
    );
    assert_eq!((level.tile(2).class.as_str(), art.tile(1)), ("", slope));
}

#[test]
fn ids_start_at_the_origin_and_are_refused_past_the_limit() {
    let endless = |far: i32| {
        let chunk = |at: i32, id| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">{id}</chunk>"#);
        let parts = tileset("") + &layer("Art", "", &chunk(-1, 1)) + &layer("Solid", "", &chunk(far, 2));
        let level =
            load_files(&[("map", &map(&parts).replace("<map", r#"<map infinite="1""#))], &options()).unwrap();
        level.layers["Solid"].ids.clone().unwrap()
    };
    let (near, far) = (endless(0), endless(99_999));
    assert_eq!(near.to_vec().unwrap(), [0, 0, 0, 2]);
    assert_eq!([near.get(0, 0), near.get(1, 1), far.get(100_000, 100_000)], [Some(0), Some(2), Some(2)]);
    assert_eq!([near.get(-1, 0), near.get(1, 2), near.get(i32::MIN, 0)], [None; 3]);
    assert!(far.to_vec().unwrap_err().to_string().ends_with("more than the limit of 134217728"));
}

#[test]
fn an_object_has_its_points_rotation_and_tile() {
    let path = r#"<object x="10" y="20" rotation="90"><polyline points="0,0 8,0 8,4"/></object>"#;
    let things =
        format!(r#"<objectgroup name="Solid" offsetx="100">{path}<object gid="2147483650"/></objectgroup>"#);
    let level = load(&(tileset("") + &things)).unwrap();
    let [path, sprite] = &level.objects[..] else { panic!() };
    assert_eq!(
        (&path.points[..], path.rotation, path.tile),
        (&[(110.0, 20.0), (110.0, 28.0), (106.0, 28.0)][..], 90.0, None)
    );
    assert_eq!((sprite.points.len(), sprite.tile), (0, Some(0x8000_0002)));
}

#[test]
fn a_templates_tile_has_the_maps_id() {
    let template =
        r#"<template><tileset firstgid="1" source="cave.tsx"/><object name="wall" gid="2"/></template>"#;
    let text = map(
        r#"<tileset firstgid="50" source="cave.tsx"/><objectgroup><object template="t.tx"/></objectgroup>"#,
    );
    assert_eq!(
        load_files(&[("map", &text), ("t.tx", template)], &options()).unwrap().objects[0].tile,
        Some(51)
    );
}
