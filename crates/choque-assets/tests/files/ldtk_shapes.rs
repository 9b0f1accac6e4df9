//! Where LDtk's tiles and values collide.

use choque::{Filter, Kind, Mask, Rect, Walk};
use choque_assets::{Level, LevelOptions};
use serde_json::{Value, json};

use crate::drawing::draw;
use crate::ldtk::{grid, layer, open, project, read, tiles};
use crate::{at, rect, saved};

/// A level of 6 x 6 cells.
fn room(mut layers: Vec<Value>) -> Value {
    layers.iter_mut().for_each(|layer| (layer["__cWid"], layer["__cHei"]) = (6.into(), 6.into()));
    let mut project = project(&layers);
    (project["levels"][0]["pxWid"], project["levels"][0]["pxHei"]) = (96.into(), 96.into());
    project
}

/// Each row has a digit for each cell: 1 is a wall, and 2 a slope.
fn hills(rows: &[&str]) -> Level {
    let digits = format!("{:0<36}", String::from_iter(rows.iter().map(|row| format!("{row:0<6}"))));
    let mut layer = grid("Collisions", &["wall", "slope"], [0; 4]);
    layer["intGridCsv"] = digits.chars().map(|digit| digit.to_digit(10)).collect();
    open(&room(vec![layer]), LevelOptions::new()).unwrap()
}

#[test]
fn a_tile_collides_where_it_is_drawn() {
    for (side, pivot, x, flips, expected) in [
        (32, 0.5, 32, 0, [24, 24, 32, 32]),
        (32, 0.0, 32, 1, [16, 32, 32, 32]),
        (32, 0.0, 32, 2, [32, 16, 32, 32]),
        (8, 1.0, 32, 0, [40, 40, 8, 8]),
        (16, 0.0, 39, 0, [39, 32, 16, 16]),
    ] {
        let tile = json!({ "px": [x, 32], "src": [0, 0], "f": flips, "t": 0 });
        let more =
            json!({ "__tilesetDefUid": 9, "tilePivotX": pivot, "tilePivotY": pivot, "gridTiles": [tile] });
        let mut project = room(vec![layer("Tiles", "Solid", more)]);
        let set = &mut project["defs"]["tilesets"][0];
        (set["tileGridSize"], set["relPath"]) = (side.into(), "cave.png".into());
        let level = open(&project, LevelOptions::new().scenery(true)).unwrap();
        let solid = level.world.grid(rect(0, 0, 96, 96), (1, 1), None, Filter::new()).unwrap();
        let bounds = |is_set: &dyn Fn(u32, u32) -> bool| Mask::from_fn(96, 96, is_set).unwrap().bounds();
        assert_eq!(bounds(&|x, y| solid[y as usize][x as usize]), Some(Rect::from(expected)));
        // The picture is too small for the larger tiles.
        if side <= 16 {
            let picture = draw(&level, rect(0, 0, 96, 96), (96, 96));
            assert_eq!(bounds(&|x, y| picture[(x, y)][3] > 0), Some(Rect::from(expected)));
        }
        assert_eq!(level.layers["Solid"].ids.as_ref().unwrap().get(2, 2).map(|id| id & 0xff), Some(1));
    }
}

#[test]
fn a_deleted_tileset_stops_nothing() {
    let deleted = |name| {
        layer("Tiles", name, json!({ "gridTiles": [{ "px": [16, 0], "src": [-1, -1], "f": 0, "t": 0 }] }))
    };
    assert_eq!(
        read(&[deleted("Vines"), grid("Collisions", &["wall"], [1, 0, 0, 0])]),
        ("#...".into(), String::new())
    );
    let (row, warning) = read(&[deleted("Walls")]);
    assert!(row == ".#.." && warning.contains("its tileset was deleted"), "{row} {warning}");
}

#[test]
fn a_run_of_slopes_rises_toward_the_solid_beside_it() {
    let mut level = hills(&["021220", "111111"]);
    assert_eq!(at(&level.world, [(18, 4), (30, 12), (50, 4), (62, 4), (66, 12), (78, 12)]), ".##.#.");
    assert_eq!(level.report.warnings, [""; 0]);
    let hero = level.world.add_actor(rect(2, 8, 8, 8)).unwrap();
    let steps = [(); 41].map(|()| level.world.walk(hero, (2, 1), Walk::new()).unwrap());
    assert!(steps.iter().all(|step| step.on_floor()) && steps[40].rect() == rect(84, 8, 8, 8));
}

