//! Picture files. What counts as solid in their pixels is the library's rule.

use std::fmt;
use std::path::{Path, PathBuf};

use choque::{ImageOptions, Mask, Pixels, Rect};

use crate::budget::Budget;
use crate::decode::{self, Frames, Samples};
use crate::error::{Error, Fault, Outcome, Result};
use crate::files;

/// The mask of a picture file, or of the first frame of an animation.
pub fn load_mask(path: impl AsRef<Path>, options: &ImageOptions) -> Result<Mask> {
    Picture::open(path)?.mask(options)
}

/// The tight box around what is solid in all frames of all these files. `None` if nothing is.
pub fn load_hitbox(paths: &[impl AsRef<Path>], options: &ImageOptions) -> Result<Option<Rect<i32>>> {
    around(&paths.iter().map(Picture::open).collect::<Result<Vec<_>>>()?, options)
}

fn around(pictures: &[Picture], options: &ImageOptions) -> Result<Option<Rect<i32>>> {
    let (frames, owners): (Vec<_>, Vec<_>) =
        pictures.iter().flat_map(|picture| picture.frames().map(move |frame| (frame, picture))).unzip();
    Mask::from_frames(&frames, options).zip(owners).try_fold(
        None,
        |so_far: Option<Rect<i32>>, (mask, owner)| {
            Ok(so_far
                .into_iter()
                .chain(mask.map_err(|error| owner.blame(error))?.bounds())
                .reduce(Rect::union))
        },
    )
}

/// A decoded PNG, GIF, BMP, JPEG, WebP or Aseprite file, with all its frames. The format is told from the contents.
#[derive(Clone)]
pub struct Picture {
    name: PathBuf,
    frames: Frames,
}

impl Picture {
    /// Reads a file. One with a side above [`Mask::MAX_SIDE`] is refused before it is decoded.
    pub fn open(path: impl AsRef<Path>) -> Result<Picture> {
        let path = path.as_ref();
        files::read(path)
            .and_then(|bytes| Picture::from_bytes(path, &bytes, None))
            .map_err(|fault| fault.in_file(path))
    }

    /// Reads a file's bytes. `name` is what errors call it.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Picture> {
        Picture::from_bytes(Path::new(name), bytes, None).map_err(|fault| fault.in_file(Path::new(name)))
    }

    pub(crate) fn from_bytes(name: &Path, bytes: &[u8], budget: Option<&Budget>) -> Outcome<Picture> {
        files::check(bytes)?;
        Ok(Picture { name: name.to_owned(), frames: decode::frames(bytes, budget)? })
    }

    /// The size and the colours of a file's first frame. They stay charged in place of the decoder's samples.
    pub(crate) fn bitmap(bytes: &[u8], budget: &Budget) -> Outcome<([u32; 2], Vec<[u8; 4]>)> {
        let picture = Picture::from_bytes(Path::new(""), bytes, Some(budget))?;
        let (w, h) = picture.size();
        // The two exist together for a moment.
        budget.require(4 * (w * h) as usize)?;
        Ok(([w, h], picture.colours(0)))
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.frames.size
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    pub(crate) fn duration(&self, frame: usize) -> Option<f64> {
        self.frames.durations.get(frame).copied()
    }

    /// Its frames, of which there is at least one. Colours are in the order red, green, blue.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Pixels<'_>> {
        self.frames.samples.iter().map(|samples| self.pixels(samples))
    }

    fn pixels<'a>(&self, samples: &'a Samples) -> Pixels<'a> {
        let Frames { size: (w, h), channels, .. } = self.frames;
        let pixels = match samples {
            Samples::Narrow(samples) => Pixels::new(samples.as_slice(), w, h, channels),
            Samples::Wide(samples) => Pixels::new(samples.as_slice(), w, h, channels),
        };
        pixels.expect("frames are checked as they are decoded")
    }

    /// The mask of its first frame.
    pub fn mask(&self, options: &ImageOptions) -> Result<Mask> {
        let frames: Vec<_> = self.frames().collect();
        let first = Mask::from_frames(&frames, options).next();
        first.expect("a picture has a frame").map_err(|error| self.blame(error))
    }

    /// The tight box around what is solid in all its frames. `None` if nothing is.
    pub fn hitbox(&self, options: &ImageOptions) -> Result<Option<Rect<i32>>> {
        around(std::slice::from_ref(self), options)
    }

    fn blame(&self, error: choque::Error) -> Error {
        Fault::from(error).in_file(&self.name)
    }

    /// Its first frame, row after row, as red, green, blue and straight alpha.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.colours(0).into_flattened()
    }

    /// Each frame in turn, as [`to_rgba`](Picture::to_rgba) gives the first.
    pub fn rgba_frames(&self) -> impl ExactSizeIterator<Item = Vec<u8>> {
        self.frames.samples.iter().map(|samples| self.rgba(samples).into_flattened())
    }

    pub(crate) fn colours(&self, frame: usize) -> Vec<[u8; 4]> {
        self.rgba(&self.frames.samples[frame])
    }

    fn rgba(&self, samples: &Samples) -> Vec<[u8; 4]> {
        let narrowed: Vec<u8>;
        let samples = match samples {
            Samples::Narrow(samples) => samples,
            Samples::Wide(samples) => {
                // To the nearest, as a mask takes them.
                narrowed = samples.iter().map(|&sample| ((u32::from(sample) + 128) / 257) as u8).collect();
                &narrowed
            }
        };
        let rgba = |pixel: &[u8]| match *pixel {
            [r, g, b, alpha] => [r, g, b, alpha],
            [r, g, b] => [r, g, b, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[0], pixel[0], 255],
        };
        samples.chunks_exact(self.frames.channels.into()).map(rgba).collect()
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Picture")
            .field("name", &self.name)
            .field("size", &self.size())
            .finish_non_exhaustive()
    }
}
