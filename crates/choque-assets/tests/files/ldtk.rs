//! LDtk's projects.

use choque::{Filter, Kind};
use choque_assets::{Level, LevelOptions, Property, Result};
use serde_json::{Value, json};

use crate::drawing::draw;
use crate::{is_solid, load_files, rect, row, saved};

/// A layer of 4 x 1 cells of 16 px, which is its own definition too.
pub(crate) fn layer(kind: &str, name: &str, more: Value) -> Value {
    let mut layer =
        json!({ "__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 1, "__gridSize": 16 });
    layer.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    layer
}

pub(crate) fn grid(name: &str, values: &[&str], cells: [u32; 4]) -> Value {
    let values =
        Vec::from_iter((1..).zip(values).map(|(value, name)| json!({ "value": value, "identifier": name })));
    layer("IntGrid", name, json!({ "intGridValues": values, "intGridCsv": cells }))
}

/// Each tile is a column and a place in the tileset, where 1 is tagged `Solid`, 2 `Wet` and 3 `OneWay`.
pub(crate) fn tiles(mut layer: Value, tiles: &[(i32, u32)]) -> Value {
    layer["__tilesetDefUid"] = 9.into();
    layer["gridTiles"] =
        tiles.iter().map(|(col, t)| json!({ "px": [16 * col, 0], "src": [16 * t, 0], "t": t })).collect();
    layer
}

/// One in each cell.
fn entities(name: &str, kinds: &[&str]) -> Value {
    let entity =
        |(at, kind): (usize, &&str)| json!({ "__identifier": kind, "defUid": at, "px": [16 * at, 0] });
    layer(
        "Entities",
        name,
        json!({ "entityInstances": Vec::from_iter(kinds.iter().enumerate().map(entity)) }),
    )
}

pub(crate) fn project(layers: &[Value]) -> Value {
    let mut layers = layers.to_vec();
    for (uid, layer) in layers.iter_mut().enumerate() {
        (layer["uid"], layer["layerDefUid"]) = (uid.into(), uid.into());
    }
    let placed = layers.iter().filter_map(|layer| layer["entityInstances"].as_array()).flatten();
    let entities = placed.map(
        |it| json!({ "uid": it["defUid"], "identifier": it["__identifier"], "width": 16, "height": 16 }),
    );
    let tags = [("Solid", 1), ("Wet", 2), ("OneWay", 3)]
        .map(|(tag, id)| json!({ "enumValueId": tag, "tileIds": [id] }));
    let tileset = json!({ "uid": 9, "identifier": "Cave", "relPath": null, "pxWid": 80, "tileGridSize": 16, "enumTags": tags });
    json!({
        "jsonVersion": "1.5.3",
        "defs": { "layers": layers, "entities": Vec::from_iter(entities), "tilesets": [tileset] },
        "levels": [{ "identifier": "One", "pxWid": 64, "pxHei": 16, "layerInstances": layers }],
    })
}

pub(crate) fn open(project: &Value, options: LevelOptions) -> Result<Level> {
    load_files(&[("game.ldtk", &project.to_string())], &options)
}

/// The row of solids, and the warnings.
pub(crate) fn read(layers: &[Value]) -> (String, String) {
    let level = open(&project(layers), LevelOptions::new()).unwrap();
    (row(&level), level.report.warnings.concat())
}

#[test]
fn each_row_of_the_table() {
    let other = || grid("Other", &["a"], [0, 0, 0, 1]);
    for (layers, expected, warning) in [
        (vec![grid("Collisions", &["dirt", "stone"], [1, 2, 0, 0]), other()], "##..", ""),
        (vec![grid("Main", &["dirt", "Blocked"], [1, 2, 0, 0])], ".#..", ""),
        (vec![tiles(layer("AutoLayer", "Decor", json!({})), &[(0, 0), (1, 1), (2, 3)])], ".#-.", ""),
        (vec![entities("Things", &["Coin", "SolidBox"])], ".#..", ""),
        (vec![entities("Colliders", &["Box", "Rock"])], "##..", ""),
        (vec![grid("Main", &["walls", "grass"], [1, 2, 0, 0]), other()], "#...", ""),
        (
            vec![entities("Things", &["StoneWall", "WallText", "Platform"])],
            "#...",
            r#"not "WallText" and "Platform""#,
        ),
        (vec![grid("Main", &["Flower", "Left_Ground"], [1, 2, 0, 0]), other()], ".#..", ""),
        (
            vec![grid("Main", &["a", "b"], [1, 2, 0, 0]), grid("Bg", &["walls"], [1; 4])],
            "##..",
            r#"--solid "a" --solid "b""#,
        ),
    ] {
        let (row, warnings) = read(&layers);
        assert!(
            row == expected && warnings.contains(warning) && warnings.is_empty() == warning.is_empty(),
            "{row} {warnings}"
        );
    }
    let error = open(&project(&[grid("Main", &["b"], [1; 4]), other()]), LevelOptions::new()).unwrap_err();
    assert!(error.to_string().ends_with(r#"--solid or solid=. It has the values "b" and "a""#), "{error}");
}

#[test]
fn the_definitions_decide_so_that_all_levels_agree() {
    let (row, warnings) = read(&[grid("Collisions", &["a"], [0; 4]), grid("Walls", &["a"], [1, 0, 0, 0])]);
    assert_eq!(row, "....");
    assert!(warnings.contains(r#"--solid "Walls""#), "{warnings}");
}

/// A solid tile with this custom data, and its mirror image beside it.
fn with_custom_data(data: &str) -> Result<Level> {
    let mut slopes = tiles(layer("Tiles", "Hill", json!({})), &[(0, 1), (1, 1)]);
    slopes["gridTiles"][1]["f"] = 1.into();
    let mut project = project(&[slopes]);
    project["defs"]["tilesets"][0]["customData"] = json!([{ "tileId": 1, "data": data }]);
    open(&project, LevelOptions::new())
}

#[test]
fn a_polygon_in_custom_data_is_the_tiles_shape() {
    let surface = |data: &str| {
        let level = with_custom_data(data).unwrap();
        assert_eq!(level.layers["Hill"].tile(2).properties["data"], Property::Text(data.into()));
        assert_eq!(level.report.warnings, [""; 0]);
        [4.0, 28.0]
            .map(|x| level.world.raycast((x, -1.0), (x, 17.0), Filter::new()).unwrap().unwrap().point().1)
    };
    assert_eq!(surface(r#"{"sound": "grass", "polygon": [[0, 16], [16, 0], [16, 16]]}"#), [12.0; 2]);
    assert_eq!(surface(r#"{"polygon": [[0, 16], [16, 8]]}"#), [14.0; 2]);
    for other in ["grass", "polygon", r#"{"sound": "polygon"}"#, "[[[0, 16], [16, 8]]]"] {
        assert_eq!(surface(other), [0.0; 2], "{other}");
    }
    let far = with_custom_data(r#"{"polygon": [[0, 0], [1e300, 0], [0, 16]]}"#).unwrap_err().to_string();
    assert!(far.contains(r#"layer "Hill": tile 1"#), "{far}");
}

#[test]
fn a_malformed_polygon_in_custom_data_is_an_error_that_names_its_tile() {
    let tileset = &project(&[])["defs"]["tilesets"][0]["identifier"];
    let expected = format!(
        r#"tile 1 of tileset {tileset}: the "polygon" in its custom data must be two or more points"#
    );
    for polygon in [r#""hexagon""#, "null", "[]", "[[0, 16]]", "[0, 16, 16, 0]", "[[0, 16], [16, 0, 1]]"] {
        let error = with_custom_data(&format!(r#"{{"polygon": {polygon}}}"#)).unwrap_err().to_string();
        assert!(error.contains(&expected), "{polygon}: {error}");
    }
}

#[test]
fn hazards_art_platforms_and_slopes() {
    assert_eq!(read(&[grid("Collisions", &["dirt", "ladders", "sky", "one_way"], [1, 2, 3, 4])]).0, "#..-");
    assert_eq!(read(&[grid("Main", &["Wall", "Platform"], [1, 2, 0, 0])]).0, "#-..");
    assert_eq!(read(&[grid("Platforms", &["a"], [1, 0, 0, 0])]).0, "#...");
    let (solids, warnings) = read(&[grid("Main", &["Wall", "SlopeLeft"], [1, 2, 1, 0])]);
    assert!(solids == "###." && warnings.contains(r#"--exclude "SlopeLeft""#));

    let project = project(&[grid("Main", &["Wall", "Platform", "Water", "Sky"], [1, 2, 3, 4])]);
    let chosen = |names: &[&str]| row(&open(&project, LevelOptions::new().solid(names.to_vec())).unwrap());
    assert_eq!(
        [chosen(&["Main"]), chosen(&["Main=1..3"]), chosen(&["Wall", "Sky"])],
        ["#-..", "###.", "#-.#"]
    );
}

#[test]
fn stacked_tiles_have_all_their_tags() {
    let project = project(&[tiles(
        layer("Tiles", "Art", json!({})),
        &[(0, 1), (0, 0), (1, 1), (1, 2), (2, 2), (9, 1)],
    )]);
    let level = open(&project, LevelOptions::new()).unwrap();
    assert_eq!(row(&level), "##..");
    let ids = level.layers["Art"].ids.as_ref().unwrap().to_vec().unwrap();
    assert_eq!(Vec::from_iter(level.tile(ids[1]).properties.keys()), ["Solid", "Wet"]);
}

#[test]
fn a_solid_grid_whose_tiles_mark_only_a_part_is_in_doubt() {
    let layers = [tiles(grid("Solids", &[""], [1, 1, 0, 0]), &[(0, 1), (1, 0), (2, 0)])];
    let (solids, warnings) = read(&layers);
    assert!(solids == "##.." && warnings.contains(r#"--solid "Solid","#), "{warnings}");
    assert_eq!(row(&open(&project(&layers), LevelOptions::new().solid(["Solid"])).unwrap()), "#...");
}

#[test]
fn a_level_has_its_values_entities_and_place() {
    let level = saved("keep.ldtk", &LevelOptions::new());
    assert_eq!(
        (&level.levels[..], level.position),
        (&["Hall".to_owned(), "Cellar".to_owned()][..], Some((0.0, 0.0)))
    );
    assert_eq!((level.size, level.spawn), ((320.0, 128.0), Some(rect(34, 98, 12, 14))));
    assert_eq!([3, 2].map(|id| level.layers["Terrain"].tile(id).class.as_str()), ["ladder", "platform"]);
    assert_eq!(level.layers["Trees"].tile(4).properties["data"], Property::Text("fir".into()));
    assert_eq!(level.report.left_out, ["Player", "Crate", "Leafy", "plank"]);
    let sensors = level.world.query_point((104.0, 72.0), Filter::new().kinds(&[Kind::Sensor])).unwrap();
    assert_eq!(level.name(level.world.tag(sensors[0]).unwrap()), Some("ladder"));

    let object = &level.objects[1];
    assert_eq!((&*object.class, object.iid.as_deref()), ("Crate", Some("crate-1")));
    let fields = ["weight", "loot", "note"].map(|name| object.properties[name].clone());
    assert_eq!(
        fields,
        [Property::Float(2.0), Property::List(vec![Property::Text("key".into())]), Property::Null]
    );
    let pushable = saved("keep.ldtk", &LevelOptions::new().solid(["walls", "pushable", "Bat"]));
    assert_eq!([&level, &pushable].map(|level| is_solid(level, 200.0, 104.0)), [false, true]);
}

#[test]
fn a_level_may_be_in_a_file_of_its_own() {
    let level = saved("keep.ldtk", &LevelOptions::new().level("Cellar"));
    assert_eq!((level.position, level.files.len()), (Some((320.0, 0.0)), 2));
    assert_eq!([8.0, 24.0].map(|x| is_solid(&level, x, 8.0)), [true, false]);
}

#[test]
fn tiles_are_drawn_with_their_flips() {
    let level = saved("keep.ldtk", &LevelOptions::new().scenery(true));
    let sheet = image::open(crate::fixture("maps/cave.png")).unwrap().into_rgba8();
    let (rock, tree) =
        (draw(&level, rect(0, 112, 16, 16), (16, 16)), draw(&level, rect(64, 96, 16, 16), (16, 16)));
    assert!(rock.enumerate_pixels().all(|(x, y, pixel)| *pixel == sheet[(x, y)]));
    assert!(tree.enumerate_pixels().all(|(x, y, pixel)| pixel[3] == sheet[(63 - x, y)][3]));
}

#[test]
fn levels_may_be_in_several_worlds() {
    let mut project = project(&[grid("Walls", &["a"], [1, 0, 0, 0])]);
    let mut levels = std::mem::replace(&mut project["levels"], json!([]));
    (levels[0]["worldX"], levels[0]["worldY"]) = ((-1).into(), 32.into());
    let world = |name, layout| json!({ "identifier": name, "worldLayout": layout, "levels": levels });
    project["worlds"] = json!([world("Row", "LinearHorizontal"), world("Map", "GridVania")]);
    let first = open(&project, LevelOptions::new()).unwrap();
    assert_eq!((first.levels.join(" "), first.position), ("Row/One Map/One".into(), None));
    assert_eq!(open(&project, LevelOptions::new().level("Map/One")).unwrap().position, Some((-1.0, 32.0)));
    assert_eq!(
        open(&project, LevelOptions::new().level("Two")).unwrap_err().to_string(),
        r#"game.ldtk: no level is called "Two". The project has "Row/One" and "Map/One""#
    );
}

#[test]
fn old_projects_count_values_from_zero_and_size_entities_by_their_definitions() {
    let values = json!([{ "identifier": "grass" }, { "identifier": "walls" }]);
    let cells = json!([{ "coordId": 0, "v": 0 }, { "coordId": 1, "v": 1 }]);
    let mut things = entities("Things", &["Hero"]);
    (things["__pxTotalOffsetX"], things["__pxTotalOffsetY"]) = (100.into(), 50.into());
    let mut project = project(&[
        layer("IntGrid", "Main", json!({ "intGridValues": values, "intGrid": cells, "pxOffsetX": 16 })),
        things,
    ]);
    (project["defs"]["entities"][0]["pivotX"], project["defs"]["entities"][0]["pivotY"]) =
        (0.5.into(), 1.into());
    let level = open(&project, LevelOptions::new()).unwrap();
    assert_eq!((row(&level).as_str(), level.spawn), ("..#.", Some(rect(92, 34, 16, 16))));
}

#[test]
fn faults_are_named() {
    let sound = project(&[grid("Walls", &["a"], [1; 4])]);
    let layer = "/levels/0/layerInstances/0";
    for (pointer, value, expected) in [
        (
            format!("{layer}/intGridCsv"),
            json!([1]),
            r#"level "One": layer "Walls": intGridCsv has 1 values, but 4 x 1 needs 4"#,
        ),
        (
            format!("{layer}/intGridCsv"),
            json!([1, 1, 1, -1]),
            "-1.0 is not a whole number from 0 to 4294967295",
        ),
        (format!("{layer}/__gridSize"), json!(0), "__gridSize must be at least 1"),
        (format!("{layer}/__cWid"), json!(4_000_000_000_u32), "limit of 134217728"),
        (format!("{layer}/layerDefUid"), json!(7), "no definition has its layerDefUid"),
        ("/levels/0/layerInstances".into(), Value::Null, "no layerInstances and no externalRelPath"),
        ("/levels".into(), json!([]), "the project has no levels"),
        (String::new(), sound["levels"][0].clone(), "this is one level of an LDtk project"),
    ] {
        let mut project = sound.clone();
        *project.pointer_mut(&pointer).unwrap() = value;
        let error = open(&project, LevelOptions::new()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let error = crate::load_with("", LevelOptions::new().level("One")).unwrap_err().to_string();
    assert!(error.ends_with("this is a Tiled map"), "{error}");
}
