//! The normal of a cast that meets a slope just at a seam, where no one primitive can tell it.

use super::Filter;

use crate::exact::{Bounds, Entry, Manifold, Point, Primitive, PrimitiveKind, Region, Time, gentlest};
use crate::store::Store;

/// The normal of the combined surface that a box or a ray meets at `time`. It is `own` if that is one of its faces, or
/// if nothing there is slanted.
#[cold]
pub(super) fn exposed_face(
    store: &Store,
    filter: Filter<'_>,
    cast: &Region,
    time: Time,
    own: Point,
) -> Point {
    let (Region { start, delta, .. }, mut near) = (*cast, Vec::new());
    let there = start.shifted(time.of(delta));
    let mut region = Region { start: there, ..Region::still(there.grown(2)) }.heeding_one_way();
    store.index().scan_area(region.area, filter.categories(), |seen| {
        if filter.sees(store, seen) {
            store[seen.body].primitives(&mut region, |_, primitive| near.push(primitive));
        }
    });
    let faces = if start.has_area() {
        let wedges = near.iter().filter_map(|it| {
            it.touch(cast.mover(), delta, time).filter(|&entry| it.blocks(cast.mover(), entry))
        });
        met_by_box(&wedges.collect::<Vec<_>>(), delta)
    } else if time.of(delta) == time.at_least_of(delta) {
        met_by_ray(&near.iter().flat_map(|primitive| spokes(primitive, there.min)).collect::<Vec<_>>(), delta)
    } else {
        None
    };
    let faces = faces.into_iter().flatten().filter(|face| face.dot(delta) < 0);
    if faces.clone().any(|face| face == own) { own } else { gentlest(faces, delta).unwrap_or(own) }
}

/// Whether the curve with this normal goes round a corner of a one-way shape that another primitive continues.
pub(crate) fn is_one_way_seam(
    store: &Store,
    filter: Filter<'_>,
    primitive: &Primitive,
    normal: Point,
) -> bool {
    let (mut region, mut is_seam) =
        (Region::still(Bounds::at(primitive.support(normal)).grown(1)).heeding_one_way(), false);
    if primitive.one_way.is_some() {
        store.index().scan_area(region.area, filter.categories(), |seen| {
            if filter.sees(store, seen) {
                store[seen.body]
                    .primitives(&mut region, |_, other| is_seam |= other.continues(primitive, normal));
            }
        });
    }
    is_seam
}

fn met_by_box(wedges: &[Entry], delta: Point) -> Option<[Point; 2]> {
    wedges.iter().flat_map(Entry::faces).find(|face| face.is_slanted())?;
    Some(match Manifold::of(wedges.iter().copied(), delta)? {
        Manifold::Flat(face) => [face; 2],
        Manifold::Convex(faces) | Manifold::Concave(faces) => faces,
    })
}

/// The two faces beside a ray's end. The ray comes through open space, so the first spoke to either side of it is a
/// real surface.
fn met_by_ray(spokes: &[Point], delta: Point) -> Option<[Point; 2]> {
    if !spokes.iter().any(|spoke| spoke.is_slanted())
        || spokes.iter().any(|spoke| spoke.points_same_way(-delta))
    {
        return None;
    }
    let first = |turn: i64| {
        let is_far = |spoke: Point| (-delta).cross(spoke) * turn <= 0;
        let by_angle = |a: &&Point, b: &&Point| {
            is_far(**a).cmp(&is_far(**b)).then(0.cmp(&(a.cross(**b).signum() * turn)))
        };
        spokes.iter().min_by(by_angle).map(|spoke| spoke.turned() * turn)
    };
    Some([first(1)?, first(-1)?])
}

/// The directions in which a primitive's outline leaves a point.
fn spokes(primitive: &Primitive, point: Point) -> Vec<Point> {
    let sides = match primitive.kind {
        _ if primitive.radius != 0 => Vec::new(),
        PrimitiveKind::Edge { normal, .. } => vec![primitive.ends(normal)],
        PrimitiveKind::Box => {
            (0..4).map(|at| [at, (at + 1) % 4].map(|at| primitive.bounds.corners()[at])).collect()
        }
        _ => Vec::new(),
    };
    let is_on = |&[a, b]: &[Point; 2]| {
        (b - a).cross(point - a) == 0 && Bounds::between(a, b).contains(Bounds::at(point))
    };
    sides
        .into_iter()
        .filter(is_on)
        .flatten()
        .filter(|&end| end != point)
        .map(|end| (end - point).reduced())
        .collect()
}
