//! Where things end up. Flips are checked against Tiled's own renderer in `drawing`.

use std::collections::BTreeMap;

use choque_assets::{Hitbox, Level, LevelOptions, Property};

use crate::{is_solid, layer, load, load_files, map, rect, saved, tileset};

fn solid_object(object: &str) -> Level {
    load(&format!(r#"{}<objectgroup name="Solid">{object}</objectgroup>"#, tileset(""))).unwrap()
}

fn corners(level: &Level) -> Vec<usize> {
    let pieces = level.world.pieces(level.objects[0].body.unwrap(), rect(-999, -999, 2000, 2000)).unwrap();
    pieces.iter().map(|piece| piece.points().len()).collect()
}

#[test]
fn a_quarter_turn_keeps_a_rectangle_exact() {
    let level = solid_object(r#"<object x="10.5" y="20" width="30" height="4" rotation="90"/>"#);
    assert_eq!(level.objects[0].rect, (6.5, 20.0, 4.0, 30.0).into());
    assert_eq!(level.world.rect(level.objects[0].body.unwrap()).unwrap(), level.objects[0].rect);
}

#[test]
fn objects_turn_clockwise_about_their_position() {
    let level = solid_object(r#"<object x="100" y="100" width="40" height="4" rotation="45"/>"#);
    assert!(
        is_solid(&level, 120.0, 122.0) && !is_solid(&level, 120.0, 102.0) && !is_solid(&level, 120.0, 118.0)
    );
}

#[test]
fn an_ellipse_has_sixteen_sides_and_circles_and_capsules_are_round() {
    for (figure, w, h) in [("ellipse", 80, 20), ("capsule", 80, 20), ("capsule", 20, 80), ("ellipse", 20, 20)]
    {
        let level = solid_object(&format!(r#"<object width="{w}" height="{h}"><{figure}/></object>"#));
        let body = level.objects[0].body.unwrap();
        let shape = level.world.shape(body).unwrap();
        let radius =
            shape.to_capsule().map(|capsule| capsule.r()).or(shape.to_circle().map(|circle| circle.r()));
        assert!(radius.map_or(corners(&level) == [16], |radius| radius == 10.0), "{figure}");
        assert_eq!(radius.is_none(), (figure, w) == ("ellipse", 80));
        assert_eq!(level.world.rect(body).unwrap(), rect(0, 0, w, h));
        assert!(!is_solid(&level, 1.0, 1.0));
        assert_eq!(is_solid(&level, 12.0, 1.0), radius.is_some());
    }
}

#[test]
fn a_round_shape_turns_and_is_a_polygon_once_it_is_squashed() {
    let level = solid_object(r#"<object width="80" height="20" rotation="90"><capsule/></object>"#);
    let capsule = level.world.shape(level.objects[0].body.unwrap()).unwrap().to_capsule().unwrap();
    assert_eq!((capsule.a().0, capsule.b().0, (capsule.a().1 - capsule.b().1).abs()), (-10.0, -10.0, 60.0));
    let set = tileset(
        r#"<tile id="0"><objectgroup><object width="16" height="8"><capsule/></object></objectgroup></tile>"#,
    );
    let level =
        load(&(set + r#"<objectgroup><object gid="1" y="16" width="64" height="16"/></objectgroup>"#))
            .unwrap();
    assert_eq!(
        (corners(&level), level.world.rect(level.objects[0].body.unwrap())),
        (vec![16], Ok(rect(0, 0, 64, 8)))
    );
}

#[test]
fn a_polyline_is_its_segments_and_has_no_inside() {
    let level = solid_object(r#"<object><polyline points="0,0 0,20 0,20 20,20 20,0"/></object>"#);
    assert_eq!(corners(&level), [2, 2, 2]);
    assert!(!is_solid(&level, 10.0, 10.0));
}

#[test]
fn a_polygon_that_crosses_itself_is_filled() {
    let level = solid_object(r#"<object id="7"><polygon points="0,0 20,20 20,0 0,20"/></object>"#);
    assert_eq!((corners(&level), level.report.warnings.len()), (vec![3, 3], 0));
}

#[test]
fn a_polygon_that_is_past_repair_keeps_its_edges_and_is_reported() {
    let mut rng = fastrand::Rng::with_seed(1);
    let points = String::from_iter((0..1500).map(|_| format!("{},{} ", rng.u16(..900), rng.u16(..900))));
    let level = solid_object(&format!(r#"<object id="7"><polygon points="{points}"/></object>"#));
    assert_eq!(corners(&level), [2; 1500]);
    assert!(
        level.report.warnings[0].starts_with(r#"layer "Solid": object 7: only the polygon's edges are used"#)
    );
}

#[test]
fn a_tile_object_is_reported_by_its_top_left_and_inherits_from_template_and_tile() {
    let level = saved("cave.tmx", &LevelOptions::new());
    let coin = &level.objects[2];
    assert_eq!((coin.id, &*coin.name, &*coin.class, &*coin.layer), (3, "Coin", "treasure", "Things"));
    assert_eq!(coin.rect, rect(208, 32, 16, 16));
    assert_eq!(coin.properties, BTreeMap::from([("worth".to_owned(), Property::Int(5))]));
    assert_eq!((level.spawn, level.objects[0].body), (Some(rect(72, 120, 0, 0)), None));
}

#[test]
fn hitbox_picks_the_shape_of_a_tile_that_has_none() {
    // The tree is a triangle from (8, 3) down to (3, 12) and (13, 12), on a trunk.
    let probes = |hitbox| {
        let level = saved("cave.tmx", &LevelOptions::new().solid(["tree"]).hitbox(hitbox));
        [(1.0, 1.0), (3.5, 3.5), (8.0, 8.0)].map(|(x, y)| is_solid(&level, 32.0 + x, 128.0 + y))
    };
    assert_eq!(probes(Hitbox::Tile), [true, true, true]);
    assert_eq!(probes(Hitbox::Tight), [false, true, true]);
    assert_eq!(probes(Hitbox::Pixel), [false, false, true]);
}

#[test]
fn a_tile_with_no_opaque_pixel_keeps_its_whole_box() {
    let set = r#"<tileset><tile id="0" x="0" y="14" width="4" height="8"><image source="tall.png"/></tile></tileset>"#;
    let text = map(&format!("{set}{}", layer("Collisions", "", "1,0,0,0")));
    for hitbox in [Hitbox::Tight, Hitbox::Pixel] {
        let level = load_files(&[("map.tmx", &text)], &LevelOptions::new().hitbox(hitbox)).unwrap();
        assert_eq!(
            [(0.0, 8.0), (3.5, 15.5), (4.0, 8.0)].map(|(x, y)| is_solid(&level, x, y)),
            [true, true, false]
        );
    }
}

#[test]
fn negative_chunks_and_the_offsets_of_layers_and_groups_apply() {
    let mut level = saved("endless.tmx", &LevelOptions::new().bounds(true));
    assert_eq!((level.origin, level.size), ((-30.0, -27.0), (128.0, 64.0)));
    assert!(
        is_solid(&level, -30.0, -27.0) && !is_solid(&level, -14.0, -27.0) && is_solid(&level, 97.5, 36.5)
    );
    let actor = level.world.add_actor(rect(-20, 20, 4, 4)).unwrap();
    assert_eq!(level.world.move_by(actor, (-99.0, 0.0)).unwrap().rect().x, -30.0);
}

#[test]
fn a_tile_may_be_part_of_a_picture_and_be_fitted_to_the_grid() {
    let tight = |attributes: &str| {
        let tile = r#"<tile id="0" x="6" y="14" width="4" height="8"><image source="tall.png"/></tile>"#;
        let set = format!(r#"<tileset firstgid="1" {attributes}>{tile}</tileset>"#);
        let text = map(&(set + &layer("Solid", "", "0,1,0,0")));
        let level = load_files(&[("map.tmx", &text)], &LevelOptions::new().hitbox(Hitbox::Tight)).unwrap();
        let solid: Vec<_> = (0..64 * 16)
            .map(|at| (at % 64, at / 64))
            .filter(|&(x, y)| is_solid(&level, x.into(), y.into()))
            .collect();
        (solid[0], solid[solid.len() - 1])
    };
    assert_eq!(tight(""), ((16, 8), (19, 15)));
    assert_eq!(tight(r#"tilerendersize="grid""#), ((16, 0), (31, 15)));
    assert_eq!(tight(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#), ((20, 0), (27, 15)));
}

#[test]
fn two_chunks_far_apart_load_and_draw() {
    let chunk = |at: i32| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#);
    let text = map(&(tileset("") + &layer("Solid", "", &(chunk(-130_000) + &chunk(130_000)))));
    let text = text.replace("<map", r#"<map infinite="1""#);
    let level = load_files(&[("map.tmx", &text)], &LevelOptions::new().scenery(true)).unwrap();
    assert!(is_solid(&level, -2_080_000.0, -2_080_000.0) && is_solid(&level, 2_080_015.0, 2_080_015.0));
    let mut pixel = [0; 4];
    level.scenery.unwrap().draw(rect(2_080_000, 2_080_000, 1, 1), &mut pixel, (1, 1));
    assert_eq!(pixel, [104, 78, 60, 255]);
}
