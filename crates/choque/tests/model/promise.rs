//! What must hold of a move that the twin can't compute, as among slanted edges.

use choque::{Body, Deflection, Hit, Move, Response};

use crate::Model;
use crate::geometry::{Convex, Passage, Ratio, Xy, sub};
use crate::hits::{faces, is_close};
use crate::options::Options;
use crate::rules::Blocker;

impl Model {
    /// An actor that the fence blocks ends on the side of it on which it started.
    pub(crate) fn check_fence(&self, actor: Body, options: Options, start: &Convex, end: &Convex) {
        let Some((fence, points)) = &self.fence else { return };
        if !self.is_blocked_by(actor, *fence, options) || self.twins[fence].overlaps(start) {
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
    let story = || {
        let around = Convex::of(moved.rect()).grown([2, 2]);
        let near =
            blockers.iter().filter(|it| it.piece.convex.overlaps(&around)).map(|it| (it.body, it.piece));
        format!("{start:?} by {delta:?}: {moved:?} by {:?}", Vec::from_iter(near))
    };
    assert!(
        (time - first).abs() < 1e-12 || (time < first && moved.hits().iter().any(one_way)),
        "{first} {}",
        story()
    );
    if let ([Passage { face: Some(face), .. }], [hit]) = (&passages[..], moved.hits()) {
        assert!(one_way(hit) || faces(hit, *face), "{face:?} {}", story());
    }
    let gone = sub(Convex::of(moved.rect()).min, start.min);
    let off_line = (gone[0] * delta[1] - gone[1] * delta[0]).abs();
    assert!(off_line <= delta[0].abs() + delta[1].abs(), "{moved:?}");
    assert!(
        (0..2).all(|axis| (gone[axis].abs() as f64) < delta[axis].abs() as f64 * time + 1.0),
        "{moved:?}"
    );
}

/// Each hit takes from a velocity the part that leads into it, or gives it back reversed. Hits of one instant may
/// do so in either order, and a slide that is caught in a slanted crease stops.
pub(crate) fn check_deflection(moved: &Move, response: Response, velocity: (f64, f64)) {
    let (hits, steps) = (moved.hits(), moved.deflections().collect::<Vec<_>>());
    assert_eq!(steps.len(), hits.len() + usize::from(moved.stuck()), "{moved:?}");
    let is_slanted = |(x, y): (f64, f64)| x != 0.0 && y != 0.0;
    let has_normal = |normal: (f64, f64)| hits.iter().any(|hit| hit.normal() == normal);
    let has_crease = hits.iter().any(|hit| is_slanted(hit.normal()))
        && hits.iter().any(|hit| hit.normal() != hits[0].normal());
    let turn = |(vx, vy): (f64, f64), (step, hit): (&Deflection, &Hit)| {
        let is_met_now = |normal| hits.iter().any(|it| (it.time(), it.normal()) == (hit.time(), normal));
        let (normal @ (nx, ny), is_allowed, restitution) = match *step {
            Deflection::Bounce(normal) => (normal, response == Response::Bounce, 1.0),
            // Between level or upright faces that it fits exactly, a bounce slides.
            Deflection::Slide((x, y)) if response == Response::Bounce => {
                ((x, y), !is_slanted((x, y)) && has_normal((-x, -y)), 0.0)
            }
            Deflection::Slide(normal) => (normal, response == Response::Slide, 0.0),
            _ => {
                let is_last = hits.last().is_some_and(|last| last.time() == hit.time());
                assert!(is_last && (response == Response::Stop || has_crease), "{moved:?}");
                return (0.0, 0.0);
            }
        };
        assert!(is_allowed && is_met_now(normal), "{moved:?}");
        let (along, out) = (vy * nx - vx * ny, vx * nx + vy * ny);
        let out = out.max(-out * restitution);
        (out * nx - along * ny, out * ny + along * nx)
    };
    let expected = if moved.stuck() { (0.0, 0.0) } else { steps.iter().zip(hits).fold(velocity, turn) };
    assert!(is_close(moved.deflect(velocity), expected, 1e-9), "{velocity:?} {moved:?}");
}
