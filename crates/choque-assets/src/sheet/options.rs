//! How to read a sheet.

use std::path::PathBuf;

use choque::{ImageOptions, Mask};

/// What stands in for the picture that an atlas names.
#[derive(Clone, Debug)]
pub(super) enum Replacement {
    File(PathBuf),
    Solid(Mask),
}

/// The options of [`load_sheet`](crate::load_sheet).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct SheetOptions {
    pub(super) frame: Option<(u32, u32)>,
    pub(super) margin: u32,
    pub(super) spacing: u32,
    pub(super) layers: Vec<String>,
    pub(super) picture: Option<Replacement>,
    pub(super) image: ImageOptions,
    pub(super) colors: bool,
}

impl SheetOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts the picture into a grid of frames of this width and height.
    pub fn frame(self, size: (u32, u32)) -> Self {
        Self { frame: Some(size), ..self }
    }

    /// The pixels around the grid.
    pub fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// The pixels between the grid's frames.
    pub fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// Aseprite's layers or groups to use, hidden or not. The default is the visible ones, less those named as
    /// hit, hurt or push boxes.
    pub fn layers(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { layers: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// The picture to read in place of the one that an atlas names.
    pub fn picture(self, path: impl Into<PathBuf>) -> Self {
        Self { picture: Some(Replacement::File(path.into())), ..self }
    }

    /// As [`picture`](Self::picture), for one that is in memory: its solid pixels. The frames then have no colours.
    pub fn picture_mask(self, solid: Mask) -> Self {
        Self { picture: Some(Replacement::Solid(solid)), ..self }
    }

    /// Which pixels are solid. A background is told from the corners of the whole picture.
    pub fn image(self, image: ImageOptions) -> Self {
        Self { image, ..self }
    }

    /// Whether to keep a file's colours, for [`Frame::to_rgba`](crate::Frame::to_rgba).
    pub fn colors(self, colors: bool) -> Self {
        Self { colors, ..self }
    }
}
