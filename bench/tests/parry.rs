//! Overlap, distance and first contact of round shapes, against parry2d.
//!
//! parry works in `f32` and by iteration, so answers agree within a tolerance, and what is closer than that to
//! touching may go either way. Run it with `cargo test --manifest-path bench/Cargo.toml --test parry`.

use choque::{Capsule, Circle, Filter, Polygon, Rect, Shape, World, overlaps};
use fastrand::Rng;
use parry2d::math::{Pose, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;

const CASES: u64 = 100_000;
/// In pixels.
const TOLERANCE: f32 = 0.01;

/// One shape, for both libraries.
struct Twin {
    ours: Shape,
    theirs: SharedShape,
    pose: Pose,
}

impl Twin {
    fn new(ours: impl Into<Shape>, theirs: SharedShape, centre: Vector) -> Self {
        Self { ours: ours.into(), theirs, pose: Pose::from_translation(centre) }
    }

    fn circle(rng: &mut Rng) -> Self {
        let (centre, radius) = (point(rng, 30), length(rng));
        let (x, y) = pair(centre);
        Self::new(Circle::new(x, y, radius.into()).unwrap(), SharedShape::ball(radius), centre)
    }

    fn rect(rng: &mut Rng) -> Self {
        let (centre, half) = (point(rng, 30), Vector::new(length(rng), length(rng)));
        let ((x, y), (w, h)) = (pair(centre - half), pair(half * 2.0));
        Self::new(Rect::new(x, y, w, h), SharedShape::cuboid(half.x, half.y), centre)
    }

    fn capsule(rng: &mut Rng) -> Self {
        let (a, b, radius) = (point(rng, 30), point(rng, 30), length(rng));
        let ours = Capsule::new(pair(a), pair(b), radius.into()).unwrap();
        Self::new(ours, SharedShape::capsule(a, b, radius), Vector::ZERO)
    }

    fn triangle(rng: &mut Rng) -> Self {
        let [a, b, c] = [(); 3].map(|()| point(rng, 30));
        Self::new(Polygon::new([a, b, c].map(pair)).unwrap(), SharedShape::triangle(a, b, c), Vector::ZERO)
    }

    fn round(rng: &mut Rng) -> Self {
        [Self::circle, Self::capsule][rng.usize(..2)](rng)
    }

    fn any(rng: &mut Rng) -> Self {
        [Self::circle, Self::capsule, Self::rect, Self::triangle][rng.usize(..4)](rng)
    }

    fn world(&self) -> World {
        let mut world = World::new();
        world.add_solid(self.ours.clone()).unwrap();
        world
    }

    /// parry's distance to another after a move, which is negative if they overlap.
    fn gap(&self, delta: Vector, other: &Self) -> f32 {
        let pose = Pose::from_translation(self.pose.translation + delta);
        let contact = query::contact(&pose, &*self.theirs, &other.pose, &*other.theirs, 1e3).unwrap();
        // Its search for a contact can fail, and then gives none.
        let distance =
            || query::distance(&pose, &*self.theirs, &other.pose, &*other.theirs).unwrap().distance;
        contact.map_or_else(distance, |contact| contact.dist)
    }
}

/// On the grid of 1/256 px, so that both libraries get the same number.
fn point(rng: &mut Rng, most: i16) -> Vector {
    Vector::from_array([(); 2].map(|()| f32::from(rng.i16(-256 * most..256 * most)) / 256.0))
}

fn length(rng: &mut Rng) -> f32 {
    f32::from(rng.i16(64..16 * 256)) / 256.0
}

fn pair(vector: Vector) -> (f64, f64) {
    (vector.x.into(), vector.y.into())
}

/// Each case says whether the shapes met, and many must go each way.
fn for_cases(case: impl Fn(u64, &mut Rng) -> bool) {
    let met = (0..CASES).filter(|&seed| case(seed, &mut Rng::with_seed(seed))).count() as u64;
    assert!((CASES / 20..CASES - CASES / 20).contains(&met), "{met} of {CASES} met");
}

#[test]
fn overlap() {
    for_cases(|seed, rng| {
        let (a, b) = (Twin::round(rng), Twin::any(rng));
        let ours = overlaps(a.ours.clone(), b.ours.clone()).unwrap();
        let theirs = query::intersection_test(&a.pose, &*a.theirs, &b.pose, &*b.theirs).unwrap().intersecting;
        assert!(ours == theirs || a.gap(Vector::ZERO, &b).abs() < TOLERANCE, "seed {seed}");
        ours
    });
}

#[test]
fn distance() {
    for_cases(|seed, rng| {
        let (shape, from) = (Twin::round(rng), point(rng, 30));
        let ours = shape.world().nearest(pair(from), 1e3, Filter::new()).unwrap().unwrap();
        let theirs = shape.theirs.project_point(&shape.pose, from, true).point;
        let (x, y) = ours.point();
        assert!((ours.distance() as f32 - theirs.distance(from)).abs() < TOLERANCE, "seed {seed}");
        assert!(Vector::new(x as f32, y as f32).distance(theirs) < TOLERANCE, "seed {seed}");
        ours.distance() == 0.0
    });
}

#[test]
fn first_contact_of_a_cast() {
    for_cases(|seed, rng| {
        let (mover, target) = if rng.bool() {
            (Twin::circle(rng), Twin::any(rng))
        } else {
            (Twin::rect(rng), Twin::round(rng))
        };
        let (delta, world) = (point(rng, 100), target.world());
        if mover.gap(Vector::ZERO, &target) < TOLERANCE {
            return false;
        }
        let hits = match mover.ours.to_circle() {
            Some(circle) => world.cast(circle, delta, Filter::new()),
            None => world.cast(mover.ours.to_rect().unwrap(), delta, Filter::new()),
        };
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let (pose, still) = (&mover.pose, Vector::ZERO);
        let theirs =
            query::cast_shapes(pose, delta, &*mover.theirs, &target.pose, still, &*target.theirs, options);
        let (ours, theirs) = (hits.unwrap().pop(), theirs.unwrap().map(|hit| hit.time_of_impact));
        // At a graze the time is ill-conditioned, so the times are compared by the gap that they leave.
        let gap_at = |time: f32| mover.gap(delta * time, &target);
        match (ours, theirs) {
            (Some(hit), theirs) => {
                let (time, (x, y)) = (hit.time() as f32, hit.normal());
                let closing = -delta.dot(Vector::new(x as f32, y as f32));
                assert!(gap_at(time).abs() < TOLERANCE, "seed {seed}: {}", gap_at(time));
                let apart =
                    theirs.map_or(gap_at((time + 0.002).min(1.0)), |theirs| (theirs - time) * closing);
                assert!(apart.abs() < 5.0 * TOLERANCE, "seed {seed}: {hit:?} {theirs:?} {apart}");
            }
            (None, Some(time)) => {
                let deepest = (0..=100).map(|at| gap_at(time + (1.0 - time) * at as f32 / 100.0));
                assert!(deepest.fold(0.0, f32::min) > -TOLERANCE, "seed {seed}");
            }
            (None, None) => {}
        }
        ours.is_some()
    });
}

#[test]
fn first_contact_of_a_ray() {
    for_cases(|seed, rng| {
        let (shape, from, to) = (Twin::round(rng), point(rng, 50), point(rng, 50));
        let ours = shape.world().raycast(pair(from), pair(to), Filter::new()).unwrap();
        let theirs = shape.theirs.cast_ray(&shape.pose, &Ray::new(from, to - from), 1.0, true);
        let depth_at = |time: f32| {
            let point = from.lerp(to, time);
            shape.theirs.distance_to_point(&shape.pose, point, false)
        };
        match (ours, theirs) {
            (Some(hit), Some(time)) => {
                let (x, y) = hit.normal();
                let closing = (to - from).dot(Vector::new(x as f32, y as f32));
                assert!(((hit.time() as f32 - time) * closing).abs() < 5.0 * TOLERANCE, "seed {seed}");
                assert!(hit.time() > 0.0 || time < TOLERANCE, "seed {seed}");
            }
            (None, None) => {}
            _ => {
                let deepest = (0..=1000).map(|at| depth_at(at as f32 / 1000.0)).fold(f32::MAX, f32::min);
                assert!(deepest.abs() < 5.0 * TOLERANCE, "seed {seed}: {deepest}");
            }
        }
        ours.is_some()
    });
}