#[test]
fn a_slope_under_a_ceiling_hangs_and_one_between_walls_is_in_doubt() {
    assert_eq!(at(&hills(&["111111", "122021"]).world, [(18, 28), (46, 28), (66, 28), (78, 28)]), "#..#");
    for rows in [["121"], ["020"]] {
        let level = hills(&rows);
        assert_eq!(at(&level.world, [(17, 1), (30, 1)]), "##");
        assert!(level.report.warnings[0].contains(r#"--exclude "slope""#));
    }
}

#[test]
fn a_platform_is_not_one_way_in_silence() {
    let layers = [grid("Collision", &["Clay", "Steel_platform"], [2, 1, 0, 0])];
    let (row, warning) = read(&layers);
    assert!(row == "-#.." && warning.contains(r#"--one-way "Steel_platform""#), "{warning}");
    for (options, expected) in [
        (LevelOptions::new().one_way(["Steel_platform"]), "-#.."),
        (LevelOptions::new().solid(["Collision", "Steel_platform"]), "##.."),
    ] {
        let level = open(&project(&layers), options).unwrap();
        assert_eq!((crate::row(&level).as_str(), level.report.warnings.len()), (expected, 0));
    }
    let (row, warning) =
        read(&[grid("Main", &["Wall"], [0, 0, 1, 1]), grid("Trim", &["Vine", "Platform"], [2, 1, 0, 0])]);
    assert!(row == "-.##" && warning.contains(r#""Platform": one-way"#), "{warning}");
}

#[test]
fn a_ladder_may_have_a_top_to_stand_on() {
    let mut world = saved("keep.ldtk", &LevelOptions::new().one_way(["ladder"])).world;
    let hero = world.add_actor(rect(98, 0, 12, 22)).unwrap();
    let top = world.walk(hero, (0, 200), Walk::new()).unwrap();
    assert!(top.on_floor() && top.rect().bottom() == 48.0);
    world.walk(hero, (0, 20), Walk::new().drop_through(true)).unwrap();
    assert_eq!(world.overlapping(hero, Filter::new().kinds(&[Kind::Sensor])).unwrap().len(), 1);
    assert!(world.walk(hero, (0, 20), Walk::new()).unwrap().hits().is_empty());
}

/// Every number in `value`, changed.
fn each_number(value: &mut Value, change: &mut dyn FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_number(item, change)),
        Value::Object(members) => members.values_mut().for_each(|member| each_number(member, change)),
        Value::Number(_) => change(value),
        _ => {}
    }
}

#[test]
fn a_whole_number_may_have_a_point_and_no_error_names_a_type_of_rusts() {
    let sound = project(&[tiles(grid("Walls", &["a"], [1, 0, 1, 0]), &[(1, 1)])]);
    let (mut pointed, mut count) = (sound.clone(), 0);
    each_number(&mut pointed, &mut |number| (*number, count) = (json!(number.as_f64()), count + 1));
    let checksum = |project| open(project, LevelOptions::new()).unwrap().world.checksum();
    assert!(pointed.to_string().contains("16.0") && checksum(&pointed) == checksum(&sound));

    let mut errors = 0;
    for (target, wrong) in
        (0..count).flat_map(|at| [json!("big"), json!(-1.5), json!({})].map(|wrong| (at, wrong)))
    {
        let (mut broken, mut seen) = (sound.clone(), 0..);
        each_number(&mut broken, &mut |number| {
            *number = if seen.next() == Some(target) { wrong.clone() } else { number.clone() }
        });
        let Err(error) = open(&broken, LevelOptions::new()) else { continue };
        let is_rusts =
            |word: &&str| ["u8", "u16", "u32", "usize", "i32", "i64", "f32", "f64", "struct"].contains(word);
        assert_eq!(error.to_string().split(' ').find(is_rusts), None, "{error}");
        errors += 1;
    }
    assert!(errors > 60, "{errors}");
}
