//! Making a caller's points into an outline, or saying why they aren't one.

use super::Polygon;
use super::polygon::Corner;
use crate::error::{Error, Result};
use crate::exact::Point;

/// Drops repeated and collinear points, and winds the rest clockwise. If all lie in one line, only its two ends are
/// kept.
pub(super) fn tidy(given: &[Point]) -> Result<Vec<Point>> {
    let ends = given.iter().min().zip(given.iter().max()).filter(|(low, high)| low != high);
    let Some((&low, &high)) = ends else {
        return Err(Error::invalid("the polygon", "it needs at least two different points"));
    };
    let in_line = |a: Point, b: Point, c: Point| (b - a).cross(c - b) == 0;
    if given.iter().all(|&point| in_line(low, high, point)) {
        return Ok(vec![low, high]);
    }
    let mut kept = std::collections::VecDeque::<Point>::new();
    for &point in given {
        while kept.len() >= 2 && in_line(kept[kept.len() - 2], kept[kept.len() - 1], point) {
            kept.pop_back();
        }
        if kept.back() != Some(&point) {
            kept.push_back(point);
        }
    }
    while let last @ 2.. = kept.len() - 1 {
        if in_line(kept[last - 1], kept[last], kept[0]) {
            kept.pop_back();
        } else if in_line(kept[last], kept[0], kept[1]) {
            kept.pop_front();
        } else {
            break;
        }
    }
    if kept.len() < 3 {
        return Err(Error::invalid(
            "the polygon",
            "its outline goes back the way it came, and encloses nothing",
        ));
    }
    let mut points = Vec::from(kept);
    let doubled_area: i128 =
        points.windows(2).map(|pair| i128::from((pair[0] - points[0]).cross(pair[1] - points[0]))).sum();
    if doubled_area < 0 {
        points.reverse();
    }
    // Starting at the least point gives equal polygons equal lists.
    let first = (0..points.len()).min_by_key(|&index| points[index]).unwrap_or(0);
    points.rotate_left(first);
    Ok(points)
}

/// The outline's shape at `point`, if that lies on this edge and is not its far end.
pub(super) fn corner_at(polygon: &Polygon, index: usize, point: Point) -> Option<Corner> {
    let [a, b] = polygon.edge(index);
    if point == a {
        return Some(polygon.corner(index));
    }
    (point - a).points_same_way(b - point).then_some(Corner { back: a - point, on: b - point })
}

/// Whether two segments cross at a point that is an end of neither.
pub(super) fn cross_properly(first: [Point; 2], second: [Point; 2]) -> bool {
    let separates = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        (b - a).cross(c - a).signum() * (b - a).cross(d - a).signum() < 0
    };
    separates(first, second) && separates(second, first)
}
