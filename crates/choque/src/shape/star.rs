//! Polygons whose every point is seen from one place, which need no sweep to prove them simple.

use super::simple::by_angle;
use super::{Polygon, outline};
use crate::error::Result;
use crate::exact::Point;

impl Polygon {
    /// The polygon through points that go clockwise round `eye`, but for rounding. `None` if they enclose nothing.
    pub(crate) fn around(eye: Point, points: &[Point]) -> Result<Option<Self>> {
        match outline::tidy(points) {
            Ok(tidy) if tidy.len() > 2 && goes_once_round(eye, &tidy) => Ok(Some(Self::of_simple(tidy))),
            Ok(tidy) if tidy.len() > 2 => Self::repaired(points.iter().map(|it| it.to_pixels())).map(Some),
            _ => Ok(None),
        }
    }
}

/// Whether a tidy outline goes round `eye` once and never turns back. It may skip some directions through the eye.
fn goes_once_round(eye: Point, points: &[Point]) -> bool {
    let from_eye = |at: usize| points[at % points.len()] - eye;
    let mut turns = 0;
    for at in (0..points.len()).filter(|&at| points[at] != eye) {
        let skips = from_eye(at + 1) == Point::ZERO;
        let (here, next) = (from_eye(at), from_eye(at + 1 + usize::from(skips)));
        if if skips { here.points_same_way(next) } else { here.cross(next) < 0 } {
            return false;
        }
        turns += usize::from(by_angle(here, next).is_gt());
    }
    turns == 1
}

#[test]
fn what_goes_once_round_is_simple() {
    let (mut rng, mut stars) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200_000 {
        let given: Vec<_> =
            (0..rng.usize(3..9)).map(|_| Point::new(rng.i64(-2..3), rng.i64(-2..3))).collect();
        let tidy = outline::tidy(&given).ok().filter(|it| it.len() > 2 && goes_once_round(Point::ZERO, it));
        stars += tidy.inspect(|it| assert_eq!(super::simple::check(it), Ok(()), "{it:?}")).iter().count();
    }
    assert!(stars > 5000, "{stars}");
}
