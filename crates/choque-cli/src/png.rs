//! Saving the pictures that `render` and `hitbox` draw.

use std::path::Path;

use anyhow::{Result, ensure};
use image::RgbaImage;
use image::codecs::png::PngEncoder;

use crate::output;

/// Refuses, before any work is done, a name that promises another format or that is one of the `inputs`.
pub(crate) fn check_target(path: &Path, inputs: &[impl AsRef<Path>]) -> Result<()> {
    let is_png = path.extension().is_none_or(|ending| ending.eq_ignore_ascii_case("png"));
    ensure!(is_png, "{}: the picture is a PNG, so its name must end in .png", path.display());
    let target = path.canonicalize().ok();
    let is_input =
        target.is_some() && inputs.iter().any(|input| input.as_ref().canonicalize().ok() == target);
    ensure!(!is_input, "{}: this is an input, and would be lost; name another file", path.display());
    Ok(())
}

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
