//! The rarer habits of Tiled's users, the best spawn, and the warnings of doubt.

use std::fs;

use choque_assets::{Level, LevelOptions, Property, load_level};

use crate::rules::{SHAPE, object, objects, property, solids, tile};
use crate::{is_solid, layer, load, load_files, load_with, map, row, tileset};

fn warnings(parts: &[String]) -> Vec<String> {
    load(&parts.concat()).unwrap().report.warnings
}

/// Loads the map again with the flags that its first warning gives.
fn mended(parts: &[String]) -> Level {
    let warning = warnings(parts).remove(0);
    let names =
        |flag: &str| Vec::from_iter(warning.split(flag).skip(1).map(|rest| rest.split('"').nth(1).unwrap()));
    let options =
        LevelOptions::new().solid(names("--solid")).sensors(names("--sensors")).one_way(names("--one-way"));
    load_with(&parts.concat(), options).unwrap()
}

#[test]
fn phasers_marks_add_to_the_first_rows_or_else_decide() {
    let set = tileset(&(tile(0, &property("ge_collide", "true")) + &tile(2, SHAPE)));
    let (ground, bumpers) =
        (layer("ground", "", "1,2,3,0"), objects("ObjectsOnCollide", &[object(3, "", "")]));
    assert_eq!(solids(&[set.clone(), ground.clone(), bumpers.clone()]), "#..#");
    for name in ["Walls", "Collision"] {
        assert_eq!(
            solids(&[set.clone(), ground.clone(), bumpers.clone(), layer(name, "", "0,2,0,0")]),
            "##.#"
        );
    }
}

