//! Texture atlases. Each format's reader fills one model, which says where the frames lie on the pages.

mod json;
mod libgdx;
mod region;
mod xml;

use std::path::Path;

pub(crate) use self::region::{Region, Turn};
use crate::animation::{Slice, Tag};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};
use crate::files::has_ending;
use crate::text;

const MARKUP_ENDINGS: &[&str] = &["json", "xml"];
const LIBGDX_ENDINGS: &[&str] = &["atlas", "pack", "txt"];

#[derive(Default)]
pub(crate) struct Atlas {
    /// The pictures, as the file names them. A name may be empty.
    pub(crate) pages: Vec<String>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) tags: Vec<Tag>,
    pub(crate) slices: Vec<Slice>,
}

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) page: usize,
    pub(crate) region: Region,
    pub(crate) duration: Option<f64>,
}

/// What one entry comes to, as a frame of a sheet.
pub(crate) const ENTRY_COST: usize = 1024;

/// `None` if the file is no atlas. libGDX's has no signature, so it is known by its ending.
pub(crate) fn read(path: &Path, bytes: &[u8], budget: &Budget) -> Outcome<Option<Atlas>> {
    let is_libgdx = has_ending(path, LIBGDX_ENDINGS);
    if !is_libgdx && image::guess_format(bytes).is_ok() {
        return Ok(None);
    }
    budget.require(3 * bytes.len())?;
    let text = match text::decode(bytes) {
        Err(_) if !is_libgdx && !has_ending(path, MARKUP_ENDINGS) => return Ok(None),
        text => text?,
    };
    budget.charge(2 * text.len())?;
    let atlas = match text.trim_start().chars().next() {
        Some('{') => json::read(&text, budget)?,
        Some('<') => xml::read(&text, budget)?,
        _ if has_ending(path, &["json"]) => json::read(&text, budget)?,
        _ if is_libgdx => libgdx::read(&text, budget)?,
        _ => refuse!("this is no picture, Aseprite file or atlas: JSON, Starling's XML, or libGDX's .atlas"),
    };
    if atlas.entries.is_empty() {
        refuse!("the atlas has no frames");
    }
    Ok(Some(atlas))
}
