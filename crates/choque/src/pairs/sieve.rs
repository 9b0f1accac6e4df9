//! When one set is far smaller, most of the other is nowhere near it, and need never be sorted.

use super::input::{Input, Member};
use super::lane::{Lane, Scale};
use super::strips::Spread;

/// How many times larger a set must be to be sifted.
const LEAST_RATIO: usize = 16;

/// The larger set, and those of its boxes that may hit the smaller, if that leaves out enough to pay.
pub(super) fn sift<I: Input>(input: &I, spreads: [Spread; 2]) -> Option<(usize, Vec<Member>)> {
    let large = usize::from(input.len(1) > input.len(0));
    if !input.has_two_sets() || input.len(large) < LEAST_RATIO * input.len(1 - large) {
        return None;
    }
    let side = (2 * input.len(large).isqrt()).min(1024);
    let [across, down] = spreads.map(|spread| spread.scale::<I::Lane>(side));
    // The cells in which a box of the larger set may have its corner and still reach one of the smaller.
    let (mut near, mut marked) = (vec![false; side * side], 0);
    for index in 0..input.len(1 - large) {
        let edges = input.edges(1 - large, Member::native(index));
        let cols = reach_back(&across, edges.left, spreads[0])..across.step(edges.right) + 1;
        let rows = reach_back(&down, edges.top, spreads[1])..down.step(edges.bottom) + 1;
        marked += cols.len() * rows.len();
        if marked > near.len() / 2 {
            return None;
        }
        rows.for_each(|row| near[row * side..][cols.clone()].fill(true));
    }
    let (mut kept, mut len) = (vec![Member::default(); input.len(large)], 0);
    for member in (0..input.len(large)).map(Member::native) {
        let edges = input.edges(large, member);
        kept[len] = member;
        len += usize::from(near[down.step(edges.top) * side + across.step(edges.left)]);
    }
    kept.truncate(len);
    Some((large, kept))
}

/// The first step at which a box may start and end beyond `start`, whichever way its sum is rounded.
fn reach_back<L: Lane>(scale: &Scale<L>, start: L, spread: Spread) -> usize {
    let start: f64 = start.into();
    let earliest = start - spread.greatest_size - (start.abs() + spread.greatest_size) * 1e-6;
    if L::of(earliest) > L::of(spread.low) { scale.step(L::of(earliest)) } else { 0 }
}
