//! What must hold of a move that the twin can't compute, as among slanted edges.

use choque::{Body, Hit, Move, Response};

use crate::Model;
use crate::geometry::{Convex, Passage, Ratio, Xy, sub};
use crate::hits::{faces, is_close};
use crate::moves::Responses;
use crate::rules::Blocker;

impl Model {
    /// An actor that the fence blocks ends on the side of it on which it started.
    pub(crate) fn check_fence(&self, actor: Body, responses: Responses, start: &Convex, end: &Convex) {
        let Some((fence, points)) = &self.fence else { return };
        if !self.is_blocked_by(actor, *fence, responses) || self.twins[fence].overlaps(start) {
            return;
        }
        let is_within = |rect: &Convex| {
            let [x, y] = [0, 1].map(|axis| i128::from(rect.min[axis] + rect.max[axis]));
            let doubled = |index: usize| points[index % points.len()].map(|at| i128::from(2 * at));
            let crossings =
                (0..points.len()).map(|index| (doubled(index), doubled(index + 1))).filter(|(a, b)| {
                    (a[1] > y) != (b[1] > y)
                        && ((x - a[0]) * (b[1] - a[1]) < (b[0] - a[0]) * (y - a[1])) == (b[1] > a[1])
                });
            crossings.count() % 2
        };
        assert_eq!(is_within(start), is_within(end), "through the fence, from {start:?} to {end:?}");
    }
}

/// A stop comes at the exact first impact, and ends on a grid point of the way there. A face that is met alone
/// gives its normal.
pub(crate) fn check_first_impact(blockers: &[Blocker], start: Convex, delta: Xy, moved: &Move) {
    let firm = blockers.iter().filter(|blocker| blocker.piece.one_way.is_none());
    let mut passages: Vec<_> =
        firm.filter_map(|blocker| start.passage(delta, &blocker.piece.convex, false)).collect();
    let first = passages.iter().map(|passage| passage.enter).min();
    passages.retain(|passage| Some(passage.enter) == first);
    let (first, time) = (first.map_or(1.0, Ratio::float), moved.hits().first().map_or(1.0, |hit| hit.time()));
    let one_way = |hit: &Hit| {
        blockers.iter().any(|blocker| blocker.body == hit.body() && blocker.piece.one_way.is_some())
    };
    assert!(
        (time - first).abs() < 1e-12 || (time < first && moved.hits().iter().all(one_way)),
        "{first} {moved:?}"
    );
    if let ([Passage { face: Some(face), .. }], [hit]) = (&passages[..], moved.hits()) {
        assert!(one_way(hit) || faces(hit, *face), "{face:?} {moved:?}");
    }
    let gone = sub(Convex::of(moved.rect()).min, start.min);
    let off_line = (gone[0] * delta[1] - gone[1] * delta[0]).abs();
    assert!(off_line <= delta[0].abs() + delta[1].abs(), "{moved:?}");
    assert!(
        (0..2).all(|axis| (gone[axis].abs() as f64) < delta[axis].abs() as f64 * time + 1.0),
        "{moved:?}"
    );
}

/// Each hit in turn takes from a velocity the part that leads into it, or gives it back reversed.
pub(crate) fn check_deflection(moved: &Move, response: Response, velocity: (f64, f64)) {
    // Between level or upright faces that it fits exactly, a bounce slides. The twin's rules cover that.
    let is_slanted = |hit: &Hit| hit.normal().0 != 0.0 && hit.normal().1 != 0.0;
    if response == Response::Bounce && !moved.hits().iter().all(is_slanted) {
        return;
    }
    let turn = |(vx, vy): (f64, f64), hit: &Hit| {
        let (nx, ny) = hit.normal();
        let (along, out) = (vy * nx - vx * ny, vx * nx + vy * ny);
        let out = if response == Response::Bounce { out.abs() } else { out.max(0.0) };
        (out * nx - along * ny, out * ny + along * nx)
    };
    let stops = moved.stuck() || (response == Response::Stop && !moved.hits().is_empty());
    let expected = if stops { (0.0, 0.0) } else { moved.hits().iter().fold(velocity, turn) };
    assert!(is_close(moved.deflect(velocity), expected, 1e-9), "{velocity:?} {moved:?}");
}
