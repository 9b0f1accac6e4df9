//! Two boxes, against their pixels.

use choque::{Rect, explain, hay_colision, overlaps, sweep};
use fastrand::Rng;

fn random_box(rng: &mut Rng) -> Rect<i32> {
    Rect::new(rng.i32(-6..6), rng.i32(-6..6), rng.i32(1..6), rng.i32(1..6))
}

fn pixels(rect: Rect<i32>) -> impl Iterator<Item = (i32, i32)> {
    (rect.x..rect.x + rect.w).flat_map(move |x| (rect.y..rect.y + rect.h).map(move |y| (x, y)))
}

#[test]
fn boxes_collide_when_they_share_a_pixel() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..5_000 {
        let (a, b) = (random_box(&mut rng), random_box(&mut rng));
        let shared: Vec<_> = pixels(a).filter(|pixel| pixels(b).any(|other| other == *pixel)).collect();
        let why = explain(a, b).unwrap();
        let verdicts = [
            a.overlaps(b),
            hay_colision(a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h),
            why.collide(),
            why.x() && why.y(),
        ];
        assert_eq!(verdicts, [!shared.is_empty(); 4]);
        assert_eq!(a.intersection(b).map_or(vec![], |both| pixels(both).collect()), shared);
        assert_eq!(why.overlap().0 * why.overlap().1, shared.len() as f64);
        assert_eq!(a.overlaps_x(b), pixels(a).any(|(x, _)| pixels(b).any(|other| other.0 == x)));
    }
}

#[test]
fn a_sweep_is_the_first_of_many_small_steps_to_overlap() {
    // Every speed divides this, so each impact falls on a step.
    const STEPS: i32 = 2 * 2520;
    let mut rng = Rng::with_seed(2);
    for _ in 0..1_500 {
        let (a, b, dx, dy) =
            (random_box(&mut rng), random_box(&mut rng), rng.i32(-10..=10), rng.i32(-10..=10));
        let fine = |rect: Rect<i32>, step: i32| {
            Rect::new(rect.x * STEPS + dx * step, rect.y * STEPS + dy * step, rect.w * STEPS, rect.h * STEPS)
        };
        let first = (0..=STEPS).find(|&step| fine(a, step).overlaps(fine(b, 0)));
        let impact = sweep(a, (f64::from(dx), f64::from(dy)), b).unwrap();
        assert_eq!(
            impact.map(|impact| (impact.time() * f64::from(STEPS)).round() as i32),
            first.map(|step| (step - 1).max(0))
        );
        if let Some((impact, step @ 1..)) = impact.zip(first) {
            let (before, (nx, ny)) = (fine(a, step - 1), impact.normal());
            assert!(!if nx == 0.0 { before.overlaps_y(fine(b, 0)) } else { before.overlaps_x(fine(b, 0)) });
            assert!(nx * f64::from(dx) + ny * f64::from(dy) < 0.0);
        }
    }
}

#[test]
fn integers_never_overflow() {
    let (far, wide) = (Rect::new(i32::MAX - 1, 0, i32::MAX, 1), Rect::new(1, 0, i32::MAX, 1));
    assert_eq!(far.intersection(wide), Some(Rect::new(i32::MAX - 1, 0, 2, 1)));
    assert!(!far.overlaps(Rect::new(i32::MIN, 0, i32::MAX, 1)));
}

#[test]
fn an_explanation_prints_its_working() {
    assert_eq!(
        explain(Rect::new(0, 0, 10, 10), Rect::new(6, 10, 8, 8)).unwrap().to_string(),
        "xA < xB + wB:  0 < 6 + 8  is true
xB < xA + wA:  6 < 0 + 10  is true
yA < yB + hB:  0 < 10 + 8  is true
yB < yA + hA:  10 < 0 + 10  is false
x: overlap of 4; y: touching; they do not collide"
    );
}

#[test]
fn only_the_bare_formula_takes_a_bad_box() {
    let (good, bad) = (Rect::new(0.0, 0.0, 9.0, 9.0), Rect::new(5.0, 5.0, -1.0, 1.0));
    assert!(good.overlaps(bad));
    let message = "box b: (5.0, 5.0, -1.0, 1.0) has a negative size; a box is (x, y, width, height)";
    for error in [overlaps(good, bad).err(), explain(good, bad).err(), sweep(good, (1.0, 1.0), bad).err()] {
        assert_eq!(error.unwrap().to_string(), message);
    }
    assert!(sweep(good, (f64::NAN, 0.0), good).is_err());
}
