//! Sprite sheets, in the parts from which `choque._sheet` makes its classes.

use std::path::PathBuf;

use choque_assets::{Sheet, SheetOptions, load_sheet};
use pyo3::prelude::*;

use crate::errors::{OrRaise, wrong_type};
use crate::mask::Mask;
use crate::pictures::{Options, Source, all_frames};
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
        Mask(self.0.mask())
    }

    fn hitbox<'py>(&self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        self.0.hitbox().map(|rect| values::rect_object(py, rect)).transpose()
    }

    fn slices<'py>(&self, py: Python<'py>) -> PyResult<Vec<(&str, Object<'py>)>> {
        self.0.slices().map(|(name, rect)| Ok((name, values::rect_object(py, rect.ints())?))).collect()
    }
}

#[derive(FromPyObject)]
pub(crate) enum Input<'py> {
    File(PathBuf),
    Pictures(Vec<Source<'py>>),
}

/// The frames, the animations and the warnings.
type Parts = (Vec<Frame>, Vec<(String, Vec<usize>)>, Vec<String>);

/// The work of `load_sheet`.
#[pyfunction]
#[pyo3(signature = (source, frame, margin, spacing, layers, picture, threshold, background, tolerance))]
#[allow(clippy::too_many_arguments)]
pub(crate) fn _load_sheet(
    py: Python<'_>,
    source: Input<'_>,
    frame: Given<'_, '_>,
    margin: Arg<'_, '_>,
    spacing: Arg<'_, '_>,
    layers: Arg<'_, '_>,
    picture: Option<PathBuf>,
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
    let options = SheetOptions::new()
        .image(Options::read(threshold, background, tolerance)?.rule)
        .margin(unsigned(margin, "margin")?)
        .spacing(unsigned(spacing, "spacing")?)
        .layers(values::list(layers, "layers", text)?);
    let options = frame.transpose()?.into_iter().fold(options, SheetOptions::frame);
    let options = picture.into_iter().fold(options, SheetOptions::picture);
    let sheet = match source {
        Input::File(path) => py.detach(|| load_sheet(path, &options)),
        Input::Pictures(sources) => {
            let pictures = sources.iter().map(|source| source.frames(py)).collect::<PyResult<Vec<_>>>()?;
            let frames = all_frames(&pictures);
            py.detach(|| Sheet::from_pixels(&frames, &options))
        }
    };
    let Sheet { frames, animations, warnings, .. } = sheet.or_raise()?;
    Ok((frames.into_iter().map(Frame).collect(), animations, warnings))
}
