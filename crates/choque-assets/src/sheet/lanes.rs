//! Guessing that a picture is a sheet, from empty lanes at regular steps.

use choque::Mask;

const LEAST_SIDE: usize = 8;

/// The size of its frames, if the picture looks like a grid of them. `hint` is a size that the file suggests.
pub(super) fn likely_frame(mask: &Mask, hint: Option<(u32, u32)>) -> Option<(usize, usize)> {
    let (width, height) = mask.size();
    let cols: Vec<_> = (0..width as i32).map(|x| (0..height as i32).any(|y| mask.get(x, y))).collect();
    let rows: Vec<_> = (0..height as i32).map(|y| (0..width as i32).any(|x| mask.get(x, y))).collect();
    let suits = |&(w, h): &(usize, usize)| {
        let used =
            |filled, step| strips(filled, step).map_or(0, |used| used.iter().filter(|&&it| it).count());
        used(&cols, w) * used(&rows, h) > 1
    };
    hint.map(|(w, h)| (w as usize, h as usize)).filter(suits).or_else(|| {
        let (w, h) = (step(&cols)?, step(&rows)?);
        // One sprite often has two parts, and a sheet's frames are seldom thin.
        let count = cols.len() / w * (rows.len() / h);
        (count > 2 && w.max(h) <= 3 * w.min(h) || count == 2 && w == h).then_some((w, h))
    })
}

/// The shortest step that leaves no strip empty but the last few.
fn step(filled: &[bool]) -> Option<usize> {
    (LEAST_SIDE..=filled.len()).find(|&step| {
        strips(filled, step).is_some_and(|used| {
            let leading = used.iter().take_while(|&&is_used| is_used).count();
            2 * leading > used.len() && !used[leading..].contains(&true)
        })
    })
}

/// Whether each strip holds anything. `None` if the step leaves a rest, or cuts through something.
fn strips(filled: &[bool], step: usize) -> Option<Vec<bool>> {
    let cuts = || (step..filled.len()).step_by(step).any(|at| filled[at - 1] && filled[at]);
    (step >= LEAST_SIDE && filled.len().is_multiple_of(step) && !cuts())
        .then(|| filled.chunks(step).map(|strip| strip.contains(&true)).collect())
}
