//! Fitting a frame's colours into a GIF's palette.

use std::cmp::Reverse;

use color_quant::NeuQuant;
use rustc_hash::FxHashMap;

/// Red, green, blue and alpha.
pub(super) type Colour = [u8; 4];

pub(super) const TRANSPARENT: u8 = 0;
const ROOM: usize = 255;
/// In a frame with too many colours, the commonest stay exact, so that flat areas don't flicker.
const KEPT: usize = 127;
/// The quantiser learns from about this many pixels.
const SAMPLES: usize = 20_000;

/// A palette as red, green and blue bytes, and each pixel's place in it. Up to 255 colours are exact.
pub(super) fn index(pixels: &[Option<Colour>]) -> (Vec<u8>, Vec<u8>) {
    let colours = commonest_first(pixels);
    let (exact, rest) = colours.split_at(if colours.len() <= ROOM { colours.len() } else { KEPT });
    let mut palette = exact.to_vec();
    if !rest.is_empty() {
        palette.extend(quantised(rest, ROOM - KEPT));
    }
    let places: FxHashMap<Colour, u8> =
        colours.iter().map(|&colour| (colour, 1 + nearest(&palette, colour))).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(PartialEq::eq) {
        indices.resize(indices.len() + run.len(), run[0].map_or(TRANSPARENT, |colour| places[&colour]));
    }
    let bytes = [[0; 4]].iter().chain(&palette).flat_map(|colour| &colour[..3]).copied().collect();
    (bytes, indices)
}

fn commonest_first(pixels: &[Option<Colour>]) -> Vec<Colour> {
    let mut counts = FxHashMap::<Colour, usize>::default();
    for run in pixels.chunk_by(PartialEq::eq) {
        if let Some(colour) = run[0] {
            *counts.entry(colour).or_default() += run.len();
        }
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_unstable_by_key(|&(colour, count)| (Reverse(count), colour));
    counts.into_iter().map(|(colour, _)| colour).collect()
}

/// Each colour counts once, however rare, so that a small sprite keeps its own.
fn quantised(colours: &[Colour], size: usize) -> Vec<Colour> {
    let samples: Vec<Colour> = colours.iter().copied().cycle().take(colours.len().max(SAMPLES)).collect();
    let quantiser = NeuQuant::new((samples.len() / SAMPLES) as i32, size, samples.as_flattened());
    quantiser.color_map_rgba().as_chunks().0.to_vec()
}

fn nearest(palette: &[Colour], colour: Colour) -> u8 {
    let distance =
        |other: &Colour| (0..3).map(|i| u32::from(other[i].abs_diff(colour[i])).pow(2)).sum::<u32>();
    (0..).zip(palette).min_by_key(|(_, other)| distance(other)).map_or(0, |(place, _): (u16, _)| place as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn worst_error(pixels: &[Option<Colour>]) -> u8 {
        let (palette, indices) = index(pixels);
        assert!(palette.len() <= 256 * 3);
        let errors = pixels.iter().zip(indices).flat_map(|(pixel, place)| {
            assert_eq!(pixel.is_none(), place == TRANSPARENT);
            let stored = &palette[3 * usize::from(place)..][..3];
            pixel.iter().flatten().zip(stored).map(|(a, b)| a.abs_diff(*b))
        });
        errors.max().unwrap()
    }

    #[test]
    fn up_to_255_colours_are_exact() {
        let pixels: Vec<_> = (0..255).map(|red| Some([red, 0, 0, 255])).chain([None]).collect();
        assert_eq!(worst_error(&pixels), 0);
    }

    #[test]
    fn more_colours_stay_close() {
        let pixels: Vec<_> =
            (0..4096).map(|i| Some([(i % 64 * 2) as u8, (i / 64 * 2) as u8, 90, 255])).collect();
        assert!((1..=16).contains(&worst_error(&pixels)));
    }
}
