//! Pulling a way tight, like a string.

use super::chunk::STEPS;
use super::graph::Graph;
use super::space::Space;
use crate::exact::Point;

/// The way without the turns that it can skip. In a short way, where a part of a cell counts, each of the rest is
/// moved from place to place while that helps.
pub(super) fn pulled_tight(
    graph: &mut Graph,
    space: &Space<'_>,
    points: &[Point],
    is_short: bool,
) -> Vec<Point> {
    let (mut kept, mut ahead) = (Vec::with_capacity(points.len()), points.to_vec());
    ahead.reverse();
    while let Some(next) = ahead.pop() {
        let [.., before, turn] = kept[..] else {
            kept.push(next);
            continue;
        };
        if turn == next || turn == before || graph.is_clear(space, before, next) {
            kept.pop();
            ahead.push(next);
        } else if let Some(better) =
            is_short.then(|| better_turn(graph, space, [before, turn, next])).flatten()
        {
            kept.pop();
            ahead.extend([next, better]);
        } else {
            kept.push(next);
        }
    }
    kept
}

/// A neighbour of the place where a way turns, through which it is shorter.
fn better_turn(graph: &mut Graph, space: &Space<'_>, [before, turn, next]: [Point; 3]) -> Option<Point> {
    let length = |through: Point| (through - before).length() + (next - through).length();
    let (mut best, mut least, mut steps) = (None, length(turn) - 1.0, graph.arrivals_at(space, turn));
    while steps != 0 {
        let other = turn + STEPS[steps.trailing_zeros() as usize].zip(graph.cell(), |by, cell| by * cell);
        steps &= steps - 1;
        if length(other) < least && space.is_clear_through([before, other, next]) {
            (best, least) = (Some(other), length(other));
        }
    }
    best
}
