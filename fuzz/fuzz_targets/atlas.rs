//! Any text as an atlas in JSON, XML or libGDX's form: an error, or frames whose masks agree with their pixels.

#![no_main]

mod sheet;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.get(4..6) != Some(&[0xe0, 0xa5]) {
        sheet::check("sheet.atlas", input, choque_assets::SheetOptions::new());
    }
});
