//! The outlines of a region, from the edges of its boundary.
//!
//! A polygon can't have holes, so two diagonals join each hole to the outline before and after it, and cut the region:
//!
//! ```text
//! a-----------+
//! | `b---+    |     The diagonals are a-b and c-d.
//! |  +---c.   |
//! +--------`--d
//! ```
//!
//! They are found as in the sweep that makes a polygon monotone, which visits points in order of x and then y.

use std::cmp::Ordering;

use super::simple::by_angle;
use crate::exact::Point;

type Edge = [Point; 2];

/// An edge that spans the sweep's place, and the gap below it. Every second gap is inside the region.
struct Span {
    edge: Edge,
    /// The last point that the sweep met on that gap. A diagonal from it to the next such point crosses no edge.
    helper: Point,
    /// Whether the helper ended a hole, and waits to be joined.
    waits: bool,
}

/// Simple outlines that cover the region. The edges have their lesser end first, and meet only at their ends, in
/// even numbers.
pub(super) fn outlines(boundary: &[Edge]) -> Vec<Vec<Point>> {
    let mut edges = directed(boundary);
    sort_around_starts(&mut edges);
    let (mut is_used, mut outlines) = (vec![false; edges.len()], Vec::new());
    for first in 0..edges.len() {
        let (mut at, mut outline) = (first, Vec::new());
        while !std::mem::replace(&mut is_used[at], true) {
            outline.push(edges[at][0]);
            at = next(&edges, edges[at]);
        }
        outlines.extend((!outline.is_empty()).then_some(outline));
    }
    outlines
}

fn around_starts([a, a_end]: Edge, [b, b_end]: Edge) -> Ordering {
    a.cmp(&b).then_with(|| by_angle(a_end - a, b_end - b))
}

fn sort_around_starts(edges: &mut [Edge]) {
    tiny_sort::stable::sort_by(edges, |&a, &b| around_starts(a, b));
}

/// The next edge round the same face: the first one anticlockwise from the reverse of this edge.
fn next(edges: &[Edge], [from, to]: Edge) -> usize {
    let back = edges.partition_point(|&edge| around_starts(edge, [to, from]).is_lt());
    let wraps = back == 0 || edges[back - 1][0] != to;
    (if wraps { edges.partition_point(|edge| edge[0] <= to) } else { back }) - 1
}

/// Each edge, turned so that the region is on its right, and each diagonal in both directions.
fn directed(boundary: &[Edge]) -> Vec<Edge> {
    let mut points = boundary.as_flattened().to_vec();
    tiny_sort::stable::sort(&mut points);
    points.dedup();
    let mut unseen = boundary.to_vec();
    sort_around_starts(&mut unseen);
    let (mut unseen, mut spans, mut edges) = (&unseen[..], Vec::<Span>::new(), Vec::new());
    for (&here, [is_first, is_last]) in points.iter().zip(extremes(&points, boundary)) {
        let side = |span: &Span| (span.edge[1] - span.edge[0]).cross(here - span.edge[0]);
        let ending =
            spans.partition_point(|span| side(span) > 0)..spans.partition_point(|span| side(span) >= 0);
        let is_inside = ending.start % 2 == 1;
        for span in &spans[ending.start - usize::from(is_inside)..ending.end] {
            if span.waits || is_first {
                edges.extend([[span.helper, here], [here, span.helper]]);
            }
        }
        if is_inside {
            let above = &mut spans[ending.start - 1];
            (above.helper, above.waits) = (here, is_last);
        }
        let starting;
        (starting, unseen) = unseen.split_at(unseen.partition_point(|edge| edge[0] == here));
        let rows = starting.iter().zip(ending.start..);
        edges.extend(rows.map(|(&[a, b], row)| if row % 2 == 0 { [a, b] } else { [b, a] }));
        spans.splice(ending, starting.iter().map(|&edge| Span { edge, helper: here, waits: false }));
    }
    edges
}

/// For each of the sorted points, whether it is the first, and whether the last, of its connected component.
fn extremes(points: &[Point], edges: &[Edge]) -> Vec<[bool; 2]> {
    // A union-find whose roots are the first points.
    let mut parents: Vec<_> = (0..points.len()).collect();
    let root = |parents: &mut [usize], mut at: usize| {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    };
    for edge in edges {
        let [a, b] = edge.map(|end| root(&mut parents, points.partition_point(|&point| point < end)));
        parents[a.max(b)] = a.min(b);
    }
    let mut lasts = vec![0; points.len()];
    (0..points.len()).for_each(|at| lasts[root(&mut parents, at)] = at);
    (0..points.len()).map(|at| [parents[at] == at, lasts[root(&mut parents, at)] == at]).collect()
}
