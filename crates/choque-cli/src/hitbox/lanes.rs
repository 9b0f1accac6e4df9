//! Guessing that a picture is a sheet, from empty lanes at regular steps.

use choque::Mask;

const LEAST_SIDE: usize = 8;

/// The size of its frames, if the picture looks like a grid of them.
pub(super) fn likely_frame(mask: &Mask) -> Option<(usize, usize)> {
    let (width, height) = mask.size();
    let cols: Vec<_> = (0..width as i32).map(|x| (0..height as i32).any(|y| mask.get(x, y))).collect();
    let rows: Vec<_> = (0..height as i32).map(|y| (0..width as i32).any(|x| mask.get(x, y))).collect();
    let (w, h) = (step(&cols)?, step(&rows)?);
    // One sprite often has two parts, and a sheet's frames are seldom thin.
    let count = cols.len() / w * (rows.len() / h);
    (count > 2 && w.max(h) <= 3 * w.min(h) || count == 2 && w == h).then_some((w, h))
}

/// The shortest step that cuts through nothing, and leaves no strip empty but the last few.
fn step(filled: &[bool]) -> Option<usize> {
    (LEAST_SIDE..=filled.len()).filter(|step| filled.len().is_multiple_of(*step)).find(|&step| {
        let used: Vec<_> = filled.chunks(step).map(|strip| strip.contains(&true)).collect();
        let leading = used.iter().take_while(|&&is_used| is_used).count();
        let cuts = (step..filled.len()).step_by(step).any(|at| filled[at - 1] && filled[at]);
        !cuts && 2 * leading > used.len() && !used[leading..].contains(&true)
    })
}