#[test]
fn terrain_is_a_guess_unless_it_is_a_floor() {
    let parts = [tileset(""), layer("terrain", "", "1,1,0,0"), layer("player", "", "0,0,2,0")];
    assert_eq!(solids(&parts), "##..");
    assert!(warnings(&parts)[0].contains(r#"--solid "terrain""#));

    let floor = layer("Terrain", "", "1,1,1,1");
    assert_eq!(solids(&[tileset(""), floor.clone(), layer("Boundaries", "", "2,0,0,0")]), "#...");
    let error =
        load(&[tileset(""), floor, layer("Trees", "", "2,0,0,0"), layer("Spawns", "", "0,3,0,0")].concat());
    assert!(error.unwrap_err().to_string().ends_with("name what is solid with --solid or solid="));
}

#[test]
fn the_hint_prefers_a_layer_that_looks_solid_and_lists_true_properties() {
    let parts = [
        tileset(&tile(0, &property("hard", "true"))),
        layer("Border", "", "1,0,0,0"),
        layer("Trees", "", "0,2,0,0"),
    ];
    let error = load(&parts.concat()).unwrap_err().to_string();
    assert!(
        error
            .ends_with(r#"--solid "Border", or solid=["Border"] in code. It has the true properties "hard""#),
        "{error}"
    );
}

#[test]
fn a_collision_shape_may_be_one_way() {
    let shape = |attributes: &str, inside: &str| {
        format!(r#"<object width="16" height="4" {attributes}>{inside}</object>"#)
    };
    let mark = property("one_way", "true");
    let groups =
        [shape("", &mark), shape(r#"type="one-way""#, ""), mark.clone() + &shape("", ""), shape("", "")];
    let tiles =
        (0..).zip(groups).map(|(id, inside)| tile(id, &format!("<objectgroup>{inside}</objectgroup>")));
    assert_eq!(solids(&[tileset(&tiles.collect::<String>()), layer("Art", "", "1,2,3,4")]), "---#");

    // A shelf over a post: only the post stops what comes from below.
    let both = shape("", &mark) + r#"<object y="8" width="4" height="8"/>"#;
    let level = load(
        &(tileset(&tile(0, &format!("<objectgroup>{both}</objectgroup>"))) + &layer("Solid", "", "1,0,0,0")),
    )
    .unwrap();
    assert_eq!((row(&level).as_str(), is_solid(&level, 2.0, 12.0)), ("-...", true));
}

#[test]
fn a_slope_by_the_heights_at_its_sides() {
    let heights = |names: [&str; 2], left, right| {
        let entry = |name, value| format!(r#"<property name="{name}" type="int" value="{value}"/>"#);
        format!("<properties>{}{}</properties>", entry(names[0], left), entry(names[1], right))
    };
    for mark in
        [heights(["LeftTop", "RightTop"], 0, 16), heights(["nez:slopeTopLeft", "nez:slopeTopRight"], 16, 0)]
    {
        let level = load(&(tileset(&tile(0, &mark)) + &layer("Solid", "", "1,2147483649,0,0"))).unwrap();
        assert_eq!([2.0, 14.0, 18.0, 30.0].map(|x| is_solid(&level, x, 8.0)), [false, true, true, false]);
    }
}

#[test]
fn text_is_never_solid_and_an_enums_zero_is_not_false() {
    let surface = r#"<properties><property name="collision" type="int" propertytype="Surface" value="0"/></properties>"#;
    let note = object(3, "", "<text>fix this gap</text>");
    assert_eq!(
        solids(&[tileset(&tile(0, surface)), layer("Solid", "", "1,2,0,0"), objects("Solid", &[note])]),
        "##.."
    );
}

const PROJECT: &str = r#"{"propertyTypes": [
    {"name": "Rock", "type": "class", "useAs": ["tile", "object"], "members": [
        {"name": "collides", "type": "bool", "value": true},
        {"name": "loot", "type": "class", "propertyType": "Loot", "value": {"coins": 2}}]},
    {"name": "Loot", "type": "class", "useAs": ["property"], "members": [
        {"name": "coins", "type": "int", "value": 1}, {"name": "rare", "type": "bool", "value": false}]}]}"#;

#[test]
fn classes_have_the_defaults_of_the_nearest_project() {
    let text = map(&[
        tileset(r#"<tile id="0" type="Rock"/>"#),
        layer("A", "", "1,2,0,0").replace("<layer", r#"<layer class="Rock""#),
        objects(
            "B",
            &[object(2, r#"type="Rock""#, ""), object(3, r#"type="Rock""#, &property("collides", "false"))],
        ),
    ]
    .concat());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maps/map.tmx");
    fs::create_dir(path.parent().unwrap()).unwrap();
    fs::write(&path, &text).unwrap();
    fs::write(folder.path().join("game.tiled-project"), PROJECT).unwrap();
    let level = load_level(&path, &LevelOptions::new()).unwrap();
    assert_eq!(row(&level), "#.#.");
    let loot = [("coins".into(), Property::Int(2)), ("rare".into(), Property::Bool(false))];
    assert_eq!(level.tile(1).properties["loot"], Property::Class(loot.into()));

    let files = [("map.tmx", text.as_str()), ("game.tiled-project", PROJECT)];
    assert!(
        load_files(&files, &LevelOptions::new()).unwrap().report.warnings[0]
            .contains("nothing is marked solid")
    );
    assert_eq!(row(&load_files(&files, &LevelOptions::new().project("game.tiled-project")).unwrap()), "#.#.");
    let error = load_files(&files, &LevelOptions::new().project("lost")).unwrap_err();
    assert_eq!(error.to_string(), "map.tmx: project lost: no such file");
}

#[test]
fn the_best_spawn_wins() {
    let worst_first = [
        ("Events", "start talking"),
        ("Spawns", ""),
        ("Things", "Spawn Point"),
        ("Things", "blue hero"),
        ("Things", "PlayerStart"),
    ];
    for count in 1..=worst_first.len() {
        let things = (0..count).map(|at| {
            objects(worst_first[at].0, &[object(at as u32, &format!(r#"name="{}""#, worst_first[at].1), "")])
        });
        let level = load_with(&things.collect::<String>(), LevelOptions::new().no_solids()).unwrap();
        assert_eq!(level.spawn.unwrap().x, 16.0 * (count - 1) as f64);
    }
}

#[test]
fn a_warning_names_what_looks_solid_and_the_option_that_adds_it() {
    let set = tileset(&(tile(1, SHAPE) + &tile(3, &property("destroy_on_collide", "true"))));
    let walls = layer("Walls", "", "1,0,0,0");
    for (other, name, expected) in [
        (layer("Terrain", "", "0,1,0,0"), "Terrain", "##.."),
        (layer("Ground", "", "0,1,1,0"), "Ground", "###."),
        (layer("Trees", "", "0,3,2,0"), "Trees=2", "#.#."),
        (layer("Crates", "", "0,3,0,4"), "destroy_on_collide", "#..#"),
        (layer("One-way", "", "0,1,0,0"), "One-way", "#-.."),
    ] {
        let parts = [set.clone(), walls.clone(), other];
        assert_eq!(solids(&parts), "#...");
        assert!(warnings(&parts)[0].contains(&format!("\"{name}\"]")), "{:?}", warnings(&parts));
        let level = mended(&parts);
        assert_eq!((row(&level).as_str(), level.report.warnings.len()), (expected, 0));
    }
}

#[test]
fn a_member_or_a_class_that_sounds_solid_is_in_doubt() {
    let member = format!(
        r#"<properties><property name="physics" type="class">{}</property></properties>"#,
        property("collides", "true").replace(" value", r#" type="bool" value"#)
    );
    for described in [tile(1, &member), r#"<tile id="1" class="Wall"/>"#.to_owned()] {
        let parts = [tileset(&described), layer("Collision", "", "1,0,0,0"), layer("Art", "", "0,1,2,0")];
        assert_eq!((solids(&parts), row(&mended(&parts))), ("#...".into(), "#.#.".into()));
    }
}

#[test]
fn ground_in_which_only_a_slope_has_shapes_is_in_doubt() {
    let parts = [tileset(&tile(1, SHAPE)), layer("Ground", "", "1,1,2,0")];
    assert_eq!((solids(&parts), row(&mended(&parts))), ("..#.".into(), "###.".into()));
}

#[test]
fn a_hazard_that_is_solid_only_for_its_shapes_is_in_doubt() {
    let parts = [tileset(&tile(1, SHAPE)), layer("Rocks", "", "2,0,0,0"), layer("Exit door", "", "0,0,2,0")];
    assert_eq!((solids(&parts), row(&mended(&parts))), ("#.#.".into(), "#...".into()));
}

#[test]
fn floors_art_pickups_and_exemptions_raise_no_doubt() {
    let set = tileset(&tile(1, SHAPE));
    let spawn = objects("Things", &[r#"<object name="Player" x="24" y="8"/>"#.to_owned()]);
    for other in [
        layer("Ground", "", "1,1,1,1"),
        layer("Ground", "", "0,1,1,0") + &spawn,
        layer("BackGround", "", "0,2,0,0"),
        layer("Coins", "", "0,2,0,0"),
        layer("Walls", "", "1,0,0,0"),
        layer("Platforms", &property("collides", "false"), "0,2,0,0"),
    ] {
        assert_eq!(warnings(&[set.clone(), layer("Collision", "", "1,0,0,0"), other]), [""; 0]);
    }
}
