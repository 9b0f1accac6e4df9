//! `choque check`, `render` and `hitbox`, run as a user runs them.

mod sheets;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use image::RgbaImage;
use serde_json::{Value, json};

fn fixtures(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../choque-assets/tests").join(folder)
}

fn choque(folder: &str, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_choque"));
    command.args(args.split_whitespace()).current_dir(fixtures(folder));
    command
}

fn stdout(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

/// The picture that a command writes to the path that follows it.
fn drawn(mut command: Command) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    stdout(command.arg(folder.path().join("out.png")));
    image::open(folder.path().join("out.png")).unwrap().into_rgba8()
}

fn manual(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name)
}

#[test]
fn the_manual_s_sessions_are_what_the_program_prints() {
    let page = fs::read_to_string(manual("levels.md")).unwrap().replace("\r\n", "\n");
    let sessions: Vec<_> =
        page.split("\n$ choque ").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(sessions.len() >= 2);
    for (args, expected) in sessions.iter().map(|session| session.split_once('\n').unwrap()) {
        let output = choque("maps", args).output().unwrap();
        assert_eq!(
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap().trim(),
            expected.trim()
        );
    }
}

#[test]
fn check_as_json() {
    let report: Value =
        serde_json::from_str(&stdout(&mut choque("maps", "check cave.json --solid Exit --json"))).unwrap();
    let finding = |layer, rule, one_way, tiles, objects| json!({ "layer": layer, "rule": rule, "one_way": one_way, "tiles": tiles, "objects": objects });
    let expected = json!({
        "map": "cave.json", "size": [320.0, 160.0], "origin": [0.0, 0.0], "tile_size": [16.0, 16.0],
        "findings": [
            finding("Ground", "tile property \"oneWay\"", true, 6, 0),
            finding("Things", "object name \"Exit\"", false, 0, 1),
        ],
        "solids": 2, "sensors": 2, "spawn": [72.0, 120.0, 0.0, 0.0], "warnings": [],
    });
    assert_eq!(report, expected);
}

#[test]
fn render_marks_solids_one_way_faces_sensors_and_the_spawn() {
    let picture = drawn(choque("maps", "render cave.tmx -o"));
    let colour = |x, y| picture[(x, y)].0;
    assert_eq!(picture.dimensions(), (320, 160));
    assert_eq!(
        [colour(100, 144), colour(120, 80), colour(208, 40), colour(75, 120)].map(|[r, g, b, _]| [r, g, b]),
        [[255, 32, 64], [255, 224, 0], [0, 144, 255], [32, 255, 64]]
    );
    assert_eq!([colour(100, 40), colour(40, 138)], [[0x1e, 0x22, 0x30, 255], [40, 130, 70, 255]]);
    // Neither the seams between tiles nor those between strips of the picture are outlined.
    assert_eq!([colour(96, 145), colour(8, 63), colour(8, 64)], [colour(104, 145); 3]);

    let path = manual("images/cave.png");
    if std::env::var_os("CHOQUE_REDRAW").is_some() {
        picture.save(&path).unwrap();
    }
    assert!(
        image::open(path).unwrap().into_rgba8() == picture,
        "set CHOQUE_REDRAW=1 to redraw the manual's picture"
    );
}

