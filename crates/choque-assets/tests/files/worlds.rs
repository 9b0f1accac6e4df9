//! Whole worlds of LDtk's and Tiled's.

use std::fs;
use std::io::ErrorKind;
use std::time::Instant;

use choque::{Rect, Walk};
use choque_assets::{
    LevelOptions, Result, WorldMap, load_level, load_world, load_world_async, load_world_with,
};
use serde_json::{Value, json};

use crate::drawing::{draw, rasterize};
use crate::ldtk::{grid, project, tiles};
use crate::rules::{SHAPE, object, objects, tile};
use crate::{at, fixture, layer, load_files, map, rect, tileset};

fn open(files: &[(&str, &str)], options: LevelOptions) -> Result<WorldMap> {
    let read = |path: &str| files.iter().find(|file| file.0 == path).map(|file| file.1.into());
    load_world_with(files[0].0, &options, |path| read(path).ok_or(ErrorKind::NotFound.into()))
}

/// A `.world` of maps with their names and corners.
fn listing<'a>(maps: impl IntoIterator<Item = (&'a str, i32, i32)>) -> String {
    let entry = |(name, x, y)| json!({ "fileName": name, "x": x, "y": y, "width": 64, "height": 16 });
    json!({ "type": "world", "maps": Vec::from_iter(maps.into_iter().map(entry)) }).to_string()
}

fn room(name: &str, csv: &str, things: &[String]) -> String {
    map(&(tileset("") + &layer(name, "", csv) + &objects("Things", things)))
}

fn names(map: &WorldMap) -> String {
    Vec::from_iter(map.iter().map(|level| level.name.as_str())).join(" ")
}

