//! `choque hitbox` on sheets.

use std::fs;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{choque, drawn, failure, stdout};

/// `sheet.png` has 3 by 2 frames of 16 px. In each, a box at (4, 2) is 1 px wider than in the one before.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let is_solid =
        |x: u32, y: u32| (4..6 + x / 16 + y / 16 * 3).contains(&(x % 16)) && (2..12).contains(&(y % 16));
    let sheet = RgbaImage::from_fn(48, 32, |x, y| Rgba([9, 9, 9, if is_solid(x, y) { 255 } else { 0 }]));
    sheet.save(folder.path().join("sheet.png")).unwrap();
    let frame =
        |x| format!(r#"<SubTexture name="go{}{x}" x="{x}" y="0" width="16" height="16"/>"#, '\u{202e}');
    let atlas = format!(r#"<TextureAtlas imagePath="lost.png">{}{}</TextureAtlas>"#, frame(0), frame(16));
    fs::write(folder.path().join("sheet.xml"), atlas).unwrap();
    folder
}

fn stderr(folder: &TempDir, args: &str) -> String {
    String::from_utf8(choque("pictures", args).current_dir(folder).output().unwrap().stderr).unwrap()
}

#[test]
fn a_picture_with_empty_lanes_gets_a_hint_and_a_single_sprite_none() {
    let folder = folder();
    assert_eq!(
        stderr(&folder, "hitbox sheet.png"),
        "sheet.png: warning: this looks like a sheet of frames; try --frame 16x16, or frame=(16, 16) in code\n"
    );
    assert_eq!(stderr(&folder, "hitbox sheet.png --frame 16x16"), "");
    for sprite in
        fs::read_dir("../choque-orc/art").unwrap().map(|entry| entry.unwrap().path().canonicalize().unwrap())
    {
        let output = choque("pictures", "hitbox").arg(&sprite).output().unwrap();
        assert!(!String::from_utf8(output.stderr).unwrap().contains("--frame"), "{sprite:?}");
    }
}

#[test]
fn a_grid_gives_a_box_for_each_frame_or_both_sizes() {
    let folder = folder();
    let report: Value = serde_json::from_str(&stdout(
        choque("pictures", "hitbox sheet.png --frame 16x16 --json").current_dir(&folder),
    ))
    .unwrap();
    assert_eq!(report["pictures"][0]["frame_boxes"], (2..8).map(|w| json!([4, 2, w, 10])).collect::<Value>());
    assert_eq!(
        failure(choque("pictures", "hitbox sheet.png --frame 20x16").current_dir(&folder)),
        "choque: sheet.png: frames of 20 x 16 px don't fit the picture's 48 x 32\n"
    );
}

#[test]
fn an_atlas_prints_its_animations_and_frames_escaped_and_warns_of_a_missing_picture() {
    let folder = folder();
    assert_eq!(
        stdout(choque("pictures", "hitbox sheet.xml --each").current_dir(&folder)).replace("\\u{202e}", "_"),
        "sheet.xml (16 x 16, 2 frames): x=4 y=2 w=3 h=10\n  go_: x=4 y=2 w=3 h=10\n  \
         frame go_0: x=4 y=2 w=2 h=10\n  frame go_16: x=4 y=2 w=3 h=10\n"
    );
    assert!(stderr(&folder, "hitbox sheet.xml").contains("warning: the picture \"lost.png\" is missing"));
    assert!(stderr(&folder, "hitbox sheet.xml --show sheet.png").contains("is an input"));
}

#[test]
fn show_draws_a_pair_of_panels_for_each_frame() {
    let (folder, mut command) = (folder(), choque("pictures", "hitbox sheet.png --frame 16 --show"));
    command.current_dir(&folder);
    assert_eq!(drawn(command).dimensions(), (16 + 2 * 336, 16 + 6 * 336));
}
