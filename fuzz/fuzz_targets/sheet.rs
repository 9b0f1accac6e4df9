//! What must hold of any sheet.

use choque_assets::{SheetOptions, load_sheet_with};

const PAGE: &[u8] = include_bytes!("../../crates/choque-assets/tests/pictures/rgba.png");

pub fn check(name: &str, bytes: &[u8], options: SheetOptions) {
    let read = |path: &str| Ok(if path == name { bytes } else { PAGE }.to_vec());
    let sheet = match load_sheet_with(name, &options.colors(true), read) {
        Ok(sheet) => sheet,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    assert!(sheet.animations.iter().flat_map(|(_, frames)| frames).all(|&index| index < sheet.frames.len()));
    for frame in sheet.frames.iter().filter(|frame| frame.size().0 * frame.size().1 <= 1 << 16).take(8) {
        let (mask, rgba, width) = (frame.mask(), frame.to_rgba().unwrap(), frame.size().0 as i32);
        let alphas = rgba.iter().skip(3).step_by(4);
        assert!((0..).zip(alphas).all(|(at, &alpha)| mask.get(at % width, at / width) == (alpha >= 128)));
        assert!(frame.slices().all(|(_, rect)| rect.w > 0.0 && rect.h > 0.0));
    }
}
