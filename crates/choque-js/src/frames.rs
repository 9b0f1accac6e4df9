//! Pictures from JavaScript. The readers' module is built with this file too.

use choque::{Background, ImageOptions, Pixels};
use wasm_bindgen::prelude::*;

/// In place of the library's words, which speak of Python and OpenCV.
pub(crate) const UNKNOWN_BACKGROUND: &str = "the picture has no transparency and its four corners share no \
    colour, so its background is unknown; give the option background a colour or \"none\"";

/// Pictures, and the options that tell their solid pixels.
#[wasm_bindgen]
pub struct RawFrames {
    pub(crate) options: ImageOptions,
    frames: Vec<(Vec<u8>, u32, u32, u8)>,
}

#[wasm_bindgen]
impl RawFrames {
    /// A `background` of three samples is a colour, and an empty one is `"none"`.
    #[wasm_bindgen(constructor)]
    pub fn new(threshold: Option<u8>, background: Option<Vec<u8>>, tolerance: Option<u8>) -> Self {
        let options = ImageOptions::new().background(match background.as_deref() {
            None => Background::Auto,
            Some(&[red, green, blue]) => Background::Color([red, green, blue]),
            Some(_) => Background::None,
        });
        let options = threshold.into_iter().fold(options, ImageOptions::threshold);
        Self { options: tolerance.into_iter().fold(options, ImageOptions::tolerance), frames: Vec::new() }
    }

    pub fn add(&mut self, samples: Vec<u8>, width: u32, height: u32, channels: u8) {
        self.frames.push((samples, width, height, channels));
    }

    pub(crate) fn pixels(&self) -> choque::Result<Vec<Pixels<'_>>> {
        self.frames.iter().map(|(samples, w, h, channels)| Pixels::new(samples, *w, *h, *channels)).collect()
    }
}
