//! Saving the pictures that `render` and `hitbox` draw.

use std::path::Path;

use anyhow::Result;
use image::RgbaImage;
use image::codecs::png::PngEncoder;

use crate::output;

pub(crate) fn save(path: &Path, picture: &RgbaImage) -> Result<()> {
    let write = || output::write_file(path, |file| Ok(picture.write_with_encoder(PngEncoder::new(file))?));
    output::while_busy("saving", write)
}

/// Moves an opaque pixel toward `colour`, by `share` of the way out of 255.
pub(crate) fn tint(pixel: &mut [u8; 4], colour: [u8; 3], share: u8) {
    let share = u32::from(share);
    for (level, wanted) in pixel.iter_mut().zip(colour) {
        *level = ((u32::from(*level) * (255 - share) + u32::from(wanted) * share + 127) / 255) as u8;
    }
}
