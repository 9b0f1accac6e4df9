//! A picture's samples, and what the decoders of all formats share.

use std::io::{Cursor, ErrorKind};

use choque::Mask;
use image::codecs::png::PngDecoder;
use image::{ImageDecoder, ImageError};

use crate::budget::Budget;
use crate::error::{Fault, Outcome, refuse};

#[derive(Clone)]
pub(crate) enum Samples {
    Narrow(Vec<u8>),
    Wide(Vec<u16>),
}

/// At least one frame, each of `size` pixels with `channels` samples.
#[derive(Clone)]
pub(crate) struct Frames {
    pub(crate) size: (u32, u32),
    pub(crate) channels: u8,
    pub(crate) samples: Vec<Samples>,
    /// In milliseconds. A still picture has none.
    pub(crate) durations: Vec<f64>,
}

impl From<ImageError> for Fault {
    fn from(error: ImageError) -> Fault {
        Fault::new(match error {
            ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_SHORT.to_owned(),
            ImageError::Unsupported(error) => format!("this kind of picture cannot be read: {error}"),
            _ => format!("the picture is damaged or cut short: {}", error.to_string().trim()),
        })
    }
}

pub(super) const CUT_SHORT: &str = "the picture is cut short";

pub(super) fn png(bytes: &[u8]) -> Outcome<PngDecoder<Cursor<&[u8]>>> {
    Ok(PngDecoder::new(Cursor::new(bytes))?)
}

pub(super) fn checked_size(decoder: &impl ImageDecoder) -> Outcome<(u32, u32)> {
    match decoder.dimensions() {
        (w, h) if w.max(h) > Mask::MAX_SIDE => {
            refuse!("the picture is {w} x {h} px, and the limit is {} px a side", Mask::MAX_SIDE)
        }
        (0, _) | (_, 0) => refuse!("the picture has no pixels"),
        size => Ok(size),
    }
}

pub(super) fn still(decoder: impl ImageDecoder, budget: Option<&Budget>) -> Outcome<Frames> {
    let size = checked_size(&decoder)?;
    let colour = decoder.color_type();
    let channels = colour.channel_count();
    let length =
        usize::try_from(decoder.total_bytes()).ok().filter(|&length| isize::try_from(length).is_ok());
    let Some(length) = length else { refuse!("the picture is too large for a 32-bit program") };
    // Wide samples are copied once, and a level keeps any picture as four bytes a pixel.
    let cost = length
        .saturating_mul((colour.bytes_per_pixel() / channels).into())
        .max(4 * (size.0 * size.1) as usize);
    budget.map_or(Ok(()), |budget| budget.charge(cost))?;
    let mut bytes = vec![0; length];
    decoder.read_image(&mut bytes)?;
    let samples = match colour.bytes_per_pixel() / channels {
        1 => Samples::Narrow(bytes),
        2 => Samples::Wide(bytes.as_chunks().0.iter().copied().map(u16::from_ne_bytes).collect()),
        _ => refuse!("the picture has more than 16 bits a channel"),
    };
    Ok(Frames { size, channels, samples: vec![samples], durations: Vec::new() })
}
