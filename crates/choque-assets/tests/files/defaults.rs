//! Habits of real games in Tiled, which load right with no options.

use std::io::{Cursor, ErrorKind};

use choque::{Circle, Filter, Kind, Rect, Response, Walk};
use choque_assets::{Hitbox, Level, LevelOptions, load_level_with};
use image::{ImageFormat, Rgba, RgbaImage};

use crate::rules::{object, objects, property, solids, tile};
use crate::{at, is_solid, layer, load, load_files, load_with, map, rect, row, tileset};

#[track_caller]
fn quietly(parts: &[String]) -> String {
    let level = load(&(tileset("") + &parts.concat())).unwrap();
    assert_eq!(level.report.warnings, [""; 0]);
    row(&level)
}

fn boxes(name: &str, col: u32) -> String {
    objects(name, &[object(col, "", "")])
}

#[test]
fn ground_beside_only_platforms_is_solid_unless_it_is_a_floor() {
    let platforms = layer("Platforms", "", "1,0,0,0");
    for name in ["Terrain", "Ground"] {
        assert_eq!(quietly(&[layer(name, "", "0,0,1,1"), platforms.clone()]), "#.##");
        assert_eq!(quietly(&[layer(name, "", "1,1,1,1"), platforms.clone()]), "#...");
        assert_eq!(solids(&[tileset(""), layer(name, "", "0,0,1,1"), layer("Walls", "", "1,0,0,0")]), "#...");
    }
}

#[test]
fn art_is_not_solid_by_its_name() {
    let art = layer("Background Walls", "", "1,1,0,0") + &layer("Wall Shadows", "", "1,0,0,0");
    assert_eq!(quietly(&[art, layer("Walls", "", "0,0,1,1")]), "..##");
    let group = format!(
        r#"<group name="Walls">{}{}</group>"#,
        layer("Shadows", "", "1,0,0,0"),
        layer("A", "", "0,1,0,0")
    );
    assert_eq!(quietly(&[group, layer("Solid sky", "", "0,0,1,0")]), ".#..");
    assert_eq!(
        quietly(&[layer("Decor collision", "", "1,0,0,0"), layer("Sky", &property("solid", "1"), "0,1,0,0")]),
        "##.."
    );
}

