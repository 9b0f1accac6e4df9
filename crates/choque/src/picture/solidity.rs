//! The one rule for which pixels of a picture are solid.

use super::{Mask, Pixels, alpha};
use crate::boxes::Rect;
use crate::error::{Error, Result};

const LOSSY_TOLERANCE: u8 = 40;

/// The colour that is never solid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Background {
    /// No colour if the picture has alpha; otherwise the colour that its four corners share.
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
    /// The default is 0, or 40 for [lossy](Pixels::lossy) pixels.
    pub fn tolerance(self, tolerance: u8) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }
}

/// The colours that count as background, on a scale of 65,535.
#[derive(Clone, Copy)]
struct BackgroundRange {
    colour: [u16; 3],
    tolerance: u32,
}

impl BackgroundRange {
    fn of(pixels: Pixels<'_>, options: &ImageOptions) -> Result<Option<Self>> {
        let tolerance = options.tolerance.unwrap_or(if pixels.lossy { LOSSY_TOLERANCE } else { 0 });
        let tolerance = u32::from(tolerance) * 257;
        match options.background {
            // Half an 8-bit step more tolerance takes in the 16-bit colours that round to this one.
            Background::Color(colour) => Ok(Some(Self {
                colour: colour.map(|value| u16::from(value) * 257),
                tolerance: tolerance + 128,
            })),
            Background::Auto if !pixels.has_alpha() && pixels.width > 0 && pixels.height > 0 => {
                Self::from_corners(pixels, tolerance).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn from_corners(pixels: Pixels<'_>, tolerance: u32) -> Result<Self> {
        let (right, bottom) = (pixels.width - 1, pixels.height - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| pixels.colour(x, y));
        let mut choices = corners.into_iter().map(|colour| Self { colour, tolerance });
        choices
            .find(|choice| corners.iter().all(|&corner| choice.holds(corner)))
            .ok_or(Error::UnknownBackground)
    }

    fn holds(self, colour: [u16; 3]) -> bool {
        self.colour
            .iter()
            .zip(colour)
            .all(|(ours, theirs)| u32::from(ours.abs_diff(theirs)) <= self.tolerance)
    }
}

impl Mask {
    /// The solid pixels of a picture: those whose alpha, if it has any, reaches the threshold, and whose
    /// colour is not the [`Background`].
    pub fn from_image(pixels: Pixels<'_>, options: &ImageOptions) -> Result<Self> {
        let background = BackgroundRange::of(pixels, options)?;
        if let (None, Some(rgba)) = (background, pixels.rgba()) {
            return Ok(alpha::opaque(rgba, pixels.width, pixels.height, options.threshold));
        }
        let opaque = |alpha: u16| (u32::from(alpha) + 128) / 257 >= u32::from(options.threshold);
        Ok(Self::build(pixels.width, pixels.height, |x, y| {
            (!pixels.has_alpha() || opaque(pixels.alpha(x, y)))
                && !background.is_some_and(|background| background.holds(pixels.colour(x, y)))
        }))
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
    frames.iter().try_fold(None, |so_far: Option<Rect<i32>>, &frame| {
        Ok(so_far.into_iter().chain(Mask::from_image(frame, options)?.bounds()).reduce(Rect::union))
    })
}
