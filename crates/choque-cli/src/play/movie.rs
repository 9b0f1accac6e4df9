//! Recording frames as a GIF. Each frame stores only the pixels that changed.

use std::io::Write;

use anyhow::Result;
use choque_orc::{Canvas, FRAMES_PER_SECOND};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::palette::{self, Colour};

pub(super) struct Movie<'a> {
    encoder: Encoder<&'a mut dyn Write>,
    previous: Option<Canvas>,
    frames: u64,
}

impl<'a> Movie<'a> {
    pub(super) fn new(file: &'a mut dyn Write, (width, height): (u32, u32)) -> Result<Self> {
        let mut encoder = Encoder::new(file, width.try_into()?, height.try_into()?, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, previous: None, frames: 0 })
    }

    pub(super) fn add(&mut self, canvas: Canvas) -> Result<()> {
        let patch = Patch::between(self.previous.as_ref(), &canvas);
        let (palette, indices) = palette::index(&patch.pixels);
        self.encoder.write_frame(&Frame {
            left: patch.left as u16,
            top: patch.top as u16,
            width: patch.width as u16,
            height: (patch.pixels.len() / patch.width) as u16,
            delay: (hundredths(self.frames + 1) - hundredths(self.frames)) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(palette::TRANSPARENT),
            palette: Some(palette),
            buffer: indices.into(),
            ..Frame::default()
        })?;
        self.previous = Some(canvas);
        self.frames += 1;
        Ok(())
    }

    pub(super) fn finish(self) -> Result<()> {
        self.encoder.into_inner()?;
        Ok(())
    }
}

/// A GIF counts hundredths of a second, so delays of 3, 3 and 4 make up the game's speed.
fn hundredths(frames: u64) -> u64 {
    frames * 100 / u64::from(FRAMES_PER_SECOND)
}

/// The smallest box around what changed, with `None` for the pixels in it that didn't.
struct Patch {
    left: usize,
    top: usize,
    width: usize,
    pixels: Vec<Option<Colour>>,
}

impl Patch {
    fn between(old: Option<&Canvas>, new: &Canvas) -> Self {
        let stride = new.size().0 as usize;
        let (old, new) = (old.map(|old| old.rgba().as_chunks::<4>().0), new.rgba().as_chunks::<4>().0);
        let changed = |i: usize| old.is_none_or(|old| old[i] != new[i]);
        let row = |y: usize| y * stride..(y + 1) * stride;
        let rows = (0..new.len() / stride).filter(|&y| old.is_none_or(|old| old[row(y)] != new[row(y)]));
        let (top, bottom) = ends(rows);
        let (left, right) = ends((0..stride).filter(|x| (top..=bottom).any(|y| changed(y * stride + x))));
        let cells = (top..=bottom).flat_map(|y| y * stride + left..=y * stride + right);
        Self {
            left,
            top,
            width: right - left + 1,
            pixels: cells.map(|i| changed(i).then(|| new[i])).collect(),
        }
    }
}

/// The first and last number. With none, a single pixel stands for the frame.
fn ends(mut numbers: impl DoubleEndedIterator<Item = usize>) -> (usize, usize) {
    let first = numbers.next().unwrap_or(0);
    (first, numbers.next_back().unwrap_or(first))
}
