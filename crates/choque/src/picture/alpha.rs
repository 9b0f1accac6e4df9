//! The kernel that makes a mask from the alpha of 8-bit pixels. Its scalar twin is the rule in
//! [`Mask::from_image`].

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::mask::Mask;

/// The mask of the pixels whose alpha, their last byte, is at least `threshold`.
pub(super) fn opaque(pixels: &[[u8; 4]], width: u32, height: u32, threshold: u8) -> Mask {
    dispatch!(Level::new(), simd => Mask::in_reading_order(width, height, #[inline(always)] |cols, y| {
        word(simd, &pixels[(y * width + cols.start) as usize..][..cols.len()], threshold)
    }))
}

/// A bit for each of up to 64 pixels.
#[inline(always)]
fn word(simd: impl Simd, pixels: &[[u8; 4]], threshold: u8) -> u64 {
    let (eights, rest) = pixels.as_chunks::<8>();
    let mut word = rest.iter().rfold(0, |word, pixel| word << 1 | u64::from(pixel[3] >= threshold));
    for eight in eights.iter().rev() {
        let lanes = u32x8::load_array(simd, eight.map(u32::from_le_bytes));
        word = word << 8 | lanes.simd_ge(u32::from(threshold) << 24).to_bitmask();
    }
    word
}

#[cfg(test)]
mod tests {
    use super::super::{ImageOptions, Pixels};
    use super::*;

    #[test]
    fn it_equals_the_rule_on_the_same_pixels_in_sixteen_bits() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, threshold) in (0..140).zip([0, 1, 127, 128, 254, 255].into_iter().cycle()) {
            let narrow: Vec<u8> = (0..width * 5 * 4).map(|_| rng.u8(..)).collect();
            let wide: Vec<u16> = narrow.iter().map(|&sample| u16::from(sample) * 257).collect();
            let (wide, options) = (Pixels::new(&wide, width, 5, 4), ImageOptions::new().threshold(threshold));
            let expected = Mask::from_image(wide.unwrap(), &options).unwrap();
            assert_eq!(opaque(narrow.as_chunks().0, width, 5, threshold), expected, "{width} px");
        }
    }
}
