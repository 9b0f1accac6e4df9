//! Any bytes as a picture: an error, or a mask and a hitbox that agree with its pixels.

#![no_main]

use std::io::Cursor;

use choque::{Background, ImageOptions, Mask};
use choque_assets::Picture;

/// Pictures that are large but allowed only cost time, so they are passed over.
fn is_merely_large(input: &[u8]) -> bool {
    let reader = image::ImageReader::new(Cursor::new(input)).with_guessed_format().unwrap();
    reader.into_dimensions().is_ok_and(|(w, h)| w.max(h) <= Mask::MAX_SIDE && w * h > 1 << 16)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if is_merely_large(input) {
        return;
    }
    let Ok(picture) = Picture::decode("picture", input) else { return };
    let byte = |back: usize| input[input.len().saturating_sub(back)];
    let background = [Background::Auto, Background::None, Background::Color([byte(1), byte(2), byte(3)])];
    let options =
        ImageOptions::new().threshold(byte(4)).tolerance(byte(5)).background(background[input.len() % 3]);
    if let (Ok(mask), Ok(hitbox)) = (picture.mask(&options), picture.hitbox(&options)) {
        assert_eq!(mask.size(), picture.size());
        if let Some(bounds) = mask.bounds() {
            assert_eq!(hitbox.unwrap().intersection(bounds), Some(bounds));
        }
    }

    let rgba = picture.to_rgba();
    let alphas = rgba.iter().skip(3).step_by(4);
    if alphas.clone().any(|&alpha| alpha < 255) {
        let (mask, width) = (picture.mask(&ImageOptions::new()).unwrap(), picture.size().0 as i32);
        assert!((0..).zip(alphas).all(|(at, &alpha)| mask.get(at % width, at / width) == (alpha >= 128)));
    }
});