#[test]
fn a_tiled_world_puts_each_map_in_its_place() {
    let floor = room("Collision", "1,1,1,1", &[object(1, r#"name="coin" y="-16""#, "")]);
    let world = listing([("b.tmx", 128, 32), ("a.tmx", 64, 32), ("more/c.tmx", 192, 48)]);
    let files = [("all.world", &*world), ("a.tmx", &floor), ("b.tmx", &floor), ("more/c.tmx", &floor)];
    let mut land = open(&files, LevelOptions::new()).unwrap();
    let hero = land.world.add_actor(rect(100, 20, 8, 12)).unwrap();
    assert_eq!(land.world.walk(hero, (50, 1), Walk::new()).unwrap().rect(), rect(150, 20, 8, 12));
    let there = land.at((150, 40)).unwrap();
    assert_eq!(
        (&*there.name, there.rect(), there.objects[0].rect),
        ("b", rect(128, 32, 64, 16), rect(144, 16, 16, 16))
    );
    assert_eq!(
        (names(&land).as_str(), &there.neighbors[..], land.rect),
        ("b a c", &["a".to_owned()][..], rect(64, 32, 192, 32))
    );
    assert_eq!((there.cell_at((150, 40)), there.cell_center(1, 0)), ((1, 0), (152.0, 40.0)));
    assert_eq!(there.layers["Collision"].ids.as_ref().unwrap().to_vec().unwrap(), [1; 4]);
    assert_eq!(
        [(128, 32), (192, 32), (63, 40)].map(|at| land.at(at).map(|level| &*level.name)),
        [Some("b"), None, None]
    );
    assert_eq!(land.report.to_string(), r#"layer "Collision": 12 solid tiles, by layer name "Collision""#);

    let one = open(&files, LevelOptions::new().levels(["a"])).unwrap();
    assert_eq!(
        (names(&one), &one.levels["a"].neighbors, one.files.len()),
        ("a".into(), &vec!["b".to_owned()], 2)
    );
}

#[test]
fn a_hero_walks_from_room_to_room_with_no_snag() {
    // Each room is one step of a ramp, and rooms lie off each other's grid.
    let set = r#"<tileset firstgid="1" source="cave.tsx"/>"#;
    let rows =
        |csv| map(&(set.to_owned() + &layer("Solid", "", csv).replace("<layer", r#"<layer height="2""#)));
    let (flat, ramp) = (rows("0,0,0,0,1,1,1,1"), rows("0,0,0,2,1,1,1,1"));
    let world =
        listing([("flat", 0, 0), ("flat", 61, 0), ("ramp", 125, 0), ("ramp", 189, -16), ("flat", 253, -32)]);
    let tiles = fs::read_to_string(fixture("maps/cave.tsx")).unwrap();
    let mut land =
        open(&[("w", &world), ("flat", &flat), ("ramp", &ramp), ("cave.tsx", &tiles)], LevelOptions::new())
            .unwrap();
    assert_eq!(names(&land), "flat flat/2 ramp ramp/2 flat/3");
    for speed in [0.75, 1.0, 3.0, 20.0] {
        let hero = land.world.add_actor(rect(2, 4, 10, 12)).unwrap();
        for dx in [speed, -speed] {
            for _ in 0..(300.0 / speed) as i32 {
                let before = land.world.rect(hero).unwrap();
                let step = land.world.walk(hero, (dx, 1.0), Walk::new()).unwrap();
                assert!(
                    step.on_floor() && step.rect().x == before.x + dx,
                    "from {before} to {}",
                    step.rect()
                );
            }
        }
        assert_eq!(land.world.rect(hero), Ok(rect(2, 4, 10, 12)));
        land.world.remove(hero).unwrap();
    }
}

#[test]
fn a_name_need_match_in_one_level_and_a_room_may_have_no_solids() {
    let (hall, vault) =
        (room("Walls", "1,0,0,0", &[]), room("Collision", "0,1,0,0", &[object(3, r#"name="crate""#, "")]));
    let sky = room("Clouds", "1,1,0,0", &[r#"<object name="Player" x="60" y="8"/>"#.to_owned()]);
    let world = listing([("hall", 0, 0), ("vault", 64, 0), ("sky", 128, 0)]);
    let files = [("w", &*world), ("hall", &hall), ("vault", &vault), ("sky", &sky)];
    let land = open(&files, LevelOptions::new().one_way(["crate"]).bounds(true)).unwrap();
    assert_eq!(
        (at(&land.world, [(8, 8), (88, 8), (120, 8), (136, 8)]).as_str(), land.report.warnings.len()),
        ("##-.", 0)
    );
    assert_eq!((land.spawn, land.start((8, 8))), (Some(rect(188, 8, 0, 0)), Some(rect(184, 4, 8, 8))));
    assert_eq!(land.world.bounds(), Some(rect(0, 0, 192, 16)));
    let whole = land.into_level();
    assert_eq!((whole.objects.len(), whole.size), (2, (192.0, 16.0)));
    assert!(
        open(&files, LevelOptions::new().solid(["barrel"]))
            .unwrap_err()
            .to_string()
            .contains(r#"nothing is called "barrel""#)
    );
}

#[test]
fn a_ladder_that_goes_on_in_the_room_above_has_one_top() {
    let shaft = map(&(tileset(r#"<tile id="1" class="ladder"/>"#) + &layer("Solid", "", "1,2,0,0")));
    let options = LevelOptions::new().sensors(["ladder"]).one_way(["ladder"]);
    let land = open(&[("w", &listing([("a", 0, 16), ("a", 0, 0)])), ("a", &shaft)], options).unwrap();
    assert_eq!(at(&land.world, [(24, 8), (24, 24)]), "-.");
}

#[test]
fn patterns_place_maps_as_tiled_does() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("maps/cave.png"), folder.path().join("cave.png")).unwrap();
    let rooms = [("p0_0.tmx", "1,2,0,4"), ("p-1_0.tmx", "3,0,1,1"), ("p0_2.tmx", "5,1,1,0")];
    let rooms = rooms.map(|(name, csv)| {
        (name, room("Solid", csv, &[]).replace("<layer", r#"<layer width="4" height="1""#))
    });
    rooms.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let pattern =
        json!({ "regexp": "p(-?\\d+)_(\\d+)\\.tmx", "multiplierX": 64, "multiplierY": 16, "offsetX": 64 });
    let (world, path) = (json!({ "patterns": [pattern] }).to_string(), folder.path().join("all.world"));
    fs::write(&path, &world).unwrap();
    let land = load_world(&path, &LevelOptions::new().scenery(true)).unwrap();
    assert_eq!((names(&land).as_str(), land.rect), ("p-1_0 p0_0 p0_2", rect(0, 0, 128, 48)));
    assert!(draw(&land.into_level(), rect(0, 0, 128, 48), (128, 48)) == rasterize(&path, &[]));

    let files = [("all.world", &*world), (rooms[2].0, &rooms[2].1)];
    assert!(open(&files, LevelOptions::new()).unwrap_err().to_string().contains("Give them as levels"));
    assert_eq!(open(&files, LevelOptions::new().levels(["p0_2.tmx"])).unwrap().rect, rect(64, 32, 64, 16));
}

#[test]
fn faults_of_a_world_are_named() {
    let sound = room("Solid", "1,0,0,0", &[]);
    let pattern = |regexp: &str| json!({ "patterns": [{ "regexp": regexp }] }).to_string();
    let named = || LevelOptions::new().levels(["a"]);
    for (world, options, expected) in [
        (listing([]), LevelOptions::new(), "the world has no maps"),
        (listing([("lost", 0, 0)]), LevelOptions::new(), "map lost: no such file"),
        (listing([("w", 0, 0)]), LevelOptions::new(), "map w: this is not a Tiled map, but a world"),
        (listing([("a", 3_000_000, 0)]), LevelOptions::new(), "the limit is 2097152"),
        (
            listing([("a", 0, 0)]),
            LevelOptions::new().levels(["b"]),
            r#"no level is called "b". The world has "a""#,
        ),
        (listing([("a", 0, 0)]), LevelOptions::new().levels([""; 0]), "levels names no level"),
        (listing([("a", 0, 0)]), LevelOptions::new().depth(1), "Tiled's have none"),
        (pattern("(a)"), named(), "it must have two groups"),
        (pattern("(a"), named(), "it can't be used"),
        (pattern("(a)()"), named(), r#"its groups find no two numbers in "a""#),
    ] {
        let error = open(&[("w", &world), ("a", &sound)], options).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let error = load_files(&[("w", &listing([("a", 0, 0)]))], &LevelOptions::new()).unwrap_err();
    assert!(error.to_string().ends_with("--world or load_world"), "{error}");
}

/// A project whose levels are copies of one, each with these fields changed.
fn ldtk_world(layout: &str, layers: &[Value], changes: impl IntoIterator<Item = Value>) -> Value {
    let mut project = project(layers);
    let copy = |change: Value| {
        let mut level = project["levels"][0].clone();
        level.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        level
    };
    (project["levels"], project["worldLayout"]) = (changes.into_iter().map(copy).collect(), layout.into());
    project
}

#[test]
fn an_ldtk_world_is_loaded_a_depth_at_a_time_and_a_line_lies_side_by_side() {
    let level =
        |(name, x, depth)| json!({ "identifier": name, "worldX": x, "worldY": -16, "worldDepth": depth });
    let levels = [("A", 0, 0), ("B", 64, 0), ("Cave", 32, -1), ("C", 256, 0)].map(level);
    let load = |layout, options| {
        open(
            &[(
                "game",
                &ldtk_world(layout, &[grid("Walls", &["a"], [1, 0, 0, 0])], levels.clone()).to_string(),
            )],
            options,
        )
    };
    let corners =
        |layout| Vec::from_iter(load(layout, LevelOptions::new()).unwrap().iter().map(|level| level.origin));
    assert_eq!(corners("Free"), [(0.0, -16.0), (64.0, -16.0), (256.0, -16.0)]);
    assert_eq!(corners("LinearHorizontal"), [(0.0, 0.0), (64.0, 0.0), (128.0, 0.0)]);
    assert_eq!(corners("LinearVertical"), [(0.0, 0.0), (0.0, 16.0), (0.0, 32.0)]);

    let top = load("GridVania", LevelOptions::new()).unwrap();
    assert_eq!(Vec::from_iter(top.iter().map(|level| level.neighbors.concat())), ["B", "A", ""]);
    assert_eq!(at(&top.world, [(8, -8), (40, -8), (72, -8)]), "#.#");
    for options in [LevelOptions::new().depth(-1), LevelOptions::new().levels(["Cave"])] {
        let cave = load("Free", options).unwrap();
        assert_eq!((names(&cave).as_str(), cave.levels["Cave"].depth), ("Cave", -1));
    }
    assert!(
        load("Free", LevelOptions::new().depth(2)).unwrap_err().to_string().ends_with("has the depths -1, 0")
    );
}

#[test]
fn a_level_alone_knows_its_neighbors_and_a_world_asks_for_its_files_in_rounds() {
    let cellar = load_level(fixture("maps/keep.ldtk"), &LevelOptions::new().level("Cellar")).unwrap();
    assert_eq!(
        (&*cellar.name, cellar.rect(), cellar.neighbors.concat()),
        ("Cellar", rect(0, 0, 64, 32), "Hall".into())
    );

    let (mut rounds, world) =
        (Vec::new(), listing([("cave.tmx", 0, 0), ("cave.json", 320, 0), ("cave.tmx", 640, 0)]));
    let read =
        async |paths: Vec<String>| {
            rounds.push(paths.join(" "));
            paths
                .iter()
                .map(|path| {
                    if path == "w" { Ok(world.clone().into()) } else { fs::read(fixture("maps").join(path)) }
                })
                .collect()
        };
    let options = LevelOptions::new();
    let context = &mut std::task::Context::from_waker(std::task::Waker::noop());
    let std::task::Poll::Ready(land) = std::pin::pin!(load_world_async("w", &options, read)).poll(context)
    else {
        panic!()
    };
    assert_eq!(names(&land.unwrap()), "cave.tmx cave.json cave.tmx/2");
    assert_eq!(rounds[..3], ["w", "cave.json cave.tmx", "cave.tsx coin.tx"]);
}

/// The files of a world of rooms of 40 x 24 cells, with a tileset of which this many tiles are marked.
fn rooms(is_ldtk: bool, count: i32, marked: u32) -> Vec<(String, String)> {
    let (ids, corner) =
        (Vec::from_iter((0..960).map(|at| at % 3)), |at: i32| (640 * (at % 20), 384 * (at / 20)));
    if is_ldtk {
        let mut walls = tiles(grid("Walls", &["a", "b"], [0; 4]), &[]);
        let tile = |at: i32| json!({ "px": [at % 40 * 16, at / 40 * 16], "src": [0, 0], "f": 0, "t": at % 7, "d": [1, at] });
        (walls["__cWid"], walls["__cHei"]) = (40.into(), 24.into());
        (walls["intGridCsv"], walls["gridTiles"]) = (json!(ids), (0..240).map(tile).collect());
        let level = |at| json!({ "identifier": format!("R{at}"), "worldX": corner(at).0, "worldY": corner(at).1, "pxWid": 640, "pxHei": 384 });
        let mut project = ldtk_world("Free", &[walls], (0..count).map(level));
        project["defs"]["tilesets"][0]["enumTags"][0]["tileIds"] = (0..marked).collect();
        return vec![("w".into(), project.to_string())];
    }
    let csv = Vec::from_iter(ids.iter().map(i32::to_string)).join(",");
    let layers = ["Walls", "Art", "Roofs"].map(|name| layer(name, "", &csv)).concat();
    let room = map(&format!(r#"<tileset firstgid="1" source="set"/>{layers}"#))
        .replace(r#"width="4" height="1""#, r#"width="40" height="24""#);
    let set = tileset(&String::from_iter((0..marked).map(|id| tile(id, SHAPE))));
    let names = Vec::from_iter((0..count).map(|at| format!("R{at}")));
    let world = listing((0..).zip(&names).map(|(at, name)| (name.as_str(), corner(at).0, corner(at).1)));
    [("w".into(), world), ("set".into(), set)]
        .into_iter()
        .chain(names.iter().map(|name| (name.clone(), room.clone())))
        .collect()
}

#[test]
fn two_hundred_rooms_cost_what_their_cells_do_whatever_their_tileset() {
    for is_ldtk in [false, true] {
        let seconds = |count, marked| {
            let files = rooms(is_ldtk, count, marked);
            let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
            let lap = |_| {
                let start = Instant::now();
                let land = open(&files, LevelOptions::new()).unwrap();
                assert_eq!(
                    (land.levels.len(), land.levels["R0"].rect()),
                    (count as usize, Rect::new(0.0, 0.0, 640.0, 384.0))
                );
                start.elapsed().as_secs_f64()
            };
            (0..3).map(lap).fold(f64::INFINITY, f64::min)
        };
        let (few, many, marked) = (seconds(20, 8), seconds(200, 8), seconds(200, 1000));
        println!("20 rooms take {few:.3} s, 200 take {many:.3} s, and with 1,000 marked tiles {marked:.3} s");
        assert!(many < 30.0 * few && marked < 8.0 * many);
    }
}

#[test]
fn all_the_rooms_share_one_budget() {
    let layers =
        format!("<objectgroup name=\"Walls{}\">{}</objectgroup>", "a".repeat(1000), "<object/>".repeat(1000));
    let world = |count| listing((0..count).map(|at| ("a", 64 * at, 0)));
    let load = |count| open(&[("w", &world(count)), ("a", &map(&layers))], LevelOptions::new().no_solids());
    assert!(load(2).is_ok() && load(200).unwrap_err().to_string().contains("past its budget of 640 MB"));
}