#[test]
fn blocked_tiles_and_drawn_ground_are_solid() {
    assert_eq!(quietly(&[layer("Clouds", "", "2,2,2,2"), layer("BlockedTiles", "", "0,0,1,1")]), "..##");
    assert_eq!(quietly(&[layer("Ferns", "", "1,0,0,0"), boxes("Ground", 2), boxes("Stars", 1)]), "..#.");
    assert_eq!(
        quietly(&[objects(
            "Stuff",
            &[object(2, r#"class="Ground""#, ""), object(1, r#"class="Lever""#, "")]
        )]),
        "..#."
    );
    assert_eq!(quietly(&[boxes("Ground", 2), boxes("Walls", 0)]), "#.#.");
    assert_eq!(solids(&[boxes("Ground enemies", 2), boxes("Walls", 0)]), "#...");
}

#[test]
fn a_marked_layer_that_is_empty_loads_and_stops_any_guess() {
    assert_eq!(quietly(&[layer("Lawn", "", "2,2,2,2"), objects("Walls", &[]), boxes("Flags", 0)]), "....");
    assert_eq!(quietly(&[layer("Collision", "", "0,0,0,0")]), "....");
    assert_eq!(
        row(&load_with(&objects("Rocks", &[]), LevelOptions::new().solid(["Rocks"])).unwrap()),
        "...."
    );
}

#[test]
fn the_only_tile_layer_is_a_guess() {
    let level = load(&[tileset(""), layer("Stage", "", "0,0,1,1"), boxes("Loot", 0)].concat()).unwrap();
    assert_eq!(row(&level), "..##");
    assert!(level.report.warnings[0].ends_with(r#"solid=["Stage"] in code"#), "{}", level.report);
    let full = load(&(tileset("") + &layer("Stage", "", "1,1,1,1"))).unwrap();
    assert!(
        full.report.warnings[0].contains("it fills the map") && !full.report.warnings[0].contains("--solid")
    );
    assert!(load(&(tileset("") + &layer("Background", "", "0,0,1,1"))).is_err());
}

#[test]
fn a_solid_layer_whose_tileset_is_lost_fills_its_cells() {
    let lost = r#"<tileset firstgid="1" source="gone/marks.tsx"/>"#.to_owned();
    for hitbox in [Hitbox::Tile, Hitbox::Pixel] {
        let level = load_with(
            &(lost.clone() + &layer("Collision", "", "0,0,1,1")),
            LevelOptions::new().hitbox(hitbox),
        )
        .unwrap();
        assert!(row(&level) == "..##" && level.report.warnings[0].contains("marks.tsx"), "{}", level.report);
    }
    // The marks may be in the tileset, so there is no guess.
    assert!(
        load(&(lost + &layer("Stage", "", "0,0,1,1")))
            .unwrap_err()
            .to_string()
            .contains("marks.tsx: no such file")
    );
}

#[test]
fn semisolids_and_their_kin_are_one_way() {
    for name in ["SemiSolid", "collidesTop", "jump_through", "collideUp"] {
        let set = tileset(&(tile(0, &property("collides", "true")) + &tile(1, &property(name, "true"))));
        assert_eq!(solids(&[set, layer("Main", "", "2,0,1,1")]), "-.##", "{name}");
        assert_eq!(
            quietly(&[objects("Collision", &[object(2, "", ""), object(1, "", &property(name, "true"))])]),
            ".-#."
        );
    }
    assert_eq!(quietly(&[layer("Walls", "", "1,0,0,0"), layer("SemiSolids", "", "0,1,0,0")]), "#-..");
    let faces = property("collideUp", "true") + &property("collideDown", "true");
    assert_eq!(solids(&[tileset(&tile(0, &faces)), layer("Walls", "", "1,0,0,0")]), "#...");
}

#[test]
fn scripts_covered_ground_and_blank_properties_raise_no_doubt() {
    let strip = r#"<object x="32" width="32" height="4"/>"#.to_owned();
    for parts in [
        layer("Collision", "", "0,0,1,1")
            + &objects("Scripts", &[object(2, r#"name="hurtPlayer(3); shake(0.5)""#, "")]),
        layer("Ground", "", "0,0,1,1") + &objects("Collision", &[strip]),
        objects(
            "Stuff",
            &[object(0, "", &property("solid", "true")), object(1, "", &property("solid_for_foes", ""))],
        ),
    ] {
        let level = load(&(tileset("") + &parts)).unwrap();
        assert_eq!((level.report.warnings.len(), level.spawn), (0, None), "{parts}");
    }
}

#[test]
fn a_refusal_advises_only_what_there_is_evidence_for() {
    let refusal = |parts: &[String]| load(&(tileset("") + &parts.concat())).unwrap_err().to_string();
    let none =
        refusal(&[layer("Lawn", "", "2,2,2,2"), layer("Roof", "", "1,0,0,0"), boxes("Checkpoints", 0)]);
    assert!(none.contains("Roof") && !none.contains("--solid \""), "{none}");
    let ground = layer("Ground", "", "1,1,0,0");
    assert!(refusal(&[ground.clone(), layer("Trees", "", "0,0,4,0")]).contains(r#"solid=["Ground"]"#));
    // Trees that stand on the ground, and not above it, are seen from above.
    assert!(!refusal(&[ground, layer("Trees", "", "0,4,0,0")]).contains("--solid \""));
}

/// A layer of one see-through marker, and then its mirror image. `is_filled` takes the middle of each pixel.
fn marker(name: &str, is_filled: impl Fn(f64, f64) -> bool) -> Level {
    let pixel = |x: u32, y: u32| {
        Rgba([200, 40, 40, 90 * u8::from(is_filled(f64::from(x) + 0.5, f64::from(y) + 0.5))])
    };
    let mut picture = Cursor::new(Vec::new());
    RgbaImage::from_fn(16, 16, pixel).write_to(&mut picture, ImageFormat::Png).unwrap();
    let text = map(&(tileset("") + &layer(name, "", "1,2147483649,0,0")));
    let read =
        |path: &str| Ok(if path == "map" { text.clone().into_bytes() } else { picture.get_ref().clone() });
    load_level_with("map", &LevelOptions::new(), read).unwrap()
}

fn corners(level: &Level) -> Vec<(i32, i32)> {
    let pieces = level.world.pieces(level.world.bodies().next().unwrap(), rect(0, 0, 16, 16)).unwrap();
    let mut corners =
        Vec::from_iter(pieces.iter().flat_map(|piece| piece.points()).map(|&(x, y)| (x as i32, y as i32)));
    corners.sort();
    corners
}

#[test]
fn a_marker_has_the_shape_of_its_picture() {
    let shape = |is_filled: fn(f64, f64) -> bool| corners(&marker("Collision", is_filled));
    assert_eq!(shape(|_, y| y > 8.0), [(0, 8), (0, 16), (16, 8), (16, 16)]);
    assert_eq!(shape(|_, y| y < 3.0), [(0, 0), (0, 3), (16, 0), (16, 3)]);
    assert_eq!(shape(|x, _| x > 11.0), [(11, 0), (11, 16), (16, 0), (16, 16)]);
    for ramp in [shape(|x, y| x + y >= 16.0), shape(|x, y| x + y > 16.0)] {
        assert_eq!(ramp, [(0, 16), (16, 0), (16, 16)]);
    }
    assert_eq!(shape(|x, y| x / 2.0 + y >= 16.0), [(0, 16), (16, 8), (16, 16)]);
    assert_eq!(shape(|x, y| x / 2.0 + y >= 8.0), [(0, 8), (0, 16), (16, 0), (16, 16)]);
    assert_eq!(shape(|x, y| x + y / 2.0 <= 8.0), [(0, 0), (0, 16), (8, 0)]);
    assert_eq!(
        at(&marker("Collision", |x, y| x + y >= 16.0).world, [(2, 8), (14, 8), (18, 8), (30, 8)]),
        ".##."
    );
}

#[test]
fn an_icon_an_outline_or_a_tile_of_art_fills_its_cell() {
    let whole = [(0, 0), (0, 16), (16, 0), (16, 16)];
    let from_middle = |x: f64, y: f64| ((x - 8.0).abs(), (y - 8.0).abs());
    let pictures: [&dyn Fn((f64, f64)) -> bool; 4] = [
        &|(x, y)| x.min(y) < 1.0 && x.max(y) < 6.0,
        &|(x, y)| x.max(y) > 7.0,
        &|(x, y)| x + y < 15.0,
        &|_| false,
    ];
    for is_filled in pictures {
        assert_eq!(corners(&marker("Collision", |x, y| is_filled(from_middle(x, y)))), whole);
    }
    assert_eq!(corners(&marker("Collision", |x, y| x < 8.0 || y > 8.0)), whole);
    assert_eq!(corners(&marker("Walls", |_, y| y > 8.0)), whole);
    let text = map(&(tileset("") + &layer("Collision", "", "1,0,0,0")));
    let read = |path: &str| {
        if path == "map" { Ok(text.clone().into_bytes()) } else { Err(ErrorKind::NotFound.into()) }
    };
    assert_eq!(corners(&load_level_with("map", &LevelOptions::new(), read).unwrap()), whole);
}

#[test]
fn a_circle_is_round() {
    let circle = r#"<object x="100" y="100" width="200" height="200"><ellipse/></object>"#.to_owned();
    let mut world = load(&objects("Collision", &[circle])).unwrap().world;
    let ball = world.add_actor(Circle::new(201.0, 0.0, 4.0).unwrap()).unwrap();
    let (across, _) = world.move_with(ball, (0, 120), Response::Bounce).unwrap().deflect((0, 1));
    assert!((across - 0.02).abs() < 0.01, "{across}");
}

#[test]
fn set_tile_knows_flips() {
    let slope = r#"<objectgroup><object><polygon points="0,16 16,0 16,16"/></object></objectgroup>"#;
    let described =
        [tile(1, slope), tile(2, &property("solid", "false")), tile(3, &property("oneway", "true"))];
    for used in ["1,2,1,1", "1,1,1,1"] {
        let mut level = load(&(tileset(&described.concat()) + &layer("Solid", "", used))).unwrap();
        let body = level.layers["Solid"].body.unwrap();
        for (col, id) in (0..).zip([2 | 1 << 31, 3 | 1 << 30, 4 | 1 << 31, 2 | 7 << 29]) {
            level.world.set_tile(body, col, 0, id).unwrap();
        }
        assert_eq!(at(&level.world, [(2, 8), (14, 8), (24, 8), (40, 8), (50, 8), (62, 8)]), "#..-#.");
    }
}

#[test]
fn a_sensor_that_is_one_way_too_has_a_top() {
    let rung = |y: i32| format!(r#"<object class="ladder" x="32" y="{y}" width="16" height="16"/>"#);
    let parts = [
        tileset(r#"<tile id="1" class="ladder"/>"#),
        layer("Solid", "", "2,0,2,0,2,0,1,1").replace("<layer", r#"<layer width="2" height="4""#),
        objects("Things", &[rung(16), rung(0)]),
    ];
    let options = LevelOptions::new().sensors(["ladder"]).one_way(["ladder"]);
    let mut world = load_files(&[("map", &map(&parts.concat()))], &options).unwrap().world;
    assert_eq!(at(&world, [(8, 8), (8, 24), (8, 40), (8, 56), (40, 8), (40, 24)]), "-..#-.");
    let hero = world.add_actor(Rect::new(2, -30, 12, 12)).unwrap();
    assert_eq!(world.walk(hero, (0, 99), Walk::new()).unwrap().rect().y, -12.0);
    assert_eq!(world.walk(hero, (0, 99), Walk::new().drop_through(true)).unwrap().rect().y, 36.0);
    assert_eq!(world.overlapping(hero, Filter::new().kinds(&[Kind::Sensor])).unwrap().len(), 1);
}

#[test]
fn a_polygon_that_overshoots_its_start_is_filled() {
    let polygon = r#"<object><polygon points="0,0 200,0 200,200 0,200 2,-2"/></object>"#.to_owned();
    let level = load(&objects("Collision", &[polygon])).unwrap();
    assert!(is_solid(&level, 100.0, 100.0) && level.report.warnings.is_empty());
}
