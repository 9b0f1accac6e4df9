//! From a picture file's bytes to its samples. Each decoder is named, so that unused ones are not linked.

#[cfg(feature = "formats")]
mod formats;
mod samples;

use image::ImageFormat;

pub(crate) use self::samples::{Frames, Samples};
use crate::aseprite::{self, Sprite};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

const KNOWN: &str = if cfg!(feature = "formats") { "PNG, GIF, BMP, JPEG or WebP" } else { "PNG" };

/// The samples are charged to the budget of a level or a sheet. A picture alone has only its own limits.
pub(crate) fn frames(bytes: &[u8], budget: Option<&Budget>) -> Outcome<Frames> {
    if aseprite::stated_size(bytes).is_some() {
        return visible_layers(bytes, budget.unwrap_or(&Budget::new()));
    }
    match image::guess_format(bytes) {
        #[cfg(feature = "formats")]
        Ok(
            format @ (ImageFormat::Png
            | ImageFormat::Gif
            | ImageFormat::Bmp
            | ImageFormat::Jpeg
            | ImageFormat::WebP),
        ) => formats::frames(bytes, format, budget),
        #[cfg(not(feature = "formats"))]
        Ok(ImageFormat::Png) => samples::still(samples::png(bytes)?, budget),
        Ok(other) => {
            let name = other.extensions_str().first().unwrap_or(&"").to_ascii_uppercase();
            refuse!("this looks like a {name} picture; save it as {KNOWN}")
        }
        Err(_) => refuse!("this is not a {KNOWN} picture"),
    }
}

fn visible_layers(bytes: &[u8], budget: &Budget) -> Outcome<Frames> {
    let sprite = Sprite::parse(bytes, budget)?;
    let (size, layers) = (sprite.size, sprite.select(&[])?);
    budget.charge_each(sprite.frames.len(), 4 * (size.0 * size.1) as usize)?;
    let samples = sprite
        .frames
        .iter()
        .map(|frame| Ok(Samples::Narrow(sprite.draw(frame, &layers, budget)?.into_flattened())));
    let durations = sprite.frames.iter().map(|frame| frame.duration.into()).collect();
    Ok(Frames { size, channels: 4, samples: samples.collect::<Outcome<_>>()?, durations })
}
