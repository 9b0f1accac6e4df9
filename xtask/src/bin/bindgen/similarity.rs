//! An order of functions in which gzip finds their repeats.
//!
//! gzip looks back only 32 KB, and the copies of a generic function may lie a megabyte apart. With similar functions
//! side by side, a module is about a tenth smaller after gzip.

/// Functions are compared by their runs of this many bytes.
const RUN: usize = 6;
/// A run that more functions have is found nearby in any order.
const MAX_SHARERS: usize = 24;
/// After this many bytes of other code, a function attracts its like only half as much.
const HALF_LIFE: f32 = 16_000.0;

/// The indices of the functions, each the one that has the most in common with those just before it.
pub(crate) fn order(functions: &[&[u8]]) -> Vec<usize> {
    let likenesses = likenesses(functions);
    let (mut left, mut order): (Vec<_>, _) = ((0..functions.len()).collect(), Vec::new());
    let mut attraction = vec![0.0_f32; functions.len()];
    while let Some(at) = (0..left.len()).max_by(|&a, &b| attraction[left[a]].total_cmp(&attraction[left[b]]))
    {
        let next = left.remove(at);
        let fading = HALF_LIFE / (HALF_LIFE + functions[next].len() as f32);
        attraction.iter_mut().for_each(|it| *it *= fading);
        likenesses[next].iter().for_each(|&(other, share)| attraction[other] += share);
        order.push(next);
    }
    order
}

/// For each function, an entry for each run that another has too: that function, and how much the run is worth to it.
fn likenesses(functions: &[&[u8]]) -> Vec<Vec<(usize, f32)>> {
    let mut runs = Vec::new();
    for (index, code) in functions.iter().enumerate() {
        runs.extend(code.windows(RUN).filter_map(sample).map(|run| (run, index)));
    }
    runs.sort_unstable();
    runs.dedup();
    let mut likenesses = vec![Vec::new(); functions.len()];
    for sharers in runs.chunk_by(|a, b| a.0 == b.0).filter(|it| (2..=MAX_SHARERS).contains(&it.len())) {
        let rarity = 1.0 / ((sharers.len() - 1) as f32).sqrt();
        let share = |&(_, other): &(u64, usize)| (other, rarity / (functions[other].len() + 20) as f32);
        sharers.iter().for_each(|&(_, index)| likenesses[index].extend(sharers.iter().map(share)));
    }
    likenesses
}

/// A hash of the run, for one run in four. That is enough to tell which functions are alike.
fn sample(run: &[u8]) -> Option<u64> {
    let number = run.iter().fold(0, |number, &byte| number << 8 | u64::from(byte));
    Some(number.wrapping_mul(0x9E37_79B9_7F4A_7C15)).filter(|hash| hash >> 62 == 0)
}
