//! Rounding what is seen to a polygon.

use super::vec2::Vec2;
use crate::exact::Point;
use crate::exact::units::RANGE;
use crate::shape::Polygon;

/// The sectors of each quarter, when an outline has too many points. Each keeps four, and is at most 1/500 of the
/// radius wide.
const SECTORS: i64 = 1000;
/// The error of floats is less than this, in units.
const NOISE: f64 = 1e-4;
/// The corners of a square of the grid, and then the points next to those.
const AROUND: [(i8, i8); 12] =
    [(0, 0), (1, 0), (0, 1), (1, 1), (-1, 0), (-1, 1), (2, 0), (2, 1), (0, -1), (1, -1), (0, 2), (1, 2)];

/// A stretch of wall that is seen, clockwise, from the eye.
pub(super) struct Span {
    pub(super) start: Vec2,
    pub(super) end: Vec2,
    /// The vector whose product with each point of the wall is 1.
    pub(super) line: Vec2,
}

pub(super) fn polygon(eye: Point, spans: &[Span]) -> Option<Polygon> {
    let (mut points, mut before) = (Vec::with_capacity(2 * spans.len()), spans.last()?);
    for span in spans {
        let jump = span.start - before.end;
        if jump.dot(jump) < 0.01 {
            points.push(rounded(span.start, [before.line, span.line], 0.0));
        } else {
            points.push(rounded(before.end, [before.line; 2], -1.0));
            points.push(rounded(span.start, [span.line; 2], 1.0));
        }
        before = span;
    }
    points.iter_mut().for_each(|point| *point = RANGE.nearest(eye + *point));
    let mut sectors = SECTORS;
    loop {
        // Rounding can tangle a fine outline beyond repair, which a coarser one never is.
        if let Some(Ok(polygon)) =
            (points.len() <= Polygon::MAX_POINTS).then(|| Polygon::around(eye, &points))
        {
            return polygon;
        }
        (points, sectors) = (simplified(eye, &points, sectors), sectors / 2);
    }
}

/// A grid point less than 2 units from a point: in front of two walls if it can be, and then on its `side` of the ray through it,
/// which is 1 for clockwise. So light gets into no wall, and neighbours keep their order.
fn rounded(point: Vec2, walls: [Vec2; 2], side: f64) -> Point {
    let low = Vec2((point.0 + NOISE).floor(), (point.1 + NOISE).floor());
    let (mut best, mut least, rest) = (low, f64::INFINITY, point - low);
    for (tried, &(x, y)) in AROUND.iter().enumerate() {
        if (rest.0 <= NOISE && rest.1 <= NOISE) || (tried == 4 && least < 4.0) {
            break;
        }
        let error = Vec2(x.into(), y.into()) - rest;
        let is_behind = |wall: Vec2| wall.dot(error) > NOISE * (wall.0.abs() + wall.1.abs());
        let is_across = point.cross(error) * side < -NOISE;
        let faults = 8 * u8::from(is_behind(walls[0]) | is_behind(walls[1])) + 4 * u8::from(is_across);
        if f64::from(faults) + error.dot(error) < least && error.dot(error) < 3.0 {
            (best, least) = (low + Vec2(x.into(), y.into()), f64::from(faults) + error.dot(error));
        }
    }
    Point::new(best.0 as i64, best.1 as i64)
}

/// Keeps the first, the nearest, the furthest and the last of the points in each sector.
fn simplified(eye: Point, points: &[Point], sectors: i64) -> Vec<Point> {
    let sector = |point: Point| {
        (point - eye).map(|at| (at * (sectors / 2)).div_euclid((point - eye).longest().max(1)))
    };
    let (mut kept, mut rest) = (Vec::new(), points);
    while let [first, ..] = *rest {
        let own = sector(first);
        let count = rest.iter().take_while(|&&point| point == eye || sector(point) == own).count();
        let depth = |&at: &usize| (rest[at] - eye).longest();
        let ends = [Some(0), (0..count).min_by_key(depth), (0..count).max_by_key(depth), Some(count - 1)];
        kept.extend((0..count).filter(|&at| ends.contains(&Some(at))).map(|at| rest[at]));
        rest = &rest[count..];
    }
    kept
}
