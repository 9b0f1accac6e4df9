//! Any bytes as an Aseprite file: an error, or frames whose masks agree with their pixels.

#![no_main]

mod sheet;

use choque_assets::SheetOptions;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Sprites that are large but allowed only cost time, so the sides are kept below 256.
    let mut bytes = input.to_vec();
    if let Some(header) = bytes.get_mut(..12) {
        [header[4], header[5], header[9], header[11]] = [0xe0, 0xa5, 0, 0];
    }
    let layers = ["HURTBOX"].into_iter().filter(|_| input.first() == Some(&0));
    sheet::check("sprite.aseprite", &bytes, SheetOptions::new().layers(layers));
});
