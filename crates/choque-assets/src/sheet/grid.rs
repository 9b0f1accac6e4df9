//! Cutting pictures into frames of one size.

use super::SheetOptions;
use super::pages::Page;
use crate::atlas::{ENTRY_COST, Entry, Region, Turn};
use crate::budget::Budget;
use crate::error::{Outcome, refuse};

/// The frames of each page in turn: the page itself, or its cells.
pub(super) fn cut(pages: &[Page], options: &SheetOptions, budget: &Budget) -> Outcome<Vec<Entry>> {
    let (SheetOptions { frame, margin, spacing, .. }, mut entries) = (options, Vec::new());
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
            entries.push(Entry {
                name: entries.len().to_string(),
                page: index,
                region,
                duration: page.duration,
            });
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
