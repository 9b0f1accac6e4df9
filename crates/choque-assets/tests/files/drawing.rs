//! Scenery and shapes, beside what Tiled's own `tmxrasterizer` draws.

use std::path::Path;
use std::process::Command;

use choque::Rect;
use choque_assets::{Hitbox, Level, LevelOptions};
use image::RgbaImage;

use crate::{fixture, is_solid, rect, saved};

pub(crate) fn rasterize(map: &Path, flags: &[&str]) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("map.png");
    let mut command = Command::new("tmxrasterizer");
    command.env("QT_QPA_PLATFORM", "offscreen").arg("--no-smoothing").args(flags);
    let output = command.arg(map).arg(&out).output().expect("tmxrasterizer, from Tiled, must be installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    image::open(out).unwrap().into_rgba8()
}

pub(crate) fn draw(level: &Level, view: Rect, size: (u32, u32)) -> RgbaImage {
    let mut picture = RgbaImage::new(size.0, size.1);
    level.scenery.as_ref().unwrap().draw(view, &mut picture, size);
    picture
}

#[test]
fn flips_offsets_and_turns_are_drawn_as_tiled_draws_them() {
    let theirs = rasterize(&fixture("maps/flips.tmx"), &[]);
    assert!(theirs.pixels().filter(|pixel| pixel[3] > 0).count() > 2000);
    for name in ["flips.tmx", "flips.json"] {
        let level = saved(name, &LevelOptions::new().scenery(true));
        assert!(draw(&level, rect(0, 0, 204, 216), (204, 216)) == theirs, "{name}");
    }
}

/// Half the tiles have shapes, drawn exactly over their art. The others are solid by their pixels.
#[test]
fn shapes_and_masks_lie_exactly_where_tiled_draws_the_art() {
    let level = saved("flips.tmx", &LevelOptions::new().hitbox(Hitbox::Pixel));
    for (x, y, pixel) in rasterize(&fixture("maps/flips.tmx"), &[]).enumerate_pixels() {
        assert_eq!(is_solid(&level, f64::from(x) + 0.5, f64::from(y) + 0.5), pixel[3] > 0, "at {x}, {y}");
    }
}

#[test]
fn any_view_shows_its_part_of_the_whole() {
    let level = saved("flips.tmx", &LevelOptions::new().scenery(true));
    let whole = draw(&level, rect(0, 0, 204, 216), (204, 216));
    for (left, top, zoom) in
        (0..180).step_by(11).flat_map(|left| (0..190).step_by(13).map(move |top| (left, top, 1 + left % 3)))
    {
        let part = draw(&level, rect(left as i32, top as i32, 9, 7), (9 * zoom, 7 * zoom));
        assert!(
            part.enumerate_pixels().all(|(x, y, pixel)| *pixel == whole[(left + x / zoom, top + y / zoom)])
        );
    }
}

#[test]
fn tiles_meet_at_every_scale() {
    let level = saved("cave.tmx", &LevelOptions::new().scenery(true));
    for width in 1..400 {
        assert!(
            draw(&level, rect(0, 0, 320, 16), (width, 3)).pixels().all(|pixel| pixel[3] == 255),
            "{width}"
        );
    }
}

#[test]
fn an_image_layer_repeats_and_is_tinted_and_blended() {
    let level = saved("endless.tmx", &LevelOptions::new().scenery(true));
    let mut pixel = [0, 0, 0, 255];
    // White of 250, times #80c0ff, at half opacity.
    level.scenery.as_ref().unwrap().draw(rect(-10_003, -1, 1, 1), &mut pixel, (1, 1));
    assert_eq!(pixel, [63, 94, 125, 255]);
    assert_eq!(draw(&level, rect(-10_003, 21, 1, 1), (1, 1)).as_raw(), &[0; 4]);
}

#[test]
fn a_view_without_area_draws_nothing() {
    let level = saved("endless.tmx", &LevelOptions::new().scenery(true));
    for side in [0.0, -5.0, f64::NAN, f64::INFINITY] {
        assert!(draw(&level, Rect::new(0.0, -10.0, side, side), (4, 4)).iter().all(|&level| level == 0));
    }
}
