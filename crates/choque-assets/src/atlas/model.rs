//! Where the frames lie on the pages, whatever the format.

use super::region::Region;
use crate::animation::{Animation, Slice};

#[derive(Default)]
pub(crate) struct Atlas {
    /// The pictures, as the file names them. A name may be empty.
    pub(crate) pages: Vec<String>,
    pub(crate) entries: Vec<Entry>,
    /// Those that tags give. With none, the frames' names give them.
    pub(crate) animations: Vec<Animation>,
    pub(crate) slices: Vec<Slice>,
    pub(crate) warnings: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) page: usize,
    pub(crate) region: Region,
    pub(crate) duration: Option<f64>,
    /// Which of the sprite's own frames it shows, as slices count them. `None` if slices don't apply to it.
    pub(crate) sprite_frame: Option<usize>,
}

impl Entry {
    pub(crate) fn new(name: String, page: usize, region: Region) -> Entry {
        Entry { name, page, region, duration: None, sprite_frame: None }
    }
}

/// What one entry comes to, as a frame of a sheet.
pub(crate) const ENTRY_COST: usize = 1024;
