//! Sprite sheets: grids, animated pictures, Aseprite files and atlases, as frames with masks.

mod frame;
mod grid;
mod load;
mod options;
mod packed;
mod pages;

use std::path::{Path, PathBuf};

use choque::Rect;

pub use self::frame::Frame;
pub use self::load::{load_sheet, load_sheet_async, load_sheet_with};
pub use self::options::SheetOptions;
use crate::{atlas, files};

/// The frames of a sprite, and its animations.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sheet {
    /// In the file's order. A grid's go row after row.
    pub frames: Vec<Frame>,
    /// Each name, with the indices of its frames. They come from tags, whatever their direction, or else from an
    /// atlas's names that differ only in a final number.
    pub animations: Vec<(String, Vec<usize>)>,
    /// What was in doubt, in words.
    pub warnings: Vec<String>,
    /// The files that were read.
    pub files: Vec<PathBuf>,
}

impl Sheet {
    /// Whether a file's ending is that of an Aseprite file or an atlas, as opposed to a plain picture.
    pub fn is_sheet_file(path: &Path) -> bool {
        [&["ase", "aseprite"], atlas::MARKUP_ENDINGS, atlas::LIBGDX_ENDINGS]
            .iter()
            .any(|endings| files::has_ending(path, endings))
    }

    /// The first frame of this name.
    pub fn frame(&self, name: &str) -> Option<&Frame> {
        self.frames.iter().find(|frame| frame.name() == name)
    }

    /// The indices of an animation's frames.
    pub fn animation(&self, name: &str) -> Option<&[usize]> {
        self.animations.iter().find(|animation| animation.0 == name).map(|animation| &animation.1[..])
    }

    /// The tight box around all frames. `None` if nothing is solid.
    pub fn hitbox(&self) -> Option<Rect<i32>> {
        self.frames.iter().filter_map(Frame::hitbox).reduce(Rect::union)
    }

    /// The tight box around some frames, such as an [`animation`](Self::animation)'s. An index of no frame adds nothing.
    pub fn hitbox_of(&self, frames: &[usize]) -> Option<Rect<i32>> {
        frames.iter().filter_map(|&index| self.frames.get(index)?.hitbox()).reduce(Rect::union)
    }
}