#[test]
fn a_whole_world_is_checked_drawn_and_played() {
    let report: Value =
        serde_json::from_str(&stdout(&mut choque("maps", "check keep.ldtk --world --json"))).unwrap();
    let lines = stdout(&mut choque("maps", "check keep.ldtk --world"));
    assert!(lines.contains("\nlevel \"Cellar\": 64 x 32 px from 320, 0, beside \"Hall\"\n"), "{lines}");
    assert!(lines.contains("\nleft out: \"Player\", \"Crate\", \"Leafy\", \"plank\"\n"), "{lines}");
    let cellar = json!({ "name": "Cellar", "rect": [320.0, 0.0, 64.0, 32.0], "neighbors": ["Hall"] });
    assert_eq!((&report["size"], &report["places"][1]), (&json!([384.0, 128.0]), &cellar));
    let (whole, alone) = (
        drawn(choque("maps", "render keep.ldtk --world -o")),
        drawn(choque("maps", "render keep.ldtk --level Cellar -o")),
    );
    assert!(alone.enumerate_pixels().all(|(x, y, pixel)| pixel[0] < 200 || *pixel == whole[(320 + x, y)]));
    assert_eq!(drawn(choque("maps", "render keep.ldtk --world --level Cellar -o")), alone);
    let trace = stdout(&mut choque(
        "maps",
        "play caves.world --world --hitbox tile --ghost --keys R1 --frames 200 --trace",
    ));
    assert!(trace.lines().last().unwrap().contains(r#""x":456,"#), "{trace}");
    assert!(failure(&mut choque("maps", "check caves.world")).contains("--world"));
    assert!(failure(&mut choque("maps", "check keep.ldtk --level Hall --level Cellar")).contains("--world"));
    assert!(
        failure(&mut choque("maps", "check keep.ldtk --world --depth -1"))
            .contains("no level is at depth -1")
    );
}

#[test]
fn an_isometric_map_is_drawn_and_played() {
    let picture = drawn(choque("maps", "render court.tmx -o"));
    // The top corner of the wall around the court, and the nothing beside it.
    assert_eq!(
        (picture.dimensions(), picture[(128, 0)].0, picture[(120, 0)].0),
        ((256, 128), [255, 32, 64, 255], [40, 40, 48, 255])
    );
    let trace = stdout(&mut choque("maps", "play court.tmx --frames 60 --trace"));
    assert!(trace.lines().last().unwrap().contains(r#""hits":["Walls"]"#), "{trace}");
}

#[test]
fn a_refused_render_leaves_the_old_picture() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    fs::write(&out, "old").unwrap();
    assert_eq!(failure(choque("maps", "render lost.tmx -o").arg(&out)), "choque: lost.tmx: no such file\n");
    assert_eq!(fs::read_to_string(&out).unwrap(), "old");
    assert!(
        failure(choque("maps", "render cave.tmx -o").arg(out.with_extension("jpg")))
            .contains("must end in .png")
    );
}

#[test]
fn no_file_of_the_level_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["cave.tmx", "cave.tsx", "coin.tx", "cave.png", "tall.png"];
    for name in names {
        fs::copy(fixtures("maps").join(name), folder.path().join(name)).unwrap();
    }
    let refusal = |args| failure(choque("maps", args).current_dir(folder.path()));
    assert!(refusal("render cave.tmx -o ./cave.png").contains("is an input"));
    assert!(refusal("play cave.tmx --frames 1 --gif cave.tmx").contains("must end in .gif"));

    // The tileset names its picture in other letters, and as a GIF.
    let tileset = fs::read_to_string(folder.path().join("cave.tsx")).unwrap();
    fs::write(folder.path().join("cave.tsx"), tileset.replace("cave.png", "Cave.GIF")).unwrap();
    fs::rename(folder.path().join("cave.png"), folder.path().join("cave.gif")).unwrap();
    assert!(refusal("play cave.tmx --frames 1 --gif cave.gif").contains("is an input"));
    assert!(
        fs::read(folder.path().join("cave.gif")).unwrap() == fs::read(fixtures("maps/cave.png")).unwrap()
    );
}

#[test]
fn hitbox_prints_each_box_and_the_box_around_all() {
    assert_eq!(
        stdout(&mut choque("pictures", "hitbox walk.gif rgba.png --threshold 1")),
        "walk.gif (24 x 20, 3 frames): x=5 y=3 w=12 h=14\nrgba.png (24 x 20): x=5 y=1 w=18 h=16\nall: x=5 y=1 w=18 h=16\n"
    );
    let report: Value =
        serde_json::from_str(&stdout(&mut choque("pictures", "hitbox white.jpg --json --tolerance 255")))
            .unwrap();
    assert_eq!(
        report,
        json!({ "pictures": [{ "file": "white.jpg", "size": [24, 20], "frames": 1, "box": null, "frame_boxes": [null], "animations": {} }], "box": null })
    );
}

#[test]
fn hitbox_takes_a_background_in_each_spelling() {
    let error = failure(&mut choque("pictures", "hitbox grey.png landscape.png"));
    assert!(error.starts_with("choque: landscape.png: ") && error.contains("--background"), "{error}");
    let with = |colour: &str| choque("pictures", &format!("hitbox landscape.png --background {colour}"));
    for white in ["White", "#FFffFF", "ffffff", "255,255,255"] {
        assert!(stdout(&mut with(white)).ends_with("x=0 y=3 w=24 h=17\n"), "{white}");
    }
    assert!(stdout(&mut with("none")).ends_with("x=0 y=0 w=24 h=20\n"));
    for wrong in ["256,0,0", "1,2", "#fff", "+fffff", "mauve"] {
        assert!(failure(&mut with(wrong)).contains("give R,G,B"), "{wrong}");
    }
}

#[test]
fn show_draws_the_sprite_beside_its_mask_with_both_boxes() {
    let picture = drawn(choque("pictures", "hitbox palette.png --show"));
    // Two panels, each 13 times the sprite's size, in margins of 16 px.
    assert_eq!(picture.dimensions(), (3 * 16 + 2 * 13 * 24, 2 * 16 + 13 * 20));
    let at = |x: u32| picture[(x, 16 + 13 * 5)].0;
    assert_eq!(
        [15, 15 + 13 * 5, 16 + 13 * 5, 32 + 13 * 29].map(at),
        [[0, 144, 255, 255], [0, 208, 64, 255], [30, 120, 50, 255], [255, 32, 64, 255]]
    );
}

#[test]
fn show_never_overwrites_a_sprite_it_was_given() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixtures("pictures/rgba.png"), folder.path().join("orc.png")).unwrap();
    assert!(
        failure(choque("pictures", "hitbox orc.png --show ./orc.png").current_dir(&folder))
            .contains("is an input")
    );
    assert_eq!(
        fs::read(folder.path().join("orc.png")).unwrap(),
        fs::read(fixtures("pictures/rgba.png")).unwrap()
    );
}
