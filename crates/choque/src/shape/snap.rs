//! Snap rounding, after Hobby: cutting segments where they cross, with every cut on the grid.
//!
//! The unit square around each end and each crossing is a hot pixel. A segment is bent through the centre of
//! every hot pixel that it meets. The fragments then share an end, are equal, or are apart.

use super::outline::cross_properly;
use super::tree::Tree;
use crate::error::{Error, Result};
use crate::exact::{Bounds, Point, Region};

/// The most crossings to repair. Time and memory grow with them, and 16,384 points could have a hundred million.
const MAX_CROSSINGS: usize = 1 << 16;
/// The most fragments to make. Edges that lie along each other are each cut at all the others' ends.
const MAX_CUTS: usize = 1 << 20;

/// Cuts segments into fragments, each with its lesser end first. There must be at least one segment.
pub(super) fn fragments(segments: &[[Point; 2]]) -> Result<Vec<[Point; 2]>> {
    let mut hot = crossings(segments)?;
    hot.extend(segments.as_flattened());
    tiny_sort::stable::sort(&mut hot);
    hot.dedup();
    let tree = Tree::new(hot.iter().map(|&centre| Bounds::at(centre)).collect());
    let (mut fragments, mut cuts) = (Vec::new(), Vec::new());
    for &[a, b] in segments {
        // A segment leads right or straight down, so with y mirrored for one that rises, its cuts sort in order.
        let mirrored = |point: Point| if b.y < a.y { Point::new(point.x, -point.y) } else { point };
        cuts.clear();
        tree.scan(Point::ZERO, &mut near([a, b]), &mut |_, at, _| {
            cuts.extend(meets_pixel([a, b], hot[at]).then(|| mirrored(hot[at])));
        });
        tiny_sort::unstable::sort(&mut cuts);
        let ends = cuts.windows(2).map(|pair| (mirrored(pair[0]), mirrored(pair[1])));
        fragments.extend(ends.map(|(from, to)| [from.min(to), from.max(to)]));
        if fragments.len() > MAX_CUTS {
            return Err(tangled("runs along itself too often"));
        }
    }
    Ok(fragments)
}

fn crossings(segments: &[[Point; 2]]) -> Result<Vec<Point>> {
    let tree = Tree::new(segments.iter().map(|&[a, b]| Bounds::between(a, b)).collect());
    let mut found = Vec::new();
    for (at, &segment) in segments.iter().enumerate() {
        tree.scan(Point::ZERO, &mut near(segment), &mut |_, other, _| {
            if other < at && cross_properly(segment, segments[other]) {
                found.push(crossing(segment, segments[other]));
            }
        });
        if found.len() > MAX_CROSSINGS {
            return Err(tangled(&format!("crosses itself more than {MAX_CROSSINGS} times")));
        }
    }
    Ok(found)
}

fn near([a, b]: [Point; 2]) -> Region {
    Region::moving(Bounds::at(a).grown(1), b - a)
}

/// The grid point nearest to where two segments cross. Halves round up.
fn crossing([a, b]: [Point; 2], [c, d]: [Point; 2]) -> Point {
    let [part, whole] = [c - a, b - a].map(|length| i128::from(length.cross(d - c).abs()));
    a + (b - a).map(|length| (2 * i128::from(length) * part + whole).div_euclid(2 * whole) as i64)
}

/// Whether a segment meets the hot pixel at `centre`. A pixel includes its top and left edges, and so only its top-left
/// corner.
fn meets_pixel([a, b]: [Point; 2], centre: Point) -> bool {
    let (along, doubled_side) = (b - a, 2 * (b - a).cross(centre - a));
    Bounds::between(a, b).contains(Bounds::at(centre))
        && (doubled_side.abs() < along.x.abs() + along.y.abs()
            || doubled_side == along.cross(Point::splat(1)))
}

fn tangled(fault: &str) -> Error {
    Error::invalid("the polygon", format_args!("its outline {fault}; are its points in order?"))
}
