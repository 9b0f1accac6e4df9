//! Cutting pictures into frames of one size.

use std::path::Path;

use super::lanes;
use super::options::SheetOptions;
use super::pages::Page;
use crate::animation::{self, Slice, Tag};
use crate::atlas::{Atlas, ENTRY_COST, Entry, Region, Turn};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

/// What a file that is no atlas says about its frames.
#[derive(Default)]
pub(super) struct Marks {
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    /// The cell of Aseprite's grid, which may or may not be a frame.
    pub(super) grid: Option<(u32, u32)>,
}

/// The atlas of pictures that come with none. `path` is their file's.
pub(super) fn atlas(
    path: &Path,
    pages: &[Page],
    marks: Marks,
    options: &SheetOptions,
    budget: &Budget,
) -> Outcome<Atlas> {
    let fits = |&(w, h): &(u32, u32)| {
        pages
            .iter()
            .all(|page| page.solid.size().0.is_multiple_of(w) && page.solid.size().1.is_multiple_of(h))
    };
    let frame = options.frame.or_else(|| playdate_cell(path).filter(fits));
    let mut atlas = Atlas { entries: cut(pages, frame, options, budget)?, ..Atlas::default() };
    // Tags and slices speak of whole frames.
    if atlas.entries.len() == pages.len() {
        (atlas.animations, atlas.slices) =
            (animation::tagged(&marks.tags, pages.len(), budget)?, marks.slices);
    }
    if let (None, [page]) = (frame, pages)
        && let Some((w, h)) = lanes::likely_frame(&page.solid, marks.grid)
    {
        let advice = format!("try --frame {w}x{h}, or frame=({w}, {h}) in code");
        atlas.warnings.push(format!("this looks like a sheet of frames; {advice}"));
    }
    Ok(atlas)
}

/// The size in the name of a Playdate's image table, such as `moth-table-16-24.png`.
fn playdate_cell(path: &Path) -> Option<(u32, u32)> {
    let (w, h) = path.file_stem()?.to_str()?.rsplit_once("-table-")?.1.split_once('-')?;
    w.parse().ok().zip(h.parse().ok())
}

/// The frames of each page in turn: the page itself, or its cells.
fn cut(
    pages: &[Page],
    frame: Option<(u32, u32)>,
    options: &SheetOptions,
    budget: &Budget,
) -> Outcome<Vec<Entry>> {
    let (SheetOptions { margin, spacing, .. }, mut entries) = (options, Vec::new());
    if frame.is_none() && margin.max(spacing) > &0 {
        refuse!("a margin or spacing needs the size of a frame");
    }
    for (index, page) in pages.iter().enumerate() {
        let (width, height) = page.solid.size();
        let (w, h) = frame.unwrap_or((width, height));
        let (Some(lefts), Some(tops)) = (starts(width, w, options), starts(height, h, options)) else {
            let gaps = format!(", with a margin of {margin} and a spacing of {spacing},");
            let gaps = if margin.max(spacing) > &0 { gaps.as_str() } else { "" };
            refuse!("frames of {w} x {h} px{gaps} don't fit the picture's {width} x {height}");
        };
        budget.charge_each(lefts.len() * tops.len(), ENTRY_COST)?;
        for (x, y) in tops.iter().flat_map(|&y| lefts.iter().map(move |&x| (x, y))) {
            let region = Region::new([x, y], [w.into(), h.into()], Turn::None)?;
            let entry = Entry::new(entries.len().to_string(), index, region);
            entries.push(Entry { duration: page.duration, sprite_frame: Some(index), ..entry });
        }
    }
    Ok(entries)
}

/// Where the cells start on one axis. Tools differ in whether a margin and a spacing follow the last.
fn starts(length: u32, side: u32, options: &SheetOptions) -> Option<Vec<f64>> {
    let [length, side, margin, spacing] = [length, side, options.margin, options.spacing].map(u64::from);
    let count = [margin, 0, spacing, margin + spacing].into_iter().find_map(|after| {
        let span = (length + spacing).checked_sub(margin + after)?;
        (side > 0 && span > 0 && span % (side + spacing) == 0).then(|| span / (side + spacing))
    })?;
    Some((0..count).map(|cell| (margin + cell * (side + spacing)) as f64).collect())
}
