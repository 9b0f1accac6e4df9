//! Making simple polygons of any outline, filled even-odd.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

use super::outline::cross_properly;
use super::polygon::Polygon;
use super::tree::Tree;
use crate::error::{Error, Result};
use crate::exact::units::RANGE;
use crate::exact::{Axis, Bounds, Point, Region};

/// The work and the result both grow with the crossings, of which 16,384 points could have a hundred million.
const MOST_CROSSINGS: usize = 1 << 16;

type Ring = Vec<IntPoint<i32>>;

/// Polygons that together cover what an outline encloses. If that is nothing, they are its edges.
pub(super) fn parts(points: &[Point]) -> Result<Vec<Polygon>> {
    let edges: Vec<_> = (0..points.len()).map(|at| [points[at], points[(at + 1) % points.len()]]).collect();
    check_crossings(&edges)?;
    let mut left =
        Overlay::from_subj(&ring(points.iter().copied())).overlay(OverlayRule::Subject, FillRule::EvenOdd);
    let mut parts = Vec::new();
    while let Some(shape) = left.pop() {
        let mut holes: Vec<_> = shape[1..].iter().map(bounds).filter(|hole| hole.size().x > 1).collect();
        if holes.is_empty() {
            parts.push(Polygon::through(&shape[0].iter().map(point).collect::<Vec<_>>())?);
            continue;
        }
        // A polygon has no holes, so it is cut in two through the middle one.
        holes.sort_unstable_by_key(|hole| hole.doubled_centre());
        for half in RANGE.grown(1).split(Axis::X, holes[holes.len() / 2].doubled_centre().x >> 1) {
            left.extend(
                Overlay::from_subj_and_clip(&shape, &ring(half.corners()))
                    .overlay(OverlayRule::Intersect, FillRule::EvenOdd),
            );
        }
    }
    if parts.is_empty() {
        let mut segments: Vec<_> =
            edges.iter().filter(|[a, b]| a != b).map(|&[a, b]| vec![a.min(b), a.max(b)]).collect();
        segments.sort_unstable();
        segments.dedup();
        parts.extend(segments.into_iter().map(Polygon::of_simple));
    }
    Ok(parts)
}

fn check_crossings(edges: &[[Point; 2]]) -> Result<()> {
    let (tree, mut crossings) = (Tree::new(edges.iter().map(|&[a, b]| Bounds::between(a, b)).collect()), 0);
    for (at, &[a, b]) in edges.iter().enumerate() {
        tree.scan(Point::ZERO, &mut Region::moving(Bounds::at(a), b - a), &mut |_, other| {
            crossings += usize::from(other < at && cross_properly([a, b], edges[other]));
        });
        if crossings > MOST_CROSSINGS {
            let problem = format!(
                "its outline crosses itself more than {MOST_CROSSINGS} times; are its points in order?"
            );
            return Err(Error::invalid("the polygon", problem));
        }
    }
    Ok(())
}

fn ring(points: impl IntoIterator<Item = Point>) -> Ring {
    points.into_iter().map(|point| IntPoint::new(point.x as i32, point.y as i32)).collect()
}

fn point(point: &IntPoint<i32>) -> Point {
    Point::new(point.x.into(), point.y.into())
}

fn bounds(ring: &Ring) -> Bounds {
    ring.iter().map(point).map(Bounds::at).fold(Bounds::NOWHERE, Bounds::hull)
}
