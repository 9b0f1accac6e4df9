//! Making simple polygons of any outline, filled even-odd.

use super::polygon::Polygon;
use super::{faces, snap};
use crate::error::Result;
use crate::exact::Point;

/// Polygons that together cover what an outline encloses. If it encloses nothing, they are its edges, as segments.
pub(super) fn parts(points: &[Point]) -> Result<Vec<Polygon>> {
    let ends = (0..points.len()).map(|at| (points[at], points[(at + 1) % points.len()]));
    let mut edges: Vec<_> = ends.filter(|(a, b)| a != b).map(|(a, b)| [a.min(b), a.max(b)]).collect();
    if edges.is_empty() {
        return Ok(Vec::new());
    }
    let mut fragments = snap::fragments(&edges)?;
    tiny_sort::stable::sort(&mut fragments);
    // Where the outline runs along itself, each pair of passes cancels out.
    let boundary: Vec<_> =
        fragments.chunk_by(|a, b| a == b).filter(|same| same.len() % 2 == 1).map(|same| same[0]).collect();
    if boundary.is_empty() {
        tiny_sort::stable::sort(&mut edges);
        edges.dedup();
        return Ok(edges.into_iter().map(|edge| Polygon::of_simple(edge.into())).collect());
    }
    faces::outlines(&boundary).iter().map(|outline| Polygon::through(outline)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the point `doubled / 2` is inside by the even-odd rule. `None` where rounding may change that.
    fn is_inside(points: &[Point], doubled: Point) -> Option<bool> {
        let mut inside = false;
        for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| a != b) {
            let side = (b - a).cross(doubled - a * 2);
            if side.abs() <= (b - a).x.abs() + (b - a).y.abs() {
                return None;
            }
            inside ^= (a.x * 2 <= doubled.x) != (b.x * 2 <= doubled.x) && (side > 0) == (b.x > a.x);
        }
        Some(inside)
    }

    /// The number of random points that were inside exactly one part, as they should be.
    fn check(points: &[Point], side: i64, rng: &mut fastrand::Rng) -> usize {
        let parts = parts(points).unwrap_or_else(|error| panic!("{error} in {points:?}"));
        let samples = (0..40).map(|_| Point::new(rng.i64(-2 * side..2 * side), rng.i64(-2 * side..2 * side)));
        let inside = samples.filter(|&doubled| {
            let Some(expected) = is_inside(points, doubled) else { return false };
            let covering = parts.iter().filter(|part| part.encloses(doubled)).count();
            let is_seam = || parts.iter().any(|part| is_inside(part.vertices(), doubled).is_none());
            assert!(
                covering == usize::from(expected) || covering == 0 && is_seam(),
                "{doubled:?}, {points:?}"
            );
            covering == 1
        });
        inside.count()
    }

    #[test]
    fn parts_are_simple_and_cover_the_inside_once_at_every_scale() {
        let (mut rng, mut inside) = (fastrand::Rng::with_seed(1), 0);
        for (side, step) in [(3, 1), (8, 1), (40, 1), (300, 100), (5000, 1), (1 << 29, 1), (1 << 29, 1 << 28)]
        {
            for _ in 0..1000 {
                let count = rng.usize(3..24);
                let mut coordinate = || rng.i64(-side / step..=side / step) * step;
                let points: Vec<_> = (0..count).map(|_| Point::new(coordinate(), coordinate())).collect();
                inside += check(&points, side, &mut rng);
            }
        }
        assert!(inside > 30_000, "{inside}");
    }

    #[test]
    fn holes_and_islands_are_cut_out() {
        let (mut rng, mut inside) = (fastrand::Rng::with_seed(2), 0);
        for _ in 0..2000 {
            // The path to each ring is retraced, and so encloses nothing.
            let mut points = Vec::new();
            for ring in 0..rng.usize(2..9) {
                let reach = if ring == 0 { 1000 } else { rng.i64(1..4) * 100 };
                let centre = Point::new(rng.i64(-7..8), rng.i64(-7..8)) * if ring == 0 { 0 } else { 100 };
                let (first, mut spoke) =
                    (points.len(), Point::new(reach, if rng.bool() { reach } else { 0 }));
                for _ in 0..4 {
                    points.push(centre + spoke);
                    spoke = spoke.turned();
                }
                points.extend([points[first], Point::ZERO]);
            }
            inside += check(&points, 1000, &mut rng);
        }
        assert!(inside > 30_000, "{inside}");
    }

    #[test]
    fn an_outline_that_is_too_tangled_is_refused() {
        let mut rng = fastrand::Rng::with_seed(3);
        let scribble: Vec<_> = (0..2000).map(|_| Point::new(rng.i64(0..9999), rng.i64(0..9999))).collect();
        assert!(parts(&scribble).unwrap_err().to_string().contains("crosses itself more than"));
        let shuttle: Vec<_> = (0..4000).map(|at| Point::new(if at % 2 == 0 { at } else { -at }, 0)).collect();
        assert!(parts(&shuttle).unwrap_err().to_string().contains("runs along itself too often"));
    }
}
