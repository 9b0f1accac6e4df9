//! The formats beyond a still PNG.

use std::io::Cursor;

use image::codecs::bmp::BmpDecoder;
use image::codecs::gif::GifDecoder;
use image::codecs::jpeg::JpegDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageDecoder, ImageFormat, Limits};

use super::samples::{CUT_SHORT, Frames, Samples, checked_size, png, still};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};
use crate::limits;

pub(super) fn frames(bytes: &[u8], format: ImageFormat, budget: Option<&Budget>) -> Outcome<Frames> {
    let reader = Cursor::new(bytes);
    match format {
        ImageFormat::Bmp => still(BmpDecoder::new(reader)?, budget),
        ImageFormat::Jpeg => {
            let decoder = JpegDecoder::new(reader)?;
            checked_size(&decoder)?;
            if !jpeg_is_whole(bytes) {
                refuse!("{CUT_SHORT}");
            }
            still(decoder, budget)
        }
        ImageFormat::Gif => {
            let mut decoder = GifDecoder::new(reader)?;
            let size = checked_size(&decoder)?;
            // A frame states a size of its own, which may be far above the picture's.
            let mut room = Limits::no_limits();
            room.max_alloc = Some(16 * u64::from(size.0) * u64::from(size.1) + (16 << 20));
            decoder.set_limits(room)?;
            animated(size, decoder, budget)
        }
        ImageFormat::WebP => {
            let decoder = WebPDecoder::new(reader)?;
            let size = checked_size(&decoder)?;
            let stated =
                bytes.get(4..).and_then(<[u8]>::first_chunk).map_or(0, |length| u32::from_le_bytes(*length));
            if u64::from(stated) + 8 > bytes.len() as u64 {
                refuse!("{CUT_SHORT}");
            }
            if decoder.has_animation() { animated(size, decoder, budget) } else { still(decoder, budget) }
        }
        _ => {
            let decoder = png(bytes)?;
            let size = checked_size(&decoder)?;
            if decoder.is_apng()? { animated(size, decoder.apng()?, budget) } else { still(decoder, budget) }
        }
    }
}

/// Whether the end marker comes. The decoder paints a missing rest grey, and says nothing.
fn jpeg_is_whole(mut rest: &[u8]) -> bool {
    loop {
        rest = match rest {
            [] => return false,
            [0xff, 0xd9, ..] => return true,
            // A segment with a length. It may hold a thumbnail, with an end marker of its own.
            [0xff, 0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
        };
    }
}

/// Frames always come with alpha. If none of them uses it, the picture is treated as one that has none.
fn animated<'a>(
    size: (u32, u32),
    decoder: impl AnimationDecoder<'a>,
    budget: Option<&Budget>,
) -> Outcome<Frames> {
    let (mut frames, mut durations, length) = (Vec::new(), Vec::new(), 4 * (size.0 * size.1) as usize);
    // The decoder's canvas, the frame before, and the one that it reads.
    budget.map_or(Ok(()), |budget| budget.charge_each(3, length))?;
    for frame in decoder.into_frames() {
        if (frames.len() as u64 + 1) * u64::from(size.0) * u64::from(size.1) > limits::FRAME_PIXELS {
            refuse!(
                "the picture's frames have more than the limit of {} pixels in all",
                limits::FRAME_PIXELS
            );
        }
        budget.map_or(Ok(()), |budget| budget.charge(length + 1024))?;
        let frame = frame?;
        let (numerator, denominator) = frame.delay().numer_denom_ms();
        durations.push(f64::from(numerator) / f64::from(denominator));
        let frame = frame.into_buffer();
        if frame.dimensions() != size {
            refuse!("the picture is damaged: its frames differ in size");
        }
        frames.push(frame.into_raw());
    }
    if frames.is_empty() {
        refuse!("the picture has no frames");
    }
    let has_alpha =
        frames.iter().any(|frame| frame.as_chunks().0.iter().any(|&[_, _, _, alpha]| alpha < 255));
    if frames.len() == 1 {
        durations.clear();
    }
    let without_alpha =
        |frame: Vec<u8>| frame.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    let samples =
        frames.into_iter().map(|frame| Samples::Narrow(if has_alpha { frame } else { without_alpha(frame) }));
    Ok(Frames { size, channels: if has_alpha { 4 } else { 3 }, samples: samples.collect(), durations })
}
