//! `visible` beside `raycast`, in random worlds.

use choque::{Filter, Polygon, SightOptions, World};

use crate::scenes::{Dice, UNIT, Xy, distance, seeds};

/// Whether a point is inside by the even-odd rule, and how far it is from the outline.
pub(crate) fn locate(points: &[Xy], (x, y): Xy) -> (bool, f64) {
    let (mut inside, mut gap) = (false, f64::INFINITY);
    for (&a, &b) in points.iter().zip(points.iter().cycle().skip(1)).filter(|(a, b)| a != b) {
        let (dx, dy) = (b.0 - a.0, b.1 - a.1);
        let along = (((x - a.0) * dx + (y - a.1) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        gap = gap.min(distance((x, y), (a.0 + along * dx, a.1 + along * dy)));
        inside ^= (a.1 > y) != (b.1 > y) && x < a.0 + (y - a.1) / dy * dx;
    }
    (inside, gap)
}

pub(crate) fn is_reached(world: &World, eye: Xy, point: Xy) -> bool {
    world.raycast(eye, point, Filter::new()).unwrap().is_none()
}

#[test]
fn what_is_visible_is_what_rays_reach() {
    let mut verdicts = [0; 2];
    for seed in seeds(600) {
        let mut dice = Dice::new(seed);
        let (world, _) = dice.world(seed % 2 == 0);
        let (eye, radius) = (dice.point(), if dice.one_in(4) { 400.0 } else { dice.length(8.0, 100.0) });
        let (turn, angle) =
            (dice.rng.f64() * 7.0, if dice.one_in(3) { dice.length(4.0, 360.0) } else { 360.0 });
        let options = SightOptions::new().facing((turn.cos(), turn.sin())).angle(angle);
        let seen = world.visible(eye, radius, options).unwrap();
        let points: Vec<_> = seen.iter().flat_map(Polygon::points).collect();
        assert!(points.iter().all(|&point| distance(eye, point) < radius + 2.0 * UNIT), "seed {seed}");
        for _ in 0..300 {
            // Half of the points are close to the outline, where a fault is likeliest.
            let at = dice.rng.usize(..points.len().max(1));
            let ((x, y), reach) = match (points.get(at), dice.rng.f64()) {
                (Some(a), along) if dice.rng.bool() => {
                    let b = points[(at + 1) % points.len()];
                    ((a.0 + (b.0 - a.0) * along, a.1 + (b.1 - a.1) * along), 6.0 * UNIT)
                }
                _ => (eye, radius.min(100.0)),
            };
            let point =
                [x, y].map(|at| ((at + (2.0 * dice.rng.f64() - 1.0) * reach) / UNIT).round() * UNIT).into();
            let ((inside, gap), away) = (locate(&points, point), distance(eye, point));
            if gap <= 2.0 * UNIT || (radius - 0.25..=radius).contains(&away) || away == 0.0 {
                continue;
            }
            let aside =
                (((point.0 - eye.0) * turn.cos() + (point.1 - eye.1) * turn.sin()) / away).min(1.0).acos();
            let expected = away < radius && (angle == 360.0 || aside.to_degrees() < angle / 2.0);
            // A ray that only grazes something is a shadow with no width.
            let nudged = [(UNIT, 0.0), (-UNIT, 0.0), (0.0, UNIT), (0.0, -UNIT)]
                .map(|by| (point.0 + by.0, point.1 + by.1));
            let is_graze = || inside && nudged.iter().filter(|&&it| is_reached(&world, eye, it)).count() >= 2;
            let expected = expected && (is_reached(&world, eye, point) || is_graze());
            assert_eq!(inside, expected, "seed {seed}: {point:?} from {eye:?}, {gap} px from the outline");
            verdicts[usize::from(inside)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20_000), "{verdicts:?}");
}
