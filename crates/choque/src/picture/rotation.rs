//! Turning a mask.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4};

use super::mask::{Mask, check_size};
use crate::angle::Angle;
use crate::error::Result;

const LANES: usize = 4;
/// Adding this to a whole number from 0 up leaves that number in the low bits of the sum.
const TO_LOW_BITS: f64 = (1u64 << 52) as f64;

impl Mask {
    /// The mask turned clockwise on the screen about its centre, and made large enough to hold that. Each new
    /// pixel takes the old one under its centre, so quarter turns are exact.
    pub fn rotated(&self, degrees: f64) -> Result<Self> {
        let (angle, (w, h)) = (Angle::checked(degrees)?, self.size());
        let (across, down) = (angle.turn((w.into(), 0.0)), angle.turn((0.0, h.into())));
        let [width, height] = [across.0.abs() + down.0.abs(), across.1.abs() + down.1.abs()]
            .map(|size| (size - 1e-6).ceil() as u32);
        check_size("the mask", width, height)?;
        let back = angle.reversed().turn((1.0, 0.0));
        let from_centre = |at: u32, size: u32| f64::from(at) + 0.5 - f64::from(size) / 2.0;
        Ok(
            dispatch!(Level::new(), simd => Self::in_reading_order(width, height, #[inline(always)] |cols, y| {
                let first = (from_centre(cols.start, width), from_centre(y, height));
                self.sample(simd, back, first, cols.len())
            })),
        )
    }

    /// The pixels under a row of up to 64 points, 1 px apart, once those are turned about the mask's centre.
    #[inline(always)]
    fn sample<S: Simd>(&self, simd: S, (cos, sin): (f64, f64), (x, y): (f64, f64), count: usize) -> u64 {
        let (words, (w, h)) = (self.words(), self.size());
        let (w, h) = (f64::from(w), f64::from(h));
        let (mut xs, mut word) = (f64x4::load_array(simd, [0.0, 1.0, 2.0, 3.0]) + x, 0);
        for first in (0..count).step_by(LANES) {
            let (cols, rows) =
                ((xs * cos - y * sin + w / 2.0).floor(), (xs * sin + y * cos + h / 2.0).floor());
            xs += LANES as f64;
            let is_inside = cols.simd_ge(0.0) & cols.simd_lt(w) & rows.simd_ge(0.0) & rows.simd_lt(h);
            if is_inside.any_true() {
                // A pixel's place among all the bits: each stripe before its own has `h` words.
                let places = ((cols / 64.0).floor() * (h - 1.0) + rows) * 64.0 + cols;
                let places = is_inside.select(places, f64x4::splat(simd, 0.0)) + TO_LOW_BITS;
                let pixel =
                    |place: f64| words[place.to_bits() as u32 as usize / 64] >> (place.to_bits() % 64) & 1;
                let [a, b, c, d] = places.to_array();
                let pixels = pixel(a) | pixel(b) << 1 | pixel(c) << 2 | pixel(d) << 3;
                word |= (pixels & is_inside.to_bitmask()) << first;
            }
        }
        word & u64::MAX >> (64 - count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pixel_is_the_one_under_its_centre() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..400 {
            let (w, h) = (random.u32(..150), random.u32(..70));
            let mask = Mask::from_fn(w, h, |_, _| random.bool()).unwrap();
            let degrees =
                if random.bool() { f64::from(15 * random.i32(-24..24)) } else { 360.0 * random.f64() };
            let turned = mask.rotated(degrees).unwrap();
            let (width, height) = turned.size();
            let half = |size: u32| f64::from(size) / 2.0;
            let twin = Mask::from_fn(width, height, |x, y| {
                let centre = (f64::from(x) + 0.5 - half(width), f64::from(y) + 0.5 - half(height));
                let (x, y) = Angle::new(degrees).reversed().turn(centre);
                mask.get((x + half(w)).floor() as i32, (y + half(h)).floor() as i32)
            });
            assert_eq!(turned, twin.unwrap(), "{w} by {h}, {degrees}");
        }
    }
}
