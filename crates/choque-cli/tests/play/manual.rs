//! The manual's pictures are what the program draws today. `cargo xtask pictures` redraws them.

use std::path::{Path, PathBuf};

use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use tempfile::tempdir;

use crate::{choque, frames, run};

const SCALE: u32 = 4;
/// The part of the field around the fir, in its own pixels.
const PANEL: (u32, u32, u32, u32) = (90, 200, 74, 60);
const CAPTION: u32 = 13;
const PAPER: Rgba<u8> = Rgba([42, 31, 51, 255]);
const INK: Rgba<u8> = Rgba([255, 243, 209, 255]);

fn in_manual(name: &str) -> PathBuf {
    Path::new("../../docs/images").join(name)
}

fn redrawing() -> bool {
    std::env::var_os("CHOQUE_REDRAW").is_some()
}

fn panel(mode: &str, keys: &str) -> RgbaImage {
    let folder = tempdir().unwrap();
    run(choque(&format!("--hitbox {mode} --keys {keys} --boxes --frames 185 --gif out.gif"))
        .current_dir(&folder));
    let last = frames(&folder.path().join("out.gif")).last().unwrap();
    imageops::crop_imm(last.buffer(), PANEL.0, PANEL.1, PANEL.2, PANEL.3).to_image()
}

fn glyph(letter: char) -> &'static str {
    match letter {
        'e' => "... ... ### #.# ### #.. ###",
        'g' => "... ... ### #.# #.# #.# ### ..# ###",
        'h' => "#.. #.. ### #.# #.# #.# #.#",
        'i' => "# . # # # # #",
        'l' => "#. #. #. #. #. #. ##",
        'p' => "... ... ### #.# #.# #.# ### #.. #..",
        't' => "... .#. ### .#. .#. .#. .##",
        'x' => "... ... #.# #.# .#. #.# #.#",
        _ => panic!("no glyph for {letter:?}"),
    }
}

fn write(sheet: &mut RgbaImage, word: &str, middle: u32) {
    let advance = |letter| glyph(letter).find(' ').unwrap() as u32 + 1;
    let mut left = middle - word.chars().map(advance).sum::<u32>() / 2;
    for letter in word.chars() {
        for (y, row) in (2..).zip(glyph(letter).split(' ')) {
            row.match_indices('#').for_each(|(x, _)| sheet.put_pixel(left + x as u32, y, INK));
        }
        left += advance(letter);
    }
}

#[test]
fn the_three_hitbox_modes_side_by_side() {
    let (width, height) = (PANEL.2 + 1, PANEL.3 + 1);
    let mut sheet = RgbaImage::from_pixel(3 * width + 1, CAPTION + 2 * height, PAPER);
    for (column, mode) in (0..).zip(["tile", "tight", "pixel"]) {
        write(&mut sheet, mode, column * width + width / 2);
        for (row, keys) in (0..).zip(["L113", "L103"]) {
            imageops::replace(
                &mut sheet,
                &panel(mode, keys),
                (1 + column * width).into(),
                (CAPTION + row * height).into(),
            );
        }
    }
    let sheet = imageops::resize(&sheet, sheet.width() * SCALE, sheet.height() * SCALE, FilterType::Nearest);
    let path = in_manual("hitbox-modes.png");
    if redrawing() {
        sheet.save(&path).unwrap();
    }
    assert!(image::open(path).unwrap().into_rgba8() == sheet, "run `cargo xtask pictures`");
}

#[test]
fn the_gif_in_the_readme() {
    let folder = tempdir().unwrap();
    let (drawn, path) = (folder.path().join("orc.gif"), in_manual("orc.gif"));
    run(choque("--keys L49,D94,L158,U208,L228,D262,R282,U310,R422 --frames 511 --gif").arg(&drawn));
    if redrawing() {
        std::fs::copy(&drawn, &path).unwrap();
    }
    assert!(std::fs::read(path).unwrap() == std::fs::read(drawn).unwrap(), "run `cargo xtask pictures`");
}
