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
        Ok(Self { samples: S::wrap(samples), width, height, channels })
    }

    pub(super) fn has_alpha(&self) -> bool {
        self.channels.is_multiple_of(2)
    }

    /// The pixels, if each is `N` bytes.
    pub(super) fn bytes<const N: usize>(&self) -> Option<&'a [[u8; N]]> {
        match self.samples {
            sealed::Samples::Eight(samples) if usize::from(self.channels) == N => Some(samples.as_chunks().0),
            _ => None,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.width.min(self.height) == 0
    }

    /// Whether it has pixels, and all are equal.
    pub(super) fn is_plain(&self) -> bool {
        fn repeats<S: PartialEq>(samples: &[S], period: usize) -> bool {
            samples.get(period..).is_some_and(|rest| samples.starts_with(rest))
        }
        match self.samples {
            sealed::Samples::Eight(samples) => repeats(samples, self.channels.into()),
            sealed::Samples::Sixteen(samples) => repeats(samples, self.channels.into()),
        }
    }

    /// The picture must have pixels.
    pub(super) fn corners(&self) -> [(u32, u32); 4] {
        let (right, bottom) = (self.width - 1, self.height - 1);
        [(0, 0), (right, 0), (0, bottom), (right, bottom)]
    }

    /// A pixel's colour, on a scale of 65,535.
    pub(super) fn colour(&self, x: u32, y: u32) -> [u16; 3] {
        [0, 1, 2].map(|channel| self.sample(x, y, if self.channels < 3 { 0 } else { channel }))
    }

    /// Whether a pixel's alpha, if it has any, reaches a threshold on a scale of 255.
    pub(super) fn is_opaque(&self, x: u32, y: u32, threshold: u8) -> bool {
        !self.has_alpha() || (u32::from(self.sample(x, y, self.channels - 1)) + 128) / 257 >= threshold.into()
    }

    fn sample(&self, x: u32, y: u32, channel: u8) -> u16 {
        let index = (y * self.width + x) as usize * usize::from(self.channels) + usize::from(channel);
        match self.samples {
            sealed::Samples::Eight(samples) => u16::from(samples[index]) * 257,
            sealed::Samples::Sixteen(samples) => samples[index],
        }
    }
}
