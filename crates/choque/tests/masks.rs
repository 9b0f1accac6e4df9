//! Masks against a loop over their pixels, and the rule for a picture's solid pixels.

use choque::{Background, Error, ImageOptions, Mask, Pixels, Rect, hitbox};
use fastrand::Rng;

const WIDTHS: [u32; 10] = [0, 1, 7, 63, 64, 65, 127, 128, 129, 200];

type Points = Vec<(i32, i32)>;

/// Empty, nearly empty, or full of holes.
fn random_mask(rng: &mut Rng) -> (Mask, Points) {
    let (width, height, chance) = (WIDTHS[rng.usize(..10)], rng.u32(..20), [0, 2, 120, 250][rng.usize(..4)]);
    let mut points = Points::new();
    let mask = Mask::from_fn(width, height, |x, y| {
        (rng.u8(..) < chance).then(|| points.push((x as i32, y as i32))).is_some()
    });
    points.sort_unstable();
    (mask.unwrap(), points)
}

fn solid_points(mask: &Mask) -> Points {
    (-2..270).flat_map(|x| (-2..45).map(move |y| (x, y))).filter(|&(x, y)| mask.get(x, y)).collect()
}

#[test]
fn overlap_equals_a_loop_over_the_pixels() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let ((a, ours), (b, theirs)) = (random_mask(&mut rng), random_mask(&mut rng));
        for dx in [0, 1, 63, 64, 65, 128, rng.i32(0..210)].into_iter().flat_map(|dx| [dx, -dx]) {
            let dy = rng.i32(-12..12);
            let shared =
                theirs.iter().filter(|(x, y)| ours.binary_search(&(x + dx, y + dy)).is_ok()).count() as u64;
            assert_eq!(
                (a.overlap_area(&b, (dx, dy)), a.overlaps(&b, (dx, dy))),
                (shared, shared > 0),
                "{a:?} {b:?} {dx} {dy}"
            );
        }
        assert!(!a.overlaps(&b, (i32::MAX, 0)) && !a.overlaps(&b, (i32::MIN, i32::MIN)));
    }
}

#[test]
fn bounds_flips_and_scaling_equal_a_loop_over_the_pixels() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..150 {
        let (mask, points) = random_mask(&mut rng);
        assert_eq!((solid_points(&mask), mask.count()), (points.clone(), points.len() as u64));
        let (xs, ys) = (points.iter().map(|at| at.0), points.iter().map(|at| at.1));
        let corner = xs.clone().min().zip(ys.clone().min());
        let bounds =
            corner.map(|(x, y)| Rect::new(x, y, xs.max().unwrap() + 1 - x, ys.max().unwrap() + 1 - y));
        assert_eq!(mask.bounds(), bounds);
        let ((w, h), (x, y)) = (mask.size(), (rng.bool(), rng.bool()));
        let mirror = |flip, at: i32, size: u32| if flip { size as i32 - 1 - at } else { at };
        let mut flipped: Points = points.iter().map(|at| (mirror(x, at.0, w), mirror(y, at.1, h))).collect();
        flipped.sort_unstable();
        assert_eq!(solid_points(&mask.flipped(x, y)), flipped);
        let larger = mask.scaled(w * 3, h * 2).unwrap();
        assert!(
            larger.count() == mask.count() * 6 && points.iter().all(|&(x, y)| larger.get(3 * x + 2, 2 * y))
        );
        assert_eq!(larger.scaled(w, h).unwrap(), mask);
    }
}

fn row(samples: &[u8], channels: u8, options: ImageOptions) -> Result<Option<Rect<i32>>, Error> {
    hitbox(&[Pixels::new(samples, samples.len() as u32 / u32::from(channels), 1, channels)?], &options)
}

#[test]
fn alpha_decides_and_a_stray_pixel_does_not_widen_the_box() {
    let grey_and_alpha = [9, 1, 9, 127, 9, 128, 9, 255, 9, 0];
    assert_eq!(row(&grey_and_alpha, 2, ImageOptions::new()), Ok(Some(Rect::new(2, 0, 2, 1))));
    assert_eq!(row(&grey_and_alpha, 2, ImageOptions::new().threshold(1)), Ok(Some(Rect::new(0, 0, 4, 1))));
    let deep: [u16; 6] = [0, 0x7FFF, 0, 0x8000, 0, 255];
    assert_eq!(
        hitbox(&[Pixels::new(&deep, 3, 1, 2).unwrap()], &ImageOptions::new()),
        Ok(Some(Rect::new(1, 0, 1, 1)))
    );
}

#[test]
fn without_alpha_the_corners_give_the_background() {
    let (options, grey) = (ImageOptions::new(), [250, 255, 0, 230, 250]);
    assert_eq!(row(&grey, 1, options), Ok(Some(Rect::new(1, 0, 3, 1))));
    assert_eq!(row(&grey, 1, options.tolerance(20)), Ok(Some(Rect::new(2, 0, 1, 1))));
    assert_eq!(row(&grey, 1, options.background(Background::None)), Ok(Some(Rect::new(0, 0, 5, 1))));
    let colours = [255, 0, 255, 1, 2, 3];
    assert_eq!(row(&colours, 3, options), Err(Error::UnknownBackground));
    assert_eq!(
        row(&colours, 3, options.background(Background::Color([255, 0, 255]))),
        Ok(Some(Rect::new(1, 0, 1, 1)))
    );
}

#[test]
fn the_box_of_an_animation_is_around_all_its_frames() {
    let frames = [[0u8, 9, 0, 0, 0], [0; 5], [0, 0, 0, 9, 0]];
    let frames: Vec<_> = frames.iter().map(|frame| Pixels::new(frame, 5, 1, 1).unwrap()).collect();
    assert_eq!(hitbox(&frames, &ImageOptions::new()), Ok(Some(Rect::new(1, 0, 3, 1))));
    // Alone, a picture of one colour has no background.
    assert_eq!(hitbox(&frames[1..2], &ImageOptions::new()), Ok(Some(Rect::new(0, 0, 5, 1))));
    assert_eq!(hitbox(&frames[1..2], &ImageOptions::new().background(Background::Color([0; 3]))), Ok(None));
}

#[test]
fn sizes_past_the_limit_are_refused() {
    let error = Mask::from_fn(16_385, 1, |_, _| true).unwrap_err();
    assert_eq!(error.to_string(), "the mask: 16385 by 1 px is above the limit of 16384 a side");
    assert!(Pixels::new(&[0u8; 5], 2, 1, 3).is_err() && Pixels::new(&[0u8; 5], 1, 1, 5).is_err());
}
