//! The shape that a collision marker's picture shows: a half, a ramp or the like.
//!
//! With its whole side at the bottom, such a shape is a height for each column.
//!
//! ```text
//!   . . . #
//!   . . # #      heights 1 2 3 4, which are a line from (0, 0) to (4, 4)
//!   . # # #
//!   # # # #
//! ```

use choque::Rect;

use crate::affine::{Affine, Point};
use crate::map::{Cutout, Outline};

/// Markers are often see-through, so only a pixel that is fainter than this is empty.
const FAINT: u8 = 16;
/// How far a height may be from its line, in pixels. Rounding moves each by a half, and the line's ends too.
const TOLERANCE: f64 = 1.25;
/// The shares of a side at which ramps end, so that those of neighbouring tiles meet.
const ENDS: [f64; 7] = [0.0, 0.25, 1.0 / 3.0, 0.5, 2.0 / 3.0, 0.75, 1.0];
const MAX_CORNERS: usize = 16;

/// In the picture's pixels. `None` unless it is a filled convex part of itself, along one whole side.
pub(super) fn shape(picture: &Cutout) -> Option<Outline> {
    let [w, h] = picture.size();
    let sides = [
        (Affine { across: [1.0, 0.0], down: [0.0, -1.0], origin: [0.0, h] }, [w, h]),
        (Affine::shift([0.0; 2]), [w, h]),
        (Affine::SWAP, [h, w]),
        (Affine { across: [0.0, 1.0], down: [-1.0, 0.0], origin: [w, 0.0] }, [h, w]),
    ];
    let outlines = sides.into_iter().filter_map(|(place, size)| {
        let heights = heights(size, |at| picture.pixel(place.apply(at))[3] >= FAINT)?;
        Some(outline(&heights, size)?.placed(place))
    });
    outlines.min_by_key(|outline| outline.points().len())
}

/// The middle and the height of each column, if all are filled from the bottom and nearly all have a pixel.
fn heights([w, h]: Point, is_filled: impl Fn(Point) -> bool) -> Option<Vec<Point>> {
    let column = |x: u32| {
        let mut pixels = (0..h as u32).map(|y| is_filled([x, y].map(|at| f64::from(at) + 0.5)));
        let height = pixels.by_ref().take_while(|&is_filled| is_filled).count();
        (!pixels.any(|is_filled| is_filled)).then_some([f64::from(x) + 0.5, height as f64])
    };
    let heights: Vec<_> = (0..w as u32).map(column).collect::<Option<_>>()?;
    let has_whole_side = 8 * heights.iter().filter(|[_, height]| *height > 0.0).count() >= 7 * heights.len();
    // A square with rounded corners is a whole cell.
    let is_part = 16.0 * heights.iter().map(|[_, height]| height).sum::<f64>() <= 15.0 * w * h;
    (has_whole_side && is_part).then_some(heights)
}

fn outline(heights: &[Point], [w, h]: Point) -> Option<Outline> {
    let corners = corners(heights)?;
    if let [[_, left], [_, right]] = corners[..]
        && left == right
    {
        let highest = heights.iter().map(|[_, height]| *height).fold(0.0, f64::max);
        return Some(Outline::Box(Rect::new(0.0, 0.0, w, highest)));
    }
    let rise = |edge: &[Point]| (edge[1][1] - edge[0][1]) / (edge[1][0] - edge[0][0]);
    let rises = Vec::from_iter(corners.windows(2).map(rise));
    if !rises.is_sorted_by(|a, b| a >= b) {
        return None;
    }
    let top = corners.iter().enumerate().map(|(at, &[x, y])| {
        let (before, after) = (rises[at.saturating_sub(1)], rises[at.min(rises.len() - 1)]);
        let edge_x = if at == 0 {
            0.0
        } else if at == rises.len() {
            w
        } else {
            snapped(x, w)
        };
        let is_level = before == 0.0 || after == 0.0;
        [edge_x, if is_level { y } else { snapped(y + before * (edge_x - x), h) }]
    });
    Some(Outline::Closed(top.chain([[w, 0.0], [0.0, 0.0]]).collect()))
}

/// The fewest of the heights whose lines pass close to all, by Douglas and Peucker's method.
fn corners(heights: &[Point]) -> Option<Vec<Point>> {
    let mut kept = vec![0, heights.len() - 1];
    while kept.len() <= MAX_CORNERS {
        let errors = kept.windows(2).flat_map(|ends| {
            let ([x, y], [far_x, far_y]) = (heights[ends[0]], heights[ends[1]]);
            let error = move |[at, height]: Point| (y + (far_y - y) * (at - x) / (far_x - x) - height).abs();
            (ends[0] + 1..ends[1]).map(move |at| (error(heights[at]), at))
        });
        match errors.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((error, at)) if error > TOLERANCE => {
                kept.insert(kept.partition_point(|&other| other < at), at)
            }
            _ => return Some(kept.into_iter().map(|at| heights[at]).collect()),
        }
    }
    None
}

/// The nearest of the usual `ENDS` within a pixel, or else the nearest pixel.
fn snapped(length: f64, side: f64) -> f64 {
    let error = |end: &f64| (end - length).abs();
    let nearest = ENDS.map(|share| share * side).into_iter().min_by(|a, b| error(a).total_cmp(&error(b)));
    nearest.filter(|end| error(end) <= 1.0).unwrap_or(length.round().clamp(0.0, side))
}
