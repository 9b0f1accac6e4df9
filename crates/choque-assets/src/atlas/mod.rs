//! Texture atlases. Each format's reader fills one model, which says where the frames lie on the pages.

mod export;
mod export_name;
mod json;
mod libgdx;
mod mesh;
mod model;
mod region;
mod xml;

use std::path::Path;

pub(crate) use self::model::{Atlas, ENTRY_COST, Entry};
pub(crate) use self::region::{Region, Turn};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};
use crate::files::has_ending;
use crate::text;

const MARKUP_ENDINGS: &[&str] = &["json", "xml"];
const LIBGDX_ENDINGS: &[&str] = &["atlas", "pack", "txt"];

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
