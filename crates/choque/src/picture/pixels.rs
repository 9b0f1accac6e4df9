//! A borrowed picture in memory.

use super::mask::check_size;
use crate::error::{Error, Result};

/// The type of a picture's samples: `u8` or `u16`.
pub trait Sample: sealed::Depth {}

impl Sample for u8 {}
impl Sample for u16 {}

mod sealed {
    #[derive(Clone, Copy, Debug)]
    pub enum Samples<'a> {
        Eight(&'a [u8]),
        Sixteen(&'a [u16]),
    }

    pub trait Depth: Sized {
        fn wrap(samples: &[Self]) -> Samples<'_>;
    }

    impl Depth for u8 {
        fn wrap(samples: &[u8]) -> Samples<'_> {
            Samples::Eight(samples)
        }
    }

    impl Depth for u16 {
        fn wrap(samples: &[u16]) -> Samples<'_> {
            Samples::Sixteen(samples)
        }
    }
}

/// A picture's samples, row after row from the top.
#[derive(Clone, Copy, Debug)]
pub struct Pixels<'a> {
    samples: sealed::Samples<'a>,
    pub(super) width: u32,
    pub(super) height: u32,
    channels: u8,
    pub(super) lossy: bool,
}

impl<'a> Pixels<'a> {
    /// A picture with 1 channel (grey), 2 (grey and alpha), 3 (colour) or 4 (colour and alpha).
    pub fn new<S: Sample>(samples: &'a [S], width: u32, height: u32, channels: u8) -> Result<Self> {
        check_size("the picture", width, height)?;
        if !(1..=4).contains(&channels) {
            return Err(Error::invalid(
                "the picture",
                format_args!("it has {channels} channels; give 1 to 4"),
            ));
        }
        let (needed, given) = (width as usize * height as usize * usize::from(channels), samples.len());
        if needed != given {
            let problem =
                format!("{width} by {height} px in {channels} channels is {needed} samples, not {given}");
            return Err(Error::invalid("the picture", problem));
        }
        Ok(Self { samples: S::wrap(samples), width, height, channels, lossy: false })
    }

    /// Marks a picture whose colours were blurred by compression, as a JPEG's or a lossy WebP's are, so that its default
    /// tolerance is 40.
    #[must_use]
    pub fn lossy(self) -> Self {
        Self { lossy: true, ..self }
    }

    pub(super) fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    /// The pixels, if each is four bytes that end with alpha.
    pub(super) fn rgba(&self) -> Option<&'a [[u8; 4]]> {
        match self.samples {
            sealed::Samples::Eight(samples) if self.channels == 4 => Some(samples.as_chunks().0),
            _ => None,
        }
    }

    /// A pixel's colour, on a scale of 65,535.
    pub(super) fn colour(&self, x: u32, y: u32) -> [u16; 3] {
        [0, 1, 2].map(|channel| self.sample(x, y, if self.channels < 3 { 0 } else { channel }))
    }

    /// A pixel's last channel, on a scale of 65,535.
    pub(super) fn alpha(&self, x: u32, y: u32) -> u16 {
        self.sample(x, y, self.channels - 1)
    }

    fn sample(&self, x: u32, y: u32, channel: u8) -> u16 {
        let index = (y * self.width + x) as usize * usize::from(self.channels) + usize::from(channel);
        match self.samples {
            sealed::Samples::Eight(samples) => u16::from(samples[index]) * 257,
            sealed::Samples::Sixteen(samples) => samples[index],
        }
    }
}
