//! How far each pixel of a picture is from the background's colour.

use super::mask::Mask;
use super::pixels::Pixels;

/// A pixel's contrast is the least tolerance at which it is background. One that is transparent has none.
#[derive(Clone, Copy)]
pub(super) struct Contrast<'a> {
    pub(super) pixels: Pixels<'a>,
    /// On a scale of 65,535.
    background: [u16; 3],
    /// A difference on that scale that doesn't count.
    slack: u16,
    threshold: u8,
}

impl<'a> Contrast<'a> {
    /// With the colour of one of the picture's own pixels.
    pub(super) fn with_pixel(pixels: Pixels<'a>, (x, y): (u32, u32), threshold: u8) -> Self {
        Self { pixels, background: pixels.colour(x, y), slack: 0, threshold }
    }

    /// Half an 8-bit step of slack takes in the 16-bit colours that round to this one.
    pub(super) fn with_colour(pixels: Pixels<'a>, colour: [u8; 3], threshold: u8) -> Self {
        Self { pixels, background: colour.map(|level| u16::from(level) * 257), slack: 128, threshold }
    }

    pub(super) fn of_colour(&self, colour: [u16; 3]) -> u8 {
        let most =
            (0..3).fold(0, |most, channel| most.max(colour[channel].abs_diff(self.background[channel])));
        most.saturating_sub(self.slack).div_ceil(257) as u8
    }

    pub(super) fn at(&self, (x, y): (u32, u32)) -> u8 {
        if self.pixels.is_opaque(x, y, self.threshold) { self.of_colour(self.pixels.colour(x, y)) } else { 0 }
    }

    /// Fills `out` for a run of pixels in a row. It is a quicker twin of [`at`](Self::at).
    pub(super) fn fill(&self, (x, y): (u32, u32), out: &mut [u8]) {
        let (start, [r, g, b]) =
            ((y * self.pixels.width + x) as usize, self.background.map(|it| (it / 257) as u8));
        let of = |[red, green, blue]: [u8; 3]| red.abs_diff(r).max(green.abs_diff(g)).max(blue.abs_diff(b));
        if let Some(rgb) = self.pixels.bytes::<3>() {
            out.iter_mut().zip(&rgb[start..]).for_each(|(out, &pixel)| *out = of(pixel));
        } else if let Some(rgba) = self.pixels.bytes::<4>() {
            for (out, &[red, green, blue, alpha]) in out.iter_mut().zip(&rgba[start..]) {
                *out = if alpha >= self.threshold { of([red, green, blue]) } else { 0 };
            }
        } else if let Some(grey) = self.pixels.bytes::<1>() {
            out.iter_mut().zip(&grey[start..]).for_each(|(out, &[level])| *out = of([level; 3]));
        } else {
            out.iter_mut().zip(x..).for_each(|(out, x)| *out = self.at((x, y)));
        }
    }

    /// The pixels whose contrast is above `tolerance`.
    pub(super) fn above(&self, tolerance: u8) -> Mask {
        Mask::in_reading_order(self.pixels.width, self.pixels.height, |cols, y| {
            let mut run = [0; 64];
            self.fill((cols.start, y), &mut run[..cols.len()]);
            run.iter().rfold(0, |word, &contrast| word << 1 | u64::from(contrast > tolerance))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_equals_its_pixels_one_by_one() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (width, channels) in (1..140).zip((1..=4).cycle()) {
            let samples: Vec<u8> = (0..width * 3 * u32::from(channels)).map(|_| rng.u8(..)).collect();
            let pixels = Pixels::new(&samples, width, 3, channels).unwrap();
            let named = Contrast::with_colour(pixels, [(); 3].map(|()| rng.u8(..)), rng.u8(..));
            for contrast in [named, Contrast::with_pixel(pixels, (0, 1), 128)] {
                let expected = Mask::build(width, 3, |x, y| contrast.at((x, y)) > 100);
                assert_eq!(contrast.above(100), expected, "{width} px");
            }
        }
    }
}
