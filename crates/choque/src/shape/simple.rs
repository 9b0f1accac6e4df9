//! Checking that an outline is simple: it may touch itself at a point, but not cross or run along itself.
//!
//! This is Shamos and Hoey's sweep. It visits the points in order of x and then y, and keeps the edges that
//! span the current one in order from top to bottom. Two edges are neighbours in that order before they
//! cross, so only neighbours are tested.

use std::cmp::Ordering;

use super::outline::cross_properly;
use crate::error::{Error, Result};
use crate::exact::Point;

/// An edge, with its ends in the order of the sweep.
type Edge = [Point; 2];

pub(super) fn check(points: &[Point]) -> Result<()> {
    let count = points.len();
    let mut order: Vec<_> = (0..if count > 2 { count } else { 0 }).collect();
    order.sort_unstable_by_key(|&index| points[index]);
    // The edges that span the sweep, kept as the indices of their ends so that an insertion moves little.
    let mut spanning = Vec::<[u32; 2]>::new();
    let edge = |ends: [u32; 2]| -> Edge { ends.map(|end| points[end as usize]) };
    for indices in order.chunk_by(|&a, &b| points[a] == points[b]) {
        let here = points[indices[0]];
        let side = |&ends: &[u32; 2]| {
            let [start, end] = edge(ends);
            (end - start).cross(here - start)
        };
        let touching =
            spanning.partition_point(|edge| side(edge) > 0)..spanning.partition_point(|edge| side(edge) >= 0);
        // Each pass of the outline through this point, as the points that it comes from and goes to.
        let through = spanning[touching.clone()].iter().copied().filter(|&ends| edge(ends)[1] != here);
        let turning =
            indices.iter().map(|&index| [index + count - 1, index + 1].map(|at| (at % count) as u32));
        let mut spokes: Vec<_> = through
            .chain(turning)
            .zip(0..)
            .flat_map(|(ends, pass)| ends.map(|end| (points[end as usize], pass, end)))
            .collect();
        tiny_sort::unstable::sort_by(&mut spokes, |a, b| by_angle(a.0 - here, b.0 - here));
        check_junction(here, &spokes)?;
        let onward = spokes.partition_point(|&(end, ..)| end > here);
        spanning.splice(touching.clone(), spokes[..onward].iter().map(|&(.., end)| [indices[0] as u32, end]));
        for below in [touching.start, touching.start + onward] {
            if let Some(&[above, below]) = spanning.get(below.wrapping_sub(1)..below + 1) {
                check_apart(edge(above), edge(below))?;
            }
        }
    }
    Ok(())
}

/// Orders directions clockwise on the screen, from just past straight up. So those ahead of the sweep come first,
/// highest first.
pub(super) fn by_angle(a: Point, b: Point) -> Ordering {
    (a < Point::ZERO).cmp(&(b < Point::ZERO)).then(0.cmp(&a.cross(b)))
}

/// Checks that the outline only touches itself at a point: round it, the two spokes of each pass must nest like
/// brackets.
fn check_junction(here: Point, spokes: &[(Point, usize, u32)]) -> Result<()> {
    if spokes.windows(2).any(|pair| (pair[0].0 - here).points_same_way(pair[1].0 - here)) {
        return Err(fault("runs along", here.to_pixels()));
    }
    let mut open = smallvec::SmallVec::<[usize; 4]>::new();
    for &(_, pass, _) in spokes {
        if open.last() == Some(&pass) {
            open.pop();
        } else {
            open.push(pass);
        }
    }
    if open.is_empty() { Ok(()) } else { Err(fault("crosses", here.to_pixels())) }
}

fn check_apart([a, b]: Edge, [c, d]: Edge) -> Result<()> {
    if !cross_properly([a, b], [c, d]) {
        return Ok(());
    }
    let time = (c - a).cross(d - c) as f64 / (b - a).cross(d - c) as f64;
    let ((x, y), (dx, dy)) = (a.to_pixels(), (b - a).to_pixels());
    Err(fault("crosses", [x + dx * time, y + dy * time].map(|at| (at * 100.0).round() / 100.0).into()))
}

fn fault(verb: &str, (x, y): (f64, f64)) -> Error {
    Error::invalid("the polygon", format_args!("its outline {verb} itself at ({x}, {y})"))
}

#[cfg(test)]
mod tests {
    use super::super::outline::{corner_at, tidy};
    use super::super::polygon::Polygon;
    use super::*;

    /// The brute-force check, which tests every edge against every other.
    fn is_simple(polygon: &Polygon) -> bool {
        let count = polygon.vertices().len();
        (0..count * count).map(|both| (both / count, both % count)).all(|(index, other)| {
            let (edge, ours) = (polygon.edge(index), polygon.corner(index));
            let theirs = corner_at(polygon, other, edge[0]).filter(|_| other != index);
            !cross_properly(edge, polygon.edge(other))
                && theirs.is_none_or(|theirs| theirs.side_of(ours.back) * theirs.side_of(ours.on) > 0)
        })
    }

    #[test]
    fn the_sweep_agrees_with_brute_force() {
        let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(1), [0; 2]);
        for _ in 0..200_000 {
            let side = rng.i64(3..7);
            let given: Vec<_> =
                (0..rng.usize(4..11)).map(|_| Point::new(rng.i64(0..side), rng.i64(0..side))).collect();
            let Some(points) = tidy(&given).ok().filter(|points| points.len() > 2) else { continue };
            let verdict = check(&points).is_ok();
            assert_eq!(verdict, is_simple(&Polygon::of_simple(points)), "{given:?}");
            verdicts[usize::from(verdict)] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 10_000), "{verdicts:?}");
    }
}
