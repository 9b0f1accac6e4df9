//! Pictures, and the options that tell their solid pixels from the rest.

use std::path::PathBuf;

use choque::{Background, ImageOptions, Pixels, Sample};
use choque_assets::Picture;
use numpy::{Element, PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyString;

use crate::errors::{OrRaise, bad_value, shown};
use crate::rect_tuple::rect_object;
use crate::surfaces;
use crate::values::{self, Arg, Object};

/// A picture in one of the forms that `choque._pictures` gives.
#[derive(FromPyObject)]
pub(crate) enum Source<'py> {
    Eight(PyReadonlyArray3<'py, u8>),
    Sixteen(PyReadonlyArray3<'py, u16>),
    /// A file's name and contents.
    Bytes(String, PyBackedBytes),
    File(PathBuf),
}

/// The same, ready for use without the GIL.
pub(crate) enum Frames<'a> {
    Memory(Pixels<'a>),
    File(Picture),
}

pub(crate) fn all_frames<'a>(pictures: &'a [Frames<'_>]) -> Vec<Pixels<'a>> {
    let mut frames = Vec::new();
    for picture in pictures {
        match picture {
            Frames::Memory(pixels) => frames.push(*pixels),
            Frames::File(picture) => frames.extend(picture.frames()),
        }
    }
    frames
}

impl Source<'_> {
    pub(crate) fn frames(&self, py: Python<'_>) -> PyResult<Frames<'_>> {
        match self {
            Self::Eight(array) => pixels(array).map(Frames::Memory),
            Self::Sixteen(array) => pixels(array).map(Frames::Memory),
            Self::Bytes(name, bytes) => {
                py.detach(|| Picture::decode(name, bytes)).or_raise().map(Frames::File)
            }
            Self::File(path) => py.detach(|| Picture::open(path)).or_raise().map(Frames::File),
        }
    }
}

fn pixels<'a, S: Sample + Element>(array: &'a PyReadonlyArray3<'_, S>) -> PyResult<Pixels<'a>> {
    let [height, width, channels] = [0, 1, 2].map(|axis| array.shape()[axis].try_into().unwrap_or(u32::MAX));
    Pixels::new(array.as_slice()?, width, height, channels as u8).or_raise()
}

fn sources<'py, T: FromPyObjectOwned<'py>>(
    function: &str,
    image: Arg<'_, 'py>,
    options: &Options,
) -> PyResult<T> {
    let module = image.py().import("choque._pictures")?;
    module.call_method1(function, (image, options.has_background))?.extract().map_err(Into::into)
}

/// The arguments that `hitbox` and `Mask.from_image` share.
pub(crate) struct Options {
    pub(crate) rule: ImageOptions,
    has_background: bool,
}

impl Options {
    pub(crate) fn read(
        threshold: Option<Arg<'_, '_>>,
        background: Option<Arg<'_, '_>>,
        tolerance: Option<Arg<'_, '_>>,
    ) -> PyResult<Self> {
        let mut rule = ImageOptions::new();
        if let Some(threshold) = threshold {
            rule = rule.threshold(values::byte(threshold, "threshold")?);
        }
        if let Some(background) = background {
            rule = rule.background(read_background(background)?);
        }
        if let Some(tolerance) = tolerance {
            rule = rule.tolerance(values::byte(tolerance, "tolerance")?);
        }
        Ok(Self { rule, has_background: background.is_some() })
    }

    /// The mask of a surface, if that can be had quickly.
    fn surface_mask(&self, image: Arg<'_, '_>) -> PyResult<Option<choque::Mask>> {
        if self.has_background { Ok(None) } else { surfaces::mask(image, &self.rule) }
    }

    /// The mask of a picture's first frame.
    pub(crate) fn mask(&self, image: Arg<'_, '_>) -> PyResult<choque::Mask> {
        self.surface_mask(image)?
            .map_or_else(|| self.mask_of(image.py(), &sources("source", image, self)?), Ok)
    }

    pub(crate) fn mask_of(&self, py: Python<'_>, source: &Source<'_>) -> PyResult<choque::Mask> {
        match source.frames(py)? {
            Frames::Memory(pixels) => py.detach(|| choque::Mask::from_image(pixels, &self.rule)).or_raise(),
            Frames::File(picture) => py.detach(|| picture.mask(&self.rule)).or_raise(),
        }
    }
}

fn read_background(value: Arg<'_, '_>) -> PyResult<Background> {
    const WANTED: &str = "'none', '#rrggbb', a grey level, or a colour of three numbers";
    if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_string_lossy();
        let background =
            if text == "none" { Some(Background::None) } else { hex_colour(&text).map(Background::Color) };
        return background
            .ok_or_else(|| bad_value(format_args!("background must be {WANTED}, not {}", shown(value))));
    }
    Ok(Background::Color(match value.len() {
        Err(_) => [values::byte(value, "background")?; 3],
        // A pygame.Color, or a pixel with its alpha.
        Ok(4) => values::fixed(value, "background", WANTED, values::byte).map(|[r, g, b, _]| [r, g, b])?,
        Ok(_) => values::fixed(value, "background", WANTED, values::byte)?,
    }))
}

fn hex_colour(text: &str) -> Option<[u8; 3]> {
    let digits = text
        .strip_prefix('#')
        .filter(|it| it.len() == 6 && it.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let [_, r, g, b] = u32::from_str_radix(digits?, 16).ok()?.to_be_bytes();
    Some([r, g, b])
}

/// The tight box around a picture's solid pixels, or those of any iterable of frames. None if nothing is solid.
///
/// Pictures and options are as for `Mask.from_image`. Every frame of an animated file counts.
#[pyfunction]
#[pyo3(
    signature = (image, threshold=None, background=None, tolerance=None),
    text_signature = "(image, threshold=128, background=None, tolerance=None)"
)]
pub(crate) fn hitbox<'py>(
    image: Arg<'_, 'py>,
    threshold: Option<Arg<'_, 'py>>,
    background: Option<Arg<'_, 'py>>,
    tolerance: Option<Arg<'_, 'py>>,
) -> PyResult<Option<Object<'py>>> {
    let (py, options) = (image.py(), Options::read(threshold, background, tolerance)?);
    if let Some(mask) = options.surface_mask(image)? {
        return mask.bounds().map(|rect| rect_object(py, rect)).transpose();
    }
    let sources: Vec<Source<'py>> = sources("sources", image, &options)?;
    let pictures = sources.iter().map(|source| source.frames(py)).collect::<PyResult<Vec<_>>>()?;
    let frames = all_frames(&pictures);
    let found = py.detach(|| choque::hitbox(&frames, &options.rule));
    // The library knows nothing of files, so the one at fault is asked again for an error with its name.
    for picture in pictures.iter().filter(|_| found.is_err()) {
        if let Frames::File(picture) = picture {
            picture.hitbox(&options.rule).or_raise()?;
        }
    }
    found.or_raise()?.map(|rect| rect_object(py, rect)).transpose()
}
