//! The one rule for which pixels of a picture are solid.

use std::cell::LazyCell;

use super::alpha;
use super::contrast::Contrast;
use super::mask::Mask;
use super::noise::{self, Noise};
use super::pixels::Pixels;
use crate::boxes::Rect;
use crate::error::{Error, Result};

/// The colour that is never solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Background {
    /// The colour that the four corners share. A picture of one colour has none. Nor has one with alpha, unless
    /// it is opaque and has a JPEG's noise in a margin all around, as a JPEG on a canvas does.
    #[default]
    Auto,
    /// No colour, so a picture without alpha is solid everywhere.
    None,
    /// This colour, in the picture's own channel order, on a scale of 255.
    Color([u8; 3]),
}

/// How to tell a picture's solid pixels from the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct ImageOptions {
    threshold: u8,
    background: Background,
    tolerance: Option<u8>,
}

impl Default for ImageOptions {
    fn default() -> Self {
        Self { threshold: 128, background: Background::Auto, tolerance: None }
    }
}

impl ImageOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// The lowest alpha that is solid, on a scale of 255. The default is 128.
    pub fn threshold(self, threshold: u8) -> Self {
        Self { threshold, ..self }
    }

    /// The colour that is never solid.
    pub fn background(self, background: Background) -> Self {
        Self { background, ..self }
    }

    /// The largest difference from the background, in any channel, that still counts as background.
    /// The default is found from the pixels: 0 for clean art, and up to 40 for noise such as a JPEG's.
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }
}

/// The background's colour, as each pixel's contrast with it, and the tolerance.
type ColourKey<'a> = (Contrast<'a>, u8);

fn colour_key<'a>(pixels: Pixels<'a>, options: &ImageOptions) -> Result<Option<ColourKey<'a>>> {
    let keyed = |contrast| (contrast, options.tolerance.unwrap_or_else(|| Noise::of(&contrast).tolerance()));
    Ok(match options.background {
        _ if pixels.is_empty() => None,
        Background::None => None,
        Background::Color(colour) => Some(keyed(Contrast::with_colour(pixels, colour, options.threshold))),
        Background::Auto if pixels.has_alpha() => under_unused_alpha(pixels, options),
        Background::Auto if pixels.is_plain() => None,
        Background::Auto => {
            let key = with_corners(pixels, options).map(keyed).find(|key| holds_corners(&key.0, key.1));
            Some(key.ok_or(Error::UnknownBackground)?)
        }
    })
}

/// The contrast with each corner that the others may be near enough to.
fn with_corners<'a>(pixels: Pixels<'a>, options: &ImageOptions) -> impl Iterator<Item = Contrast<'a>> {
    let choices = pixels.corners().map(|at| Contrast::with_pixel(pixels, at, options.threshold));
    choices.into_iter().filter(|contrast| holds_corners(contrast, options.tolerance.unwrap_or(noise::MOST)))
}

fn holds_corners(contrast: &Contrast<'_>, tolerance: u8) -> bool {
    contrast.pixels.corners().into_iter().all(|at| contrast.at(at) <= tolerance)
}

/// A canvas or `convert_alpha` gives a JPEG an alpha that says nothing. But an opaque tile has such an alpha too, and
/// is all solid. So it takes more to count as a sprite here: a margin all around, with many ripples in it.
fn under_unused_alpha<'a>(pixels: Pixels<'a>, options: &ImageOptions) -> Option<ColourKey<'a>> {
    // Two of the blocks that a JPEG is compressed in.
    const LEAST_SIDE: u32 = 32;
    const LEAST_RIPPLES: u64 = 16;
    let (w, h, is_opaque) = (pixels.width, pixels.height, |(x, y)| pixels.is_opaque(x, y, 255));
    if w.min(h) < LEAST_SIDE || !pixels.corners().into_iter().all(is_opaque) {
        return None;
    }
    let contrast = with_corners(pixels, options).find(has_clear_rim)?;
    let noise = Some(Noise::of(&contrast)).filter(|noise| noise.ripples >= LEAST_RIPPLES)?;
    let all = || (0..h).flat_map(|y| (0..w).map(move |x| (x, y)));
    let is_sprite =
        noise.tolerance() > 0 && all().any(|at| contrast.at(at) > noise::MOST) && all().all(is_opaque);
    is_sprite.then(|| (contrast, options.tolerance.unwrap_or_else(|| noise.tolerance())))
}

/// Whether all of the outermost pixels may be background, and half of them plainly are.
fn has_clear_rim(contrast: &Contrast<'_>) -> bool {
    let Pixels { width: w, height: h, .. } = contrast.pixels;
    let rim = (0..w).flat_map(|x| [(x, 0), (x, h - 1)]).chain((0..h).flat_map(|y| [(0, y), (w - 1, y)]));
    let count = |clear, it: u8| (it <= noise::MOST).then_some(clear + u32::from(it <= noise::INVISIBLE));
    rim.map(|at| contrast.at(at)).try_fold(0, count).is_some_and(|clear| clear >= w + h)
}

impl Mask {
    /// The solid pixels of a picture: those whose alpha, if it has any, reaches the threshold, and whose
    /// colour is not the [`Background`].
    pub fn from_image(pixels: Pixels<'_>, options: &ImageOptions) -> Result<Self> {
        let (Pixels { width, height, .. }, threshold) = (pixels, options.threshold);
        Ok(match (colour_key(pixels, options)?, pixels.bytes()) {
            (Some((contrast, tolerance)), _) => contrast.above(tolerance),
            (None, Some(rgba)) => alpha::opaque(rgba, width, height, threshold),
            (None, None) => Self::build(width, height, |x, y| pixels.is_opaque(x, y, threshold)),
        })
    }

    /// The mask of each of an animation's frames, as [`from_image`](Self::from_image) gives it. But a frame that
    /// is nothing but the others' background is blank, and not solid.
    pub fn from_frames(frames: &[Pixels<'_>], options: &ImageOptions) -> impl Iterator<Item = Result<Self>> {
        let uses_corners = |frame: &Pixels<'_>| {
            options.background == Background::Auto && !frame.has_alpha() && !frame.is_empty()
        };
        let background = LazyCell::new(move || {
            let drawn = frames.iter().find(|frame| uses_corners(frame) && !frame.is_plain());
            drawn.map(|&frame| Contrast::with_pixel(frame, (0, 0), options.threshold))
        });
        frames.iter().map(move |&frame| {
            let is_near = |it: Contrast<'_>| it.of_colour(frame.colour(0, 0)) <= noise::MOST;
            if uses_corners(&frame) && frame.is_plain() && background.is_some_and(is_near) {
                return Ok(Self::build(frame.width, frame.height, |_, _| false));
            }
            Self::from_image(frame, options)
        })
    }
}

/// The tight box around the solid pixels of all the frames, or `None` if nothing is solid.
///
/// ```
/// use choque::{ImageOptions, Pixels, Rect, hitbox};
///
/// let grey: [u8; 9] = [0, 0, 0, 0, 200, 90, 0, 0, 0];
/// let found = hitbox(&[Pixels::new(&grey, 3, 3, 1)?], &ImageOptions::new())?;
/// assert_eq!(found, Some(Rect::new(1, 1, 2, 1)));
/// # Ok::<(), choque::Error>(())
/// ```
pub fn hitbox(frames: &[Pixels<'_>], options: &ImageOptions) -> Result<Option<Rect<i32>>> {
    Mask::from_frames(frames, options).try_fold(None, |so_far: Option<Rect<i32>>, mask| {
        Ok(so_far.into_iter().chain(mask?.bounds()).reduce(Rect::union))
    })
}
