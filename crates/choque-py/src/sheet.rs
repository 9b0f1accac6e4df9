//! Sprite sheets, in the parts from which `choque._sheet` makes its classes.

use std::path::PathBuf;

use choque_assets::{Sheet, SheetOptions, load_sheet, load_sheet_with};
use pyo3::prelude::*;

use crate::errors::{OrRaise, wrong_type};
use crate::mask::Mask;
use crate::pictures::{Options, Source, all_frames};
use crate::reader::load_with;
use crate::rect_tuple::rect_object;
use crate::values::{self, Arg, Given, Object, unsigned};

/// A frame, whose mask is made when it is asked for.
#[pyclass(module = "choque._choque", name = "_Frame", frozen)]
pub(crate) struct Frame(choque_assets::Frame);

#[pymethods]
impl Frame {
    fn facts(&self) -> (&str, (u32, u32), Option<f64>) {
        (self.0.name(), self.0.size(), self.0.duration())
    }

    fn mask(&self) -> Mask {
        self.0.mask().into()
    }

    fn hitbox<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.hitbox().map(|rect| rect_object(py, rect)).transpose()
    }

    fn slices<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, Object<'py>)>> {
        self.0.slices().map(|(name, rect)| Ok((name, rect_object(py, rect.ints())?))).collect()
    }
}

#[derive(FromPyObject)]
pub(crate) enum Input<'py> {
    File(PathBuf),
    Pictures(Vec<Source<'py>>),
}

/// The argument `picture`: a path that is read as the atlas is, or else one picture.
#[derive(FromPyObject)]
pub(crate) enum Replacement<'py> {
    File(PathBuf),
    Picture((Source<'py>,)),
}

/// The frames, the animations and the warnings.
type Parts = (Vec<Frame>, Vec<(String, Vec<usize>)>, Vec<String>);

/// The work of `load_sheet`.
#[pyfunction]
#[pyo3(signature = (source, read, frame, margin, spacing, layers, picture, threshold, background, tolerance))]
#[allow(clippy::too_many_arguments)]
pub(crate) fn _load_sheet(
    py: Python<'_>,
    source: Input<'_>,
    read: Given<'_, '_>,
    frame: Given<'_, '_>,
    margin: Arg<'_, '_>,
    spacing: Arg<'_, '_>,
    layers: Arg<'_, '_>,
    picture: Option<Replacement<'_>>,
    threshold: Given<'_, '_>,
    background: Given<'_, '_>,
    tolerance: Given<'_, '_>,
) -> PyResult<Parts> {
    let frame = frame.map(|frame| match frame.len() {
        Ok(_) => values::fixed(frame, "frame", "a size (w, h)", unsigned).map(Into::into),
        Err(_) => unsigned(frame, "frame").map(|side| (side, side)),
    });
    let text =
        |layer: Arg<'_, '_>, name| layer.extract::<String>().map_err(|_| wrong_type(name, "a name", layer));
    let image = Options::read(threshold, background, tolerance)?;
    let options = SheetOptions::new()
        .image(image.rule)
        .margin(unsigned(margin, "margin")?)
        .spacing(unsigned(spacing, "spacing")?)
        .layers(values::list(layers, "layers", text)?);
    let options = frame.transpose()?.into_iter().fold(options, SheetOptions::frame);
    let options = match picture {
        Some(Replacement::File(path)) => options.picture(path),
        Some(Replacement::Picture((source,))) => options.picture_mask(image.mask_of(py, &source)?),
        None => options,
    };
    let Sheet { frames, animations, warnings, .. } = match (source, read) {
        (Input::File(path), None) => py.detach(|| load_sheet(path, &options)).or_raise()?,
        (Input::File(path), Some(read)) => {
            load_with(read, |read| load_sheet_with(&path.to_string_lossy(), &options, read))?
        }
        (Input::Pictures(sources), _) => {
            let pictures = sources.iter().map(|source| source.frames(py)).collect::<PyResult<Vec<_>>>()?;
            let frames = all_frames(&pictures);
            py.detach(|| Sheet::from_pixels(&frames, &options)).or_raise()?
        }
    };
    Ok((frames.into_iter().map(Frame).collect(), animations, warnings))
}
